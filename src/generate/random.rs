//! Inputs of a given size: uniform ones, ones with a pattern, and those at the declared edges.

use super::Smallest;
use super::build::{Arrangement, Chooser, Made, build};
use super::domain::Domain;
use super::sizes::{Part, Plan, max_size, plans};
use crate::model::Diagnostic;
use crate::value::{Declaration, Value};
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
    /// Of one or two digits, where 9 comes after 10 as text.
    Modest,
    /// Near the top of the range, so that sums overflow.
    High,
    /// Drawn from two or three values.
    Few,
    /// Of every number of digits alike, or of every kind of character.
    Spread,
    /// At or beside a value that was drawn before, for this input or another.
    Echo,
}
use Pattern::*;

const EDGE_PATTERNS: [Pattern; 6] = [Lowest, Highest, Descending, Alternating, Extremes, Ascending];
const VARIED_PATTERNS: [Pattern; 16] = [
    Uniform, Uniform, Uniform, Narrow, Narrow, Narrow, Narrow, Modest, Modest, Few, Few, Spread,
    Spread, Extremes, High, Echo,
];
/// A varied list gets one of these half of the time.
const ARRANGEMENTS: [Arrangement; 8] = {
    use Arrangement::*;
    [AsDrawn, AsDrawn, Ascending, Descending, NearlySorted, Mirrored, Periodic, Runs]
};
/// How many kinds of edge there are.
pub const EDGES: usize = EDGE_PATTERNS.len();
/// Constraints can clash for some choices, as when a count exceeds the distinct values on offer.
const ATTEMPTS: u32 = 48;
/// How many items may be made in vain for one input.
const MAX_WASTE: i128 = 1_500_000;
/// Up to this size, an attempt costs next to nothing.
const SMALL: i128 = 64;

/// What kind of input to make.
#[derive(Clone, Debug, PartialEq)]
pub enum InputKind {
    /// Its lengths are the size, or as near as is allowed. Where no length varies, the widest int is.
    Uniform,
    /// Of at most the size, often with ties, order or extreme values.
    Varied,
    /// Of the size, and all lowest values, all highest, ascending, and so on, by this number.
    Edge(usize),
    Given(Vec<Value>),
}

/// The error says what kept a valid input from turning up.
pub fn make(
    declaration: &Declaration,
    seed: u64,
    size: usize,
    kind: &InputKind,
) -> Made<Vec<Value>> {
    let patterns = match kind {
        InputKind::Uniform => &[Uniform],
        InputKind::Varied => &VARIED_PATTERNS[..],
        InputKind::Edge(number) => &EDGE_PATTERNS[number % EDGES..][..1],
        InputKind::Given(values) => return Ok(values.clone()),
    };
    Picker::new(seed).attempt(declaration, size, patterns, *kind != InputKind::Varied)
}

/// Why no valid input can be made, if none turns up in a short search.
pub fn conflict(declaration: &Declaration) -> Option<Diagnostic> {
    conflict_by_chance(declaration)
        .filter(|_| Smallest::new(declaration).next_past_pauses().is_none())
}

/// The same for random inputs alone. It is far quicker, and may miss a rare valid input.
pub fn conflict_by_chance(declaration: &Declaration) -> Option<Diagnostic> {
    let (mut picker, most) = (Picker::new(1), max_size(declaration));
    let conflict = picker.attempt(declaration, 3.min(most), &VARIED_PATTERNS, false).err()?;
    let is_met = [1, 8, 40, 300, most].into_iter().any(|size| {
        picker.wasted < MAX_WASTE
            && picker.attempt(declaration, size.min(most), &[Uniform], true).is_ok()
    });
    (!is_met).then_some(conflict)
}

struct Picker {
    rng: Rng,
    size: i128,
    patterns: &'static [Pattern],
    /// Whether lengths are `size`, rather than up to it.
    is_exact: bool,
    /// A pattern that all inputs share, so that their values meet.
    shared: Option<Pattern>,
    /// By the slot of each input.
    habits: Vec<Option<Habit>>,
    /// Some of the ints so far.
    drawn: Vec<i128>,
    wasted: i128,
}

