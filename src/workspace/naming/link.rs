//! Links to problems, reduced to what stays the same however they are written.

use super::words::is_number;
use crate::model::Site;

/// From here up, an id can only be one of Programmers'.
pub const ONLY_PROGRAMMERS: u64 = 40_000;

/// Each site, with the words that people use for it in hosts and in folder names.
const SITES: [(Site, &[&str]); 13] = [
    (
        Site::Programmers,
        &["programmers", "프로그래머스", "프그", "prgms", "pgms", "pgs", "pgm", "prg", "pg"],
    ),
    (Site::Baekjoon, &["baekjoon", "acmicpc", "백준", "boj", "bj", "backjoon"]),
    (Site::Swea, &["swea", "swexpertacademy", "swexpert"]),
    (Site::LeetCode, &["leetcode", "리트코드", "leet"]),
    (Site::Codeforces, &["codeforces", "코드포스"]),
    (Site::AtCoder, &["atcoder", "앳코더"]),
    (Site::Codility, &["codility", "코딜리티"]),
    (Site::Algospot, &["algospot", "알고스팟"]),
    (Site::Softeer, &["softeer", "소프티어"]),
    (Site::Jungol, &["jungol", "정올"]),
    (Site::Codetree, &["codetree", "코드트리"]),
    (Site::HackerRank, &["hackerrank", "해커랭크"]),
    (Site::CodeUp, &["codeup", "코드업"]),
];

/// Where a site keeps its problems.
pub struct Website {
    pub origin: &'static str,
    /// `{}` stands for a problem's id or slug.
    problem_path: &'static str,
}

impl Website {
    pub const PROGRAMMERS: Self = Self {
        origin: "https://school.programmers.co.kr",
        problem_path: "/learn/courses/30/lessons/{}",
    };
    pub const BAEKJOON: Self =
        Self { origin: "https://www.acmicpc.net", problem_path: "/problem/{}" };
    pub const LEETCODE: Self =
        Self { origin: "https://leetcode.com", problem_path: "/problems/{}/" };

    pub fn path(&self, id: &str) -> String {
        self.problem_path.replace("{}", id)
    }

    /// A problem's address. With no id it is the site's own, which still tells whose rules apply.
    pub fn url(&self, id: Option<&str>) -> String {
        format!("{}{}", self.origin, id.map_or("/".into(), |id| self.path(id)))
    }
}

/// The site that a lower-case word stands for.
pub fn site_of(word: &str) -> Option<Site> {
    SITES.iter().find(|(_, words)| words.contains(&word)).map(|&(site, _)| site)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Link {
    pub site: Option<Site>,
    /// Only for a site that is not known.
    pub host: Option<String>,
    /// `67256`, `1700B` or `two-sum`; for a link of no known shape, its whole path and query.
    pub id: String,
}

impl Link {
    pub fn parse(url: &str) -> Option<Self> {
        let url = url.split_once("://").map_or(url, |(_, rest)| rest).split('#').next()?;
        let (host, rest) = url.split_once('/')?;
        let host = host.to_lowercase();
        let path: Vec<&str> = rest.split('?').next()?.split('/').collect();
        let is_lesson = path.contains(&"lessons") && !host.contains('.');
        let site = host.split('.').find_map(site_of).or(is_lesson.then_some(Site::Programmers));
        let host = site.is_none().then(|| host.trim_start_matches("www.").to_owned());
        let is_marker =
            |part: &&str| ["lessons", "problem", "problems", "task", "tasks"].contains(part);
        let id = match path.iter().position(is_marker).map(|at| (&path[..at], &path[at + 1..])) {
            Some(([.., "contest" | "gym", contest], [index, ..]))
            | Some(([.., "problemset"], [contest, index, ..])) => format!("{contest}{index}"),
            // A short id, such as `A`, means something only within its contest.
            Some((_, [id, ..])) if is_number(id) || (id.len() > 2 && !id.contains('.')) => {
                (*id).to_owned()
            }
            _ => rest.trim_end_matches('/').to_owned(),
        };
        (!id.is_empty()).then_some(Self { site, host, id })
    }

    /// The links in a text, in order. `lessons/67256` alone counts as one.
    pub fn all_in(text: &str) -> Vec<Self> {
        let is_part = |c: char| c.is_ascii_alphanumeric() || "/:.-_?=&%#~".contains(c);
        let link = |word: &str| {
            let word = word.trim_matches(|c: char| !c.is_ascii_alphanumeric());
            match word.split_once("lessons/") {
                Some((_, id)) if !word.contains('.') => Self::parse(&format!("_/lessons/{id}")),
                _ => Self::parse(word).filter(|link| word.contains("://") || link.site.is_some()),
            }
        };
        text.split(|c| !is_part(c)).filter(|word| word.contains('/')).filter_map(link).collect()
    }
}
