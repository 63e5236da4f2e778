use super::Console;
use super::flags::Flags;
use super::input;
use super::output::Output;
use super::paths;
use crate::app::Subject;
use crate::app::debug::{self, Request};
use crate::app::run::Input;
use crate::model::debug::DebugSubject;
use crate::model::{Diagnostic, Outcome, Status};
use crate::report::{Format, table};
use anyhow::{Result, bail};
use std::path::PathBuf;

/// Run one file on its smallest failing case, with checks on and no output cut
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar debug my.cpp                 names the line of a bad index or an overflow
  thumbwar debug my.py --debugger       stops in your function, with the arguments passed
  thumbwar debug my.py --input '[1, 2]' --input 3")]
pub struct Args {
    /// The solution's source file
    #[arg(value_parser = paths::one())]
    file: PathBuf,
    /// A line of the input (repeatable); `-` reads stdin [default: the smallest failing case]
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Vec<String>,
    /// Take the input from this case
    #[arg(long, value_name = "NAME", conflicts_with = "input", allow_hyphen_values = true)]
    case: Option<String>,
    /// Open the run in gdb or lldb, pdb, jdb or Node's inspector, outside the sandbox (not for Go or C#)
    #[arg(short, long, conflicts_with_all = ["format", "files"])]
    debugger: bool,
    /// Take the right answer to --input from this solution [default: `reference` in problem.toml]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    if args.output.format.is_some_and(|it| ![Format::Table, Format::Json].contains(&it)) {
        bail!(Diagnostic::at("--format", "`debug` has no such report", "Use table or json."));
    }
    let output = args.output.checked_preferring_json()?;
    let input = match args.case {
        Some(name) => Some(Input::Case(name)),
        None if args.input.is_empty() => None,
        None => Some(Input::Text(input::case(&args.input, console)?)),
    };
    let subject =
        Subject { problem: args.file, reference: args.reference, options: args.flags.into() };
    let request = Request { subject, input };
    if !args.debugger {
        let report = console.with_progress(None, |context| debug::debug(&request, context))?;
        return output.emit(&Outcome::Debug(Box::new(report)), console);
    }
    let on_start = |subject: &DebugSubject, help: &str| {
        console.bar.finish_and_clear();
        console.print_screen(|out| table::debug::before_debugger(out, subject, help))
    };
    let returned =
        console.with_progress(None, |context| debug::in_debugger(&request, context, &on_start))?;
    let lines = returned.map(|answer| format!("It returned {answer}."));
    output.emit(&Outcome::Done(lines.into_iter().collect()), console)
}
