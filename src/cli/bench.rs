use super::output::Output;
use super::subject::{self, Subject};
use super::{Console, Status};
use crate::bench::{self, Settings};
use crate::judge::Trial;
use crate::model::Verdict;
use crate::model::bench::BenchSolution;
use crate::report::table::curves;
use crate::text::units;
use crate::workspace::Problem;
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

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    args.output.check()?;
    let (problem, judge) = args.subject.open(console)?;
    let dir = problem.dir.display();
    subject::require_solutions(&problem)?;
    if problem.reference.is_none() && problem.interactor.is_none() {
        console.warn(&format!("{dir}: there is no reference, so no answer is checked\nName one in problem.toml: reference = \"{}\"", problem.solutions[0].name));
    }
    let trial = Trial::new(&judge, &problem)?;
    let inputs = subject::inputs(&trial, console)?;
    let largest = args.max_size.map_or(inputs.max_size(), |size| inputs.allowed_size(size.get()));
    let bar = console.progress().with_message("measuring");
    bar.set_length(args.time.as_secs());
    let settings = Settings {
        budget: args.time,
        seed: args.seed,
        largest,
        input: &|seed, size| inputs.random(seed, size),
        on_progress: &|spent| bar.set_position(spent.as_secs()),
    };
    let report = bench::measure(&trial, &settings)?;
    bar.finish_and_clear();
    args.output.benched(&report, &curves::render(&report, console.width()), console)?;
    Ok(match report.solutions.iter().any(|row| is_surprising(row, &problem)) {
        _ if report.solutions.iter().all(|row| row.verdict == Verdict::Skipped) => Status::Error,
        true => Status::Failed,
        false => Status::Ok,
    })
}

/// Running into a limit is what a benchmark is there to find; a wrong answer or a crash is not.
fn is_surprising(row: &BenchSolution, problem: &Problem) -> bool {
    let solution = problem.solutions.iter().find(|solution| solution.name == row.name);
    !matches!(row.verdict, Verdict::Tle | Verdict::Mle)
        && solution.is_some_and(|solution| !solution.expected.permits("", row.verdict))
}
