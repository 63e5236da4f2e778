//! A source file, and reading it.

use super::Language;
use crate::model::{Diagnostic, MAX_SOURCE_BYTES};
use crate::text;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Source {
    /// The file that holds the entry point.
    pub path: PathBuf,
    pub language: Arc<Language>,
    /// Further files to build with it, each with its name relative to the build folder. If there
    /// are any, the main file keeps its own name, and a companion of that name replaces it.
    pub companions: Vec<(String, PathBuf)>,
}

impl Source {
    pub fn new(path: PathBuf, language: &Arc<Language>) -> Self {
        Self { path, language: language.clone(), companions: Vec::new() }
    }

    pub fn file_name(&self) -> String {
        text::file_name(&self.path)
    }

    /// The text of the main file, in whatever encoding it was saved.
    pub fn text(&self) -> Result<String, Diagnostic> {
        Self::read(&self.path)
    }

    pub fn read(path: &Path) -> Result<String, Diagnostic> {
        read_bounded(path).map(|bytes| text::decode_lossy(&bytes))
    }
}

pub fn read_bounded(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error| Diagnostic::at(path, format!("cannot read the file: {error}"), "");
    let size = path.metadata().map_err(unreadable)?.len();
    if size > MAX_SOURCE_BYTES {
        let limit = text::units::bytes(MAX_SOURCE_BYTES);
        return Err(Diagnostic::at(
            path,
            format!("the source is over the limit of {limit}."),
            "Make it smaller.",
        ));
    }
    crate::system::patiently(|| std::fs::read(path)).map_err(unreadable)
}
