//! Joining saved reports into the one that a single machine would have given.

use crate::model::report::{ProblemReport, Report, Run, SolutionReport};
use crate::model::{Diagnostic, Verdict};
use anyhow::{Result, bail};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

const MOST_NAMED: usize = 10;
const ELSEWHERE: &str = "not run: it is in another shard";

/// Joins all the shards of one judging, or whole reports on different problems.
pub fn merge(mut reports: Vec<(&Path, Report)>) -> Result<Report> {
    let strict = reports.iter().any(|(_, report)| report.strict);
    let broken: Vec<_> = reports.iter().flat_map(|(_, report)| report.broken.clone()).collect();
    if reports.iter().all(|(_, report)| report.shard.is_none()) {
        return Ok(Report::new(side_by_side(reports)?, strict).with_broken(broken));
    }
    check_numbers(&reports)?;
    let (first, mut merged) = reports.remove(0);
    for (path, report) in reports {
        if let Some(difference) = difference(&merged, &report) {
            bail!(Diagnostic::at(
                path,
                format!("not from the same judging as {}: {difference}", first.display()),
                "Run every shard on the same files, with the same flags. If a package's time limit is derived, fix it with --time-limit."
            ));
        }
        merged.problems.iter_mut().zip(report.problems).for_each(|(into, from)| absorb(into, from));
    }
    for problem in &mut merged.problems {
        put_in_order(problem)?;
    }
    let mut merged = Report::new(merged.problems, strict).with_broken(broken);
    merged.problems.iter_mut().for_each(ProblemReport::prune_explanations);
    Ok(merged)
}

/// A shard's report for people to read: its own solutions, with other shards' runs as skipped.
pub fn filled_in(report: &Report) -> Report {
    let mut filled = Report { shard: None, ..report.clone() };
    for problem in &mut filled.problems {
        problem.solutions.retain(|solution| !solution.runs.is_empty());
        for solution in &mut problem.solutions {
            let mut own = std::mem::take(&mut solution.runs).into_iter().peekable();
            for case in &problem.cases {
                let elsewhere = || Run::not_run(case.clone(), Verdict::Skipped, Some(ELSEWHERE));
                solution.runs.push(own.next_if(|run| run.case == *case).unwrap_or_else(elsewhere));
            }
            if solution.verdict == Verdict::Ac && solution.count(Verdict::Skipped) > 0 {
                solution.verdict = Verdict::Skipped;
            }
        }
    }
    filled.problems.retain(|problem| !problem.solutions.is_empty());
    filled
}

fn side_by_side(reports: Vec<(&Path, Report)>) -> Result<Vec<ProblemReport>> {
    let mut seen: HashMap<&String, &Path> = HashMap::new();
    for (path, report) in &reports {
        let names = report.problems.iter().map(|problem| &problem.name);
        if let Some((name, earlier)) = names.clone().find_map(|name| seen.get_key_value(name)) {
            bail!(Diagnostic::at(
                path,
                format!("{name} is already in {}", earlier.display()),
                "Give each problem's report once, or use --shard."
            ));
        }
        seen.extend(names.map(|name| (name, *path)));
    }
    Ok(reports.into_iter().flat_map(|(_, report)| report.problems).collect())
}

fn check_numbers(reports: &[(&Path, Report)]) -> Result<()> {
    let count =
        reports.iter().find_map(|(_, report)| report.shard.as_ref()).map_or(0, |shard| shard.count);
    let mut seen: BTreeMap<usize, &Path> = BTreeMap::new();
    for (path, report) in reports {
        let Some(shard) = report.shard.as_ref().filter(|shard| shard.count == count) else {
            bail!(Diagnostic::at(
                path,
                format!("not one of {count} shards, like the others"),
                "Leave it out."
            ));
        };
        if let Some(earlier) = seen.insert(shard.index, path) {
            bail!(Diagnostic::at(
                path,
                format!(
                    "shard {}/{count} is repeated; it is also in {}",
                    shard.index,
                    earlier.display()
                ),
                "Give each shard once."
            ));
        }
    }
    let missing = (1..=count).filter(|index| !seen.contains_key(index)).take(MOST_NAMED);
    let missing: Vec<String> = missing.map(|index| format!("{index}/{count}")).collect();
    let more = if count - seen.len() > missing.len() { " and more" } else { "" };
    match &missing[..] {
        [] => Ok(()),
        [one] => bail!(Diagnostic::new(
            format!("shard {one} is missing"),
            format!("Add its report, from `thumbwar judge --shard {one} --output FILE.json`.")
        )),
        _ => bail!(Diagnostic::new(
            format!("shards {}{more} are missing", missing.join(", ")),
            format!("Give the reports of all {count}.")
        )),
    }
}

/// Every shard lists all the problems, cases and solutions, so they can be compared.
fn difference(a: &Report, b: &Report) -> Option<String> {
    let names =
        |report: &Report| report.problems.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    if a.strict != b.strict {
        return Some("only one has --strict".to_owned());
    } else if names(a) != names(b) {
        return Some("the problems differ".to_owned());
    }
    a.problems.iter().zip(&b.problems).find_map(|(a, b)| {
        let what = if a.cases != b.cases || !inputs(a).eq(inputs(b)) {
            "cases"
        } else if (a.time_limit_ms, a.memory_limit_kib) != (b.time_limit_ms, b.memory_limit_kib) {
            "limits"
        } else if !a.solutions.iter().map(identity).eq(b.solutions.iter().map(identity)) {
            "solutions"
        } else {
            return None;
        };
        Some(format!("the {what} of {} differ", a.name))
    })
}

fn inputs(problem: &ProblemReport) -> impl Iterator<Item = (u64, &str)> {
    problem.case_details.iter().map(|case| (case.bytes, case.input.text.as_str()))
}

fn identity(solution: &SolutionReport) -> impl PartialEq {
    (&solution.name, &solution.source, &solution.expected)
}

fn absorb(into: &mut ProblemReport, from: ProblemReport) {
    for (into, from) in into.case_details.iter_mut().zip(from.case_details) {
        into.explanation = into.explanation.take().or(from.explanation);
    }
    for (into, mut from) in into.solutions.iter_mut().zip(from.solutions) {
        // Only a shard that ran a solution knows how it builds.
        if into.runs.is_empty() {
            std::mem::swap(into, &mut from);
        }
        into.runs.append(&mut from.runs);
        from.notes.retain(|note| !into.notes.contains(note));
        into.notes.append(&mut from.notes);
    }
}

fn put_in_order(problem: &mut ProblemReport) -> Result<()> {
    let places: HashMap<_, usize> = problem.cases.iter().zip(0..).collect();
    for solution in &mut problem.solutions {
        solution.runs.sort_by_key(|run| places.get(&run.case));
        if !solution.runs.iter().map(|run| &run.case).eq(&problem.cases) {
            bail!(Diagnostic::new(
                format!(
                    "the shards do not hold each run of {} on {} exactly once",
                    solution.name, problem.name
                ),
                "Run every shard again, with the same version of thumbwar."
            ));
        }
    }
    Ok(())
}
