//! `--changed`: keeping only what has been touched since a commit.

use crate::lang::Source;
use crate::model::Diagnostic;
use crate::system::{path_from_bytes, real_path};
use crate::text;
use crate::workspace::{Case, Problem, Solution, Workspace, git};
use anyhow::{Result, anyhow, bail};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const SETTINGS: &str = "thumbwar.toml";
const IMPORT_WORDS: [&str; 4] = ["include", "import", "require", "mod"];

/// Keeps each solution that was touched, and every solution of a problem that was.
pub fn keep(workspace: &mut Workspace, reference: &str) -> Result<()> {
    let mut touched = touched(workspace, reference)?;
    let settings = real(&workspace.root).join(SETTINGS);
    if touched.contains(&settings) {
        return Ok(());
    }
    let solutions = workspace.problems.iter().flat_map(|problem| &problem.solutions);
    let own: BTreeSet<PathBuf> = solutions.flat_map(solution_files).collect();
    let others: Vec<PathBuf> = touched.difference(&own).cloned().collect();
    let deleted: Vec<&PathBuf> = others.iter().filter(|path| !path.exists()).collect();
    // A link that was added or turned stands for the file that it leads to.
    touched.extend(others.iter().map(|path| real(path)));

    let is_touched = |source: &Source| {
        files(source).any(|file| touched.contains(&file)) || uses(source, &touched, &deleted)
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

/// The cases and the solutions may be in different repositories, or only one of them in any.
fn touched(workspace: &Workspace, reference: &str) -> Result<BTreeSet<PathBuf>> {
    let folders = [&workspace.cases_dir, &workspace.solutions_dir];
    let folders = folders.into_iter().filter(|folder| folder.is_dir());
    let found = folders.filter_map(|folder| files_since(reference, folder).transpose());
    let found = found.collect::<Result<Vec<_>>>()?;
    if found.is_empty() {
        let cases = workspace.cases_dir.display();
        bail!(Diagnostic::at(
            &cases,
            "it is not in a Git repository",
            "Leave out --changed to judge everything."
        ));
    }
    Ok(found.into_iter().flatten().collect())
}

/// Whether `source` brings in a touched file, or asks for one that is now gone.
fn uses(source: &Source, touched: &BTreeSet<PathBuf>, deleted: &[&PathBuf]) -> bool {
    let (ingredients, path) = (source.ingredients(), real(&source.path));
    let folder = path.parent().unwrap_or(&path);
    let is_touched = |name: &String| match (real_path(&folder.join(name)), name.rsplit_once('/')) {
        (Ok(file), _) => touched.contains(&file),
        // A file from above the folder has a path of its own in the build, but keeps its name.
        (Err(_), Some((_, name))) => touched.iter().any(|file| file.ends_with(name)),
        (Err(_), None) => false,
    };
    let is_named = |gone: &&PathBuf| {
        let stem = text::file_stem(gone);
        let names = |line: &str| {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
            words.clone().any(|word| IMPORT_WORDS.contains(&word)) && words.any(|word| word == stem)
        };
        ingredients.values().any(|content| text::lossy(content).lines().any(names))
    };
    ingredients.keys().any(is_touched) || deleted.iter().any(is_named)
}

fn solution_files(solution: &Solution) -> Vec<PathBuf> {
    solution.source.as_ref().map_or(vec![real(&solution.path)], |source| files(source).collect())
}

fn files(source: &Source) -> impl Iterator<Item = PathBuf> {
    source.companions.iter().map(|(_, path)| path).chain([&source.path]).map(|path| real(path))
}

/// As Git spells it: absolute, and through no link.
fn real(path: &Path) -> PathBuf {
    real_path(path).unwrap_or_else(|_| path.to_owned())
}

/// The files that differ from where this branch left `reference`, in the repository that holds
/// `folder`: committed or not, new or deleted. `None` if no repository holds it.
fn files_since(reference: &str, folder: &Path) -> Result<Option<Vec<PathBuf>>> {
    let top = match git(folder, &["rev-parse", "--show-toplevel"])? {
        Ok(top) => real(&path_from_bytes(top.strip_suffix(b"\n").unwrap_or(&top))),
        Err(said) if said.cause.contains("not a git repository") => return Ok(None),
        Err(said) => bail!(
            Diagnostic::at(folder.display(), "git cannot read the repository", "")
                .with_evidence(said)
        ),
    };
    let commit = format!("{reference}^{{commit}}");
    let Ok(commit) = git(&top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit])?
    else {
        bail!(Diagnostic::at(
            top.display(),
            format!("git knows no commit named {reference}"),
            "Give a branch, tag or commit, such as origin/main. In CI, check out with fetch-depth: 0."
        ));
    };
    // What others have added to `reference` since this branch left it is not a change made here.
    let Ok(base) = git(&top, &["merge-base", text::lossy(&commit).trim(), "HEAD"])? else {
        bail!(Diagnostic::at(
            top.display(),
            format!("{reference} shares no history with HEAD"),
            "Fetch the whole history: `git fetch --unshallow`, or fetch-depth: 0 in CI."
        ));
    };
    let base = text::lossy(&base);
    let mut files = Vec::new();
    for arguments in [
        &["diff", "--name-only", "--no-renames", "-z", base.trim(), "--"][..],
        &["ls-files", "--others", "--exclude-standard", "-z"],
    ] {
        let names = git(&top, arguments)?.map_err(|said| {
            Diagnostic::at(top.display(), format!("git {} failed", arguments[0]), "")
                .with_evidence(said)
        })?;
        let names = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        files.extend(names.map(|name| top.join(path_from_bytes(name))));
    }
    Ok(Some(files))
}

/// What Git printed, or its complaint.
fn git(folder: &Path, arguments: &[&str]) -> Result<Result<Vec<u8>, Diagnostic>> {
    git::run(folder, arguments).map_err(|error| {
        anyhow!(Diagnostic::new(
            format!("--changed needs git, which cannot be run: {}", error.kind()),
            "Install Git."
        ))
    })
}
