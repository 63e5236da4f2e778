//! What one line of stdin holds, from the words that describe it.

use super::LayoutBuilder;
use crate::import::limits::outline::{Leaf, Slot, stem};
use crate::import::limits::phrases::{self, Marks, is_mark, pattern};
use crate::import::limits::quantity::Amount;
use regex_lite::Regex;
use std::sync::LazyLock;

/// A longer word in Latin letters is no name of a value.
const LONGEST_NAME: usize = 5;

pub enum Line {
    Values(Vec<Slot>),
    /// A slot for one item, and how many there are.
    List(Slot, Amount),
}

impl LayoutBuilder {
    pub(super) fn line(&mut self, text: &str, marks: &Marks) -> Option<Line> {
        let mark = |kind: &str| marks.argument_of(kind, text);
        let (words, is_alone) = (subject_of(text), mark("lines").is_none());
        if phrases::says("unusual", &words) {
            return None;
        }
        if let Some((name, count)) = mark("series").and_then(|it| it.split_once(' ')) {
            return Some(Line::List(Slot::new(name, Leaf::Int, 0, None), self.amount(count)?));
        }

        let (mut slots, is_indexed) = self.named(&words)?;
        let many = mark("many").filter(|it| is_alone && slots.len() == 1 && self.outline.has(it));
        let count = match mark("count").or(many) {
            Some(written) => Some(self.amount(written)?),
            None => None,
        };
        let number = |name: &str| Slot::new(name, Leaf::Int, 0, None);
        let line = match (count, slots.len()) {
            (Some(Amount::Number(count)), named) if count == named as i128 => Line::Values(slots),
            (Some(Amount::Number(count @ 1..=4)), 0) => Line::Values(
                ["a", "b", "c", "d"].into_iter().take(count as usize).map(number).collect(),
            ),
            (Some(count), 0 | 1) => Line::List(slots.pop().unwrap_or(number("a")), count),
            (Some(_), _) => return None,
            (None, 0) => self.unnamed(&words, is_alone)?,
            (None, 1) if is_indexed && is_alone => {
                let count = self.count.take()?;
                Line::List(slots.pop()?, self.amount(&count)?)
            }
            (None, _) => {
                if is_alone && phrases::says("counting", &words) {
                    self.count = Some(slots[0].name.clone());
                }
                Line::Values(slots)
            }
        };
        // Spaces stand between values, so one that is alone has lost its neighbours.
        let is_single = matches!(&line, Line::Values(slots) if slots.len() == 1);
        (!(is_single && phrases::says("separated", &words))).then_some(line)
    }

    /// The values that have new names, and whether any has a subscript. Nothing, if a list of names
    /// goes on with one that was not taken.
    fn named(&self, words: &str) -> Option<(Vec<Slot>, bool)> {
        static NAME: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?:([가-힣]+) ?)?(?:^|[^-+*/\w가-힣]?)\b([A-Za-z]\w*) ?(?:초)?(?:,|$|[이가과와](?:[^가-힣]|$|주어)|로 (?:이루|구성)|그리고)",
            )
        });
        static LISTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w, ?([A-Za-z]\w*)[에을를의]"));
        let (mut slots, mut is_indexed) = (Vec::<Slot>::new(), false);
        let is_new = |name: &str, slots: &[Slot]| {
            !self.outline.has(name)
                && slots.iter().all(|slot| slot.name != name)
                && name.len() <= LONGEST_NAME
        };
        for found in NAME.captures_iter(words) {
            let (noun, name) = (found.get(1).map_or("", |it| it.as_str()), bare(&found[2]));
            is_indexed |= name != &found[2];
            if is_new(name, &slots) {
                let leaf = kind_of(noun).unwrap_or(Leaf::Int);
                let noun = (leaf == Leaf::Text).then(|| noun.to_owned());
                slots.push(Slot { noun, ..Slot::new(name, leaf, 0, None) });
            }
        }
        let is_cut = LISTED.captures_iter(words).any(|found| is_new(bare(&found[1]), &slots));
        (!is_cut).then_some((slots, is_indexed))
    }

    /// With no names, the nouns must tell. `is_alone` means that the line does not repeat.
    fn unnamed(&mut self, words: &str, is_alone: bool) -> Option<Line> {
        let mut slots = nouns(words)?;
        let counts = slots.len() == 1 && (words.contains("개수가") || words.contains("의 수가"));
        match (&slots[..], self.count.clone()) {
            ([], _) => None,
            ([slot], Some(count)) if slot.leaf == Leaf::Int && !counts && is_alone => {
                self.is_guess = true;
                Some(Line::List(slots.pop()?, self.amount(&count)?))
            }
            _ => {
                self.is_guess |= slots.len() > 1;
                if counts && is_alone {
                    slots[0].name = self.outline.fresh("n");
                    self.count = Some(slots[0].name.clone());
                }
                Some(Line::Values(slots))
            }
        }
    }
}

/// The words before the verb, without remarks and marks.
fn subject_of(text: &str) -> String {
    static REMARK: LazyLock<Regex> = LazyLock::new(|| pattern(r" ?\((?:[^()]|\([^()]*\))*\)"));
    static VERB: LazyLock<Regex> =
        LazyLock::new(|| pattern("주어[진집지져][^는]|입력[된됩되]|들어[온옵오]|나[온옵]"));
    let text = phrases::rewrite("names", &REMARK.replace_all(text, ""));
    text[..VERB.find(&text).map_or(text.len(), |verb| verb.start())].replace(is_mark, " ")
}

/// `A_i` or `Ai` without its subscript.
fn bare(written: &str) -> &str {
    match stem(written) {
        name if name.len() == 2 && name.ends_with('i') => &name[..1],
        name => name,
    }
}

fn kind_of(noun: &str) -> Option<Leaf> {
    match phrases::says("text noun", noun) {
        true => Some(Leaf::Text),
        false => phrases::says("number noun", noun).then_some(Leaf::Int),
    }
}

/// A slot for each noun that is given. Nothing, if one is of no known kind.
fn nouns(words: &str) -> Option<Vec<Slot>> {
    static NOUN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"([가-힣]+?)들?(?:,|[이가과와](?: |$))"));
    let mut slots = Vec::new();
    for found in NOUN.captures_iter(words) {
        let (whole, noun) = (found[0].trim_end(), &found[1]);
        if let Some(leaf) = kind_of(noun) {
            let name = if leaf == Leaf::Text { "s" } else { "x" };
            slots.push(Slot { noun: Some(noun.to_owned()), ..Slot::new(name, leaf, 0, None) });
            continue;
        }
        // The first syllable of a word such as 길이 or 나이 is not a noun with a particle.
        let is_syllable = ["길", "나", "높", "넓"].contains(&noun);
        let is_given = whole.ends_with([',', '과', '와'])
            || (slots.is_empty() && words.trim_end().ends_with(whole));
        if is_given && !is_syllable && !words.contains("이루어진") {
            return None;
        }
    }
    Some(slots)
}
