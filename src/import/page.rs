//! Documents with examples in them: BaekjoonHub's README.md, and tables that people paste.

use super::draft::{Case, Draft, folder_name};

use super::{blocks, examples, limits, time_limit};
use crate::model::Diagnostic;
use crate::text;
use crate::value::TextError;
use crate::workspace::repository::Link;
use anyhow::{Result, bail};

/// The title and id in a first line such as `# [level 2] 제목 - 12345`.
pub fn heading(text: &str) -> Option<(String, &str)> {
    let line = text.trim_start().lines().next()?.strip_prefix('#')?.trim();
    let (title, id) = line.strip_prefix('[')?.split_once(']')?.1.rsplit_once('-')?;
    let title = text::nfc(&title.split_whitespace().collect::<Vec<_>>().join(" "));
    let id = id.trim();
    (!title.is_empty() && id.parse::<u64>().is_ok()).then_some((title, id))
}

/// Reads a BaekjoonHub page. Rows that cannot be read are left out, each with a warning.
/// `beside` holds the cases that were saved as files next to it, for a page that has none.
pub fn read(origin: &str, text: &str, beside: Vec<Case>) -> Result<Draft, Diagnostic> {
    let skip = |cause: &str| Diagnostic::at(origin, cause, "");
    let (title, id) =
        heading(text).ok_or_else(|| skip("the first line is not `# [level] title - id`"))?;
    let mut words = text.split(|c: char| c.is_whitespace() || "()<>\"".contains(c));
    let url = words.find(|word| word.starts_with("http") && word.contains("://"));
    let link = url.and_then(Link::parse);
    // Another site's id need not be in its links, but a picture's link is no problem's.
    let url =
        url.filter(|_| link.as_ref().is_some_and(|link| link.id == id || link.site == "swea"));

    let blocks = blocks::parse(text);
    let streams = || examples::from_streams(&blocks).map(|draft| (draft, Vec::new()));
    let files =
        || (!beside.is_empty()).then(|| (Draft { cases: beside, ..Draft::default() }, vec![]));
    // On a site whose solutions read stdin, a table is part of the statement.
    let found = match link.as_ref().map(|link| link.site.as_str()) {
        Some("baekjoon" | "swea") => streams(),
        _ => (examples::from_table(&blocks, false).or_else(streams))
            .or_else(|| examples::from_labels(&blocks)),
    };
    // A description of stdin is enough for solutions to be compared with each other.
    let described = || limits::gives_layout(&blocks).then(Default::default);
    let found = found.or_else(files);
    let has_examples = found.is_some();
    let Some((mut draft, faults)) = found.or_else(described) else {
        return Err(match link {
            Some(link) if link.site == "baekjoon" => {
                skip("BaekjoonHub saved no examples for Baekjoon")
                    .or_step("Turn on its option to save them, or use `thumbwar import --listen` or `thumbwar add`.")
            }
            _ if text.contains("SQL") => skip("SQL problems cannot be judged"),
            _ => skip("no example table or input and output blocks")
                .or_step("Use `thumbwar new` and `thumbwar add`."),
        });
    };
    if draft.cases.is_empty() && has_examples {
        return Err(skip(
            faults.first().map_or("the example table has no rows", |fault| &fault.message),
        ));
    }
    draft.warnings.extend(faults.iter().map(|fault| format!("left out {}", fault.message)));
    Ok(Draft {
        time_limit_ms: time_limit::stated(&blocks),
        page: blocks,
        origin: origin.to_owned(),
        name: folder_name(&title),
        name_is_vague: false,
        title: Some(title),
        url: url.map(str::to_owned),
        aliases: link.is_none_or(|link| link.id != id).then(|| id.to_owned()).into_iter().collect(),
        ..draft
    })
}

/// Reads a pasted table. Its owner can mend a bad row, so one is an error.
pub fn read_pasted(origin: &str, text: &str) -> Result<Draft> {
    // A fence around the whole came with the copy. One of several holds an example.
    let is_fenced = text.matches("```").count() == 2;
    let text = &if is_fenced { text::unfenced(text.to_owned()) } else { text.to_owned() };
    let blocks = blocks::parse(text);
    let streams = || examples::from_streams(&blocks).map(|draft| (draft, Vec::<TextError>::new()));
    let found = examples::from_table(&blocks, true).or_else(streams);
    let Some((draft, faults)) = found.or_else(|| examples::from_labels(&blocks)) else {
        bail!(Diagnostic::at(
            origin,
            "found no example table",
            "Copy one table with its header, as tab-separated text or Markdown; `thumbwar import --help` lists the other sources."
        ));
    };
    if let Some(fault) = faults.first() {
        bail!(fault.in_file(origin).or_step("Correct the row or remove it, and import again."));
    }
    if draft.cases.is_empty() {
        bail!(Diagnostic::at(
            origin,
            "the table has a header but no rows",
            "Copy the whole table."
        ));
    }
    let name = folder_name(&draft.name);

    Ok(Draft { origin: origin.to_owned(), name, name_is_vague: true, page: blocks, ..draft })
}

#[cfg(test)]
mod tests;
