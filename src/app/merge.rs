//! `merge`: joining the shards of a judging, or reading one saved report.

use crate::model::{Diagnostic, Outcome};
use crate::report::merge;
use crate::report::saved::{self, Saved};
use anyhow::{Result, bail};
use std::path::PathBuf;

pub fn merge(paths: &[PathBuf]) -> Result<Outcome> {
    let mut reports = Vec::new();
    for path in paths {
        match saved::read(path)? {
            Saved::Judge(report) => reports.push((path.as_path(), report)),
            Saved::Bench(report) if paths.len() == 1 => return Ok(Outcome::Bench(report)),
            Saved::Bench(_) => bail!(Diagnostic::at(
                path,
                "a benchmark cannot be joined with other reports",
                "Give it alone."
            )),
        }
    }
    Ok(Outcome::Judge(merge::merge(reports)?))
}
