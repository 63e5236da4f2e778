//! Running a solution with its language's checks on: for `debug`, and to find the line of a crash.

use super::{Attempt, Test, Trial};
use crate::build::{Program, Unbuilt};
use crate::model::report::Run;
use crate::model::{MIB, Mode, Verdict};
use crate::sandbox::{Cancel, Cancelled, Finished, Job, Runner};
use crate::system::{contents, lock};
use crate::text;
use crate::workspace::{Case, Solution};
use anyhow::Result;
use std::sync::Mutex;

/// How much is kept of each end of stderr.
const STDERR_BYTES: u64 = 16 * MIB;

pub struct CheckedRun {
    pub attempt: Attempt,
    pub stdout: String,
    pub stderr: String,
    /// What the checks found, each with its file and line.
    pub clues: Vec<String>,
}

/// Passes jobs on, and keeps all that the last one printed.
struct Recorder<'a> {
    runner: &'a dyn Runner,
    /// Sanitizers get more memory, and endless recursion must still overflow before it uses that up.
    stack: u64,
    stdout: Mutex<String>,
}

impl Runner for Recorder<'_> {
    fn run(&self, mut job: Job, cancel: &Cancel) -> Result<Finished> {
        job.budget.stack = job.budget.stack.min(self.stack);
        job.budget.stderr = STDERR_BYTES;
        let output = job.budget.output;
        let finished = self.runner.run(job, cancel)?;
        let stdout = text::lossy(&contents(&finished.stdout, output)?);
        *lock(&self.stdout) = stdout;
        Ok(finished)
    }

    fn is_confined(&self) -> bool {
        self.runner.is_confined()
    }
}

impl Trial<'_> {
    pub fn build_checked(
        &self,
        solution: &Solution,
    ) -> Result<Result<Program, Unbuilt>, Cancelled> {
        let Ok(source) = &solution.source else {
            return self.judge.build_solution(self.problem, solution);
        };
        let declared = self.problem.declared(solution);
        self.judge.beside_others(|| self.judge.builder.build_checked(source, &declared))
    }

    /// `program` is from [`Self::build_checked`].
    pub fn run_checked(
        &self,
        solution: &Solution,
        program: &Program,
        test: &Test,
    ) -> Result<CheckedRun> {
        let stack = if program.language.debug.sanitizers { self.limits.memory } else { u64::MAX };
        let recorder = Recorder { runner: &*self.judge.runner, stack, stdout: Mutex::default() };
        let attempt = self.attempt_through(&recorder, program, test)?;
        let stdout = std::mem::take(&mut *lock(&recorder.stdout));
        let stderr = program.clean_whole(&attempt.stderr);
        let (file, text) = (file_name(solution), &*program.text);
        let clues = program.language.clues(&stderr, &file, text);
        let clues = clues.iter().map(|clue| clue.shown(&file, text)).collect();
        let stderr = program.language.without_sanitizer_noise(stderr);
        Ok(CheckedRun { attempt, stdout, stderr, clues })
    }

    /// Where in its source a solution's failure on `test` may come from. After a crash in C or C++,
    /// this runs it again with sanitizers. After one in a class, it also finds the call.
    pub fn locate_fault(
        &self,
        solution: &Solution,
        program: &Program,
        test: &Test,
        verdict: Verdict,
    ) -> Result<Vec<String>, Cancelled> {
        let mut clues = Vec::new();
        if is_crash(verdict)
            && program.language.debug.sanitizers
            && let Ok(checked) = self.build_checked(solution)?
            && let Ok(run) = self.run_checked(solution, &checked, test)
        {
            clues = run.clues;
        }
        if clues.is_empty() {
            clues = missing_returns(solution, program);
        }
        clues.extend(self.crashing_call(program, test, verdict));
        self.judge.cancel.check()?;
        Ok(clues)
    }

    /// Adds what [`Self::locate_fault`] finds to the smallest failure that was not expected. `runs`
    /// has one run for each of `cases`.
    pub(super) fn explain_failure(
        &self,
        solution: &Solution,
        program: &Program,
        cases: &[&Case],
        runs: &mut [Run],
    ) -> Result<(), Cancelled> {
        let mut failures: Vec<usize> = (0..runs.len()).collect();
        failures.retain(|&at| {
            let Run { case, verdict, .. } = &runs[at];
            verdict.is_fault() && runs[at].was_run() && !solution.expected.permits(case, *verdict)
        });
        failures.sort_by_key(|&at| cases[at].bytes);
        let Some(&smallest) = failures.first() else { return Ok(()) };
        let rerun = failures.into_iter().find(|&at| is_crash(runs[at].verdict)).unwrap_or(smallest);
        let mut clues =
            self.locate_fault(solution, program, &Test::saved(cases[rerun]), runs[rerun].verdict)?;
        if rerun != smallest && !clues.is_empty() {
            clues.insert(0, format!("it also crashes, on {}", runs[rerun].case));
        }
        if let Some(detail) = &mut runs[smallest].detail {
            clues.extend(detail.given().and_then(|answer| empty_result(program, &answer.text)));
            detail.add_lines(clues);
        }
        Ok(())
    }
}

/// Endless recursion fills the memory before it overflows a stack as large as the limit.
pub(super) fn is_crash(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Re | Verdict::Mle)
}

fn file_name(solution: &Solution) -> String {
    solution.source.as_ref().map(|source| source.file_name()).unwrap_or_default()
}

pub fn missing_returns(solution: &Solution, program: &Program) -> Vec<String> {
    let (file, text) = (file_name(solution), &*program.text);
    program.language.missing_returns(text).iter().map(|clue| clue.shown(&file, text)).collect()
}

/// The hint for a wrong `answer` that is what Python and JavaScript give for want of a `return`.
pub fn empty_result(program: &Program, answer: &str) -> Option<String> {
    let nothing = program.language.debug.no_result.as_ref()?;
    (program.mode() == Mode::Function && answer.trim() == nothing)
        .then(|| "it gave no result, as a function does that ends without `return`".to_owned())
}
