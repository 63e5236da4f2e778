//! The wording that pages use, which phrases.toml lists, and how it is found in a sentence.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// phrases.toml says what each field means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phrasebook {
    pub other_sites: Vec<String>,
    pub call_names: Vec<String>,
    pub labels: BTreeMap<Label, Vec<String>>,
    pub spoken: Vec<Spoken>,
    pub prefix: Phrases,
    pub any_order: Phrases,
    pub asks_for_set: Phrases,
    pub asks_for_all: Phrases,
    pub fixed_order: Phrases,
    pub only_inner_order: Phrases,
    pub free_inner_order: Phrases,
    pub fixed_inner_order: Phrases,
    pub several: Phrases,
    pub several_arrangements: Phrases,
    pub another_answer: Phrases,
    pub tie_break: Phrases,
    pub random: Phrases,
    pub tolerance: Phrases,
    pub unsupported: Vec<UnsupportedKind>,
}

/// What starts a section of a page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    Example,
    Input,
    Output,
    Explanation,
    Notes,
    /// What follows is not the problem: a follow-up, or the rest of the site's page.
    End,
}

#[derive(Deserialize)]
pub struct Spoken {
    /// A literal. Without one, the answer is the number in the sentence.
    pub answer: Option<String>,
    #[serde(flatten)]
    pub phrases: Phrases,
}

#[derive(Deserialize)]
pub struct UnsupportedKind {
    pub reason: String,
    /// A design problem may use these words about the inside of its own class.
    #[serde(default)]
    pub only_functions: bool,
    #[serde(flatten)]
    pub phrases: Phrases,
}

pub fn get() -> &'static Phrasebook {
    static BOOK: LazyLock<Phrasebook> = LazyLock::new(|| {
        toml::from_str(include_str!("phrases.toml")).expect("phrases.toml is valid")
    });
    &BOOK
}

pub struct Sentence<'a> {
    pub text: &'a str,
    /// In lower case, without punctuation.
    words: Vec<String>,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Self { text, words: words.map(str::to_lowercase).collect() }
    }

    pub fn split(text: &'a str) -> impl Iterator<Item = Self> {
        crate::text::sentences::split(text)
            .map(Self::new)
            .filter(|sentence| !sentence.words.is_empty())
    }
}

/// The ways of saying one thing.
#[derive(Deserialize)]
pub struct Phrases {
    says: Vec<WordPattern>,
    /// A sentence with one of these says something else.
    #[serde(default)]
    unless: Vec<WordPattern>,
}

impl Phrases {
    pub fn is_in(&self, sentence: &Sentence) -> bool {
        let has = |phrases: &[WordPattern]| phrases.iter().any(|it| it.is_in(&sentence.words));
        has(&self.says) && !has(&self.unless)
    }
}

/// Runs of words, with any words between one run and the next.
#[derive(Deserialize)]
#[serde(from = "String")]
struct WordPattern(Vec<Vec<WordChoice>>);

struct WordChoice {
    /// Empty for any word.
    choices: Vec<String>,
    is_optional: bool,
}

impl From<String> for WordPattern {
    fn from(written: String) -> Self {
        let slot = |word: &str| {
            let choices = word.trim_end_matches('?').split('|').filter(|&choice| choice != "*");
            WordChoice {
                choices: choices.map(Into::into).collect(),
                is_optional: word.ends_with('?'),
            }
        };
        Self(written.split("...").map(|run| run.split_whitespace().map(slot).collect()).collect())
    }
}

impl WordPattern {
    fn is_in(&self, words: &[String]) -> bool {
        let after_each = self.0.iter().try_fold(words, |rest, run| {
            (0..rest.len()).find_map(|start| after(run, &rest[start..]))
        });
        after_each.is_some()
    }
}

/// The words that follow `run`, if they start with it.
fn after<'a>(run: &[WordChoice], words: &'a [String]) -> Option<&'a [String]> {
    let Some((slot, later)) = run.split_first() else { return Some(words) };
    let fits = words.first().is_some_and(|it| slot.choices.is_empty() || slot.choices.contains(it));
    let taken = fits.then(|| after(later, &words[1..])).flatten();
    taken.or_else(|| slot.is_optional.then(|| after(later, words)).flatten())
}
