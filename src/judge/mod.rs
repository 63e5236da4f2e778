//! Running solutions on cases and ruling on what they answer.

mod attempt;
mod checker;
mod derive;
mod engine;
mod explain;
mod interaction;
mod matrix;
mod ruling;
mod trial;

pub use attempt::{Answer, Attempt};
pub use engine::Judge;
pub use explain::explained_cases;
pub use matrix::{Event, Plan};
pub use trial::Trial;
