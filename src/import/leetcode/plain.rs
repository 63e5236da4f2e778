//! A page as the text that a reader sees: blocks apart, list items after `- `, powers after `^`.

use crate::text;
use html5gum::{Token, Tokenizer};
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
    let text = match (is_html, is_markdown) {
        (true, _) => of_html(page),
        (false, true) => of_markdown(page),
        (false, false) => page.to_owned(),
    };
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

fn of_html(html: &str) -> String {
    let (mut text, mut is_hidden) = (String::new(), false);
    for Ok(token) in Tokenizer::new(html) {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (&tag.name[..], true),
            Token::EndTag(tag) => (&tag.name[..], false),
            Token::String(part) if !is_hidden => {
                text += &String::from_utf8_lossy(part);
                continue;
            }
            _ => continue,
        };
        match name {
            b"style" | b"script" => is_hidden = opens,
            b"sup" if opens => text.push('^'),
            b"br" => text.push('\n'),
            b"li" if opens => text += "\n\n- ",
            b"p" | b"pre" | b"div" | b"ul" | b"ol" | b"hr" | b"tr" | [b'h', b'1'..=b'6'] => {
                text += "\n\n"
            }
            _ => {}
        }
    }
    text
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
