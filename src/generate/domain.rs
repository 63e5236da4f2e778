//! What the innermost values of an input may be, numbered so that all types are treated alike.

use crate::value::declaration::Env;
use crate::value::{Input, Type, Value};
use std::borrow::Cow;

/// For numbers with no `range`. Zero and negatives are left out, since many problems forbid them.
pub const DEFAULT_RANGE: (i128, i128) = (1, 1000);
/// Beyond this, not every integer is a float.
const EXACT_FLOATS: f64 = 9e15;

/// The codes `min..=max`, in the order of the values that they stand for.
pub struct Domain<'a> {
    pub min: i128,
    pub max: i128,
    numbering: Numbering<'a>,
}

enum Numbering<'a> {
    /// The value is the code times `step`.
    Int {
        step: i128,
    },
    /// The value is the code over `scale`, a power of ten, so that it has a short spelling.
    Float {
        scale: f64,
    },
    Char(Cow<'a, [char]>),
    Choice(Cow<'a, [Value]>),
}

impl<'a> Domain<'a> {
    /// `input` is bound, and `place` is that of the item in hand.
    pub fn of(input: &'a Input, place: Option<usize>) -> Self {
        let listed = |count: usize, numbering| Self { min: 0, max: count as i128 - 1, numbering };
        let choice = |values: Cow<'a, [Value]>| listed(values.len(), Numbering::Choice(values));
        match (input.ty.leaf(), &input.choices) {
            (_, Some(choices)) => choice(choices[..].into()),
            (Type::Bool, _) => choice(vec![Value::Bool(false), Value::Bool(true)].into()),
            (Type::Float { .. }, _) => {
                let default = (DEFAULT_RANGE.0 as f64, DEFAULT_RANGE.1 as f64);
                let (low, high) =
                    input.range.as_ref().map_or(default, |it| it.floats(Env::at(place)));
                let scale =
                    10f64.powi((2.0 - (high - low).abs().log10()).ceil().clamp(2.0, 300.0) as i32);
                let min = (low * scale).ceil().max(-EXACT_FLOATS);
                let max = (high * scale).floor().min(EXACT_FLOATS);
                if min >= max {
                    let mut ends = vec![Value::Float(low), Value::Float(high)];
                    ends.truncate(usize::from(low <= high) + usize::from(low < high));
                    return choice(ends.into());
                }
                // Rounding may have put an end just outside.
                let min = min as i128 + i128::from(min / scale < low);
                let max = max as i128 - i128::from(max / scale > high);
                Self { min, max, numbering: Numbering::Float { scale } }
            }
            (leaf, _) if leaf.is_text() => {
                let chars: Cow<[char]> = match &input.chars {
                    Some(set) => set.chars().into(),
                    None => ('a'..='z').collect(),
                };
                listed(chars.len(), Numbering::Char(chars))
            }
            _ => {
                let step = input.multiple_of.unwrap_or(1);
                let default = (DEFAULT_RANGE.0, DEFAULT_RANGE.1 * step);
                let ends = input.range.as_ref().map_or(default, |it| it.ints(Env::at(place)));
                let beyond = i128::from(i64::MAX) + 1;
                let (min, max) =
                    (ends.0.clamp(-beyond, beyond), ends.1.clamp(-beyond - 1, beyond - 1));
                Self {
                    min: -(-min).div_euclid(step),
                    max: max.div_euclid(step),
                    numbering: Numbering::Int { step },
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

    pub fn holds(&self, code: i128) -> bool {
        self.clamp(code) == code
    }

    /// The simplest code: the nearest to zero.
    pub fn origin(&self) -> i128 {
        self.clamp(0)
    }

    /// How many codes make one, for a float.
    pub fn unit(&self) -> Option<i128> {
        match self.numbering {
            Numbering::Float { scale } => Some(scale.min(EXACT_FLOATS) as i128),
            _ => None,
        }
    }

    /// How much one code adds, for an int.
    pub fn step(&self) -> Option<i128> {
        match self.numbering {
            Numbering::Int { step } => Some(step),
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
        match &self.numbering {
            Numbering::Int { step } => Value::Int(code * step),
            Numbering::Float { scale } => Value::Float(code as f64 / scale),
            Numbering::Char(chars) => Value::Str(chars[code as usize].into()),
            Numbering::Choice(values) => values[code as usize].clone(),
        }
    }

    /// The nearest code, if the value is of this domain's kind. A number may be out of range.
    pub fn code(&self, value: &Value) -> Option<i128> {
        match (&self.numbering, value) {
            (Numbering::Int { step }, &Value::Int(number)) => Some(number.div_euclid(*step)),
            (Numbering::Float { scale }, Value::Float(number)) => {
                Some((number * scale).round().clamp(-EXACT_FLOATS, EXACT_FLOATS) as i128)
            }
            (Numbering::Choice(values), _) => {
                // The order cannot tell 2 from 2.0.
                let at = values.binary_search_by(|each| each.order(value)).ok()?;
                (values[at] == *value).then_some(at as i128)
            }
            (Numbering::Char(_), Value::Str(text)) => self.char_code(text.parse().ok()?),
            _ => None,
        }
    }

    pub fn char_code(&self, c: char) -> Option<i128> {
        Some(self.chars()?.binary_search(&c).ok()? as i128)
    }

    /// The characters that the codes stand for, where strings are made up freely.
    pub fn chars(&self) -> Option<&[char]> {
        match &self.numbering {
            Numbering::Char(chars) => Some(chars),
            _ => None,
        }
    }

    /// The list of these values, or the string of these characters.
    pub fn series(&self, codes: &[i128]) -> Value {
        match self.chars() {
            Some(chars) => Value::Str(codes.iter().map(|&code| chars[code as usize]).collect()),
            None => Value::List(codes.iter().map(|&code| self.value(code)).collect()),
        }
    }
}
