//! From a request to a workspace and a judge. Every command that runs solutions starts here.

use super::{Context, brief, own_files};
use crate::build::{Builder, Cache};
use crate::judge::{Judge, LimitOverrides};
use crate::model::{Diagnostic, Key};
use crate::sandbox::{Runner, Sandbox};
use crate::workspace::{Query, Selection, Settings, Workspace};
use anyhow::{Result, bail};
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::Arc;

/// Which solutions to run, and how.
#[derive(Clone)]
pub struct Options {
    /// In place of the workspace's own `solutions/`.
    pub solutions: Option<PathBuf>,
    /// Names or globs of solutions. None means all.
    pub only: Vec<String>,
    /// The problem of the solutions that are given as files.
    pub problem_of_files: Option<PathBuf>,
    pub jobs: Option<NonZeroU16>,
    pub limits: LimitOverrides,
    pub is_confined: bool,
}

impl Options {
    /// The problems that `query` means, narrowed to the chosen solutions and to `cases`. It fails
    /// if all of them are broken; if only some are, the caller reports `Workspace::broken`.
    /// Many warnings or errors are only counted, unless `verbose` is set.
    pub(super) fn load(
        &self,
        query: Query,
        cases: &[String],
        verbose: bool,
        context: &Context,
    ) -> Result<Workspace> {
        let query = Query { solutions: self.solutions.clone(), ..query };
        let mut workspace = own_files::load(&query, self.problem_of_files.as_ref(), context)?;
        context.warn_of_all(std::mem::take(&mut workspace.warnings), verbose);
        if workspace.problems.is_empty() {
            bail!(brief::nothing_left(&workspace.broken, verbose));
        }
        let selection = Selection { solutions: self.only.clone(), cases: cases.to_vec() };
        // What a selection cannot find may well be in a broken problem.
        workspace.problems = (selection.apply(workspace.problems))
            .inspect_err(|_| context.report_broken(&workspace.broken, verbose))?;
        Ok(workspace)
    }

    /// A judge whose solutions can see neither the workspace nor the user's home.
    pub(super) fn make_judge(&self, workspace: &Workspace, context: &Context) -> Result<Judge> {
        let mut hidden = vec![workspace.cases_dir.clone(), workspace.solutions_dir.clone()];
        hidden.extend(workspace.problems.iter().map(|problem| problem.dir().to_owned()));
        self.make_judge_hiding(hidden, &workspace.settings, context)
    }

    /// The same with no workspace: solutions can see neither `hidden` nor the user's home.
    pub(super) fn make_judge_hiding(
        &self,
        mut hidden: Vec<PathBuf>,
        settings: &Settings,
        context: &Context,
    ) -> Result<Judge> {
        let cache = Cache::open_default()?;
        hidden.push(cache.root().into());
        hidden.extend(std::env::home_dir());
        let sandbox = sandbox(self.is_confined, &hidden);
        warn_of_missing_protections(&sandbox, &cache, context);

        let languages = settings.languages.clone();
        let builder = Builder::new(cache, languages, Arc::new(sandbox), context.cancel.clone());
        let jobs = self.jobs.or(settings.jobs).map(|jobs| usize::from(jobs.get()).min(256));
        Judge::new(builder, jobs, self.limits, context.events.clone())
    }
}

/// `THUMBWAR_RUNNER=portable` makes Linux take the path of other systems.
pub fn sandbox(is_confined: bool, hidden: &[PathBuf]) -> Sandbox {
    let is_portable = std::env::var_os("THUMBWAR_RUNNER").is_some_and(|it| it == "portable");
    Sandbox::new(is_confined, is_portable, hidden)
}

/// Once for each cache, since nothing that the user does next will change it.
fn warn_of_missing_protections(sandbox: &Sandbox, cache: &Cache, context: &Context) {
    let protections = sandbox.protections();
    let missing: Vec<&str> =
        protections.iter().filter(|it| it.by.is_none()).map(|it| it.name).collect();
    let key = Key::of(&missing);
    if sandbox.is_confined() && !missing.is_empty() && cache.load::<bool>(key).is_none() {
        context.warn(Diagnostic::new(
            format!("this system lacks some protections: {}", missing.join(", ")),
            "Run only code that you trust; `thumbwar doctor` has details.",
        ));
        cache.store(key, &true);
    }
}
