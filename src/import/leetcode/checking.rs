//! How a page's answers are to be checked, from its wording and the form of its examples.
//!
//! A comparison is loosened only where the page frees it. Where the page leaves doubt, an answer
//! that differs is not ruled on, so that neither a WA nor an AC is a guess.

use super::literals;
use super::phrases::{self, Phrases, Sentence};
use super::samples::Samples;
use super::sections::Sections;
use crate::text;
use crate::value::{Type, Value};
use regex_lite::Regex;
use std::sync::LazyLock;

/// Pages round their answers to five decimals, so an answer may be this far from the true one.
const ROUNDING: f64 = 5e-6;
/// A page with fewer words than this before its examples has no statement.
const STATEMENT_WORDS: usize = 8;
/// How Chinese pages say "any" and "random". Their sentences are not read further.
const CHINESE_DOUBTS: [&str; 6] = ["任意", "任何", "任一", "随机", "也是", "也可以"];

/// `10^-5`, `1e-5`, and `10-5` as it is when copied from a browser.
static SMALL_POWER: LazyLock<Regex> =
    LazyLock::new(|| text::regex(r"\b(?:10\^?\(?|1e)[-−](\d\d?)\b"));

pub struct Wording<'a> {
    /// The statement and the notes.
    rules: Vec<Sentence<'a>>,
    explanations: Vec<Sentence<'a>>,
    is_understood: bool,
}

/// Which order in a returned list is free.
#[derive(Clone, Copy, Default)]
struct Order {
    compare: Option<&'static str>,
    /// More of it may be free than `compare` says.
    is_unsure: bool,
}

impl<'a> Wording<'a> {
    pub fn of(sections: &Sections<'a>) -> Self {
        let rules = [sections.statement, sections.notes].into_iter().flat_map(Sentence::split);
        let explanations = sections.examples.iter().map(|example| example.explanation);
        let is_english = |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_chinese = |c: &char| ('\u{4e00}'..='\u{9fff}').contains(c);
        let words = sections.statement.split_whitespace().filter(is_english).count();
        Self {
            rules: rules.collect(),
            explanations: explanations.flat_map(Sentence::split).collect(),
            is_understood: words >= STATEMENT_WORDS
                && sections.statement.chars().filter(is_chinese).count() < words,
        }
    }

