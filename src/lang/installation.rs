//! Finding an installed tool, and the files that belong to it.

use crate::system::{entries, real_path};
use crate::text::natural_cmp;
use std::path::{Path, PathBuf};

const PARTS: [&str; 11] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "release",
    "pyvenv.cfg",
    "lib-python",
    "lib_pypy",
    "site-packages",
];
/// The folders that mark a conda environment and a Homebrew prefix, whose packages use each other.
const ENVIRONMENTS: [&str; 2] = ["conda-meta", "Cellar"];

/// A name is looked for on PATH. One that starts with `$VARIABLE/` is a path under that folder, in
/// which `*` is the newest version. With no `names`, the tool goes by its `own`.
pub fn candidates(own: &str, names: &[String]) -> Vec<PathBuf> {
    let names = names.iter().map(String::as_str).chain(names.is_empty().then_some(own));
    let mut found: Vec<PathBuf> = names.flat_map(named).collect();
    // The Store's `python` is there on every Windows, and is most often only an advertisement.
    found.sort_by_key(|path| path.parent().is_some_and(|folder| folder.ends_with("WindowsApps")));
    found
}

fn named(name: &str) -> Vec<PathBuf> {
    match name.strip_prefix('$').and_then(|path| path.split_once('/')) {
        Some((variable, path)) => {
            let Some(mut folder) = std::env::var_os(variable) else { return Vec::new() };
            // `C:` alone is the current folder of that drive.
            folder.push(std::path::MAIN_SEPARATOR_STR);
            matches(Path::new(&folder), path)
        }
        None => {
            let on_path = which::which_all(name).into_iter().flatten();
            on_path.filter_map(|path| std::path::absolute(path).ok()).collect()
        }
    }
}

/// The matches of the first of `patterns` that has any, from the folder where `tool` really is.
pub fn beside(tool: &Path, patterns: &[String]) -> Vec<PathBuf> {
    let Some(folder) = real_folder(tool) else { return Vec::new() };
    let mut found = patterns.iter().map(|pattern| matches(&folder, pattern));
    found.find(|paths| !paths.is_empty()).unwrap_or_default()
}

/// A `*` folder is the newest with a match in it; `*.ext` at the end is every such file.
fn matches(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let Some((start, rest)) = pattern.split_once('*') else {
        return real_path(&executable(folder.join(pattern))).into_iter().collect();
    };

    let mut entries: Vec<PathBuf> =
        entries(&folder.join(start)).map(|entry| entry.path()).collect();
    entries.sort_by(|a, b| natural_cmp(&b.to_string_lossy(), &a.to_string_lossy()));
    match rest.strip_prefix('/') {
        Some(rest) => {
            let mut found = entries.iter().map(|entry| matches(entry, rest));
            found.find(|paths| !paths.is_empty()).unwrap_or_default()
        }
        None => entries.into_iter().filter(|path| path.to_string_lossy().ends_with(rest)).collect(),
    }
}

/// The path with the ending that executables have on this system, if there is such a file.
pub fn executable(path: PathBuf) -> PathBuf {
    let mut with_ending = path.clone().into_os_string();
    with_ending.push(std::env::consts::EXE_SUFFIX);
    Some(PathBuf::from(with_ending)).filter(|file| file.is_file()).unwrap_or(path)
}

/// What a tool needs to read. Only named parts of a prefix are opened, since the prefix may be the
/// home folder.
pub fn readable(tool: &Path, reads: &[String]) -> Vec<PathBuf> {
    let places = [Some(tool.to_owned()), real_path(tool).ok()];
    let places = || places.iter().flatten();
    let is_environment =
        |folder: &&Path| ENVIRONMENTS.iter().any(|mark| folder.join(mark).is_dir());
    let environments = || places().filter_map(|path| path.ancestors().find(is_environment));
    let prefixes = places().filter_map(|path| path.parent()?.parent()).chain(environments());
    let parts = prefixes.flat_map(|prefix| PARTS.map(|part| prefix.join(part)));
    let sysroot = format!("{}-conda-linux-gnu", std::env::consts::ARCH);
    let packages = environments().flat_map(|root| ["Cellar", &sysroot].map(|part| root.join(part)));
    let own = reads.iter().filter_map(|path| Some(real_folder(tool)?.join(path)));
    let home = std::env::home_dir().and_then(|home| real_path(&home).ok());
    let holds_home = |path: &PathBuf| home.as_ref().is_some_and(|home| home.starts_with(path));
    parts
        .chain(packages)
        .chain(own)
        .chain([tool.to_owned()])
        .filter_map(|path| real_path(&path).ok())
        .filter(|path| !path.starts_with("/usr") && !holds_home(path))
        .collect()
}

fn real_folder(tool: &Path) -> Option<PathBuf> {
    Some(real_path(tool).ok()?.parent()?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(files: &[&str]) -> (tempfile::TempDir, PathBuf) {
        let dir = tempfile::tempdir().unwrap();
        let root = real_path(dir.path()).unwrap();
        for file in files.iter().map(|file| root.join(file)) {
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, "").unwrap();
        }
        (dir, root)
    }

    #[test]
    fn a_star_is_the_newest_version_that_has_the_file() {
        let (_dir, root) = tree(&["tool", "sdk/9.0/c.dll", "sdk/10.0/c.dll", "sdk/11.0/other"]);
        let found = beside(&root.join("tool"), &["absent".into(), "sdk/*/*.dll".into()]);
        assert_eq!(found, [root.join("sdk/10.0/c.dll")]);
    }

    #[test]
    fn a_prefix_is_opened_only_in_its_known_parts() {
        let (_dir, root) = tree(&["bin/tool", "lib/a.so", "diary/today"]);
        let open = readable(&root.join("bin/tool"), &[]);
        assert!(open.contains(&root.join("lib")));
        assert!(!open.iter().any(|path| root.join("diary").starts_with(path)));
    }
}
