//! macOS: a process group, sampled through libproc and confined by `sandbox-exec`.

use super::{Platform, Setup, Usage, seatbelt};
use crate::sandbox::Command;
use rustix::process::{Pid, Signal, kill_process};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::io;
use std::time::Duration;

/// More processes than a run may have.
const MOST_LISTED: usize = 1024;

#[repr(C)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    fn mach_timebase_info(timebase: *mut Timebase) -> c_int;
}

pub struct MacOs {
    /// Absent if runs are not to be confined.
    confinement: Option<Setup>,
    timebase: Timebase,
    /// The processes of this run that a sample has found, each with the time when it started. That
    /// tells it from a later process with the same id.
    seen: RefCell<BTreeMap<c_int, u64>>,
}

impl MacOs {
    pub fn new(setup: &Setup) -> Self {
        let mut timebase = Timebase { numerator: 1, denominator: 1 };
        // SAFETY: the pointer is to a live structure of the right layout.
        unsafe { mach_timebase_info(&raw mut timebase) };
        Self {
            confinement: setup.confined.then(|| setup.clone()),
            timebase,
            seen: RefCell::default(),
        }
    }

    /// Those of the processes seen that still exist.
    fn survivors(&self) -> Vec<c_int> {
        let is_same = |id, start| figures(id).is_some_and(|it| it.ri_proc_start_abstime == start);
        let seen = self.seen.borrow();
        seen.iter().filter(|&(&id, &start)| is_same(id, start)).map(|(&id, _)| id).collect()
    }
}

impl Platform for MacOs {
    fn command_line(&self, command: &Command) -> io::Result<Vec<String>> {
        let Some(setup) = &self.confinement else { return Ok(command.argv.clone()) };
        // A failure in `sandbox-exec` would look like the program's own.
        let folder = command.dir.clone().unwrap_or_else(|| setup.scratch.clone().into());
        folder.join(&command.argv[0]).metadata()?;
        Ok([seatbelt::prefix(setup, &command.access), command.argv.clone()].concat())
    }

    fn usage(&self, pid: Pid) -> Usage {
        let mut pending = listed(libc::proc_listpgrppids, pid.as_raw_nonzero().get());
        pending.extend(self.survivors());
        let (mut found, mut ticks, mut resident) = (BTreeMap::new(), 0, 0);
        while let Some(id) = pending.pop() {
            if let Some(used) = figures(id)
                && found.insert(id, used.ri_proc_start_abstime).is_none()
            {
                ticks += used.ri_user_time + used.ri_system_time;
                ticks += used.ri_child_user_time + used.ri_child_system_time;
                resident += used.ri_resident_size;
                pending.extend(listed(libc::proc_listchildpids, id));
            }
        }
        // A tick is a nanosecond on Intel, and about 42 on Apple's processors.
        let Timebase { numerator, denominator } = self.timebase;
        let cpu = Duration::from_nanos(ticks) * numerator / denominator;
        let usage = Usage { cpu, resident_kib: resident / 1024, processes: found.len() };
        self.seen.replace(found);
        usage
    }

    fn kill_seen(&self) {
        for pid in self.survivors().into_iter().filter_map(Pid::from_raw) {
            let _ = kill_process(pid, Signal::KILL);
        }
        self.seen.take();
    }
}

fn figures(id: c_int) -> Option<libc::rusage_info_v2> {
    // SAFETY: the structure is plain integers, for which zero is valid.
    let mut figures: libc::rusage_info_v2 = unsafe { std::mem::zeroed() };
    // SAFETY: despite its declared type, the last argument points to the structure of that version.
    let status =
        unsafe { libc::proc_pid_rusage(id, libc::RUSAGE_INFO_V2, (&raw mut figures).cast()) };
    (status == 0).then_some(figures)
}

/// The members of a group or the children of a process, as `list` finds them.
fn listed(list: unsafe extern "C" fn(c_int, *mut c_void, c_int) -> c_int, id: c_int) -> Vec<c_int> {
    let mut ids: [c_int; MOST_LISTED] = [0; _];
    // SAFETY: it writes no more than the size that it is given.
    unsafe { list(id, ids.as_mut_ptr().cast(), size_of_val(&ids) as c_int) };
    ids.into_iter().take_while(|&id| id > 0).collect()
}
