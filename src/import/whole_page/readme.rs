//! A page rewritten as the README that BaekjoonHub would save for it. Every way of getting a page
//! then goes through one reader.

use super::dom::escape;
use crate::import::{Draft, page};
use crate::model::Diagnostic;
use crate::text::one_line;

/// Stands in the first line for an id that the page does not show.
const NO_ID: &str = "0";

#[derive(Default)]
pub struct Readme {
    pub title: String,
    pub id: Option<String>,
    /// The problem's address, or else its site's, which still tells whose rules apply.
    pub url: String,
    pub body: String,
}

impl Readme {
    pub fn heading(&mut self, heading: &str) {
        self.body += &format!("\n### {heading}\n\n");
    }

    pub fn paragraph(&mut self, line: &str) {
        if !line.trim().is_empty() {
            self.body += &format!("<p>{}</p>\n\n", escape(line.trim()));
        }
    }

    pub fn list(&mut self, items: &[&str]) {
        let items = items.iter().filter(|item| !item.trim().is_empty());
        let items: String =
            items.map(|item| format!("<li>{}</li>\n", escape(item.trim()))).collect();
        self.body += &format!("<ul>\n{items}</ul>\n\n");
    }

    /// One side of an example that a program reads or prints.
    pub fn stream(&mut self, label: &str, content: &str) {
        self.body += &format!("<p>{label}</p>\n<pre>\n{}</pre>\n\n", escape(content));
    }

    pub fn read(&self, origin: &str) -> Result<Draft, Diagnostic> {
        let (title, id) = (one_line(&self.title), self.id.as_deref().unwrap_or(NO_ID));
        let link = format!("[문제 링크]({})\n\n", self.url);
        let readme = format!("# [page] {title} - {id}\n\n{link}### 문제 설명\n\n{}", self.body);
        let mut draft = page::read(origin, &readme, Vec::new())?;
        draft.url = Some(self.url.clone());
        draft.aliases.retain(|alias| alias != NO_ID);
        Ok(draft)
    }
}

/// Some copied lines as one text, less the blank ones at its end.
pub fn joined(lines: &[&str]) -> String {
    let length = lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
    lines[..length].iter().flat_map(|line| [line, "\n"]).collect()
}

/// The number that stands right before the first `unit` that has one.
pub fn number_before(text: &str, unit: &str) -> Option<f64> {
    text.match_indices(unit).find_map(|(at, _)| {
        let start = text[..at].trim_end();
        let digits = start.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next()?;
        digits.parse().ok().filter(|number| (0.001..=100_000.0).contains(number))
    })
}

/// A copy loses the raising of a power, so that 10⁵ arrives as `105`. No limit is really such a
/// number, and taken as it stands it would keep `stress` from every large input.
pub fn with_powers(line: &str) -> String {
    let is_limit =
        line.contains(['<', '≤', '>', '≥']) || line.contains("range") || line.contains("이하");
    if !is_limit {
        return line.to_owned();
    }
    let (mut out, mut rest) = (String::new(), line);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        out += &rest[..start];
        let end = rest[start..].find(|c: char| !c.is_ascii_digit());
        let (digits, after) = rest[start..].split_at(end.unwrap_or(rest.len() - start));
        let goes_on =
            after.strip_prefix([',', '.']).is_some_and(|it| it.starts_with(char::is_numeric));
        let is_part = goes_on || out.ends_with([',', '.', '^']) || after.starts_with('^');
        out += &match digits.parse::<u32>() {
            _ if is_part => digits.to_owned(),
            Ok(103..=109 | 1010..=1018) => format!("10^{}", &digits[2..]),
            Ok(230..=232 | 253 | 263 | 264) => format!("2^{}", &digits[1..]),
            _ => digits.to_owned(),
        };
        rest = after;
    }
    out + rest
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
