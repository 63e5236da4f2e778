//! seccomp: the system calls that Landlock does not cover. They fail with "permission denied".

use crate::sandbox::Role;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};
use std::collections::BTreeMap;
use std::io;

/// A call, and the conditions on its arguments under which it is refused. None means always.
type RefusedCall = (libc::c_long, Vec<(u8, SeccompCmpOp, u64)>);

const ALWAYS: &[libc::c_long] = &[
    libc::SYS_socket,
    // Its requests pass no filter.
    libc::SYS_io_uring_setup,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_bpf,
    // These make objects that outlive the run.
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    // Old versions of Landlock do not see it.
    libc::SYS_truncate,
];

/// Landlock lets a process change the metadata of any file that its user owns.
const METADATA: &[libc::c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat, removexattrat and file_setattr, numbered alike everywhere.
    452,
    463,
    466,
    469,
];

pub fn is_available() -> bool {
    TargetArch::try_from(std::env::consts::ARCH).is_ok()
        && std::path::Path::new("/proc/sys/kernel/seccomp").exists()
}

/// Restricts this process and all that it starts.
pub fn restrict(role: Role) -> io::Result<()> {
    let metadata = if role == Role::Solution { METADATA } else { &[] };
    let mut refusals: Vec<RefusedCall> =
        ALWAYS.iter().chain(metadata).map(|&call| (call, Vec::new())).collect();
    let emptying_unwritten = |flags| {
        let mask = (libc::O_TRUNC | libc::O_ACCMODE) as u64;
        vec![(flags, SeccompCmpOp::MaskedEq(mask), libc::O_TRUNC as u64)]
    };
    refusals.extend([
        // A datagram socket of a pair can still be sent to any address.
        (libc::SYS_socketpair, vec![(1, SeccompCmpOp::MaskedEq(0xe), libc::SOCK_DGRAM as u64)]),
        (libc::SYS_prlimit64, vec![(0, SeccompCmpOp::Ne, 0)]),
        (libc::SYS_ioctl, vec![(1, SeccompCmpOp::Eq, libc::TIOCSTI as _)]),
        (libc::SYS_openat, emptying_unwritten(2)),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, emptying_unwritten(1)),
    ]);
    seccompiler::apply_filter(&compile(refusals)?).map_err(io::Error::other)
}

/// A filter that lets a process, and all that it starts, signal nothing but that process.
pub struct SignalFilter {
    program: BpfProgram,
    /// The instructions that hold the process's id.
    blanks: Vec<usize>,
}

impl SignalFilter {
    pub fn new() -> io::Result<Self> {
        /// Neither a process's id nor the number of a call.
        const BLANK: u32 = 0x7abc_def0;
        let aimed = [
            libc::SYS_kill,
            libc::SYS_tkill,
            libc::SYS_tgkill,
            libc::SYS_rt_sigqueueinfo,
            libc::SYS_rt_tgsigqueueinfo,
        ];
        let to_another = aimed.map(|call| (call, vec![(0, SeccompCmpOp::Ne, BLANK.into())]));
        let program =
            compile(to_another.into_iter().chain([(libc::SYS_pidfd_send_signal, Vec::new())]))?;
        let blanks = (0..program.len()).filter(|&at| program[at].k == BLANK).collect();
        Ok(Self { program, blanks })
    }

    /// Binds the caller, which has given up new privileges. It touches little code, as a run must.
    pub fn apply(&mut self) -> io::Result<()> {
        // SAFETY: the call has no arguments and cannot fail.
        let id = unsafe { libc::getpid() };
        for &at in &self.blanks {
            self.program[at].k = id as u32;
        }
        let filter = libc::sock_fprog {
            len: self.program.len() as u16,
            filter: self.program.as_mut_ptr().cast(),
        };
        let mode = libc::c_ulong::from(libc::SECCOMP_MODE_FILTER);
        // SAFETY: seccompiler's instructions have the kernel's layout, and outlive the call.
        match unsafe { libc::prctl(libc::PR_SET_SECCOMP, mode, &raw const filter) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

fn compile(refusals: impl IntoIterator<Item = RefusedCall>) -> io::Result<BpfProgram> {
    /// Marks the same call made through the x32 interface.
    const X32: i64 = 0x4000_0000;
    let attempt = || -> Result<BpfProgram, seccompiler::BackendError> {
        let mut rules = BTreeMap::new();
        for (call, conditions) in refusals {
            let condition = |(argument, op, value)| {
                SeccompCondition::new(argument, SeccompCmpArgLen::Dword, op, value)
            };
            let conditions =
                conditions.into_iter().map(condition).collect::<Result<Vec<_>, _>>()?;
            let when = if conditions.is_empty() {
                Vec::new()
            } else {
                vec![SeccompRule::new(conditions)?]
            };
            rules.insert(call, when);
            if cfg!(target_arch = "x86_64") {
                rules.insert(call | X32, Vec::new());
            }
        }
        let refuse = SeccompAction::Errno(libc::EACCES as u32);
        SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into()?)?
            .try_into()
    };
    attempt().map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use rustix::process::{getpid, test_kill_process};

    #[test]
    fn the_fallback_filter_refuses_signals_to_other_processes() {
        let mut other = std::process::Command::new("sleep").arg("5").spawn().unwrap();
        let pid = rustix::process::Pid::from_child(&other);
        // A filter binds only the thread that applies it.
        let filtered = std::thread::spawn(move || {
            rustix::thread::set_no_new_privs(true).unwrap();
            super::SignalFilter::new().unwrap().apply().unwrap();
            (test_kill_process(getpid()).is_ok(), test_kill_process(pid).is_ok())
        });
        assert_eq!(filtered.join().unwrap(), (true, false));
        other.kill().unwrap();
        other.wait().unwrap();
    }
}
