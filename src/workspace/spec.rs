//! How a problem's solutions are run and checked.

use super::Solution;
use super::case::{Case, Setup};
use crate::check::Protocol;
use crate::lang::Source;
use crate::model::Limits;
use crate::text::Ending;
use crate::value::{Declaration, Entry, Type};
use std::time::Duration;

/// What a solution is given, and what it must answer.
#[derive(Clone, Debug, Default, Hash)]
pub struct Spec {
    pub limits: Limits,
    /// No language gets more time than `limits` says.
    pub is_time_exact: bool,
    pub entry: Entry,
    pub declaration: Option<Declaration>,
    /// The page's limits that the declaration does not express.
    pub unread: Vec<String>,
    pub returns: Option<Type>,
    /// The types and the order of the inputs were guessed from examples, so a signature knows better.
    pub has_guessed_types: bool,
    /// The layout of stdin was read from a page's prose, so a case knows better.
    pub has_guessed_layout: bool,
    /// Those examples had their strings in quotes, so a result with none was hardly one.
    pub has_quoted_strings: bool,
    /// The files that a program reads and writes on the site, in place of stdin and stdout.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// Whether an answer file's missing final newline is added, or is part of the answer.
    pub answer_ending: Ending,
    /// For each case that has none of its own.
    pub setup: Setup,
}

/// The problem's own programs.
#[derive(Clone, Debug, Default)]
pub struct Jury {
    pub protocol: Protocol,
    /// Every one must accept.
    pub checkers: Vec<Source>,
    pub interactor: Option<Source>,
    pub generator: Option<Source>,
    pub validator: Option<Source>,
    pub explainer: Option<Source>,
    /// The reference that problem.toml names, even where the user chooses another. The answer
    /// files are taken to be its answers.
    pub reference: Option<Solution>,
    /// How long each may take, where the problem says.
    pub time: Option<Duration>,
}

/// How to derive a time limit that is not stated. No selection narrows it.
#[derive(Clone, Debug)]
pub struct Timing {
    pub multiplier: f64,
    /// In seconds.
    pub resolution: f64,
    /// The solutions that may not time out, each with the cases on which it may not.
    pub runs: Vec<(Solution, Vec<Case>)>,
}

impl Jury {
    /// The programs that take part in judging a case.
    pub fn judges(&self) -> impl Iterator<Item = &Source> {
        self.checkers.iter().chain(&self.interactor).chain(&self.explainer)
    }
}

impl Timing {
    pub fn limit(&self, slowest: Duration) -> Duration {
        // The margin keeps an exact multiple from being rounded up by an error in its last digit.
        let steps = (slowest.as_secs_f64() * self.multiplier / self.resolution - 1e-9).ceil();
        Duration::from_millis((steps.max(1.0) * self.resolution * 1000.0).round() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_derived_limit_is_rounded_up_to_the_resolution() {
        let limit = |multiplier, resolution, slowest_ms| {
            let timing = Timing { multiplier, resolution, runs: Vec::new() };
            timing.limit(Duration::from_millis(slowest_ms)).as_millis()
        };
        assert_eq!(
            [limit(5.0, 1.0, 500), limit(2.0, 1.0, 500), limit(2.0, 1.0, 501)],
            [3000, 1000, 2000]
        );
        assert_eq!([limit(2.0, 1.0, 0), limit(3.0, 0.1, 100)], [1000, 300]);
    }
}
