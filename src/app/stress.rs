//! `stress`: finding an input on which a solution fails, and keeping it as a case.

mod findings;
mod several;

use super::{Context, Options, Subject, subject};
use crate::judge::{Judge, Panel, Trial};
use crate::model::report::{BrokenProblem, FORMAT};
use crate::model::stress::{CheckedBy, StressReport, Untried};
use crate::model::{Diagnostic, Outcome};
use crate::stress::{Contest, Failure, Inputs, Plan, Search, SearchEnd, search};
use crate::text::{count, units};
use crate::workspace::{Problem, Query};
use anyhow::{Result, bail};
pub use several::stress_each;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// How many other solutions one file is compared with, where there is no reference.
const MOST_PEERS: usize = 6;

pub struct Request {
    /// Folders or names. None means every problem.
    pub problems: Vec<PathBuf>,
    /// In place of the reference that problem.toml names.
    pub reference: Option<String>,
    pub options: Options,
    pub plan: Plan,
    pub saving: Option<Saving>,
}

/// Findings are kept as cases.
#[derive(Clone, Copy)]
pub struct Saving {
    /// Even those of a problem with unread limits.
    pub keeps_doubtful: bool,
    /// With no reference, a clear majority's answer becomes the expected one.
    pub trusts_majority: bool,
}

pub fn stress(request: &Request, context: &Context) -> Result<Outcome> {
    let &Request { ref problems, ref reference, ref options, plan, saving } = request;
    let alone = Plan { time: plan.time.or(plan.runs.is_none().then_some(DEFAULT_TIME)), ..plan };
    if let [file] = &problems[..]
        && file.is_file()
    {
        let subject = Subject {
            problem: file.clone(),
            reference: reference.clone(),
            options: options.clone(),
        };
        let (mut problem, judge) = subject.open_for(saving.is_some(), context)?;
        let mut own = None;
        if let ([only], None) = (&problem.solutions[..], &problem.reference) {
            own = Some(only.name.clone());
            problem = problem.with_peers(MOST_PEERS);
        }
        let report = stress_problem(own.as_deref(), &problem, &judge, alone, saving, context)?;
        return Ok(Outcome::Stress(report));
    }
    let query = Query {
        paths: problems.clone(),
        reference: reference.clone(),
        will_save: saving.is_some(),
        ..Query::default()
    };
    let workspace = options.load(query, &[], true, context)?;
    let judge = options.make_judge(&workspace, context)?;
    if let ([_], [problem], []) = (&problems[..], &workspace.problems[..], &workspace.broken[..]) {
        return stress_problem(None, problem, &judge, alone, saving, context).map(Outcome::Stress);
    }
    context.report_broken(&workspace.broken, true);
    let mut summary = stress_each(&workspace.problems, &judge, plan, saving, context);
    for BrokenProblem { name, error } in workspace.broken {
        summary.untried.push(Untried { name, reason: error.cause });
        summary.has_errors = true;
    }
    Ok(Outcome::StressSeveral(summary))
}

/// Why a problem cannot be stressed, as far as can be told without building anything.
pub fn why_unstressable(problem: &Problem) -> Option<&'static str> {
    if problem.solutions.is_empty() {
        Some("no solutions")
    } else if problem.spec.declaration.is_none() && problem.jury.generator.is_none() {
        Some("nothing says what an input looks like")
    } else {
        None
    }
}

