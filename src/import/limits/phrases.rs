//! Applies the tables of phrases.txt. A mark that a phrase leaves takes one private-use character
//! in the text, so that no later phrase can read into it.

use super::sieve::Sieve;
use regex_lite::{Captures, Regex};
use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

const FIRST_MARK: u32 = 0xe000;
const MOST_MARKS: usize = 0x1800;
pub const REFERENCE: &str = r"[A-Za-z_]\w*(?:\[\w+\]|\.length|\.size)*";
const OPERAND: &str = r"-?\w(?:\w|\.\w|\[\w+\]|\^| ?[-+*/] ?\w)*";

struct Section {
    lines: Vec<&'static str>,
    /// Made when first used, since most pages need only some sections.
    phrases: OnceLock<Vec<Phrase>>,
}

/// One line of phrases.txt.
struct Phrase {
    written: &'static str,
    sieve: Sieve,
    /// Compiled when a text first passes the sieve.
    regex: OnceLock<Regex>,
    meaning: String,
}

static SECTIONS: LazyLock<HashMap<&str, Section>> = LazyLock::new(|| {
    let mut all: Vec<(&str, Vec<&str>)> = Vec::new();
    let lines = include_str!("phrases.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let name = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
        match (
            name.filter(|name| name.bytes().all(|b| b == b' ' || b.is_ascii_lowercase())),
            all.last_mut(),
        ) {
            (Some(name), _) => all.push((name, Vec::new())),
            (None, Some((_, lines))) => lines.push(line),
            (None, None) => {}
        }
    }
    let section = |(name, lines)| (name, Section { lines, phrases: OnceLock::new() });
    all.into_iter().map(section).collect()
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

impl Section {
    fn phrases(&self) -> &[Phrase] {
        let phrase = |line: &&'static str| {
            let (written, meaning) = line.split_once("  =>").unwrap_or((line, ""));
            let meaning = meaning.trim_start().replace("{SPACE}", " ");
            Phrase {
                written,
                sieve: Sieve::of(&expanded(written)),
                regex: OnceLock::new(),
                meaning,
            }
        };
        self.phrases.get_or_init(|| self.lines.iter().map(phrase).collect())
    }
}

impl Phrase {
    /// Its expression, unless that cannot match `text`.
    fn regex_for(&self, text: &str) -> Option<&Regex> {
        self.sieve.passes(text).then(|| self.regex.get_or_init(|| pattern(self.written)))
    }
}

pub fn is_korean(text: &str) -> bool {
    text.chars().any(|c| ('가'..='힣').contains(&c))
}

/// The phrases of the section `name`, and of its part for one language.
fn phrases(name: &str, korean: bool) -> impl Iterator<Item = &'static Phrase> {
    let own = format!("{name} {}", if korean { "ko" } else { "en" });
    [SECTIONS.get(name), SECTIONS.get(own.as_str())]
        .into_iter()
        .flatten()
        .flat_map(Section::phrases)
}

/// Whether a phrase of the section occurs in `text`.
pub fn says(section: &str, text: &str) -> bool {
    says_in(section, text, is_korean(text))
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
    phrases(section, is_korean(text)).filter_map(meaning).collect()
}

/// Applies a section that leaves no marks.
pub fn rewrite(section: &str, text: &str) -> String {
    Marks::default().apply(section, text, is_korean(text))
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
        for (name, section) in SECTIONS.iter() {
            assert!(!section.phrases().is_empty(), "{name}");
            section.phrases().iter().for_each(|phrase| drop(pattern(phrase.written)));
        }
    }
}
