//! Trying the schedule's inputs until each solution has failed, or the runs or the time are spent.
//!
//! Inputs go in waves, whose lengths follow the clock; but a solution's finding is its first
//! failing input in the schedule, wherever the waves happen to break.

use super::schedule::{InputSpec, Schedule};
use super::shrink::Shrinker;
use super::sweep::Sample;
use super::teams::{Tally, Teams};
use super::waves::Waves;
use super::{Contest, Failure};
use crate::generate::InputKind;
use crate::model::{Diagnostic, Key, Verdict};
use crate::sandbox::Cancelled;
use crate::text::{self, units};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::{HashSet, VecDeque};
use std::time::Instant;

/// After this many invalid inputs in a row, there is little hope of another valid one.
const MAX_REJECTED: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SearchEnd {
    /// The runs or the time were spent, or no solution was left.
    #[default]
    Spent,
    /// Every valid input was tried.
    Exhausted,
    ReferenceFailed,
    Interrupted,
}

#[derive(Default)]
pub struct Search {
    pub runs: usize,
    /// The different inputs that were tried, and their different sizes.
    pub inputs: HashSet<Key>,
    pub sizes: HashSet<usize>,
    /// Shrunk, in the order of the entrants. Each has at most one, except that peers who left a
    /// team together can disagree again.
    pub failures: Vec<Failure>,
    pub tally: Tally,
    /// How many inputs were not valid, and why the first was not.
    pub rejected: Option<(usize, Diagnostic)>,
    rejected_in_a_row: usize,
    /// The size at which the reference last ran out of time or memory, and the cap on sizes after that.
    pub too_large: Option<(usize, usize)>,
    pub ending: SearchEnd,
}

struct Searcher<'a> {
    contest: &'a Contest<'a>,
    teams: Teams<'a>,
    deadline: Option<Instant>,
    found: Search,
}

/// Ctrl-C ends the search, and what it has found so far is still returned.
pub fn search(contest: &Contest) -> Result<Search> {
    let deadline = contest.plan.time.and_then(|time| Instant::now().checked_add(time));
    let teams = Teams::new(contest);
    let mut searcher = Searcher { contest, teams, deadline, found: Search::default() };
    let ended = searcher.run();
    let (tally, interrupted) = searcher.teams.finish();
    let mut found = Search { tally, ..searcher.found };
    match ended {
        Err(error) if error.is::<Cancelled>() => {
            found.ending = SearchEnd::Interrupted;
            found.failures.extend(interrupted);
        }
        Ok(()) if found.runs == 0 && found.failures.is_empty() => {
            return Err(contest.inputs.none_valid("", found.rejected.map(|(_, why)| why)));
        }
        ended => ended?,
    }
    found.failures.sort_by_key(|failure| failure.entrant);
    Ok(found)
}

