//! Telling what kind of source a path is, and reading every problem in it.

use super::archive::{self, Listing};
use super::companion::Task;
use super::draft::{Case, Draft, folder_name};
use super::stage::scratch_near;
use super::{beside, data, leetcode, page, whole_page};
use crate::model::Diagnostic;
use crate::sandbox::Cancel;
use crate::workspace::pairing::whole_cases;
use crate::{system, text};
use anyhow::{Context, Result, anyhow, bail};
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::Path;
use tempfile::TempDir;

const MAX_TEXT: u64 = 64 << 20;

#[derive(Default)]
pub struct Contents {
    /// An error is a problem that could not be read. The others in its source still can.
    pub problems: Vec<Result<Draft, Diagnostic>>,
    pub warnings: Vec<String>,
    /// The source is a folder of the kind that has solutions beside its problems.
    pub has_solutions: bool,
    /// Where a zip's files are, until the drafts have been written.
    _unpacked: Option<TempDir>,
}

pub struct Importer<'a> {
    /// The folder that is being imported into.
    pub target: &'a Path,
    /// Each top folder of test data is a problem.
    pub split: bool,
    pub cancel: &'a Cancel,
}

impl Importer<'_> {
    pub fn read(&self, path: &Path) -> Result<Contents> {
        let whole = system::resolved(path);
        if self.target.canonicalize().is_ok_and(|target| target == whole) {
            bail!(Diagnostic::at(
                path.display(),
                "this is the folder to import into",
                "Give the source instead, or another folder with --into."
            ));
        }
        if path.is_dir() {
            // `frogs/test/` is about frogs.
            let mut names = whole.iter().rev().take(2).map(|name| text::slashed(name.as_ref()));
            let own = names.next().unwrap_or_default();
            let is_inner = |parent: &Path| {
                self.target.parent().is_some_and(|home| {
                    Path::new(".")
                        .join(home)
                        .canonicalize()
                        .is_ok_and(|home| !home.starts_with(parent))
                })
            };
            let parent = names
                .next()
                .filter(|_| data::is_vague(&own) && whole.parent().is_some_and(is_inner));
            let listing = archive::list_folder(path, self.target, self.cancel)?;
            return self.read_tree(path, &parent.unwrap_or(own), listing);
        }
        let unreadable = |error: std::io::Error| {
            anyhow!(Diagnostic::at(
                path.display(),
                format!("cannot read it: {}", error.kind()),
                "Check the path."
            ))
        };
        let stem = text::file_stem(path);
        let mut file = system::open(path).map_err(unreadable)?;
        let mut start = Vec::new();
        file.by_ref().take(4).read_to_end(&mut start).map_err(unreadable)?;
        if start == b"PK\x03\x04"
            || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
        {
            let scratch = scratch_near(self.target)?;
            let found =
                self.read_tree(path, &stem, archive::unpack(path, scratch.path(), self.cancel)?)?;
            return Ok(Contents { _unpacked: Some(scratch), has_solutions: false, ..found });
        }
        if path.is_file()
            && let Some(problem) = leetcode::read_saved(&path.display().to_string(), path)
        {
            return Ok(Contents { problems: vec![problem], ..Contents::default() });
        }
        let name = Some(stem.as_str()).filter(|stem| {
            path.is_file() && !data::is_vague(stem) && !stem.eq_ignore_ascii_case("readme")
        });
        Self::read_document(&path.display().to_string(), name, start.chain(file), || {
            beside::examples_near(path)
        })
    }

    /// Reads one document. `name` is for a table, which has no title.
    pub fn read_text(origin: &str, name: Option<&str>, source: impl Read) -> Result<Contents> {
        Self::read_document(origin, name, source, Vec::new)
    }

    fn read_document(
        origin: &str,
        name: Option<&str>,
        source: impl Read,
        beside: impl FnOnce() -> Vec<Case>,
    ) -> Result<Contents> {
        let mut bytes = Vec::new();
        source
            .take(MAX_TEXT + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("{origin}: cannot read it"))?;
        if bytes.len() as u64 > MAX_TEXT {
            bail!(Diagnostic::at(
                origin,
                format!(
                    "it is over {}, the limit for a page or table",
                    text::units::bytes(MAX_TEXT)
                ),
                "Import large cases as a zip or a folder."
            ));
        }
        let Some(text) = text::decode(&bytes).filter(|text| !text.contains('\0')) else {
            bail!(Diagnostic::at(
                origin,
                "it is not text or a zip file",
                "If it is an archive, unpack it and import the folder."
            ));
        };
        let problem = if text.trim_start().starts_with('{') || origin.ends_with(".prob") {
            Task::parse(origin, &text).and_then(|task| task.into_draft(origin))
        } else if page::heading(&text).is_some() {
            page::read(origin, &text, beside())
        } else {
            let draft = match whole_page::read(origin, name, &text)
                .or_else(|| leetcode::read_page(origin, name, &text))
            {
                Some(draft) => draft,
                None => Ok(page::read_pasted(origin, &text)?),
            };
            draft.map(|draft| match name.filter(|_| draft.name_is_vague) {
                Some(name) => Draft { name: folder_name(name), name_is_vague: false, ..draft },
                None => draft,
            })
        };
        Ok(Contents { problems: vec![problem], ..Contents::default() })
    }

    fn read_tree(&self, root: &Path, name: &str, mut listing: Listing) -> Result<Contents> {
        listing.files.sort_by(|a, b| text::natural_cmp(&a.0, &b.0));
        let mut found = Contents { warnings: listing.warnings, ..Contents::default() };
        let mut folders: HashMap<&str, Vec<_>> = HashMap::new();
        for (name, path) in &listing.files {
            let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
            folders.entry(folder).or_default().push((file, path));
        }
        for (name, path) in &listing.files {
            self.cancel.check()?;
            let (is_task, file) =
                (name.ends_with(".prob"), name.rsplit('/').next().unwrap_or(name));
            let origin = root.join(name).display().to_string().replace('\u{2005}', " ");
            if let Some(problem) = leetcode::read_saved(&origin, path) {
                found.problems.push(problem);
                continue;
            }
            if !is_task && !file.eq_ignore_ascii_case("readme.md") {
                continue;
            }
            // BaekjoonHub's folders are named `<id>. <title>`; other READMEs are about other things.
            let folder = name.rsplit('/').nth(1).and_then(|folder| folder.split_once(".\u{2005}"));
            let is_expected = is_task || folder.is_some();
            found.problems.push(match text::read(path, MAX_TEXT) {
                Ok(text) if is_task => {
                    Task::parse(&origin, &text).and_then(|task| task.into_draft(&origin))
                }
                Ok(text) if is_expected || page::heading(&text).is_some() => {
                    let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
                    page::read(&origin, &text, beside::examples(folders[folder].iter().copied()))
                }
                Err(_) if is_expected => Err(Diagnostic::at(origin, "cannot read it as text", "")),
                _ => continue,
            });
        }
        let cases = found.problems.iter().flatten().flat_map(|draft| &draft.cases);
        let taken: HashSet<_> = cases.filter_map(|case| case.input.path()).collect();
        let others = listing.files.iter().filter(|(_, path)| !taken.contains(path));
        let whole = whole_cases(others.map(|(name, _)| (name.clone(), ()))).len();
        // A Baekjoon page has no examples, but its folder may hold test data.
        let readable = found.problems.iter().any(Result::is_ok);
        if found.problems.is_empty() || (found.problems.len() == 1 && !readable && whole > 0) {
            found.problems =
                data::read(root, name, &listing.files, self.split)?.into_iter().map(Ok).collect();
        } else {
            found.has_solutions = root.file_name() != Some(".cph".as_ref());
            if whole > 0 {
                found.warnings.push(format!(
                    "left out {} of test files; import the folder that holds them",
                    text::count(whole, "pair")
                ));
            }
        }
        if found.problems.is_empty() {
            bail!(Diagnostic::at(
                root.display(),
                "found nothing to import",
                "It should hold BaekjoonHub or LeetCode pages (README.md), cph files (.prob) or test data such as 1.in and 1.out."
            ));
        }
        Ok(found)
    }
}
