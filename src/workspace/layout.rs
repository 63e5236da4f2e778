//! Working out, from any path in it, where a workspace's parts are.

use super::document::Document;
use super::problem::MANIFEST;
use super::{Identity, Problem, cases, identity, kattis, pairing};
use crate::model::Diagnostic;
use crate::system;
use crate::text::{self, natural_cmp};
use anyhow::{Result, bail};
use serde::Deserialize;
use std::path::{Component, Path, PathBuf};

const CASES: &str = "cases";
const SOLUTIONS: &str = "solutions";

/// Paths are spelled from the current folder, as the user would type them.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The folder that holds `cases/`.
    pub root: PathBuf,
    pub cases: PathBuf,
    /// The name and folder of each problem. With no problem folders, the folder is `cases` itself.
    pub problems: Vec<(String, PathBuf)>,
    /// The problems are Kattis packages outside any workspace, so there is no `solutions/`.
    pub is_packages: bool,
    /// Case files that lie beside the problems' folders, and so belong to none.
    pub strays: Vec<PathBuf>,
}

/// The keys of a problem.toml that name its problem.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Names {
    title: Option<String>,
    url: Option<String>,
    aliases: Vec<String>,
}

impl Identity {
    /// A mistake in problem.toml is reported when the problem is loaded. Its names still count
    /// here, so that its solutions do not go to another problem.
    pub fn of_folder(dir: &Path) -> Self {
        let Names { title, url, aliases } = match Document::find(dir, MANIFEST) {
            Some(path) => Document::parse(&path).map(|(_, names)| names).unwrap_or_default(),
            None if kattis::is_package(dir) => {
                Names { title: kattis::title(dir), ..Names::default() }
            }
            None => Names::default(),
        };
        let title = title.as_deref().map(text::nfc);
        Self { name: text::file_name(dir), dir: dir.to_owned(), title, url, aliases }
    }

    /// The problems in a folder of problems, in natural order.
    pub fn all_in(cases: &Path) -> Vec<Self> {
        subfolders(cases).unwrap_or_default().iter().map(|(_, dir)| Self::of_folder(dir)).collect()
    }
}

impl Layout {
    /// The layout around `path`, and `path` in the same spelling.
    pub fn around(path: &Path) -> Result<(Self, PathBuf)> {
        if !path.exists() {
            bail!(Diagnostic::at(path, "there is no such file or folder", missing_hint(path)));
        }
        refuse_solutions(path)?;
        let mut path = absolute(path);
        if let Some(layout) = Self::of_packages(&path) {
            let inside =
                layout.cases.join(path.strip_prefix(absolute(&layout.cases)).unwrap_or(&path));
            return Ok((layout, inside));
        }
        if path.join(CASES).is_dir() && !Problem::is_configured(&path) {
            path.push(CASES);
        }
        let is_cases = |&(height, folder): &(usize, &Path)| {
            is_named_cases(folder) && (height <= 2 || folder.with_file_name(SOLUTIONS).is_dir())
        };
        let own_folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let cases = kattis::around(&path)
            .unwrap_or(&path)
            .ancestors()
            .enumerate()
            .find(is_cases)
            .map_or(own_folder, |(_, folder)| folder);
        let root = cases.parent().unwrap_or(cases);
        let whole_name =
            if cases.ends_with(CASES) { root } else { cases }.file_name().unwrap_or(CASES.as_ref());
        let mut layout = Self { root: shown(root), cases: shown(cases), ..Self::default() };
        layout.problems = layout
            .problem_folders()?
            .unwrap_or_else(|| vec![(text::slashed(whole_name.as_ref()), shown(cases))]);
        let inside = layout.cases.join(path.strip_prefix(cases).unwrap_or(&path));
        Ok((layout, inside))
    }

    /// For a path in a package, or for a folder of packages, unless they are under `cases/`.
    fn of_packages(path: &Path) -> Option<Self> {
        let (cases, root, mut problems) = match kattis::around(path) {
            Some(dir) => (dir, dir.parent()?, vec![(text::file_name(dir), dir.to_owned())]),
            None => (path, path, subfolders(path).ok()?),
        };
        let is_workspace = is_named_cases(root)
            || path.join(CASES).is_dir() && path == root
            || Problem::is_configured(cases);
        problems.retain(|(_, dir)| !is_workspace && kattis::is_package(dir));
        let (root, is_folder_of_them, cases) = (shown(root), cases == root, shown(cases));
        for (_, dir) in &mut problems {
            *dir = if is_folder_of_them { cases.join(dir.file_name()?) } else { cases.clone() };
        }
        (!problems.is_empty()).then(|| Self {
            root,
            cases,
            problems,
            is_packages: true,
            strays: Vec::new(),
        })
    }

    pub fn default_solutions(&self) -> PathBuf {
        match self.is_packages {
            true if self.is_one_problem() => self.cases.join(kattis::SUBMISSIONS),
            true => self.cases.clone(),
            false => shown(&absolute(&self.root.join(SOLUTIONS))),
        }
    }

    pub fn is_one_problem(&self) -> bool {
        matches!(&self.problems[..], [(_, dir)] if *dir == self.cases)
    }

