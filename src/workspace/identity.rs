//! Reading what a problem is called, and finding one by its title, its id or an alias.

use super::document::Document;
use super::kattis;
use super::pairing::is_litter;
use super::problem::MANIFEST;
use super::repository::Link;
use crate::system;
use crate::text::{self, letters};
use serde::Deserialize;
use std::path::{Path, PathBuf};

const MOST_SUGGESTED: usize = 3;
/// The least Jaro-Winkler similarity at which one name may be a slip for another.
const LEAST_LIKENESS: f64 = 0.8;

/// What a problem is known by. This is read for every problem, before any is loaded.
#[derive(Clone, Debug, Default, Hash)]
pub struct Identity {
    pub name: String,
    /// The folder that holds its cases.
    pub dir: PathBuf,
    pub title: Option<String>,
    pub url: Option<String>,
    pub aliases: Vec<String>,
}

/// The keys of a problem.toml that name its problem.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Names {
    title: Option<String>,
    url: Option<String>,
    aliases: Vec<String>,
}

impl Identity {
    /// A mistake in problem.toml is reported when the problem is loaded. Its names still count
    /// here, so that its solutions do not go to another problem.
    pub fn of_folder(dir: &Path) -> Self {
        let Names { title, url, aliases } = match Document::find(dir, MANIFEST) {
            Some(path) => Document::parse(&path).map(|(_, names)| names).unwrap_or_default(),
            None if kattis::is_package(dir) => {
                Names { title: kattis::title(dir), ..Names::default() }
            }
            None => Names::default(),
        };
        let title = title.as_deref().map(text::nfc);
        Self { name: text::file_name(dir), dir: dir.to_owned(), title, url, aliases }
    }

    /// The problems in a folder of problems, in natural order.
    pub fn all_in(cases: &Path) -> Vec<Self> {
        let dirs = system::entries(cases).map(|entry| entry.path()).filter(|dir| dir.is_dir());
        let mut all: Vec<Self> = dirs.map(|dir| Self::of_folder(&dir)).collect();
        all.retain(|problem| !is_litter(&problem.name));
        all.sort_by(|a, b| text::natural_cmp(&a.name, &b.name));
        all
    }

    /// Its own link, and those among its aliases.
    pub(super) fn links(&self) -> Vec<Link> {
        let urls = self.aliases.iter().filter(|alias| alias.contains("://"));
        self.url.iter().chain(urls).filter_map(|url| Link::parse(url)).collect()
    }

    /// Its name, its title, its aliases and the ids in its links.
    pub(super) fn spellings(&self) -> Vec<String> {
        let aliases = self.aliases.iter().filter(|alias| !alias.contains("://"));
        let own = [&self.name].into_iter().chain(&self.title).chain(aliases).cloned();
        own.chain(self.links().into_iter().map(|link| link.id)).collect()
    }

    /// Everything that it may be called on the command line.
    fn names(&self) -> impl Iterator<Item = String> {
        let url = self.url.as_deref().unwrap_or_default();
        let path = url.split(['?', '#']).next().unwrap_or_default();
        let last = path.trim_end_matches('/').rsplit('/').next().map(str::to_owned);
        let ids = Link::parse(url).map(|link| link.id).into_iter().chain(last);
        let own = [&self.name].into_iter().chain(&self.title).chain(&self.aliases).cloned();
        own.chain(ids).filter(|name| !name.is_empty())
    }

    pub(super) fn is_called(&self, wanted: &str) -> bool {
        self.names().any(|name| name == wanted)
    }
}

/// The problems that `wanted` most likely stands for, best first.
pub fn nearest<'a>(wanted: &str, problems: &'a [Identity]) -> Vec<&'a Identity> {
    let wanted = letters(wanted);
    let likeness = |name: String| {
        let name = letters(&name);
        let is_part = wanted.chars().count() > 1 && name.contains(&wanted);
        strsim::jaro_winkler(&wanted, &name) + f64::from(u8::from(is_part))
    };
    let best = |problem: &'a Identity| (problem.names().map(likeness).fold(0.0, f64::max), problem);
    let mut scored: Vec<_> =
        problems.iter().map(best).filter(|&(score, _)| score >= LEAST_LIKENESS).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.name.cmp(&b.1.name)));
    scored.into_iter().take(MOST_SUGGESTED).map(|(_, problem)| problem).collect()
}
