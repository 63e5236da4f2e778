//! The languages whose sources the judge can read.

use super::scanner::Scanner;
use super::{c, cpp, csharp, go, java, javascript, kotlin, python, rust, typescript};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    Rust,
    C,
    Cpp,
    Java,
    Kotlin,
    Python,
    JavaScript,
    Go,
    CSharp,
    TypeScript,
}

/// In the order of the variants.
pub static SCANNERS: [&Scanner; 10] = [
    &rust::SCANNER,
    &c::SCANNER,
    &cpp::SCANNER,
    &java::SCANNER,
    &kotlin::SCANNER,
    &python::SCANNER,
    &javascript::SCANNER,
    &go::SCANNER,
    &csharp::SCANNER,
    &typescript::SCANNER,
];

impl Syntax {
    pub fn scanner(self) -> &'static Scanner {
        SCANNERS[self as usize]
    }

    /// The scanners whose markers apply. A language that the user added may be any, so it gets all.
    pub fn scanners(own: Option<Self>) -> &'static [&'static Scanner] {
        own.map_or(&SCANNERS, |own| std::slice::from_ref(&SCANNERS[own as usize]))
    }
}

/// What shows an uncaught exception on stderr, in any of the languages.
pub fn crash_marks() -> Vec<&'static str> {
    SCANNERS.iter().flat_map(|scanner| scanner.crash_marks).copied().collect()
}
