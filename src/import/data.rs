//! Test data: pairs of input and answer files.

use super::archive::MAX_BYTES;
use super::draft::{Draft, NewCase, folder_name};
use crate::model::Diagnostic;
use crate::text::{Text, count};
use crate::workspace::pairing::pair;
use crate::workspace::zip::too_big;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Folders that group one problem's cases, and file names that say nothing about a problem.
const VAGUE: &str = "test tests testdata testcase testcases data case cases sample samples secret \
    example examples table subtask group batch archive download problem small large hidden public";

pub fn is_vague(name: &str) -> bool {
    let word = name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    VAGUE.split(' ').any(|each| each == word)
}

/// The cases among `files` as one problem, or as one for each top folder if `split` is set.
pub fn read(
    origin: &Path,
    name: &str,
    files: &[(String, PathBuf)],
    split: bool,
) -> Result<Vec<Draft>> {
    let mut warnings = Vec::new();
    let is_package = files.iter().any(|(name, _)| name.rsplit('/').next() == Some("problem.yaml"));
    if is_package {
        warnings.push(
            "took only the cases of this Kattis package; `thumbwar judge` runs the unpacked package \
             with its limits and validators"
                .to_owned(),
        );
    }
    let is_data =
        |name: &str| !is_package || name.contains("data/sample/") || name.contains("data/secret/");
    let wanted = files.iter().filter(|(name, _)| is_data(name));
    let (mut cases, mut orphans, mut size) = (Vec::new(), Vec::new(), 0);
    for pair in pair(wanted.map(|file| (file.0.clone(), file))) {
        size += (pair.inputs.iter().chain(&pair.answers))
            .map(|(_, path)| path.metadata().map_or(0, |file| file.len()))
            .sum::<u64>();
        if size > MAX_BYTES {
            bail!(too_big(origin, MAX_BYTES));
        }
        let name = pair.name.replace(char::is_control, "_");
        match (only(origin, &pair.inputs)?, only(origin, &pair.answers)?) {
            (Some(input), answer) => cases.push(NewCase { name, input, answer }),
            (None, _) => orphans.extend(pair.answers.iter().map(|(name, _)| name.as_str())),
        }
    }
    if let Some(first) = orphans.first() {
        warnings.push(format!(
            "left out {} with no input, such as {first}",
            count(orphans.len(), "answer file")
        ));
    }
    let wrappers = strip_shared_folders(&mut cases);
    // `data.zip` that holds only `frogs/` is about frogs.
    let name = [name]
        .into_iter()
        .chain(wrappers.iter().map(String::as_str))
        .find(|name| !is_vague(name))
        .unwrap_or(name);

    let top = |case: &NewCase| case.name.split_once('/').map(|(top, _)| top.to_owned());
    if !split
        && cases.iter().all(|case| top(case).is_some_and(|top| !is_vague(&top)))
        && !cases.is_empty()
    {
        warnings.push(
            "its folders became groups of one problem; if each is a problem, remove it and use --split"
                .into(),
        );
    }
    let mut groups: BTreeMap<Option<String>, Vec<NewCase>> = BTreeMap::new();
    for case in cases {
        groups.entry(top(&case).filter(|_| split)).or_default().push(case);
    }
    let draft = |(top, mut cases): (Option<String>, Vec<NewCase>)| {
        strip_shared_folders(&mut cases);
        let name = top.as_deref().unwrap_or(name);
        Draft {
            origin: origin.display().to_string(),
            name: folder_name(name),
            name_is_vague: is_vague(name) || name.len() < 3,
            cases,
            warnings: std::mem::take(&mut warnings),
            ..Draft::default()
        }
    };
    Ok(groups.into_iter().map(draft).collect())
}

/// The content of files that play one part in a case, and so must agree.
fn only(origin: &Path, files: &[&(String, PathBuf)]) -> Result<Option<Text>> {
    let Some(((name, path), others)) = files.split_first() else { return Ok(None) };
    let content = Text::File(path.clone());
    for (other, path) in others {
        if Text::File(path.clone()).digest()? != content.digest()? {
            bail!(Diagnostic::at(
                origin,
                format!("{name} and {other} belong to one case, but differ"),
                "Remove the wrong one, and import again."
            ));
        }
    }
    Ok(Some(content))
}

/// Removes the folders that all cases are in, and returns them.
fn strip_shared_folders(cases: &mut [NewCase]) -> Vec<String> {
    let mut stripped = Vec::new();
    while let Some(prefix) =
        cases.first().and_then(|case| Some(case.name[..=case.name.find('/')?].to_owned()))
        && cases.iter().all(|case| case.name.starts_with(&prefix))
    {
        cases.iter_mut().for_each(|case| drop(case.name.drain(..prefix.len())));
        stripped.push(prefix.trim_end_matches('/').to_owned());
    }
    stripped
}
