//! A problem's solutions and its reference, built and ready for inputs that are not cases.

use super::oracle::standing;
use super::{Entrant, Oracle, Trial};
use crate::build::Unbuilt;
use crate::check::Ruling;
use crate::model::poll::Standing;
use crate::model::{Diagnostic, Event, Stage};
use crate::sandbox::Cancelled;
use crate::value::Spelling;
use crate::workspace::Solution;
use anyhow::{Result, bail};
use rayon::prelude::*;

pub struct Panel<'a> {
    pub trial: &'a Trial<'a>,
    /// The most trusted first: the reference, and then those expected to be AC.
    pub entrants: Vec<Entrant<'a>>,
    pub unbuilt: Vec<(&'a Solution, Unbuilt)>,
}

impl<'a> Panel<'a> {
    pub fn build(trial: &'a Trial<'a>) -> Result<Self> {
        let (judge, problem) = (trial.judge, trial.problem);
        let is_reference = |solution: &Solution| {
            problem.reference.as_ref().is_some_and(|it| it.is_same_file(solution))
        };
        let others = problem.solutions.iter().filter(|solution| !is_reference(solution));
        let solutions: Vec<&Solution> = problem.reference.iter().chain(others).collect();
        judge.tell(Event::Stage(Stage::Building, solutions.len()));
        let build = |solution: &&Solution| {
            judge.build_solution(problem, solution).inspect(|_| judge.tell(Event::Steps(1)))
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
        let (mut entrants, mut unbuilt) = (Vec::new(), Vec::new());
        for (solution, built) in solutions.into_iter().zip(built) {
            match built {
                Ok(program) => {
                    let is_reference = is_reference(solution) && !program.needs_expected();
                    entrants.push(Entrant { trial, solution, program, is_reference, spelling });
                }
                Err(why) => unbuilt.push((solution, why)),
            }
        }
        entrants.sort_by_key(|it| {
            (it.program.needs_expected(), !it.is_reference, !it.solution.expected.is_accepted())
        });
        Ok(Self { trial, entrants, unbuilt })
    }

    pub fn reference(&self) -> Option<&Entrant<'a>> {
        self.entrants.iter().find(|entrant| entrant.is_reference)
    }

    /// The reference, or else only the answer files. It is an error if the problem names a
    /// reference that cannot give answers here.
    pub fn oracle(&self) -> Result<Oracle<'_>> {
        let named = match (self.reference(), &self.trial.problem.reference) {
            (Some(reference), _) => return Ok(Oracle::Solution(reference)),
            (None, None) => return Ok(Oracle::AnswerFile),
            (None, Some(named)) => named,
        };
        let path = &named.path;
        match self.unbuilt.iter().find(|(solution, _)| solution.is_same_file(named)) {
            Some((_, why)) => bail!(
                Diagnostic::at(
                    path,
                    "the reference cannot be run",
                    "Correct it, or choose another with --reference NAME."
                )
                .with_evidence(&why.message)
            ),
            None => bail!(Diagnostic::at(
                path,
                "a C function does not tell the length of its array, so it cannot be the reference",
                "Choose another with --reference NAME."
            )),
        }
    }

    /// Warns of each solution that could not be built, and lists them for a report.
    pub fn left_out(&self) -> Vec<Standing> {
        let describe = |(solution, why): &(&Solution, Unbuilt)| {
            let start: Vec<&str> = why.message.lines().take(12).collect();
            let warning =
                Diagnostic::from(format!("{} {}, and is left out", solution.name, why.summary()));
            self.trial.judge.tell(Event::Warning(warning.with_evidence(start.join("\n"))));
            standing(solution, Ruling::saying(why.verdict, &why.message))
        };
        self.unbuilt.iter().map(describe).collect()
    }
}
