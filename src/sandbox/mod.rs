//! Running one process under limits. Nothing here knows about verdicts, and all `unsafe` is here.
//!
//! Each run is started by a small helper process (this executable, see [`helper`]), because a
//! child inherits its parent's peak memory and a large parent is slow to fork. The helper also
//! outlives a killed judge for long enough to take its processes down.
#![allow(unsafe_code)]

mod cancel;
mod channel;
pub mod helper;
mod image;
mod launch;
mod platform;
mod runner;
mod scratch;
mod supervise;
mod tail;

pub use cancel::{Cancel, Cancelled};
pub use platform::{Protection, anonymous_file};
pub use runner::{Lease, Sandbox, Streams};

use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::time::Duration;

/// How many processes a run may have at once.
pub const MAX_PROCESSES: usize = 64;

/// A process to start. The environment is `env` and nothing more, besides `HOME` and `TMPDIR`,
/// which name the scratch folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budget {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    /// For stdout, and for each other file.
    pub output: u64,
    pub scratch: u64,
}

/// Whose code a process runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Solution,
    /// A compiler, which has to set the permissions of what it writes.
    Compiler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

/// Why the helper ended a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    Scratch,
    Processes,
}

/// What happened, with no verdict. The figures cover the whole process tree.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Execution {
    pub exit: Exit,
    pub stopped: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_kib: u64,
    /// The start and the end of stderr.
    pub stderr: String,
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Code(0) && self.stopped.is_none()
    }

    /// How it ended, as the rest of a sentence.
    pub fn ending(&self) -> String {
        match (self.stopped, self.exit) {
            (Some(Stop::Cpu | Stop::Wall), _) => "ran out of time".into(),
            (Some(Stop::Memory), _) => "ran out of memory".into(),
            (Some(Stop::Output), _) => "wrote too much output".into(),
            (Some(Stop::Scratch), _) => "wrote too much to its scratch folder".into(),
            (Some(Stop::Processes), _) => format!("started more than {MAX_PROCESSES} processes"),
            (None, Exit::Code(status)) => format!("exited with status {status}"),
            (None, Exit::Signal(signal)) => {
                let name = signal_hook::low_level::signal_name(signal);
                let hint = match signal {
                    libc::SIGSEGV | libc::SIGBUS => " (invalid memory access)",
                    libc::SIGFPE => " (division by zero)",
                    libc::SIGABRT => " (aborted)",
                    libc::SIGILL | libc::SIGTRAP => {
                        " (illegal instruction, often a missing return)"
                    }
                    _ => "",
                };
                format!(
                    "was killed by {}{hint}",
                    name.map_or(format!("signal {signal}"), str::to_owned)
                )
            }
        }
    }
}

/// Up to `limit` bytes from the start of a file that a process wrote.
pub fn contents(mut file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
