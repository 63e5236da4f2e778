//! The keys that limit an input's lengths, values, order and totals, and `where`.

use super::bounds::InputScope;
use super::{InputReader, InputToml, Read};
use crate::value::declaration::{self, CharSet, Env, Expr, Input};
use crate::value::{Type, Value};

impl InputReader<'_> {
    pub(super) fn read_lengths(&self, input: &mut Input) -> Read {
        let keys = self.keys;
        let written =
            [("len", &keys.len), ("item_len", &keys.item_len), ("leaf_len", &keys.leaf_len)];
        for (level, (key, value)) in written.into_iter().enumerate() {
            let Some(value) = self.given(key, value, level < self.head().levels())? else {
                continue;
            };
            let span = self.span(value, false)?;
            if span.min.whole(Env::default()).is_some_and(|min| min < 0) {
                return self.refuse_at(
                    value,
                    "a length cannot be negative",
                    "Start it from 0 or more.",
                );
            }
            input.lens[level] = Some(span);
        }
        Ok(())
    }

    /// A column of a row takes what it does not say itself from the row's owner.
    pub(super) fn read_leaves(&self, input: &mut Input, owner: Option<&InputReader>) -> Read {
        let (keys, leaf) = (self.keys, input.ty.leaf().clone());
        let is_number = [Type::INT, Type::FLOAT].contains(&leaf);
        let row =
            owner.filter(|owner| owner.has_rows() && keys.one_of.is_none() && keys.from.is_none());
        let ends = row
            .filter(|row| self.at < 2 && row.keys.graph.is_some())
            .and_then(|row| row.keys.nodes.as_ref());
        let range = ends.or(row.and_then(|row| row.keys.range.as_ref())).filter(|_| is_number);
        let chars = row.and_then(|row| row.keys.chars.as_ref()).filter(|_| leaf.is_text());
        if self.has_rows() {
            let key = match keys {
                InputToml { one_of: Some(_), .. } => "one_of",
                InputToml { from: Some(_), .. } => "from",
                InputToml { multiple_of: Some(_), .. } => "multiple_of",
                _ => return Ok(()),
            };
            let cause = format!("`{key}` cannot stand beside `columns`");
            return self.refuse(cause, "Move it into the columns.");
        }
        if let Some(range) = keys.range.as_ref().or(range) {
            self.require_at(range.span(), "range", is_number)?;
            input.range = Some(self.span(range, leaf == Type::FLOAT)?);
        }
        if let Some(step) = self.given("multiple_of", &keys.multiple_of, leaf == Type::INT)? {
            input.multiple_of = Some(step.get_ref().get().into());
        }
        if let Some(chars) = keys.chars.as_ref().or(chars) {
            self.require_at(chars.span(), "chars", leaf.is_text())?;
            input.chars = Some(self.placed_at(chars, CharSet::parse(chars.get_ref()))?);
        }
        if let Some(choices) = keys.one_of.as_ref().filter(|it| !it.get_ref().is_empty()) {
            self.require_at(choices.span(), "one_of", input.record.is_none())?;
            let fitted: Read<_> = choices.get_ref().iter().map(|it| leaf.fit(&value(it))).collect();
            input.choose_from(self.placed_at(choices, fitted)?);
        }
        if let Some(from) = self.given("from", &keys.from, input.record.is_none())? {
            for written in self.words(from)? {
                let (source, head) = self.placed_at(from, self.scope.source(written))?;
                if *head.ty.leaf() != leaf {
                    let cause = format!("{written} holds {}, not {leaf}", head.ty.leaf());
                    return self.refuse_at(from, cause, "Correct the type, or name a column.");
                }
                input.from.push(source);
            }
        }
        Ok(())
    }

    pub(super) fn read_order(&self, input: &mut Input) -> Read {
        let keys = self.keys;
        for (key, is_set, levels) in [
            ("same_len", keys.same_len, 2),
            ("distinct", keys.distinct, 1),
            ("sorted", keys.sorted, 1),
            ("item_distinct", keys.item_distinct, 2),
            ("item_sorted", keys.item_sorted, 2),
            ("leaf_distinct", keys.leaf_distinct, 1),
        ] {
            let is_plain = !input.is_calls() && (keys.binary_tree.is_none() || key == "distinct");
            self.require(key, !is_set || (is_plain && self.head().levels() >= levels))?;
        }
        if keys.descending && !(keys.sorted || keys.item_sorted || keys.sorted_by.is_some()) {
            let cause = "`descending` only turns an order round";
            return self.refuse(cause, "Add sorted = true.");
        }
        input.distinct = [keys.distinct, keys.item_distinct];
        input.sorted = [keys.sorted, keys.item_sorted];
        (input.same_len, input.descending) = (keys.same_len, keys.descending);
        input.leaf_distinct = keys.leaf_distinct;
        Ok(())
    }

    pub(super) fn read_totals(&self, input: &mut Input) -> Read {
        let (keys, leaf) = (self.keys, input.ty.leaf().clone());
        let is_many = self.head().levels() > 0;
        if let Some(cells) = self.given("cells", &keys.cells, is_many)? {
            input.cells = Some(self.span(cells, false)?);
        }
        if let Some(sum) = self.given("sum", &keys.sum, is_many && leaf == Type::INT)? {
            input.sum = Some(self.span(sum, false)?);
        }
        for (written, span) in &keys.count {
            self.require_at(span.span(), "count", is_many && input.record.is_none())?;
            let counted = match leaf.is_text() {
                true => Some(Value::Str(written.clone()))
                    .filter(|it| !input.is_free_text() || it.length() == Some(1)),
                false => {
                    crate::value::literal::scalar(written, true).and_then(|it| leaf.fit(&it).ok())
                }
            };
            let Some(counted) = counted else {
                let cause = format!("`{written}` is not one value or character of {}", input.name);
                return self.refuse_at(span, cause, "Write it like count = { S = 1 }.");
            };
            input.counts.push((counted, self.span(span, false)?));
        }
        Ok(())
    }

    pub(super) fn read_conditions(&self, input: &mut Input) -> Read {
        let Some(written) = &self.keys.r#where else { return Ok(()) };
        let columns = self.column_heads()?;
        let row = InputScope { heads: &columns, outer: Some(&self.scope) };
        for text in self.words(written)? {
            let parse = |scope: &InputScope| {
                let expr = Expr::parse_condition(text, &scope.names(|_| true));
                let expr = self.placed_at(written, expr)?;
                Read::Ok(declaration::Condition { text: text.into(), expr })
            };
            let (condition, is_many) = (parse(&row)?, self.head().levels() > 0);
            let mut is_of_item = |part: &Expr| match part {
                Expr::Name(name) => name.up == 0,
                _ => *part == Expr::Item || (*part == Expr::Place && input.ty.depth() > 0),
            };
            if condition.expr.any(&mut is_of_item) {
                self.require_at(written.span(), "item", is_many)?;
                input.item_conditions.push(condition);
            } else {
                input.conditions.push(parse(&self.scope)?);
            }
        }
        Ok(())
    }
}

fn value(written: &toml::Value) -> Value {
    match written {
        toml::Value::Integer(number) => Value::Int((*number).into()),
        toml::Value::Float(number) => Value::Float(*number),
        toml::Value::Boolean(truth) => Value::Bool(*truth),
        toml::Value::String(text) => Value::Str(text.clone()),
        other => Value::Other(other.to_string()),
    }
}
