//! `--format` and `--output`: giving out a command's outcome.

use super::Console;
use crate::model::{Diagnostic, Outcome, Status};
use crate::report::{self, Format, View};
use crate::workspace::store;
use anyhow::{Result, bail};
use clap::builder::PossibleValue;
use std::path::{Path, PathBuf};

#[derive(Clone, Default, clap::Args)]
pub struct Output {
    /// The kind of report [default: table, or what --output's extension says]
    #[arg(long, value_name = "FORMAT")]
    pub format: Option<Format>,
    /// Also write the report to a file, in the format that its extension names (repeatable)
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Show every case with its timings. The commands that have this declare the flag.
    #[arg(skip)]
    verbose: bool,
    /// The command has no JUnit report, and a file that is neither HTML nor Markdown gets JSON.
    #[arg(skip)]
    prefers_json: bool,
}

impl clap::ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Table, Self::Json, Self::Markdown, Self::Html, Self::Junit]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Table => PossibleValue::new("table"),
            Self::Json => PossibleValue::new("json"),
            Self::Markdown => PossibleValue::new("markdown").alias("md"),
            Self::Html => PossibleValue::new("html"),
            Self::Junit => PossibleValue::new("junit").alias("xml"),
        })
    }
}

impl Output {
    /// For `judge`, `bench` and `merge`. This finds a bad `--output` before any time is spent.
    pub fn checked(self, verbose: bool) -> Result<Self> {
        self.files.iter().try_for_each(|file| self.format_of(file).map(drop))?;
        Ok(Self { verbose, ..self })
    }

    /// The same for the commands that have no JUnit report.
    pub fn checked_preferring_json(self) -> Result<Self> {
        if self.format == Some(Format::Junit) {
            bail!(Diagnostic::new(
                "--format junit: only `judge` and `bench` have that report",
                "Use table, json, markdown or html."
            ));
        }
        Self { prefers_json: true, ..self }.checked(false)
    }

    pub fn view(&self, console: &Console) -> View {
        View { width: console.width(), verbose: self.verbose }
    }

    /// The format for stdout. It is the table whenever files are written.
    pub fn shown(&self) -> Format {
        self.format.filter(|_| self.files.is_empty()).unwrap_or(Format::Table)
    }

    /// Prints the outcome, writes the files, and returns the status to exit with.
    pub fn emit(&self, outcome: &Outcome, console: &Console) -> Result<Status> {
        let text = report::render(outcome, self.shown(), self.view(console))?;
        if self.shown() == Format::Table {
            console.print(&text)
        } else {
            console.print_raw(&text)
        }?;
        self.write(outcome, console)
    }

    /// Like `emit`, for an outcome that has been printed already.
    pub fn write(&self, outcome: &Outcome, console: &Console) -> Result<Status> {
        for file in &self.files {
            let format = self.format_of(file)?;
            let mut text = report::render(outcome, format, self.view(console))?;
            if format == Format::Table {
                text = anstream::adapter::strip_str(&text).to_string();
            }
            store::replace(file, text.as_bytes())?;
            console.note(&format!("wrote {}", file.display()));
        }
        Ok(outcome.status())
    }

    fn format_of(&self, file: &Path) -> Result<Format> {
        if file.is_dir() {
            bail!(Diagnostic::at(
                file,
                "it is a folder",
                "Name a file in it, such as report.html."
            ));
        }
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match (self.format, extension.as_str()) {
            (Some(format), _) => format,
            (None, "html" | "htm") => Format::Html,
            (None, "md" | "markdown") => Format::Markdown,
            (None, other) if other == "json" || self.prefers_json => Format::Json,
            (None, "xml") => Format::Junit,
            (None, "txt") => Format::Table,
            _ => bail!(Diagnostic::at(
                file,
                "the extension names no format",
                "Use .html, .md, .json, .xml or .txt, or add --format."
            )),
        })
    }
}
