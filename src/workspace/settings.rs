//! thumbwar.toml: a workspace's defaults and languages.

use super::document::{Document, Loose, explained};
use crate::lang::Languages;
use crate::model::Limits;
use anyhow::{Result, anyhow};
use serde::Deserialize;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use toml::Spanned;

pub struct Settings {
    pub limits: Limits,
    pub jobs: Option<NonZeroU16>,
    /// In place of `solutions/`.
    pub solutions: Option<PathBuf>,
    pub languages: Languages,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    time_limit: Option<Loose>,
    memory_limit: Option<Loose>,
    output_limit: Option<Loose>,
    jobs: Option<NonZeroU16>,
    solutions: Option<PathBuf>,
    #[serde(default)]
    languages: std::collections::BTreeMap<Spanned<String>, toml::Value>,
}

impl Settings {
    /// From the thumbwar.toml in `root`, if there is one.
    pub fn load(root: &Path) -> Result<Self> {
        let Some(path) = Document::find(root, "thumbwar.toml") else {
            let languages = Languages::new(&toml::Table::new())
                .map_err(|(name, why)| anyhow!("language {name}: {why}"))?;
            return Ok(Self { limits: Limits::default(), jobs: None, solutions: None, languages });
        };
        let (document, keys) = Document::parse::<Keys>(&path)?;
        let overrides = keys
            .languages
            .iter()
            .map(|(name, entry)| (name.get_ref().clone(), entry.clone()))
            .collect();
        let languages = Languages::new(&overrides).map_err(|(name, why)| {
            let span = keys
                .languages
                .keys()
                .find(|key| *key.get_ref() == name)
                .map_or(0..0, Spanned::span);
            document.error(span, &format!("in [languages.{name}]: {}", explained(&why)))
        })?;
        let limits = document.limits(
            Limits::default(),
            [&keys.time_limit, &keys.memory_limit, &keys.output_limit],
        )?;
        Ok(Self {
            limits,
            jobs: keys.jobs,
            solutions: keys.solutions.map(|folder| root.join(folder)),
            languages,
        })
    }
}
