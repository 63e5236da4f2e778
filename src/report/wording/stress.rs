//! What every format says about the result of `stress`.

use super::Line;
use super::Sign::{Bad, Good, Open};
use crate::model::Verdict;
use crate::model::stress::{
    CheckedBy, Counterexample, Disagreement, Finding, StressReport, StressSummary,
};
use crate::text::{self, units};

/// How many of the problems that went untried for one reason are named.
const NAMED_PROBLEMS: usize = 5;

/// What follows the solution's name.
pub fn failure(finding: &Finding) -> String {
    let role = if finding.is_reference { ", the reference," } else { "" };
    let expected = if finding.is_expected { ", as expected" } else { "" };
    match finding.verdict {
        Verdict::Je => format!("{role} could not be judged (JE)"),
        verdict => format!("{role} fails ({verdict}{expected}){}", shrinkage(&finding.example)),
    }
}

pub fn disagreement(disagreement: &Disagreement) -> String {
    let (poll, shrinkage) = (&disagreement.poll, shrinkage(&disagreement.example));
    match poll.majority() {
        Some(group) => {
            let (most, rest) = (poll.members(group).count(), disagreement.suspects.len());
            format!("The solutions disagree, {most} against {rest}{shrinkage}")
        }
        None => format!("The solutions disagree{shrinkage}"),
    }
}

/// The labels of a disagreement's suspects, if it has any.
pub fn suspects(disagreement: &Disagreement) -> Option<String> {
    let labels: Vec<&str> = disagreement.poll.outvoted().map(|it| it.label.as_str()).collect();
    (!labels.is_empty()).then(|| labels.join(", "))
}

/// What to check the input of a doubtful finding against. Empty if it is not doubtful.
pub fn doubts(unread: &[String], assumed: &[String]) -> String {
    let headed = [
        ("The input may break these limits, which were not read:", unread),
        ("The input may break the problem's rules, since these bounds are guesses:", assumed),
    ];
    let mut lines = Vec::new();
    for (heading, items) in headed.into_iter().filter(|(_, items)| !items.is_empty()) {
        lines.push(heading.to_owned());
        lines.extend(items.iter().map(|item| format!("- {item}")));
    }
    lines.join("\n")
}

fn shrinkage(example: &Counterexample) -> String {
    let [from, to] = [example.found_bytes, example.input.len()].map(|bytes| bytes as u64);
    if to * 2 > from {
        return String::new();
    }
    format!(", shrunk from {} to {}", units::bytes(from), units::bytes(to))
}

/// How much was tried, and what that does and does not show.
pub fn summary(report: &StressReport) -> Vec<Line> {
    let time = units::millis(report.seconds * 1000.0);
    let mut lines = vec![Line::plain(format!(
        "Tried {}, in {time} with seed {}.",
        extent(report),
        report.seed
    ))];
    if let Some(example) = &report.invalid_example {
        lines.push(Open.line(format!(
            "Taken to be invalid, since most solutions crash there: {}, such as {}",
            text::count(report.invalid, "input"),
            text::cut(&text::head(example.trim_end(), 400).replace('\n', " ⏎ "), 60)
        )));
    }
    if !report.survivors.is_empty() {
        lines.extend(survivors(report));
    }
    if !report.flaky.is_empty() {
        lines.push(Open.line(format!(
            "Failed, but not again in a fresh process: {}",
            report.flaky.join(", ")
        )));
    }
    if !report.left_out.is_empty() {
        let names: Vec<String> =
            report.left_out.iter().map(|it| format!("{} ({})", it.label, it.verdict)).collect();
        lines.push(Open.line(format!("Not tried: {}", names.join(", "))));
    }
    let suspects: Vec<&str> = report.suspects().iter().map(|it| it.label.as_str()).collect();
    if !suspects.is_empty() {
        lines.push(Open.line(format!(
            "Suspects, outvoted by a majority that may itself be wrong: {}",
            suspects.join(", ")
        )));
    }
    if report.disagreements.iter().any(|it| it.suspects.is_empty()) {
        lines.push(Open.line("With no reference, any of these answers may be the right one. Name a solution that you trust with --reference."));
    }
    let examples = report.findings.iter().map(|it| &it.example);
    let mut examples = examples.chain(report.disagreements.iter().map(|it| &it.example));
    let step = match report.count() {
        0 => return lines,
        _ if examples.any(|it| it.saved.is_some()) => "",
        _ if !report.unread.is_empty() => "; check the input, then keep it with --save-doubtful",
        1 => "; --save keeps it as a case",
        _ => "; --save keeps them as cases",
    };
    let noun = if report.is_doubtful() { "doubtful finding" } else { "finding" };
    lines.push(Bad.line(format!("{}{step}", text::count(report.count(), noun))));
    lines
}

