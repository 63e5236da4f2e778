//! One change to one input or column. The rest is brought into agreement afterwards.

use super::tree::{Tree, compress, cut};
use super::{Field, nodes};
use crate::generate::domain::Domain;
use crate::value::declaration::BinaryTree;
use std::ops::Range;

/// `which` counts the rows that a column is in. An input at the top has just one.
pub enum Step {
    /// Removes items from one list of a level, or from all of them: a column of a grid.
    Remove { level: usize, list: Option<usize>, items: Range<usize> },
    /// Puts one child of a binary tree's node in its place, or nothing.
    Prune { which: usize, node: usize, heir: Option<usize> },
    /// Takes nodes out of a graph. Their edges go too, or pass to a neighbour.
    DropNodes { which: usize, nodes: Range<usize>, merges: bool },
    /// Sets the codes at these places, counted through the whole input.
    Set { places: Range<usize>, to: i128 },
    /// Changes one code wherever it stands, here or in all inputs, which keeps equal values equal.
    Replace { from: i128, to: i128, everywhere: bool },
    /// Moves every code by the same amount, which keeps their differences.
    Shift(i128),
    /// Renumbers from this code, which keeps their order.
    Compress(i128),
    /// Sorts the lists of this level.
    Sort(usize),
}

impl Step {
    /// Gives the place from which lists that have become too long should lose items.
    pub(super) fn apply(self, root: &mut Tree, field: &Field) -> usize {
        let (path, input) = (&field.path[..], &field.input);
        let domain = Domain::of(input, None);
        let change = |leaves: Vec<&mut Tree>, new: &dyn Fn(usize, i128) -> i128| {
            let coded = leaves.into_iter().filter_map(|leaf| Some((leaf.code(&domain)?, leaf)));
            for (place, (code, leaf)) in coded.enumerate() {
                if new(place, code) != code {
                    leaf.set(new(place, code), &domain);
                }
            }
        };
        match self {
            Self::Remove { level, list, items } => {
                for (at, all) in root.lists(path, level).into_iter().enumerate() {
                    if list.is_none_or(|list| list == at) {
                        cut(all, items.start, items.len());
                    }
                }
                return items.start;
            }
            Self::Prune { which, node, heir } => {
                let tree = root.at(path).swap_remove(which);
                let mut nodes = BinaryTree::read(tree.value(input).as_list()).unwrap_or_default();
                let heir = heir.and_then(|side| nodes.children[node][side]);
                let links = nodes.children.iter_mut().flatten();
                links.filter(|link| **link == Some(node)).for_each(|link| *link = heir);
                let spelled = nodes.level_order(if node == 0 { heir } else { Some(0) });
                *tree = Tree::List(spelled.into_iter().map(Tree::Leaf).collect());
            }
            Self::DropNodes { which, nodes, merges } => {
                let row = root.rows(path).swap_remove(which);
                if let (Some(graph), Some(&at)) = (&field.graph, path.last()) {
                    nodes::drop_nodes(row, at, graph, nodes.clone(), merges);
                }
                return nodes.start;
            }
            Self::Set { places, to } => {
                change(root.leaves(path), &|place, code| {
                    if places.contains(&place) { to } else { code }
                });
            }
            Self::Replace { from, to, everywhere } => {
                let leaves = match everywhere {
                    true => root.leaves_below(&[], usize::MAX).unwrap_or_default(),
                    false => root.leaves(path),
                };
                change(leaves, &|_, code| if code == from { to } else { code });
            }
            Self::Shift(by) => change(root.leaves(path), &|_, code| code + by),
            Self::Compress(lowest) => compress(root.leaves(path), lowest, &domain),
            Self::Sort(level) => {
                for items in root.lists(path, level) {
                    let mut keyed: Vec<_> =
                        items.drain(..).map(|it| (it.value_at(input, level + 1), it)).collect();
                    keyed.sort_by(|a, b| a.0.order(&b.0));
                    items.extend(keyed.into_iter().map(|(_, item)| item));
                }
            }
        }
        usize::MAX
    }
}
