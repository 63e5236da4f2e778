//! Giving each source its member. The names with the best scores claim their files in turn, and
//! Git speaks for the files that are left.

use super::history::History;
use super::mentions::Mention;
use super::scores::rank;
use super::tally::commonest;
use super::trail::Trail;
use crate::workspace::corrections::Corrections;
use crate::workspace::naming::{Words, fold};
use std::collections::{HashMap, HashSet};

/// The score from which a name is a member's.
const ENOUGH: i32 = 8;
/// A name with this many times fewer files than its author's usual one is a slip or a variant.
const RARER: usize = 8;

pub fn assign(trails: &mut [Trail], history: &History, corrections: &Corrections) {
    let mut stated: HashMap<String, &str> = HashMap::new();
    for (member, others) in &corrections.members {
        stated.extend(others.iter().chain([member]).map(|name| (fold(name), member.as_str())));
    }
    let names = rank(trails, history, &stated);
    let is_shared = trails.iter().filter_map(Trail::author).collect::<HashSet<_>>().len() > 1;

    // For each author, the member who is surely them, and how many files that member has. The
    // count is 0 where thumbwar.toml names the member, whom no other name then replaces.
    let mut usual: HashMap<usize, (String, usize)> = HashMap::new();
    for (handle, member) in &stated {
        usual.extend(history.person(handle).map(|person| (person, ((*member).to_owned(), 0))));
    }
    // The folders in which each entry is named after a member.
    let mut member_folders: HashSet<String> = HashSet::new();
    // Each name that claimed files: its key, its member, and how many it claimed.
    let mut members: Vec<(&str, String, usize)> = Vec::new();
    for name in &names {
        let free: Vec<&Mention> =
            name.mentions.iter().filter(|it| trails[it.file].member.is_none()).collect();
        let is_beside_member = |it: &&Mention| {
            !it.is_fragment && member_folders.contains(trails[it.file].folder(it.depth))
        };
        let is_likely =
            name.score >= ENOUGH || (name.score >= 0 && free.iter().all(is_beside_member));
        let is_stated = stated.contains_key(&name.key);
        if free.is_empty() || !(is_stated || (is_likely && 2 * free.len() > name.mentions.len())) {
            continue;
        }
        let written = commonest(free.iter().map(|it| &it.written)).map_or("", |it| it.0).to_owned();
        let is_file_name = free.iter().all(|it| trails[it.file].is_file(it.depth));
        let is_rare = |files: usize| is_file_name && free.len() * RARER <= files;
        let words = Words::new(&written);
        // A rare `mina_dfs.py` is a further file of `mina`.
        let base = members.iter().find(|(key, _, files)| {
            is_file_name
                && words.find(key).next().is_some()
                && (free.len() == 1 || 3 * free.len() <= *files)
        });
        let own = name.author.and_then(|author| usual.get(&author));
        let member = match (stated.get(&name.key), base, own) {
            (Some(member), ..) => (*member).to_owned(),
            (_, Some((_, member, _)), _) | (_, _, Some((member, 0))) => member.clone(),
            (_, _, Some((member, files))) if is_shared && is_rare(*files) => {
                // `topology.js` names no one, but `minna.js` is `mina`'s.
                if strsim::jaro_winkler(&name.key, &fold(member)) < 0.85 {
                    continue;
                }
                member.clone()
            }
            _ => written,
        };
        for mention in &free {
            let trail = &mut trails[mention.file];
            member_folders.insert(trail.folder(mention.depth).to_owned());
            trail.member = Some(member.clone());
            trail.member_place = Some((mention.depth, name.key.clone()));
        }
        if let Some(author) =
            name.author.filter(|_| is_shared || history.person(&name.key).is_some())
        {
            usual.entry(author).or_insert((member.clone(), free.len()));
        }
        members.push((&name.key, member, free.len()));
    }

    // Members' names are on most of a group's files. Where Git shows no group, names that are on
    // few are words of one person's titles.
    let named = trails.iter().filter(|trail| trail.member.is_some()).count();
    if !is_shared && stated.is_empty() && 2 * named < trails.len() {
        trails.iter_mut().for_each(|trail| (trail.member, trail.member_place) = (None, None));
        members.clear();
    }

    for trail in trails {
        let by_author = || {
            let author = trail.author()?;
            let own_name = (is_shared || members.is_empty()).then(|| history.name(author));
            usual.get(&author).map(|it| it.0.as_str()).or(own_name)
        };
        let named = corrections.member_of(&trail.name).or(trail.member.as_deref());
        let name = named.or_else(|| entrant(trail)).or_else(by_author);
        trail.member = name.filter(|name| !name.is_empty()).map(str::to_owned);
    }
}

/// In a workspace, each file in a problem's folder is an entrant, whatever it is named after.
fn entrant(trail: &Trail) -> Option<&str> {
    let is_in_problem = trail.parts.len() == 3
        && trail.folder(1) == "solutions"
        && trail.known.is_some_and(|(_, depth)| depth == 1);
    let file = trail.file_part();
    file.pieces.first().or(file.topic.as_ref()).filter(|_| is_in_problem).map(String::as_str)
}
