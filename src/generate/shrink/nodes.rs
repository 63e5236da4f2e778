//! Taking nodes out of a graph, so that a tree stays a tree and the labels stay without gaps.

use super::tree::{Tree, cut, measures};
use crate::value::Value;
use crate::value::declaration::{Env, Graph, GraphForm};
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

/// `row` is the frame whose input `at` holds `graph`. A matrix loses its nodes as any grid does.
pub fn drop_nodes(row: &mut [Tree], at: usize, graph: &Graph, nodes: Range<usize>, merges: bool) {
    let Some((first, _)) = graph.labels(Env::of(&measures(row), None)) else { return };
    let Some(items) = row[at].items().filter(|_| graph.form != GraphForm::Matrix) else { return };
    let dropped = first + nodes.start as i128..first + nodes.end as i128;
    let label = |tree: &Tree| tree.measure().as_int().unwrap_or(first);
    let mut edges = Vec::new();
    for (node, item) in (first..).zip(items.iter()) {
        match item {
            Tree::Row(_, cells) => edges.push((label(&cells[0]), label(&cells[1]))),
            Tree::List(neighbours) => edges.extend(neighbours.iter().map(|to| (node, label(to)))),
            parent => edges.push((label(parent), node)),
        }
    }
    let heirs = match graph.form {
        GraphForm::Parents => heirs(edges.into_iter(), &dropped),
        GraphForm::Edges if merges => {
            heirs(edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]), &dropped)
        }
        _ => HashMap::new(),
    };
    // Gives an end its new label, if it has one.
    let relabel = |end: &mut Tree| {
        let kept =
            if dropped.contains(&label(end)) { *heirs.get(&label(end))? } else { label(end) };
        let new = if kept >= dropped.end { kept - nodes.len() as i128 } else { kept };
        *end = Tree::Leaf(Value::Int(new));
        Some(new)
    };
    if graph.form != GraphForm::Edges {
        cut(items, nodes.start, nodes.len());
    }
    let mut seen = HashSet::new();
    items.retain_mut(|item| match item {
        Tree::Row(_, cells) => {
            let was_loop = label(&cells[0]) == label(&cells[1]);
            relabel(&mut cells[0]).zip(relabel(&mut cells[1])).is_some_and(|(a, b)| {
                let is_new = seen.insert(graph.key((a, b)));
                (a != b || was_loop) && (is_new || !graph.is_simple)
            })
        }
        Tree::List(neighbours) => {
            neighbours.retain_mut(|to| relabel(to).is_some());
            true
        }
        parent => relabel(parent).is_some(),
    });
    match graph.nodes.max.first_name().filter(|&named| named != at).map(|named| &mut row[named]) {
        Some(Tree::Leaf(Value::Int(count))) => *count -= nodes.len() as i128,
        Some(Tree::List(per_node)) => cut(per_node, nodes.start, nodes.len()),
        _ => {}
    }
}

/// For each dropped node that `edges` lead to from a kept one, the nearest such.
fn heirs(edges: impl Iterator<Item = (i128, i128)>, dropped: &Range<i128>) -> HashMap<i128, i128> {
    let (mut next, mut queue) = (HashMap::<i128, Vec<i128>>::new(), VecDeque::new());
    for (from, to) in edges.filter(|(_, to)| dropped.contains(to)) {
        match dropped.contains(&from) {
            true => next.entry(from).or_default().push(to),
            false => queue.push_back((to, from)),
        }
    }
    let mut heirs = HashMap::new();
    while let Some((node, heir)) = queue.pop_front() {
        heirs.entry(node).or_insert(heir);
        queue.extend(next.remove(&node).into_iter().flatten().map(|to| (to, heir)));
    }
    heirs
}
