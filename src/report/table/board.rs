//! A board in the terminal: each week as a grid if that fits, and otherwise as a list.

use super::paint::{BAD, BOLD, DIM, GOOD, OPEN, name, paint, style_of};
use super::screen::Screen;
use crate::model::board::{Board, Cell, Row};
use crate::report::wording::board as wording;
use crate::text::{self, count};

/// How many failures on cases, and how many doubtful findings, are shown without `--verbose`.
const MOST_FAILURES: usize = 8;
const MOST_NOTES: usize = 5;
const TITLE_WIDTH: usize = 34;
/// With less room for titles than this, a grid is no help.
const LEAST_TITLE_WIDTH: usize = 16;
const MEMBER_WIDTH: usize = 16;

pub fn render(out: &mut Screen, board: &Board, verbose: bool) {
    for rows in board.weeks() {
        let week = text::escape(wording::week(board, rows).unwrap_or_default());
        match grid(board, rows, &week, out.width) {
            Some(lines) => lines.into_iter().for_each(|line| out.line(line)),
            None => list(out, board, rows, &week),
        }
        out.line("");
    }
    failures(out, board, verbose);
    notes(out, board, verbose);

    let legend = wording::legend(board).into_iter();
    flow(out, "", legend.map(|(mark, meaning)| paint(DIM, format!("{mark} {meaning}"))));
    let since = board.since.as_ref().map_or(String::new(), |it| format!(" since {it}"));
    let style = match board.cells().any(|it| it.result.verdict.is_failure()) {
        true => BAD,
        false if board.cells().all(Cell::is_right) => GOOD,
        false => BOLD,
    };
    out.paragraph(style, format!("{}{since}.", wording::summary(board)));
    if let Board { judged, remembered: remembered @ 1.., .. } = board {
        let line = format!("Judged {judged} now and remembered {remembered}; --fresh reruns all.");
        out.paragraph(DIM, line);
    }
    if board.is_interrupted {
        out.paragraph(OPEN, "Stress was interrupted. Run it again to go on.");
    } else if !board.is_stressed && board.cells().any(|it| it.is_right() && !it.has_survived()) {
        out.paragraph(DIM, "A few examples prove little: --stress looks for counterexamples.");
    }
    if let Some(next) = &board.next {
        out.paragraph(OPEN, wording::lack(board));
        out.line(format!("  {}", text::escape(next)));
    }
}

/// The columns that styled text takes.
fn width_of(styled: &str) -> usize {
    anstream::adapter::strip_str(styled).map(text::width).sum()
}

/// All of one member's solutions to a problem.
fn cells(row: &Row, member: Option<&str>) -> String {
    let shown = |cell: &Cell| {
        let style = match style_of(cell.result.verdict) {
            _ if cell.is_questioned() => OPEN,
            _ if cell.has_survived() => GOOD.bold(),
            style => style,
        };
        let (mark, facts) = (paint(style, wording::mark(cell)), wording::facts(cell));
        format!("{mark} {facts}").trim_end().to_owned()
    };
    row.cells_of(member).map(shown).collect::<Vec<_>>().join(", ")
}

fn member_name(member: Option<&str>) -> String {
    text::cut(&text::escape(member.unwrap_or(wording::NO_MEMBER)), MEMBER_WIDTH)
}

fn case_count(row: &Row) -> String {
    match row.cases {
        _ if row.error.is_some() => "fault".to_owned(),
        0 => "none".to_owned(),
        cases => cases.to_string(),
    }
}

/// The lines of a week's grid, if that fits.
fn grid(board: &Board, rows: &[Row], week: &str, width: usize) -> Option<Vec<String>> {
    let column = |heading: String, cell: &dyn Fn(&Row) -> String| -> Vec<String> {
        [heading].into_iter().chain(rows.iter().map(cell)).collect()
    };
    let mut columns = vec![column(paint(DIM, "cases"), &|row| paint(DIM, case_count(row)))];
    for member in board.columns(rows) {
        columns.push(column(paint(BOLD, member_name(member)), &|row| cells(row, member)));
    }
    let widest = |column: &Vec<String>| column.iter().map(|it| width_of(it)).max().unwrap_or(0);
    let widths: Vec<usize> = columns.iter().map(widest).collect();
    let room = width.checked_sub(widths.iter().map(|it| it + 2).sum())?.min(TITLE_WIDTH);

    let titles = column(week.to_owned(), &|row| text::escape(&wording::title(row)));
    // With room to spare, every week's columns start at the same place.
    let room = if board.weeks().nth(1).is_some() { room } else { room.min(widest(&titles)) };
    if room < widest(&titles).min(LEAST_TITLE_WIDTH) || room < text::width(week).min(TITLE_WIDTH) {
        return None;
    }
    let line = |(index, title): (usize, &String)| {
        let title = text::pad(&text::cut(title, room), room);
        let mut line = if index == 0 && !week.is_empty() { paint(BOLD, title) } else { title };
        for (column, width) in columns.iter().zip(&widths) {
            let cell = &column[index];
            line += &format!("  {cell}{}", " ".repeat(width - width_of(cell)));
        }
        line.trim_end().to_owned()
    };
    Some(titles.iter().enumerate().map(line).collect())
}

