//! Which problem a page is about.

use crate::text::{self, slug};
use regex_lite::Regex;
use std::sync::LazyLock;

/// How far into a page its own link can be.
const TOP_BYTES: usize = 1500;

/// A link in a heading, or alone on its line. One in a sentence leads to another problem.
static OWN_LINK: LazyLock<Regex> = LazyLock::new(|| {
    let before = r#"<h\d[^>]*>\s*<a [^>]*href=["']|#+ *\[.*\]\(|\[link\]: *|(?:Link: *)?"#;
    let link =
        r"https?://(?:www\.)?leetcode(?:-cn)?\.(?:com|cn)(?:/contest/[\w-]+)?/problems/([\w-]+)";
    text::regex(&format!(r"(?m)^\s*(?:{before}){link}"))
});
/// `1. Two Sum`, `[1] Two Sum`, or either as the text of a Markdown link.
static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    text::regex(r"^[#\s]*(?:\[(\d{1,4})\. (.+)\][(\[]|(?:\[(\d{1,4})\]|(\d{1,4})\.) (\S.{0,99})$)")
});

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    /// The last part of its link, which alone identifies it.
    pub slug: Option<String>,
    pub number: Option<u32>,
    pub title: Option<String>,
}

impl Heading {
    /// From the top of a page's text, or else from the `name` of its folder or file.
    pub(super) fn find(linked: Option<String>, statement: &str, name: Option<&str>) -> Self {
        let lines = || statement.lines().map(str::trim).filter(|line| !line.is_empty());
        // A page copied whole has menus before its title, and its difficulty right after.
        let is_difficulty = |line: &str| ["Easy", "Medium", "Hard", "Solved"].contains(&line);
        let titles = lines().zip(lines().skip(1)).filter(|&(_, next)| is_difficulty(next));
        let mut likely = lines().take(1).chain(titles.map(|(line, _)| line));
        let (number, title) = likely.find_map(numbered_title).unzip();
        let (filed_number, filed) = name.and_then(slug::numbered).unzip();
        let slug = (linked.or(filed))
            .or_else(|| title.as_deref().map(slug::of_title))
            .or_else(|| name.map(slug::of_title))
            .filter(|slug| !slug.is_empty() && slug.is_ascii());
        let is_title = |line: &&str| Some(slug::of_title(line)) == slug;
        let title = title.or_else(|| {
            lines().next().filter(is_title).map(|line| line.trim_start_matches(['#', ' ']).into())
        });
        // A folder's number may be the site's internal one, so the page's comes first.
        Self { slug, number: number.or(filed_number), title }
    }
}

pub fn linked_slug(page: &str) -> Option<String> {
    let top = text::head(page, TOP_BYTES);
    let link = top.contains("leetcode").then(|| OWN_LINK.captures(top)).flatten()?;
    Some(link[1].to_owned())
}

fn numbered_title(line: &str) -> Option<(u32, String)> {
    let found = TITLE.captures(line)?;
    let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str());
    let (number, title) = (parts.next()?.parse().ok()?, parts.next()?);
    Some((number, title.trim_end_matches([' ', '🔒']).to_owned()))
}
