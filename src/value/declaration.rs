//! The `[[input]]` declaration: what a valid input is.
//!
//! An [`Input`] may hold a [`Record`], whose columns are inputs again. Inputs that stand side by
//! side form a *frame*: the top level is one, and so is each row. Bounds name other inputs, so an
//! input is first [bound](Input::bind) to the values of its frame, and then checked or made.

mod binary_tree;
mod bind;
mod charset;
mod check;
mod expr;
mod graph;
mod parse;
mod pattern;
mod record;

pub use binary_tree::{BinaryTree, TreeKind};
pub use bind::{NamedIn, order};
pub use charset::CharSet;
pub use expr::{Env, Expr, Name, Op};
pub use graph::{Edge, Graph, GraphForm, has_directed_cycle};
pub use pattern::Template;
pub use record::{Form, Method, Record, Row};

use super::{Type, Value};
use std::cmp::Ordering;
use std::sync::Arc;

#[derive(Clone, Debug, Default, Hash)]
pub struct Declaration {
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Input {
    pub name: String,
    pub ty: Type,
    /// The allowed lengths at each level: the value itself, its items, their items.
    pub lens: [Option<Span>; 3],
    pub range: Option<Span>,
    pub multiple_of: Option<i128>,
    pub chars: Option<CharSet>,
    /// If present, the only allowed leaves, in order.
    pub choices: Option<Arc<Vec<Value>>>,
    /// Where the leaves come from. Binding turns these into `choices`.
    pub from: Vec<ChoiceSource>,
    /// No choice is taken more often than it is on offer.
    pub uses_up_choices: bool,
    /// The items of a list are all as long as each other.
    pub same_len: bool,
    /// For the outermost level and the next: no item or character repeats, and none decreases.
    pub distinct: [bool; 2],
    pub sorted: [bool; 2],
    /// What is sorted never increases.
    pub descending: bool,
    /// No leaf repeats anywhere.
    pub leaf_distinct: bool,
    /// How many numbers or characters it holds in all, and what its numbers add up to.
    pub cells: Option<Span>,
    pub sum: Option<Span>,
    /// How often a number or a character occurs in all.
    pub counts: Vec<(Value, Span)>,
    /// What must hold of the whole.
    pub conditions: Vec<Condition>,
    /// What must hold of each row or item. These belong to the row's frame.
    pub item_conditions: Vec<Condition>,
    pub record: Option<Box<Record>>,
    pub graph: Option<Box<Graph>>,
    pub binary_tree: Option<TreeKind>,
    /// In the plain spelling, it follows the previous input on its line.
    pub same_line: bool,
    /// In the plain spelling, each item has a line of its own.
    pub per_line: bool,
    /// In the plain spelling, this line follows the last item.
    pub until: Option<String>,
}

/// An inclusive range.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Span {
    pub min: Expr,
    pub max: Expr,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Condition {
    /// As it was written, for messages.
    pub text: Arc<str>,
    pub expr: Expr,
}

/// Another input, or one of its columns.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct ChoiceSource {
    pub name: Name,
    pub column: Option<usize>,
}

impl Span {
    pub fn between(min: i128, max: i128) -> Self {
        Self { min: Expr::int(min), max: Expr::int(max) }
    }

    pub fn exactly(bound: Expr) -> Self {
        Self { min: bound.clone(), max: bound }
    }

    /// An end that cannot be worked out, such as the width of an empty grid, is open.
    pub fn ints(&self, env: Env) -> (i128, i128) {
        (self.min.whole(env).unwrap_or(i128::MIN), self.max.whole(env).unwrap_or(i128::MAX))
    }

    pub fn floats(&self, env: Env) -> (f64, f64) {
        (self.min.float(env).unwrap_or(f64::MIN), self.max.float(env).unwrap_or(f64::MAX))
    }

    /// Whether an end names the input `at` of its own frame.
    pub fn names(&self, at: usize) -> bool {
        let name = Expr::Name(Name { up: 0, index: at });
        [&self.min, &self.max].iter().any(|end| end.any(&mut |part| *part == name))
    }

    pub fn is_exact(&self) -> bool {
        self.min == self.max
    }
}

impl Input {
    /// An input with a type and no constraints.
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), ty, ..Self::default() }
    }

    /// Makes these the only allowed leaves.
    pub fn choose_from(&mut self, mut choices: Vec<Value>) {
        choices.sort_by(Value::order);
        if !self.uses_up_choices {
            choices.dedup();
        }
        self.choices = Some(Arc::new(choices));
    }

    pub fn has_choices(&self) -> bool {
        self.choices.is_some() || !self.from.is_empty()
    }

    /// Whether its strings are made up a character at a time.
    pub fn is_free_text(&self) -> bool {
        self.ty.leaf().is_text() && !self.has_choices() && self.record.is_none()
    }

    /// How many levels have a length of their own. Below them is a number, a character, a choice or
    /// a record.
    pub fn levels(&self) -> usize {
        match &self.record {
            Some(record) => record.depth,
            None => self.ty.depth() + usize::from(self.is_free_text()),
        }
    }

    pub fn len_span(&self, level: usize) -> Option<&Span> {
        self.lens.get(level)?.as_ref()
    }

    pub fn len_at(&self, level: usize, env: Env) -> Option<(i128, i128)> {
        self.len_span(level).map(|span| span.ints(env))
    }

    /// Its length, if just one is allowed. It is bound, and `place` is that of its row.
    pub fn exact_len(&self, place: Option<usize>) -> Option<usize> {
        let (min, max) = self.len_at(0, Env::at(place))?;
        (min == max).then_some(min.clamp(0, usize::MAX as i128) as usize)
    }

    /// Those of its record, if it holds one.
    pub fn columns(&self) -> &[Self] {
        self.record.as_ref().map_or(&[], |record| &record.columns)
    }

    pub fn is_distinct_at(&self, level: usize) -> bool {
        self.distinct.get(level) == Some(&true)
    }

    pub fn is_calls(&self) -> bool {
        self.record.as_ref().is_some_and(|record| matches!(record.form, Form::Calls(_)))
    }

    pub fn is_graph(&self, form: GraphForm) -> bool {
        self.graph.as_ref().is_some_and(|graph| graph.form == form)
    }

    /// The order that `sorted` and its kin ask for.
    pub fn compare(&self, a: &Value, b: &Value) -> Ordering {
        if self.descending { b.order(a) } else { a.order(b) }
    }
}
