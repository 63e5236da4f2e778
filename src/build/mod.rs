//! Turning sources into programs, through a content-addressed cache.

mod builder;
mod cache;
mod compile;
mod memo;
mod program;

pub use builder::{Builder, Unbuilt};
pub use cache::Cache;
pub use program::Program;
