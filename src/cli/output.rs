//! `--format` and `--output`, for every command that makes a report.

use super::{Console, Status};
use crate::model::Verdict;
use crate::model::bench::BenchReport;
use crate::model::report::{Report, Run};
use crate::report::{html, junit, markdown, shard, table};
use crate::workspace::store;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
    #[value(alias = "md")]
    Markdown,
    Html,
    #[value(alias = "xml")]
    Junit,
}

#[derive(Clone, clap::Args)]
pub struct Output {
    /// The kind of report [default: table, or what --output's extension says]
    #[arg(long, value_name = "FORMAT")]
    format: Option<Format>,
    /// Also write the report to a .html, .md, .json, .xml or .txt file (repeatable)
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Clone, Copy)]
enum Document<'a> {
    /// `shown` has a run for every case, which a shard's `saved` does not.
    Judge {
        saved: &'a Report,
        shown: &'a Report,
    },
    Bench(&'a BenchReport),
}

impl Output {
    /// Finds a bad `--output` before any time is spent.
    pub fn check(&self) -> Result<()> {
        self.files.iter().try_for_each(|file| self.format_of(file).map(drop))
    }

    /// Gives out a judging's report, and returns the status to exit with.
    pub fn judged(&self, report: &Report, verbose: bool, console: &Console) -> Result<Status> {
        let filled = report.shard.map(|_| shard::filled_in(report));
        let shown = filled.as_ref().unwrap_or(report);
        let table = match shown.problems.is_empty() {
            true => "Nothing was judged.\n".to_owned(),
            false => table::render(shown, console.width(), verbose),
        };
        self.emit(Document::Judge { saved: report, shown }, &table, console)?;
        Ok(status(report))
    }

    /// Gives out a benchmark's report. `table` is its styled text for the terminal.
    pub fn benched(&self, report: &BenchReport, table: &str, console: &Console) -> Result<()> {
        self.emit(Document::Bench(report), table, console)
    }

    /// The terminal gets the table even when files are written.
    fn emit(&self, document: Document, table: &str, console: &Console) -> Result<()> {
        match self.format.filter(|_| self.files.is_empty()) {
            None | Some(Format::Table) => console.print(table)?,
            Some(format) => console.print_raw(&document.render(format, table)?)?,
        }
        for file in &self.files {
            store::replace(file, document.render(self.format_of(file)?, table)?.as_bytes())?;
            console.note(&format!("wrote {}", file.display()));
        }
        Ok(())
    }

    fn format_of(&self, file: &Path) -> Result<Format> {
        let name = file.display();
        if file.is_dir() {
            bail!("{name}: it is a folder\nName a file in it, such as report.html.");
        }
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match (self.format, extension.as_str()) {
            (Some(format), _) => format,
            (None, "html" | "htm") => Format::Html,
            (None, "md" | "markdown") => Format::Markdown,
            (None, "json") => Format::Json,
            (None, "xml") => Format::Junit,
            (None, "txt") => Format::Table,
            _ => bail!(
                "{name}: the extension names no format\n\
                 Use .html, .md, .json, .xml or .txt, or add --format."
            ),
        })
    }
}

fn status(report: &Report) -> Status {
    let is_skipped = |run: &Run| run.verdict == Verdict::Skipped;
    let mut runs = report.solutions().flat_map(|solution| &solution.runs).peekable();
    // Another shard may have run something.
    let nothing_ran = report.shard.is_none() && runs.peek().is_some() && runs.all(is_skipped);
    match report.ok {
        _ if nothing_ran || report.count(Verdict::Je) > 0 => Status::Error,
        true => Status::Ok,
        false => Status::Failed,
    }
}

impl Document<'_> {
    fn render(self, format: Format, table: &str) -> Result<String> {
        Ok(match (format, self) {
            (Format::Table, _) => anstream::adapter::strip_str(table).to_string(),
            (Format::Json, Self::Judge { saved, .. }) => serde_json::to_string(saved)? + "\n",
            (Format::Json, Self::Bench(report)) => serde_json::to_string(report)? + "\n",
            (Format::Markdown, Self::Judge { shown, .. }) => markdown::judge(shown),
            (Format::Markdown, Self::Bench(report)) => markdown::bench(report),
            (Format::Html, Self::Judge { shown, .. }) => html::judge(shown)?,
            (Format::Html, Self::Bench(report)) => html::bench(report)?,
            (Format::Junit, Self::Judge { shown, .. }) => junit::judge(shown),
            (Format::Junit, Self::Bench(report)) => junit::bench(report),
        })
    }
}
