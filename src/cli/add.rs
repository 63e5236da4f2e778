use super::run::{input, view};
use super::subject;
use super::{Console, Status};
use crate::judge::Trial;
use crate::model::Verdict;
use crate::report::table::field;
use crate::report::table::paint::{BOLD, paint};
use crate::stress::{Panel, Poll, Response, Validator, save};
use crate::text;
use crate::value::read_answer;
use crate::workspace::{Case, Text};
use anyhow::{Result, anyhow, bail};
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
    subject: subject::Subject,
    /// The case's name [default: added-1, added-2...]
    name: Option<String>,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let typed =
        (!args.fill && !args.random).then(|| input::read(&args.input, console)).transpose()?;
    let (problem, judge) = args.subject.open(console)?;
    args.subject.require_folder(&problem)?;
    let trial = Trial::new(&judge, &problem)?;
    if args.fill {
        return fill(&trial, console);
    }
    let input = match typed {
        Some(typed) => input::with_line_breaks(typed, &problem, console),
        None => random(args, &trial, console)?,
    };
    let expected = (!args.expected.is_empty())
        .then(|| input::ended(text::decode_lossy(args.expected.join("\n").as_bytes())));
    let case = Case::inline("input", &input, expected.as_deref());
    Validator::new(&trial)?.require(&case.input)?;
    if let (Some(returns), Some(expected), []) =
        (&problem.returns, &expected, &problem.checkers[..])
        && let Err(error) = read_answer(expected, returns)
    {
        bail!(
            "--expected: {}\nGive one {returns}, as `returns` in problem.toml says.",
            error.message
        );
    }

    let twin = save::existing(&problem, &input);
    if let Some((twin, answer)) = twin.and_then(|twin| Some((twin, twin.answer.as_ref()?))) {
        let saved = answer.read()?;
        let value = |text: &str| read_answer(text, problem.returns.as_ref()?).ok();
        let is_same = |it: &String| {
            it.trim_end() == saved.trim_end()
                || value(it).is_some_and(|it| Some(it) == value(&saved))
        };
        if !expected.as_ref().is_none_or(is_same) {
            bail!(
                "{answer}: a case has this input already, with another answer\nCorrect that file, or the --expected answer."
            );
        }
        console.print(&format!(
            "{} has this input already. Nothing was added.\n",
            shown(&twin.input)
        ))?;
        return Ok(Status::Ok);
    }
    let name = match &args.name {
        Some(name) => save::chosen_name(&problem, name)?,
        None => save::free_name(&problem, if args.random { "random" } else { "added" }, &[]),
    };
    let panel = subject::panel(&trial, console)?;
    // An interactor with no checker after it gives the verdict alone.
    let needs_answer = expected.is_none()
        && (problem.interactor.is_none()
            || !problem.checkers.is_empty()
            || problem.reference.is_some());
    if needs_answer {
        require_reference(&panel, "Give it with --expected, or")?;
    }
    let (poll, width) = (panel.poll(&case, |_| true)?, console.width());
    if let Some(reason) = needs_answer.then(|| refusal(&poll)).flatten() {
        console.print(&(view::input(&input, width) + &view::groups(&poll, width)))?;
        console.error(&anyhow!("the case was not added: {reason}\nWork out the right answer, and give it with --expected."));
        return Ok(Status::Failed);
    }
    let answer = poll.answers.first().filter(|_| poll.has_truth).map_or("", String::as_str);
    let path = match twin {
        Some(twin) => save::fill(&problem, twin, answer)?,
        None => save::create(&problem, &name, &input, Some(answer))?,
    };
    let expected = field("expected", text::head(answer, 400), width);
    let heading = format!("Added {}\n", shown(&Text::File(path)));
    console
        .print(&[heading, view::input(&input, width), expected, catches(&poll, width)].concat())?;
    if poll.responses.iter().any(|it| it.is_reference && it.verdict == Verdict::Wa) {
        console.warn("the reference does not give the expected answer\nIf the mistake is in --expected, correct the answer file.");
    }
    Ok(Status::Ok)
}

