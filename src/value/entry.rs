//! What a problem asks a solution to define, or tells of it when it gives no signature.

use super::{Type, Value, literal, read};
use crate::model::Diagnostic;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a constructor is called among a driver's entry points.
pub const CONSTRUCTOR: &str = "new";
const USUAL_NAME: &str = "solution";

/// What a problem asks a solution to define.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Entry {
    /// The answer is its result, or else what it leaves in the argument at the index `changes`.
    Function { name: String, changes: Option<usize> },
    /// A case is a list of names, the class first, and a list of argument lists. The answer is the
    /// list of results.
    Object { class: String, methods: Vec<String> },
    /// One of the two, under whatever name each solution gives it. A build finds out which.
    Sought(Arc<Outline>),
}

impl Default for Entry {
    fn default() -> Self {
        Self::function(None, None)
    }
}

impl Entry {
    pub fn function(name: Option<&str>, changes: Option<usize>) -> Self {
        Self::Function { name: name.unwrap_or(USUAL_NAME).to_owned(), changes }
    }

    /// The class that it asks for, if it asks for one.
    pub fn class(&self) -> Option<&str> {
        match self {
            Self::Function { .. } => None,
            Self::Object { class, .. } => Some(class),
            Self::Sought(outline) => outline.stated.class(),
        }
    }

    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    /// What messages call it: `solution()`, or the class.
    pub fn title(&self) -> String {
        match self {
            Self::Function { name, .. } => format!("{name}()"),
            Self::Object { class, .. } => class.clone(),
            Self::Sought(outline) => outline.stated.title(),
        }
    }

    /// The names of its entry points, in the driver's order.
    pub fn names(&self) -> Vec<&String> {
        match self {
            Self::Function { name, .. } => vec![name],
            Self::Object { class, methods } => [class].into_iter().chain(methods).collect(),
            Self::Sought(outline) => outline.stated.names(),
        }
    }

    /// The calls in the text of a class's case, each as a name and its arguments.
    pub fn calls_in(text: &str) -> Result<Vec<(String, Vec<Value>)>, Diagnostic> {
        Self::calls_of(&read::read_untyped(text).unwrap_or_default())
    }

    pub(super) fn calls_of(lines: &[Value]) -> Result<Vec<(String, Vec<Value>)>, Diagnostic> {
        let call = |pair: (&Value, &Value)| match pair {
            (Value::Str(name), Value::List(arguments)) => Some((name.clone(), arguments.clone())),
            _ => None,
        };
        let calls = match lines {
            [Value::List(names), Value::List(lists)] if names.len() == lists.len() => {
                names.iter().zip(lists).map(call).collect::<Option<Vec<_>>>()
            }
            _ => None,
        };
        calls.filter(|calls| !calls.is_empty()).ok_or_else(|| {
            Diagnostic::new(
                "this is not a sequence of calls",
                r#"Give the names on one line and their arguments on the next: ["Stack", "push"] and [[], [1]]."#,
            )
        })
    }
}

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
            match (Entry::calls_of(&values), literal::parse(answer)) {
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
