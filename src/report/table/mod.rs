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
mod paint;
mod poll;
mod screen;
mod stress;
mod tree;

pub use screen::Screen;

use super::View;
use crate::model::report::{ProblemReport, Report};
use crate::model::{Outcome, Verdict};
use crate::text::{self, units};
use paint::{BOLD, DIM, paint, style_of_sign};
use std::collections::BTreeSet;

/// In a judging, each solution must have one run for each case.
pub fn render(outcome: &Outcome, View { width, verbose }: View) -> String {
    Screen::written(width, |out| match outcome {
        Outcome::Judge(report) => {
            report.problems.iter().for_each(|it| problem(out, it, verbose));
            summary(out, report);
        }
        Outcome::Board(board) => board::render(out, board, verbose),
        Outcome::Run(report) => poll::run(out, report),
        Outcome::Debug(report) => debug::render(out, report),
        Outcome::Add(additions) => poll::add(out, additions),
        Outcome::Stress(report) => stress::render(out, report),
        Outcome::StressSeveral(summary) => stress::several(out, summary),
        Outcome::Bench(report) => curves::render(out, report),
        Outcome::Import(report) => import::render(out, report),
        Outcome::Doctor(report) => doctor::render(out, report),
        Outcome::Done(lines) => lines.iter().for_each(|line| out.line(text::escape(line))),
    })
}

pub fn problem(out: &mut Screen, problem: &ProblemReport, verbose: bool) {
    heading(out, problem);
    matrix::render(out, problem);
    if verbose {
        matrix::every_run(out, problem);
    }
    failure::render(out, problem);
    out.line("");
}

fn heading(out: &mut Screen, problem: &ProblemReport) {
    let width = out.width;
    let limits =
        |time_ms, memory_kib| format!("{}, {}", units::millis(time_ms), units::kib(memory_kib));
    let own = limits(problem.time_limit_ms, problem.memory_limit_kib);
    let facts = format!(" · {} · {own}", text::count(problem.cases.len(), "case"));
    let name = text::cut(&text::escape(&problem.name), width - text::width(&facts).min(width / 2));
    let room = width.saturating_sub(text::width(&name) + text::width(&facts));
    let title = problem.title.as_ref().filter(|&title| *title != problem.name && room > 8);
    let title = title.map(|title| text::cut(&format!(" · {}", text::escape(title)), room));
    out.line(paint(BOLD, name) + &title.unwrap_or_default() + &facts);

    let mut allowances = BTreeSet::new();
    for row in &problem.solutions {
        let its = limits(row.time_limit_ms, row.memory_limit_kib);
        allowances.extend((its != own).then(|| format!("{} {its}", row.language)));
    }
    if !allowances.is_empty() {
        out.paragraph(DIM, format!("allowed: {}", Vec::from_iter(allowances).join(" · ")));
    }
    out.line("");
}

pub fn summary(out: &mut Screen, report: &Report) {
    if report.problems.is_empty() {
        return out.line("Nothing was judged.");
    }
    let key = |verdict: Verdict| {
        let (count, meaning, mark) = (report.count(verdict), verdict.meaning(), verdict.mark());
        (count > 0).then(|| format!("{} {meaning} ({mark})", units::grouped(count)))
    };
    let keys: Vec<String> = Verdict::ALL.into_iter().filter_map(key).collect();
    out.paragraph(DIM, format!("Runs: {}", keys.join(", ")));
    let conclusion = super::wording::conclusion(report);
    out.paragraph(conclusion.sign.map_or(BOLD, style_of_sign), conclusion.to_string());
}
