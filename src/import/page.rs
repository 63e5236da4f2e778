//! Documents with examples in them: BaekjoonHub's README.md, and tables that people paste.

use super::block::Block;
use super::draft::{ADD_BY_HAND, Draft, NewCase, folder_name};
use super::{blocks, examples, limits, time_limit};
use crate::model::{Diagnostic, Site};
use crate::text;
use crate::workspace::naming::Link;
use anyhow::{Result, bail};

/// A problem's page on Programmers, Baekjoon or SWEA, however it was saved.
#[derive(Default)]
pub struct Page {
    pub title: String,
    pub id: Option<String>,
    /// The problem's address, or else its site's, which still tells whose rules apply.
    pub url: Option<String>,
    pub blocks: Vec<Block>,
    /// The cases for a page that shows none, such as those saved as files next to it.
    pub spare_cases: Vec<NewCase>,
}

/// The title and id in a first line such as `# [level 2] 제목 - 12345`.
pub fn heading(text: &str) -> Option<(String, &str)> {
    let line = text.trim_start().lines().next()?.strip_prefix('#')?.trim();
    let (title, id) = line.strip_prefix('[')?.split_once(']')?.1.rsplit_once('-')?;
    let title = text::nfc(&title.split_whitespace().collect::<Vec<_>>().join(" "));
    let id = id.trim();
    (!title.is_empty() && id.parse::<u64>().is_ok()).then_some((title, id))
}

/// Reads a BaekjoonHub page. `beside` holds the cases that were saved as files next to it.
pub fn read(text: &str, beside: Vec<NewCase>) -> Result<Draft, Diagnostic> {
    let Some((title, id)) = heading(text) else {
        return Err("the first line is not `# [level] title - id`".into());
    };
    let mut words = text.split(|c: char| c.is_whitespace() || "()<>\"".contains(c));
    let url = words.find(|word| word.starts_with("http") && word.contains("://")).map(Into::into);
    let page =
        Page { title, id: Some(id.into()), url, blocks: blocks::parse(text), spare_cases: beside };
    let mut draft = page.read()?;
    // SWEA's id is not in its links, but a picture's link is no problem's.
    let is_own = |link: Link| link.id == id || link.site == Some(Site::Swea);
    draft.url = draft.url.filter(|url| Link::parse(url).is_some_and(is_own));
    Ok(draft)
}

impl Page {
    /// Rows that cannot be read are left out, each with a warning.
    pub fn read(self) -> Result<Draft, Diagnostic> {
        let Self { title, id, url, blocks, spare_cases } = self;
        let site = url.as_deref().and_then(Site::of_link);
        if site == Some(Site::Programmers)
            && blocks.iter().any(|it| it.mentions(&["함수가 주어집니다"]))
        {
            return Err("its solution is given a function that only the site has".into());
        }
        let shown = match site {
            // On a site whose solutions read stdin, a table is part of the statement.
            Some(Site::Baekjoon | Site::Swea) => examples::from_streams(&blocks),
            _ => examples::find(&blocks, false),
        };
        let mut draft = match shown {
            Some((draft, faults)) if draft.cases.is_empty() => {
                return Err(faults
                    .first()
                    .map_or("the example table has no rows", |it| &it.message)
                    .into());
            }
            Some((mut draft, faults)) => {
                draft.warnings.extend(faults.iter().map(|it| format!("left out {}", it.message)));
                draft
            }
            // A description of stdin is enough for solutions to be compared with each other.
            None if !spare_cases.is_empty() || limits::gives_layout(&blocks) => {
                Draft { cases: spare_cases, ..Draft::default() }
            }
            None if site == Some(Site::Baekjoon) => {
                let step = "Turn on its option to save them, or use `thumbwar import --listen` or `thumbwar add`.";
                return Err(Diagnostic::new("BaekjoonHub saved no examples for Baekjoon", step));
            }
            None if blocks.iter().any(|block| block.mentions(&["sql"])) => {
                return Err("SQL problems cannot be judged".into());
            }
            None => {
                let cause = "no example table or input and output blocks";
                return Err(Diagnostic::new(cause, ADD_BY_HAND));
            }
        };
        let linked_id = url.as_deref().and_then(Link::parse).map(|link| link.id);
        draft.aliases.extend(id.filter(|id| linked_id.as_ref() != Some(id)));
        Ok(Draft {
            name: folder_name(&title),
            name_is_vague: false,
            title: Some(title),
            url,
            time_limit_ms: time_limit::stated(&blocks),
            page: blocks,
            ..draft
        })
    }
}

/// Reads a pasted table. Its owner can mend a bad row, so one is an error.
pub fn read_pasted(origin: &str, text: &str) -> Result<Draft> {
    // A fence around the whole came with the copy. One of several holds an example.
    let is_fenced = text.matches("```").count() == 2;
    let text = &if is_fenced { text::unfenced(text.to_owned()) } else { text.to_owned() };
    let blocks = blocks::parse(text);
    let Some((draft, faults)) = examples::find(&blocks, true) else {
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
    Ok(Draft { name: folder_name(&draft.name), name_is_vague: true, page: blocks, ..draft })
}

#[cfg(test)]
mod tests;
