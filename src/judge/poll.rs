//! One input through every solution, grouped by answer.

use super::{Attempt, Entrant, Panel, Test};
use crate::check::{Answer, Expected, Ruling};
use crate::model::Verdict;
use crate::model::poll::{Group, Poll, Response};
use crate::text;
use crate::workspace::Case;
use anyhow::Result;
use rayon::prelude::*;

/// The distinct answers so far.
struct Answers {
    all: Vec<Expected>,
    /// The first is known to be right: it was given, or is the reference's.
    has_right_one: bool,
    /// A solution passed with a float that is not quite the whole number expected.
    are_floats: bool,
}

impl Panel<'_> {
    /// Runs the entrants that `takes_part` accepts, each in a fresh process. Also gives the right
    /// answer if it is known, in the form in which to save it.
    pub fn poll(
        &self,
        test: &Test,
        takes_part: impl Fn(&Entrant) -> bool,
    ) -> Result<(Poll, Option<Expected>)> {
        let all = Vec::from_iter(test.expected.clone());
        let mut answers = Answers { has_right_one: !all.is_empty(), all, are_floats: false };
        let (mut poll, mut runs) = (Poll::default(), Vec::new());
        let everyone = self.entrants.iter().filter(|entrant| takes_part(entrant));
        // A C function's list can be read only once another solution has shown its length.
        let (late, early): (Vec<_>, Vec<_>) = everyone.partition(|it| it.program.needs_expected());
        for batch in [early, late] {
            let test = Test { case: test.case.clone(), expected: answers.all.first().cloned() };
            let attempt = |entrant: &&Entrant| {
                if entrant.program.needs_expected() && test.expected.is_none() {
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
                poll.solutions.push(self.respond(entrant, &test.case, &attempt, &mut answers)?);
                runs.push((entrant, attempt));
            }
        }
        if !answers.has_right_one {
            self.illustrate_dissent(&mut poll, &test.case, &answers.all, &runs)?;
        }
        for (index, answer) in answers.all.iter().enumerate() {
            let solutions = poll.members(index).map(|it| it.solution.clone()).collect();
            poll.groups
                .push(Group { answer: text::without_newline(answer.text.read()?), solutions });
        }
        let right = answers.all.into_iter().next().filter(|_| answers.has_right_one);
        Ok((poll, right.map(|it| if answers.are_floats { it.as_floats() } else { it })))
    }

    /// Where nobody is known to be right, shows how each other answer differs from the commonest:
    /// its trees, or its first call. `runs` are those of the poll's solutions.
    fn illustrate_dissent(
        &self,
        poll: &mut Poll,
        case: &Case,
        answers: &[Expected],
        runs: &[(&Entrant, Attempt)],
    ) -> Result<()> {
        let groups = 0..answers.len();
        let size = |&group: &usize| poll.members(group).count();
        let Some(common) = groups.clone().rev().max_by_key(size) else { return Ok(()) };
        let test = Test::answered(case, answers[common].clone());
        for group in groups.filter(|&group| group != common) {
            let last = poll.solutions.iter().rposition(|it| it.group == Some(group));
            let Some(at) = last else { continue };
            let (mut shown, (entrant, attempt)) = (Ruling::of(Verdict::Wa), &runs[at]);
            self.trial.illustrate(&entrant.program, &test, attempt, &mut shown);
            let detail = &mut poll.solutions[at].standing.detail;
            detail.message = detail.message.take().or(shown.detail.message);
            detail.drawings = shown.detail.drawings;
            for drawing in detail.drawings.iter_mut().filter(|it| it.title == "expected") {
                drawing.title = "others".into();
            }
        }
        Ok(())
    }

    /// Finds the group for an attempt, or starts one.
    fn respond(
        &self,
        entrant: &Entrant,
        case: &Case,
        attempt: &Attempt,
        answers: &mut Answers,
    ) -> Result<Response> {
        let trial = self.trial;
        let (mut group, mut ruling) = (None, None);
        for (index, answer) in answers.all.iter().enumerate() {
            let beside =
                trial.rule(&entrant.program, &Test::answered(case, answer.clone()), attempt)?;
            group = (beside.verdict == Verdict::Ac).then_some(index);
            ruling = ruling.or(answers.has_right_one.then_some(beside));
            if group.is_some() {
                break;
            }
        }
        if let (Some(0), Ok(Answer::Returned(value))) = (group, &attempt.answer) {
            answers.are_floats |= answers.all[0].rounded(value).is_some();
        }
        if group.is_none() {
            match entrant.adopt(case, attempt)? {
                Ok(answer) => {
                    answers.has_right_one |= entrant.is_reference;
                    group = Some(answers.all.len());
                    answers.all.push(answer);
                }
                Err(fault) => ruling = ruling.or(Some(fault)),
            }
        }
        let is_accepted = answers.has_right_one || trial.problem.jury.interactor.is_some();
        let verdict = if is_accepted { Verdict::Ac } else { Verdict::Unchecked };
        let ruling = ruling.unwrap_or(Ruling::of(verdict));
        Ok(Response {
            standing: entrant.standing(attempt.detailed(&entrant.program, ruling)),
            is_trusted: entrant.solution.expected.is_accepted(),
            group,
            answer: trial.answer_text(case, attempt, entrant.spelling)?,
            cost: attempt.cost,
        })
    }
}
