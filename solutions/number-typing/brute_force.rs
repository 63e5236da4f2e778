//! Tries both thumbs at every digit. Right, and too slow on purpose.
//!
//! Idea: follow the rules to the letter, with no memo and no pruning. That makes
//! it easy to trust on short inputs, but it solves the same remainder again for
//! every way of reaching it: `memoized.rs` is this recursion plus a table.
//!
//! State: the digits that remain, and the keys under the two thumbs.
//! Time: O(2^n). Only a key that is already under a thumb does not branch.
//! Memory: O(n), for the call stack.

pub fn solution(numbers: &str) -> i32 {
    cheapest(numbers.as_bytes(), 4, 6)
}

/// The least cost of typing `digits` with the thumbs on `left` and `right`.
fn cheapest(digits: &[u8], left: usize, right: usize) -> i32 {
    let Some((digit, rest)) = digits.split_first() else {
        return 0;
    };
    let key = usize::from(digit - b'0');
    if key == left || key == right {
        return 1 + cheapest(rest, left, right);
    }
    let by_left = move_cost(left, key) + cheapest(rest, key, right);
    let by_right = move_cost(right, key) + cheapest(rest, left, key);
    by_left.min(by_right)
}

/// The row and column of each digit on the keypad.
#[rustfmt::skip]
const POSITION: [(i32, i32); 10] = [
            (3, 1),
    (0, 0), (0, 1), (0, 2),
    (1, 0), (1, 1), (1, 2),
    (2, 0), (2, 1), (2, 2),
];

/// The cost of pressing `to` with a thumb that rests on `from`.
fn move_cost(from: usize, to: usize) -> i32 {
    if from == to {
        return 1;
    }
    let (from_row, from_column) = POSITION[from];
    let (to_row, to_column) = POSITION[to];
    let rows = (from_row - to_row).abs();
    let columns = (from_column - to_column).abs();
    // One diagonal step (3) beats two straight ones (4), so take all that fit.
    let diagonal = rows.min(columns);
    let straight = rows.max(columns) - diagonal;
    3 * diagonal + 2 * straight
}
