//! Making each source's trail. What a name means may depend on the files around it.

use super::history::History;
use super::trail::Trail;
use crate::model::Site;
use crate::workspace::corrections::Corrections;
use crate::workspace::naming::{PathPart, only_link, source_start, split_extension};
use crate::workspace::pairing;
use crate::workspace::repository::{Catalog, is_only_topic};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

pub struct Surroundings<'a> {
    pub root_name: String,
    /// The files that are not sources, by their names under the root.
    pub others: &'a BTreeMap<String, PathBuf>,
    pub catalog: &'a Catalog,
    pub corrections: &'a Corrections,
}

impl Surroundings<'_> {
    pub fn trails(&self, sources: Vec<(String, PathBuf)>, history: &History) -> Vec<Trail> {
        let root = Rc::new(PathPart::new(&self.root_name, None));
        let mut parsed: HashMap<(String, Option<Site>), Rc<PathPart>> = HashMap::new();
        let mut trails = Vec::new();
        for (name, path) in sources {
            let (mut parts, mut site) = (Vec::new(), root.site);
            for written in split_extension(&name).0.split('/') {
                let entry = parsed.entry((written.to_owned(), site));
                let part = entry.or_insert_with(|| Rc::new(PathPart::new(written, site))).clone();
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
                ..Trail::default()
            });
        }
        keep_handles_whole(&mut trails);
        choose_ids(&mut trails);
        self.find_pages(&mut trails);
        trails
    }

    /// The outermost part that is a known problem's name or title, alone or beside one other word.
    fn known(&self, name: &str, parts: &[Rc<PathPart>]) -> Option<(usize, usize)> {
        if self.catalog.problems.is_empty() {
            return None;
        }
        let site = parts.iter().rev().find_map(|part| part.site);
        let path = split_extension(name).0;
        path.split('/').zip(parts).enumerate().find_map(|(depth, (written, part))| {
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
            let known = spellings.find_map(|title| self.catalog.named(title, site))?;
            (!is_only_topic(self.catalog, path, known)).then_some((known, depth))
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
        let examples = pairing::whole_cases(self.others.keys().map(|name| (name.clone(), name)));
        let with_examples: HashSet<String> =
            examples.iter().map(|(input, _)| folder_of(input)).collect();
        let mut is_page: HashMap<&PathBuf, bool> = HashMap::new();
        for trail in trails {
            let own = trail.file_depth();
            trail.readme = readmes.get(trail.folder(own)).filter(|_| own > 0).map(|&it| it.clone());
            if trail.id_depth.is_some() {
                continue;
            }
            for length in (own.saturating_sub(1).max(1)..=own).rev() {
                let readme = readmes.get(trail.folder(length)).copied();
                let page = readme.filter(|&it| {
                    *is_page.entry(it).or_insert_with(|| only_link(&source_start(it)).is_some())
                });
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
        *with_id += usize::from(trail.file_part().id.is_some());
    }
    let mut homes: HashMap<String, HashSet<&str>> = HashMap::new();
    for trail in trails.iter() {
        let (file, (files, with_id)) = (trail.file_part(), counts[trail.own_folder()]);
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
        let (last, pieces) = (trail.file_depth(), vec![trail.stem().to_owned()]);
        trail.parts[last] = Rc::new(PathPart { pieces, ..PathPart::default() });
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
