//! Who is compared with whom. Solutions that have agreed so far form a team, and are held to the
//! answers of its first member. With a reference there is one team, and whoever fails drops out.
//! Without one, nobody is known to be right: those who leave on one input form a team of their own.

use super::sweep::Sample;
use super::{Contest, Failure};
use crate::check::Expected;
use crate::judge::{Attempt, Test};
use crate::system::lock;
use crate::workspace::Case;
use anyhow::Result;
use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Instant;

pub struct Teams<'a> {
    contest: &'a Contest<'a>,
    deadline: Option<Instant>,
    teams: Vec<Vec<usize>>,
    /// For each entrant, whether it is worth running even with nobody to compare it with.
    runs_alone: Vec<bool>,
    tally: Mutex<Tally>,
}

#[derive(Default)]
pub struct Tally {
    /// For each entrant, how many failures did not come back in a fresh process.
    pub unconfirmed: Vec<usize>,
    /// The inputs that were tried and made most solutions crash.
    pub invalid: HashSet<String>,
    /// The failures confirmed so far in the current wave.
    confirmed: Vec<Failure>,
}

/// A team, and the sample that it starts from.
type Start = (Vec<usize>, usize);

impl<'a> Teams<'a> {
    pub fn new(contest: &'a Contest<'a>) -> Self {
        let count = contest.entrants.len();
        let runs_alone = vec![contest.reference().is_none() || count == 1; count];
        let tally = Mutex::new(Tally { unconfirmed: vec![0; count], ..Tally::default() });
        Self { contest, deadline: None, teams: vec![(0..count).collect()], runs_alone, tally }
    }

    pub fn any_left(&self) -> bool {
        !self.teams.is_empty()
    }

    /// Also gives the shortest failure of each entrant in a wave that was interrupted.
    pub fn finish(self) -> (Tally, Vec<Failure>) {
        let mut tally = std::mem::take(&mut *lock(&self.tally));
        let mut failures = std::mem::take(&mut tally.confirmed);
        failures.sort_by_key(|failure| (failure.entrant, failure.input.len()));
        failures.dedup_by_key(|failure| failure.entrant);
        (tally, failures)
    }

    /// Runs one wave. Returns how many of its samples were tried, and the confirmed failures, each
    /// with the index of its sample.
    pub fn advance(
        &mut self,
        samples: &[Sample],
        deadline: Option<Instant>,
    ) -> Result<(usize, Vec<(Failure, usize)>)> {
        self.deadline = deadline;
        let mut starts: Vec<Start> = self.teams.drain(..).map(|team| (team, 0)).collect();
        let (mut failures, mut reaches) = (Vec::new(), Vec::new());
        while let Some((team, from)) = starts.pop() {
            if self.is_worth_running(&team) {
                let reach = self.advance_team(&team, samples, from, &mut failures, &mut starts)?;
                reaches.extend(reach);
            }
        }
        lock(&self.tally).confirmed.clear();
        let last_failure = failures.iter().map(|(_, at)| at + 1).max();
        Ok((reaches.into_iter().min().or(last_failure).unwrap_or(0), failures))
    }

    fn is_worth_running(&self, team: &[usize]) -> bool {
        let can_lead = |&first: &usize| !self.contest.entrants[first].program.has_unsized_result();
        team.first().is_some_and(can_lead) && (team.len() > 1 || self.runs_alone[team[0]])
    }

    /// Gives how far the team got, if it is still there.
    fn advance_team(
        &mut self,
        team: &[usize],
        samples: &[Sample],
        from: usize,
        failures: &mut Vec<(Failure, usize)>,
        starts: &mut Vec<Start>,
    ) -> Result<Option<usize>> {
        let (contest, leader, samples) = (self.contest, team[0], &samples[from..]);
        let lead = contest
            .sweep(&[leader], samples, self.deadline, |who, test, attempt| {
                Ok(match contest.entrants[who].adopt(&test.case, &attempt)? {
                    Ok(answer) => Continue(Some(answer)),
                    Err(_) => {
                        self.confirm(who, None, &test.case, attempt)?.map_or(Continue(None), Break)
                    }
                })
            })?
            .remove(0);
        let with_answer = |(sample, expected): (&Sample, Option<Expected>)| Sample {
            test: Test { case: sample.test.case.clone(), expected },
            ..*sample
        };
        let answered: Vec<Sample> = samples.iter().zip(lead.passed).map(with_answer).collect();
        let rows = contest.sweep(&team[1..], &answered, self.deadline, |who, test, attempt| {
            let failure = match test.expected {
                Some(_) if !contest.entrants[who].rule(test, &attempt)?.verdict.is_failure() => {
                    None
                }
                Some(_) => self.confirm(who, Some(leader), &test.case, attempt)?,
                None if self.is_known_invalid(&test.case)? => None,
                // The leader failed warm but not in a fresh process, so compare in fresh ones.
                None => contest.confirm(who, Some(leader), &test.case, Some(attempt))?,
            };
            Ok(failure.map_or(Continue(()), Break))
        })?;

        let (mut left, mut reach) = (vec![leader], answered.len());
        let mut dissenters: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (&who, row) in team[1..].iter().zip(rows) {
            let Some(failure) = row.stop else {
                left.push(who);
                reach = reach.min(row.passed.len());
                continue;
            };
            let at = from + row.passed.len();
            if failure.is_disagreement() {
                (self.runs_alone[leader], self.runs_alone[who]) = (false, false);
                dissenters.entry(at).or_default().push(who);
            }
            failures.push((failure, at));
        }
        starts.extend(dissenters.into_iter().map(|(at, team)| (team, at)));
        if !self.is_worth_running(&left) {
            return Ok(None);
        }
        if let Some(failure) = lead.stop {
            failures.push((failure, from + answered.len()));
            if !contest.entrants[leader].is_reference || left.len() == 1 {
                starts.push((left.split_off(1), from + reach));
                return Ok(None);
            }
        }
        self.teams.push(left);
        Ok(Some(from + reach))
    }

    fn is_known_invalid(&self, case: &Case) -> Result<bool> {
        let input = case.input.read()?;
        Ok(lock(&self.tally).invalid.contains(&input))
    }

    fn confirm(
        &self,
        who: usize,
        against: Option<usize>,
        case: &Case,
        attempt: Attempt,
    ) -> Result<Option<Failure>> {
        if self.is_known_invalid(case)? {
            return Ok(None);
        }
        let failure = self.contest.confirm(who, against, case, Some(attempt))?;
        if let Some(failure) = &failure
            && self.contest.is_invalid(case, failure)?
        {
            lock(&self.tally).invalid.insert(failure.input.clone());
            return Ok(None);
        }
        let mut tally = lock(&self.tally);
        tally.unconfirmed[who] += usize::from(failure.is_none());
        tally.confirmed.extend(failure.clone());
        Ok(failure)
    }
}
