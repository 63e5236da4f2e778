//! How much each name in the paths behaves like a person.
//!
//! A member's name recurs from problem to problem, stands where other solutions to the same
//! problem have another name, and goes with one author in Git.

use super::history::History;
use super::mentions::{self, Mention};
use super::tally::commonest;
use super::trail::Trail;
use crate::text::is_hangul;
use crate::workspace::naming::vocabulary::{SUPPORT, TOPICS, is_korean_name};
use crate::workspace::naming::{fold, split_extension};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

pub struct ScoredName {
    pub key: String,
    pub mentions: Vec<Mention>,
    pub score: i32,
    /// Who committed most of its files.
    pub author: Option<usize>,
}

/// Every name in the paths, the likeliest member first.
pub fn rank(
    trails: &[Trail],
    history: &History,
    stated: &HashMap<String, &str>,
) -> Vec<ScoredName> {
    let by_key = mentions::by_name(trails, stated);
    let mut signs = Signs { trails, history, files_at: HashMap::new(), files_by: HashMap::new() };
    for mention in by_key.values().flatten() {
        signs
            .files_at
            .entry((mention.problem.clone(), mention.depth))
            .or_default()
            .insert(mention.file);
    }
    trails
        .iter()
        .filter_map(Trail::author)
        .for_each(|it| *signs.files_by.entry(it).or_default() += 1);

    let name = |(key, mentions): (String, Vec<Mention>)| {
        let author = commonest(mentions.iter().filter_map(|it| trails[it.file].author()));
        let score = match stated.contains_key(&key) {
            true => i32::MAX,
            false => {
                signs.of_layout(&mentions)
                    + signs.of_git(&key, &mentions, author)
                    + of_spelling(&mentions[0].written)
            }
        };
        ScoredName { key, mentions, score, author: author.map(|it| it.0) }
    };
    let mut names: Vec<ScoredName> = by_key.into_iter().map(name).collect();
    // With nothing else to go by, a folder is a problem and the files in it are its members'.
    names.sort_by_key(|name| Reverse((name.score, name.mentions[0].depth, name.mentions.len())));
    names
}

struct Signs<'a> {
    trails: &'a [Trail],
    history: &'a History,
    /// The files that have a name at this depth, for this problem.
    files_at: HashMap<(String, usize), HashSet<usize>>,
    /// How many files each author added.
    files_by: HashMap<usize, usize>,
}

