//! The board's page. It has scripts of its own, and shares the parts and styles of the others.

use crate::model::board::{Board, Cell, Row};
use crate::model::report::Excerpt;
use crate::report::wording::board as wording;
use anyhow::Result;
use serde::Serialize;

const STYLE: &str =
    concat!(include_str!("page.css"), include_str!("tree.css"), include_str!("board.css"));
const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("units.js"),
    include_str!("tree.js"),
    include_str!("inspect.js"),
    include_str!("sources.js"),
    include_str!("board-problem.js"),
    include_str!("board.js"),
);

#[derive(Serialize)]
struct Data<'a> {
    summary: String,
    legend: Vec<(&'static str, &'static str)>,
    lack: String,
    no_member: &'static str,
    board: &'a Board,
    /// For each of the board's rows, what its JSON leaves out.
    words: Vec<RowWords<'a>>,
}

#[derive(Serialize)]
struct RowWords<'a> {
    heading: String,
    group: Option<&'a str>,
    cells: Vec<CellWords<'a>>,
}

#[derive(Serialize)]
struct CellWords<'a> {
    mark: String,
    facts: String,
    sentence: String,
    /// `right`, `survived`, `wrong`, `doubt` or `open`.
    state: &'static str,
    source: &'a Excerpt,
}

pub fn board(board: &Board) -> Result<String> {
    fn cell<'a>(row: &Row, cell: &'a Cell) -> CellWords<'a> {
        let state = match () {
            _ if cell.result.verdict.is_failure() => "wrong",
            _ if cell.is_questioned() => "doubt",
            _ if cell.is_right() && cell.has_survived() => "survived",
            _ if cell.is_right() => "right",
            _ => "open",
        };
        let (mark, facts, sentence) =
            (wording::mark(cell), wording::facts(cell), wording::sentence(row, cell));
        CellWords { mark, facts, sentence, state, source: &cell.source }
    }
    let words = board.problems.iter().map(|row| RowWords {
        heading: wording::title(row),
        group: wording::week(board, std::slice::from_ref(row)),
        cells: row.solutions.iter().map(|it| cell(row, it)).collect(),
    });
    let since = board.since.as_ref().map_or(String::new(), |since| format!(" since {since}"));
    let data = Data {
        summary: wording::summary(board) + &since,
        legend: wording::legend(board),
        lack: wording::lack(board),
        no_member: wording::NO_MEMBER,
        board,
        words: words.collect(),
    };
    super::page_with(&data, STYLE, SCRIPT)
}
