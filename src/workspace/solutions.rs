//! Giving each problem its solutions.

use super::repository::{self, Identity};
use super::{Problem, Solution};
use crate::lang::{Language, Languages, Source};
use crate::model::Expectation;
use crate::text::{self, natural_cmp};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Fills in `solutions` from the tree at `root`, and returns the files that match no problem.
/// `is_sole` says that the workspace has no problem folders.
pub fn assign(
    problems: &mut [Problem],
    root: &Path,
    languages: &Languages,
    is_sole: bool,
) -> Result<Vec<PathBuf>> {
    let identities: Vec<Identity> = problems.iter().map(identity).collect();
    let is_source =
        |path: &Path| languages.of(path).is_some() || why_unsupported(path, languages).is_some();
    let mut files = repository::scan(root, &identities, &is_source)?;
    // A folder of one problem's solutions names it nowhere below itself.
    let own_name = root.file_name().map(|name| text::slashed(name.as_ref()));
    let named = problems.iter().position(|problem| Some(&problem.name) == own_name.as_ref());
    let identifiable =
        problems.iter().any(|problem| problem.title.is_some() || problem.url.is_some());
    let is_repository = identifiable
        && !root.ends_with("solutions")
        && files.iter().any(|file| file.problem.is_some());
    if let Some(owner) = named.or((is_sole && !is_repository).then_some(0)) {
        files.iter_mut().for_each(|file| file.problem = Some(owner));
    }
    files.sort_by(|a, b| natural_cmp(&a.name, &b.name));

    let mut unmatched = Vec::new();
    for file in files {
        // The cases may lie inside the tree, and their helper programs are not solutions.
        if problems
            .iter()
            .any(|problem| is_inside(&file.path, &problem.dir) && !is_inside(root, &problem.dir))
        {
            continue;
        }
        let Some(index) = file.problem else {
            unmatched.push(file.path);
            continue;
        };
        let (source, unsupported) = match languages.of(&file.path) {
            Some(language) => (Source::new(file.path, language), None),
            None => (unrunnable(&file.path), why_unsupported(&file.path, languages)),
        };
        problems[index].solutions.push(Solution {
            label: file.name.clone(),
            name: file.name,
            source,
            expected: Expectation::default(),
            mode: None,
            unsupported,
        });
    }
    for problem in problems {
        let names: Vec<&str> =
            problem.solutions.iter().map(|solution| solution.name.as_str()).collect();
        let labels = repository::labels(&names, &identity(problem));
        problem
            .solutions
            .iter_mut()
            .zip(labels)
            .for_each(|(solution, label)| solution.label = label);
    }
    Ok(unmatched)
}

/// A source in a language whose toolchain is never found, so that no command can run it.
pub(super) fn unrunnable(path: &Path) -> Source {
    let language = Language {
        name: "unsupported".into(),
        title: path.display().to_string(),
        install: "add it to thumbwar.toml".into(),
        run: vec!["a supported language".into()],
        ..Language::default()
    };
    Source::new(path.to_owned(), &Arc::new(language))
}

/// For a file that is plainly a solution, but in no known language. It gets a skipped row.
fn why_unsupported(path: &Path, languages: &Languages) -> Option<String> {
    const OTHERS: &str =
        "swift ts rb scala php lua pl hs ml dart jl nim zig pas d r ex clj fs vb groovy ipynb";
    match path.extension()?.to_str()?.to_lowercase().as_str() {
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

fn identity(problem: &Problem) -> Identity<'_> {
    Identity {
        name: &problem.name,
        title: problem.title.as_deref(),
        url: problem.url.as_deref(),
        aliases: &problem.aliases,
    }
}
