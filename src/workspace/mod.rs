//! Finding problems, cases and solutions.

mod cases;
mod document;
mod inputs;
mod kattis;
mod layout;
mod load;
mod manifest;
pub mod pairing;
mod problem;
pub mod repository;
mod select;
mod settings;
mod solutions;
pub mod store;
mod stored;

pub use kattis::is_archive;
pub use layout::problem_path;
pub use load::{Query, Workspace};
pub use problem::{Case, Problem, Solution, Text};
pub use select::Selection;
