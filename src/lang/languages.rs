//! The built-in entries of every `language.toml`, with the system's and the user's changes.

use super::Language;
use super::syntax::SCANNERS;
use crate::model::Diagnostic;
use std::collections::BTreeMap;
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

    fn on(system: &str, overrides: &toml::Table) -> Result<Self, Diagnostic> {
        let mut table = built_in(system).map_err(|error| error.to_string())?;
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

/// The entries on a system, as `std::env::consts::OS` names it.
fn built_in(system: &str) -> Result<toml::Table, toml::de::Error> {
    const SMALL_STACK: &str = include_str!("systems/small_stack.toml");
    let changes: &[&str] = match system {
        "macos" => &[SMALL_STACK, include_str!("systems/macos.toml")],
        "windows" => &[SMALL_STACK, include_str!("systems/windows.toml")],
        _ => &[],
    };
    let mut table: toml::Table = SCANNERS.map(|scanner| scanner.entries).concat().parse()?;
    for text in changes {
        // Its one section is `languages`, as in a thumbwar.toml.
        let sections: BTreeMap<String, toml::Table> = toml::from_str(text)?;
        sections.values().for_each(|languages| merge(&mut table, languages));
    }
    // An entry with `like` is a change to a copy of that one, less the files that it claims.
    let bases = table.clone();
    for entry in table.iter_mut().filter_map(|(_, entry)| entry.as_table_mut()) {
        let base = entry.remove("like").and_then(|like| bases.get(like.as_str()?)?.as_table());
        let Some(mut copy) = base.cloned() else { continue };
        copy.retain(|key, _| {
            !["extensions", "kattis_codes", "fallback", "timeout_note"].contains(&key)
        });
        merge(&mut copy, entry);
        *entry = copy;
    }
    Ok(table)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_compiled_language_is_linked_with_a_large_stack() {
        for system in ["macos", "windows"] {
            let languages = Languages::on(system, &toml::Table::new()).unwrap();
            for name in ["c", "cpp", "rust"] {
                let choices = &languages.named(name).unwrap().tuning.choices;
                let sets_stack = |it: &Vec<String>| it.concat().to_lowercase().contains("stack");
                assert!(!choices.is_empty() && choices.iter().all(sets_stack), "{system} {name}");
            }
        }
    }

    #[test]
    fn three_dots_stand_for_the_list_that_was_there() {
        let flags = |system, changes: &str| {
            let languages = Languages::on(system, &changes.parse().unwrap()).unwrap();
            languages.named("c").unwrap().flags.clone()
        };
        let mut expected = flags("linux", "");
        expected.insert(0, "-g".into());
        expected.extend(["-D__USE_MINGW_ANSI_STDIO=1".into(), "-DLOCAL".into()]);
        assert_eq!(flags("windows", r#"c.flags = ["-g", "...", "-DLOCAL"]"#), expected);
    }
}
