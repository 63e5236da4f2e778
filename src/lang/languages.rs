//! The built-in entries of every `language.toml`, with the system's and the user's changes.

use super::syntax::SCANNERS;
use super::{Language, systems};
use crate::model::Diagnostic;
use std::path::Path;
use std::sync::Arc;

/// Every known language. Where two claim an extension, the user's entry wins.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    /// The built-in entries with `overrides` laid over them. An error's place is the entry's name.
    pub fn new(overrides: &toml::Table) -> Result<Self, Diagnostic> {
        Self::on(std::env::consts::OS, overrides)
    }

    pub(super) fn on(system: &str, overrides: &toml::Table) -> Result<Self, Diagnostic> {
        let mut table: toml::Table = SCANNERS
            .map(|scanner| scanner.entries)
            .concat()
            .parse()
            .map_err(|error: toml::de::Error| error.to_string())?;
        for changes in systems::changes(system).map_err(|error| error.to_string())? {
            merge(&mut table, &changes);
        }
        inherit(&mut table);
        merge(&mut table, overrides);
        let entry = |(name, entry): (String, toml::Value)| match read_entry(&name, entry) {
            Ok(language) => {
                let sets = |key| overrides.get(&name).is_some_and(|it| it.get(key).is_some());
                let mut language = Language { has_own_flags: sets("flags"), ..language };
                // The server's compiler may not be the one that the user chose.
                if (sets("compile") || sets("tools")) && !sets("server") {
                    language.server.clear();
                }
                Ok(Arc::new(language))
            }
            Err(why) => Err(why.placed(name)),
        };
        let mut languages: Vec<_> = table.into_iter().map(entry).collect::<Result<_, _>>()?;
        languages.sort_by_key(|language| {
            overrides.get(&language.name).and_then(|entry| entry.get("extensions")).is_none()
        });
        Ok(Self(languages))
    }

    /// With the paths in their flags taken from `root`, the folder of thumbwar.toml.
    pub fn anchored_at(mut self, root: &Path) -> Self {
        let changed = self.0.iter_mut().filter(|language| language.has_own_flags);
        changed.for_each(|language| Arc::make_mut(language).anchor_paths(root));
        self
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.0.iter().find(|language| language.name == name)
    }

    /// The language that the `#!` line of `text` asks for in place of `usual`.
    pub fn asked_for(&self, usual: &Language, text: &str) -> Option<&Arc<Language>> {
        let line = text.lines().next()?.strip_prefix("#!")?;
        self.0.iter().find(|language| {
            language.syntax == usual.syntax
                && language.shebang.as_ref().is_some_and(|word| line.contains(word))
        })
    }

    /// The language of a file. Letter case matters only where it tells two languages apart.
    pub fn of(&self, path: &Path) -> Option<&Arc<Language>> {
        let extension = path.extension()?.to_str()?;
        let claiming = |wanted: &str| {
            self.0.iter().find(|language| language.extensions.iter().any(|each| each == wanted))
        };
        claiming(extension).or_else(|| claiming(&extension.to_lowercase()))
    }
}

fn read_entry(name: &str, table: toml::Value) -> Result<Language, Diagnostic> {
    let mut language: Language = table.try_into().map_err(|error| error.message().to_owned())?;
    language.name = name.to_owned();
    if language.title.is_empty() {
        language.title = name.to_owned();
    }
    for extension in &mut language.extensions {
        *extension = extension.trim_start_matches('.').to_owned();
    }
    if language.run.is_empty() {
        return Err("`run` is missing; add one, like run = [\"ruby\", \"{dir}/{source}\"]".into());
    }
    if !(0.1..=1000.0).contains(&language.allowance.time_factor) {
        return Err("`time_factor` must be from 0.1 to 1000".into());
    }
    Ok(language)
}

/// An entry with `like` starts as a copy of that one, less the files that it claims.
fn inherit(table: &mut toml::Table) {
    let bases = table.clone();
    for entry in table.iter_mut().filter_map(|(_, entry)| entry.as_table_mut()) {
        let base = entry.remove("like").and_then(|like| bases.get(like.as_str()?)?.as_table());
        for (key, value) in base.into_iter().flatten() {
            if !["extensions", "kattis_codes", "fallback", "timeout_note"].contains(&key.as_str()) {
                entry.entry(key).or_insert_with(|| value.clone());
            }
        }
    }
}

/// In a list of `changes`, `"..."` stands for the items that were there.
fn merge(base: &mut toml::Table, changes: &toml::Table) {
    for (key, change) in changes {
        match (base.get_mut(key), change) {
            (Some(toml::Value::Table(base)), toml::Value::Table(changes)) => merge(base, changes),
            (old, toml::Value::Array(items)) => {
                let old = old.and_then(|old| old.as_array().cloned()).unwrap_or_default();
                let spread = |item: &toml::Value| match item.as_str() {
                    Some("...") => old.clone(),
                    _ => vec![item.clone()],
                };
                base.insert(key.clone(), items.iter().flat_map(spread).collect::<Vec<_>>().into());
            }
            _ => drop(base.insert(key.clone(), change.clone())),
        }
    }
}
