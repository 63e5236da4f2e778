//! What "size" means for a declaration: which lengths and numbers grow, and how far.

use super::domain::DEFAULT_RANGE;
use crate::value::declaration::{Env, Form, NamedIn, order};
use crate::value::{Declaration, Input, Type, Value};

/// For a list or string with no `len`.
pub const DEFAULT_LEN: i128 = 1000;
/// For the items of a list with no `item_len`.
pub const DEFAULT_ITEM_LEN: i128 = 10;
/// About how many numbers or characters one input may hold. Limits on each length often multiply
/// to far more than a problem's real limit on the total.
pub const MAX_CELLS: i128 = 4_000_000;
/// Where each block has a size of its own, this many are enough to show what one leaves behind.
const FEW_BLOCKS: i128 = 3;

/// The part that an input plays in the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// An int that bounds a length.
    Count,
    /// An int that bounds other numbers, or the widest int where no length varies.
    Scale,
    Data,
}

/// What one input or column is to come to at some size.
pub struct Plan {
    /// Tells it from every other plan of the declaration.
    pub slot: usize,
    pub part: Part,
    /// The length to aim for at each level, or the value for a [`Part::Count`].
    pub aims: Vec<i128>,
    /// It is an int, and only such numbers make one input larger than another.
    pub is_size: bool,
    pub columns: Vec<Plan>,
}

/// One for each input.
pub fn plans(declaration: &Declaration, size: i128) -> Vec<Plan> {
    let inputs = &declaration.inputs;
    let mut plans = plan_frame(inputs, size, MAX_CELLS, &mut 0);
    if !has_lengths(declaration) {
        let numbers = plans.iter_mut().zip(inputs).filter(|(_, input)| is_free_int(input));
        numbers.for_each(|(plan, _)| plan.is_size = true);
        if let Some((widest, _)) = widest_int(inputs).filter(|&(at, _)| is_free_int(&inputs[at])) {
            plans[widest].part = Part::Scale;
        }
    }
    plans
}

fn plan_frame(frame: &[Input], size: i128, room: i128, slots: &mut usize) -> Vec<Plan> {
    let maxima = maxima(frame);
    let mut plans = Vec::new();
    for (at, input) in frame.iter().enumerate() {
        let is_named = |how| frame.iter().any(|other| other.names(at, how));
        let part = match is_free_int(input) {
            true if frame.iter().any(|other| counts(at, other, &maxima)) => Part::Count,
            true if is_named(NamedIn::Length) || is_named(NamedIn::Bound) => Part::Scale,
            _ => Part::Data,
        };
        let (aims, room) = aims(input, &maxima, size, room);
        let columns = plan_frame(input.bind(frame, &maxima).columns(), size, room, slots);
        plans.push(Plan { slot: *slots, part, aims, is_size: false, columns });
        *slots += 1;
    }
    for at in 0..frame.len() {
        if plans[at].part == Part::Count {
            plans[at].aims = vec![count_for(frame, &plans, at, size, room)];
        }
    }
    plans
}

/// Whether the int `at` decides a length of `input`. One that only caps a length, and goes far
/// beyond it, does not: a side of a billion with a few cuts in it is a small input.
fn counts(at: usize, input: &Input, maxima: &[Value]) -> bool {
    let reach = longest(input, 0, maxima).saturating_mul(100);
    let is_loose_cap =
        input.lens[0].as_ref().is_some_and(|len| len.names(at) && len.min.is_const())
            && input.graph.is_none()
            && input.lens[1..].iter().flatten().all(|len| !len.names(at))
            && maxima[at].as_int().is_some_and(|most| most > reach);
    input.names(at, NamedIn::Length) && !is_loose_cap
}

fn is_free_int(input: &Input) -> bool {
    matches!(input.ty, Type::Int { .. }) && !input.has_choices()
}

/// The most that each input can ever measure: the largest value of an int, or else its length.
fn maxima(frame: &[Input]) -> Vec<Value> {
    let mut maxima = vec![Value::Null; frame.len()];
    for at in order(frame).unwrap_or_default() {
        let (input, env) = (&frame[at], Env::of(&maxima, None));
        let listed =
            input.choices.iter().flat_map(|all| all.iter()).filter_map(Value::as_int).max();
        let largest = listed.or_else(|| input.range.as_ref()?.max.whole(env));
        maxima[at] = Value::Int(match input.levels() {
            0 => largest.unwrap_or(DEFAULT_RANGE.1),
            _ => longest(input, 0, &maxima),
        });
    }
    maxima
}

