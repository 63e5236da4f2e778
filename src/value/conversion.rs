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
}

impl Conversion {
    pub fn leads_to(self, wanted: &Type) -> bool {
        match self {
            Self::Bool => *wanted == Type::Bool,
            Self::Int => *wanted.leaf() == Type::INT,
            Self::List => wanted.depth() > 0,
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
            (_, other) => other,
        }
    }
}
