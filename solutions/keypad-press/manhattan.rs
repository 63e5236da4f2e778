//! Simulation, with distances in closed form. The reference solution.
//!
//! Idea: the rules leave no choice, so follow them. Nothing on the keypad blocks
//! a thumb, so the steps between two keys are the rows apart plus the columns
//! apart: their Manhattan distance.
//!
//! State: the row and column of each thumb.
//! Time: O(n).
//! Memory: O(1) beside the answer.

use std::cmp::Ordering;

/// A row and a column, counted from the top left.
type Position = (i32, i32);

pub fn solution(numbers: &[i32], hand: &str) -> String {
    let (mut left, mut right) = ((3, 0), (3, 2));
    let mut thumbs = String::with_capacity(numbers.len());

    for &digit in numbers {
        let key = position(digit);
        let left_presses = match digit {
            1 | 4 | 7 => true,
            3 | 6 | 9 => false,
            _ => match steps(left, key).cmp(&steps(right, key)) {
                Ordering::Less => true,
                Ordering::Greater => false,
                Ordering::Equal => hand == "left",
            },
        };
        if left_presses {
            left = key;
            thumbs.push('L');
        } else {
            right = key;
            thumbs.push('R');
        }
    }

    thumbs
}

fn position(digit: i32) -> Position {
    match digit {
        0 => (3, 1),
        _ => ((digit - 1) / 3, (digit - 1) % 3),
    }
}

fn steps(from: Position, to: Position) -> i32 {
    (from.0 - to.0).abs() + (from.1 - to.1).abs()
}
