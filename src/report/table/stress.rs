//! The result of `stress` in the terminal.

use super::fields::{detail, field, typed_input};
use super::layout::paragraph;
use super::paint::{BAD, BOLD, DIM, GOOD, OPEN, paint};
use super::poll;
use crate::model::stress::{Counterexample, StressReport, StressSummary};
use crate::report::wording::stress as wording;
use crate::text;

pub fn render(report: &StressReport, width: usize) -> String {
    findings(report, width) + &signed_lines(&wording::summary(report), width)
}

/// The findings of each problem that has any, then a line for every problem, then the totals.
pub fn several(summary: &StressSummary, width: usize) -> String {
    let mut out = String::new();
    for report in summary.problems.iter().filter(|report| report.count() > 0) {
        let heading = paint(BOLD, &text::cut(&text::escape(&report.name), width));
        out += &format!("{heading}\n\n{}", findings(report, width));
    }
    let lines: Vec<String> = summary.problems.iter().map(wording::one_line).collect();
    out += &signed_lines(&lines, width);
    let gap = if out.is_empty() { "" } else { "\n" };
    out + gap + &signed_lines(&wording::conclusion(summary), width)
}

fn findings(report: &StressReport, width: usize) -> String {
    let (mut out, mut explained) = (String::new(), Vec::new());
    let doubts = wording::doubts(&report.unread, &report.assumed);
    let mut add = |headline: String, example: &Counterexample, body: String| {
        out += &format!("{headline}:\n{}{body}", typed_input(&example.input, width));
        if !explained.contains(&example.input) {
            explained.push(example.input.clone());
            out.extend(example.explanation.as_ref().map(|it| field("explain", it, width)));
        }
        if report.is_doubtful() {
            out += &field("doubtful", &doubts, width);
        }
        let saved = example.saved.as_ref().map(|path| match example {
            Counterexample { was_present: true, .. } => format!("already, as {path}"),
            Counterexample { has_answer: false, .. } => {
                format!("{path}\nwith no answer file, since the right answer is not known")
            }
            _ => path.clone(),
        });
        out.extend(saved.map(|saved| field("saved", &saved, width)));
        out = out.trim_end().to_owned() + "\n\n";
    };
    for finding in &report.findings {
        let expected = finding.expected.iter().filter(|_| finding.detail.diff.is_none());
        let expected: String =
            expected.map(|it| field("expected", text::head(it, 200), width)).collect();
        let headline = paint(BOLD, &text::escape(&finding.label)) + &wording::failure(finding);
        add(headline, &finding.example, expected + &detail(&finding.detail, width));
    }
    for disagreement in &report.disagreements {
        let mut body = poll::groups(&disagreement.poll, width) + "\n";
        body.extend(wording::suspects(disagreement).map(|it| field("suspects", &it, width)));
        add(paint(BOLD, &wording::disagreement(disagreement)), &disagreement.example, body);
    }
    out
}

fn signed_lines(lines: &[String], width: usize) -> String {
    let painted = |line: &String| {
        let style = match line.chars().next() {
            Some('✓') => GOOD,
            Some('?') => OPEN,
            Some('✗') => BAD,
            _ => DIM,
        };
        paragraph(&text::escape(line), width, style)
    };
    lines.iter().map(painted).collect()
}
