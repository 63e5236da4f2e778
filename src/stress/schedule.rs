//! The order in which inputs are tried. It depends on the seed, never on timing or on `--jobs`.
//!
//! It comes in rounds, each of which goes from the smallest inputs to the largest. The first is
//! short, so that slow solutions meet a large input too; later ones hold ever more small inputs,
//! which find most faults at the least cost.

use crate::generate::{EDGES, InputKind, Smallest, has_lengths};
use crate::value::{Declaration, Value};
use fastrand::Rng;

/// The number of inputs in each round, and the size that its small random inputs grow to.
const ROUNDS: [(usize, usize); 4] = [(256, 12), (1024, 16), (2048, 32), (4096, 64)];
/// So many of the smallest inputs open a round. The rest of its small inputs come in a mixture.
const OPENING: usize = 12;
/// Every so many small random inputs, one is several times as large.
const LARGER_EVERY: usize = 6;
/// The magnitude that numbers grow to in the first round, where they are the size.
const FIRST_MAGNITUDE: usize = 3000;
/// At most this many steps lead from the small inputs to the largest.
const LADDER_STEPS: usize = 14;

/// What one input is to be made from.
#[derive(Clone, Debug, PartialEq)]
pub struct InputSpec {
    pub seed: u64,
    pub size: usize,
    pub kind: InputKind,
    /// It is one of the few in a round that lead up to the largest size.
    pub is_large: bool,
}

impl InputSpec {
    /// Its seed fits a generator's 32-bit int.
    pub fn drawn(rng: &mut Rng, size: usize, kind: InputKind, is_large: bool) -> Self {
        Self { seed: rng.u64(1..1 << 31), size, kind, is_large }
    }
}

pub struct Schedule<'a> {
    smallest: Option<Smallest<'a>>,
    /// Size is the magnitude of a number, so large inputs are no dearer to make than small ones.
    is_numeric: bool,
    /// The length of the first input, which no size can go below.
    shortest: Option<usize>,
    skipped_any: bool,
    rng: Rng,
    max_size: usize,
    runs: usize,
    round: usize,
    queue: std::vec::IntoIter<InputSpec>,
}

impl<'a> Schedule<'a> {
    /// With no declaration to enumerate, only seeds and sizes vary. The largest size comes within
    /// the first `runs` inputs. The schedule ends only when every valid input has been handed out.
    pub fn new(
        declaration: Option<&'a Declaration>,
        seed: u64,
        max_size: usize,
        runs: usize,
    ) -> Self {
        Self {
            smallest: declaration.map(Smallest::new),
            is_numeric: declaration.is_some_and(|declaration| !has_lengths(declaration)),
            shortest: None,
            skipped_any: false,
            rng: Rng::with_seed(seed),
            max_size,
            runs,
            round: 0,
            queue: Vec::new().into_iter(),
        }
    }

    fn next_smallest(&mut self, count: usize) -> Vec<(usize, InputKind)> {
        let mut kinds = Vec::new();
        for values in self.smallest.iter_mut().flatten().take(count) {
            let measure = |value: &Value| match *value {
                Value::Int(number) if self.is_numeric => Some(number.unsigned_abs() as usize),
                _ => value.length(),
            };
            let size = values.iter().filter_map(measure).max().unwrap_or(1);
            if size <= self.max_size.max(*self.shortest.get_or_insert(size)) {
                kinds.push((size.min(self.max_size), InputKind::Given(values)));
            } else {
                self.skipped_any = true;
            }
        }
        kinds
    }

