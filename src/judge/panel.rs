//! A problem's solutions and its reference, built and ready for inputs that are not cases.

use super::{Attempt, Oracle, Trial};
use crate::build::{Program, Unbuilt};
use crate::model::poll::{LeftOut, Standing};
use crate::model::{Diagnostic, Event, Stage, Verdict};
use crate::sandbox::Cancelled;
use crate::value::Spelling;
use crate::workspace::{Case, Solution};
use anyhow::{Result, bail};
use rayon::prelude::*;

pub struct Entrant<'a> {
    pub solution: &'a Solution,
    pub program: Program,
    /// It is the reference, and is able to give answers.
    pub is_reference: bool,
    /// How its answers are written when others are held to them.
    pub(super) spelling: Spelling,
}

pub struct Panel<'a> {
    pub trial: &'a Trial<'a>,
    /// The most trusted first: the reference, and then those expected to be AC.
    pub entrants: Vec<Entrant<'a>>,
    pub unbuilt: Vec<(&'a Solution, Unbuilt)>,
}

impl Entrant<'_> {
    pub fn standing(&self, verdict: Verdict) -> Standing {
        Standing { is_reference: self.is_reference, ..standing(self.solution, verdict) }
    }

    /// What it answered, as an answer file would say it but without the final newline.
    pub fn answer_text(
        &self,
        trial: &Trial,
        case: &Case,
        attempt: &Attempt,
    ) -> Result<Option<String>> {
        let spell = |answer| trial.rules(case).spell(answer, self.spelling);
        Ok(attempt.answer.as_ref().ok().map(spell).transpose()?.map(crate::text::without_newline))
    }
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
                    entrants.push(Entrant { solution, program, is_reference, spelling });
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
        let Some(named) =
            self.trial.problem.reference.as_ref().filter(|_| self.reference().is_none())
        else {
            return Ok(self.reference().map_or(Oracle::AnswerFile, Entrant::oracle));
        };
        let path = named.path.display();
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
                &path,
                "a C function does not tell the length of its array, so it cannot be the reference",
                "Choose another with --reference NAME."
            )),
        }
    }

    /// Warns of each solution that could not be built, and lists them for a report.
    pub fn left_out(&self) -> Vec<LeftOut> {
        let describe = |(solution, why): &(&Solution, Unbuilt)| {
            let what =
                if why.verdict == Verdict::Skipped { "cannot run here" } else { "does not build" };
            let start: Vec<&str> = why.message.lines().take(12).collect();
            let warning = Diagnostic::from(format!("{} {what}, and is left out", solution.name));
            self.trial.judge.tell(Event::Warning(warning.with_evidence(start.join("\n"))));
            LeftOut { standing: standing(solution, why.verdict), message: why.message.clone() }
        };
        self.unbuilt.iter().map(describe).collect()
    }
}

fn standing(solution: &Solution, verdict: Verdict) -> Standing {
    Standing {
        solution: solution.name.clone(),
        label: solution.label.clone(),
        is_reference: false,
        verdict,
        is_expected: solution.expected.permits("", verdict),
    }
}
