//! A TOML file of the user's, with errors that point into it.

use crate::model::{Limits, MIB};
use crate::text::{self, units};
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::Spanned;

/// The keys that people append to a problem.toml, where they land in its last table.
const OUTER_KEYS: &str =
    "reference returns time_limit memory_limit compare tolerance checker generator validator";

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
            let entries = dir.read_dir().ok()?.flatten();
            entries
                .filter(|entry| is_named(entry.file_name().to_string_lossy().to_lowercase()))
                .map(|entry| entry.path())
                .min()
        })
    }

    pub fn parse<T: DeserializeOwned>(path: &Path) -> Result<(Self, T)> {
        let mut document =
            Self { path: path.to_owned(), text: text::unfenced(text::read(path, 16 * MIB)?) };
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
                Err(document.error(error.span().unwrap_or(0..0), &explained(error.message())))
            }
        }
    }

    /// `message` is the cause, a newline, and the next step.
    pub fn error(&self, span: Range<usize>, message: &str) -> anyhow::Error {
        let before = text::head(&self.text, span.start);
        let number = before.matches('\n').count() + 1;
        let line = self.text.lines().nth(number - 1).unwrap_or_default();
        let (cause, step) = message.split_once('\n').unwrap_or((message, "Correct that line."));
        anyhow!(
            "{}:{number}: {cause}\n{number} | {}\n{step}",
            self.path.display(),
            text::cut(line.trim(), 70)
        )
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
        parse: fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let read = |value: &Loose| {
            let written =
                value.get_ref().as_str().map_or_else(|| value.get_ref().to_string(), str::to_owned);
            parse(&written).map_err(|why| self.error(value.span(), &why))
        };
        value.as_ref().map(read).transpose()
    }
}

/// Rewords serde's "unknown field `a`, expected one of `b`, `c`" to suggest the nearest.
pub fn explained(message: &str) -> String {
    let kind = match message {
        _ if message.starts_with("unknown field") => "key",
        _ if message.starts_with("unknown variant") => "value",
        _ if message.starts_with("invalid type: map, expected a sequence") => {
            return "this must be a list\nFor a list of tables, double the brackets: [[input]]."
                .into();
        }
        _ => return message.trim().replace('\n', "; "),
    };
    let mut names = message.split('`').skip(1).step_by(2);
    let unknown = names.next().unwrap_or_default();
    if kind == "key"
        && OUTER_KEYS.split(' ').any(|key| key == unknown)
        && names.clone().any(|key| key == "type")
    {
        return format!(
            "`{unknown}` is inside an [[input]] table here\nMove it above the first table."
        );
    }
    match text::nearest(unknown, names.clone()) {
        Some(nearest) => format!("unknown {kind} `{unknown}`\nDid you mean `{nearest}`?"),
        None => format!(
            "unknown {kind} `{unknown}`\nHere a {kind} is one of: {}.",
            names.collect::<Vec<_>>().join(", ")
        ),
    }
}