impl Searcher<'_> {
    fn run(&mut self) -> Result<()> {
        let (contest, plan) = (self.contest, self.contest.plan);
        let (judge, wanted) = (contest.trial.judge, plan.runs.unwrap_or(usize::MAX));
        let mut schedule =
            Schedule::new(contest.inputs.declaration(), plan.seed, contest.max_size(), wanted);
        let is_warm = (0..contest.entrants.len()).all(|who| contest.runs_warm(who));
        let mut waves = Waves::new(judge.pool.current_num_threads(), is_warm);
        let mut queue = VecDeque::new();
        contest.show_progress("trying the smallest inputs".into());
        while self.goes_on(wanted) {
            judge.cancel.check()?;
            let (started, count) = (Instant::now(), waves.length().min(wanted - self.found.runs));
            queue.extend(schedule.by_ref().take(count.saturating_sub(queue.len())));
            if queue.is_empty() {
                self.found.ending = SearchEnd::Exhausted;
                break;
            }
            if let Some((_, cap)) = self.found.too_large {
                queue.retain(|spec| spec.size <= cap || !matches!(spec.kind, InputKind::Given(_)));
                queue.iter_mut().for_each(|spec| spec.size = spec.size.min(cap));
            }
            let wave: Vec<_> = queue.drain(..waves.together(queue.iter().take(count))).collect();
            let planned = wave.len();
            let (specs, samples) = self.make(wave)?;
            let (tried, failures) = self.teams.advance(&samples, self.deadline)?;
            self.found.count(&specs[..tried], &samples);
            let spent = started.elapsed();

            let first_new = self.found.failures.len();
            let mut sizes = Vec::new();
            for (failure, at) in failures {
                if self.found.record(contest, failure, specs[at].size) {
                    specs[at + 1..].iter().rev().for_each(|spec| queue.push_front(spec.clone()));
                }
                sizes.resize(self.found.failures.len() - first_new, specs[at].size);
            }
            self.shrink(first_new, &sizes)?;
            waves.adapt(planned, spent, self.deadline);
            let runs = text::count(self.found.runs, "input");
            let findings = text::count(self.found.failures.len(), "finding");
            let size = units::grouped(self.found.reached());
            contest.show_progress(format!("{runs}, up to size {size}, {findings}"));
        }
        Ok(())
    }

    /// The deadline never stops the first input.
    fn goes_on(&self, wanted: usize) -> bool {
        let found = &self.found;
        let has_started = found.runs > 0 || found.rejected.is_some();
        self.teams.any_left()
            && found.ending == SearchEnd::Spent
            && found.runs < wanted
            && found.rejected_in_a_row < MAX_REJECTED
            && !(has_started && is_past(self.deadline))
    }

    /// The valid inputs of a wave, as far as there is time to make them.
    fn make(&mut self, wave: Vec<InputSpec>) -> Result<(Vec<InputSpec>, Vec<Sample>)> {
        let (inputs, deadline, pool) =
            (&self.contest.inputs, self.deadline, &self.contest.trial.judge.pool);
        let make = |(at, spec)| (at == 0 || !is_past(deadline)).then(|| inputs.make(spec));
        let made: Vec<_> = pool.install(|| wave.par_iter().enumerate().map(make).collect());
        let (mut specs, mut samples) = (Vec::new(), Vec::new());
        for (spec, made) in wave.into_iter().zip(made.into_iter().map_while(|made| made)) {
            match made? {
                Ok(text) => {
                    self.found.rejected_in_a_row = 0;
                    samples.push(Sample::new(&text, spec.is_large));
                    specs.push(spec);
                }
                Err(why) => {
                    self.found.rejected_in_a_row += 1;
                    self.found.rejected.get_or_insert((0, why)).0 += 1;
                }
            }
        }
        Ok((specs, samples))
    }

    /// Shrinks the failures from `first` on, which were found at `sizes`. Doing so at once means
    /// that a later Ctrl-C loses nothing. It does not count against the search's time.
    fn shrink(&mut self, first: usize, sizes: &[usize]) -> Result<()> {
        let (started, failures) = (Instant::now(), &mut self.found.failures);
        let found = failures[first..].to_vec();
        for (at, (failure, &size)) in found.iter().zip(sizes).enumerate() {
            // When the leader is the one who is wrong, all the others dissent in the same way.
            let is_twin = |other: &Failure| {
                failure.is_disagreement()
                    && (other.leader(), &other.input, &other.actual)
                        == (failure.leader(), &failure.input, &failure.actual)
            };
            failures[first + at] = match found[..at].iter().position(is_twin) {
                Some(twin) => {
                    Failure { entrant: failure.entrant, ..failures[first + twin].clone() }
                }
                None => Shrinker::new(self.contest, failure).run(size)?,
            };
        }
        self.deadline = self.deadline.and_then(|deadline| deadline.checked_add(started.elapsed()));
        Ok(())
    }
}

fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

impl Search {
    /// The largest size that was tried.
    pub fn reached(&self) -> usize {
        self.sizes.iter().copied().max().unwrap_or(0)
    }

    fn count(&mut self, tried: &[InputSpec], samples: &[Sample]) {
        self.runs += tried.len();
        self.sizes.extend(tried.iter().map(|spec| spec.size));
        self.inputs.extend(samples[..tried.len()].iter().map(|it| Key::of(&it.test.case.input)));
    }

    /// Says whether the reference stopped here, and can go on with smaller inputs.
    fn record(&mut self, contest: &Contest, failure: Failure, size: usize) -> bool {
        let entrant = &contest.entrants[failure.entrant];
        let is_too_large = matches!(failure.verdict, Verdict::Tle | Verdict::Mle) && size > 1;
        if entrant.is_reference && is_too_large && contest.entrants.len() > 1 {
            let is_expected = entrant.solution.expected.permits_on_new_input(failure.verdict);
            let cap = (size / 2).min(self.reached()).max(1);
            if self.too_large.replace((size, cap)).is_none() && !is_expected {
                self.failures.push(failure);
            }
            return true;
        }
        if entrant.is_reference {
            self.ending = SearchEnd::ReferenceFailed;
        }
        self.failures.push(failure);
        false
    }
}
