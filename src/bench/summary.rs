//! From samples to a report: medians, growth, and who is fastest, if anyone.

use super::fit;
use super::rank::{self, FEWEST_RUNS, Reliability};
use crate::build::{Program, Unbuilt};
use crate::check;
use crate::model::bench::{BenchReport, BenchSolution, Point};
use crate::model::report::{FORMAT, Run, SOURCE_BYTES};
use crate::model::{Mode, Verdict};
use crate::text::units;
use crate::workspace::{Problem, Solution};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

/// No time is reported below this, so that each has a logarithm.
const LEAST_MS: f64 = 1e-5;

#[derive(Clone, Copy)]
pub struct Measurement {
    pub ms: f64,
    pub wall_ms: f64,
    pub peak_kib: u64,
}

/// All that is known of one solution.
pub struct Series<'a> {
    pub solution: &'a Solution,
    pub built: Result<&'a Program, &'a Unbuilt>,
    /// Its run on the smallest of the problem's own cases that it fails.
    pub failed_case: Option<Run>,
    pub samples: BTreeMap<usize, Vec<Measurement>>,
    /// It is not run from this size up, having given no answer there.
    pub stop: usize,
    /// The smallest size at which each verdict was given.
    first: BTreeMap<Verdict, usize>,
}

impl<'a> Series<'a> {
    pub fn new(solution: &'a Solution, built: Result<&'a Program, &'a Unbuilt>) -> Self {
        let (samples, first) = Default::default();
        Self { solution, built, failed_case: None, samples, stop: usize::MAX, first }
    }

    /// A run that gave no answer has no sample.
    pub fn record(&mut self, size: usize, verdict: Verdict, sample: Option<Measurement>) {
        self.first.entry(verdict).and_modify(|first| *first = size.min(*first)).or_insert(size);
        match sample {
            Some(sample) => self.samples.entry(size).or_default().push(sample),
            None => {
                self.stop = size;
                self.samples.split_off(&size);
            }
        }
    }

    pub fn spent_ms(&self) -> f64 {
        self.samples.values().flatten().map(|sample| sample.wall_ms).sum()
    }

    pub fn is_program(&self) -> bool {
        self.built.is_ok_and(|program| program.mode() == Mode::Program)
    }

    fn had_no_turn(&self) -> bool {
        self.built.is_ok() && self.failed_case.is_none() && self.first.is_empty()
    }

    fn reliability(&self) -> Reliability {
        let is_limit = |verdict: &Verdict| matches!(verdict, Verdict::Tle | Verdict::Mle);
        let is_wrong = self.failed_case.is_some()
            || self.first.keys().any(|verdict| verdict.is_failure() && !is_limit(verdict));
        let doubted = self.first.get(&Verdict::Unchecked).copied().unwrap_or(usize::MAX);
        let trusted = match self.samples.keys().next() {
            _ if is_wrong || self.built.is_err() => 0,
            Some(&smallest) if smallest >= doubted => 0,
            _ => doubted as u64 - 1,
        };
        Reliability { trusted, exhausted_at: (self.stop < usize::MAX).then_some(self.stop as u64) }
    }

    fn outcome(&self, largest: usize) -> (Verdict, Option<String>) {
        if let Err(unbuilt) = self.built {
            return (unbuilt.verdict, unbuilt.message.lines().next().map(str::to_owned));
        }
        // A wrong answer outweighs any other failure. Otherwise a size says more than a case's name.
        let measured = self.first.keys().copied().find(|verdict| verdict.is_failure());
        if let Some(Run { verdict, case, .. }) = &self.failed_case
            && measured.is_none_or(|measured| *verdict < measured)
        {
            return (*verdict, Some(format!("{} on the case {case}", verdict.meaning())));
        }
        let at = units::grouped;
        // Verdicts sort with WA first and UNCHECKED last, which is also their weight.
        if let Some((&verdict, &size)) = self.first.iter().find(|it| *it.0 != Verdict::Ac) {
            let note = match verdict {
                Verdict::Unchecked => format!("no reference answer from size {}", at(size)),
                Verdict::Tle => format!("timed out at size {}", at(size)),
                _ => format!("{} at size {}", verdict.meaning(), at(size)),
            };
            return (verdict, Some(note));
        }
        let Some(&last) = self.samples.keys().last() else {
            return (Verdict::Skipped, Some("--time ran out before its turn".into()));
        };
        (Verdict::Ac, (last < largest).then(|| format!("--time ran out after size {}", at(last))))
    }

