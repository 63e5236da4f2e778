//! Grouping the sources into problems: by id where there is one, and otherwise by title and link.

use super::Discovered;
use super::clues::{ProblemClue, follow_links, share_what_is_known};
use super::tally::commonest;
use super::titles::{Folders, is_alike, text_at};
use super::trail::Trail;
use crate::model::Site;
use crate::text::slug;
use crate::workspace::naming::{Link, ONLY_PROGRAMMERS, PathPart, Words, is_number, title_key};
use crate::workspace::repository::Catalog;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// Programmers' oldest ids, which Baekjoon has too.
const SHARED_IDS: [Range<u32>; 3] = [1829..1846, 12_899..13_000, 17_676..17_688];

pub struct Group {
    /// As yet without its files.
    pub problem: Discovered,
    /// Each source, and the part of its path that names the problem.
    pub files: Vec<(usize, usize)>,
}

/// The problems, and the sources that belong to none.
pub fn group(trails: &[Trail], catalog: &Catalog) -> (Vec<Group>, Vec<usize>) {
    let folders = Folders::of(trails);
    let mut clues: Vec<ProblemClue> =
        trails.iter().map(|trail| clue(trail, &folders, catalog)).collect();
    follow_links(trails, &mut clues, catalog);
    share_what_is_known(&mut clues);

    let (mut alike, mut strays) = (BTreeMap::<_, Vec<usize>>::new(), Vec::new());
    for (file, clue) in clues.iter().enumerate() {
        let title = clue
            .title
            .as_deref()
            .filter(|_| clue.key().is_none())
            .map(|it| (title_key(it), clue.level));
        match (clue.known, clue.key(), title) {
            (None, None, None) => strays.push(file),
            (known, key, title) => {
                alike.entry((known, clue.site, key, title)).or_default().push(file)
            }
        }
    }
    let mut groups: Vec<Group> = Vec::new();
    let mut of_known: HashMap<usize, usize> = HashMap::new();
    for files in alike.into_values() {
        let problem =
            describe(&files.iter().map(|&file| &clues[file]).collect::<Vec<_>>(), catalog);
        let files = files.into_iter().map(|file| (file, clues[file].depth));
        let index = problem
            .known
            .map_or(groups.len(), |known| *of_known.entry(known).or_insert(groups.len()));
        if index == groups.len() {
            groups.push(Group { problem, files: Vec::new() });
        }
        groups[index].files.extend(files);
        groups[index].files.sort_unstable();
    }
    groups.sort_by_key(|group| group.files[0]);
    (groups, strays)
}

fn describe(clues: &[&ProblemClue], catalog: &Catalog) -> Discovered {
    let usual = |field: fn(&ProblemClue) -> &Option<String>| {
        commonest(clues.iter().filter_map(|clue| field(clue).as_ref())).map(|it| it.0.clone())
    };
    let mut problem = Discovered {
        site: clues[0].site,
        id: usual(|clue| &clue.id),
        slug: usual(|clue| &clue.slug),
        title: usual(|clue| &clue.title).map(|title| title.replace('_', " ")),
        is_title_shared: clues[0].level.is_some(),
        ..Discovered::default()
    };
    problem.known = clues[0].known.or_else(|| problem.find_in(catalog));
    let known = problem.known.map(|known| &catalog.problems[known].name);
    let name = known.or(problem.title.as_ref()).or(problem.slug.as_ref()).cloned();
    let site = problem.site.map(|site| site.to_string());
    let by_id = Vec::from_iter(site.into_iter().chain(problem.id.clone())).join(" ");
    problem.name = name.unwrap_or(by_id);
    problem
}

