//! The type and the name of a C parameter or function, as its tokens give them.

use crate::lang::code::Code;
use crate::lang::definition::Definition;
use std::ops::Range;

const QUALIFIERS: &str = "const|static|inline|extern|register|volatile|restrict";
const LENGTH_ENDINGS: [&str; 5] = ["len", "length", "size", "rows", "cols"];

/// A parameter, or the function itself.
#[derive(Default)]
pub struct Declarator {
    /// The type under all pointers and brackets, as written.
    pub base: String,
    pub name: String,
    pub depth: usize,
    /// The `2` of `int pairs[][2]`.
    pub width: Option<String>,
}

impl Declarator {
    pub fn parse(code: &Code, tokens: Range<usize>) -> Self {
        let level: Vec<usize> = code.level(tokens).collect();
        let marks = |mark| level.iter().copied().filter(move |&at| code.word(at) == mark);
        let is_word = |&&at: &&usize| code.is_name(at) && !code.matches(at, QUALIFIERS);
        let mut words: Vec<&str> = level.iter().filter(is_word).map(|&at| code.word(at)).collect();
        Self {
            name: words.pop().unwrap_or_default().to_owned(),
            base: words.join(" "),
            depth: marks("*").count() + marks("[").count(),
            width: marks("[").nth(1).map(|open| code.source(open + 1..code.after(open) - 1).into()),
        }
    }

    pub fn result(code: &Code, function: &Definition) -> Self {
        Self::parse(code, code.head(function.at).start..function.at + 1)
    }

    /// Whether this gives the length of `list` at `level`, and so is no input of its own.
    pub fn is_length_of(&self, list: &Self, level: usize) -> bool {
        let is_string = list.base == "char" && level + 1 == list.depth;
        let is_named_so = LENGTH_ENDINGS.iter().any(|end| self.name.to_lowercase().ends_with(end))
            && (self.name.starts_with(&list.name) || !is_string);
        level < list.depth && self.depth == 0 && (self.base == "size_t" || is_named_so)
    }

    /// The name of its type, if that is one of the nodes'.
    pub fn node(&self) -> Option<&str> {
        let name = self.base.trim_start_matches("struct ");
        ["ListNode", "TreeNode", "Node"].contains(&name).then_some(name)
    }
}
