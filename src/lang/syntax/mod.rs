//! The little that the judge needs to read in a source file. One file for each family of syntax.

mod c;
mod c_call;
mod csharp;
mod go;
mod javascript;
mod jvm;
mod mask;
mod python;
mod rust;

use super::Recipe;
use super::imports::Import;
use crate::model::Mode;
use serde::{Deserialize, Serialize};

/// What a leftover test `main` is renamed to, so that the driver's can take its place.
pub const RENAMED_MAIN: &str = "thumbwar_main";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub solution: Option<Function>,
    /// It does something when run as a program.
    pub has_main: bool,
    pub reads_stdin: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub parameters: usize,
    pub returns_value: bool,
}

impl Syntax {
    pub fn inspect(self, text: &str) -> Traits {
        let mut traits = match self {
            Self::Rust => rust::inspect(text),
            Self::C | Self::Cpp => c::inspect(text),
            Self::Java | Self::Kotlin => jvm::inspect(self, text),
            Self::Python => python::inspect(text),
            Self::JavaScript => javascript::inspect(text),
            Self::Go => go::inspect(text),
            Self::CSharp => csharp::inspect(text),
        };
        let is_comment = |line: &&str| line.trim_start().starts_with(['/', '#', '*']);
        // Python's own test knows `open`, and that pointing stdin at a file is not yet reading it.
        let path = mask::pattern(r#"["'`][^"'`\s]*(?:dev/stdin|input\.txt)["'`]"#);
        traits.reads_stdin |= self != Self::Python
            && text.lines().any(|line| !is_comment(&line) && path.is_match(line));
        traits
    }

    /// The extension under which the compiler is given the main file.
    pub fn extension(self, text: &str, mode: Mode) -> &'static str {
        match self {
            Self::Rust => "rs",
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Kotlin => "kt",
            Self::Python => "py",
            Self::JavaScript if mode == Mode::Program && javascript::is_module(text) => "mjs",
            Self::JavaScript => "js",
            Self::Go => "go",
            Self::CSharp => "cs",
        }
    }

    /// Adds what the build needs besides the user's files: for a function, its driver.
    pub fn prepare(self, text: &str, mode: Mode, recipe: &mut Recipe) {
        match (self, mode) {
            (Self::Rust, Mode::Function) => rust::add_driver(text, recipe),
            (Self::C, Mode::Function) => c_call::add_driver(text, recipe),
            (Self::Go, Mode::Function) => go::add_driver(text, recipe),
            (Self::Rust | Self::C | Self::Go, Mode::Program) => {}
            (Self::Cpp, _) => c::prepare_cpp(text, mode, recipe),
            (Self::Java | Self::Kotlin, _) => jvm::prepare(self, text, mode, recipe),
            (Self::Python, _) => python::prepare(recipe),
            (Self::JavaScript, _) => javascript::prepare(text, mode, recipe),
            (Self::CSharp, _) => csharp::prepare(mode, recipe),
        }
    }

    /// The files that `text`, which is staged as `name`, may mean by its includes and imports.
    pub(super) fn imports(self, text: &str, name: &str) -> Vec<Import> {
        match self {
            Self::Rust => rust::imports(text, name),
            Self::C | Self::Cpp => c::imports(text),
            Self::Python => python::imports(text),
            Self::JavaScript => javascript::imports(text),
            Self::Java | Self::Kotlin | Self::Go | Self::CSharp => Vec::new(),
        }
    }

    pub(super) fn importable(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["rs"],
            Self::C | Self::Cpp => {
                &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp", "c", "cc", "cpp", "cxx"]
            }
            Self::Python => &["py"],
            Self::JavaScript => &["js", "cjs", "mjs"],
            Self::Java | Self::Kotlin | Self::Go | Self::CSharp => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::lang::{Declared, Languages, Recipe, Source};
    use crate::model::Mode;

    #[test]
    fn half_written_sources_are_read_without_a_panic() {
        let pieces: Vec<&str> = "solution~solution(~function ~def ~fn ~fun ~func ~int ~class 풀이 ~main(~\
            public ~package ~const ~export ~import ~#include ~#define ~ = ~=>~->~(~)~{~}~[~]~<~>~,~;~*~\
            \n~\n~ ~\u{2005}~합~\"~'~`~${~/~//~/*~*/~#~\\~\"\"\"~) {~}\n"
            .split('~')
            .collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for language in Languages::new(&toml::Table::new()).unwrap().all() {
            let source = Source::new("/nonexistent/a".into(), language);
            for _ in 0..300 {
                let text: String = (0..30).map(|_| pieces[rng.usize(..pieces.len())]).collect();
                let mode = source.mode(&text, Declared::default()).unwrap_or(Mode::Function);
                let recipe = Recipe::new(&source, &text, mode).unwrap();
                let built = String::from_utf8_lossy(&recipe.files[&recipe.source]);
                assert!(built.lines().count() >= text.lines().count(), "{text:?} lost a line");
            }
        }
    }
}
