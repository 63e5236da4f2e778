use super::Console;
use super::flags::Subject;
use super::output::Output;
use crate::app::bench::{self, Request};
use crate::model::{Outcome, Status};
use crate::text::units;
use anyhow::Result;
use std::num::NonZeroUsize;
use std::time::Duration;

/// Measure how each solution's time and memory grow with the input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar bench number-typing
  thumbwar bench number-typing --time 10s --output bench.html")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// How long to measure for
    #[arg(long, default_value = "30s", value_parser = units::parse_duration)]
    time: Duration,
    /// The largest input size [default: the declared maximum]
    #[arg(long, value_name = "N")]
    max_size: Option<NonZeroUsize>,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let Args { subject, time, max_size, seed, output } = args;
    let output = output.checked(false)?;
    let request =
        Request { subject: subject.into(), time, max_size: max_size.map(NonZeroUsize::get), seed };
    let report = console.with_progress(None, |context| bench::bench(&request, context))?;
    output.emit(&Outcome::Bench(report), console)
}
