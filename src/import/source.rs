//! Telling what kind of source a path is, and reading every problem in it.

use super::archive::{self, SourceFiles};
use super::draft::{Draft, folder_name, with_origin};
use super::stage::scratch_near;
use super::{beside, companion, data, leetcode, page, whole_page};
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
                path,
                "this is the folder to import into",
                "Give the source instead, or another folder with --into."
            ));
        }
        if path.is_dir() {
            let listing = archive::list_folder(path, self.target, self.cancel)?;
            return self.read_tree(path, &self.name_of(&whole), listing);
        }
        let unreadable = |error: std::io::Error| {
            anyhow!(Diagnostic::at(
                path,
                format!("cannot read it: {}", error.kind()),
                "Check the path."
            ))
        };
        let mut file = system::open(path).map_err(unreadable)?;
        let mut start = Vec::new();
        file.by_ref().take(4).read_to_end(&mut start).map_err(unreadable)?;
        if start == b"PK\x03\x04"
            || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
        {
            let scratch = scratch_near(self.target)?;
            let listing = archive::unpack(path, scratch.path(), self.cancel)?;
            let found = self.read_tree(path, &text::file_stem(path), listing)?;
            return Ok(Contents { _unpacked: Some(scratch), has_solutions: false, ..found });
        }
        if path.is_file()
            && let Some(problem) = leetcode::read_saved(&path.display().to_string(), path)
        {
            return Ok(Contents { problems: vec![problem], ..Contents::default() });
        }
        Self::read_document(Some(path), start.chain(file))
    }

    /// `frogs/test/` is about frogs, unless `frogs/` holds the whole workspace.
    fn name_of(&self, folder: &Path) -> String {
        let own = text::file_name(folder);
        let home = self.target.parent().and_then(|it| Path::new(".").join(it).canonicalize().ok());
        match folder.parent().zip(home) {
            Some((parent, home)) if data::is_vague(&own) && !home.starts_with(parent) => {
                text::file_name(parent)
            }
            _ => own,
        }
    }

    /// Reads one document, which is the file at `path` or was pasted.
    pub fn read_document(path: Option<&Path>, source: impl Read) -> Result<Contents> {
        let origin = &path.map_or("stdin".to_owned(), |path| path.display().to_string());
        // A table has no title, and takes the name of its file.
        let name = path.filter(|path| path.is_file()).map(text::file_stem);
        let name =
            name.as_deref().filter(|it| !data::is_vague(it) && !it.eq_ignore_ascii_case("readme"));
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
            companion::read(&text)
        } else if page::heading(&text).is_some() {
            page::read(&text, path.map(beside::examples_near).unwrap_or_default())
        } else {
            let draft =
                match whole_page::read(name, &text).or_else(|| leetcode::read_page(name, &text)) {
                    Some(draft) => draft,
                    None => Ok(page::read_pasted(origin, &text)?),
                };
            draft.map(|draft| match name.filter(|_| draft.name_is_vague) {
                Some(name) => Draft { name: folder_name(name), name_is_vague: false, ..draft },
                None => draft,
            })
        };
        Ok(Contents { problems: vec![with_origin(origin, problem)], ..Contents::default() })
    }

    fn read_tree(&self, root: &Path, name: &str, mut listing: SourceFiles) -> Result<Contents> {
        listing.files.sort_by(|a, b| text::natural_cmp(&a.0, &b.0));
        let mut found = Contents { warnings: listing.warnings, ..Contents::default() };
        let mut folders: HashMap<&str, Vec<_>> = HashMap::new();
        for (name, path) in &listing.files {
            let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
            folders.entry(folder).or_default().push((file.to_owned(), path.clone()));
        }
        for (name, path) in &listing.files {
            self.cancel.check()?;
            let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
            let is_task = name.ends_with(".prob");
            let origin = root.join(name).display().to_string().replace('\u{2005}', " ");
            if let Some(problem) = leetcode::read_saved(&origin, path) {
                found.problems.push(problem);
                continue;
            }
            if !is_task && !file.eq_ignore_ascii_case("readme.md") {
                continue;
            }
            // BaekjoonHub's folders are named `<id>. <title>`; other READMEs are about other things.
            let is_expected = is_task || text::file_name(folder).contains(".\u{2005}");
            let problem = match text::read(path, MAX_TEXT) {
                Ok(text) if is_task => companion::read(&text),
                Ok(text) if is_expected || page::heading(&text).is_some() => {
                    page::read(&text, beside::examples(folders[folder].clone()))
                }
                Err(_) if is_expected => Err("cannot read it as text".into()),
                _ => continue,
            };
            found.problems.push(with_origin(&origin, problem));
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
                root,
                "found nothing to import",
                "It should hold BaekjoonHub or LeetCode pages (README.md), cph files (.prob) or test data such as 1.in and 1.out."
            ));
        }
        Ok(found)
    }
}
