//! `doctor` and `clean`, which are about this machine and not about a workspace.

use super::{Context, setup};
use crate::build::{Builder, Cache};
use crate::lang::{Language, Languages};
use crate::model::doctor::{CacheState, DoctorReport, LanguageState};
use crate::model::report::FORMAT;
use crate::text::units;
use crate::workspace::Workspace;
use anyhow::Result;
use rayon::prelude::*;
use std::sync::Arc;

pub fn doctor(context: &Context) -> Result<DoctorReport> {
    let known = Workspace::nearby_settings()?.languages;
    let sandbox = setup::sandbox(true, &[]);
    let protections = sandbox.protections();
    let builder = Builder::new(
        Cache::open_default()?,
        known.clone(),
        Arc::new(sandbox),
        context.cancel.clone(),
    );
    let mut languages: Vec<_> =
        known.all().par_iter().map(|it| examine(it, &known, &builder)).collect();
    context.cancel.check()?;
    languages.sort_by_key(|language| language.title.to_lowercase());
    let cache = CacheState { path: builder.cache.root().to_owned(), bytes: builder.cache.size() };
    Ok(DoctorReport { format: FORMAT, languages, protections, cache })
}

fn examine(language: &Language, languages: &Languages, builder: &Builder) -> LanguageState {
    let found = builder.toolchain(language);
    let toolchain = found.as_ref().ok();
    let fallback = language.fallback.as_ref().and_then(|name| languages.named(name));
    LanguageState {
        name: language.name.clone(),
        title: language.title.clone(),
        extensions: language.extensions.clone(),
        found: found.is_ok(),
        version: toolchain.and_then(|toolchain| match language.version_names_tool {
            true => Some(toolchain.version.clone()),
            false => toolchain.version_number(),
        }),
        path: toolchain.and_then(|toolchain| Some(toolchain.main_tool(language)?.to_str()?.into())),
        fallback: fallback
            .filter(|other| found.is_err() && builder.toolchain(other).is_ok())
            .map(|other| other.title.clone()),
        advice: found.err().map(|why| why.to_string()),
    }
}

pub fn clean() -> Result<Vec<String>> {
    let cache = Cache::open_default()?;
    let line = format!("Removed {} from {}.", units::bytes(cache.size()), cache.root().display());
    cache.clean()?;
    Ok(vec![line])
}