    fn next_round(&mut self) -> Vec<InputSpec> {
        let (length, small) = ROUNDS[self.round.min(ROUNDS.len() - 1)];
        let length = if self.round == 0 { length.min(self.runs) } else { length };
        let (small, max) = (small.min(self.max_size), self.max_size);
        let (mut kinds, mut large) = (self.next_smallest(length.div_ceil(3)), Vec::new());
        if self.skipped_any || !self.smallest.as_ref().is_some_and(Smallest::is_complete) {
            let share = length / 8;
            let edges =
                [1, 2, 5].into_iter().flat_map(|size| (0..EDGES).map(move |kind| (size, kind)));
            kinds.extend(
                edges.take(share).map(|(size, kind)| (size.min(max), InputKind::Edge(kind))),
            );

            let steps = ((max / small).ilog2() as usize).min(LADDER_STEPS).min(share);
            let ladder = growing(small, max, steps + 1).skip(1).filter(|&size| size < max);
            large.extend(ladder.map(|size| (size, InputKind::Uniform)));
            large.extend((length > 1).then_some((max, InputKind::Uniform)));
            let edges = (self.round * EDGES / 2..).take(share.min(EDGES / 2));
            large.extend(edges.map(|kind| (max, InputKind::Edge(kind))));
            if self.round > 0 {
                large.iter_mut().take(steps).for_each(|(_, kind)| *kind = InputKind::Varied);
            }

            let count = length.saturating_sub(kinds.len() + large.len());
            let first = if self.smallest.is_some() { small.min(3) } else { 1 };
            let last = match (self.is_numeric, self.round) {
                (true, 0) => max.min(FIRST_MAGNITUDE),
                (true, _) => max,
                (false, _) => small,
            };
            let is_declared = self.smallest.is_some();
            for (at, size) in growing(first, last, count).enumerate() {
                let factor =
                    if is_declared && at % LARGER_EVERY == LARGER_EVERY - 1 { 5 } else { 1 };
                kinds.push((size.saturating_mul(factor).min(max), InputKind::Varied));
            }
            // Where each run starts a process, only the first few dozen may ever be tried.
            if let Some(rest) = kinds.get_mut(OPENING..).filter(|_| is_declared) {
                self.rng.shuffle(rest);
            }
        }
        self.round += 1;
        let first_large = kinds.len();
        let spec =
            |(at, (size, kind))| InputSpec::drawn(&mut self.rng, size, kind, at >= first_large);
        kinds.into_iter().chain(large).enumerate().map(spec).collect()
    }
}

/// `count` sizes from `first` to `last`, each the same factor larger than the one before.
pub fn growing(first: usize, last: usize, count: usize) -> impl Iterator<Item = usize> {
    let ratio = last as f64 / first as f64;
    let at = move |step: usize| first as f64 * ratio.powf(step as f64 / (count - 1).max(1) as f64);
    (0..count).map(move |step| (at(step).round() as usize).min(last))
}

impl Iterator for Schedule<'_> {
    type Item = InputSpec;

    fn next(&mut self) -> Option<InputSpec> {
        if self.queue.len() == 0 {
            self.queue = self.next_round().into_iter();
        }
        self.queue.next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{Input, Type};

    fn declared(ty: &str) -> Declaration {
        Declaration { inputs: vec![Input::new("x", Type::declared(ty).unwrap())] }
    }

    #[test]
    fn any_number_of_runs_goes_from_the_smallest_input_to_the_largest() {
        let declaration = declared("int[]");
        for (runs, max) in
            [2, 3, 10, 100, 256, 3000].into_iter().zip([5, 1, 1 << 60, 100_000].into_iter().cycle())
        {
            let specs: Vec<_> =
                Schedule::new(Some(&declaration), 1, max, runs).take(runs).collect();
            assert_eq!(specs[0].kind, InputKind::Given(vec![Value::List(vec![Value::Int(1)])]));
            assert_eq!(specs.iter().map(|spec| spec.size).max(), Some(max));
            assert!(Schedule::new(None, 1, max, runs).take(runs).any(|spec| spec.size == max));
        }
    }

    #[test]
    fn the_plan_ends_when_every_input_has_been_tried() {
        let declaration = declared("bool");
        assert_eq!(Schedule::new(Some(&declaration), 1, 1, 1000).count(), 2);
    }
}
