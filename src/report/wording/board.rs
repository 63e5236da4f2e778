//! What every format says about a board.

use crate::model::Verdict;
use crate::model::board::{Board, Cell, Change, Row, StressResult};
use crate::text::{count, units};
use std::collections::HashSet;

/// The heading of the column for solutions whose member is not known.
pub const NO_MEMBER: &str = "(unknown)";

/// Each mark that a cell can have, and what it means.
const MARKS: [(&str, &str); 6] = [
    ("AC", "passed its cases"),
    ("AC+", "passed, and survived stress"),
    ("AC?", "passed, but stress raises a doubt"),
    ("+", "no cases, but survived stress"),
    ("?", "no cases, and stress raises a doubt"),
    ("·", "not judged"),
];
const FASTEST: &str = "★";
const NOTED: &str = "†";
const UNPLACED: &str = "no problem could be told; name one under [board.problems] in thumbwar.toml";

/// The short form of a cell's verdict.
pub fn mark(cell: &Cell) -> String {
    let stress = if cell.has_survived() {
        "+"
    } else if cell.is_questioned() {
        "?"
    } else {
        ""
    };
    match cell.result.verdict {
        Verdict::Skipped if stress.is_empty() => "·".to_owned(),
        Verdict::Skipped => stress.to_owned(),
        verdict => format!("{verdict}{stress}"),
    }
}

/// What follows the mark: the time, the star of the fastest, and the change.
pub fn facts(cell: &Cell) -> String {
    let time = cell.time_ms.filter(|_| cell.result.verdict != Verdict::Tle).map(units::millis);
    let (star, change) = (cell.is_fastest.then_some(FASTEST), cell.change.map(change));
    let noted = (!cell.result.notes.is_empty()).then_some(NOTED);
    // A bare dot is easy to overlook, so it has the language beside it.
    let extension = cell
        .name
        .rsplit_once('.')
        .map(|it| it.1)
        .filter(|it| it.chars().all(char::is_alphanumeric));
    let language = extension.filter(|_| cell.result.verdict == Verdict::Skipped);
    [time.as_deref().or(language), star, noted, change]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn change(change: Change) -> &'static str {
    match change {
        Change::New => "new",
        Change::Fixed => "fixed",
        Change::Broken => "broken",
        Change::Changed => "changed",
    }
}

/// The marks that the board uses, each with its meaning.
pub fn legend(board: &Board) -> Vec<(&'static str, &'static str)> {
    let mut used: HashSet<String> = board.cells().map(mark).collect();
    if board.cells().any(|it| it.result.verdict == Verdict::Unchecked) {
        used.insert(Verdict::Unchecked.to_string());
    }
    let others = Verdict::ALL.into_iter().skip(1).map(|it| (it.code(), it.meaning()));
    let mut legend: Vec<_> =
        MARKS.into_iter().chain(others).filter(|it| used.contains(it.0)).collect();
    if board.cells().any(|it| it.is_fastest) {
        legend.push((FASTEST, "fastest right solution"));
    }
    if board.cells().any(|it| !it.result.notes.is_empty()) {
        legend.push((NOTED, "has a note"));
    }
    legend
}

/// A row's title, with its id. It is users' text.
pub fn title(row: &Row) -> String {
    match (&row.id, &row.title) {
        (Some(id), Some(title)) => format!("{id} {title}"),
        (Some(id), None) => row.site.map_or(id.clone(), |site| format!("{site} {id}")),
        (None, title) => title.as_ref().unwrap_or(&row.name).clone(),
    }
}

pub fn week<'a>(board: &Board, rows: &'a [Row]) -> Option<&'a str> {
    let has_weeks = board.problems.first().is_some_and(|row| row.week.is_some());
    rows.first()?.week.as_deref().or(has_weeks.then_some("No week yet"))
}

/// What follows a solution's name, in our own words.
pub fn sentence(row: &Row, cell: &Cell) -> String {
    let (result, cases) = (&cell.result, count(row.cases, "case"));
    let passes = match row.cases {
        0 => "has no cases".to_owned(),
        all if result.passed < all => format!("passes {} of {cases}", result.passed),
        _ => format!("passes {cases}"),
    };
    let Some(stress) = &cell.stress else {
        return match result.verdict {
            Verdict::Skipped if row.error.is_some() => {
                "was not judged, since its problem has a fault".into()
            }
            Verdict::Skipped if result.message.is_none() && row.cases == 0 => {
                "was not judged, since its problem has no cases".into()
            }
            Verdict::Skipped => "could not run here".into(),
            Verdict::Ac => format!("{passes}, and has been checked no further"),
            Verdict::Unchecked if result.message.is_some() => "cannot be run offline".into(),
            Verdict::Unchecked => format!("{passes}; the others could not be checked"),
            verdict if result.is_expected => format!("fails as expected ({verdict})"),
            verdict if result.message.is_some() => format!("did not build or start ({verdict})"),
            verdict => format!("fails {} of {cases} ({verdict})", result.failed.len()),
        };
    };
    let verdict = stress.counterexample.as_ref().map_or(result.verdict, |it| it.verdict);
    let input = if stress.is_doubtful { "this input, which may be invalid" } else { "this input" };
    match stress.result {
        StressResult::Survived if !stress.assumed.is_empty() => format!(
            "{passes}, and survived stress on {} within guessed bounds",
            count(stress.inputs, "input")
        ),
        StressResult::Survived => {
            format!("{passes}, and survived stress on {}", count(stress.inputs, "input"))
        }
        StressResult::Failed => format!("{passes}, but fails ({verdict}) on {input}"),
        StressResult::Suspect => format!("{passes}, but is outvoted ({verdict}) on {input}"),
        StressResult::Disputed => {
            format!("{passes}, but differs from others, with no majority, on {input}")
        }
    }
}

