//! What a repository holds, told from the repository alone: which problems, and whose solutions.
//!
//! Each path is taken apart (`surroundings`, `trail`). Names that behave like people become
//! the members (`mentions`, `scores`, `members`), and what is left of the paths is grouped into
//! problems (`titles`, `clues`, `problems`).

mod clues;
mod history;
mod load;
mod members;
mod mentions;
mod problems;
mod scores;
mod surroundings;
mod tally;
#[cfg(test)]
mod tests;
mod titles;
mod trail;

pub use tally::commonest;

use super::naming::{Website, source_start, split_extension, title_key, vocabulary};
use super::repository::{self, Catalog, only};
use super::{Identity, Settings, git, pairing, solutions};
use crate::model::{Diagnostic, Key, Site};
use crate::system::resolved;
use crate::text::{file_name, natural_cmp, slashed};
use anyhow::Result;
use history::History;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use surroundings::Surroundings;
use trail::Trail;

pub struct Survey {
    pub problems: Vec<Discovered>,
    /// The sources that belong to no problem.
    pub strays: Vec<Filed>,
    /// About the folders that cannot be read.
    pub warnings: Vec<Diagnostic>,
}

/// One problem, with as much as the repository says about it.
#[derive(Clone, Debug, Default)]
pub struct Discovered {
    /// What to call it: its folder in `cases/`, its title, or its site and id.
    pub name: String,
    pub site: Option<Site>,
    pub id: Option<String>,
    /// LeetCode's name for it. With no link to go by, it is a guess from the title.
    pub slug: Option<String>,
    pub title: Option<String>,
    /// Another problem here has the same title, so the title cannot find it.
    pub is_title_shared: bool,
    /// Which of the known problems it is.
    pub known: Option<usize>,
    /// The documents beside its solutions. Some are only a member's notes.
    pub pages: Vec<PathBuf>,
    /// The input and answer files beside its solutions, in pairs.
    pub examples: Vec<(PathBuf, PathBuf)>,
    /// Why a pair was left out of `examples`, if one was.
    pub copied_example: Option<Diagnostic>,
    pub files: Vec<Filed>,
}

#[derive(Clone, Debug)]
pub struct Filed {
    pub path: PathBuf,
    /// Its path under the root.
    pub name: String,
    pub member: Option<String>,
    /// The week that its path names.
    pub week: Option<String>,
    /// When it was first committed, in seconds since 1970 on its author's clock.
    pub added: Option<i64>,
}

impl Survey {
    /// `known` are the problems that have a folder of cases already.
    pub fn of(root: &Path, settings: &Settings, known: &[Identity]) -> Result<Self> {
        let (listing, history) = std::thread::scope(|scope| {
            let history = scope.spawn(|| History::of(root));
            (repository::files(root, &|_| false), history.join().unwrap_or_default())
        });
        let corrections = &settings.board;
        let homes: Vec<PathBuf> = known.iter().filter_map(|it| inside(root, &it.dir)).collect();
        let (mut sources, mut others) = (Vec::new(), BTreeMap::new());
        let listing = listing?;
        let is_wanted = |under: &Path| {
            !corrections.ignores(&slashed(under)) && !homes.iter().any(|it| under.starts_with(it))
        };
        let under = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let closed = listing.closed.into_iter().filter(|(path, _)| is_wanted(&under(path)));
        let warnings = closed.map(|(_, fault)| fault).collect();
        for path in listing.files.into_iter().filter(|path| is_wanted(&under(path))) {
            let name = slashed(&under(&path));
            match solutions::is_source(&path, &settings.languages) {
                true => sources.push((name, path)),
                false => drop(others.insert(name, path)),
            }
        }
        sources.sort_by(|a, b| natural_cmp(&a.0, &b.0));

        let root_name = file_name(resolved(root));
        let catalog = Catalog::new(known);
        let surroundings =
            Surroundings { root_name, others: &others, catalog: &catalog, corrections };
        let mut trails = surroundings.trails(sources, &history);
        members::assign(&mut trails, &history, corrections);
        let (groups, strays) = problems::group(&trails, &catalog);

        let beside = beside(&trails, &groups, &others);
        let filed = |index: usize| trails[index].filed();
        let complete = |(group, beside): (problems::Group, Vec<(&String, &PathBuf)>)| {
            let pages = beside.iter().filter(|(name, _)| vocabulary::is_page(name));
            let is_leetcode = group.problem.site == Some(Site::LeetCode);
            let sources = group.files.iter().map(|&(index, _)| &trails[index]);
            let commented =
                sources.filter(|it| is_leetcode && it.contents().is_page).map(|it| &it.path);
            let pages = pages.map(|&(_, path)| path).chain(commented).cloned().collect();
            let named = beside.into_iter().map(|(name, path)| (name.clone(), path.clone()));
            Discovered {
                pages,
                examples: pairing::whole_cases(named),
                files: group.files.iter().map(|&(index, _)| filed(index)).collect(),
                ..group.problem
            }
        };
        let mut problems: Vec<Discovered> = groups.into_iter().zip(beside).map(complete).collect();
        drop_copied_examples(&mut problems);
        Ok(Self { problems, strays: strays.into_iter().map(filed).collect(), warnings })
    }

