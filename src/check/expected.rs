//! The right answer to one input, from whichever source.

use crate::text::Text;
use crate::value::{Type, Value, read_answer};
use anyhow::{Result, anyhow};
use std::borrow::Cow;
use std::sync::Arc;

/// A ruling against it is the ruling against an answer file that holds `text`. That is what makes
/// a saved case fail in `judge` as it failed in `stress`.
#[derive(Clone, Debug)]
pub struct Expected {
    pub text: Text,
    /// What a function returned. An answer file is read only when a function is held to it.
    pub value: Option<Arc<Value>>,
    /// It comes from a language such as JavaScript, where 2 and 2.0 are the same.
    pub has_untyped_numbers: bool,
    /// It is only another solution's answer, and no more likely to be right.
    pub is_from_peer: bool,
}

impl Expected {
    pub fn written(text: Text) -> Self {
        Self { text, value: None, has_untyped_numbers: false, is_from_peer: false }
    }

    /// The answer as the `declared` type, or failing a declaration, as a function's `own`.
    pub fn value(&self, declared: Option<&Type>, own: &Type) -> Result<Cow<'_, Value>> {
        let own = without_floats(own);
        if let Some(value) = &self.value
            && (declared.is_some() || own == Type::Any || own.fit(value).as_ref() == Ok(value))
        {
            return Ok(Cow::Borrowed(value));
        }
        let text = self.text.read()?;
        let value = match declared {
            Some(declared) => read_answer(&text, declared),
            None => read_answer(&text, &own).or_else(|_| read_answer(&text, &Type::Any)),
        };
        value.map(Cow::Owned).map_err(|error| {
            let step = "For a function, the answer file holds one value.";
            anyhow!(error.in_file(&self.text).or_step(step))
        })
    }

    /// `answer` with each number that misses a whole one only by rounding set to that whole one.
    /// `None` if there is no such number, or the expected whole numbers are known to be integers.
    pub fn rounded(&self, answer: &Value) -> Option<Value> {
        let round = |leaf: &Value| match *leaf {
            Value::Float(number)
                if (number - number.round()).abs() <= (number.abs() * 1e-6).clamp(1e-6, 1e-3) =>
            {
                Value::Float(number.round())
            }
            _ => leaf.clone(),
        };
        self.has_untyped_numbers.then(|| answer.map_leaves(&round)).filter(|it| it != answer)
    }

    /// The same answer with its whole numbers written as floats, which have a tolerance.
    pub fn as_floats(&self) -> Self {
        let Some(value) = &self.value else { return self.clone() };
        let value = value.map_leaves(&|leaf| match *leaf {
            Value::Int(number) => Value::Float(number as f64),
            _ => leaf.clone(),
        });
        let text = Text::Inline(format!("{value}\n").into());
        Self { text, value: Some(value.into()), ..*self }
    }
}

/// A function that returns a float does not make an integer in the answer file approximate.
fn without_floats(ty: &Type) -> Type {
    match (ty, ty.item()) {
        (Type::Nullable(inner), _) => without_floats(inner).or_null(),
        (_, Some(item)) => Type::List(Box::new(without_floats(item))),
        (Type::Float { .. }, _) => Type::Any,
        _ => ty.clone(),
    }
}