/// Why a cell's counterexample may be invalid, if it may.
pub fn doubts(cell: &Cell) -> Option<String> {
    let stress = cell.stress.as_ref().filter(|it| it.is_doubtful)?;
    Some(super::stress::doubts(&stress.unread, &stress.assumed))
}

/// The solutions that need a look, the latest week's first.
pub fn troubled(board: &Board) -> impl Iterator<Item = (&Row, &Cell)> {
    let cells = board
        .weeks()
        .rev()
        .flatten()
        .flat_map(|row| row.solutions.iter().map(move |cell| (row, cell)));
    cells.filter(|(_, cell)| {
        (cell.result.verdict.is_failure() || cell.is_questioned())
            && !cell.result.is_expected
            && (board.since.is_none() || cell.change.is_some() || cell.stress.is_some())
    })
}

/// Each remark that is no failure, after the name of the source or the problem that it is about.
pub fn notes(board: &Board) -> Vec<(&str, &str)> {
    let mut notes: Vec<(&str, &str)> = board.unplaced.iter().map(|it| (&**it, UNPLACED)).collect();
    for row in &board.problems {
        notes.extend(row.error.iter().map(|error| (&*row.name, &**error)));
    }
    for cell in board.cells().filter(|cell| cell.result.verdict.is_undecided()) {
        notes.extend(cell.result.message.iter().map(|why| (&*cell.name, &**why)));
    }
    for row in &board.problems {
        notes.extend(row.notes.iter().map(|note| (&*row.name, &**note)));
    }
    for cell in board.cells() {
        notes.extend(cell.result.notes.iter().map(|note| (&*cell.name, &**note)));
    }
    notes
}

pub fn summary(board: &Board) -> String {
    let cells = |is: &dyn Fn(&Cell) -> bool| board.cells().filter(|cell| is(cell)).count();
    let listed = |counts: Vec<(usize, &str)>| {
        let parts = counts
            .into_iter()
            .filter(|it| it.0 > 0)
            .map(|(number, what)| format!("{} {what}", units::grouped(number)));
        parts.collect::<Vec<_>>().join(", ")
    };
    if board.since.is_some() {
        let kinds = [Change::New, Change::Fixed, Change::Broken, Change::Changed];
        let words = kinds.map(|kind| {
            let is_failing =
                |cell: &Cell| cell.change == Some(kind) && cell.result.verdict.is_failure();
            match cells(&is_failing) {
                failing @ 1.. if kind != Change::Broken => {
                    format!("{} ({failing} failing)", change(kind))
                }
                _ => change(kind).to_owned(),
            }
        });
        let counts = kinds.map(|kind| cells(&|cell| cell.change == Some(kind)));
        return match listed(counts.into_iter().zip(words.iter().map(String::as_str)).collect()) {
            none if none.is_empty() => "No solution has changed".to_owned(),
            some => format!("Solutions: {some}"),
        };
    }
    let counts = listed(vec![
        (cells(&|cell| cell.is_right() && !cell.has_survived()), "passed"),
        (cells(&|cell| cell.is_right() && cell.has_survived()), "passed and survived stress"),
        (cells(&|cell| cell.result.verdict.is_failure()), "failed"),
        (cells(&Cell::is_questioned), "in doubt"),
        (cells(&|cell| cell.result.verdict.is_undecided() && !cell.is_questioned()), "not judged"),
    ]);
    let [members, problems, solutions] = [
        (board.members.len(), "member"),
        (board.problems.len(), "problem"),
        (cells(&|_| true), "solution"),
    ]
    .map(|(number, noun)| count(number, noun));
    format!("{members}, {problems}, {solutions}: {counts}")
}

/// What leads up to `Board::next`.
pub fn lack(board: &Board) -> String {
    let lacking: Vec<&Row> = board.problems.iter().filter(|row| row.lacks_cases()).collect();
    let have = format!(
        "{} {} no cases",
        count(lacking.len(), "problem"),
        if lacking.len() == 1 { "has" } else { "have" }
    );
    match lacking.iter().filter(|row| row.can_be_downloaded).count() {
        0 => format!(
            "{have}, and downloads serve only Programmers and LeetCode. For each, copy its page and paste it into:"
        ),
        all if all == lacking.len() => format!("{have}. To get them:"),
        some => format!("{have}. To get those of up to {some}, from Programmers and LeetCode:"),
    }
}