fn list(out: &mut Screen, board: &Board, rows: &[Row], week: &str) {
    if !week.is_empty() {
        out.line(paint(BOLD, week));
    }
    for row in rows {
        let title = text::cut(&text::escape(&wording::title(row)), out.width - 14);
        let cases = match row.cases {
            _ if row.error.is_some() => "has a fault".to_owned(),
            0 => "no cases".to_owned(),
            cases => count(cases, "case"),
        };
        out.line(format!("{title}  {}", paint(DIM, cases)));
        let members = board.columns(std::slice::from_ref(row)).into_iter();
        flow(out, "    ", members.map(|it| format!("{} {}", member_name(it), cells(row, it))));
    }
}

/// Fills lines with styled pieces, breaking none.
fn flow(out: &mut Screen, indent: &str, pieces: impl Iterator<Item = String>) {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut().filter(|line| width_of(line) + 3 + width_of(&piece) <= out.width) {
            Some(line) => *line += &format!("   {piece}"),
            None => lines.push(format!("{indent}{piece}")),
        }
    }
    lines.into_iter().for_each(|line| out.line(line));
}

fn failures(out: &mut Screen, board: &Board, verbose: bool) {
    let (mut on_cases, mut doubtful) = (0, 0);
    let mut troubled: Vec<_> = wording::troubled(board).collect();
    // What is sure comes last, where the terminal still shows it.
    troubled.sort_by_key(|(_, cell)| cell.stress.as_ref().is_none_or(|it| !it.is_doubtful));
    for (row, cell) in troubled {
        let seen = match &cell.stress {
            None => &mut on_cases,
            Some(stress) if stress.is_doubtful => &mut doubtful,
            Some(_) => &mut 0,
        };
        *seen += 1;
        if *seen > MOST_FAILURES && !verbose {
            continue;
        }
        out.line(name(&cell.name.replace('\u{2005}', " ")));
        out.paragraph(anstyle::Style::new(), wording::sentence(row, cell) + ":");
        out.field("why", cell.result.message.as_deref());
        if let Some(failure) = cell.failure() {
            out.field("case", failure.case.as_deref());
            out.start_of("input", &failure.input);
            out.detail(&failure.detail);
        }
        out.field("doubtful", wording::doubts(cell).as_deref());
        out.line("");
    }
    for (seen, what) in [(on_cases, "failed"), (doubtful, "in doubt")] {
        if seen > MOST_FAILURES && !verbose {
            let more = seen - MOST_FAILURES;
            let line = format!("{more} more {what}; --verbose or --output board.html shows each.");
            out.paragraph(DIM, line);
            out.line("");
        }
    }
}

/// Each remark once, with what it is about.
fn notes(out: &mut Screen, board: &Board, verbose: bool) {
    let mut notes: Vec<(&str, Vec<&str>)> = Vec::new();
    for (about, note) in wording::notes(board) {
        match notes.iter_mut().find(|it| it.0 == note) {
            Some((_, subjects)) => subjects.push(about),
            None => notes.push((note, vec![about])),
        }
    }
    let shown = if verbose { notes.len() } else { MOST_NOTES };
    for (note, subjects) in notes.iter().take(shown) {
        let named = if subjects.len() > 2 && !verbose { 1 } else { subjects.len() };
        let line = format!("{}: {}", text::first_few(subjects, named), note.replace('\n', " "));
        out.paragraph(OPEN, line.replace('\u{2005}', " "));
    }
    if notes.len() > shown {
        let rest = count(notes.len() - shown, "more note");
        out.paragraph(DIM, format!("--verbose shows {rest}."));
    }
    if !notes.is_empty() {
        out.line("");
    }
}
