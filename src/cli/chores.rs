//! The small commands.

use super::Console;
use super::output::Output;
use super::paths;
use crate::app;
use crate::model::{Outcome, Status};
use crate::report::Format;
use anyhow::Result;
use std::path::PathBuf;

/// Write a workspace with the two bundled problems
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar init demo && cd demo && thumbwar judge cases/
  thumbwar init --github")]
pub struct Init {
    /// Where to write it; files that exist there are kept
    #[arg(default_value = ".", value_parser = paths::one())]
    dir: PathBuf,
    /// Write GitHub Actions workflows, and the problems only if there are no cases or solutions yet
    #[arg(long)]
    github: bool,
    /// The Git address from which the workflow downloads or builds thumbwar
    #[arg(long, value_name = "URL", requires = "github")]
    source: Option<String>,
}

/// Make an empty problem
#[derive(clap::Args)]
#[command(after_help = "Example:
  thumbwar new two-sum
  thumbwar add two-sum --input '1 2' --expected 3")]
pub struct New {
    /// The name of its folder
    name: String,
    /// The folder that holds the problems [default: the nearest cases/]
    #[arg(long, value_name = "DIR", value_parser = paths::one())]
    into: Option<PathBuf>,
}

/// Join the shards of a judging, or show a saved report in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar merge shard-1.json shard-2.json --output report.html
  thumbwar merge report.json --format markdown")]
pub struct Merge {
    /// Reports saved as JSON by `judge`, or one saved by `bench`
    #[arg(required = true, value_name = "REPORT.json")]
    reports: Vec<PathBuf>,
    /// Show every case with its timings
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    output: Output,
}

/// Show the toolchains and protections found, and how to get the missing ones
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  thumbwar doctor\n  thumbwar doctor --format json")]
pub struct Doctor {
    /// How to print the findings
    #[arg(long, value_name = "FORMAT", default_value = "table")]
    format: TableOrJson,
}

/// Empty the build cache
#[derive(clap::Args)]
#[command(after_help = "Example:\n  thumbwar clean")]
pub struct Clean {}

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar completions bash > ~/.local/share/bash-completion/completions/thumbwar
  thumbwar completions zsh > ~/.zfunc/_thumbwar
  thumbwar completions fish > ~/.config/fish/completions/thumbwar.fish")]
pub struct Completions {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TableOrJson {
    Table,
    Json,
}

pub fn init(args: Init, console: &Console) -> Result<Status> {
    done(app::init::init(&args.dir, args.github, args.source.as_deref())?, console)
}

pub fn new(args: New, console: &Console) -> Result<Status> {
    done(app::new::new(&args.name, args.into.as_deref())?, console)
}

pub fn merge(args: Merge, console: &Console) -> Result<Status> {
    args.output.checked(args.verbose)?.emit(&app::merge::merge(&paths::all(args.reports))?, console)
}

pub fn doctor(args: Doctor, console: &Console) -> Result<Status> {
    let report = console.with_progress(None, app::machine::doctor)?;
    let mut output = Output::default();
    output.format = (args.format == TableOrJson::Json).then_some(Format::Json);
    output.emit(&Outcome::Doctor(report), console)
}

pub fn clean(console: &Console) -> Result<Status> {
    done(app::machine::clean()?, console)
}

pub fn completions(args: Completions, mut all: clap::Command, console: &Console) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut all, "thumbwar", &mut script);
    console.print_raw(&String::from_utf8_lossy(&script)).map(|()| Status::Ok)
}

fn done(lines: Vec<String>, console: &Console) -> Result<Status> {
    Output::default().emit(&Outcome::Done(lines), console)
}
