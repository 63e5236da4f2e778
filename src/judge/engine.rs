//! What all runs share: the threads, the sandbox, the builds, and taking turns on the processor.

use crate::build::{Builder, Program, Unbuilt};
use crate::check;
use crate::model::{Limits, Verdict};
use crate::sandbox::{Budget, Cancel, Cancelled, Execution, Sandbox, Stop};
use crate::workspace::{Problem, Solution};
use anyhow::Result;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

pub struct Judge {
    pub builder: Builder,
    pub cancel: Cancel,
    /// Parallel work belongs inside `pool.install`, which bounds it to `--jobs`.
    pub pool: rayon::ThreadPool,
    pub(super) sandbox: Arc<Sandbox>,
    /// How many runs share a core at worst.
    pub(super) crowding: u32,
    /// Held shared by every run, and exclusively by one that is repeated alone.
    processor: RwLock<()>,
    started: AtomicUsize,
    finished: AtomicUsize,
}

impl Judge {
    pub fn new(
        builder: Builder,
        sandbox: Arc<Sandbox>,
        cancel: Cancel,
        jobs: Option<usize>,
    ) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let jobs = jobs.unwrap_or(cores);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let (processor, started, finished) = Default::default();
        Ok(Self {
            builder,
            cancel,
            pool,
            sandbox,
            crowding: jobs.div_ceil(cores) as u32,
            processor,
            started,
            finished,
        })
    }

    pub(super) fn budget(&self, limits: Limits) -> Budget {
        check::budget(limits, self.crowding)
    }

    /// Does `work` alongside other runs. The flag says whether any did overlap with it.
    pub(super) fn alongside<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let _turn = self.processor.read().unwrap_or_else(PoisonError::into_inner);
        let finished_before = self.finished.load(Ordering::SeqCst);
        self.started.fetch_add(1, Ordering::SeqCst);
        let result = work();
        self.finished.fetch_add(1, Ordering::SeqCst);
        (result, self.started.load(Ordering::SeqCst) > finished_before + 1)
    }

    /// Does `run`, and again with nothing else running if its neighbours may have cost it the limit.
    pub(super) fn fairly<T>(
        &self,
        limits: Limits,
        run: impl Fn() -> Result<(Execution, T)>,
    ) -> Result<(Execution, T)> {
        let (first, was_crowded) = self.alongside(&run);
        if !was_crowded
            || !first.as_ref().is_ok_and(|(execution, _)| is_close_call(execution, limits))
        {
            return first;
        }
        let _turn = self.processor.write().unwrap_or_else(PoisonError::into_inner);
        run()
    }

    pub fn build_solution(
        &self,
        problem: &Problem,
        solution: &Solution,
    ) -> Result<Result<Program, Unbuilt>, Cancelled> {
        match &solution.unsupported {
            Some(why) => Ok(Err(Unbuilt { verdict: Verdict::Skipped, message: why.clone() })),
            None => self.builder.build(&solution.source, problem.declared(solution)),
        }
    }

    /// Builds a checker, an interactor, a generator, a validator or an explainer.
    pub fn build_helper(&self, source: &crate::lang::Source) -> Result<Program> {
        // A checker that does nothing exits with 0, and would accept every answer.
        if source.text().is_ok_and(|text| source.mode(&text, Default::default()).is_err()) {
            anyhow::bail!(
                "{}: it has no main program, so it would do nothing\nAdd one, or call the one that it defines.",
                source.path.display()
            );
        }
        self.builder.build(source, crate::lang::Declared::PROGRAM)?.map_err(|unbuilt| {
            anyhow::anyhow!(
                "{}: this program of the problem's cannot be built\n{}",
                source.path.display(),
                unbuilt.message
            )
        })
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
    use std::time::Duration;

    #[test]
    fn only_near_misses_and_starved_runs_are_repeated() {
        let repeated = |stopped, cpu_ms| {
            let cpu = Duration::from_millis(cpu_ms);
            let execution = Execution {
                exit: Exit::Code(0),
                stopped,
                cpu,
                wall: cpu,
                peak_kib: 0,
                stderr: String::new(),
            };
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
