//! Where the right answer to an input comes from. Every command gets it here.

use super::{Attempt, Test, Trial};
use crate::build::Program;
use crate::check::{Expected, Ruling};
use crate::model::Verdict;
use crate::model::poll::Standing;
use crate::value::{Spelling, read_answer};
use crate::workspace::{Case, Solution};
use anyhow::Result;

#[derive(Clone, Copy)]
pub enum Oracle<'a> {
    /// The case's own answer, if it has one.
    AnswerFile,
    /// The reference, whose answer is trusted, or else a peer. Whoever differs from a peer only
    /// disagrees with it, and may well be the right one.
    Solution(&'a Entrant<'a>),
}

/// A solution that is built, and ready for inputs that are not cases.
pub struct Entrant<'a> {
    pub(super) trial: &'a Trial<'a>,
    pub solution: &'a Solution,
    pub program: Program,
    /// It is the reference, and is able to give answers.
    pub is_reference: bool,
    /// How its answers are written when others are held to them.
    pub spelling: Spelling,
}

impl Oracle<'_> {
    /// Runs the oracle's solution, if it is one. The inner error is that solution's failure.
    pub fn ask(self, case: &Case) -> Result<Result<Test, Ruling>> {
        let Self::Solution(entrant) = self else { return Ok(Ok(Test::saved(case))) };
        let attempt = entrant.attempt(&Test::unanswered(case))?;
        Ok(entrant.adopt(case, &attempt)?.map(|expected| Test::answered(case, expected)))
    }
}

impl Entrant<'_> {
    pub fn standing(&self, ruling: Ruling) -> Standing {
        Standing { is_reference: self.is_reference, ..standing(self.solution, ruling) }
    }

    pub fn attempt(&self, test: &Test) -> Result<Attempt> {
        self.trial.attempt(&self.program, test)
    }

    /// Makes the answer of one of its runs the expected one. The inner error says why it cannot
    /// be: the run failed, the answer is not of the declared type, or the checker rejects it.
    pub fn adopt(&self, case: &Case, attempt: &Attempt) -> Result<Result<Expected, Ruling>> {
        let answer = match &attempt.answer {
            Ok(answer) => answer,
            Err(fault) => return Ok(Err(fault.clone())),
        };
        let (trial, problem) = (self.trial, self.trial.problem);
        let expected = Expected {
            has_untyped_numbers: problem.spec.returns.is_none()
                && self.program.has_untyped_numbers(),
            ..trial.rules(case).adopt(answer, self.spelling)?
        };
        if let (Some(returns), None) = (problem.answer_file_type(), &expected.value)
            && let Err(error) = read_answer(&expected.text.read()?, returns)
        {
            let message = format!("the answer is not one {returns}: {}", error.message);
            let mut ruling = Ruling::saying(Verdict::Wa, message);
            ruling.detail.output = Some(answer.excerpt()?);
            return Ok(Err(ruling));
        }
        let ruling = trial.rule(&self.program, &Test::answered(case, expected.clone()), attempt)?;
        Ok(match ruling.verdict {
            Verdict::Ac => Ok(Expected { is_from_peer: !self.is_reference, ..expected }),
            _ => Err(ruling),
        })
    }

    /// The ruling on one of its runs. With no expected answer, only a failure of its own counts.
    pub fn rule(&self, test: &Test, attempt: &Attempt) -> Result<Ruling> {
        let own_failure = || anyhow::Ok(self.adopt(&test.case, attempt)?.err());
        let Some(expected) = &test.expected else {
            return Ok(own_failure()?.unwrap_or(Ruling::of(Verdict::Unchecked)));
        };
        let mut ruling = self.trial.rule(&self.program, test, attempt)?;
        // A checker gives JE when the output beats the expected answer. Against a peer's answer,
        // that is only a disagreement.
        if ruling.verdict == Verdict::Je && expected.is_from_peer && own_failure()?.is_none() {
            ruling.verdict = Verdict::Wa;
        }
        Ok(ruling)
    }
}

pub(super) fn standing(solution: &Solution, Ruling { verdict, detail }: Ruling) -> Standing {
    Standing {
        solution: solution.name.clone(),
        label: solution.label.clone(),
        is_reference: false,
        verdict,
        is_expected: solution.expected.permits_on_new_input(verdict),
        detail,
    }
}
