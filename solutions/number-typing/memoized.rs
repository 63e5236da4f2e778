//! Top-down recursion with a memo.
//!
//! Idea: try both thumbs at every digit, as `brute_force.rs` does, but remember
//! each result, so that no state is solved twice. Move costs come from a
//! shortest-path search of the keypad, which needs no insight into its shape.
//!
//! State: (index, left, right), with the least cost of the digits that remain.
//! Time: O(n), with at most 18 reachable states per digit.
//! Memory: O(n), 100 memo entries and one stack frame per digit. The recursion
//! goes 100,000 calls deep, which can overflow a default stack.

/// The row and column of each digit on the keypad.
#[rustfmt::skip]
const POSITION: [(i32, i32); 10] = [
            (3, 1),
    (0, 0), (0, 1), (0, 2),
    (1, 0), (1, 1), (1, 2),
    (2, 0), (2, 1), (2, 2),
];

/// Marks a state that is not solved yet. Every press costs at least 1.
const UNKNOWN: i32 = 0;

pub fn solution(numbers: &str) -> i32 {
    let mut search = Search {
        digits: numbers.as_bytes(),
        move_cost: move_costs(),
        memo: vec![[[UNKNOWN; 10]; 10]; numbers.len()],
    };
    search.cheapest(0, 4, 6)
}

struct Search<'a> {
    digits: &'a [u8],
    move_cost: [[i32; 10]; 10],
    memo: Vec<[[i32; 10]; 10]>,
}

impl Search<'_> {
    /// The least cost of typing the digits from `index` on.
    fn cheapest(&mut self, index: usize, left: usize, right: usize) -> i32 {
        if index == self.digits.len() {
            return 0;
        }
        if self.memo[index][left][right] != UNKNOWN {
            return self.memo[index][left][right];
        }

        let key = usize::from(self.digits[index] - b'0');
        let cost = if key == left || key == right {
            1 + self.cheapest(index + 1, left, right)
        } else {
            let by_left = self.move_cost[left][key] + self.cheapest(index + 1, key, right);
            let by_right = self.move_cost[right][key] + self.cheapest(index + 1, left, key);
            by_left.min(by_right)
        };
        self.memo[index][left][right] = cost;
        cost
    }
}

/// The cheapest path between every two digits, by the Floyd-Warshall algorithm.
/// No path is made shorter by crossing `*` or `#`, so they are left out.
fn move_costs() -> [[i32; 10]; 10] {
    let mut cost = POSITION.map(|from| POSITION.map(|to| step_cost(from, to)));
    for via in 0..10 {
        for from in 0..10 {
            for to in 0..10 {
                cost[from][to] = cost[from][to].min(cost[from][via] + cost[via][to]);
            }
        }
    }
    cost
}

/// The cost of a single step, or a huge one if the keys are not neighbours.
fn step_cost(from: (i32, i32), to: (i32, i32)) -> i32 {
    match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (0, 0) => 0,
        (0, 1) | (1, 0) => 2,
        (1, 1) => 3,
        // Halved, so that two of them can be added.
        _ => i32::MAX / 2,
    }
}
