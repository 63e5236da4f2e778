//! `add`: a new case, or the missing answers of the cases that there are.

use super::{Context, Subject, subject};
use crate::judge::{Entrant, Oracle, Panel, Test, Trial};
use crate::model::poll::{Addition, Poll, Response};
use crate::model::{Diagnostic, Verdict};
use crate::stress::{Validator, save};
use crate::text::{self, Text};
use crate::value::read_answer;
use crate::workspace::{Case, Origin, Problem};
use anyhow::{Result, bail};

pub enum Request {
    /// With no answer, the reference gives one.
    Typed { name: Option<String>, input: String, answer: Option<String> },
    /// By default it is the largest allowed, from a new seed.
    Random { name: Option<String>, size: Option<usize>, seed: Option<u64> },
    /// Write the answer file of every case that has none.
    Fill,
}

pub fn add(subject: &Subject, request: &Request, context: &Context) -> Result<Vec<Addition>> {
    let (problem, judge) = subject.open_for(true, context)?;
    // An archive is unpacked into a folder that does not outlast the command.
    if problem.origin == Origin::Package && subject.problem.is_file() {
        bail!(Diagnostic::at(
            &subject.problem,
            "cases cannot be added to a file",
            "Give the package's folder, unpacking it if need be."
        ));
    }
    let trial = Trial::new(&judge, &problem)?;
    Ok(match request {
        Request::Fill => write_missing_answers(&trial, context)?,
        Request::Typed { name, input, answer } => {
            let input = subject::case_text(input, &problem, context);
            vec![add_one(&trial, input, answer.as_deref(), (name, "added"), context)?]
        }
        Request::Random { name, size, seed } => {
            let input = random(&trial, *size, *seed, context)?;
            vec![add_one(&trial, input, None, (name, "random"), context)?]
        }
    })
}

/// A case with no `name` is numbered after `stem`.
fn add_one(
    trial: &Trial,
    input: String,
    answer: Option<&str>,
    (name, stem): (&Option<String>, &str),
    context: &Context,
) -> Result<Addition> {
    let problem = trial.problem;
    let case =
        Case { answer: answer.map(|it| Text::Inline(it.into())), ..Case::inline("input", &input) };
    // An input that comes with its answer is an example, and outranks a guess.
    let is_trusted =
        answer.is_some() && problem.spec.has_guessed_layout && problem.jury.validator.is_none();
    match Validator::new(trial)?.require(&case.input) {
        Err(why) if is_trusted => context.warn(Diagnostic::new(
            format!(
                "the input does not fit what was read from the page: {}",
                Diagnostic::from(why).cause
            ),
            "It is added all the same. For `stress`, correct it or [[input]] in problem.toml.",
        )),
        checked => checked?,
    }
    if let (Some(returns), Some(answer)) = (problem.answer_file_type(), answer)
        && let Err(error) = read_answer(answer, returns)
    {
        bail!(Diagnostic::at(
            "--expected",
            error.message,
            format!("Give one {returns}, as `returns` in problem.toml says.")
        ));
    }
    let twin = save::existing(problem, &input);
    if let Some(Case { input, answer: Some(saved), .. }) = twin {
        require_same_answer(problem, saved, answer)?;
        return Ok(Addition::Present { path: input.name() });
    }
    let name = match name {
        Some(name) => save::chosen_name(problem, name)?,
        None => save::free_name(problem, stem, &[]),
    };

    // An interactor with no checker after it gives the verdict alone.
    let jury = &problem.jury;
    let is_unanswerable =
        jury.interactor.is_some() && jury.checkers.is_empty() && problem.reference.is_none();
    let needs_reference = answer.is_none() && !is_unanswerable;
    let panel = Panel::build(trial)?;
    panel.left_out();
    if needs_reference {
        require_reference(&panel, "Give it with --expected")?;
    }
    let poll = panel.poll(&Test::saved(&case), |_| true)?;
    if let Some(reason) = why_untrusted(&panel, &poll).filter(|_| needs_reference) {
        context.error(Diagnostic::new(
            format!("the case was not added: {reason}"),
            "Work out the right answer, and give it with --expected.",
        ));
        return Ok(Addition::Refused { input, poll });
    }
    let answer = poll.right_answer().unwrap_or_default().to_owned();
    let path = match twin {
        Some(twin) => save::write_answer(problem, twin, &answer)?,
        None => save::create(problem, &name, &input, Some(&answer))?,
    };
    if poll.solutions.iter().any(|it| it.is_reference && it.verdict == Verdict::Wa) {
        context.warn(Diagnostic::new(
            "the reference does not give the expected answer",
            "If the mistake is in --expected, correct the answer file.",
        ));
    }
    Ok(Addition::Added { path: text::slashed(&path), input, answer, poll })
}

