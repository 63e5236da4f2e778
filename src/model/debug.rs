//! The result of `debug`: one run with checks on, and nothing cut.

use super::Verdict;
use super::drawing::Drawing;
use super::report::Cost;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct DebugReport {
    pub format: u32,
    #[serde(flatten)]
    pub subject: DebugSubject,
    pub verdict: Verdict,
    /// The verdict of the usual build on this input, where the checks change it.
    pub usual_verdict: Option<Verdict>,
    #[serde(flatten)]
    pub cost: Cost,
    /// What it returned, or as a program printed.
    pub answer: Option<String>,
    pub message: Option<String>,
    /// A function's debug prints, or what a program printed before it failed.
    pub stdout: String,
    pub stderr: String,
    /// Each names a line of the file and what is wrong there.
    pub clues: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drawings: Vec<Drawing>,
}

/// What is run, and on what.
#[derive(Clone, Debug, Serialize)]
pub struct DebugSubject {
    pub problem: String,
    pub solution: String,
    /// Absent for a typed input.
    pub case: Option<String>,
    pub input: String,
    pub expected: Option<String>,
}

/// Something that is wrong at a line of a solution.
#[derive(Clone, Debug, PartialEq)]
pub struct Clue {
    pub line: usize,
    pub cause: String,
}

impl Clue {
    /// As `file:line: cause`, over the line itself. `text` is the file's.
    pub fn shown(&self, file: &str, text: &str) -> String {
        let code = text.lines().nth(self.line.saturating_sub(1)).unwrap_or_default().trim();
        let code: String = code.chars().take(200).collect();
        format!("{file}:{0}: {1}\n{0} | {code}", self.line, self.cause)
    }
}
