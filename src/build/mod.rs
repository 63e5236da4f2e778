//! Turning sources into programs, through a content-addressed cache.

mod builder;
mod cache;
mod compile;
mod kits;
mod memo;
mod notes;
mod probe;
mod program;
mod server;

pub use crate::lang::Unbuilt;
pub use builder::Builder;
pub use cache::{BUILDS, Cache};
pub use program::Program;
