//! One self-contained page. The report is embedded as JSON, and the scripts here draw it.

mod board;

pub use board::board;

use super::outline::Outline;
use super::wording;
use crate::model::Verdict;
use crate::model::bench::BenchReport;
use crate::model::report::{ProblemReport, Report};
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const PAGE: &str = include_str!("page.html");
const STYLE: &str =
    concat!(include_str!("page.css"), include_str!("figures.css"), include_str!("tree.css"));
const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("units.js"),
    include_str!("tree.js"),
    include_str!("inspect.js"),
    include_str!("marks.js"),
    include_str!("matrix.js"),
    include_str!("costs.js"),
    include_str!("catches.js"),
    include_str!("sources.js"),
    include_str!("growth.js"),
    include_str!("outline.js"),
    include_str!("page.js"),
);

#[derive(Serialize)]
struct Judging<'a> {
    summary: String,
    verdicts: BTreeMap<Verdict, Value>,
    /// For each problem and solution, what is worked out here so that no script repeats the rules.
    notes: Vec<Vec<Value>>,
    report: &'a Report,
}

pub fn judge(report: &Report) -> Result<String> {
    let describe = |verdict: Verdict| {
        let (mark, meaning, fails) = (verdict.mark(), verdict.meaning(), verdict.is_failure());
        (verdict, json!({ "mark": mark, "meaning": meaning, "fails": fails }))
    };
    page(&Judging {
        summary: wording::summary(report),
        verdicts: Verdict::ALL.into_iter().map(describe).collect(),
        notes: report.problems.iter().map(notes).collect(),
        report,
    })
}

pub fn bench(report: &BenchReport) -> Result<String> {
    let (summary, ranking) = (wording::bench::summary(report), wording::bench::ranking(report));
    page(&json!({ "summary": summary, "ranking": ranking, "bench": report }))
}

pub fn outline(outline: &Outline) -> Result<String> {
    page(outline)
}

fn notes(problem: &ProblemReport) -> Vec<Value> {
    let notes = problem.solutions.iter().map(|solution| {
        let is_unexpected = |&at: &usize| wording::is_unexpected(solution, &solution.runs[at]);
        json!({
            "sign": wording::sign(solution),
            "remark": wording::remark(solution),
            "smallest": problem.smallest_failure(solution),
            "unexpected": (0..solution.runs.len()).filter(is_unexpected).collect::<Vec<_>>(),
        })
    });
    notes.collect()
}

fn page(data: &impl Serialize) -> Result<String> {
    page_with(data, STYLE, SCRIPT)
}

fn page_with(data: &impl Serialize, style: &str, script: &str) -> Result<String> {
    // Without `<`, no text can end the element that holds the data.
    let data = serde_json::to_string(data)?.replace('<', "\\u003c");
    // No text can contain its own hash, so users' text can never carry the nonce.
    let nonce = blake3::hash(data.as_bytes()).to_hex();
    // The data go in last, so that nothing in them is taken for a placeholder.
    Ok(PAGE
        .replace("{{nonce}}", &nonce[..32])
        .replace("{{style}}", style)
        .replace("{{script}}", script)
        .replace("{{data}}", &data))
}
