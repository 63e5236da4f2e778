//! `bench`: how each solution's time and memory grow with the input.

use super::{Context, Subject, subject};
use crate::bench::{self, Settings};
use crate::judge::{Panel, Trial};
use crate::model::Diagnostic;
use crate::model::bench::BenchReport;
use anyhow::Result;
use std::time::Duration;

pub struct Request {
    pub subject: Subject,
    pub time: Duration,
    /// By default, the declared maximum.
    pub max_size: Option<usize>,
    pub seed: u64,
}

pub fn bench(request: &Request, context: &Context) -> Result<BenchReport> {
    let (problem, judge) = request.subject.open(context)?;
    subject::require_solutions(&problem)?;
    if problem.reference.is_none() && problem.jury.interactor.is_none() {
        context.warn(Diagnostic::at(
            problem.dir(),
            "there is no reference, so no answer is checked",
            format!("Name one in problem.toml: reference = \"{}\"", problem.solutions[0].name),
        ));
    }
    problem.cases.iter().try_for_each(|case| problem.validate(case))?;
    let trial = Trial::new(&judge, &problem)?;
    let inputs = subject::inputs(&trial, context)?;
    let settings = Settings {
        budget: request.time,
        seed: request.seed,
        largest: inputs.largest(request.max_size),
        input: &|seed, size| inputs.random(seed, size),
    };
    bench::measure(&Panel::build(&trial)?, &settings)
}
