//! The solutions that take part, and what one run of one of them comes to.

use crate::build::{Program, Unbuilt};
use crate::check::{self, Ruling};
use crate::judge::{Answer, Attempt, Event, Trial};
use crate::model::Verdict;
use crate::model::report::Detail;
use crate::sandbox::Cancelled;
use crate::value::{Spelling, read_answer};
use crate::workspace::{Case, Solution};
use anyhow::{Result, bail};
use rayon::prelude::*;

pub struct Entrant<'a> {
    pub solution: &'a Solution,
    pub program: Program,
}

pub struct Panel<'a> {
    pub trial: &'a Trial<'a>,
    /// The most trusted first: the reference, and then those expected to be AC.
    pub entrants: Vec<Entrant<'a>>,
    /// Whether the first entrant is the reference.
    pub has_reference: bool,
    pub unbuilt: Vec<(&'a Solution, Unbuilt)>,
    /// Start a process for every input, even where a driver could stay warm.
    pub cold: bool,
    spelling: Spelling,
}

/// One entrant's failure on one input.
#[derive(Clone, Debug)]
pub struct Failure {
    pub entrant: usize,
    /// The entrant whose answer it was held to.
    pub against: Option<usize>,
    pub input: String,
    /// The text of the answer file.
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub verdict: Verdict,
    pub detail: Detail,
}

impl Entrant<'_> {
    /// A C function that returns an array does not say how long it is; the expected answer does.
    pub fn needs_answer(&self) -> bool {
        self.program.needs_shape()
    }
}

impl<'a> Panel<'a> {
    /// Builds the problem's solutions and its reference.
    pub fn build(trial: &'a Trial<'a>, on_event: &(dyn Fn(Event) + Sync)) -> Result<Self> {
        let problem = trial.problem;
        let is_reference = |solution: &Solution| {
            problem.reference.as_ref().is_some_and(|it| it.source.path == solution.source.path)
        };
        let others = problem.solutions.iter().filter(|solution| !is_reference(solution));
        let solutions: Vec<&Solution> = problem.reference.iter().chain(others).collect();
        on_event(Event::Building(solutions.len()));
        let build = |solution: &&Solution| {
            let built = trial.judge.build_solution(problem, solution);
            on_event(Event::Step);
            built
        };
        let built: Vec<_> = trial.judge.pool.install(|| {
            solutions.par_iter().with_max_len(1).map(build).collect::<Result<_, Cancelled>>()
        })?;
        let (mut entrants, mut unbuilt) = (Vec::new(), Vec::new());
        for (solution, built) in solutions.into_iter().zip(built) {
            match built {
                Ok(program) => entrants.push(Entrant { solution, program }),
                Err(why) => unbuilt.push((solution, why)),
            }
        }
        entrants.sort_by_key(|it| {
            (it.needs_answer(), !is_reference(it.solution), !it.solution.expected.is_accepted())
        });
        let has_reference =
            entrants.first().is_some_and(|it| is_reference(it.solution) && !it.needs_answer());
        Ok(Self {
            trial,
            entrants,
            has_reference,
            unbuilt,
            cold: false,
            spelling: problem.spelling(),
        })
    }

    /// Fails if the problem names a reference that cannot give answers here.
    pub fn require_usable_reference(&self) -> Result<()> {
        let Some(reference) = self.trial.problem.reference.as_ref().filter(|_| !self.has_reference)
        else {
            return Ok(());
        };
        let path = reference.source.path.display();
        match self
            .unbuilt
            .first()
            .filter(|(solution, _)| solution.source.path == reference.source.path)
        {
            Some((_, why)) => bail!(
                "{path}: the reference cannot be run\nCorrect it, or choose another with --reference NAME.\n{}",
                why.message
            ),
            None => bail!(
                "{path}: a C function does not tell the length of its array, so it cannot be the reference\n\
                 Choose another with --reference NAME."
            ),
        }
    }

