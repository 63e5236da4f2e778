//! Lists and strings: items that may not repeat, and the orders that break solutions.

use super::{Chooser, ITEM_RETRIES, InputTask, Made, Maker, RETRIES_PER_ITEM};
use crate::generate::domain::Domain;
use crate::value::Value;
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    AsDrawn,
    Ascending,
    Descending,
    /// Ascending, but for one exchange.
    NearlySorted,
    /// These three make items repeat: as a palindrome, with a period, and in runs.
    Mirrored,
    Periodic,
    Runs,
}

/// Draws numbers without putting them back, however many there are.
pub struct Urn {
    first: i128,
    left: i128,
    /// What stands at the places that have been drawn from.
    moved: HashMap<i128, i128>,
}

impl Urn {
    pub fn new(domain: &Domain) -> Self {
        Self::of(domain.min, domain.count())
    }

    pub fn of(first: i128, count: i128) -> Self {
        Self { first, left: count, moved: HashMap::new() }
    }

    pub fn draw(&mut self, chooser: &mut dyn Chooser) -> Option<i128> {
        let place = self.first + (self.left > 0).then(|| chooser.pick(self.left))?;
        let front = self.moved.remove(&self.first).unwrap_or(self.first);
        let drawn = if place == self.first {
            front
        } else {
            self.moved.insert(place, front).unwrap_or(place)
        };
        (self.first, self.left) = (self.first + 1, self.left - 1);
        Some(drawn)
    }
}

/// Equal values have equal fingerprints, and others hardly ever.
pub fn fingerprint(value: &Value) -> u64 {
    let mix =
        |state: u64, part: u64| (state.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    match value {
        Value::Int(number) => mix(1, *number as u64),
        Value::Float(number) => mix(2, number.to_bits()),
        Value::Bool(truth) => mix(3, u64::from(*truth)),
        Value::Str(text) => text.bytes().map(u64::from).fold(4, mix),
        other => other.as_list().iter().map(fingerprint).fold(5, mix),
    }
}

impl Maker<'_> {
    pub fn list(&mut self, task: &mut InputTask, level: usize, length: i128) -> Made {
        self.take_room(task, length)?;
        let input = task.input;
        if level + 1 == input.levels() && input.record.is_none() {
            let codes = self.codes(task, level, length)?;
            return Ok(task.domain.series(&codes));
        }
        let mut seen = HashSet::new();
        let length = length + i128::from(input.is_calls());
        let mut items = self.items(task, level, length, |maker, task| {
            let mut item = maker.node(task, level + 1)?;
            if level == 0 && input.sorted[1] && maker.chooser.mends() {
                // It must have its final form before it is compared with the others.
                let mut alone = Value::List(vec![item]);
                input.sort(&mut alone);
                item = alone.as_list()[0].clone();
            }
            if level == 0 && input.record.is_none() {
                task.check_item(&item, &[])?;
            }
            let are_words_distinct = input.leaf_distinct && matches!(item, Value::Str(_));
            if (input.is_distinct_at(level) || are_words_distinct)
                && !seen.insert(fingerprint(&item))
            {
                return Err(task.fault("runs out of distinct items"));
            }
            Ok(item)
        })?;
        if !input.is_calls() {
            self.arrange(task, level, &mut items, Value::order);
        }
        Ok(Value::List(items))
    }

    /// The innermost level.
    pub fn codes(&mut self, task: &mut InputTask, level: usize, length: i128) -> Made<Vec<i128>> {
        let input = task.input;
        let is_distinct = input.is_distinct_at(level);
        let has_rules = level == 0 && (!input.item_conditions.is_empty() || input.until.is_some());
        // Chance would take too long to find the last few values.
        let is_crowded = is_distinct && task.domain.count() <= 2 * length && !task.follows_place;
        let mut urn = is_crowded.then(|| Urn::new(&task.domain));
        let mut seen = HashSet::new();
        let mut codes = self.items(task, level, length, |maker, task| {
            let code = match &mut urn {
                Some(urn) => urn.draw(maker.chooser),
                None => Some(maker.code(task)?).filter(|&code| !is_distinct || seen.insert(code)),
            };
            let code = code.ok_or_else(|| task.fault("runs out of distinct items"))?;
            if has_rules {
                task.check_item(&task.domain.value(code), &[])?;
            }
            Ok(code)
        })?;
        self.arrange(task, level, &mut codes, i128::cmp);
        Ok(codes)
    }

    /// `length` items, each made again while it is invalid. The list ends early if that is allowed.
    fn items<T>(
        &mut self,
        task: &mut InputTask,
        level: usize,
        length: i128,
        mut make: impl FnMut(&mut Self, &mut InputTask) -> Made<T>,
    ) -> Made<Vec<T>> {
        let mut items = Vec::with_capacity(length as usize);
        let place = crate::value::declaration::Env::at(task.place);
        let fewest = task.input.len_at(level, place).map_or(1, |(min, _)| min);
        for at in 0..length as usize {
            if level == 0 {
                task.enter(at);
            }
            match self.retry(ITEM_RETRIES, |maker| make(maker, task)) {
                Ok(item) => items.push(item),
                Err(_) if self.chooser.mends() && at > 0 && at as i128 >= fewest => break,
                Err(why) => return Err(why),
            }
            self.retries += RETRIES_PER_ITEM;
        }
        Ok(items)
    }

    fn arrange<T: Clone>(
        &mut self,
        task: &InputTask,
        level: usize,
        items: &mut [T],
        order: fn(&T, &T) -> Ordering,
    ) {
        let (input, length) = (task.input, items.len());
        if length < 2 || (level == 0 && task.follows_place) || self.strain > 1 {
            return;
        }
        let may_repeat = !input.is_distinct_at(level)
            && !input.leaf_distinct
            && !input.uses_up_choices
            && input.record.as_ref().is_none_or(|record| record.distinct_by.is_empty());
        match self.chooser.arrangement(task.plan, level) {
            Arrangement::Ascending => items.sort_by(order),
            Arrangement::Descending => items.sort_by(|a, b| order(b, a)),
            Arrangement::NearlySorted => {
                items.sort_by(order);
                items.swap(self.pick(length), self.pick(length));
            }
            Arrangement::Mirrored if may_repeat => {
                (0..length / 2).for_each(|at| items[length - 1 - at] = items[at].clone());
            }
            Arrangement::Periodic if may_repeat => {
                let period = 1 + self.pick(length.div_ceil(2).min(4));
                (period..length).for_each(|at| items[at] = items[at - period].clone());
            }
            Arrangement::Runs if may_repeat => {
                let mean = 2 + self.pick(length.min(12));
                for at in (1..length).filter(|_| self.pick(mean) > 0) {
                    items[at] = items[at - 1].clone();
                }
            }
            _ => {}
        }
    }

    pub fn pick(&mut self, options: usize) -> usize {
        self.chooser.pick(options as i128) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, at - self.pick(at + 1));
        }
    }
}
