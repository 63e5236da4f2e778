//! TypeScript. A build takes its types out, and from there on it is JavaScript.

use super::Recipe;
use super::code::Code;
use super::definition::Target;
use super::javascript::{self, modules};
use super::scanner::{Import, Scanner};

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    prepare,
    imports,
    importable: &["ts", "js", "cjs"],
    ..javascript::SCANNER
};

fn prepare(code: &Code, target: Option<&Target>, recipe: &mut Recipe) {
    // A module could import neither a path with no extension nor the name of a type.
    if target.is_none() && !imports(code, "").is_empty() {
        let script = modules::as_script(code);
        modules::rewrite_neighbours(recipe);
        (javascript::SCANNER.prepare)(&Code::new(&script, SCANNER.dialect), None, recipe);
        recipe.replace_main(script);
    } else {
        (javascript::SCANNER.prepare)(code, target, recipe);
    }
    let typed = recipe.files.keys().filter(|name| name.ends_with(".ts") && **name != recipe.source);
    recipe.add("tw_neighbours", typed.map(|name| format!("{name}\n")).collect::<String>());
    recipe.add("tw_strip.cjs", include_str!("tw_strip.js"));
}

/// A path may name a file by what it is compiled to.
fn imports(code: &Code, _: &str) -> Vec<Import> {
    let mut all = javascript::imports(code, &["", ".ts", ".js", "/index.ts", "/index.js"]);
    for Import { spelled, candidates } in &mut all {
        candidates.extend(spelled.strip_suffix(".js").map(|stem| format!("{stem}.ts")));
    }
    all
}
