//! A site's whole page, with its menus and its editor: copied with select-all, or saved as HTML.
//! Each site's module finds the problem in it, and hands that to the reader of its statements.

mod baekjoon;
mod copied;
pub mod leetcode;
pub mod programmers;
mod swea;

use super::Draft;
use super::html::Document;
use crate::model::Diagnostic;

/// `None` if it is not such a page. `name` is that of its file.
pub fn read(origin: &str, name: Option<&str>, text: &str) -> Option<Result<Draft, Diagnostic>> {
    let text = crate::text::nfc(text);
    if text.trim_start().starts_with('<') {
        return from_html(origin, &text);
    }
    let plain = text.replace('\u{a0}', " ");
    let lines: Vec<&str> = plain.lines().collect();
    (baekjoon::from_copy(&lines).map(|page| page.read(origin)))
        .or_else(|| swea::read(origin, &lines, &text))
        // Part of a page, with a table that lacks its heading, is still a pasted table.
        .or_else(|| programmers::from_copy(&lines)?.read(origin).ok().map(Ok))
        .or_else(|| leetcode::from_copy(origin, name, &lines))
}

fn from_html(origin: &str, html: &str) -> Option<Result<Draft, Diagnostic>> {
    let document = Document::parse(html);
    let page = document.root();
    (programmers::from_html(page, None).map(|page| page.read(origin)))
        .or_else(|| Some(baekjoon::from_html(page, html)?.read(origin)))
        .or_else(|| leetcode::from_html(origin, page))
        .or_else(|| swea::read(origin, &page.copied_text().lines().collect::<Vec<_>>(), html))
}