    fn problem_folders(&mut self) -> Result<Option<Vec<(String, PathBuf)>>> {
        let mut folders = subfolders(&self.cases).map_err(|_| {
            Diagnostic::at(&self.cases, "cannot read the folder", "Check its permissions.")
        })?;
        let leads_up = |dir: &Path| {
            system::real_path(dir).is_ok_and(|to| absolute(&self.cases).starts_with(to))
        };
        folders.retain(|(_, dir)| !(dir.is_symlink() && leads_up(dir)));
        if folders.is_empty()
            || Problem::is_configured(&self.cases)
            || kattis::is_package(&self.cases)
        {
            return Ok(None);
        }

        let loose = cases::pairs(&self.cases, 1)?;
        let has_sides = folders.iter().any(|(name, _)| pairing::is_side_folder(name));
        let is_problem = |(name, dir): &(String, PathBuf)| {
            Problem::is_configured(dir)
                || kattis::is_package(dir)
                || self.default_solutions().join(name).is_dir()
        };
        let has_inputs = loose.iter().any(|pair| !pair.inputs.is_empty());
        if (has_inputs || has_sides) && !folders.iter().any(is_problem) {
            return Ok(None);
        }
        self.strays =
            loose.into_iter().flat_map(|pair| [pair.inputs, pair.answers].concat()).collect();
        Ok(Some(folders))
    }
}

/// The path that a PROBLEM argument stands for: itself, or the problem of that name, title or id
/// under the nearest `cases/`.
pub fn problem_path(argument: &Path) -> PathBuf {
    let here = absolute(Path::new("."));
    let is_bare_name = matches!(Vec::from_iter(argument.components())[..], [Component::Normal(_)]);
    let wanted = text::slashed(argument);
    let named = |folder: &Path| {
        let cases = folder.join(CASES);
        let mut paths = cases.read_dir().ok()?.flatten().map(|entry| entry.path());
        let problem = paths.find(|path| text::file_name(path) == wanted);
        problem.or((argument == Path::new(CASES)).then_some(cases))
    };
    let known_as = |folder: &Path| {
        let problems = Identity::all_in(&folder.join(CASES)).into_iter();
        problems.filter(|it| it.is_called(&wanted)).map(|it| it.dir).min()
    };
    let nearby = || here.ancestors().filter(|_| is_bare_name);
    let found = nearby()
        .find_map(named)
        .or_else(|| nearby().filter(|_| !argument.exists()).find_map(known_as));
    found.map_or_else(|| argument.to_owned(), |path| shown(&path))
}

/// A path under `solutions/` would otherwise pass for a problem that has no cases.
fn refuse_solutions(path: &Path) -> Result<()> {
    let whole = absolute(path);
    let is_home =
        |folder: &&Path| folder.ends_with(SOLUTIONS) && folder.with_file_name(CASES).is_dir();
    let mut above = whole
        .ancestors()
        .take_while(|folder| !folder.ends_with(CASES) && !folder.join(CASES).is_dir());
    let Some(home) = above.find(is_home) else { return Ok(()) };
    let (cases, inside) = (home.with_file_name(CASES), whole.strip_prefix(home).unwrap_or(&whole));
    let problem = inside.iter().next().filter(|name| cases.join(name).is_dir()).unwrap_or_default();
    let mut command = format!("thumbwar judge {}", text::quoted(shown(&cases).join(problem)));
    if let Some(name) =
        inside.strip_prefix(problem).ok().filter(|name| !name.as_os_str().is_empty())
    {
        command += &format!(" --only {}", text::quoted(name));
    }
    bail!(Diagnostic::at(
        path,
        "this is among the solutions, and a path names cases",
        format!("Try: {command}")
    ))
}

fn missing_hint(path: &Path) -> String {
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    let problems = Identity::all_in(&problem_path(Path::new(CASES)));
    let described = |problem: &Identity| match &problem.title {
        Some(title) if *title != problem.name => format!("{} ({title})", problem.dir.display()),
        _ => problem.dir.display().to_string(),
    };
    let likely: Vec<_> = identity::nearest(&wanted, &problems).into_iter().map(described).collect();
    if !likely.is_empty() {
        return format!("Did you mean {}?", likely.join(", or "));
    }
    let beside = system::entries(&path.with_file_name("."));
    let paths: Vec<PathBuf> = beside.map(|entry| path.with_file_name(entry.file_name())).collect();
    let nearest =
        text::nearest(&wanted, paths.iter().filter_map(|path| path.file_name()?.to_str()));
    match nearest.and_then(|name| paths.iter().find(|path| path.ends_with(name))) {
        Some(path) => format!("Did you mean {}?", path.display()),
        None if !problems.is_empty() => "Give a problem's folder, title or id, or make it with `thumbwar new NAME`.".into(),
        None => "Give the folder that holds the cases, or make one with `thumbwar init` or `thumbwar new NAME`.".into(),
    }
}

fn is_named_cases(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CASES))
}

/// The names and paths of the folders in `dir`, linked ones too, in natural order. They are found
/// without a look at each of its files.
fn subfolders(dir: &Path) -> std::io::Result<Vec<(String, PathBuf)>> {
    let others =
        dir.read_dir()?.flatten().filter(|it| !it.file_type().is_ok_and(|it| it.is_file()));
    let mut folders = Vec::from_iter(others.map(|it| (text::file_name(it.path()), it.path())));
    folders.retain(|(name, path)| path.is_dir() && !pairing::is_litter(name));
    folders.sort_by(|a, b| natural_cmp(&a.0, &b.0));
    Ok(folders)
}

/// With `..` resolved by name, so that a linked folder keeps its place in the workspace.
fn absolute(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match component {
            Component::ParentDir => drop(resolved.pop()),
            other => resolved.push(other),
        }
    }
    resolved
}

fn shown(path: &Path) -> PathBuf {
    spelled_from(&absolute(Path::new(".")), path)
}

/// A whole path as the user would type it in the folder `here`.
pub fn spelled_from(here: &Path, path: &Path) -> PathBuf {
    let inside = path.strip_prefix(here).unwrap_or(path);
    if inside.as_os_str().is_empty() { ".".into() } else { inside.to_owned() }
}
