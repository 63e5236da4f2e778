//! Inputs that are not cases yet: making them, trying solutions on them, and keeping them.

mod edits;
mod inputs;
mod panel;
mod plan;
mod poll;
pub mod save;
mod search;
mod shrink;
mod sweep;
mod teams;
mod validator;
mod waves;

pub use inputs::Inputs;
pub use panel::{Failure, Panel};
pub use poll::{Poll, Response};
pub use search::{Ending, Options, Search, search};
pub use shrink::Shrinker;
pub use validator::Validator;
