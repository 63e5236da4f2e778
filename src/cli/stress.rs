mod findings;
mod summary;

use super::run::{output::Output, view};
use super::subject;
use super::{Console, Status};
use crate::judge::Trial;
use crate::model::Verdict;
use crate::stress::{Failure, Inputs, Options, Panel, Search, Shrinker, search};
use crate::text::{self, units};
use anyhow::{Result, bail};
use findings::Findings;
use indicatif::ProgressStyle;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Find an input on which a solution fails, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar stress number-typing --only greedy
  thumbwar stress number-typing --time 1m --seed 7 --save
  thumbwar stress number-typing --reference brute_force --size 12")]
pub struct Args {
    /// Decides the inputs: the same seed gives the same findings
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// Stop looking after this long [default: 10s, unless --runs is given]
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    time: Option<Duration>,
    /// The size of the largest inputs [default: the largest allowed]
    #[arg(long, value_name = "N")]
    size: Option<NonZeroUsize>,
    /// Keep each finding as a case
    #[arg(long)]
    save: bool,
    /// Start a process for every input, even for a function
    #[arg(long)]
    cold: bool,
    #[command(flatten)]
    subject: subject::Subject,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let (problem, judge) = args.subject.open(console)?;
    subject::require_solutions(&problem)?;
    let trial = Trial::new(&judge, &problem)?;
    let inputs = subject::inputs(&trial, console)?;
    let mut panel = subject::panel(&trial, console)?;
    panel.cold = args.cold;
    panel.require_usable_reference()?;
    if panel.entrants.iter().all(|it| it.needs_answer()) && !panel.entrants.is_empty() {
        bail!(
            "a C function does not tell the length of its array, so there is nothing to compare\nAdd a solution in another language, or a C program."
        );
    }
    let is_selected =
        |path: &std::path::Path| problem.solutions.iter().any(|it| it.source.path == path);
    if !panel.entrants.iter().any(|entrant| is_selected(&entrant.solution.source.path)) {
        bail!(
            "no solution could be run\nCorrect one, or see `thumbwar doctor` for the toolchains."
        );
    }

    let options = Options {
        seed: args.seed,
        runs: args.runs.map(NonZeroUsize::get),
        time: args.time.or(args.runs.is_none().then_some(DEFAULT_TIME)),
        max_size: args
            .size
            .map_or_else(|| inputs.max_size(), |size| inputs.allowed_size(size.get())),
    };
    let started = Instant::now();
    let (search, shrunk) = find(&panel, &inputs, &options, console)?;
    let seconds = started.elapsed().as_secs_f64();
    let mut findings = Findings::new(&panel, &search, shrunk, console)?;
    // What was found is shown even if it cannot be saved.
    let saved = if args.save { findings.save(&problem) } else { Ok(()) };
    let table = findings.table(console.width())
        + &summary::render(&panel, &search, &options, &findings, seconds, console.width());
    args.output.emit(&findings.json(&panel, &search, args.seed, seconds), &table, console)?;
    summary::warn(&panel, &search, console);
    saved?;

    let has_failures = !search.failures.is_empty() || view::has_unexpected_build_failure(&panel);
    Ok(match search.failures.iter().any(|(failure, _)| failure.verdict == Verdict::Je) {
        true => Status::Error,
        false if has_failures => Status::Failed,
        false => Status::Ok,
    })
}

/// The search, and each of its failures shrunk.
fn find(
    panel: &Panel,
    inputs: &Inputs,
    options: &Options,
    console: &Console,
) -> Result<(Search, Vec<Failure>)> {
    let bar = console
        .progress()
        .with_style(ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}")?);
    bar.set_message("trying the smallest inputs");
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    let search = search(panel, inputs, options, &|so_far| {
        let (runs, found) =
            (text::count(so_far.runs, "input"), text::count(so_far.failures.len(), "finding"));
        bar.set_message(format!(
            "{runs}, up to size {}, {found}",
            units::grouped(so_far.reached as u64)
        ));
    })?;
    let shrink = |(failure, size): &(Failure, usize)| {
        let name = view::label(panel.entrants[failure.entrant].solution);
        let show = |bytes: usize| {
            bar.set_message(format!("shrinking for {name}: {}", units::bytes(bytes as u64)))
        };
        show(failure.input.len());
        Shrinker::new(panel, inputs, failure, &show).run(options.seed, *size)
    };
    let shrunk = search.failures.iter().map(shrink).collect::<Result<_>>()?;
    Ok((search, shrunk))
}
