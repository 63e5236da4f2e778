//! What every format says about a result, so that they all say the same. A judging's words are here.

pub mod bench;
pub mod board;
mod line;
pub mod stress;

pub use line::{Line, Sign};

use crate::model::report::{Detail, Excerpt, Report, Run, SolutionReport};
use crate::model::{Goal, Verdict};
use crate::text::{self, units};

/// The run's verdict is one that the solution was not meant to get.
pub fn is_unexpected(solution: &SolutionReport, run: &Run) -> bool {
    !solution.expected.permits(&run.case, run.verdict)
}

/// A tick only for what was checked and went as expected.
pub fn sign(solution: &SolutionReport) -> char {
    match solution.verdict {
        _ if !solution.ok => Sign::Bad.mark(),
        verdict if verdict.is_undecided() => verdict.mark(),
        _ => Sign::Good.mark(),
    }
}

/// What follows the verdict, such as `, as expected`.
pub fn remark(solution: &SolutionReport) -> String {
    match solution.verdict {
        verdict if verdict.is_failure() && solution.ok => ", as expected".to_owned(),
        _ if solution.expected.is_accepted() => String::new(),
        verdict if Goal::Verdict(verdict) == solution.expected.goal => ", but not only".to_owned(),
        _ => format!(", expected {}", solution.expected.goal),
    }
}

/// The time of its slowest run, or the limit if it went over that.
pub fn slowest(solution: &SolutionReport) -> Option<String> {
    match solution.count(Verdict::Tle) {
        0 => solution.slowest_ms().map(units::millis),
        _ => Some(format!("> {}", units::millis(solution.time_limit_ms))),
    }
}

pub fn conclusion(report: &Report) -> Line {
    let judged = conclusion_of_judged(report);
    if report.broken.is_empty() {
        return judged;
    }
    let broken = text::count(report.broken.len(), "problem");
    Sign::Bad.line(format!("{broken} could not be judged. The rest: {}", judged.text))
}

fn conclusion_of_judged(report: &Report) -> Line {
    let total = report.solutions().count();
    let of = text::count(total, "solution");
    let failed = report.solutions().filter(|solution| !solution.ok).count();
    let open = report.solutions().filter(|solution| solution.verdict.is_undecided()).count();
    match failed {
        _ if total == 0 => Line::plain("Nothing was judged"),
        0 if open == 0 => Sign::Good.line(format!("{of}, every verdict as expected")),
        0 => Line::plain(format!("{of}: {} as expected, {open} not fully checked", total - open)),
        _ => Sign::Bad.line(format!("{failed} of {of} did not get the expected verdict")),
    }
}

/// The conclusion, and how many runs were not judged.
pub fn summary(report: &Report) -> String {
    let mut parts = vec![conclusion(report).to_string()];
    for (verdict, state) in [(Verdict::Unchecked, "unchecked"), (Verdict::Skipped, "skipped")] {
        let runs = report.count(verdict);
        if runs > 0 {
            parts.push(format!("{} {state}", text::count(runs, "run")));
        }
    }
    parts.join(" · ")
}

pub fn excerpt(excerpt: &Excerpt) -> String {
    match excerpt.omitted_bytes {
        0 => excerpt.text.clone(),
        omitted => format!(
            "{}\n[from line {}; {} more is not shown]",
            excerpt.text.trim_end_matches('\n'),
            excerpt.lines_before.saturating_add(1),
            units::bytes(omitted)
        ),
    }
}

/// Everything recorded about a run but its message, as titled texts.
pub fn evidence(input: Option<&Excerpt>, detail: Option<&Detail>) -> Vec<(&'static str, String)> {
    let diff = detail.and_then(|detail| detail.diff.as_ref());
    let parts = [
        ("Input", input.map(excerpt)),
        ("Expected", diff.map(|diff| excerpt(&diff.expected))),
        ("Got", detail.and_then(Detail::given).map(excerpt)),
        ("Exchange", detail.and_then(|detail| detail.transcript.clone())),
        ("Printed", detail.and_then(|detail| detail.printed.clone())),
    ];
    parts.into_iter().filter_map(|(title, text)| Some((title, text?))).collect()
}

pub fn message<'a>(solution: &'a SolutionReport, run: &'a Run) -> Option<&'a str> {
    let own = run.detail.as_ref().and_then(|detail| detail.message.as_deref());
    solution.message.as_deref().or(own)
}

/// Like `text::escape`, but lines and tabs stay as they are.
pub fn escape_block(block: &str) -> String {
    let line = |line: &str| line.split('\t').map(text::escape).collect::<Vec<_>>().join("\t");
    block.trim_end_matches('\n').split('\n').map(line).collect::<Vec<_>>().join("\n")
}
