//! Each solution's result on its problem's cases: remembered, or else judged now.

use super::BoardProblem;
use super::memory::Memory;
use crate::app::Context;
use crate::judge::Scope;
use crate::model::board::{Failure, Judged};
use crate::model::report::{ProblemReport, SolutionReport};
use crate::model::{Event, Stage, Verdict};
use crate::workspace::Problem;
use anyhow::Result;
use rayon::prelude::*;

/// A solution that times out on one case seldom does better on the next.
const MOST_TIMEOUTS: usize = 2;
/// Results are kept after this many solutions for each thread, so Ctrl-C loses few of them.
const BATCH: usize = 24;

/// Gives every cell its result. Returns how many were judged now, and how many were remembered.
pub fn judge_cells(
    entries: &mut [BoardProblem],
    memory: &Memory,
    context: &Context,
) -> Result<(usize, usize)> {
    let (judge, all): (_, usize) =
        (memory.judge, entries.iter().map(|it| it.to_judge().len()).sum());
    let mut due: Vec<_> = judge.pool.install(|| {
        entries.par_iter_mut().filter_map(|it| Some((recall(it, memory)?, it))).collect()
    });
    let problems = due.iter().map(|((_, problem), _)| problem);
    let remembered = all - problems.clone().map(|it| it.solutions.len()).sum::<usize>();
    let runs = problems.map(|problem| problem.solutions.len() * problem.cases.len());
    context.emit(Event::Stage(Stage::Judging, runs.sum()));

    let (scope, mut judged) = (Scope { most_timeouts: Some(MOST_TIMEOUTS), ..Scope::ALL }, 0);
    while !due.is_empty() {
        let (mut length, mut size) = (0, 0);
        while length < due.len() && size < BATCH * judge.pool.current_num_threads() {
            (length, size) = (length + 1, size + due[length].0.0.len());
        }
        let ((cells, problems), batch): ((Vec<_>, Vec<_>), Vec<_>) = due.drain(..length).unzip();
        let report = judge.run_matrix(&problems, &scope)?;
        for (entry, cells) in batch.into_iter().zip(cells) {
            let name = &entry.row.name;
            let broken = report.broken.iter().find(|it| it.name == *name);
            entry.row.error = broken.map(|it| it.error.to_string());
            let Some(problem) = report.problems.iter().find(|it| it.name == *name) else {
                continue;
            };
            for (at, ran) in cells.into_iter().zip(&problem.solutions) {
                let mut result = summary(problem, ran);
                memory.keep(entry.keys[at], &entry.to_judge()[at], &mut result);
                judged += usize::from(result.verdict != Verdict::Skipped);
                entry.row.solutions[at].result = result;
            }
        }
    }
    Ok((judged, remembered))
}

/// Fills in the results that are remembered. If other cells are left, gives their indices and the
/// problem with only their solutions.
fn recall(entry: &mut BoardProblem, memory: &Memory) -> Option<(Vec<usize>, Problem)> {
    let mut due = Vec::new();
    for at in 0..entry.to_judge().len() {
        match memory.recall(entry.keys[at], &entry.to_judge()[at]) {
            Some(result) => entry.row.solutions[at].result = result,
            None => due.push(at),
        }
    }
    entry.narrowed(&due).map(|problem| (due, problem))
}

fn summary(problem: &ProblemReport, solution: &SolutionReport) -> Judged {
    let failure = |index: usize| {
        let run = &solution.runs[index];
        Box::new(Failure {
            case: Some(run.case.to_string()),
            verdict: run.verdict,
            input: problem.case_details[index].input.clone(),
            detail: run.detail.as_deref().cloned().unwrap_or_default(),
        })
    };
    let ran = || solution.runs.iter().filter(|run| run.was_run());
    let calls: Option<Vec<f64>> = ran().map(|run| run.cost.call_ms).collect();
    let doubt = ran().filter(|run| run.verdict == Verdict::Unchecked).find_map(|run| {
        Some(format!("on {}, {}", run.case, run.detail.as_ref()?.message.as_ref()?))
    });
    Judged {
        language: solution.language.clone(),
        verdict: solution.verdict,
        passed: solution.count(Verdict::Ac),
        is_expected: solution.ok && solution.verdict.is_fault(),
        cpu_ms: solution.slowest_ms(),
        call_ms: calls.and_then(|calls| calls.into_iter().max_by(f64::total_cmp)),
        peak_kib: solution.peak_kib(),
        message: solution.message.clone(),
        notes: solution.notes.iter().cloned().chain(doubt).collect(),
        failed: (solution.runs.iter())
            .filter(|run| run.verdict.is_failure() && solution.message.is_none())
            .map(|run| run.case.to_string())
            .collect(),
        failure: problem
            .smallest_failure(solution)
            .filter(|_| solution.message.is_none())
            .map(failure),
        imports: None,
    }
}
