//! The verdict on an attempt.

use super::{Attempt, Test, Trial};
use crate::build::Program;
use crate::check::{Answer, Ruling};
use crate::model::Verdict;
use crate::model::report::Run;
use crate::sandbox::Cancelled;
use crate::workspace::Case;
use anyhow::Result;

impl Trial<'_> {
    /// Runs and rules on one test. A failure of the judge's own becomes JE.
    pub fn run(&self, program: &Program, test: &Test) -> Result<Run, Cancelled> {
        let case = test.case.name.clone();
        let judged = self.attempt(program, test).and_then(|attempt| {
            let ruling @ Ruling { verdict, .. } = self.rule(program, test, &attempt)?;
            let detail = (verdict != Verdict::Ac).then(|| attempt.detailed(program, ruling).detail);
            Ok(Run {
                case: case.clone(),
                verdict,
                cost: attempt.cost,
                detail: detail.map(Box::new),
            })
        });
        self.judge.cancel.check()?;
        Ok(judged
            .unwrap_or_else(|error| Run::not_run(case, Verdict::Je, Some(&format!("{error:#}")))))
    }

    /// Runs `cases` from the smallest up, as far as the first whose verdict `stops` accepts.
    pub fn smallest_failure<'c>(
        &self,
        program: &Program,
        cases: impl IntoIterator<Item = &'c Case>,
        stops: fn(Verdict) -> bool,
    ) -> Result<Option<(&'c Case, Run)>, Cancelled> {
        let mut cases = Vec::from_iter(cases);
        cases.sort_by_key(|case| case.bytes);
        for case in cases {
            let run = self.run(program, &Test::saved(case))?;
            if stops(run.verdict) {
                return Ok(Some((case, run)));
            }
        }
        Ok(None)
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
