//! Gathering the files of a build: the source, the local files that it imports, and its driver.
//!
//! Only source files and headers are brought, so no `#include` can reach an answer.

use super::code::{Code, Dialect};
use super::definition::Target;
use super::named_files::{NamedFiles, with_local_inputs};
use super::recipe::{Files, Recipe};
use super::scanner::Scanner;
use super::source::{Source, read_bounded};
use super::trace::{PARENT, TraceCleaner};
use crate::model::Diagnostic;
use crate::text;
use crate::value::Entry;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Component, Path};

/// Links can make a tree endless.
const MAX_FILES: usize = 1000;

impl Source {
    /// `text` is that of the main file. With no `entry` it is built as a program.
    pub fn recipe(&self, text: &str, entry: Option<&Entry>) -> Result<Recipe, Diagnostic> {
        let (language, scanner) = (&self.language, self.language.scanner());
        let own = self.path.extension().unwrap_or_default().to_string_lossy().into_owned();
        let extension = match language.syntax {
            Some(_) => scanner.extension.to_owned(),
            None => language.extensions.first().unwrap_or(&own).clone(),
        };
        // A fixed name spares every compiler the spaces, brackets and leading dashes of real ones.
        let name = if self.companions.is_empty() {
            format!("tw_main.{extension}")
        } else {
            self.file_name()
        };
        let has_dev_stdin = !cfg!(windows) || scanner.provides_dev_stdin;
        let local = with_local_inputs(&language.code(text), has_dev_stdin);
        let mut files = Files::from([(name.clone(), local.as_deref().unwrap_or(text).into())]);
        for (name, path) in &self.companions {
            let bytes = read_bounded(path)?;
            files.insert(name.clone(), text::decode(&bytes).map_or(bytes, String::into_bytes));
        }
        let in_language = |file: &&String| {
            let found = Path::new(file).extension().unwrap_or_default();
            let mut extensions = language.extensions.iter().chain([&extension]);
            **file == name || extensions.any(|each| found == each.as_str())
        };
        let sources = files.keys().filter(in_language).cloned().collect();
        stage(scanner, &self.path, &name, &mut files, &mut BTreeSet::new())?;
        let plain = String::from_utf8_lossy(&files[&name]).into_owned();
        let cleaner = TraceCleaner {
            staged: name.clone(),
            original: self.file_name(),
            syntax: language.syntax,
        };
        let mut recipe = Recipe {
            plain: plain.clone(),
            cleaner,
            names_dev_stdin: !has_dev_stdin && local.is_some() && text.contains("/dev/stdin"),
            named_files: named_files(&files, scanner.dialect),
            files,
            source: name,
            sources,
            called: entry.cloned(),
            ..Recipe::default()
        };
        let code = language.code(&plain);
        let target = entry.map(|it| Target::find(it, &(scanner.definitions)(&code))).transpose()?;
        if let Some(target) = &target {
            (recipe.class, recipe.entry) = (target.first().owners.join("."), target.names());
            let words = |it: &Range<usize>| it.clone().map(|at| code.word(at).to_owned()).collect();
            recipe.parameters = target.first().parameters.iter().map(words).collect();
        }
        (scanner.prepare)(&code, target.as_ref(), &mut recipe);
        Ok(recipe)
    }

    /// The files that a build would read; none if it cannot be read.
    pub fn ingredients(&self) -> Files {
        let recipe = self.text().and_then(|text| self.recipe(&text, None));
        recipe.map(|recipe| recipe.files).unwrap_or_default()
    }

    /// Every path at which a build looks for a file to bring in, whether or not there is one. Each
    /// is relative to the source's folder.
    pub fn import_places(&self) -> BTreeSet<String> {
        let (scanner, mut places) = (self.language.scanner(), BTreeSet::new());
        if !scanner.importable.is_empty()
            && let Ok(text) = self.text()
        {
            let name = self.file_name();
            let mut files = Files::from([(name.clone(), text.into())]);
            // A file that cannot be read is among the places, and the build reports it.
            let _ = stage(scanner, &self.path, &name, &mut files, &mut places);
        }
        places
    }
}

/// A macro may hold a file's name too.
fn named_files(files: &Files, dialect: Dialect) -> NamedFiles {
    let texts: Vec<_> = files.values().map(|content| String::from_utf8_lossy(content)).collect();
    let mut codes: Vec<Code> = texts.iter().map(|text| Code::new(text, dialect)).collect();
    let lines = codes.iter().flat_map(|code| &code.directives).map(|&(_, line)| line);
    let macros: Vec<&str> = lines.filter(|line| line.starts_with("define")).collect();
    codes.extend(macros.into_iter().map(|line| Code::new(line, dialect)));
    NamedFiles::of(&codes)
}

/// Adds to `files` what the file `name` among them brings in, and to `sought` where it looked.
fn stage(
    scanner: &Scanner,
    main: &Path,
    name: &str,
    files: &mut Files,
    sought: &mut BTreeSet<String>,
) -> Result<(), Diagnostic> {
    let root = main.parent().unwrap_or(Path::new(""));
    let mut pending = vec![name.to_owned()];
    while let Some(name) = pending.pop() {
        let mut content = String::from_utf8_lossy(&files[&name]).into_owned();
        let folder = Path::new(&name).parent().unwrap_or(Path::new(""));
        let imports = (scanner.imports)(&Code::new(&content, scanner.dialect), &name);
        for import in imports {
            let mut is_local = false;
            let places = import.candidates.iter().flat_map(|path| [folder.join(path), path.into()]);
            for staged in places.filter_map(|path| staged_name(&path)) {
                let place = staged.replace(PARENT, "..");
                let real = root.join(&place);
                sought.insert(place);
                if !is_source(scanner, &real) || files.len() >= MAX_FILES {
                    continue;
                }
                is_local = true;
                if !files.contains_key(&staged) {
                    files.insert(staged.clone(), text::decode_lossy(&read_bounded(&real)?).into());
                    pending.push(staged);
                }
            }
            if is_local && import.spelled.contains("../") {
                let inside = format!("./{}", import.spelled.replace("../", &format!("{PARENT}/")));
                for quote in ['"', '\''] {
                    let quoted = |path| format!("{quote}{path}{quote}");
                    content = content.replace(&quoted(&import.spelled), &quoted(&inside));
                }
            }
        }
        files.insert(name, content.into());
    }
    Ok(())
}

fn staged_name(path: &Path) -> Option<String> {
    let part = |component| match component {
        Component::Normal(name) => Some(name),
        Component::ParentDir => Some(PARENT.as_ref()),
        _ => None,
    };
    let parts = path.components().filter(|component| *component != Component::CurDir);
    Some(parts.map(|it| part(it)?.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
}

/// A link counts as what it leads to.
fn is_source(scanner: &Scanner, path: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| {
        let extension = real.extension().unwrap_or_default();
        real.is_file()
            && (scanner.importable.iter().any(|each| extension == *each)
                || (extension.is_empty() && is_header(scanner, &real)))
    })
}

/// A header such as `atcoder/all` has no extension, and is known by its directives.
fn is_header(scanner: &Scanner, path: &Path) -> bool {
    let text = text::decode_lossy(&read_bounded(path).unwrap_or_default());
    let is_known = |line: &str| {
        ["include", "ifndef", "define", "pragma"].iter().any(|it| line.starts_with(it))
    };
    Code::new(&text, scanner.dialect).directives.iter().any(|(_, line)| is_known(line))
}
