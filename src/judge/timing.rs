//! The time limit of a package that states none, from the slowest run that may not time out.

use super::{Test, Trial};
use crate::build::Program;
use crate::model::{Diagnostic, Event, Key, Stage};
use crate::system::Stamp;
use crate::text::units;
use crate::workspace::{Case, Solution};
use anyhow::{Result, bail};
use rayon::prelude::*;
use std::time::Duration;

/// What each run is allowed while there is no limit yet.
const PROVISIONAL_LIMIT: Duration = Duration::from_secs(30);

impl Trial<'_> {
    /// Changes nothing where the limit is stated, or the user has set one.
    pub(super) fn with_derived_time_limit(mut self) -> Result<Self> {
        let (judge, problem) = (self.judge, self.problem);
        let Some(timing) = problem.timing.as_ref().filter(|_| judge.overrides.time.is_none())
        else {
            return Ok(self);
        };
        let fallback = std::mem::replace(&mut self.limits.time, PROVISIONAL_LIMIT);
        judge.emit(Event::Stage(Stage::Timing, timing.runs.len()));
        let time = |(solution, cases): &(Solution, Vec<Case>)| {
            let slowest = match judge.build_solution(problem, solution)? {
                Ok(program) => self.slowest(solution, &program, cases)?,
                Err(_) => None,
            };
            judge.emit(Event::Steps(1));
            Ok(slowest.map(|slowest| (slowest, solution.name.clone())))
        };
        let times =
            judge.pool.install(|| timing.runs.par_iter().map(time).collect::<Result<Vec<_>>>())?;
        let slowest = times.into_iter().flatten().max();
        self.limits.time = slowest.as_ref().map_or(fallback, |(time, _)| timing.limit(*time));
        let (name, limit) = (&problem.identity.name, units::duration(self.limits.time));
        judge.emit(match slowest {
            Some((time, solution)) => Event::Note(format!(
                "{name}: the time limit of {limit} is {} × {} ({solution}), rounded up",
                timing.multiplier,
                units::duration(time)
            )),
            None => Event::Warning(Diagnostic::at(
                name,
                "no time limit is stated, and no accepted submission runs here to derive one from",
                format!("Using {limit}; pass --time-limit for another."),
            )),
        });
        Ok(self)
    }

    /// The longest of its runs that came to an answer. It is measured once for as long as the
    /// build and the cases stay the same, so that the limit does not drift between judgings.
    fn slowest(
        &self,
        solution: &Solution,
        program: &Program,
        cases: &[Case],
    ) -> Result<Option<Duration>> {
        let programs = [program].into_iter().chain(self.interactor.iter().map(|it| &it.program));
        let commands: Vec<_> = programs.map(|it| it.command(self.limits.memory).argv).collect();
        let inputs: Vec<Key> = cases.iter().map(|case| self.input_key(case)).collect();
        let (cache, key) = (&self.judge.builder.cache, Key::of((commands, inputs)));
        if let Some(known) = cache.load(key) {
            return Ok(Some(known));
        }
        let time = |case: &Case| {
            let attempt = self.attempt(program, &Test::saved(case))?;
            if attempt.timed_out() {
                bail!(Diagnostic::at(
                    self.problem.dir(),
                    format!(
                        "no time limit can be derived, since {} takes more than {} on {}",
                        solution.name,
                        units::duration(PROVISIONAL_LIMIT),
                        case.name
                    ),
                    "Pass --time-limit, or state the limit in the package."
                ));
            }
            let counts = attempt.answer.is_ok()
                || attempt
                    .answer
                    .is_err_and(|fault| solution.expected.permits(&case.name, fault.verdict));
            Ok(counts.then(|| Duration::from_secs_f64(attempt.cost.cpu_ms / 1000.0)))
        };
        let times = cases.par_iter().map(time).collect::<Result<Vec<_>>>()?;
        let slowest = times.iter().flatten().max().copied();
        if times.iter().all(Option::is_some) {
            cache.store(key, &slowest);
        }
        Ok(slowest)
    }

    fn input_key(&self, case: &Case) -> Key {
        let setup = self.problem.setup(case);
        let files = case.files().last().into_iter().chain(setup.files.values());
        Key::of((
            files.map(|path| Stamp::of(path)).collect::<Vec<_>>(),
            &setup.args,
            &setup.checker_args,
        ))
    }
}
