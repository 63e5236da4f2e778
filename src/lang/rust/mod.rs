//! Rust. The compiler deduces a function's types through the traits of `tw_driver.rs`.

use super::code::{Code, Dialect};
use super::definition::{Definition, Target};
use super::recipe::{Embedded, Recipe};
use super::scanner::{Import, Scanner};
use super::trace::RENAMED_MAIN;

/// The driver's module for each type of node, and the tokens that define the type as LeetCode does.
const NODE_DRIVERS: Embedded = embedded!["tw_driver_list.rs", "tw_driver_tree.rs"];
const USUAL_NODES: [&str; 2] = [
    "struct ListNode { val : i32 , next : Option < Box",
    "struct TreeNode { val : i32 , left : Option < Rc < RefCell",
];

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    leetcode: include_str!("leetcode.toml"),
    extension: "rs",
    dialect: Dialect {
        multiline_strings: true,
        raw_strings: &[("r#\"", "\"#"), ("r\"", "\"")],
        ..Dialect::PLAIN
    },
    definitions,
    has_main: |code| code.has("fn main"),
    prepare,
    imports,
    importable: &["rs"],
    foreign_frames: &["tw_driver"],
    chatter: &["note: run with `RUST_BACKTRACE"],
    missing_parts: &[(
        "error: linker `",
        "Rust's linker was not found; install a C compiler, which on Windows is in Visual Studio's C++ Build Tools",
    )],
    ..Scanner::PLAIN
};

fn definitions(code: &Code) -> Vec<Definition> {
    let define = |keyword: usize| {
        let open = (keyword..code.tokens.len()).find(|&at| code.word(at) == "(")?;
        let mut found = Definition::new(code, keyword + 1, open, "impl|mod");
        found.parameters.retain(|parameter| code.word(parameter.end - 1) != "self");
        Some(Definition { returns_value: code.word(code.after(open)) == "->", ..found })
    };
    let mut all: Vec<_> = code.find("fn _").filter_map(define).collect();
    all.sort_by_key(|it| it.owners.len());
    all
}

fn prepare(code: &Code, target: Option<&Target>, recipe: &mut Recipe) {
    let Some(target) = target else { return };
    let entries = match target.class {
        None => vec![target.first().path()],
        Some(_) => object_entries(code, target),
    };
    let entries: String = entries.iter().map(|it| format!("tw_driver::entry({it}), ")).collect();
    let mut glue = format!("\nmod tw_driver;\nfn main() {{ tw_driver::serve(&[{entries}]) }}\n");
    for (&(file, text), definition) in NODE_DRIVERS.iter().zip(USUAL_NODES) {
        if has_usual_node(code, definition) {
            glue += &format!("mod {};\n", file.trim_end_matches(".rs"));
            recipe.add(file, text);
        }
    }
    let mains = code.find("fn main").map(|at| (at + 1..at + 2, RENAMED_MAIN.to_owned()));
    recipe.replace_main(code.edited(mains) + &glue);
    recipe.add_all(embedded!["tw_driver.rs"]);
}

/// Whether a top-level type starts as `pattern` does, but for `pub` and the paths of types.
fn has_usual_node(code: &Code, pattern: &str) -> bool {
    let is_kept = |&at: &usize| !code.matches(at, "pub|::") && code.word(at + 1) != "::";
    code.find("struct").filter(|&at| code.is_top_level(at)).any(|start| {
        let words = (start..).filter(is_kept).map(|at| code.word(at));
        pattern.split(' ').zip(words).all(|(wanted, word)| wanted == word)
    })
}

/// A closure for `new` and for each method.
fn object_entries(code: &Code, target: &Target) -> Vec<String> {
    let owners = &target.first().owners;
    let class = owners.join("::");
    let names = |count: usize| (0..count).map(|index| format!("a{index}, ")).collect::<String>();
    let new = definitions(code).into_iter().find(|it| it.name == "new" && it.owners == *owners);
    let given = names(new.map_or(0, |new| new.parameters.len()));
    let methods = target.functions.iter().map(|Definition { name, parameters, .. }| {
        let given = names(parameters.len());
        format!("|{given}| tw_driver::object::<{class}>().{name}({given})")
    });
    [format!("|{given}| tw_driver::keep({class}::new({given}))")]
        .into_iter()
        .chain(methods)
        .collect()
}

fn imports(code: &Code, name: &str) -> Vec<Import> {
    let stem = name.trim_end_matches(".rs");
    let modules = code.find("mod _ ;").map(|at| {
        let module = code.word(at + 1);
        let files = [format!("{module}.rs"), format!("{module}/mod.rs")];
        let nested = files.clone().map(|file| format!("{stem}/{file}"));
        Import { spelled: String::new(), candidates: [files, nested].concat() }
    });
    let paths = code.find("[ path =").chain(code.find("include ! ("));
    modules.chain(paths.filter_map(|at| code.literal(at + 3)).map(Import::of_path)).collect()
}