    /// Why no solution can be run, if none can.
    pub fn unsupported(&self, samples: &Samples) -> Option<&'static str> {
        let kinds = phrases::get().unsupported.iter();
        let mut possible = kinds.filter(|kind| !kind.only_functions || samples.class.is_none());
        possible.find(|kind| self.states(&kind.phrases)).map(|kind| kind.reason.as_str())
    }

    /// The keys of problem.toml.
    pub fn keys(&self, samples: &Samples) -> Vec<(&'static str, toml::Value)> {
        let order = self.order(samples);
        let keys = [
            ("prefix", samples.is_prefix.then(|| true.into())),
            ("compare", order.compare.map(Into::into)),
            ("unsure_order", order.is_unsure.then(|| true.into())),
            ("tolerance", self.tolerance(samples).map(Into::into)),
            ("unchecked", self.unchecked(samples, order).map(Into::into)),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    fn states(&self, phrases: &Phrases) -> bool {
        self.rules.iter().any(|sentence| phrases.is_in(sentence))
    }

    fn sentences(&self) -> impl Iterator<Item = &Sentence<'a>> {
        self.rules.iter().chain(&self.explanations)
    }

    fn order(&self, samples: &Samples) -> Order {
        let book = phrases::get();
        let unsure = |is_unsure| Order { compare: None, is_unsure };
        let levels = samples.answers().map(depth).max();
        if samples.class.is_some() {
            // Pages seldom say whether the order in one call's list matters.
            return unsure(levels > Some(1) && !self.states(&book.fixed_order));
        }
        if levels == Some(0) {
            return Order::default();
        }
        if !self.is_understood {
            return unsure(true);
        }
        let freeing = self.sentences().find(|sentence| book.any_order.is_in(sentence));
        if freeing.is_none() {
            if samples.is_prefix || self.states(&book.fixed_order) {
                return Order::default();
            } else if !self.states(&book.asks_for_set) {
                return unsure(self.states(&book.asks_for_all));
            }
        }
        let is_fixed_inside = || samples.answers().any(has_rearranged_items);
        let (compare, is_unsure) = if levels == Some(1) || is_fixed_inside() {
            ("unordered", false)
        } else if freeing.is_some_and(|sentence| book.only_inner_order.is_in(sentence)) {
            ("unordered-inner", false)
        } else if self.states(&book.free_inner_order) {
            ("unordered-all", false)
        } else {
            ("unordered", !self.states(&book.fixed_inner_order))
        };
        Order { compare: Some(compare), is_unsure }
    }

    fn tolerance(&self, samples: &Samples) -> Option<f64> {
        samples.answers().find(|answer| has_float(answer))?;
        let stated = self.rules.iter().filter(|sentence| phrases::get().tolerance.is_in(sentence));
        let power = stated.filter_map(|sentence| SMALL_POWER.captures(sentence.text)).next()?;
        let bound: f64 = format!("1e-{}", &power[1]).parse().ok()?;
        let widened = || format!("{:.1e}", bound + ROUNDING).parse().ok();
        if bound < ROUNDING { widened() } else { Some(bound) }
    }

    /// Why an answer that differs may still be right.
    fn unchecked(&self, samples: &Samples, order: Order) -> Option<&'static str> {
        let book = phrases::get();
        let is_design = samples.class.is_some();
        if is_design && self.states(&book.random) {
            return Some("the results are random");
        }
        // There is no choosing between true and false.
        let first = samples.answers().next().filter(|first| !matches!(first, Value::Bool(_)))?;
        let is_doubtful = |it: &Sentence| CHINESE_DOUBTS.iter().any(|word| it.text.contains(word));
        if self.sentences().any(is_doubtful) {
            return Some("the page is not in English, and may allow several right answers");
        }
        let says = |phrases: &Phrases| self.sentences().any(|sentence| phrases.is_in(sentence));
        // An order that is free inside a string, or in one call's result, is no list's to ignore.
        let is_string = matches!(first, Value::Str(_));
        let has_free_part = (is_design || is_string) && says(&book.any_order);
        let has_arrangements = !is_design
            && first.length().is_some()
            && !self.states(&book.tie_break)
            && (says(&book.several_arrangements) || self.shows_another_answer(samples, order));
        // The explanation of a number speaks of the ways to reach it.
        let is_stated = if is_design { says(&book.several) } else { self.states(&book.several) };
        (is_stated || has_free_part || has_arrangements)
            .then_some("the page allows several right answers")
    }

    /// Whether the page calls a value right that the comparison would refuse.
    fn shows_another_answer(&self, samples: &Samples, order: Order) -> bool {
        let normal =
            |value: &Value| if order.compare.is_some() { sorted(value) } else { value.clone() };
        let answers: Vec<Value> = samples.answers().map(normal).collect();
        let is_another = |value: Value| {
            answers.iter().any(|answer| depth(answer) == depth(&value))
                && !answers.contains(&normal(&value))
        };
        let shows = self.sentences().filter(|it| phrases::get().another_answer.is_in(it));
        shows.flat_map(|sentence| literals::all_in(sentence.text)).any(is_another)
    }
}

fn depth(value: &Value) -> usize {
    Type::of(value).depth()
}

fn has_float(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(has_float),
        _ => matches!(value, Value::Float(_)),
    }
}

fn sorted(value: &Value) -> Value {
    value.sorted(0..usize::MAX)
}

/// Whether two items differ only in their own order, which proves that it matters.
fn has_rearranged_items(answer: &Value) -> bool {
    let Value::List(items) = answer else { return false };
    let kinds = |spell: fn(&Value) -> String| {
        items.iter().map(spell).collect::<std::collections::HashSet<_>>().len()
    };
    kinds(|item| sorted(item).to_string()) < kinds(Value::to_string)
}
