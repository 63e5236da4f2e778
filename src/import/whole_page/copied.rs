//! Lines that were copied from a browser, as the parts of a page.

use crate::import::block::Block;
use crate::text;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// Nothing, if the line is blank.
pub fn paragraph(line: &str) -> Option<Block> {
    Some(line.trim()).filter(|line| !line.is_empty()).map(|line| Block::Line(line.into()))
}

/// One side of an example that a program reads or prints.
pub fn stream(label: &str, content: String) -> [Block; 2] {
    [Block::Line(label.into()), Block::Code(content)]
}

/// Some copied lines as one text, less the blank ones at its end.
pub fn joined(lines: &[&str]) -> String {
    let length = lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
    lines[..length].iter().flat_map(|line| [line, "\n"]).collect()
}

pub fn milliseconds_in(line: &str) -> Option<u64> {
    number_before(line, "초").map(|seconds| (seconds * 1000.0).round() as u64)
}

pub fn mebibytes_in(line: &str) -> Option<u64> {
    number_before(line, "MB").map(|size| size.ceil() as u64)
}

/// The number that stands right before the first `unit` that has one.
fn number_before(text: &str, unit: &str) -> Option<f64> {
    text.match_indices(unit).find_map(|(at, _)| {
        let start = text[..at].trim_end();
        let digits = start.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next()?;
        digits.parse().ok().filter(|number| (0.001..=100_000.0).contains(number))
    })
}

/// A copy loses the raising of a power, so that 10⁵ arrives as `105`. No limit is really such a
/// number, and taken as it stands it would keep `stress` from every large input.
pub fn with_powers(line: &str) -> String {
    // With the marks that make its digits a part of something else, as in `1,105` and `105^2`.
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| text::regex(r"[,.^]?\d+(?:[,.]\d+|\^\d*)*"));
    let is_limit =
        line.contains(['<', '≤', '>', '≥']) || line.contains("range") || line.contains("이하");
    if !is_limit {
        return line.to_owned();
    }
    let raised = |found: &Captures| match (&found[0], found[0].parse::<u32>()) {
        (digits, Ok(103..=109 | 1010..=1018)) => format!("10^{}", &digits[2..]),
        (digits, Ok(230..=232 | 253 | 263 | 264)) => format!("2^{}", &digits[1..]),
        (other, _) => other.to_owned(),
    };
    NUMBER.replace_all(line, raised).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flattened_powers_are_raised_again_and_other_numbers_stay() {
        assert_eq!(
            with_powers("-231 <= a[i] <= 2 * 105, 1018"),
            "-2^31 <= a[i] <= 2 * 10^5, 10^18"
        );
        for line in
            ["1 <= n <= 100", "1 ≤ n ≤ 1,105", "0 < x < 105.5", "1 <= n <= 1000", "room 104"]
        {
            assert_eq!(with_powers(line), line);
        }
    }
}