/// With the name of one solution as `own`, the others are there only to be compared with it.
fn stress_problem(
    own: Option<&str>,
    problem: &Problem,
    judge: &Judge,
    plan: Plan,
    saving: Option<Saving>,
    context: &Context,
) -> Result<StressReport> {
    subject::require_solutions(problem)?;
    let trial = Trial::new(judge, problem)?;
    let inputs = match plan.is_one_of_many {
        true => Inputs::new(&trial)?,
        false => subject::inputs(&trial, context)?,
    };
    let panel = Panel::build(&trial)?;
    let mut left_out = panel.left_out();
    left_out.retain(|it| own.is_none_or(|own| it.solution == own));
    if own.is_some() && !left_out.is_empty() {
        bail!(Diagnostic::new(
            "the solution could not be run",
            "Correct it, or see `thumbwar doctor` for the toolchains."
        ));
    }
    panel.oracle()?;
    subject::require_entrants(&panel)?;
    if panel.entrants.iter().all(|entrant| entrant.program.has_unsized_result()) {
        bail!(Diagnostic::new(
            "a C function does not tell the length of its array, so there is nothing to compare",
            "Add a solution in another language, or a C program."
        ));
    }

    let name = &problem.identity.name;
    let contest = Contest { panel: &panel, inputs, plan };
    let started = Instant::now();
    let search = search(&contest)?;
    for weakness in weaknesses(&contest, &search) {
        let is_unplaced = plan.is_one_of_many && weakness.place.is_empty();
        context.warn(if is_unplaced { weakness.placed(name) } else { weakness });
    }

    let mut assumed = contest.inputs.assumed.clone();
    if search.failures.iter().any(|failure| contest.may_be_misread(failure)) {
        assumed.push("the layout of stdin, which no case confirms".into());
    }
    let (survivors, flaky) = survivors(&panel, &search);
    let mut report = StressReport {
        format: FORMAT,
        name: name.clone(),
        seed: plan.seed,
        runs: search.runs,
        distinct: search.inputs.len(),
        invalid: search.tally.invalid.len(),
        invalid_example: search.tally.invalid.iter().min_by_key(|it| (it.len(), *it)).cloned(),
        seconds: started.elapsed().as_millis() as f64 / 1000.0,
        size: search.reached(),
        max_size: contest.max_size(),
        exhaustive: search.ending == SearchEnd::Exhausted && search.too_large.is_none(),
        reference: panel.reference().map(|it| it.solution.name.clone()),
        left_out,
        unread: problem.spec.unread.clone(),
        assumed,
        survivors,
        checked_by: checked_by(&panel, &search),
        flaky,
        ..StressReport::default()
    };
    findings::record(&panel, &search, own, saving, &mut report, context)?;
    report.is_interrupted = context.cancel.is_cancelled();
    Ok(report)
}

/// The solutions with nothing against them, and those whose failures did not come back.
fn survivors(panel: &Panel, search: &Search) -> (Vec<String>, Vec<String>) {
    let (mut labels, mut flaky) = (Vec::new(), Vec::new());
    for (who, entrant) in panel.entrants.iter().enumerate() {
        let is_named =
            |it: &Failure| it.entrant == who || (it.is_disagreement() && it.leader() == Some(who));
        let is_only_the_oracle = entrant.is_reference && panel.entrants.len() > 1;
        if !is_only_the_oracle && !search.failures.iter().any(is_named) {
            let list = if search.tally.unconfirmed[who] > 0 { &mut flaky } else { &mut labels };
            list.push(entrant.solution.label.clone());
        }
    }
    (labels, flaky)
}

fn checked_by(panel: &Panel, search: &Search) -> CheckedBy {
    match panel.reference() {
        _ if search.ending == SearchEnd::ReferenceFailed => CheckedBy::FailedReference,
        _ if panel.trial.problem.jury.interactor.is_some() => CheckedBy::Interactor,
        _ if panel.entrants.len() == 1 => CheckedBy::Nothing,
        Some(reference) => CheckedBy::Reference(reference.solution.label.clone()),
        None => CheckedBy::Peers,
    }
}

/// What made the search weaker than it looks.
fn weaknesses(contest: &Contest, search: &Search) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    if let Some((size, cap)) = search.too_large {
        let [size, cap] = [size, cap].map(units::grouped);
        let cause = format!(
            "the reference goes over a limit at size {size}, so later inputs were kept to size {cap}"
        );
        let step = "To test larger ones, name a faster solution with --reference.";
        all.push(Diagnostic::new(cause, step));
    }
    // One input for each size, or fewer, is what a generator gives if the seed changes nothing.
    let distinct = search.inputs.len();
    let ignores_seed = distinct <= search.sizes.len() && distinct < search.runs;
    if let Some(path) = contest.inputs.generator().filter(|_| ignores_seed) {
        let (runs, distinct) = (count(search.runs, "run"), count(distinct, "distinct input"));
        let cause = format!("{runs} of the generator gave only {distinct}");
        all.push(Diagnostic::at(path, cause, "Seed its random numbers with its first argument."));
    }
    if let Some((rejected, why)) = search.rejected.as_ref().filter(|it| it.0 > search.runs / 20) {
        let cause = format!("{} turned out invalid and went untried", count(*rejected, "input"));
        all.push(Diagnostic::from(cause).with_evidence(format!("The first: {why}")));
    }
    let unconfirmed = contest.entrants.iter().zip(&search.tally.unconfirmed);
    for (entrant, &failures) in unconfirmed.filter(|it| *it.1 > 0) {
        let (name, inputs) = (&entrant.solution.name, count(failures, "input"));
        let cause = format!("{name} failed on {inputs} that it then passed in a fresh process");
        let step = "Look for randomness or uninitialised memory, in it or in the reference.";
        all.push(Diagnostic::new(cause, step));
    }
    all
}
