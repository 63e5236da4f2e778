//! What every format says about a benchmark.

use crate::model::bench::{BenchReport, BenchSolution};
use crate::text::units;
use serde::Serialize;

pub fn summary(report: &BenchReport) -> String {
    let fastest: Vec<&str> =
        report.solutions.iter().filter(|row| row.fastest).map(BenchSolution::shown_name).collect();
    let at =
        report.size.map_or(String::new(), |size| format!(" (at size {})", units::grouped(size)));
    match (&fastest[..], &report.undecided) {
        ([], Some(why)) => format!("No solution could be named the fastest: {why}"),
        ([], None) => "No solution could be named the fastest".to_owned(),
        ([one], _) => format!("Fastest: {one}{at}"),
        _ => format!("Fastest, tied inside the noise: {}{at}", fastest.join(", ")),
    }
}

/// A benchmark's main table, which starts with the name and the verdict.
#[derive(Serialize)]
pub struct Ranking {
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

/// Columns that would be empty are left out.
pub fn ranking(report: &BenchReport) -> Ranking {
    type Cell = fn(&BenchSolution) -> Option<String>;
    let columns: [(&str, Cell); 9] = [
        ("Solution", |row| Some(row.shown_name().to_owned())),
        ("Verdict", |row| Some(row.verdict.to_string())),
        ("Speed", speed),
        ("Time grows", |row| row.growth.clone()),
        ("Exponent", |row| row.exponent.map(|exponent| format!("{exponent:.2}"))),
        ("Memory grows", |row| row.memory_growth.clone()),
        ("Largest size", largest),
        ("Start-up", |row| row.startup_ms.map(units::millis)),
        ("Note", |row| Some(notes(row).join("; ")).filter(|it| !it.is_empty())),
    ];
    let is_used = |(_, cell): &(_, Cell)| report.solutions.iter().any(|row| cell(row).is_some());
    let (headings, cells): (_, Vec<Cell>) = columns.into_iter().filter(is_used).unzip();
    let row = |row| cells.iter().map(|cell| cell(row).unwrap_or_default()).collect();
    Ranking { headings, rows: report.solutions.iter().map(row).collect() }
}

/// What ended a solution's curve, and why it has no growth.
pub fn notes(solution: &BenchSolution) -> Vec<String> {
    let doubt = solution.growth_doubt.as_ref().map(|why| format!("no growth is named, as {why}"));
    solution.note.iter().cloned().chain(doubt).collect()
}

/// `0.25`, `1.5`, `12`.
pub fn ratio(ratio: f64) -> String {
    match ratio {
        9.95.. => format!("{ratio:.0}"),
        0.995.. => format!("{ratio:.1}"),
        _ => format!("{ratio:.2}"),
    }
}

fn speed(solution: &BenchSolution) -> Option<String> {
    if solution.fastest {
        return Some("fastest".to_owned());
    }
    let times = match solution.relative? {
        large if large >= 9.95 => units::grouped(large.round() as u64),
        small => ratio(small),
    };
    let at = solution.relative_size.map(|size| format!(" at {}", units::grouped(size)));
    Some(format!("{times}× the time{}", at.unwrap_or_default()))
}

fn largest(solution: &BenchSolution) -> Option<String> {
    let point = solution.points.last()?;
    let (time, memory) = (units::millis(point.ms), units::kib(point.peak_kib));
    Some(format!("{}: {time}, {memory}", units::grouped(point.size)))
}
