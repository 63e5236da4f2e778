//! What the text of a source, or of the README beside it, says about its problem.

use super::{Link, fold};
use crate::model::Site;
use crate::{system, text};
use std::io::Read;
use std::path::Path;

/// How much of a source is searched for a link.
const SOURCE_START: u64 = 64 << 10;

/// What is read from a source, only if its path leaves doubt.
pub struct SourceSigns {
    /// The first link to a problem in the source, or else the only one in the README beside it.
    pub link: Option<Link>,
    /// The parameters of its `solution` function, which all solutions to a problem share.
    pub parameters: Option<String>,
    /// It has LeetCode's `Solution`, with no function of that name.
    pub has_solution_class: bool,
    /// It has a word by which programs read their input.
    pub may_read: bool,
    /// The name of that class's first method.
    method: Option<String>,
    /// An editor's extension wrote the problem's page into its comments.
    pub is_page: bool,
}

impl SourceSigns {
    pub fn read(source: &Path, readme: Option<&Path>) -> Self {
        let text = source_start(source);
        let link = problem_links(&text).next().or_else(|| only_link(&source_start(readme?)));
        let parameters = parameters(&text);
        let is_page = text.contains("@lc app=");
        let has_solution_class = is_page
            || parameters.is_none()
                && (text.contains("class Solution") || text.contains("impl Solution"))
                && !text.contains(" main(");
        let method = has_solution_class.then(|| first_method(&text)).flatten();
        let readers =
            ["input", "stdin", "Stdin", "System.in", "cin", "scan", "Scan", "read", "Read"];
        let may_read = readers.iter().any(|word| text.contains(word));
        Self { link, parameters, has_solution_class, may_read, method, is_page }
    }

    pub fn is_of_one_problem_with(&self, other: &Self) -> bool {
        // Many problems take just an `n` or an `s`.
        let are_telling = self.parameters.as_ref().is_some_and(|list| list.len() > 1);
        (are_telling && self.parameters == other.parameters)
            || (self.link.is_some() && self.link == other.link)
            || (self.method.is_some() && self.method == other.method)
    }
}

/// An unreadable file has no link to go by, and is matched by its path alone.
pub fn source_start(path: &Path) -> String {
    let mut start = Vec::new();
    let _ = system::open(path).and_then(|file| file.take(SOURCE_START).read_to_end(&mut start));
    text::sniffed(&start)
}

/// The links to single problems on the sites whose links hold the id that people use.
fn problem_links(text: &str) -> impl Iterator<Item = Link> {
    let lines = text.lines().filter(|line| line.contains("problem") || line.contains("lessons/"));
    let to_problem = |link: Link| {
        let id = match link.site? {
            // A link is often pasted twice, with nothing between.
            Site::Programmers | Site::Baekjoon => {
                link.id.split(|c: char| !c.is_ascii_digit()).next()?
            }
            Site::LeetCode | Site::Codeforces | Site::AtCoder => &link.id,
            _ => return None,
        };
        Some(id.to_owned())
            .filter(|id| !id.is_empty() && !id.contains('/'))
            .map(|id| Link { id, ..link })
    };
    lines.flat_map(Link::all_in).filter_map(to_problem)
}

/// The problem that a document is about: the only one that it links to, or the one in its heading.
pub fn only_link(text: &str) -> Option<Link> {
    let is_heading = |line: &&str| line.starts_with("# [") || line.starts_with("<h2>");
    let headed = text.lines().take(20).find(is_heading).and_then(|line| problem_links(line).next());
    headed.or_else(|| {
        let mut links = problem_links(text);
        links.next().filter(|first| links.all(|other| other == *first))
    })
}

fn first_method(text: &str) -> Option<String> {
    let (_, rest) =
        text.split_once("class Solution").or_else(|| text.split_once("impl Solution"))?;
    let (head, _) = rest.split_once(['{', ':'])?.1.split_once('(')?;
    head.split([' ', '*', '&']).next_back().map(fold)
}

/// The names in the first `solution(...)`, without their types.
fn parameters(text: &str) -> Option<String> {
    let list = text
        .split_once("solution(")
        .or_else(|| text.split_once("solution ("))?
        .1
        .split(')')
        .next()?;
    let name = |parameter: &str| {
        let untyped = parameter.split([':', '=']).next().unwrap_or(parameter);
        fold(untyped.split_whitespace().next_back().unwrap_or_default())
    };
    Some(list.split(',').map(name).collect::<Vec<_>>().join(","))
}
