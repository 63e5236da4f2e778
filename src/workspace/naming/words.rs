//! Names as runs of words, so that `키패드_누르기`, `키패드누르기` and `keypadPress` can be compared.

use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

pub struct Words<'a> {
    pub written: &'a str,
    /// The letters and digits alone, in lower case.
    pub folded: String,
    words: Vec<Word>,
}

struct Word {
    written: Range<usize>,
    folded: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Digit,
    Lower,
    Upper,
    /// A letter of a script without case, such as Hangul.
    Caseless,
}

impl<'a> Words<'a> {
    /// Splits at punctuation, between scripts, around numbers, and at the humps of camel case.
    pub fn new(text: &'a str) -> Self {
        let (mut folded, mut words) = (String::new(), Vec::<Word>::new());
        let mut before = None;
        for (at, c) in text.char_indices() {
            let (end, kind) = (at + c.len_utf8(), kind_of(c));
            if kind.is_some() {
                let start = folded.len();
                match c {
                    // Most names are all of these, which need no tables.
                    '\0'..='\x7f' | '가'..='힣' => folded.push(c.to_ascii_lowercase()),
                    _ => folded.extend(std::iter::once(c).nfkc().flat_map(char::to_lowercase)),
                }
                let continues = match (before, kind) {
                    (Some(Kind::Upper), Some(Kind::Upper)) => {
                        !text[end..].starts_with(char::is_lowercase)
                    }
                    (Some(Kind::Upper), Some(Kind::Lower)) => true,
                    _ => before == kind,
                };
                match words.last_mut().filter(|_| continues) {
                    Some(word) => (word.written.end, word.folded.end) = (end, folded.len()),
                    None => words.push(Word { written: at..end, folded: start..folded.len() }),
                }
            }
            before = kind;
        }
        Self { written: text, folded, words }
    }

    pub fn count(&self) -> usize {
        self.words.len()
    }

    /// Where a run of words is in the text that they came from.
    pub fn span(&self, run: Range<usize>) -> Range<usize> {
        self.words[run.start].written.start..self.words[run.end - 1].written.end
    }

    /// What stands between a word and the one before it.
    pub fn gap_before(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.words[before].written.end);
        &self.written
            [start..self.words.get(index).map_or(self.written.len(), |it| it.written.start)]
    }

    pub fn text(&self, index: usize) -> &str {
        &self.folded[self.words[index].folded.clone()]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.count()).map(|index| self.text(index))
    }

    /// Each run of whole words that spells `key`, which is already folded.
    pub fn find(&self, key: &str) -> impl Iterator<Item = Range<usize>> {
        let starts = self.words.iter().enumerate();
        starts
            .filter(move |(_, word)| self.folded[word.folded.start..].starts_with(key))
            .filter_map(move |(first, word)| {
                let end = word.folded.start + key.len();
                let last = self.words.binary_search_by_key(&end, |word| word.folded.end).ok()?;
                (last >= first).then_some(first..last + 1)
            })
    }
}

fn kind_of(c: char) -> Option<Kind> {
    match c {
        '가'..='힣' => Some(Kind::Caseless),
        _ if c.is_numeric() => Some(Kind::Digit),
        _ if c.is_lowercase() => Some(Kind::Lower),
        _ if c.is_uppercase() => Some(Kind::Upper),
        _ => c.is_alphabetic().then_some(Kind::Caseless),
    }
}

/// Lower-case letters and digits alone, by which names are compared.
pub fn fold(text: &str) -> String {
    Words::new(text).folded
}

/// `[1차] 비밀 지도` is `비밀 지도` to most people.
pub fn untagged(title: &str) -> Option<&str> {
    Some(title.strip_prefix(['[', '［'])?.split_once([']', '］'])?.1)
}

/// What stays the same however a title is typed.
pub fn title_key(title: &str) -> String {
    let key =
        untagged(title).map(fold).filter(|key| !key.is_empty()).unwrap_or_else(|| fold(title));
    // Signs alone tell `A+B` from `A-B`.
    let signs = title.chars().filter(|c| key.len() <= 3 && "+-*/×".contains(*c));
    key.chars().chain(signs).collect()
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A path without its extension, and the extension with its dot.
pub fn split_extension(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('.').filter(|&at| !path[at..].contains('/')).unwrap_or(path.len()))
}
