//! The private folder in which a run starts.

use crate::sandbox::folder::{ENTRY_BYTES, USUAL_INPUT};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const INPUT_TARGET: &str = "/dev/stdin";
/// The date that marks a folder as just reset.
const CLEAN_DATE: SystemTime = SystemTime::UNIX_EPOCH;

pub fn create() -> io::Result<PathBuf> {
    let private = fs::Permissions::from_mode(0o700);
    tempfile::Builder::new()
        .prefix("thumbwar-")
        .permissions(private)
        .tempdir()?
        .keep()
        .canonicalize()
}

/// Leaves only the link to stdin. The folder itself stays, since access is granted to its inode.
pub fn reset(scratch: &Path) -> io::Result<()> {
    if is_untouched(scratch) {
        return Ok(());
    }
    let mut has_link = false;
    for entry in fs::read_dir(scratch)? {
        let path = entry?.path();
        if path.ends_with(USUAL_INPUT)
            && path.read_link().is_ok_and(|target| target == Path::new(INPUT_TARGET))
        {
            has_link = true;
        } else {
            remove(&path)?;
        }
    }
    if !has_link {
        crate::system::link_to_stdin(&scratch.join(USUAL_INPUT))?;
    }
    // Where the date cannot be set, the folder is simply read every time.
    let _ = File::open(scratch)?.set_modified(CLEAN_DATE);
    Ok(())
}

/// Adding, removing or renaming an entry dates the folder to the present.
fn is_untouched(scratch: &Path) -> bool {
    let modified = scratch.metadata().and_then(|folder| folder.modified());
    modified.is_ok_and(|date| date == CLEAN_DATE)
}

/// Removes a file or a tree, whatever permissions its folders were given.
pub fn remove(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        fs::set_permissions(path, fs::Permissions::from_mode(0o700))?;
        fs::read_dir(path)?.try_for_each(|entry| remove(&entry?.path()))?;
        fs::remove_dir(path)
    })
}

/// Whether a write of the run's may have failed for want of room on the disk.
pub fn ran_out_of_disk(scratch: &Path) -> bool {
    // Only on Linux is stdout not a file on that disk.
    let was_used =
        || !cfg!(target_os = "linux") || fs::read_dir(scratch).is_ok_and(|left| left.count() > 1);
    has_less_free(scratch, ENTRY_BYTES) && was_used()
}

pub fn has_less_free(folder: &Path, bytes: u64) -> bool {
    let disk = rustix::fs::statvfs(folder);
    disk.is_ok_and(|disk| disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < bytes)
}
