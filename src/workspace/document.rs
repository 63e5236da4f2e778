//! A TOML file of the user's, with errors that point into it.

use crate::model::{Diagnostic, Limits, MIB};
use crate::text::{self, units};
use anyhow::Result;
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::Spanned;

/// The keys that people append to a problem.toml, where they land in its last table.
const OUTER_KEYS: &str = "reference returns time_limit memory_limit compare tolerance checker generator validator \
    unread";

pub struct Document {
    path: PathBuf,
    text: String,
}

/// A value whose meaning is checked after parsing, with its place in the file.
pub type Loose = Spanned<toml::Value>;

impl Document {
    /// The file called `name` in `dir`, in any letter case, and with the `.txt` that Notepad adds.
    pub fn find(dir: &Path, name: &str) -> Option<PathBuf> {
        let exact = Some(dir.join(name)).filter(|path| path.is_file());
        exact.or_else(|| {
            let is_named = |found: String| found.strip_suffix(".txt").unwrap_or(&found) == name;
            crate::system::entries(dir)
                .filter(|entry| is_named(entry.file_name().to_string_lossy().to_lowercase()))
                .map(|entry| entry.path())
                .min()
        })
    }

    pub fn parse<T: DeserializeOwned>(path: &Path) -> Result<(Self, T)> {
        Self::of_text(path, text::read(path, 16 * MIB)?)
    }

    /// `path` is for messages.
    pub fn of_text<T: DeserializeOwned>(path: &Path, text: String) -> Result<(Self, T)> {
        let mut document = Self { path: path.to_owned(), text: text::unfenced(text) };
        // Pasted punctuation is retyped only where the file cannot be read as it stands.
        if document.text.parse::<toml::Table>().is_err() {
            document.text = document
                .text
                .replace(['“', '”'], "\"")
                .replace(['‘', '’'], "'")
                .replace(['\u{a0}', '\u{3000}'], " ");
        }
        match toml::from_str(&document.text) {
            Ok(parsed) => Ok((document, parsed)),
            Err(error) => {
                Err(document.error(error.span().unwrap_or(0..0), explained(error.message())).into())
            }
        }
    }

    /// `fault`, placed at the line where `span` starts, and quoting it.
    pub fn error(&self, span: Range<usize>, fault: impl Into<Diagnostic>) -> Diagnostic {
        let number = text::head(&self.text, span.start).matches('\n').count() + 1;
        let line = self.text.lines().nth(number - 1).unwrap_or_default();
        let fault = fault.into().placed(format!("{}:{number}", self.path.display()));
        fault
            .with_evidence(format!("{number} | {}", text::cut(line.trim(), 70)))
            .or_step("Correct that line.")
    }

    /// `limits`, changed by the keys `time_limit`, `memory_limit` and `output_limit`.
    pub fn limits(
        &self,
        limits: Limits,
        [time, memory, output]: [&Option<Loose>; 3],
    ) -> Result<Limits> {
        Ok(Limits {
            time: self.quantity(time, units::parse_duration)?.unwrap_or(limits.time),
            memory: self.quantity(memory, units::parse_bytes)?.unwrap_or(limits.memory),
            output: self.quantity(output, units::parse_bytes)?.unwrap_or(limits.output),
        })
    }

    fn quantity<T>(
        &self,
        value: &Option<Loose>,
        parse: fn(&str) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>> {
        let read = |value: &Loose| {
            parse(&unquoted(value)).map_err(|why| self.error(value.span(), why).into())
        };
        value.as_ref().map(read).transpose()
    }
}

/// A value's text, which is the same whether or not it was written in quotes.
pub fn unquoted(value: &Loose) -> String {
    value.get_ref().as_str().map_or_else(|| value.get_ref().to_string(), str::to_owned)
}

/// Rewords serde's "unknown field `a`, expected one of `b`, `c`" to suggest the nearest.
pub fn explained(message: &str) -> Diagnostic {
    let kind = match message {
        _ if message.starts_with("unknown field") => "key",
        _ if message.starts_with("unknown variant") => "value",
        _ if message.starts_with("invalid type: map, expected a sequence") => {
            return Diagnostic::new(
                "this must be a list",
                "For a list of tables, double the brackets: [[input]].",
            );
        }
        _ => return message.trim().replace('\n', "; ").into(),
    };
    let mut names = message.split('`').skip(1).step_by(2);
    let unknown = names.next().unwrap_or_default();
    if kind == "key"
        && OUTER_KEYS.split(' ').any(|key| key == unknown)
        && names.clone().any(|key| key == "type")
    {
        return Diagnostic::new(
            format!("`{unknown}` is inside an [[input]] table here"),
            "Move it above the first table.",
        );
    }
    let step = match text::nearest(unknown, names.clone()) {
        Some(nearest) => format!("Did you mean `{nearest}`?"),
        None => format!("Here a {kind} is one of: {}.", names.collect::<Vec<_>>().join(", ")),
    };
    Diagnostic::new(format!("unknown {kind} `{unknown}`"), step)
}
