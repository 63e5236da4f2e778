//! The runner for Windows. Each run is a Job Object, which holds its whole process tree. Nothing
//! here confines files or the network.

mod console;
mod ending;
mod job_object;
mod launch;
mod newlines;
mod watch;

use super::job::{REPLY_VARIABLE, REQUEST_VARIABLE};
use super::{Cancel, Finished, Job, Runner, Stop, Streams, folder, promises};
use crate::model::doctor::Protection;
use crate::system::{anonymous_file, contents, patiently};
use anyhow::{Context, Result};
use job_object::JobObject;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;

pub use console::on_interrupt;
pub use launch::path_for_tools;

/// Tells a driver of a file that holds the same as stdin, to open in place of `/dev/stdin`.
const STDIN_VARIABLE: &str = "TW_STDIN";

/// Holds the judge itself, and so every process from its first moment: one that is not yet in its
/// own job dies with the judge too.
static EVERYTHING: LazyLock<Option<JobObject>> = LazyLock::new(|| JobObject::around_self().ok());

pub struct Sandbox {
    confined: bool,
}

impl Sandbox {
    pub fn new(confined: bool, _portable: bool, _hidden: &[PathBuf]) -> Self {
        console::forbid_error_dialogs();
        if let Some(everything) = &*EVERYTHING {
            everything.end_with_judge(true);
        }
        Self { confined }
    }

    /// What this system can enforce.
    pub fn protections(&self) -> Vec<Protection> {
        promises::protections([None, None, None, Some("Job Object")])
    }
}

impl Drop for Sandbox {
    /// What the judge starts for the user, such as a browser, may outlive it.
    fn drop(&mut self) {
        if let Some(everything) = &*EVERYTHING {
            everything.end_with_judge(false);
        }
    }
}

impl Runner for Sandbox {
    fn run(&self, job: Job, cancel: &Cancel) -> Result<Finished> {
        cancel.check()?;
        let place = RunFolder::create().with_context(folder::no_room)?;
        let scratch = place.scratch();
        let written = anonymous_file()?;
        let (stdin, stdout): (Stdio, Stdio) = match &job.streams {
            Streams::Stdin(stdin) => {
                folder::put(&scratch, folder::USUAL_INPUT, stdin).with_context(folder::no_room)?;
                (stdin.try_clone()?.into(), written.try_clone()?.into())
            }
            Streams::Pipes { stdin, stdout } => {
                (stdin.try_clone()?.into(), stdout.try_clone()?.into())
            }
        };
        let mut command = folder::furnish(&scratch, &job)?;
        let mut tell = |variable: &str, path: PathBuf| {
            command.env.push((variable.into(), path.display().to_string()));
        };
        let has_own_input = job.files.iter().any(|(name, _)| name == folder::USUAL_INPUT);
        if matches!(job.streams, Streams::Stdin(_)) && !has_own_input {
            tell(STDIN_VARIABLE, scratch.join(folder::USUAL_INPUT));
        }
        let mut reply = None;
        if let Some(request) = job.request {
            let (requests, replies) = (place.0.join("request"), place.0.join("reply"));
            fs::write(&requests, request).with_context(folder::no_room)?;
            File::create(&replies).with_context(folder::no_room)?;
            reply = Some(patiently(|| File::open(&replies))?);
            tell(REQUEST_VARIABLE, requests);
            tell(REPLY_VARIABLE, replies);
        }

        let program = command.argv.first().context("the command is empty")?;
        let running = launch::start(&command, &job.budget, [stdin, stdout], &scratch)
            .with_context(|| format!("cannot run {program}"))?;
        let outputs: Vec<&File> = reply.iter().chain([&written]).collect();
        let mut execution = watch::watch(running, &job.budget, &scratch, &outputs, cancel)?;

        let most = job.budget.output.saturating_add(1);
        let stdout = newlines::as_on_linux(&written, most)?;
        let reply = reply.map(|reply| contents(&reply, most)).transpose()?.unwrap_or_default();
        if stdout.metadata()?.len().max(reply.len() as u64) >= most {
            execution.stopped.get_or_insert(Stop::Output);
        }
        // These are copies, so the folder can go.
        let copy = |(name, file)| anyhow::Ok((name, newlines::as_on_linux(&file, most)?));
        let files = folder::collect(&scratch, job.wanted).into_iter().map(copy);
        Ok(Finished { execution, stdout, reply, files: files.collect::<Result<_>>()? })
    }

    fn is_confined(&self) -> bool {
        self.confined
    }
}

/// One run's temporary folder, which holds its scratch folder and a driver's channels.
struct RunFolder(PathBuf);

impl RunFolder {
    fn create() -> std::io::Result<Self> {
        let made = tempfile::Builder::new().prefix("thumbwar-").tempdir()?.keep();
        let place = Self(path_for_tools(&made));
        fs::create_dir(place.scratch())?;
        Ok(place)
    }

    fn scratch(&self) -> PathBuf {
        Path::join(&self.0, "scratch")
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        let _ = patiently(|| fs::remove_dir_all(&self.0));
    }
}
