//! The command line: one file for each command.

mod add;
mod bench;
mod clean;
mod completions;
mod console;
mod doctor;
mod import;
mod init;
mod judge;
mod merge;
mod new;
mod output;
mod run;
mod session;
mod stress;
mod subject;

use crate::sandbox::Cancelled;
use clap::{Parser, Subcommand};
use console::Console;
use std::process::ExitCode;

/// A local judge for study groups: every solution, on every case, in parallel
#[derive(Parser)]
#[command(name = "thumbwar", version, max_term_width = 100, after_help = EXAMPLE)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: clap::ColorChoice,
}

const EXAMPLE: &str = "Example:\n  thumbwar init demo\n  thumbwar judge demo/cases/";

#[derive(Subcommand)]
enum Command {
    Judge(judge::Args),
    Run(run::Args),
    Add(add::Args),
    Stress(stress::Args),
    Bench(bench::Args),
    Import(import::Args),
    Init(init::Args),
    New(new::Args),
    Merge(merge::Args),
    Doctor(doctor::Args),
    Clean(clean::Args),
    Completions(completions::Args),
}

/// How a command ended. Scripts rely on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Every solution got its expected verdict, or the command did its job.
    Ok = 0,
    /// A solution did not.
    Failed = 1,
    /// The judging could not be done.
    Error = 2,
    Interrupted = 130,
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.color);
    let outcome = match &cli.command {
        Command::Judge(args) => judge::run(args, &console),
        Command::Run(args) => run::run(args, &console),
        Command::Add(args) => add::run(args, &console),
        Command::Stress(args) => stress::run(args, &console),
        Command::Bench(args) => bench::run(args, &console),
        Command::Import(args) => import::run(args, &console),
        Command::Init(args) => init::run(args, &console),
        Command::New(args) => new::run(args, &console),
        Command::Merge(args) => merge::run(args, &console),
        Command::Doctor(args) => doctor::run(args, &console),
        Command::Clean(args) => clean::run(args, &console),
        Command::Completions(args) => completions::run(args, &console),
    };
    let status = outcome.unwrap_or_else(|error| {
        if error.is::<Cancelled>() {
            console.note("interrupted");
            return Status::Interrupted;
        }
        console.error(&error);
        Status::Error
    });
    ExitCode::from(status as u8)
}
