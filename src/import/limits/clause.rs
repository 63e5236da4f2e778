//! What a sentence says about the inputs. It counts as read only if no word of weight is left over.

use super::formula::{Reference, Scope};
use super::meaning::Meaning;
use super::outline::InputOutline;
use super::phrases::{self, Marks, is_mark, pattern};
use super::prose::Sentence;
use super::quantity::{Amount, Fact, Quantity, Relation, SlotLevel};
use crate::text::is_hangul;
use crate::text::sentences::remark_length;
use regex_lite::Regex;
use std::sync::LazyLock;

const SIGNS: [char; 3] = ['<', '>', '='];

#[derive(Default)]
pub struct Reading {
    /// The sentence, as a reader of the page sees it.
    pub shown: String,
    pub facts: Vec<Fact>,
    /// Part of it may restrict the input and was not understood.
    pub is_unread: bool,
}

/// A sentence, or a piece of one, with the slots that it speaks of when it names none.
pub struct Passage {
    pub sentence: Sentence,
    pub focus: Vec<usize>,
    /// It gave the layout of stdin, so its other words describe the slots in focus.
    pub gives_layout: bool,
    /// That layout is a guess.
    pub is_guess: bool,
}

/// The state of reading one sentence.
struct ClauseReader<'a> {
    scope: Scope<'a>,
    bounded: &'a mut Vec<Quantity>,
    marks: Marks,
    korean: bool,
    gives_layout: bool,
    subject: Vec<Reference>,
    reading: Reading,
}

impl Passage {
    /// One that may speak of any of the slots.
    pub fn general(sentence: &Sentence, outline: &InputOutline) -> Self {
        let focus = (0..outline.slots.len()).collect();
        Self { sentence: sentence.clone(), focus, gives_layout: false, is_guess: false }
    }

    /// `bounded` is what other sentences bound. A bound whose subject is only described, such as
    /// "each person's weight", goes to something else.
    pub fn read(&self, outline: &InputOutline, bounded: &mut Vec<Quantity>) -> Reading {
        let Sentence { shown, text, marks } = &self.sentence;
        let mut reader = ClauseReader {
            scope: Scope { outline, focus: &self.focus },
            bounded,
            marks: marks.clone(),
            korean: text.contains(is_hangul),
            gives_layout: self.gives_layout,
            subject: Vec::new(),
            reading: Reading { shown: shown.clone(), ..Reading::default() },
        };
        let named = reader.with_names(text);
        let marked = reader.marks.apply("references", &named, reader.korean);
        reader.sentence(&marked, 0);
        let mut reading = reader.reading;
        reading.is_unread |= !reading.facts.iter().all(Fact::is_known);
        if reading.is_unread && reading.facts.is_empty() && phrases::says("answer", text) {
            reading.is_unread = phrases::says("insisting", text);
        }
        reading
    }
}

