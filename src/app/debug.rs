//! `debug`: one solution on one input, with checks on and nothing cut, or in a debugger.

mod debugger;

use super::run::{self, Input};
use super::{Context, Subject};
use crate::build::{Program, Unbuilt};
use crate::judge::{self, Oracle, Panel, Test, Trial};
use crate::model::debug::{DebugReport, DebugSubject};
use crate::model::report::FORMAT;
use crate::model::{Diagnostic, Mode, Verdict};
use crate::text;
use crate::value::Spelling;
use crate::workspace::{Case, Problem, Solution};
use anyhow::{Result, anyhow, bail};

pub struct Request {
    pub subject: Subject,
    /// By default, the smallest case that fails.
    pub input: Option<Input>,
}

pub fn debug(request: &Request, context: &Context) -> Result<DebugReport> {
    let (problem, judge) = request.subject.open(context)?;
    let (solution, trial) = (only_solution(&problem)?, Trial::new(&judge, &problem)?);
    let usual = built(solution, judge.build_solution(&problem, solution)?)?;
    let (test, usual_verdict) = choose_test(&trial, &usual, request, context)?;
    let program = built(solution, judge.build_checked(&problem, solution)?)?;
    if program.language.debug.sanitizers && !program.has_sanitizers() {
        context.warn(Diagnostic::new(
            "this compiler has no sanitizers, so a bad index or pointer may go unnoticed",
            "Install its libasan and libubsan, or use --debugger to see where it crashes.",
        ));
    }
    let run = trial.run_checked(&program, &test)?;
    let ruling = trial.rule(&program, &test, &run.attempt)?;
    let answer = trial.answer_text(&test.case, &run.attempt, Spelling::Literal)?;
    let mut clues = run.clues;
    if clues.is_empty()
        && (ruling.verdict.is_fault() || usual_verdict.is_some_and(Verdict::is_fault))
    {
        clues = judge::missing_returns(&program);
        clues.extend(answer.as_ref().and_then(|answer| judge::empty_result(&program, answer)));
    }
    clues.extend(trial.failing_call(&program, &test, ruling.verdict));
    let is_answer = program.mode() == Mode::Program && answer.is_some();
    Ok(DebugReport {
        format: FORMAT,
        subject: describe(&problem, solution, &test)?,
        verdict: ruling.verdict,
        usual_verdict: usual_verdict.filter(|&usual| usual != ruling.verdict),
        cost: run.attempt.cost,
        answer,
        message: ruling.detail.message,
        stdout: if is_answer { String::new() } else { run.stdout },
        stderr: run.stderr,
        clues,
        drawings: ruling.detail.drawings,
    })
}

/// Opens the run in a debugger, which has the terminal until the user leaves it. `on_start` is
/// called just before, with a line of help. The result is what the function returned, if it did.
pub fn in_debugger(
    request: &Request,
    context: &Context,
    on_start: &dyn Fn(&DebugSubject, &str) -> Result<()>,
) -> Result<Option<String>> {
    let (problem, judge) = request.subject.open(context)?;
    let (solution, trial) = (only_solution(&problem)?, Trial::new(&judge, &problem)?);
    if problem.jury.interactor.is_some() {
        bail!(Diagnostic::at(
            problem.dir(),
            "an interactive problem cannot be opened in a debugger",
            "Leave --debugger out to see the whole exchange."
        ));
    }
    debugger::require_one(solution)?;
    let usual = built(solution, judge.build_solution(&problem, solution)?)?;
    let chosen = debugger::choose(&usual)?;
    let (test, _) = choose_test(&trial, &usual, request, context)?;
    let program =
        built(solution, judge.build_checked(&problem, &debugger::under_own_name(solution))?)?;
    on_start(&describe(&problem, solution, &test)?, &format!("{}: {}", chosen.name, chosen.help))?;
    let session = debugger::DebugSession::new(chosen, &program);
    let attempt = trial.attempt_through(&|job| session.run(job, &judge.cancel), &program, &test)?;
    if !session.has_started() {
        let why = attempt.answer.err().and_then(|fault| fault.detail.message).unwrap_or_default();
        bail!(
            Diagnostic::at(&solution.path, "it cannot be called with this input", "")
                .with_evidence(why)
        );
    }
    let answer = trial.answer_text(&test.case, &attempt, Spelling::Literal)?;
    Ok(answer.filter(|_| program.mode() == Mode::Function))
}

fn only_solution(problem: &Problem) -> Result<&Solution> {
    match &problem.solutions[..] {
        [only] => Ok(only),
        all => bail!(Diagnostic::at(
            problem.dir(),
            format!("`debug` takes one solution, and this problem has {}", all.len()),
            match all.first() {
                Some(first) =>
                    format!("Give its file: thumbwar debug {}", text::quoted(&first.path)),
                None => "Give a source file.".to_owned(),
            }
        )),
    }
}

fn built(solution: &Solution, built: Result<Program, Unbuilt>) -> Result<Program> {
    built.map_err(|why| {
        let what = format!("it {}", why.summary());
        anyhow!(Diagnostic::at(&solution.path, what, "").with_evidence(why.message))
    })
}

/// The input to run, and the usual build's verdict on it if it had to be found out.
fn choose_test(
    trial: &Trial,
    usual: &Program,
    request: &Request,
    context: &Context,
) -> Result<(Test, Option<Verdict>)> {
    let problem = trial.problem;
    if let Some(input) = &request.input {
        let case = run::case_for(input, trial, context)?;
        return Ok((with_answer(trial, &case, context)?, None));
    }
    problem.cases.iter().try_for_each(|case| problem.validate(case))?;
    if let Some((case, run)) = trial.smallest_failure(usual, &problem.cases, Verdict::is_failure)? {
        return Ok((Test::saved(case), Some(run.verdict)));
    }
    let Some(smallest) = problem.cases.iter().min_by_key(|case| case.bytes) else {
        bail!(Diagnostic::at(problem.dir(), "there are no cases", "Give one with --input TEXT."));
    };
    context.note(
        "No case fails, so this is the smallest one. `thumbwar stress` can look for one that does.",
    );
    Ok((Test::saved(smallest), None))
}

/// With the case's own answer, or else the reference's if it gives one.
fn with_answer(trial: &Trial, case: &Case, context: &Context) -> Result<Test> {
    let problem = trial.problem;
    let is_another = |reference: &Solution| !reference.is_same_file(&problem.solutions[0]);
    if case.answer.is_some() || !problem.reference.as_ref().is_some_and(is_another) {
        return Ok(Test::saved(case));
    }
    let panel = Panel::build(trial)?;
    let oracle = panel.oracle().unwrap_or_else(|why| {
        context.warn(why);
        Oracle::AnswerFile
    });
    Ok(oracle.ask(case)?.unwrap_or_else(|_| Test::unanswered(case)))
}

fn describe(problem: &Problem, solution: &Solution, test: &Test) -> Result<DebugSubject> {
    let is_saved = matches!(test.case.input, text::Text::File(_));
    Ok(DebugSubject {
        problem: problem.identity.name.clone(),
        solution: solution.name.clone(),
        case: is_saved.then(|| test.case.name.to_string()),
        input: test.case.input.read()?,
        expected: test
            .expected
            .as_ref()
            .map(|it| it.text.read())
            .transpose()?
            .map(text::without_newline),
    })
}
