//! The result of `debug` in the terminal. Nothing is cut or wrapped.

use super::fields::shown;
use super::paint::{DIM, name, paint, style_of};
use super::screen::Screen;
use super::tree;
use crate::model::debug::{DebugReport, DebugSubject};
use crate::text::{self, units};

pub fn render(out: &mut Screen, report: &DebugReport) {
    let DebugReport { subject, verdict, cost, .. } = report;
    let why: Vec<&str> = report.message.iter().chain(&report.clues).map(String::as_str).collect();
    let why = why.join("\n");
    let if_any = |text| Some(text).filter(|text: &&String| !text.is_empty());
    let fields = [
        ("input", Some(&subject.input)),
        ("printed", if_any(&report.stdout)),
        ("stderr", if_any(&report.stderr)),
        ("expected", subject.expected.as_ref()),
        ("got", report.answer.as_ref()),
        ("why", if_any(&why)),
    ];
    heading(out, subject);
    for (name, content) in fields {
        match content.map(String::as_str) {
            Some("") => out.labelled(name, [paint(DIM, "(empty)")]),
            content => out.labelled(name, content.unwrap_or_default().lines().map(shown)),
        }
    }
    out.width = usize::MAX;
    report.drawings.iter().for_each(|drawing| tree::render(out, drawing));

    let conclusion = paint(style_of(*verdict), format!("{verdict}: {}", verdict.meaning()));
    let (time, memory) = (units::millis(cost.cpu_ms), units::kib(cost.peak_kib));
    let cost = paint(DIM, format!(" · {time}, {memory} with checks on"));
    out.line(format!("\n{conclusion}{cost}"));
    if let Some(usual) = report.usual_verdict {
        out.line(format!("Without the checks, and under the usual limits, it gets {usual}."));
    } else if !verdict.is_failure() && !report.clues.is_empty() {
        out.line("The checks found a fault all the same, which may show on another machine.");
    }
}

/// What is shown before a debugger takes the terminal.
pub fn before_debugger(out: &mut Screen, subject: &DebugSubject, help: &str) {
    heading(out, subject);
    out.typed_input(&subject.input);
    out.field("expected", subject.expected.as_deref());
    let help = format!("{help}\nA debugger runs the solution outside the sandbox.");
    out.line(format!("\n{}\n", paint(DIM, help)));
}

fn heading(out: &mut Screen, DebugSubject { problem, solution, case, .. }: &DebugSubject) {
    let [problem, case] = [problem, case.as_deref().unwrap_or("your input")].map(text::escape);
    out.line(format!("{problem} · {} on {case}\n", name(solution)));
}
