//! The files in a zip or a folder, under clean names, within limits.

use crate::model::Diagnostic;
use crate::sandbox::Cancel;
use crate::text;
use crate::workspace::pairing::is_litter;
use crate::workspace::zip::{MAX_ENTRIES, Zip, too_many};
use anyhow::{Result, bail};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub const MAX_BYTES: u64 = 4 << 30;

#[derive(Default)]
pub struct SourceFiles {
    /// Each file's slash-separated name in the source, and where it can be read.
    pub files: Vec<(String, PathBuf)>,
    pub warnings: Vec<String>,
}

/// cph keeps its files in a hidden folder, under hidden names.
fn is_ignored(name: &str) -> bool {
    let is_cph = name == ".cph" || (name.ends_with(".prob") && !name.starts_with("._"));
    name == "node_modules" || (is_litter(name) && !is_cph)
}

/// Lists a folder, without `target`, the folder that is being imported into.
pub fn list_folder(root: &Path, target: &Path, cancel: &Cancel) -> Result<SourceFiles> {
    let target = target.canonicalize().ok();
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_target = || {
            entry.file_type().is_dir()
                && target.is_some()
                && entry.path().canonicalize().ok() == target
        };
        entry.depth() == 0 || !(is_ignored(&entry.file_name().to_string_lossy()) || is_target())
    };
    let mut listing = SourceFiles::default();
    for (index, entry) in WalkDir::new(root).into_iter().filter_entry(is_wanted).enumerate() {
        cancel.check()?;
        if index > MAX_ENTRIES {
            bail!(too_many(root));
        }
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(root);
            Diagnostic::at(path, "cannot read the folder", "Check its permissions.")
        })?;
        let name = text::slashed(entry.path().strip_prefix(root)?);
        // A repository from elsewhere must not bring this machine's other files in by a link.
        let stays_inside = || {
            let ends = entry.path().canonicalize().ok().zip(root.canonicalize().ok());
            ends.is_some_and(|(file, root)| file.starts_with(root) && file.is_file())
        };
        if entry.file_type().is_file() || (entry.file_type().is_symlink() && stays_inside()) {
            listing.files.push((name, entry.into_path()));
        } else if entry.depth() > 0 && !entry.file_type().is_dir() {
            listing
                .warnings
                .push(format!("left out {name}, which is not a file inside the folder"));
        }
    }
    Ok(listing)
}

/// Unpacks a zip into `scratch`. Its files keep their names, by which LeetCode's pages are known.
pub fn unpack(path: &Path, scratch: &Path, cancel: &Cancel) -> Result<SourceFiles> {
    let (mut zip, mut listing) = (Zip::open(path, MAX_BYTES)?, SourceFiles::default());
    let root = scratch.join(super::folder_name(&text::file_stem(path)));
    for (number, entry) in zip.entries.clone().into_iter().enumerate() {
        if entry.is_link {
            listing.warnings.push(format!("left out {}, which is a link", entry.name));
        } else if !entry.name.split('/').any(is_ignored) {
            let mut copy = root.join(&entry.name);
            // This system may refuse the name, or take it for another's in a different letter case.
            let parent = copy.parent().unwrap_or(&root);
            if fs::create_dir_all(parent).and_then(|()| File::create_new(&copy)).is_err() {
                copy = scratch.join(format!("entry.{number}"));
            }
            zip.unpack(&entry, &copy, cancel)?;
            listing.files.push((entry.name, copy));
        }
    }
    Ok(listing)
}
