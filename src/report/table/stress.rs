//! The result of `stress` in the terminal.

use super::page::Page;
use super::paint::{BOLD, DIM, name, paint, style_of_sign};
use super::poll;
use crate::model::stress::{Counterexample, StressReport, StressSummary};
use crate::report::wording::stress as wording;
use crate::text;
use std::collections::HashSet;

pub fn render(page: &mut Page, report: &StressReport) {
    findings(page, report);
    signed_lines(page, wording::summary(report));
}

/// The findings of each problem that has any, then a line for every problem, then the totals.
pub fn several(page: &mut Page, summary: &StressSummary) {
    for report in summary.problems.iter().filter(|report| report.count() > 0) {
        page.line(paint(BOLD, text::cut(&text::escape(&report.name), page.width)) + "\n");
        findings(page, report);
    }
    if !summary.problems.is_empty() {
        signed_lines(page, summary.problems.iter().map(wording::one_line));
        page.line("");
    }
    signed_lines(page, wording::conclusion(summary));
}

fn findings(page: &mut Page, report: &StressReport) {
    let mut explained = HashSet::new();
    let mut conclude = |page: &mut Page, example: &Counterexample| {
        let is_new = explained.insert(example.input.clone());
        page.field("explain", example.explanation.as_deref().filter(|_| is_new));
        page.field("doubtful", &*wording::doubts(&report.unread, &report.assumed));
        let saved = example.saved.as_ref().map(|path| match example {
            Counterexample { was_present: true, .. } => format!("already, as {path}"),
            Counterexample { has_answer: false, .. } => {
                format!("{path}\nwith no answer file, since the right answer is not known")
            }
            _ => path.clone(),
        });
        page.field("saved", saved.as_deref());
        page.text = page.text.trim_end().to_owned() + "\n\n";
    };
    for finding in &report.findings {
        page.line(format!("{}{}:", name(&finding.label), wording::failure(finding)));
        page.typed_input(&finding.example.input);
        let expected = finding.expected.as_ref().filter(|_| finding.detail.diff.is_none());
        page.field("expected", expected.map(|it| text::head(it, 200)));
        page.detail(&finding.detail);
        conclude(page, &finding.example);
    }
    for disagreement in &report.disagreements {
        page.line(paint(BOLD, wording::disagreement(disagreement)) + ":");
        page.typed_input(&disagreement.example.input);
        poll::groups(page, &disagreement.poll);
        page.line("");
        page.field("suspects", wording::suspects(disagreement).as_deref());
        conclude(page, &disagreement.example);
    }
}

fn signed_lines(page: &mut Page, lines: impl IntoIterator<Item = String>) {
    for line in lines {
        page.paragraph(style_of_sign(&line).unwrap_or(DIM), line);
    }
}
