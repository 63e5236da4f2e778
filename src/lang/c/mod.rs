//! C, and what C++ shares with it.

pub mod declarator;
pub mod glue;
pub mod lengths;
pub mod nodes;
mod returns;
mod sanitizers;

pub use returns::missing_returns;
pub use sanitizers::{sanitizer_clues, without_noise};

use super::code::{Code, Dialect};
use super::definition::Definition;
use super::recipe::{Embedded, Kit};
use super::scanner::{Import, Scanner};
use super::trace::RENAMED_MAIN;

pub const DIALECT: Dialect =
    Dialect { directives: true, raw_strings: &[("R\"(", ")\"")], ..Dialect::PLAIN };
pub const WIRE_HEADER: Embedded = embedded!["tw_wire.h"];
pub const DRIVER: Kit = Kit::new("driver", embedded!["tw_wire.h", "tw_wire.c", "tw_nodes.c"]);

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    leetcode: include_str!("leetcode.toml"),
    extension: "c",
    dialect: DIALECT,
    definitions,
    has_main,
    pauses: &["getchar ( ) ;", "cin . get ( ) ;", "std :: cin . get ( ) ;"],
    prepare: |code, target, recipe| {
        target.into_iter().for_each(|it| glue::add_driver(code, it, recipe))
    },
    imports,
    importable: &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp", "c", "cc", "cpp", "cxx"],
    ..Scanner::PLAIN
};

pub fn definitions(code: &Code) -> Vec<Definition> {
    let mut all = Definition::all_in_c_form(code, "class|struct|namespace");
    all.sort_by_key(|it| code.parents(it.at).count());
    all
}

/// An included file may hold the `main`.
fn has_main(code: &Code) -> bool {
    code.has("main (")
        || directives(code, "define").any(|body| Code::new(body, DIALECT).has("main ("))
        || directives(code, "include").any(|rest| rest.starts_with('"'))
}

pub fn without_main(code: &Code) -> String {
    // Only under its own name may it leave out its type.
    let is_untyped = |at| code.is_top_level(at) && code.head(at).is_empty();
    let renamed = |at| format!("{}{RENAMED_MAIN}", if is_untyped(at) { "int " } else { "" });
    code.edited(code.find("main (").map(|at| (at..at + 1, renamed(at))))
}

fn imports(code: &Code, _: &str) -> Vec<Import> {
    directives(code, "include").filter_map(included).map(Import::of_path).collect()
}

/// The path in what follows `#include`.
pub fn included(rest: &str) -> Option<&str> {
    rest.split(['"', '<', '>']).nth(1)
}

/// What follows each `#name`.
pub fn directives<'a>(code: &'a Code, name: &'a str) -> impl Iterator<Item = &'a str> {
    code.directives.iter().filter_map(move |(_, line)| Some(line.strip_prefix(name)?.trim_start()))
}