    fn summarise(&self, largest: usize) -> BenchSolution {
        let mode = self.built.ok().map(Program::mode);
        let mut points: Vec<Point> =
            self.samples.iter().map(|(&size, samples)| point(size, samples)).collect();
        let startup_ms = points.first().filter(|_| self.is_program()).map(|smallest| smallest.ms);
        for point in &mut points {
            for ms in [&mut point.ms, &mut point.low_ms, &mut point.high_ms] {
                *ms = (*ms - startup_ms.unwrap_or(0.0)).max(LEAST_MS);
            }
        }
        let growth = fit::time(&points, fit::noise_ms(startup_ms));
        let (verdict, note) = self.outcome(largest);
        BenchSolution {
            name: self.solution.name.clone(),
            label: self.solution.label.clone(),
            language: self
                .built
                .map_or(self.solution.language(), |it| &it.language.name)
                .to_owned(),
            mode,
            verdict,
            note,
            exponent: growth.exponent,
            growth: growth.name.map(str::to_owned),
            growth_doubt: growth.doubt.filter(|_| !points.is_empty()).map(str::to_owned),
            memory_growth: fit::memory(&points).map(str::to_owned),
            startup_ms,
            source: match self.built {
                Ok(program) => check::excerpt_of(&program.text, SOURCE_BYTES),
                Err(_) => check::excerpt_of(&self.solution.text(), SOURCE_BYTES),
            },
            points,
            ..BenchSolution::default()
        }
    }
}

/// The size at which the solutions would be compared, on what has been measured so far.
pub fn compared_size(all: &[Series]) -> Option<usize> {
    let rows: Vec<_> = all.iter().map(|series| series.summarise(0)).collect();
    let reliabilities: Vec<_> = all.iter().map(Series::reliability).collect();
    rank::decide(&rows, &reliabilities).map(|ranking| ranking.size as usize)
}

pub fn report(
    problem: &Problem,
    all: Vec<Series>,
    largest: usize,
    budget: Duration,
    spent: Duration,
) -> BenchReport {
    let mut rows: Vec<_> = all.iter().map(|series| series.summarise(largest)).collect();
    let ranking = rank::decide(&rows, &all.iter().map(Series::reliability).collect::<Vec<_>>());
    ranking.iter().for_each(|ranking| ranking.apply(&mut rows));
    let size = ranking.map(|ranking| ranking.size);
    let undecided = why_undecided(&rows, &all, size, budget);
    // Running into a limit is what a benchmark is there to find; a wrong answer or a crash is not.
    let is_surprise = |(row, series): (&BenchSolution, &Series)| {
        let case = series.failed_case.as_ref().map_or("", |run| &run.case);
        !matches!(row.verdict, Verdict::Tle | Verdict::Mle)
            && !series.solution.expected.permits(case, row.verdict)
    };
    let has_surprise = rows.iter().zip(&all).any(is_surprise);
    let place = |row: &BenchSolution| {
        // Ratios compare only at one size, and whoever got further comes first.
        let reached = row.point_up_to(size);
        let standing = (
            !row.fastest,
            row.verdict != Verdict::Ac,
            row.verdict,
            Reverse(reached.map(|it| it.size)),
        );
        (standing, reached.map(|it| it.ms + fit::noise_ms(row.startup_ms)))
    };
    rows.sort_by(|a, b| place(a).partial_cmp(&place(b)).unwrap_or(std::cmp::Ordering::Equal));
    BenchReport {
        format: FORMAT,
        problem: problem.identity.name.clone(),
        title: problem.identity.title.clone(),
        seconds: spent.as_secs_f64(),
        nothing_ran: rows.iter().all(|row| row.verdict == Verdict::Skipped),
        has_surprise,
        size,
        undecided,
        solutions: rows,
    }
}

/// If no solution is named the fastest: the reason, and then the remedy.
fn why_undecided(
    rows: &[BenchSolution],
    all: &[Series],
    size: Option<u64>,
    budget: Duration,
) -> Option<String> {
    let has = |verdict| rows.iter().any(|row| row.verdict == verdict);
    let more_time = format!(
        "Try --time {}s, or choose fewer with --only.",
        (budget.as_secs_f64() * 4.0).ceil().max(10.0)
    );
    Some(match size {
        _ if rows.iter().any(|row| row.fastest) => return None,
        Some(size) => format!(
            "at size {} there was time for fewer than {FEWEST_RUNS} runs of each, and no lead is clear. {more_time}",
            units::grouped(size)
        ),
        None if has(Verdict::Ac) || all.iter().any(Series::had_no_turn) => {
            format!("the time ran out before all had been run at one size. {more_time}")
        }
        None if has(Verdict::Unchecked) => {
            "their answers could not be checked. Name a right solution with --reference NAME."
                .into()
        }
        None => {
            "none gave only right answers. `thumbwar judge` and `thumbwar stress` show why.".into()
        }
    })
}

fn point(size: usize, samples: &[Measurement]) -> Point {
    let mut times: Vec<f64> = samples.iter().map(|sample| sample.ms).collect();
    let mut peaks: Vec<u64> = samples.iter().map(|sample| sample.peak_kib).collect();
    times.sort_by(f64::total_cmp);
    peaks.sort_unstable();
    let last = times.len() - 1;
    Point {
        size: size as u64,
        ms: f64::midpoint(times[last / 2], times[last.div_ceil(2)]),
        low_ms: times[last / 4],
        high_ms: times[last - last / 4],
        runs: times.len(),
        peak_kib: peaks[last / 2],
    }
}
