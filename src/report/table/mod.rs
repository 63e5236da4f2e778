//! The terminal report. It reads the same without colour.

mod board;
mod curves;
pub mod debug;
mod diff;
mod doctor;
mod failure;
mod fields;
pub mod import;
mod matrix;
mod page;
mod paint;
mod poll;
mod stress;
mod tree;

pub use page::Page;

use super::View;
use crate::model::report::{ProblemReport, Report};
use crate::model::{Outcome, Verdict};
use crate::text::{self, units};
use paint::{BOLD, DIM, paint, style_of_sign};
use std::collections::BTreeSet;

/// In a judging, each solution must have one run for each case.
pub fn render(outcome: &Outcome, View { width, verbose }: View) -> String {
    Page::written(width, |page| match outcome {
        Outcome::Judge(report) => {
            report.problems.iter().for_each(|it| problem(page, it, verbose));
            summary(page, report);
        }
        Outcome::Board(board) => board::render(page, board, verbose),
        Outcome::Run(report) => poll::run(page, report),
        Outcome::Debug(report) => debug::render(page, report),
        Outcome::Add(additions) => poll::add(page, additions),
        Outcome::Stress(report) => stress::render(page, report),
        Outcome::StressSeveral(summary) => stress::several(page, summary),
        Outcome::Bench(report) => curves::render(page, report),
        Outcome::Import(report) => import::render(page, report),
        Outcome::Doctor(report) => doctor::render(page, report),
        Outcome::Done(lines) => lines.iter().for_each(|line| page.line(text::escape(line))),
    })
}

pub fn problem(page: &mut Page, problem: &ProblemReport, verbose: bool) {
    heading(page, problem);
    matrix::render(page, problem);
    if verbose {
        matrix::every_run(page, problem);
    }
    failure::render(page, problem);
    page.line("");
}

fn heading(page: &mut Page, problem: &ProblemReport) {
    let width = page.width;
    let limits =
        |time_ms, memory_kib| format!("{}, {}", units::millis(time_ms), units::kib(memory_kib));
    let own = limits(problem.time_limit_ms, problem.memory_limit_kib);
    let facts = format!(" · {} · {own}", text::count(problem.cases.len(), "case"));
    let name = text::cut(&text::escape(&problem.name), width - text::width(&facts).min(width / 2));
    let room = width.saturating_sub(text::width(&name) + text::width(&facts));
    let title = problem.title.as_ref().filter(|&title| *title != problem.name && room > 8);
    let title = title.map(|title| text::cut(&format!(" · {}", text::escape(title)), room));
    page.line(paint(BOLD, name) + &title.unwrap_or_default() + &facts);

    let mut allowances = BTreeSet::new();
    for row in &problem.solutions {
        let its = limits(row.time_limit_ms, row.memory_limit_kib);
        allowances.extend((its != own).then(|| format!("{} {its}", row.language)));
    }
    if !allowances.is_empty() {
        page.paragraph(DIM, format!("allowed: {}", Vec::from_iter(allowances).join(" · ")));
    }
    page.line("");
}

pub fn summary(page: &mut Page, report: &Report) {
    if report.problems.is_empty() {
        return page.line("Nothing was judged.");
    }
    let key = |verdict: Verdict| {
        let (count, meaning, mark) = (report.count(verdict), verdict.meaning(), verdict.mark());
        (count > 0).then(|| format!("{} {meaning} ({mark})", units::grouped(count)))
    };
    let keys: Vec<String> = Verdict::ALL.into_iter().filter_map(key).collect();
    page.paragraph(DIM, format!("Runs: {}", keys.join(", ")));
    let conclusion = super::wording::conclusion(report);
    page.paragraph(style_of_sign(&conclusion).unwrap_or(BOLD), conclusion);
}
