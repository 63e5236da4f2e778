//! Applies the tables of phrases.txt. A mark that a phrase leaves takes one private-use character
//! in the text, so that no later phrase can read into it.

use super::sieve::Sieve;
use crate::text::is_hangul;
use regex_lite::{Captures, Regex};
use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

const FIRST_MARK: u32 = 0xe000;
const MOST_MARKS: usize = 0x1800;
const REFERENCE: &str = r"[A-Za-z_]\w*(?:\[\w+\]|\.length|\.size)*";
const OPERAND: &str = r"-?\w(?:\w|\.\w|\[\w+\]|\^| ?[-+*/] ?\w)*";

/// One line of phrases.txt. Most pages need few of them, so each is prepared when first used.
#[derive(Default)]
struct Phrase {
    written: &'static str,
    meaning: String,
    sieve: OnceLock<Sieve>,
    regex: OnceLock<Regex>,
}

static SECTIONS: LazyLock<HashMap<&str, Vec<Phrase>>> = LazyLock::new(|| {
    let (mut sections, mut section) = (HashMap::<_, Vec<_>>::new(), "");
    let lines = include_str!("phrases.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let name = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
        if let Some(name) =
            name.filter(|it| it.bytes().all(|b| b == b' ' || b.is_ascii_lowercase()))
        {
            section = name;
            continue;
        }
        let (written, meaning) = line.split_once("  =>").unwrap_or((line, ""));
        let meaning = meaning.trim_start().replace("{SPACE}", " ");
        sections.entry(section).or_default().push(Phrase { written, meaning, ..Phrase::default() });
    }
    sections
});

/// A pattern of ours, in which `{E}` and the like stand for what phrases.txt says they do.
pub fn pattern(written: &str) -> Regex {
    Regex::new(&expanded(written)).expect("a test compiles every phrase")
}

fn expanded(written: &str) -> String {
    (written.replace("{E}?", &format!("{OPERAND}?")).replace("{E}", OPERAND))
        .replace("{R}", REFERENCE)
        .replace("{N}", r"-?\d+")
        .replace("{M}", "[\u{e000}-\u{f7ff}]")
        .replace("{P}", r"[^\w가-힣]")
}

impl Phrase {
    /// Its expression, unless that cannot match `text`.
    fn regex_for(&self, text: &str) -> Option<&Regex> {
        let sieve = self.sieve.get_or_init(|| Sieve::of(&expanded(self.written)));
        sieve.passes(text).then(|| self.regex.get_or_init(|| pattern(self.written)))
    }
}

/// The phrases of the section `name`, and of its part for one language.
fn phrases(name: &str, korean: bool) -> impl Iterator<Item = &'static Phrase> {
    let own = format!("{name} {}", if korean { "ko" } else { "en" });
    [SECTIONS.get(name), SECTIONS.get(own.as_str())].into_iter().flatten().flatten()
}

/// Whether a phrase of the section occurs in `text`.
pub fn says(section: &str, text: &str) -> bool {
    says_in(section, text, text.contains(is_hangul))
}

/// The same, for a piece of a sentence, which may be too short to show its language.
pub fn says_in(section: &str, text: &str, korean: bool) -> bool {
    phrases(section, korean).any(|it| it.regex_for(text).is_some_and(|it| it.is_match(text)))
}

/// The meaning of each phrase of the section that occurs in `text`.
pub fn meanings(section: &str, text: &str) -> Vec<String> {
    let meaning = |phrase: &Phrase| {
        let mut meaning = String::new();
        phrase.regex_for(text)?.captures(text)?.expand(&phrase.meaning, &mut meaning);
        Some(meaning)
    };
    phrases(section, text.contains(is_hangul)).filter_map(meaning).collect()
}

/// Applies a section that leaves no marks.
pub fn rewrite(section: &str, text: &str) -> String {
    Marks::default().apply(section, text, text.contains(is_hangul))
}

pub fn is_mark(c: char) -> bool {
    (FIRST_MARK..FIRST_MARK + MOST_MARKS as u32).contains(&c.into())
}

/// The marks of one sentence.
#[derive(Clone, Default)]
pub struct Marks(Vec<String>);

impl Marks {
    pub fn add(&mut self, mark: &str) -> String {
        if self.0.len() == MOST_MARKS {
            return "?".to_owned();
        }
        self.0.push(mark.to_owned());
        char::from_u32(FIRST_MARK + self.0.len() as u32 - 1).into_iter().collect()
    }

    /// The kind and the argument of the mark that `c` stands for.
    pub fn get(&self, c: char) -> Option<(&str, &str)> {
        let mark = self.0.get(u32::from(c).checked_sub(FIRST_MARK)? as usize)?;
        Some(mark.split_once(' ').unwrap_or((mark, "")))
    }

    pub fn within(&self, text: &str) -> Vec<(&str, &str)> {
        text.chars().filter_map(|c| self.get(c)).collect()
    }

    /// That of the first mark of this kind in `text`.
    pub fn argument_of(&self, kind: &str, text: &str) -> Option<&str> {
        self.within(text).into_iter().find(|mark| mark.0 == kind).map(|mark| mark.1)
    }

    /// Rewrites `text` with each phrase of the section in turn.
    pub fn apply(&mut self, section: &str, text: &str, korean: bool) -> String {
        static MARK: LazyLock<Regex> = LazyLock::new(|| pattern("«([^»]*)»"));
        let mut text = text.to_owned();
        for phrase in phrases(section, korean) {
            let Some(regex) = phrase.regex_for(&text) else { continue };
            text = regex.replace_all(&text, phrase.meaning.as_str()).into_owned();
            if text.contains('«') {
                text = MARK.replace_all(&text, |found: &Captures| self.add(&found[1])).into_owned();
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_compiles() {
        assert!(SECTIONS.len() > 20 && !SECTIONS.contains_key(""));
        SECTIONS.values().flatten().for_each(|phrase| drop(pattern(phrase.written)));
    }
}
