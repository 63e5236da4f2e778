//! One folder's or file's name, taken apart: `[BOJ] week3_1260_DFS와 BFS` has a site, a week, an id
//! and one piece of free text.

use super::vocabulary::{self, COUNTERS, ID_MARKS, TOPICS, is_filing};
use super::{Words, is_number, site_of};
use crate::model::Site;
use std::ops::Range;

#[derive(Debug, Default)]
pub struct PathPart {
    pub site: Option<Site>,
    pub week: Option<String>,
    /// Without leading zeros.
    pub id: Option<String>,
    /// The id could as well be a date, such as `210712`.
    pub may_be_date: bool,
    /// What is left. Each piece may be a title or a member's name.
    pub pieces: Vec<String>,
    /// What is left, if it only names a technique, such as `Binary Search`.
    pub topic: Option<String>,
    /// The small numbers at the end, as in `3`, `mina-02` or `mina_1_2`.
    pub index: Option<String>,
    /// The number after a word such as `level`.
    pub level: Option<u32>,
}

impl PathPart {
    /// `site` is the one that the folders above name.
    pub fn new(name: &str, site: Option<Site>) -> Self {
        let words = Words::new(name);
        let is_taken = vec![false; words.count()];
        let mut parser = NameParser { words, is_taken };
        let mut part =
            Self { site: parser.take_site(site), week: parser.take_week(), ..Self::default() };
        part.level = parser.take_counters();
        // `B1260` is how groups tell Baekjoon's ids from `P42842`.
        if site.is_none() && parser.word(0) == "b" && parser.is_id(1, Some(Site::Baekjoon)) {
            part.site.get_or_insert(Site::Baekjoon);
        }
        if let Some(id) = parser.take_id(part.site.or(site)) {
            part.may_be_date = part.site.is_none() && is_short_date(&id);
            part.id = Some(id.trim_start_matches('0').to_owned());
        }
        let small = |at| Some(parser.word(at)).filter(|word| word.len() <= 2).and_then(number);
        let ending = (0..parser.is_taken.len()).rev().map_while(small);
        part.index = ending.map(|it| it.to_string()).reduce(|after, it| format!("{it}-{after}"));
        parser.take_ordinal();

        let free: Vec<usize> =
            (0..parser.is_taken.len()).filter(|&at| !parser.is_taken[at]).collect();
        for run in free.chunk_by(|a, b| a + 1 == *b) {
            let all = |is: &dyn Fn(&str) -> bool| run.iter().all(|&at| is(parser.word(at)));
            // A long number is someone's handle, and beside an id a number is a title.
            let is_noise = |word: &str| is_filing(word) || (is_number(word) && word.len() < 7);
            let written = parser.written(run[0]..run[run.len() - 1] + 1);
            if all(&is_noise) && !(part.id.is_some() && all(&is_number) && written.len() > 1) {
                continue;
            }
            match part.id.is_none() && all(&|word| is_noise(word) || TOPICS.has(word)) {
                true => part.topic = Some(written),
                false => part.pieces.push(written),
            }
        }
        part
    }
}

/// Takes the words of a name that have a known meaning, until only free text is left.
struct NameParser<'a> {
    words: Words<'a>,
    /// For each word, whether it has been explained.
    is_taken: Vec<bool>,
}