/// How one input or column is drawn, throughout one attempt.
#[derive(Clone, Copy)]
struct Habit {
    pattern: Pattern,
    /// Decides the values of [`Few`].
    seed: u64,
    draws: u64,
}

impl Picker {
    fn new(seed: u64) -> Self {
        let (habits, drawn) = (Vec::new(), Vec::new());
        let rng = Rng::with_seed(seed);
        Self { rng, size: 1, patterns: &[], is_exact: true, shared: None, habits, drawn, wasted: 0 }
    }

    fn attempt(
        &mut self,
        declaration: &Declaration,
        size: usize,
        patterns: &'static [Pattern],
        is_exact: bool,
    ) -> Made<Vec<Value>> {
        (self.size, self.patterns, self.is_exact) = (size as i128, patterns, is_exact);
        let patience = if !is_exact && self.size <= SMALL { 6 } else { 1 };
        let mut failures = 0;
        loop {
            self.habits.clear();
            self.drawn.clear();
            self.shared = self.rng.bool().then(|| self.any_pattern());
            let built = build(declaration, &plans(declaration, self.size), self);
            failures += 1;
            if built.is_ok() || failures == ATTEMPTS || self.wasted >= MAX_WASTE {
                return built;
            }
            if failures > patience {
                // Mostly the size is too large for the rest; now and then it is too small.
                self.size = if self.size > 1 { self.size * 2 / 3 } else { failures.into() };
                (self.patterns, self.is_exact) = (&[Uniform], is_exact && failures < ATTEMPTS / 2);
            }
        }
    }

    fn any_pattern(&mut self) -> Pattern {
        self.patterns[self.rng.usize(..self.patterns.len())]
    }

    fn habit(&mut self, plan: &Plan) -> &mut Habit {
        self.habits.resize(self.habits.len().max(plan.slot + 1), None);
        let habit = self.habits[plan.slot].unwrap_or_else(|| {
            let pattern = self.shared.unwrap_or_else(|| self.any_pattern());
            Habit { pattern, seed: self.rng.u64(..), draws: 0 }
        });
        self.habits[plan.slot].insert(habit)
    }

    /// `aim`, or half of the time something less where lengths are not exact. Under strain, a large
    /// aim comes down and a small one is given up.
    fn up_to(&mut self, aim: i128, (min, max): (i128, i128), strain: u32) -> i128 {
        let aim = aim.min(max).max(min);
        match strain {
            0 if self.is_exact || self.rng.bool() => aim,
            0 => self.rng.i128(min..=aim),
            _ if aim - min <= 8 => self.rng.i128(min..=max.min(aim + i128::from(strain / 2))),
            _ => {
                let above = (aim - min) as f64 * (2f64 / 3.0).powi((strain / 2) as i32);
                (min + above as i128 - i128::from(strain % 2)).clamp(min, aim)
            }
        }
    }

    fn within(&mut self, reach: i128, domain: &Domain) -> i128 {
        domain.nth(self.rng.i128(0..domain.count().min(reach.max(2))))
    }

    /// The value of an int that follows the size.
    fn aimed(
        &mut self,
        plan: &Plan,
        domain: &Domain,
        pattern: Pattern,
        strain: u32,
    ) -> Option<i128> {
        let (size, step) = (self.size, domain.step()?);
        match plan.part {
            Part::Count => {
                Some(self.up_to(plan.aims[0] / step, (domain.origin(), domain.max), strain))
            }
            Part::Scale if strain > 0 => None,
            Part::Scale if self.is_exact && pattern == Uniform => Some(domain.clamp(size / step)),
            Part::Scale
                if !plan.is_size
                    && matches!(
                        pattern,
                        Lowest | Ascending | Descending | Alternating | Narrow | Few | Echo
                    ) =>
            {
                Some(self.up_to(size / step, (domain.clamp(-size), domain.max), 0))
            }
            _ => None,
        }
    }

    /// A character from a run of neighbouring ones, such as the digits. Each run is as likely as another.
    fn of_any_kind(&mut self, chars: &[char]) -> i128 {
        let starts_run =
            |&at: &usize| at == 0 || u32::from(chars[at - 1]) + 1 != u32::from(chars[at]);
        let mut starts: Vec<usize> = (0..chars.len()).filter(starts_run).collect();
        let run = self.rng.usize(..starts.len());
        starts.push(chars.len());
        let (first, last) = (starts[run], starts[run + 1] - 1);
        [first, last, (first + 1).min(last), self.rng.usize(first..=last)][self.rng.usize(..4)]
            as i128
    }
}

