//! The time limit that a package states.

use super::Remarks;
use super::metadata::Metadata;
use crate::model::{Diagnostic, MIB};
use crate::text::{self, units};
use anyhow::{Result, anyhow};
use std::path::Path;
use std::time::Duration;

pub const INI: &str = "domjudge-problem.ini";
const BARE: &str = ".timelimit";

/// The limit in the first of the package's files that states one.
pub fn stated(dir: &Path, metadata: &Metadata, remarks: &mut Remarks) -> Result<Option<Duration>> {
    let in_ini = stated_in(&dir.join(INI), |line| {
        line.split_once('=').filter(|(key, _)| key.trim() == "timelimit").map(|(_, value)| value)
    })?;
    let bare =
        stated_in(&dir.join(BARE), |line| Some(line).filter(|line| !line.trim().is_empty()))?;
    let sources = [
        (super::metadata::FILE, metadata.time_limit.map(Duration::from_secs_f64)),
        (INI, in_ini),
        (BARE, bare),
    ];
    let mut stated = sources.into_iter().filter_map(|(file, limit)| Some((file, limit?)));
    let Some((chosen, limit)) = stated.next() else { return Ok(None) };
    for (file, other) in stated.filter(|&(_, other)| other != limit) {
        let (path, other, limit) = (dir.join(file), units::duration(other), units::duration(limit));
        remarks.warnings.push(Diagnostic::at(
            path.display(),
            format!("its time limit of {other} gives way to the {limit} in {chosen}"),
            "Make them agree.",
        ));
    }
    Ok(Some(limit))
}

/// The time on the first line of a file in which `value` finds one.
fn stated_in(path: &Path, value: fn(&str) -> Option<&str>) -> Result<Option<Duration>> {
    let text = if path.exists() { text::read(path, MIB)? } else { String::new() };
    let found = text.lines().zip(1..).find_map(|(line, number)| Some((value(line)?, number)));
    let parse = |(value, number): (&str, usize)| {
        let value =
            value.split([';', '#']).next().unwrap_or(value).trim().trim_matches(['"', '\'']);
        units::parse_duration(value).map_err(|_| {
            anyhow!(Diagnostic::at(
                format!("{}:{number}", path.display()),
                format!("`{value}` is not a time limit"),
                "Write it in seconds, like 2.5."
            ))
        })
    };
    found.map(parse).transpose()
}