impl Signs<'_> {
    /// A name is contested where another file has another name, in the same place and for the same
    /// problem. The surer that problem is, the more the contest counts.
    fn of_layout(&self, mentions: &[Mention]) -> i32 {
        let own: HashSet<usize> = mentions.iter().map(|it| it.file).collect();
        let has_rival = |it: &&Mention| {
            !it.problem.is_empty()
                && !self.files_at[&(it.problem.clone(), it.depth)].is_subset(&own)
        };
        let contested: Vec<&Mention> = mentions.iter().filter(has_rival).collect();
        let problems = mentions.iter().map(|it| &it.problem).collect::<HashSet<_>>().len();
        let trails = || mentions.iter().map(|it| &self.trails[it.file]);
        let is_whole = mentions.iter().any(|it| !it.is_fragment);
        let is_plain_title = |it: &&Mention| {
            !it.problem.is_ascii()
                || self.trails[it.file].parts[..it.depth].iter().any(|part| part.week.is_some())
        };
        // Where ids tell the problems, the guesses about other files add nothing.
        let anchored = mentions.iter().filter(|it| it.is_anchored).count();
        let is_anchored = contested.iter().any(|it| it.is_anchored);
        let telling = if is_anchored { anchored } else { mentions.len() };
        // Where Git shows no group, the paths are all there is to go by.
        let is_handle = |it: &Mention| {
            let is_word = it.written.chars().all(|c| c.is_ascii_lowercase());
            (is_korean_name(&it.written) || (is_word && it.is_anchored && !TOPICS.has(&it.written)))
                && !it.problem.is_empty()
        };
        let is_set_off = |it: &&Mention| {
            (it.written.is_ascii() && !it.problem.is_ascii())
                || (self.files_by.len() < 2 && is_handle(it))
        };
        let is_own_folder = |it: &Mention| {
            is_handle(it) && !it.is_fragment && !self.trails[it.file].is_file(it.depth)
        };
        let is_apart = self.files_by.is_empty() && own.len() < self.trails.len();
        let mut score = match () {
            _ if contested.is_empty() && is_apart && mentions.iter().all(is_own_folder) => 10,
            _ if contested.is_empty() || 4 * contested.len() < telling => 0,
            // A change of script, as in `카펫_mina`, sets a name off from a title.
            _ if !is_whole && problems == 1 && !contested.iter().any(is_set_off) => 5,
            _ if is_anchored && is_whole => 20,
            _ if is_anchored => 10,
            _ if problems > 1 || contested.iter().any(is_plain_title) => 10,
            _ if contested.iter().any(|it| self.has_rivals_alike(it)) => 10,
            _ => 5,
        };
        // Each member may keep a whole repository of their own, with a folder for each site.
        let holds_site = |it: &Mention| {
            self.trails[it.file]
                .parts
                .get(it.depth + 1)
                .is_some_and(|part| part.site.is_some() && part.pieces.is_empty())
        };
        if mentions.iter().all(holds_site) && own.len() < self.trails.len() {
            score += 10;
        }
        score += (problems / 4).min(3) as i32;
        if score > 0 && mentions.len() > 1 && !mentions.iter().any(|it| it.is_anchored) {
            // A problem's solutions share their parameters, and a member's share their language.
            let lists: Vec<&String> =
                trails().take(8).filter_map(|it| it.contents().parameters.as_ref()).collect();
            if lists.len() > 1 {
                score += if lists.iter().all(|list| *list == lists[0]) { -2 } else { 4 };
            }
            let languages: HashSet<&str> = trails().map(|it| split_extension(&it.name).1).collect();
            score += i32::from(languages.len() == 1);
        }
        score
    }

    /// Whether the files that differ only in this name show, by their text, that they solve one problem.
    fn has_rivals_alike(&self, mention: &Mention) -> bool {
        let own = self.trails[mention.file].contents();
        let mut rivals = self.files_at[&(mention.problem.clone(), mention.depth)].iter();
        rivals.all(|&file| own.is_of_one_problem_with(self.trails[file].contents()))
    }

    /// `author` added most of the name's files, and this many.
    fn of_git(&self, key: &str, mentions: &[Mention], author: Option<(usize, usize)>) -> i32 {
        let is_whole = mentions.iter().any(|it| !it.is_fragment);
        let person = self.history.person(key);
        if person.is_some() && (is_whole || person == author.map(|it| it.0)) {
            return 100;
        }
        let Some((author, files)) = author.filter(|_| self.files_by.len() > 1) else { return 0 };
        let is_theirs = 5 * files >= 4 * mentions.len() && 2 * files >= self.files_by[&author];
        match () {
            _ if is_theirs && files > 1 => 30,
            _ if is_theirs && is_whole => 4,
            _ if 5 * files < 3 * mentions.len() => -12,
            _ => 0,
        }
    }
}

fn of_spelling(name: &str) -> i32 {
    let words = name.split([' ', '_', '-', '.']).filter(|word| !word.is_empty()).count();
    let syllables = name.chars().filter(|&c| is_hangul(c)).count();
    match () {
        _ if SUPPORT.has(&fold(name)) => -200,
        _ if is_korean_name(name) => 3,
        _ if syllables > 3 || (syllables > 0 && syllables < name.chars().count()) || words > 3 => {
            -25
        }
        _ if words > 2 || name.contains(' ') => -6,
        _ if syllables > 0 || words > 1 => -1,
        _ => 0,
    }
}
