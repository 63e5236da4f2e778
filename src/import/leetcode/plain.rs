//! A page as the text that a reader sees: blocks apart, list items after `- `, powers after `^`.

use crate::import::html::{Element, Html};
use crate::text;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// What doocs/leetcode puts between a statement and its own solutions.
const STATEMENT_END: &str = "<!-- description:end -->";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

static MARKDOWN: LazyLock<Regex> =
    LazyLock::new(|| text::regex(r"\\([\[\]_*#`.!()+|<>-])|\*\*|`+"));

pub fn text_of(page: &str) -> String {
    let page = without_front_matter(page.split(STATEMENT_END).next().unwrap_or(page));
    let is_html = ["</p>", "</pre>", "</strong>", "</h2>"].iter().any(|tag| page.contains(tag));
    let is_markdown =
        ["\n```", "**Input", "**Example", "：`"].iter().any(|mark| page.contains(mark));
    match (is_html, is_markdown) {
        (true, _) => text_in(Html::parse(page).root()),
        (false, true) => tidied(&of_markdown(page)),
        (false, false) => tidied(page),
    }
}

pub fn text_in(element: Element) -> String {
    tidied(&element.spaced_text())
}

/// With `10⁵` as `10^5`, and without invisible characters.
fn tidied(text: &str) -> String {
    let (mut out, mut is_raised) = (String::with_capacity(text.len()), false);
    for c in text.chars() {
        let raised = SUPERSCRIPTS.chars().zip("0123456789-".chars()).find(|&(high, _)| high == c);
        match (raised, c) {
            (Some((_, low)), _) => out.extend((!is_raised).then_some('^').into_iter().chain([low])),
            (None, '\u{200b}'..='\u{200d}' | '\u{feff}' | '\r') => {}
            (None, '\u{a0}') => out.push(' '),
            (None, c) => out.push(c),
        }
        is_raised = raised.is_some();
    }
    out
}

fn without_front_matter(page: &str) -> &str {
    let after = page.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    after.map_or(page, |(_, rest)| rest)
}

/// Inside a fence, stars and backslashes are themselves.
fn of_markdown(markdown: &str) -> String {
    let (mut text, mut is_fenced) = (String::new(), false);
    for line in markdown.lines() {
        if line.trim_start().starts_with("```") {
            is_fenced = !is_fenced;
        } else if is_fenced {
            text += line;
        } else {
            let escaped = |found: &Captures| found.get(1).map_or("", |it| it.as_str()).to_owned();
            text += &MARKDOWN.replace_all(line, escaped);
        }
        text.push('\n');
    }
    text
}
