//! The file operations of Linux and macOS.

use super::Stamp;
use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::{Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

/// The errors of a disk, or of a share of one, that has no room.
pub const FULL_DISK: [i32; 2] = [libc::ENOSPC, libc::EDQUOT];

pub fn stamp(file: &Metadata) -> Stamp {
    Stamp(file.ino(), file.len(), file.ctime(), file.ctime_nsec())
}

pub fn is_executable(file: &Metadata) -> bool {
    file.mode() & 0o100 != 0
}

/// A builder of temporary files that get an ordinary file's permissions, since they are to be kept.
pub fn ordinary_temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(0o666));
    builder
}

/// Makes `path` a name under which each process finds its own stdin.
pub fn link_to_stdin(path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink("/dev/stdin", path)
}

/// A path as another program printed it.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// The bytes of a file name that may not be UTF-8.
pub fn name_bytes(name: &OsStr) -> Cow<'_, [u8]> {
    name.as_bytes().into()
}

pub fn may_be_held(_: &io::Error) -> bool {
    false
}
