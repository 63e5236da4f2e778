//! What differs in a repository from one of its commits, and solutions as they were at that commit.

use crate::lang::Source;
use crate::system::{self, path_from_bytes};
use crate::text;
use crate::workspace::{Solution, git};
use anyhow::Result;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Names are given as paths under the board's folder, which may lie anywhere in the repository.
pub struct Edits {
    top: PathBuf,
    /// The board's folder under `top`.
    prefix: String,
    /// By their paths under `top`, the files that differ, each with its old blob unless it is new.
    /// A file that was only moved counts as deleted from its old place, and not as new.
    files: HashMap<String, Option<String>>,
}

impl Edits {
    /// Committed or not.
    pub fn since(commit: &str, top: PathBuf, root: &Path) -> Result<Self> {
        let prefix = git::run(root, &["rev-parse", "--show-prefix"])?;
        let prefix = text::slashed(&path_from_bytes(prefix.trim_ascii_end()));
        let edits = git::edits_since(&top, commit)?.into_iter().filter(|it| !it.is_only_moved);
        let files = edits.map(|edit| (text::slashed(&edit.path), edit.old_blob)).collect();
        Ok(Self { top, prefix, files })
    }

    pub fn has(&self, name: &str) -> bool {
        self.old_blob(name).is_some()
    }

    pub fn is_new(&self, name: &str) -> bool {
        self.old_blob(name) == Some(&None)
    }

    pub fn has_any_in(&self, folder: &str) -> bool {
        let folder = self.place(folder).map(|place| place + "/");
        folder.is_some_and(|folder| self.files.keys().any(|name| name.starts_with(&folder)))
    }

    /// Whether the solution differs, or a file that it brings in.
    pub fn touch(&self, solution: &Solution) -> bool {
        let has_import = |source: &Source| {
            source.import_places().iter().any(|it| self.has(&beside(&solution.name, it)))
        };
        self.has(&solution.name) || solution.source.as_ref().is_ok_and(has_import)
    }

    /// The solution as it was, written into `folder` with the files that it then brought in.
    pub fn old_version(&self, solution: &Solution, folder: &Path) -> Option<Solution> {
        let mut old = solution.clone();
        let source = old.source.as_mut().ok()?;
        old.path = self.restore(&solution.name, &solution.path, folder)??;
        source.path = old.path.clone();
        // Each file that is restored may ask for further ones.
        let mut tried = HashSet::new();
        loop {
            let mut places = source.import_places();
            places.retain(|place| tried.insert(place.clone()));
            if places.is_empty() {
                return Some(old);
            }
            for place in places {
                let current = solution.path.parent()?.join(&place);
                self.restore(&beside(&solution.name, &place), &current, folder)?;
            }
        }
    }

    /// Writes a file under `folder` as it was, and gives its path if there was such a file. `None`
    /// if it cannot be had.
    fn restore(&self, name: &str, current: &Path, folder: &Path) -> Option<Option<PathBuf>> {
        let content = match self.old_blob(name) {
            Some(Some(blob)) => git::run(&self.top, &["cat-file", "blob", blob]).ok()?,
            None if current.is_file() => system::read(current).ok()?,
            _ => return Some(None),
        };
        let path = folder.join(self.place(name)?);
        fs::create_dir_all(path.parent()?).and_then(|()| fs::write(&path, content)).ok()?;
        Some(Some(path))
    }

    fn old_blob(&self, name: &str) -> Option<&Option<String>> {
        self.files.get(&self.place(name)?)
    }

    /// The path under `top`, unless it leads out of the repository.
    fn place(&self, name: &str) -> Option<String> {
        let mut parts = Vec::new();
        for part in self.prefix.split('/').chain(name.split('/')) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()?),
                _ => parts.push(part),
            }
        }
        Some(text::nfc(&parts.join("/")))
    }
}

/// The name of the file at `relative` from the folder that holds `name`.
fn beside(name: &str, relative: &str) -> String {
    format!("{name}/../{relative}")
}
