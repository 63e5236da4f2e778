//! The little that the judge needs to read in a source file. One file for each family of syntax.

mod mask;
mod rust;

use super::Recipe;
use serde::{Deserialize, Serialize};

/// What a leftover test `main` is renamed to, so that the driver's can take its place.
pub const RENAMED_MAIN: &str = "thumbwar_main";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    Rust,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub solution: Option<Function>,
    /// It does something when run as a program.
    pub has_main: bool,
    pub reads_stdin: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub parameters: usize,
    pub returns_value: bool,
}

impl Syntax {
    pub fn inspect(self, text: &str) -> Traits {
        match self {
            Self::Rust => rust::inspect(text),
        }
    }

    /// Adds the driver to the recipe of a function solution.
    pub fn add_driver(self, text: &str, recipe: &mut Recipe) {
        match self {
            Self::Rust => rust::add_driver(text, recipe),
        }
    }
}
