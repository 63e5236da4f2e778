//! `--changed`: keeping only what has been touched since a commit.

use crate::lang::Source;
use crate::model::Diagnostic;
use crate::system::real_path;
use crate::workspace::{Case, Problem, Solution, Workspace, git};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const SETTINGS: &str = "thumbwar.toml";

/// Keeps each solution that was touched, and every solution of a problem that was.
pub fn retain_changed(workspace: &mut Workspace, reference: &str) -> Result<()> {
    let mut touched = touched(workspace, reference)?;
    let settings = real(&workspace.root).join(SETTINGS);
    if touched.contains(&settings) {
        return Ok(());
    }
    let solutions = workspace.problems.iter().flat_map(|problem| &problem.solutions);
    let own: BTreeSet<PathBuf> = solutions.flat_map(solution_files).collect();
    let others: Vec<PathBuf> = touched.difference(&own).cloned().collect();
    // A new or redirected symbolic link counts as a change to its target.
    touched.extend(others.iter().map(|path| real(path)));

    let is_touched = |source: &Source| {
        let places = source.import_places();
        let imports = places.iter().map(|place| real(&source.path.with_file_name(place)));
        files(source).chain(imports).any(|file| touched.contains(&file))
    };
    let narrow = |problem: Problem| {
        let dir = real(problem.dir());
        let is_whole = others.iter().any(|path| path.starts_with(&dir))
            || problem.cases.iter().flat_map(Case::files).any(|file| touched.contains(&real(file)))
            || problem.jury.judges().any(is_touched);
        let is_due = |it: &Solution| {
            is_whole
                || touched.contains(&real(&it.path))
                || it.source.as_ref().is_ok_and(is_touched)
        };
        Some(problem.narrowed(is_due, |_| true)).filter(|problem| !problem.solutions.is_empty())
    };
    workspace.problems =
        std::mem::take(&mut workspace.problems).into_iter().filter_map(narrow).collect();
    Ok(())
}

/// The files that differ from where this branch left `reference`. The cases and the solutions may
/// be in different repositories, or only one of them in any.
fn touched(workspace: &Workspace, reference: &str) -> Result<BTreeSet<PathBuf>> {
    let mut tops = BTreeSet::new();
    for folder in [&workspace.cases_dir, &workspace.solutions_dir] {
        if folder.is_dir() {
            tops.extend(git::top(folder)?);
        }
    }
    if tops.is_empty() {
        let step = "Leave out --changed to judge everything.";
        bail!(Diagnostic::at(&workspace.cases_dir, "it is not in a Git repository", step));
    }
    let mut touched = BTreeSet::new();
    for top in tops {
        let Some(commit) = git::commit_named(&top, reference) else {
            bail!(Diagnostic::at(
                &top,
                format!("git knows no commit named {reference}"),
                "Give a branch, tag or commit, such as origin/main. In CI, check out with fetch-depth: 0."
            ));
        };
        let Some(base) = git::fork_point(&top, &commit) else {
            bail!(Diagnostic::at(
                &top,
                format!("{reference} shares no history with HEAD"),
                "Fetch the whole history: `git fetch --unshallow`, or fetch-depth: 0 in CI."
            ));
        };
        touched.extend(git::edits_since(&top, &base)?.iter().map(|edit| top.join(&edit.path)));
    }
    Ok(touched)
}

fn solution_files(solution: &Solution) -> Vec<PathBuf> {
    solution.source.as_ref().map_or(vec![real(&solution.path)], |source| files(source).collect())
}

fn files(source: &Source) -> impl Iterator<Item = PathBuf> {
    source.companions.iter().map(|(_, path)| path).chain([&source.path]).map(|path| real(path))
}

/// As Git spells it: absolute, and through no link. The file may have been deleted.
fn real(path: &Path) -> PathBuf {
    real_path(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real(&Path::new(".").join(folder)).join(name),
        _ => path.to_owned(),
    })
}
