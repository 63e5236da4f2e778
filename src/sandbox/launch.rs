//! Starting the process: its descriptors, resource limits and confinement.
//!
//! Every page that the forked child touches before `exec` counts towards the run's peak memory.
//! So all is prepared beforehand, and the child makes bare system calls from one small function.

use super::platform::{Confinement, Platform};
use super::{Budget, Command};
use rustix::process::{Pid, Resource, getrlimit};
use std::ffi::{CString, c_char, c_int};
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Instant;

/// A running process, which leads its own group.
pub struct Child {
    pub pid: Pid,
    pub started: Instant,
    pub stdout: File,
    pub stderr: PipeReader,
}

/// Where a failure to set the process up is told, so that it never looks like the program's own.
pub struct SetupPipe(PipeReader);

impl SetupPipe {
    /// Call this once the process has ended.
    pub fn check(mut self) -> io::Result<()> {
        let mut code = [0; size_of::<c_int>()];
        match self.0.read_exact(&mut code) {
            Ok(()) => Err(io::Error::from_raw_os_error(c_int::from_ne_bytes(code))),
            Err(_) => Ok(()),
        }
    }
}

struct Prepared<'a> {
    argv: &'a [*const c_char],
    envp: &'a [*const c_char],
    dir: *const c_char,
    /// What becomes descriptor 0, 1, 2 and so on.
    descriptors: &'a [c_int],
    limits: [(Resource, libc::rlimit); 4],
}

/// `streams` is stdin, stdout, and what the process gets as descriptors 3 and 4.
pub fn start(
    command: &Command,
    budget: &Budget,
    mut streams: Vec<OwnedFd>,
    scratch: &Path,
    platform: &mut dyn Platform,
) -> io::Result<(Child, SetupPipe)> {
    if command.argv.is_empty() || streams.len() < 2 {
        return Err(io::Error::other("the command is empty"));
    }
    let ((stderr, stderr_writer), (setup, setup_writer)) = (io::pipe()?, io::pipe()?);
    streams.insert(2, stderr_writer.into());
    let mut confine = platform.confinement(&command.access)?;

    let folders = ["HOME", "TMPDIR"]
        .into_iter()
        .filter(|name| command.env.iter().all(|(own, _)| own != name));
    let own = command.env.iter().rev().map(|(name, value)| (name.as_str(), value.as_bytes()));
    let variables = own.chain(folders.map(|name| (name, scratch.as_os_str().as_bytes())));
    let env = c_strings(variables.map(|(name, value)| [name.as_bytes(), b"=", value].concat()))?;
    let arguments = c_strings(command.argv.iter().map(|word| word.clone().into_bytes()))?;
    let dir = CString::new(command.dir.as_deref().unwrap_or(scratch).as_os_str().as_bytes())?;
    let prepared = Prepared {
        argv: &pointers(&arguments),
        envp: &pointers(&env),
        dir: dir.as_ptr(),
        descriptors: &streams.iter().map(AsRawFd::as_raw_fd).collect::<Vec<_>>(),
        limits: [
            limit(Resource::Stack, budget.stack),
            // One byte over, so that the size alone shows that the limit was passed.
            limit(Resource::Fsize, budget.output.saturating_add(1)),
            // Only a backstop, for the case that the helper is killed too.
            limit(Resource::Cpu, budget.cpu.as_secs() + 2),
            limit(Resource::Core, 0),
        ],
    };

    let started = Instant::now();
    // SAFETY: the helper has one thread, so the child may run any code.
    let id = unsafe { libc::fork() };
    if id == 0 {
        // SAFETY: this is the child, and all that `prepared` points to is still alive.
        unsafe {
            let code =
                become_process(&prepared, &mut confine).raw_os_error().unwrap_or(libc::EPERM);
            libc::write(setup_writer.as_raw_fd(), (&raw const code).cast(), size_of::<c_int>());
            libc::_exit(127);
        }
    }
    let pid = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;
    Ok((Child { pid, started, stdout: streams.swap_remove(1).into(), stderr }, SetupPipe(setup)))
}

/// Returns only if it fails.
///
/// # Safety
/// The caller is a forked child, since descriptors 0 to 4 are replaced under their owners, and the
/// pointers in `prepared` are valid.
unsafe fn become_process(prepared: &Prepared, confine: &mut Confinement) -> io::Error {
    // SAFETY: as the caller promises. The helper keeps 0 to 4 open, so no source is among them.
    unsafe {
        for (&source, target) in prepared.descriptors.iter().zip(0..) {
            if libc::dup2(source, target) < 0 {
                return io::Error::last_os_error();
            }
        }
        for &(resource, ref limit) in &prepared.limits {
            // macOS refuses some stack sizes; there the linker sets the size.
            let is_optional = cfg!(target_os = "macos") && resource == Resource::Stack;
            if libc::setrlimit(resource as _, limit) < 0 && !is_optional {
                return io::Error::last_os_error();
            }
        }
        if libc::setpgid(0, 0) < 0 || libc::chdir(prepared.dir) < 0 {
            return io::Error::last_os_error();
        }
        if let Err(error) = confine() {
            return error;
        }
        libc::execve(prepared.argv[0], prepared.argv.as_ptr(), prepared.envp.as_ptr());
    }
    io::Error::last_os_error()
}

fn limit(resource: Resource, wanted: u64) -> (Resource, libc::rlimit) {
    let limit =
        getrlimit(resource).maximum.map_or(wanted, |maximum| maximum.min(wanted)) as libc::rlim_t;
    (resource, libc::rlimit { rlim_cur: limit, rlim_max: limit })
}

fn c_strings(words: impl Iterator<Item = Vec<u8>>) -> io::Result<Vec<CString>> {
    words.map(|word| Ok(CString::new(word)?)).collect()
}

fn pointers(words: &[CString]) -> Vec<*const c_char> {
    words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]).collect()
}
