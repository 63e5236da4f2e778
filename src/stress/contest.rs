//! A panel under stress, and confirming in fresh processes that one of its entrants fails.

use super::Inputs;
use crate::check::{Expected, Ruling};
use crate::judge::{Attempt, Oracle, Panel, Test};
use crate::model::report::Detail;
use crate::model::{Event, Verdict};
use crate::workspace::Case;
use anyhow::Result;
use std::time::Duration;

/// How to search.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    pub seed: u64,
    /// With neither, the search does not end.
    pub runs: Option<usize>,
    pub time: Option<Duration>,
    /// The size of the largest inputs; by default, the largest allowed.
    pub size: Option<usize>,
    /// Start a process for every input, even where a driver could stay warm.
    pub is_cold: bool,
    /// Other problems wait, so shrinking is brief, and progress and warnings name the problem.
    pub is_one_of_many: bool,
}

pub struct Contest<'a> {
    pub panel: &'a Panel<'a>,
    pub inputs: Inputs<'a>,
    pub plan: Plan,
}

/// One entrant's failure on one input. Entrants go by their index in the panel.
#[derive(Clone, Debug)]
pub struct Failure {
    pub entrant: usize,
    /// The entrant whose answer it was held to, and that answer.
    pub against: Option<(usize, Expected)>,
    pub input: String,
    /// The length of the input on which it was found, before any shrinking.
    pub found_bytes: usize,
    pub actual: Option<String>,
    pub verdict: Verdict,
    pub detail: Detail,
}

impl Failure {
    /// The entrant whose answer it was held to.
    pub fn leader(&self) -> Option<usize> {
        self.against.as_ref().map(|(leader, _)| *leader)
    }

    /// Its input, with the right answer if that is known.
    pub fn test(&self) -> Test {
        Test { case: Case::inline("stress", &self.input), expected: self.right_answer().cloned() }
    }

    /// The right answer, which only the reference's is known to be.
    pub fn right_answer(&self) -> Option<&Expected> {
        self.against.as_ref().map(|(_, answer)| answer).filter(|answer| !answer.is_from_peer)
    }

    /// Whether it only shows that two solutions differ, and not which of them is wrong.
    pub fn is_disagreement(&self) -> bool {
        let is_against_peer = self.against.is_some() && self.right_answer().is_none();
        is_against_peer && self.verdict == Verdict::Wa && self.actual.is_some()
    }
}

impl<'a> std::ops::Deref for Contest<'a> {
    type Target = Panel<'a>;

    fn deref(&self) -> &Panel<'a> {
        self.panel
    }
}

impl Contest<'_> {
    /// The size of the largest inputs that the search is to try.
    pub fn max_size(&self) -> usize {
        self.inputs.largest(self.plan.size)
    }

    pub(super) fn show_progress(&self, line: String) {
        let name = &self.trial.problem.identity.name;
        let line = if self.plan.is_one_of_many { format!("{name}: {line}") } else { line };
        self.trial.judge.emit(Event::Activity(line));
    }

    /// Runs `leader` and then `who` in fresh processes. A timeout that `earlier` met in a process
    /// of its own is not waited for again.
    pub(super) fn confirm(
        &self,
        who: usize,
        leader: Option<usize>,
        case: &Case,
        earlier: Option<Attempt>,
    ) -> Result<Option<Failure>> {
        let entrant = &self.entrants[who];
        let oracle =
            leader.map_or(Oracle::AnswerFile, |leader| Oracle::Solution(&self.entrants[leader]));
        let Ok(test) = oracle.ask(case)? else { return Ok(None) };
        let attempt =
            earlier.filter(Attempt::timed_out).map_or_else(|| entrant.attempt(&test), Ok)?;
        let ruling = entrant.rule(&test, &attempt)?;
        if !ruling.verdict.is_failure() {
            return Ok(None);
        }
        let input = case.input.read()?;
        let Ruling { verdict, detail } = attempt.detailed(&entrant.program, ruling);
        Ok(Some(Failure {
            entrant: who,
            against: leader.zip(test.expected),
            found_bytes: input.len(),
            input,
            actual: self.trial.answer_text(case, &attempt, entrant.spelling)?,
            verdict,
            detail,
        }))
    }
}
