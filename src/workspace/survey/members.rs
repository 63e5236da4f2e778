//! Which names in the paths are people.
//!
//! A member's name recurs from problem to problem, stands where other solutions to the same
//! problem have another name, and goes with one author in Git. Every name gets a score from such
//! signs. The best then claim their files in turn, and Git speaks for the files that are left.

use super::Corrections;
use super::history::History;
use super::part::fold;
use super::trail::{Member, Trail};
use super::vocabulary::{is_filing, is_hangul, is_korean_name, is_support, is_topic};
use crate::workspace::repository::{Words, is_number, split_extension};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

/// The score from which a name is a member's.
const ENOUGH: i32 = 8;
/// A name with this many times fewer files than its author's usual one is a slip or a variant.
const RARER: usize = 8;
/// A file name that is in this many folders is more than one solution's title.
const RECURRING: usize = 3;

/// One appearance of a name in a path.
struct Mention {
    file: usize,
    depth: usize,
    written: String,
    /// What the file's problem would be, if this name is its member.
    problem: String,
    /// The problem is told by an id or a folder of cases, and so is surely one.
    is_anchored: bool,
    /// The name is only the first or last word of a longer one.
    is_fragment: bool,
}

struct Name {
    key: String,
    mentions: Vec<Mention>,
    score: i32,
    /// Who committed most of its files.
    author: Option<usize>,
}

pub fn assign(trails: &mut [Trail], history: &History, corrections: &Corrections) {
    let mut stated: HashMap<String, &str> = HashMap::new();
    for (member, others) in &corrections.members {
        stated.extend(others.iter().chain([member]).map(|name| (fold(name), member.as_str())));
    }
    let names = rank(trails, history, &stated);
    let is_shared = trails.iter().filter_map(author).collect::<HashSet<_>>().len() > 1;

    // For each author, the member who is surely them, and how many files that member has.
    let mut usual: HashMap<usize, (String, usize)> = HashMap::new();
    for (handle, member) in &stated {
        usual.extend(history.person(handle).map(|person| (person, ((*member).to_owned(), 0))));
    }
    // The folders in which each entry is named after a member.
    let mut member_folders: HashSet<String> = HashSet::new();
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
            let place = Some((mention.depth, name.key.clone()));
            trail.member = Some(Member { name: member.clone(), place });
        }
        if let Some(author) =
            name.author.filter(|_| is_shared || history.person(&name.key).is_some())
        {
            usual.entry(author).or_insert((member.clone(), free.len()));
        }
        members.push((&name.key, member, free.len()));
    }

    for trail in trails {
        let by_author = || {
            let author = author(trail)?;
            let own_name = (is_shared || members.is_empty()).then(|| history.name(author));
            usual.get(&author).map(|it| it.0.as_str()).or(own_name)
        };
        let place = trail.member.as_ref().and_then(|member| member.place.clone());
        let named = trail.member.as_ref().map(|member| member.name.as_str());
        // In a workspace, each file in a problem's folder is an entrant, whatever it is named after.
        let by_place = || {
            let (file, is_entrant) =
                (&trail.parts[trail.parts.len() - 1], trail.known.is_some_and(|it| it.1 == 1));
            let own = file.pieces.first().or(file.topic.as_ref()).map(String::as_str);
            own.filter(|_| is_entrant && trail.parts.len() == 3 && trail.folder(1) == "solutions")
        };
        let name =
            corrections.member_of(&trail.name).or(named).or_else(by_place).or_else(by_author);
        trail.member = name
            .filter(|name| !name.is_empty())
            .map(|name| Member { name: name.to_owned(), place });
    }
}

fn author(trail: &Trail) -> Option<usize> {
    trail.origin.map(|(person, _)| person)
}

/// The item that occurs most, and how often. Of equals, the least.
pub fn commonest<T: Ord + Hash>(items: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count)
}

/// Every name in the paths, the likeliest member first.
fn rank(trails: &[Trail], history: &History, stated: &HashMap<String, &str>) -> Vec<Name> {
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
    let mut signs = Signs { trails, history, files_at: HashMap::new(), files_by: HashMap::new() };
    for mention in by_key.values().flatten() {
        signs
            .files_at
            .entry((mention.problem.clone(), mention.depth))
            .or_default()
            .insert(mention.file);
    }
    trails.iter().filter_map(author).for_each(|it| *signs.files_by.entry(it).or_default() += 1);

    let name = |(key, mentions): (String, Vec<Mention>)| {
        let author = commonest(mentions.iter().filter_map(|it| author(&trails[it.file])));
        let score = match stated.contains_key(&key) {
            true => i32::MAX,
            false => {
                signs.of_layout(&mentions)
                    + signs.of_git(&key, &mentions, author)
                    + of_spelling(&mentions[0].written)
            }
        };
        Name { key, mentions, score, author: author.map(|it| it.0) }
    };
    let mut names: Vec<Name> = by_key.into_iter().map(name).collect();
    // With nothing else to go by, a folder is a problem and the files in it are its members'.
    names.sort_by_key(|name| Reverse((name.score, name.mentions[0].depth, name.mentions.len())));
    names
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
        if trail.is_file(depth)
            || !(names_problem || trail.page_depth == Some(depth))
            || trail.id_depth == Some(depth)
        {
            add(depth, piece, other, names_problem);
        }
        let is_separator = |c: char| "_- ()[].".contains(c);
        let trimmed = piece.trim_matches(is_separator);
        let ends = [
            trimmed.split_once(is_separator),
            trimmed.rsplit_once(is_separator).map(|(a, b)| (b, a)),
        ];
        for (end, rest) in ends.into_iter().flatten().filter(|_| trail.is_file(depth)) {
            let word = fold(end);
            // `byol-han` is not `han`, but `mina_dfs` is `mina`.
            let is_part_of_name = recurs
                && piece == trail.stem()
                && rest.is_ascii()
                && !Words::new(rest)
                    .iter()
                    .any(|it| is_filing(it) || is_topic(it) || (is_number(it) && it.len() < 3));
            if !(is_part_of_name
                || is_filing(&word)
                || is_topic(&word)
                || is_number(end) && end.len() < 7)
            {
                add(
                    depth,
                    end,
                    if fold(rest).chars().all(|c| c.is_ascii_digit()) { other } else { rest },
                    true,
                );
            }
        }
    }
    found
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
        let telling =
            if contested.iter().any(|it| it.is_anchored) { anchored } else { mentions.len() };
        let is_set_off = |it: &&Mention| it.written.is_ascii() && !it.problem.is_ascii();
        let mut score = match () {
            _ if contested.is_empty() || 4 * contested.len() < telling => 0,
            // A change of script, as in `카펫_mina`, sets a name off from a title.
            _ if !is_whole && problems == 1 && !contested.iter().any(is_set_off) => 5,
            _ if contested.iter().any(|it| it.is_anchored) => {
                if is_whole {
                    20
                } else {
                    10
                }
            }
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
        _ if is_support(&fold(name)) => -200,
        _ if is_korean_name(name) => 3,
        _ if syllables > 3 || (syllables > 0 && syllables < name.chars().count()) || words > 3 => {
            -25
        }
        _ if words > 2 || name.contains(' ') => -6,
        _ if syllables > 0 || words > 1 => -1,
        _ => 0,
    }
}
