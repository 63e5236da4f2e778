//! What a problem tells of its entry point when it gives no signature.

use super::{Entry, Type, Value, literal, read};
use std::collections::BTreeMap;

/// Each solution's own entry point is found from this and from its source.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Outline {
    /// What problem.toml says with `entry`, `changes` and `class`.
    pub stated: Entry,
    pub slug: String,
    /// The page's names for the lines of a case.
    pub parameters: Vec<String>,
    /// The type of each line of a case; empty if there is no case to tell.
    pub inputs: Vec<Type>,
    /// The result counts the items of the first argument that are the answer.
    pub is_prefix: bool,
    /// The type of the function's answers, if a case tells.
    pub answer: Option<Type>,
    /// The same for each method of the class. It is `None` for one that gives null in every answer.
    pub results: BTreeMap<String, Option<Type>>,
    /// Why no solution can be run.
    pub unsupported: Option<String>,
}

impl Outline {
    /// Learns from the texts of some cases, each an input with its answer.
    pub fn with_examples(mut self, examples: &[(String, String)]) -> Self {
        for (input, answer) in examples {
            let values = read::read_untyped(input).unwrap_or_default();
            for (index, ty) in values.iter().map(Type::of).enumerate() {
                match self.inputs.get_mut(index) {
                    None => self.inputs.push(ty),
                    Some(known) if ty.depth() > known.depth() => *known = ty,
                    Some(_) => {}
                }
            }
            match (Entry::calls_in(input), literal::parse(answer)) {
                (Ok(calls), Ok(Value::List(results))) if self.stated.class().is_some() => {
                    for ((name, _), result) in calls.into_iter().zip(results) {
                        learn(self.results.entry(name).or_default(), &result);
                    }
                }
                (_, Ok(answer)) => learn(&mut self.answer, &answer),
                (_, Err(_)) => {}
            }
        }
        self
    }
}

fn learn(known: &mut Option<Type>, value: &Value) {
    if *value != Value::Null {
        *known = known.take().into_iter().chain([type_of(value)]).max_by_key(rank);
    }
}

fn type_of(value: &Value) -> Type {
    match value {
        Value::Int(_) => Type::INT,
        Value::Bool(_) => Type::Bool,
        Value::List(items) => {
            Type::List(Box::new(items.iter().map(type_of).max_by_key(rank).unwrap_or(Type::Any)))
        }
        _ => Type::of(value),
    }
}

/// Of the types of two values in one place, the one that says more. Text outweighs numbers, since
/// digits may have been written without their quotes.
fn rank(ty: &Type) -> (bool, bool, usize) {
    (*ty.leaf() == Type::Str, *ty.leaf() != Type::Any, ty.depth())
}