    /// The folder to survey for the sake of one file: its Git repository, or else its own folder.
    pub fn around(file: &Path) -> PathBuf {
        let whole = resolved(file);
        let folder = whole.parent().unwrap_or(&whole);
        git::top(folder).ok().flatten().unwrap_or_else(|| folder.to_owned())
    }

    pub fn problem_of(&self, file: &Path) -> Option<&Discovered> {
        let whole = file.canonicalize().ok()?;
        let is_it = |filed: &Filed| {
            filed.path.file_name() == whole.file_name()
                && filed.path.canonicalize().is_ok_and(|path| path == whole)
        };
        self.problems.iter().find(|problem| problem.files.iter().any(is_it))
    }
}

impl Discovered {
    /// Which of the catalog's problems it is, by its id or else by its title.
    pub fn find_in(&self, catalog: &Catalog) -> Option<usize> {
        let site = self.site;
        // LeetCode's links hold no number, and a guessed slug proves nothing.
        let id = self.id.as_deref().filter(|_| site != Some(Site::LeetCode));
        let keys = match site {
            Some(Site::LeetCode) if self.slug.is_some() => [&self.slug, &self.title, &None],
            _ if self.is_title_shared => [&self.id, &None, &None],
            _ => [&self.id, &self.slug, &self.title],
        };
        // This is the name that the board proposes for a problem with no title.
        let spelled = site.zip(self.id.as_deref()).map(|(site, id)| format!("{site} {id}"));
        let mut keys = keys.into_iter().chain([&spelled]).flatten();
        keys.find_map(|key| only(&catalog.called(&title_key(key), |it| it.may_be(site, id))))
    }

    pub fn url(&self) -> Option<String> {
        let (website, id) = match self.site? {
            Site::Programmers => (Website::PROGRAMMERS, &self.id),
            Site::Baekjoon => (Website::BAEKJOON, &self.id),
            Site::LeetCode => (Website::LEETCODE, &self.slug),
            _ => return None,
        };
        Some(website.url(Some(id.as_deref()?)))
    }
}

/// People start a problem by copying the last one's folder, with its `input.txt` and `output.txt`.
/// A number in its name claims such a pair. Nothing else does: the first commit may be of a copy
/// too, and to go by which solutions pass would make them pass.
fn drop_copied_examples(problems: &mut [Discovered]) {
    let is_unnumbered = |input: &Path| !file_name(input).contains(|c: char| c.is_ascii_digit());
    if !problems.iter().flat_map(|it| &it.examples).any(|(input, _)| is_unnumbered(input)) {
        return;
    }
    let key =
        |(input, answer): &(PathBuf, PathBuf)| Key::of([input, answer].map(|it| source_start(it)));
    let mut homes: HashMap<Key, BTreeMap<usize, String>> = HashMap::new();
    for (index, problem) in problems.iter().enumerate() {
        for example in &problem.examples {
            homes.entry(key(example)).or_default().insert(index, problem.name.clone());
        }
    }
    for (index, problem) in problems.iter_mut().enumerate() {
        problem.examples.retain(|example @ (input, _)| {
            let holders = is_unnumbered(input).then(|| homes.get(&key(example))).flatten();
            let Some((_, other)) = holders.into_iter().flatten().find(|it| *it.0 != index) else {
                return true;
            };
            let cause = format!(
                "it is not used, since {other} has the same input and answer, and one is a copy"
            );
            let step = "Where the two files belong, number them, like input1.txt and output1.txt.";
            problem.copied_example = Some(Diagnostic::at(input, cause, step));
            false
        });
    }
}

/// `dir` as a path under `root`, if it is one.
fn inside(root: &Path, dir: &Path) -> Option<PathBuf> {
    let (root, dir) = (root.canonicalize().ok()?, dir.canonicalize().ok()?);
    Some(dir.strip_prefix(root).ok()?.to_owned()).filter(|under| !under.as_os_str().is_empty())
}

/// For each group, the other files that are its own: those in a folder that is the problem's, and
/// those that are named after one of its sources.
fn beside<'a>(
    trails: &[Trail],
    groups: &[problems::Group],
    others: &'a BTreeMap<String, PathBuf>,
) -> Vec<Vec<(&'a String, &'a PathBuf)>> {
    // A folder's owner is `None` if it holds solutions to several problems.
    let mut owners: HashMap<&str, Option<usize>> = HashMap::new();
    let mut stems: HashMap<&str, usize> = HashMap::new();
    for (index, group) in groups.iter().enumerate() {
        for &(file, depth) in &group.files {
            let trail = &trails[file];
            stems.insert(split_extension(&trail.name).0, index);
            // A file that names its own problem may lie anywhere, so only its own folder counts.
            let first_own = (depth + 1).min(trail.file_depth());
            for length in 0..trail.parts.len() {
                let own = Some(index).filter(|_| length >= first_own);
                let owner = owners.entry(trail.folder(length)).or_insert(own);
                *owner = owner.filter(|_| *owner == own);
            }
        }
    }
    let mut beside = vec![Vec::new(); groups.len()];
    for (name, path) in others {
        let folders = name.rmatch_indices('/').map(|(at, _)| &name[..at]).chain([""]);
        let by_folder = || *folders.filter_map(|folder| owners.get(folder)).next()?;
        let by_name = stems.get(split_extension(name).0).copied();
        if let Some(owner) = by_name.or_else(by_folder) {
            beside[owner].push((name, path));
        }
    }
    beside
}