impl NameParser<'_> {
    /// Empty past the end, and for a word that is taken.
    fn word(&self, at: usize) -> &str {
        if self.is_taken.get(at) == Some(&false) { self.words.text(at) } else { "" }
    }

    fn take(&mut self, words: Range<usize>) {
        self.is_taken[words].fill(true);
    }

    /// The words as they were written, with the brackets that they open or close.
    fn written(&self, words: Range<usize>) -> String {
        let mut text = self.words.written[self.words.span(words)].to_owned();
        for (open, close) in [('[', ']'), ('(', ')'), ('［', '］'), ('（', '）')] {
            if text.find(close).is_some_and(|at| !text[..at].contains(open)) {
                text.insert(0, open);
            }
            if text.rfind(open).is_some_and(|at| !text[at..].contains(close)) {
                text.push(close);
            }
        }
        text.replace('\u{2005}', " ")
    }

    /// `outer` is the site that the folders above name.
    fn take_site(&mut self, outer: Option<Site>) -> Option<Site> {
        // In `boj/1261. 알고스팟`, a site's name is a problem's title.
        let is_numbered = self.is_id(0, None) && self.words.gap_before(1).starts_with(['.', ']']);
        if is_numbered
            && self.words.count() == 2
            && outer.is_some_and(|it| site_of(self.word(1)) != Some(it))
        {
            return None;
        }
        let mut sites = Vec::new();
        // Only LeetCode's problems are filed as `Easy_55`.
        if ["easy", "medium", "hard"].contains(&self.word(0)) && is_number(self.word(1)) {
            self.take(0..1);
            sites.push(Site::LeetCode);
        }
        for at in 0..self.is_taken.len() {
            // `LeetCode` and `SW Expert Academy` are several words.
            let (mut joined, mut site) = (self.word(at).to_owned(), None);
            for end in at + 1..=at + 3 {
                let found =
                    if end == at + 1 { vocabulary::site_of(&joined) } else { site_of(&joined) };
                site = found.map(|found| (found, end)).or(site);
                if joined.is_empty() || self.word(end).is_empty() {
                    break;
                }
                joined += self.word(end);
            }
            if let Some((site, end)) = site {
                self.take(at..end);
                sites.push(site);
            }
        }
        sites.first().copied().filter(|first| sites.iter().all(|site| site == first))
    }

    fn take_week(&mut self) -> Option<String> {
        let small = |word: &str| number(word).filter(|_| word.len() <= 3);
        for at in 0..self.is_taken.len() {
            let [first, second, third] = [at, at + 1, at + 2].map(|at| self.word(at));
            let is_year =
                matches!(first.len(), 2 | 4) && matches!(number(first), Some(15..40 | 2015..2040));
            let is_day = matches!((small(second), small(third)), (Some(1..=12), Some(1..=31)));
            let (label, length) = match (first, second) {
                ("week" | "weeks" | "wk" | "w", count)
                | (count, "주차" | "주" | "회차" | "week")
                    if small(count).is_some() =>
                {
                    (format!("Week {}", small(count)?), 2)
                }
                ("day", count) | (count, "일차") if small(count).is_some() => {
                    (format!("Day {}", small(count)?), 2)
                }
                (month, "월") if small(month).is_some() && small(third).is_some() => {
                    let length = if self.word(at + 3).is_empty() { 3 } else { 4 };
                    (self.written(at..at + length), length)
                }
                _ if is_year && is_day => (self.written(at..at + 3), 3),
                _ if first.len() == 8 && first.starts_with("20") && is_short_date(&first[2..]) => {
                    (first.to_owned(), 1)
                }
                _ => continue,
            };
            self.take(at..at + length);
            return Some(label);
        }
        None
    }

    /// `level 2` or `3단계`, at the start or after other filing.
    fn take_counters(&mut self) -> Option<u32> {
        let mut level = None;
        for at in 0..self.is_taken.len() {
            let is_small = |word: &str| is_number(word) && word.len() <= 2;
            let (first, second) = (self.word(at), self.word(at + 1));
            let is_early = (0..at).all(|at| self.word(at).is_empty() || is_filing(self.word(at)));
            if is_early
                && ((COUNTERS.has(first) && is_small(second))
                    || (is_small(first) && second == "단계"))
            {
                level = number(first).or(number(second));
                self.take(0..at + 2);
            }
        }
        level
    }

    /// The `01.` of `01. 카펫`.
    fn take_ordinal(&mut self) {
        let word = self.word(0);
        let is_padded = word.starts_with('0') && word.len() > 1;
        if is_number(word)
            && word.len() <= 3
            && (is_padded || self.words.gap_before(1).starts_with('.'))
        {
            self.take(0..1);
        }
    }

    fn take_id(&mut self, site: Option<Site>) -> Option<String> {
        let at = (0..self.is_taken.len()).find(|&at| self.is_id(at, site))?;
        let mut id = self.word(at).to_owned();
        let has_mark = at > 0 && ID_MARKS.has(self.word(at - 1));
        let letter = self.word(at + 1);
        let has_letter = site == Some(Site::Codeforces) && letter.len() == 1;
        if has_letter {
            id += &letter.to_uppercase();
        }
        let has_suffix = has_letter || letter == "번";
        self.take(at - usize::from(has_mark)..at + 1 + usize::from(has_suffix));
        Some(id)
    }

    fn is_id(&self, at: usize, site: Option<Site>) -> bool {
        let (word, next) = (self.word(at), self.word(at + 1));
        let Some(value) = number(word).filter(|&value| value > 0 && word.len() <= 6) else {
            return false;
        };
        let before = at.checked_sub(1).map_or("", |before| self.word(before));
        let is_first = (0..at).all(|at| self.word(at).is_empty() || ID_MARKS.has(self.word(at)));
        // `mina0702` is a handle, `시험202006` has a month, and `0100-0199` is a range of ids.
        let is_glued = self.words.gap_before(at).is_empty()
            && before.starts_with(|c: char| c.is_ascii_alphabetic())
            && !ID_MARKS.has(before);
        let is_range = |other: &str, gap: &str| {
            is_number(other) && other.len() == word.len() && matches!(gap, "-" | "~")
        };
        if is_glued
            || next == "년"
            || (self.words.gap_before(at).is_empty()
                && !before.is_empty()
                && !ID_MARKS.has(before)
                && (201_001..=203_912).contains(&value))
            || is_range(before, self.words.gap_before(at))
            || (!next.is_empty() && is_range(next, self.words.gap_before(at + 1)))
        {
            return false;
        }
        let is_english = self.words.written.is_ascii() && !next.is_empty();
        let is_slug = is_english
            && self.words.gap_before(at + 1) == "-"
            && !self.words.written.contains(char::is_uppercase);
        match value {
            // `3Sum` and `01 Matrix` are titles.
            _ if site == Some(Site::LeetCode) => {
                (is_first || (value > 99 && next.is_empty() && self.words.gap_before(at) == "_"))
                    && word.len() <= 4
                    && (next.is_empty() || !self.words.gap_before(at + 1).is_empty())
            }
            _ if word.starts_with('0') => {
                is_first && word.len() == 4 && (is_english || next.is_empty())
            }
            ..1000 => is_first && (is_slug || (site == Some(Site::Codeforces) && next.len() == 1)),
            2010..2040 => {
                is_first
                    && (matches!(
                        site,
                        Some(
                            Site::Baekjoon
                                | Site::Swea
                                | Site::Codeforces
                                | Site::Jungol
                                | Site::CodeUp
                        )
                    ) || is_slug)
            }
            _ => true,
        }
    }
}

fn number(word: &str) -> Option<u32> {
    word.parse().ok()
}

/// `210712`, or `0712`.
fn is_short_date(digits: &str) -> bool {
    let field = |at: usize| digits.get(at..at + 2).and_then(number);
    match digits.len() {
        4 => matches!((field(0), field(2)), (Some(1..=9), Some(1..=31))),
        6 => matches!((field(0), field(2), field(4)), (Some(19..40), Some(1..=12), Some(1..=31))),
        _ => false,
    }
}
