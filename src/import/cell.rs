//! The cells of an example table as values, and the one type that fits a column of them.

use crate::model::Diagnostic;
use crate::text;
use crate::value::{Type, Value, literal};
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

const RESULT: [&str; 9] =
    ["result", "results", "return", "answer", "output", "expected", "결과", "출력", "반환값"];

static GROUPED: LazyLock<Regex> = LazyLock::new(|| text::regex(r"\b\d{1,3}(,\d{3})+\b"));
static ITEM: LazyLock<Regex> = LazyLock::new(|| text::regex(r"[^\[\],\s]([^\[\],]*[^\[\],\s])?"));

pub fn names_result(heading: &str) -> bool {
    RESULT.contains(&text::letters(heading).as_str())
}

/// Reads a column as a whole, since `12` is a string if the cell under it is `1a`.
pub fn read_column(cells: &[&str]) -> Vec<Result<Value, Diagnostic>> {
    let cells: Vec<String> = cells
        .iter()
        .map(|cell| cell.trim_matches(literal::is_space).replace('\u{a0}', " "))
        .collect();
    let values: Vec<Option<Value>> = cells.iter().map(|cell| value_of(cell)).collect();
    let is_list =
        |cell: &String| cell.starts_with('[') && (cell.contains(',') || cell.ends_with(']'));
    let has_lists = cells
        .iter()
        .any(|cell| is_list(cell) && cell.contains(|c: char| c.is_alphanumeric() || c == ','));
    let has_words = (cells.iter().zip(&values))
        .any(|(cell, value)| value.is_none() && !cell.is_empty() && !is_abridged(cell));
    let has_strings = values.iter().any(|value| matches!(value, Some(Value::Str(_))));
    let is_text = !has_lists && (has_words || has_strings);

    let read = |(cell, value): (&String, Option<Value>)| {
        let is_quoted = cell.contains(literal::is_quote);
        let value = match value {
            Some(Value::Str(text)) => Some(Value::Str(text)),
            None if is_abridged(cell) || cell.is_empty() || cell.starts_with(literal::is_quote) => {
                None
            }
            _ if is_text => Some(Value::Str(cell.clone())),
            _ if has_words && !is_quoted && is_list(cell) => with_quotes(cell, &cells).or(value),
            value => value,
        };
        let shown = || text::cut(cell, 40);
        value.ok_or_else(|| match cell.as_str() {
            "" => "the cell is empty".into(),
            _ if is_abridged(cell) => format!("`{}` leaves part of the value out", shown()).into(),
            _ => format!("`{}` is not a number, a string or a list", shown()).into(),
        })
    };
    cells.iter().zip(values).map(read).collect()
}

pub fn value_of(cell: &str) -> Option<Value> {
    let ungrouped = || {
        let text = GROUPED.replace_all(cell, |number: &Captures| number[0].replace(',', ""));
        // In `[1,000,2]` there is no telling a separator from a thousands mark.
        let is_clear =
            !cell.starts_with('[') || !text.replace(", ", "").contains(',') && cell.contains(", ");
        literal::parse(&text).ok().filter(|_| is_clear && !cell.contains(literal::is_quote))
    };
    let power = || {
        let (base, exponent) =
            cell.split_once('^').filter(|(base, _)| ["2", "10"].contains(base))?;
        base.parse::<i128>().ok()?.checked_pow(exponent.parse().ok()?).map(Value::Int)
    };
    // A page shows a string as it is, with no escapes.
    let verbatim = || Some(Value::Str(cell.strip_prefix('"')?.strip_suffix('"')?.to_owned()));
    literal::parse(cell).ok().or_else(ungrouped).or_else(power).or_else(verbatim)
}

/// A number such as `1.200`, in a column that suggests that its dot may set thousands apart.
pub fn dotted_thousand<'a>(cells: &[&'a str]) -> Option<&'a str> {
    static DOTTED: LazyLock<Regex> = LazyLock::new(|| text::regex(r"^-?[1-9]\d{0,2}\.\d{3}$"));
    let items = cells.iter().flat_map(|cell| ITEM.find_iter(cell)).map(|item| item.as_str());
    let (dotted, others): (Vec<&str>, Vec<&str>) = items.partition(|item| DOTTED.is_match(item));
    let is_odd = |number: &&str| !others.is_empty() || number.ends_with('0');
    let are_whole = others.iter().all(|item| item.parse::<i128>().is_ok());
    dotted.into_iter().find(is_odd).filter(|_| are_whole)
}