fn clue(trail: &Trail, folders: &Folders, catalog: &Catalog) -> ProblemClue {
    let own_folder = trail.page_depth.unwrap_or(trail.file_depth());
    if let Some(stated) = &trail.corrected {
        let part = PathPart::new(stated, None);
        let mut clue = ProblemClue {
            known: catalog.named(stated, None),
            depth: own_folder,
            ..ProblemClue::default()
        };
        match Link::parse(stated).filter(|_| stated.contains("://")) {
            Some(link) => clue.follow(&link),
            None if part.id.is_some() => (clue.site, clue.id) = (part.site, part.id),
            None => clue.title = Some(stated.clone()),
        }
        return clue;
    }
    let mut clue = ProblemClue {
        site: trail.site,
        id: trail.id().map(str::to_owned),
        depth: own_folder,
        ..ProblemClue::default()
    };
    if let Some(depth) = trail.id_depth {
        let is_same = |&at: &usize| trail.parts[at].id == clue.id;
        clue.title = (depth..trail.parts.len()).filter(is_same).find_map(|at| text_at(trail, at));
        clue.depth = depth;
        settle_site(&mut clue, trail);
    } else if let Some((depth, title)) = folders.title(trail) {
        (clue.depth, clue.title) = (depth, Some(title));
    }
    let letter = trail.file_part().pieces.first().filter(|it| it.len() == 1);
    if let (Some(Site::Codeforces), Some(id), Some(letter)) = (clue.site, &mut clue.id, letter)
        && is_number(id)
    {
        *id += &letter.to_uppercase();
        clue.depth = trail.file_depth();
    }
    if let Some((known, depth)) =
        trail.known.filter(|it| catalog.problems[it.0].may_be(clue.site, clue.id.as_deref()))
    {
        // Beside an id, a title may be another problem's too.
        if trail.id_depth.is_none_or(|own| depth <= own) {
            (clue.known, clue.depth) = (Some(known), depth);
        }
    }
    if clue.site.is_none()
        && clue.id.is_none()
        && clue.title.is_some()
        && trail.contents().has_solution_class
    {
        clue.site = Some(Site::LeetCode);
    }
    if clue.site == Some(Site::LeetCode) {
        let link = trail.contents().link.as_ref().filter(|link| link.site == Some(Site::LeetCode));
        // One word after the number in a file's name may as well be a member's.
        let is_vague =
            |slug: &String| !slug.contains('-') && clue.id.is_some() && trail.is_file(clue.depth);
        let guess = clue
            .title
            .as_deref()
            .filter(|title| title.is_ascii())
            .map(slug)
            .filter(|it| !is_vague(it));
        // A link that was pasted from another solution must not move this one.
        let agrees = |link: &&Link| guess.as_ref().is_none_or(|guess| is_alike(guess, &link.id));
        clue.slug = link.filter(agrees).map(|link| link.id.clone()).or(guess);
    }
    clue
}

/// Sites reuse each other's ids, and people file solutions under the wrong site.
fn settle_site(clue: &mut ProblemClue, trail: &Trail) {
    let number: u32 = clue.id.as_deref().and_then(|id| id.parse().ok()).unwrap_or(0);
    if u64::from(number) >= ONLY_PROGRAMMERS {
        clue.site = Some(Site::Programmers);
    } else if clue.site.is_none() {
        let contents = trail.contents();
        let link = contents
            .link
            .as_ref()
            .filter(|link| link.site == Some(Site::LeetCode) || Some(&link.id) == clue.id.as_ref());
        let is_shared = SHARED_IDS.iter().any(|ids| ids.contains(&number));
        let is_bare = (number >= 1000 && !contents.may_read) || (12_899..13_000).contains(&number);
        let by_form = match contents.parameters.as_deref() {
            _ if contents.has_solution_class && number < 5000 => Some(Site::LeetCode),
            Some(list) if !list.is_empty() && is_bare => Some(Site::Programmers),
            None if is_shared && contents.may_read => Some(Site::Baekjoon),
            _ => None,
        };
        clue.site = link.and_then(|link| link.site).or(by_form);
        if clue.site.is_none() && number < 1000 && clue.title.is_some() {
            clue.id = None;
        }
    }
}

/// A title as LeetCode spells it in links: `Pow(x, n)` is `powx-n`.
fn slug(title: &str) -> String {
    // `TwoSum` has no separators to go by.
    match title.contains([' ', '_', '-']) || title.starts_with(|c: char| c.is_ascii_digit()) {
        true => slug::of_title(&title.replace('_', " ")),
        false => Words::new(title).iter().collect::<Vec<_>>().join("-"),
    }
}
