//! What "size" means for a declaration: which lengths and numbers grow, and how far.

use super::domain::DEFAULT_RANGE;
use super::tree::levels;
use crate::value::{Bound, Declaration, Span, Type, Value};

/// For a list or string with no `len`.
pub const DEFAULT_LEN: i128 = 1000;
/// For the items of a list with no `item_len`.
pub const DEFAULT_ITEM_LEN: i128 = 10;
/// About how many numbers or characters one input may hold. Limits on each length often multiply
/// to far more than a problem's real limit on the total.
pub const MAX_CELLS: i128 = 4_000_000;

/// The part that an input plays in the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// An int that bounds a length.
    Count,
    /// An int that bounds other numbers, or the widest int where no length varies.
    Scale,
    Data,
}

fn names(span: Option<Span>, index: usize) -> bool {
    let is_it = |bound| matches!(bound, Bound::Input { index: named, .. } if named == index);
    span.is_some_and(|span| is_it(span.min) || is_it(span.max))
}

fn span_at(declaration: &Declaration, index: usize, level: usize) -> Option<Span> {
    declaration.inputs[index].lens.get(level).copied().flatten()
}

/// The input and level of every length.
fn lengths(declaration: &Declaration) -> impl Iterator<Item = (usize, usize)> {
    let inputs = declaration.inputs.iter().enumerate();
    inputs.flat_map(|(index, input)| (0..levels(input)).map(move |level| (index, level)))
}

fn is_int(declaration: &Declaration, index: usize) -> bool {
    matches!(declaration.inputs[index].ty, Type::Int { .. })
}

/// The most that a bound can ever be.
fn ceiling(declaration: &Declaration, bound: Bound) -> i128 {
    match bound {
        Bound::Input { index, offset } if is_int(declaration, index) => {
            largest(declaration, index).saturating_add(offset)
        }
        Bound::Input { index, offset } => longest(declaration, index, 0).saturating_add(offset),
        _ => bound.int(&[]),
    }
}

/// The largest magnitude of an int.
fn largest(declaration: &Declaration, index: usize) -> i128 {
    let input = &declaration.inputs[index];
    let listed = input.one_of.iter().filter_map(|value| match value {
        &Value::Int(number) => Some(number),
        _ => None,
    });
    listed.max().unwrap_or_else(|| {
        input.range.map_or(DEFAULT_RANGE.1, |span| {
            ceiling(declaration, span.max).max(span.min.int(&[]).saturating_neg())
        })
    })
}

fn longest(declaration: &Declaration, index: usize, level: usize) -> i128 {
    let default = if level == 0 { DEFAULT_LEN } else { DEFAULT_ITEM_LEN };
    span_at(declaration, index, level).map_or(default, |span| ceiling(declaration, span.max))
}

fn varying(declaration: &Declaration) -> impl Iterator<Item = (usize, usize)> {
    lengths(declaration).filter(|&(index, level)| {
        let is_fixed = |span: Span| span.min == span.max && matches!(span.min, Bound::Int(_));
        !span_at(declaration, index, level).is_some_and(is_fixed)
    })
}

fn widest_int(declaration: &Declaration) -> Option<usize> {
    let ints = (0..declaration.inputs.len()).filter(|&index| is_int(declaration, index));
    ints.rev().max_by_key(|&index| largest(declaration, index))
}

pub fn part(declaration: &Declaration, index: usize) -> Part {
    if !is_int(declaration, index) || !declaration.inputs[index].one_of.is_empty() {
        Part::Data
    } else if lengths(declaration).any(|(at, level)| names(span_at(declaration, at, level), index))
    {
        Part::Count
    } else if declaration.inputs.iter().any(|input| names(input.range, index))
        || (!has_lengths(declaration) && widest_int(declaration) == Some(index))
    {
        Part::Scale
    } else {
        Part::Data
    }
}

/// Whether any list or string can vary in length.
pub fn has_lengths(declaration: &Declaration) -> bool {
    varying(declaration).next().is_some()
}

/// The length to aim for at `size`: that, unless the input would then be too big to hold.
pub fn length_for(declaration: &Declaration, index: usize, level: usize, size: i128) -> i128 {
    let span = |level| span_at(declaration, index, level);
    let is_named = |level| span(level).is_some_and(|span| matches!(span.min, Bound::Input { .. }));
    // The sides of a square shrink together.
    let is_twin =
        |other: &usize| *other == level || (is_named(level) && span(*other) == span(level));
    let sides = (0..levels(&declaration.inputs[index])).filter(is_twin).count();
    let outer = (0..level).filter(|other| !is_twin(other)).map(|other| {
        length_for(declaration, index, other, size).min(longest(declaration, index, other)).max(1)
    });
    let room = MAX_CELLS / outer.fold(1, i128::saturating_mul);
    size.min(((room as f64).powf(1.0 / sides as f64).round() as i128).max(1))
}

/// The value to aim for at `size`, for a [`Part::Count`].
pub fn count_for(declaration: &Declaration, index: usize, size: i128) -> i128 {
    lengths(declaration)
        .filter(|&(at, level)| names(span_at(declaration, at, level), index))
        .map(|(at, level)| length_for(declaration, at, level, size))
        .fold(size, i128::min)
}

/// The size beyond which inputs grow no more; with no declared bound, a default.
pub fn max_size(declaration: &Declaration) -> usize {
    let length =
        |(index, level)| length_for(declaration, index, level, longest(declaration, index, level));
    let size = varying(declaration)
        .map(length)
        .max()
        .or_else(|| Some(largest(declaration, widest_int(declaration)?)));
    size.unwrap_or(1).clamp(1, isize::MAX as i128) as usize
}
