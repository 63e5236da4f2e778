use super::mask::{Masked, NAME};
use super::{Function, Recipe, Traits};

const NOISE: &str =
    r#"(?s)//[^\n]*|/\*.*?\*/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#;
const MAIN: &str = r"\bfunc\s+main\b";

pub fn inspect(text: &str) -> Traits {
    let code = Masked::new(text, NOISE);
    let solution = code.find_all(r"\bfunc\s+solution\s*\(").first().map(|opening| {
        let (parameters, end) = code.list(opening.end);
        let returns_value = !code.after(end).trim_start().starts_with('{');
        Function { parameters: parameters.len(), returns_value }
    });
    Traits { solution, has_main: code.has(MAIN), reads_stdin: code.has(r"\bStdin\b|\bfmt\.Scan") }
}

pub fn add_driver(text: &str, recipe: &mut Recipe) {
    let mut text = Masked::new(text, NOISE).without_main(text, MAIN);
    let clauses = Masked::new(&text, NOISE).find_all(&format!(r"\bpackage[ \t]+{NAME}"));
    match clauses.into_iter().find(|clause| !text[clause.clone()].contains('`')) {
        Some(clause) => text.replace_range(clause, "package main"),
        None => text.insert_str(0, "package main; "),
    }
    recipe.replace_main(text);
    recipe.add_source("tw_driver.go", include_str!("../drivers/tw_driver.go"));
}
