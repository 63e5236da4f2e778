//! Everything that goes into one build. The compiler sees these files and no others of the user's.

use super::source::read_bounded;
use super::{Source, Tidier};
use crate::model::Mode;
use crate::text;
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Clone, Debug)]
pub struct Recipe {
    /// By name in the build folder.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The main file's name there.
    pub source: String,
    /// The files that `{sources}` stands for.
    pub sources: Vec<String>,
    pub tidier: Tidier,
}

impl Recipe {
    /// `text` is that of the main file.
    pub fn new(source: &Source, text: &str, mode: Mode) -> Result<Self, String> {
        let language = &source.language;
        let extension = language.extensions.first().cloned().unwrap_or_default();
        // A fixed name spares every compiler the spaces, brackets and leading dashes of real ones.
        let name = if source.companions.is_empty() {
            format!("tw_main.{extension}")
        } else {
            source.file_name()
        };
        let tidier = Tidier::new(&name, &source.file_name());
        let mut recipe =
            Self { files: BTreeMap::new(), source: name.clone(), sources: Vec::new(), tidier };
        recipe.add(name, text);
        for (name, path) in &source.companions {
            let bytes = read_bounded(path)?;
            recipe.add(name, text::decode(&bytes).map_or(bytes, String::into_bytes));
        }
        let in_language = |name: &&String| {
            let extension = Path::new(name).extension().unwrap_or_default();
            **name == recipe.source
                || language.extensions.iter().any(|each| extension == each.as_str())
        };
        recipe.sources = recipe.files.keys().filter(in_language).cloned().collect();
        if let (Some(syntax), Mode::Function) = (language.syntax, mode) {
            syntax.add_driver(text, &mut recipe);
        }
        Ok(recipe)
    }

    pub fn add(&mut self, name: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), content.into());
    }

    /// Fills in the placeholders of a command. `memory` is the limit in bytes.
    pub fn expand(&self, words: &[String], dir: &Path, memory: u64) -> Vec<String> {
        let values = [
            ("{source}", self.source.clone()),
            ("{memory_mib}", (memory >> 20).to_string()),
            ("{memory_kib}", (memory >> 10).to_string()),
            ("{dir}", dir.to_string_lossy().into_owned()),
        ];
        let fill = |word: &String| match word.as_str() {
            "{sources}" => self.sources.iter().map(|name| format!("./{name}")).collect(),
            _ => vec![
                values.iter().fold(word.clone(), |word, (name, value)| word.replace(name, value)),
            ],
        };
        words.iter().flat_map(fill).collect()
    }
}