/// One problem among several: its name, what came of it, and how much was tried.
pub fn one_line(report: &StressReport) -> Line {
    let failed = report.findings.iter().map(|it| format!("{} fails ({})", it.label, it.verdict));
    let suspects = report.suspects().into_iter().map(|it| format!("{} is outvoted", it.label));
    let mut parts: Vec<String> = failed.chain(suspects).collect();
    if report.disagreements.iter().any(|it| it.suspects.is_empty()) {
        parts.push("the solutions disagree".into());
    }
    let doubtful = if !parts.is_empty() && report.is_doubtful() { "doubtful: " } else { "" };
    parts.extend(
        report.left_out.iter().map(|it| format!("{} not tried ({})", it.label, it.verdict)),
    );
    if report.invalid > 0 {
        parts.push(format!("{} taken to be invalid", text::count(report.invalid, "input")));
    }
    if report.count() == 0 {
        parts.insert(
            0,
            match &report.checked_by {
                _ if report.invalid >= report.distinct => "no valid input".into(),
                _ if !report.flaky.is_empty() => "a failure did not come back".into(),
                CheckedBy::Reference(reference) => format!("agreed with {reference}"),
                CheckedBy::Peers => format!("{} agreed", report.survivors.len()),
                CheckedBy::Interactor => "accepted".into(),
                _ => "no crash, but nothing to check answers against".into(),
            },
        );
    }
    let is_sure = summary(report).iter().filter_map(|line| line.sign).all(|sign| sign == Good);
    let sign = if report.has_failure() {
        Bad
    } else if is_sure {
        Good
    } else {
        Open
    };
    sign.line(format!("{}: {doubtful}{} · {}", report.name, parts.join(", "), extent(report)))
}

/// The closing lines for several problems.
pub fn conclusion(summary: &StressSummary) -> Vec<Line> {
    let reports = &summary.problems;
    let mut lines = vec![Line::plain(format!(
        "Tried {} on {} in {}.",
        text::count(reports.iter().map(|it| it.runs).sum(), "input"),
        text::count(reports.len(), "problem"),
        units::millis(reports.iter().map(|it| it.seconds * 1000.0).fold(0.0, |a, b| a + b))
    ))];
    let mut untried = std::collections::BTreeMap::<&str, Vec<&str>>::new();
    summary.untried.iter().for_each(|it| untried.entry(&it.reason).or_default().push(&it.name));
    for (reason, names) in untried {
        lines.push(
            Open.line(format!("Not tried ({reason}): {}", text::first_few(&names, NAMED_PROBLEMS))),
        );
    }
    let shallow = reports.iter().filter(|it| it.count() == 0 && it.is_shallow()).count();
    if shallow > 0 {
        let shallow = text::count(shallow, "problem");
        lines.push(Open.line(format!("On {shallow}, the search ended before the largest inputs.")));
    }
    let found = reports.iter().filter(|it| it.count() > 0);
    let all: usize = found.clone().map(StressReport::count).sum();
    let doubtful: usize = found.clone().filter(|it| it.is_doubtful()).map(|it| it.count()).sum();
    if all > 0 {
        let doubtful = if doubtful > 0 { format!(", {doubtful} doubtful") } else { String::new() };
        let (all, problems) = (text::count(all, "finding"), text::count(found.count(), "problem"));
        lines.push(Bad.line(format!("{all} in {problems}{doubtful}")));
    } else if !reports.is_empty() {
        lines.push(Line::plain("No finding."));
    }
    lines
}

/// How many inputs were tried, and how large they got.
fn extent(report: &StressReport) -> String {
    let [size, max_size] = [report.size, report.max_size].map(units::grouped);
    let extent = match report.exhaustive {
        true => "every one there is".into(),
        false if report.is_shallow() => format!("up to size {size} of {max_size}"),
        false => format!("up to size {size}"),
    };
    let inputs = match report.distinct * 2 <= report.runs && report.runs > 0 {
        true => format!(
            "{} in {}",
            text::count(report.distinct, "distinct input"),
            text::count(report.runs, "run")
        ),
        false => text::count(report.runs, "input"),
    };
    format!("{inputs}, {extent}")
}

fn survivors(report: &StressReport) -> Vec<Line> {
    let names = report.survivors.join(", ");
    let doubt = if report.is_interrupted {
        Some(Open.line("The search was interrupted."))
    } else if report.is_shallow() {
        let [size, max_size] = [report.size, report.max_size].map(units::grouped);
        Some(Open.line(format!(
            "The search was shallow: it ended at size {size} of {max_size}, so larger inputs may still fail."
        )))
    } else {
        (report.distinct == 1 && !report.exhaustive).then(|| Open.line("Only one input was tried."))
    };
    let sign = if doubt.is_some() { Open } else { Good };
    let line = match &report.checked_by {
        CheckedBy::FailedReference => {
            return vec![Open.line(format!(
                "The search ended when the reference failed, with nothing against {names}."
            ))];
        }
        _ if report.invalid >= report.distinct => return Vec::from_iter(doubt),
        CheckedBy::Nothing => Open.line(format!(
            "{names} ran within the limits, but there is no other solution to check its answers."
        )),
        CheckedBy::Interactor => sign.line(format!("Accepted every time: {names}")),
        CheckedBy::Reference(reference) => {
            sign.line(format!("Agreed with {reference} every time: {names}"))
        }
        CheckedBy::Others(count) => Open.line(format!(
            "{names} agreed with {} every time, with no reference to say that they are right.",
            text::count(*count, "other solution")
        )),
        CheckedBy::Peers if !report.disagreements.is_empty() => return Vec::new(),
        CheckedBy::Peers if report.survivors.len() == 1 => Open.line(format!(
            "{names} ran within the limits, but no solution was left to check its answers."
        )),
        CheckedBy::Peers => Open.line(format!(
            "Agreed every time, with no reference to say that they are right: {names}"
        )),
    };
    [line].into_iter().chain(doubt).collect()
}
