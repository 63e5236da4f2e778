use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    /// The checker or the judge failed, so nothing is known about the solution.
    Je,
    /// The case has no answer file, another answer may be right too, or it cannot be run offline.
    Unchecked,
    #[default]
    Skipped,
}

impl Verdict {
    pub const ALL: [Self; 10] = [
        Self::Ac,
        Self::Wa,
        Self::Tle,
        Self::Mle,
        Self::Ole,
        Self::Re,
        Self::Ce,
        Self::Je,
        Self::Unchecked,
        Self::Skipped,
    ];
    /// The verdicts that are the solution's own fault.
    pub const FAULTS: [Self; 6] = [Self::Wa, Self::Tle, Self::Mle, Self::Ole, Self::Re, Self::Ce];

    pub fn is_fault(self) -> bool {
        Self::FAULTS.contains(&self)
    }

    /// A fault, or a failure of the judging itself.
    pub fn is_failure(self) -> bool {
        self.is_fault() || self == Self::Je
    }

    /// Neither passed nor failed.
    pub fn is_undecided(self) -> bool {
        matches!(self, Self::Unchecked | Self::Skipped)
    }

    pub fn code(self) -> &'static str {
        self.spellings().0
    }

    /// The one-column mark in the matrix.
    pub fn mark(self) -> char {
        self.spellings().1
    }

    pub fn meaning(self) -> &'static str {
        self.spellings().2
    }

    fn spellings(self) -> (&'static str, char, &'static str) {
        match self {
            Self::Ac => ("AC", '.', "passed"),
            Self::Wa => ("WA", 'W', "wrong answer"),
            Self::Tle => ("TLE", 'T', "too slow"),
            Self::Mle => ("MLE", 'M', "too much memory"),
            Self::Ole => ("OLE", 'O', "too much output"),
            Self::Re => ("RE", 'R', "crashed"),
            Self::Ce => ("CE", 'C', "not built"),
            Self::Je => ("JE", 'J', "judging failed"),
            Self::Unchecked => ("UNCHECKED", '?', "not checked"),
            Self::Skipped => ("SKIPPED", '-', "not run"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
