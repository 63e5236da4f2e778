//! The characters that a string may hold.

use crate::model::Diagnostic;
use std::fmt;
use std::sync::Arc;

/// A set of characters written like the inside of a regular expression's brackets: `a-z0-9_`.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct CharSet {
    spelling: Arc<str>,
    /// Sorted, without repeats, and never empty.
    chars: Arc<[char]>,
}

impl CharSet {
    pub fn parse(spelling: &str) -> Result<Self, Diagnostic> {
        let written: Vec<char> = spelling.chars().collect();
        let (mut rest, mut chars) = (&written[..], Vec::new());
        loop {
            rest = match *rest {
                [low, '-', high, ..] if low > high => {
                    return Err(format!(
                        "`{low}-{high}` runs backwards; for a dash itself, put it first or last"
                    )
                    .into());
                }
                [low, '-', high, ref rest @ ..] => {
                    chars.extend(low..=high);
                    rest
                }
                [c, ref rest @ ..] => {
                    chars.push(c);
                    rest
                }
                [] if chars.is_empty() => {
                    return Err("it is empty; list the characters, like \"a-z\"".into());
                }
                [] => break,
            };
        }
        chars.sort_unstable();
        chars.dedup();
        Ok(Self { spelling: spelling.into(), chars: chars.into() })
    }

    pub fn chars(&self) -> &[char] {
        &self.chars
    }

    pub fn contains(&self, c: char) -> bool {
        self.chars.binary_search(&c).is_ok()
    }
}

impl fmt::Display for CharSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}
