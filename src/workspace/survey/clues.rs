//! What the sources say about their problems, and what they can learn from each other.

use super::tally::commonest;
use super::titles::is_alike;
use super::trail::Trail;
use crate::model::Site;
use crate::workspace::naming::{Link, fold, title_key};
use crate::workspace::repository::Catalog;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

/// What one source says about its problem.
#[derive(Clone, Default)]
pub struct ProblemClue {
    pub site: Option<Site>,
    pub id: Option<String>,
    pub slug: Option<String>,
    pub title: Option<String>,
    pub known: Option<usize>,
    /// The part of its path that names the problem.
    pub depth: usize,
    /// Set if the level alone tells its problem from another of the same title.
    pub level: Option<u32>,
}

impl ProblemClue {
    /// What tells it from the site's other problems. Tools number LeetCode's in two ways.
    pub fn key(&self) -> Option<String> {
        self.slug.as_deref().map(fold).or_else(|| self.id.clone())
    }

    pub fn follow(&mut self, link: &Link) {
        self.site = link.site;
        *(if link.site == Some(Site::LeetCode) { &mut self.slug } else { &mut self.id }) =
            Some(link.id.clone());
    }
}

/// Sources of one title take the problem that most of them link to. A link is often pasted from
/// another solution, so of two unlike titles with one link, only the likelier gets it.
pub fn follow_links(trails: &[Trail], clues: &mut [ProblemClue], catalog: &Catalog) {
    let mut by_title: BTreeMap<(String, Option<Site>), Vec<usize>> = BTreeMap::new();
    for (file, clue) in clues.iter_mut().enumerate() {
        let is_settled = clue.known.is_some() && (clue.site.is_none() || clue.title.is_none());
        if is_settled || clue.key().is_some() || trails[file].corrected.is_some() {
            continue;
        }
        match (&clue.title, &trails[file].contents().link) {
            (Some(title), _) => {
                by_title.entry((title_key(title), clue.site)).or_default().push(file)
            }
            (None, Some(link)) => clue.follow(link),
            (None, None) => {}
        }
    }
    let mut claims = Vec::new();
    for ((title, _), files) in by_title {
        for files in split_by_level(trails, clues, files) {
            claims.extend(
                usual_link(trails, &files).map(|(link, votes)| (votes, link, title.clone(), files)),
            );
        }
    }
    claims.sort_by_key(|claim| Reverse(claim.0));
    let titled = clues.iter().filter_map(|it| {
        let link = Link { site: Some(it.site?), host: None, id: it.id.clone()? };
        Some((link, title_key(it.title.as_ref()?)))
    });
    let mut titles: HashMap<Link, String> = titled.collect();
    for (_, link, title, files) in claims {
        let stated = catalog
            .linked(&link)
            .and_then(|it| catalog.problems[it].title.as_deref())
            .map(title_key);
        let first = titles.entry(link.clone()).or_insert(stated.unwrap_or(title.clone()));
        // A title may also have been put into English.
        if is_alike(first, &title) || first.is_ascii() != title.is_ascii() {
            for file in files {
                let clue = &mut clues[file];
                clue.follow(&link);
                clue.known = clue
                    .known
                    .filter(|&it| catalog.problems[it].may_be(clue.site, clue.id.as_deref()));
            }
        }
    }
}

/// The link that most of the files have, and how many do.
fn usual_link(trails: &[Trail], files: &[usize]) -> Option<(Link, usize)> {
    let links = files.iter().filter_map(|&file| trails[file].contents().link.as_ref());
    commonest(links.cloned())
}

/// A site may have two problems of one title, and may also move one to another level. They are two
/// if the files of the levels have different links or, with none, different parameters.
fn split_by_level(
    trails: &[Trail],
    clues: &mut [ProblemClue],
    files: Vec<usize>,
) -> Vec<Vec<usize>> {
    let mut levels: BTreeMap<Option<u32>, Vec<usize>> = BTreeMap::new();
    for &file in &files {
        levels
            .entry(trails[file].parts.iter().rev().find_map(|part| part.level))
            .or_default()
            .push(file);
    }
    let differ = |sign: &dyn Fn(&[usize]) -> Option<String>| {
        let signs: Option<HashSet<String>> = levels.values().map(|files| sign(files)).collect();
        signs.map(|signs| signs.len() > 1)
    };
    let link = |files: &[usize]| usual_link(trails, files).map(|(link, _)| link.id);
    let parameters = |files: &[usize]| {
        commonest(files.iter().filter_map(|&file| trails[file].contents().parameters.clone()))
            .map(|it| it.0)
    };
    if levels.len() == 1
        || levels.contains_key(&None)
        || differ(&link).or_else(|| differ(&parameters)) != Some(true)
    {
        return vec![files];
    }
    for (&level, files) in &levels {
        files.iter().for_each(|&file| (clues[file].level, clues[file].known) = (level, None));
    }
    levels.into_values().collect()
}

/// Completes each clue from the fuller ones that can only be about the same problem.
pub fn share_what_is_known(clues: &mut [ProblemClue]) {
    let mut fuller: HashMap<String, Vec<ProblemClue>> = HashMap::new();
    for clue in clues.iter().filter(|clue| clue.site.is_some() || clue.id.is_some()) {
        for key in clue.id.clone().into_iter().chain(clue.title.as_deref().map(title_key)) {
            let alike = fuller.entry(key).or_default();
            if !alike.iter().any(|other| (other.site, other.key()) == (clue.site, clue.key())) {
                alike.push(clue.clone());
            }
        }
    }
    let fullness =
        |clue: &ProblemClue| (clue.slug.is_some(), clue.id.is_some(), clue.site.is_some());
    for clue in clues.iter_mut().filter(|clue| clue.level.is_none()) {
        let key = clue.id.clone().or_else(|| clue.title.as_deref().map(title_key));
        let alike = key.and_then(|key| fuller.get(&key)).into_iter().flatten();
        let fits = |other: &&ProblemClue| {
            clue.site.is_none_or(|site| other.site == Some(site))
                && (clue.id.is_none() || other.id == clue.id)
                && (other.site, other.key()) != (clue.site, clue.key())
                && clue.slug.is_none()
                && fullness(other) > fullness(clue)
        };
        let mut found: Vec<&ProblemClue> = alike.filter(fits).collect();
        let best = found.iter().map(|other| fullness(other)).max();
        found.retain(|other| Some(fullness(other)) == best);
        // Two sites may have its id.
        if let (Some(title), [_, _, ..]) =
            (clue.title.as_ref().filter(|_| clue.id.is_some()), &found[..])
        {
            found.retain(|other| other.title.as_ref().is_some_and(|it| is_alike(it, title)));
        }
        if let [only] = found[..] {
            (clue.site, clue.id, clue.slug) = (only.site, only.id.clone(), only.slug.clone());
        }
    }
}
