//! What a problem is called, and finding one by its title, its id or an alias.

use super::naming::Link;
use crate::text::letters;
use std::path::PathBuf;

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

impl Identity {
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
