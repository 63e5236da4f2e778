//! Making the rest of an input agree with a change to one part of it.

use super::domain::Domain;
use super::tree::{Tree, levels};
use crate::value::{Bound, Declaration, Value};

/// Removes `count` items from `start`, or from the end of a list that is too short for that.
pub fn cut(items: &mut Vec<Tree>, start: usize, count: usize) {
    let end = (start + count).min(items.len());
    items.drain(end.saturating_sub(count)..end);
}

/// Lowers whatever demands that the lists at `level` of input `index` be longer than they now
/// are: a count, or another list, which loses its items from `start` too.
pub fn release(
    declaration: &Declaration,
    trees: &mut [Tree],
    (index, level): (usize, usize),
    start: usize,
) {
    let span = declaration.inputs[index].lens.get(level).copied().flatten();
    let Some(Bound::Input { index: named, offset }) = span.map(|span| span.min) else { return };
    let Some(shortest) = trees[index].lengths(level).into_iter().min() else { return };
    let most = shortest as i128 - offset;
    match &mut trees[named] {
        Tree::Leaf(code) => {
            let domain = Domain::of(&declaration.inputs[named], &[]);
            if let Some(most) = domain.code(&Value::Int(most)) {
                *code = most.min(*code);
            }
        }
        Tree::List(items) => {
            cut(items, start, items.len().saturating_sub(most.max(0) as usize));
            release(declaration, trees, (named, 0), start);
        }
    }
}

/// Cuts lists that are now too long (from `start`), brings numbers back into range and restores
/// order. Gives the values, if they are then valid.
pub fn settle(declaration: &Declaration, trees: &mut [Tree], start: usize) -> Option<Vec<Value>> {
    let mut values = Vec::new();
    for (input, tree) in declaration.inputs.iter().zip(trees) {
        let domain = Domain::of(input, &values);
        for level in 0..levels(input) {
            let Some((_, max)) = input.len_at(level, &values) else { continue };
            let max = usize::try_from(max.max(0)).unwrap_or(usize::MAX);
            tree.each_list(level, &mut |items| cut(items, start, items.len().saturating_sub(max)));
        }
        if tree.codes().iter().any(|&code| domain.clamp(code) != code) {
            if domain.count() == 0 {
                return None;
            }
            if input.distinct {
                compress(tree, domain.min);
            }
            tree.each_code(&mut |code| *code = domain.clamp(*code));
        }
        if input.sorted {
            tree.each_list(0, &mut |items| items.sort_unstable());
        }
        let value = tree.value(levels(input), &domain);
        input.check(&value, &values).ok()?;
        values.push(value);
    }
    Some(values)
}

/// Renumbers the codes from `lowest` with no gaps, keeping their order and their ties.
pub fn compress(tree: &mut Tree, lowest: i128) {
    let mut codes = tree.codes();
    codes.sort_unstable();
    codes.dedup();
    tree.each_code(&mut |code| *code = lowest + codes.partition_point(|each| each < code) as i128);
}
