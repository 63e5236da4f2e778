//! Taking the measurements: one run at a time, in rounds that give every solution the same turn.
//! What names the fastest is measured first, and what only smooths the curves comes last.

use super::MOST_ROUNDS;
use super::rank::FEWEST_RUNS;
use super::schedule::{ladder, likely_ms, thinned};
use super::summary::{self, Measurement, Series};
use crate::judge::{Oracle, Panel, Test, Trial};
use crate::model::bench::BenchReport;
use crate::model::{Event, Stage, Verdict};
use crate::text::units;
use crate::workspace::Case;
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// Rounds take turns among this many inputs of each size, so that no one input decides a point.
const INPUTS_PER_SIZE: usize = 5;
/// After three runs, a point is not repeated once it has had this share of the time.
const POINT_SHARE: u32 = 20;

pub struct Settings<'a> {
    pub budget: Duration,
    pub seed: u64,
    pub largest: usize,
    /// A valid input for a seed, of a size or as near to it as is allowed.
    pub input: &'a dyn Fn(u64, usize) -> Result<String>,
}

struct Bench<'a> {
    trial: &'a Trial<'a>,
    settings: &'a Settings<'a>,
    oracle: Oracle<'a>,
    /// The oracle is not asked again from this size up, having failed there.
    oracle_stop: usize,
    /// By seed and size.
    tests: HashMap<(u64, usize), Test>,
    started: Instant,
    shown_seconds: u64,
}

pub fn measure(panel: &Panel, settings: &Settings) -> Result<BenchReport> {
    let (trial, oracle) = (panel.trial, panel.oracle()?);
    let (judge, problem) = (trial.judge, trial.problem);
    let mut all: Vec<Series> =
        panel.entrants.iter().map(|it| Series::new(it.solution, Ok(&it.program))).collect();
    all.extend(panel.unbuilt.iter().map(|(solution, why)| Series::new(solution, Err(why))));
    judge.emit(Event::Stage(Stage::Judging, all.len()));
    // Random inputs can miss what a saved case catches.
    let try_saved_cases = |series: &mut Series| {
        if let Ok(program) = series.built {
            series.failed_case = trial
                .smallest_failure(program, &problem.cases, Verdict::is_failure)?
                .map(|(_, run)| run);
        }
        judge.emit(Event::Steps(1));
        anyhow::Ok(())
    };
    judge.pool.install(|| all.par_iter_mut().with_max_len(1).try_for_each(try_saved_cases))?;
    let mut failed = all.iter().filter_map(|series| series.failed_case.clone());
    if let Some(run) = failed.find(|run| run.verdict == Verdict::Je) {
        anyhow::bail!(run.detail.and_then(|it| it.message).unwrap_or_default());
    }
    all.retain(|series| problem.solutions.iter().any(|it| it.is_same_file(series.solution)));

    let smallest = smallest_size(settings)?;
    judge.emit(Event::Stage(Stage::Measuring, settings.budget.as_secs() as usize));
    let mut bench = Bench {
        trial,
        settings,
        oracle,
        oracle_stop: usize::MAX,
        tests: HashMap::new(),
        started: Instant::now(),
        shown_seconds: 0,
    };
    let sizes = ladder(smallest, settings.largest);
    // Until the cheap runs are done, no solution may use up the others' time.
    let fair_ms = bench.budget_ms() / (4 * FEWEST_RUNS * all.len()) as f64;
    bench.climb(&mut all, &sizes, fair_ms)?;
    bench.settle(&mut all, smallest, 2.0 * fair_ms)?;
    // Growth is read from the largest sizes, so each solution spends a share of its own there.
    let share_ms = bench.budget_ms() / all.len() as f64;
    for (round, &size) in
        (0..MOST_ROUNDS).flat_map(|round| sizes.iter().rev().map(move |it| (round, it)))
    {
        bench.round(&mut all, size, round, fair_ms, |series| series.spent_ms() < share_ms)?;
    }
    for (round, &size) in (0..MOST_ROUNDS).flat_map(|round| sizes.iter().map(move |it| (round, it)))
    {
        bench.round(&mut all, size, round, f64::MAX, |_| true)?;
    }
    Ok(summary::report(problem, all, settings.largest, settings.budget, bench.started.elapsed()))
}

