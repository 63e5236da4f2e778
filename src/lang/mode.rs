//! Whether a source is a program or a function.

use super::definition::{Definition, Target};
use super::{Language, SiteRules, Source};
use crate::model::{Diagnostic, Mode};
use crate::value::Entry;

/// What the problem says that bears on how a solution is called.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    /// From the `[mode]` table.
    pub mode: Option<Mode>,
    pub site: Option<&'static SiteRules>,
    pub entry: Entry,
    pub returns: bool,
    pub inputs: Option<usize>,
}

impl Declared {
    pub fn program() -> Self {
        Self { mode: Some(Mode::Program), ..Self::default() }
    }

    /// Whether the problem's site would call `solution` with arguments, and nothing says otherwise.
    pub fn wants_function(&self) -> bool {
        self.site.is_some_and(|site| site.takes == Mode::Function)
            && self.mode.is_none()
            && self.entry.is_usual()
            && self.returns
            && self.inputs.is_some_and(|count| count > 0)
    }

    /// For a source that has a main program as well as `function`.
    fn reading_of_both(&self, function: &Definition) -> Reading {
        let (takes, parameters) = (self.site.map(|site| site.takes), function.parameters.len());
        let is_as_asked = (self.returns || takes == Some(Mode::Function))
            && function.returns_value
            && parameters > 0
            // C gives the length of a list as a further parameter.
            && self.inputs.is_none_or(|count| {
                count == parameters || (count < parameters && takes == Some(Mode::Function))
            });
        if is_as_asked || !self.entry.is_usual() {
            Reading::Sure(Mode::Function)
        } else if parameters == 0 || takes == Some(Mode::Program) {
            Reading::Sure(Mode::Program)
        } else {
            Reading::Either
        }
    }
}

/// What a source's text and its problem say about how to call it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Sure(Mode),
    /// It has both the function and a main program. That is a test of the function, unless a run
    /// shows that it reads the input.
    Either,
}

impl Source {
    /// How to call `text` unless a run shows otherwise, or why it cannot be called.
    pub fn mode(&self, text: &str, declared: &Declared) -> Result<Mode, Diagnostic> {
        Ok(match self.reading(text, declared)? {
            Reading::Sure(mode) => mode,
            Reading::Either => Mode::Function,
        })
    }

    pub fn reading(&self, text: &str, declared: &Declared) -> Result<Reading, Diagnostic> {
        let (name, language) = (self.file_name(), &self.language);
        if language.syntax.is_none() || language.function.is_none() {
            return match declared.mode {
                Some(Mode::Function) => Err(Diagnostic::new(
                    format!("{} has no driver for functions.", language.title),
                    format!("Write {name} as a program."),
                )),
                _ => Ok(Reading::Sure(Mode::Program)),
            };
        }
        if let (Entry::Sought(outline), None) = (&declared.entry, declared.mode)
            && !matches!(self.submission(text, outline), Ok(None))
        {
            return Ok(Reading::Sure(Mode::Function));
        }
        let (scanner, code) = (language.scanner(), language.code(text));
        let has_main = (scanner.has_main)(&code);
        match (declared.mode, Target::find(&declared.entry, &(scanner.definitions)(&code))) {
            (Some(Mode::Function), Err(_)) => {
                let entry = declared.entry.title();
                let cause = format!("{name} defines no {entry}, but [mode] calls it a function.");
                Err(Diagnostic::new(cause, "Correct one of the two."))
            }
            (Some(mode), _) => Ok(Reading::Sure(mode)),
            (None, Ok(target)) if has_main => Ok(declared.reading_of_both(target.first())),
            (None, Ok(_)) => Ok(Reading::Sure(Mode::Function)),
            (None, Err(missing)) if !has_main && self.companions.is_empty() => {
                Err(Diagnostic::new(
                    format!("{name} has no entry point: neither {missing} nor a main program."),
                    "Add one; or, if the file is not a solution, start its name with _.",
                ))
            }
            (None, Err(_)) => Ok(Reading::Sure(Mode::Program)),
        }
    }
}

impl Language {
    /// Whether `text` does something when it is run as a program.
    pub fn has_main(&self, text: &str) -> bool {
        (self.scanner().has_main)(&self.code(text))
    }

    /// Whether `text` is a script that defines a function `main` and never calls it.
    pub fn forgets_main(&self, text: &str) -> bool {
        let code = self.code(text);
        self.syntax.is_some() && code.has("def|function main") && code.find("main").count() == 1
    }

    /// `text` without the statements that only wait for a key.
    pub fn without_pauses(&self, text: &str) -> String {
        let code = &self.code(text);
        let places = |pattern: &'static &str| {
            let whole = code.find(pattern).filter(|&at| code.head(at).is_empty());
            whole.map(|at| (at..at + pattern.split(' ').count(), ";".to_owned()))
        };
        code.edited(self.scanner().pauses.iter().flat_map(places))
    }
}

#[cfg(test)]
mod tests {
    use crate::lang::{Declared, Languages, Source};
    use crate::model::Mode;
    use crate::value::Entry;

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
                let mode = source.mode(&text, &Declared::default()).unwrap_or(Mode::Program);
                let entry = (mode == Mode::Function).then(Entry::default);
                let recipe = source.recipe(&text, entry.as_ref()).unwrap();
                let built = String::from_utf8_lossy(&recipe.files[&recipe.source]);
                assert!(built.lines().count() >= text.lines().count(), "{text:?} lost a line");
            }
        }
    }
}
