//! The words that people file their solutions under.

use crate::model::Site;
use crate::text::{is_hangul, regex};
use regex_lite::Regex;
use std::collections::HashSet;
use std::sync::{LazyLock, OnceLock};

/// Words that are written with spaces between them.
pub struct WordList(&'static str, OnceLock<HashSet<&'static str>>);

impl WordList {
    pub const fn of(words: &'static str) -> Self {
        Self(words, OnceLock::new())
    }

    pub fn has(&self, word: &str) -> bool {
        self.1.get_or_init(|| self.0.split_whitespace().collect()).contains(word)
    }
}

/// Words that take a number, and say nothing of a problem or a person.
pub static COUNTERS: WordList = WordList::of(
    "level lv lev lesson lessons class step stage season round chapter ch part \
    bronze silver gold platinum diamond ruby unrated d tier 레벨 단계 브론즈 실버 골드 플래티넘 시즌",
);

/// Words that may stand before an id.
pub static ID_MARKS: WordList =
    WordList::of("no num problem prob pro solution sol main q p b s n 문제 번");

/// A name made of these alone is neither a problem's nor a member's.
static FILING: WordList = WordList::of(
    "src main solution solutions sol solve solved ac problem problems algorithm \
    algorithms algo study code codes coding test tests temp tmp new old final fail failed wrong \
    retry review again other another best first second efficiency practice copy ver version v \
    answer index app program source submit easy medium hard daily weekly members com org \
    java python py pypy cpp cc js javascript ts typescript kotlin kt rust golang swift csharp node \
    sql mysql oracle wa tle mle brute naive slow fast st nd rd th 문제 풀이 문제풀이 알고리즘 스터디 코드 복습 다시 실패 난이도별 유형별 \
    코딩테스트 코테 연습 연습문제 기출 기출문제 파이썬 자바 공통 개인 과제 월 일",
);

pub static TOPICS: WordList = WordList::of(
    "array arrays string strings hash table map stack queue deque heap sort \
    sorting search binary tree trees graph graphs greedy dp dynamic programming bfs dfs dijkstra \
    backtracking bruteforce force math simulation implementation two pointer pointers sliding \
    window linked list union find trie bit manipulation recursion breadth depth design divide \
    conquer and data structure structures 배열 문자열 해시 스택 큐 힙 정렬 탐색 완전탐색 완전 이분탐색 이분 \
    이진탐색 트리 그래프 그리디 탐욕법 동적계획법 백트래킹 브루트포스 수학 구현 시뮬레이션 투포인터 자료구조 재귀",
);

/// Folders of code that solves nothing.
pub static SUPPORT: WordList = WordList::of(
    "lib libs library util utils template templates script scripts tools 라이브러리 템플릿",
);

const SURNAMES: &str = "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진나엄원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국";

pub fn is_filing(word: &str) -> bool {
    FILING.has(word) || (word.len() > 1 && COUNTERS.has(word))
}

/// What a folder's name adds to the weeks in it, if it is a year, a month or a season.
pub fn period(name: &str) -> Option<String> {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    static NUMBERED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)^(?:20\d\d년?|\d\d? ?[년월기]|(?:season|시즌)[ _-]?\d\d?)$"));
    let is_month = |month: &str| name.len() > 2 && month.starts_with(&name.to_lowercase());
    match MONTHS.split(' ').position(is_month) {
        Some(month) => Some(format!("{:02}", month + 1)),
        None => NUMBERED.is_match(name).then(|| name.to_owned()),
    }
}

/// The site that a word stands for, even if it is a long name misspelt.
pub fn site_of(word: &str) -> Option<Site> {
    let is_near = |site: &&str| {
        word.get(..2) == site.get(..2) && word.len() >= 7 && strsim::levenshtein(word, site) <= 2
    };
    super::site_of(word)
        .or_else(|| super::site_of(["programmers", "baekjoon"].into_iter().find(is_near)?))
}

/// Three syllables, of which the first is a common surname.
pub fn is_korean_name(name: &str) -> bool {
    name.chars().count() == 3
        && name.chars().all(is_hangul)
        && name.starts_with(|first| SURNAMES.contains(first))
}

/// Whether a file of this name may hold a problem's page.
pub fn is_page(name: &str) -> bool {
    let extension = super::split_extension(name).1.to_lowercase();
    [".md", ".html", ".htm", ".prob"].contains(&extension.as_str())
        || name.ends_with("/testcases.txt")
}
