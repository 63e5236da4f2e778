//! Each solution's result on its problem's cases: remembered, or else judged now.

use super::Entry;
use super::memory::Memory;
use crate::app::Context;
use crate::judge::{Judge, Scope};
use crate::model::board::{Failure, Judged};
use crate::model::report::{ProblemReport, SolutionReport};
use crate::model::{Event, Key, Stage, Verdict};
use crate::workspace::{Problem, Solution};
use anyhow::Result;
use rayon::prelude::*;

/// A solution that times out on one case seldom does better on the next.
const MOST_TIMEOUTS: usize = 2;
/// Results are kept after this many solutions for each thread, so Ctrl-C loses few of them.
const BATCH: usize = 24;

/// Some solutions to one problem, with their keys.
pub struct Job<'a> {
    pub entry: &'a Entry,
    pub solutions: Vec<(&'a Solution, Key)>,
}

#[derive(Default)]
pub struct Done {
    /// For each of the job's solutions.
    pub results: Vec<Option<Judged>>,
    /// Why the problem could not be judged.
    pub error: Option<String>,
    pub remembered: usize,
}

/// Gives every cell its result. Returns how many were judged now, and how many were remembered.
pub fn fill(
    entries: &mut [Entry],
    judge: &Judge,
    memory: &Memory,
    context: &Context,
) -> Result<(usize, usize)> {
    fn job(entry: &Entry) -> Job<'_> {
        Job { entry, solutions: entry.to_judge().iter().zip(entry.keys.iter().copied()).collect() }
    }
    let done = results(&entries.iter().map(job).collect::<Vec<_>>(), judge, memory, context)?;
    let (mut ran, mut remembered) = (0, 0);
    for (Entry { row, .. }, done) in entries.iter_mut().zip(done) {
        row.error = row.error.take().or(done.error);
        remembered += done.remembered;
        for (cell, result) in row.solutions.iter_mut().zip(done.results) {
            if let Some(result) = result {
                ran += usize::from(result.verdict != Verdict::Skipped);
                cell.result = result;
            }
        }
    }
    Ok((ran - remembered, remembered))
}

pub fn results(
    jobs: &[Job],
    judge: &Judge,
    memory: &Memory,
    context: &Context,
) -> Result<Vec<Done>> {
    let recall = |job: &Job| {
        let results: Vec<_> =
            job.solutions.iter().map(|&(solution, key)| memory.recall(key, solution)).collect();
        Done { remembered: results.iter().flatten().count(), results, error: None }
    };
    let mut done: Vec<Done> = judge.pool.install(|| jobs.par_iter().map(recall).collect());
    let due = |(index, (job, done)): (usize, (&Job, &Done))| {
        let unknown =
            job.solutions.iter().zip(&done.results).filter(|(_, result)| result.is_none());
        let solutions: Vec<Solution> =
            unknown.map(|((solution, _), _)| (*solution).clone()).collect();
        Some((index, job.entry.with_solutions(Some(solutions).filter(|it| !it.is_empty())?)?))
    };
    let (indices, problems): (Vec<usize>, Vec<Problem>) =
        jobs.iter().zip(&done).enumerate().filter_map(due).unzip();
    let runs = problems.iter().map(|problem| problem.solutions.len() * problem.cases.len());
    context.tell(Event::Stage(Stage::Judging, runs.sum()));

    let scope = Scope { most_timeouts: Some(MOST_TIMEOUTS), ..Scope::ALL };
    let mut start = 0;
    while start < problems.len() {
        let mut size = 0;
        let fits = |problem: &&Problem| {
            let has_room = size < BATCH * judge.pool.current_num_threads();
            size += problem.solutions.len();
            has_room
        };
        let end = start + problems[start..].iter().take_while(fits).count();
        let report = judge.judge(&problems[start..end], &scope)?;
        for &index in &indices[start..end] {
            let (job, done) = (&jobs[index], &mut done[index]);
            let broken = report.broken.iter().find(|it| it.name == job.entry.row.name);
            done.error = broken.map(|it| it.error.to_string());
            let Some(problem) = report.problems.iter().find(|it| it.name == job.entry.row.name)
            else {
                continue;
            };
            let unknown =
                job.solutions.iter().zip(&mut done.results).filter(|(_, it)| it.is_none());
            for ((&(solution, key), result), ran) in unknown.zip(&problem.solutions) {
                memory.keep(key, solution, result.insert(summary(problem, ran)));
            }
        }
        start = end;
    }
    Ok(done)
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
