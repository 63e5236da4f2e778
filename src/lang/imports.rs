//! Bringing the local files that a source includes or imports into its build.
//!
//! Only source files and headers are brought, so no `#include` can reach an answer.

use super::code::Code;
use super::scanner::Scanner;
use super::source::{Source, read_bounded};
use crate::model::Diagnostic;
use crate::text;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

/// Stands for `..` in a staged name, which must stay inside the build folder.
pub const PARENT: &str = "tw_up";
/// Links can make a tree endless.
const MAX_FILES: usize = 1000;

impl Source {
    /// Every path at which a build looks for a file to bring in, whether or not there is one. Each
    /// is relative to the source's folder.
    pub fn import_places(&self) -> BTreeSet<String> {
        let (scanner, mut places) = (self.language.scanner(), BTreeSet::new());
        if !scanner.importable.is_empty()
            && let Ok(text) = self.text()
        {
            let name = self.file_name();
            let mut files = BTreeMap::from([(name.clone(), text.into())]);
            // A file that cannot be read is among the places, and the build reports it.
            let _ = stage(scanner, &self.path, &name, &mut files, &mut places);
        }
        places
    }
}

/// Adds to `files` what the file `name` among them brings in, and to `sought` where it looked.
pub fn stage(
    scanner: &Scanner,
    main: &Path,
    name: &str,
    files: &mut BTreeMap<String, Vec<u8>>,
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
