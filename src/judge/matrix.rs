//! Every solution on every case: planning the runs, doing them in parallel, gathering the report.

use super::{Judge, Trial, explained_cases};
use crate::build::{Program, Unbuilt};
use crate::check;
use crate::model::report::{CaseDetail, ProblemReport, Report, Run, SOURCE_BYTES, SolutionReport};
use crate::model::{Mode, Verdict};
use crate::sandbox::Cancelled;
use crate::text::units;
use crate::workspace::{Problem, Solution};
use anyhow::Result;
use rayon::prelude::*;
use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

const INPUT_BYTES: u64 = 600;
const AFTER_TIMEOUT: &str = "not run: a smaller case timed out, as expected";
const AFTER_FAILURE: &str = "not run: --fail-fast stopped at an earlier failure";

pub enum Event {
    /// This many builds are about to start.
    Building(usize),
    Running(usize),
    /// One of them has ended.
    Step,
    /// This many solutions are about to be timed, to derive a time limit.
    Timing(usize),
    Note(String),
    Warning(String),
}

pub struct Plan<'a> {
    pub fail_fast: bool,
    pub strict: bool,
    /// Given the indices of a problem, a solution and a case, whether that run belongs in the report.
    pub wanted: &'a (dyn Fn(usize, usize, usize) -> bool + Sync),
    pub on_event: &'a (dyn Fn(Event) + Sync),
}

/// One solution and the cases that it is to run.
struct Row<'a> {
    problem: usize,
    solution: &'a Solution,
    cases: Vec<usize>,
    /// Absent if it has no case to run.
    built: Option<Result<Program, Unbuilt>>,
    /// For each of `cases`: the run, and the place in the queue of the task that made it.
    runs: Vec<OnceLock<(usize, Run)>>,
}

impl Judge {
    pub fn judge(&self, problems: &[Problem], plan: &Plan) -> Result<Report> {
        let mut problems = Cow::Borrowed(problems);
        if problems.iter().any(|problem| problem.timing.is_some()) {
            for problem in problems.to_mut() {
                self.derive_time_limit(problem, plan.on_event)?;
            }
        }
        let problems = &*problems;
        self.pool.install(|| {
            let cases: Vec<_> = problems
                .iter()
                .flat_map(|problem| problem.cases.iter().map(move |case| (problem, case)))
                .collect();
            cases
                .par_iter()
                .find_map_first(|(problem, case)| problem.validate(case).err())
                .map_or(Ok(()), Err)?;

            let mut rows = rows(problems, plan);
            (plan.on_event)(Event::Building(rows.len()));
            let trials: Vec<_> =
                problems.par_iter().map(|problem| Trial::new(self, problem)).collect();
            let trials = trials.into_iter().collect::<Result<Vec<_>>>()?;
            rows.iter_mut().filter(|row| !row.cases.is_empty()).par_bridge().try_for_each(
                |row| {
                    row.built = Some(self.build_solution(&problems[row.problem], row.solution)?);
                    (plan.on_event)(Event::Step);
                    Ok::<_, Cancelled>(())
                },
            )?;

            let last_task = run_all(&trials, &rows, plan)?;
            let mut reports: Vec<ProblemReport> = problems.par_iter().map(outline).collect();
            for row in rows {
                reports[row.problem].solutions.push(row.report(&trials, last_task));
            }
            reports
                .par_iter_mut()
                .zip(&trials)
                .try_for_each(|(report, trial)| explain(trial, report))?;
            Ok(Report::new(reports, plan.strict))
        })
    }
}

fn rows<'a>(problems: &'a [Problem], plan: &Plan) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for (index, problem) in problems.iter().enumerate() {
        for (row, solution) in problem.solutions.iter().enumerate() {
            let cases: Vec<usize> =
                (0..problem.cases.len()).filter(|&case| (plan.wanted)(index, row, case)).collect();
            let runs = cases.iter().map(|_| OnceLock::new()).collect();
            rows.push(Row { problem: index, solution, cases, built: None, runs });
        }
    }
    rows
}

/// Returns the place in the queue of the last task that counts. With `fail_fast` that is the first
/// to fail, whichever thread got there first, so that the report does not depend on timing.
fn run_all(trials: &[Trial], rows: &[Row], plan: &Plan) -> Result<usize, Cancelled> {
    let fails_to_build = |row: &Row| matches!(&row.built, Some(Err(unbuilt)) if !row.solution.expected.permits("", unbuilt.verdict));
    if plan.fail_fast && rows.iter().any(fails_to_build) {
        return Ok(0);
    }
    let runnable = rows.iter().filter_map(|row| Some((row, row.built.as_ref()?.as_ref().ok()?)));
    (plan.on_event)(Event::Running(runnable.clone().map(|(row, _)| row.cases.len()).sum()));
    // A solution that is expected to time out is one task, and goes first so that the wait overlaps.
    let (slow, others): (Vec<_>, Vec<_>) =
        runnable.partition(|(row, _)| row.solution.expected.wants_timeout());
    let smallest_first = slow.into_iter().map(|(row, program)| {
        let mut slots: Vec<usize> = (0..row.cases.len()).collect();
        slots.sort_by_key(|&slot| trials[row.problem].problem.cases[row.cases[slot]].bytes);
        (row, program, slots)
    });
    let singly = others.into_iter().flat_map(|(row, program)| {
        (0..row.cases.len()).map(move |slot| (row, program, vec![slot]))
    });

    let last_task = AtomicUsize::new(usize::MAX);
    let queue = smallest_first
        .chain(singly)
        .enumerate()
        .take_while(|(place, _)| *place <= last_task.load(Ordering::Relaxed));
    queue.par_bridge().try_for_each(|(place, (row, program, slots))| {
        let (trial, mut timed_out) = (&trials[row.problem], false);
        for slot in slots {
            let case = &trial.problem.cases[row.cases[slot]];
            let run = if timed_out {
                Run::not_run(case.name.clone(), Verdict::Skipped, Some(AFTER_TIMEOUT))
            } else {
                trial.run(program, case)?
            };
            timed_out |= run.verdict == Verdict::Tle;
            let stop = plan.fail_fast && !row.solution.expected.permits(&case.name, run.verdict);
            let _ = row.runs[slot].set((place, run));
            (plan.on_event)(Event::Step);
            if stop {
                last_task.fetch_min(place, Ordering::Relaxed);
                break;
            }
        }
        Ok(())
    })?;
    Ok(last_task.into_inner())
}

