//! Links to problems, reduced to what stays the same however they are written.

use super::words::is_number;

/// From here up, an id can only be one of Programmers'.
pub const ONLY_PROGRAMMERS: u64 = 40_000;

/// Each site, with the words that people use for it in hosts and in folder names.
const SITES: [(&str, &[&str]); 13] = [
    (
        "programmers",
        &["programmers", "프로그래머스", "프그", "prgms", "pgms", "pgs", "pgm", "prg", "pg"],
    ),
    ("baekjoon", &["baekjoon", "acmicpc", "백준", "boj", "bj", "backjoon"]),
    ("swea", &["swea", "swexpertacademy", "swexpert"]),
    ("leetcode", &["leetcode", "리트코드", "leet"]),
    ("codeforces", &["codeforces", "코드포스"]),
    ("atcoder", &["atcoder", "앳코더"]),
    ("codility", &["codility", "코딜리티"]),
    ("algospot", &["algospot", "알고스팟"]),
    ("softeer", &["softeer", "소프티어"]),
    ("jungol", &["jungol", "정올"]),
    ("codetree", &["codetree", "코드트리"]),
    ("hackerrank", &["hackerrank", "해커랭크"]),
    ("codeup", &["codeup", "코드업"]),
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
pub fn site_of(word: &str) -> Option<&'static str> {
    SITES.iter().find(|(_, words)| words.contains(&word)).map(|&(site, _)| site)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub site: String,
    /// `67256`, `1700B` or `two-sum`; for a link of no known shape, its whole path and query.
    pub id: String,
}

impl Link {
    pub fn parse(url: &str) -> Option<Self> {
        let url = url.split_once("://").map_or(url, |(_, rest)| rest).split('#').next()?;
        let (host, rest) = url.split_once('/')?;
        let host = host.to_lowercase();
        let path: Vec<&str> = rest.split('?').next()?.split('/').collect();
        let site = match host.split('.').find_map(site_of) {
            Some(site) => site,
            None if path.contains(&"lessons") && !host.contains('.') => "programmers",
            None => host.trim_start_matches("www."),
        };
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
        (!id.is_empty()).then(|| Self { site: site.to_owned(), id })
    }

    /// The links in a text, in order. `lessons/67256` alone counts as one.
    pub fn all_in(text: &str) -> Vec<Self> {
        let is_part = |c: char| c.is_ascii_alphanumeric() || "/:.-_?=&%#~".contains(c);
        let link = |word: &str| {
            let word = word.trim_matches(|c: char| !c.is_ascii_alphanumeric());
            match word.split_once("lessons/") {
                Some((_, id)) if !word.contains('.') => Self::parse(&format!("_/lessons/{id}")),
                _ => Self::parse(word)
                    .filter(|link| word.contains("://") || site_of(&link.site).is_some()),
            }
        };
        text.split(|c| !is_part(c)).filter(|word| word.contains('/')).filter_map(link).collect()
    }
}
