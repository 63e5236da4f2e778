//! JavaScript, on Node. The driver loads the user's file as a script, without its test calls.

pub mod modules;
mod scopes;
mod statements;
mod trim;

use super::code::{Code, Dialect};
use super::definition::{Definition, Target};
use super::scanner::{Import, Scanner};
use super::{LEFT_OUT_FILE, Recipe};
use modules::{as_script, is_module};
use statements::statements;
use std::ops::Range;

const DIALECT: Dialect =
    Dialect { single_quoted_strings: true, patterns_and_templates: true, ..Dialect::PLAIN };

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    leetcode: include_str!("leetcode.toml"),
    extension: "js",
    dialect: DIALECT,
    definitions,
    has_main,
    prepare,
    imports: |code, _| imports(code, &["", ".js", "/index.js"]),
    importable: &["js", "cjs", "mjs"],
    foreign_frames: &["tw_driver", "node:internal/", "node:vm:"],
    chatter: &["Node.js v"],
    // Before Node 18, only the caret under the line that threw tells.
    crash_marks: &["\nNode.js v", "^\n\n", "--trace-uncaught", "UnhandledPromiseRejection"],
    provides_dev_stdin: true,
    ..Scanner::PLAIN
};

/// Functions come before methods, and a later definition replaces an earlier one.
fn definitions(code: &Code) -> Vec<Definition> {
    let mut all = Vec::new();
    for statement in statements(code) {
        for at in code.level(statement.clone()).filter(|&at| code.matches(at, "_")) {
            if code.before(at) == "function"
                && let Some(open) = parameters_after(code, at + 1)
            {
                all.push(definition(code, at, open, statement.end));
            } else if let Some(open) = assigned_function(code, at) {
                let mut found = definition(code, at, open, statement.end);
                let is_on_prototype = at >= 4 && code.matches(at - 4, "_ . prototype .");
                found.owners.extend(is_on_prototype.then(|| code.word(at - 4).to_owned()));
                all.push(found);
            } else if code.matches(at, "class _")
                && let Some(body) = code.level(at..statement.end).find(|&at| code.word(at) == "{")
            {
                let method = |at: usize| {
                    let open = parameters_after(code, at + 1).filter(|_| code.matches(at, "_"))?;
                    let start = after_result_type(code, open);
                    (code.word(start) == "{").then(|| definition(code, at, open, code.after(start)))
                };
                all.extend(code.level(body + 1..code.after(body) - 1).filter_map(method));
            }
        }
    }
    all.reverse();
    all.sort_by_key(|it| it.owners.len());
    all
}

/// Where the parameters start, if a function is assigned to the name at `at`.
fn assigned_function(code: &Code, at: usize) -> Option<usize> {
    let equals = match code.matches(at.wrapping_sub(1), "const|let|var _ :") {
        true => code.level(at..at + 60).find(|&at| code.matches(at, "=|;"))?,
        false => at + 1,
    };
    let value = equals + 1 + usize::from(code.word(equals + 1) == "async");
    match code.word(value) {
        _ if code.word(equals) != "=" => None,
        "function" => (value..value + 4).find_map(|at| parameters_after(code, at)),
        _ => {
            let open = parameters_after(code, value).unwrap_or(value);
            (code.word(after_result_type(code, open)) == "=>").then_some(open)
        }
    }
}

/// The round bracket at `at`, or after the type parameters that TypeScript may have there.
fn parameters_after(code: &Code, at: usize) -> Option<usize> {
    let is_of_types = |&at: &usize| !code.matches(at, ";|(|{");
    let open = match code.word(at) {
        "<" => {
            code.level(at..at + 40).take_while(is_of_types).find(|&at| code.matches(at, "> ("))? + 1
        }
        _ => at,
    };
    (code.word(open) == "(").then_some(open)
}

/// The token after the parameters at `open` and any type that TypeScript gives the result.
fn after_result_type(code: &Code, open: usize) -> usize {
    let next = code.after(open);
    let ends = |&at: &usize| code.matches(at, "=>|;") || code.word(at) == "{" && at > next + 1;
    let end = (code.word(next) == ":").then(|| code.level(next..next + 60).find(ends));
    end.flatten().unwrap_or(next)
}

