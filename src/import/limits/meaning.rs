//! What the marks of a clause say about its subject.

use super::formula::{Reference, Scope};
use super::outline::Leaf;
use super::phrases;
use super::quantity::{Amount, Fact, Quantity, Relation, SlotLevel};
use super::write::{list, quoted};

const SIGNS: [&str; 5] = ["<=", "<", ">=", ">", "=="];

pub struct Meaning<'a> {
    /// Each is a kind and an argument.
    pub marks: Vec<(&'a str, &'a str)>,
}

impl<'a> Meaning<'a> {
    fn has(&self, kind: &str) -> bool {
        self.marks.iter().any(|mark| mark.0 == kind)
    }

    pub fn all(&self, kind: &str) -> Vec<&'a str> {
        self.marks.iter().filter(|mark| mark.0 == kind).map(|mark| mark.1).collect()
    }

    fn lists_text(&self) -> bool {
        self.has("chars") || (self.has("quote") && (self.has("made") || self.has("choice")))
    }

    pub fn is_empty(&self) -> bool {
        let is_idle =
            |kind| ["quote", "made", "choice", "length", "count", "formula"].contains(&kind);
        !self.lists_text() && self.marks.iter().all(|mark| is_idle(mark.0))
    }

    pub fn counts(&self) -> bool {
        self.has("count") || self.has("length")
    }

    pub fn has_ceiling(&self) -> bool {
        self.has("<=") || self.has("<") || self.has("among")
    }

    /// What a clause with these marks is about, if it does not say.
    pub fn usual_subject(&self) -> &'static str {
        match () {
            () if self.lists_text() || self.has("length") => "TEXTS",
            () if SIGNS.iter().any(|sign| self.has(sign)) || self.has("among") => "NUMBERS",
            () if self.has("multiple") || self.has("odd") => "NUMBERS",
            () => "ITEMS",
        }
    }

    /// Nothing, if one of the marks cannot apply to the subject.
    pub fn facts(&self, subject: &[Reference], scope: Scope) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for &reference in subject {
            facts.extend(self.bounds(reference, scope)?);
            facts.extend(self.choices(reference, scope)?);
            facts.extend(self.structure(reference.place, scope)?);
        }
        if self.has("distinct") {
            facts.extend(distinct(subject, scope, self.all("distinct").contains(&"mutually"))?);
        }
        Some(facts)
    }

    fn bounds(&self, mut reference: Reference, scope: Scope) -> Option<Vec<Fact>> {
        let (mut facts, mut is_absolute) = (Vec::new(), false);
        for &(kind, argument) in &self.marks {
            let amounts = scope.amounts(reference);
            let remainder = |amount: &Amount, by, rest| {
                let left = Amount::join('%', amount.clone(), by)?;
                Some(Fact::Relate(left, Relation::Equal, Amount::Number(rest)))
            };
            let fact = |amount: &Amount| match (kind, amount) {
                ("odd", _) => remainder(amount, Amount::Number(2), 1),
                ("multiple", &Amount::Of(Quantity::Value(slot))) => {
                    let step = argument.parse::<u64>().ok()?;
                    Some(Fact::Key(slot, "multiple_of".into(), step.to_string()))
                }
                ("multiple", _) => remainder(amount, scope.operand(argument)?, 0),
                _ => Fact::compare(amount.clone(), kind, scope.operand(argument)?),
            };
            match kind {
                "length" => reference.is_length = true,
                "absolute" => is_absolute = true,
                _ if SIGNS.contains(&kind) || kind == "odd" || kind == "multiple" => {
                    amounts.first()?;
                    facts.extend(amounts.iter().map(fact).collect::<Option<Vec<_>>>()?);
                    if is_absolute && kind.starts_with('<') {
                        let lowest =
                            Amount::join('-', Amount::Number(0), scope.operand(argument)?)?;
                        let above =
                            |amount: &Amount| Fact::compare(lowest.clone(), kind, amount.clone());
                        facts.extend(amounts.iter().filter_map(above));
                    }
                }
                _ => {}
            }
        }
        Some(facts)
    }

    /// The characters or values that it is limited to.
    fn choices(&self, reference: Reference, scope: Scope) -> Option<Vec<Fact>> {
        let among = self.all("among").join(" ");
        let numbers = among.split(|c: char| !c.is_ascii_digit() && c != '-');
        let numbers: Vec<&str> = numbers.filter(|it| it.parse::<i64>().is_ok()).collect();
        if !self.lists_text() && numbers.is_empty() {
            return Some(Vec::new());
        }
        let fact = |at: usize| {
            let (slot, quotes) = (&scope.outline.slots[at], self.all("quote"));
            if slot.leaf != Leaf::Text {
                let numbers = numbers.iter().map(|number| number.parse::<i64>().unwrap_or(0));
                let values = list(numbers.map(|number| number.to_string()));
                let fits = slot.leaf == Leaf::Int && !self.lists_text() && !reference.is_length;
                return fits.then(|| Fact::Key(at, "one_of".into(), values));
            }
            let is_character = reference.place.level > slot.depth;
            let are_words = quotes
                .iter()
                .any(|quote| quote.contains(char::is_alphanumeric) && quote.chars().count() > 1);
            let is_whole = are_words || !(self.has("made") || is_character || !numbers.is_empty());
            if is_whole && !self.has("chars") {
                return Some(Fact::Key(at, "one_of".into(), list(quotes.into_iter().map(quoted))));
            }
            let mut single: Vec<char> =
                [quotes, numbers.clone()].concat().concat().chars().collect();
            // A dash is itself only at the end.
            single.sort_by_key(|&c| (c == '-', c));
            single.dedup();
            let mut sets = self.all("chars");
            sets.retain(|set| !set.chars().all(|c| single.contains(&c)));
            sets.sort_unstable();
            sets.dedup();
            let chars = sets.concat() + &String::from_iter(single);
            (!are_words).then(|| Fact::Key(at, "chars".into(), quoted(&chars)))
        };
        scope.outline.leaves(reference.place.slot).into_iter().map(fact).collect()
    }

    fn structure(&self, SlotLevel { slot, level }: SlotLevel, scope: Scope) -> Option<Vec<Fact>> {
        let key = |key: &str, value: &str| Fact::Key(slot, key.into(), value.into());
        let name = |written: &str| {
            let source = scope.references(written).first()?.place.slot;
            (source != slot).then(|| quoted(&scope.outline.slots[source].name))
        };
        let mut facts = Vec::new();
        for &(kind, argument) in &self.marks {
            match kind {
                "key" => facts.extend(argument.split_once(' ').map(|(name, it)| key(name, it))),
                "graph" => facts.push(key("graph", &list([quoted(argument)]))),
                "nonempty" => facts.extend(nonempty(argument, &scope.outline.methods)?),
                "where" => {
                    for at in scope.outline.leaves(slot) {
                        let own = &scope.outline.slots[at];
                        let name = *[own.name.as_str(), "item"].get(own.depth)?;
                        let condition = quoted(&argument.replace('@', name));
                        match (argument.contains('"'), own.leaf == Leaf::Text) {
                            // What is said of a number's spelling limits nothing.
                            (true, false) => {}
                            (false, true) => return None,
                            _ => facts.push(Fact::Key(at, "where".into(), condition)),
                        }
                    }
                }
                "order" => facts.push(key("sorted_by", &name(argument)?)),
                "from" => facts.push(key("from", &name(argument)?)),
                "shuffle" => {
                    facts.extend([key("from", &name(argument)?), key("permutation", "true")])
                }
                "sorted" => facts.push(match scope.outline.row_of(slot) {
                    Some(row) => {
                        Fact::Key(row, "sorted_by".into(), quoted(&scope.outline.slots[slot].name))
                    }
                    None if level > 0 && scope.outline.slots[slot].depth > 1 => {
                        key("item_sorted", "true")
                    }
                    None => key("sorted", "true"),
                }),
                _ => {}
            }
        }
        Some(facts)
    }
}

