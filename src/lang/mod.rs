//! Languages, their toolchains, and turning a source file into something to build.
//!
//! Each language has a folder with its entry (`language.toml`), its scanner (`mod.rs`) and its
//! driver. `[languages.NAME]` in thumbwar.toml changes or adds entries, key by key.

/// Files from the caller's folder, as [`recipe::Embedded`].
macro_rules! embedded {
    ($($name:literal),+) => { &[$(($name, include_str!($name))),+] };
}

mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rust;
mod typescript;

mod code;
mod debugging;
mod definition;
mod flag_paths;
mod installation;
mod language;
mod languages;
mod leetcode;
mod mode;
mod named_files;
mod placeholders;
mod recipe;
mod scanner;
mod site;
mod source;
mod staging;
mod syntax;
mod toolchain;
mod trace;
mod unbuilt;

pub use crate::sandbox::USUAL_INPUT;
pub use c::{missing_returns, sanitizer_clues, without_noise};
pub use debugging::Debugger;
pub use language::Language;
pub use languages::Languages;
pub use mode::{Declared, Reading};
pub use named_files::NamedFiles;
pub use placeholders::Placeholders;
pub use recipe::{Kit, LEFT_OUT_FILE, Recipe};
pub use site::SiteRules;
pub use source::Source;
pub use syntax::crash_marks;
pub use toolchain::Toolchain;
pub use trace::TraceCleaner;
pub use unbuilt::{Lack, Unbuilt};
