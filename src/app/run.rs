//! `run`: one input through every solution.

use super::{Context, Subject, subject};
use crate::judge::{Panel, Test, Trial};
use crate::model::Diagnostic;
use crate::model::poll::RunReport;
use crate::model::report::FORMAT;
use crate::stress::{Validator, save};
use crate::workspace::{Case, Problem, Selection};
use anyhow::{Result, bail};

pub enum Input {
    Text(String),
    /// The name of a case, or a glob that fits one.
    Case(String),
}

pub fn run(subject: &Subject, input: &Input, context: &Context) -> Result<RunReport> {
    let (problem, judge) = subject.open(context)?;
    subject::require_solutions(&problem)?;
    let trial = Trial::new(&judge, &problem)?;
    let case = case_for(input, &trial, context)?;
    let panel = Panel::build(&trial)?;
    let left_out = panel.left_out();
    if panel.entrants.is_empty() {
        subject::require_entrants(&panel)?;
    }
    let poll = panel.poll(&Test::saved(&case), |_| true)?;
    let input = case.input.read()?;
    let explanation = subject::explanation(&trial, &input, context);
    context.cancel.check()?;
    Ok(RunReport {
        format: FORMAT,
        problem: problem.identity.name.clone(),
        input,
        poll,
        left_out,
        explanation,
    })
}

/// The case that `input` names or spells out, if the problem allows it.
pub(super) fn case_for(input: &Input, trial: &Trial, context: &Context) -> Result<Case> {
    let problem = trial.problem;
    let case = match input {
        Input::Case(name) => named_case(problem, name)?,
        Input::Text(typed) => {
            let typed = subject::case_text(typed, problem, context);
            let answer = save::existing(problem, &typed).and_then(|case| case.answer.clone());
            Case { answer, ..Case::inline("input", &typed) }
        }
    };
    Validator::new(trial)?.require(&case.input)?;
    problem.validate(&case)?;
    Ok(case)
}

fn named_case(problem: &Problem, name: &str) -> Result<Case> {
    if let Some(exact) = problem.cases.iter().find(|case| *case.name == *name) {
        return Ok(exact.clone());
    }
    let selection = Selection { solutions: Vec::new(), cases: vec![name.to_owned()] };
    match &selection.apply(vec![problem.clone()])?[0].cases[..] {
        [only] => Ok(only.clone()),
        _ => bail!(Diagnostic::new(
            format!("--case {name} matches several cases"),
            "Name one, or use `thumbwar judge` for all."
        )),
    }
}
