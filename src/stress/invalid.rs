//! Inputs that the declaration allows but the problem does not. Solutions assume what the page
//! promises, so an input on which most of them crash is taken to break a promise.

use super::{Contest, Failure};
use crate::judge::Test;
use crate::model::Verdict;
use crate::workspace::Case;
use anyhow::Result;

/// On an input this short, going over a limit means an endless loop and not a slow method.
const SHORT_BYTES: u64 = 200;

impl Contest<'_> {
    /// Whether `failure` may only show that the page's layout of stdin was misread: no case and no
    /// majority confirms that layout, and the solution gave no answer even to a short input.
    pub fn may_be_misread(&self, failure: &Failure) -> bool {
        let problem = self.trial.problem;
        problem.spec.has_guessed_layout
            && problem.cases.is_empty()
            && self.entrants.len() < 3
            && failure.verdict != Verdict::Wa
            && failure.input.len() as u64 <= SHORT_BYTES
    }

    /// Whether `case`, on which an entrant fails as in `failure`, is to be taken as invalid. It runs
    /// only as many other entrants as it takes to tell.
    pub(super) fn is_invalid(&self, case: &Case, failure: &Failure) -> Result<bool> {
        let problem = self.trial.problem;
        let is_doubtful = !problem.spec.unread.is_empty() || !self.inputs.assumed.is_empty();
        if problem.jury.validator.is_some() || (self.reference().is_some() && !is_doubtful) {
            return Ok(false);
        }
        let is_crash = |verdict| match verdict {
            Verdict::Tle | Verdict::Mle | Verdict::Ole => case.bytes <= SHORT_BYTES,
            _ => verdict == Verdict::Re,
        };
        let known = |who| match who == failure.entrant {
            true => Some(failure.verdict),
            false => (failure.leader() == Some(who)).then_some(Verdict::Ac),
        };
        let mut voters: Vec<usize> = (0..self.entrants.len()).collect();
        voters.retain(|&who| {
            let entrant = &self.entrants[who];
            entrant.solution.expected.is_accepted() && !entrant.program.has_unsized_result()
        });
        voters.sort_by_key(|&who| known(who).is_none());
        let (needed, mut crashes) = ((voters.len() / 2 + 1).max(2), 0);
        for (asked, &who) in voters.iter().enumerate() {
            if crashes + voters.len() - asked < needed {
                break;
            }
            let verdict = match known(who) {
                Some(verdict) => verdict,
                None => {
                    let attempt = self.entrants[who].attempt(&Test::unanswered(case))?;
                    attempt.answer.err().map_or(Verdict::Ac, |fault| fault.verdict)
                }
            };
            crashes += usize::from(is_crash(verdict));
            if crashes == needed {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
