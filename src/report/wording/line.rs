//! A closing line of a report, with the sign that says how to take it.

use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// It was checked, and went as expected.
    Good,
    /// It was not checked, or not fully.
    Open,
    Bad,
}

pub struct Line {
    pub sign: Option<Sign>,
    pub text: String,
}

impl Sign {
    pub fn line(self, text: impl Display) -> Line {
        Line { sign: Some(self), text: text.to_string() }
    }

    pub fn mark(self) -> char {
        match self {
            Self::Good => '✓',
            Self::Open => '?',
            Self::Bad => '✗',
        }
    }
}

impl Line {
    pub fn plain(text: impl Display) -> Self {
        Self { sign: None, text: text.to_string() }
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sign {
            Some(sign) => write!(f, "{} {}", sign.mark(), self.text),
            None => f.write_str(&self.text),
        }
    }
}
