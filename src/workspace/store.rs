//! Writing into the user's folders: whole files only, and never over one by accident.

use crate::model::Diagnostic;
use crate::system;
use anyhow::{Context, Result, anyhow};
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Creates all of the files or none. One that exists is an error, and is left as it is.
pub fn create(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<()> {
    let drafts = files
        .iter()
        .map(|(path, content)| draft(path, content.as_ref()))
        .collect::<Result<Vec<_>>>()?;
    for (index, (draft, (path, _))) in drafts.into_iter().zip(files).enumerate() {
        if let Err(error) = system::keep(draft, |draft| draft.persist_noclobber(path)) {
            files[..index].iter().for_each(|(created, _)| drop(fs::remove_file(created)));
            return Err(match error.kind() {
                ErrorKind::AlreadyExists => anyhow!(Diagnostic::at(
                    path,
                    "it already exists",
                    "Choose another name, or move it away."
                )),
                _ => anyhow!(error).context(unwritable(path)),
            });
        }
    }
    Ok(())
}

/// Writes a file that the user named as an output. The old one stays until the new one is whole.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let target = system::resolved(path);
    if target.metadata().is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, content).with_context(|| unwritable(path));
    }
    system::keep(draft(&target, content)?, |draft| draft.persist(&target))
        .with_context(|| unwritable(path))
}

fn draft(path: &Path, content: &[u8]) -> Result<TempPath> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || -> std::io::Result<TempPath> {
        fs::create_dir_all(folder)?;
        let mut file = system::ordinary_temporary().tempfile_in(folder)?;
        file.write_all(content)?;
        Ok(file.into_temp_path())
    };
    write().map_err(|error| anyhow!("{}: {}", unwritable(path), error.kind()))
}

fn unwritable(path: &Path) -> String {
    format!("{}: cannot write it (check the folder's permissions and free space)", path.display())
}
