//! What a runner is asked to do, and what it gives back.

use super::Execution;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{PipeReader, PipeWriter};
use std::path::PathBuf;
use std::time::Duration;

/// The variables that tell a driver the paths from which to read its request, and to which to
/// append its reply.
pub const REQUEST_VARIABLE: &str = "TW_REQUEST";
pub const REPLY_VARIABLE: &str = "TW_REPLY";

/// One process to run, in a scratch folder of its own.
pub struct Job<'a> {
    #[cfg_attr(windows, allow(dead_code, reason = "only confinement depends on it"))]
    pub role: Role,
    pub command: Command,
    pub budget: Budget,
    pub streams: Streams<'a>,
    /// They follow the command's own.
    pub arguments: Vec<Argument>,
    /// What the scratch folder holds at the start, by relative name.
    pub files: Vec<(String, File)>,
    pub folders: Vec<String>,
    /// The request to a function's driver.
    pub request: Option<&'a [u8]>,
    /// The files of the scratch folder to give back, if the process leaves them.
    pub wanted: &'a [&'a str],
}

impl<'a> Job<'a> {
    pub fn new(role: Role, command: Command, budget: Budget, streams: Streams<'a>) -> Self {
        let (arguments, files, folders) = Default::default();
        Self {
            role,
            command,
            budget,
            streams,
            arguments,
            files,
            folders,
            request: None,
            wanted: &[],
        }
    }
}

pub enum Streams<'a> {
    /// The process reads this file from its start, and its stdout is kept.
    Stdin(File),
    /// The caller talks to the process, and closes these ends when it sees fit.
    Pipes { stdin: &'a PipeReader, stdout: &'a PipeWriter },
}

#[derive(Clone)]
pub enum Argument {
    Word(String),
    /// The full path of this name in the scratch folder.
    InScratch(&'static str),
}

pub struct Finished {
    pub execution: Execution,
    /// Empty if it went to a pipe.
    pub stdout: File,
    /// The reply of a function's driver.
    pub reply: Vec<u8>,
    /// Those of the wanted files that it left.
    pub files: BTreeMap<String, File>,
}

/// The environment is `env` and nothing more, besides `HOME` and `TMPDIR`, which name the scratch
/// folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub argv: Vec<String>,
    pub env: Vec<(String, String)>,
    /// The working folder; the scratch folder if absent.
    pub dir: Option<PathBuf>,
    pub access: Access,
}

/// What a process may touch besides the system's folders and its scratch folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Access {
    pub read: Vec<PathBuf>,
    pub write: Vec<PathBuf>,
}

/// The points at which a run is stopped. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    /// For stdout, and for each other file.
    pub output: u64,
    pub scratch: u64,
    /// How much of each end of stderr is kept.
    pub stderr: u64,
}

/// Whose code a process runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Solution,
    /// A compiler, which has to set the permissions of what it writes.
    Compiler,
}
