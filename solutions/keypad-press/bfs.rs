//! Simulation, with distances found by breadth-first search.
//!
//! Idea: the rules leave no choice, so follow them. For a key in the middle
//! column, one search outwards from that key gives the steps to both thumbs.
//! This is more work than `manhattan.rs`, but it would carry over to a keypad
//! with gaps or walls.
//!
//! State: the key under each thumb, numbered 0 to 11 in reading order.
//! Time: O(n), with a search of 12 keys for each digit in the middle column.
//! Memory: O(1) beside the answer.

use std::collections::VecDeque;

const COLUMNS: usize = 3;
const KEYS: usize = 12;
const STAR: usize = 9;
const ZERO: usize = 10;
const HASH: usize = 11;

pub fn solution(numbers: &[i32], hand: &str) -> String {
    let (mut left, mut right) = (STAR, HASH);
    let mut thumbs = String::with_capacity(numbers.len());

    for &digit in numbers {
        // 1 to 9 are the first nine keys. Only 0 gives a negative number here.
        let key = usize::try_from(digit - 1).unwrap_or(ZERO);
        let left_presses = match key % COLUMNS {
            0 => true,
            2 => false,
            _ => {
                let steps = steps_from(key);
                steps[left] < steps[right] || (steps[left] == steps[right] && hand == "left")
            }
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

/// The fewest steps from `start` to every key.
fn steps_from(start: usize) -> [u32; KEYS] {
    const UNSEEN: u32 = u32::MAX;
    let mut steps = [UNSEEN; KEYS];
    steps[start] = 0;
    let mut queue = VecDeque::from([start]);

    // Keys leave the queue nearest first, so the first visit is the shortest.
    while let Some(key) = queue.pop_front() {
        for next in neighbours(key) {
            if steps[next] == UNSEEN {
                steps[next] = steps[key] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}

fn neighbours(key: usize) -> impl Iterator<Item = usize> {
    let column = key % COLUMNS;
    let up = key.checked_sub(COLUMNS);
    let down = (key + COLUMNS < KEYS).then_some(key + COLUMNS);
    let left = (column > 0).then(|| key - 1);
    let right = (column + 1 < COLUMNS).then_some(key + 1);
    [up, down, left, right].into_iter().flatten()
}
