//! The places in the paths where a member's name could stand.

use super::trail::Trail;
use crate::workspace::naming::vocabulary::{TOPICS, is_filing};
use crate::workspace::naming::{Words, fold, is_number, split_extension};
use std::collections::{BTreeMap, HashMap, HashSet};

/// A file name that is in this many folders is more than one solution's title.
const RECURRING: usize = 3;

/// One appearance of a name in a path.
pub struct Mention {
    pub file: usize,
    pub depth: usize,
    pub written: String,
    /// What the file's problem would be, if this name is its member.
    pub problem: String,
    /// The problem is told by an id or a folder of cases, and so is surely one.
    pub is_anchored: bool,
    /// The name is only the first or last word of a longer one.
    pub is_fragment: bool,
}

/// The mentions of each folded name, at most one in a path. `stated` has the names that
/// thumbwar.toml gives.
pub fn by_name(trails: &[Trail], stated: &HashMap<String, &str>) -> BTreeMap<String, Vec<Mention>> {
    let mut by_key: BTreeMap<String, Vec<Mention>> = BTreeMap::new();
    let mut homes: HashMap<&str, HashSet<&str>> = HashMap::new();
    for trail in trails {
        homes.entry(trail.stem()).or_default().insert(trail.own_folder());
    }
    for (file, trail) in trails.iter().enumerate() {
        for mention in mentions(file, trail, stated, homes[trail.stem()].len() >= RECURRING) {
            let own = by_key.entry(fold(&mention.written)).or_default();
            if own.last().is_none_or(|last| last.file != file) {
                own.push(mention);
            }
        }
    }
    by_key
}

/// `recurs` says that many folders have a file of this one's name.
fn mentions(
    file: usize,
    trail: &Trail,
    stated: &HashMap<String, &str>,
    recurs: bool,
) -> Vec<Mention> {
    // Each member may keep the page in a folder of their own, so only its title tells the problem.
    let page_title = |depth: usize| match &trail.parts[depth].pieces[..] {
        [] => trail.folder(depth + 1).to_owned(),
        [.., title] => fold(title),
    };
    let anchor = (trail.corrected.clone().or_else(|| trail.id().map(str::to_owned)))
        .or_else(|| trail.known.map(|(known, _)| format!("#{known}")))
        .or_else(|| trail.page_depth.map(page_title));
    let pieces: Vec<(usize, &String)> = (trail.parts.iter().enumerate())
        .flat_map(|(depth, part)| part.pieces.iter().map(move |piece| (depth, piece)))
        .collect();
    let mut found = Vec::new();
    let mut add = |depth: usize, written: &str, other: &str, is_fragment: bool| {
        let problem = anchor.clone().unwrap_or_else(|| fold(other));
        let (written, is_anchored) = (written.trim().to_owned(), anchor.is_some());
        found.push(Mention { file, depth, written, problem, is_anchored, is_fragment });
    };
    for (depth, written) in split_extension(&trail.name).0.split('/').enumerate() {
        if !stated.is_empty() && stated.contains_key(&fold(written)) {
            add(depth, written, "", false);
        }
    }
    for &(depth, piece) in &pieces {
        let names_problem = [trail.id_depth, trail.known.map(|it| it.1)].contains(&Some(depth));
        let other = pieces.iter().rfind(|other| other.1 != piece).map_or("", |other| other.1);
        // A folder that has the problem's title is no member's, but one with its id may be.
        let is_titled = names_problem || trail.page_depth == Some(depth);
        if trail.is_file(depth) || !is_titled || trail.id_depth == Some(depth) {
            add(depth, piece, other, names_problem);
        }
        // The first or the last word of a file's name may be its member.
        let is_separator = |c: char| "_- ()[].".contains(c);
        let trimmed = piece.trim_matches(is_separator);
        let last = trimmed.rsplit_once(is_separator).map(|(rest, end)| (end, rest));
        let ends = trimmed.split_once(is_separator).into_iter().chain(last);
        for (end, rest) in ends.filter(|_| trail.is_file(depth)) {
            // `byol-han` is not `han`, but `mina_dfs` is `mina`.
            let is_suffix = Words::new(rest).iter().any(|word| is_no_name(word, 3));
            let is_part_of_name = recurs && piece == trail.stem() && rest.is_ascii() && !is_suffix;
            if !is_part_of_name && !is_no_name(&fold(end), 7) {
                let has_no_title = fold(rest).chars().all(|c| c.is_ascii_digit());
                add(depth, end, if has_no_title { other } else { rest }, true);
            }
        }
    }
    found
}

/// A number may be a handle, or part of one, if it has at least `digits` digits.
fn is_no_name(word: &str, digits: usize) -> bool {
    is_filing(word) || TOPICS.has(word) || (is_number(word) && word.len() < digits)
}
