//! How each solution's time and memory grow with the size of the input.

mod fit;
mod measure;
mod rank;
mod schedule;
mod summary;

pub use measure::{Settings, measure};

/// No solution is run more often than this at one size.
const MOST_ROUNDS: usize = 15;
