//! The terminal's few styles.

use crate::model::Verdict;
use crate::report::wording::Sign;
use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const OPEN: Style = AnsiColor::Yellow.on_default();

pub fn paint(style: Style, text: impl ToString) -> String {
    let text = text.to_string();
    if text.is_empty() { text } else { format!("{style}{text}{style:#}") }
}

/// The name of a solution or a file, escaped and in bold.
pub fn name(name: &str) -> String {
    paint(BOLD, crate::text::escape(name))
}

pub fn style_of_sign(sign: Sign) -> Style {
    match sign {
        Sign::Good => GOOD,
        Sign::Open => OPEN,
        Sign::Bad => BAD,
    }
}

pub fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GOOD,
        Verdict::Skipped => DIM,
        Verdict::Unchecked => OPEN,
        _ => BAD,
    }
}
