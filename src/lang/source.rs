//! A source file, and whether it is a program or a function.

use super::Language;
use crate::model::{MAX_SOURCE_BYTES, Mode};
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

/// What the problem says that bears on how a solution is called.
#[derive(Clone, Copy, Debug, Default)]
pub struct Declared {
    /// From the `[mode]` table.
    pub mode: Option<Mode>,
    pub returns: bool,
    pub inputs: Option<usize>,
}

impl Declared {
    pub const PROGRAM: Self = Self { mode: Some(Mode::Program), returns: false, inputs: None };
}

impl Source {
    pub fn new(path: PathBuf, language: &Arc<Language>) -> Self {
        Self { path, language: language.clone(), companions: Vec::new() }
    }

    pub fn file_name(&self) -> String {
        text::slashed(Path::new(self.path.file_name().unwrap_or_default()))
    }

    /// The text of the main file, in whatever encoding it was saved.
    pub fn text(&self) -> Result<String, String> {
        read_bounded(&self.path).map(|bytes| text::decode_lossy(&bytes))
    }

    /// Whether `text` could be meant either way: it defines `solution`, and reads stdin too.
    pub fn is_ambiguous(&self, text: &str) -> bool {
        let traits = self.language.syntax.map(|syntax| syntax.inspect(text)).unwrap_or_default();
        traits.solution.is_some() && traits.has_main && traits.reads_stdin
    }

    /// How to call `text`, or why it cannot be called.
    pub fn mode(&self, text: &str, declared: Declared) -> Result<Mode, String> {
        let (name, language) = (self.file_name(), &self.language);
        let Some(syntax) = language.syntax.filter(|_| language.function.is_some()) else {
            return match declared.mode {
                Some(Mode::Function) => Err(format!(
                    "{} has no driver for functions.\nWrite {name} as a program.",
                    language.title
                )),
                _ => Ok(Mode::Program),
            };
        };
        let traits = syntax.inspect(text);
        let is_function = traits.solution.is_some_and(|function| {
            // With `returns` declared, only a `solution` that cannot be the one meant leaves a program.
            let fits = function.returns_value
                && function.parameters > 0
                && declared.inputs.is_none_or(|count| count == function.parameters);
            let stands_alone = traits.reads_stdin || function.parameters == 0;
            !(traits.has_main && stands_alone) || (declared.returns && fits)
        });
        match declared.mode {
            Some(Mode::Function) if traits.solution.is_none() => Err(format!(
                "{name} defines no solution(...), but [mode] calls it a function.\nCorrect one of the two."
            )),
            Some(mode) => Ok(mode),
            None if is_function => Ok(Mode::Function),
            None if traits.has_main || !self.companions.is_empty() => Ok(Mode::Program),
            None => Err(format!(
                "{name} has no entry point: neither a function named solution nor a main program.\n\
                 Add one; or, if the file is not a solution, start its name with _."
            )),
        }
    }
}

pub(super) fn read_bounded(path: &Path) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("{}: cannot read the file: {error}", path.display());
    let size = path.metadata().map_err(unreadable)?.len();
    if size > MAX_SOURCE_BYTES {
        let limit = text::units::bytes(MAX_SOURCE_BYTES);
        return Err(format!(
            "{}: the source is over the limit of {limit}.\nMake it smaller.",
            path.display()
        ));
    }
    std::fs::read(path).map_err(unreadable)
}
