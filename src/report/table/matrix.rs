//! One row for each solution, with a mark for each case.

use super::paint::{BAD, DIM, GOOD, OPEN, name, paint, style_of};
use super::screen::Screen;
use crate::model::report::{ProblemReport, Run, SolutionReport};
use crate::model::{Goal, Verdict};
use crate::report::wording;
use crate::text::{self, units};

/// The columns of the time and the memory, with the gaps before them.
const FIGURES: usize = 17;
const AS_EXPECTED: &str = ", as expected";
const FEWEST_MARKS: usize = 10;

pub fn render(out: &mut Screen, problem: &ProblemReport) {
    let mut rows: Vec<&SolutionReport> = problem.solutions.iter().collect();
    rows.sort_by_key(|row| row.verdict != Verdict::Ac);
    let cases = problem.cases.len().max(1);
    let passes_width = (2 * cases.to_string().len() + 1).max("passed".len());
    let outcome_width = text::widest(rows.iter().map(|row| outcome(row).1));
    let room = out.width.saturating_sub(2 + 2 + 1 + passes_width + FIGURES + 2 + outcome_width);
    let name_width = text::widest(rows.iter().map(|row| row.shown_name()).chain(["solution"]))
        .min(room.saturating_sub(cases.min(FEWEST_MARKS)).max(8));
    let per_mark = cases.div_ceil(room.saturating_sub(name_width).max(5));
    let marks_width = cases.div_ceil(per_mark).max("cases".len());
    let is_roomy = room >= name_width + marks_width + AS_EXPECTED.len();

    let line = |name: &str, marks: &str, [passes, time, memory]: [&str; 3]| {
        let name = text::in_column(name, name_width);
        format!("  {name}  {marks} {passes:>passes_width$} {time:>8} {memory:>7}")
    };
    let headings = ["passed", "slowest", "memory"];
    out.line(paint(DIM, line("solution", &text::pad("cases", marks_width), headings)));
    for row in rows {
        let groups = row.runs.chunks(per_mark).map(|runs| worst(row, runs)).collect::<Vec<_>>();
        let marks = groups
            .chunk_by(|a, b| a == b)
            .map(|same| paint(style_of(same[0]), same[0].mark().to_string().repeat(same.len())));
        let filler = " ".repeat(marks_width.saturating_sub(groups.len()));
        let marks: String = marks.chain([filler]).collect();
        let passes = format!("{}/{}", row.count(Verdict::Ac), row.runs.len());
        let memory = row.peak_kib().map_or("-".into(), units::kib);
        let time = wording::slowest(row).unwrap_or("-".into());
        let (style, mut outcome) = outcome(row);
        if is_roomy && row.ok && row.verdict.is_fault() {
            outcome += AS_EXPECTED;
        }
        let start = line(row.shown_name(), &marks, [&passes, &time, &memory]);
        out.line(format!("{start}  {}", paint(style, outcome)));
        for note in &row.notes {
            let lines = text::wrap(&text::escape(note), out.width.saturating_sub(6).max(20));
            for (lead, line) in ["└"].into_iter().chain(std::iter::repeat(" ")).zip(lines) {
                out.line(format!("    {}", paint(OPEN, format!("{lead} {line}"))));
            }
        }
    }
    if per_mark > 1 {
        let key =
            format!("  Each mark is the worst of {per_mark} cases; --verbose shows them all.");
        out.line(paint(DIM, key));
    }
}

/// The verdict that stands for several runs: a surprise, then a failure, then a gap.
fn worst(row: &SolutionReport, runs: &[Run]) -> Verdict {
    let rank = |&&Run { ref case, verdict, .. }: &&Run| {
        (row.expected.permits(case, verdict), !verdict.is_failure(), !verdict.is_undecided())
    };
    runs.iter().min_by_key(rank).map_or(Verdict::Skipped, |run| run.verdict)
}

fn outcome(row: &SolutionReport) -> (anstyle::Style, String) {
    let (verdict, expected) = (row.verdict, text::escape(&row.expected.goal.to_string()));
    match (row.ok, verdict) {
        (true, _) if verdict.is_undecided() => (OPEN, format!("{} {verdict}", verdict.mark())),
        (true, Verdict::Ac) if row.expected.is_accepted() => (GOOD, "✓ AC".into()),
        (true, Verdict::Ac) => (GOOD, "✓ AC on these".into()),
        (true, _) => (GOOD, format!("✓ {verdict}")),
        (false, _) if row.expected.is_accepted() || verdict.is_undecided() => {
            (BAD, format!("✗ {verdict}"))
        }
        (false, _) if Goal::Verdict(verdict) == row.expected.goal => {
            (BAD, format!("✗ not only {verdict}"))
        }
        (false, _) => (BAD, format!("✗ {verdict}, not {expected}")),
    }
}

/// Every run on a line of its own, with its figures.
pub fn every_run(out: &mut Screen, problem: &ProblemReport) {
    let case_width = text::widest(&problem.cases).clamp(4, out.width.saturating_sub(50).max(4));
    let headings = ["cpu", "wall", "call", "memory"].map(|it| format!(" {it:>8}")).concat();
    for row in &problem.solutions {
        out.line(format!("\n{}", name(&row.name)));
        out.line(paint(DIM, format!("  {:case_width$}  {:9}{headings}", "case", "verdict")));
        for run in &row.runs {
            let case = text::in_column(&run.case, case_width);
            let (style, cost) = (style_of(run.verdict), run.cost);
            if !run.was_run() {
                out.line(format!("  {case}  {}", paint(style, run.verdict)));
                continue;
            }
            let [cpu, wall, call] = [Some(cost.cpu_ms), Some(cost.wall_ms), cost.call_ms]
                .map(|ms| ms.map_or("-".into(), units::millis));
            let (verdict, memory) = (format!("{:9}", run.verdict), units::kib(cost.peak_kib));
            let verdict = paint(style, verdict);
            out.line(format!("  {case}  {verdict} {cpu:>8} {wall:>8} {call:>8} {memory:>8}"));
        }
    }
}
