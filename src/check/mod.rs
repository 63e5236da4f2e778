//! Deciding verdicts. Nothing here starts a process.

mod answer;
mod doubt;
mod excerpt;
mod expected;
mod limits;
mod protocol;
mod streams;
mod tokens;
mod unordered;
mod values;

pub use answer::{Answer, Rules};
pub use doubt::Doubt;
pub use excerpt::{excerpt_of, start_of};
pub use expected::Expected;
pub use limits::{budget, fault};
pub use protocol::Protocol;
#[cfg(test)]
pub use streams::compare_streams;
pub use values::compare_values;

use crate::model::Verdict;
use crate::model::report::Detail;
use serde::Deserialize;

/// A verdict, and why it is not AC.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    pub detail: Detail,
}

impl Ruling {
    pub fn of(verdict: Verdict) -> Self {
        Self { verdict, detail: Detail::default() }
    }

    pub fn saying(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, detail: Detail::saying(message) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Comparison {
    pub method: Method,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Ignores spaces at line ends and blank lines at the end.
    #[default]
    Lines,
    /// Ignores the kind and amount of white space.
    Tokens,
    Exact,
    /// As `Lines`, in any order.
    Unordered,
    /// A list of lists, each of which may be in any order.
    #[serde(rename = "unordered-inner")]
    UnorderedInner,
    /// Lists in any order at every level.
    #[serde(rename = "unordered-all")]
    UnorderedAll,
}

impl Method {
    /// The levels of a list whose order does not matter, the outermost being 0.
    fn free_levels(self) -> std::ops::Range<usize> {
        match self {
            Self::Lines | Self::Tokens | Self::Exact => 0..0,
            Self::Unordered => 0..1,
            Self::UnorderedInner => 1..usize::MAX,
            Self::UnorderedAll => 0..usize::MAX,
        }
    }
}

/// A number passes if it is within either bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Whether it also applies where the expected number is written as an integer.
    pub covers_integers: bool,
}

impl std::hash::Hash for Tolerance {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.absolute.to_bits(), self.relative.to_bits(), self.covers_integers).hash(state);
    }
}

impl Tolerance {
    pub const fn of(bound: f64) -> Self {
        Self { absolute: bound, relative: bound, covers_integers: false }
    }

    fn accepts(self, expected: f64, actual: f64) -> bool {
        let bound = self.absolute.max(self.relative * expected.abs());
        // An error equal to the bound is within it, though in binary 0.31 - 0.30 exceeds 0.01.
        let rounding = (2.0 * f64::EPSILON * (expected.abs() + bound)).min(bound / 1000.0);
        actual.is_finite() && (actual - expected).abs() <= bound + rounding
    }
}
