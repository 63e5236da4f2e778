//! Counting votes.

use std::collections::BTreeMap;

/// The item that occurs most, and how often. Of equals, the least.
pub fn commonest<T: Ord>(items: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count)
}
