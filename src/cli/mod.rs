//! The command line. It turns flags into a request for `app`, and prints what comes back.

mod add;
mod bench;
mod board;
mod chores;
mod console;
mod debug;
mod flags;
mod import;
mod input;
mod judge;
mod output;
mod paths;
mod progress;
mod run;
mod stress;

use crate::model::Status;
use crate::sandbox::Cancelled;
use clap::{CommandFactory, Parser, Subcommand};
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
    Board(board::Args),
    Judge(judge::Args),
    Run(run::Args),
    Debug(debug::Args),
    Add(add::Args),
    Stress(stress::Args),
    Bench(bench::Args),
    Import(import::Args),
    Init(chores::Init),
    New(chores::New),
    Merge(chores::Merge),
    Doctor(chores::Doctor),
    Clean(chores::Clean),
    Completions(chores::Completions),
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.color);
    let outcome = match cli.command {
        Command::Board(args) => board::run(args, &console),
        Command::Judge(args) => judge::run(args, &console),
        Command::Run(args) => run::run(args, &console),
        Command::Debug(args) => debug::run(args, &console),
        Command::Add(args) => add::run(args, &console),
        Command::Stress(args) => stress::run(args, &console),
        Command::Bench(args) => bench::run(args, &console),
        Command::Import(args) => import::run(args, &console),
        Command::Init(args) => chores::init(args, &console),
        Command::New(args) => chores::new(args, &console),
        Command::Merge(args) => chores::merge(args, &console),
        Command::Doctor(args) => chores::doctor(args, &console),
        Command::Clean(_) => chores::clean(&console),
        Command::Completions(args) => chores::completions(args, Cli::command(), &console),
    };
    let status = outcome.unwrap_or_else(|error| {
        if error.is::<Cancelled>() {
            console.note("interrupted");
            return Status::Interrupted;
        }
        console.error(&error.into());
        Status::Error
    });
    ExitCode::from(status as u8)
}
