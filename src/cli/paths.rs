//! What a Unix shell does to a path before a program sees it, and cmd and PowerShell do not. A path
//! that exists is left alone, so a shell that has done the work already loses nothing.

use crate::model::Diagnostic;
use crate::system;
use crate::text::{self, natural_cmp};
use regex_lite::RegexBuilder;
use std::path::{Component, Path, PathBuf};

/// Brackets are no wildcards, since problems' folders are often named like `[1043] title`.
const WILDCARDS: [char; 2] = ['*', '?'];

/// Each path, or the files that its wildcards match. One that matches nothing stays as it is: it
/// may be an address, or the command will say that there is no such file.
pub fn all(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.into_iter().flat_map(expanded).collect()
}

/// The parser of an argument that takes one path.
pub fn one() -> impl clap::builder::TypedValueParser<Value = PathBuf> {
    let only = |path: PathBuf| match <[PathBuf; 1]>::try_from(expanded(path)) {
        Ok([only]) => Ok(only),
        Err(many) => Err(Diagnostic::new(
            format!("it matches {} paths, and only one can be used", many.len()),
            format!("Name one, such as {}.", many[0].display()),
        )),
    };
    clap::builder::TypedValueParser::try_map(clap::builder::PathBufValueParser::new(), only)
}

/// Never empty.
fn expanded(path: PathBuf) -> Vec<PathBuf> {
    let Some(written) = path.to_str().filter(|_| path.symlink_metadata().is_err()) else {
        return vec![path];
    };
    // PowerShell completes a folder as '.\my study\', and passes that last backslash on as a quote.
    let written = written.strip_suffix('"').filter(|_| cfg!(windows)).unwrap_or(written);
    let path = match (Path::new(written).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(written),
    };
    if !written.contains(WILDCARDS) {
        return vec![path];
    }
    let mut found = vec![PathBuf::new()];
    for part in path.components() {
        let pattern = part.as_os_str().to_string_lossy();
        found = match part {
            Component::Normal(_) if pattern.contains(WILDCARDS) => {
                found.iter().flat_map(|folder| matching(folder, &pattern)).collect()
            }
            _ => found.iter().map(|folder| folder.join(part)).collect(),
        };
    }
    found.retain(|path| path.symlink_metadata().is_ok());
    if found.is_empty() { vec![path] } else { found }
}

/// The entries of `folder` that fit `pattern`, in natural order. Hidden ones must be asked for.
fn matching(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let escaped = regex_lite::escape(&text::nfc(pattern));
    let expression = format!("^{}$", escaped.replace(r"\*", ".*").replace(r"\?", "."));
    let Ok(expression) = RegexBuilder::new(&expression).case_insensitive(cfg!(windows)).build()
    else {
        return Vec::new();
    };
    let entries = system::entries(&Path::new(".").join(folder));
    let mut names: Vec<String> =
        entries.filter_map(|it| it.file_name().into_string().ok()).collect();
    names.retain(|name| {
        expression.is_match(&text::nfc(name))
            && (pattern.starts_with('.') || !name.starts_with('.'))
    });
    names.sort_by(|a, b| natural_cmp(a, b));
    names.into_iter().map(|name| folder.join(name)).collect()
}
