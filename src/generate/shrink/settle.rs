//! Making the rest of an input agree with a change to one part of it.

use super::tree::{Tree, compress, cut};
use crate::generate::build::fingerprint;
use crate::generate::domain::Domain;
use crate::value::declaration::{Env, GraphForm, NamedIn, Record, Row, Span, order};
use crate::value::{Input, Value};
use std::collections::HashMap;

/// Lowers counts to fit their lists, cuts lists that are now too long (from `start`), brings
/// numbers back into range and restores order. `before` is the input that `root` was edited from.
/// The result may still be invalid.
pub fn settle(
    frame: &[Input],
    before: &[Value],
    mut root: Tree,
    start: usize,
) -> Option<Vec<Value>> {
    let Tree::Row(_, trees) = &mut root else { return None };
    let mut renamed = HashMap::new();
    for (at, source) in frame.iter().enumerate() {
        if !frame.iter().any(|input| input.names(at, NamedIn::Source)) {
            continue;
        }
        let after = trees[at].value(source);
        for column in (0..source.columns().len()).map(Some).chain([None]) {
            let (old, new) = (source.offers(&before[at], column), source.offers(&after, column));
            if old.len() == new.len() {
                renamed.extend(old.iter().map(fingerprint).zip(new));
            }
        }
    }
    let settler = Settler { start, renamed };
    settler.frame(frame, &order(frame).ok()?, trees, &vec![Value::Null; frame.len()], None)
}

struct Settler {
    start: usize,
    /// What each value that `from` could take has become, by its fingerprint.
    renamed: HashMap<u64, Value>,
}

