//! A board as Markdown, the latest week first.

use super::{Need, block, code, fitted, folded, table_head, table_row};
use crate::model::board::{Board, Cell, Row};
use crate::report::wording::{self, board as words};

pub fn board(board: &Board) -> String {
    let since = board.since.as_ref().map_or(String::new(), |it| format!(" since {}", code(it)));
    let mut pieces = vec![(Need::Summary, format!("## {}{since}\n", words::summary(board)))];
    for rows in board.weeks().rev() {
        pieces.push((Need::FailingTable, week(board, rows)));
    }
    let legend: Vec<String> =
        words::legend(board).iter().map(|(mark, meaning)| format!("`{mark}` {meaning}")).collect();
    pieces.push((Need::Summary, format!("\n{}\n", legend.join(", "))));
    pieces.extend(words::troubled(board).map(|(row, cell)| (Need::Surprise, failure(row, cell))));

    let item = |(about, note): (&str, &str)| {
        format!("- {}: {}\n", code(about), code(&note.replace('\n', " ")))
    };
    let notes: String = words::notes(board).into_iter().map(item).collect();
    if !notes.is_empty() {
        pieces.push((Need::Background, folded("Notes", false, &format!("\n{notes}"))));
    }
    if let Some(next) = &board.next {
        pieces.push((Need::Summary, format!("\n{}\n{}", words::lack(board), block(next))));
    }
    fitted(pieces)
}

fn week(board: &Board, rows: &[Row]) -> String {
    let mut out =
        words::week(board, rows).map_or(String::new(), |week| format!("\n### {}\n", code(week)));
    let members = board.columns(rows);
    let names: Vec<String> =
        members.iter().map(|it| code(it.unwrap_or(words::NO_MEMBER)).replace('|', "\\|")).collect();
    out += &table_head(
        &["Problem", "Cases"]
            .into_iter()
            .chain(names.iter().map(String::as_str))
            .collect::<Vec<_>>(),
    );
    for row in rows {
        let shown = |cell: &Cell| {
            let emphasis = if cell.failure().is_some() || cell.result.verdict.is_failure() {
                "**"
            } else {
                ""
            };
            format!("{emphasis}{}{emphasis} {}", words::mark(cell), words::facts(cell))
                .trim_end()
                .to_owned()
        };
        let cells =
            members.iter().map(|&it| row.cells_of(it).map(shown).collect::<Vec<_>>().join(", "));
        let cases = if row.cases == 0 { "none".to_owned() } else { row.cases.to_string() };
        out += &table_row(&[title(row), cases].into_iter().chain(cells).collect::<Vec<_>>());
    }
    out
}

/// A link comes from a page, so only a plain one is made a link.
fn title(row: &Row) -> String {
    let is_plain = |url: &&String| {
        url.starts_with("https://")
            && url.chars().all(|c| c.is_ascii_alphanumeric() || ":/.-_?=&%".contains(c))
    };
    let title = code(&words::title(row));
    row.url.as_ref().filter(is_plain).map_or(title.clone(), |url| format!("{title} [↗]({url})"))
}

fn failure(row: &Row, cell: &Cell) -> String {
    let mut body = cell.result.message.as_deref().map(block).unwrap_or_default();
    if let Some(failure) = cell.failure() {
        body.extend(failure.detail.message.as_deref().map(block));
        for (title, text) in wording::evidence(Some(&failure.input), Some(&failure.detail)) {
            body += &format!("\n{title}:\n{}", block(&text));
        }
    }
    body.extend(words::doubts(cell).as_deref().map(block));
    let title = if cell.stress.is_some() { "Counterexample" } else { "Smallest failure" };
    format!(
        "\n{} {}.\n{}",
        code(&cell.name),
        words::sentence(row, cell),
        folded(title, cell.change.is_some(), &body)
    )
}
