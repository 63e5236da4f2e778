//! Named fields of users' text: an input, an answer, a message.

use super::paint::{DIM, paint};
use super::screen::Screen;
use super::{diff, tree};
use crate::check::excerpt_of;
use crate::model::report::{Detail, Excerpt};
use crate::text::{self, units};

const INPUT_LINES: usize = 8;
const INPUT_BYTES: usize = 2000;
pub const PRINTED_LINES: usize = 20;

impl Screen {
    /// The start of an input that is no case.
    pub fn typed_input(&mut self, text: &str) {
        self.start_of("input", &excerpt_of(text, INPUT_BYTES));
    }

    /// The first lines of an input or an output.
    pub fn start_of(&mut self, name: &str, Excerpt { text, omitted_bytes, .. }: &Excerpt) {
        let fit = |line| text::cut(&shown(line), self.room());
        let mut lines: Vec<String> = text.lines().take(INPUT_LINES).map(fit).collect();
        if text.is_empty() {
            lines.push(paint(DIM, "(empty)"));
        } else if *omitted_bytes > 0 || text.lines().count() > INPUT_LINES {
            let size = units::bytes(omitted_bytes.saturating_add(text.len() as u64));
            lines.push(paint(DIM, format!("… {size} in all")));
        }
        self.labelled(name, lines);
    }

    /// Everything that is known about why a run did not pass.
    pub fn detail(&mut self, detail: &Detail) {
        detail.diff.iter().for_each(|diff| diff::render(self, diff));
        detail.output.iter().for_each(|output| self.start_of("got", output));
        self.field("exchange", detail.transcript.as_deref());
        let message = detail.message.iter().flat_map(|message| message.lines());
        let why: Vec<String> = message.flat_map(|it| text::wrap(&shown(it), self.room())).collect();
        self.field("why", &*why.join("\n"));
        detail.drawings.iter().for_each(|drawing| tree::render(self, drawing));
        self.field("printed", detail.printed.as_deref());
    }

    /// A name, and beside it some lines of anyone's text, with the middle of a long one left out.
    /// With no text there is no field.
    pub fn field<'a>(&mut self, name: &str, content: impl Into<Option<&'a str>>) {
        let room = self.room();
        let fit = |line: &str| match shown(line) {
            line if text::width(&line) <= room => vec![line],
            line => text::wrap(&text::cut(&line, 3 * room), room),
        };
        let lines = content.into().unwrap_or_default().lines().flat_map(fit);
        let mut lines: Vec<String> = lines.map(|line| text::cut(&line, room)).collect();
        if lines.len() > PRINTED_LINES + 1 {
            let gap = PRINTED_LINES / 2..lines.len() - PRINTED_LINES / 2;
            lines.splice(gap, [paint(DIM, "…")]);
        }
        self.labelled(name, lines);
    }
}

pub fn shown(line: &str) -> String {
    text::escape(&line.replace('\t', "    "))
}
