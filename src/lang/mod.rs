//! Languages as data, their toolchains, and turning a source file into something to build.

mod imports;
mod installation;
mod language;
mod recipe;
mod source;
mod syntax;
mod toolchain;
mod trace;
mod words;

pub use language::{Language, Languages};
pub use recipe::{Files, Kit, Recipe};
pub use source::{Declared, Source};
pub use toolchain::Toolchain;
pub use trace::Tidier;
pub use words::Words;
