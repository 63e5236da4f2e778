//! Looking a problem up among those that have a folder, by its link, its id or its title.

use super::Discovered;
use super::part::{fold, title_key};
use crate::workspace::Identity;
use crate::workspace::repository::{Link, is_number, site_of};
use std::collections::HashMap;

pub struct Catalog {
    /// Each problem's name, links and title.
    problems: Vec<(String, Vec<Link>, Option<String>)>,
    /// The problems that go by each folded id, slug, title, name or alias.
    keys: HashMap<String, Vec<usize>>,
}

impl Catalog {
    pub fn new(known: &[Identity]) -> Self {
        let mut catalog = Self { problems: Vec::new(), keys: HashMap::new() };
        for (index, problem) in known.iter().enumerate() {
            let (links, aliases) = (problem.links(), problem.other_names());
            let ids = links.iter().map(|link| &link.id);
            for spelling in ids.chain([&problem.name]).chain(&problem.title).chain(aliases) {
                let owners = catalog.keys.entry(title_key(spelling)).or_default();
                if !owners.contains(&index) {
                    owners.push(index);
                }
            }
            catalog.problems.push((problem.name.clone(), links, problem.title.clone()));
        }
        catalog.keys.remove("");
        catalog
    }

    pub(super) fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }

    pub(super) fn name(&self, index: usize) -> &str {
        &self.problems[index].0
    }

    /// The problem whose folder has this name, or else the only one of this title on the site.
    pub(super) fn named(&self, title: &str, site: Option<&str>) -> Option<usize> {
        let owners = self.keys.get(&title_key(title))?.iter().copied();
        let fitting: Vec<usize> = owners.filter(|&index| self.may_be(index, site, None)).collect();
        let exact = fitting.iter().copied().find(|&index| self.name(index) == title);
        exact.or_else(|| {
            fitting.first().copied().filter(|_| fitting.len() == 1 && !is_number(title))
        })
    }

    pub(super) fn title_of(&self, link: &Link) -> Option<&str> {
        let mut owners =
            self.keys.get(&title_key(&link.id))?.iter().map(|&index| &self.problems[index]);
        owners.find(|(_, links, _)| links.contains(link))?.2.as_deref()
    }

    pub fn find(&self, problem: &Discovered) -> Option<usize> {
        let site = problem.site.as_deref();
        // LeetCode's links hold no number, and a guessed slug proves nothing.
        let id = problem.id.as_deref().filter(|_| site != Some("leetcode"));
        let keys = match site {
            Some("leetcode") if problem.slug.is_some() => [&problem.slug, &problem.title, &None],
            _ if problem.is_title_shared => [&problem.id, &None, &None],
            _ => [&problem.id, &problem.slug, &problem.title],
        };
        // This is the name that the board proposes for a problem with no title.
        let spelled = site.zip(problem.id.as_deref()).map(|(site, id)| format!("{site} {id}"));
        keys.into_iter().chain([&spelled]).flatten().find_map(|key| {
            let owners = self.keys.get(&title_key(key))?.iter().copied();
            let fitting: Vec<usize> =
                owners.filter(|&index| self.may_be(index, site, id)).collect();
            fitting.first().copied().filter(|_| fitting.len() == 1)
        })
    }

    /// Whether its links allow it to be the problem of this site and id.
    pub(super) fn may_be(&self, index: usize, site: Option<&str>, id: Option<&str>) -> bool {
        let links = self.problems[index].1.iter().filter(|link| site_of(&link.site).is_some());
        let fits = |link: &Link| {
            site.is_none_or(|site| site == link.site)
                && id.is_none_or(|id| !is_number(&link.id) || fold(id) == link.id)
        };
        links.clone().next().is_none() || links.clone().any(fits)
    }
}
