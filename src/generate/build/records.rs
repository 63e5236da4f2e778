//! Rows, blocks, strings from a pattern, and calls.

use super::{InputTask, Made, Maker, fingerprint};
use crate::value::declaration::{Record, Row};
use crate::value::{Input, Value};
use std::collections::HashSet;

/// What the records so far demand of the next.
#[derive(Default)]
pub struct Rows {
    /// The cells of the constructor, which the methods' bounds may name.
    constructed: Option<Vec<Value>>,
    /// How many items the calls have left in the object.
    held: isize,
    /// A variant that comes more often than the others, as pushes must for a stack to grow.
    favourite: Option<usize>,
    /// The number of each key of `distinct_by`, with each fingerprint that it has had.
    keys: HashSet<(usize, u64)>,
}

impl Maker<'_> {
    /// `given` holds the values of the first columns.
    pub fn record(&mut self, task: &mut InputTask, record: &Record, given: &[Value]) -> Made {
        let (columns, variant) = (&record.columns, self.variant(task, record)?);
        let mut cells =
            task.rows.constructed.clone().unwrap_or_else(|| vec![Value::Null; columns.len()]);
        self.take_room(task, columns.len() as i128)?;
        for at in (0..columns.len()).filter(|&at| record.has(variant, at)) {
            let filled = match given.get(at) {
                Some(value) => {
                    cells[at] = value.clone();
                    Input::check_in(columns, at, &cells, task.place)
                }
                None => self.fill(columns, at, &mut cells, &task.plan.columns[at], task.place),
            };
            filled.map_err(|why| format!("in {}, {why}", task.input.name))?;
        }
        let row = Row { variant, cells };
        let packed = record.pack(&row);
        task.check_item(&packed, &row.cells)?;
        let keys = record.distinct_by.iter().enumerate();
        let keys: Vec<_> =
            keys.filter_map(|(at, key)| Some((at, fingerprint(&record.key(&row, key)?)))).collect();
        if keys.iter().any(|key| task.rows.keys.contains(key)) {
            return Err(task.fault("runs out of rows that differ as `distinct_by` asks"));
        }
        task.rows.keys.extend(keys);
        if let Some(method) = record.methods().get(variant) {
            task.rows.held += method.adds;
            task.rows.constructed.get_or_insert(row.cells);
        }
        Ok(packed)
    }

    fn variant(&mut self, task: &mut InputTask, record: &Record) -> Made<usize> {
        let methods = record.methods();
        if task.rows.constructed.is_none() && (record.variants() == 1 || !methods.is_empty()) {
            return Ok(0);
        }
        let is_allowed = |&variant: &usize| {
            methods
                .get(variant)
                .is_none_or(|it| variant > 0 && (!it.needs_item || task.rows.held > 0))
        };
        let allowed: Vec<usize> = (0..record.variants()).filter(is_allowed).collect();
        if allowed.is_empty() {
            return Err(task.fault("has no method that may be called"));
        }
        let favourite =
            *task.rows.favourite.get_or_insert_with(|| self.chooser.style(record.variants() + 1));
        Ok(match favourite.checked_sub(1).filter(|it| allowed.contains(it)) {
            Some(favourite) if self.pick(3) == 0 => favourite,
            _ => allowed[self.pick(allowed.len())],
        })
    }
}
