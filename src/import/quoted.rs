//! Undoing the quotes that a spreadsheet puts around cells, without touching those of strings.

use super::block::Row;
use super::cell::{names_result, value_of};
use crate::value::{Value, literal};

/// `rows` is not empty.
pub fn unquote(rows: &mut [Row]) {
    let is_quoted = |row: &Row| row.cells.iter().all(|cell| inside(cell).is_some());
    let has_header = is_quoted(&rows[0]) && is_header(rows);
    let is_all_quoted = has_header && rows.iter().all(is_quoted);
    for (index, row) in rows.iter_mut().enumerate() {
        for cell in &mut row.cells {
            let Some(text) = inside(cell).filter(|text| !text.is_empty()) else { continue };
            // Some programs quote only the cells that hold quotes.
            let held_quotes = cell.contains("\"\"")
                && literal::parse(cell).is_err()
                && matches!(literal::parse(&text), Ok(Value::Str(_) | Value::List(_)));
            if is_all_quoted || held_quotes || (has_header && index == 0) {
                *cell = text;
            }
        }
    }
}

/// A first row of quoted words is a header, and not an example of strings, if it ends in a result's
/// name or stands above a column of numbers or lists.
fn is_header(rows: &[Row]) -> bool {
    let value = |row: &Row, at: usize| {
        let cell = row.cells.get(at)?;
        value_of(inside(cell).as_deref().unwrap_or(cell).trim())
    };
    let (first, body) = (&rows[0], &rows[1..]);
    let mut columns = 0..first.cells.len();
    let is_typed = |at| !body.is_empty() && body.iter().all(|row| value(row, at).is_some());
    columns.clone().all(|at| value(first, at).is_none())
        && (first.cells.last().is_some_and(|cell| names_result(cell)) || columns.any(is_typed))
}

/// What is between a cell's quotes, where a quote may have been doubled.
fn inside(cell: &str) -> Option<String> {
    let text = cell.trim().strip_prefix('"')?.strip_suffix('"')?;
    let is_doubled = !text.replace("\"\"", "").contains('"');
    Some(if is_doubled { text.replace("\"\"", "\"") } else { text.to_owned() })
}
