//! Running one process under limits. Nothing here knows about verdicts, and all `unsafe` is here.
//!
//! The rest of the judge sees only [`Runner`]: it is given a [`Job`], and says how that ended.
//! [`Sandbox`] is this system's runner, and tests can put another in its place.
#![allow(unsafe_code)]

mod cancel;
mod execution;
mod folder;
mod job;
mod meter;
mod promises;
mod tail;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as native;
#[cfg(windows)]
use windows as native;

pub use cancel::{Cancel, Cancelled};
pub use execution::{Execution, Exit, MAX_PROCESSES, Stop};
pub use folder::USUAL_INPUT;
pub use job::{
    Access, Argument, Budget, Command, Finished, Job, REPLY_VARIABLE, REQUEST_VARIABLE, Role,
    Streams,
};
pub use native::{Sandbox, path_for_tools};
#[cfg(unix)]
pub use unix::supervisor;

pub trait Runner: Send + Sync {
    /// An error is never the process's own doing: it could not be started, or was cancelled.
    fn run(&self, job: Job, cancel: &Cancel) -> anyhow::Result<Finished>;

    /// Whether it tries to keep processes from the user's files and the network.
    fn is_confined(&self) -> bool;
}
