//! The seam between Linux, macOS and other Unix systems.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod portable;
#[cfg(any(target_os = "macos", test))]
pub mod seatbelt;

use super::channel::Setup;
use crate::sandbox::meter::Usage;
use crate::sandbox::promises::Mechanisms;
use crate::sandbox::{Access, Command};
use rustix::process::Pid;
use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The defaults are what any Unix can do.
pub trait Platform {
    /// The command's words, after those of any program that is to confine it.
    fn command_line(&self, command: &Command) -> io::Result<Vec<String>> {
        Ok(command.argv.clone())
    }
    /// Starts a packed `Image`, confined to `access`, and says when. An error is never the program's own.
    fn spawn(
        &mut self,
        image: &[u8],
        streams: &[OwnedFd],
        _access: &Access,
    ) -> io::Result<(Pid, Instant)> {
        portable::spawn(image, streams)
    }
    /// A descriptor that becomes readable when the process ends.
    fn exit_notice(&self, _: Pid) -> Option<OwnedFd> {
        None
    }
    fn sample_interval(&self) -> Duration {
        Duration::from_millis(10)
    }
    /// What the run led by `pid` is using now.
    fn usage(&self, pid: Pid) -> Usage;
    /// Kills the processes that samples have found, where that is the only record of them.
    fn kill_seen(&self) {}
    /// Kills processes that left the run's group. False if this system cannot find them.
    fn kill_strays(&self) -> bool {
        false
    }
}

pub fn mechanisms(portable: bool) -> Mechanisms {
    match portable {
        #[cfg(target_os = "linux")]
        false => linux::mechanisms(),
        #[cfg(target_os = "macos")]
        false => {
            static TESTED: std::sync::OnceLock<Mechanisms> = std::sync::OnceLock::new();
            *TESTED.get_or_init(seatbelt::mechanisms)
        }
        _ => [None; _],
    }
}

/// False where confinement has failed its self-test, so that runs must do without.
pub fn can_confine() -> bool {
    !cfg!(target_os = "macos") || mechanisms(false).iter().any(Option::is_some)
}

/// Prepares this process to be a supervisor.
pub fn for_supervisor(setup: &Setup) -> io::Result<Box<dyn Platform>> {
    Ok(match setup.portable {
        #[cfg(target_os = "linux")]
        false => Box::new(linux::Linux::new(setup)?),
        #[cfg(target_os = "macos")]
        false => Box::new(macos::MacOs::new(setup)),
        _ => Box::new(portable::Portable),
    })
}

/// On Linux this stays valid when a rebuild replaces the file.
pub fn own_executable() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}
