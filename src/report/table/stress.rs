//! The result of `stress` in the terminal.

use super::paint::{BOLD, DIM, name, paint, style_of_sign};
use super::poll;
use super::screen::Screen;
use crate::model::stress::{Counterexample, StressReport, StressSummary};
use crate::report::wording::{Line, stress as wording};
use crate::text;
use std::collections::HashSet;

pub fn render(out: &mut Screen, report: &StressReport) {
    findings(out, report);
    signed_lines(out, wording::summary(report));
}

/// The findings of each problem that has any, then a line for every problem, then the totals.
pub fn several(out: &mut Screen, summary: &StressSummary) {
    for report in summary.problems.iter().filter(|report| report.count() > 0) {
        out.line(paint(BOLD, text::cut(&text::escape(&report.name), out.width)) + "\n");
        findings(out, report);
    }
    if !summary.problems.is_empty() {
        signed_lines(out, summary.problems.iter().map(wording::one_line));
        out.line("");
    }
    signed_lines(out, wording::conclusion(summary));
}

fn findings(out: &mut Screen, report: &StressReport) {
    let mut explained = HashSet::new();
    let mut conclude = |out: &mut Screen, example: &Counterexample| {
        let is_new = explained.insert(example.input.clone());
        out.field("explain", example.explanation.as_deref().filter(|_| is_new));
        out.field("doubtful", &*wording::doubts(&report.unread, &report.assumed));
        let saved = example.saved.as_ref().map(|path| match example {
            Counterexample { was_present: true, .. } => format!("already, as {path}"),
            Counterexample { has_answer: false, .. } => {
                format!("{path}\nwith no answer file, since the right answer is not known")
            }
            _ => path.clone(),
        });
        out.field("saved", saved.as_deref());
        out.text = out.text.trim_end().to_owned() + "\n\n";
    };
    for finding in &report.findings {
        out.line(format!("{}{}:", name(&finding.label), wording::failure(finding)));
        out.typed_input(&finding.example.input);
        let expected = finding.expected.as_ref().filter(|_| finding.detail.diff.is_none());
        out.field("expected", expected.map(|it| text::head(it, 200)));
        out.detail(&finding.detail);
        conclude(out, &finding.example);
    }
    for disagreement in &report.disagreements {
        out.line(paint(BOLD, wording::disagreement(disagreement)) + ":");
        out.typed_input(&disagreement.example.input);
        poll::groups(out, &disagreement.poll);
        out.line("");
        out.field("suspects", wording::suspects(disagreement).as_deref());
        conclude(out, &disagreement.example);
    }
}

fn signed_lines(out: &mut Screen, lines: impl IntoIterator<Item = Line>) {
    for line in lines {
        out.paragraph(line.sign.map_or(DIM, style_of_sign), line.to_string());
    }
}
