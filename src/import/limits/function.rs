//! The outline of a function's arguments or of a class's calls: types from the examples, and the
//! names of columns from the page.

use super::outline::{InputOutline, Leaf, Slot, stem};
use super::phrases::{self, pattern};
use super::prose::{Prose, Sentence};
use super::quantity::{Amount, Fact};
use super::write::{list, quoted};
use crate::import::cell::common_type;
use crate::value::{Declaration, Entry, Type, Value, literal};
use regex_lite::Regex;
use std::sync::LazyLock;

/// `examples` hold one literal on each line.
pub fn of_arguments(
    declaration: &Declaration,
    examples: &[String],
    prose: &Prose,
) -> Option<InputOutline> {
    static NODES: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)(?:node|root)\.val|number of (?:the )?nodes in"));
    static HOLDER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:root|head|list|l\d|[pq]$|subRoot|tree)"));
    static BINARY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)binary (?:search )?tree|\bBST\b"));
    let parse = |text: &String| text.lines().map(|line| literal::parse(line).ok()).collect();
    let rows: Vec<Vec<Value>> = examples.iter().map(parse).collect::<Option<_>>()?;
    let sentences: Vec<&Sentence> = prose.limits.iter().chain(&prose.statement).collect();
    let says = |phrase: &Regex| sentences.iter().any(|sentence| phrase.is_match(&sentence.text));

    let (mut outline, mut widths) = (InputOutline::default(), Vec::new());
    for (index, input) in declaration.inputs.iter().enumerate() {
        let values: Vec<&Value> = rows.iter().map(|row| row.get(index)).collect::<Option<_>>()?;
        let has_nodes = says(&NODES)
            && HOLDER.is_match(&input.name)
            && values.iter().all(|it| matches!(it, Value::List(_)));
        let is_tree = has_nodes && says(&BINARY) && !input.name.starts_with("head");
        let ty = match is_tree {
            true => Type::List(Box::new(Type::INT)),
            false => Some(input.ty.clone()).filter(|ty| *ty != Type::Any)?,
        };
        let mut slot =
            Slot { has_nodes, ..Slot::new(&input.name, Leaf::of(&ty), ty.depth(), None) };
        if is_tree {
            slot.keys.push(("binary_tree", quoted("any")));
        }
        // Characters, as in a `char[][]`: the page has no length for them.
        let item = input.name.clone() + &"[i]".repeat(slot.depth.min(1));
        let is_measured = |it: &Sentence| {
            phrases::rewrite("references", &it.text).contains(&format!("{item}.length"))
        };
        let is_unmeasured = || slot.depth > 1 || !prose.limits.iter().any(is_measured);
        if slot.leaf == Leaf::Text && values.iter().all(|it| is_characters(it)) && is_unmeasured() {
            slot.lengths.push((slot.depth, Amount::Number(1)));
        }
        widths.push(width(&values, slot.depth).filter(|_| !has_nodes));
        outline.add(slot);
    }
    prose.statement.iter().for_each(|sentence| introduce(&mut outline, &sentence.text));
    sentences.iter().for_each(|sentence| name_columns(&mut outline, &widths, &sentence.text));
    prose.limits.iter().for_each(|sentence| number_columns(&mut outline, &widths, &sentence.text));
    // Korean pages seldom say that a grid's rows are equally long.
    let is_grid = sentences.iter().any(|sentence| phrases::says("grid", &sentence.text));
    for index in (0..widths.len()).filter(|_| is_grid) {
        let is_even = |row: &Vec<Value>| {
            let lengths: Vec<_> = row[index].as_list().iter().map(Value::length).collect();
            lengths.iter().all(|length| *length == lengths[0])
        };
        let has_rows = outline.slots[index].levels() > 1 && outline.columns(index).is_empty();
        if has_rows && rows.iter().all(is_even) {
            outline.given.push(Fact::Key(index, "same_len".into(), "true".into()));
        }
    }
    Some(outline)
}

/// Keeps what a sentence says before each input's name, back to the name before it.
fn introduce(outline: &mut InputOutline, text: &str) {
    static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+"));
    let mut start = 0;
    for name in NAME.find_iter(text).filter(|_| phrases::says("introducing", text)) {
        if let Some(slot) = outline.slots.iter_mut().find(|slot| slot.name == name.as_str()) {
            slot.introduction += &text[start..name.start()];
            start = name.end();
        }
    }
}

fn is_characters(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().all(is_characters),
        other => other.length() == Some(1),
    }
}

/// The length that all of the innermost lists have.
fn width(values: &[&Value], depth: usize) -> Option<usize> {
    let rows = values.iter().flat_map(|value| match (value, depth) {
        (Value::List(rows), 2) => &rows[..],
        (_, 1) => std::slice::from_ref(*value),
        _ => &[],
    });
    let mut widths = rows.map(Value::length);
    let first = widths.next()??;
    widths
        .all(|width| width == Some(first))
        .then_some(first)
        .filter(|width| (2..=6).contains(width))
}

