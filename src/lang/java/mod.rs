//! Java, and what Kotlin shares with it: the driver, the compile server, and the JVM's names for classes.

use super::code::{Code, Dialect};
use super::definition::{Definition, Target};
use super::scanner::Scanner;
use super::{Kit, Recipe};
use crate::text::file_stem;

pub const OWNERS: &str = "class|interface|enum|record|object";
pub const DIALECT: Dialect = Dialect { raw_strings: &[("\"\"\"", "\"\"\"")], ..Dialect::PLAIN };
const DRIVER: Kit =
    Kit::new("driver", embedded!["ThumbwarDriver.java", "ThumbwarNodes.java", "ThumbwarWire.java"]);
const SERVER: Kit =
    Kit { is_optional: true, ..Kit::new("server", embedded!["ThumbwarCompiler.java"]) };

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    leetcode: include_str!("leetcode.toml"),
    extension: "java",
    dialect: DIALECT,
    definitions: |code| ranked(code, Definition::all_in_c_form(code, OWNERS)),
    has_main: |code| code.has("void main ("),
    prepare,
    foreign_frames: &[
        "ThumbwarDriver",
        "jdk.internal.reflect.",
        "sun.reflect.",
        "java.lang.reflect.",
    ],
    chatter: &[
        "WARNING: A terminally deprecated method",
        "WARNING: sun.misc.Unsafe",
        "WARNING: Please consider reporting",
    ],
    crash_marks: &["Exception in thread \""],
    ..Scanner::PLAIN
};

fn prepare(code: &Code, target: Option<&Target>, recipe: &mut Recipe) {
    prepare_for_jvm(&SCANNER, code, target, recipe, &|_, name| file_stem(name));
    // Only a public class has to be named as its file is.
    let is_of_a_type = |&at: &usize| {
        let mut names = (at..).take_while(|&at| code.matches(at, "_"));
        code.is_top_level(at) && names.any(|at| code.matches(at, OWNERS))
    };
    let publics = code.find("public").filter(is_of_a_type);
    recipe.replace_main(code.edited(publics.map(|at| (at..at + 1, String::new()))));
}

/// First the ones in `Solution`, then the outermost, then those in the public class, then those
/// with the fewest parameters.
pub fn ranked(code: &Code, mut all: Vec<Definition>) -> Vec<Definition> {
    let is_public = |&at: &usize| code.head(at).any(|before| code.word(before) == "public");
    let public: Vec<&str> =
        code.find("class _").filter(is_public).map(|at| code.word(at + 1)).collect();
    all.sort_by_key(|it| {
        let is_in_public = it.owners.first().is_some_and(|class| public.contains(&class.as_str()));
        (!it.is_in("Solution"), it.owners.len(), !is_in_public, it.parameters.len())
    });
    all
}

/// Adds the kits, and sets the class to load: the target's, or else one with a `main`, preferring
/// `Main`. `file_class` names the class that holds a file's functions outside any class.
pub fn prepare_for_jvm(
    scanner: &Scanner,
    code: &Code,
    target: Option<&Target>,
    recipe: &mut Recipe,
    file_class: &dyn Fn(&Code, &str) -> String,
) {
    recipe.kits.push(SERVER);
    let class_of = |code: &Code, function: &Definition, file: &str| match &function.owners[..] {
        [] => package(code) + &file_class(code, file),
        owners => package(code) + &owners.join("$"),
    };
    if let Some(target) = target {
        recipe.kits.push(DRIVER);
        recipe.class = class_of(code, target.first(), &recipe.source);
        return;
    }
    let mut classes = Vec::new();
    for file in [&recipe.source].into_iter().chain(&recipe.sources) {
        let text = String::from_utf8_lossy(&recipe.files[file]);
        let code = Code::new(&text, scanner.dialect);
        let mut mains = (scanner.definitions)(&code);
        mains.retain(|it| it.name == "main");
        mains.sort_by_key(|it| it.at);
        classes.extend(mains.iter().map(|main| class_of(&code, main, file)));
    }
    let classes = classes.iter().map(|class| class.trim_end_matches("$Companion"));
    let best =
        classes.min_by_key(|class| !matches!(class.rsplit('.').next(), Some("Main" | "MainKt")));
    recipe.class = best.unwrap_or("Main").to_owned();
    // There Java takes its arguments in the system's code page, which may lack these letters.
    if cfg!(windows) && !recipe.class.is_ascii() {
        recipe.kits.push(DRIVER);
        recipe.starts_in_driver = true;
    }
}

/// With a dot at its end, if there is one.
fn package(code: &Code) -> String {
    let clause = code.find("package").find(|&at| code.is_top_level(at));
    let words = |keyword| (keyword + 1..code.line_end(keyword)).map(|at| code.word(at));
    clause.into_iter().flat_map(|at| words(at).filter(|word| *word != ";").chain(["."])).collect()
}
