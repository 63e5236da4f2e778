//! Strings from a pattern, such as `{00..23}:{00..59} {name} {IN|OUT}`.

use super::{Env, Input, Span};
use crate::model::Diagnostic;
use crate::value::{Type, Value, literal};
use std::collections::HashSet;
use std::fmt;

const MAX_LENGTH: usize = 300;
/// How many ways to split one string are tried, beyond a few for each of its bytes.
const SPARE_STEPS: usize = 100_000;
/// No int is spelled with more characters.
const INT_WIDTH: usize = 20;

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Template {
    spelling: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
enum Piece {
    Text(String),
    /// A number is padded with zeros to `width`.
    Field {
        column: usize,
        width: usize,
    },
}

impl Template {
    /// A field that is written out in place, such as `{1..9}`, is added to `columns`.
    pub fn parse(spelling: &str, columns: &mut Vec<Input>) -> Result<Self, Diagnostic> {
        if spelling.chars().count() > MAX_LENGTH {
            let cause = format!("a pattern may have at most {MAX_LENGTH} characters");
            return Err(Diagnostic::new(cause, "Shorten it, or name a `generator`."));
        }
        let mut template = Self { spelling: spelling.to_owned(), pieces: Vec::new() };
        let mut rest = spelling;
        while let Some(brace) = rest.find(['{', '}']) {
            let (text, marked) = rest.split_at(brace);
            template.pieces.push(Piece::Text(text.to_owned()));
            if marked.starts_with("{{") || marked.starts_with("}}") {
                template.pieces.push(Piece::Text(marked[..1].to_owned()));
                rest = &marked[2..];
                continue;
            }
            let field = marked.strip_prefix('{').and_then(|inside| inside.split_once('}'));
            let Some((field, after)) = field else {
                return Err(Diagnostic::new(
                    "a brace has no partner",
                    "For a brace itself, double it.",
                ));
            };
            let (column, width) = field_of(field, columns)?;
            if template.has(column) || columns[column].ty.depth() > 0 {
                let cause = format!("`{field}` must be a single value that appears once");
                return Err(Diagnostic::new(cause, "Give each field a column of its own."));
            }
            template.pieces.push(Piece::Field { column, width });
            rest = after;
        }
        template.pieces.push(Piece::Text(rest.to_owned()));
        template.pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
        Ok(template)
    }

    pub fn has(&self, wanted: usize) -> bool {
        self.pieces.iter().any(|it| matches!(it, Piece::Field { column, .. } if *column == wanted))
    }

    pub fn fill(&self, cells: &[Value]) -> String {
        let spell = |piece: &Piece| match *piece {
            Piece::Text(ref text) => text.clone(),
            Piece::Field { column, width } => spell(&cells[column], width),
        };
        self.pieces.iter().map(spell).collect()
    }

    /// The value of each column in `text`, if that has this form.
    pub fn read(&self, text: &str, columns: &[Input]) -> Option<Vec<Value>> {
        let mut splitter = Splitter {
            columns,
            cells: vec![Value::Null; columns.len()],
            dead_ends: HashSet::new(),
            steps: SPARE_STEPS + 8 * text.len(),
        };
        splitter.read(&self.pieces, text).then_some(splitter.cells)
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

/// The column and the width that the inside of a pair of braces stands for.
fn field_of(field: &str, columns: &mut Vec<Input>) -> Result<(usize, usize), Diagnostic> {
    let padded = field.rsplit_once(':').and_then(|(name, width)| Some((name, width.parse().ok()?)));
    let (name, width) = padded.filter(|(_, width)| *width <= INT_WIDTH).unwrap_or((field, 0));
    if let Some(column) = columns.iter().position(|column| column.name == name) {
        return Ok((column, width));
    }
    let ends = field.split_once("..").and_then(|(low, high)| {
        let width = if low.starts_with('0') { low.len().min(INT_WIDTH) } else { 0 };
        Some((low.parse::<i64>().ok()?, high.parse::<i64>().ok()?, width))
    });
    let mut column = Input::new(format!("{{{field}}}"), Type::INT);
    let width = match ends {
        Some((low, high, width)) if low <= high => {
            column.range = Some(Span::between(low.into(), high.into()));
            width
        }
        _ if field.contains('|') => {
            column.ty = Type::Str;
            column.choose_from(field.split('|').map(|it| Value::Str(it.to_owned())).collect());
            0
        }
        _ => {
            return Err(Diagnostic::new(
                format!("`{{{field}}}` names no column"),
                "Add it to `columns`, or write a range like {1..9} or a choice like {IN|OUT}.",
            ));
        }
    };
    columns.push(column);
    Ok((columns.len() - 1, width))
}

fn spell(value: &Value, width: usize) -> String {
    match value {
        Value::Str(text) => text.clone(),
        Value::Int(number) => format!("{number:0width$}"),
        other => other.to_string(),
    }
}

struct Splitter<'a> {
    columns: &'a [Input],
    cells: Vec<Value>,
    /// The numbers of pieces and of bytes left, where those are known not to fit.
    dead_ends: HashSet<(usize, usize)>,
    steps: usize,
}

impl Splitter<'_> {
    fn read(&mut self, pieces: &[Piece], text: &str) -> bool {
        self.steps = self.steps.saturating_sub(1);
        let (at, width, later) = match pieces {
            [] => return text.is_empty(),
            [Piece::Text(start), later @ ..] => {
                return text.strip_prefix(start).is_some_and(|rest| self.read(later, rest));
            }
            [Piece::Field { column, width }, later @ ..] => (*column, *width, later),
        };
        if self.steps == 0 || self.dead_ends.contains(&(pieces.len(), text.len())) {
            return false;
        }
        let column = &self.columns[at];
        let value = if column.ty.is_text() {
            self.read_text(column, later, text).map(|found| Value::Str(found.to_owned()))
        } else {
            let ends = (1..=text.len().min(2 * INT_WIDTH)).rev();
            ends.filter_map(|end| text.split_at_checked(end)).find_map(|(word, rest)| {
                let value = scalar(column, word, width)?;
                self.read(later, rest).then_some(value)
            })
        };
        let Some(value) = value else {
            self.dead_ends.insert((pieces.len(), text.len()));
            return false;
        };
        self.cells[at] = value;
        true
    }

    /// The shortest start of `text` that can be `column`, and leaves a rest that fits `later`.
    fn read_text<'t>(&mut self, column: &Input, later: &[Piece], text: &'t str) -> Option<&'t str> {
        let (min, max) = column.len_at(0, Env::default()).unwrap_or((0, i128::MAX));
        let ends = text.char_indices().map(|(end, _)| end).chain([text.len()]);
        for (length, end) in (0..=max).zip(ends) {
            let (start, rest) = text.split_at(end);
            let last = start.chars().next_back().zip(column.chars.as_ref());
            if self.steps == 0 || last.is_some_and(|(c, set)| !set.contains(c)) {
                break;
            }
            self.steps -= 1;
            let is_start = |it: &Value| match it {
                Value::Str(choice) => choice.as_str().cmp(start),
                _ => std::cmp::Ordering::Less,
            };
            let is_choice =
                column.choices.as_ref().is_none_or(|it| it.binary_search_by(is_start).is_ok());
            if length >= min && is_choice && self.read(later, rest) {
                return Some(start);
            }
        }
        None
    }
}

