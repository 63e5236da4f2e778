//! Text for the terminal, written line by line: in paragraphs, and beside a column of names.

use super::paint::{DIM, paint};
use crate::text;
use anstyle::Style;
use std::fmt::Display;

/// The columns before a field's text.
pub const INDENT: usize = 12;

pub struct Screen {
    pub text: String,
    pub width: usize,
}

impl Screen {
    /// The text that `write` puts on a screen of `width` columns.
    pub fn written(width: usize, write: impl FnOnce(&mut Self)) -> String {
        let mut screen = Self { text: String::new(), width };
        write(&mut screen);
        screen.text
    }

    /// The columns that a field's text may take.
    pub fn room(&self) -> usize {
        self.width - INDENT
    }

    /// Users' text in `styled` is already escaped.
    pub fn line(&mut self, styled: impl Display) {
        self.text += &format!("{styled}\n");
    }

    /// Anyone's text, wrapped.
    pub fn paragraph(&mut self, style: Style, text: impl AsRef<str>) {
        for line in text::wrap(&text::escape(text.as_ref()), self.width) {
            self.line(paint(style, line));
        }
    }

    /// `lines` are already escaped.
    pub fn labelled(&mut self, name: &str, lines: impl IntoIterator<Item = String>) {
        for (index, line) in lines.into_iter().enumerate() {
            match index {
                0 => self.line(format!("  {}{line}", paint(DIM, text::pad(name, INDENT - 2)))),
                _ => self.line(format!("{:INDENT$}{line}", "").trim_end()),
            }
        }
    }
}