impl Settler {
    /// `inherited` has the values of the columns that the row lacks.
    fn frame(
        &self,
        frame: &[Input],
        order: &[usize],
        trees: &mut [Tree],
        inherited: &[Value],
        place: Option<usize>,
    ) -> Option<Vec<Value>> {
        'again: for _ in 0..=2 * frame.len() {
            let mut values = inherited.to_vec();
            for &at in order {
                let input = &frame[at];
                if trees[at].is_absent() {
                    continue;
                }
                self.shorten(input, &mut trees[at], 0, Env::of(&values, place));
                values[at] = trees[at].measure();
                self.input(&input.bind(frame, &values), &mut trees[at], place)?;
                if self.lower_demands(input, at, trees, &mut values, place) {
                    continue 'again;
                }
                values[at] = trees[at].value(input);
            }
            return Some(values);
        }
        None
    }

    fn shorten(&self, input: &Input, tree: &mut Tree, level: usize, env: Env) {
        if let (Tree::List(items), Some((_, max)), None) =
            (tree, input.len_at(level, env), input.binary_tree)
        {
            let max = usize::try_from(max.max(0))
                .unwrap_or(usize::MAX)
                .saturating_add(input.is_calls().into());
            cut(items, self.start, items.len().saturating_sub(max));
        }
    }

    /// Lowers whatever demands that the lists of the input `at` be longer than they now are: a
    /// count, or another list, which loses its items from `start` too. Says whether it did.
    fn lower_demands(
        &self,
        input: &Input,
        at: usize,
        trees: &mut [Tree],
        values: &mut [Value],
        place: Option<usize>,
    ) -> bool {
        for level in 0..input.levels() {
            let Some(Span { min, .. }) = input.len_span(level) else { continue };
            let Some(named) = min.first_name() else { continue };
            let lists = trees[at].lists(&[], level).into_iter();
            let lengths = lists.map(|list| list.iter().filter(|it| !it.is_absent()).count());
            let Some(shortest) = lengths.min() else { continue };
            let shortest = shortest as i128 - i128::from(input.is_calls());
            let is_met = |values: &[Value]| {
                min.whole(Env::of(values, place)).is_none_or(|min| min <= shortest)
            };
            let Some(measure) = trees[named].measure().as_int().filter(|_| !is_met(values)) else {
                continue;
            };
            // The largest measure that is low enough.
            let (mut low, mut high) = (measure.min(0), measure);
            while high - low > 1 {
                let middle = low + (high - low) / 2;
                values[named] = Value::Int(middle);
                *(if is_met(values) { &mut low } else { &mut high }) = middle;
            }
            match &mut trees[named] {
                Tree::List(items) => cut(items, self.start, (measure - low) as usize),
                count => *count = Tree::Leaf(Value::Int(low)),
            }
            return true;
        }
        false
    }

    /// `input` is bound.
    fn input(&self, input: &Input, tree: &mut Tree, place: Option<usize>) -> Option<()> {
        let domain = Domain::of(input, place);
        if input.distinct[0] || input.leaf_distinct {
            let leaves = tree.leaves(&[]);
            let is_outside = |code| domain.count() > 0 && !domain.holds(code);
            if leaves.iter().filter_map(|leaf| leaf.code(&domain)).any(is_outside) {
                compress(leaves, domain.min, &domain);
            }
        }
        let mut inherited = vec![Value::Null; input.columns().len()];
        let is_kept = self.node(input, &domain, tree, 0, place, &mut inherited);
        if input.graph.as_ref().is_some_and(|it| it.form == GraphForm::Matrix && !it.is_directed) {
            mirror(tree.lists(&[], 1));
        }
        is_kept.then_some(())
    }

    /// Says whether it can stay.
    fn node(
        &self,
        input: &Input,
        domain: &Domain,
        tree: &mut Tree,
        level: usize,
        place: Option<usize>,
        inherited: &mut Vec<Value>,
    ) -> bool {
        if level > 0 {
            self.shorten(input, tree, level, Env::at(place));
        }
        match (tree, &input.record) {
            (Tree::List(items), _) => {
                let mut kept = 0;
                items.retain_mut(|item| {
                    let place = if level == 0 { Some(kept) } else { place };
                    let stays = self.node(input, domain, item, level + 1, place, inherited);
                    kept += usize::from(stays);
                    stays
                });
                true
            }
            (Tree::Row(variant, trees), Some(record)) => {
                self.row(input, record, (*variant, trees), place, inherited)
            }
            (Tree::Leaf(Value::Null) | Tree::Char(_) | Tree::Row(..), _) => true,
            // The labels and the diagonal of a graph are outside the range.
            (Tree::Leaf(_), _) if input.graph.is_some() => true,
            (Tree::Leaf(value), _) => {
                match domain.code(value) {
                    Some(code) if domain.count() > 0 && !domain.holds(code) => {
                        *value = domain.value(domain.clamp(code))
                    }
                    Some(_) => {}
                    None => match self.renamed.get(&fingerprint(value)) {
                        Some(new) => *value = new.clone(),
                        None => return !input.has_choices(),
                    },
                }
                true
            }
        }
    }

    fn row(
        &self,
        input: &Input,
        record: &Record,
        (variant, trees): (usize, &mut [Tree]),
        place: Option<usize>,
        inherited: &mut Vec<Value>,
    ) -> bool {
        let order: Vec<usize> = (0..trees.len()).collect();
        let Some(cells) = self.frame(&record.columns, &order, trees, inherited, place) else {
            return false;
        };
        let row = Row { variant, cells };
        let stays = input.item_conditions.is_empty()
            || input.check_item(&record.pack(&row), &row.cells, place).is_ok();
        if input.is_calls() && variant == 0 {
            *inherited = row.cells;
        }
        stays
    }
}

/// Makes a square matrix symmetric. Of two cells that differ, the one nearer to zero was edited.
fn mirror(mut rows: Vec<&mut Vec<Tree>>) {
    let size = rows.len();
    if rows.iter().any(|row| row.len() != size) {
        return;
    }
    for (a, b) in (0..size).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let distance = |cell: &&Tree| cell.measure().as_int().map(i128::abs);
        if let Some(cell) = [&rows[a][b], &rows[b][a]].into_iter().min_by_key(distance).cloned() {
            (rows[a][b], rows[b][a]) = (cell.clone(), cell);
        }
    }
}
