//! A page's text cut at its labels: the statement, each example, and the notes under them.

use super::phrases::{self, Label};

#[derive(Default)]
pub struct Sections<'a> {
    /// All that comes before the first example.
    pub statement: &'a str,
    pub examples: Vec<Example<'a>>,
    /// The constraints, and whatever else follows the examples.
    pub notes: &'a str,
}

#[derive(Clone, Copy, Default)]
pub struct Example<'a> {
    pub input: &'a str,
    pub output: Option<&'a str>,
    pub explanation: &'a str,
}

/// A label, where its line starts, and where the text under it does.
struct Mark {
    label: Label,
    line: usize,
    body: usize,
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a str) -> Self {
        let marks = marks(text);
        let is_input = |mark: &Mark| mark.label == Label::Input;
        let Some(first) = marks.iter().position(is_input) else {
            return Self { statement: text, ..Self::default() };
        };
        let mut sections = Self { statement: &text[..marks[first].line], ..Self::default() };
        for (index, mark) in marks.iter().enumerate().skip(first) {
            let later = &marks[index + 1..];
            let body = text[mark.body..later.first().map_or(text.len(), |next| next.line)].trim();
            match (mark.label, sections.examples.last_mut()) {
                (Label::Input, _) => {
                    sections.examples.push(Example { input: body, ..<_>::default() })
                }
                (Label::Output, Some(last)) if last.output.is_none() => last.output = Some(body),
                (Label::Explanation, Some(last)) if last.explanation.is_empty() => {
                    last.explanation = body
                }
                // An explanation may have a note or a follow-up of its own, with examples after it.
                (Label::Notes | Label::End, _) if continues(later) => {}
                (Label::Notes, _) => {
                    let end = later.iter().find(|mark| mark.label == Label::End);
                    sections.notes = &text[mark.line..end.map_or(text.len(), |end| end.line)];
                    break;
                }
                (Label::End, _) if later.first().is_none_or(|it| it.label != Label::Notes) => break,
                _ => {}
            }
        }
        sections
    }

    /// Whether its examples are a database's tables.
    pub fn has_tables(&self) -> bool {
        self.examples.first().map_or(self.statement, |first| first.input).contains("+---")
    }
}

fn continues(later: &[Mark]) -> bool {
    later.first().is_some_and(|next| matches!(next.label, Label::Example | Label::Input))
}

fn marks(text: &str) -> Vec<Mark> {
    let (mut marks, mut at) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let mut unread = Some(line);
        while let Some((part, (label, rest))) = unread.and_then(|it| Some((it, label_of(it)?))) {
            let end = at + line.len();
            marks.push(Mark { label, line: end - part.len(), body: end - rest.len() });
            // A whole example may be on one line.
            let from = |next: &str| rest.find(next).map(|start| &rest[start..]);
            unread = match label {
                Label::Example => Some(rest),
                Label::Input => from(" Output:"),
                Label::Output => from(" Explanation:"),
                _ => None,
            };
        }
        at += line.len();
    }
    marks
}

/// The label that a line starts with, and the rest of the line.
fn label_of(line: &str) -> Option<(Label, &str)> {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || "#>".contains(c));
    phrases::get().labels.iter().find_map(|(&label, words)| {
        let word = words.iter().find(|word| {
            line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
                && is_label_end(label, &line[word.len()..])
        })?;
        let mut rest = line[word.len()..].trim_start_matches(' ');
        if label == Label::Example {
            rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
        }
        let rest = rest.strip_prefix([':', '：']).unwrap_or(rest);
        // Some pages have the label twice.
        let again = rest.trim_start().strip_prefix("Output:").filter(|_| label == Label::Output);
        Some((label, again.unwrap_or(rest)))
    })
}

/// Whether the word before `rest` is a label, and not the start of a sentence.
fn is_label_end(label: Label, rest: &str) -> bool {
    let rest = match label {
        Label::Example => rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' '),
        _ => rest.trim_start_matches(' '),
    };
    rest.trim().is_empty() || rest.starts_with([':', '：', '['])
}
