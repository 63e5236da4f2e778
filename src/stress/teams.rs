//! Who is compared with whom. Solutions that have agreed so far form a team, and are held to the
//! answers of its first member. With a reference there is one team, and who fails drops out.
//! Without one, nobody is known to be right: those who leave on one input form a team of their own.

use super::panel::answered;
use super::sweep::Sample;
use super::{Failure, Panel};
use crate::judge::Attempt;
use crate::workspace::Case;
use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

pub struct Teams<'a> {
    panel: &'a Panel<'a>,
    deadline: Option<Instant>,
    teams: Vec<Vec<usize>>,
    /// For each entrant, whether it is worth running even with nobody to compare it with.
    runs_alone: Vec<bool>,
    unconfirmed: Vec<AtomicUsize>,
}

/// A team, and the sample that it starts from.
type Start = (Vec<usize>, usize);

impl<'a> Teams<'a> {
    pub fn new(panel: &'a Panel<'a>, deadline: Option<Instant>) -> Self {
        let all: Vec<usize> = (0..panel.entrants.len()).collect();
        Self {
            panel,
            deadline,
            runs_alone: vec![!panel.has_reference || all.len() == 1; all.len()],
            unconfirmed: all.iter().map(|_| AtomicUsize::new(0)).collect(),
            teams: vec![all],
        }
    }

    pub fn any_left(&self) -> bool {
        !self.teams.is_empty()
    }

    /// For each entrant, how many failures did not come back in a fresh process.
    pub fn unconfirmed(self) -> Vec<usize> {
        self.unconfirmed.into_iter().map(AtomicUsize::into_inner).collect()
    }

    /// Gives the number of samples that all who are left have passed (or that it took for nobody
    /// to be left), and the confirmed failures, each with the number of its sample.
    pub fn advance(&mut self, samples: &[Sample]) -> Result<(usize, Vec<(Failure, usize)>)> {
        let mut starts: Vec<Start> = self.teams.drain(..).map(|team| (team, 0)).collect();
        let (mut failures, mut reaches) = (Vec::new(), Vec::new());
        while let Some((team, from)) = starts.pop() {
            if self.is_worth_running(&team) {
                reaches.extend(self.advance_team(
                    &team,
                    samples,
                    from,
                    &mut failures,
                    &mut starts,
                )?);
            }
        }
        let last_failure = failures.iter().map(|(_, at)| at + 1).max();
        Ok((reaches.into_iter().min().or(last_failure).unwrap_or(0), failures))
    }

    fn is_worth_running(&self, team: &[usize]) -> bool {
        let can_lead = |&first: &usize| !self.panel.entrants[first].needs_answer();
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
        let (panel, leader, samples) = (self.panel, team[0], &samples[from..]);
        let lead = panel
            .sweep(&[leader], samples, self.deadline, |who, case, attempt| {
                Ok(match panel.own_answer(who, case, &attempt)? {
                    Ok(answer) => Continue(Some(answer)),
                    Err(_) => self.confirm(who, None, case, attempt)?.map_or(Continue(None), Break),
                })
            })?
            .remove(0);
        let with_answer = |(sample, answer): (&Sample, &Option<String>)| Sample {
            case: answer
                .as_ref()
                .map_or_else(|| sample.case.clone(), |answer| answered(&sample.case, answer)),
            ..*sample
        };
        let answered: Vec<Sample> = samples.iter().zip(&lead.passed).map(with_answer).collect();
        let rows = panel.sweep(&team[1..], &answered, self.deadline, |who, case, attempt| {
            if case.answer.is_some() && !panel.rule(who, case, &attempt)?.verdict.is_failure() {
                return Ok(Continue(()));
            }
            // Where the leader stumbled just once, this is the comparison itself.
            let failure = match case.answer {
                Some(_) => self.confirm(who, Some(leader), case, attempt)?,
                None => panel.confirm(who, Some(leader), case, Some(attempt))?,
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
            if panel.is_disagreement(&failure) {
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
            if !panel.has_reference || left.len() == 1 {
                starts.push((left.split_off(1), from + reach));
                return Ok(None);
            }
        }
        self.teams.push(left);
        Ok(Some(from + reach))
    }

    fn confirm(
        &self,
        who: usize,
        against: Option<usize>,
        case: &Case,
        attempt: Attempt,
    ) -> Result<Option<Failure>> {
        let failure = self.panel.confirm(who, against, case, Some(attempt))?;
        self.unconfirmed[who].fetch_add(usize::from(failure.is_none()), Ordering::Relaxed);
        Ok(failure)
    }
}
