//! The files in a zip or a folder, under clean names, within limits.

use crate::sandbox::Cancel;
use crate::text::{self, units};
use crate::workspace::pairing::is_litter;
use crate::workspace::repository::name_of;
use anyhow::{Result, anyhow, bail};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::ZipArchive;

pub const MAX_BYTES: u64 = 4 << 30;
const MAX_ENTRIES: usize = 100_000;

#[derive(Default)]
pub struct Listing {
    /// Each file's slash-separated name in the source, and where it can be read.
    pub files: Vec<(String, PathBuf)>,
    pub warnings: Vec<String>,
}

/// cph keeps its files in a hidden folder, under hidden names.
fn is_ignored(name: &str) -> bool {
    let is_cph = name == ".cph" || (name.ends_with(".prob") && !name.starts_with("._"));
    name == "node_modules" || (is_litter(name) && !is_cph)
}

pub fn too_big(origin: &Path) -> anyhow::Error {
    let limit = units::bytes(MAX_BYTES);
    anyhow!("{}: it holds over {limit}, which is the limit\nImport a part of it.", origin.display())
}

fn too_many(origin: &Path) -> anyhow::Error {
    let limit = units::grouped(MAX_ENTRIES as u64);
    anyhow!(
        "{}: it has over {limit} entries, which is the limit\nImport a part of it.",
        origin.display()
    )
}

/// Lists a folder, without `target`, the folder that is being imported into.
pub fn list_folder(root: &Path, target: &Path, cancel: &Cancel) -> Result<Listing> {
    let target = target.canonicalize().ok();
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_target = || {
            entry.file_type().is_dir()
                && target.is_some()
                && entry.path().canonicalize().ok() == target
        };
        entry.depth() == 0 || !(is_ignored(&entry.file_name().to_string_lossy()) || is_target())
    };
    let mut listing = Listing::default();
    for (index, entry) in WalkDir::new(root).into_iter().filter_entry(is_wanted).enumerate() {
        cancel.check()?;
        if index > MAX_ENTRIES {
            return Err(too_many(root));
        }
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(root).display();
            anyhow!("{path}: cannot read the folder\nCheck its permissions.")
        })?;
        let name = name_of(entry.path().strip_prefix(root)?);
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

/// Unpacks a zip into `scratch`. The files there are numbered, so no entry's name is ever a path.
pub fn unpack(path: &Path, scratch: &Path, cancel: &Cancel) -> Result<Listing> {
    let damaged = |cause: &dyn std::fmt::Display| {
        anyhow!(
            "{}: cannot unpack it: {cause}\nDownload it again, or unpack it yourself and import the folder.",
            path.display()
        )
    };
    let file = File::open(path).map_err(|error| damaged(&error.kind()))?;
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|error| damaged(&error))?;
    if zip.len() > MAX_ENTRIES {
        return Err(too_many(path));
    }
    if zip.has_duplicate_names() {
        return Err(damaged(&"two entries have the same name"));
    }
    let (mut listing, mut wanted, mut declared) = (Listing::default(), Vec::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(|error| damaged(&error))?;
        declared = declared.saturating_add(entry.size());
        let name = match text::decode(entry.name_raw()) {
            Some(name) => name,
            None => entry.name().map_err(|error| damaged(&error))?.into_owned(),
        };
        let name = text::nfc(&name).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        if name.starts_with('/')
            || parts.contains(&"..")
            || parts.first().is_some_and(|drive| drive.ends_with(':'))
        {
            bail!(
                "{}: the entry `{}` points outside the archive\nNothing was imported. Get the data from a source that you trust.",
                path.display(),
                text::escape(&name)
            );
        }
        if entry.is_symlink() {
            listing.warnings.push(format!("left out {name}, which is a link"));
        } else if !name.ends_with('/') && !parts.iter().any(|part| is_ignored(part)) {
            wanted.push((index, parts.join("/")));
        }
    }
    if declared > MAX_BYTES {
        return Err(too_big(path));
    }
    for (index, name) in wanted {
        let mut entry =
            zip.by_index(index).map_err(|error| damaged(&format!("{name}: {error}")))?;
        let (copy, size) = (scratch.join(index.to_string()), entry.size());
        let mut unpack = || -> io::Result<u64> {
            let mut out = File::create(&copy)?;
            let mut total = 0;
            while total <= size && !cancel.is_cancelled() {
                match io::copy(&mut entry.by_ref().take(1 << 20), &mut out)? {
                    0 => break,
                    copied => total += copied,
                }
            }
            Ok(total)
        };
        let total = unpack().map_err(|error| damaged(&format!("{name}: {error}")))?;
        cancel.check()?;
        // The limit was checked against the stated sizes, so they must be true.
        if total != size {
            return Err(damaged(&format!("{name} is not the size that the archive states")));
        }
        listing.files.push((name, copy));
    }
    Ok(listing)
}
