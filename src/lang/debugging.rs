//! What `debug` and the rerun after a crash need of a language: its run-time checks and debuggers.

use super::Language;
use super::definition::{Definition, Target};
use super::language::Argv;
use crate::value::Entry;
use serde::Deserialize;
use std::collections::BTreeMap;

/// An entry of debuggers.toml, which describes the keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Debugger {
    #[serde(skip)]
    pub name: String,
    pub command: Argv,
    pub files: BTreeMap<String, Argv>,
    pub env: BTreeMap<String, String>,
    pub server: Argv,
    pub listening: String,
    pub help: String,
}

/// The first statement of a function.
#[derive(Debug, PartialEq)]
pub struct Breakpoint {
    pub function: String,
    /// Counted from 1.
    pub line: usize,
    /// In UTF-16 units, counted from 0.
    pub column: usize,
}

impl Debugger {
    /// The programs that its commands may name, each with its text.
    pub const HELPERS: [(&str, &str); 2] = [
        ("tw_debug.py", include_str!("python/tw_debug.py")),
        ("tw_debug.js", include_str!("javascript/tw_debug.js")),
    ];
}

impl Language {
    /// The same language, built for debugging and run with every check that it has.
    pub fn with_checks(&self) -> Self {
        let (mut checked, debug) = (self.clone(), &self.debug);
        let function =
            checked.function.iter_mut().flat_map(|it| it.compile.iter_mut().chain([&mut it.check]));
        for words in checked.compile.iter_mut().chain(function).chain([&mut checked.flags]) {
            words.retain(|word| !debug.without.contains(word));
        }
        checked.flags.extend_from_slice(&debug.flags);
        checked.run_flags.extend_from_slice(&debug.run_flags);
        checked.env.extend(debug.env.clone());
        checked.tuning = debug.tuning.clone().unwrap_or(checked.tuning);
        checked.allowance = debug.allowance.unwrap_or(checked.allowance);
        checked
    }

    pub fn debuggers(&self) -> Vec<Debugger> {
        // A test below reads the file, so a fault in it cannot be released.
        let mut all: BTreeMap<String, Debugger> =
            toml::from_str(include_str!("debuggers.toml")).unwrap_or_default();
        let named = |name: &String| Some(Debugger { name: name.clone(), ..all.remove(name)? });
        self.debug.debuggers.iter().filter_map(named).collect()
    }

    /// Where to stop in `text`: in each function of `entry`, or else in `main`.
    pub fn breakpoints(&self, text: &str, entry: Option<&Entry>) -> Vec<Breakpoint> {
        let (code, main) = (self.code(text), Entry::function(Some("main"), None));
        let target = Target::find(entry.unwrap_or(&main), &(self.scanner().definitions)(&code));
        let breakpoint = |function: &Definition| {
            let opens_body = |&at: &usize| code.matches(at, "{|=>") && code.word(at + 1) != "{";
            let body = code.level(function.at..code.tokens.len()).find(opens_body);
            let first = body.and_then(|open| code.tokens.get(open + 1));
            let before = &text[..first.unwrap_or(&code.tokens[function.at]).start];
            Breakpoint {
                function: function.name.clone(),
                line: before.matches('\n').count() + 1,
                column: before.rsplit('\n').next().unwrap_or_default().encode_utf16().count(),
            }
        };
        target.iter().flat_map(|it| &it.functions).map(breakpoint).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::lang::Languages;

    #[test]
    fn every_debugger_that_a_language_names_is_described() {
        for language in Languages::new(&toml::Table::new()).unwrap().all() {
            assert_eq!(
                language.debuggers().len(),
                language.debug.debuggers.len(),
                "{}",
                language.name
            );
        }
    }
}
