//! `judge`: every solution on every case.

mod changed;
mod digests;
mod recall;
mod shard;
pub mod watch;

use super::{Context, Options, brief};
use crate::judge::Scope;
use crate::model::Diagnostic;
use crate::model::report::{Report, Shard};
use crate::text;
use crate::workspace::{Problem, Query, Workspace, is_archive};
use anyhow::{Result, bail};
use std::path::PathBuf;

pub struct Request {
    /// Each is `cases/`, a problem, a case or a package. None means `cases/`.
    pub paths: Vec<PathBuf>,
    /// Names or globs of cases. None means all.
    pub cases: Vec<String>,
    pub options: Options,
    pub fail_fast: bool,
    pub strict: bool,
    /// Only what has been touched since this commit.
    pub changed: Option<String>,
    pub shard: Option<Shard>,
    /// List what is left out, and do not only count it.
    pub verbose: bool,
}

pub fn judge(request: &Request, context: &Context) -> Result<Report> {
    // 1. Find the problems, each with its cases and solutions.
    let workspace = load(request, context)?;
    // 2. Decide which runs are this machine's. Without a shard, they all are.
    let share = request.shard.map(|shard| shard.select(&workspace.problems));
    let wanted = |p: usize, s: usize, c: usize| share.as_ref().is_none_or(|share| share[p][s][c]);
    // 3. Build, run and rule. Each result goes out as an event, and then into the report.
    let judge = request.options.make_judge(&workspace, context)?;
    let report = judge.run_matrix(&workspace.problems, &request.scope(&wanted))?;
    with_broken(report, &workspace, request, context)
}

/// Adds the problems that could not be loaded, and tells of all that could not be judged.
fn with_broken(
    report: Report,
    workspace: &Workspace,
    request: &Request,
    context: &Context,
) -> Result<Report> {
    let report = report.with_broken(workspace.broken.clone());
    if report.problems.is_empty() && !report.broken.is_empty() {
        bail!(brief::nothing_left(&report.broken, request.verbose));
    }
    context.report_broken(&report.broken, request.verbose);
    Ok(report)
}

impl Request {
    fn scope<'a>(&self, wanted: &'a (dyn Fn(usize, usize, usize) -> bool + Sync)) -> Scope<'a> {
        let Self { shard, fail_fast, strict, .. } = *self;
        Scope { wanted, shard, fail_fast, strict, most_timeouts: None }
    }

    fn query(&self) -> Query {
        Query { paths: self.paths.clone(), ..Query::default() }
    }

    fn refuse_archives(&self) -> Result<()> {
        if let Some(archive) = self.paths.iter().find(|path| is_archive(path)) {
            bail!(Diagnostic::at(
                archive,
                "--watch and --changed cannot see into an archive",
                "Unpack it, and give the folder."
            ));
        }
        Ok(())
    }
}

/// The workspace, with only the problems and solutions that are to be judged.
fn load(request: &Request, context: &Context) -> Result<Workspace> {
    if request.changed.is_some() {
        request.refuse_archives()?;
    }
    let mut workspace =
        request.options.load(request.query(), &request.cases, request.verbose, context)?;
    warn_of_unmatched(&workspace, request.verbose, context);

    let gaps = unjudgeable(&workspace, request.verbose);
    let is_untested = |problem: &Problem| problem.cases.is_empty() && !problem.solutions.is_empty();
    let fails_strict = request.strict && workspace.problems.iter().any(is_untested);
    workspace.problems.retain(|problem| !problem.cases.is_empty() && !problem.solutions.is_empty());
    if workspace.problems.is_empty() || fails_strict {
        context.report_broken(&workspace.broken, request.verbose);
        bail!(Diagnostic::joined(gaps));
    }
    gaps.into_iter().for_each(|gap| context.warn(gap));

    if let Some(commit) = &request.changed {
        changed::retain_changed(&mut workspace, commit)?;
        if workspace.problems.is_empty() {
            context.note(format!("No solution or problem has changed since {commit}."));
        }
    }
    Ok(workspace)
}

fn warn_of_unmatched(workspace: &Workspace, verbose: bool, context: &Context) {
    let paths: Vec<String> = workspace.unmatched.iter().map(|it| text::slashed(it)).collect();
    let Some(first) = paths.first() else { return };
    let (files, folder) =
        (text::count(paths.len(), "source file"), workspace.solutions_dir.display());
    let warning = Diagnostic::from(format!("{files} in {folder} matched no problem"));
    context.warn(match verbose {
        true => warning.with_evidence(paths.join("\n")),
        false => warning.or_step(format!("The first is {first}; --verbose lists them.")),
    });
}

/// Why each problem that has no cases or no solutions cannot be judged.
fn unjudgeable(workspace: &Workspace, verbose: bool) -> Vec<Diagnostic> {
    let solutions = workspace.solutions_dir.display();
    let (mut gaps, mut unsolved) = (Vec::new(), Vec::new());
    for problem in &workspace.problems {
        let dir = problem.dir();
        if problem.cases.is_empty() {
            gaps.push(Diagnostic::at(
                dir,
                "there are no cases",
                "Add a pair of files there, like 1.in and 1.out.",
            ));
        } else if problem.solutions.is_empty() {
            let own = if problem.dir() == workspace.cases_dir {
                String::new()
            } else {
                format!("/{}", problem.identity.name)
            };
            unsolved.push(Diagnostic::at(
                dir,
                format!("there are no solutions in {solutions}"),
                format!("Add a source file to {solutions}{own}/."),
            ));
        }
    }
    if unsolved.len() > 1 && !verbose {
        // Folders such as `small/` and `large/` pass for problems.
        let is_bare = |problem: &Problem| {
            problem.solutions.is_empty() && !Problem::is_configured(problem.dir())
        };
        let groups = match workspace.problems.iter().all(is_bare) {
            true => " If they are all one problem, add an empty problem.toml beside them.",
            false => "",
        };
        let cause =
            format!("{} have no solutions in {solutions}", text::count(unsolved.len(), "problem"));
        unsolved = vec![Diagnostic::new(
            cause,
            format!("Each needs a folder of its name there; --verbose lists them.{groups}"),
        )];
    }
    let total = format!("{} have no cases", text::count(gaps.len(), "problem"));
    [brief::shortened(gaps, total, verbose), unsolved].concat()
}