fn random(args: &Args, trial: &Trial, console: &Console) -> Result<String> {
    let inputs = subject::inputs(trial, console)?;
    let (most, seed) = (inputs.max_size(), args.seed.unwrap_or_else(|| fastrand::u64(1..1 << 31)));
    let size = args.size.map_or(most, NonZeroUsize::get);
    if inputs.allowed_size(size) < size {
        console
            .warn(&format!("--size {size} is more than the problem allows, so the size is {most}"));
    }
    inputs.random(seed, size)
}

fn fill(trial: &Trial, console: &Console) -> Result<Status> {
    let cases: Vec<&Case> =
        trial.problem.cases.iter().filter(|case| case.answer.is_none()).collect();
    if cases.is_empty() {
        console.print("No answer file is missing.\n")?;
        return Ok(Status::Ok);
    }
    let validator = Validator::new(trial)?;
    cases.iter().try_for_each(|case| validator.require(&case.input))?;
    let (panel, width, mut status) = (subject::panel(trial, console)?, console.width(), Status::Ok);
    require_reference(&panel, "Write the answer files by hand, or")?;
    // One timeout is enough from a solution that is expected to time out.
    let mut is_spent = vec![false; panel.entrants.len()];
    for case in cases {
        let poll = panel.poll(case, |who| !is_spent[who])?;
        for (who, entrant) in panel.entrants.iter().enumerate().skip(1) {
            let mut own =
                poll.responses.iter().filter(|it| std::ptr::eq(it.solution, entrant.solution));
            is_spent[who] |= entrant.solution.expected.wants_timeout()
                && own.any(|it| it.verdict == Verdict::Tle);
        }
        if let Some(reason) = refusal(&poll) {
            console
                .print(&(view::input(&case.input.read()?, width) + &view::groups(&poll, width)))?;
            console.error(&anyhow!("{}: no answer was written: {reason}\nWork out the right answer, and write the file by hand.", case.input));
            status = Status::Failed;
        } else {
            let path = Text::File(save::fill(trial.problem, case, &poll.answers[0])?);
            console.print(&format!("Wrote {}\n{}", shown(&path), catches(&poll, width)))?;
        }
    }
    Ok(status)
}

fn require_reference(panel: &Panel, other_way: &str) -> Result<()> {
    panel.require_usable_reference()?;
    if !panel.has_reference {
        bail!(
            "{}: there is no `reference` to take the answer from\n{other_way} name a solution that you trust with --reference NAME.",
            panel.trial.problem.dir.join("problem.toml").display()
        );
    }
    Ok(())
}

/// Why the reference's answer cannot be taken on trust.
fn refusal(poll: &Poll) -> Option<String> {
    if !poll.has_truth {
        return Some("the reference fails on it".into());
    }
    let doubts = |it: &&Response| match it.verdict {
        Verdict::Wa => it.solution.expected.is_accepted(),
        verdict => verdict == Verdict::Je,
    };
    let doubters: Vec<&str> =
        poll.responses.iter().filter(doubts).map(|it| it.solution.name.as_str()).collect();
    (!doubters.is_empty()).then(|| format!("the reference disagrees with {}", doubters.join(", ")))
}

fn catches(poll: &Poll, width: usize) -> String {
    let failing = poll.responses.iter().filter(|response| response.verdict.is_failure());
    let caught: Vec<String> =
        failing.map(|it| format!("{} ({})", it.solution.label, it.verdict)).collect();
    match (caught.len(), poll.responses.len()) {
        (_, 0) => String::new(),
        (0, 1) => field("catches", "no solution", width),
        (0, all) => field("catches", &format!("none of {}", text::count(all, "solution")), width),
        _ => field("catches", &caught.join("\n"), width),
    }
}

fn shown(file: &Text) -> String {
    paint(BOLD, &text::escape(&file.to_string()))
}
