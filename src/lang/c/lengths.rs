//! Which parameters of a C function are inputs, and which only give the length of a list.

use super::declarator::Declarator;
use crate::lang::code::Code;

/// What one parameter is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A value of the case. So many of the next parameters give its lengths.
    Input {
        levels: usize,
    },
    Length {
        level: usize,
    },
    RowLengths,
    ResultLength,
    ResultRowLengths,
}

/// Whether the source is LeetCode's, where a result too comes with its lengths.
pub fn are_sized(code: &Code) -> bool {
    super::directives(code, "define").any(|rest| rest == "TW_LEETCODE")
}

/// A list may be followed by one length for each of its levels.
pub fn as_on_programmers(all: &[Declarator]) -> Vec<Purpose> {
    let mut purposes = Vec::new();
    while let [own, later @ ..] = &all[purposes.len()..] {
        let levels = later.iter().zip(0..).take_while(|(it, at)| it.is_length_of(own, *at)).count();
        purposes.push(Purpose::Input { levels });
        purposes.extend((0..levels).map(|level| Purpose::Length { level }));
    }
    purposes
}

/// A list is followed by its length, and a grid also by the lengths of its rows. The result's
/// lengths go back through the last parameters.
pub fn as_on_leetcode(all: &[Declarator]) -> Vec<Purpose> {
    const LENGTH: Purpose = Purpose::Length { level: 0 };
    let mut purposes = Vec::new();
    while let [own, later @ ..] = &all[purposes.len()..] {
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
                &[Purpose::Input { levels: 2 }, LENGTH, Purpose::RowLengths]
            }
            [length, ..] if is_length(length) => &[Purpose::Input { levels: 1 }, LENGTH],
            _ if is_text => &[Purpose::Input { levels: 0 }],
            _ if depth == 1 => &[Purpose::ResultLength],
            _ => &[Purpose::ResultRowLengths],
        });
    }
    purposes
}
