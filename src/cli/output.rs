//! `--format` and `--output`.

use super::Console;
use crate::model::report::Report;
use crate::workspace::store;
use anyhow::Result;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
}

#[derive(Clone, clap::Args)]
pub struct Output {
    /// The form of the report
    #[arg(long)]
    format: Option<Format>,
    /// Write the report to this file, and the table to the terminal
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn emit(&self, report: &Report, table: &str, console: &Console) -> Result<()> {
        let json = || serde_json::to_string(report).map(|json| json + "\n");
        match (&self.output, self.format) {
            (Some(path), Some(Format::Table)) => {
                store::replace(path, anstream::adapter::strip_str(table).to_string().as_bytes())?
            }
            (Some(path), _) => store::replace(path, json()?.as_bytes())?,
            (None, Some(Format::Json)) => return console.print_raw(&json()?),
            (None, _) => {}
        }
        console.print(table)
    }
}
