//! Everything that one source says about itself: in its path, in its text and in the page beside it.

use super::history::History;
use super::part::{Part, fold};
use super::{Catalog, Corrections, Filed};
use crate::workspace::pairing;
use crate::workspace::repository::{Link, source_start, split_extension};
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub struct Trail {
    pub path: PathBuf,
    pub name: String,
    /// Its folders, and last its own name without the extension.
    pub parts: Vec<Rc<Part>>,
    pub site: Option<&'static str>,
    /// The part that holds its problem's id.
    pub id_depth: Option<usize>,
    /// A known problem that it names, and the part that does.
    pub known: Option<(usize, usize)>,
    /// What thumbwar.toml says that its problem is.
    pub corrected: Option<String>,
    /// The nearest folder that holds examples, or a page about one problem.
    pub page_depth: Option<usize>,
    /// Who first committed it, and when.
    pub origin: Option<(usize, i64)>,
    pub member: Option<Member>,
    readme: Option<PathBuf>,
    contents: OnceCell<Contents>,
}

#[derive(Clone)]
pub struct Member {
    pub name: String,
    /// The part that names the member, and the folded spelling there.
    pub place: Option<(usize, String)>,
}

/// What is read from a source, only if its path leaves doubt.
pub struct Contents {
    /// The first link to a problem in the source, or else the only one in the README beside it.
    pub link: Option<Link>,
    /// The parameters of its `solution` function, which all solutions to a problem share.
    pub parameters: Option<String>,
    /// It has LeetCode's `Solution`, with no function of that name.
    pub has_solution_class: bool,
    /// The name of that class's first method.
    method: Option<String>,
    /// An editor's extension wrote the problem's page into its comments.
    pub is_page: bool,
}

impl Contents {
    pub fn is_of_one_problem_with(&self, other: &Self) -> bool {
        // Many problems take just an `n` or an `s`.
        let are_telling = self.parameters.as_ref().is_some_and(|list| list.len() > 1);
        (are_telling && self.parameters == other.parameters)
            || (self.link.is_some() && self.link == other.link)
            || (self.method.is_some() && self.method == other.method)
    }
}

impl Trail {
    pub fn id(&self) -> Option<&str> {
        self.parts[self.id_depth?].id.as_deref()
    }

    /// The path of its first `length` folders.
    pub fn folder(&self, length: usize) -> &str {
        let end = length.checked_sub(1).and_then(|skip| self.name.match_indices('/').nth(skip));
        &self.name[..end.map_or(0, |(at, _)| at)]
    }

    pub fn own_folder(&self) -> &str {
        self.folder(self.parts.len() - 1)
    }

    /// Its own name without the extension.
    pub fn stem(&self) -> &str {
        split_extension(&self.name).0.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_file(&self, depth: usize) -> bool {
        depth + 1 == self.parts.len()
    }

    pub fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| {
            let text = source_start(&self.path);
            let link = problem_links(&text).next().or_else(|| only_link(self.readme.as_ref()?));
            let parameters = parameters(&text);
            let is_page = text.contains("@lc app=");
            let has_solution_class = is_page
                || parameters.is_none()
                    && (text.contains("class Solution") || text.contains("impl Solution"))
                    && !text.contains(" main(");
            let method = has_solution_class.then(|| first_method(&text)).flatten();
            Contents { link, parameters, has_solution_class, method, is_page }
        })
    }

    pub fn filed(&self) -> Filed {
        let date = |(depth, part): (usize, &Rc<Part>)| {
            let is_date = part.may_be_date && self.id_depth != Some(depth) && !self.is_file(depth);
            is_date.then(|| self.name.split('/').nth(depth).map(str::to_owned)).flatten()
        };
        let week = self.parts.iter().find_map(|part| part.week.clone());
        Filed {
            path: self.path.clone(),
            name: self.name.clone(),
            member: self.member.as_ref().map(|member| member.name.clone()),
            week: week.or_else(|| self.parts.iter().enumerate().find_map(date)),
            added: self.origin.map(|(_, time)| time),
        }
    }
}

pub struct Surroundings<'a> {
    pub root_name: String,
    /// The files that are not sources, by their names under the root.
    pub others: &'a BTreeMap<String, PathBuf>,
    pub catalog: &'a Catalog,
    pub corrections: &'a Corrections,
}

