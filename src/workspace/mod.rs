//! Finding problems, cases and solutions.

mod case;
mod cases;
mod corrections;
mod document;
mod folder;
pub mod git;
mod identity;
mod inputs;
mod kattis;
mod layout;
mod load;
mod manifest;
pub mod naming;
pub mod own_file;
pub mod pairing;
mod problem;
pub mod repository;
mod select;
mod settings;
mod solutions;
mod spec;
pub mod store;
pub mod survey;
pub mod zip;

pub use case::Case;
pub use cases::first_misfit;
pub use identity::{Identity, nearest};
pub use kattis::is_archive;
pub use layout::problem_path;
pub use load::{Query, Workspace};
pub use manifest::declaration_in;
pub use problem::{Origin, Problem};
pub use select::Selection;
pub use settings::Settings;
pub use solutions::Solution;
