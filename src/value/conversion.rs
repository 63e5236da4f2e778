//! In its dynamic languages, LeetCode turns a result into the type that the problem asks for.

use super::{Type, Value};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Conversion {
    /// Null, a number and a list count by their truth.
    Bool,
    /// A string counts if it is the very digits of one, also inside a list.
    Int,
    /// Null is an empty one.
    List,
    /// In a list of this depth, `[7]` in place of a number counts as `7`.
    Single(#[serde(skip)] usize),
}

impl Conversion {
    /// Itself, if it can lead to `wanted`.
    pub fn toward(self, wanted: &Type) -> Option<Self> {
        let (is_int, depth) = (*wanted.leaf() == Type::INT, wanted.depth());
        match self {
            Self::Bool => (*wanted == Type::Bool).then_some(self),
            Self::Int => is_int.then_some(self),
            Self::List => (depth > 0).then_some(self),
            Self::Single(_) => (is_int && depth > 0).then_some(Self::Single(depth)),
        }
    }

    pub fn apply(self, result: Value) -> Value {
        match (self, result) {
            (Self::Bool, Value::Null) => Value::Bool(false),
            (Self::Bool, Value::Int(number)) => Value::Bool(number != 0),
            (Self::Bool, Value::List(items)) => Value::Bool(!items.is_empty()),
            (Self::Int, Value::Str(digits)) => {
                let number = digits.parse().ok().filter(|it: &i128| it.to_string() == digits);
                number.map_or(Value::Str(digits), Value::Int)
            }
            (Self::Int, Value::List(items)) => {
                Value::List(items.into_iter().map(|item| self.apply(item)).collect())
            }
            (Self::List, Value::Null) => Value::List(Vec::new()),
            (Self::Single(0), Value::List(mut items)) if items.len() == 1 => items.remove(0),
            (Self::Single(depth @ 1..), Value::List(items)) => {
                Value::List(items.into_iter().map(|it| Self::Single(depth - 1).apply(it)).collect())
            }
            (_, other) => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::literal;

    #[test]
    fn only_a_list_of_one_in_a_numbers_place_is_unwrapped() {
        let single = Conversion::Single(0).toward(&Type::declared("int[][]").unwrap()).unwrap();
        let result = single.apply(literal::parse("[[[1], 2], [3], [[4, 5]]]").unwrap());
        assert_eq!(result.to_string(), "[[1, 2], [3], [[4, 5]]]");
        assert!(single.toward(&Type::INT).is_none());
    }
}
