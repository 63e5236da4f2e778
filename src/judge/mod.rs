//! Running solutions on inputs and ruling on what they answer.
//!
//! A [`Judge`] holds what all runs share. A [`Trial`] is one problem with its jury programs built.
//! An [`Oracle`] gives an input its right answer, which makes a [`Test`]. `Trial::attempt` runs a
//! solution on a test, and `Trial::rule` gives the verdict. `matrix` does that for every solution
//! and case, and a [`Panel`] does it for inputs that are not cases.

mod attempt;
mod calls;
mod checked;
pub mod digest;
mod engine;
mod fitting;
mod illustrate;
mod interaction;
mod jury;
mod matrix;
mod oracle;
mod panel;
mod poll;
mod queue;
mod row;
mod rule;
#[cfg(test)]
mod tests;
mod timing;
mod trial;

pub use attempt::Attempt;
pub use checked::{empty_result, missing_returns};
pub use engine::{Judge, JuryProgram, LimitOverrides};
pub use matrix::Scope;
pub use oracle::{Entrant, Oracle};
pub use panel::Panel;
pub use trial::{Test, Trial};
