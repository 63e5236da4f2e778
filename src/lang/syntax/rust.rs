use super::mask::Masked;
use super::{Function, RENAMED_MAIN, Recipe, Traits};

const NOISE: &str =
    r##"(?s)//[^\n]*|/\*.*?\*/|\br#".*?"#|\br"[^"]*"|"(?:\\.|[^"\\])*"|'(?:\\[^']*|\\'|[^'\\])'"##;

pub fn inspect(text: &str) -> Traits {
    let code = Masked::new(text, NOISE);
    let solution = code.find_all(r"\bfn\s+solution\s*(<[^(]*>)?\s*\(").first().map(|opening| {
        let (parameters, end) = code.list(opening.end);
        Function {
            parameters: parameters.len(),
            returns_value: code.after(end).trim_start().starts_with("->"),
        }
    });
    let reads_stdin =
        code.has(r"\bstdin\b") || text.contains("\"/dev/stdin\"") || text.contains("input.txt\"");
    Traits { solution, has_main: code.has(r"\bfn\s+main\b"), reads_stdin }
}

pub fn add_driver(text: &str, recipe: &mut Recipe) {
    let mut joined = text.to_owned();
    for main in Masked::new(text, NOISE).find_all(r"\bfn\s+main\b").into_iter().rev() {
        joined.replace_range(main.end - "main".len()..main.end, RENAMED_MAIN);
    }
    joined += "\nmod thumbwar_driver;\nfn main() {\n    thumbwar_driver::serve(&solution);\n}\n";
    recipe.add(recipe.source.clone(), joined);
    recipe.add("thumbwar_driver.rs", include_str!("../drivers/driver.rs"));
}
