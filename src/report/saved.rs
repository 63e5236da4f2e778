//! Reading a saved report, which may have been cut short or edited since.

use crate::model::bench::BenchReport;
use crate::model::report::{FORMAT, ProblemReport, Report};
use crate::model::{Diagnostic, MIB};
use crate::text;
use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use std::path::Path;

const MOST_BYTES: u64 = 1024 * MIB;
const NEXT_STEP: &str = "Save one with `thumbwar judge --output report.json`.";

pub enum Saved {
    Judge(Report),
    Bench(BenchReport),
}

/// Just enough to tell what kind of file it is.
#[derive(Deserialize)]
struct Header {
    format: u32,
    problems: Option<IgnoredAny>,
    solutions: Option<IgnoredAny>,
}

pub fn read(path: &Path) -> Result<Saved> {
    let json = text::read(path, MOST_BYTES)?;
    match parse(path, &json)? {
        Header { format, .. } if format != FORMAT => bail!(Diagnostic::at(
            path,
            format!("the report is in format {format}, and this thumbwar reads format {FORMAT}"),
            "Use the version of thumbwar that wrote it."
        )),
        Header { problems: Some(_), .. } => {
            let report: Report = parse(path, &json)?;
            let whole = report.shard.is_none();
            if let Some(flaw) = report.problems.iter().find_map(|problem| flaw(problem, whole)) {
                bail!(Diagnostic::at(path, &flaw, NEXT_STEP));
            }
            if report.shard.as_ref().is_some_and(|shard| !(1..=shard.count).contains(&shard.index))
            {
                bail!(Diagnostic::at(path, "its shard number is out of range", NEXT_STEP));
            }
            Ok(Saved::Judge(report))
        }
        Header { solutions: Some(_), .. } => Ok(Saved::Bench(parse(path, &json)?)),
        _ => bail!(Diagnostic::at(path, "not a report of `judge` or `bench`", NEXT_STEP)),
    }
}

fn parse<T: DeserializeOwned>(path: &Path, json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let cause = error.to_string();
        let cause = text::cut(cause.split(" at line ").next().unwrap_or_default(), 200);
        anyhow!(Diagnostic::at(
            format!("{}:{}", path.display(), error.line()),
            format!("not a JSON report: {cause}"),
            NEXT_STEP
        ))
    })
}

/// The renderers rely on runs and case details being in case order.
fn flaw(problem: &ProblemReport, whole: bool) -> Option<String> {
    if ![0, problem.cases.len()].contains(&problem.case_details.len()) {
        return Some(format!("the case details of {} do not match its cases", problem.name));
    }
    let solution = problem.solutions.iter().find(|solution| {
        let mut cases = problem.cases.iter();
        let in_order = solution.runs.iter().all(|run| cases.any(|case| *case == run.case));
        !in_order || (whole && solution.runs.len() != problem.cases.len())
    })?;
    Some(format!("the runs of {} do not match the cases of {}", solution.name, problem.name))
}
