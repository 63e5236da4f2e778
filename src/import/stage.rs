//! Writing a problem's files all at once. They can be too many and too large to hold open or in
//! memory, so they are written to a hidden folder and then moved.

use crate::model::Diagnostic;
use crate::sandbox::Cancel;
use crate::system;
use crate::text::{self, Ending, Text};
use anyhow::{Result, anyhow};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::{TempDir, TempPath};

/// A hidden temporary folder on the file system that `target` is or will be on.
pub fn scratch_near(target: &Path) -> Result<TempDir> {
    let existing = target.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    tempfile::Builder::new()
        .prefix(".import-")
        .tempdir_in(existing)
        .map_err(|error| unwritable(target, &error))
}

/// Creates all of the files under `folder`, or none. Nothing is overwritten.
pub fn create(folder: &Path, files: &[(String, Text)], cancel: &Cancel) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let scratch = scratch_near(folder)?;
    let staged = scratch.path().join("problem");
    for (name, content) in files {
        cancel.check()?;
        let source = content.raw()?;
        let write = || {
            let path = staged.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&staged))?;
            let mut file = BufWriter::new(File::create_new(path)?);
            text::clean_into(source, &mut file, Ending::Add).and_then(|()| file.flush())
        };
        write().map_err(|error| unwritable(&folder.join(name), &error))?;
    }

    let moves: Vec<(PathBuf, PathBuf)> = match folder.exists() {
        true => files.iter().map(|(name, _)| (staged.join(name), folder.join(name))).collect(),
        false => vec![(staged, folder.to_owned())],
    };
    let mut made: Vec<PathBuf> = Vec::new();
    for (from, to) in moves {
        if let Err(error) = place(from, &to, &mut made) {
            for path in made.iter().rev() {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
            return Err(unwritable(&to, &error));
        }
    }
    Ok(())
}

/// Moves a file or folder to a free path, and records everything that it makes.
fn place(from: PathBuf, to: &Path, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<&Path> = to.ancestors().skip(1).take_while(is_missing).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.to_owned());
    }
    match from.is_dir() {
        // This replaces nothing but an empty folder.
        true => system::patiently(|| fs::rename(&from, to))?,
        false => system::keep(TempPath::try_from_path(from)?, |from| from.persist_noclobber(to))?,
    }
    made.push(to.to_owned());
    Ok(())
}

fn unwritable(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!(Diagnostic::at(
        path,
        format!("cannot write it: {}", error.kind()),
        "Nothing of this problem was written. Check the folder, its permissions and the free space."
    ))
}
