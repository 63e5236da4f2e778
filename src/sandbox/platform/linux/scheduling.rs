//! Keeping the hand-overs between a helper, its spawner and a run from leaving a core idle.
//! The run itself is scheduled as any process would be.

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use std::io;

/// How the helper was scheduled when it started.
#[derive(Clone, Copy)]
pub struct Usual {
    cores: Option<CpuSet>,
    was_made_patient: bool,
}

impl Usual {
    /// From here on, this process and its children let a running one go on when they wake.
    pub fn leave() -> Self {
        // SAFETY: the call reads no memory.
        let is_normal = unsafe { libc::syscall(libc::SYS_sched_getscheduler, 0) }
            == libc::c_long::from(libc::SCHED_OTHER);
        let was_made_patient = is_normal && set_policy(libc::SCHED_BATCH);
        Self { cores: sched_getaffinity(None).ok(), was_made_patient }
    }

    /// Holds `spawner` to the caller's core, which is about to be free. Left to the scheduler, it
    /// and its run often queue behind another job.
    pub fn draw_near(&self, spawner: Pid) {
        let (core, mut only) = (sched_getcpu(), CpuSet::new());
        if self.cores.is_some() && core < CpuSet::MAX_CPU {
            only.set(core);
            let _ = sched_setaffinity(Some(spawner), &only);
        }
    }

    /// Undoes both, for a run that is about to `exec`.
    pub fn restore(&self) -> io::Result<()> {
        if self.was_made_patient {
            set_policy(libc::SCHED_OTHER);
        }
        match &self.cores {
            Some(cores) => Ok(sched_setaffinity(None, cores)?),
            None => Ok(()),
        }
    }
}

fn set_policy(policy: libc::c_int) -> bool {
    let priority: libc::c_int = 0;
    // SAFETY: the kernel's `sched_param` is that one integer.
    unsafe { libc::syscall(libc::SYS_sched_setscheduler, 0, policy, &raw const priority) == 0 }
}
