//! Holding values to their declaration. Each message continues a sentence that starts with the
//! input's name.

use super::expr::unary;
use super::{BinaryTree, Declaration, Env, Expr, GraphForm, Input, Op, Span};
use crate::model::Diagnostic;
use crate::value::Value;
use std::borrow::Cow;

type Checked = Result<(), Diagnostic>;

impl Declaration {
    /// Whether `values`, which have the right types, are a valid input.
    pub fn allows(&self, values: &[Value]) -> bool {
        (0..self.inputs.len()).all(|at| Input::check_in(&self.inputs, at, values, None).is_ok())
    }
}

impl Input {
    /// Says what is wrong with the value `at` of a frame, in a sentence that names it. `place` is
    /// that of the frame's row.
    pub fn check_in(frame: &[Self], at: usize, values: &[Value], place: Option<usize>) -> Checked {
        let checked = frame[at].bind(frame, values).check(&values[at], place);
        checked.map_err(|why| format!("{} {why}", frame[at].name).into())
    }

    /// Whether its constraints can be checked one item at a time, as a packed list must be.
    pub(in crate::value) fn is_itemwise(&self) -> bool {
        // Whatever is set besides these keys needs the whole list.
        let other_keys = Self {
            lens: [None, None, None],
            range: None,
            multiple_of: None,
            chars: None,
            choices: None,
            descending: false,
            same_line: false,
            per_line: false,
            ..self.clone()
        };
        let mut looks_inside = |part: &Expr| {
            matches!(part, Expr::Apply(Op::At | Op::Cells | Op::Sum | Op::Min | Op::Max, _))
        };
        let spans = self.lens.iter().chain([&self.range]).flatten();
        other_keys == Self::new(&self.name, self.ty.clone())
            && !spans.flat_map(|it| [&it.min, &it.max]).any(|bound| bound.any(&mut looks_inside))
    }

    fn check(&self, value: &Value, place: Option<usize>) -> Checked {
        let listed = match self.binary_tree {
            Some(kind) => Cow::Owned(Value::List(BinaryTree::read_as(value, kind)?.values)),
            None => self.listed(value)?,
        };
        self.check_level(&listed, 0, place)?;
        self.check_repeats(&listed)?;
        match &self.record {
            Some(record) => record.check(self, &listed)?,
            None if self.item_conditions.is_empty() && self.until.is_none() => {}
            None => {
                for (place, item) in parts(&listed).iter().enumerate() {
                    self.check_item(item, &[], Some(place))?;
                }
            }
        }
        self.check_totals(&listed)?;
        if let Some(graph) = &self.graph {
            graph.check(self, &listed)?;
        }
        match self.conditions.iter().find(|it| !it.expr.holds(Env::at(place))) {
            Some(broken) => Err(format!("breaks `{}`", broken.text).into()),
            None => Ok(()),
        }
    }

    /// Holds one item of a bound input to what must be true of each. `cells` are its columns.
    pub fn check_item(&self, item: &Value, cells: &[Value], place: Option<usize>) -> Checked {
        let env = Env { values: cells, place, item: Some(item) };
        if let Some(broken) = self.item_conditions.iter().find(|it| !it.expr.holds(env)) {
            return Err(format!("holds {}, which breaks `{}`", item.brief(), broken.text).into());
        }
        match self.until.is_some() && self.ends_at(&self.spell_item(item)) {
            true => Err(format!("holds {}, which is what ends it", item.brief()).into()),
            false => Ok(()),
        }
    }

    /// Whether `text` starts with the line that ends this list.
    pub fn ends_at(&self, text: &str) -> bool {
        let line = text.lines().next().unwrap_or_default();
        self.until
            .as_ref()
            .is_some_and(|until| until.split_whitespace().eq(line.split_whitespace()))
    }

    fn check_level(&self, value: &Value, level: usize, place: Option<usize>) -> Checked {
        if let Some(length) = value.length()
            && let Some((min, max)) = self.len_at(level, Env::at(place))
        {
            // A constructor is not counted among the calls.
            let length = length as i128 - i128::from(level == 0 && self.is_calls());
            if !(min..=max).contains(&length) {
                let what = if level == 0 { "length" } else { "an item of length" };
                return Err(
                    format!("has {what} {length}, but must have {}", allowed(min, max)).into()
                );
            }
        }
        match value {
            Value::List(_) if self.record.as_ref().is_some_and(|it| it.depth == level) => Ok(()),
            // Its diagonal is outside the range, so the graph checks the rest.
            Value::List(_) if level == 1 && self.is_graph(GraphForm::Matrix) => Ok(()),
            _ if value.is_list() => value.iter().enumerate().try_for_each(|(at, item)| {
                self.check_level(&item, level + 1, if level == 0 { Some(at) } else { place })
            }),
            _ => self.check_leaf(value, place),
        }
    }

