//! Bottom-up dynamic programming over both thumbs. The reference solution.
//!
//! Idea: what the remaining digits cost depends only on where the thumbs are,
//! so keep just the cheapest way to reach each pair of keys. Each table is built
//! from the one before, and older ones can be forgotten.
//!
//! State: `best[left][right]`, the least cost of the digits typed so far.
//! Time: O(n), with 100 states per digit.
//! Memory: O(1), two tables of 10 by 10.

const UNREACHABLE: i32 = i32::MAX;

pub fn solution(numbers: &str) -> i32 {
    let mut best = [[UNREACHABLE; 10]; 10];
    best[4][6] = 0;

    for key in numbers.bytes().map(|digit| usize::from(digit - b'0')) {
        let mut next = [[UNREACHABLE; 10]; 10];
        for (left, row) in best.iter().enumerate() {
            for (right, &cost) in row.iter().enumerate() {
                if cost == UNREACHABLE {
                    continue;
                }
                // A thumb may not land on the key that the other one holds.
                if right != key {
                    next[key][right] = next[key][right].min(cost + move_cost(left, key));
                }
                if left != key {
                    next[left][key] = next[left][key].min(cost + move_cost(right, key));
                }
            }
        }
        best = next;
    }

    best.into_iter().flatten().fold(UNREACHABLE, i32::min)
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
