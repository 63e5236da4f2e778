//! `stress`: finding an input on which a solution fails, and keeping it as a case.

mod findings;
mod several;

use super::{Context, Options, Subject, subject};
use crate::judge::{Judge, Panel, Trial};
use crate::model::report::{BrokenProblem, FORMAT};
use crate::model::stress::{CheckedBy, StressReport, Survivors, Untried};
use crate::model::{Diagnostic, Outcome};
use crate::stress::{self, Contest, Ending, Failure, Inputs, Search, search};
use crate::text::{self, units};
use crate::workspace::{Problem, Query};
use anyhow::{Result, bail};
use findings::Recorder;
pub use several::stress_each;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// How long one finding may be shrunk: for a problem by itself, and for one of many.
const SHRINK_TIME: Duration = Duration::from_secs(30);
const BRIEF_SHRINK_TIME: Duration = Duration::from_secs(5);
/// How many other solutions one file is compared with, where there is no reference.
const MOST_PEERS: usize = 6;

pub struct Request {
    /// Folders or names. None means every problem.
    pub problems: Vec<PathBuf>,
    /// In place of the reference that problem.toml names.
    pub reference: Option<String>,
    pub options: Options,
    pub plan: Plan,
}

/// How to search.
#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    pub runs: Option<usize>,
    pub time: Option<Duration>,
    /// The size of the largest inputs; by default, the largest allowed.
    pub size: Option<usize>,
    pub saving: Option<Saving>,
    pub is_cold: bool,
    /// Other problems wait, so shrinking is brief, and progress and warnings name the problem.
    pub is_one_of_many: bool,
}

/// Findings are kept as cases.
#[derive(Clone, Copy)]
pub struct Saving {
    /// Even those of a problem with unread limits.
    pub keeps_doubtful: bool,
    /// With no reference, a clear majority's answer becomes the expected one.
    pub trusts_majority: bool,
}

impl Plan {
    /// For one of many problems, which has `time` to itself. Nothing is saved.
    pub fn shared(time: Duration) -> Self {
        let (runs, size, saving) = (None, None, None);
        Self { seed: 1, runs, time: Some(time), size, saving, is_cold: false, is_one_of_many: true }
    }
}

pub fn stress(request: &Request, context: &Context) -> Result<Outcome> {
    let Request { problems, reference, options, plan } = request;
    if let [file] = &problems[..]
        && file.is_file()
    {
        let subject = Subject {
            problem: file.clone(),
            reference: reference.clone(),
            options: options.clone(),
        };
        let (mut problem, judge) = subject.open_for(plan.saving.is_some(), context)?;
        let mut own = None;
        if let ([only], None) = (&problem.solutions[..], &problem.reference) {
            own = Some(only.name.clone());
            problem = problem.with_peers(MOST_PEERS);
        }
        return stress_problem(own.as_deref(), &problem, &judge, plan, context)
            .map(Outcome::Stress);
    }
    let query = Query {
        paths: problems.clone(),
        reference: reference.clone(),
        will_save: plan.saving.is_some(),
        ..Query::default()
    };
    let workspace = options.load(query, &[], true, context)?;
    let judge = options.judge(&workspace, context)?;
    if let ([_], [problem], []) = (&problems[..], &workspace.problems[..], &workspace.broken[..]) {
        return stress_problem(None, problem, &judge, plan, context).map(Outcome::Stress);
    }
    context.report_broken(&workspace.broken, true);
    let mut summary = stress_each(&workspace.problems, &judge, plan, context);
    for BrokenProblem { name, error } in workspace.broken {
        summary.untried.push(Untried { name, reason: error.cause });
        summary.has_errors = true;
    }
    Ok(Outcome::StressSeveral(summary))
}

