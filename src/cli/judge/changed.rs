//! `--changed`: keeping only what has been touched since a commit.

use super::sources::{ingredients, programs};
use crate::lang::Source;
use crate::text;
use crate::workspace::{Case, Workspace};
use anyhow::{Result, anyhow, bail};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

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
    let solution_files: BTreeSet<PathBuf> = solutions.flat_map(|it| files(&it.source)).collect();
    let others: Vec<PathBuf> = touched.difference(&solution_files).cloned().collect();
    let deleted: Vec<&PathBuf> = others.iter().filter(|path| !path.exists()).collect();
    // A link that was added or turned stands for the file that it leads to.
    touched.extend(others.iter().map(|path| real(path)));

    let is_touched = |source: &Source| {
        files(source).any(|file| touched.contains(&file)) || uses(source, &touched, &deleted)
    };
    workspace.problems.retain_mut(|problem| {
        let dir = real(&problem.dir);
        let is_whole = others.iter().any(|path| path.starts_with(&dir))
            || problem.cases.iter().flat_map(Case::files).any(|file| touched.contains(&real(file)))
            || programs(problem).any(is_touched);
        problem.solutions.retain(|solution| is_whole || is_touched(&solution.source));
        !problem.solutions.is_empty()
    });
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
        bail!("{cases}: it is not in a Git repository\nLeave out --changed to judge everything.");
    }
    Ok(found.into_iter().flatten().collect())
}

/// Whether `source` brings in a touched file, or asks for one that is now gone.
fn uses(source: &Source, touched: &BTreeSet<PathBuf>, deleted: &[&PathBuf]) -> bool {
    let (ingredients, path) = (ingredients(source), real(&source.path));
    let folder = path.parent().unwrap_or(&path);
    let is_touched = |name: &String| match (folder.join(name).canonicalize(), name.rsplit_once('/'))
    {
        (Ok(file), _) => touched.contains(&file),
        // A file from above the folder has a path of its own in the build, but keeps its name.
        (Err(_), Some((_, name))) => touched.iter().any(|file| file.ends_with(name)),
        (Err(_), None) => false,
    };
    let is_named = |gone: &&PathBuf| {
        let stem = text::slashed(gone.file_stem().unwrap_or_default().as_ref());
        let names = |line: &str| {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
            words.clone().any(|word| IMPORT_WORDS.contains(&word)) && words.any(|word| word == stem)
        };
        ingredients.values().any(|content| text::lossy(content).lines().any(names))
    };
    ingredients.keys().any(is_touched) || deleted.iter().any(is_named)
}

fn files(source: &Source) -> impl Iterator<Item = PathBuf> {
    source.companions.iter().map(|(_, path)| path).chain([&source.path]).map(|path| real(path))
}

/// As Git spells it: absolute, and through no link.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The files that differ from where this branch left `reference`, in the repository that holds
/// `folder`: committed or not, new or deleted. `None` if no repository holds it.
fn files_since(reference: &str, folder: &Path) -> Result<Option<Vec<PathBuf>>> {
    let top = match git(folder, &["rev-parse", "--show-toplevel"])? {
        Ok(top) => PathBuf::from(OsStr::from_bytes(top.strip_suffix(b"\n").unwrap_or(&top))),
        Err(said) if said.contains("not a git repository") => return Ok(None),
        Err(said) => bail!("{}: git cannot read the repository\n{said}", folder.display()),
    };
    let commit = format!("{reference}^{{commit}}");
    let Ok(commit) = git(&top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit])?
    else {
        bail!(
            "{}: git knows no commit named {reference}\n\
             Give a branch, tag or commit, such as origin/main. In CI, check out with fetch-depth: 0.",
            top.display()
        );
    };
    // What others have added to `reference` since this branch left it is not a change made here.
    let Ok(base) = git(&top, &["merge-base", text::lossy(&commit).trim(), "HEAD"])? else {
        bail!(
            "{}: {reference} shares no history with HEAD\n\
             Fetch the whole history: `git fetch --unshallow`, or fetch-depth: 0 in CI.",
            top.display()
        );
    };
    let base = text::lossy(&base);
    let mut files = Vec::new();
    for arguments in [
        &["diff", "--name-only", "--no-renames", "-z", base.trim(), "--"][..],
        &["ls-files", "--others", "--exclude-standard", "-z"],
    ] {
        let names = git(&top, arguments)?
            .map_err(|said| anyhow!("{}: git {} failed\n{said}", top.display(), arguments[0]))?;
        let names = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        files.extend(names.map(|name| top.join(OsStr::from_bytes(name))));
    }
    Ok(Some(files))
}

/// What Git printed, or its complaint.
fn git(folder: &Path, arguments: &[&str]) -> Result<Result<Vec<u8>, String>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(arguments).env("LC_ALL", "C").stdin(Stdio::null());
    let output = command.output().map_err(|error| {
        anyhow!("--changed needs git, which cannot be run: {}\nInstall Git.", error.kind())
    })?;
    Ok(if output.status.success() { Ok(output.stdout) } else { Err(text::lossy(&output.stderr)) })
}
