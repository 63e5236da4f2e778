//! GitHub-flavoured Markdown. Users' text appears only as code, where it can make no link,
//! mention or markup.

mod board;

pub use board::board;

use super::outline::Outline;
use super::wording;
use crate::model::Verdict;
use crate::model::bench::BenchReport;
use crate::model::report::{ProblemReport, Report, SolutionReport};
use crate::text::{self, units};

/// GitHub drops a step summary of more than 1 MiB whole.
const MOST_BYTES: usize = 1_000_000;
const MOST_BLOCK_BYTES: usize = 4000;
const MOST_INLINE_COLUMNS: usize = 200;
/// With more cases than this, a row of marks is no longer readable.
const MOST_MARKS: usize = 50;

/// What is kept first when not everything fits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Summary,
    FailingTable,
    Surprise,
    Table,
    Background,
}

pub fn judge(report: &Report) -> String {
    let mut pieces = vec![(Need::Summary, format!("## {}\n", wording::summary(report)))];
    for broken in &report.broken {
        let (name, why) = (code(&broken.name), block(&broken.error.to_string()));
        pieces.push((Need::FailingTable, format!("\n### {name} could not be judged\n{why}")));
    }
    for problem in &report.problems {
        let all_ok = problem.solutions.iter().all(|solution| solution.ok);
        let need = if all_ok { Need::Table } else { Need::FailingTable };
        let marks = problem.cases.len() <= MOST_MARKS;
        let mut headings = vec!["Solution", "Verdict", "Passed", "Slowest", "Memory"];
        headings.extend(marks.then_some("Cases"));
        pieces.push((need, heading(problem) + &table_head(&headings)));
        for solution in &problem.solutions {
            pieces.push((need, table_row(&cells(solution)[..headings.len()])));
        }
        pieces.push((need, notes(problem)));
        for solution in &problem.solutions {
            let need = if solution.ok { Need::Background } else { Need::Surprise };
            pieces.extend(failure(problem, solution).map(|failure| (need, failure)));
        }
    }
    fitted(pieces)
}

pub fn bench(report: &BenchReport) -> String {
    let ranking = wording::bench::ranking(report);
    let title = titled(&report.problem, report.title.as_deref());
    let head = format!("## Growth of {title}\n{}", table_head(&ranking.headings));
    let mut pieces = vec![(Need::Summary, head)];
    for row in &ranking.rows {
        let cell = |(cell, heading): (&String, &&str)| match *heading {
            // A note can quote a solution's own words.
            "Solution" | "Note" => code(cell),
            _ => text::escape(cell),
        };
        let cells: Vec<String> = row.iter().zip(&ranking.headings).map(cell).collect();
        pieces.push((Need::Table, table_row(&cells)));
    }
    if let Some(why) = &report.undecided {
        pieces.push((Need::Table, format!("\nNone is named the fastest:\n{}", block(why))));
    }
    if report.solutions.iter().filter(|solution| solution.fastest).count() > 1 {
        pieces.push((Need::Table, "\nThose marked fastest tie inside the noise.\n".to_owned()));
    }
    for solution in report.solutions.iter().filter(|solution| !solution.points.is_empty()) {
        let mut table = table_head(&["Size", "Median", "Quartiles", "Runs", "Peak memory"]);
        for point in &solution.points {
            table += &table_row(&[
                units::grouped(point.size),
                units::millis(point.ms),
                format!("{} – {}", units::millis(point.low_ms), units::millis(point.high_ms)),
                point.runs.to_string(),
                units::kib(point.peak_kib),
            ]);
        }
        let title = format!("\n{}\n", code(solution.shown_name()));
        pieces.push((Need::Background, title + &folded("Measurements", false, &table)));
    }
    fitted(pieces)
}

pub fn outline(outline: &Outline) -> String {
    let mut pieces =
        vec![(Need::Summary, format!("## {} · {}\n", code(&outline.problem), outline.summary))];
    for section in &outline.sections {
        let panes =
            section.panes.iter().map(|(title, text)| format!("\n{title}:\n{}", block(text)));
        let heading = format!("\n### {}{}\n", code(&section.subject), section.sentence);
        pieces.push((Need::Surprise, heading + &panes.collect::<String>()));
    }
    pieces.push((Need::Summary, block(&outline.remarks.join("\n"))));
    fitted(pieces)
}

