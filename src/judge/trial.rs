//! One problem, ready to judge: its checkers and interactor are built, and its limits are settled.

use super::jury::JuryProgram;
use super::{Attempt, Judge, Test};
use crate::build::Program;
use crate::check::{Answer, Rules, Ruling};
use crate::model::report::Run;
use crate::model::{Limits, Mode, Verdict};
use crate::sandbox::Cancelled;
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

    pub(super) fn limits_in(&self, language: &crate::lang::Language) -> Limits {
        let is_exact = self.problem.spec.is_time_exact || self.judge.overrides.time.is_some();
        let own = language.allowance.extend(self.limits, is_exact);
        let site = self.problem.site().filter(|_| self.judge.overrides.memory.is_none());
        let memory = site.map_or(0, |site| site.memory_for(language, self.limits));
        Limits { memory: memory.max(own.memory), ..own }
    }

    /// Runs and rules on one test. A failure of the judge's own becomes JE.
    pub fn run(&self, program: &Program, test: &Test) -> Result<Run, Cancelled> {
        let case = test.case.name.clone();
        let judged = self.attempt(program, test).and_then(|attempt| {
            let Ruling { verdict, detail } = self.rule(program, test, &attempt)?;
            let detail =
                (verdict != Verdict::Ac).then(|| Box::new(attempt.detail(program, detail)));
            Ok(Run { case: case.clone(), verdict, cost: attempt.cost, detail })
        });
        self.judge.cancel.check()?;
        Ok(judged
            .unwrap_or_else(|error| Run::not_run(case, Verdict::Je, Some(&format!("{error:#}")))))
    }

    /// The verdict on an attempt. Only a checker makes this start a process.
    pub fn rule(&self, program: &Program, test: &Test, attempt: &Attempt) -> Result<Ruling> {
        let mut ruling = match &attempt.answer {
            Ok(answer) => self.rule_on_answer(program, test, answer)?,
            Err(fault) => fault.clone(),
        };
        if ruling.verdict != Verdict::Ac {
            self.illustrate(program, test, attempt, &mut ruling);
        }
        Ok(ruling)
    }

    fn rule_on_answer(&self, program: &Program, test: &Test, answer: &Answer) -> Result<Ruling> {
        let mut ruling = match &test.expected {
            // The interactor has accepted it, and no checker comes after.
            _ if self.interactor.is_some() && self.checkers.is_empty() => Ruling::of(Verdict::Ac),
            None => Ruling::of(Verdict::Unchecked),
            Some(expected) if self.checkers.is_empty() => {
                self.rules(&test.case).rule(expected, answer, program.answer_type())?
            }
            Some(_) => self.ask_checkers(test, answer)?,
        };
        if ruling.verdict != Verdict::Ac && ruling.detail.diff.is_none() {
            ruling.detail.output = Some(answer.excerpt()?).filter(|output| !output.text.is_empty());
        }
        Ok(ruling)
    }
}
