//! `--format` and `--output`, for the commands whose result is a table or JSON.

use crate::cli::Console;
use crate::workspace::store;
use anyhow::Result;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

#[derive(clap::Args)]
pub struct Output {
    /// The form of the result [default: table, or json for --output]
    #[arg(long)]
    format: Option<Format>,
    /// Write the result to this file, and the table to the terminal
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn emit(&self, json: &impl serde::Serialize, table: &str, console: &Console) -> Result<()> {
        let document = || match self.format {
            Some(Format::Table) => Ok(anstream::adapter::strip_str(table).to_string()),
            _ => serde_json::to_string(json).map(|json| json + "\n"),
        };
        if self.output.is_none() && self.format == Some(Format::Json) {
            return console.print_raw(&document()?);
        }
        console.print(table)?;
        self.output.as_ref().map_or(Ok(()), |path| store::replace(path, document()?.as_bytes()))
    }
}
