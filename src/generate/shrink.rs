//! The valid inputs that are one step simpler than a given one, boldest step first.

mod edit;
mod nodes;
mod settle;
mod tree;

use super::domain::Domain;
use crate::value::declaration::{BinaryTree, Env, Graph};
use crate::value::{Declaration, Input, Value};
use edit::Step;
use std::iter::successors;
use std::ops::Range;
use tree::Tree;

/// A run is split into at most this many pieces, so that a long list has a bounded number of edits.
const MAX_PIECES: usize = 64;
/// A code this near to the simplest is tried at every simpler value, not only by bisection.
const NEAR: i128 = 10;

/// An input, or a column throughout all of its rows.
struct Field {
    /// Its position in each frame, from the top.
    path: Vec<usize>,
    /// As far as it can be bound without knowing the row.
    input: Input,
    /// With its nodes still naming the inputs of its frame.
    graph: Option<Graph>,
}

/// What comes of each edit from number `from` on, with its number. It is `None` unless it is valid
/// and strictly simpler: with fewer items, or as many and smaller ones. So following them always
/// comes to an end.
pub fn simpler<'a>(
    declaration: &'a Declaration,
    values: &[Value],
    from: usize,
) -> impl Iterator<Item = (usize, Option<Vec<Value>>)> + use<'a> {
    let (frame, mut fields) = (&declaration.inputs, Vec::new());
    let trees = frame.iter().zip(values).map(|(input, value)| Tree::of(input, value));
    let mut root = Tree::Row(0, trees.collect());
    for (at, input) in frame.iter().enumerate().filter(|_| values.len() == frame.len()) {
        add_fields(&mut fields, vec![at], input, &input.bind(frame, values));
    }
    let mut edits = Vec::new();
    for make in [removals, reductions] {
        for (at, field) in fields.iter().enumerate() {
            edits.extend(make(&mut root, field).into_iter().map(|edit| (at, edit)));
        }
    }
    let (before, values) = (complexity(values), values.to_vec());
    edits.into_iter().enumerate().skip(from).map(move |(number, (at, edit))| {
        let mut root = root.clone();
        let start = edit.apply(&mut root, &fields[at]);
        let is_better = |new: &Vec<Value>| {
            complexity(new) < before
                && keeps_assumed_lengths(declaration, new)
                && declaration.allows(new)
        };
        (number, settle::settle(frame, &values, root, start).filter(is_better))
    })
}

fn add_fields(fields: &mut Vec<Field>, path: Vec<usize>, declared: &Input, bound: &Input) {
    let graph = declared.graph.as_deref().cloned();
    fields.push(Field { path: path.clone(), input: bound.clone(), graph });
    for (at, column) in bound.columns().iter().enumerate() {
        add_fields(fields, [&path[..], &[at]].concat(), column, column);
    }
}

/// A list or string with no `len` is assumed to hold at least one item.
fn keeps_assumed_lengths(declaration: &Declaration, values: &[Value]) -> bool {
    let mut inputs = declaration.inputs.iter().zip(values);
    inputs.all(|(input, value)| {
        input.lens[0].is_some() || input.graph.is_some() || value.length() != Some(0)
    })
}

/// The number of items, then the sum of the leaves' ranks, then those ranks in their order.
fn complexity(values: &[Value]) -> (usize, i128, Vec<i128>) {
    fn weigh(value: &Value, ranks: &mut Vec<i128>) -> usize {
        let rank =
            |number: i128| 2 * number.clamp(-1 << 90, 1 << 90).abs() + i128::from(number < 0);
        match value {
            Value::List(items) => {
                return 1 + items.iter().map(|it| weigh(it, ranks)).sum::<usize>();
            }
            Value::Str(text) => ranks.extend(text.chars().map(|c| i128::from(u32::from(c)))),
            Value::Int(number) => ranks.push(rank(*number)),
            Value::Float(number) => ranks.push(rank((number * 1e9) as i128)),
            other => ranks.push((*other == Value::Bool(true)).into()),
        }
        1 + value.length().unwrap_or(0)
    }
    let mut ranks = Vec::new();
    (values.iter().map(|value| weigh(value, &mut ranks)).sum(), ranks.iter().sum(), ranks)
}

/// The whole of `0..length`, then its halves, its quarters and so on, later pieces first. At the
/// end come ever shorter tails, which find the exact length at which a long input starts to fail.
pub fn pieces(length: usize) -> Vec<Range<usize>> {
    let widths = successors(Some(length), |&width| (width > 1).then(|| width.div_ceil(2)));
    let mut pieces = Vec::new();
    for width in widths.filter(|&width| width > 0) {
        let ends = (1..=length).rev().step_by(width);
        let taken = if length / width <= MAX_PIECES { usize::MAX } else { 1 };
        pieces.extend(ends.take(taken).map(|end| end.saturating_sub(width)..end));
    }
    pieces
}

