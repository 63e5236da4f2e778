//! What a statement takes for granted, as in "given a sorted array". Pages often leave it out of
//! their limits.

use super::clause::{Passage, Reading};
use super::outline::InputOutline;
use super::phrases;
use super::prose::Sentence;
use super::quantity::{Fact, Relation};

/// Adds a reading for each premise of `sentence` that `readings` do not cover yet.
pub fn read(outline: &InputOutline, sentence: &Sentence, readings: &mut Vec<Reading>) {
    let Some(premise) = phrases::meanings("premise", &sentence.text).into_iter().next() else {
        return;
    };
    for meaning in phrases::meanings("implied", &premise) {
        let (keys, limit) = meaning.split_once(':').unwrap_or((&meaning, ""));
        let mut facts = readings.iter().flat_map(|reading| &reading.facts);
        if facts.any(|fact| keys.split_whitespace().any(|key| declares(fact, key))) {
            continue;
        }
        let sentence = Sentence { text: limit.trim().to_owned(), ..sentence.clone() };
        let reading = Passage::general(&sentence, outline).read(outline, &mut Vec::new());
        readings.push(match reading.is_unread || reading.facts.is_empty() {
            true => Reading { facts: Vec::new(), is_unread: true, ..reading },
            false => reading,
        });
    }
}

/// `key` is part of a key's name, or a word in its value. `==` and `!=` stand for comparisons.
fn declares(fact: &Fact, key: &str) -> bool {
    match fact {
        Fact::Key(_, name, value) => name.contains(key) || value.contains(&format!("\"{key}\"")),
        Fact::Relate(_, Relation::Unequal, _) => key == "!=",
        // A name's definition compares a length with itself.
        Fact::Relate(left, Relation::Equal, right) => {
            let is_of_items = left.quantities().iter().any(|it| it.order() == 1);
            key == "==" && (left != right || is_of_items)
        }
        Fact::Relate(..) => false,
    }
}
