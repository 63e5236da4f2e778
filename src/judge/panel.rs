//! A problem's solutions and its reference, built and ready for inputs that are not cases.

use super::digest::{Digester, THIS_BUILD};
use super::oracle::standing;
use super::{Entrant, Oracle, Trial};
use crate::build::{Program, Unbuilt};
use crate::check::Ruling;
use crate::model::poll::Standing;
use crate::model::{Diagnostic, Event, Key, Stage, Verdict};
use crate::sandbox::Cancelled;
use crate::value::Spelling;
use crate::workspace::{Case, Solution};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashSet;

pub struct Panel<'a> {
    pub trial: &'a Trial<'a>,
    /// The most trusted first: the reference, and then those expected to be AC.
    pub entrants: Vec<Entrant<'a>>,
    pub unbuilt: Vec<(&'a Solution, Unbuilt)>,
    /// A saved case that the reference gets wrong. It is then only one of the solutions.
    pub refuting_case: Option<&'a Case>,
}

impl<'a> Panel<'a> {
    pub fn build(trial: &'a Trial<'a>) -> Result<Self> {
        let (judge, problem) = (trial.judge, trial.problem);
        let is_reference = |solution: &Solution| {
            problem.reference.as_ref().is_some_and(|it| it.is_same_file(solution))
        };
        let others = problem.solutions.iter().filter(|solution| !is_reference(solution));
        let solutions: Vec<&Solution> = problem.reference.iter().chain(others).collect();
        judge.emit(Event::Stage(Stage::Building, solutions.len()));
        let build = |solution: &&Solution| {
            judge.build_solution(problem, solution).inspect(|_| judge.emit(Event::Steps(1)))
        };
        let built: Vec<_> = judge.pool.install(|| {
            solutions.par_iter().with_max_len(1).map(build).collect::<Result<_, Cancelled>>()
        })?;

        // With no declared type, a program's output is compared as text, so it must be plain.
        let spelling = match problem.spec.returns {
            Some(_) => problem.spelling(),
            None if trial.has_programs() => Spelling::Plain,
            None => Spelling::Literal,
        };
        let (mut entrants, mut unbuilt, mut refuting_case) = (Vec::new(), Vec::new(), None);
        for (solution, built) in solutions.into_iter().zip(built) {
            match built {
                Ok(program) => {
                    let mut is_reference = is_reference(solution) && !program.has_unsized_result();
                    if is_reference {
                        refuting_case = refuting_case_of(trial, solution, &program)?;
                        is_reference = refuting_case.is_none();
                    }
                    if is_reference || problem.solutions.iter().any(|it| it.is_same_file(solution))
                    {
                        entrants.push(Entrant { trial, solution, program, is_reference, spelling });
                    }
                }
                Err(why) => unbuilt.push((solution, why)),
            }
        }
        entrants.sort_by_key(|it| {
            (it.program.has_unsized_result(), !it.is_reference, !it.solution.expected.is_accepted())
        });
        Ok(Self { trial, entrants, unbuilt, refuting_case })
    }

    pub fn reference(&self) -> Option<&Entrant<'a>> {
        self.entrants.iter().find(|entrant| entrant.is_reference)
    }

    /// The reference, or else only the answer files. It is an error if the problem names a
    /// reference that cannot give answers here.
    pub fn oracle(&self) -> Result<Oracle<'_>, Diagnostic> {
        let named = self.trial.problem.reference.as_ref().filter(|_| self.refuting_case.is_none());
        let named = match (self.reference(), named) {
            (Some(reference), _) => return Ok(Oracle::Solution(reference)),
            (None, None) => return Ok(Oracle::AnswerFile),
            (None, Some(named)) => named,
        };
        Err(match self.unbuilt.iter().find(|(solution, _)| solution.is_same_file(named)) {
            Some((_, why)) => {
                let step = "Correct it, or choose another with --reference NAME.";
                Diagnostic::at(&named.path, "the reference cannot be run", step)
                    .with_evidence(&why.message)
            }
            None => Diagnostic::at(
                &named.path,
                "a C function does not tell the length of its array, so it cannot be the reference",
                "Choose another with --reference NAME.",
            ),
        })
    }

    /// Warns of each solution that could not be built, and lists them for a report.
    pub fn left_out(&self) -> Vec<Standing> {
        let describe = |(solution, why): &(&Solution, Unbuilt)| {
            let start: Vec<&str> = why.message.lines().take(12).collect();
            let warning =
                Diagnostic::from(format!("{} {}, and is left out", solution.name, why.summary()));
            self.trial.judge.emit(Event::Warning(warning.with_evidence(start.join("\n"))));
            standing(solution, Ruling::saying(why.verdict, &why.message))
        };
        self.unbuilt.iter().map(describe).collect()
    }
}

/// The smallest saved case on which the reference gives a wrong answer, after a warning about it.
/// A run that fails refutes nothing, and after a timeout the larger cases are not waited for. Cases
/// that it has been tried on are not run again.
fn refuting_case_of<'a>(
    trial: &Trial<'a>,
    reference: &Solution,
    program: &Program,
) -> Result<Option<&'a Case>, Cancelled> {
    let (judge, problem, digester) =
        (trial.judge, trial.problem, Digester::by_saves(trial.problem));
    let digest = |case: &Case| digester.case(case).to_string();
    let build = (*THIS_BUILD, program.command(0).argv, program.mode());
    let key = Key::of(("reference", build, digester.problem(judge.overrides)));
    let tried: HashSet<String> = judge.builder.cache.load(key).unwrap_or_default();
    let mut new = Vec::from_iter(problem.cases.iter().filter(|it| !tried.contains(&digest(it))));
    new.retain(|case| case.answer.is_some() && problem.validate(case).is_ok());
    match trial.smallest_failure(program, new, |it| matches!(it, Verdict::Wa | Verdict::Tle))? {
        Some((case, run)) if run.verdict == Verdict::Wa => {
            let cause = format!("the reference is wrong on {}, so it is not trusted", case.name);
            let step = "Correct it or that case's answer, or choose another with --reference NAME.";
            judge.emit(Event::Warning(Diagnostic::at(&reference.path, cause, step)));
            return Ok(Some(case));
        }
        _ => judge.builder.cache.store(key, &Vec::from_iter(problem.cases.iter().map(digest))),
    }
    Ok(None)
}
