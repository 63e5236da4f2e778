//! A package's programs: each is a file or a folder, whose extensions decide its language.

use super::yaml::Constants;
use super::{entries, files_under};
use crate::lang::{Language, Languages, Source};
use crate::model::{Diagnostic, MAX_SOURCE_BYTES};
use crate::text;
use anyhow::{Context, Result};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// By slash-separated relative name.
pub type Files = BTreeMap<String, PathBuf>;

const PYTHON_2: &str = "python2";

pub struct Programs<'a> {
    languages: &'a Languages,
    constants: Constants,
    included: HashMap<String, Files>,
    /// Where files were written again with the constants filled in.
    pub rewritten: Vec<Arc<TempDir>>,
}

/// Whether a file among programs is only there to be read.
pub fn is_document(name: &str) -> bool {
    let lower = name.to_lowercase();
    lower == "readme"
        || [".md", ".txt", ".pdf", ".tex", ".yaml"].iter().any(|end| lower.ends_with(end))
}

impl<'a> Programs<'a> {
    pub fn new(package: &Path, languages: &'a Languages, constants: Constants) -> Result<Self> {
        let mut programs =
            Self { languages, constants, included: HashMap::new(), rewritten: Vec::new() };
        let folders = entries(&package.join("include"))?;
        for language in languages.all() {
            let is_own =
                |code: &str| programs.coded(code).is_some_and(|it| it.name == language.name);
            let own = folders.iter().find(|(code, _)| is_own(code));
            if let Some((_, dir)) =
                own.or_else(|| folders.iter().find(|(code, _)| code == "default"))
            {
                let files = programs.filled(files_under(dir)?)?;
                programs.included.insert(language.name.clone(), files);
            }
        }
        Ok(programs)
    }

    /// An error says what is not supported.
    pub fn validator(&self, files: Files) -> Result<Source, Diagnostic> {
        let Some(script) = files.get("build").or(files.get("run")).cloned() else {
            return assemble(self.language(&files, None)?, files, None);
        };
        let source = Source::new(script, &Arc::new(scripted(files.contains_key("build"))));
        Ok(Source { companions: files.into_iter().collect(), ..source })
    }

    /// submissions.yaml may state its `language` and its `entry` point.
    pub fn submission(
        &self,
        mut files: Files,
        language: Option<&str>,
        entry: Option<&str>,
    ) -> Result<Source, Diagnostic> {
        let language = self.language(&files, language)?;
        files.extend(self.included.get(&language.name).cloned().unwrap_or_default());
        assemble(language, files, entry)
    }

    /// A solution from outside the package, as it would be built if it were submitted.
    pub fn with_included(&self, source: &Source) -> Result<Source> {
        let Some(included) = self.included.get(&source.language.name) else {
            return Ok(source.clone());
        };
        let own = [(source.file_name(), source.path.clone())].into_iter();
        let files = own.chain(source.companions.clone()).chain(included.clone()).collect();
        Ok(assemble(&source.language, files, None)?)
    }

    /// Those of the program at `path`.
    pub fn files(&mut self, path: &Path) -> Result<Files> {
        let name = text::file_name(path);
        let files =
            if path.is_dir() { files_under(path)? } else { [(name, path.to_owned())].into() };
        self.filled(files)
    }

    fn filled(&mut self, mut files: Files) -> Result<Files> {
        for path in files.values_mut().filter(|_| !self.constants.0.is_empty()) {
            // What is not text has no constants in it, and the build reports what cannot be read.
            let Ok(text) = text::read(path, MAX_SOURCE_BYTES) else { continue };
            let filled = self.constants.fill(&text);
            if filled != text {
                let cause = "cannot make a temporary copy (free some space, or set TMPDIR)";
                let no_room = || format!("{}: {cause}", path.display());
                let dir =
                    tempfile::Builder::new().prefix("thumbwar-").tempdir().with_context(no_room)?;
                let copy = dir.path().join(path.file_name().unwrap_or_default());
                fs::write(&copy, filled).with_context(no_room)?;
                *path = copy;
                self.rewritten.push(Arc::new(dir));
            }
        }
        Ok(files)
    }

