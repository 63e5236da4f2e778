//! Compile servers, which spare each build the start of a compiler that runs on a virtual machine.
//!
//! A server is a process in the sandbox that takes one build at a time. Its folder holds that
//! build's files and nothing else, so the compiler sees what it would in a process of its own.
//!
//! A request is a zero byte, a length, and the compiler's arguments with a NUL between them. A reply
//! is the exit status as a byte, a length, and what the compiler said. Lengths are 4 bytes, big-endian.

use crate::model::Key;
use crate::sandbox::{Budget, Cancel, Command, Job, Role, Runner, Streams};
use crate::system::{lock, patiently};
use std::fs;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use tempfile::TempDir;
use walkdir::WalkDir;

const SUCCESS: u8 = 0;
/// What javac and Kotlin return for errors in the source. Any other status is their own trouble.
const SOURCE_ERRORS: u8 = 1;

pub enum Compiled {
    Built,
    Errors(Vec<u8>),
}

/// The servers that are waiting for a build.
#[derive(Default)]
pub struct Servers(Mutex<Vec<Server>>);

impl Servers {
    /// Compiles the files of `dir`, and leaves the result there. If the server fails in any way, it is
    /// ended, and the caller should start a compiler of its own.
    pub fn compile(
        &self,
        key: Key,
        start: impl FnOnce() -> Option<Server>,
        dir: &Path,
        arguments: &[String],
    ) -> Option<Compiled> {
        let mut server = self.take(key).or_else(start)?;
        let reply = server.compile(dir, arguments).ok()?;
        if clear(server.dir.path()).is_ok() {
            lock(&self.0).push(server);
        }
        Some(reply)
    }

    fn take(&self, key: Key) -> Option<Server> {
        let mut idle = lock(&self.0);
        idle.retain(|server| server.process.as_ref().is_some_and(|it| !it.is_finished()));
        let at = idle.iter().rposition(|server| server.key == key)?;
        Some(idle.remove(at))
    }
}

pub struct Server {
    /// Servers with the same key can stand in for each other.
    key: Key,
    dir: TempDir,
    requests: Option<PipeWriter>,
    replies: PipeReader,
    cancel: Cancel,
    process: Option<JoinHandle<()>>,
}

impl Server {
    /// `command` works in `dir`, and `budget` is for all of its builds together.
    pub fn start(
        key: Key,
        dir: TempDir,
        command: Command,
        budget: Budget,
        runner: Arc<dyn Runner>,
        cancel: &Cancel,
    ) -> io::Result<Self> {
        let ((stdin, requests), (replies, stdout)) = (io::pipe()?, io::pipe()?);
        let cancel = cancel.child();
        let watched = cancel.clone();
        // However the process ends, the thread then closes its pipes, which ends any wait for it.
        let process = std::thread::Builder::new().spawn(move || {
            let streams = Streams::Pipes { stdin: &stdin, stdout: &stdout };
            let _ = runner.run(Job::new(Role::Compiler, command, budget, streams), &watched);
        })?;
        Ok(Self { key, dir, requests: Some(requests), replies, cancel, process: Some(process) })
    }

    fn compile(&mut self, dir: &Path, arguments: &[String]) -> io::Result<Compiled> {
        copy_all(dir, self.dir.path())?;
        let words = arguments.join("\0");
        let request = [&[0][..], &(words.len() as u32).to_be_bytes(), words.as_bytes()].concat();
        self.requests.as_ref().ok_or(io::ErrorKind::BrokenPipe)?.write_all(&request)?;

        let mut head = [0; 5];
        self.replies.read_exact(&mut head)?;
        let [status @ (SUCCESS | SOURCE_ERRORS), length @ ..] = head else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        let (length, mut said) = (u32::from_be_bytes(length), Vec::new());
        if (&self.replies).take(length.into()).read_to_end(&mut said)? < length as usize {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if status == SOURCE_ERRORS {
            return Ok(Compiled::Errors(said));
        }
        copy_all(self.dir.path(), dir).map(|()| Compiled::Built)
    }
}

impl Drop for Server {
    /// A sound server leaves when its input ends. The cancellation is for one that does not.
    fn drop(&mut self) {
        self.requests = None;
        self.cancel.cancel();
        let _ = self.process.take().map(JoinHandle::join);
    }
}

fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).min_depth(1) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            patiently(|| fs::copy(entry.path(), &target))?;
        }
    }
    Ok(())
}

fn clear(dir: &Path) -> io::Result<()> {
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => fs::remove_dir_all(entry.path())?,
            false => fs::remove_file(entry.path())?,
        }
    }
    Ok(())
}
