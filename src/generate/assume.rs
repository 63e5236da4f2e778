//! Filling in the bounds that a declaration leaves out, as after an import, from its cases.

use super::domain::DEFAULT_RANGE;
use super::sizes::{DEFAULT_ITEM_LEN, DEFAULT_LEN, Part, Plan, plans};
use crate::value::declaration::{CharSet, Expr, Form, GraphForm, Name, Span};
use crate::value::{Declaration, Input, Type, Value};
use std::collections::BTreeSet;

/// The declaration with its gaps filled so that inputs look like `examples`, and for each input
/// with a gap, what was assumed, in problem.toml's words. The outermost length stays open.
pub fn assume(declaration: &Declaration, examples: &[Vec<Value>]) -> (Declaration, Vec<String>) {
    let (mut filled, mut notes) = (declaration.clone(), Vec::new());
    assume_frame(&mut filled.inputs, &plans(declaration, 1), examples, "", &mut notes);
    (filled, notes)
}

/// `owner` is what the names of columns start with.
fn assume_frame(
    frame: &mut [Input],
    plans: &[Plan],
    examples: &[Vec<Value>],
    owner: &str,
    notes: &mut Vec<String>,
) {
    let lengths = |index: usize| -> Option<Vec<usize>> {
        examples.iter().map(|values| Some(values.get(index)?.as_list().len())).collect()
    };
    let names: Vec<String> = frame.iter().map(|input| input.name.clone()).collect();
    for (index, (input, plan)) in frame.iter_mut().zip(plans).enumerate() {
        let cells = examples.iter().filter_map(|values| values.get(index));
        let seen: Vec<&Value> = cells.filter(|value| **value != Value::Null).collect();
        let mut keys = Vec::from_iter(assume_choices(input, &seen));
        // Lists that are equally long in several examples describe the same things.
        let own = lengths(index).filter(|own| own.windows(2).any(|pair| pair[0] != pair[1]));
        if let Some(twin) = (0..index).find(|&other| own.is_some() && lengths(other) == own)
            && input.lens[0].is_none()
            && !is_open(input, 0)
        {
            input.lens[0] = Some(Span::exactly(Expr::measure_of(Name { up: 0, index: twin })));
            keys.push(format!("len = \"len({})\"", names[twin]));
        }
        keys.extend(assume_lengths(input, &seen));
        if !input.has_choices() && input.record.is_none() && input.graph.is_none() {
            let leaves = descend(&seen, input.ty.depth());
            let grows = plan.part != Part::Data;
            keys.extend(
                assume_chars(input, &leaves).or_else(|| assume_range(input, &leaves, grows)),
            );
        }
        let name = format!("{owner}{}", input.name);
        if !keys.is_empty() {
            notes.push(format!("{name}: {}", keys.join(", ")));
        }
        let rows: Vec<_> = seen.iter().flat_map(|it| input.rows(it)).map(|row| row.cells).collect();
        if let Some(record) = &mut input.record {
            assume_frame(&mut record.columns, &plan.columns, &rows, &format!("{name}."), notes);
        }
    }
}

/// Whether the length at `level` needs no bound: any will do, or it follows from something else.
fn is_open(input: &Input, level: usize) -> bool {
    let is_block = input.record.as_ref().is_some_and(|it| matches!(it.form, Form::Block));
    match level {
        0 => input.until.is_some() || is_block || input.is_graph(GraphForm::Edges),
        _ => input.graph.is_some(),
    }
}

fn descend<'a>(values: &[&'a Value], levels: usize) -> Vec<&'a Value> {
    (0..levels).fold(values.to_vec(), |all, _| all.into_iter().flat_map(Value::as_list).collect())
}

