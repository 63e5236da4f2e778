//! Everything that goes into one build. The compiler sees these files and no others of the user's.

use super::{Lack, NamedFiles, Placeholders, TraceCleaner};
use crate::model::Mode;
use crate::value::{Conventions, Entry};
use std::collections::BTreeMap;

/// In a script's build, a line for each top-level statement that was left out, with the numbers of
/// its first and last lines.
pub const LEFT_OUT_FILE: &str = "tw_left_out";

/// Contents by name in the build folder.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Files that the judge carries, each with its name and its text.
pub type Embedded = &'static [(&'static str, &'static str)];

/// A part that is made once and shared by many builds, such as a compiled driver.
#[derive(Clone, Debug, Hash)]
pub struct Kit {
    /// Its key under `kits`, and the placeholder for its folder.
    pub name: &'static str,
    pub files: Embedded,
    /// It only saves time, so a build can do without it.
    pub is_optional: bool,
    /// A toolchain whose version holds this word cannot use it.
    pub not_for: Option<&'static str>,
}

impl Kit {
    pub const fn new(name: &'static str, files: Embedded) -> Self {
        Self { name, files, is_optional: false, not_for: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub files: Files,
    /// The main file's name there.
    pub source: String,
    /// The main file with no driver in it.
    pub plain: String,
    /// The files that `{sources}` stands for.
    pub sources: Vec<String>,
    /// What a function is built for. A program has none.
    pub called: Option<Entry>,
    pub conventions: Conventions,
    /// What `{class}` and `{entry}` stand for.
    pub class: String,
    pub entry: Vec<String>,
    pub kits: Vec<Kit>,
    /// A program that is started through the function's driver.
    pub starts_in_driver: bool,
    /// It could behave otherwise in a process that makes many calls.
    pub runs_cold: bool,
    /// The words of each of the function's parameters, among which is its name.
    pub parameters: Vec<Vec<String>>,
    pub named_files: NamedFiles,
    /// The user's file has that path, and this build has the usual input in its place.
    pub names_dev_stdin: bool,
    pub cleaner: TraceCleaner,
    /// What its site has and this machine may not.
    pub lacks: &'static [Lack],
    /// What to tell of the parts of the source that were left out.
    pub notes: Vec<&'static str>,
}

impl Recipe {
    pub fn mode(&self) -> Mode {
        if self.called.is_some() { Mode::Function } else { Mode::Program }
    }

    pub fn add(&mut self, name: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), content.into());
    }

    pub fn add_all(&mut self, files: Embedded) {
        files.iter().for_each(|&(name, text)| self.add(name, text));
    }

    /// Adds files to be compiled with the user's.
    pub fn add_sources(&mut self, files: Embedded) {
        self.add_all(files);
        self.sources.extend(files.iter().map(|&(name, _)| name.to_owned()));
    }

    /// Stages the main file under another name, for a toolchain that goes by the extension.
    pub fn rename_main(&mut self, name: &str) {
        let content = self.files.remove(&self.source).unwrap_or_default();
        self.add(name, content);
        self.sources.iter_mut().filter(|it| **it == self.source).for_each(|it| *it = name.into());
        self.source = name.to_owned();
        self.cleaner.staged = name.to_owned();
    }

    pub fn replace_main(&mut self, content: String) {
        self.add(self.source.clone(), content);
    }

    pub fn set_words(&self, words: &mut Placeholders) {
        let harmless = |name: &String| match name.starts_with(['-', '@']) {
            true => format!("./{name}"),
            false => name.clone(),
        };
        words.set("source", [harmless(&self.source)]);
        words.set("sources", self.sources.iter().map(harmless));
        words.set("class", [&self.class]);
        words.set("entry", &self.entry);
    }
}
