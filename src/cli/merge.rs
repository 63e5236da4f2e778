use super::output::Output;
use super::{Console, Status};
use crate::report::merge;
use crate::report::saved::{self, Saved};
use crate::report::table::curves;
use anyhow::{Result, bail};
use std::path::PathBuf;

/// Join the shards of a judging, or show a saved report in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar merge shard-1.json shard-2.json --output report.html
  thumbwar merge report.json --format markdown")]
pub struct Args {
    /// Reports saved as JSON by `judge`, or one saved by `bench`
    #[arg(required = true, value_name = "REPORT.json")]
    reports: Vec<PathBuf>,
    /// Show every case with its timings
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    args.output.check()?;
    let mut reports = Vec::new();
    for path in &args.reports {
        match saved::read(path)? {
            Saved::Judge(report) => reports.push((path.as_path(), report)),
            Saved::Bench(report) if args.reports.len() == 1 => {
                let table = curves::render(&report, console.width());
                args.output.benched(&report, &table, console)?;
                return Ok(Status::Ok);
            }
            Saved::Bench(_) => bail!(
                "{}: a benchmark cannot be joined with other reports\nGive it alone.",
                path.display()
            ),
        }
    }
    args.output.judged(&merge::merge(reports)?, args.verbose, console)
}
