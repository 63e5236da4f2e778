//! The cheaper thumb presses, and a tie goes to the left. Wrong on purpose.
//!
//! Idea: make each press as cheap as it can be. That ignores where the press
//! leaves the thumb for the digits to come.
//!
//! The smallest counterexample is `01`. Either thumb reaches 0 for 5, so the
//! left goes, and 1 then costs the right thumb 5: 10 in all. Sending the right
//! thumb to 0 keeps the left beside 1, for 5 + 2 = 7. A better rule for ties
//! would not save it: it also fails on inputs that have no tie.
//!
//! State: the keys under the two thumbs.
//! Time: O(n).
//! Memory: O(1).

pub fn solution(numbers: &str) -> i32 {
    let (mut left, mut right) = (4, 6);
    let mut total = 0;

    for key in numbers.bytes().map(|digit| usize::from(digit - b'0')) {
        // Staying put is cheaper than any move, so the thumbs never share a key.
        let (by_left, by_right) = (move_cost(left, key), move_cost(right, key));
        if by_left <= by_right {
            total += by_left;
            left = key;
        } else {
            total += by_right;
            right = key;
        }
    }

    total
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
