//! A site's whole page, with its menus and its editor: copied with select-all, or saved as HTML.
//! Each site's module finds the problem in it, and hands that to the reader of its statements.

mod baekjoon;
mod copied;
pub mod leetcode;
pub mod programmers;
mod swea;

use super::Draft;
use super::html::Html;
use super::page::Page;
use crate::model::Diagnostic;

/// `None` if it is not such a page. `name` is that of its file.
pub fn read(name: Option<&str>, text: &str) -> Option<Result<Draft, Diagnostic>> {
    let text = crate::text::nfc(text);
    if text.trim_start().starts_with('<') {
        return from_html(&text);
    }
    let plain = text.replace('\u{a0}', " ");
    let lines: Vec<&str> = plain.lines().collect();
    (baekjoon::from_copy(&lines).map(baekjoon::Parts::read))
        .or_else(|| swea::read(&lines, &text))
        // Part of a page, with a table that lacks its heading, is still a pasted table.
        .or_else(|| programmers::from_copy(&lines)?.read().ok().map(Ok))
        .or_else(|| leetcode::from_copy(name, &lines))
}

fn from_html(html: &str) -> Option<Result<Draft, Diagnostic>> {
    let document = Html::parse(html);
    let page = document.root();
    (programmers::from_html(page, None).map(Page::read))
        .or_else(|| Some(baekjoon::from_html(page, html)?.read()))
        .or_else(|| leetcode::from_html(page))
        .or_else(|| swea::read(&page.copied_text().lines().collect::<Vec<_>>(), html))
}
