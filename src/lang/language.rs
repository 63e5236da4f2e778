//! The entries of `languages.toml`, with the user's changes.

use super::syntax::Syntax;
use crate::model::{Limits, MIB, Mode};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub type Argv = Vec<String>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub title: String,
    pub extensions: Vec<String>,
    /// How sources are read. Without it every file is a program.
    pub syntax: Option<Syntax>,
    /// How to get the toolchain, as the end of a sentence.
    pub install: String,
    /// The language to use when this one's toolchain is missing.
    pub fallback: Option<String>,
    /// How to find the programs that commands name, where looking on PATH is not enough.
    pub tools: BTreeMap<String, Tool>,
    pub version: Argv,
    pub env: BTreeMap<String, String>,
    #[serde(deserialize_with = "one_or_more")]
    pub compile: Vec<Argv>,
    pub run: Argv,
    pub function: Option<FunctionSteps>,
    pub allowance: Allowance,
    /// Text on stderr that shows a crash to be a failed allocation.
    pub out_of_memory: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tool {
    /// Executables to try in turn; the tool's own name if empty.
    pub names: Vec<String>,
    /// Arguments that make it print where it really is, past any version manager's shim.
    pub locate: Argv,
    /// The path of the executable under what `locate` prints.
    pub join: Option<String>,
}

/// The commands for a function solution and its driver.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FunctionSteps {
    #[serde(deserialize_with = "one_or_more")]
    pub compile: Vec<Argv>,
    /// Compiles the user's file alone, for errors in which the driver has no part.
    pub check: Argv,
    pub run: Argv,
    /// The driver can make many calls in one process, each from a fresh state.
    pub warm: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Allowance {
    pub time_factor: f32,
    pub extra_ms: u32,
    /// Room for the runtime itself.
    pub extra_mib: u32,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { time_factor: 1.0, extra_ms: 0, extra_mib: 0 }
    }
}

impl Allowance {
    pub fn extend(self, limits: Limits, exact_time: bool) -> Limits {
        let longer = limits.time.mul_f64(self.time_factor.into())
            + Duration::from_millis(self.extra_ms.into());
        let memory = limits.memory + u64::from(self.extra_mib) * MIB;
        Limits { time: if exact_time { limits.time } else { longer }, memory, ..limits }
    }
}

fn one_or_more<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Argv>, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected a command as a list of words, like [\"cc\", \"{source}\"], or a list of commands"
    )]
    enum Commands {
        More(Vec<Argv>),
        One(Argv),
    }
    Ok(match Commands::deserialize(deserializer)? {
        Commands::More(commands) => commands,
        Commands::One(command) => vec![command],
    })
}

impl Language {
    /// The compile commands and the run command.
    pub fn steps(&self, mode: Mode) -> (&[Argv], &Argv) {
        match (&self.function, mode) {
            (Some(function), Mode::Function) => (&function.compile, &function.run),
            _ => (&self.compile, &self.run),
        }
    }

    fn from_table(name: &str, table: toml::Value) -> Result<Self, String> {
        let mut language: Self = table.try_into().map_err(|error| error.message().to_owned())?;
        language.name = name.to_owned();
        if language.title.is_empty() {
            language.title = name.to_owned();
        }
        for extension in &mut language.extensions {
            *extension = extension.trim_start_matches('.').to_owned();
        }
        if language.run.is_empty() {
            return Err(
                "`run` is missing; add one, like run = [\"ruby\", \"{dir}/{source}\"]".into()
            );
        }
        if !(0.1..=1000.0).contains(&language.allowance.time_factor) {
            return Err("`time_factor` must be from 0.1 to 1000".into());
        }
        Ok(language)
    }
}

/// Every known language. Where two claim an extension, the user's entry wins.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    /// The built-in entries with `overrides` laid over them. An error names the entry and the fault.
    pub fn new(overrides: &toml::Table) -> Result<Self, (String, String)> {
        let mut table: toml::Table = include_str!("languages.toml")
            .parse()
            .map_err(|error: toml::de::Error| (String::new(), error.to_string()))?;
        merge(&mut table, overrides);
        let entry = |(name, entry): (String, toml::Value)| match Language::from_table(&name, entry)
        {
            Ok(language) => Ok(Arc::new(language)),
            Err(why) => Err((name, why)),
        };
        let mut languages: Vec<_> = table.into_iter().map(entry).collect::<Result<_, _>>()?;
        languages.sort_by_key(|language| {
            overrides.get(&language.name).and_then(|entry| entry.get("extensions")).is_none()
        });
        Ok(Self(languages))
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.0.iter().find(|language| language.name == name)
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

fn merge(base: &mut toml::Table, changes: &toml::Table) {
    for (key, change) in changes {
        match (base.get_mut(key), change) {
            (Some(toml::Value::Table(base)), toml::Value::Table(changes)) => merge(base, changes),
            _ => drop(base.insert(key.clone(), change.clone())),
        }
    }
}
