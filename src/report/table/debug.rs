//! The result of `debug` in the terminal. Nothing is cut or wrapped.

use super::fields::{self, shown};
use super::layout::labelled;
use super::paint::{BOLD, DIM, paint, style_of};
use super::tree;
use crate::model::debug::{DebugReport, DebugSubject};
use crate::text::{self, units};

pub fn render(report: &DebugReport) -> String {
    let DebugReport { subject, verdict, cost, .. } = report;
    let mut out = heading(subject) + &whole("input", &subject.input);
    for (name, printed) in [("printed", &report.stdout), ("stderr", &report.stderr)] {
        out.extend((!printed.is_empty()).then(|| whole(name, printed)));
    }
    out.extend(subject.expected.as_ref().map(|expected| whole("expected", expected)));
    out.extend(report.answer.as_ref().map(|answer| whole("got", answer)));
    let why: Vec<&str> = report.message.iter().chain(&report.clues).map(String::as_str).collect();
    out.extend((!why.is_empty()).then(|| whole("why", &why.join("\n"))));
    out.extend(report.drawings.iter().map(|drawing| tree::render(drawing, usize::MAX)));

    let conclusion = paint(style_of(*verdict), &format!("{verdict}: {}", verdict.meaning()));
    let (time, memory) = (units::millis(cost.cpu_ms), units::kib(cost.peak_kib));
    out +=
        &format!("\n{conclusion}{}\n", paint(DIM, &format!(" · {time}, {memory} with checks on")));
    if let Some(usual) = report.usual_verdict {
        out += &format!("Without the checks, and under the usual limits, it gets {usual}.\n");
    } else if !verdict.is_failure() && !report.clues.is_empty() {
        out += "The checks found a fault all the same, which may show on another machine.\n";
    }
    out
}

/// What is shown before a debugger takes the terminal.
pub fn before_debugger(subject: &DebugSubject, help: &str, width: usize) -> String {
    let mut out = heading(subject) + &fields::typed_input(&subject.input, width);
    out.extend(subject.expected.as_ref().map(|it| fields::field("expected", it, width)));
    let help = format!("{help}\nA debugger runs the solution outside the sandbox.");
    format!("{out}\n{}\n\n", paint(DIM, &help))
}

fn heading(subject: &DebugSubject) -> String {
    let [problem, solution, case] =
        [&subject.problem, &subject.solution, subject.case.as_deref().unwrap_or("your input")]
            .map(text::escape);
    format!("{problem} · {} on {case}\n\n", paint(BOLD, &solution))
}

fn whole(name: &str, content: &str) -> String {
    match content.is_empty() {
        true => labelled(name, &[paint(DIM, "(empty)")]),
        false => labelled(name, &content.lines().map(shown).collect::<Vec<_>>()),
    }
}
