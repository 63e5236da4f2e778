//! Every input in turn, from the smallest.
//!
//! Each item beyond the shortest length costs 1, and so does each step from the simplest number.
//! Inputs come in order of cost; those of one cost are counted off like an odometer.

use super::build::{Chooser, build};
use super::domain::Domain;
use super::sizes::{Part, part};
use super::tree::Tree;
use crate::value::{Declaration, Value};

/// A choice among this few costs nothing, so all one-digit strings come before the longer ones.
const FREE_CHOICES: i128 = 10;
/// How many choices the search may make in all, since most of them may lead to nothing valid.
const MAX_CHOICES: usize = 400_000;

pub struct Smallest<'a> {
    declaration: &'a Declaration,
    parts: Vec<Part>,
    cost: i128,
    /// The choices that make the next input, each with the last option that it has.
    dials: Vec<(i128, i128)>,
    position: usize,
    left: i128,
    is_data: bool,
    repeated: bool,
    /// Whether some option was out of reach at this cost.
    has_more: bool,
    has_floats: bool,
    choices: usize,
    ended: bool,
}

impl<'a> Smallest<'a> {
    pub fn new(declaration: &'a Declaration) -> Self {
        Self {
            declaration,
            parts: (0..declaration.inputs.len()).map(|index| part(declaration, index)).collect(),
            cost: 0,
            dials: Vec::new(),
            position: 0,
            left: 0,
            is_data: true,
            repeated: false,
            has_more: false,
            has_floats: false,
            choices: 0,
            ended: false,
        }
    }

    /// Whether every valid input has been given.
    pub fn is_complete(&self) -> bool {
        self.ended && !self.has_floats
    }

    fn choose(&mut self, options: i128, is_free: bool) -> i128 {
        let last = if is_free { options - 1 } else { self.left.min(options - 1) };
        self.has_more |= last < options - 1;
        if self.position == self.dials.len() {
            self.dials.push((0, last));
        }
        let (choice, _) = self.dials[self.position];
        self.position += 1;
        self.left -= if is_free { 0 } else { choice };
        choice
    }

    fn advance(&mut self) {
        while self.dials.pop_if(|(choice, last)| choice == last).is_some() {}
        match self.dials.last_mut() {
            Some((choice, _)) => *choice += 1,
            None => {
                self.ended = !std::mem::take(&mut self.has_more);
                self.cost += 1;
            }
        }
    }
}

impl Iterator for Smallest<'_> {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended && self.choices < MAX_CHOICES {
            (self.position, self.left, self.repeated) = (0, self.cost, false);
            let built = build(self.declaration, self).filter(|_| self.left == 0 && !self.repeated);
            self.choices += self.position + 1;
            self.advance();
            if built.is_some() {
                return built;
            }
        }
        None
    }
}

impl Chooser for Smallest<'_> {
    fn begin(&mut self, index: usize, _: &Domain) {
        self.is_data = self.parts[index] == Part::Data;
        let ty = self.declaration.inputs[index].ty.leaf();
        self.has_floats |= matches!(ty, crate::value::Type::Float { .. });
    }

    fn length(&mut self, _: usize, min: i128, max: i128) -> i128 {
        min + self.choose(max - min + 1, false)
    }

    fn code(&mut self, domain: &Domain) -> i128 {
        let is_free = self.is_data && domain.count() <= FREE_CHOICES;
        domain.nth(self.choose(domain.count(), is_free))
    }

    /// The shortened list may be valid, but it has come before.
    fn retry(&mut self) -> bool {
        self.repeated = true;
        false
    }

    fn arrange(&mut self, _: &mut [Tree], _: bool) {}
}
