//! One row for each solution, with a mark for each case.

use super::paint::{BAD, BOLD, DIM, GOOD, OPEN, paint, style_of};
use crate::model::report::{ProblemReport, Run, SolutionReport};
use crate::model::{Goal, Verdict};
use crate::text::{self, units};
use std::fmt::Write;

/// The columns of the time and the memory, with the gaps before them.
const FIGURES: usize = 17;
const AS_EXPECTED: &str = ", as expected";
const FEWEST_MARKS: usize = 10;

pub fn label(solution: &SolutionReport) -> String {
    text::escape(solution.shown_name())
}

pub fn render(problem: &ProblemReport, width: usize) -> String {
    let mut rows: Vec<&SolutionReport> = problem.solutions.iter().collect();
    rows.sort_by_key(|row| row.verdict != Verdict::Ac);
    let cases = problem.cases.len().max(1);
    let widest = |cell: &dyn Fn(&SolutionReport) -> String| {
        rows.iter().map(|row| text::width(&cell(row))).max().unwrap_or(0)
    };
    let passes_width = (2 * cases.to_string().len() + 1).max("passed".len());
    let room = width
        .saturating_sub(2 + 2 + 1 + passes_width + FIGURES + 2 + widest(&|row| outcome(row).1));
    let name_width = widest(&label)
        .max("solution".len())
        .min(room.saturating_sub(cases.min(FEWEST_MARKS)).max(8));
    let per_mark = cases.div_ceil(room.saturating_sub(name_width).max(5));
    let marks_width = cases.div_ceil(per_mark).max("cases".len());

    let is_roomy = room >= name_width + marks_width + AS_EXPECTED.len();

    let header = format!(
        "  {}  {:marks_width$} {:>passes_width$} {:>8} {:>7}",
        text::pad("solution", name_width),
        "cases",
        "passed",
        "slowest",
        "memory"
    );
    let mut out = paint(DIM, &header) + "\n";
    for row in rows {
        let groups = row.runs.chunks(per_mark).map(|runs| worst(row, runs)).collect::<Vec<_>>();
        let marks: String = groups
            .chunk_by(|a, b| a == b)
            .map(|same| paint(style_of(same[0]), &same[0].mark().to_string().repeat(same.len())))
            .collect();
        let name = text::pad(&text::cut_start(&label(row), name_width), name_width);
        let (filler, passes) = (
            " ".repeat(marks_width.saturating_sub(groups.len())),
            format!("{}/{}", row.count(Verdict::Ac), row.runs.len()),
        );
        let (style, mut outcome) = outcome(row);
        if is_roomy && row.ok && row.verdict.is_fault() {
            outcome += AS_EXPECTED;
        }
        let memory = row.peak_kib().map_or("-".into(), units::kib);
        let _ = writeln!(
            out,
            "  {name}  {marks}{filler} {passes:>passes_width$} {:>8} {memory:>7}  {}",
            slowest(row),
            paint(style, &outcome)
        );
        for note in &row.notes {
            let lines = text::wrap(&text::escape(note), width.saturating_sub(6).max(20));
            for (lead, line) in ["└"].into_iter().chain(std::iter::repeat(" ")).zip(lines) {
                let _ = writeln!(out, "    {}", paint(OPEN, &format!("{lead} {line}")));
            }
        }
    }
    if per_mark > 1 {
        out += &(paint(
            DIM,
            &format!("  Each mark is the worst of {per_mark} cases; --verbose shows them all."),
        ) + "\n");
    }
    out
}

/// The verdict that stands for several runs: a surprise, then a failure, then a gap.
fn worst(row: &SolutionReport, runs: &[Run]) -> Verdict {
    let rank = |run: &&Run| {
        (
            row.expected.permits(&run.case, run.verdict),
            !run.verdict.is_failure(),
            !run.verdict.is_open(),
        )
    };
    runs.iter().min_by_key(rank).map_or(Verdict::Skipped, |run| run.verdict)
}

fn slowest(row: &SolutionReport) -> String {
    if row.count(Verdict::Tle) > 0 {
        return format!("> {}", units::millis(row.time_limit_ms));
    }
    row.slowest_ms().map_or("-".into(), units::millis)
}

fn outcome(row: &SolutionReport) -> (anstyle::Style, String) {
    let (verdict, expected) = (row.verdict, text::escape(&row.expected.goal.to_string()));
    match (row.ok, verdict) {
        (true, _) if verdict.is_open() => (OPEN, format!("{} {verdict}", verdict.mark())),
        (true, Verdict::Ac) if row.expected.is_accepted() => (GOOD, "✓ AC".into()),
        (true, Verdict::Ac) => (GOOD, "✓ AC on these".into()),
        (true, _) => (GOOD, format!("✓ {verdict}")),
        (false, _) if row.expected.is_accepted() || verdict.is_open() => {
            (BAD, format!("✗ {verdict}"))
        }
        (false, _) if Goal::Verdict(verdict) == row.expected.goal => {
            (BAD, format!("✗ not only {verdict}"))
        }
        (false, _) => (BAD, format!("✗ {verdict}, not {expected}")),
    }
}

/// Every run on a line of its own, with its figures.
pub fn every_run(problem: &ProblemReport, width: usize) -> String {
    let widest =
        problem.cases.iter().map(|name| text::width(&text::escape(name))).max().unwrap_or(0);
    let case_width = widest.clamp(4, width.saturating_sub(50).max(4));
    let mut out = String::new();
    for row in &problem.solutions {
        let _ = writeln!(out, "\n{}", paint(BOLD, &text::escape(&row.name)));

        let header = format!(
            "  {:case_width$}  {:9} {:>8} {:>8} {:>8} {:>8}",
            "case", "verdict", "cpu", "wall", "call", "memory"
        );
        let _ = writeln!(out, "{}", paint(DIM, &header));
        for run in &row.runs {
            let case =
                text::pad(&text::cut_start(&text::escape(&run.case), case_width), case_width);
            let (style, cost) = (style_of(run.verdict), run.cost);
            if !run.was_run() {
                let _ = writeln!(out, "  {case}  {}", paint(style, run.verdict.code()));
                continue;
            }
            let [cpu, wall, call] = [Some(cost.cpu_ms), Some(cost.wall_ms), cost.call_ms]
                .map(|ms| ms.map_or("-".into(), units::millis));
            let verdict = paint(style, &format!("{:9}", run.verdict));
            let _ = writeln!(
                out,
                "  {case}  {verdict} {cpu:>8} {wall:>8} {call:>8} {:>8}",
                units::kib(cost.peak_kib)
            );
        }
    }
    out
}
