//! thumbwar.toml: a workspace's defaults and languages.

use super::corrections::Corrections;
use super::document::{Document, Loose, explained};
use crate::lang::Languages;
use crate::model::{Diagnostic, Limits};
use anyhow::Result;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use toml::Spanned;

#[derive(Clone)]
pub struct Settings {
    pub limits: Limits,
    /// It then takes the place of a site's.
    pub states_time_limit: bool,
    pub jobs: Option<NonZeroU16>,
    /// In place of `solutions/`.
    pub solutions: Option<PathBuf>,
    pub languages: Languages,
    pub board: Corrections,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsToml {
    time_limit: Option<Loose>,
    memory_limit: Option<Loose>,
    output_limit: Option<Loose>,
    jobs: Option<NonZeroU16>,
    solutions: Option<PathBuf>,
    board: Corrections,
    languages: BTreeMap<Spanned<String>, toml::Value>,
}

impl Settings {
    /// From the thumbwar.toml in `root`, if there is one.
    pub fn load(root: &Path) -> Result<Self> {
        let (document, keys): (_, SettingsToml) = match Document::find(root, "thumbwar.toml") {
            Some(path) => Document::parse(&path)?,
            None => Document::of_text(root, String::new())?,
        };
        let entries = keys.languages.iter().map(|(name, it)| (name.get_ref().clone(), it.clone()));
        let languages = Languages::new(&entries.collect()).map_err(|why| {
            let name = keys.languages.keys().find(|key| *key.get_ref() == why.place);
            let Diagnostic { cause, step, .. } = explained(&why.cause);
            let fault = Diagnostic::new(format!("in [languages.{}]: {cause}", why.place), step);
            document.error(name.map_or(0..0, Spanned::span), fault)
        })?;
        let limits = document.limits(
            Limits::default(),
            [&keys.time_limit, &keys.memory_limit, &keys.output_limit],
        )?;
        Ok(Self {
            limits,
            jobs: keys.jobs,
            solutions: keys.solutions.map(|folder| root.join(folder)),
            board: keys.board,
            languages: languages.anchored_at(root),
            states_time_limit: keys.time_limit.is_some(),
        })
    }
}
