//! Running some entrants on a list of inputs, in parallel and with warm drivers where possible.

use super::Contest;
use crate::judge::{Attempt, Test};
use crate::workspace::Case;
use anyhow::Result;
use rayon::prelude::*;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

/// A batch shares the limits of one case, so it must stay far below them when all is well.
const BATCH_CALLS: usize = 512;
const BATCH_BYTES: u64 = 128 << 10;

#[derive(Clone)]
pub struct Sample {
    pub test: Test,
    /// One of the few large inputs, on which a slow solution is likely to time out.
    pub is_large: bool,
}

impl Sample {
    pub fn new(input: &str, is_large: bool) -> Self {
        Self { test: Test::unanswered(&Case::inline("stress", input)), is_large }
    }
}

/// What one entrant made of the samples: a `T` for each of the first, and why it went no further.
pub struct Progress<T, B> {
    pub passed: Vec<T>,
    /// Absent if it got to the end, or the deadline came.
    pub stop: Option<B>,
}

impl Contest<'_> {
    /// One row for each of `who`. Each ends at the first sample on which `decide` breaks,
    /// whichever thread got there first. The deadline never stops the first sample.
    pub(super) fn sweep<T: Send, B: Send>(
        &self,
        who: &[usize],
        samples: &[Sample],
        deadline: Option<Instant>,
        decide: impl Fn(usize, &Test, Attempt) -> Result<ControlFlow<B, T>> + Sync,
    ) -> Result<Vec<Progress<T, B>>> {
        let mut tasks: Vec<(usize, Range<usize>)> = Vec::new();
        for (row, &entrant) in who.iter().enumerate() {
            let batches = self.batches(entrant, samples, who.len());
            tasks.extend(batches.into_iter().map(|range| (row, range)));
        }
        tasks.sort_by_key(|(row, range)| (range.start, *row));
        let stops: Vec<_> = who.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let run = |(row, range): (usize, Range<usize>)| {
            let (mut part, mut span) = (Progress { passed: Vec::new(), stop: None }, range.len());
            while let (None, next) = (&part.stop, range.start + part.passed.len())
                && next < range.end.min(stops[row].load(Ordering::Relaxed))
                && (next == 0 || deadline.is_none_or(|deadline| Instant::now() < deadline))
            {
                let rest = &samples[next..range.end.min(next + span)];
                let entrant = &self.entrants[who[row]];
                let tests: Vec<&Test> = rest.iter().map(|sample| &sample.test).collect();
                let warm = self.trial.attempt_warm(&entrant.program, &tests)?.into_iter().map(Ok);
                // A batch that overran its memory gives nothing, so bisect for the cause.
                if warm.len() == 0 {
                    span = rest.len().div_ceil(2);
                }
                // Where a batch stopped short, only a process of its own gives the true verdict.
                let cold = tests.get(warm.len()).into_iter().map(|test| entrant.attempt(test));
                for (sample, attempt) in rest.iter().zip(warm.chain(cold)) {
                    match decide(who[row], &sample.test, attempt?)? {
                        Continue(passed) => part.passed.push(passed),
                        Break(stop) => {
                            stops[row]
                                .fetch_min(range.start + part.passed.len(), Ordering::Relaxed);
                            part.stop = Some(stop);
                            break;
                        }
                    }
                }
            }
            Ok((row, range.start, part))
        };
        let pool = &self.trial.judge.pool;
        let mut parts: Vec<_> =
            pool.install(|| tasks.into_iter().par_bridge().map(run).collect::<Result<_>>())?;
        parts.sort_by_key(|&(_, start, _)| start);
        let mut rows: Vec<_> =
            who.iter().map(|_| Progress { passed: Vec::new(), stop: None }).collect();
        for (row, start, part) in parts {
            if rows[row].stop.is_none() && rows[row].passed.len() == start {
                rows[row].passed.extend(part.passed);
                rows[row].stop = part.stop;
            }
        }
        Ok(rows)
    }

    pub(super) fn runs_warm(&self, entrant: usize) -> bool {
        !self.plan.is_cold && self.entrants[entrant].program.runs_warm()
    }

    /// As few as keep every thread busy, when there are `rows` entrants to share them.
    fn batches(&self, entrant: usize, samples: &[Sample], rows: usize) -> Vec<Range<usize>> {
        let threads = self.trial.judge.pool.current_num_threads();
        let count = threads.div_ceil(rows.div_ceil(2)).max(samples.len().div_ceil(BATCH_CALLS));
        let most = if self.runs_warm(entrant) { samples.len().div_ceil(count) } else { 1 };
        // A timeout in a batch is waited for twice.
        let is_slow = self.entrants[entrant].solution.expected.wants_timeout();
        let (mut batches, mut bytes) = (Vec::<Range<usize>>::new(), 0);
        for (index, sample) in samples.iter().enumerate() {
            let weight =
                if is_slow && sample.is_large { BATCH_BYTES + 1 } else { sample.test.case.bytes };
            bytes += weight;
            match batches.last_mut() {
                Some(batch) if batch.len() < most && bytes <= BATCH_BYTES => batch.end += 1,
                _ => {
                    batches.push(index..index + 1);
                    bytes = weight;
                }
            }
        }
        batches
    }
}
