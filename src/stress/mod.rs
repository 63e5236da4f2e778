//! Inputs that are not cases yet: making them, trying solutions on them, and keeping them.

mod contest;
mod edits;
mod inputs;
mod invalid;
pub mod save;
mod schedule;
mod search;
mod shrink;
mod sweep;
mod teams;
mod validator;
mod waves;

pub use contest::{Contest, Failure, Plan};
pub use inputs::Inputs;
pub use search::{Search, SearchEnd, search};
pub use validator::Validator;
