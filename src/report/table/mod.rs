//! The terminal report. It reads the same without colour.

pub mod board;
pub mod curves;
pub mod debug;
mod diff;
pub mod doctor;
mod failure;
mod fields;
pub mod import;
mod layout;
mod matrix;
mod paint;
pub mod poll;
pub mod stress;
mod tree;

use super::View;
use crate::model::Verdict;
use crate::model::report::{ProblemReport, Report};
use crate::text::{self, units};
use layout::paragraph;
use paint::{BAD, BOLD, DIM, GOOD, paint};
use std::collections::BTreeSet;

/// Each solution must have one run for each case.
pub fn judging(report: &Report, view: View) -> String {
    report.problems.iter().map(|it| problem(it, view)).collect::<String>()
        + &summary(report, view.width)
}

pub fn problem(problem: &ProblemReport, View { width, verbose }: View) -> String {
    let mut out = heading(problem, width) + &matrix::render(problem, width);
    if verbose {
        out += &matrix::every_run(problem, width);
    }
    out + &failure::render(problem, width) + "\n"
}

fn heading(problem: &ProblemReport, width: usize) -> String {
    let limits =
        |time_ms, memory_kib| format!("{}, {}", units::millis(time_ms), units::kib(memory_kib));
    let own = limits(problem.time_limit_ms, problem.memory_limit_kib);
    let facts = format!(" · {} · {own}", text::count(problem.cases.len(), "case"));
    let name = text::cut(&text::escape(&problem.name), width - text::width(&facts).min(width / 2));
    let room = width.saturating_sub(text::width(&name) + text::width(&facts));
    let title = problem.title.as_ref().filter(|&title| *title != problem.name && room > 8);
    let title = title
        .map_or(String::new(), |title| text::cut(&format!(" · {}", text::escape(title)), room));
    let mut out = format!("{}{title}{facts}\n", paint(BOLD, &name));

    let allowed = problem
        .solutions
        .iter()
        .map(|row| (&row.language, limits(row.time_limit_ms, row.memory_limit_kib)));
    let allowances: BTreeSet<String> = allowed
        .filter(|(_, its)| *its != own)
        .map(|(language, its)| format!("{language} {its}"))
        .collect();
    if !allowances.is_empty() {
        let line = format!("allowed: {}", Vec::from_iter(allowances).join(" · "));
        out += &paragraph(&text::escape(&line), width, DIM);
    }
    out + "\n"
}

pub fn summary(report: &Report, width: usize) -> String {
    if report.problems.is_empty() {
        return "Nothing was judged.\n".to_owned();
    }
    let counted = Verdict::ALL
        .into_iter()
        .map(|verdict| (verdict, report.count(verdict)))
        .filter(|&(_, count)| count > 0);
    let keys: Vec<String> = counted
        .map(|(verdict, count)| {
            format!("{} {} ({})", units::grouped(count as u64), verdict.meaning(), verdict.mark())
        })
        .collect();
    let conclusion = super::wording::conclusion(report);
    let style = match conclusion.chars().next() {
        Some('✓') => GOOD,
        Some('✗') => BAD,
        _ => BOLD,
    };
    paragraph(&format!("Runs: {}", keys.join(", ")), width, DIM)
        + &paragraph(&conclusion, width, style)
}
