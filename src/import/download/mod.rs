//! Problems from their sites. Nothing else in thumbwar touches the network.

mod client;
mod curl;
mod leetcode;
mod programmers;

pub use client::Failure;

use super::Draft;
use crate::lang::Site;
use crate::model::{Diagnostic, Events, Mode};
use crate::sandbox::Cancel;
use crate::workspace::repository::Link;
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
        let site = Site::of_link(url);
        let id = Link::parse(url.trim()).map(|link| link.id).unwrap_or_default();
        let no_problem = |example: &str| {
            Diagnostic::at(
                url,
                "this is not the address of one problem",
                format!("Give one like {example}."),
            )
        };
        match site.map(|site| site.name.as_str()) {
            Some("programmers") if is_id(&id) => Ok(Self::ProgrammersId(id)),
            Some("programmers") => {
                Err(no_problem("https://school.programmers.co.kr/learn/courses/30/lessons/42842"))
            }
            Some("leetcode") if url.contains("/problems/") && is_slug(&id) => {
                Ok(Self::LeetCode { slug: Some(id), number: None })
            }
            Some("leetcode") => Err(no_problem("https://leetcode.com/problems/two-sum/")),
            name => Err(Diagnostic::at(
                url,
                "only Programmers and LeetCode problems can be downloaded",
                match name {
                    Some("baekjoon" | "swea") => {
                        "Paste the whole page into `thumbwar import -`, or import a saved copy of it."
                    }
                    _ => {
                        "Use `thumbwar import --listen`, or paste its examples into `thumbwar import -`."
                    }
                },
            )),
        }
    }

    /// `mode` is that of its solutions, as a site that takes a bare `solution` would call them.
    /// Sites share titles and numbers, so where the repository names no site, only a function is
    /// taken to be from Programmers.
    pub fn of(found: &Discovered, mode: Option<Mode>) -> Option<Self> {
        let id = found.id.clone().filter(|id| is_id(id));
        let by_title = found.title.clone().map(Self::ProgrammersTitle);
        match found.site.as_deref() {
            Some("leetcode") => {
                let slug = found.slug.clone().filter(|slug| is_slug(slug));
                let number = id.and_then(|id| id.parse().ok());
                (slug.is_some() || number.is_some()).then_some(Self::LeetCode { slug, number })
            }
            Some("programmers") => id.map(Self::ProgrammersId).or(by_title),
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

pub struct Downloader<'a> {
    client: Client<'a>,
    programmers: programmers::Catalog,
    leetcode: leetcode::Catalog,
    /// For each site, how many of the last problems in a row went wrong.
    surprises: HashMap<&'static str, usize>,
}

impl<'a> Downloader<'a> {
    pub fn new(cancel: &'a Cancel, events: &'a Events) -> Result<Self, Diagnostic> {
        let (programmers, leetcode, surprises) = Default::default();
        Ok(Self { client: Client::new(cancel, events)?, programmers, leetcode, surprises })
    }

    /// Whether the problem's site has failed so that nothing more should be asked of it.
    pub fn has_given_up(&self, wanted: &Wanted) -> bool {
        self.surprises.get(wanted.site()).is_some_and(|&count| count >= MOST_SURPRISES)
    }

    /// `origin` is what messages call the problem.
    pub fn download(&mut self, origin: &str, wanted: &Wanted) -> Result<Draft, Failure> {
        let client = &mut self.client;
        let outcome = match wanted {
            Wanted::ProgrammersId(id) => programmers::download(client, origin, id),
            Wanted::ProgrammersTitle(title) => (self.programmers.id_of(client, title))
                .and_then(|id| programmers::download(client, origin, &id.to_string())),
            Wanted::LeetCode { slug, number } => {
                leetcode::download(client, &mut self.leetcode, origin, slug.as_deref(), *number)
            }
        };
        let count = self.surprises.entry(wanted.site()).or_default();
        *count = match &outcome {
            Err(Failure::SiteDown(_)) => MOST_SURPRISES,
            Err(Failure::Unexpected(_)) => *count + 1,
            _ => 0,
        };
        outcome
    }
}
