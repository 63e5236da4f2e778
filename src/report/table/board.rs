//! A board in the terminal: each week as a grid if that fits, and otherwise as a list.

use super::fields::{detail, field, input};
use super::layout::paragraph;
use super::paint::{BAD, BOLD, DIM, GOOD, OPEN, paint, style_of};
use crate::model::board::{Board, Cell, Row};
use crate::report::View;
use crate::report::wording::board as wording;
use crate::text::{self, count};

/// How many failures on cases, and how many doubtful findings, are shown without `--verbose`.
const MOST_FAILURES: usize = 8;
const MOST_NOTES: usize = 5;
const TITLE_WIDTH: usize = 34;
/// With less room for titles than this, a grid is no help.
const LEAST_TITLE_WIDTH: usize = 16;
const MEMBER_WIDTH: usize = 16;

/// Styled text, and its width.
type Piece = (String, usize);

pub fn render(board: &Board, View { width, verbose }: View) -> String {
    let mut out = String::new();
    for rows in board.weeks() {
        let week = text::escape(wording::week(board, rows).unwrap_or_default());
        out += &grid(board, rows, &week, width).unwrap_or_else(|| list(board, rows, &week, width));
        out += "\n";
    }
    out += &failures(board, width, verbose);
    out += &notes(board, width, verbose);

    let legend: Vec<String> =
        wording::legend(board).iter().map(|(mark, meaning)| format!("{mark} {meaning}")).collect();
    out.extend(
        flow(legend.iter().map(|it| (paint(DIM, it), text::width(it))), width)
            .into_iter()
            .map(|line| line + "\n"),
    );
    let since =
        board.since.as_ref().map_or(String::new(), |it| format!(" since {}", text::escape(it)));
    let style = if board.cells().any(|it| it.result.verdict.is_failure()) {
        BAD
    } else if board.cells().all(Cell::is_right) {
        GOOD
    } else {
        BOLD
    };
    out += &paragraph(&format!("{}{since}.", wording::summary(board)), width, style);
    if board.remembered > 0 {
        let line = format!(
            "Judged {} now and remembered {}; --fresh reruns all.",
            board.judged, board.remembered
        );
        out += &paragraph(&line, width, DIM);
    }
    if board.is_interrupted {
        out += &paragraph("Stress was interrupted. Run it again to go on.", width, OPEN);
    } else if !board.is_stressed
        && board.cells().any(|cell| cell.is_right() && !cell.has_survived())
    {
        out += &paragraph(
            "A few examples prove little: --stress looks for counterexamples.",
            width,
            DIM,
        );
    }
    if let Some(next) = &board.next {
        out +=
            &format!("{}  {}\n", paragraph(&wording::lack(board), width, OPEN), text::escape(next));
    }
    out
}

