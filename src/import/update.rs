//! `import --update`: limits for a problem.toml that is already there. Keys are only added.

use super::limits::PageLimits;
use crate::model::Diagnostic;
use crate::workspace::{Problem, declaration_in, first_misfit, store};
use anyhow::Result;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

/// What `import` writes above inputs that have only types.
pub const TYPES_ONLY: &str = "\n# The types come from the examples. Add the problem's limits (len, range, chars),\n\
                              # so that `thumbwar stress` tries only valid inputs.";

/// Says whether the file changed. An error says why it was left as it is.
pub fn add_limits(problem: &Problem, limits: &PageLimits) -> Result<bool> {
    let path = problem.manifest();
    let kept = |cause: &str| {
        Diagnostic::at(&path, format!("added no limits, since {cause}"), "Add them by hand.")
    };
    let text = crate::text::read(&path, 1 << 24)?.replace("\r\n", "\n").replace(TYPES_ONLY, "");
    let mut own: DocumentMut = text.parse().map_err(|_| kept("it is not plain TOML"))?;
    let read: DocumentMut = limits.config().parse()?;
    let Some(tables) = read.get("input").and_then(Item::as_array_of_tables) else {
        return Ok(false);
    };

    let before = own.to_string();
    let inputs = own.entry("input").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    let inputs = inputs
        .as_array_of_tables_mut()
        .ok_or_else(|| kept("its inputs are no [[input]] tables"))?;
    let had_inputs = !inputs.is_empty();
    if !had_inputs {
        tables.iter().for_each(|table| {
            inputs.push(table.iter().map(|(key, it)| (key, it.clone())).collect())
        });
    } else if inputs.len() == tables.len() && inputs.iter().zip(tables).all(|(a, b)| is_same(a, b))
    {
        inputs.iter_mut().zip(tables).for_each(|(own, read)| add_keys(own, read));
    } else {
        return Err(kept("its inputs are not those of the page").into());
    }
    if own.to_string() == before {
        return Ok(false);
    }
    // A layout that the user wrote is no guess.
    let keys = [(!had_inputs).then_some("guessed_layout"), Some("unread")].into_iter().flatten();
    for (key, value) in keys.filter_map(|key| read.get_key_value(key)) {
        own.entry_format(key).or_insert(value.clone());
    }

    let text = own.to_string();
    let declaration = declaration_in(&text).map_err(|_| kept("they clash with its own"))?;
    if let Some((case, _)) = first_misfit(&problem.cases, declaration.as_ref(), None) {
        return Err(kept(&format!("{} is outside them", case.input)).into());
    }
    store::replace(&path, text.as_bytes())?;
    Ok(true)
}

fn is_same(own: &Table, read: &Table) -> bool {
    let text = |table: &Table, key| table.get(key).and_then(Item::as_str).map(str::to_owned);
    text(own, "type") == text(read, "type")
        && [None, text(read, "name")].contains(&text(own, "name"))
}

fn add_keys(own: &mut Table, read: &Table) {
    // Each of these limits the same values, so the user's one stands for them all.
    const VALUES: [&str; 6] = ["range", "one_of", "chars", "columns", "pattern", "from"];
    let has_values = VALUES.iter().any(|key| own.contains_key(key));
    for (key, value) in read.iter().filter(|(key, _)| !(has_values && VALUES.contains(key))) {
        own.entry(key).or_insert(value.clone());
    }
}
