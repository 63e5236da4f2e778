//! What the innermost values of an input may be, numbered so that all types are treated alike.

use crate::value::{Bound, Input, Type, Value};
use std::borrow::Cow;

/// For numbers with no `range`. Zero and negatives are left out, since many problems forbid them.
pub const DEFAULT_RANGE: (i128, i128) = (1, 1000);
/// Beyond this, not every integer is a float.
const EXACT_FLOATS: f64 = 9e15;

/// The codes `min..=max`, in the order of the values that they stand for.
pub struct Domain<'a> {
    pub min: i128,
    pub max: i128,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Int,
    /// The value is the code over `scale`, a power of ten, so that it has a short spelling.
    Float {
        scale: f64,
    },
    Char(Cow<'a, [char]>),
    Choice(Vec<Value>),
}

impl<'a> Domain<'a> {
    pub fn of(input: &'a Input, earlier: &[Value]) -> Self {
        let listed = |count: usize, kind| Self { min: 0, max: count as i128 - 1, kind };
        let choice = |mut values: Vec<Value>| {
            values.sort_by(Value::order);
            values.dedup();
            listed(values.len(), Kind::Choice(values))
        };
        match input.ty.leaf() {
            _ if !input.one_of.is_empty() => choice(input.one_of.clone()),
            Type::Bool => choice(vec![Value::Bool(false), Value::Bool(true)]),
            Type::Float { .. } => {
                let default = (DEFAULT_RANGE.0 as f64, DEFAULT_RANGE.1 as f64);
                let (low, high) = input.range.map_or(default, |span| span.floats(earlier));
                // A bound that follows another input must not change what a code means.
                let follows = |bound| matches!(bound, Bound::Input { .. });
                let moves = input.range.is_some_and(|span| follows(span.min) || follows(span.max));
                let width = if moves { 1.0 } else { high - low };
                let scale = 10f64.powi((2.0 - width.log10()).ceil().clamp(2.0, 300.0) as i32);
                let min = (low * scale).ceil().max(-EXACT_FLOATS);
                let max = (high * scale).floor().min(EXACT_FLOATS);
                if min >= max && !moves {
                    return choice(vec![Value::Float(low), Value::Float(high)]);
                }
                // Rounding may have put an end just outside.
                let min = min as i128 + i128::from(min / scale < low);
                let max = max as i128 - i128::from(max / scale > high);
                Self { min, max, kind: Kind::Float { scale } }
            }
            leaf if leaf.is_text() => {
                let chars: Cow<[char]> = match &input.chars {
                    Some(set) => set.chars().into(),
                    None => ('a'..='z').collect(),
                };
                listed(chars.len(), Kind::Char(chars))
            }
            _ => {
                let (min, max) = input.range.map_or(DEFAULT_RANGE, |span| span.ints(earlier));
                Self {
                    min: min.max(i64::MIN.into()),
                    max: max.min(i64::MAX.into()),
                    kind: Kind::Int,
                }
            }
        }
    }

    pub fn count(&self) -> i128 {
        (self.max - self.min + 1).max(0)
    }

    pub fn clamp(&self, code: i128) -> i128 {
        code.min(self.max).max(self.min)
    }

    /// The simplest code: the nearest to zero.
    pub fn origin(&self) -> i128 {
        self.clamp(0)
    }

    /// How many codes make one, for a float.
    pub fn unit(&self) -> Option<i128> {
        match self.kind {
            Kind::Float { scale } => Some(scale.min(EXACT_FLOATS) as i128),
            _ => None,
        }
    }

    /// The codes from the simplest: 0, 1, -1, 2, and so on. `rank` is less than the count.
    pub fn nth(&self, rank: i128) -> i128 {
        let origin = self.origin();
        let (below, above) = (origin - self.min, self.max - origin);
        match below.min(above) {
            both if rank <= 2 * both && rank % 2 == 1 => origin + (rank + 1) / 2,
            both if rank <= 2 * both => origin - rank / 2,
            both if above > below => origin + rank - both,
            both => origin - (rank - both),
        }
    }

    pub fn value(&self, code: i128) -> Value {
        match &self.kind {
            Kind::Int => Value::Int(code),
            Kind::Float { scale } => Value::Float(code as f64 / scale),
            Kind::Char(chars) => Value::Str(chars[code as usize].into()),
            Kind::Choice(values) => values[code as usize].clone(),
        }
    }

    /// The nearest code, if the value is of this domain's kind.
    pub fn code(&self, value: &Value) -> Option<i128> {
        match (&self.kind, value) {
            (Kind::Int, &Value::Int(number)) => Some(number),
            (Kind::Float { scale }, Value::Float(number)) => {
                Some(self.clamp((number * scale).round() as i128))
            }
            (Kind::Choice(values), _) => {
                Some(values.iter().position(|each| each == value)? as i128)
            }
            _ => None,
        }
    }

    /// The characters that the codes stand for, where strings are made up freely.
    pub fn chars(&self) -> Option<&[char]> {
        match &self.kind {
            Kind::Char(chars) => Some(chars),
            _ => None,
        }
    }
}
