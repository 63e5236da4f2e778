//! Finding problems, cases and solutions.

pub mod pairing;
pub mod store;
