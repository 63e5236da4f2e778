//! The results of `run` and `add`: what every solution answers to one input.

use super::Verdict;
use super::report::{Cost, Detail};
use serde::Serialize;
use std::ops::Deref;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Poll {
    /// The distinct answers, as the problem's comparison or checker tells them apart. If the right
    /// answer is known, it is the first.
    pub groups: Vec<Group>,
    pub solutions: Vec<Response>,
    /// An answer was given with the input, or the reference gave one.
    #[serde(skip)]
    pub has_right_answer: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Group {
    /// Without the newline that ends an answer file.
    pub answer: String,
    pub solutions: Vec<String>,
    /// The text of an answer file that all of these solutions pass.
    #[serde(skip)]
    pub answer_file: String,
}

/// A solution, and its verdict on one input.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub solution: String,
    #[serde(skip)]
    pub label: String,
    #[serde(skip)]
    pub is_reference: bool,
    /// UNCHECKED where the right answer is not known.
    pub verdict: Verdict,
    /// Whether the solution's expectation permits that verdict.
    #[serde(skip)]
    pub is_expected: bool,
    #[serde(rename = "message", serialize_with = "message")]
    pub detail: Detail,
}

fn message<S: serde::Serializer>(detail: &Detail, out: S) -> Result<S::Ok, S::Error> {
    detail.message.serialize(out)
}

#[derive(Clone, Debug, Serialize)]
pub struct Response {
    #[serde(flatten, serialize_with = "with_prints")]
    pub standing: Standing,
    /// Whether the solution is expected to be AC.
    #[serde(skip)]
    pub is_trusted: bool,
    /// The index of its group, unless it gave no answer.
    #[serde(skip)]
    pub group: Option<usize>,
    pub answer: Option<String>,
    #[serde(flatten)]
    pub cost: Cost,
}

impl Deref for Response {
    type Target = Standing;

    fn deref(&self) -> &Standing {
        &self.standing
    }
}

fn with_prints<S: serde::Serializer>(standing: &Standing, out: S) -> Result<S::Ok, S::Error> {
    let Standing { solution: name, verdict, detail: Detail { message, printed, .. }, .. } =
        standing;
    serde_json::json!({ "name": name, "verdict": verdict, "message": message, "printed": printed })
        .serialize(out)
}

impl Poll {
    /// The right answer, as it is to be saved.
    pub fn right_answer(&self) -> Option<&str> {
        Some(&self.groups.first().filter(|_| self.has_right_answer)?.answer_file)
    }

    pub fn has_judging_error(&self) -> bool {
        self.solutions.iter().any(|it| it.verdict == Verdict::Je)
    }

    pub fn members(&self, group: usize) -> impl Iterator<Item = &Response> {
        self.solutions.iter().filter(move |response| response.group == Some(group))
    }

    /// The group that holds more than half of three or more solutions.
    pub fn majority(&self) -> Option<usize> {
        let all = self.solutions.len();
        (0..self.groups.len()).find(|&group| all >= 3 && 2 * self.members(group).count() > all)
    }

    /// The solutions that were run and are outside a clear majority, if there is one.
    pub fn outvoted(&self) -> impl Iterator<Item = &Response> {
        let majority = self.majority();
        let is_outside = move |it: &&Response| majority.is_some() && it.group != majority;
        self.solutions.iter().filter(is_outside).filter(|it| it.verdict != Verdict::Skipped)
    }

    /// Whether a verdict is not the expected one, or solutions that should be AC disagree.
    pub fn has_surprise(&self) -> bool {
        let trusted = self.solutions.iter().filter(|response| response.is_trusted);
        let groups: Vec<usize> = trusted.filter_map(|response| response.group).collect();
        self.solutions.iter().any(|response| !response.is_expected)
            || groups.iter().any(|group| *group != groups[0])
    }
}

#[derive(Debug, Serialize)]
pub struct RunReport {
    pub format: u32,
    pub problem: String,
    pub input: String,
    #[serde(flatten)]
    pub poll: Poll,
    /// The solutions that could not be built.
    pub left_out: Vec<Standing>,
    pub explanation: Option<String>,
}

/// What became of one input.
#[derive(Debug)]
pub enum Addition {
    /// A new case, whose input file is `path`.
    Added { path: String, input: String, answer: String, poll: Poll },
    /// The answer file `path` was written for a case that had none.
    Filled { path: String, poll: Poll },
    /// The case `path` has this input already.
    Present { path: String },
    /// The reference's answer could not be trusted, so nothing was written.
    Refused { input: String, poll: Poll },
}

impl Addition {
    pub fn poll(&self) -> Option<&Poll> {
        match self {
            Self::Added { poll, .. } | Self::Filled { poll, .. } | Self::Refused { poll, .. } => {
                Some(poll)
            }
            Self::Present { .. } => None,
        }
    }
}
