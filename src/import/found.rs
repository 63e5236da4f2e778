//! The pages and example files that lie beside a problem's solutions, read as `import` reads them.

use super::{Draft, Importer, Target, beside};
use crate::model::Diagnostic;
use crate::sandbox::Cancel;
use crate::text::Text;
use crate::value::Declaration;
use crate::workspace::naming::Link;
use crate::workspace::survey::Discovered;
use anyhow::Result;
use std::path::Path;

/// Writes what is beside `problem` as the new problem folder `folder`. Returns why there is nothing
/// to write, if a page says why.
pub fn install_found(
    problem: &Discovered,
    folder: &Path,
    cancel: &Cancel,
) -> Result<Option<Diagnostic>> {
    let importer = Importer { target: folder, split: false, cancel };
    let (mut drafts, mut refusal) = (Vec::new(), None);
    // A page that cannot be read at all is a member's notes.
    for contents in problem.pages.iter().filter_map(|page| importer.read(page).ok()) {
        for draft in contents.problems {
            match draft {
                Ok(draft) => drafts.extend(Some(draft).filter(|draft| is_about(draft, problem))),
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
    }
    cancel.check()?;
    drafts.sort_by_key(|draft| (draft.cases.is_empty(), draft.url.is_none()));
    let mut draft = drafts.into_iter().next().unwrap_or_default();
    add_examples(&mut draft, problem);
    if draft.cases.is_empty() && draft.declaration.is_none() && draft.page.is_empty() {
        return Ok(refusal);
    }
    draft.url = draft.url.or_else(|| problem.url());
    draft.title = draft.title.or_else(|| problem.title.clone());
    let (parent, name) = (folder.with_file_name(""), folder.file_name().unwrap_or_default());
    Target::open(&parent, name.to_str(), &[])?.install(draft, cancel)?;
    Ok(None)
}

/// Notes have tables too, and a page may have been copied from another problem's folder.
fn is_about(draft: &Draft, problem: &Discovered) -> bool {
    let link = draft.url.as_deref().and_then(Link::parse);
    let is_number = |id: &str| id.parse::<u64>().is_ok();
    match (link, &problem.id) {
        (Some(link), Some(id)) if is_number(&link.id) && is_number(id) => link.id == *id,
        (Some(_), _) => true,
        (None, _) if draft.title.is_some() => true,
        (None, _) => {
            let headings = ["입출력 예", "예제 입력", "sample input", "example"];
            draft.page.iter().any(|block| block.mentions(&headings))
        }
    }
}

/// Each member may have saved the same examples. A link might lead anywhere, so none is followed.
fn add_examples(draft: &mut Draft, problem: &Discovered) {
    let mut seen: Vec<_> = draft.cases.iter().filter_map(|case| case.input.digest().ok()).collect();
    // A function's page says what a case is, and a file that is none belongs to something else.
    let fits = |input: &Path| {
        let reads = |it: &Declaration| {
            Text::File(input.into()).read().is_ok_and(|text| it.read(&text).is_ok())
        };
        draft.declaration.as_ref().is_none_or(reads)
    };
    for (input, answer) in &problem.examples {
        if !input.is_symlink()
            && fits(input)
            && !answer.is_symlink()
            && let Some(case) = beside::case(format!("file-{}", seen.len() + 1), input, answer)
            && let Some(digest) = case.input.digest().ok().filter(|digest| !seen.contains(digest))
        {
            seen.push(digest);
            draft.cases.push(case);
        }
    }
}
