use super::Console;
use super::flags::Flags;
use super::output::Output;
use super::paths;
use crate::app::judge::{self, Request, watch};
use crate::model::report::Shard;
use crate::model::{Outcome, Status};
use crate::report::{Format, table};
use anyhow::Result;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// Run every solution on every case, and show which pass
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar judge cases/
  thumbwar judge number-typing --only greedy --watch
  thumbwar judge --changed origin/main --shard 2/4 --output shard-2.json
  thumbwar judge cases/ --solutions ../our-study --output report.html")]
pub struct Args {
    /// The cases folder, a problem, a case, or a Kattis package [default: cases/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    /// Only these cases: a name or a glob (repeatable)
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    cases: Vec<String>,
    /// Stop at the first failure that was not expected
    #[arg(long)]
    fail_fast: bool,
    /// Count UNCHECKED and SKIPPED as failures
    #[arg(long)]
    strict: bool,
    /// Keep running, and judge again whatever a saved file affects
    #[arg(short, long, conflicts_with = "shard")]
    watch: bool,
    /// Only the solutions and problems touched since this branch, tag or commit
    #[arg(long, value_name = "GIT_REF")]
    changed: Option<String>,
    /// Do only this share of the runs, like 2/4; `thumbwar merge` joins the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Show every case with its timings, and the files that match no problem
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let Args { paths, flags, cases, fail_fast, strict, watch, changed, shard, verbose, output } =
        args;
    let (output, paths) = (output.checked(verbose)?, paths::all(paths));
    let request =
        Request { paths, cases, options: flags.into(), fail_fast, strict, changed, shard, verbose };
    if watch {
        return console.with_progress(None, |context| {
            watch::watch(&request, context, &|round| show(round, &output, console))
        });
    }
    let is_live = io::stdout().is_terminal() && output.shown() == Format::Table && shard.is_none();
    let view = output.view(console);
    let report = console
        .with_progress(is_live.then_some(view), |context| judge::judge(&request, context))?;
    if is_live {
        console.print_screen(|out| table::summary(out, &report))?;
        return output.write(&Outcome::Judge(report), console);
    }
    let status = output.emit(&Outcome::Judge(report), console)?;
    if let Some(Shard { index, count }) = shard {
        console.note(&format!(
            "This is shard {index}/{count}. `thumbwar merge` joins the shards' JSON reports."
        ));
    }
    Ok(status)
}

fn show(round: watch::Round, output: &Output, console: &Console) -> Result<()> {
    console.bar.finish_and_clear();
    match round {
        watch::Round::Started if io::stdout().is_terminal() => console.print_raw(CLEAR_SCREEN),
        watch::Round::Started => Ok(()),
        watch::Round::Done(report) => output.emit(&Outcome::Judge(report), console).map(drop),
    }
}
