//! Dynamic programming over one thumb. The fastest solution here.
//!
//! Idea: after a press, one thumb is on the last digit, and the rules treat both
//! thumbs alike, so only the key under the idle thumb is unknown. For the next
//! digit, either
//!
//! - the same thumb moves on, which adds the same cost to every state, so that
//!   cost goes into one running total and the table is left alone; or
//! - the idle thumb presses, which leaves the other idle on the last digit, so
//!   all ten states compete for a single entry.
//!
//! State: `shared + extra[idle]`, the least cost of the digits typed so far.
//! Time: O(n), with ten sums and two writes per digit.
//! Memory: O(1).

/// Above any real cost, with room to add a move to it.
const UNREACHABLE: i32 = i32::MAX / 2;

pub fn solution(numbers: &str) -> i32 {
    let cost_to: [[i32; 10]; 10] =
        std::array::from_fn(|to| std::array::from_fn(|from| move_cost(from, to)));

    // Start as if 4 had just been pressed, with the idle thumb on 6.
    let mut last = 4;
    let mut shared = 0;
    let mut extra = [UNREACHABLE; 10];
    extra[6] = 0;

    for key in numbers.bytes().map(|digit| usize::from(digit - b'0')) {
        let same_thumb = cost_to[key][last];
        let idle_thumb =
            (0..10).map(|idle| extra[idle] + cost_to[key][idle]).fold(UNREACHABLE, i32::min);

        shared += same_thumb;
        extra[last] = idle_thumb - same_thumb;
        // The thumbs never share a key. On a repeated digit this also undoes the
        // line above, as it should: the idle thumb may not press.
        extra[key] = UNREACHABLE;
        last = key;
    }

    shared + extra.into_iter().fold(UNREACHABLE, i32::min)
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
