//! The flags that several commands share.

use super::paths;
use crate::app::{self, Options};
use crate::judge::LimitOverrides;
use crate::text::units;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Flags {
    /// Take the solutions from this folder, such as a group's repository
    #[arg(long, value_name = "DIR", value_parser = paths::one())]
    solutions: Option<PathBuf>,
    /// Only these solutions: a name, with or without its extension, or a glob (repeatable)
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    only: Vec<String>,
    /// The problem that a source file solves, where that cannot be told
    #[arg(long = "problem", value_name = "NAME", value_parser = paths::one())]
    problem_of_files: Option<PathBuf>,
    #[command(flatten)]
    running: Running,
}

/// How solutions are run.
#[derive(clap::Args)]
pub struct Running {
    /// How many runs at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// CPU time for each run, the same for every language, like 500ms
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    time_limit: Option<Duration>,
    /// Memory for each run, like 256MiB
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    memory_limit: Option<u64>,
    /// Output for each run, like 8MiB
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    output_limit: Option<u64>,
    /// Let solutions and compilers reach your files and the network
    #[arg(long)]
    no_sandbox: bool,
}

/// The one problem that `run`, `add`, `stress` and `bench` work on.
#[derive(clap::Args)]
pub struct Subject {
    /// The problem's folder or name, or one solution's file
    #[arg(value_parser = paths::one())]
    problem: PathBuf,
    /// Take the right answers from this solution [default: `reference` in problem.toml]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,
    #[command(flatten)]
    flags: Flags,
}

impl From<Flags> for Options {
    fn from(Flags { solutions, only, problem_of_files, running }: Flags) -> Self {
        Self { solutions, only, problem_of_files, ..running.into() }
    }
}

impl From<Running> for Options {
    fn from(running: Running) -> Self {
        let Running { jobs, time_limit, memory_limit, output_limit, no_sandbox } = running;
        let limits =
            LimitOverrides { time: time_limit, memory: memory_limit, output: output_limit };
        Self {
            solutions: None,
            only: Vec::new(),
            problem_of_files: None,
            jobs,
            limits,
            is_confined: !no_sandbox,
        }
    }
}

impl From<Subject> for app::Subject {
    fn from(Subject { problem, reference, flags }: Subject) -> Self {
        Self { problem, reference, options: flags.into() }
    }
}
