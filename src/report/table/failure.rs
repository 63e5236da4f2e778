//! Under the matrix: why each solution that did not pass did not.

use super::fields::{PRINTED_LINES, shown};
use super::paint::{DIM, name, paint};
use super::screen::Screen;
use crate::model::Verdict;
use crate::model::report::{ProblemReport, Run, SolutionReport};
use crate::text::{self, units};
use std::collections::BTreeSet;

pub fn render(out: &mut Screen, problem: &ProblemReport) {
    let (mut explained, mut reasons) = (BTreeSet::new(), BTreeSet::new());
    for row in &problem.solutions {
        if let Some(message) = &row.message {
            if reasons.insert((message, row.verdict)) {
                unbuilt(out, problem, row, message);
            }
        } else if let Some(index) = problem.smallest_failure(row) {
            let case = problem.case_details.get(index);
            // An expected timeout is no news, and its input is seldom small enough to read.
            if row.ok && row.expected.wants_timeout() {
                let size = units::bytes(case.map_or(0, |case| case.bytes));
                let rest = match row.count(Verdict::Skipped) {
                    0 => String::new(),
                    skipped => format!("; {skipped} larger not run"),
                };
                let sentence =
                    format!("times out as expected on {} ({size}){rest}.", row.runs[index].case);
                headline(out, row.shown_name(), &sentence);
            } else {
                evidence(out, problem, row, index, &failing(row, &row.runs[index]));
                let case = case.filter(|_| explained.insert(index));
                out.field("explain", case.and_then(|case| case.explanation.as_deref()));
            }
        } else if let Some(index) = row.runs.iter().position(has_doubt) {
            let cases = text::count(row.runs.iter().filter(|run| has_doubt(run)).count(), "case");
            let sentence = format!("is unchecked on {cases}. On {}:", row.runs[index].case);
            evidence(out, problem, row, index, &sentence);
        } else if !row.ok && !row.has_required_failures() && !row.verdict.is_undecided() {
            let sentence = format!(
                "was expected to get {}, but no case catches it. `thumbwar stress` can look for one.",
                row.expected.goal
            );
            headline(out, row.shown_name(), &sentence);
        }
    }
    problem.notes.iter().for_each(|note| headline(out, "Note:", &format!("{note}.")));
    unanswered(out, problem);
}

/// `row`, and the other solutions that could not be run for the same reason.
fn unbuilt(out: &mut Screen, problem: &ProblemReport, row: &SolutionReport, message: &str) {
    let is_alike = |it: &&SolutionReport| it.message == row.message && it.verdict == row.verdict;
    let names: Vec<_> =
        problem.solutions.iter().filter(is_alike).map(|it| it.shown_name()).collect();
    let sentence = match row.verdict {
        Verdict::Skipped => format!("could not run here: {message}."),
        Verdict::Unchecked => {
            format!("is unchecked, since {}.", message.trim_end_matches('.').replace('\n', " "))
        }
        Verdict::Re => "did not start:".to_owned(),
        _ => "did not build:".to_owned(),
    };
    headline(out, &text::first_few(&names, if names.len() > 3 { 2 } else { 3 }), &sentence);
    if row.verdict.is_undecided() {
        return;
    }
    for line in message.lines().take(PRINTED_LINES) {
        out.line(format!("  {}", text::cut(&shown(line), 4 * out.width)));
    }
    if let left_out @ 1.. = message.lines().skip(PRINTED_LINES).count() {
        out.line(format!("  {}", paint(DIM, format!("… {} more", text::count(left_out, "line")))));
    }
}

/// The sentence about a row whose smallest failure is this run.
fn failing(row: &SolutionReport, Run { case, verdict, .. }: &Run) -> String {
    let fails = if row.ok { "fails, as expected, on" } else { "fails" };
    match row.runs.iter().filter(|run| run.verdict.is_failure()).count() {
        _ if *verdict == Verdict::Je => format!("could not be judged on {case} (JE):"),
        1 => format!("{fails} 1 case, {case} ({verdict}):"),
        all => format!("{fails} {}. The smallest is {case} ({verdict}):", text::count(all, "case")),
    }
}

/// A sentence about a row, and what it did on the case `at`.
fn evidence(
    out: &mut Screen,
    problem: &ProblemReport,
    row: &SolutionReport,
    at: usize,
    rest: &str,
) {
    headline(out, row.shown_name(), rest);
    problem.case_details.get(at).inspect(|case| out.start_of("input", &case.input));
    row.runs[at].detail.iter().for_each(|detail| out.detail(detail));
}

/// Whether the case has an answer, and the run still could not be ruled on.
fn has_doubt(run: &Run) -> bool {
    run.verdict == Verdict::Unchecked && run.detail.as_ref().is_some_and(|it| it.message.is_some())
}

fn unanswered(out: &mut Screen, problem: &ProblemReport) {
    let were_run = problem.solutions.iter().filter(|row| row.message.is_none());
    let runs = were_run.flat_map(|row| row.runs.iter().enumerate());
    let cases: BTreeSet<(usize, &str)> = runs
        .filter(|(_, run)| run.verdict == Verdict::Unchecked && !has_doubt(run))
        .map(|(index, run)| (index, &*run.case))
        .collect();
    let Some((_, first)) = cases.first() else { return };
    let have =
        if cases.len() > 1 { format!("and {} more have", cases.len() - 1) } else { "has".into() };
    let sentence = format!("{have} no answer file. Write one, or have the reference write it:");
    headline(out, first, &sentence);
    out.line(format!("  thumbwar add {} --fill", text::escape(&text::quoted(&problem.name))));
}

/// A blank line, then a sentence about `subject`.
fn headline(out: &mut Screen, subject: &str, rest: &str) {
    let lines = text::wrap(&text::escape(&format!("{subject} {rest}")), out.width).join("\n");
    out.line(format!("\n{}", lines.replacen(&text::escape(subject), &name(subject), 1)));
}
