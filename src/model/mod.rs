//! Plain types shared by every stage.

pub mod bench;
mod expectation;
mod limits;
pub mod report;
mod verdict;

pub use expectation::{Expectation, Rule};
pub use limits::{KIB, Limits, MAX_CASE_BYTES, MAX_SOURCE_BYTES, MIB};
pub use verdict::Verdict;

use serde::{Deserialize, Serialize};

/// How a solution receives a case and gives its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Reads stdin and writes stdout.
    Program,
    /// A bare `solution(...)`, called by a driver.
    Function,
}