impl Bench<'_> {
    fn budget_ms(&self) -> f64 {
        units::to_ms(self.settings.budget)
    }

    fn spent_ms(&self) -> f64 {
        units::to_ms(self.started.elapsed())
    }

    /// One run at each size, or at some of them if start-ups are costly, in two thirds of the time.
    fn climb(&mut self, all: &mut [Series], sizes: &[usize], most_work_ms: f64) -> Result<()> {
        self.round(all, sizes[0], 0, f64::MAX, |_| true)?;
        let affordable = self.budget_ms() / 4.0 / self.spent_ms();
        // Whoever could not take the long steps then goes as far as it can in short ones.
        for size in thinned(&sizes[1..], affordable as usize).into_iter().chain(sizes.to_vec()) {
            if self.spent_ms() < self.budget_ms() * 2.0 / 3.0 {
                let is_below = |series: &Series| series.samples.range(size..).next().is_none();
                self.round(all, size, 0, most_work_ms, is_below)?;
            }
        }
        Ok(())
    }

    /// Repeats the size at which solutions are compared, and the smallest, which gives start-ups.
    fn settle(&mut self, all: &mut [Series], smallest: usize, most_work_ms: f64) -> Result<()> {
        let Some(size) = summary::compared_size(all) else { return Ok(()) };
        for round in 1..FEWEST_RUNS {
            self.round(all, size, round, most_work_ms, |it| it.samples.contains_key(&size))?;
            self.round(all, smallest, round, most_work_ms, |it| it.is_program())?;
        }
        Ok(())
    }

    /// Gives one input of `size` to each solution that `takes_part`, is due, and is likely to need
    /// no more than `most_work_ms` for it.
    fn round(
        &mut self,
        all: &mut [Series],
        size: usize,
        round: usize,
        most_work_ms: f64,
        takes_part: impl Fn(&Series) -> bool,
    ) -> Result<()> {
        let seed = self.settings.seed.wrapping_add((round % INPUTS_PER_SIZE) as u64);
        // Each round starts with another solution, so that none always follows the same one.
        for turn in 0..all.len() {
            let series = &mut all[(turn + round) % all.len()];
            if takes_part(series) && self.is_due(series, size, round, most_work_ms) {
                let test =
                    self.tests.remove(&(seed, size)).map_or_else(|| self.test(seed, size), Ok)?;
                self.sample(series, size, &test)?;
                self.tests.insert((seed, size), test);
            }
        }
        Ok(())
    }

    fn is_due(&self, series: &Series, size: usize, round: usize, most_work_ms: f64) -> bool {
        let Ok(program) = series.built else { return false };
        let samples = series.samples.get(&size).map_or(&[][..], Vec::as_slice);
        let spent_ms: f64 = samples.iter().map(|sample| sample.wall_ms).sum();
        let (startup_ms, work_ms) = likely_ms(series, size);
        let work_ms = work_ms.min(units::to_ms(self.trial.limits(program).time));
        let has_had_enough =
            samples.len() >= FEWEST_RUNS && spent_ms > self.budget_ms() / f64::from(POINT_SHARE);
        let fits =
            work_ms < most_work_ms && self.spent_ms() + startup_ms + work_ms < self.budget_ms();
        samples.len() <= round && size < series.stop && fits && !has_had_enough
    }

    /// An input, with the oracle's answer where it has one.
    fn test(&mut self, seed: u64, size: usize) -> Result<Test> {
        let case = Case::inline(&format!("size {size}"), &(self.settings.input)(seed, size)?);
        if size < self.oracle_stop {
            match self.oracle.ask(&case)? {
                Ok(test) => return Ok(test),
                Err(_) => self.oracle_stop = size,
            }
        }
        Ok(Test::unanswered(&case))
    }

    fn sample(&mut self, series: &mut Series, size: usize, test: &Test) -> Result<()> {
        let Ok(program) = series.built else { return Ok(()) };
        let attempt = self.trial.attempt(program, test)?;
        let ruling = self.trial.rule(program, test, &attempt)?;
        if ruling.verdict == Verdict::Je {
            anyhow::bail!("{}", ruling.detail.message.unwrap_or_default());
        }
        let cost = attempt.cost;
        // The call is timed by the clock, so what it took beyond the CPU time was spent waiting.
        let ms = cost.call_ms.map_or(cost.cpu_ms, |call_ms| call_ms.min(cost.cpu_ms));
        let sample = Measurement { ms, wall_ms: cost.wall_ms, peak_kib: cost.peak_kib };
        series.record(size, ruling.verdict, attempt.answer.is_ok().then_some(sample));
        let seconds = self.started.elapsed().as_secs();
        let shown = std::mem::replace(&mut self.shown_seconds, seconds);
        self.trial.judge.emit(Event::Steps((seconds - shown) as usize));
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
