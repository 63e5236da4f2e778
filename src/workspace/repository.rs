//! Finding each problem's solutions in any tree, such as a study group's repository.

mod catalog;
mod generated;
mod label;
mod leetcode;
mod matcher;
mod namesake;

pub use catalog::Catalog;
pub(super) use catalog::only;
pub use label::labels;
pub(super) use leetcode::is_only_topic;

use super::Identity;
use super::naming::source_start;
use super::pairing::is_litter;
use crate::model::Diagnostic;
use crate::{system, text};
use anyhow::{Result, bail};
use generated::is_build_output;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub struct Matched {
    /// An index into the identities; `None` if the file fits no problem, or several equally.
    pub problem: Option<usize>,
    pub path: PathBuf,
    /// The path under the problem's folder if that is the first folder, or else under the root.
    pub name: String,
    /// Set if this is no source but a folder that cannot be read, and so may hold some.
    pub fault: Option<Diagnostic>,
}

#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<PathBuf>,
    /// The folders that cannot be read, and why.
    pub closed: Vec<(PathBuf, Diagnostic)>,
}

/// Every source file under `root`, in natural order, each with the problem that it solves.
pub fn scan(
    root: &Path,
    problems: &[Identity],
    is_source: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Matched>> {
    let names: Vec<String> = problems.iter().map(|problem| text::nfc(&problem.name)).collect();
    let named = |folder: &str| names.iter().position(|name| name == folder);
    let Listing { files, closed } = files(root, &|folder| named(folder).is_some())?;
    let catalog = Catalog::new(problems);
    let whole = system::resolved(root);
    let folder = if whole.is_file() { whole.parent().unwrap_or(&whole) } else { &whole };
    let root_name = text::file_name(folder);
    let place = |path: PathBuf| {
        let under = path.strip_prefix(root).ok().filter(|under| !under.as_os_str().is_empty());
        let name = under.map_or_else(|| text::file_name(&path), text::slashed);
        if let Some((folder, rest)) = name.split_once('/')
            && let Some(problem) = named(folder)
        {
            return Matched { problem: Some(problem), name: rest.to_owned(), path, fault: None };
        }
        let (source, pages) = (|| source_start(&path), || readmes_around(&path));
        let problem = matcher::find(&catalog, &root_name, &name, &source, &pages);
        Matched { problem, name, path, fault: None }
    };
    let mut found: Vec<Matched> =
        files.into_iter().filter(|path| is_source(path)).map(place).collect();
    // A folder goes to the problem that a source in it would.
    for (path, fault) in closed {
        found.push(Matched { fault: Some(fault), ..place(path.join("main")) });
    }
    found.sort_by(|a, b| text::natural_cmp(&a.name, &b.name).then_with(|| a.path.cmp(&b.path)));
    Ok(found)
}

/// The README beside a source and the one above it, since each member may have a folder.
fn readmes_around(source: &Path) -> Vec<String> {
    let folders = source.ancestors().skip(1).take(2);
    let readme = |folder: &Path| {
        ["README.md", "readme.md"].map(|name| folder.join(name)).into_iter().find(|it| it.is_file())
    };
    folders.filter_map(readme).map(|path| text::nfc(&source_start(&path))).collect()
}

/// The files under `root`, without what is set aside or was made by a tool. A top folder that
/// `is_problem` is entered whatever its name.
pub(super) fn files(root: &Path, is_problem: &dyn Fn(&str) -> bool) -> Result<Listing> {
    let is_wanted = |entry: &DirEntry| {
        let name = text::file_name(entry.path());
        entry.depth() == 0 || (entry.depth() == 1 && is_problem(&name)) || !is_skipped(entry, &name)
    };
    let mut listing = Listing::default();
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) => {
                listing.files.extend(entry.file_type().is_file().then(|| entry.into_path()))
            }
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let name = text::file_name(path);
                let cause = error.io_error().map(|cause| cause.kind().to_string());
                let fault = Diagnostic::at(
                    path,
                    format!("cannot look for solutions in it: {}", cause.unwrap_or_default()),
                    "Check the path and its permissions.",
                );
                match () {
                    _ if error.depth() == 0 => bail!(fault),
                    _ if is_set_aside(&name) => {}
                    _ if path.is_dir() => listing.closed.push((path.to_owned(), fault)),
                    // A broken link stays, so that its row says what is wrong with it.
                    _ => listing.files.push(path.to_owned()),
                }
            }
        }
    }
    Ok(listing)
}

fn is_set_aside(name: &str) -> bool {
    name.starts_with('_') || is_litter(name)
}

fn is_skipped(entry: &DirEntry, name: &str) -> bool {
    let path = entry.path();
    // A link to a folder above would bring in everything around the tree.
    let leads_up = || {
        let parent = path.parent().and_then(|parent| parent.canonicalize().ok());
        parent.zip(path.canonicalize().ok()).is_some_and(|(parent, to)| parent.starts_with(to))
    };
    // The sources in a `cases/<problem>/` inside the tree are checkers and generators.
    let is_problem = || entry.depth() > 1 && path.join("problem.toml").exists();
    is_set_aside(name)
        || (entry.file_type().is_dir()
            && (is_build_output(path) || is_problem() || (entry.path_is_symlink() && leads_up())))
}

#[cfg(test)]
mod tests;