impl ClauseReader<'_> {
    /// Puts each input's name in place of the noun by which the page calls it.
    fn with_names(&self, text: &str) -> String {
        let mut text = format!(" {text}");
        let slots = &self.scope.outline.slots;
        let is_latest = |at: &usize| !slots[at + 1..].iter().any(|it| it.noun == slots[*at].noun);
        for at in self.scope.focus.iter().copied().chain((0..slots.len()).filter(is_latest)) {
            let Some(noun) = &slots[at].noun else { continue };
            let name = slots[at].name.clone() + &"[i]".repeat(slots[at].depth);
            for particle in
                ["은 ", "는 ", "의 길이", "의 최대 길이", " <", " =", "을 기준", "를 기준"]
            {
                text = text.replace(&format!(" {noun}{particle}"), &format!(" {name}{particle}"));
            }
        }
        text.trim().to_owned()
    }

    fn sentence(&mut self, text: &str, depth: usize) {
        static FORMULA: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"[-\w(|][-\w\[\]().,+*/^| ]*[<>=!][-\w\[\]().,+*/^|<>=! ]*[\w\])|]")
        });
        static JOINT: LazyLock<Regex> = LazyLock::new(|| pattern("(?:며|고|지만|는데)[, ]|;"));
        let text = text.trim().trim_end_matches('.');
        if self.formulas(text) {
            return;
        }
        // Remarks in brackets are read by themselves.
        let (mut outside, mut rest) = (String::new(), text);
        while let Some(span) = bracketed(rest).filter(|_| depth < 4) {
            let is_remark = rest[span.clone()].contains(SIGNS) || span.len() == text.len();
            outside += &rest[..if is_remark { span.start } else { span.end }];
            if is_remark {
                self.sentence(&rest[span.start + 1..span.end - 1], depth + 1);
            }
            rest = &rest[span.end..];
        }
        let mut text = outside + rest;
        if self.korean && text.contains(SIGNS) {
            let found: Vec<String> =
                FORMULA.find_iter(&text).map(|it| it.as_str().into()).collect();
            for formula in found {
                let is_conditional =
                    ["때", "경우", "라면", "이면", "또는"].iter().any(|it| text.contains(it));
                if !is_conditional && self.formulas(&formula) {
                    text = text.replacen(&formula, &self.marks.add("formula"), 1);
                }
            }
        }
        let text = self.marks.apply("predicates", &text, self.korean);
        JOINT.split(&text).for_each(|clause| self.clause(clause));
    }

    /// Reads text that is nothing but formulas.
    fn formulas(&mut self, text: &str) -> bool {
        let parts = text.split(';').flat_map(|part| part.split(" and "));
        let facts: Option<Vec<_>> = parts.map(|part| self.scope.formula(part)).collect();
        facts.map(|facts| self.reading.facts.extend(facts.concat())).is_some()
    }

    fn clause(&mut self, clause: &str) {
        let marks = self.marks.clone();
        let meaning = Meaning { marks: marks.within(clause) };
        let restricts = |text: &str| self.says("restricting", text);
        if meaning.is_empty() {
            let is_harmless =
                self.gives_layout || self.is_filler(clause) || self.says("harmless", clause.trim());
            let has_choices = meaning.all("quote").len() > 1;
            self.reading.is_unread |= restricts(clause) || !is_harmless || has_choices;
            if let Some((_, subject, _)) = self.subject_in(clause) {
                self.subject = subject;
            }
            return;
        }

        let (is_read, subject) = match self.subject_in(clause) {
            Some((before, subject, after)) => {
                let is_apposition = self.korean && !restricts(before);
                let is_described = self.gives_layout && !restricts(after);
                let is_before_read = is_apposition || self.is_filler(before);
                if !is_before_read && !self.korean {
                    self.reading.is_unread = true;
                    return;
                }
                (is_before_read && (is_described || self.is_filler(after)), subject)
            }
            None if !self.subject.is_empty() && self.is_filler(clause) => {
                (true, self.subject.clone())
            }
            None if self.gives_layout || self.is_filler(clause) => (
                !restricts(&clause.replace(is_mark, " ")),
                self.scope.references(meaning.usual_subject()),
            ),
            None if self.korean && !restricts(clause) => self.guess(clause, &meaning),
            None => (false, Vec::new()),
        };
        let facts = meaning.facts(&subject, self.scope).filter(|facts| !facts.is_empty());
        self.reading.is_unread |= !is_read || facts.is_none();
        self.reading.facts.extend(facts.into_iter().flatten());
        self.subject = subject;
    }

    fn says(&self, section: &str, text: &str) -> bool {
        phrases::says_in(section, text, self.korean)
    }

    fn is_filler(&self, text: &str) -> bool {
        let rest = Marks::default().apply("filler", text, self.korean);
        !rest.contains(|c: char| c.is_alphanumeric() || "<>=*".contains(c))
    }

    /// The first list of names that is the subject, with the text before and after it.
    fn subject_in<'t>(&self, clause: &'t str) -> Option<(&'t str, Vec<Reference>, &'t str)> {
        static LIST: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"{R}(?:(?:,? and |,? 그리고 |[과와] ?|, ?){R})*"));
        static NAME: LazyLock<Regex> = LazyLock::new(|| pattern("{R}"));
        for list in LIST.find_iter(clause) {
            let after = &clause[list.end()..];
            let names = NAME.find_iter(list.as_str()).map(|name| name.as_str().to_owned());
            let mut names: Vec<String> = names.filter(|name| name != "and").collect();
            let is_article = !self.korean
                && ["a", "A", "and"].contains(&list.as_str())
                && !after.starts_with(" is")
                && !after.trim_start().starts_with(is_mark);
            if is_article
                || (self.korean && after.starts_with(['의', '을', '를', '번', '개', '보']))
            {
                continue;
            }
            self.scope.share_suffix(&mut names);
            let found: Vec<Vec<Reference>> = names.iter().map(|name| self.subject(name)).collect();
            if found.iter().all(|references| !references.is_empty()) {
                return Some((&clause[..list.start()], found.concat(), after));
            }
        }
        None
    }

    fn subject(&self, name: &str) -> Vec<Reference> {
        match self.scope.alias(name) {
            Some(Amount::Of(Quantity::Length(place))) => vec![Reference { place, is_length: true }],
            Some(_) => Vec::new(),
            None => self.scope.references(name),
        }
    }

    /// For a subject such as "each person's weight": a thing of its kind that has no bound. It is
    /// sure if the statement introduces only that one with the same noun, and is otherwise the first.
    fn guess(&mut self, clause: &str, meaning: &Meaning) -> (bool, Vec<Reference>) {
        let slots = &self.scope.outline.slots;
        if meaning.usual_subject() == "TEXTS" {
            return (false, self.scope.references("TEXTS"));
        }
        let candidate = |&slot: &usize| {
            let (place, is_length) =
                (SlotLevel { slot, level: 0 }, meaning.counts() && slots[slot].levels() > 0);
            let quantity = if is_length { Quantity::Length(place) } else { Quantity::Value(slot) };
            ((is_length || slots[slot].is_numeric()) && !self.bounded.contains(&quantity))
                .then_some((quantity, Reference { place, is_length }))
        };
        let candidates = self.scope.focus.iter().filter_map(candidate);
        let candidates: Vec<_> = candidates.filter(|_| meaning.has_ceiling()).collect();
        let described = phrases::meanings("described", clause).pop().unwrap_or_default();
        let (noun, rest) = described.split_once(' ').unwrap_or_default();
        let counts_noun = |text: &str| {
            text.split(noun).skip(1).any(|after| phrases::says_in("tally", after, true))
        };
        let is_introduced = |(quantity, reference): &&(Quantity, Reference)| {
            let slot = &slots[quantity.slot()];
            // "The number of people" is a list's length, unless its items are such numbers.
            let fits = match reference.is_length {
                true => !counts_noun(&slot.introduction) && !clause.contains("각 "),
                false => slot.depth == 0 || (slot.depth == 1 && !counts_noun(clause)),
            };
            !noun.is_empty() && slot.introduction.contains(noun) && fits
        };
        let introduced: Vec<_> = candidates.iter().filter(is_introduced).collect();
        let is_sure = introduced.len() == 1 && self.is_filler(rest);
        let found = introduced.first().copied().or(candidates.first());
        self.bounded.extend(found.map(|it| it.0));
        (is_sure, found.map(|it| it.1).into_iter().collect())
    }
}

/// The first pair of round brackets, with all that is inside it.
fn bracketed(text: &str) -> Option<std::ops::Range<usize>> {
    let start = text.find('(')?;
    Some(start..start + remark_length(&text[start..])?)
}

/// The quantities that `facts` keep from growing.
pub fn capped(facts: &[Fact]) -> Vec<Quantity> {
    let capped = |fact: &Fact| match fact {
        Fact::Relate(left, Relation::Below | Relation::AtMost, _) => left.quantities(),
        Fact::Relate(left, Relation::Equal, right) => {
            [left.quantities(), right.quantities()].concat()
        }
        _ => Vec::new(),
    };
    facts.iter().flat_map(capped).collect()
}
