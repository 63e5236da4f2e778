//! The rules of the sites that problems come from. Code that its site accepts must pass here.

use super::{Lack, Language};
use crate::model::{Limits, MIB, Mode, Site};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiteRules {
    pub title: String,
    hosts: Vec<String>,
    /// The kind of solution that it takes.
    pub takes: Mode,
    /// For a problem that states none. It is the same for every language.
    pub time_limit_ms: Option<u64>,
    #[serde(default)]
    pub lacks: Vec<Lack>,
    #[serde(default)]
    languages: BTreeMap<String, LanguageRules>,
}

#[derive(Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LanguageRules {
    /// They follow the language's own flags.
    flags: Vec<String>,
    memory: Option<MemoryAllowance>,
    /// The language that the site runs these files as, unless they hold one of the words.
    prefers: Option<String>,
    unless: Vec<String>,
}

#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
struct MemoryAllowance {
    factor: u64,
    #[serde(default)]
    extra_mib: u64,
}

static RULES: LazyLock<BTreeMap<Site, SiteRules>> = LazyLock::new(|| {
    // A test below reads the file, so a fault in it cannot be released.
    toml::from_str(include_str!("sites.toml")).unwrap_or_default()
});

impl Site {
    pub fn rules(self) -> Option<&'static SiteRules> {
        RULES.get(&self)
    }

    /// The site that a problem's link leads to, if it is one with rules.
    pub fn of_link(url: &str) -> Option<Self> {
        let address = url.trim().split_once("://").map_or(url.trim(), |(_, rest)| rest);
        let host = format!(".{}", address.split(['/', '?', '#', ':']).next()?.to_lowercase());
        let is_own = |own: &String| host.ends_with(&format!(".{own}"));
        RULES.iter().find(|(_, rules)| rules.hosts.iter().any(is_own)).map(|(&site, _)| site)
    }
}

impl SiteRules {
    /// The memory that the site gives `language` on a problem with these limits.
    pub fn memory_for(&self, language: &Language, limits: Limits) -> u64 {
        let allowance = self.languages.get(&language.name).and_then(|it| it.memory.as_ref());
        allowance.map_or(limits.memory, |it| limits.memory * it.factor + it.extra_mib * MIB)
    }

    /// The name of the language that the site would run `text` as, if that is not `usual`.
    pub fn prefers(&self, usual: &Language, text: &str) -> Option<&str> {
        let rules = self.languages.get(&usual.name)?;
        rules.prefers.as_deref().filter(|_| !rules.unless.iter().any(|word| text.contains(word)))
    }

    /// What the site adds to the flags of `language`, less what the user has chosen otherwise.
    pub fn flags_for(&self, language: &Language) -> Vec<String> {
        let flags = self.languages.get(&language.name).into_iter().flat_map(|it| &it.flags);
        flags.filter(|flag| !language.has_chosen(flag)).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_names_its_site_by_the_whole_end_of_its_host() {
        let site = Site::of_link;
        assert_eq!(site("https://school.programmers.co.kr/learn/1"), Some(Site::Programmers));
        assert_eq!(site("boj.kr/1000"), Some(Site::Baekjoon));
        assert_eq!(site("HTTP://WWW.ACMICPC.NET:80/problem/1"), Some(Site::Baekjoon));
        assert_eq!(site("https://notleetcode.com/leetcode.com"), None);
    }
}
