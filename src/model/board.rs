//! The result of `board`: members by problems.

use super::report::{Detail, Excerpt};
use super::{Site, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize)]
pub struct Board {
    pub format: u32,
    /// The name of the repository's folder.
    pub name: String,
    pub members: Vec<String>,
    /// By week, the earliest first.
    pub problems: Vec<Row>,
    /// The sources that belong to no problem.
    pub unplaced: Vec<String>,
    /// Only the problems with a change since this commit or date are listed.
    pub since: Option<String>,
    /// How many solutions were judged now, and how many results were remembered.
    pub judged: usize,
    pub remembered: usize,
    /// The command that gets cases for the problems that have none.
    pub next: Option<String>,
    /// Ctrl-C ended the stress tests early.
    #[serde(rename = "interrupted")]
    pub is_interrupted: bool,
    #[serde(skip)]
    pub is_stressed: bool,
}

#[derive(Debug, Default, Serialize)]
pub struct Row {
    /// No other row has it.
    pub name: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub site: Option<Site>,
    pub id: Option<String>,
    pub week: Option<String>,
    pub cases: usize,
    pub cases_from: Option<CaseSource>,
    /// It has no cases, and `import --download` would ask its site for them.
    #[serde(skip)]
    pub can_be_downloaded: bool,
    /// A fault in its own files, for which it could not be judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Why its page gave no cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Signs that the problem is at fault, and why it was not stressed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub solutions: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CaseSource {
    /// A folder in `cases/`.
    Cases,
    /// Pages and example files beside the solutions.
    Beside,
    Download,
}

#[derive(Debug, Default, Serialize)]
pub struct Cell {
    /// Its path in the repository.
    pub name: String,
    pub member: Option<String>,
    #[serde(flatten)]
    pub result: Judged,
    /// The time that `is_fastest` goes by: the call's if all of the row's have one, or else CPU time.
    pub time_ms: Option<f64>,
    #[serde(rename = "fastest")]
    pub is_fastest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stress: Option<Stressed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    #[serde(skip)]
    pub source: Excerpt,
}

/// What a solution did on its problem's cases. Times and memory are those of its worst case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Judged {
    pub language: String,
    pub verdict: Verdict,
    pub passed: usize,
    /// It fails, and problem.toml says that it should.
    #[serde(rename = "fails_as_expected")]
    pub is_expected: bool,
    pub cpu_ms: Option<f64>,
    pub call_ms: Option<f64>,
    pub peak_kib: Option<u64>,
    /// Why no case could run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The names of the cases that it fails.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failed: Vec<String>,
    /// On the smallest of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Box<Failure>>,
    /// A digest of the other files that it brings in, if the result may depend on any.
    #[serde(skip)]
    pub imports: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    /// `None` for an input that stress found.
    pub case: Option<String>,
    pub verdict: Verdict,
    pub input: Excerpt,
    #[serde(flatten)]
    pub detail: Detail,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stressed {
    pub result: StressResult,
    /// How many different inputs its problem was tried on.
    pub inputs: usize,
    /// The counterexample may be no valid input, since limits were not read or bounds were guessed.
    #[serde(rename = "doubtful")]
    pub is_doubtful: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumed: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Box<Failure>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StressResult {
    /// It agreed every time with the reference or with other solutions.
    Survived,
    /// It crashed, went over a limit, or differed from the reference.
    Failed,
    /// A clear majority answered otherwise.
    Suspect,
    /// Solutions differed, and there was no majority.
    Disputed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    New,
    Fixed,
    Broken,
    /// Edited, and neither fixed nor broken by it.
    Changed,
}

impl Cell {
    /// The input that shows it wrong, or may: its smallest failing case, or what stress found.
    pub fn failure(&self) -> Option<&Failure> {
        self.result.failure.as_deref().or_else(|| self.stress.as_ref()?.counterexample.as_deref())
    }

    pub fn has_survived(&self) -> bool {
        self.stress.as_ref().is_some_and(|it| it.result == StressResult::Survived)
    }

    /// It passed its cases, and stress has nothing against it.
    pub fn is_right(&self) -> bool {
        self.result.verdict == Verdict::Ac && self.failure().is_none()
    }

    /// Stress has something against it that is not certain.
    pub fn is_questioned(&self) -> bool {
        !self.result.verdict.is_failure() && self.failure().is_some()
    }
}

impl Board {
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.problems.iter().flat_map(|row| &row.solutions)
    }

    /// The rows of each week.
    pub fn weeks(&self) -> impl DoubleEndedIterator<Item = &[Row]> {
        self.problems.chunk_by(|a, b| a.week == b.week)
    }

    /// The members who have a solution among `rows`, and last `None` if one has no member.
    pub fn columns(&self, rows: &[Row]) -> Vec<Option<&str>> {
        let all = self.members.iter().map(|member| Some(member.as_str())).chain([None]);
        all.filter(|&member| rows.iter().any(|row| row.cells_of(member).next().is_some())).collect()
    }
}

impl Row {
    /// Whether cases are all that it lacks to be judged.
    pub fn lacks_cases(&self) -> bool {
        let is_runnable = |cell: &Cell| cell.result.language != super::UNKNOWN_LANGUAGE;
        self.cases == 0 && self.error.is_none() && self.solutions.iter().any(is_runnable)
    }

    pub fn cells_of(&self, member: Option<&str>) -> impl Iterator<Item = &Cell> {
        self.solutions.iter().filter(move |cell| cell.member.as_deref() == member)
    }
}