fn assume_lengths(input: &mut Input, seen: &[&Value]) -> Vec<String> {
    let mut keys = Vec::new();
    for (level, key) in ["len", "item_len", "leaf_len"].into_iter().enumerate().take(input.levels())
    {
        if input.lens[level].is_some() || is_open(input, level) {
            continue;
        }
        if level == 0 {
            keys.push(format!("len = [1, {DEFAULT_LEN}]"));
            continue;
        }
        let lengths = |values: &[&Value]| -> Vec<i128> {
            descend(values, level).iter().filter_map(|item| Some(item.length()? as i128)).collect()
        };
        let is_uniform = |lengths: &[i128]| lengths.iter().all(|length| *length == lengths[0]);
        let all = lengths(seen);
        if all.len() > 1 && is_uniform(&all) {
            input.lens[level] = Some(Span::between(all[0], all[0]));
            keys.push(format!("{key} = {}", all[0]));
            continue;
        }
        let longest = all.iter().copied().fold(DEFAULT_ITEM_LEN, i128::max);
        input.lens[level] = Some(Span::between(1, longest));
        keys.push(format!("{key} = [1, {longest}]"));
        let are_grids =
            all.len() > seen.len() && seen.iter().all(|one| is_uniform(&lengths(&[one])));
        if level == 1 && are_grids && !input.same_len {
            input.same_len = true;
            keys.push("same_len = true".into());
        }
    }
    keys
}

/// Strings such as `09:30` or `push 3` have a format, which random characters would not keep.
fn assume_choices(input: &mut Input, seen: &[&Value]) -> Option<String> {
    let depth = input.ty.depth();
    let is_free = input.is_free_text()
        && input.chars.is_none()
        && input.len_span(depth).is_none()
        && !(input.same_len || input.distinct[0] || input.leaf_distinct);
    let has_format = |leaf: &&Value| matches!(leaf, Value::Str(text) if text.contains([' ', ':']) && text.contains(char::is_alphanumeric));
    let leaves = descend(seen, depth);
    (is_free && depth > 0 && leaves.len() > 2 && leaves.iter().all(has_format)).then(|| {
        input.choose_from(leaves.into_iter().cloned().collect());
        "one_of the strings in the cases".to_owned()
    })
}

/// A few characters seen many times are the whole alphabet; otherwise one digit stands for all.
fn assume_chars(input: &mut Input, leaves: &[&Value]) -> Option<String> {
    if !input.ty.leaf().is_text() || input.chars.is_some() {
        return None;
    }
    let all = leaves.iter().flat_map(|leaf| match leaf {
        Value::Str(text) => text.chars(),
        _ => "".chars(),
    });
    let mut seen: BTreeSet<char> = all.clone().collect();
    let mut spelling = String::from(if seen.is_empty() { "a-z" } else { "" });
    if seen.len() > 5 || all.count() < 4 * seen.len() {
        for class in ['0'..='9', 'A'..='Z', 'a'..='z'] {
            if seen.iter().any(|c| class.contains(c)) {
                seen.retain(|c| !class.contains(c));
                spelling.extend([*class.start(), '-', *class.end()]);
            }
        }
    }
    let dash = seen.take(&'-');
    spelling.extend(seen.into_iter().chain(dash));
    input.chars = CharSet::parse(&spelling).ok();
    Some(format!("chars = {}", Value::Str(spelling)))
}

fn assume_range(input: &mut Input, leaves: &[&Value], grows: bool) -> Option<String> {
    if !matches!(input.ty.leaf(), Type::Int { .. } | Type::Float { .. }) || input.range.is_some() {
        return None;
    }
    let ends = leaves.iter().filter_map(|leaf| match **leaf {
        Value::Int(number) => Some((number, number)),
        Value::Float(number) => Some((number.floor() as i128, number.ceil() as i128)),
        _ => None,
    });
    let (min, max) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or(DEFAULT_RANGE);
    let min = min.min(DEFAULT_RANGE.0);
    let max = if grows { max.max(DEFAULT_RANGE.1) } else { max.max(min + 1) };
    input.range = Some(Span::between(min, max));
    Some(format!("range = [{min}, {max}]"))
}