impl Surroundings<'_> {
    pub fn trails(&self, sources: Vec<(String, PathBuf)>, history: &History) -> Vec<Trail> {
        let root = Rc::new(Part::new(&self.root_name, None));
        let mut parsed: HashMap<(String, Option<&str>), Rc<Part>> = HashMap::new();
        let mut trails = Vec::new();
        for (name, path) in sources {
            let (mut parts, mut site) = (Vec::new(), root.site);
            for written in split_extension(&name).0.split('/') {
                let entry = parsed.entry((written.to_owned(), site));
                let part = entry.or_insert_with(|| Rc::new(Part::new(written, site))).clone();
                site = part.site.or(site);
                parts.push(part);
            }
            trails.push(Trail {
                known: self.known(&name, &parts),
                corrected: self.corrections.problem_of(&name).map(str::to_owned),
                origin: history.origin(&name),
                path,
                name,
                parts,
                site,
                id_depth: None,
                page_depth: None,
                member: None,
                readme: None,
                contents: OnceCell::new(),
            });
        }
        keep_handles_whole(&mut trails);
        choose_ids(&mut trails);
        self.find_pages(&mut trails);
        trails
    }

    /// The outermost part that is a known problem's name or title, alone or beside one other word.
    fn known(&self, name: &str, parts: &[Rc<Part>]) -> Option<(usize, usize)> {
        if self.catalog.is_empty() {
            return None;
        }
        let site = parts.iter().rev().find_map(|part| part.site);
        let written = split_extension(name).0.split('/');
        written.zip(parts).enumerate().find_map(|(depth, (written, part))| {
            let pieces = part.pieces.iter().map(String::as_str);
            let shortened = pieces.clone().flat_map(|piece| {
                [piece.rsplit_once('_').map(|it| it.0), piece.split_once('_').map(|it| it.1)]
            });
            // In `Two_Sum_II`, every word is the title's.
            let shortened = shortened
                .flatten()
                .filter(|rest| !rest.is_ascii() || !rest.contains('_'))
                .filter(|_| depth + 1 == parts.len() && part.index.is_none());
            let mut spellings = [written].into_iter().chain(pieces).chain(shortened);
            spellings.find_map(|title| self.catalog.named(title, site)).map(|known| (known, depth))
        })
    }

    fn find_pages(&self, trails: &mut [Trail]) {
        let folder_of = |name: &str| name.rsplit_once('/').map_or("", |it| it.0).to_owned();
        let is_readme = |name: &str| {
            name.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case("readme.md"))
        };
        let readmes: HashMap<String, &PathBuf> = (self.others.iter())
            .filter(|(name, _)| is_readme(name))
            .map(|(name, path)| (folder_of(name), path))
            .collect();
        let pairs = pairing::pair(self.others.keys().map(|name| (name.clone(), name)));
        let whole = pairs.iter().filter(|pair| !pair.answers.is_empty());
        let with_examples: HashSet<String> =
            whole.filter_map(|pair| pair.inputs.first()).map(|name| folder_of(name)).collect();
        let mut is_page: HashMap<&PathBuf, bool> = HashMap::new();
        for trail in trails {
            let own = trail.parts.len() - 1;
            trail.readme = readmes.get(trail.folder(own)).filter(|_| own > 0).map(|&it| it.clone());
            if trail.id_depth.is_some() {
                continue;
            }
            for length in (own.saturating_sub(1).max(1)..=own).rev() {
                let readme = readmes.get(trail.folder(length)).copied();
                let page = readme
                    .filter(|&it| *is_page.entry(it).or_insert_with(|| only_link(it).is_some()));
                if page.is_some() || with_examples.contains(trail.folder(length)) {
                    (trail.page_depth, trail.readme) = (Some(length - 1), page.cloned());
                    break;
                }
            }
        }
    }
}

/// `8804who.py` and `zero-1016.py` hold no id if they recur from folder to folder, each time among
/// files that have none: they are named after members.
fn keep_handles_whole(trails: &mut [Trail]) {
    let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
    for trail in trails.iter() {
        let (files, with_id) = counts.entry(trail.own_folder()).or_default();
        *files += 1;
        *with_id += usize::from(trail.parts[trail.parts.len() - 1].id.is_some());
    }
    let mut homes: HashMap<String, HashSet<&str>> = HashMap::new();
    for trail in trails.iter() {
        let (file, (files, with_id)) =
            (&trail.parts[trail.parts.len() - 1], counts[trail.own_folder()]);
        let is_one_word =
            matches!(&file.pieces[..], [word] if word.chars().all(|c| c.is_ascii_alphabetic()));
        let is_spaced = trail.stem().contains([' ', '_', '.']);
        if file.id.is_some()
            && file.site.is_none()
            && is_one_word
            && !is_spaced
            && 3 * with_id <= files
        {
            homes.entry(trail.stem().to_owned()).or_default().insert(trail.own_folder());
        }
    }
    let handles: HashSet<String> =
        homes.into_iter().filter(|(_, homes)| homes.len() > 1).map(|it| it.0).collect();
    for trail in trails.iter_mut().filter(|trail| handles.contains(trail.stem())) {
        let (last, pieces) = (trail.parts.len() - 1, vec![trail.stem().to_owned()]);
        trail.parts[last] = Rc::new(Part { pieces, ..Part::default() });
    }
}

