//! Kattis/ICPC problem packages, legacy and 2025-09, read where they lie.

mod archive;
mod data;
mod expectations;
mod flags;
mod metadata;
mod programs;
mod submissions;
mod timing;
mod yaml;

pub use archive::{is_archive, unpack};
pub use submissions::SUBMISSIONS;
pub use timing::Timing;

use super::Problem;
use super::document::Document;
use super::pairing::is_litter;
use crate::check::{Comparison, Protocol};
use crate::lang::Languages;
use crate::text;
use anyhow::{Context, Result};
use metadata::Metadata;
use programs::{Files, Programs};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

/// What judging needs of a package beyond an ordinary problem's settings.
#[derive(Clone, Debug)]
pub struct Package {
    pub validation_time: Duration,
    /// By case name.
    pub setups: HashMap<Arc<str>, Setup>,
    /// For an input that is none of the package's own.
    pub general: Setup,
    /// The contents of `include/`, by the name of the language that gets them.
    pub included: HashMap<String, Files>,
    /// Unpacked or rewritten files, which must last as long as the problem.
    pub(super) temporary: Vec<Arc<TempDir>>,
}

/// How one case is run and checked.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub comparison: Comparison,
    pub validator_args: Vec<String>,
    pub args: Vec<String>,
    /// Copied into the working folder.
    pub files: Files,
}

/// What reading a package had to say about it.
#[derive(Default)]
pub struct Remarks {
    pub warnings: Vec<String>,
    /// Why none of its verdicts could be trusted.
    pub unsupported: Option<String>,
}

impl Remarks {
    fn refuse(&mut self, why: impl ToString) {
        self.unsupported.get_or_insert(why.to_string());
    }
}

pub fn is_package(dir: &Path) -> bool {
    let has_layout = || {
        ["data/sample", "data/secret"].iter().any(|group| dir.join(group).is_dir())
            && [SUBMISSIONS, timing::INI].iter().any(|part| dir.join(part).exists())
    };
    (Document::find(dir, metadata::FILE).is_some() || has_layout())
        && Document::find(dir, super::manifest::FILE).is_none()
}

/// The package that `path` is, or whose data or submissions it is among.
pub fn around(path: &Path) -> Option<&Path> {
    let parts =
        path.ancestors().filter(|part| part.ends_with("data") || part.ends_with(SUBMISSIONS));
    [path].into_iter().chain(parts.filter_map(Path::parent)).find(|dir| is_package(dir))
}

/// Sets what the problem is known by.
pub fn identify(problem: &mut Problem) {
    problem.title = metadata::title(&problem.dir);
}

/// Fills in `problem` from the package in its folder. The solutions that it already has come from
/// elsewhere; `with_submissions` adds the package's own.
pub fn read(
    problem: &mut Problem,
    languages: &Languages,
    with_submissions: bool,
) -> Result<Remarks> {
    let (dir, mut remarks) = (problem.dir.clone(), Remarks::default());
    let metadata = Metadata::read(&dir, &mut remarks)?;
    let mut programs = Programs::new(&dir, languages, &metadata.constants)?;
    let data = data::read(&dir, &metadata, &mut remarks)?;
    let mut validators = Vec::new();
    for path in &metadata.validators {
        match programs.validator(path)? {
            Ok(source) => validators.push(source),
            Err(why) => remarks.refuse(format!(
                "{}: {why}\nAdd its language to thumbwar.toml, or give it a `run` script.",
                path.display()
            )),
        }
    }
    let submissions = submissions::read(&dir, &metadata, &data.cases, &mut programs, &mut remarks)?;

    problem.limits = metadata.limits;
    timing::settle(problem, &metadata, &data.cases, &submissions, &mut remarks)?;
    problem.exact_time = true;
    problem.protocol = Protocol::Kattis;
    problem.comparison = data.general.comparison;
    problem.cases = data.cases;
    for solution in &mut problem.solutions {
        solution.source = programs.with_included(&solution.source)?;
    }
    let own = submissions.into_iter().map(|submission| submission.solution);
    problem.reference =
        own.clone().find(|each| each.expected.is_accepted() && each.unsupported.is_none());
    problem.solutions.extend(own.filter(|_| with_submissions));
    match &remarks.unsupported {
        Some(why) => {
            problem.timing = None;
            problem
                .solutions
                .iter_mut()
                .for_each(|each| each.unsupported = why.lines().next().map(Into::into));
        }
        None if metadata.is_interactive => problem.interactor = validators.pop(),
        None => problem.checkers = validators,
    }
    problem.package = Some(Package {
        validation_time: metadata.validation_time,
        setups: data.setups,
        general: data.general,
        included: programs.included,
        temporary: programs.rewritten,
    });
    Ok(remarks)
}

/// The names and paths in `dir` that the format does not ignore, in its order. None if it is absent.
fn entries(dir: &Path) -> Result<Vec<(String, PathBuf)>> {
    if !dir.is_dir() {
        return Ok(Vec::new());
    }
    let unreadable = || format!("{}: cannot read the folder", dir.display());
    let real = dir.canonicalize().with_context(unreadable)?;
    let mut entries = Vec::new();
    for entry in dir.read_dir().with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        let (name, path) = (text::slashed(entry.file_name().as_ref()), entry.path());
        let leads_back = |target: PathBuf| {
            real.starts_with(&target)
                || dir.ancestors().any(|above| above.canonicalize().is_ok_and(|it| it == target))
        };
        let is_loop =
            path.is_symlink() && path.is_dir() && path.canonicalize().is_ok_and(leads_back);
        if !name.starts_with('-') && !is_litter(&name) && !is_loop {
            entries.push((name, path));
        }
    }
    entries.sort();
    Ok(entries)
}

/// Every file under `dir`, by its name relative to it.
fn files_under(dir: &Path) -> Result<Files> {
    let mut files = Files::new();
    for (name, path) in entries(dir)? {
        if path.is_dir() {
            let inner = files_under(&path)?.into_iter();
            files.extend(inner.map(|(rest, path)| (format!("{name}/{rest}"), path)));
        } else if path.is_file() {
            files.insert(name, path);
        }
    }
    Ok(files)
}