    pub(super) fn check_leaf(&self, leaf: &Value, place: Option<usize>) -> Checked {
        let outside = |min: &dyn ToString, max: &dyn ToString| {
            let (min, max) = (min.to_string(), max.to_string());
            Err(format!("holds {leaf}, outside its range of {min} to {max}").into())
        };
        match (leaf, &self.range) {
            (Value::Int(number), Some(span)) => match span.ints(Env::at(place)) {
                (min, max) if !(min..=max).contains(number) => return outside(&min, &max),
                _ => {}
            },
            (Value::Float(number), Some(span)) => match span.floats(Env::at(place)) {
                (min, max) if !(min..=max).contains(number) => return outside(&min, &max),
                _ => {}
            },
            _ => {}
        }
        if let (Value::Int(number), Some(step)) = (leaf, self.multiple_of)
            && number % step != 0
        {
            return Err(format!("holds {number}, which is not a multiple of {step}").into());
        }
        if let (Value::Str(text), Some(set)) = (leaf, &self.chars)
            && let Some(c) = text.chars().find(|&c| !set.contains(c))
        {
            return Err(format!("holds {c:?}, which is not among its characters `{set}`").into());
        }
        match self.choices.as_deref().filter(|_| self.from.is_empty()) {
            Some(choices) if choices.binary_search_by(|it| it.order(leaf)).is_err() => {
                let shown = Value::List(choices.iter().take(SHOWN_CHOICES).cloned().collect());
                let more = if choices.len() > SHOWN_CHOICES { " and so on" } else { "" };
                Err(format!("holds {}, which is not one of {shown}{more}", leaf.brief()).into())
            }
            _ => Ok(()),
        }
    }

    fn check_repeats(&self, value: &Value) -> Checked {
        let items = value.as_list();
        if self.same_len && items.iter().any(|item| item.length() != items[0].length()) {
            return Err("has items of different lengths, but `same_len` is set".into());
        }
        for (level, lists) in [std::slice::from_ref(value), items].into_iter().enumerate() {
            let prefix = ["", "item_"][level];
            for list in lists.iter().filter(|_| self.sorted[level] || self.distinct[level]) {
                let parts = parts(list);
                if self.sorted[level] && !parts.is_sorted_by(|a, b| self.compare(a, b).is_le()) {
                    return Err(format!("is out of order, but `{prefix}sorted` is set").into());
                }
                if self.distinct[level] {
                    no_repeat(parts.iter().collect(), &format!("{prefix}distinct"))?;
                }
            }
        }
        if self.leaf_distinct {
            no_repeat(value.leaves(), "leaf_distinct")?;
        }
        if let Some(choices) = self.choices.as_deref().filter(|_| self.uses_up_choices) {
            let (mut leaves, mut left) = (value.leaves(), choices.iter());
            leaves.sort_by(|a, b| a.order(b));
            if let Some(extra) = leaves.into_iter().find(|leaf| !left.any(|it| it == *leaf)) {
                return Err(format!("holds {} more often than its source", extra.brief()).into());
            }
        }
        Ok(())
    }

    fn check_totals(&self, value: &Value) -> Checked {
        let within = |span: &Span, total: i128, what: &dyn Fn() -> String| {
            let (min, max) = span.ints(Env::default());
            match (min..=max).contains(&total) {
                true => Ok(()),
                false => Err(format!("has {}, but must have {}", what(), allowed(min, max))),
            }
        };
        if let Some(span) = &self.cells {
            let cells = value.cell_count();
            within(span, cells as i128, &|| format!("{cells} cells in all"))?;
        }
        if let Some(span) = &self.sum
            && let Some(Value::Int(sum)) = unary(Op::Sum, value)
        {
            within(span, sum, &|| format!("a sum of {sum}"))?;
        }
        for (counted, span) in &self.counts {
            let occurrences = |leaf: &Value| match (leaf, counted) {
                (Value::Str(text), Value::Str(part)) if self.is_free_text() => {
                    text.matches(part).count()
                }
                _ => usize::from(leaf == counted),
            };
            let count: usize = value.leaves().into_iter().map(occurrences).sum();
            within(span, count as i128, &|| format!("{count} of {counted}"))?;
        }
        Ok(())
    }
}

const SHOWN_CHOICES: usize = 12;

/// The items of a list, or the characters of a string.
pub(super) fn parts(value: &Value) -> Cow<'_, [Value]> {
    match value {
        Value::Str(text) => text.chars().map(|c| Value::Str(c.into())).collect(),
        other => other.as_list().into(),
    }
}

pub(super) fn no_repeat(mut values: Vec<&Value>, key: &str) -> Checked {
    values.sort_by(|a, b| a.order(b));
    match values.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(format!("repeats {}, but `{key}` is set", pair[0].brief()).into()),
        None => Ok(()),
    }
}

fn allowed(min: i128, max: i128) -> String {
    if min == max { min.to_string() } else { format!("{min} to {max}") }
}
