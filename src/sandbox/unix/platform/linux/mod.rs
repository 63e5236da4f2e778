//! Linux: a subreaper that sees the whole tree, Landlock and seccomp.

mod files;
mod pages;
mod scheduling;
mod spawner;
mod syscalls;
mod tree;

use super::{Access, Mechanisms, Platform, Setup, Usage};
use rustix::process::{self, Pid, PidfdFlags, Resource, Rlimit, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets};
use spawner::{Confinement, Spawner};
use std::io;
use std::os::fd::OwnedFd;
use std::time::Instant;

/// How many threads a run may add to those on the machine before the kernel refuses more. This
/// holds the line between two samples; root is exempt from it.
const SPARE_THREADS: u64 = 4096;

pub struct Linux {
    files: Option<files::Rulesets>,
    spawner: Spawner,
}

pub fn mechanisms() -> Mechanisms {
    let seccomp = syscalls::is_available().then_some("seccomp");
    let landlock = |version| (files::landlock_version() >= version).then_some("Landlock");
    [landlock(1), seccomp, landlock(files::SCOPES_SIGNALS).or(seccomp), Some("subreaper")]
}

impl Linux {
    pub fn new(setup: &Setup) -> io::Result<Self> {
        process::set_child_subreaper(Some(process::getpid()))?;
        if !setup.confined {
            return Ok(Self { files: None, spawner: Spawner::start(Confinement::default())? });
        }
        rustix::thread::set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        rustix::thread::set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        if let Some(threads) = tree::threads_on_machine() {
            let allowed = process::getrlimit(Resource::Nproc).current.unwrap_or(u64::MAX);
            let limit = Some(allowed.min(threads + SPARE_THREADS));
            process::setrlimit(Resource::Nproc, Rlimit { current: limit, maximum: limit })?;
        }
        let (landlock, seccomp) = (files::landlock_version(), syscalls::is_available());
        if seccomp {
            // Every run inherits this, which is far cheaper than compiling a filter each time.
            syscalls::restrict(setup.role)?;
        }
        let files = (landlock > 0).then(|| files::Rulesets::new(setup));
        let needs_filter = seccomp && landlock < files::SCOPES_SIGNALS;
        let signals = needs_filter.then(syscalls::SignalFilter::new).transpose()?;
        let confinement = Confinement { has_ruleset: files.is_some(), signals };
        Ok(Self { files, spawner: Spawner::start(confinement)? })
    }

    /// The run's leader, and those of its processes that have lost their parents.
    fn children(&self) -> Vec<Pid> {
        let mut children = tree::children(process::getpid());
        children.retain(|&child| child != self.spawner.pid);
        children
    }
}

impl Platform for Linux {
    fn spawn(
        &mut self,
        image: &[u8],
        streams: &[OwnedFd],
        access: &Access,
    ) -> io::Result<(Pid, Instant)> {
        let ruleset = self.files.as_mut().map(|files| files.ruleset(access)).transpose()?;
        let started = Instant::now();
        Ok((self.spawner.spawn(image, streams, ruleset)?, started))
    }

    fn exit_notice(&self, pid: Pid) -> Option<OwnedFd> {
        process::pidfd_open(pid, PidfdFlags::empty()).ok()
    }

    fn usage(&self, pid: Pid) -> Usage {
        tree::usage(pid, || self.children())
    }

    fn kill_strays(&self) -> bool {
        // Only children: their ids are safe until they are reaped, and their own children come next.
        for child in self.children() {
            if process::getpgid(Some(child)) == Ok(child) {
                let _ = process::kill_process_group(child, Signal::KILL);
            }
            let _ = process::kill_process(child, Signal::KILL);
        }
        true
    }
}
