//! What all runs share: the threads, the sandbox, the builds, and taking turns on the processor.

use crate::build::{Builder, Program, Unbuilt};
use crate::check;
use crate::lang::{Declared, Source};
use crate::model::{Diagnostic, Event, Events, Limits, Mode, Verdict};
use crate::sandbox::{Budget, Cancel, Cancelled, Execution, Finished, Job, Runner, Stop};
use crate::workspace::{Problem, Solution};
use anyhow::{Result, bail};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

type Built = Result<Result<Program, Unbuilt>, Cancelled>;

pub struct Judge {
    pub builder: Builder,
    pub cancel: Cancel,
    /// Parallel work belongs inside `pool.install`, which bounds it to `--jobs`.
    pub pool: rayon::ThreadPool,
    pub(super) runner: Arc<dyn Runner>,
    pub(super) overrides: LimitOverrides,
    /// How many runs share a core at worst.
    pub(super) runs_per_core: u32,
    events: Events,
    /// Held shared by every run and build, and exclusively by a run that is repeated alone.
    processor: RwLock<()>,
    /// How many runs and builds have started and finished, to tell whether a run overlapped another.
    started: AtomicUsize,
    finished: AtomicUsize,
}

/// One of a problem's own programs, built.
pub struct JuryProgram {
    pub path: PathBuf,
    pub(super) program: Program,
}

/// Limits that the user sets for every problem. A time is the same for every language.
#[derive(Clone, Copy, Debug, Default)]
pub struct LimitOverrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub output: Option<u64>,
}

impl LimitOverrides {
    pub(super) fn apply(self, limits: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(limits.time),
            memory: self.memory.unwrap_or(limits.memory),
            output: self.output.unwrap_or(limits.output),
        }
    }
}

impl Judge {
    pub fn new(
        builder: Builder,
        jobs: Option<usize>,
        overrides: LimitOverrides,
        events: Events,
    ) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let jobs = jobs.unwrap_or(cores);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let (runner, cancel) = (builder.compiler.runner.clone(), builder.compiler.cancel.clone());
        let (processor, started, finished) = Default::default();
        let runs_per_core = jobs.div_ceil(cores) as u32;
        Ok(Self {
            builder,
            cancel,
            pool,
            runner,
            overrides,
            runs_per_core,
            events,
            processor,
            started,
            finished,
        })
    }

    pub fn emit(&self, event: Event) {
        (self.events)(event);
    }

    pub(super) fn budget(&self, limits: Limits) -> Budget {
        check::budget(limits, self.runs_per_core)
    }

    /// Does `work` while other runs may be going on, but not one that is being repeated alone.
    pub(super) fn sharing_cpu<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.processor.read().unwrap_or_else(PoisonError::into_inner);
        self.started.fetch_add(1, Ordering::SeqCst);
        let result = work();
        self.finished.fetch_add(1, Ordering::SeqCst);
        result
    }

    /// Does `run`. If it only just missed the time limit while other runs competed for the
    /// processor, it is done again with nothing else running.
    pub(super) fn repeating_alone_if_close<T>(
        &self,
        limits: Limits,
        execution: fn(&T) -> &Execution,
        run: impl Fn() -> Result<T>,
    ) -> Result<T> {
        let (first, overlapped) = self.sharing_cpu(|| {
            let finished_before = self.finished.load(Ordering::SeqCst);
            (run(), self.started.load(Ordering::SeqCst) > finished_before + 1)
        });
        if !(overlapped && first.as_ref().is_ok_and(|it| is_close_call(execution(it), limits))) {
            return first;
        }
        let _turn = self.processor.write().unwrap_or_else(PoisonError::into_inner);
        run()
    }

    pub fn build_solution(&self, problem: &Problem, solution: &Solution) -> Built {
        self.build_either(problem, solution, false)
    }

    /// The same for a debugger, and with every check that the language has.
    pub fn build_checked(&self, problem: &Problem, solution: &Solution) -> Built {
        self.build_either(problem, solution, true)
    }

    fn build_either(&self, problem: &Problem, solution: &Solution, is_checked: bool) -> Built {
        match &solution.source {
            Ok(source) => self.build(source, &problem.declared(solution), is_checked),
            Err(why) => Ok(Err(Unbuilt { verdict: Verdict::Skipped, message: why.reason.clone() })),
        }
    }

    pub fn build_jury_program(&self, source: &Source) -> Result<JuryProgram> {
        let path = source.path.clone();
        // A checker that does nothing exits with 0, and would accept every answer.
        let is_idle = |text: String| {
            source.mode(&text, &Declared::default()).is_err() || source.language.forgets_main(&text)
        };
        if source.text().is_ok_and(is_idle) {
            bail!(Diagnostic::at(
                &path,
                "it has no main program, so it would do nothing",
                "Add one, or call the one that it defines."
            ));
        }
        match self.build(source, &Declared::program(), false)? {
            Ok(program) => Ok(JuryProgram { path, program }),
            Err(unbuilt) => bail!(
                Diagnostic::at(&path, "this program of the problem's cannot be built", "")
                    .with_evidence(unbuilt.message)
            ),
        }
    }

    /// How a solution would be called, if it can be.
    pub(super) fn mode(&self, problem: &Problem, solution: &Solution) -> Option<Mode> {
        let source = solution.source.as_ref().ok()?;
        self.sharing_cpu(|| self.builder.mode(source, &problem.declared(solution)))
    }

    fn build(&self, source: &Source, declared: &Declared, is_checked: bool) -> Built {
        let built = self.sharing_cpu(|| self.builder.build(source, declared, is_checked));
        self.cancel.check().map(|()| built)
    }

    pub(super) fn run(&self, job: Job) -> Result<Finished> {
        self.runner.run(job, &self.cancel)
    }
}

/// It finished just over the limit, or it was at work but got too little of the processor.
fn is_close_call(execution: &Execution, limits: Limits) -> bool {
    match execution.stopped {
        None => execution.cpu > limits.time,
        Some(Stop::Wall) => execution.cpu > limits.time / 10 && execution.cpu <= limits.time,
        Some(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::Exit;

    #[test]
    fn only_near_misses_and_starved_runs_are_repeated() {
        let repeated = |stopped, cpu_ms| {
            let cpu = Duration::from_millis(cpu_ms);
            let execution = Execution { stopped, cpu, ..Execution::unmeasured(Exit::Code(0)) };
            is_close_call(&execution, Limits::default())
        };
        assert!(repeated(None, 2100) && repeated(Some(Stop::Wall), 1500));
        assert!(
            !repeated(None, 1900)
                && !repeated(Some(Stop::Cpu), 2400)
                && !repeated(Some(Stop::Wall), 5)
        );
    }
}
