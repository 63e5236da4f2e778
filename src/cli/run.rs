pub mod input;
pub mod output;
pub mod view;

use super::subject;
use super::{Console, Status};
use crate::judge::Trial;
use crate::model::Verdict;
use crate::model::report::{Cost, FORMAT};
use crate::report::table::field;
use crate::stress::{Poll, Response, Validator, save};
use crate::workspace::{Case, Problem, Selection};
use anyhow::{Result, bail};
use serde::Serialize;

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
    subject: subject::Subject,
    #[command(flatten)]
    output: output::Output,
}

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    input: &'a str,
    groups: Vec<view::Group<'a>>,
    solutions: Vec<Solution<'a>>,
    left_out: Vec<view::LeftOut<'a>>,
    explanation: Option<&'a str>,
}

#[derive(Serialize)]
struct Solution<'a> {
    name: &'a str,
    verdict: Verdict,
    answer: Option<&'a str>,
    #[serde(flatten)]
    cost: Cost,
    message: Option<&'a str>,
    printed: Option<&'a str>,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let typed = args.case.is_none().then(|| input::read(&args.input, console)).transpose()?;
    let (problem, judge) = args.subject.open(console)?;
    subject::require_solutions(&problem)?;
    let case = match (typed, &args.case) {
        (Some(typed), _) => {
            let typed = input::with_line_breaks(typed, &problem, console);
            let answer = save::existing(&problem, &typed).and_then(|case| case.answer.clone());
            Case { answer, ..Case::inline("input", &typed, None) }
        }
        (None, name) => named_case(&problem, name.as_deref().unwrap_or_default())?,
    };
    let trial = Trial::new(&judge, &problem)?;
    Validator::new(&trial)?.require(&case.input)?;
    problem.validate(&case)?;
    let panel = subject::panel(&trial, console)?;
    if panel.entrants.is_empty() {
        bail!(
            "no solution could be run\nCorrect one, or see `thumbwar doctor` for the toolchains."
        );
    }
    let (poll, text) = (panel.poll(&case, |_| true)?, case.input.read()?);
    let explanation = subject::explanation(&trial, &text, console)?;

    let width = console.width();
    let mut table = view::input(&text, width) + &view::groups(&poll, width);
    table.extend(explanation.as_ref().map(|it| format!("\n{}", field("explain", it, width))));
    let json = Json {
        format: FORMAT,
        input: &text,
        groups: view::json_groups(&poll),
        solutions: poll.responses.iter().map(Solution::of).collect(),
        left_out: view::left_out(&panel),
        explanation: explanation.as_deref(),
    };
    args.output.emit(&json, &table, console)?;
    Ok(match status(&poll) {
        Status::Ok if view::has_unexpected_build_failure(&panel) => Status::Failed,
        status => status,
    })
}

fn named_case(problem: &Problem, name: &str) -> Result<Case> {
    if let Some(exact) = problem.cases.iter().find(|case| *case.name == *name) {
        return Ok(exact.clone());
    }
    let mut problems = vec![problem.clone()];
    Selection { solutions: Vec::new(), cases: vec![name.to_owned()] }.apply(&mut problems)?;
    match &problems[0].cases[..] {
        [only] => Ok(only.clone()),
        _ => {
            bail!("--case {name} matches several cases\nName one, or use `thumbwar judge` for all.")
        }
    }
}

/// With no known answer, solutions that are expected to be AC must at least agree.
fn status(poll: &Poll) -> Status {
    let accepted = poll.responses.iter().filter(|it| it.solution.expected.is_accepted());
    let groups: Vec<usize> = accepted.filter_map(|response| response.group).collect();
    let is_unexpected = |it: &Response| !it.solution.expected.permits("", it.verdict);
    if poll.responses.iter().any(|response| response.verdict == Verdict::Je) {
        Status::Error
    } else if poll.responses.iter().any(is_unexpected) || groups.iter().any(|it| *it != groups[0]) {
        Status::Failed
    } else {
        Status::Ok
    }
}

impl<'a> Solution<'a> {
    fn of(response: &'a Response) -> Self {
        Self {
            name: &response.solution.name,
            verdict: response.verdict,
            answer: response.answer.as_deref().map(view::bare),
            cost: response.cost,
            message: response.detail.message.as_deref(),
            printed: response.detail.printed.as_deref(),
        }
    }
}
