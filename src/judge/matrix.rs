//! Every solution on every case, in parallel, with an event as each result comes in.

use super::queue::{Place, Queue, Task};
use super::row::MatrixRow;
use super::{Judge, Test, Trial};
use crate::check;
use crate::model::report::{BrokenProblem, CaseDetail, ProblemReport, Report, Run, Shard};
use crate::model::{Event, Stage, Verdict};
use crate::sandbox::Cancelled;
use crate::system::lock;
use crate::text::{Text, units};
use crate::workspace::{Case, Problem};
use anyhow::Result;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

const EXCERPT_BYTES: u64 = 600;
const AFTER_TIMEOUT: &str = "not run: a smaller case timed out, as expected";
const AFTER_TIMEOUTS: &str = "not run: smaller cases timed out";

/// Which runs a judging does.
pub struct Scope<'a> {
    /// Given the indices of a problem, a solution and a case, whether that run belongs in the report.
    pub wanted: &'a (dyn Fn(usize, usize, usize) -> bool + Sync),
    pub shard: Option<Shard>,
    pub fail_fast: bool,
    pub strict: bool,
    /// Each solution takes its cases from the smallest up, and stops after this many timeouts.
    pub most_timeouts: Option<usize>,
}

impl Scope<'_> {
    /// Every run, whatever fails.
    pub const ALL: Self = Self {
        wanted: &|_, _, _| true,
        shard: None,
        fail_fast: false,
        strict: false,
        most_timeouts: None,
    };
}

struct Matrix<'a> {
    judge: &'a Judge,
    scope: &'a Scope<'a>,
    trials: &'a [Trial<'a>],
    /// The rows of all problems, in order.
    rows: Vec<MatrixRow<'a>>,
    /// For each problem, its report and the number of its rows that are not finished.
    reports: Vec<(Mutex<ProblemReport>, AtomicUsize)>,
    queue: Queue,
    /// Under `--fail-fast`, the first failure that was not expected.
    first_failure: Mutex<Option<Place>>,
}

impl Judge {
    /// A problem that is at fault itself is left out, and is listed in the report as broken.
    pub fn run_matrix(&self, problems: &[Problem], scope: &Scope) -> Result<Report> {
        let (mut trials, mut indices, mut broken) = (Vec::new(), Vec::new(), Vec::new());
        for (index, trial) in self.pool.install(|| self.prepare(problems)).into_iter().enumerate() {
            match trial {
                Ok(trial) => {
                    trials.push(trial);
                    indices.push(index);
                }
                Err(error) => {
                    self.cancel.check()?;
                    let name = problems[index].identity.name.clone();
                    broken.push(BrokenProblem { name, error: error.into() });
                }
            }
        }
        let wanted = |trial: usize, row, case| (scope.wanted)(indices[trial], row, case);
        let scope = &Scope { wanted: &wanted, ..*scope };
        let matrix = self.pool.install(|| Matrix::new(self, &trials, scope));
        self.emit(Event::Stage(
            Stage::Judging,
            matrix.rows.iter().map(|row| row.cases.len()).sum(),
        ));
        let workers = self.pool.broadcast(|_| matrix.work().inspect_err(|_| matrix.queue.close()));
        workers.into_iter().collect::<Result<(), _>>()?;
        if scope.fail_fast {
            // Which runs count is known only now.
            (0..matrix.rows.len()).try_for_each(|row| matrix.finish_row(row))?;
        }
        let reports = matrix.reports.iter().map(|(report, _)| std::mem::take(&mut *lock(report)));
        Ok(Report::of_shard(reports.collect(), scope.strict, scope.shard).with_broken(broken))
    }

    /// Finds whatever is wrong with the problems themselves, before any solution is built.
    fn prepare<'a>(&'a self, problems: &'a [Problem]) -> Vec<Result<Trial<'a>>> {
        let checked = |problem: &'a Problem| {
            let fault = problem.cases.par_iter().find_map_first(|it| problem.validate(it).err());
            fault.map_or_else(|| Trial::with_stated_limits(self, problem), Err)
        };
        let trials: Vec<_> = problems.par_iter().map(checked).collect();
        trials.into_iter().map(|trial| trial?.with_derived_time_limit()).collect()
    }
}

