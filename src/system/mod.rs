//! Files and locks, the same on every operating system. Outside `sandbox`, no other module uses a
//! system's own API.

mod lock;
mod names;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

use serde::{Deserialize, Serialize};
use std::fs::{DirEntry, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::{PathPersistError, TempPath};

pub use lock::lock;
pub use names::{name_for_windows, storable_name};
pub use native::{is_executable, link_to_stdin, name_bytes, ordinary_temporary, path_from_bytes};

/// The pauses between tries at a file that another program holds, in milliseconds.
const PAUSES: [u64; 8] = [10, 20, 40, 80, 160, 320, 640, 1280];

/// Differs after any write to a file. On Unix that includes one which keeps the file's size and
/// its modification time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp(u64, u64, i64, i64);

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        Some(native::stamp(&path.metadata().ok()?))
    }
}

/// An empty file with no name, which goes away when it is closed.
pub fn anonymous_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("thumbwar", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

/// A file with no name that holds `bytes`, positioned at its start.
pub fn file_holding(bytes: &[u8]) -> io::Result<File> {
    let mut file = anonymous_file()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

/// Up to `limit` bytes from the start of a file.
pub fn contents(mut file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// An absolute path through no link, to show or to give to another program. On Windows,
/// `canonicalize` starts it with `\\?\`, which most compilers do not understand.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// A path to compare or to take a name from: through no link, or as it is if it leads nowhere.
pub fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// As much of a folder as can be read, in no order.
pub fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    folder.read_dir().into_iter().flatten().flatten()
}

/// Whether a message, the judge's own or a tool's, says that a disk has no room.
pub fn tells_of_full_disk(message: &str) -> bool {
    // The C library's words, which tools use on Windows too, and those of Microsoft's linker.
    const WORDS: [&str; 3] = ["No space left on device", "LNK1180", "invalid file or disk full"];
    // The system's own are in the user's language.
    let own = native::FULL_DISK.map(|code| io::Error::from_raw_os_error(code).to_string());
    let own = own.iter().filter_map(|it| it.split(" (os error").next());
    let mut all = WORDS.into_iter().chain(own.map(|it| it.trim_end_matches('.')));
    all.any(|words| !words.is_empty() && message.contains(words))
}

/// All of one of the user's files, read [`patiently`].
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    contents(&open(path)?, u64::MAX)
}

/// Opens one of the user's files for reading, [`patiently`].
pub fn open(path: &Path) -> io::Result<File> {
    // Windows refuses a folder as it does a file that is held.
    if cfg!(windows) && path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    patiently(|| File::open(path))
}

/// Gives a temporary file its lasting name, [`patiently`]. `rename` is how.
pub fn keep(
    file: TempPath,
    rename: impl Fn(TempPath) -> Result<(), PathPersistError>,
) -> io::Result<()> {
    let mut file = Some(file);
    patiently(|| {
        rename(file.take().ok_or(io::ErrorKind::NotFound)?).map_err(|failure| {
            file = Some(failure.path);
            failure.error
        })
    })
}

/// Tries again for a few seconds while an editor, a scanner or a sync client holds the file. Only
/// on Windows does that stop others from opening, renaming or removing it.
pub fn patiently<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES {
        match operation() {
            Err(error) if native::may_be_held(&error) => {
                std::thread::sleep(Duration::from_millis(pause));
            }
            outcome => return outcome,
        }
    }
    operation()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_known_in_this_systems_words_and_in_a_tools() {
        let code = if cfg!(windows) { 112 } else { 28 };
        let error = io::Error::from_raw_os_error(code);
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
        assert!(tells_of_full_disk(&format!("error: could not write main.o: {error}")));
        assert!(tells_of_full_disk("LINK : fatal error LNK1180: insufficient disk space"));
        assert!(!tells_of_full_disk(&io::Error::from_raw_os_error(2).to_string()));
    }
}
