//! An input or an answer, in a file or in memory.

use super::decode::{Ending, clean_into, decode_lossy, is_clean, korean_reading, read};
use crate::model::MAX_VALUE_BYTES;
use crate::system::anonymous_file;
use anyhow::{Context, Result};
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Hash)]
pub enum Text {
    File(PathBuf),
    Inline(Arc<str>),
}

pub trait SeekRead: BufRead + Seek {}
impl<T: BufRead + Seek> SeekRead for T {}

impl Text {
    pub fn path(&self) -> Option<&PathBuf> {
        match self {
            Self::File(path) => Some(path),
            Self::Inline(_) => None,
        }
    }

    /// What a report calls it, which is the same on every system.
    pub fn name(&self) -> String {
        super::slashed(self.as_ref())
    }

    /// The bytes as they were saved.
    pub fn raw(&self) -> Result<Box<dyn SeekRead + '_>> {
        Ok(match self {
            Self::Inline(text) => Box::new(Cursor::new(text.as_bytes())),
            Self::File(path) => {
                let file = crate::system::open(path)
                    .with_context(|| format!("{self}: cannot read the file"))?;
                Box::new(BufReader::with_capacity(64 << 10, file))
            }
        })
    }

    /// A private copy in clean UTF-8, positioned at its start.
    pub fn clean(&self, ending: Ending) -> Result<File> {
        let mut copy = anonymous_file()?;
        clean_into(self.raw()?, &mut copy, ending)
            .with_context(|| format!("{self}: cannot copy the file"))?;
        copy.rewind()?;
        Ok(copy)
    }

    /// Equal for texts that differ only in how they were saved.
    pub fn digest(&self) -> Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        clean_into(self.raw()?, &mut hasher, Ending::Add)
            .with_context(|| format!("{self}: cannot read the file"))?;
        Ok(hasher.finalize())
    }

    /// The other reading of a short file that is valid both as UTF-8 and as Korean in CP949.
    pub fn as_cp949(&self) -> Option<Self> {
        let Self::File(path) = self else { return None };
        let is_short = path.metadata().is_ok_and(|file| file.len() <= 1 << 20);
        let bytes = is_short.then(|| crate::system::read(path).ok())??;
        korean_reading(&bytes).map(|text| Self::Inline(text.into()))
    }

    /// All of it, to be read as values. A file that is too large for that is refused unread.
    pub fn read(&self) -> Result<String> {
        match self {
            Self::File(path) => read(path, MAX_VALUE_BYTES),
            Self::Inline(text) if is_clean(text) => Ok(text.to_string()),
            Self::Inline(text) => Ok(decode_lossy(text.as_bytes())),
        }
    }
}

/// What a message calls it.
impl AsRef<Path> for Text {
    fn as_ref(&self) -> &Path {
        self.path().map_or(Path::new("input"), |path| path)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().display().fmt(f)
    }
}
