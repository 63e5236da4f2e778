//! The judge's side of the runner: a pool of supervisors, each of which takes one job at a time.

use super::channel::{self, Launch, Setup};
use super::first_launch::Scanned;
use super::{platform, scratch, supervisor};
use crate::model::Diagnostic;
use crate::model::doctor::Protection;
use crate::sandbox::job::{REPLY_VARIABLE, REQUEST_VARIABLE};
use crate::sandbox::{
    Cancel, Command, Execution, Finished, Job, Role, Runner, Stop, Streams, folder, promises,
};
use crate::system::{anonymous_file, contents, file_holding, lock};
use anyhow::{Context, Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Mutex;

const CANCEL_POLL: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
/// A linker that runs out of disk may crash without saying why, and then delete what it wrote.
const BUILD_ROOM: u64 = 16 << 20;

pub struct Sandbox {
    confined: bool,
    portable: bool,
    hidden: Vec<PathBuf>,
    idle: Mutex<Vec<Supervisor>>,
    /// Absent on a system that scans no executables.
    scanned: Option<Scanned>,
}

impl Sandbox {
    /// `hidden` folders stay closed even inside a system folder. `portable` forces the path that
    /// systems other than Linux take.
    pub fn new(confined: bool, portable: bool, hidden: &[PathBuf]) -> Self {
        let hidden = hidden.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let scanned = cfg!(target_os = "macos").then(Scanned::default);
        Self { confined, portable, hidden, idle: Mutex::default(), scanned }
    }

    /// What this system can enforce.
    pub fn protections(&self) -> Vec<Protection> {
        promises::protections(platform::mechanisms(self.portable))
    }

    /// A supervisor with a clean scratch folder.
    fn take(&self, role: Role) -> Result<Supervisor> {
        let mut idle = lock(&self.idle);
        let waiting = idle.iter().rposition(|it| it.role == role).map(|index| idle.remove(index));
        drop(idle);
        waiting
            .filter(|it| scratch::reset(&it.scratch).is_ok())
            .map_or_else(|| self.start(role), Ok)
    }

    fn start(&self, role: Role) -> Result<Supervisor> {
        let (socket, theirs) = UnixStream::pair()?;
        let scratch = scratch::create().with_context(folder::no_room)?;
        let mut started = Supervisor { role, socket, scratch, process: None, last_request: None };
        scratch::reset(&started.scratch).with_context(folder::no_room)?;
        let process = std::process::Command::new(platform::own_executable()?)
            .arg0("thumbwar")
            .arg(supervisor::ARGUMENT)
            .env_clear()
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of the terminal's reach, so that Ctrl-C leaves it to clean up.
            .process_group(0)
            .spawn();
        started.process = Some(process.context("cannot start thumbwar's supervisor process")?);
        let setup = Setup {
            scratch: started.scratch.clone().into(),
            role,
            portable: self.portable,
            confined: self.confined && platform::can_confine(),
            hidden: self.hidden.iter().map(Into::into).collect(),
        };
        channel::send(&started.socket, &setup, &[])?;
        let (ready, _) = channel::receive::<Result<(), Diagnostic>>(&started.socket)?;
        ready.map_err(|why| {
            anyhow!(Diagnostic::new(
                format!("cannot set up the sandbox: {why}"),
                "Pass --no-sandbox to judge without it."
            ))
        })?;
        Ok(started)
    }
}

impl Runner for Sandbox {
    fn run(&self, mut job: Job, cancel: &Cancel) -> Result<Finished> {
        let launch = self.scanned.as_ref().zip(job.command.argv.first().cloned());
        if let Some((scanned, program)) = &launch {
            job.budget.wall += scanned.allowance(program);
        }
        // After an error the supervisor is dropped, which ends it and its process.
        let mut supervisor = self.take(job.role)?;
        let finished = supervisor.run(job, cancel)?;
        lock(&self.idle).push(supervisor);
        if let Some((scanned, program)) = launch {
            scanned.add(program);
        }
        Ok(finished)
    }

    fn is_confined(&self) -> bool {
        self.confined
    }
}

struct Supervisor {
    role: Role,
    socket: UnixStream,
    scratch: PathBuf,
    process: Option<std::process::Child>,
    /// A solution's runs differ only in their streams, so its request is sent once.
    last_request: Option<Launch>,
}

impl Supervisor {
    fn run(&mut self, job: Job, cancel: &Cancel) -> Result<Finished> {
        let (mut command, budget) = (folder::furnish(&self.scratch, &job)?, job.budget);
        let stdout = anonymous_file()?;
        let mut descriptors = match &job.streams {
            Streams::Stdin(stdin) => vec![stdin.as_fd(), stdout.as_fd()],
            Streams::Pipes { stdin, stdout } => vec![stdin.as_fd(), stdout.as_fd()],
        };
        // Here a driver's channels are inherited descriptors, so that they never touch the disk.
        let open = |request| anyhow::Ok([anonymous_file()?, file_holding(request)?]);
        let channels = job.request.map(open).transpose()?;
        if let Some(channels) = &channels {
            descriptors.extend(channels.iter().map(AsFd::as_fd));
            command.env.push((REPLY_VARIABLE.into(), "/dev/fd/3".into()));
            command.env.push((REQUEST_VARIABLE.into(), "/dev/fd/4".into()));
        }
        let request = Launch { command, budget };
        let mut execution = self.execute(&request, &descriptors, cancel)?;
        self.last_request = Some(request);

        let reply = channels.map(|[reply, _]| contents(&reply, u64::MAX)).transpose()?;
        let reply = reply.unwrap_or_default();
        if reply.len() as u64 > budget.output {
            execution.stopped = Some(Stop::Output);
        }
        Ok(Finished { execution, stdout, reply, files: folder::collect(&self.scratch, job.wanted) })
    }

    fn execute(
        &self,
        request: &Launch,
        descriptors: &[BorrowedFd],
        cancel: &Cancel,
    ) -> Result<Execution> {
        const LOST: &str = "thumbwar's supervisor process was killed";
        cancel.check()?;
        let news = Some(request).filter(|_| self.last_request.as_ref() != Some(request));
        channel::send(&self.socket, &news, descriptors).context(LOST)?;
        while !matches!(
            poll(&mut [PollFd::new(&self.socket, PollFlags::IN)], Some(&CANCEL_POLL)),
            Ok(1..)
        ) {
            cancel.check()?;
        }
        let (outcome, _) =
            channel::receive::<Result<Execution, Diagnostic>>(&self.socket).context(LOST)?;
        let execution = outcome?;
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

impl Drop for Supervisor {
    /// Closing the socket makes the supervisor end its run, if it has one, and exit.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        if let Some(process) = &mut self.process {
            let _ = process.wait();
        }
        let _ = scratch::remove(&self.scratch);
    }
}