    /// The text of an answer file for what `who` answered, unless the run failed or its answer
    /// would not even pass as its own: it is not of the declared type, or the checker rejects it.
    pub(super) fn own_answer(
        &self,
        who: usize,
        case: &Case,
        attempt: &Attempt,
    ) -> Result<Result<String, Ruling>> {
        let answer = match &attempt.answer {
            Ok(answer) => answer,
            Err(fault) => return Ok(Err(fault.clone())),
        };
        let (problem, text) = (self.trial.problem, self.text(answer)?);
        if let (Some(returns), []) = (&problem.returns, &problem.checkers[..])
            && let Err(error) = read_answer(&text, returns)
        {
            let mut ruling = Ruling::saying(
                Verdict::Wa,
                format!("the answer is not one {returns}: {}", error.message),
            );
            ruling.detail.output = Some(check::excerpt_of(&text, 400));
            return Ok(Err(ruling));
        }
        let ruling =
            self.trial.rule(&self.entrants[who].program, &answered(case, &text), attempt)?;
        Ok(if ruling.verdict == Verdict::Ac { Ok(text) } else { Err(ruling) })
    }

    /// The ruling on an attempt at a case that has an answer.
    pub(super) fn rule(&self, who: usize, case: &Case, attempt: &Attempt) -> Result<Ruling> {
        let mut ruling = self.trial.rule(&self.entrants[who].program, case, attempt)?;
        // A checker gives up when the answer file is worse than the output, as a peer's may be.
        if ruling.verdict == Verdict::Je
            && !self.has_reference
            && self.own_answer(who, case, attempt)?.is_ok()
        {
            ruling.verdict = Verdict::Wa;
        }
        Ok(ruling)
    }

    pub(super) fn text(&self, answer: &Answer) -> Result<String> {
        answer.text(self.trial.problem, self.spelling)
    }

    /// Runs `against` and then `who` in fresh processes. A timeout that `earlier` met in a process
    /// of its own is not waited for again.
    pub(super) fn confirm(
        &self,
        who: usize,
        against: Option<usize>,
        case: &Case,
        earlier: Option<Attempt>,
    ) -> Result<Option<Failure>> {
        let run = |who: usize, case: &Case| self.trial.attempt(&self.entrants[who].program, case);
        let (mut case, mut expected) = (Case { answer: None, ..case.clone() }, None);
        if let Some(leader) = against {
            let Ok(text) = self.own_answer(leader, &case, &run(leader, &case)?)? else {
                return Ok(None);
            };
            (case, expected) = (answered(&case, &text), Some(text));
        }
        let timed_out =
            |it: &Attempt| it.answer.as_ref().is_err_and(|fault| fault.verdict == Verdict::Tle);
        let attempt = earlier.filter(timed_out).map_or_else(|| run(who, &case), Ok)?;
        let ruling = match against {
            Some(_) => Some(self.rule(who, &case, &attempt)?).filter(|it| it.verdict.is_failure()),
            None => self.own_answer(who, &case, &attempt)?.err(),
        };
        let Some(Ruling { verdict, detail }) = ruling else { return Ok(None) };
        let printed = attempt.printed(&self.entrants[who].program);
        Ok(Some(Failure {
            entrant: who,
            against,
            input: case.input.read()?,
            expected,
            actual: attempt.answer.as_ref().ok().map(|answer| self.text(answer)).transpose()?,
            verdict,
            detail: Detail { printed, transcript: attempt.transcript, ..detail },
        }))
    }

    /// Whether it only shows that two solutions differ, and not which of them is wrong.
    pub fn is_disagreement(&self, failure: &Failure) -> bool {
        !self.has_reference
            && failure.against.is_some()
            && failure.verdict == Verdict::Wa
            && failure.actual.is_some()
    }
}

pub(super) fn answered(case: &Case, answer: &str) -> Case {
    Case { answer: Some(crate::workspace::Text::Inline(answer.into())), ..case.clone() }
}
