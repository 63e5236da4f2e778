//! How a process ended, and what it used.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How many processes a run may have at once.
pub const MAX_PROCESSES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    /// The system ended it, for this reason: `SIGFPE (division by zero)`.
    Killed(String),
}

/// Why the runner ended a run.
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
    /// Of a process that nothing measured.
    pub fn unmeasured(exit: Exit) -> Self {
        let (cpu, wall) = (Duration::ZERO, Duration::ZERO);
        Self { exit, stopped: None, cpu, wall, peak_kib: 0, stderr: String::new() }
    }

    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Code(0) && self.stopped.is_none()
    }

    /// How it ended, as the rest of a sentence.
    pub fn ending(&self) -> String {
        match (self.stopped, &self.exit) {
            (Some(Stop::Cpu | Stop::Wall), _) => "ran out of time".into(),
            (Some(Stop::Memory), _) => "ran out of memory".into(),
            (Some(Stop::Output), _) => "wrote too much output".into(),
            (Some(Stop::Scratch), _) => "wrote too much to its scratch folder".into(),
            (Some(Stop::Processes), _) => format!("started more than {MAX_PROCESSES} processes"),
            (None, Exit::Code(status)) => format!("exited with status {status}"),
            (None, Exit::Killed(reason)) => format!("was killed by {reason}"),
        }
    }
}