/// All of one member's solutions to a problem.
fn cells(row: &Row, member: Option<&str>) -> Piece {
    let piece = |cell: &Cell| {
        let (mark, facts) = (wording::mark(cell), wording::facts(cell));
        let style = match style_of(cell.result.verdict) {
            _ if cell.is_questioned() => OPEN,
            _ if cell.has_survived() => GOOD.bold(),
            style => style,
        };
        let facts = if facts.is_empty() { facts } else { format!(" {facts}") };
        (paint(style, &mark) + &facts, text::width(&mark) + text::width(&facts))
    };
    let (texts, widths): (Vec<String>, Vec<usize>) = row.cells_of(member).map(piece).unzip();
    (texts.join(", "), widths.iter().sum::<usize>() + 2 * widths.len().saturating_sub(1))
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

fn grid(board: &Board, rows: &[Row], week: &str, width: usize) -> Option<String> {
    let column = |member: &Option<&str>| {
        let name = member_name(*member);
        let mut pieces = vec![(paint(BOLD, &name), text::width(&name))];
        pieces.extend(rows.iter().map(|row| cells(row, *member)));
        pieces
    };
    let counts = ["cases".to_owned()].into_iter().chain(rows.iter().map(case_count));
    let mut columns: Vec<Vec<Piece>> = vec![counts.map(|it| (paint(DIM, &it), it.len())).collect()];
    columns.extend(board.columns(rows).iter().map(column));
    let widths: Vec<usize> =
        columns.iter().map(|it| it.iter().map(|piece| piece.1).max().unwrap_or(0)).collect();
    let room = width.checked_sub(widths.iter().map(|it| it + 2).sum())?.min(TITLE_WIDTH);

    let titles = [week.to_owned()]
        .into_iter()
        .chain(rows.iter().map(|it| text::escape(&wording::title(it))));
    let titles: Vec<String> = titles.collect();
    let widest = titles.iter().map(|it| text::width(it)).max().unwrap_or(0);
    // With room to spare, every week's columns start at the same place.
    let room = if board.weeks().nth(1).is_some() { room } else { room.min(widest) };
    if room < widest.min(LEAST_TITLE_WIDTH) || room < text::width(week).min(TITLE_WIDTH) {
        return None;
    }
    let line = |(index, title): (usize, &String)| {
        let title = text::pad(&text::cut(title, room), room);
        let mut line = if index == 0 && !week.is_empty() { paint(BOLD, &title) } else { title };
        for (column, width) in columns.iter().zip(&widths) {
            line += &format!("  {}{:pad$}", column[index].0, "", pad = width - column[index].1);
        }
        line.trim_end().to_owned() + "\n"
    };
    Some(titles.iter().enumerate().map(line).collect())
}

fn list(board: &Board, rows: &[Row], week: &str, width: usize) -> String {
    let mut out = if week.is_empty() { String::new() } else { paint(BOLD, week) + "\n" };
    for row in rows {
        let title = text::cut(&text::escape(&wording::title(row)), width - 14);
        let cases = match row.cases {
            _ if row.error.is_some() => "has a fault".to_owned(),
            0 => "no cases".to_owned(),
            cases => count(cases, "case"),
        };
        out += &format!("{title}  {}\n", paint(DIM, &cases));
        let named = |member: Option<&str>| {
            let (name, (cells, width)) = (member_name(member), cells(row, member));
            (format!("{name} {cells}"), text::width(&name) + 1 + width)
        };
        let pieces = board.columns(std::slice::from_ref(row)).into_iter().map(named);
        out.extend(flow(pieces, width - 4).iter().map(|line| format!("    {line}\n")));
    }
    out
}

/// Fills lines with pieces, breaking none.
fn flow(pieces: impl Iterator<Item = Piece>, width: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for (text, length) in pieces {
        match lines.last_mut().filter(|_| used + 3 + length <= width) {
            Some(line) => (*line, used) = (format!("{line}   {text}"), used + 3 + length),
            None => {
                lines.push(text);
                used = length;
            }
        }
    }
    lines
}

fn failures(board: &Board, width: usize, verbose: bool) -> String {
    let (mut out, mut on_cases, mut doubtful) = (String::new(), 0, 0);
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
        out += &format!("{}\n", paint(BOLD, &text::escape(&cell.name.replace('\u{2005}', " "))));
        out +=
            &paragraph(&format!("{}:", wording::sentence(row, cell)), width, anstyle::Style::new());
        out.extend(cell.result.message.as_ref().map(|message| field("why", message, width)));
        if let Some(failure) = cell.failure() {
            out.extend(failure.case.as_ref().map(|case| field("case", case, width)));
            out += &(input(&failure.input, width) + &detail(&failure.detail, width));
        }
        out.extend(wording::doubts(cell).map(|doubts| field("doubtful", &doubts, width)));
        out += "\n";
    }
    for (seen, what) in [(on_cases, "failed"), (doubtful, "in doubt")] {
        if seen > MOST_FAILURES && !verbose {
            let more = seen - MOST_FAILURES;
            let line = format!("{more} more {what}; --verbose or --output board.html shows each.");
            out += &(paragraph(&line, width, DIM) + "\n");
        }
    }
    out
}

/// Each remark once, with what it is about.
fn notes(board: &Board, width: usize, verbose: bool) -> String {
    let mut notes: Vec<(&str, Vec<&str>)> = Vec::new();
    for (about, note) in wording::notes(board) {
        match notes.iter_mut().find(|it| it.0 == note) {
            Some((_, subjects)) => subjects.push(about),
            None => notes.push((note, vec![about])),
        }
    }
    let (mut out, shown) = (String::new(), if verbose { notes.len() } else { MOST_NOTES });
    for (note, subjects) in notes.iter().take(shown) {
        let about = match subjects.len() {
            length if length > 2 && !verbose => format!("{} and {} more", subjects[0], length - 1),
            _ => subjects.join(", "),
        };
        let line = format!("{about}: {}", note.replace('\n', " ")).replace('\u{2005}', " ");
        out += &paragraph(&text::escape(&line), width, OPEN);
    }
    if notes.len() > shown {
        out += &paragraph(
            &format!("--verbose shows {}.", count(notes.len() - shown, "more note")),
            width,
            DIM,
        );
    }
    if out.is_empty() { out } else { out + "\n" }
}
