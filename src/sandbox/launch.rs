//! Starting the process: its descriptors, resource limits and confinement.

use super::platform::Platform;
use super::{Budget, Command};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::time::Instant;

/// A running process, which leads its own group.
pub struct Child {
    pub pid: Pid,
    pub started: Instant,
    pub stdout: File,
    pub stderr: PipeReader,
}

/// `streams` is stdin, stdout, and what the process gets as descriptors 3 and 4.
pub fn start(
    command: &Command,
    budget: &Budget,
    streams: Vec<OwnedFd>,
    scratch: &Path,
    platform: &mut dyn Platform,
) -> io::Result<Child> {
    let mut streams = streams.into_iter();
    let (Some((program, arguments)), Some(stdin), Some(stdout)) =
        (command.argv.split_first(), streams.next(), streams.next())
    else {
        return Err(io::Error::other("the command is empty"));
    };
    let extra: Vec<OwnedFd> = streams.collect();
    let (stderr, stderr_writer) = io::pipe()?;
    let mut confine = platform.confinement(&command.access)?;
    let limits = [
        (Resource::Stack, budget.stack),
        // One byte over, so that the size alone shows that the limit was passed.
        (Resource::Fsize, budget.output.saturating_add(1)),
        // Only a backstop, for the case that the helper is killed too.
        (Resource::Cpu, budget.cpu.as_secs() + 2),
        (Resource::Core, 0),
    ];

    let mut process = std::process::Command::new(program);
    process
        .args(arguments)
        .env_clear()
        .envs([("HOME", scratch), ("TMPDIR", scratch)])
        .envs(command.env.iter().map(|(name, value)| (name, value)))
        .current_dir(command.dir.as_deref().unwrap_or(scratch))
        .process_group(0)
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr_writer);
    let before_exec = move || {
        for (source, target) in extra.iter().zip(3..) {
            // SAFETY: the helper keeps 3 and 4 for this, so no descriptor in use is replaced.
            if unsafe { libc::dup2(source.as_raw_fd(), target) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        for (resource, wanted) in limits {
            let limit =
                Some(getrlimit(resource).maximum.map_or(wanted, |maximum| maximum.min(wanted)));
            match setrlimit(resource, Rlimit { current: limit, maximum: limit }) {
                // macOS refuses some stack sizes; there the linker sets the size.
                Err(_) if resource == Resource::Stack && cfg!(target_os = "macos") => {}
                other => other?,
            }
        }
        confine()
    };
    // SAFETY: the helper has one thread, so the forked child may run any code, and may allocate.
    unsafe { process.pre_exec(before_exec) };

    let started = Instant::now();
    let pid = Pid::from_child(&process.spawn()?);
    Ok(Child { pid, started, stdout: stdout.into(), stderr })
}
