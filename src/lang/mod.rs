//! Languages as data, their toolchains, and turning a source file into something to build.

mod language;
mod recipe;
mod source;
mod syntax;
mod toolchain;
mod trace;

pub use language::{Language, Languages};
pub use recipe::Recipe;
pub use source::{Declared, Source};
pub use toolchain::Toolchain;
pub use trace::Tidier;
