//! The time limit of a package that states none, from the slowest run that may not time out.

use super::{Event, Judge, Trial};
use crate::build::{Cache, Program};
use crate::model::Verdict;
use crate::text::units;
use crate::workspace::{Case, Problem, Solution, Text};
use anyhow::{Result, bail};
use rayon::prelude::*;
use std::time::Duration;

/// What each run is allowed while there is no limit yet.
const PATIENCE: Duration = Duration::from_secs(30);

impl Judge {
    /// Does nothing to a problem whose limit is known.
    pub fn derive_time_limit(
        &self,
        problem: &mut Problem,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<()> {
        let Some(timing) = problem.timing.take() else { return Ok(()) };
        let stand_in = std::mem::replace(&mut problem.limits.time, PATIENCE);
        on_event(Event::Timing(timing.runs.len()));
        let times = self.pool.install(|| {
            let trial = Trial::new(self, problem)?;
            let time = |(solution, cases): &(Solution, Vec<Case>)| {
                let slowest = match self.build_solution(problem, solution)? {
                    Ok(program) => trial.slowest(solution, &program, cases)?,
                    Err(_) => None,
                };
                on_event(Event::Step);
                Ok(slowest.map(|slowest| (slowest, solution.name.clone())))
            };
            timing.runs.par_iter().map(time).collect::<Result<Vec<_>>>()
        })?;
        let slowest = times.into_iter().flatten().max();
        problem.limits.time = slowest.as_ref().map_or(stand_in, |(time, _)| timing.limit(*time));
        let (name, limit) = (&problem.name, units::duration(problem.limits.time));
        on_event(match slowest {
            Some((time, solution)) => Event::Note(format!(
                "{name}: the time limit of {limit} is {} × {} ({solution}), rounded up",
                timing.multiplier,
                units::duration(time)
            )),
            None => Event::Warning(format!(
                "{name}: no time limit is stated, and no accepted submission runs here to derive one from\nUsing {limit}; pass --time-limit for another."
            )),
        });
        Ok(())
    }
}

impl Trial<'_> {
    /// The longest of its runs that came to an answer. It is measured once for as long as the
    /// build and the cases stay the same, so that the limit does not drift between judgings.
    fn slowest(
        &self,
        solution: &Solution,
        program: &Program,
        cases: &[Case],
    ) -> Result<Option<Duration>> {
        let memory = self.problem.limits.memory;
        let commands = [program].into_iter().chain(self.interactor.iter().map(|(_, built)| built));
        let commands = commands.map(|program| format!("{:?}", program.command(memory).argv));
        let facts: Vec<String> =
            commands.chain(cases.iter().map(|case| self.identity(case))).collect();
        let (cache, key) =
            (&self.judge.builder.cache, Cache::key(facts.iter().map(String::as_bytes)));
        if let Some(known) = cache.note(&key) {
            return Ok(Some(known));
        }
        let time = |case: &Case| {
            let attempt = self.attempt(program, case)?;
            if attempt.answer.as_ref().is_err_and(|fault| fault.verdict == Verdict::Tle) {
                bail!(
                    "{}: no time limit can be derived, since {} takes more than {} on {}\nPass --time-limit, or state the limit in the package.",
                    self.problem.dir.display(),
                    solution.name,
                    units::duration(PATIENCE),
                    case.name
                );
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
            cache.keep_note(&key, &slowest);
        }
        Ok(slowest)
    }

    fn identity(&self, case: &Case) -> String {
        let setup = self.problem.setup(case);
        let input = if let Text::File(path) = &case.input { Some(path) } else { None };
        let files = input.into_iter().chain(setup.iter().flat_map(|setup| setup.files.values()));
        let stamps: Vec<_> = files
            .map(|path| {
                (
                    path.canonicalize().ok(),
                    path.metadata().ok().map(|file| (file.len(), file.modified().ok())),
                )
            })
            .collect();
        format!("{stamps:?} {:?}", setup.map(|setup| (&setup.args, &setup.validator_args)))
    }
}
