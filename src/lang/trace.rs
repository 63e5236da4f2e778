//! Compiler errors and stack traces in the user's terms.

use super::syntax::RENAMED_MAIN;
use std::path::Path;

#[derive(Clone, Debug)]
pub struct Tidier {
    staged: String,
    original: String,
}

impl Tidier {
    pub fn new(staged: &str, original: &str) -> Self {
        Self { staged: staged.to_owned(), original: original.to_owned() }
    }

    /// `dir` is the build folder that the text may mention.
    pub fn tidy(&self, text: &str, dir: &Path) -> String {
        let text = text
            .replace(&format!("{}/", dir.display()), "")
            .replace(&format!("./{}", self.staged), &self.staged)
            .replace(RENAMED_MAIN, "main")
            .replace(&self.staged, &self.original);
        let lines: Vec<&str> =
            text.lines().filter(|line| !line.contains("RUST_BACKTRACE")).collect();
        lines.join("\n").trim_matches('\n').to_owned()
    }
}
