//! The result of `stress`.

use super::Verdict;
use super::poll::{Poll, Response, Standing};
use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub struct StressReport {
    pub format: u32,
    pub name: String,
    pub seed: u64,
    /// How many inputs were tried, and how many of them were different.
    pub runs: usize,
    pub distinct: usize,
    /// How many of the different inputs made most solutions crash, and the shortest of them.
    pub invalid: usize,
    pub invalid_example: Option<String>,
    /// Without builds.
    pub seconds: f64,
    /// The largest size that was tried, and the largest that the search was to try.
    pub size: usize,
    pub max_size: usize,
    /// Every valid input was tried.
    pub exhaustive: bool,
    pub reference: Option<String>,
    pub findings: Vec<Finding>,
    pub disagreements: Vec<Disagreement>,
    /// The solutions that could not be built.
    pub left_out: Vec<Standing>,
    /// The page's limits that inputs were not held to, and the bounds that had to be guessed.
    pub unread: Vec<String>,
    pub assumed: Vec<String>,
    /// The labels of the solutions against which nothing was found.
    #[serde(skip)]
    pub survivors: Vec<String>,
    #[serde(skip)]
    pub checked_by: CheckedBy,
    /// The labels of solutions that failed, but not again in a fresh process.
    #[serde(skip)]
    pub flaky: Vec<String>,
    #[serde(rename = "interrupted")]
    pub is_interrupted: bool,
    /// `--save` could not write a case.
    #[serde(skip)]
    pub is_unsaved: bool,
}

/// What the survivors' answers were held to.
#[derive(Debug, Default, PartialEq)]
pub enum CheckedBy {
    /// With its label.
    Reference(String),
    /// The reference, until it failed and the search ended.
    FailedReference,
    Interactor,
    Peers,
    /// For one file: this many other solutions, which were only there to be compared with it.
    Others(usize),
    #[default]
    Nothing,
}

/// An input that a search ended on.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Counterexample {
    pub input: String,
    /// The length of the input before it was shrunk.
    #[serde(skip)]
    pub found_bytes: usize,
    /// The input file of its case.
    pub saved: Option<String>,
    /// That case was there before.
    #[serde(skip)]
    pub was_present: bool,
    /// An answer is known that its case can be saved with.
    #[serde(skip)]
    pub has_answer: bool,
    #[serde(skip)]
    pub explanation: Option<String>,
}

/// A solution's own failure.
#[derive(Debug, Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub standing: Standing,
    #[serde(flatten, serialize_with = "with_explanation")]
    pub example: Counterexample,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// The input may break a limit that was not read, or was guessed.
    #[serde(rename = "doubtful")]
    pub is_doubtful: bool,
}

impl std::ops::Deref for Finding {
    type Target = Standing;

    fn deref(&self) -> &Standing {
        &self.standing
    }
}

fn with_explanation<S: serde::Serializer>(
    example: &Counterexample,
    out: S,
) -> Result<S::Ok, S::Error> {
    let Counterexample { input, saved, explanation, .. } = example;
    out.collect_map([
        ("input", Some(input)),
        ("saved", saved.as_ref()),
        ("explanation", explanation.as_ref()),
    ])
}

/// An input on which solutions differ, with no reference to say which is wrong.
#[derive(Debug, Serialize)]
pub struct Disagreement {
    #[serde(flatten)]
    pub example: Counterexample,
    #[serde(rename = "groups", serialize_with = "groups")]
    pub poll: Poll,
    /// The names of the solutions outside a clear majority, if there is one.
    pub suspects: Vec<String>,
    #[serde(rename = "doubtful")]
    pub is_doubtful: bool,
}

fn groups<S: serde::Serializer>(poll: &Poll, out: S) -> Result<S::Ok, S::Error> {
    poll.groups.serialize(out)
}

/// The result of `stress` on several problems.
#[derive(Debug, Default, Serialize)]
pub struct StressSummary {
    pub format: u32,
    pub problems: Vec<StressReport>,
    pub untried: Vec<Untried>,
    #[serde(rename = "interrupted")]
    pub is_interrupted: bool,
    /// A problem went untried because one of its files is at fault.
    #[serde(skip)]
    pub has_errors: bool,
}

#[derive(Debug, Serialize)]
pub struct Untried {
    pub name: String,
    pub reason: String,
}

impl StressReport {
    /// Whether its inputs may break a limit that was not read, or was guessed.
    pub fn is_doubtful(&self) -> bool {
        !self.unread.is_empty() || !self.assumed.is_empty()
    }

    /// Each solution that a clear majority outvoted, once.
    pub fn suspects(&self) -> Vec<&Response> {
        let mut all: Vec<_> = self.disagreements.iter().flat_map(|it| it.poll.outvoted()).collect();
        all.sort_by_key(|it| &it.solution);
        all.dedup_by_key(|it| &it.solution);
        all
    }

    /// Whether something kept it from doing its job.
    pub fn has_error(&self) -> bool {
        self.is_unsaved || self.findings.iter().any(|it| it.verdict == Verdict::Je)
    }

    pub fn has_failure(&self) -> bool {
        self.count() > 0 || self.left_out.iter().any(|it| !it.is_expected)
    }

    pub fn count(&self) -> usize {
        self.findings.len() + self.disagreements.len()
    }

    /// Whether the search ended before it got to the largest inputs.
    pub fn is_shallow(&self) -> bool {
        !self.exhaustive && self.size < self.max_size
    }
}