/// Why a problem cannot be stressed, as far as can be told without building anything.
pub fn obstacle(problem: &Problem) -> Option<&'static str> {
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
    plan: &Plan,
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
    if panel.entrants.iter().all(|entrant| entrant.program.needs_expected()) {
        bail!(Diagnostic::new(
            "a C function does not tell the length of its array, so there is nothing to compare",
            "Add a solution in another language, or a C program."
        ));
    }

    let name = problem.identity.name.clone();
    let options = stress::Options {
        seed: plan.seed,
        runs: plan.runs,
        time: plan.time.or(plan.runs.is_none().then_some(DEFAULT_TIME)),
        shrink_time: if plan.is_one_of_many { BRIEF_SHRINK_TIME } else { SHRINK_TIME },
        max_size: plan.size.map_or_else(|| inputs.max_size(), |size| inputs.allowed_size(size)),
    };
    let unread = problem.spec.unread.clone();
    let contest = Contest {
        panel: &panel,
        is_cold: plan.is_cold,
        is_doubtful: !unread.is_empty() || !inputs.assumed.is_empty(),
        title: plan.is_one_of_many.then_some(&name),
    };
    let started = Instant::now();
    let search = search(&contest, &inputs, &options)?;
    for weakness in weaknesses(&panel, &inputs, &search) {
        let is_unplaced = plan.is_one_of_many && weakness.place.is_empty();
        context.warn(if is_unplaced { weakness.placed(&name) } else { weakness });
    }

    let mut assumed = inputs.assumed.clone();
    if search.failures.iter().any(|failure| contest.may_be_misread(failure)) {
        assumed.push("the layout of stdin, which no case confirms".into());
    }
    let (survivors, unsteady) = survivors(&panel, &search);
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
        max_size: options.max_size,
        exhaustive: search.ending == Ending::Exhausted && search.too_large.is_none(),
        reference: panel.reference().map(|it| it.solution.name.clone()),
        findings: Vec::new(),
        disagreements: Vec::new(),
        left_out,
        unread,
        assumed,
        survivors,
        unsteady,
        is_interrupted: false,
        is_unsaved: false,
    };
    Recorder::new(&panel, &search, plan.saving, context).fill(&mut report, own)?;
    report.is_interrupted = context.cancel.is_cancelled();
    Ok(report)
}

/// The solutions with nothing against them, and those whose failures did not come back.
fn survivors(panel: &Panel, search: &Search) -> (Survivors, Vec<String>) {
    let (mut labels, mut unsteady) = (Vec::new(), Vec::new());
    for (who, entrant) in panel.entrants.iter().enumerate() {
        let is_named =
            |it: &Failure| it.entrant == who || (it.is_disagreement() && it.leader() == Some(who));
        let is_only_the_oracle = entrant.is_reference && panel.entrants.len() > 1;
        if !is_only_the_oracle && !search.failures.iter().any(is_named) {
            let list = if search.tally.unconfirmed[who] > 0 { &mut unsteady } else { &mut labels };
            list.push(entrant.solution.label.clone());
        }
    }
    let checked_by = match panel.reference() {
        _ if search.ending == Ending::ReferenceFailed => CheckedBy::FailedReference,
        _ if panel.trial.problem.jury.interactor.is_some() => CheckedBy::Interactor,
        _ if panel.entrants.len() == 1 => CheckedBy::Nothing,
        Some(reference) => CheckedBy::Reference(reference.solution.label.clone()),
        None => CheckedBy::Peers,
    };
    (Survivors { labels, checked_by }, unsteady)
}

/// What made the search weaker than it looks.
fn weaknesses(panel: &Panel, inputs: &Inputs, search: &Search) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    if let Some((size, cap)) = search.too_large {
        let [size, cap] = [size, cap].map(units::grouped);
        all.push(Diagnostic::new(format!("the reference goes over a limit at size {size}, so later inputs were kept to size {cap}"), "To test larger ones, name a faster solution with --reference."));
    }
    // One input for each size, or fewer, is what a generator gives if the seed changes nothing.
    let distinct = search.inputs.len();
    if let Some(path) =
        inputs.generator().filter(|_| distinct <= search.sizes.len() && distinct < search.runs)
    {
        let (runs, distinct) =
            (text::count(search.runs, "run"), text::count(distinct, "distinct input"));
        all.push(Diagnostic::at(
            path.display(),
            format!("{runs} of the generator gave only {distinct}"),
            "Seed its random numbers with its first argument.",
        ));
    }
    if let Some((count, why)) =
        search.rejected.as_ref().filter(|(count, _)| *count > search.runs / 20)
    {
        let cause = format!("{} turned out invalid and went untried", text::count(*count, "input"));
        all.push(Diagnostic::from(cause).with_evidence(format!("The first: {why}")));
    }
    for (entrant, &count) in
        panel.entrants.iter().zip(&search.tally.unconfirmed).filter(|it| *it.1 > 0)
    {
        all.push(Diagnostic::new(
            format!(
                "{} failed on {} that it then passed in a fresh process",
                entrant.solution.name,
                text::count(count, "input")
            ),
            "Look for randomness or uninitialised memory, in it or in the reference.",
        ));
    }
    all
}
