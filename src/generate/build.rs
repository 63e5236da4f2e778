//! Building one input from a series of choices.

use super::domain::Domain;
use super::sizes::{DEFAULT_ITEM_LEN, MAX_CELLS};
use super::tree::{Tree, levels};
use crate::value::{Declaration, Input, Value};

/// Makes the decisions. The ranges that it is offered are never empty.
pub trait Chooser {
    /// Called before each input.
    fn begin(&mut self, index: usize, domain: &Domain);
    fn length(&mut self, level: usize, min: i128, max: i128) -> i128;
    fn code(&mut self, domain: &Domain) -> i128;
    /// Whether to replace an item that breaks `distinct`, rather than end the list there.
    fn retry(&mut self) -> bool;
    /// Puts the outermost items in their final order.
    fn arrange(&mut self, items: &mut [Tree], sorted: bool);
}

/// The input that `chooser` decides on, if it is valid.
pub fn build(declaration: &Declaration, chooser: &mut impl Chooser) -> Option<Vec<Value>> {
    let mut values = Vec::new();
    for (index, input) in declaration.inputs.iter().enumerate() {
        let domain = Domain::of(input, &values);
        chooser.begin(index, &domain);
        let mut builder = Builder {
            input,
            earlier: &values,
            domain: &domain,
            levels: levels(input),
            item_len: None,
            room: 4 * MAX_CELLS,
        };
        let value = builder.tree(0, chooser)?.value(builder.levels, &domain);
        input.check(&value, &values).ok()?;
        values.push(value);
    }
    Some(values)
}

struct Builder<'a> {
    input: &'a Input,
    earlier: &'a [Value],
    domain: &'a Domain<'a>,
    levels: usize,
    /// The length of the first item, under `same_len`.
    item_len: Option<i128>,
    /// Stops a declaration whose smallest input is too big to hold.
    room: i128,
}

impl Builder<'_> {
    fn tree(&mut self, level: usize, chooser: &mut impl Chooser) -> Option<Tree> {
        if level == self.levels {
            return (self.domain.count() > 0).then(|| Tree::Leaf(chooser.code(self.domain)));
        }
        let length = self.length(level, chooser)?;
        self.room = Some(self.room - length).filter(|room| *room >= 0)?;
        let mut items = Vec::with_capacity(length as usize);
        let mut seen = std::collections::HashSet::new();
        while items.len() < length as usize {
            let item = self.tree(level + 1, chooser)?;
            if level > 0 || !self.input.distinct || seen.insert(item.clone()) {
                items.push(item);
            } else if !chooser.retry() {
                break;
            }
        }
        if level == 0 {
            chooser.arrange(&mut items, self.input.sorted);
        }
        Some(Tree::List(items))
    }

    fn length(&mut self, level: usize, chooser: &mut impl Chooser) -> Option<i128> {
        let default = (1, if level == 0 { MAX_CELLS } else { DEFAULT_ITEM_LEN });
        let (min, mut max) = self.input.len_at(level, self.earlier).unwrap_or(default);
        if self.levels == 1 && self.input.distinct {
            max = max.min(self.domain.count());
        }
        let min = Some(min.max(0)).filter(|min| *min <= max)?;
        Some(match level == 1 && self.input.same_len {
            true => *self.item_len.get_or_insert_with(|| chooser.length(level, min, max)),
            false => chooser.length(level, min, max),
        })
    }
}