    fn coded(&self, code: &str) -> Option<&'a Arc<Language>> {
        let usual =
            self.languages.all().iter().find(|it| it.kattis_codes.iter().any(|it| it == code));
        // The user may have given that language's files to another, as Python's to PyPy.
        let claiming = |it: &Arc<Language>| {
            self.languages.of(&Path::new("a").with_extension(it.extensions.first()?))
        };
        usual.and_then(claiming).or_else(|| self.languages.named(code))
    }

    fn language(
        &self,
        files: &Files,
        stated: Option<&str>,
    ) -> Result<&'a Arc<Language>, Diagnostic> {
        let stated = stated.or(files.values().any(|path| is_python_2(path)).then_some(PYTHON_2));
        let mut found: Vec<_> = match stated {
            Some(code) => self.coded(code).into_iter().collect(),
            None => files.values().filter_map(|path| self.languages.of(path)).collect(),
        };
        found.sort_by_key(|language| &language.name);
        found.dedup_by_key(|language| &language.name);
        let cause = match (&found[..], stated, files.keys().find(|name| !is_document(name))) {
            ([only], ..) => return Ok(only),
            ([one, other, ..], ..) => {
                format!("a program in both {} and {} is not supported", one.title, other.title)
            }
            ([], Some(code), _) => format!(
                "the language {code} is not supported; add [languages.{code}] to thumbwar.toml"
            ),
            ([], None, Some(name)) => {
                format!("the language of {name} is not supported; add it to thumbwar.toml")
            }
            ([], None, None) => "a program with no source is not supported".into(),
        };
        Err(cause.into())
    }
}

fn is_python_2(path: &Path) -> bool {
    let has_shebang = |text: String| {
        text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains(PYTHON_2))
    };
    path.extension().is_some_and(|extension| {
        extension == "py2"
            || (extension == "py" && text::read(path, MAX_SOURCE_BYTES).is_ok_and(has_shebang))
    })
}

/// The entry point is the stated one, or `main` in any spelling, or else the first source that
/// does something when it is run.
fn assemble(
    language: &Arc<Language>,
    mut files: Files,
    entry: Option<&str>,
) -> Result<Source, Diagnostic> {
    let is_source = |name: &str| {
        let extension = Path::new(name).extension().unwrap_or_default();
        language.extensions.iter().any(|each| extension.eq_ignore_ascii_case(each))
    };
    let stem = |name: &str| text::file_stem(name).to_lowercase();
    // Java and Kotlin name a class, like `pkg.Main` or `MainKt`.
    let is_named = |name: &str, wanted: &str| {
        let class = wanted.rsplit('.').next().unwrap_or(wanted).to_lowercase();
        name == wanted || (is_source(name) && [stem(name), stem(name) + "kt"].contains(&class))
    };
    let has_main = |path: &Path| {
        files.len() > 1
            && text::read(path, MAX_SOURCE_BYTES).is_ok_and(|text| language.has_main(&text))
    };
    let rank = |name: &&String| {
        let usual = ["__main__", "main"].iter().position(|usual| *usual == stem(name));
        (
            !is_source(name),
            usual.unwrap_or(usize::MAX),
            !has_main(&files[*name]),
            name.contains('/'),
        )
    };
    let is_sole = files.len() == 1;
    let candidates =
        files.keys().filter(|name| is_sole || entry.is_none_or(|wanted| is_named(name, wanted)));
    let main = candidates.min_by_key(rank).cloned();
    let Some(path) = main.and_then(|name| files.remove(&name)) else {
        let name = entry.unwrap_or("main");
        return Err(format!("the entry point {name} is not among its files").into());
    };
    Ok(Source { companions: files.into_iter().collect(), ..Source::new(path, language) })
}

/// A folder with its own `build` or `run` script. They are confined like any compiler and program.
fn scripted(has_build: bool) -> Language {
    let words = |line: &str| line.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let executable = words("chmod -R u+x .");
    let build = [words("env ./build"), executable.clone()];
    Language {
        name: "scripts".into(),
        title: "A validator's script".into(),
        compile: [executable].into_iter().chain(build.into_iter().filter(|_| has_build)).collect(),
        run: words("env {dir}/run"),
        ..Language::default()
    }
}