fn removals(root: &mut Tree, field: &Field) -> Vec<Step> {
    let (input, mut edits) = (&field.input, Vec::new());
    if input.binary_tree.is_some() {
        for (which, tree) in root.at(&field.path).into_iter().enumerate().take(MAX_PIECES) {
            let nodes =
                BinaryTree::read(tree.value(input).as_list()).map_or(0, |it| it.values.len());
            for node in 0..nodes.min(4 * MAX_PIECES) {
                let heirs = [None, Some(0), Some(1)];
                edits.extend(heirs.map(|heir| Step::Prune { which, node, heir }));
            }
        }
    }
    if let Some(graph) = &field.graph {
        for (which, row) in root.rows(&field.path).into_iter().enumerate().take(MAX_PIECES) {
            let labels = graph.labels(Env::of(&tree::measures(row), None));
            for nodes in pieces(labels.map_or(0, |(_, count)| count.min(1 << 62) as usize)) {
                edits.push(Step::DropNodes { which, nodes: nodes.clone(), merges: true });
                if !graph.is_connected {
                    edits.push(Step::DropNodes { which, nodes, merges: false });
                }
            }
        }
    }
    for level in 0..input.levels() {
        // The constructor stays.
        let kept = usize::from(input.is_calls());
        let lengths: Vec<usize> =
            root.lists(&field.path, level).iter().map(|it| it.len().saturating_sub(kept)).collect();
        let whole = (None, lengths.iter().copied().max().unwrap_or(0));
        let singly = if lengths.len() > 1 { MAX_PIECES } else { 0 };
        let each = lengths.into_iter().enumerate().take(singly).map(|(at, len)| (Some(at), len));
        for (list, length) in [whole].into_iter().chain(each) {
            let removal = |items: Range<usize>| Step::Remove {
                level,
                list,
                items: items.start + kept..items.end + kept,
            };
            edits.extend(pieces(length).into_iter().map(removal));
        }
    }
    edits
}

fn reductions(root: &mut Tree, field: &Field) -> Vec<Step> {
    let domain = Domain::of(&field.input, None);
    let leaves = root.leaves(&field.path).into_iter();
    let codes: Vec<i128> = leaves.filter_map(|leaf| leaf.code(&domain)).collect();
    let (origin, mut edits) = (domain.origin(), Vec::new());
    if codes.len() > 1 {
        edits
            .extend(pieces(codes.len()).into_iter().map(|places| Step::Set { places, to: origin }));
        edits.push(Step::Compress(origin));
    }
    edits.extend((0..field.input.levels()).filter(|_| !field.input.is_calls()).map(Step::Sort));
    if let Some(nearest) =
        codes.iter().copied().min_by_key(|code| code.abs()).filter(|_| codes.len() > 1)
    {
        edits.extend(lower(nearest, &domain).map(|to| Step::Shift(to - nearest)));
    }
    for (place, &from) in codes.iter().enumerate().take(4 * MAX_PIECES) {
        if !codes[..place].contains(&from) {
            let is_repeated = codes[place + 1..].contains(&from);
            let ways = [(true, is_shared(root, field, &domain, from)), (false, is_repeated)];
            for (everywhere, _) in ways.into_iter().filter(|(_, is_worth_it)| *is_worth_it) {
                edits.extend(lower(from, &domain).map(|to| Step::Replace { from, to, everywhere }));
            }
        }
        edits.extend(lower(from, &domain).map(|to| Step::Set { places: place..place + 1, to }));
    }
    edits
}

/// Whether another input or column holds the same value, as when one is looked up in the other.
/// This is asked of small inputs only.
fn is_shared(root: &mut Tree, field: &Field, domain: &Domain, code: i128) -> bool {
    let mut count = |path: &[usize]| {
        let leaves = root.leaves_below(path, 16 * MAX_PIECES)?;
        Some(leaves.iter().filter(|leaf| leaf.code(domain) == Some(code)).count())
    };
    count(&[]).is_some_and(|all| Some(all) > count(&field.path))
}

/// Simpler codes than `code`, simplest first.
fn lower(code: i128, domain: &Domain) -> impl Iterator<Item = i128> + use<> {
    let origin = domain.origin();
    let near = if (code - origin).abs() <= NEAR { 2 * NEAR } else { 2 };
    let mut codes: Vec<i128> = (0..near.min(domain.count())).map(|rank| domain.nth(rank)).collect();
    codes.extend(domain.unit().map(|unit| code - code % unit));
    codes.extend([-code, code / 10]);
    let steps = successors(Some((code - origin) / 2), |step| Some(step / 2));
    codes.extend(steps.take_while(|&step| step != 0).map(|step| code - step));
    let rank = |code: &i128| (code.abs(), *code < 0);
    codes.retain(|each| domain.holds(*each) && rank(each) < rank(&code));
    codes.sort_by_key(rank);
    codes.dedup();
    codes.into_iter()
}
