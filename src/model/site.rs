//! The sites that problems come from.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Algospot,
    AtCoder,
    Baekjoon,
    Codeforces,
    Codetree,
    CodeUp,
    Codility,
    HackerRank,
    Jungol,
    Kattis,
    LeetCode,
    Programmers,
    Softeer,
    Swea,
}

/// Its name as in JSON, such as `leetcode`.
impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