impl Row<'_> {
    fn report(self, trials: &[Trial], last_task: usize) -> SolutionReport {
        let (solution, problem) = (self.solution, trials[self.problem].problem);
        let program = self.built.as_ref().and_then(|built| built.as_ref().ok());
        let unbuilt = self.built.as_ref().and_then(|built| built.as_ref().err());
        let language = program.map_or(&solution.source.language, |program| &program.language);
        let limits = language.allowance.extend(problem.limits, problem.exact_time);
        let run =
            |(&case, slot): (&usize, OnceLock<(usize, Run)>)| match (slot.into_inner(), unbuilt) {
                (Some((place, run)), _) if place <= last_task => run,
                (_, Some(unbuilt)) => {
                    Run::not_run(problem.cases[case].name.clone(), unbuilt.verdict, None)
                }
                _ => Run::not_run(
                    problem.cases[case].name.clone(),
                    Verdict::Skipped,
                    Some(AFTER_FAILURE),
                ),
            };
        let text = solution.source.text().unwrap_or_default();
        let mut runs: Vec<Run> = self.cases.iter().zip(self.runs).map(run).collect();
        let mut faults = runs
            .iter_mut()
            .filter(|run| matches!(run.verdict, Verdict::Wa | Verdict::Re))
            .peekable();
        if let Some(program) = program.filter(|_| problem.declared(solution).mode.is_none())
            && faults.peek().is_some()
            && solution.source.is_ambiguous(&text)
        {
            let hint = mode_hint(&solution.name, program.mode());
            for detail in faults.filter_map(|run| run.detail.as_mut()) {
                detail.message = Some(
                    detail.message.iter().chain([&hint]).cloned().collect::<Vec<_>>().join("\n"),
                );
            }
        }
        SolutionReport {
            name: solution.name.clone(),
            label: solution.label.clone(),
            language: language.name.clone(),
            mode: program.map(Program::mode),
            verdict: Verdict::Skipped,
            expected: solution.expected.clone(),
            ok: false,
            time_limit_ms: units::to_ms(limits.time),
            memory_limit_kib: limits.memory >> 10,
            message: unbuilt.map(|unbuilt| unbuilt.message.clone()),
            source: check::excerpt_of(&text, SOURCE_BYTES),
            runs,
        }
    }
}

/// For a failing file that defines `solution` and also reads stdin.
fn mode_hint(name: &str, mode: Mode) -> String {
    let (how, other) = match mode {
        Mode::Program => ("it reads stdin, so it ran as a program", "function"),
        Mode::Function => {
            ("the problem declares `returns`, so only solution() was called", "program")
        }
    };
    format!("{how}; if that is wrong, put {name:?} = \"{other}\" under [mode] in problem.toml")
}

/// A problem's report, less its solutions.
fn outline(problem: &Problem) -> ProblemReport {
    let detail = |case: &crate::workspace::Case| {
        let input = case
            .input
            .raw()
            .ok()
            .and_then(|mut input| check::start_of(&mut input, INPUT_BYTES).ok());
        CaseDetail { bytes: case.bytes, input: input.unwrap_or_default(), explanation: None }
    };
    ProblemReport {
        name: problem.name.clone(),
        title: problem.title.clone(),
        url: problem.url.clone(),
        time_limit_ms: units::to_ms(problem.limits.time),
        memory_limit_kib: problem.limits.memory >> 10,
        partial: problem.partial,
        cases: problem.cases.iter().map(|case| case.name.clone()).collect(),
        case_details: problem.cases.par_iter().map(detail).collect(),
        solutions: Vec::new(),
    }
}

fn explain(trial: &Trial, report: &mut ProblemReport) -> Result<(), Cancelled> {
    let cases = explained_cases(report);
    let Some(source) = trial.problem.explain.as_ref().filter(|_| !cases.is_empty()) else {
        return Ok(());
    };
    let explainer = trial.judge.build_helper(source);
    report
        .case_details
        .par_iter_mut()
        .enumerate()
        .filter(|(index, _)| cases.contains(index))
        .for_each(|(index, detail)| {
            let explained = |explainer| {
                trial
                    .explain(explainer, &trial.problem.cases[index].input)
                    .unwrap_or_else(|error| format!("{error:#}"))
            };
            detail.explanation =
                Some(explainer.as_ref().map_or_else(|error| format!("{error:#}"), explained));
        });
    trial.judge.cancel.check()
}
