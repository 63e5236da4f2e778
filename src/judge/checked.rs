//! Running a solution with its language's checks on: for `debug`, and to find the line of a crash.

use super::{Attempt, Test, Trial};
use crate::build::Program;
use crate::model::debug::Clue;
use crate::model::report::Run;
use crate::model::{MIB, Mode, Verdict};
use crate::sandbox::{Cancelled, Job};
use crate::system::contents;
use crate::workspace::{Case, Solution};
use crate::{lang, text};
use anyhow::Result;
use std::cell::RefCell;

/// How much is kept of each end of stderr.
const STDERR_BYTES: u64 = 16 * MIB;

pub struct CheckedRun {
    pub attempt: Attempt,
    pub stdout: String,
    pub stderr: String,
    /// What the checks found, each with its file and line.
    pub clues: Vec<String>,
}

impl Trial<'_> {
    /// `program` is from `Judge::build_checked`.
    pub fn run_checked(&self, program: &Program, test: &Test) -> Result<CheckedRun> {
        let (has_sanitizers, stdout) = (program.language.debug.sanitizers, RefCell::default());
        let keeping_output = |mut job: Job| {
            // Sanitizers get more memory, and endless recursion must overflow before it uses that up.
            if has_sanitizers {
                job.budget.stack = job.budget.stack.min(self.limits.memory);
            }
            job.budget.stderr = STDERR_BYTES;
            let (limit, finished) = (job.budget.output, self.judge.run(job)?);
            stdout.replace(text::lossy(&contents(&finished.stdout, limit)?));
            Ok(finished)
        };
        let attempt = self.attempt_through(&keeping_output, program, test)?;
        let (mut stderr, mut clues) = (program.clean_whole(&attempt.stderr), Vec::new());
        if has_sanitizers {
            let (file, lines) = (&program.recipe.cleaner.original, program.text.lines().count());
            clues = shown(program, &lang::sanitizer_clues(&stderr, file, lines));
            stderr = lang::without_noise(&stderr);
        }
        Ok(CheckedRun { attempt, stdout: stdout.take(), stderr, clues })
    }

    /// Where in its source a solution's failure on `test` may come from. After a crash in C or C++,
    /// this runs it again with sanitizers. In a class, it also finds the call.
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
            && let Ok(checked) = self.judge.build_checked(self.problem, solution)?
            && let Ok(run) = self.run_checked(&checked, test)
        {
            clues = run.clues;
        }
        if clues.is_empty() {
            clues = missing_returns(program);
        }
        clues.extend(self.failing_call(program, test, verdict));
        self.judge.cancel.check()?;
        Ok(clues)
    }

    /// Adds what [`Self::locate_fault`] finds to the smallest failure that was not expected. `runs`
    /// has one run for each of `cases`.
    pub(super) fn add_fault_location(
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

fn shown(program: &Program, clues: &[Clue]) -> Vec<String> {
    clues.iter().map(|clue| clue.shown(&program.recipe.cleaner.original, &program.text)).collect()
}

/// The functions of a C or C++ source that can end without giving their result.
pub fn missing_returns(program: &Program) -> Vec<String> {
    let clues = program.language.debug.sanitizers.then(|| lang::missing_returns(&program.text));
    shown(program, &clues.unwrap_or_default())
}

/// The hint for a wrong `answer` that is what Python and JavaScript give for want of a `return`.
pub fn empty_result(program: &Program, answer: &str) -> Option<String> {
    let nothing = program.language.debug.no_result.as_ref()?;
    (program.mode() == Mode::Function && answer.trim() == nothing)
        .then(|| "it gave no result, as a function does that ends without `return`".to_owned())
}
