//! One member's file, given by its path: the workspace above it, and its place in a problem.

use super::layout::spelled_from;
use super::select::find_reference;
use super::survey::{Discovered, Filed};
use super::{Problem, Settings, Solution, kattis, pairing, problem_path, solutions};
use crate::model::Diagnostic;
use crate::{system, text};
use std::path::{Path, PathBuf};

/// The nearest folder above `path` that holds `cases/`.
pub fn workspace_above(path: &Path) -> Option<PathBuf> {
    let whole = std::path::absolute(path).ok()?;
    let real = whole.parent().and_then(|folder| folder.canonicalize().ok())?;
    real.ancestors().find(|folder| folder.join("cases").is_dir()).map(from_here)
}

/// A whole path as the user would type it.
pub fn from_here(path: &Path) -> PathBuf {
    spelled_from(&system::resolved(Path::new(".")), path)
}

/// Whether an argument is a solution, and not a case or a package's own submission.
pub fn is_solution(path: &Path) -> bool {
    if !path.is_file() || std::path::absolute(path).is_ok_and(|it| kattis::around(&it).is_some()) {
        return false;
    }
    // A thumbwar.toml that cannot be read is reported by whichever way the argument then goes.
    let settings = Settings::load(&workspace_above(path).unwrap_or(".".into()));
    settings.is_ok_and(|it| solutions::is_source(path, &it.languages))
}

/// The solutions in `path`, if it is one problem's folder in a repository: it has no cases, no
/// problem.toml and no folders, and lies in neither `cases/` nor `solutions/`.
pub fn solutions_in(path: &Path) -> Option<Vec<PathBuf>> {
    let whole = path.canonicalize().ok().filter(|_| problem_path(path) == path)?;
    let home = workspace_above(&path.join("file"));
    let is_under = |name: &str| {
        let folder = home.as_ref().and_then(|it| it.join(name).canonicalize().ok());
        folder.is_some_and(|it| whole.starts_with(it))
    };
    if is_under("cases") || is_under("solutions") {
        return None;
    }
    let mut files: Vec<PathBuf> = system::entries(path).map(|it| it.path()).collect();
    files.retain(|it| !pairing::is_litter(&text::file_name(it)));
    let pairs = pairing::pair(files.iter().map(|it| (text::file_name(it), ())));
    let has_cases = pairs.iter().any(|it| !it.inputs.is_empty());
    if has_cases || Problem::is_configured(path) || !files.iter().all(|it| it.is_file()) {
        return None;
    }
    files.retain(|it| is_solution(it));
    files.sort();
    (!files.is_empty()).then_some(files)
}

impl Discovered {
    /// The folder of `file` as one problem, for when no name says what its page is about.
    pub fn beside(file: &Path, settings: &Settings) -> Self {
        let mut files: Vec<(String, PathBuf)> = system::entries(&file.with_file_name("."))
            .map(|it| (text::file_name(it.path()), file.with_file_name(it.file_name())))
            .filter(|(name, path)| path.is_file() && !pairing::is_litter(name))
            .collect();
        files.sort();
        let (sources, others): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|(_, path)| solutions::is_source(path, &settings.languages));
        let is_page = |name: &str| {
            [".md", ".html", ".htm"].iter().any(|it| name.to_lowercase().ends_with(it))
        };
        let filed = |(name, path)| Filed { path, name, member: None, week: None, added: None };
        Self {
            name: text::file_stem(file),
            pages: others.iter().filter(|(name, _)| is_page(name)).map(|it| it.1.clone()).collect(),
            examples: pairing::whole_cases(others),
            files: sources.into_iter().map(filed).collect(),
            ..Self::default()
        }
    }
}

impl Problem {
    /// The same problem with these files as its chosen solutions, wherever they lie.
    pub fn with_files(self, files: &[&PathBuf], settings: &Settings) -> Self {
        let mut parts = (*self).clone();
        let others = parts.solutions.extract_if(.., |it| !files.iter().any(|file| it.is_at(file)));
        parts.unselected.extend(others);
        let wanted = parts.unselected.extract_if(.., |it| files.iter().any(|file| it.is_at(file)));
        parts.solutions.extend(wanted);
        for &file in files {
            if parts.solutions.iter().any(|it| it.is_at(file)) {
                continue;
            }
            let mut name = text::file_name(file);
            let mut all = parts.solutions.iter().chain(&parts.unselected).chain(&parts.reference);
            if all.any(|it| it.name == name || it.label == name) {
                name = text::slashed(&Path::new(".").join(file));
            }
            let solution = solutions::at(file.clone(), name.clone(), &settings.languages);
            parts.solutions.push(Solution { label: name, ..solution });
        }
        parts.into()
    }

    /// The same problem with the solution of this name as its reference.
    pub fn with_reference(self, name: &str) -> Result<Self, Diagnostic> {
        let mut parts = (*self).clone();
        let found = find_reference(name, [&parts.solutions, &parts.unselected]);
        parts.reference = Some(found.map_err(|why| why.placed("--reference"))?);
        Ok(parts.into())
    }

    /// The same problem with up to `most` of the solutions that were left out, for the chosen ones
    /// to be compared with. Those that are known to be wrong stay out.
    pub fn with_peers(self, most: usize) -> Self {
        let mut parts = (*self).clone();
        let is_sound = |it: &mut Solution| it.expected.is_accepted() && it.source.is_ok();
        parts.solutions.extend(parts.unselected.extract_if(.., is_sound).take(most));
        parts.into()
    }
}
