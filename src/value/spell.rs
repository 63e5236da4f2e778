//! Writing values as the text of a case.

use super::{Declaration, Input, Type, Value, literal, read_answer};
use crate::text::is_clean;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `0147` and `1 3`, which programs can read too.
    Plain,
    /// `"0147"` and `[1, 3]`.
    Literal,
}

impl Spelling {
    /// The spelling that an existing case uses.
    pub fn of(text: &str) -> Self {
        let is_literal = |line: &str| line.starts_with(['[', '"']) && literal::parse(line).is_ok();
        if text.lines().any(is_literal) { Self::Literal } else { Self::Plain }
    }
}

impl Declaration {
    /// Text that reads back as `values`: plain if that is asked for and loses nothing.
    pub fn spell(&self, values: &[Value], spelling: Spelling) -> String {
        let plain = (spelling == Spelling::Plain).then(|| self.spell_plain(values));
        plain.flatten().unwrap_or_else(|| {
            let parts =
                self.inputs.iter().zip(values).map(|(input, value)| (input, input.literal(value)));
            laid_out(parts) + "\n"
        })
    }

    /// The plain text of `values`, if it reads back as them.
    pub fn spell_plain(&self, values: &[Value]) -> Option<String> {
        let text = plain_frame(&self.inputs, values) + "\n";
        let is_faithful = is_clean(&text) && self.read(&text).is_ok_and(|read| read == values);
        is_faithful.then_some(text)
    }
}

impl Input {
    fn literal(&self, value: &Value) -> String {
        match value.as_list() {
            [names, arguments] if self.is_calls() => format!("{names}\n{arguments}"),
            _ => value.to_string(),
        }
    }

    fn plain(&self, value: &Value) -> String {
        match self.record.as_ref().filter(|_| *self.ty.leaf() == Type::Any) {
            _ if self.is_calls() || self.binary_tree.is_some() => self.literal(value),
            Some(record) if record.depth == 0 => plain_frame(&record.columns, value.as_list()),
            None if self.until.is_none() => plain(value, self.per_line),
            _ => {
                let lines = value.as_list().iter().map(|item| self.spell_item(item));
                lines.chain(self.until.clone()).collect::<Vec<_>>().join("\n")
            }
        }
    }

    /// One item of its outermost list, in the plain spelling.
    pub(super) fn spell_item(&self, item: &Value) -> String {
        match &self.record {
            Some(record) if *self.ty.leaf() == Type::Any => {
                plain_frame(&record.columns, item.as_list())
            }
            _ => plain(item, false),
        }
    }
}

fn plain_frame(frame: &[Input], values: &[Value]) -> String {
    // A program that reads a counted number of lines expects none for a count of 0.
    let takes_a_line = |(input, value): &(&Input, &Value)| {
        let is_counted =
            input.lens[0].as_ref().is_some_and(|len| len.is_exact()) && input.until.is_none();
        let has_lines = input.ty.depth() > 1 || (input.ty.depth() == 1 && input.per_line);
        !(is_counted && has_lines && !input.same_line && value.length() == Some(0))
    };
    let parts = frame.iter().zip(values).filter(takes_a_line);
    laid_out(parts.map(|(input, value)| (input, input.plain(value))))
}

fn laid_out<'a>(parts: impl Iterator<Item = (&'a Input, String)>) -> String {
    let mut text = String::new();
    for (index, (input, part)) in parts.enumerate() {
        if index > 0 {
            text.push(if input.same_line { ' ' } else { '\n' });
        }
        text += &part;
    }
    text
}

/// The text of an answer file: plain if that is asked for and reads back as `value` under `ty`.
pub fn spell_answer(value: &Value, ty: &Type, spelling: Spelling) -> String {
    let text = (spelling == Spelling::Plain).then(|| plain(value, false));
    text.filter(|text| is_clean(text) && read_answer(text, ty).as_ref() == Ok(value))
        .unwrap_or_else(|| value.to_string())
        + "\n"
}

fn plain(value: &Value, per_line: bool) -> String {
    match value {
        Value::Str(text) => text.clone(),
        Value::List(_) | Value::Packed(_) => {
            let mut items = value.iter().peekable();
            let in_rows = per_line || items.peek().is_some_and(|first| first.is_list());
            let mut text = items.next().map(|first| plain(&first, false)).unwrap_or_default();
            for item in items {
                text.push(if in_rows { '\n' } else { ' ' });
                text += &plain(&item, false);
            }
            text
        }
        _ => value.to_string(),
    }
}
