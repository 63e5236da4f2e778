//! Everything that goes into one build. The compiler sees these files and no others of the user's.

use super::source::read_bounded;
use super::{Source, Tidier, Words, imports};
use crate::model::Mode;
use crate::text;
use std::collections::BTreeMap;
use std::path::Path;

/// Contents by name in the build folder.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A part that is made once and shared by many builds, such as a compiled driver.
#[derive(Clone, Debug)]
pub struct Kit {
    /// Its key under `kits`, and the placeholder for its folder.
    pub name: &'static str,
    pub files: &'static [(&'static str, &'static str)],
    /// It only makes GCC faster, so a build can do without it.
    pub is_optional: bool,
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub files: Files,
    /// The main file's name there.
    pub source: String,
    /// The main file with no driver in it.
    pub plain: String,
    /// The files that `{sources}` stands for.
    pub sources: Vec<String>,
    /// What `{class}` stands for.
    pub class: String,
    pub kits: Vec<Kit>,
    /// The function takes and returns its lists as bare pointers.
    pub uses_pointers: bool,
    pub tidier: Tidier,
}

impl Recipe {
    /// `text` is that of the main file.
    pub fn new(source: &Source, text: &str, mode: Mode) -> Result<Self, String> {
        let language = &source.language;
        let own = source.path.extension().unwrap_or_default().to_string_lossy().into_owned();
        let extension = match language.syntax {
            Some(syntax) => syntax.extension(text, mode).to_owned(),
            None => language.extensions.first().unwrap_or(&own).clone(),
        };
        // A fixed name spares every compiler the spaces, brackets and leading dashes of real ones.
        let name = if source.companions.is_empty() {
            format!("tw_main.{extension}")
        } else {
            source.file_name()
        };
        let mut files = Files::from([(name.clone(), text.into())]);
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
        if let Some(syntax) = language.syntax {
            imports::stage(syntax, &source.path, &name, &mut files)?;
        }
        let mut recipe = Self {
            plain: String::from_utf8_lossy(&files[&name]).into_owned(),
            tidier: Tidier::new(&name, &source.file_name()),
            files,
            source: name,
            sources,
            class: String::new(),
            kits: Vec::new(),
            uses_pointers: false,
        };
        if let Some(syntax) = language.syntax {
            syntax.prepare(&recipe.plain.clone(), mode, &mut recipe);
        }
        Ok(recipe)
    }

    pub fn add(&mut self, name: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), content.into());
    }

    /// Adds a file to be compiled with the user's.
    pub fn add_source(&mut self, name: &str, content: &str) {
        self.add(name, content);
        self.sources.push(name.to_owned());
    }

    pub fn replace_main(&mut self, content: String) {
        self.add(self.source.clone(), content);
    }

    pub fn words(&self) -> Words {
        let mut words = Words::default();
        let harmless = |name: &String| match name.starts_with(['-', '@']) {
            true => format!("./{name}"),
            false => name.clone(),
        };
        words.set("source", [harmless(&self.source)]);
        words.set("sources", self.sources.iter().map(harmless));
        words.set("class", [&self.class]);
        words
    }
}
