//! A value as nested lists of codes, in which a string is a list like any other.

use super::domain::Domain;
use crate::value::{Input, Value};

/// Trees are ordered as their values are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tree {
    Leaf(i128),
    List(Vec<Tree>),
}

/// How many levels of an input have a length. A string from `one_of` is a leaf.
pub fn levels(input: &Input) -> usize {
    input.ty.depth() + usize::from(input.ty.leaf().is_text() && input.one_of.is_empty())
}

impl Tree {
    pub fn of(value: &Value, domain: &Domain) -> Option<Self> {
        let items: Option<Vec<Self>> = match (value, domain.chars()) {
            (Value::List(items), _) => items.iter().map(|item| Self::of(item, domain)).collect(),
            (Value::Str(text), Some(chars)) => text
                .chars()
                .map(|c| Some(Self::Leaf(chars.binary_search(&c).ok()? as i128)))
                .collect(),
            _ => return domain.code(value).map(Self::Leaf),
        };
        items.map(Self::List)
    }

    /// The value of a tree with `levels` levels, whose codes are all in `domain`.
    pub fn value(&self, levels: usize, domain: &Domain) -> Value {
        match (self, domain.chars()) {
            (&Self::Leaf(code), _) => domain.value(code),
            (Self::List(items), Some(chars)) if levels == 1 => Value::Str(
                items.iter().filter_map(Self::code).map(|code| chars[code as usize]).collect(),
            ),
            (Self::List(items), _) => {
                Value::List(items.iter().map(|item| item.value(levels - 1, domain)).collect())
            }
        }
    }

    pub fn code(&self) -> Option<i128> {
        match *self {
            Self::Leaf(code) => Some(code),
            Self::List(_) => None,
        }
    }

    pub fn codes(&self) -> Vec<i128> {
        fn collect(tree: &Tree, codes: &mut Vec<i128>) {
            match tree {
                &Tree::Leaf(code) => codes.push(code),
                Tree::List(items) => items.iter().for_each(|item| collect(item, codes)),
            }
        }
        let mut codes = Vec::new();
        collect(self, &mut codes);
        codes
    }

    pub fn each_code(&mut self, change: &mut impl FnMut(&mut i128)) {
        match self {
            Self::Leaf(code) => change(code),
            Self::List(items) => items.iter_mut().for_each(|item| item.each_code(change)),
        }
    }

    /// The lengths of the lists `level` levels down.
    pub fn lengths(&self, level: usize) -> Vec<usize> {
        match self {
            Self::Leaf(_) => Vec::new(),
            Self::List(items) if level == 0 => vec![items.len()],
            Self::List(items) => items.iter().flat_map(|item| item.lengths(level - 1)).collect(),
        }
    }

    pub fn each_list(&mut self, level: usize, change: &mut impl FnMut(&mut Vec<Self>)) {
        match self {
            Self::Leaf(_) => {}
            Self::List(items) if level == 0 => change(items),
            Self::List(items) => {
                items.iter_mut().for_each(|item| item.each_list(level - 1, change))
            }
        }
    }

    /// The number of lists and leaves.
    pub fn weight(&self) -> usize {
        match self {
            Self::Leaf(_) => 1,
            Self::List(items) => 1 + items.iter().map(Self::weight).sum::<usize>(),
        }
    }
}
