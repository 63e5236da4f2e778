//! Every input in turn, from the smallest.
//!
//! Each item beyond the shortest length costs 1, and so does each step from the simplest number.
//! Inputs come in order of cost; those of one cost are counted off like an odometer.

use super::build::{Arrangement, Chooser, build};
use super::domain::Domain;
use super::sizes::{Part, Plan, plans};
use crate::value::{Declaration, Input, Type, Value};
use std::rc::Rc;

/// A choice among this few costs nothing, so all one-digit strings come before the longer ones.
const FREE_CHOICES: i128 = 10;
/// How many choices the search may make in all, since most of them may lead to nothing valid.
const MAX_CHOICES: usize = 600_000;
/// How many of them may go by between two inputs, and how many the work on one input counts for.
const PATIENCE: usize = 20_000;
const CHOICES_PER_INPUT: usize = 4;
/// How often [`Smallest::next_past_pauses`] goes on after a pause. A user is waiting for the error.
const PAUSES: usize = 5;

pub struct Smallest<'a> {
    declaration: &'a Declaration,
    plans: Rc<[Plan]>,
    cost: i128,
    /// The choices that make the next input, each with the last option that it has.
    dials: Vec<(i128, i128)>,
    position: usize,
    left: i128,
    /// Whether some option was out of reach at this cost.
    has_more: bool,
    choices: usize,
    ended: bool,
}

impl<'a> Smallest<'a> {
    pub fn new(declaration: &'a Declaration) -> Self {
        Self {
            declaration,
            plans: plans(declaration, 1).into(),
            cost: 0,
            dials: Vec::new(),
            position: 0,
            left: 0,
            has_more: false,
            choices: 0,
            ended: false,
        }
    }

    /// Whether every valid input has been given.
    pub fn is_complete(&self) -> bool {
        self.ended && self.declaration.inputs.iter().all(is_countable)
    }

    /// The next input, even after several pauses.
    pub fn next_past_pauses(&mut self) -> Option<Vec<Value>> {
        (0..PAUSES).find_map(|_| self.next())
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

    /// After a long run of invalid inputs it pauses with `None`, and can be asked again.
    fn next(&mut self) -> Option<Self::Item> {
        let (plans, pause) = (self.plans.clone(), self.choices + PATIENCE);
        while !self.ended && self.choices < pause.min(MAX_CHOICES) {
            (self.position, self.left) = (0, self.cost);
            let built = build(self.declaration, &plans, self).ok().filter(|_| self.left == 0);
            self.choices += self.position + CHOICES_PER_INPUT;
            self.advance();
            if built.is_some() {
                return built;
            }
        }
        None
    }
}

impl Chooser for Smallest<'_> {
    fn length(&mut self, _: &Plan, _: usize, (min, max): (i128, i128), _: u32) -> i128 {
        min + self.choose(max - min + 1, false)
    }

    fn code(&mut self, plan: &Plan, domain: &Domain, _: u32) -> i128 {
        let is_free = plan.part == Part::Data && domain.count() <= FREE_CHOICES;
        domain.nth(self.choose(domain.count(), is_free))
    }

    fn pick(&mut self, options: i128) -> i128 {
        self.choose(options, false)
    }

    fn style(&mut self, _: usize) -> usize {
        0
    }

    fn arrangement(&mut self, _: &Plan, _: usize) -> Arrangement {
        Arrangement::AsDrawn
    }

    /// What is mended comes in its own turn.
    fn mends(&self) -> bool {
        false
    }

    fn waste(&mut self, _: i128) -> bool {
        false
    }
}

/// Whether going through all choices gives all of an input's values.
fn is_countable(input: &Input) -> bool {
    !matches!(input.ty.leaf(), Type::Float { .. })
        && input.graph.is_none()
        && input.columns().iter().all(is_countable)
}
