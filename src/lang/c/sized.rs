//! LeetCode's way with lists in C: each is followed by its length, a grid also by the lengths of
//! its rows, and the result's lengths go back through the last parameters.

use super::declarator::Declarator;
use crate::lang::code::Code;
use std::ops::Range;

/// What one parameter is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A value of the case. So many of the next parameters give its lengths.
    Input {
        levels: usize,
    },
    Length,
    RowLengths,
    ResultLength,
    ResultRowLengths,
}

pub fn is_in_use(code: &Code) -> bool {
    super::directives(code, "define").any(|rest| rest == "TW_LEETCODE")
}

pub fn purposes(code: &Code, parameters: &[Range<usize>]) -> Vec<Purpose> {
    let all: Vec<_> = parameters.iter().map(|it| Declarator::parse(code, it.clone())).collect();
    let mut purposes = Vec::new();
    while let Some(own) = all.get(purposes.len()) {
        let later = &all[purposes.len() + 1..];
        let is_text = own.base == "char";
        let depth = own.depth.saturating_sub(usize::from(own.node().is_some()));
        let is_of_values = own.node().is_some() || !own.base.contains(char::is_uppercase);
        let is_length = |next: &Declarator| {
            next.depth == 0 && (!is_text || depth > 1 || next.is_length_of(own, 0))
        };
        let are_row_lengths = |next: &Declarator| {
            let name = next.name.to_lowercase();
            let is_named_so =
                name.contains("col") && name.contains("size") && !name.starts_with("ret");
            depth > 1 && next.depth == 1 && (!is_text || depth > 2 || is_named_so)
        };
        purposes.extend_from_slice(match later {
            _ if depth == 0 || !is_of_values => &[Purpose::Input { levels: 0 }],
            [length, rows, ..] if is_length(length) && are_row_lengths(rows) => {
                &[Purpose::Input { levels: 2 }, Purpose::Length, Purpose::RowLengths]
            }
            [length, ..] if is_length(length) => &[Purpose::Input { levels: 1 }, Purpose::Length],
            _ if is_text => &[Purpose::Input { levels: 0 }],
            _ if depth == 1 => &[Purpose::ResultLength],
            _ => &[Purpose::ResultRowLengths],
        });
    }
    purposes
}
