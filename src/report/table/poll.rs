//! Who answered what to one input: the results of `run` and `add` in the terminal.

use super::paint::{BOLD, DIM, name, paint, style_of};
use super::screen::Screen;
use crate::model::Verdict;
use crate::model::poll::{Addition, Group, Poll, Response, RunReport};
use crate::model::report::{Cost, Detail};
use crate::text::{self, units};

const SHOWN_BYTES: usize = 2000;

pub fn run(out: &mut Screen, report: &RunReport) {
    out.typed_input(&report.input);
    groups(out, &report.poll);
    if let Some(explanation) = report.explanation.as_deref() {
        out.line("");
        out.field("explain", explanation);
    }
}

pub fn add(out: &mut Screen, additions: &[Addition]) {
    if additions.is_empty() {
        out.line("No answer file is missing.");
    }
    for addition in additions {
        match addition {
            Addition::Added { path, input, answer, poll } => {
                out.line(format!("Added {}", name(path)));
                out.typed_input(input);
                out.field("expected", text::head(answer, 400));
                out.field("catches", &*catches(poll));
            }
            Addition::Filled { path, poll } => {
                out.line(format!("Wrote {}", name(path)));
                out.field("catches", &*catches(poll));
            }
            Addition::Present { path } => {
                out.line(format!("{} has this input already. Nothing was added.", name(path)));
            }
            Addition::Refused { input, poll } => {
                out.typed_input(input);
                groups(out, poll);
            }
        }
    }
}

fn catches(poll: &Poll) -> String {
    let failing = poll.solutions.iter().filter(|response| response.verdict.is_failure());
    let caught: Vec<String> = failing.map(|it| format!("{} ({})", it.label, it.verdict)).collect();
    match (caught.len(), poll.solutions.len()) {
        (0, 1) => "no solution".into(),
        (0, all @ 2..) => format!("none of {}", text::count(all, "solution")),
        _ => caught.join("\n"),
    }
}

/// Each answer with those who gave it, and then those who gave none.
pub fn groups(out: &mut Screen, poll: &Poll) {
    let column = text::widest(poll.solutions.iter().map(|it| &it.label)).min(out.width / 2);
    for (index, Group { answer, solutions, .. }) in poll.groups.iter().enumerate() {
        let shown = match text::head(answer, SHOWN_BYTES) {
            _ if answer.trim().is_empty() => "(empty)".into(),
            start if start.len() < answer.len() => {
                format!("{start}\n… {} in all", units::bytes(answer.len() as u64))
            }
            whole => whole.to_owned(),
        };
        out.line("");
        out.field("answer", &*shown);
        // The answers are there to compare, so a diff would only repeat them, unless they are long.
        let is_long = answer.lines().count() > 8 || answer.lines().any(|it| it.len() > out.width);
        for response in poll.members(index) {
            let diff = response.detail.diff.clone().filter(|_| is_long);
            out.line(row(response, column));
            out.detail(&Detail { diff, output: None, ..response.detail.clone() });
        }
        if poll.solutions.is_empty() {
            solutions.iter().for_each(|solution| out.line(format!("  {}", name(solution))));
        }
    }
    for response in poll.solutions.iter().filter(|response| response.group.is_none()) {
        out.line(format!("\n{}", row(response, column)));
        out.detail(&response.detail);
    }
}

fn row(response: &Response, column: usize) -> String {
    let Cost { cpu_ms, call_ms, peak_kib, wall_ms } = response.cost;
    let name = paint(BOLD, text::in_column(&response.label, column));
    let call = call_ms.map_or(String::new(), |ms| format!("{} in the call", units::millis(ms)));
    let note = match response.verdict {
        Verdict::Ac if response.is_reference => "reference".into(),
        Verdict::Unchecked => String::new(),
        verdict => paint(style_of(verdict), verdict),
    };
    let cost = match wall_ms > 0.0 {
        true => format!("{:>7}  {:>8}  {call:>18}", units::millis(cpu_ms), units::kib(peak_kib)),
        false => String::new(),
    };
    format!("  {name}  {}  {note}", paint(DIM, cost.trim_end())).trim_end().to_owned()
}