/// A path may hold several numbers. The outermost is the id, so that a slip in a file's name does
/// no harm, unless it is a date or a folder of many problems, such as `1000/`.
fn choose_ids(trails: &mut [Trail]) {
    let inner_id =
        |trail: &Trail, depth: usize| trail.parts[depth + 1..].iter().find_map(|it| it.id.clone());
    // For each numbered folder: how many files below repeat its number, and the other numbers.
    let mut below: HashMap<String, (usize, HashSet<String>)> = HashMap::new();
    for trail in trails.iter() {
        for (depth, part) in trail.parts.iter().enumerate().filter(|(_, it)| it.id.is_some()) {
            if let Some(inner) = inner_id(trail, depth) {
                let (same, others) = below.entry(trail.folder(depth + 1).to_owned()).or_default();
                match part.id.as_ref() == Some(&inner) {
                    true => *same += 1,
                    false => drop(others.insert(inner)),
                }
            }
        }
    }
    for trail in trails {
        let is_id = |&depth: &usize| {
            let part = &trail.parts[depth];
            if part.id.is_none() || trail.is_file(depth) {
                return part.id.is_some();
            }
            let (same, others) =
                below.get(trail.folder(depth + 1)).map_or((0, 0), |it| (it.0, it.1.len()));
            let is_bare = part.pieces.is_empty() && part.site.is_none();
            let is_date = part.may_be_date && is_bare && same == 0;
            !is_date && others <= same.max(usize::from(!is_bare)) && !(is_bare && others > 1)
        };
        trail.id_depth = (0..trail.parts.len()).find(is_id);
    }
}

/// The links to single problems on the sites whose links hold the id that people use.
fn problem_links(text: &str) -> impl Iterator<Item = Link> {
    let lines = text.lines().filter(|line| line.contains("problem") || line.contains("lessons/"));
    let to_problem = |link: Link| {
        let id = match link.site.as_str() {
            // A link is often pasted twice, with nothing between.
            "programmers" | "baekjoon" => link.id.split(|c: char| !c.is_ascii_digit()).next()?,
            "leetcode" | "codeforces" | "atcoder" => &link.id,
            _ => return None,
        };
        Some(id.to_owned())
            .filter(|id| !id.is_empty() && !id.contains('/'))
            .map(|id| Link { id, ..link })
    };
    lines.flat_map(Link::all_in).filter_map(to_problem)
}

/// The problem that a document is about: the only one that it links to, or the one in its heading.
fn only_link(path: &Path) -> Option<Link> {
    let text = source_start(path);
    let is_heading = |line: &&str| line.starts_with("# [") || line.starts_with("<h2>");
    let headed = text.lines().take(20).find(is_heading).and_then(|line| problem_links(line).next());
    headed.or_else(|| {
        let mut links = problem_links(&text);
        links.next().filter(|first| links.all(|other| other == *first))
    })
}

fn first_method(text: &str) -> Option<String> {
    let (_, rest) =
        text.split_once("class Solution").or_else(|| text.split_once("impl Solution"))?;
    let (head, _) = rest.split_once(['{', ':'])?.1.split_once('(')?;
    head.split([' ', '*', '&']).next_back().map(fold)
}

/// The names in the first `solution(...)`, without their types.
fn parameters(text: &str) -> Option<String> {
    let list = text
        .split_once("solution(")
        .or_else(|| text.split_once("solution ("))?
        .1
        .split(')')
        .next()?;
    let name = |parameter: &str| {
        let untyped = parameter.split([':', '=']).next().unwrap_or(parameter);
        fold(untyped.split_whitespace().next_back().unwrap_or_default())
    };
    Some(list.split(',').map(name).collect::<Vec<_>>().join(","))
}