/// The keys that keep the methods in `named` from being called on an empty object.
fn nonempty(named: &str, methods: &[String]) -> Option<Vec<Fact>> {
    let is_named =
        |method: &str| named.split(|c: char| !c.is_alphanumeric()).any(|it| it == method);
    let mut roles = [("adds", Vec::new()), ("removes", Vec::new()), ("needs_item", Vec::new())];
    for method in methods {
        let role = match (phrases::says("removing", method), is_named(method)) {
            // It may or may not find something to remove, so the items cannot be counted.
            (true, false) => return None,
            (true, true) => 1,
            (false, true) => 2,
            (false, false) if phrases::says("adding", method) => 0,
            (false, false) => continue,
        };
        roles[role].1.push(quoted(method));
    }
    let is_whole = !roles[0].1.is_empty() && roles[1..].iter().any(|it| !it.1.is_empty());
    let used = roles.into_iter().filter(|(_, methods)| !methods.is_empty());
    is_whole.then(|| used.map(|(key, methods)| Fact::Key(0, key.into(), list(methods))).collect())
}

/// Single values differ from each other, and lists have no repeats. Columns differ as a whole from
/// those of other rows, unless several are said to differ `mutually`.
fn distinct(subject: &[Reference], scope: Scope, mutually: bool) -> Option<Vec<Fact>> {
    let (outline, slots) = (scope.outline, &scope.outline.slots);
    let places: Vec<SlotLevel> = subject.iter().map(|reference| reference.place).collect();
    let rows = outline.row_of(places.first()?.slot).filter(|_| !mutually || places.len() == 1);
    if let Some(row) = rows.filter(|&row| slots[row].depth > 1 || !slots[row].is_numeric()) {
        let names = list(places.iter().map(|place| quoted(&slots[place.slot].name)));
        return Some(vec![Fact::Key(row, "distinct_by".into(), list([names]))]);
    }
    if places.iter().all(|place| slots[place.slot].levels() == 0) {
        let value = |place: &SlotLevel| Amount::Of(Quantity::Value(place.slot));
        let pairs =
            places.iter().enumerate().flat_map(|(at, a)| places[..at].iter().map(move |b| (b, a)));
        return Some(
            pairs.map(|(a, b)| Fact::Relate(value(a), Relation::Unequal, value(b))).collect(),
        );
    }
    let fact = |&SlotLevel { slot, level }: &SlotLevel| {
        let key = if level > 1 { "item_distinct" } else { "distinct" };
        (slots[slot].levels() > 0).then(|| Fact::Key(slot, key.into(), "true".into()))
    };
    places.iter().map(fact).collect()
}