/// Joins the pieces in order, leaving out the least needed if they are too long.
fn fitted(pieces: Vec<(Need, String)>) -> String {
    let mut kept: Vec<usize> = (0..pieces.len()).collect();
    kept.sort_by_key(|&at| pieces[at].0);
    let mut bytes = 0;
    kept.retain(|&at| {
        bytes += pieces[at].1.len();
        bytes <= MOST_BYTES
    });
    kept.sort_unstable();
    let mut document: String = kept.iter().map(|&at| pieces[at].1.as_str()).collect();
    if kept.len() < pieces.len() {
        document += "\nSome results are left out to stay under 1 MiB. `--format html` has all.\n";
    }
    document
}

fn titled(name: &str, title: Option<&str>) -> String {
    [name].into_iter().chain(title).map(code).collect::<Vec<_>>().join(" · ")
}

fn heading(problem: &ProblemReport) -> String {
    format!(
        "\n### {}\n\n{} · {}, {}\n",
        titled(&problem.name, problem.title.as_deref()),
        text::count(problem.cases.len(), if problem.partial { "selected case" } else { "case" }),
        units::millis(problem.time_limit_ms),
        units::kib(problem.memory_limit_kib),
    )
}

fn cells(solution: &SolutionReport) -> [String; 6] {
    let (sign, remark) = (wording::sign(solution), wording::remark(solution));
    // An expectation's name can come from a package's own files.
    let remark: String =
        remark.chars().filter(|&c| c.is_alphanumeric() || ", /_".contains(c)).collect();
    let verdict = format!("{sign} {}{remark}", solution.verdict);
    [
        code(solution.shown_name()),
        if solution.ok { verdict } else { format!("**{verdict}**") },
        format!("{}/{}", solution.count(Verdict::Ac), solution.runs.len()),
        wording::slowest(solution).unwrap_or_default().replace('>', "&gt;"),
        solution.peak_kib().map(units::kib).unwrap_or_default(),
        code(&solution.runs.iter().map(|run| run.verdict.mark()).collect::<String>()),
    ]
}

/// A list of the notes on the problem and on each of its solutions.
fn notes(problem: &ProblemReport) -> String {
    let own = problem.notes.iter().map(|note| format!("- {}\n", code(note)));
    let of_rows = problem.solutions.iter().flat_map(|row| {
        row.notes.iter().map(|note| format!("- {}: {}\n", code(row.shown_name()), code(note)))
    });
    let list: String = own.chain(of_rows).collect();
    if list.is_empty() { list } else { format!("\n{list}") }
}

/// Why the solution could not run, or its smallest failing case.
fn failure(problem: &ProblemReport, solution: &SolutionReport) -> Option<String> {
    let name = code(solution.shown_name());
    if let Some(message) = &solution.message {
        return Some(format!("\n{name}: {}.\n{}", solution.verdict.meaning(), block(message)));
    }
    let index = problem.smallest_failure(solution)?;
    let (run, case) = (&solution.runs[index], problem.case_details.get(index));
    let mut body = wording::message(solution, run).map(block).unwrap_or_default();
    let explanation = case.and_then(|case| Some(("Explanation", case.explanation.clone()?)));
    let evidence = wording::evidence(case.map(|case| &case.input), run.detail.as_deref());
    for (title, text) in evidence.into_iter().chain(explanation) {
        body += &format!("\n{title}:\n{}", block(&text));
    }
    let failures = solution.runs.iter().filter(|run| run.verdict.is_failure()).count();
    let lead = match failures {
        1 => format!("{name} fails {}.", code(&run.case)),
        _ => format!("{name} fails {failures} cases. The smallest is {}.", code(&run.case)),
    };
    let title = format!("{}: {}", run.verdict, run.verdict.meaning());
    Some(format!("\n{lead}\n{}", folded(&title, !solution.ok, &body)))
}

fn folded(title: &str, open: bool, body: &str) -> String {
    let open = if open { " open" } else { "" };
    format!("\n<details{open}><summary>{title}</summary>\n{body}\n</details>\n")
}

fn table_head(headings: &[&str]) -> String {
    format!("\n| {} |\n|{}\n", headings.join(" | "), " --- |".repeat(headings.len()))
}

fn table_row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
    format!("| {} |\n", cells.join(" | "))
}

/// More backticks than `text` has in a row, and no fewer than `least`.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn code(text: &str) -> String {
    let text = text::cut(&text::escape(text), MOST_INLINE_COLUMNS);
    let fence = fence(&text, 1);
    match fence.len() {
        _ if text.is_empty() => text,
        1 => format!("`{text}`"),
        _ => format!("{fence} {text} {fence}"),
    }
}

fn block(whole: &str) -> String {
    let start = text::head(whole, MOST_BLOCK_BYTES);
    let text = wording::escape_block(start) + if start.len() < whole.len() { "…" } else { "" };
    let fence = fence(&text, 3);
    format!("\n{fence}text\n{text}\n{fence}\n")
}