/// The parameters are the name or the brackets at `open`, and the function ends before `end`.
fn definition(code: &Code, at: usize, open: usize, end: usize) -> Definition {
    let mut found = Definition::new(code, at, open, "class");
    if code.word(open) != "(" {
        found.parameters = Vec::from_iter(std::iter::once(open..open + 1));
    }
    let is_optional =
        |it: &Range<usize>| code.level(it.clone()).any(|at| code.matches(at, "=|...|?"));
    found.parameters.retain(|parameter| !is_optional(parameter));
    let body = after_result_type(code, open);
    let gives_value = |at: usize| code.word(at) == "return" && !code.matches(at + 1, ";|}");
    found.returns_value =
        (code.word(body) == "=>" && code.word(body + 1) != "{") || (body..end).any(gives_value);
    found
}

fn has_main(code: &Code) -> bool {
    let declares = |at: usize| {
        code.matches(at, "async|function|class|const|let|var|import|export|;")
            || code.matches(at, "type|interface|enum|declare _")
            || code.matches(at, "module . exports")
            || code.literal(at).is_some()
    };
    let calls = |statement: &Range<usize>| {
        code.matches(statement.start, "const|let|var")
            && trim::defined_function(code, statement.start).is_none()
            && statement.clone().any(|at| code.matches(at, "_|)|] (") && code.word(at) != "require")
    };
    statements(code).iter().any(|it| !declares(it.start) || calls(it))
}

/// Node's own functions return objects of the first context. In the further ones of a warm
/// process, a script that asks for an object's class would be told wrong.
fn can_tell_contexts_apart(recipe: &Recipe) -> bool {
    let texts: Vec<_> = recipe.files.values().map(|it| String::from_utf8_lossy(it)).collect();
    let has = |pattern| texts.iter().any(|text| Code::new(text, DIALECT).has(pattern));
    has("structuredClone|require|import|Buffer|process|performance")
        && (has("instanceof|prototype|getPrototypeOf|__proto__") || has(". constructor"))
}

fn prepare(code: &Code, target: Option<&Target>, recipe: &mut Recipe) {
    // So far the recipe holds only the user's files.
    recipe.runs_cold = can_tell_contexts_apart(recipe);
    let is_module = target.is_none() && is_module(code);
    // Without a package.json, Node would obey any above the cache.
    let kind = if is_module { "module" } else { "commonjs" };
    recipe.files.entry("package.json".into()).or_insert(format!(r#"{{"type": "{kind}"}}"#).into());
    recipe.add("tw_driver_host.cjs", include_str!("tw_driver_host.js"));
    if is_module && recipe.source == "tw_main.js" {
        recipe.rename_main("tw_main.mjs");
    }
    let Some(target) = target else { return };
    modules::rewrite_neighbours(recipe);
    // A function may leave out the parameters that it has no use for.
    let signature = |required: usize| format!("any\n{}...", "any\n".repeat(required));
    let constructor = target.class.iter().map(|_| signature(0));
    let functions = target.functions.iter().map(|it| signature(it.parameters.len()));
    recipe.add("tw_signature", constructor.chain(functions).collect::<Vec<_>>().join("\n\n"));
    recipe.add_all(embedded!["tw_driver.js"]);
    recipe.plain = as_script(code);
    let first = target.first();
    let called = first.owners.first().unwrap_or(&first.name);
    let text = recipe.plain.clone();
    let script = Code::new(&text, DIALECT);
    let tests = trim::tests(&script, called);
    let lines = tests.iter().map(|tokens| script.lines(tokens.clone()));
    let lines: String = lines.map(|(first, last)| format!("{first} {last}\n")).collect();
    recipe.add(LEFT_OUT_FILE, lines);
    // What came before a test may have no semicolon of its own.
    recipe.replace_main(script.edited(tests.into_iter().map(|tokens| (tokens, ";".to_owned()))));
}

/// `endings` are what may follow a path that the source spells.
pub fn imports(code: &Code, endings: &[&str]) -> Vec<Import> {
    let places = code
        .find("require|import (")
        .map(|at| at + 2)
        .chain(code.find("import|from").map(|at| at + 1));
    let paths = places.filter_map(|at| code.literal(at)).filter(|path| path.starts_with('.'));
    let import = |path: &str| Import {
        spelled: path.into(),
        candidates: endings.iter().map(|end| format!("{path}{end}")).collect(),
    };
    paths.map(import).collect()
}
