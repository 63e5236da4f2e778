//! Everything that goes into one build. The compiler sees these files and no others of the user's.

use super::code::{Code, Dialect};
use super::definition::Target;
use super::named_files::with_local_inputs;
use super::source::read_bounded;
use super::{Lack, NamedFiles, Placeholders, Source, TraceCleaner, imports};
use crate::model::{Diagnostic, Mode};
use crate::text;
use crate::value::{Entry, Shapes};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

/// In a script's build, a line for each top-level statement that was left out, with the numbers of
/// its first and last lines.
pub const LEFT_OUT_FILE: &str = "tw_left_out";

/// Contents by name in the build folder.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A part that is made once and shared by many builds, such as a compiled driver.
#[derive(Clone, Debug, Hash)]
pub struct Kit {
    /// Its key under `kits`, and the placeholder for its folder.
    pub name: &'static str,
    pub files: &'static [(&'static str, &'static str)],
    /// It only saves time, so a build can do without it.
    pub is_optional: bool,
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
    pub shapes: Shapes,
    /// What `{class}` and `{entry}` stand for.
    pub class: String,
    pub entry: Vec<String>,
    pub kits: Vec<Kit>,
    /// The function takes and returns its lists as bare pointers.
    pub uses_pointers: bool,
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

impl Source {
    /// The files that a build would read; none if it cannot be read.
    pub fn ingredients(&self) -> Files {
        let recipe = self.text().and_then(|text| Recipe::new(self, &text, None));
        recipe.map(|recipe| recipe.files).unwrap_or_default()
    }
}

impl Recipe {
    /// `text` is that of the main file. With no `entry` it is built as a program.
    pub fn new(source: &Source, text: &str, entry: Option<&Entry>) -> Result<Self, Diagnostic> {
        let (language, scanner) = (&source.language, source.language.scanner());
        let own = source.path.extension().unwrap_or_default().to_string_lossy().into_owned();
        let extension = match language.syntax {
            Some(_) => scanner.extension.to_owned(),
            None => language.extensions.first().unwrap_or(&own).clone(),
        };
        // A fixed name spares every compiler the spaces, brackets and leading dashes of real ones.
        let name = if source.companions.is_empty() {
            format!("tw_main.{extension}")
        } else {
            source.file_name()
        };
        let has_dev_stdin = !cfg!(windows) || scanner.provides_dev_stdin;
        let local = with_local_inputs(&language.code(text), has_dev_stdin);
        let mut files = Files::from([(name.clone(), local.as_deref().unwrap_or(text).into())]);
        for (name, path) in &source.companions {
            let bytes = read_bounded(path)?;
            files.insert(name.clone(), text::decode(&bytes).map_or(bytes, String::into_bytes));
        }
        let in_language = |file: &&String| {
            let found = Path::new(file).extension().unwrap_or_default();
            let mut extensions = language.extensions.iter().chain([&extension]);
            **file == name || extensions.any(|each| found == each.as_str())
        };
        let sources = files.keys().filter(in_language).cloned().collect();
        imports::stage(scanner, &source.path, &name, &mut files, &mut BTreeSet::new())?;
        let plain = String::from_utf8_lossy(&files[&name]).into_owned();
        let mut recipe = Self {
            plain: plain.clone(),
            cleaner: TraceCleaner::new(language, &name, &source.file_name()),
            names_dev_stdin: !has_dev_stdin && local.is_some() && text.contains("/dev/stdin"),
            named_files: named_files(&files, scanner.dialect),
            files,
            source: name,
            sources,
            called: entry.cloned(),
            ..Self::default()
        };
        let code = language.code(&plain);
        let target = entry.map(|it| Target::find(it, &(scanner.definitions)(&code))).transpose()?;
        if let Some(target) = &target {
            (recipe.class, recipe.entry) = (target.first().owners.join("."), target.names());
            let words = |it: &Range<usize>| it.clone().map(|at| code.word(at).to_owned()).collect();
            recipe.parameters = target.first().parameters.iter().map(words).collect();
        }
        (scanner.prepare)(&code, target.as_ref(), &mut recipe);
        Ok(recipe)
    }

    pub fn mode(&self) -> Mode {
        if self.called.is_some() { Mode::Function } else { Mode::Program }
    }

    pub fn add(&mut self, name: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), content.into());
    }

    /// Adds a file to be compiled with the user's.
    pub fn add_source(&mut self, name: &str, content: &str) {
        self.add(name, content);
        self.sources.push(name.to_owned());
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

    pub fn words(&self) -> Placeholders {
        let mut words = Placeholders::default();
        let harmless = |name: &String| match name.starts_with(['-', '@']) {
            true => format!("./{name}"),
            false => name.clone(),
        };
        words.set("source", [harmless(&self.source)]);
        words.set("sources", self.sources.iter().map(harmless));
        words.set("class", [&self.class]);
        words.set("entry", &self.entry);
        words
    }
}

/// A macro may hold a file's name too.
fn named_files(files: &Files, dialect: Dialect) -> NamedFiles {
    let texts: Vec<_> = files.values().map(|content| String::from_utf8_lossy(content)).collect();
    let mut codes: Vec<Code> = texts.iter().map(|text| Code::new(text, dialect)).collect();
    let lines = codes.iter().flat_map(|code| &code.directives).map(|&(_, line)| line);
    let macros: Vec<&str> = lines.filter(|line| line.starts_with("define")).collect();
    codes.extend(macros.into_iter().map(|line| Code::new(line, dialect)));
    NamedFiles::of(&codes)
}
