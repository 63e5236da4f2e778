use super::Console;
use super::flags::Subject;
use super::input;
use super::output::Output;
use crate::app::run::{self, Input};
use crate::model::{Outcome, Status};
use anyhow::Result;

/// Send one input through every solution, and group them by answer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar run number-typing --input 01
  thumbwar run keypad-press --input '1 3 4 5' --input right
  thumbwar run number-typing --only greedy < input.txt")]
pub struct Args {
    /// A line of the input (repeatable) [default: read stdin]
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Vec<String>,
    /// Take the input from this case
    #[arg(long, value_name = "NAME", conflicts_with = "input", allow_hyphen_values = true)]
    case: Option<String>,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let output = args.output.checked_preferring_json()?;
    let input = match args.case {
        Some(name) => Input::Case(name),
        None => Input::Text(input::case(&args.input, console)?),
    };
    let report =
        console.with_progress(None, |context| run::run(&args.subject.into(), &input, context))?;
    output.emit(&Outcome::Run(report), console)
}
