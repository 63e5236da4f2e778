//! One problem, ready to judge: its checkers and interactor are built, and its limits are settled.

use super::{Judge, JuryProgram};
use crate::build::Program;
use crate::check::{Expected, Rules};
use crate::lang::Language;
use crate::model::{Limits, Mode};
use crate::workspace::{Case, Problem};
use anyhow::Result;

pub struct Trial<'a> {
    pub judge: &'a Judge,
    pub problem: &'a Problem,
    /// The problem's limits, with the user's overrides.
    pub(super) limits: Limits,
    /// The problem's own reference is a function; see [`Rules`].
    has_literal_answers: bool,
    pub(super) checkers: Vec<JuryProgram>,
    pub(super) interactor: Option<JuryProgram>,
}

impl<'a> Trial<'a> {
    pub fn new(judge: &'a Judge, problem: &'a Problem) -> Result<Self> {
        Self::with_stated_limits(judge, problem)?.with_derived_time_limit()
    }

    pub(super) fn with_stated_limits(judge: &'a Judge, problem: &'a Problem) -> Result<Self> {
        let build = |source| judge.build_jury_program(source);
        Ok(Self {
            judge,
            problem,
            limits: judge.overrides.apply(problem.spec.limits),
            has_literal_answers: problem.spec.returns.is_none()
                && problem
                    .jury
                    .reference
                    .as_ref()
                    .is_some_and(|it| judge.mode(problem, it) == Some(Mode::Function)),
            checkers: problem.jury.checkers.iter().map(build).collect::<Result<_>>()?,
            interactor: problem.jury.interactor.as_ref().map(build).transpose()?,
        })
    }

    pub fn rules<'c>(&'c self, case: &'c Case) -> Rules<'c> {
        let problem = self.problem;
        Rules {
            comparison: problem.setup(case).comparison,
            returns: problem.spec.returns.as_ref(),
            has_literal_answers: self.has_literal_answers,
            doubt: &problem.setup(case).doubt,
            ending: problem.spec.answer_ending,
        }
    }

    /// Whether any of the problem's solutions is a program, selected or not.
    pub fn has_programs(&self) -> bool {
        let problem = self.problem;
        let mut all = problem.solutions.iter().chain(&problem.unselected).chain(&problem.reference);
        all.any(|solution| self.judge.mode(problem, solution) == Some(Mode::Program))
    }

    /// The limits with what the program's language and the problem's site allow on top.
    pub fn limits(&self, program: &Program) -> Limits {
        self.limits_in(&program.language)
    }

    pub(super) fn limits_in(&self, language: &Language) -> Limits {
        let is_exact = self.problem.spec.is_time_exact || self.judge.overrides.time.is_some();
        let own = language.allowance.extend(self.limits, is_exact);
        let site = self.problem.site().filter(|_| self.judge.overrides.memory.is_none());
        let memory = site.map_or(0, |site| site.memory_for(language, self.limits));
        Limits { memory: memory.max(own.memory), ..own }
    }
}

/// An input, and the answer that solutions are held to if there is one.
#[derive(Clone)]
pub struct Test {
    pub case: Case,
    pub expected: Option<Expected>,
}

impl Test {
    pub fn unanswered(case: &Case) -> Self {
        Self { case: case.clone(), expected: None }
    }

    pub fn answered(case: &Case, expected: Expected) -> Self {
        Self { case: case.clone(), expected: Some(expected) }
    }

    /// With the answer in the case's own file, if it has one.
    pub fn saved(case: &Case) -> Self {
        Self { case: case.clone(), expected: case.answer.clone().map(Expected::written) }
    }
}
