//! Plain types shared by every stage, and the results of every command.

pub mod bench;
pub mod board;
pub mod debug;
mod diagnostic;
pub mod doctor;
pub mod drawing;
mod event;
mod expectation;
pub mod import;
mod key;
mod limits;
mod outcome;
pub mod poll;
pub mod report;
mod site;
pub mod stress;
mod verdict;

pub use diagnostic::Diagnostic;
pub use event::{Event, Events, Stage};
pub use expectation::{Expectation, Goal, Rule};
pub use key::Key;
pub use limits::{KIB, Limits, MAX_CASE_BYTES, MAX_SOURCE_BYTES, MAX_VALUE_BYTES, MAX_VALUES, MIB};
pub use outcome::{Outcome, Status};
pub use site::Site;
pub use verdict::Verdict;

use serde::{Deserialize, Serialize};

/// What reports give as the language of a file that has none that the judge knows.
pub const UNKNOWN_LANGUAGE: &str = "unsupported";

/// How a solution receives a case and gives its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Reads stdin and writes stdout.
    Program,
    /// A bare `solution(...)`, called by a driver.
    Function,
}
