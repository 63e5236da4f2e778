//! Valid inputs from a declaration alone: the smallest, the extreme, the random, and simpler
//! versions of a given one. Nothing here starts a process, and a seed decides everything.

mod assume;
mod build;
mod domain;
mod random;
mod shrink;
mod sizes;
mod smallest;
#[cfg(test)]
mod tests;

pub use assume::assume;
pub use random::{EDGES, InputKind, conflict, conflict_by_chance, make};
pub use shrink::{pieces, simpler};
pub use sizes::{has_lengths, max_size};
pub use smallest::Smallest;
