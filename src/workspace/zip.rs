//! The one reader of zip files. It checks every name and size before it writes anything.

use crate::model::Diagnostic;
use crate::sandbox::Cancel;
use crate::system::{self, storable_name};
use crate::text::{self, units};
use anyhow::{Result, bail, ensure};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;
use zip::ZipArchive;

pub const MAX_ENTRIES: usize = 100_000;

pub struct Zip<'a> {
    path: &'a Path,
    archive: ZipArchive<BufReader<File>>,
    /// Its files and links. Folders are left out.
    pub entries: Vec<ZipEntry>,
}

#[derive(Clone)]
pub struct ZipEntry {
    index: usize,
    /// Relative and slash-separated, with no `..` in it.
    pub name: String,
    /// Its content is the path that it leads to.
    pub is_link: bool,
}

pub fn too_big(origin: &Path, limit: u64) -> Diagnostic {
    over_limit(origin, format!("it holds over {}", units::bytes(limit)))
}

pub fn too_many(origin: &Path) -> Diagnostic {
    over_limit(origin, format!("it has over {} entries", units::grouped(MAX_ENTRIES)))
}

fn over_limit(origin: &Path, excess: String) -> Diagnostic {
    Diagnostic::at(origin, format!("{excess}, which is the limit"), "Use a part of it.")
}

fn damaged(path: &Path, cause: impl Display) -> Diagnostic {
    let step = "Download it again, or unpack it yourself and give the folder.";
    Diagnostic::at(path, format!("cannot unpack it: {cause}"), step)
}

impl<'a> Zip<'a> {
    /// `limit` is the most bytes that it may unpack to.
    pub fn open(path: &'a Path, limit: u64) -> Result<Self> {
        let file = system::open(path).map_err(|error| damaged(path, error.kind()))?;
        let archive =
            ZipArchive::new(BufReader::new(file)).map_err(|error| damaged(path, error))?;
        if archive.len() > MAX_ENTRIES {
            bail!(too_many(path));
        }
        if archive.has_duplicate_names() {
            bail!(damaged(path, "two entries have the same name"));
        }
        let (mut entries, mut declared) = (Vec::new(), 0u64);
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(|error| damaged(path, error))?;
            declared = declared.saturating_add(entry.size());
            let name = match text::decode(entry.name_raw()) {
                Some(name) => name,
                None => entry.name().map_err(|error| damaged(path, error))?.into_owned(),
            };
            let name = text::nfc(&name).replace('\\', "/");
            let parts: Vec<&str> =
                name.split('/').filter(|part| !["", "."].contains(part)).collect();
            if name.starts_with('/')
                || parts.contains(&"..")
                || parts.first().is_some_and(|drive| drive.ends_with(':'))
            {
                bail!(Diagnostic::at(
                    path,
                    format!("the entry `{}` points outside the archive", text::escape(&name)),
                    "Nothing was unpacked. Get the data from a source that you trust."
                ));
            }
            if !name.ends_with('/') {
                entries.push(ZipEntry {
                    index,
                    name: Vec::from_iter(parts.into_iter().map(storable_name)).join("/"),
                    is_link: entry.is_symlink(),
                });
            }
        }
        if declared > limit {
            bail!(too_big(path, limit));
        }
        Ok(Self { path, archive, entries })
    }

    /// Writes an entry's content to an ordinary file.
    pub fn unpack(&mut self, entry: &ZipEntry, to: &Path, cancel: &Cancel) -> Result<()> {
        let fault = |cause: &dyn Display| damaged(self.path, format!("{}: {cause}", entry.name));
        let mut content = self.archive.by_index(entry.index).map_err(|error| fault(&error))?;
        let size = content.size();
        let mut copy = || -> io::Result<u64> {
            to.parent().map(fs::create_dir_all).transpose()?;
            let (mut out, mut total) = (File::create(to)?, 0);
            while total <= size && !cancel.is_cancelled() {
                match io::copy(&mut content.by_ref().take(1 << 20), &mut out)? {
                    0 => break,
                    copied => total += copied,
                }
            }
            Ok(total)
        };
        let total = copy().map_err(|error| fault(&error))?;
        cancel.check()?;
        // The limit was checked against the stated sizes, so they must be true.
        ensure!(total == size, fault(&"it is not the size that the archive states"));
        Ok(())
    }
}
