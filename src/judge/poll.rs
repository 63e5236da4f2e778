//! One input through every solution, grouped by answer.

use super::{Attempt, Entrant, Panel, Test};
use crate::check::{Answer, Expected, Ruling};
use crate::model::Verdict;
use crate::model::drawing::Title;
use crate::model::poll::{Group, Poll, Response};
use crate::text;
use crate::workspace::Case;
use anyhow::Result;
use rayon::prelude::*;

/// One of the distinct answers so far.
struct Distinct {
    expected: Expected,
    /// A solution passed with a float that is not quite the whole number expected.
    is_approximate: bool,
}

impl From<Expected> for Distinct {
    fn from(expected: Expected) -> Self {
        Self { expected, is_approximate: false }
    }
}

impl Panel<'_> {
    /// Runs the entrants that `takes_part` accepts, each in a fresh process.
    pub fn poll(&self, test: &Test, takes_part: impl Fn(&Entrant) -> bool) -> Result<Poll> {
        let mut answers = Vec::from_iter(test.expected.clone().map(Distinct::from));
        let mut poll = Poll { has_right_answer: !answers.is_empty(), ..Poll::default() };
        let mut runs = Vec::new();
        let everyone = self.entrants.iter().filter(|entrant| takes_part(entrant));
        // A C function's list can be read only once another solution has shown its length.
        let (late, early): (Vec<_>, Vec<_>) =
            everyone.partition(|it| it.program.has_unsized_result());
        for batch in [early, late] {
            let expected = answers.first().map(|it| it.expected.clone());
            let test = Test { case: test.case.clone(), expected };
            let attempt = |entrant: &&Entrant| {
                if entrant.program.has_unsized_result() && test.expected.is_none() {
                    let why =
                        "a C function's array can be read only beside an answer of known length";
                    return Ok(Attempt::bare(Err(Ruling::saying(Verdict::Skipped, why))));
                }
                entrant.attempt(&test)
            };
            let attempts: Vec<_> =
                self.trial.judge.pool.install(|| {
                    batch.par_iter().with_max_len(1).map(attempt).collect::<Result<_>>()
                })?;
            for (entrant, attempt) in batch.into_iter().zip(attempts) {
                self.respond(entrant, &test.case, &attempt, &mut answers, &mut poll)?;
                runs.push((entrant, attempt));
            }
        }
        if !poll.has_right_answer {
            self.illustrate_dissent(&mut poll, &test.case, &answers, &runs)?;
        }
        for (index, Distinct { expected, is_approximate }) in answers.into_iter().enumerate() {
            let solutions = poll.members(index).map(|it| it.solution.clone()).collect();
            let answer = text::without_newline(expected.text.read()?);
            let saved = if is_approximate { expected.as_floats() } else { expected };
            poll.groups.push(Group { answer, solutions, answer_file: saved.text.read()? });
        }
        Ok(poll)
    }

    /// Where nobody is known to be right, shows how each other answer differs from the commonest:
    /// its trees, or its first call. `runs` are those of the poll's solutions.
    fn illustrate_dissent(
        &self,
        poll: &mut Poll,
        case: &Case,
        answers: &[Distinct],
        runs: &[(&Entrant, Attempt)],
    ) -> Result<()> {
        let groups = 0..answers.len();
        let size = |&group: &usize| poll.members(group).count();
        let Some(common) = groups.clone().rev().max_by_key(size) else { return Ok(()) };
        let test = Test::answered(case, answers[common].expected.clone());
        for group in groups.filter(|&group| group != common) {
            let last = poll.solutions.iter().rposition(|it| it.group == Some(group));
            let Some(at) = last else { continue };
            let (mut shown, (entrant, attempt)) = (Ruling::of(Verdict::Wa), &runs[at]);
            self.trial.illustrate(&entrant.program, &test, attempt, &mut shown);
            let detail = &mut poll.solutions[at].standing.detail;
            detail.message = detail.message.take().or(shown.detail.message);
            detail.drawings = shown.detail.drawings;
            for drawing in detail.drawings.iter_mut().filter(|it| it.title == Title::Expected) {
                drawing.title = Title::Others;
            }
        }
        Ok(())
    }

    /// Adds an attempt to the poll, in the group of its answer or in a new one.
    fn respond(
        &self,
        entrant: &Entrant,
        case: &Case,
        attempt: &Attempt,
        answers: &mut Vec<Distinct>,
        poll: &mut Poll,
    ) -> Result<()> {
        let trial = self.trial;
        let (mut group, mut ruling) = (None, None);
        for (index, answer) in answers.iter().enumerate() {
            let beside = trial.rule(
                &entrant.program,
                &Test::answered(case, answer.expected.clone()),
                attempt,
            )?;
            group = (beside.verdict == Verdict::Ac).then_some(index);
            ruling = ruling.or(poll.has_right_answer.then_some(beside));
            if group.is_some() {
                break;
            }
        }
        if let (Some(index), Ok(Answer::Returned(value))) = (group, &attempt.answer) {
            answers[index].is_approximate |= answers[index].expected.rounded(value).is_some();
        }
        if group.is_none() {
            match entrant.adopt(case, attempt)? {
                Ok(answer) => {
                    poll.has_right_answer |= entrant.is_reference;
                    group = Some(answers.len());
                    answers.push(answer.into());
                }
                Err(fault) => ruling = ruling.or(Some(fault)),
            }
        }
        let is_accepted = poll.has_right_answer || trial.problem.jury.interactor.is_some();
        let verdict = if is_accepted { Verdict::Ac } else { Verdict::Unchecked };
        let ruling = ruling.unwrap_or(Ruling::of(verdict));
        poll.solutions.push(Response {
            standing: entrant.standing(attempt.detailed(&entrant.program, ruling)),
            is_trusted: entrant.solution.expected.is_accepted(),
            group,
            answer: trial.answer_text(case, attempt, entrant.spelling)?,
            cost: attempt.cost,
        });
        Ok(())
    }
}
