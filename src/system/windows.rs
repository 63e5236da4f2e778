//! The file operations of Windows. `unix.rs` says what each is for.

use super::Stamp;
use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::Metadata;
use std::io;
use std::os::windows::fs::MetadataExt;
use std::path::{Path, PathBuf};
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_DISK_FULL, ERROR_DISK_QUOTA_EXCEEDED, ERROR_HANDLE_DISK_FULL,
    ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION,
};

pub const FULL_DISK: [i32; 3] = [
    ERROR_DISK_FULL.cast_signed(),
    ERROR_HANDLE_DISK_FULL.cast_signed(),
    ERROR_DISK_QUOTA_EXCEEDED.cast_signed(),
];

pub fn stamp(file: &Metadata) -> Stamp {
    Stamp(file.creation_time(), file.len(), file.last_write_time().cast_signed(), 0)
}

pub fn is_executable(_: &Metadata) -> bool {
    false
}

pub fn ordinary_temporary() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

/// Windows has no such name, so the drivers of Python and Node stand in for it.
pub fn link_to_stdin(_: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).replace('/', "\\").into()
}

pub fn name_bytes(name: &OsStr) -> Cow<'_, [u8]> {
    name.to_string_lossy().into_owned().into_bytes().into()
}

/// Renaming a folder in which a file is open is refused as "access denied".
pub fn may_be_held(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(i32::cast_unsigned);
    matches!(code, Some(ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION | ERROR_ACCESS_DENIED))
}
