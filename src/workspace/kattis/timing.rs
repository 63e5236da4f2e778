//! Where a package's time limit comes from.

use super::Remarks;
use super::metadata::Metadata;
use super::submissions::Submission;
use crate::model::MIB;
use crate::text::{self, units};
use crate::workspace::{Case, Problem, Solution};
use anyhow::{Result, anyhow};
use std::path::Path;
use std::time::Duration;

pub const INI: &str = "domjudge-problem.ini";
const BARE: &str = ".timelimit";

/// How to derive a limit that the package does not state. No selection narrows it.
#[derive(Clone, Debug)]
pub struct Timing {
    pub multiplier: f64,
    /// In seconds.
    resolution: f64,
    /// The submissions that may not time out, each with the cases on which it may not.
    pub runs: Vec<(Solution, Vec<Case>)>,
}

impl Timing {
    pub fn limit(&self, slowest: Duration) -> Duration {
        // The margin keeps an exact multiple from being rounded up by an error in its last digit.
        let steps = (slowest.as_secs_f64() * self.multiplier / self.resolution - 1e-9).ceil();
        Duration::from_millis((steps.max(1.0) * self.resolution * 1000.0).round() as u64)
    }
}

/// Sets the problem's time limit, or how to derive it.
pub fn settle(
    problem: &mut Problem,
    metadata: &Metadata,
    cases: &[Case],
    submissions: &[Submission],
    remarks: &mut Remarks,
) -> Result<()> {
    let in_ini = stated_in(&problem.dir.join(INI), |line| {
        line.split_once('=').filter(|(key, _)| key.trim() == "timelimit").map(|(_, value)| value)
    })?;
    let bare = stated_in(&problem.dir.join(BARE), |line| {
        Some(line).filter(|line| !line.trim().is_empty())
    })?;
    let sources = [
        (super::metadata::FILE, metadata.time_limit.map(Duration::from_secs_f64)),
        (INI, in_ini),
        (BARE, bare),
    ];
    let mut stated = sources.into_iter().filter_map(|(file, limit)| Some((file, limit?)));
    let Some((chosen, limit)) = stated.next() else {
        let timed = submissions.iter().filter(|submission| !submission.timed_on.is_empty());
        let runs = timed.map(|each| {
            (each.solution.clone(), each.timed_on.iter().map(|&case| cases[case].clone()).collect())
        });
        let (multiplier, resolution) = (metadata.time_multiplier, metadata.time_resolution);
        problem.timing = Some(Timing { multiplier, resolution, runs: runs.collect() });
        return Ok(());
    };
    problem.limits.time = limit;
    remarks.warnings.extend(stated.filter(|&(_, other)| other != limit).map(|(file, other)| {
        let (path, other, limit) =
            (problem.dir.join(file), units::duration(other), units::duration(limit));
        format!(
            "{}: its time limit of {other} gives way to the {limit} in {chosen}\nMake them agree.",
            path.display()
        )
    }));
    Ok(())
}

/// The time on the first line of a file in which `value` finds one.
fn stated_in(path: &Path, value: fn(&str) -> Option<&str>) -> Result<Option<Duration>> {
    let text = if path.exists() { text::read(path, MIB)? } else { String::new() };
    let found = text.lines().zip(1..).find_map(|(line, number)| Some((value(line)?, number)));
    let parse = |(value, number): (&str, usize)| {
        let value =
            value.split([';', '#']).next().unwrap_or(value).trim().trim_matches(['"', '\'']);
        units::parse_duration(value).map_err(|_| {
            anyhow!(
                "{}:{number}: `{value}` is not a time limit\nWrite it in seconds, like 2.5.",
                path.display()
            )
        })
    };
    found.map(parse).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_derived_limit_is_rounded_up_to_the_resolution() {
        let limit = |multiplier, resolution, slowest_ms| {
            let timing = Timing { multiplier, resolution, runs: Vec::new() };
            timing.limit(Duration::from_millis(slowest_ms)).as_millis()
        };
        assert_eq!(
            [limit(5.0, 1.0, 500), limit(2.0, 1.0, 500), limit(2.0, 1.0, 501)],
            [3000, 1000, 2000]
        );
        assert_eq!([limit(2.0, 1.0, 0), limit(3.0, 0.1, 100)], [1000, 300]);
    }
}
