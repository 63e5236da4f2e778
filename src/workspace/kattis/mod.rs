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
pub use metadata::title;
pub use submissions::SUBMISSIONS;

use super::document::Document;
use super::pairing::is_litter;
use super::problem::{Origin, ProblemParts};
use super::solutions::{Candidates, Unsupported};
use super::spec::{Jury, Spec, Timing};
use super::{Identity, Problem};
use crate::check::Protocol;
use crate::lang::Languages;
use crate::model::{Diagnostic, Limits};
use crate::text::{self, Ending};
use anyhow::{Context, Result};
use metadata::Metadata;
use programs::{Files, Programs};
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A package while it is read.
struct Package<'a> {
    dir: &'a Path,
    metadata: Metadata,
    remarks: Remarks,
}

/// What reading a package had to say about it.
#[derive(Default)]
struct Remarks {
    warnings: Vec<Diagnostic>,
    /// Why none of its verdicts could be trusted.
    refusal: Option<Diagnostic>,
}

impl Remarks {
    fn warn(&mut self, path: &Path, cause: impl Display, step: impl Display) {
        self.warnings.push(Diagnostic::at(path, cause, step));
    }

    fn refuse(&mut self, why: Diagnostic) {
        self.refusal.get_or_insert(why);
    }
}

pub fn is_package(dir: &Path) -> bool {
    let has_layout = || {
        ["data/sample", "data/secret"].iter().any(|group| dir.join(group).is_dir())
            && [SUBMISSIONS, timing::INI].iter().any(|part| dir.join(part).exists())
    };
    // Looking for another spelling lists the folder, which may hold thousands of cases.
    let has_metadata = dir.join(metadata::FILE).is_file()
        || (dir.join("data").is_dir() && Document::find(dir, metadata::FILE).is_some());
    (has_metadata || has_layout()) && !Problem::is_configured(dir)
}

/// The package that `path` is, or whose data or submissions it is among.
pub fn around(path: &Path) -> Option<&Path> {
    let parts =
        path.ancestors().filter(|part| part.ends_with("data") || part.ends_with(SUBMISSIONS));
    [path].into_iter().chain(parts.filter_map(Path::parent)).find(|dir| is_package(dir))
}

/// The loader of a package. Its own submissions are judged unless the solutions come from elsewhere.
pub fn load(
    identity: Identity,
    languages: &Languages,
    candidates: &mut Candidates,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ProblemParts> {
    let (dir, mut remarks) = (&identity.dir, Remarks::default());
    let mut package = Package { dir, metadata: Metadata::read(dir, &mut remarks)?, remarks };
    let mut programs = Programs::new(dir, languages, package.metadata.constants.clone())?;
    let (cases, setup) = package.data()?;
    let mut validators = Vec::new();
    for path in &package.metadata.validators {
        let (files, step) = (
            programs.files(path)?,
            "Add its language to thumbwar.toml, or give it a `run` script.",
        );
        match programs.validator(files) {
            Ok(source) => validators.push(source),
            Err(why) => package.remarks.refuse(why.placed(path).or_step(step)),
        }
    }
    let submissions = package.submissions(&cases, &mut programs)?;
    let stated_time = package.stated_time()?;
    let Package { metadata, remarks, .. } = package;
    let timing = (stated_time.is_none() && remarks.refusal.is_none()).then(|| Timing {
        runs: submissions.iter().filter(|(_, timed_on)| !timed_on.is_empty()).cloned().collect(),
        ..metadata.timing
    });

    let mut solutions = candidates.judged.clone();
    for source in solutions.iter_mut().flat_map(|solution| &mut solution.source) {
        *source = programs.with_included(source)?;
    }
    let own = submissions.into_iter().map(|(solution, _)| solution);
    let reference = own.clone().find(|it| it.expected.is_accepted() && it.source.is_ok());
    candidates.at_home.as_mut().unwrap_or(&mut solutions).extend(own);
    if let Some(why) = &remarks.refusal {
        validators.clear();
        for solution in &mut solutions {
            let language = solution.source.as_ref().ok().map(|it| it.language.name.clone());
            solution.source =
                Err(Unsupported { language, reason: format!("{}: {}", why.place, why.cause) });
        }
    }
    let jury = Jury {
        protocol: Protocol::Kattis,
        interactor: validators.pop_if(|_| metadata.is_interactive),
        checkers: validators,
        time: Some(metadata.validation_time),
        ..Jury::default()
    };
    let spec = Spec {
        limits: Limits { time: stated_time.unwrap_or(metadata.limits.time), ..metadata.limits },
        is_time_exact: true,
        answer_ending: Ending::Keep,
        setup,
        ..Spec::default()
    };
    warnings.extend(remarks.warnings);
    Ok(ProblemParts {
        identity,
        origin: Origin::Package,
        refusal: remarks.refusal,
        spec,
        jury,
        timing,
        reference,
        cases,
        solutions,
        temporary: programs.rewritten,
        ..ProblemParts::default()
    })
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
        let (name, path) = (text::file_name(entry.path()), entry.path());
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
