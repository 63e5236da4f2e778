//! Under the matrix: why each solution that did not pass did not.

use super::fields::{PRINTED_LINES, detail, field, input, shown};
use super::matrix::label;
use super::paint::{BOLD, DIM, paint};
use crate::model::Verdict;
use crate::model::report::{CaseDetail, ProblemReport, Run, SolutionReport};
use crate::text::{self, units};
use std::collections::BTreeSet;

pub fn render(problem: &ProblemReport, width: usize) -> String {
    let mut out = String::new();
    let (mut explained, mut reasons) = (BTreeSet::new(), BTreeSet::new());
    for row in &problem.solutions {
        let name = label(row);
        if let Some(message) = &row.message {
            let alike = problem
                .solutions
                .iter()
                .filter(|other| other.message == row.message && other.verdict == row.verdict);
            if reasons.insert((message, row.verdict)) {
                out += &unbuilt(&alike.map(label).collect::<Vec<_>>(), row.verdict, message, width);
            }
        } else if let Some(index) = problem.smallest_failure(row) {
            // An expected timeout is no news, and its input is seldom small enough to read.
            let is_routine = row.ok && row.expected.wants_timeout();
            out += &failing(problem, row, index, is_routine, width);
            let explanation =
                problem.case_details.get(index).and_then(|case| case.explanation.as_ref());
            if let Some(explanation) =
                explanation.filter(|_| !is_routine && explained.insert(index))
            {
                out += &field("explain", explanation, width);
            }
        } else if let Some(index) = row.runs.iter().position(has_doubt) {
            out += &doubtful(problem, row, index, width);
        } else if !row.ok && !row.is_witnessed() && !row.verdict.is_open() {
            let expected = text::escape(&row.expected.goal.to_string());
            out += &headline(
                &name,
                &format!(
                    "was expected to get {expected}, but no case catches it. `thumbwar stress` can look for one."
                ),
                width,
            );
        }
    }
    for note in &problem.notes {
        out += &headline("Note:", &format!("{}.", text::escape(note)), width);
    }
    out + &unchecked(problem, width)
}

fn unbuilt(names: &[String], verdict: Verdict, message: &str, width: usize) -> String {
    let names = if names.len() > 3 {
        format!("{} and {} more", names[..2].join(", "), names.len() - 2)
    } else {
        names.join(", ")
    };
    let sentence = match verdict {
        Verdict::Skipped => format!("could not run here: {}.", text::escape(message)),
        Verdict::Unchecked => {
            let reason = message.trim_end_matches('.').replace('\n', " ");
            format!("is unchecked, since {}.", text::escape(&reason))
        }
        Verdict::Re => "did not start:".to_owned(),
        _ => "did not build:".to_owned(),
    };
    let mut out = headline(&names, &sentence, width);
    if verdict.is_open() {
        return out;
    }
    for line in message.lines().take(PRINTED_LINES) {
        out += &format!("  {}\n", text::cut(&shown(line), 4 * width));
    }
    let left_out = message.lines().skip(PRINTED_LINES).count();
    if left_out > 0 {
        let more = format!("… {} more", text::count(left_out, "line"));
        out += &format!("  {}\n", paint(DIM, &more));
    }
    out
}

fn failing(
    problem: &ProblemReport,
    row: &SolutionReport,
    index: usize,
    is_routine: bool,
    width: usize,
) -> String {
    let (run, case) = (&row.runs[index], problem.case_details.get(index));
    let (name, verdict) = (text::escape(&run.case), run.verdict);
    if is_routine {
        let size = units::bytes(case.map_or(0, |case| case.bytes));
        let rest = match row.count(Verdict::Skipped) {
            0 => String::new(),
            skipped => format!("; {skipped} larger not run"),
        };
        return headline(
            &label(row),
            &format!("times out as expected on {name} ({size}){rest}."),
            width,
        );
    }
    let fails = if row.ok { "fails, as expected, on" } else { "fails" };
    let sentence = match row.runs.iter().filter(|run| run.verdict.is_failure()).count() {
        _ if verdict == Verdict::Je => format!("could not be judged on {name} (JE):"),
        1 => format!("{fails} 1 case, {name} ({verdict}):"),
        count => {
            format!("{fails} {}. The smallest is {name} ({verdict}):", text::count(count, "case"))
        }
    };
    headline(&label(row), &sentence, width) + &evidence(case, run, width)
}

fn evidence(case: Option<&CaseDetail>, run: &Run, width: usize) -> String {
    let mut out = case.map(|case| input(&case.input, width)).unwrap_or_default();
    out.extend(run.detail.as_ref().map(|it| detail(it, width)));
    out
}

/// Whether the case has an answer, and the run still could not be ruled on.
fn has_doubt(run: &Run) -> bool {
    run.verdict == Verdict::Unchecked && run.detail.as_ref().is_some_and(|it| it.message.is_some())
}

fn doubtful(problem: &ProblemReport, row: &SolutionReport, index: usize, width: usize) -> String {
    let (run, count) = (&row.runs[index], row.runs.iter().filter(|run| has_doubt(run)).count());
    let (cases, name) = (text::count(count, "case"), text::escape(&run.case));
    headline(&label(row), &format!("is unchecked on {cases}. On {name}:"), width)
        + &evidence(problem.case_details.get(index), run, width)
}

fn unchecked(problem: &ProblemReport, width: usize) -> String {
    let were_run = problem.solutions.iter().filter(|row| row.message.is_none());
    let runs = were_run.flat_map(|row| row.runs.iter().enumerate());
    let cases: BTreeSet<(usize, &str)> = runs
        .filter(|(_, run)| run.verdict == Verdict::Unchecked && !has_doubt(run))
        .map(|(index, run)| (index, &*run.case))
        .collect();
    let Some((_, first)) = cases.first() else { return String::new() };
    let others =
        if cases.len() > 1 { format!("and {} more have", cases.len() - 1) } else { "has".into() };
    let argument = text::escape(&text::quoted(&problem.name));
    headline(
        &text::escape(first),
        &format!("{others} no answer file. Write one, or have the reference write it:"),
        width,
    ) + &format!("  thumbwar add {argument} --fill\n")
}

/// A blank line, then a sentence about `subject`. Both are already escaped.
fn headline(subject: &str, rest: &str, width: usize) -> String {
    let lines = text::wrap(&format!("{subject} {rest}"), width).join("\n");
    format!("\n{}\n", lines.replacen(subject, &paint(BOLD, subject), 1))
}
