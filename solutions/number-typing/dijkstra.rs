//! Dijkstra's algorithm over the states of the typing.
//!
//! Idea: a state is a node and a press is an edge, so the answer is the length
//! of the shortest path from the start to any state with every digit typed.
//! Every edge leads to the next index, so the heap finds an order that a plain
//! loop gets for free: compare `rolling_array.rs`.
//!
//! State: (index, left, right), with the least cost known to reach it.
//! Time: O(n log n) at worst. The heap holds only states within one press of
//! the cheapest, so it stays small and the growth is close to linear.
//! Memory: O(n), 100 distances per digit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub fn solution(numbers: &str) -> i32 {
    let digits = numbers.as_bytes();
    let mut distance = vec![[[i32::MAX; 10]; 10]; digits.len() + 1];
    distance[0][4][6] = 0;
    // `BinaryHeap` pops its largest entry, and the cheapest is wanted.
    let mut heap = BinaryHeap::from([Reverse((0, 0, 4, 6))]);

    while let Some(Reverse((cost, index, left, right))) = heap.pop() {
        if index == digits.len() {
            return cost;
        }
        // A cheaper way to this state was found after this entry was pushed.
        if cost > distance[index][left][right] {
            continue;
        }
        let key = usize::from(digits[index] - b'0');
        for (from, left, right) in [(left, key, right), (right, left, key)] {
            let cost = cost + move_cost(from, key);
            let known = &mut distance[index + 1][left][right];
            if left != right && cost < *known {
                *known = cost;
                heap.push(Reverse((cost, index + 1, left, right)));
            }
        }
    }

    unreachable!("some thumb can always press the next digit")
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
