use super::Console;
use super::flags::Running;
use super::output::Output;
use super::paths;
use crate::app::board::{self, Request};
use crate::model::{Outcome, Status};
use crate::text::units;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// Show who solved what in a repository as it is, with a verdict for each solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar board
  thumbwar board ../our-study --since 7d
  thumbwar board --stress --output board.html")]
pub struct Args {
    /// The repository; nothing is written there
    #[arg(default_value = ".", value_parser = paths::one())]
    dir: PathBuf,
    /// Only what is new, fixed or broken since a commit, a date like 2026-03-02, or an age like 7d
    #[arg(long, value_name = "REF_OR_DATE")]
    since: Option<String>,
    /// Also try generated inputs, and show the smallest on which a solution is wrong
    #[arg(long)]
    stress: bool,
    /// How long to search in all, like 60s; shrinking is extra [default: 2s for each problem]
    #[arg(long, value_name = "TIME", requires = "stress", value_parser = units::parse_duration)]
    time: Option<Duration>,
    /// Run everything again, and use no remembered result
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    running: Running,
    /// Show every failure and note, and the files that belong to no problem
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let Args { dir, since, stress, time, fresh, running, verbose, output } = args;
    let output = output.checked_preferring_json()?.checked(verbose)?;
    let request = Request { dir, since, stress, time, fresh, verbose, options: running.into() };
    let board = console.with_progress(None, |context| board::board(&request, context))?;
    output.emit(&Outcome::Board(board), console)
}
