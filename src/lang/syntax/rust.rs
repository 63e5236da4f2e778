use super::mask::{Masked, captured};
use super::{Function, Import, Recipe, Traits};

const NOISE: &str =
    r##"(?s)//[^\n]*|/\*.*?\*/|\br#".*?"#|\br"[^"]*"|"(?:\\.|[^"\\])*"|'(?:\\[^']*|\\'|[^'\\])'"##;
const MAIN: &str = r"\bfn\s+main\b";

pub fn inspect(text: &str) -> Traits {
    let code = Masked::new(text, NOISE);
    let solution = code.find_all(r"\bfn\s+solution\s*(<[^(]*>)?\s*\(").first().map(|opening| {
        let (parameters, end) = code.list(opening.end);
        Function {
            parameters: parameters.len(),
            returns_value: code.after(end).trim_start().starts_with("->"),
        }
    });
    Traits { solution, has_main: code.has(MAIN), reads_stdin: code.has(r"\bstdin\b") }
}

pub fn add_driver(text: &str, recipe: &mut Recipe) {
    let glue = "\nmod tw_driver;\nfn main() {\n    tw_driver::serve(&solution);\n}\n";
    recipe.replace_main(Masked::new(text, NOISE).without_main(text, MAIN) + glue);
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
