//! Where problems from pages and downloads are kept.

use crate::build::Cache;
use crate::model::import::Installed;
use crate::workspace::{Problem, store};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A copy of every download is kept here, laid out like `cases/`.
pub fn downloads_folder() -> PathBuf {
    Cache::default_root().join("downloads")
}

/// Copies a problem that was read from a page, or downloaded, to a new folder in `cases`.
pub fn copy_into_cases(problem: &Problem, cases: &Path) -> Result<Installed> {
    let name = &problem.identity.name;
    let names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    let mut folders = names.map(|name| cases.join(name));
    let folder = folders.find(|it| it.symlink_metadata().is_err()).unwrap_or_default();
    let mut files = Vec::new();
    for entry in problem.dir().read_dir()? {
        let entry = entry?;
        files.push((folder.join(entry.file_name()), crate::system::read(&entry.path())?));
    }
    store::create(&files)?;
    Ok(Installed {
        folder,
        is_new: true,
        is_changed: true,
        added: problem.cases.len(),
        ..Installed::default()
    })
}
