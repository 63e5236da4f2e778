//! How the inputs of a frame depend on each other, and putting values in place of their names.

use super::check::parts;
use super::{ChoiceSource, Expr, Input, Name, Span};
use crate::value::Value;
use std::borrow::Cow;

/// Where one input names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedIn {
    /// In a length, or in the nodes of a graph.
    Length,
    /// In another bound, or in a condition on each item.
    Bound,
    Source,
    /// In a condition on the whole, which can wait until all that it names is known.
    Condition,
}

impl Input {
    /// Gives each input that it names `up` frames out, whether by itself or through its columns.
    pub fn visit_names(&self, up: usize, visit: &mut dyn FnMut(usize, NamedIn)) {
        let mut each = |expr: &Expr, up, how| expr.visit(up, &mut |index| visit(index, how));
        let lengths = self.lens.iter().flatten().chain(self.graph.as_ref().map(|it| &it.nodes));
        let bounds = [&self.range, &self.cells, &self.sum].into_iter().flatten();
        let bounds = bounds.chain(self.counts.iter().map(|(_, span)| span));
        let spans = lengths.map(|span| (span, NamedIn::Length));
        for (span, how) in spans.chain(bounds.map(|span| (span, NamedIn::Bound))) {
            each(&span.min, up, how);
            each(&span.max, up, how);
        }
        self.conditions.iter().for_each(|it| each(&it.expr, up, NamedIn::Condition));
        self.item_conditions.iter().for_each(|it| each(&it.expr, up + 1, NamedIn::Bound));
        let sources = self.from.iter().filter(|source| source.name.up == up);
        sources.for_each(|source| visit(source.name.index, NamedIn::Source));
        for column in self.columns() {
            // A column cannot wait for what lies outside its row.
            column.visit_names(up + 1, &mut |index, how| {
                visit(index, if how == NamedIn::Condition { NamedIn::Bound } else { how });
            });
        }
    }

    pub fn names(&self, index: usize, how: NamedIn) -> bool {
        let mut is_named = false;
        self.visit_names(0, &mut |named, its| is_named |= (named, its) == (index, how));
        is_named
    }

    /// Whether what an item may be depends on where it stands.
    pub fn follows_place(&self) -> bool {
        let spans = self.lens.iter().chain([&self.range]).flatten();
        let conditions = self.item_conditions.iter().chain(&self.conditions).map(|it| &it.expr);
        let mut all = spans.flat_map(|span| [&span.min, &span.max]).chain(conditions);
        all.any(|expr| expr.any(&mut |part| *part == Expr::Place))
            || self.columns().iter().any(Self::follows_place)
    }

    /// The same input with `values` in place of the names of `frame`, which it stands in. A bound
    /// that names a null value is open.
    pub fn bind(&self, frame: &[Self], values: &[Value]) -> Cow<'_, Self> {
        let mut has_names = false;
        self.visit_names(0, &mut |_, _| has_names = true);
        let mut bound = Cow::Borrowed(self);
        if has_names {
            bound.to_mut().bind_at(0, frame, values);
        }
        bound
    }

    fn bind_at(&mut self, up: usize, frame: &[Self], values: &[Value]) {
        let spans = self.lens.iter_mut().chain([&mut self.range, &mut self.cells, &mut self.sum]);
        let spans = spans.flatten().chain(self.counts.iter_mut().map(|(_, span)| span));
        for Span { min, max } in spans.chain(self.graph.as_mut().map(|graph| &mut graph.nodes)) {
            min.bind(up, values);
            max.bind(up, values);
        }
        self.conditions.iter_mut().for_each(|it| it.expr.bind(up, values));
        self.item_conditions.iter_mut().for_each(|it| it.expr.bind(up + 1, values));
        for column in self.record.iter_mut().flat_map(|record| &mut record.columns) {
            column.bind_at(up + 1, frame, values);
        }
        let sources: Vec<_> = self.from.extract_if(.., |source| source.name.up == up).collect();
        if sources.iter().any(|source| values[source.name.index] == Value::Null) {
            // It stays a matter of choice, but of no known choices.
            let elsewhere = Name { up: usize::MAX, index: 0 };
            (self.from, self.choices) =
                (vec![ChoiceSource { name: elsewhere, column: None }], None);
        } else if !sources.is_empty() {
            let mut choices = self.choices.as_deref().cloned().unwrap_or_default();
            for ChoiceSource { name, column } in sources {
                choices.extend(frame[name.index].offers(&values[name.index], column));
            }
            self.choose_from(choices);
        }
    }

    /// What `from` can take out of its value: the leaves, those of one column, or the characters of
    /// a single string.
    pub fn offers(&self, value: &Value, column: Option<usize>) -> Vec<Value> {
        let leaves = |value: &Value| value.leaves().into_iter().cloned().collect::<Vec<_>>();
        match (value, column) {
            (_, Some(column)) => {
                self.rows(value).iter().flat_map(|row| leaves(&row.cells[column])).collect()
            }
            (Value::Str(_), None) => parts(value).into(),
            _ => leaves(value),
        }
    }
}

/// The inputs of a frame, each after those that its bounds name. The error is one in a circle.
pub fn order(frame: &[Input]) -> Result<Vec<usize>, usize> {
    let needs = |at: usize| {
        let mut named = Vec::new();
        frame[at].visit_names(0, &mut |index, how| {
            named.extend((how != NamedIn::Condition && index != at).then_some(index));
        });
        named
    };
    let needs: Vec<Vec<usize>> = (0..frame.len()).map(needs).collect();
    let (mut order, mut is_placed) = (Vec::new(), vec![false; frame.len()]);
    while let Some(first) = is_placed.iter().position(|is_placed| !is_placed) {
        let missing = |at: usize| needs[at].iter().copied().find(|&need| !is_placed[need]);
        let mut next = first;
        for _ in frame {
            let Some(need) = missing(next) else { break };
            next = need;
        }
        if missing(next).is_some() {
            return Err(next);
        }
        order.push(next);
        is_placed[next] = true;
    }
    Ok(order)
}
