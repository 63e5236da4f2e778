//! The cases in a problem's folder.

use super::Case;
use super::pairing::{self, Pair};
use super::problem::MANIFEST;
use crate::model::{Diagnostic, MAX_CASE_BYTES};
use crate::text::{self, Text, units};
use crate::value::{Declaration, Type};
use anyhow::{Context, Result, bail};
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The case files under `dir`, down to `depth` levels, grouped by case.
pub fn pairs(dir: &Path, depth: usize) -> Result<Vec<Pair<PathBuf>>> {
    let walk = WalkDir::new(dir)
        .min_depth(1)
        .max_depth(depth)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let mut files = Vec::new();
    for entry in
        walk.filter_entry(|entry| !pairing::is_litter(&entry.file_name().to_string_lossy()))
    {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) if error.loop_ancestor().is_some() => continue,
            // A broken link matters only if it is named like a case, and is then reported as one.
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link) => link.to_owned(),
                None => bail!(Diagnostic::new(&error, "Check the folder's permissions.")),
            },
        };
        files.push((text::slashed(path.strip_prefix(dir).unwrap_or(&path)), path));
    }
    Ok(pairing::pair(files))
}

/// The cases under `dir`. A file that only looks like an answer gets a warning.
pub fn find(dir: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for mut pair in pairs(dir, usize::MAX)? {
        warnings.extend(pair.answers.extract_if(.., |path| is_compiled(path)).map(|path| {
            Diagnostic::at(&path, "this is a compiled program, not an answer", "Remove it.")
        }));
        if !pair.inputs.is_empty() {
            cases.push(case(pair)?);
        } else if !pair.answers.is_empty() {
            warnings.push(lacks_input(&pair));
        }
    }
    Ok(cases)
}

/// The first case that such inputs and such a result would refuse, and why.
pub fn first_misfit<'a>(
    cases: &'a [Case],
    inputs: Option<&Declaration>,
    returns: Option<&Type>,
) -> Option<(&'a Case, Diagnostic)> {
    let fault = |case: &Case| case.validate(inputs, returns, Path::new(MANIFEST)).err();
    cases.iter().find_map(|case| Some((case, fault(case)?.into())))
}

/// Whether it is the `a.out` of a compiler on Linux or macOS.
fn is_compiled(path: &Path) -> bool {
    let mut start = [0; 4];
    path.ends_with("a.out")
        && path.is_file()
        && crate::system::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && [b"\x7fELF", b"\xcf\xfa\xed\xfe"].contains(&&start)
}

fn lacks_input(pair: &Pair<PathBuf>) -> Diagnostic {
    let answer = &pair.answers[0];
    let stem = pair.name.rsplit('/').next().unwrap_or_default();
    let input = answer.with_file_name(format!("{stem}.in"));
    Diagnostic::at(
        answer,
        "this answer has no input",
        format!("Add {}, or remove the answer.", input.display()),
    )
}

pub fn case(pair: Pair<PathBuf>) -> Result<Case> {
    let sizes = pair
        .inputs
        .iter()
        .chain(&pair.answers)
        .map(|path| size(path))
        .collect::<Result<Vec<_>>>()?;
    let (Some(input), answer) = (only(&pair.inputs, "inputs")?, only(&pair.answers, "answers")?)
    else {
        bail!(lacks_input(&pair));
    };
    Ok(Case { name: pair.name.into(), input, answer, bytes: sizes[0], setup: None })
}

/// The first of some files that must all say the same.
fn only(paths: &[PathBuf], role: &str) -> Result<Option<Text>> {
    let mut texts = paths.iter().cloned().map(Text::File);
    let Some(first) = texts.next() else { return Ok(None) };
    for other in texts {
        if other.digest()? != first.digest()? {
            let cause = format!("{first} and {other} are different {role} for one case");
            bail!(Diagnostic::new(cause, "Remove or rename one."));
        }
    }
    Ok(Some(first))
}

fn size(path: &Path) -> Result<u64> {
    let metadata = path.metadata().with_context(|| {
        format!("{}: cannot read the file (is it a broken link?)", path.display())
    })?;
    if !metadata.is_file() {
        bail!(Diagnostic::at(
            path,
            "this is not an ordinary file",
            "Replace it with one, or remove it."
        ));
    }
    if metadata.len() > MAX_CASE_BYTES {
        bail!(Diagnostic::at(
            path,
            format!("a case file may be at most {}", units::bytes(MAX_CASE_BYTES)),
            "Split the case, or move it away."
        ));
    }
    Ok(metadata.len())
}
