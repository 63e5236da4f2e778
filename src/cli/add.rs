use super::Console;
use super::flags::Subject;
use super::input;
use super::output::Output;
use crate::app::add::{self, Request};
use crate::model::{Outcome, Status};
use anyhow::Result;
use std::num::NonZeroUsize;

/// Add a case, and show which solutions it catches
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar add number-typing --input 0147
  thumbwar add keypad-press tie --input '2 5' --input left --expected LL
  thumbwar add number-typing big --random --size 100000
  thumbwar add number-typing --fill")]
pub struct Args {
    /// A line of the input (repeatable) [default: read stdin]
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Vec<String>,
    /// A line of the right answer (repeatable) [default: what the reference answers]
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    expected: Vec<String>,
    /// Make a random input
    #[arg(long, conflicts_with_all = ["input", "expected"])]
    random: bool,
    /// The size of the random input [default: the largest allowed]
    #[arg(long, value_name = "N", requires = "random", conflicts_with_all = ["input", "fill"])]
    size: Option<NonZeroUsize>,
    /// The seed of the random input [default: a new one]
    #[arg(long, value_name = "N", requires = "random", conflicts_with_all = ["input", "fill"])]
    seed: Option<u64>,
    /// Write the answer file of every case that has none
    #[arg(long, conflicts_with_all = ["name", "input", "expected", "random"])]
    fill: bool,
    #[command(flatten)]
    subject: Subject,
    /// The case's name [default: added-1, added-2...]
    name: Option<String>,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let request = if args.fill {
        Request::Fill
    } else if args.random {
        Request::Random { name: args.name, size: args.size.map(NonZeroUsize::get), seed: args.seed }
    } else {
        let answer = (!args.expected.is_empty()).then(|| input::joined(&args.expected));
        Request::Typed { name: args.name, input: input::case(&args.input, console)?, answer }
    };
    let additions =
        console.with_progress(None, |context| add::add(&args.subject.into(), &request, context))?;
    Output::default().emit(&Outcome::Add(additions), console)
}
