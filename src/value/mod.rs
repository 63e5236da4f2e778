//! Values: their literals, their types, the `[[input]]` declaration and the drivers' wire format.

mod conversion;
pub mod declaration;
mod entry;
mod interface;
pub mod literal;
mod nodes;
mod packed;
mod read;
mod signature;
mod spell;
mod types;
mod wire;

pub use conversion::Conversion;
pub use declaration::{Declaration, Input};
pub use entry::{CONSTRUCTOR, Entry, Outline};
pub use interface::{Conventions, Interface};
pub use nodes::{NodeParameter, Shape, Table};
pub use read::read_answer;
pub use signature::Misfit;
pub use spell::{Spelling, spell_answer};
pub use types::Type;
pub use wire::{Session, request};

use crate::model::Diagnostic;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// How far lists may nest.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug)]
pub enum Value {
    Int(i128),
    Float(f64),
    Bool(bool),
    Str(String),
    List(Vec<Value>),
    /// A very long list. Only a result, an answer and `Declaration::read_packed` give one.
    Packed(Arc<packed::Packed>),
    Null,
    /// Something returned that no literal can spell, such as a set. It matches nothing.
    Other(String),
}

impl Value {
    /// The number of items or characters, for a list or a string.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Str(text) => Some(text.chars().count()),
            Self::List(items) => Some(items.len()),
            Self::Packed(packed) => Some(packed.length),
            _ => None,
        }
    }

    /// A list's items. Anything else has none.
    pub fn as_list(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// Everything in its lists that is neither a list nor null.
    pub fn leaves(&self) -> Vec<&Self> {
        fn collect<'a>(value: &'a Value, leaves: &mut Vec<&'a Value>) {
            match value {
                Value::List(items) => items.iter().for_each(|item| collect(item, leaves)),
                Value::Null => {}
                leaf => leaves.push(leaf),
            }
        }
        let mut leaves = Vec::new();
        collect(self, &mut leaves);
        leaves
    }

    /// How many numbers and characters it holds.
    pub fn cell_count(&self) -> usize {
        match self {
            Self::List(items) => items.iter().map(Self::cell_count).sum(),
            Self::Null => 0,
            leaf => leaf.length().unwrap_or(1),
        }
    }

    pub fn as_int(&self) -> Option<i128> {
        match *self {
            Self::Int(number) => Some(number),
            _ => None,
        }
    }

    /// A total order, in which an int and a float compare as numbers.
    pub fn order(&self, other: &Self) -> Ordering {
        let key = |value: &Self| match *value {
            Self::Int(number) => (0, number as f64, number),
            Self::Float(number) => (0, number + 0.0, number as i128),
            Self::Bool(truth) => (1, 0.0, truth.into()),
            Self::Str(_) => (2, 0.0, 0),
            Self::List(_) | Self::Packed(_) => (3, 0.0, 0),
            Self::Null => (4, 0.0, 0),
            Self::Other(_) => (5, 0.0, 0),
        };
        match (self, other) {
            (Self::Str(a), Self::Str(b)) => a.cmp(b),
            (Self::List(_) | Self::Packed(_), Self::List(_) | Self::Packed(_)) => {
                let pairs = self.iter().zip(other.iter());
                let first_difference = pairs.map(|(a, b)| a.order(&b)).find(|order| order.is_ne());
                first_difference.unwrap_or(self.length().cmp(&other.length()))
            }
            _ => {
                let (a, b) = (key(self), key(other));
                a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
            }
        }
    }

    /// The same lists, with `change` applied to everything in them that is not a list.
    pub fn map_leaves(&self, change: &impl Fn(&Self) -> Self) -> Self {
        match self.is_list() {
            true => self.alike(self.iter().map(|item| item.map_leaves(change))),
            false => change(self),
        }
    }

    /// The same lists, with those at `levels` sorted. The outermost is at level 0.
    pub fn sorted(&self, levels: std::ops::Range<usize>) -> Self {
        let inner = levels.start.saturating_sub(1)..levels.end.saturating_sub(1);
        let items = self.iter().map(|item| item.sorted(inner.clone()));
        match self {
            _ if !self.is_list() => self.clone(),
            _ if !levels.contains(&0) => self.alike(items),
            Self::Packed(_) => packed::sorted(items),
            _ => {
                let mut items: Vec<Self> = items.collect();
                items.sort_by(Self::order);
                Self::List(items)
            }
        }
    }

    /// The literal, cut to fit in a message.
    pub fn brief(&self) -> String {
        crate::text::cut(crate::text::head(&self.to_string(), 200), 40)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Str(a), Self::Str(b)) | (Self::Other(a), Self::Other(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Null, Self::Null) => true,
            _ => self.is_list() && other.is_list() && self.iter().eq(other.iter()),
        }
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

/// The literal spelling.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Str(text) => {
                let quoted = serde_json::to_string(text).map_err(|_| fmt::Error)?;
                f.write_str(&quoted.replace('\u{a0}', "\\u00a0"))
            }
            Self::List(_) | Self::Packed(_) => {
                f.write_str("[")?;
                for (index, item) in self.iter().enumerate() {
                    write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
                }
                f.write_str("]")
            }
            Self::Null => f.write_str("null"),
            Self::Other(description) => f.write_str(description),
        }
    }
}

/// A fault in the text of a case, at a line counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct TextError {
    pub line: usize,
    pub message: String,
}

impl TextError {
    pub fn in_file(&self, file: impl fmt::Display) -> Diagnostic {
        Diagnostic::at(format!("{file}:{}", self.line), &self.message, "")
    }
}
