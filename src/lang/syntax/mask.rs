//! Source text with its comments and literals blanked, so that plain searches see only code.

use regex_lite::Regex;
use std::ops::Range;

/// As long as the source in bytes, and with the same lines.
pub struct Masked(String);

impl Masked {
    /// `noise` matches each comment and literal.
    pub fn new(text: &str, noise: &str) -> Self {
        let mut bytes = text.as_bytes().to_vec();
        for found in pattern(noise).find_iter(text) {
            bytes[found.range()]
                .iter_mut()
                .filter(|byte| **byte != b'\n')
                .for_each(|byte| *byte = b' ');
        }
        Self(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub fn has(&self, wanted: &str) -> bool {
        pattern(wanted).is_match(&self.0)
    }

    pub fn find_all(&self, wanted: &str) -> Vec<Range<usize>> {
        pattern(wanted).find_iter(&self.0).map(|found| found.range()).collect()
    }

    pub fn after(&self, offset: usize) -> &str {
        &self.0[offset..]
    }

    /// The comma-separated items of the list that opens just before `start`, and where it ends.
    pub fn list(&self, start: usize) -> (Vec<Range<usize>>, usize) {
        let (mut items, mut item_start, mut depth) = (Vec::new(), start, 0);
        let mut end = self.0.len();
        for (at, byte) in self.0.bytes().enumerate().skip(start) {
            match byte {
                b'(' | b'[' | b'{' | b'<' => depth += 1,
                b')' | b']' | b'}' | b'>' if depth > 0 => depth -= 1,
                b',' | b')' if depth == 0 => {
                    items.push(item_start..at);
                    item_start = at + 1;
                    if byte == b')' {
                        end = at + 1;
                        break;
                    }
                }
                _ => {}
            }
        }
        items.retain(|item| !self.0[item.clone()].trim().is_empty());
        (items, end)
    }
}

/// Every pattern is a constant of this program, and each is exercised by a test.
fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid built-in pattern")
}
