//! Inputs of a given size: uniform ones, ones with a pattern, and those at the declared edges.

use super::build::{Chooser, build};
use super::domain::Domain;
use super::sizes::{Part, count_for, has_lengths, length_for, part};
use super::tree::Tree;
use crate::value::{Declaration, Type, Value};
use fastrand::Rng;

/// How the numbers or characters of one input are picked.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Pattern {
    Uniform,
    Lowest,
    Highest,
    Alternating,
    /// At or beside an end of the range, or zero.
    Extremes,
    Ascending,
    Descending,
    /// Near the simplest value, so that ties are common.
    Narrow,
    /// Drawn from two or three values.
    Few,
    /// Of every number of digits alike.
    Spread,
}
use Pattern::*;

const EDGE_PATTERNS: [Pattern; 6] = [Lowest, Highest, Descending, Alternating, Extremes, Ascending];
const VARIED_PATTERNS: [Pattern; 12] = [
    Uniform, Uniform, Uniform, Uniform, Narrow, Narrow, Few, Few, Spread, Extremes, Ascending,
    Descending,
];
/// How many kinds of [`edge`] there are.
pub const EDGES: usize = EDGE_PATTERNS.len();
/// Constraints can clash for some choices, as when a count exceeds the distinct values on offer.
const ATTEMPTS: u32 = 48;

/// A uniformly random input whose lengths are `size`, or as near as is allowed. Where no length
/// varies, the widest int is `size`. `None` if no valid input turned up.
pub fn random(declaration: &Declaration, seed: u64, size: usize) -> Option<Vec<Value>> {
    attempt(declaration, seed, size, &[Uniform], true)
}

/// A random input of at most `size`, often with ties, order or extreme values.
pub fn varied(declaration: &Declaration, seed: u64, size: usize) -> Option<Vec<Value>> {
    attempt(declaration, seed, size, &VARIED_PATTERNS, false)
}

/// An input of `size` that is all lowest values, all highest, ascending, and so on, by `kind`.
pub fn edge(declaration: &Declaration, seed: u64, size: usize, kind: usize) -> Option<Vec<Value>> {
    attempt(declaration, seed, size, &EDGE_PATTERNS[kind % EDGES..][..1], true)
}

fn attempt(
    declaration: &Declaration,
    seed: u64,
    size: usize,
    patterns: &'static [Pattern],
    exact: bool,
) -> Option<Vec<Value>> {
    let mut picker = Picker {
        declaration,
        rng: Rng::with_seed(seed),
        size: size as i128,
        patterns,
        exact,
        index: 0,
        pattern: Uniform,
        aim: None,
        bounds: (0, 0),
        pool: Vec::new(),
        aims: Vec::new(),
        drawn: 0,
        retries: 0,
    };
    (1..=ATTEMPTS).find_map(|failures| {
        let built = build(declaration, &mut picker);
        if failures > 1 {
            // Mostly the size is too large for the rest; now and then it is too small.
            picker.size = if picker.size > 1 { picker.size * 2 / 3 } else { failures.into() };
            (picker.patterns, picker.exact) = (&[Uniform], exact && failures < ATTEMPTS / 2);
        }
        built
    })
}

struct Picker<'a> {
    declaration: &'a Declaration,
    rng: Rng,
    size: i128,
    patterns: &'static [Pattern],
    /// Whether lengths are `size`, rather than up to it.
    exact: bool,
    // The rest concerns the input being built.
    index: usize,
    pattern: Pattern,
    /// The value of an int that follows the size.
    aim: Option<i128>,
    bounds: (i128, i128),
    pool: Vec<i128>,
    /// The length to aim for at each level.
    aims: Vec<i128>,
    drawn: usize,
    retries: i128,
}

impl Picker<'_> {
    /// `aim`, or half of the time something less where lengths are not exact.
    fn up_to(&mut self, aim: i128, min: i128, max: i128) -> i128 {
        let aim = aim.min(max).max(min);
        if self.exact || self.rng.bool() { aim } else { self.rng.i128(min..=aim) }
    }

    fn within(&mut self, reach: i128, domain: &Domain) -> i128 {
        domain.nth(self.rng.i128(0..domain.count().min(reach.max(2))))
    }
}

impl Chooser for Picker<'_> {
    fn begin(&mut self, index: usize, domain: &Domain) {
        let (declaration, size) = (self.declaration, self.size);
        let input = &declaration.inputs[index];
        (self.index, self.drawn, self.retries) = (index, 0, 0);
        self.pattern = self.patterns[self.rng.usize(..self.patterns.len())];
        self.aims = (0..super::tree::levels(input))
            .map(|level| length_for(declaration, index, level, size))
            .collect();
        if domain.count() == 0 {
            return;
        }
        // With no lengths, only the numbers can make one input smaller than another.
        let is_bounded =
            !has_lengths(declaration) && input.ty == Type::INT && input.one_of.is_empty();
        let (min, max) = match is_bounded {
            true => (domain.clamp(-size), domain.clamp(size)),
            false => (domain.min, domain.max),
        };
        self.bounds = (min, max);
        self.pool = (0..self.rng.usize(2..=3)).map(|_| self.rng.i128(min..=max)).collect();
        // An int with no range may be as large as is asked for.
        let most = if input.range.is_some() { domain.max } else { i64::MAX.into() };
        self.aim = match part(declaration, index) {
            Part::Count => {
                Some(self.up_to(count_for(declaration, index, size), min.max(0).min(most), most))
            }
            Part::Scale if self.exact && self.pattern == Uniform => Some(size.min(most).max(min)),
            Part::Scale if !is_bounded && !matches!(self.pattern, Highest | Extremes) => {
                Some(self.up_to(size, domain.clamp(-size), most))
            }
            _ => None,
        };
    }

    fn length(&mut self, level: usize, min: i128, max: i128) -> i128 {
        self.up_to(self.aims[level], min, max)
    }

    fn code(&mut self, domain: &Domain) -> i128 {
        if let Some(aim) = self.aim {
            return aim;
        }
        self.drawn += 1;
        let (min, max) = self.bounds;
        let code = match self.pattern {
            // A pattern soon runs out of distinct values.
            _ if self.retries > 0 => self.rng.i128(min..=max),
            Uniform | Ascending | Descending => self.rng.i128(min..=max),
            Lowest => min,
            Highest => max,
            Alternating => [min, max][(self.drawn + self.index) % 2],
            Extremes => [min, max, min + 1, max - 1, 0][self.rng.usize(..5)],
            Narrow => self.within(self.size.saturating_mul(domain.unit().unwrap_or(1)), domain),
            Few => self.pool[self.rng.usize(..self.pool.len())],
            Spread => {
                let bits = self.rng.u32(1..=domain.count().ilog2() + 1);
                self.within(1 << bits, domain)
            }
        };
        code.clamp(min, max)
    }

    /// Collecting all of n values by chance takes about n ln n draws.
    fn retry(&mut self) -> bool {
        self.retries += 1;
        self.retries < 200 + 24 * self.aims[0]
    }

    fn arrange(&mut self, items: &mut [Tree], sorted: bool) {
        if sorted || self.pattern == Ascending {
            items.sort_unstable();
        } else if self.pattern == Descending {
            items.sort_unstable_by(|a, b| b.cmp(a));
        }
    }
}
