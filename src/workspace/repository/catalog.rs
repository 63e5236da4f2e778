//! The problems that have a folder, by everything that a path or a link may call them.

use super::Identity;
use crate::model::Site;
use crate::text;
use crate::workspace::naming::{Link, fold, is_number, title_key, untagged};
use std::collections::HashMap;

pub struct Known {
    /// That of its folder.
    pub name: String,
    pub title: Option<String>,
    pub links: Vec<Link>,
    /// Its spellings, folded: those that are numbers, and the others.
    pub ids: Vec<String>,
    pub names: Vec<String>,
    pub is_leetcode: bool,
}

pub struct Catalog {
    pub problems: Vec<Known>,
    /// The problems that go by each [`title_key`].
    keys: HashMap<String, Vec<usize>>,
}

impl Known {
    pub fn new(problem: &Identity) -> Self {
        let spellings = problem.spellings().into_iter();
        let (ids, names) = spellings
            .chain(problem.title.as_deref().and_then(untagged).map(Into::into))
            .map(|spelling| fold(&text::nfc(&spelling)))
            .filter(|key| !key.is_empty())
            .partition(|key| is_number(key));
        let is_leetcode = problem.url.as_deref().and_then(Site::of_link) == Some(Site::LeetCode);
        let (name, title) = (problem.name.clone(), problem.title.clone());
        Self { name, title, links: problem.links(), ids, names, is_leetcode }
    }

    /// Whether its links allow it to be the problem of this site and id.
    pub fn may_be(&self, site: Option<Site>, id: Option<&str>) -> bool {
        let mut links = self.links.iter().filter(|link| link.site.is_some()).peekable();
        let fits = |link: &Link| {
            (site.is_none() || site == link.site)
                && id.is_none_or(|id| !is_number(&link.id) || fold(id) == link.id)
        };
        links.peek().is_none() || links.any(fits)
    }
}

impl Catalog {
    pub fn new(problems: &[Identity]) -> Self {
        let mut keys: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, problem) in problems.iter().enumerate() {
            for spelling in problem.spellings() {
                let owners = keys.entry(title_key(&spelling)).or_default();
                owners.push(index);
                owners.dedup();
            }
        }
        keys.remove("");
        Self { problems: problems.iter().map(Known::new).collect(), keys }
    }

    /// The problems with an id, slug, title or alias of this [`title_key`], that `fits` allows.
    pub fn called(&self, key: &str, fits: impl Fn(&Known) -> bool) -> Vec<usize> {
        let owners = self.keys.get(key).into_iter().flatten().copied();
        owners.filter(|&index| fits(&self.problems[index])).collect()
    }

    /// The problem whose folder has this name, or else the only one of this title on the site.
    pub fn named(&self, title: &str, site: Option<Site>) -> Option<usize> {
        let fitting = self.called(&title_key(title), |it| it.may_be(site, None));
        let exact = fitting.iter().copied().find(|&index| self.problems[index].name == title);
        exact.or_else(|| only(&fitting).filter(|_| !is_number(title)))
    }

    pub fn linked(&self, link: &Link) -> Option<usize> {
        self.called(&title_key(&link.id), |it| it.links.contains(link)).first().copied()
    }
}

/// What fits several problems belongs to none.
pub fn only(problems: &[usize]) -> Option<usize> {
    problems.first().copied().filter(|_| problems.len() == 1)
}
