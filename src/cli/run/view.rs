//! A poll for people, and for scripts.

use crate::check::excerpt_of;
use crate::model::Verdict;
use crate::model::report::{Cost, Detail};
use crate::report::table::paint::{BOLD, DIM, paint, style_of};
use crate::report::table::{self, field};
use crate::stress::{Panel, Poll, Response};
use crate::text::{self, units};
use crate::workspace::Solution;
use serde::Serialize;

const SHOWN_BYTES: usize = 2000;

pub fn input(input: &str, width: usize) -> String {
    table::input(&excerpt_of(input, SHOWN_BYTES), width)
}

pub fn label(solution: &Solution) -> String {
    text::escape(&solution.label)
}

/// An answer as JSON gives it: without the newline that ends its file.
pub fn bare(answer: &str) -> &str {
    answer.strip_suffix('\n').unwrap_or(answer)
}

/// Each answer with those who gave it, and then those who gave none.
pub fn groups(poll: &Poll, width: usize) -> String {
    let names = poll.responses.iter().map(|response| text::width(&label(response.solution)));
    let column = names.max().unwrap_or(0).min(width / 2);
    let mut out = String::new();
    for (group, answer) in poll.answers.iter().enumerate() {
        let start = text::head(answer, SHOWN_BYTES);
        let rest = if start.len() < answer.len() {
            format!("\n… {} in all", units::bytes(answer.len() as u64))
        } else {
            String::new()
        };
        let shown =
            if answer.trim().is_empty() { "(empty)".into() } else { format!("{start}{rest}") };
        out += &format!("\n{}", field("answer", &shown, width));
        for response in poll.members(group) {
            // The answers are there to compare, so a diff would only repeat them, unless they are long.
            let is_long =
                answer.lines().count() > 8 || answer.lines().any(|line| line.len() > width);
            let diff = response.detail.diff.clone().filter(|_| is_long);
            let detail = Detail { diff, output: None, ..response.detail.clone() };
            out += &(row(response, column) + &table::detail(&detail, width));
        }
    }
    for response in poll.responses.iter().filter(|response| response.group.is_none()) {
        out += &format!("\n{}{}", row(response, column), table::detail(&response.detail, width));
    }
    out
}

fn row(response: &Response, column: usize) -> String {
    let Cost { cpu_ms, call_ms, peak_kib, .. } = response.cost;
    let name = paint(BOLD, &text::pad(&text::cut_start(&label(response.solution), column), column));
    let call = call_ms.map_or(String::new(), |ms| format!("{} in the call", units::millis(ms)));
    let note = match response.verdict {
        _ if response.is_reference && response.verdict == Verdict::Ac => "reference".into(),
        Verdict::Unchecked => String::new(),
        verdict => paint(style_of(verdict), verdict.code()),
    };
    let cost = match response.cost.wall_ms > 0.0 {
        true => format!("{:>7}  {:>8}  {call:>18}", units::millis(cpu_ms), units::kib(peak_kib)),
        false => String::new(),
    };
    format!("  {name}  {}  {note}", paint(DIM, cost.trim_end())).trim_end().to_owned() + "\n"
}

#[derive(Serialize)]
pub struct Group<'a> {
    answer: &'a str,
    solutions: Vec<&'a str>,
}

pub fn json_groups<'a>(poll: &'a Poll) -> Vec<Group<'a>> {
    let group = |(index, answer): (usize, &'a String)| Group {
        answer: bare(answer),
        solutions: poll.members(index).map(|response| response.solution.name.as_str()).collect(),
    };
    poll.answers.iter().enumerate().map(group).collect()
}

/// A solution that could not be built.
#[derive(Serialize)]
pub struct LeftOut<'a> {
    solution: &'a str,
    verdict: Verdict,
    message: &'a str,
}

pub fn left_out<'a>(panel: &'a Panel) -> Vec<LeftOut<'a>> {
    let unbuilt = panel.unbuilt.iter();
    unbuilt
        .map(|(solution, why)| LeftOut {
            solution: &solution.name,
            verdict: why.verdict,
            message: &why.message,
        })
        .collect()
}

pub fn has_unexpected_build_failure(panel: &Panel) -> bool {
    panel.unbuilt.iter().any(|(solution, why)| !solution.expected.permits("", why.verdict))
}
