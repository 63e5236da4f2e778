//! What the commands that run solutions share: their flags, and getting from those to a judge.

use super::Console;
use crate::build::{Builder, Cache};
use crate::judge::{Event, Judge};
use crate::model::{KIB, MIB};
use crate::sandbox::{Cancel, Sandbox};
use crate::text::{self, units};
use crate::workspace::{Problem, Query, Selection, Workspace};
use anyhow::{Result, anyhow, bail};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_CACHE_BOUND: u64 = 2 * KIB * MIB;

#[derive(Clone, clap::Args)]
pub struct Flags {
    /// Take the solutions from this folder, such as a group's repository
    #[arg(long, value_name = "DIR")]
    pub solutions: Option<PathBuf>,
    /// Only these solutions: a name, with or without its extension, or a glob (repeatable)
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub only: Vec<String>,
    /// How many runs at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroU16>,
    /// CPU time for each run, the same for every language, like 500ms
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    pub time_limit: Option<Duration>,
    /// Memory for each run, like 256MiB
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    pub memory_limit: Option<u64>,
    /// Output for each run, like 8MiB
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    pub output_limit: Option<u64>,
    /// Let solutions and compilers reach your files and the network
    #[arg(long)]
    pub no_sandbox: bool,
}

impl Flags {
    /// The problems at `paths`, narrowed by `--only` and by `cases`, under the limit flags.
    pub fn load(
        &self,
        paths: &[PathBuf],
        cases: &[String],
        console: &Console,
    ) -> Result<Workspace> {
        let mut workspace =
            Workspace::load(&Query { paths: paths.to_vec(), solutions: self.solutions.clone() })?;
        workspace.warnings.iter().for_each(|warning| console.warn(warning));
        Selection { solutions: self.only.clone(), cases: cases.to_vec() }
            .apply(&mut workspace.problems)?;
        for problem in &mut workspace.problems {
            problem.timing.take_if(|_| self.time_limit.is_some());
            problem.exact_time |= self.time_limit.is_some();
            problem.limits.time = self.time_limit.unwrap_or(problem.limits.time);
            problem.limits.memory = self.memory_limit.unwrap_or(problem.limits.memory);
            problem.limits.output = self.output_limit.unwrap_or(problem.limits.output);
        }
        Ok(workspace)
    }

    /// For commands that take one PROBLEM, which may have no cases or solutions yet.
    pub fn open_one(&self, problem: &Path, console: &Console) -> Result<(Problem, Judge)> {
        let mut workspace = self.load(&[problem.to_owned()], &[], console)?;
        if let [first, _, ..] = &workspace.problems[..] {
            let count = text::count(workspace.problems.len(), "problem");
            bail!(
                "{}: this holds {count}\nName one, such as {}.",
                problem.display(),
                first.dir.display()
            );
        }
        let judge = self.judge(&workspace, Cancel::on_interrupt()?, console)?;
        let mut problem = workspace.problems.remove(0);
        judge.derive_time_limit(&mut problem, &progress(console))?;
        Ok((problem, judge))
    }

    pub fn judge(&self, workspace: &Workspace, cancel: Cancel, console: &Console) -> Result<Judge> {
        let cache = open_cache()?;
        let own = [&workspace.cases_dir, &workspace.solutions_dir].into_iter().cloned();
        let problems = workspace.problems.iter().map(|problem| problem.dir.clone());
        let hidden: Vec<PathBuf> = own
            .chain(problems)
            .chain(std::env::home_dir())
            .chain([cache.root().to_owned()])
            .collect();
        let sandbox = Arc::new(sandbox(!self.no_sandbox, &hidden));
        warn_of_missing_protections(&sandbox, &cache, console);
        let builder = Builder::new(
            cache,
            workspace.settings.languages.clone(),
            sandbox.clone(),
            cancel.clone(),
        );
        Judge::new(
            builder,
            sandbox,
            cancel,
            self.jobs.or(workspace.settings.jobs).map(|jobs| usize::from(jobs.get()).min(256)),
        )
    }
}

pub fn open_cache() -> Result<Cache> {
    let bound = match std::env::var("THUMBWAR_CACHE_SIZE") {
        Ok(size) => {
            units::parse_bytes(&size).map_err(|why| anyhow!("THUMBWAR_CACHE_SIZE: {why}"))?
        }
        Err(_) => DEFAULT_CACHE_BOUND,
    };
    Cache::open(&Cache::default_root(), bound)
}

/// `THUMBWAR_RUNNER=portable` makes Linux take the path of other systems.
pub fn sandbox(confined: bool, hidden: &[PathBuf]) -> Sandbox {
    Sandbox::new(
        confined,
        std::env::var_os("THUMBWAR_RUNNER").is_some_and(|runner| runner == "portable"),
        hidden,
    )
}

/// Once for each cache, since nothing that the user does next will change it.
fn warn_of_missing_protections(sandbox: &Sandbox, cache: &Cache, console: &Console) {
    let missing: Vec<&str> = sandbox
        .protections()
        .iter()
        .filter(|each| each.by.is_none())
        .map(|each| each.name)
        .collect();
    let key = Cache::key(missing.iter().map(|name| name.as_bytes()));
    if sandbox.is_confined() && !missing.is_empty() && cache.note::<bool>(&key).is_none() {
        let missing = missing.join(", ");
        console.warn(&format!("this system lacks some protections: {missing}\nRun only code that you trust; `thumbwar doctor` has details."));
        cache.keep_note(&key, &true);
    }
}

/// Shows the judge's events on a progress bar, which goes when the result is dropped.
pub fn progress(console: &Console) -> impl Fn(Event) + Sync {
    let bar = console.progress();
    move |event| {
        let (stage, total) = match event {
            Event::Step => return bar.inc(1),
            Event::Note(note) => return bar.suspend(|| console.note(&note)),
            Event::Warning(warning) => return bar.suspend(|| console.warn(&warning)),
            Event::Timing(total) => ("timing  ", total),
            Event::Building(total) => ("building", total),
            Event::Running(total) => ("judging ", total),
        };
        bar.update(|state| {
            state.set_len(total as u64);
            state.set_pos(0);
        });
        bar.set_message(stage);
    }
}
