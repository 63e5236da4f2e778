//! Taking the measurements: one run at a time, in rounds that give every solution the same turn.

use super::summary::{self, Sample, Series};
use crate::build::Program;
use crate::judge::Trial;
use crate::model::Verdict;
use crate::model::bench::BenchReport;
use crate::workspace::{Case, Solution};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::hash_map::{Entry, HashMap};
use std::time::{Duration, Instant};

const MOST_ROUNDS: u64 = 15;
/// Rounds take turns among this many inputs of each size, so that no one input decides a point.
const INPUTS_PER_SIZE: u64 = 5;
/// After three runs, a point is not repeated once it has had this share of the time.
const POINT_SHARE: u32 = 20;

pub struct Settings<'a> {
    pub budget: Duration,
    pub seed: u64,
    pub largest: usize,
    /// A valid input for a seed, of a size or as near to it as is allowed.
    pub input: &'a dyn Fn(u64, usize) -> Result<String>,
    /// Told the time spent so far.
    pub on_progress: &'a dyn Fn(Duration),
}

struct Bench<'a> {
    trial: &'a Trial<'a>,
    settings: &'a Settings<'a>,
    reference: Option<Program>,
    /// The reference is not asked again from this size up, having failed there.
    reference_stop: usize,
    started: Instant,
}

pub fn measure(trial: &Trial, settings: &Settings) -> Result<BenchReport> {
    let (judge, problem) = (trial.judge, trial.problem);
    let build = |solution: &Solution| judge.build_solution(problem, solution);
    let built: Vec<_> =
        judge.pool.install(|| problem.solutions.par_iter().map(build).collect::<Result<_, _>>())?;
    let mut all: Vec<Series> = problem
        .solutions
        .iter()
        .zip(built)
        .map(|(solution, built)| Series::new(solution, built))
        .collect();
    let reference = problem.reference.as_ref().map(build).transpose()?.and_then(Result::ok);

    let smallest = smallest_size(settings)?;
    let mut bench =
        Bench { trial, settings, reference, reference_stop: usize::MAX, started: Instant::now() };
    let mut cases = HashMap::new();
    for round in 0..MOST_ROUNDS {
        for size in ladder((smallest, settings.largest)) {
            if !all.iter().any(|series| bench.is_due(series, size, round)) {
                continue;
            }
            let seed = settings.seed.wrapping_add(round % INPUTS_PER_SIZE);
            let case = match cases.entry((seed, size)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(bench.case(seed, size)?),
            };
            // Each round starts with another solution, so that none always follows the same one.
            for turn in 0..all.len() {
                let index = (turn + round as usize) % all.len();
                if bench.is_due(&all[index], size, round) {
                    bench.sample(&mut all[index], size, case)?;
                }
            }
        }
    }
    let out_of_time = bench.started.elapsed() >= settings.budget;
    Ok(summary::report(
        problem,
        all,
        bench.started.elapsed(),
        out_of_time.then_some(settings.largest),
    ))
}

impl Bench<'_> {
    fn is_due(&self, series: &Series, size: usize, round: u64) -> bool {
        let left = self.settings.budget.saturating_sub(self.started.elapsed());
        let samples = series.samples.get(&size).map_or(&[][..], Vec::as_slice);
        let spent = Duration::from_secs_f64(
            samples.iter().map(|sample| sample.wall_ms).sum::<f64>() / 1000.0,
        );
        let has_room = match samples.len() as u32 {
            0 => round == 0 && !left.is_zero(),
            runs => spent / runs < left && (runs < 3 || spent < self.settings.budget / POINT_SHARE),
        };
        has_room && series.program.is_some() && size < series.stop
    }

    /// An input, with the reference's answer where it has one.
    fn case(&mut self, seed: u64, size: usize) -> Result<Case> {
        let input = (self.settings.input)(seed, size)?;
        let (name, problem) = (format!("size {size}"), self.trial.problem);
        let mut answer = None;
        if let Some(reference) = self.reference.as_ref().filter(|_| size < self.reference_stop) {
            match self.trial.attempt(reference, &Case::inline(&name, &input, None))?.answer {
                Ok(given) => answer = Some(given.text(problem, crate::value::Spelling::Literal)?),
                Err(_) => self.reference_stop = size,
            }
        }
        Ok(Case::inline(&name, &input, answer.as_deref()))
    }

    fn sample(&self, series: &mut Series, size: usize, case: &Case) -> Result<()> {
        let Some(program) = &series.program else { return Ok(()) };
        let attempt = self.trial.attempt(program, case)?;
        let ruling = self.trial.rule(program, case, &attempt)?;
        if ruling.verdict == Verdict::Je {
            anyhow::bail!("{}", ruling.detail.message.unwrap_or_default());
        }
        let cost = attempt.cost;
        // The call is timed by the clock, so what it took beyond the CPU time was spent waiting.
        let ms = cost.call_ms.map_or(cost.cpu_ms, |call_ms| call_ms.min(cost.cpu_ms));
        let sample = Sample { ms, wall_ms: cost.wall_ms, peak_kib: cost.peak_kib };
        series.record(size, ruling.verdict, attempt.answer.is_ok().then_some(sample));
        (self.settings.on_progress)(self.started.elapsed());
        Ok(())
    }
}

/// Sizes below the least that the problem allows all give one input, and are not worth a point.
fn smallest_size(settings: &Settings) -> Result<usize> {
    let least = (settings.input)(settings.seed, 1)?;
    let (mut same, mut step) = (1usize, 1usize);
    while step > 0 {
        let size = same.saturating_add(step);
        if size <= settings.largest
            && size > same
            && (settings.input)(settings.seed, size)? == least
        {
            (same, step) = (size, step.saturating_mul(2));
        } else {
            step /= 2;
        }
    }
    Ok(same)
}

/// Close steps at first, for solutions that will not get far; then five to each factor of ten.
fn ladder((smallest, largest): (usize, usize)) -> impl Iterator<Item = usize> {
    let decades = std::iter::successors(Some(10usize), |decade| decade.checked_mul(10));
    let round =
        decades.flat_map(|decade| [5, 7, 10, 20, 30].map(|step| decade.saturating_mul(step)));
    let inner = [2, 4, 6, 8, 10, 12, 16, 20, 24, 28, 32, 40].into_iter().chain(round);
    let inner = inner.take_while(move |&size| size < largest).filter(move |&size| size > smallest);
    (smallest < largest).then_some(smallest).into_iter().chain(inner).chain([largest])
}

#[cfg(test)]
mod tests {
    #[test]
    fn sizes_rise_from_the_smallest_to_the_largest() {
        assert_eq!(
            super::ladder((30, 250)).collect::<Vec<_>>(),
            [30, 32, 40, 50, 70, 100, 200, 250]
        );
        assert_eq!(super::ladder((1, 1)).collect::<Vec<_>>(), [1]);
    }
}
