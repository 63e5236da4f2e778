//! Finding each problem's solutions in a tree of source files.

use crate::text;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct Identity<'a> {
    pub name: &'a str,
    pub title: Option<&'a str>,
    pub url: Option<&'a str>,
    pub aliases: &'a [String],
}

pub struct Found {
    pub problem: Option<usize>,
    pub path: PathBuf,
    pub name: String,
}

pub fn scan(
    root: &Path,
    problems: &[Identity],
    is_source: &dyn Fn(&Path) -> bool,
) -> anyhow::Result<Vec<Found>> {
    let walk = WalkDir::new(root).min_depth(1).into_iter();
    let mut found = Vec::new();
    for entry in
        walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '_']))
    {
        let path = entry?.into_path();
        let whole = text::slashed(path.strip_prefix(root)?);
        let under = |(index, problem): (usize, &Identity)| {
            Some((index, whole.strip_prefix(problem.name)?.strip_prefix('/')?))
        };
        let owner = problems.iter().enumerate().find_map(under);
        if path.is_file() && is_source(&path) {
            found.push(Found {
                problem: owner.map(|it| it.0),
                name: owner.map_or(&*whole, |it| it.1).to_owned(),
                path,
            });
        }
    }
    Ok(found)
}

pub fn labels(names: &[&str], _: &Identity) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}