impl<'a> Matrix<'a> {
    fn new(judge: &'a Judge, trials: &'a [Trial<'a>], scope: &'a Scope<'a>) -> Self {
        let mut rows = Vec::new();
        for (index, trial) in trials.iter().enumerate() {
            for (row, solution) in trial.problem.solutions.iter().enumerate() {
                let cases = trial.problem.cases.iter().enumerate();
                let cases = cases.filter(|&(case, _)| (scope.wanted)(index, row, case));
                rows.push(MatrixRow::new(index, solution, cases.map(|(_, case)| case).collect()));
            }
        }
        let report = |trial: &Trial| {
            (Mutex::new(empty_report(trial)), AtomicUsize::new(trial.problem.solutions.len()))
        };
        let queue = Queue::new(rows.iter().map(|row| row.problem).collect(), scope.fail_fast);
        let reports = trials.par_iter().map(report).collect();
        Self { judge, scope, trials, rows, reports, queue, first_failure: Mutex::default() }
    }

    /// What each worker thread does.
    fn work(&self) -> Result<(), Cancelled> {
        while let Some(task) = self.queue.next() {
            let (row, done) = match task {
                Task::Build(row) => (row, self.build(row)?),
                Task::Run(place, slots) => (place.row, self.run(place, slots)?),
            };
            if self.rows[row].count_done(done) && !self.scope.fail_fast {
                self.finish_row(row)?;
            }
        }
        Ok(())
    }

    /// Returns how many of the row's steps that settles: the build, and the cases if it failed.
    fn build(&self, index: usize) -> Result<usize, Cancelled> {
        let row = &self.rows[index];
        let runs = row.build(&self.trials[row.problem])?;
        if self.scope.fail_fast && row.fails_to_build() {
            *lock(&self.first_failure) =
                Some(Place { problem: 0, has_separate_runs: false, row: 0, slot: 0 });
        }
        self.queue.built(index, self.timeout_rule(row).is_none(), runs);
        self.judge.emit(Event::Steps(row.cases.len() - runs));
        Ok(1 + row.cases.len() - runs)
    }

    /// After how many timeouts a row stops, if it does, and what its other cases then say.
    fn timeout_rule(&self, row: &MatrixRow) -> Option<(usize, &'static str)> {
        match row.solution.expected.wants_timeout() {
            true => Some((1, AFTER_TIMEOUT)),
            false => self.scope.most_timeouts.map(|most| (most, AFTER_TIMEOUTS)),
        }
    }

    fn run(&self, place: Place, slots: Range<usize>) -> Result<usize, Cancelled> {
        let (row, count) = (&self.rows[place.row], slots.len());
        let Some(program) = row.program() else { return Ok(count) };
        let (mut slots, mut timeouts) = (Vec::from_iter(slots), 0);
        slots.sort_by_key(|&slot| row.cases[slot].bytes);
        for slot in slots {
            if self.scope.fail_fast && lock(&self.first_failure).is_some_and(|first| first <= place)
            {
                break;
            }
            let case = row.cases[slot];
            let run = match self.timeout_rule(row).filter(|&(most, _)| timeouts >= most) {
                Some((_, why)) => Run::not_run(case.name.clone(), Verdict::Skipped, Some(why)),
                None => self.trials[row.problem].run(program, &Test::saved(case))?,
            };
            timeouts += usize::from(run.verdict == Verdict::Tle);
            if self.scope.fail_fast && !row.solution.expected.permits(&case.name, run.verdict) {
                let mut first = lock(&self.first_failure);
                *first = Some(first.map_or(place, |first| first.min(place)));
            }
            self.judge.emit(Event::RunDone(&run));
            row.record(slot, place, run);
        }
        Ok(count)
    }

    /// Makes a row's report, and its problem's if it was the last.
    fn finish_row(&self, index: usize) -> Result<(), Cancelled> {
        let row = &self.rows[index];
        let (trial, (report, rows_left)) = (&self.trials[row.problem], &self.reports[row.problem]);
        let mut solution = row.report(trial, *lock(&self.first_failure));
        if let Some(program) = row.program() {
            trial.add_fault_location(row.solution, program, &row.cases, &mut solution.runs)?;
        }
        solution
            .conclude(trial.problem.is_partial || self.scope.shard.is_some(), self.scope.strict);
        self.judge.emit(Event::SolutionDone(&solution));
        let mut report = lock(report);
        report.solutions.push(solution);
        if rows_left.fetch_sub(1, Ordering::SeqCst) == 1 {
            let solutions = &trial.problem.solutions;
            report
                .solutions
                .sort_by_cached_key(|row| solutions.iter().position(|it| it.name == row.name));
            explain(trial, &mut report)?;
            report.notes = report.common_failure().into_iter().collect();
            self.judge.emit(Event::ProblemDone(&report));
        }
        Ok(())
    }
}

/// A problem's report, less its solutions.
fn empty_report(trial: &Trial) -> ProblemReport {
    let problem = trial.problem;
    let start = |text: &Text| check::start_of(&mut text.raw().ok()?, EXCERPT_BYTES).ok();
    let detail = |case: &Case| CaseDetail {
        bytes: case.bytes,
        input: start(&case.input).unwrap_or_default(),
        answer: case.answer.as_ref().and_then(start),
        explanation: None,
    };
    ProblemReport {
        name: problem.identity.name.clone(),
        title: problem.identity.title.clone(),
        url: problem.identity.url.clone(),
        time_limit_ms: units::to_ms(trial.limits.time),
        memory_limit_kib: trial.limits.memory >> 10,
        partial: problem.is_partial,
        cases: problem.cases.iter().map(|case| case.name.clone()).collect(),
        case_details: problem.cases.par_iter().map(detail).collect(),
        solutions: Vec::new(),
        notes: Vec::new(),
    }
}

/// Adds the explainer's account to the smallest failing cases. If it fails, that is shown instead.
fn explain(trial: &Trial, report: &mut ProblemReport) -> Result<(), Cancelled> {
    let cases = report.explained_cases();
    if let Some(source) = trial.problem.jury.explainer.as_ref().filter(|_| !cases.is_empty()) {
        let explainer = trial.judge.build_jury_program(source);
        for index in cases {
            let input = &trial.problem.cases[index].input;
            report.case_details[index].explanation = Some(match &explainer {
                Ok(explainer) => {
                    trial.explain(explainer, input).unwrap_or_else(|it| format!("{it:#}"))
                }
                Err(error) => format!("{error:#}"),
            });
        }
    }
    trial.judge.cancel.check()
}
