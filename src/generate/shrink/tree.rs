//! A value taken apart for editing: a string is a list like any other, and a record shows its columns.

use crate::generate::domain::Domain;
use crate::value::declaration::Row;
use crate::value::{Input, Value};

#[derive(Clone, Debug)]
pub enum Tree {
    /// Null stands for a missing child, or for a column that the row lacks.
    Leaf(Value),
    Char(char),
    List(Vec<Tree>),
    /// Its variant, and a tree for each column. The whole input is one too.
    Row(usize, Vec<Tree>),
}

impl Tree {
    pub fn of(input: &Input, value: &Value) -> Self {
        match input.listed(value) {
            Ok(listed) => Self::at_level(input, &listed, 0),
            Err(_) => Self::Leaf(value.clone()),
        }
    }

    fn at_level(input: &Input, value: &Value, level: usize) -> Self {
        match value {
            _ if level == input.levels() => {
                let unpacked = input.record.as_ref().and_then(|it| Some((it, it.unpack(value)?)));
                let Some((record, row)) = unpacked else { return Self::Leaf(value.clone()) };
                let cells = record.columns.iter().zip(&row.cells);
                Self::Row(row.variant, cells.map(|(column, cell)| Self::of(column, cell)).collect())
            }
            Value::Str(text) => Self::List(text.chars().map(Self::Char).collect()),
            Value::List(items) => {
                Self::List(items.iter().map(|it| Self::at_level(input, it, level + 1)).collect())
            }
            _ => Self::Leaf(value.clone()),
        }
    }

    /// Undoes [`Self::of`], and restores any order that the input must have.
    pub fn value(&self, input: &Input) -> Value {
        let mut listed = self.value_at(input, 0);
        if let (Some(_), Value::List(nodes)) = (input.binary_tree, &mut listed) {
            while nodes.pop_if(|last| *last == Value::Null).is_some() {}
        }
        input.sort(&mut listed);
        if self.is_absent() { listed } else { input.unlisted(listed) }
    }

    pub fn value_at(&self, input: &Input, level: usize) -> Value {
        match (self, &input.record) {
            (Self::Leaf(value), _) => value.clone(),
            (Self::Char(c), _) => Value::Str((*c).into()),
            (Self::List(items), _) if input.is_free_text() && level + 1 == input.levels() => {
                let char_of = |item: &Self| if let &Self::Char(c) = item { Some(c) } else { None };
                Value::Str(items.iter().filter_map(char_of).collect())
            }
            (Self::List(items), _) => {
                Value::List(items.iter().map(|it| it.value_at(input, level + 1)).collect())
            }
            (Self::Row(variant, cells), Some(record)) => {
                let cells =
                    cells.iter().zip(&record.columns).map(|(cell, column)| cell.value(column));
                record.pack(&Row { variant: *variant, cells: cells.collect() })
            }
            (Self::Row(..), None) => Value::Null,
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Leaf(Value::Null))
    }

    pub fn code(&self, domain: &Domain) -> Option<i128> {
        match self {
            Self::Leaf(value) => domain.code(value),
            Self::Char(c) => domain.char_code(*c),
            _ => None,
        }
    }

    pub fn set(&mut self, code: i128, domain: &Domain) {
        let code = domain.clamp(code);
        *self = match (&*self, domain.chars()) {
            (Self::Char(_), Some(chars)) => Self::Char(chars[code as usize]),
            _ => Self::Leaf(domain.value(code)),
        };
    }

    /// The tree of one input, or those of one column in all its rows.
    pub fn at(&mut self, path: &[usize]) -> Vec<&mut Self> {
        match path.last() {
            Some(&last) => {
                self.rows(path).into_iter().filter_map(|cells| cells.get_mut(last)).collect()
            }
            None => vec![self],
        }
    }

    /// The frames that hold the trees of [`Self::at`].
    pub fn rows(&mut self, path: &[usize]) -> Vec<&mut Vec<Self>> {
        let mut rows = Vec::new();
        for tree in self.at(&path[..path.len() - 1]) {
            tree.each_end(&mut |end| {
                if let Self::Row(_, cells) = end {
                    rows.push(cells);
                }
            });
        }
        rows
    }

    /// The lists `level` levels down.
    pub fn lists(&mut self, path: &[usize], level: usize) -> Vec<&mut Vec<Self>> {
        let mut lists: Vec<_> = self.at(path).into_iter().filter_map(Self::items).collect();
        for _ in 0..level {
            lists = lists.into_iter().flatten().filter_map(Self::items).collect();
        }
        lists
    }

    pub fn items(&mut self) -> Option<&mut Vec<Self>> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// What is at the bottom of the lists of [`Self::at`].
    pub fn leaves(&mut self, path: &[usize]) -> Vec<&mut Self> {
        let mut leaves = Vec::new();
        self.at(path).into_iter().for_each(|tree| tree.each_end(&mut |end| leaves.push(end)));
        leaves
    }

    /// The same, with the insides of rows. `None` if there are more than `most`.
    pub fn leaves_below(&mut self, path: &[usize], most: usize) -> Option<Vec<&mut Self>> {
        let (mut leaves, mut waiting) = (Vec::new(), self.at(path));
        while let Some(tree) = waiting.pop() {
            match tree {
                Self::List(inside) | Self::Row(_, inside) => {
                    (leaves.len() + inside.len() <= most).then_some(())?;
                    waiting.extend(inside);
                }
                leaf => leaves.push(leaf),
            }
        }
        Some(leaves)
    }

    fn each_end<'a>(&'a mut self, visit: &mut impl FnMut(&'a mut Self)) {
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.each_end(visit)),
            end => visit(end),
        }
    }

    /// What a bound that names it comes to.
    pub fn measure(&self) -> Value {
        match self {
            Self::List(items) => {
                Value::Int(items.iter().filter(|it| !it.is_absent()).count() as i128)
            }
            Self::Leaf(value) => value.clone(),
            _ => Value::Null,
        }
    }
}

pub fn measures(row: &[Tree]) -> Vec<Value> {
    row.iter().map(Tree::measure).collect()
}

/// Removes `count` items from `start`, or from the end of a list that is too short for that.
pub fn cut(items: &mut Vec<Tree>, start: usize, count: usize) {
    let end = start.saturating_add(count).min(items.len());
    items.drain(end.saturating_sub(count)..end);
}

/// Renumbers the leaves from `lowest` with no gaps, keeping their order and their ties.
pub fn compress(leaves: Vec<&mut Tree>, lowest: i128, domain: &Domain) {
    let mut codes: Vec<i128> = leaves.iter().filter_map(|leaf| leaf.code(domain)).collect();
    codes.sort_unstable();
    codes.dedup();
    for leaf in leaves {
        if let Some(code) = leaf.code(domain) {
            leaf.set(lowest + codes.partition_point(|each| *each < code) as i128, domain);
        }
    }
}
