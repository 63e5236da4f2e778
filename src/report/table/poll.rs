//! Who answered what to one input: the results of `run` and `add` in the terminal.

use super::fields::{detail, field, typed_input};
use super::paint::{BOLD, DIM, paint, style_of};
use crate::model::Verdict;
use crate::model::poll::{Addition, Poll, Response, RunReport};
use crate::model::report::{Cost, Detail};
use crate::text::{self, units};

const SHOWN_BYTES: usize = 2000;

pub fn run(report: &RunReport, width: usize) -> String {
    let mut out = typed_input(&report.input, width) + &groups(&report.poll, width);
    out.extend(report.explanation.as_ref().map(|it| format!("\n{}", field("explain", it, width))));
    out
}

pub fn add(additions: &[Addition], width: usize) -> String {
    if additions.is_empty() {
        return "No answer file is missing.\n".into();
    }
    let shown = |path: &str| paint(BOLD, &text::escape(path));
    let describe = |addition: &Addition| match addition {
        Addition::Added { path, input, answer, poll } => {
            let expected = field("expected", text::head(answer, 400), width);
            format!(
                "Added {}\n{}{expected}{}",
                shown(path),
                typed_input(input, width),
                catches(poll, width)
            )
        }
        Addition::Filled { path, poll } => {
            format!("Wrote {}\n{}", shown(path), catches(poll, width))
        }
        Addition::Present { path } => {
            format!("{} has this input already. Nothing was added.\n", shown(path))
        }
        Addition::Refused { input, poll } => typed_input(input, width) + &groups(poll, width),
    };
    additions.iter().map(describe).collect()
}

fn catches(poll: &Poll, width: usize) -> String {
    let failing = poll.solutions.iter().filter(|response| response.verdict.is_failure());
    let caught: Vec<String> = failing.map(|it| format!("{} ({})", it.label, it.verdict)).collect();
    match (caught.len(), poll.solutions.len()) {
        (_, 0) => String::new(),
        (0, 1) => field("catches", "no solution", width),
        (0, all) => field("catches", &format!("none of {}", text::count(all, "solution")), width),
        _ => field("catches", &caught.join("\n"), width),
    }
}

/// Each answer with those who gave it, and then those who gave none.
pub fn groups(poll: &Poll, width: usize) -> String {
    let names = poll.solutions.iter().map(|response| text::width(&text::escape(&response.label)));
    let column = names.max().unwrap_or(0).min(width / 2);
    let mut out = String::new();
    for (index, group) in poll.groups.iter().enumerate() {
        let answer = &group.answer;
        let shown = match text::head(answer, SHOWN_BYTES) {
            _ if answer.trim().is_empty() => "(empty)".into(),
            start if start.len() < answer.len() => {
                format!("{start}\n… {} in all", units::bytes(answer.len() as u64))
            }
            whole => whole.to_owned(),
        };
        out += &format!("\n{}", field("answer", &shown, width));
        // The answers are there to compare, so a diff would only repeat them, unless they are long.
        let is_long = answer.lines().count() > 8 || answer.lines().any(|line| line.len() > width);
        for response in poll.members(index) {
            let diff = response.detail.diff.clone().filter(|_| is_long);
            out += &(row(response, column)
                + &detail(&Detail { diff, output: None, ..response.detail.clone() }, width));
        }
        if poll.solutions.is_empty() {
            out.extend(
                group
                    .solutions
                    .iter()
                    .map(|name| format!("  {}\n", paint(BOLD, &text::escape(name)))),
            );
        }
    }
    for response in poll.solutions.iter().filter(|response| response.group.is_none()) {
        out += &format!("\n{}{}", row(response, column), detail(&response.detail, width));
    }
    out
}

fn row(response: &Response, column: usize) -> String {
    let Cost { cpu_ms, call_ms, peak_kib, wall_ms } = response.cost;
    let name =
        paint(BOLD, &text::pad(&text::cut_start(&text::escape(&response.label), column), column));
    let call = call_ms.map_or(String::new(), |ms| format!("{} in the call", units::millis(ms)));
    let note = match response.verdict {
        Verdict::Ac if response.is_reference => "reference".into(),
        Verdict::Unchecked => String::new(),
        verdict => paint(style_of(verdict), verdict.code()),
    };
    let cost = match wall_ms > 0.0 {
        true => format!("{:>7}  {:>8}  {call:>18}", units::millis(cpu_ms), units::kib(peak_kib)),
        false => String::new(),
    };
    format!("  {name}  {}  {note}", paint(DIM, cost.trim_end())).trim_end().to_owned() + "\n"
}
