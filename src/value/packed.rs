//! Values as the bytes that [`super::wire`] describes, and long lists that stay in that form.
//!
//! A [`Value`] takes 32 bytes, however short its text, so a list of many is kept as the bytes that a
//! driver would be sent, and its items are decoded one at a time.
//!
//! Such a list compares, prints and fits a type like any other. Code that needs its items all at
//! once calls [`Value::unpacked`].

use super::{MAX_DEPTH, Value};
use crate::model::MAX_VALUES;
use crate::text::units;
use std::borrow::Cow;
use std::io::Write;
use std::sync::Arc;

/// A list that holds more values than this, at any depth, is packed.
const MOST_LOOSE: usize = 1 << 18;

#[derive(Debug, Default)]
pub struct Packed {
    /// Its items, as the wire spells them.
    bytes: Vec<u8>,
    pub(super) length: usize,
    /// How many values it holds, at any depth.
    weight: usize,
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
        encode(&item, &mut self.contents.bytes);
    }

    fn pack(&mut self) {
        for item in std::mem::take(&mut self.loose) {
            encode(&item, &mut self.contents.bytes);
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
pub fn over_limit() -> String {
    format!("a list of over {} values, which is the limit", units::grouped(MAX_VALUES))
}

impl Value {
    /// The items of a list of either kind. Anything else has none.
    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Self>> + Clone {
        let mut packed = if let Self::Packed(packed) = self { &packed.bytes[..] } else { &[] };
        let decoded = std::iter::from_fn(move || take_item(&mut packed));
        self.as_list().iter().map(Cow::Borrowed).chain(decoded.map(Cow::Owned))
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

/// A packed list holds no nodes.
fn take_item(bytes: &mut &[u8]) -> Option<Value> {
    decode(bytes, 0, &|_, rows| rows)
}

/// Sorts a long list in runs, which are packed and then merged.
pub fn sorted(items: impl Iterator<Item = Value>) -> Value {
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
    let mut heads: Vec<(Value, &[u8])> = Vec::new();
    let mut to_advance: Vec<&[u8]> = runs.iter().map(Vec::as_slice).collect();
    let least = || {
        for mut rest in to_advance.drain(..) {
            if let Some(item) = take_item(&mut rest) {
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

pub fn encode(value: &Value, out: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    let _ = match value {
        Value::Int(number) => writeln!(out, "i {number}"),
        Value::Float(number) => writeln!(out, "f {number:?}"),
        Value::Bool(truth) => writeln!(out, "b {}", u8::from(*truth)),
        Value::Null => writeln!(out, "n 0"),
        Value::Str(text) => return counted('s', text.as_bytes(), out),
        Value::Other(text) => return counted('x', text.as_bytes(), out),
        Value::List(items) => {
            let _ = writeln!(out, "l {}", items.len());
            return items.iter().for_each(|item| encode(item, out));
        }
        Value::Packed(packed) => {
            let _ = writeln!(out, "l {}", packed.length);
            return out.extend_from_slice(&packed.bytes);
        }
    };
}

pub fn counted(tag: char, bytes: &[u8], out: &mut Vec<u8>) {
    let _ = writeln!(out, "{tag} {}", bytes.len());
    out.reserve(bytes.len() + 1);
    out.extend_from_slice(bytes);
    out.push(b'\n');
}

/// Takes a tag and its payload.
pub fn header<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a str)> {
    let end = memchr::memchr(b'\n', rest)?;
    let [tag, b' ', payload @ ..] = &rest[..end] else { return None };
    *rest = &rest[end + 1..];
    Some((*tag, std::str::from_utf8(payload).ok()?))
}

/// Takes one value, unless it is incomplete. `nodes` says what the fields and rows of a node stand for.
pub fn decode(
    rest: &mut &[u8],
    depth: usize,
    nodes: &dyn Fn(&str, Value) -> Value,
) -> Option<Value> {
    let (tag, payload) = header(rest)?;
    Some(match tag {
        b'i' => payload.parse().map_or_else(|_| Value::Other(payload.to_owned()), Value::Int),
        b'f' => Value::Float(payload.parse().ok()?),
        b'b' => Value::Bool(payload == "1"),
        b'n' => Value::Null,
        b's' | b'x' => {
            let (bytes, after) = rest.split_at_checked(payload.parse().ok()?)?;
            *rest = after.strip_prefix(b"\n")?;
            match std::str::from_utf8(bytes) {
                Ok(text) if tag == b's' => Value::Str(text.to_owned()),
                _ => Value::Other(crate::text::lossy(bytes)),
            }
        }
        b'g' if depth < MAX_DEPTH => nodes(payload, decode(rest, depth + 1, nodes)?.unpacked()),
        b'l' if depth < MAX_DEPTH => {
            let mut list = ListBuilder::default();
            for _ in 0..payload.parse::<usize>().ok()? {
                let item = decode(rest, depth + 1, nodes)?;
                if !list.is_over_limit() {
                    list.push(item);
                }
            }
            if list.is_over_limit() { Value::Other(over_limit()) } else { list.finish() }
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::literal::tests::random_value;
    use crate::value::{Spelling, Type, read_answer, spell_answer};

    /// `value` as it would be if it were long.
    fn packed(value: &Value) -> Value {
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
