//! Long lists. A [`Value`] takes 32 bytes, however short its text, so a list of many is kept as the
//! bytes that a driver would be sent, and its items are decoded one at a time.
//!
//! Such a list compares, prints and fits a type like any other. Code that needs its items all at
//! once calls [`Value::unpacked`].

use super::{Value, wire};
use crate::model::MAX_VALUES;
use crate::text::units;
use std::borrow::Cow;
use std::sync::Arc;

/// A list that holds more values than this, at any depth, is packed.
const MOST_LOOSE: usize = 1 << 18;

#[derive(Debug, Default)]
pub struct Packed {
    /// Its items, as the wire spells them.
    pub(super) bytes: Vec<u8>,
    pub(super) length: usize,
    /// How many values it holds, at any depth.
    weight: usize,
}

#[derive(Clone, Default)]
pub struct Items<'a> {
    loose: std::slice::Iter<'a, Value>,
    packed: &'a [u8],
}

impl<'a> Iterator for Items<'a> {
    type Item = Cow<'a, Value>;

    fn next(&mut self) -> Option<Self::Item> {
        let loose = self.loose.next().map(Cow::Borrowed);
        loose.or_else(|| wire::take_value(&mut self.packed).map(Cow::Owned))
    }
}

/// Makes a list of whichever kind suits its size.
#[derive(Default)]
pub struct ListBuilder {
    loose: Vec<Value>,
    contents: Packed,
}

impl ListBuilder {
    pub fn push(&mut self, item: Value) {
        self.contents.length += 1;
        self.contents.weight += item.weight();
        if self.contents.weight <= MOST_LOOSE {
            return self.loose.push(item);
        }
        self.pack();
        wire::encode(&item, &mut self.contents.bytes);
    }

    fn pack(&mut self) {
        for item in std::mem::take(&mut self.loose) {
            wire::encode(&item, &mut self.contents.bytes);
        }
    }

    pub fn is_over_limit(&self) -> bool {
        self.contents.weight > MAX_VALUES
    }

    pub fn finish(mut self) -> Value {
        if self.contents.bytes.is_empty() {
            return Value::List(self.loose);
        }
        self.contents.bytes.shrink_to_fit();
        Value::Packed(Arc::new(self.contents))
    }
}

/// It stops at the first item past the limit, which [`Value::is_over_limit`] then tells.
impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let (mut list, mut items) = (ListBuilder::default(), items.into_iter());
        while let Some(item) = items.next().filter(|_| !list.is_over_limit()) {
            list.push(item);
        }
        list.finish()
    }
}

/// What a list that is over the limit is said to be.
pub(super) fn over_limit() -> String {
    format!("a list of over {} values, which is the limit", units::grouped(MAX_VALUES as u64))
}

impl Value {
    /// The items of a list of either kind. Anything else has none.
    pub fn iter(&self) -> Items<'_> {
        let packed = if let Self::Packed(packed) = self { &packed.bytes[..] } else { &[] };
        Items { loose: self.as_list().iter(), packed }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Packed(_))
    }

    /// How many values it is made of: itself, and all that it holds.
    fn weight(&self) -> usize {
        1 + match self {
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Packed(packed) => packed.weight,
            _ => 0,
        }
    }

    pub(super) fn is_over_limit(&self) -> bool {
        matches!(self, Self::Packed(packed) if packed.weight > MAX_VALUES)
    }

    /// The same value with no packed list in it. One that holds a packed list is packed itself.
    pub fn unpacked(self) -> Self {
        match self {
            Self::Packed(_) => {
                Self::List(self.iter().map(|it| it.into_owned().unpacked()).collect())
            }
            _ => self,
        }
    }

    /// A list of `items`, which are made from this one's. It is packed only if this one is.
    pub(super) fn alike(&self, items: impl Iterator<Item = Self>) -> Self {
        match self {
            Self::Packed(_) => items.collect(),
            _ => Self::List(items.collect()),
        }
    }
}

/// Sorts a long list in runs, which are packed and then merged.
pub(super) fn sorted(items: impl Iterator<Item = Value>) -> Value {
    let (mut runs, mut items) = (Vec::new(), items.peekable());
    while items.peek().is_some() {
        let mut run = ListBuilder::default();
        while let Some(item) = items.next_if(|_| run.contents.weight < MOST_LOOSE) {
            run.contents.weight += item.weight();
            run.loose.push(item);
        }
        run.loose.sort_by(Value::order);
        run.pack();
        runs.push(run.contents.bytes);
    }
    // The next item of each run, with the rest of that run. The least comes last.
    let mut heads: Vec<(Value, Items)> = Vec::new();
    let mut to_advance: Vec<_> =
        runs.iter().map(|run| Items { packed: run, ..Items::default() }).collect();
    let least = || {
        for mut rest in to_advance.drain(..) {
            if let Some(item) = rest.next().map(Cow::into_owned) {
                let at = heads.partition_point(|(other, _)| other.order(&item).is_ge());
                heads.insert(at, (item, rest));
            }
        }
        let (item, rest) = heads.pop()?;
        to_advance.push(rest);
        Some(item)
    };
    std::iter::from_fn(least).collect()
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::value::literal::tests::random_value;
    use crate::value::{Spelling, Type, read_answer, spell_answer};

    /// `value` as it would be if it were long.
    pub fn packed(value: &Value) -> Value {
        let Value::List(items) = value else { return value.clone() };
        let mut list = ListBuilder::default();
        items.iter().for_each(|item| list.push(item.clone()));
        list.pack();
        list.finish()
    }

    #[test]
    fn a_packed_list_behaves_as_the_loose_one() {
        let mut rng = fastrand::Rng::with_seed(7);
        let types = ["any", "any[]", "int[]", "float[]", "string[]", "any[][]", "any[,]", "any[2]"];
        for _ in 0..3000 {
            let [loose, other] = [(); 2].map(|()| random_value(&mut rng, 3));
            let (tight, ty) = (packed(&loose), Type::parse(rng.choice(types).unwrap()).unwrap());
            let facts = |value: &Value| {
                let fitted = ty.fit(value).map(|it| it.to_string());
                let spelled = spell_answer(value, &ty, Spelling::Plain);
                let sorted = value.sorted(0..2).to_string();
                let beside = (value.order(&other), *value == other, value.length());
                (value.to_string(), Type::of(value), fitted, spelled, sorted, beside)
            };
            assert_eq!(facts(&tight), facts(&loose));
            assert!(tight == loose && !matches!(tight.unpacked(), Value::Packed(_)));
        }
    }

    #[test]
    fn a_long_list_is_read_packed_in_either_spelling_and_sorted_across_its_runs() {
        let numbers = || (0..600_000).map(|number| number * 7 % 600_000);
        let words: Vec<String> = numbers().map(|number: i128| number.to_string()).collect();
        let ty = Type::parse("int[]").unwrap();
        let values = [words.join(" "), format!("[{}]", words.join(","))]
            .map(|text| read_answer(&text, &ty).unwrap());
        let loose = Value::List(numbers().map(Value::Int).collect());
        assert!(values.iter().all(|value| matches!(value, Value::Packed(_)) && *value == loose));
        assert!(values[0].sorted(0..1) == Value::List((0..600_000).map(Value::Int).collect()));
    }
}