fn add_columns(outline: &mut InputOutline, row: usize, names: impl IntoIterator<Item = String>) {
    for (column, name) in names.into_iter().enumerate() {
        let Slot { name: own, leaf, .. } = &outline.slots[row];
        // A name in Korean is only the column's noun.
        let noun = Some(name.clone()).filter(|name| !name.is_ascii());
        let name = if noun.is_some() { format!("{own}_{column}") } else { name };
        outline.add(Slot { noun, ..Slot::new(&outline.fresh(&name), *leaf, 0, Some(row)) });
    }
}

/// `edges[i] = [a_i, b_i]`, or `[s, e] 꼴`: the columns of the input named last before it.
fn name_columns(outline: &mut InputOutline, widths: &[Option<usize>], text: &str) {
    static ROW: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"\[ ?([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+|[가-힣 ]+(?:,[가-힣 ]+)+) ?\]")
    });
    let text = &phrases::rewrite("columns", text);
    for found in ROW.captures_iter(text) {
        let names: Vec<&str> = found[1].split(',').map(str::trim).collect();
        let before = &text[..found.get(0).map_or(0, |it| it.start())];
        let is_open =
            |&at: &usize| widths[at] == Some(names.len()) && outline.columns(at).is_empty();
        let mention = |&at: &usize| {
            let slot = &outline.slots[at];
            // A flat list is one row only if the page says so outright.
            let is_row = slot.depth == 2
                || before.trim_end_matches([' ', '=', '은', '는']).ends_with(&slot.name);
            Some((before.rfind(&slot.name).filter(|_| is_row)?, at))
        };
        let row = (0..widths.len()).filter(is_open).filter_map(|at| mention(&at)).max();
        // Without markup a subscript is only a last letter.
        let is_indexed = ['i', 'j']
            .iter()
            .any(|&it| names.iter().all(|name| name.len() > 1 && name.ends_with(it)));
        let bare = |name: &&str| match stem(name) {
            stem if stem == *name && is_indexed => name[..name.len() - 1].to_owned(),
            stem => stem.to_owned(),
        };
        if let Some((_, row)) = row {
            add_columns(outline, row, names.iter().map(bare));
        }
    }
}

/// Columns for an input of which a limit says `pairs[i][0]`, or `size[0]` if it is one row.
fn number_columns(outline: &mut InputOutline, widths: &[Option<usize>], text: &str) {
    static COLUMN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\w+)(\[[a-z]\])?\[\d\]"));
    for found in COLUMN.captures_iter(text) {
        let depth = 1 + usize::from(found.get(2).is_some());
        let is_meant = |slot: &Slot| slot.name == found[1] && slot.depth == depth;
        let row = outline.slots[..widths.len()].iter().position(is_meant);
        if let Some((row, width)) = row.and_then(|row| Some((row, widths[row]?)))
            && outline.columns(row).is_empty()
        {
            add_columns(outline, row, (0..width).map(|column| format!("{}_{column}", &found[1])));
        }
    }
}

/// The statement names the parameters, as in `void put(int key, int value)`.
pub fn of_calls(examples: &[String], prose: &Prose) -> Option<InputOutline> {
    static SIGNATURE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\w+)\(([\w\[\], ]*)\)"));
    let calls: Vec<_> =
        examples.iter().map(|text| Entry::calls_in(text).ok()).collect::<Option<_>>()?;
    let calls = calls.concat();
    let mut outline = InputOutline::default();
    outline.add(Slot::new("calls", Leaf::Calls, 0, None));
    let (mut methods, mut signatures): (Vec<&str>, _) = (Vec::new(), Vec::new());
    for (method, arguments) in &calls {
        if methods.contains(&method.as_str()) {
            continue;
        }
        let found =
            prose.statement.iter().flat_map(|sentence| SIGNATURE.captures_iter(&sentence.text));
        let parameters = |found: regex_lite::Captures| {
            let words = found[2].split(',').filter_map(|part| part.split_whitespace().last());
            let names: Vec<String> = words.map(str::to_owned).collect();
            (found[1] == *method && names.len() == arguments.len()).then_some(names)
        };
        let names = found.filter_map(parameters).next().or(arguments.is_empty().then(Vec::new))?;
        for (name, argument) in names.iter().zip(arguments) {
            let ty = common_type([argument])?;
            if !outline.has(name) {
                outline.add(Slot::new(name, Leaf::of(&ty), ty.depth(), Some(0)));
            }
        }
        methods.push(method);
        signatures.push(quoted(&format!("{method}({})", names.join(", "))));
    }
    outline.slots[0].keys.push(("calls", list(signatures)));
    outline.methods = methods.into_iter().skip(1).map(str::to_owned).collect();
    Some(outline)
}