impl Chooser for Picker {
    fn length(&mut self, plan: &Plan, level: usize, allowed: (i128, i128), strain: u32) -> i128 {
        self.up_to(plan.aims[level], allowed, strain)
    }

    fn code(&mut self, plan: &Plan, domain: &Domain, strain: u32) -> i128 {
        let habit = self.habit(plan);
        habit.draws += 1;
        let Habit { pattern, seed, draws } = *habit;
        if let Some(aim) = self.aimed(plan, domain, pattern, strain) {
            return aim;
        }
        let (origin, size) =
            (domain.origin(), self.size.saturating_mul(domain.unit().unwrap_or(1)));
        // With no lengths, only the numbers can make one input smaller than another.
        let (min, max) = match plan.is_size && strain < 4 {
            true => (
                domain.clamp((-size).min(origin - size + 1)),
                domain.clamp(size.max(origin + size - 1)),
            ),
            false => (domain.min, domain.max),
        };
        let code = match pattern {
            // A pattern soon runs out of valid values, so it widens.
            Narrow | Modest | Lowest | Few | Echo if (1..12).contains(&strain) => {
                self.within(size.max(2) << strain, domain)
            }
            _ if strain > 0 && strain.is_multiple_of(4) => {
                self.within(size.max(2) << (strain / 4).min(20), domain)
            }
            _ if strain > 0 => self.rng.i128(min..=max),
            Uniform | Ascending | Descending => self.rng.i128(min..=max),
            Lowest => min,
            Highest => max,
            Alternating => [min, max][(draws as usize + plan.slot) % 2],
            Extremes => [min, max, min + 1, max - 1, 0][self.rng.usize(..5)],
            Narrow if domain.chars().is_some() => self.within(2 + i128::from(seed % 3), domain),
            Narrow => self.within(size + i128::from(seed % 3), domain),
            Modest => {
                self.within([12, 30, 120][(seed % 3) as usize] * domain.unit().unwrap_or(1), domain)
            }
            High => max - self.rng.i128(0..=size.min((max - min) / 2)),
            Few => Rng::with_seed(seed.wrapping_add(self.rng.u64(..2 + seed % 2))).i128(min..=max),
            Spread => match domain.chars().filter(|chars| chars.len() <= 256) {
                Some(chars) => self.of_any_kind(chars),
                None => {
                    let bits = self.rng.u32(1..=domain.count().ilog2() + 1);
                    self.within(1 << bits, domain)
                }
            },
            Echo => match self.rng.choice(&self.drawn).copied().filter(|_| self.rng.u8(..4) > 0) {
                Some(earlier) => earlier + [0, 0, 0, 1, -1][self.rng.usize(..5)],
                None => self.rng.i128(min..=max),
            },
        };
        let code = if (min..=max).contains(&code) || pattern == Extremes {
            code.clamp(min, max)
        } else {
            self.rng.i128(min..=max)
        };
        if self.drawn.len() < SMALL as usize {
            self.drawn.push(code);
        }
        code
    }

    fn pick(&mut self, options: i128) -> i128 {
        self.rng.i128(0..options)
    }

    fn style(&mut self, options: usize) -> usize {
        if self.patterns == [Uniform] { 0 } else { self.rng.usize(..options) }
    }

    fn arrangement(&mut self, plan: &Plan, level: usize) -> Arrangement {
        let pattern = self.habit(plan).pattern;
        match pattern {
            Ascending if level == 0 => Arrangement::Ascending,
            Descending if level == 0 => Arrangement::Descending,
            _ if self.is_exact || self.rng.bool() => Arrangement::AsDrawn,
            _ => ARRANGEMENTS[self.rng.usize(..ARRANGEMENTS.len())],
        }
    }

    fn mends(&self) -> bool {
        true
    }

    fn waste(&mut self, items: i128) -> bool {
        self.wasted += items;
        self.wasted < MAX_WASTE
    }
}
