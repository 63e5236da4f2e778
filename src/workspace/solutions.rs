//! Solutions, and giving each problem its own.

use super::{Identity, repository};
use crate::lang::{Languages, Source};
use crate::model::{Diagnostic, Expectation, Mode};
use crate::text;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub label: String,
    pub path: PathBuf,
    pub source: Result<Source, Unsupported>,
    pub expected: Expectation,
    /// From the `[mode]` table.
    pub mode: Option<Mode>,
}

/// Why a solution cannot be judged.
#[derive(Clone, Debug, Hash)]
pub struct Unsupported {
    /// The name of its language, where that is not the trouble.
    pub language: Option<String>,
    pub reason: String,
}

impl Solution {
    /// What reports call its language.
    pub fn language(&self) -> &str {
        match &self.source {
            Ok(source) => &source.language.name,
            Err(why) => why.language.as_deref().unwrap_or(crate::model::UNKNOWN_LANGUAGE),
        }
    }

    /// Its source, for a report to show; empty if that cannot be read.
    pub fn text(&self) -> String {
        Source::read(&self.path).unwrap_or_default()
    }

    pub fn is_at(&self, file: &Path) -> bool {
        self.path.canonicalize().is_ok_and(|own| file.canonicalize().is_ok_and(|it| it == own))
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        self.path == other.path
            || (self.path.file_name() == other.path.file_name() && self.is_at(&other.path))
    }
}

#[derive(Default)]
pub struct Assigned {
    /// For each problem.
    pub solutions: Vec<Vec<Solution>>,
    /// The files that match no problem.
    pub unmatched: Vec<PathBuf>,
    /// The folders that cannot be read, each with its problem if its name tells one.
    pub closed: Vec<(Option<usize>, Diagnostic)>,
}

impl Assigned {
    pub fn none(problems: &[Identity]) -> Self {
        Self { solutions: vec![Vec::new(); problems.len()], ..Self::default() }
    }
}

/// The solutions that were found for one problem.
#[derive(Default)]
pub struct Candidates {
    /// The ones to judge.
    pub judged: Vec<Solution>,
    /// Those in the workspace's own `solutions/`, if the judged ones come from elsewhere.
    pub at_home: Option<Vec<Solution>>,
}

/// The solutions in the tree at `root`. `is_sole` says that the workspace has no problem folders.
pub fn assign(
    problems: &[Identity],
    root: &Path,
    languages: &Languages,
    is_sole: bool,
) -> Result<Assigned> {
    let mut files = repository::scan(root, problems, &|path| is_source(path, languages))?;
    // A folder of one problem's solutions names it nowhere below itself.
    let own_name = text::file_name(root);
    let named = problems.iter().position(|problem| problem.name == own_name);
    let identifiable =
        problems.iter().any(|problem| problem.title.is_some() || problem.url.is_some());
    let is_repository = identifiable
        && !root.ends_with("solutions")
        && files.iter().any(|file| file.problem.is_some());
    if let Some(owner) = named.or((is_sole && !is_repository).then_some(0)) {
        files.iter_mut().for_each(|file| file.problem = Some(owner));
    }

    // The cases may lie inside the tree, and their checkers are not solutions.
    let homes: Vec<&Path> =
        problems.iter().map(|it| it.dir.as_path()).filter(|dir| !is_inside(root, dir)).collect();
    files.retain(|file| !homes.iter().any(|dir| is_inside(&file.path, dir)));

    let mut assigned = Assigned::none(problems);
    for file in files {
        match (file.fault, file.problem) {
            (Some(fault), problem) => assigned.closed.push((problem, fault)),
            (None, Some(index)) => {
                assigned.solutions[index].push(at(file.path, file.name, languages))
            }
            (None, None) => assigned.unmatched.push(file.path),
        }
    }
    assigned.solutions.iter_mut().zip(problems).for_each(|(own, problem)| label(own, problem));
    Ok(assigned)
}

pub fn is_source(path: &Path, languages: &Languages) -> bool {
    languages.of(path).is_some() || why_unsupported(path, languages).is_some()
}

/// The solution in a file, as yet with no label.
pub fn at(path: PathBuf, name: String, languages: &Languages) -> Solution {
    let source =
        languages.of(&path).map(|it| Source::new(path.clone(), it)).ok_or_else(|| Unsupported {
            language: None,
            reason: why_unsupported(&path, languages).unwrap_or_default(),
        });
    Solution {
        name,
        label: String::new(),
        path,
        source,
        expected: Expectation::default(),
        mode: None,
    }
}

pub fn label(solutions: &mut [Solution], problem: &Identity) {
    let names: Vec<&str> = solutions.iter().map(|solution| solution.name.as_str()).collect();
    let labels = repository::labels(&names, problem);
    solutions.iter_mut().zip(labels).for_each(|(solution, label)| solution.label = label);
}

/// For a file that is plainly a solution, but in no known language. It gets a skipped row.
fn why_unsupported(path: &Path, languages: &Languages) -> Option<String> {
    const OTHERS: &str = "swift ts rb scala php lua pl hs ml dart jl nim zig pas d r ex clj fs vb groovy ipynb \
        m f90 lisp scm rkt erl exs cr asm adb cob tcl coffee";
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "sql" => Some("SQL cannot be judged, since a case holds no database".into()),
        "txt" => languages
            .of(&path.with_extension(""))
            .map(|_| "its name ends in .txt; remove that".into()),
        other => OTHERS
            .split(' ')
            .any(|known| known == other)
            .then(|| format!("no language has .{other} files; add one in thumbwar.toml")),
    }
}

fn is_inside(path: &Path, folder: &Path) -> bool {
    path.strip_prefix(".").unwrap_or(path).starts_with(folder)
}