/// The first cell that is no value, if another is a number.
pub fn word_among_numbers<'a>(cells: &[&'a str]) -> Option<&'a str> {
    let mut cells = cells.iter().map(|cell| cell.trim());
    let is_number = |cell| matches!(value_of(cell), Some(Value::Int(_) | Value::Float(_)));
    let has_number = cells.clone().any(is_number);
    cells.find(|cell| has_number && !cell.is_empty() && value_of(cell).is_none())
}

fn is_abridged(cell: &str) -> bool {
    let is_ellipsis = |item: &str| ["...", "…", "생략", "(생략)"].contains(&item);
    // In a list of bare words with no number, dots are more likely a row of a map.
    let has_values = !cell.starts_with('[')
        || cell.contains(|c: char| c.is_ascii_digit() || literal::is_quote(c));
    has_values && ITEM.find_iter(cell).any(|item| is_ellipsis(item.as_str()))
}

/// `[a, b]` as a list of strings, if the column's lists hold bare words and not damaged numbers.
fn with_quotes(cell: &str, column: &[String]) -> Option<Value> {
    let is_word = |item: &str| {
        literal::scalar(item, false).is_none()
            && (!item.contains(|c: char| c.is_ascii_digit()) || item.contains(char::is_alphabetic))
    };
    let mut lists = column.iter().filter(|cell| cell.starts_with('[') && !is_abridged(cell));
    lists.find(|cell| ITEM.find_iter(cell).any(|item| is_word(item.as_str())))?;
    literal::parse(
        &ITEM.replace_all(cell, |item: &Captures| Value::Str(item[0].to_owned()).to_string()),
    )
    .ok()
}

/// The declarable type that all of the values have.
pub fn common_type<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<Type> {
    shared(values).filter(|ty| *ty.leaf() != Type::Any)
}

/// `Any` stands for the items of lists that are all empty.
fn shared<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<Type> {
    values.into_iter().try_fold(Type::Any, |ty, value| {
        let own = match value {
            Value::Int(number) => i64::try_from(*number).ok().map(|_| Type::INT)?,
            Value::Float(_) => Type::FLOAT,
            Value::Bool(_) => Type::Bool,
            Value::Str(_) => Type::Str,
            Value::List(items) => Type::List(Box::new(shared(items)?)),
            Value::Null | Value::Other(_) | Value::Packed(_) => return None,
        };
        unify(ty, own)
    })
}

fn unify(a: Type, b: Type) -> Option<Type> {
    match (a, b) {
        (Type::Any, other) | (other, Type::Any) => Some(other),
        (Type::List(a), Type::List(b)) => Some(Type::List(Box::new(unify(*a, *b)?))),
        (Type::INT, Type::FLOAT) | (Type::FLOAT, Type::INT) => Some(Type::FLOAT),
        (a, b) => (a == b).then_some(a),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_read_as_a_whole() {
        for (cells, wanted, ty) in [
            (&["42,000", "-1", "10^3"][..], "42000; -1; 1000", Some("int")),
            (&["[4 ,5, 6]", "[]", "[100,200]"], "[4, 5, 6]; []; [100, 200]", Some("int[]")),
            (&["[1,000, 20,000]"], "[1000, 20000]", Some("int[]")),
            (&["1S2D", "12", "true"], r#""1S2D"; "12"; "true""#, Some("string")),
            (
                &["0147", "\"a\u{a0} b\"", r#""\/|\""#],
                r#""0147"; "a  b"; "\\/|\\""#,
                Some("string"),
            ),
            (&["[]", "([", "[()]"], r#""[]"; "(["; "[()]""#, Some("string")),
            (&["[ab, c d]", "[1, 2]"], r#"["ab", "c d"]; ["1", "2"]"#, Some("string[]")),
            (&["[[1], []]", "[[2.5]]"], "[[1], []]; [[2.5]]", Some("float[][]")),
            (&["[1, \"a\"]"], "[1, \"a\"]", None),
            (&["[]"], "[]", None),
            (&["[1, 2, ..., 9]", "[3]"], "?; [3]", Some("int[]")),
            (&["[1, 2", "[1 2]", "[3]", "none", ""], "?; ?; [3]; ?; ?", Some("int[]")),
            (&["\"ab", "\"c\""], "?; \"c\"", Some("string")),
        ] {
            let values = read_column(cells);
            let shown: Vec<String> = values
                .iter()
                .map(|value| value.as_ref().map_or("?".into(), Value::to_string))
                .collect();
            assert_eq!(shown.join("; "), wanted);
            assert_eq!(
                common_type(values.iter().flatten()),
                ty.and_then(Type::declared),
                "{cells:?}"
            );
        }
    }
}
