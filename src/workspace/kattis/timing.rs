//! The time limit that a package states.

use super::{Package, metadata};
use crate::model::{Diagnostic, MIB};
use crate::text::{self, units};
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

pub const INI: &str = "domjudge-problem.ini";
const BARE: &str = ".timelimit";

impl Package<'_> {
    /// The limit in the first of its files that states one.
    pub(super) fn stated_time(&mut self) -> Result<Option<Duration>> {
        let sources = [
            (metadata::FILE, self.metadata.time_limit.map(Duration::from_secs_f64)),
            (INI, stated_in(&self.dir.join(INI), ini_value)?),
            (BARE, stated_in(&self.dir.join(BARE), bare_value)?),
        ];
        let mut stated = sources.into_iter().filter_map(|(file, limit)| Some((file, limit?)));
        let Some((chosen, limit)) = stated.next() else { return Ok(None) };
        for (file, other) in stated.filter(|&(_, other)| other != limit) {
            let (other, limit) = (units::duration(other), units::duration(limit));
            let cause = format!("its time limit of {other} gives way to the {limit} in {chosen}");
            self.remarks.warn(&self.dir.join(file), cause, "Make them agree.");
        }
        Ok(Some(limit))
    }
}

fn ini_value(line: &str) -> Option<&str> {
    line.split_once('=').filter(|(key, _)| key.trim() == "timelimit").map(|(_, value)| value)
}

fn bare_value(line: &str) -> Option<&str> {
    Some(line).filter(|line| !line.trim().is_empty())
}

/// The time on the first line of a file in which `value` finds one.
fn stated_in(path: &Path, value: fn(&str) -> Option<&str>) -> Result<Option<Duration>> {
    let text = if path.exists() { text::read(path, MIB)? } else { String::new() };
    let found = text.lines().zip(1..).find_map(|(line, number)| Some((value(line)?, number)));
    let Some((value, number)) = found else { return Ok(None) };
    let value = value.split([';', '#']).next().unwrap_or(value).trim().trim_matches(['"', '\'']);
    let fault =
        Diagnostic::new(format!("`{value}` is not a time limit"), "Write it in seconds, like 2.5.");
    Ok(Some(
        units::parse_duration(value)
            .map_err(|_| fault.placed(format!("{}:{number}", path.display())))?,
    ))
}
