//! Kotlin. It uses Java's driver and compile server.

use super::code::{Code, Dialect};
use super::definition::Definition;
use super::java;
use super::scanner::Scanner;
use crate::text::file_stem;

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    leetcode: include_str!("leetcode.toml"),
    extension: "kt",
    dialect: Dialect { backquoted_names: true, ..java::DIALECT },
    definitions,
    has_main: |code| code.has("fun main ("),
    prepare: |code, target, recipe| {
        java::prepare_for_jvm(&SCANNER, code, target, recipe, &file_class);
        for name in recipe.entry.iter_mut().chain([&mut recipe.class]) {
            name.retain(|c| c != '`');
        }
    },
    ..java::SCANNER
};

fn definitions(code: &Code) -> Vec<Definition> {
    let define = |keyword: usize| {
        let mut found = Definition::new(code, keyword + 1, keyword + 2, java::OWNERS);
        let parent = code.tokens[keyword].parent;
        if parent.is_some_and(|open| open >= 2 && code.matches(open - 2, "companion object")) {
            found.owners.push("Companion".into());
        }
        Definition { returns_value: code.matches(code.after(keyword + 2), ":|="), ..found }
    };
    java::ranked(code, code.find("fun _ (").map(define).collect())
}

/// The class that the compiler makes for the functions outside any class in the file `name`.
fn file_class(code: &Code, name: &str) -> String {
    if let Some(chosen) = code.find("@ file : JvmName (").find_map(|at| code.literal(at + 5)) {
        return chosen.to_owned();
    }

    let mut stem = file_stem(name).replace(|c: char| !c.is_alphanumeric(), "_");
    if stem.starts_with(|c: char| c.is_ascii_digit()) {
        stem.insert(0, '_');
    }
    stem.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    stem + "Kt"
}
