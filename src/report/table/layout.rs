//! Laying text out: in paragraphs, and beside a column of names.

use super::paint::{DIM, paint};
use crate::text;
use anstyle::Style;

/// The columns before a field's text.
pub const INDENT: usize = 12;

/// `lines` are already escaped.
pub fn labelled(name: &str, lines: &[String]) -> String {
    let line = |(index, line): (usize, &String)| match index {
        0 => format!("  {}{line}\n", paint(DIM, &text::pad(name, INDENT - 2))),
        _ => format!("{:INDENT$}{line}", "").trim_end().to_owned() + "\n",
    };
    lines.iter().enumerate().map(line).collect()
}

/// `line` is already escaped.
pub fn paragraph(line: &str, width: usize, style: Style) -> String {
    text::wrap(line, width).iter().map(|line| paint(style, line) + "\n").collect()
}
