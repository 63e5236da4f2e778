//! Starting a process inside its job, with the environment that Windows programs need.

use super::job_object::JobObject;
use crate::sandbox::{Budget, Command};
use crate::system::patiently;
use std::ffi::OsString;
use std::io::{self, PipeReader};
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::Instant;
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

/// The user's variables without which runtimes do not start, or Rust does not find its linker.
const INHERITED: [&str; 19] = [
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "PROCESSOR_ARCHITECTURE",
    "NUMBER_OF_PROCESSORS",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "ProgramW6432",
    "ALLUSERSPROFILE",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "VCINSTALLDIR",
    "VSINSTALLDIR",
    "INCLUDE",
    "LIB",
];

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// The standard library keeps no handle to the first thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

pub struct Started {
    pub job: JobObject,
    pub leader: Child,
    pub started: Instant,
    pub stderr: PipeReader,
}

/// The process is made suspended, and runs its first instruction as a member of the job.
pub fn start(
    command: &Command,
    budget: &Budget,
    [stdin, stdout]: [Stdio; 2],
    scratch: &Path,
) -> io::Result<Started> {
    let job = JobObject::limited_to(budget)?;
    let (stderr, stderr_writer) = io::pipe()?;
    let inherited = INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
    // This finds `main.exe` for `main`, and quotes the arguments of a `.cmd` file for its shell.
    let mut process = std::process::Command::new(&command.argv[0]);
    process
        .args(&command.argv[1..])
        .current_dir(command.dir.as_deref().unwrap_or(scratch))
        .env_clear()
        .envs(inherited)
        .envs(["HOME", "TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch)))
        .envs(command.env.iter().cloned())
        .stdin(stdin)
        .stdout(stdout)
        .stderr(stderr_writer)
        // In a group of its own it does not get Ctrl-C, which would look like a crash.
        .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
    let mut leader = patiently(|| process.spawn())?;
    let started = Instant::now();
    if let Err(error) = job.add(&leader).and_then(|()| resume(&leader)) {
        let _ = leader.kill();
        return Err(error);
    }
    Ok(Started { job, leader, started, stderr })
}

fn resume(process: &Child) -> io::Result<()> {
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(process.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("it could not be resumed ({status:#010X})"))),
    }
}

/// GCC and Java take their arguments in the system's code page, which may not hold the user's name.
/// The short form of an existing path, where the disk keeps one, always fits.
pub fn path_for_tools(path: &Path) -> PathBuf {
    if path.as_os_str().is_ascii() {
        return path.to_owned();
    }
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 1024];
    // SAFETY: `long` ends with a NUL, and Windows writes no more than the length that it is given.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    match short.get(..length as usize) {
        None | Some([]) => path.to_owned(),
        Some(short) => OsString::from_wide(short).into(),
    }
}
