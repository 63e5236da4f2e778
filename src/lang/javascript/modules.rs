//! Turning `import` and `export` into `require` and `exports`, with every line in its place. Every
//! version of Node loads those from a script, and takes a path with no extension.

use super::DIALECT;
use super::statements::statements;
use crate::lang::Recipe;
use crate::lang::code::Code;
use std::ops::Range;

const DECLARING: &str = "function|class|const|let|var|enum|namespace";
/// The name of a default export that has none of its own.
const DEFAULT: &str = "exports.default";

pub fn is_module(code: &Code) -> bool {
    let is_static = |at: usize| !code.matches(at, "import (") && code.before(at) != ".";
    code.find("import|export|await").any(|at| code.is_top_level(at) && is_static(at))
}

/// Rewrites the files that the main one imports, for a main file that is run as a script.
pub fn rewrite_neighbours(recipe: &mut Recipe) {
    let mut links = Vec::new();
    for (name, content) in recipe.files.iter_mut().filter(|(name, _)| **name != recipe.source) {
        let stem = name.strip_suffix(".ts");
        let text = String::from_utf8_lossy(content).into_owned();
        let code = Code::new(&text, DIALECT);
        if (stem.is_some() || name.ends_with(".js")) && is_module(&code) {
            *content = (as_script(&code) + &exports(&code)).into();
        }
        // The file keeps its name for stack traces, and Node finds it through this one.
        if let Some(stem) = stem {
            let own = name.rsplit('/').next().unwrap_or(name);
            let link = format!("module.exports = require({:?});", format!("./{own}"));
            links.push((format!("{stem}.js"), link.into_bytes()));
        }
    }
    // A JavaScript file of the same name is what an earlier compiler left there.
    recipe.files.extend(links);
}

/// The source with its imports as calls of `require`, and its exports as plain declarations.
pub fn as_script(code: &Code) -> String {
    let keywords = code.find("import|export").filter(|&at| code.is_top_level(at));
    let edit = |at: usize| match code.word(at) {
        _ if code.before(at) == "." || code.matches(at + 1, "(|.") => None,
        "import" => import(code, at),
        _ => Some(export(code, at)),
    };
    let script = code.edited(keywords.filter_map(edit));
    script.strip_prefix("#!").map_or(script.clone(), |rest| format!("//{rest}"))
}

/// The path that ends the `import` or `export` at `at`.
fn path_of(code: &Code, at: usize) -> Option<usize> {
    let ends = |&at: &usize| code.matches(at, ";|=|import|export") || code.literal(at).is_some();
    let end = code.level(at + 1..code.tokens.len()).find(ends)?;
    (code.literal(end).is_some() && code.matches(end - 1, "from|import")).then_some(end)
}

/// The names in the braces at `open`, each with what it is called after `as`. Types are left out.
fn listed<'a>(code: &Code<'a>, open: usize) -> Vec<(&'a str, &'a str)> {
    let values = code.items(open).into_iter();
    let values = values.filter(|it| code.word(it.start) != "type" || it.len() % 2 == 1);
    values.map(|it| (code.word(it.start), code.word(it.end - 1))).collect()
}

fn import(code: &Code, at: usize) -> Option<(Range<usize>, String)> {
    let Some(path) = path_of(code, at) else {
        // TypeScript's `import fs = require('fs')`.
        return code.matches(at + 1, "_ =").then(|| (at..at + 1, "const".into()));
    };
    let module = format!("require({})", code.word(path));
    let mut bindings = Vec::new();
    for part in code.level(at + 1..path - 1) {
        let name = code.word(part);
        if name == "{" {
            let pairs = listed(code, part).into_iter().map(|(own, new)| format!("{own}: {new}"));
            bindings.push(format!("{{{}}} = {module}", pairs.collect::<Vec<_>>().join(", ")));
        } else if code.before(part) == "as" {
            bindings.push(format!("{name} = {module}"));
        } else if part == at + 1 && code.matches(part, "_") {
            bindings.push(format!("{{default: {name} = {module}}} = {module}"));
        }
    }
    let statement = match &bindings[..] {
        _ if code.word(at + 1) == "type" && code.word(at + 2) != "from" => String::new(),
        [] => format!("{module};"),
        _ => format!("const {};", bindings.join(", ")),
    };
    Some((at..path + 1, statement))
}

fn export(code: &Code, at: usize) -> (Range<usize>, String) {
    let first = at + 1 + usize::from(code.matches(at + 1, "type {|*"));
    if !code.matches(first, "{|*") {
        return match (code.word(first), declared(code, first + 1)) {
            ("default", None) => (at..first + 1, format!("{DEFAULT} =")),
            ("default", Some(_)) => (at..first + 1, String::new()),
            _ => (at..first, String::new()),
        };
    }
    let Some(path) = path_of(code, at) else { return (at..code.after(first), String::new()) };
    let module = format!("require({})", code.word(path));
    let passed_on = match code.word(first) {
        _ if first > at + 1 => String::new(),
        "{" => {
            let each = |(own, new)| format!("exports.{new} = {module}.{own};");
            listed(code, first).into_iter().map(each).collect()
        }
        _ if code.word(first + 1) == "as" => {
            format!("exports.{} = {module};", code.word(first + 2))
        }
        _ => format!("Object.assign(exports, {module});"),
    };
    (at..path + 1, passed_on)
}

/// Where the name is, if a declaration starts at `at`.
fn declared(code: &Code, at: usize) -> Option<usize> {
    let is_prefix =
        |&at: &usize| code.matches(at, DECLARING) || code.matches(at, "async|abstract|interface|*");
    let name = (at..).find(|at| !is_prefix(at))?;
    (name > at && code.matches(name, "_") && code.word(name) != "extends").then_some(name)
}

/// A last line that hands out what the source exports. A type is no value, and is passed over.
fn exports(code: &Code) -> String {
    let mut pairs = Vec::new();
    for statement in statements(code) {
        let at = statement.start + 1;
        if code.word(statement.start) != "export" {
            continue;
        } else if code.word(at) == "{" && path_of(code, statement.start).is_none() {
            pairs.extend(listed(code, at));
        } else if code.word(at) == "default" {
            pairs.extend(declared(code, at + 1).map(|name| (code.word(name), "default")));
        } else if let Some(name) = declared(code, at) {
            let others =
                code.level(name..statement.end).filter(|&at| code.matches(at - 1, ", _ ="));
            pairs.extend([name].into_iter().chain(others).map(|at| (code.word(at), code.word(at))));
        }
    }
    let each = |(own, new)| format!(" if (typeof {own} !== 'undefined') exports.{new} = {own};");
    format!("\n;{}\n", pairs.into_iter().map(each).collect::<String>())
}