/// The number or truth value that `word` spells, if `column` may hold it.
fn scalar(column: &Input, word: &str, width: usize) -> Option<Value> {
    let value = match column.ty {
        Type::Int { .. } => Value::Int(word.parse().ok()?),
        _ => column.ty.fit(&literal::scalar(word, true)?).ok()?,
    };
    let is_canonical = value.as_int().is_none() || spell(&value, width) == word;
    (is_canonical && column.check_leaf(&value, None).is_ok()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn columns() -> Vec<Input> {
        let named = [("a", Type::Str), ("b", Type::Str), ("n", Type::INT), ("x", Type::FLOAT)];
        named.map(|(name, ty)| Input::new(name, ty)).into()
    }

    fn read(pattern: &str, text: &str) -> Option<String> {
        let mut columns = columns();
        let template = Template::parse(pattern, &mut columns).unwrap();
        let cells = template.read(text, &columns)?;
        assert_eq!(template.fill(&cells), text);
        Some(Value::List(cells.into_iter().filter(|it| *it != Value::Null).collect()).to_string())
    }

    #[test]
    fn a_string_is_split_into_its_fields() {
        let record = "{00..23}:{00..59} {a} {IN|OUT}";
        assert_eq!(read(record, "05:34 민 아 IN").unwrap(), r#"["민 아", 5, 34, "IN"]"#);
        assert_eq!(read("{{{n:3}}}{1..9}{a}", "{007}120").unwrap(), r#"["20", 7, 1]"#);
        for text in ["5:34 a IN", "24:00 a IN", "05:34 a INN", ""] {
            assert_eq!(read(record, text), None, "{text}");
        }
    }

    #[test]
    fn a_hopeless_split_is_given_up() {
        assert_eq!(read("{a}{b}{n}!", &"1".repeat(20_000)), None);
    }

    #[test]
    fn no_pattern_or_text_makes_it_panic() {
        let tokens = [
            "{", "}", "{a}", "{b}", "{n}", "{n:2}", "{x}", "{-3..3}", "{a|ab|}", "..", "|", ":",
            "한", "0", "1", "-", "a", " ",
        ];
        let (mut rng, mut matched) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..30_000 {
            let mut text = |from: usize| -> String {
                (0..rng.usize(..5)).map(|_| tokens[rng.usize(from..tokens.len())]).collect()
            };
            let (pattern, text, mut columns) = (text(0), text(9), columns());
            let Ok(template) = Template::parse(&pattern, &mut columns) else { continue };
            if let Some(cells) = template.read(&text, &columns).filter(|_| !template.has(3)) {
                assert_eq!(template.fill(&cells), text, "{pattern}");
                matched += 1;
            }
        }
        assert!(matched > 1000, "only {matched} fitted");
    }
}
