//! Problems from their sites. Nothing else in thumbwar touches the network.

mod client;
mod curl;
mod leetcode;
mod programmers;

use super::Draft;
use crate::model::{Diagnostic, Events, Mode, Site};
use crate::sandbox::Cancel;
use crate::workspace::naming::Link;
use crate::workspace::survey::Discovered;
use client::Client;
use std::collections::HashMap;

pub const PASTE: &str =
    "Open it in a browser, copy the whole page, and paste it into `thumbwar import -`.";
/// A site that sends something unexpected this many times in a row is left alone.
const MOST_SURPRISES: usize = 5;

/// A problem to download, by whatever is known of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    ProgrammersId(String),
    ProgrammersTitle(String),
    LeetCode { slug: Option<String>, number: Option<u32> },
}

impl Wanted {
    /// Whether a source that the user gave is an address and not a path.
    pub fn is_address(source: &str) -> bool {
        let host = source.split('/').next().unwrap_or_default();
        source.contains("://")
            || (Site::of_link(host).is_some() && !std::path::Path::new(source).exists())
    }

    pub fn at(url: &str) -> Result<Self, Diagnostic> {
        const NO_PROBLEM: &str = "this is not the address of one problem";
        const OTHER_SITE: &str = "only Programmers and LeetCode problems can be downloaded";
        let id = Link::parse(url.trim()).map(|link| link.id).unwrap_or_default();
        let (cause, step) = match Site::of_link(url) {
            Some(Site::Programmers) if is_id(&id) => return Ok(Self::ProgrammersId(id)),
            Some(Site::LeetCode) if url.contains("/problems/") && is_slug(&id) => {
                return Ok(Self::LeetCode { slug: Some(id), number: None });
            }
            Some(Site::Programmers) => (
                NO_PROBLEM,
                "Give one like https://school.programmers.co.kr/learn/courses/30/lessons/42842.",
            ),
            Some(Site::LeetCode) => {
                (NO_PROBLEM, "Give one like https://leetcode.com/problems/two-sum/.")
            }
            Some(Site::Baekjoon | Site::Swea) => (
                OTHER_SITE,
                "Paste the whole page into `thumbwar import -`, or import a saved copy of it.",
            ),
            _ => (
                OTHER_SITE,
                "Use `thumbwar import --listen`, or paste its examples into `thumbwar import -`.",
            ),
        };
        Err(Diagnostic::at(url, cause, step))
    }

    /// `mode` is that of its solutions, as a site that takes a bare `solution` would call them.
    /// Sites share titles and numbers, so where the repository names no site, only a function is
    /// taken to be from Programmers.
    pub fn of(found: &Discovered, mode: Option<Mode>) -> Option<Self> {
        let id = found.id.clone().filter(|id| is_id(id));
        let by_title = found.title.clone().map(Self::ProgrammersTitle);
        match found.site {
            Some(Site::LeetCode) => {
                let slug = found.slug.clone().filter(|slug| is_slug(slug));
                let number = id.and_then(|id| id.parse().ok());
                (slug.is_some() || number.is_some()).then_some(Self::LeetCode { slug, number })
            }
            Some(Site::Programmers) => id.map(Self::ProgrammersId).or(by_title),
            None if mode == Some(Mode::Function) => {
                by_title.or(id.filter(|id| id.len() >= 5).map(Self::ProgrammersId))
            }
            _ => None,
        }
    }

    fn site(&self) -> &'static str {
        match self {
            Self::ProgrammersId(_) | Self::ProgrammersTitle(_) => "Programmers",
            Self::LeetCode { .. } => "LeetCode",
        }
    }
}

fn is_id(id: &str) -> bool {
    (1..=12).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_slug(slug: &str) -> bool {
    !slug.is_empty()
        && slug.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// Why a problem was not downloaded.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Cancelled,
    /// The site has no such problem, or keeps it from those who are not logged in.
    Unavailable(String),
    /// The problem was found, but cannot be imported. Pasting it would not help.
    Unusable(String),
    /// The site refused, or sent something unexpected. It may do the same for every problem.
    Unexpected(String),
    /// The connection broke or timed out, so another try may work.
    NoAnswer(String),
    /// It is no use to ask this site for anything else now.
    SiteDown(String),
}

impl Failure {
    fn changed_layout(missing: &str) -> Self {
        Self::Unexpected(format!("the reply has no {missing}; the site's layout may have changed"))
    }

    fn no_such_problem() -> Self {
        Self::Unavailable("the site has no such problem".into())
    }

    fn login() -> Self {
        Self::Unavailable("the site asks for a login, and thumbwar never logs in".into())
    }
}

pub struct Downloader<'a> {
    client: Client<'a>,
    /// The sites' lists of their problems, each fetched when it is first needed.
    lessons: Option<Vec<programmers::Lesson>>,
    slugs: Option<HashMap<u64, String>>,
    /// For each site, how many of the last problems in a row went wrong.
    surprises: HashMap<&'static str, usize>,
}

impl<'a> Downloader<'a> {
    pub fn new(cancel: &'a Cancel, events: &'a Events) -> Result<Self, Diagnostic> {
        let client = Client::new(cancel, events)?;
        Ok(Self { client, lessons: None, slugs: None, surprises: HashMap::new() })
    }

    /// Whether the problem's site has failed so that nothing more should be asked of it.
    pub fn has_given_up(&self, wanted: &Wanted) -> bool {
        self.surprises.get(wanted.site()).is_some_and(|&count| count >= MOST_SURPRISES)
    }

    /// `origin` is what messages call the problem.
    pub fn download(&mut self, origin: &str, wanted: &Wanted) -> Result<Draft, Failure> {
        let outcome = match wanted {
            Wanted::ProgrammersId(id) => self.lesson(id),
            Wanted::ProgrammersTitle(title) => {
                self.lesson_id(title).and_then(|id| self.lesson(&id.to_string()))
            }
            Wanted::LeetCode { slug, number } => self.question(slug.as_deref(), *number),
        };
        let count = self.surprises.entry(wanted.site()).or_default();
        *count = match &outcome {
            Err(Failure::SiteDown(_)) => MOST_SURPRISES,
            Err(Failure::Unexpected(_)) => *count + 1,
            _ => 0,
        };
        outcome.map(|draft| Draft { origin: origin.to_owned(), ..draft })
    }
}
