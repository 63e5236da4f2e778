use super::mask::{Masked, captured};
use super::{Function, Import, Recipe, Traits};

const NOISE: &str =
    r##"(?s)//[^\n]*|/\*.*?\*/|\br#".*?"#|\br"[^"]*"|"(?:\\.|[^"\\])*"|'(?:\\[^']*|\\'|[^'\\])'"##;
const SOLUTION: &str = r"\bfn\s+solution\s*(<[^(]*>)?\s*\(";
const MAIN: &str = r"\bfn\s+main\b";

pub fn inspect(text: &str) -> Traits {
    let code = Masked::new(text, NOISE);
    let solution = code.find_all(SOLUTION).first().map(|opening| {
        let (parameters, end) = code.list(opening.end);
        Function {
            parameters: parameters.len(),
            returns_value: code.after(end).trim_start().starts_with("->"),
        }
    });
    Traits { solution, has_main: code.has(MAIN), reads_stdin: code.has(r"\bstdin\b") }
}

pub fn add_driver(text: &str, recipe: &mut Recipe) {
    let code = Masked::new(text, NOISE);
    let scopes = code.find_all(SOLUTION).into_iter().map(|at| code.scopes(at.start, "impl|mod"));
    let path = [scopes.min_by_key(Vec::len).unwrap_or_default(), vec!["solution"]].concat();
    let glue =
        format!("\nmod tw_driver;\nfn main() {{ tw_driver::serve(&{}) }}\n", path.join("::"));
    recipe.replace_main(code.without_main(text, MAIN) + &glue);
    recipe.add("tw_driver.rs", include_str!("../drivers/driver.rs"));
}

pub fn imports(text: &str, name: &str) -> Vec<Import> {
    let stem = name.trim_end_matches(".rs");
    let modules = captured(r"\bmod\s+(\w+)\s*;", text).into_iter().map(|module| {
        let files = [format!("{module}.rs"), format!("{module}/mod.rs")];
        let nested = files.clone().map(|file| format!("{stem}/{file}"));
        Import { spelled: String::new(), candidates: [files, nested].concat() }
    });
    let paths = captured(r#"(?:#\[path\s*=|\binclude!\()\s*"([^"]+)""#, text).into_iter();
    let paths = paths.map(|path| Import { spelled: path.into(), candidates: vec![path.into()] });
    modules.chain(paths).collect()
}
