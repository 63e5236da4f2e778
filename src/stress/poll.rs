//! One input through every solution, grouped by answer.

use super::Panel;
use super::panel::answered;
use crate::check::Ruling;
use crate::judge::Attempt;
use crate::model::Verdict;
use crate::model::report::{Cost, Detail};
use crate::workspace::{Case, Solution};
use anyhow::Result;
use rayon::prelude::*;

pub struct Poll<'a> {
    /// The distinct answers, as the problem's comparison or checker tells them apart.
    pub answers: Vec<String>,
    /// Whether the first of them is known to be right: the case's own, or else the reference's.
    pub has_truth: bool,
    /// In the order of the panel's entrants.
    pub responses: Vec<Response<'a>>,
}

pub struct Response<'a> {
    pub solution: &'a Solution,
    pub is_reference: bool,
    /// UNCHECKED for an answer with no truth to hold it to.
    pub verdict: Verdict,
    /// Which of the poll's answers it gave, unless it failed to give one.
    pub group: Option<usize>,
    pub answer: Option<String>,
    pub cost: Cost,
    pub detail: Detail,
}

impl<'a> Panel<'a> {
    /// Runs those of the entrants that `takes_part` accepts, each in a fresh process.
    pub fn poll(&self, case: &Case, takes_part: impl Fn(usize) -> bool) -> Result<Poll<'a>> {
        let answers = Vec::from_iter(case.answer.as_ref().map(|answer| answer.read()).transpose()?);
        let mut poll = Poll { has_truth: !answers.is_empty(), answers, responses: Vec::new() };
        let everyone = (0..self.entrants.len()).filter(|&who| takes_part(who));
        let (late, early): (Vec<_>, Vec<_>) =
            everyone.partition(|&who| self.entrants[who].needs_answer());
        for batch in [early, late] {
            let case = match (&case.answer, poll.answers.first()) {
                (None, Some(answer)) => answered(case, answer),
                _ => case.clone(),
            };
            let attempt = |&who: &usize| match &self.entrants[who] {
                entrant if entrant.needs_answer() && case.answer.is_none() => {
                    let why =
                        "a C function's array can be read only beside an answer of known length";
                    Ok(Attempt::bare(Err(Ruling::saying(Verdict::Skipped, why))))
                }
                entrant => self.trial.attempt(&entrant.program, &case),
            };
            let attempts: Vec<_> =
                self.trial.judge.pool.install(|| {
                    batch.par_iter().with_max_len(1).map(attempt).collect::<Result<_>>()
                })?;
            for (who, attempt) in batch.into_iter().zip(attempts) {
                let response = self.respond(who, &case, attempt, &mut poll)?;
                poll.responses.push(response);
            }
        }
        Ok(poll)
    }

    /// Finds the group for an attempt, or starts one.
    fn respond(
        &self,
        who: usize,
        case: &Case,
        attempt: Attempt,
        poll: &mut Poll,
    ) -> Result<Response<'a>> {
        let (entrant, is_reference) = (&self.entrants[who], self.has_reference && who == 0);
        let (mut group, mut truth) = (None, None);
        for (index, answer) in poll.answers.iter().enumerate() {
            let ruling = self.trial.rule(&entrant.program, &answered(case, answer), &attempt)?;
            group = (ruling.verdict == Verdict::Ac).then_some(index);
            truth = truth.or(poll.has_truth.then_some(ruling));
            if group.is_some() {
                break;
            }
        }
        if group.is_none() {
            match self.own_answer(who, case, &attempt)? {
                Ok(answer) => {
                    poll.has_truth |= is_reference;
                    group = Some(poll.answers.len());
                    poll.answers.push(answer);
                }
                Err(fault) => truth = truth.or(Some(fault)),
            }
        }
        let is_accepted = poll.has_truth || self.trial.problem.interactor.is_some();
        let ruling =
            truth.unwrap_or(Ruling::of(if is_accepted { Verdict::Ac } else { Verdict::Unchecked }));
        let printed = attempt.printed(&entrant.program);
        Ok(Response {
            solution: entrant.solution,
            is_reference,
            verdict: ruling.verdict,
            group,
            answer: attempt.answer.as_ref().ok().map(|answer| self.text(answer)).transpose()?,
            cost: attempt.cost,
            detail: Detail { printed, transcript: attempt.transcript, ..ruling.detail },
        })
    }
}

impl Poll<'_> {
    pub fn members(&self, group: usize) -> impl Iterator<Item = &Response<'_>> {
        self.responses.iter().filter(move |response| response.group == Some(group))
    }
}
