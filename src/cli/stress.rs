use super::Console;
use super::flags::Flags;
use super::output::Output;
use super::paths;
use crate::app::stress::{self, Request, Saving};
use crate::model::Status;
use crate::stress::Plan;
use crate::text::units;
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// Find an input on which a solution fails, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar stress --time 1m
  thumbwar stress number-typing --only greedy
  thumbwar stress number-typing --time 1m --seed 7 --save
  thumbwar stress number-typing --reference brute_force --size 12")]
pub struct Args {
    /// Problems' folders or names, or one solution's file [default: every problem]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Take the right answers from this solution [default: `reference` in problem.toml]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,
    /// Decides the inputs: the same seed gives the same findings
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Stop after this many inputs for each problem
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// Stop looking after this long, in all [default: 10s or 2s a problem, unless --runs is given]
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    time: Option<Duration>,
    /// The size of the largest inputs [default: the largest allowed]
    #[arg(long, value_name = "N")]
    size: Option<NonZeroUsize>,
    /// Keep each finding as a case
    #[arg(long)]
    save: bool,
    /// Save, even where the problem has limits that were not read
    #[arg(long)]
    save_doubtful: bool,
    /// Save, with the answer of a clear majority where there is no reference
    #[arg(long)]
    save_majority: bool,
    /// Start a process for every input, even for a function
    #[arg(long)]
    cold: bool,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let output = args.output.checked_preferring_json()?;
    let saving = Saving { keeps_doubtful: args.save_doubtful, trusts_majority: args.save_majority };
    let saving = (args.save || args.save_doubtful || args.save_majority).then_some(saving);
    let plan = Plan {
        seed: args.seed,
        runs: args.runs.map(NonZeroUsize::get),
        time: args.time,
        size: args.size.map(NonZeroUsize::get),
        is_cold: args.cold,
        is_one_of_many: false,
    };
    let (problems, reference) = (paths::all(args.problems), args.reference);
    let request = Request { problems, reference, options: args.flags.into(), plan, saving };
    let outcome = console.with_progress(None, |context| stress::stress(&request, context))?;
    output.emit(&outcome, console)
}