fn longest(input: &Input, level: usize, maxima: &[Value]) -> i128 {
    let default = if level == 0 { DEFAULT_LEN } else { DEFAULT_ITEM_LEN };
    input.len_span(level).and_then(|span| span.max.whole(Env::of(maxima, None))).unwrap_or(default)
}

/// The length to aim for at each level: `size`, unless the input would then be too big to hold.
/// Also gives the room that is left for each record.
fn aims(input: &Input, maxima: &[Value], size: i128, room: i128) -> (Vec<i128>, i128) {
    let cells = input.cells.as_ref().and_then(|span| span.max.whole(Env::of(maxima, None)));
    let mut room = cells.map_or(room, |cells| room.min(cells)).max(1);
    let has_sized_blocks = input.record.as_ref().is_some_and(|record| {
        matches!(record.form, Form::Block) && record.columns.iter().any(varies)
    });
    let size = if has_sized_blocks { size.min(FEW_BLOCKS) } else { size };
    let name = |level: usize| input.len_span(level)?.min.as_name();
    // The sides of a square shrink together. Its rows name its length, or what that names.
    let is_square = input.levels() > 1
        && name(1).is_some_and(|it| {
            let is_own = input.lens[0].is_none() || name(0).is_none();
            name(0) == Some(it)
                || (is_own
                    && maxima.get(it.index).and_then(Value::as_int)
                        == Some(longest(input, 0, maxima)))
        });
    let mut aims = Vec::new();
    for level in 0..input.levels() {
        let most = if is_square && level == 0 { room.isqrt() } else { room };
        aims.push(size.min(most));
        room = (room / size.min(most).min(longest(input, level, maxima)).max(1)).max(1);
    }
    (aims, room)
}

/// The value to aim for at `size`, for a [`Part::Count`].
fn count_for(frame: &[Input], plans: &[Plan], at: usize, size: i128, room: i128) -> i128 {
    let (mut count, mut values) = (size.min(room), vec![Value::Int(1); frame.len()]);
    for (input, plan) in frame.iter().zip(plans) {
        for (span, &aim) in input.lens.iter().zip(&plan.aims) {
            let Some(span) = span.as_ref().filter(|span| span.names(at)) else { continue };
            count = count.min(aim);
            // A length such as `n*n` or `2^n` grows faster than its count.
            while count > 1 {
                values[at] = Value::Int(count);
                let least = span.min.whole(Env::of(&values, None));
                if least.is_none_or(|least| least <= (4 * aim).min(room)) {
                    break;
                }
                count = count * 3 / 4;
            }
        }
    }
    count
}

fn is_fixed(input: &Input, level: usize) -> bool {
    input.len_span(level).is_some_and(|it| it.is_exact() && it.min.is_const())
}

fn varies(input: &Input) -> bool {
    (0..input.levels()).any(|level| !is_fixed(input, level)) || input.columns().iter().any(varies)
}

/// Whether any list or string can vary in length.
pub fn has_lengths(declaration: &Declaration) -> bool {
    declaration.inputs.iter().any(varies)
}

/// The int of the largest magnitude, with that magnitude.
fn widest_int(frame: &[Input]) -> Option<(usize, i128)> {
    let maxima = maxima(frame);
    let magnitude = |at: usize| {
        let least = frame[at].range.as_ref().and_then(|it| it.min.whole(Env::default()));
        (at, maxima[at].as_int().unwrap_or(0).max(least.unwrap_or(0).saturating_neg()))
    };
    let ints = (0..frame.len()).filter(|&at| matches!(frame[at].ty, Type::Int { .. }));
    ints.rev().map(magnitude).max_by_key(|&(_, magnitude)| magnitude)
}

/// The longest that any list or string of a frame gets.
fn reach(frame: &[Input]) -> Option<i128> {
    let maxima = maxima(frame);
    let of_input = |input: &Input| {
        let own = (0..input.levels())
            .filter(|&level| !is_fixed(input, level))
            .map(|level| aims(input, &maxima, longest(input, level, &maxima), MAX_CELLS).0[level]);
        own.max().max(reach(input.bind(frame, &maxima).columns()))
    };
    frame.iter().filter_map(of_input).max()
}

/// The size beyond which inputs grow no more; with no declared bound, a default.
pub fn max_size(declaration: &Declaration) -> usize {
    let inputs = &declaration.inputs;
    let size = reach(inputs).or_else(|| Some(widest_int(inputs)?.1));
    size.unwrap_or(1).clamp(1, isize::MAX as i128) as usize
}