fn require_same_answer(problem: &Problem, file: &Text, given: Option<&str>) -> Result<()> {
    let saved = file.read()?;
    let value = |text: &str| read_answer(text, problem.spec.returns.as_ref()?).ok();
    let is_same = |it: &str| {
        it.trim_end() == saved.trim_end() || value(it).is_some_and(|it| Some(it) == value(&saved))
    };
    if !given.is_none_or(is_same) {
        bail!(Diagnostic::at(
            file,
            "a case has this input already, with another answer",
            "Correct that file, or the --expected answer."
        ));
    }
    Ok(())
}

fn random(
    trial: &Trial,
    size: Option<usize>,
    seed: Option<u64>,
    context: &Context,
) -> Result<String> {
    let inputs = subject::inputs(trial, context)?;
    let most = inputs.largest(size);
    let size = size.unwrap_or(most);
    if most < size {
        context.warn(
            format!("--size {size} is more than the problem allows, so the size is {most}").into(),
        );
    }
    inputs.random(seed.unwrap_or_else(|| fastrand::u64(1..1 << 31)), size)
}

fn write_missing_answers(trial: &Trial, context: &Context) -> Result<Vec<Addition>> {
    let cases: Vec<&Case> = trial.problem.cases.iter().filter(|it| it.answer.is_none()).collect();
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let validator = Validator::new(trial)?;
    cases.iter().try_for_each(|case| validator.require(&case.input))?;
    let panel = Panel::build(trial)?;
    panel.left_out();
    require_reference(&panel, "Write the answer files by hand")?;
    let (mut additions, mut timed_out) = (Vec::new(), Vec::new());
    for case in cases {
        // One timeout is enough from a solution that is expected to time out.
        let has_timed_out = |it: &Entrant| {
            !it.is_reference
                && it.solution.expected.wants_timeout()
                && timed_out.contains(&it.solution.name)
        };
        let poll = panel.poll(&Test::saved(case), |entrant| !has_timed_out(entrant))?;
        timed_out.extend(
            poll.solutions
                .iter()
                .filter(|it| it.verdict == Verdict::Tle)
                .map(|it| it.solution.clone()),
        );
        additions.push(match (why_untrusted(&panel, &poll), poll.right_answer()) {
            (None, Some(right)) => {
                let path = save::write_answer(trial.problem, case, right)?;
                Addition::Filled { path: text::slashed(&path), poll }
            }
            (reason, _) => {
                let cause = format!("no answer was written: {}", reason.unwrap_or_default());
                context.error(Diagnostic::at(
                    &case.input,
                    cause,
                    "Work out the right answer, and write the file by hand.",
                ));
                Addition::Refused { input: case.input.read()?, poll }
            }
        });
    }
    Ok(additions)
}

/// `other_way` says how to do without one.
fn require_reference(panel: &Panel, other_way: &str) -> Result<()> {
    if panel.refuting_case.is_none() && matches!(panel.oracle()?, Oracle::AnswerFile) {
        bail!(Diagnostic::at(
            panel.trial.problem.manifest(),
            "there is no `reference` to take the answer from",
            format!("{other_way}, or name a solution that you trust with --reference NAME.")
        ));
    }
    Ok(())
}

/// Why the reference's answer cannot be taken on trust.
fn why_untrusted(panel: &Panel, poll: &Poll) -> Option<String> {
    let differs = |it: &&Response| it.verdict == Verdict::Wa && it.is_trusted;
    let others: Vec<&str> = poll.solutions.iter().filter(differs).map(|it| &*it.solution).collect();
    Some(match panel.refuting_case {
        Some(case) => format!("the reference is wrong on {}", case.name),
        None if poll.has_judging_error() => "the judging itself fails on it".into(),
        None if !poll.has_right_answer => "the reference fails on it".into(),
        None if !others.is_empty() => format!("the reference disagrees with {}", others.join(", ")),
        None => return None,
    })
}
