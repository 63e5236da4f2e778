//! From comparisons to bounds. Each quantity is bounded by those before it, and what that implies for
//! them is passed on, so that `0 <= s <= e < n` leaves `e` room for every `s`.

use super::outline::{InputOutline, Leaf};
use super::quantity::{Amount, Fact, Quantity, Relation, SlotLevel};

/// More bounds on one side than any page states.
const MOST_BOUNDS: usize = 6;

#[derive(Default)]
pub struct Bounds {
    /// The least and the greatest, which are the same for an exact one.
    pub spans: Vec<(Quantity, Amount, Amount)>,
    /// Comparisons that are no bound, each with the slot that they are written on.
    pub conditions: Vec<(usize, Amount, Relation, Amount)>,
    /// Slots whose items are all as long as each other.
    pub even: Vec<usize>,
}

struct Solver<'a> {
    outline: &'a InputOutline,
    bounds: Bounds,
}

/// Nothing, if a fact compares what the declaration cannot, such as the items of two lists.
pub fn solve(outline: &InputOutline, facts: &[Fact]) -> Option<Bounds> {
    let mut solver = Solver { outline, bounds: Bounds::default() };
    let mut open: Vec<(Amount, Relation, Amount)> = Vec::new();
    for (slot, own) in outline.slots.iter().enumerate() {
        for (level, amount) in &own.lengths {
            let length = Amount::Of(Quantity::Length(SlotLevel { slot, level: *level }));
            open.push((length, Relation::Equal, amount.clone()));
        }
    }
    for fact in outline.given.iter().chain(facts) {
        if let Fact::Relate(left, relation, right) = fact {
            open.push((left.clone(), *relation, right.clone()));
        } else if let Fact::Key(slot, key, _) = fact
            && key == "same_len"
        {
            solver.bounds.even.push(*slot);
        }
    }
    let open = solver.define(open);
    let mut ordered = Vec::new();
    for (left, relation, right) in open {
        let is_float = [&left, &right].iter().flat_map(|side| side.quantities()).any(
            |it| matches!(it, Quantity::Value(slot) if outline.slots[slot].leaf == Leaf::Float),
        );
        match relation {
            Relation::Below if is_float => {
                solver.condition(&left, relation, &right)?;
                ordered.push((left, right));
            }
            Relation::Below if right.split().0.is_none() => ordered.push((left, right.plus(-1))),
            Relation::Below => ordered.push((left.plus(1), right)),
            Relation::AtMost => ordered.push((left, right)),
            Relation::Equal if left == right => {}
            Relation::Equal if solver.subject(&left, &right).is_some() => {
                ordered.extend([(left.clone(), right.clone()), (right, left)]);
            }
            Relation::Equal | Relation::Unequal => solver.condition(&left, relation, &right)?,
        }
    }
    let (mut ordered, others): (Vec<_>, Vec<_>) =
        ordered.into_iter().partition(|(left, right)| solver.subject(left, right).is_some());
    for (left, right) in others {
        solver.condition(&left, Relation::AtMost, &right)?;
    }
    while let Some(last) = ordered
        .iter()
        .filter_map(|(left, right)| solver.subject(left, right))
        .max_by_key(|it| solver.rank(*it))
    {
        ordered = solver.eliminate(last, ordered);
    }
    Some(solver.bounds)
}

