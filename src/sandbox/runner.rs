//! The judge's side: a pool of helpers, each lent for one run at a time.

use super::channel::{self, Request, Setup};
use super::{Budget, Cancel, Command, Execution, Protection, Role, helper, platform, scratch};
use anyhow::{Context, Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::borrow::Cow;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Mutex, PoisonError};

const CANCEL_POLL: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
/// A linker that runs out of disk may crash without saying why, and then delete what it wrote.
const BUILD_ROOM: u64 = 16 << 20;

pub struct Sandbox {
    confined: bool,
    portable: bool,
    hidden: Vec<PathBuf>,
    idle: Mutex<Vec<Runner>>,
}

pub struct Streams<'a> {
    pub stdin: BorrowedFd<'a>,
    pub stdout: BorrowedFd<'a>,
    /// A driver's reply and request, which become descriptors 3 and 4.
    pub driver: Option<[BorrowedFd<'a>; 2]>,
}

impl Sandbox {
    /// `hidden` folders stay closed even inside a system folder. `portable` forces the path that
    /// systems other than Linux take.
    pub fn new(confined: bool, portable: bool, hidden: &[PathBuf]) -> Self {
        let hidden = hidden.iter().filter_map(|path| path.canonicalize().ok()).collect();
        Self { confined, portable, hidden, idle: Mutex::default() }
    }

    pub fn is_confined(&self) -> bool {
        self.confined
    }

    /// What this system can enforce.
    pub fn protections(&self) -> Vec<Protection> {
        platform::protections(self.portable)
    }

    /// A helper with a clean scratch folder.
    pub fn lease(&self, role: Role) -> Result<Lease<'_>> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting =
            idle.iter().rposition(|runner| runner.role == role).map(|index| idle.remove(index));
        drop(idle);
        let runner = match waiting.filter(|runner| scratch::reset(&runner.scratch).is_ok()) {
            Some(runner) => runner,
            None => self.start(role)?,
        };
        Ok(Lease { sandbox: self, runner: Some(runner) })
    }

    fn start(&self, role: Role) -> Result<Runner> {
        let no_room = || {
            let temporary = std::env::temp_dir();
            format!(
                "cannot make a scratch folder in {} (free some space, or set TMPDIR)",
                temporary.display()
            )
        };
        let (socket, theirs) = UnixStream::pair()?;
        let scratch = scratch::create().with_context(no_room)?;
        let mut runner = Runner { role, socket, scratch, process: None };
        scratch::reset(&runner.scratch).with_context(no_room)?;
        let process = std::process::Command::new(platform::own_executable()?)
            .arg0("thumbwar")
            .arg(helper::ARGUMENT)
            .env_clear()
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of the terminal's reach, so that Ctrl-C leaves it to clean up.
            .process_group(0)
            .spawn();
        runner.process = Some(process.context("cannot start thumbwar's helper process")?);
        let setup = Setup {
            scratch: runner.scratch.clone().into(),
            role,
            portable: self.portable,
            confined: self.confined,
            hidden: self.hidden.iter().map(Into::into).collect(),
        };
        channel::send(&runner.socket, &setup, &[])?;
        let (ready, _) = channel::receive::<Result<(), String>>(&runner.socket)?;
        ready.map_err(|why| {
            anyhow!("cannot set up the sandbox: {why}\nPass --no-sandbox to judge without it.")
        })?;
        Ok(runner)
    }
}

struct Runner {
    role: Role,
    socket: UnixStream,
    scratch: PathBuf,
    process: Option<std::process::Child>,
}

impl Runner {
    fn run(&self, request: &Request, streams: &Streams, cancel: &Cancel) -> Result<Execution> {
        const LOST: &str = "thumbwar's helper process was killed";
        let descriptors: Vec<_> = [streams.stdin, streams.stdout]
            .into_iter()
            .chain(streams.driver.into_iter().flatten())
            .collect();
        cancel.check()?;
        channel::send(&self.socket, request, &descriptors).context(LOST)?;
        while !matches!(
            poll(&mut [PollFd::new(&self.socket, PollFlags::IN)], Some(&CANCEL_POLL)),
            Ok(1..)
        ) {
            cancel.check()?;
        }
        let (outcome, _) =
            channel::receive::<Result<Execution, String>>(&self.socket).context(LOST)?;
        let execution = outcome.map_err(anyhow::Error::msg)?;
        if let Some(folder) = self.full_disk(&request.command, &execution) {
            bail!(
                "{}: the disk is full (free some space, or move the cache or TMPDIR)",
                folder.display()
            );
        }
        Ok(execution)
    }

    /// A folder whose disk may be to blame for how a run ended.
    fn full_disk<'a>(&'a self, command: &'a Command, execution: &Execution) -> Option<&'a PathBuf> {
        if self.role == Role::Solution {
            return Some(&self.scratch).filter(|scratch| scratch::ran_out_of_disk(scratch));
        }
        let mut written = command.access.write.iter().chain([&self.scratch]);
        written.find(|folder| !execution.succeeded() && scratch::has_less_free(folder, BUILD_ROOM))
    }
}

impl Drop for Runner {
    /// Closing the socket makes the helper end its run, if it has one, and exit.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        if let Some(process) = &mut self.process {
            let _ = process.wait();
        }
        let _ = scratch::remove(&self.scratch);
    }
}

pub struct Lease<'a> {
    sandbox: &'a Sandbox,
    /// Absent after a failure, which ends the helper.
    runner: Option<Runner>,
}

impl Lease<'_> {
    /// Files put here before a run are there for it, and those it leaves stay until the lease ends.
    pub fn scratch(&self) -> PathBuf {
        self.runner.as_ref().map_or(Path::new("/nonexistent"), |runner| &runner.scratch).to_owned()
    }

    /// An error is never the process's own doing: it could not be started, or was cancelled.
    pub fn run(
        &mut self,
        command: &Command,
        budget: Budget,
        streams: &Streams,
        cancel: &Cancel,
    ) -> Result<Execution> {
        let runner = self.runner.take().context("the helper process has ended")?;
        let execution =
            runner.run(&Request { command: Cow::Borrowed(command), budget }, streams, cancel)?;
        self.runner = Some(runner);
        Ok(execution)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.sandbox.idle.lock().unwrap_or_else(PoisonError::into_inner).extend(self.runner.take());
    }
}