impl Solver<'_> {
    /// Whether it takes many values in one input.
    fn is_many(&self, quantity: Quantity) -> bool {
        let slot = quantity.slot();
        self.outline.row_of(slot).is_some()
            || match quantity {
                Quantity::Value(_) => self.outline.slots[slot].depth > 0,
                Quantity::Length(place) => {
                    place.level > usize::from(self.bounds.even.contains(&slot))
                }
                Quantity::Cells(_) | Quantity::Sum(_) => false,
            }
    }

    fn rank(&self, quantity: Quantity) -> (bool, usize, usize) {
        (self.is_many(quantity), quantity.slot(), quantity.order())
    }

    /// The last quantity of a comparison, if all the others can be known along with it.
    fn last(&self, left: &Amount, right: &Amount) -> Option<Quantity> {
        let all = [left.quantities(), right.quantities()].concat();
        let last = all.iter().copied().max_by_key(|it| self.rank(*it))?;
        let row = |it: Quantity| self.outline.row_of(it.slot());
        let is_known = |&it: &Quantity| {
            it == last || !self.is_many(it) || (row(it).is_some() && row(it) == row(last))
        };
        all.iter().all(is_known).then_some(last)
    }

    /// The last quantity of a comparison, if it stands alone on one side.
    fn subject(&self, left: &Amount, right: &Amount) -> Option<Quantity> {
        let last = self.last(left, right)?;
        let is_alone = |own: &Amount, other: &Amount| {
            own.split().0 == Some(&Amount::Of(last)) && !other.quantities().contains(&last)
        };
        (is_alone(left, right) || is_alone(right, left)).then_some(last)
    }

    fn condition(&mut self, left: &Amount, relation: Relation, right: &Amount) -> Option<()> {
        if let (Amount::Number(a), Amount::Number(b)) = (left, right) {
            return (relation == Relation::AtMost && a <= b).then_some(());
        }
        let slot = self.last(left, right)?.slot();
        let slot = self.outline.row_of(slot).unwrap_or(slot);
        self.bounds.conditions.push((slot, left.clone(), relation, right.clone()));
        Some(())
    }

    /// Takes out the equations that give a length, and puts what they give in its place.
    fn define(
        &mut self,
        mut open: Vec<(Amount, Relation, Amount)>,
    ) -> Vec<(Amount, Relation, Amount)> {
        for (left, relation, right) in &open {
            if let (Amount::Of(Quantity::Length(SlotLevel { slot, level: 1 })), Relation::Equal) =
                (left, relation)
                && left == right
            {
                self.bounds.even.push(*slot);
            }
        }
        loop {
            let definition =
                |(at, (left, relation, right)): (usize, &(Amount, Relation, Amount))| {
                    let sides = [(left, right), (right, left)].into_iter();
                    let lengths = sides.filter_map(|(own, other)| match *own {
                        Amount::Of(length @ Quantity::Length(_)) => Some((length, other)),
                        _ => None,
                    });
                    let (length, other) = lengths.max_by_key(|(length, _)| self.rank(*length))?;
                    let is_given =
                        other.quantities().iter().all(|&it| it != length && !self.is_many(it));
                    (*relation == Relation::Equal && is_given).then(|| (at, length, other.clone()))
                };
            let Some((at, length, amount)) = open.iter().enumerate().find_map(definition) else {
                return open;
            };
            open.remove(at);
            for (left, _, right) in &mut open {
                (*left, *right) = (left.replace(length, &amount), right.replace(length, &amount));
            }
            self.bounds.spans.push((length, amount.clone(), amount));
        }
    }

    /// Bounds `quantity`, and returns the comparisons that are left for the others.
    fn eliminate(
        &mut self,
        quantity: Quantity,
        ordered: Vec<(Amount, Amount)>,
    ) -> Vec<(Amount, Amount)> {
        let (mut rest, mut lows, mut highs) = (Vec::new(), Vec::new(), Vec::new());
        for (left, right) in ordered {
            if self.subject(&left, &right) != Some(quantity) {
                rest.push((left, right));
            } else if left.quantities().contains(&quantity) {
                tighten(&mut highs, right.plus(-left.split().1), i128::lt);
            } else {
                tighten(&mut lows, left.plus(-right.split().1), i128::gt);
            }
        }
        // A page that gives only a ceiling means a count.
        if lows.is_empty()
            && !highs.is_empty()
            && !highs.iter().any(|it| matches!(it, Amount::Number(..1)))
        {
            lows.push(Amount::Number(1));
        }
        for (low, high) in lows.iter().flat_map(|low| highs.iter().map(move |high| (low, high))) {
            if self.subject(low, high).is_some() {
                rest.push((low.clone(), high.clone()));
            }
        }
        let fold = |sign, all: Vec<Amount>| {
            all.into_iter().reduce(|a, b| Amount::Joined(sign, Box::new(a), Box::new(b)))
        };
        if let (Some(low), Some(high)) = (fold('>', lows), fold('<', highs)) {
            self.bounds.spans.push((quantity, low, high));
        }
        rest
    }
}

/// Keeps the tightest of the bounds that differ only by a number.
fn tighten(bounds: &mut Vec<Amount>, new: Amount, is_tighter: fn(&i128, &i128) -> bool) {
    match bounds.iter().position(|old| old.split().0 == new.split().0) {
        Some(at) if is_tighter(&new.split().1, &bounds[at].split().1) => bounds[at] = new,
        None if bounds.len() < MOST_BOUNDS => bounds.push(new),
        _ => {}
    }
}
