//! Watching a process until it ends or passes a limit, and leaving nothing of it behind.

use super::launch::Child;
use super::platform::Platform;
use crate::sandbox::meter::{Meter, Sample, Usage};
use crate::sandbox::tail::Tail;
use crate::sandbox::{Budget, Execution, Exit, Role, Stop, folder};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

/// How often to look for the exit where the system cannot announce it.
const EXIT_POLL: Duration = Duration::from_millis(1);
/// The limits of a compiler are far away, and one that serves many builds lives long.
const COMPILER_SAMPLE_INTERVAL: Duration = Duration::from_millis(100);

pub fn watch(
    child: Child,
    role: Role,
    budget: &Budget,
    scratch: &Path,
    judge: &UnixStream,
    platform: &dyn Platform,
) -> io::Result<Execution> {
    let mut run = Watcher {
        stderr: Tail::keeping(budget.stderr),
        meter: Meter::default(),
        child: &child,
        budget,
        sample_interval: match role {
            Role::Solution => platform.sample_interval(),
            Role::Compiler => COMPILER_SAMPLE_INTERVAL,
        },
    };
    let stopped = run.wait(scratch, judge, platform);
    let wall = child.started.elapsed();

    // The leader is not reaped yet, so its id cannot have passed to another process.
    let _ = kill_process_group(child.pid, Signal::KILL);
    let _ = kill_process(child.pid, Signal::KILL);
    platform.kill_seen();
    let (exit, mut used) = reap(Some(child.pid), 0)?.ok_or(io::ErrorKind::NotFound)?;
    loop {
        match reap(None, libc::WNOHANG) {
            Ok(Some((_, stray))) => {
                used.cpu += stray.cpu;
                used.resident_kib = used.resident_kib.max(stray.resident_kib);
            }
            Ok(None) if platform.kill_strays() => std::thread::sleep(Duration::from_micros(200)),
            _ => break,
        }
    }
    // A pipe holds at most 1 MiB, and a process that was out of reach must not keep this going.
    (0..1024).find(|_| !matches!(run.stderr.read_from(&child.stderr), Ok(1..)));

    let wrote_too_much = run.flooded() || exit == killed_by(libc::SIGXFSZ);
    Ok(Execution {
        exit,
        stopped: stopped?.or(wrote_too_much.then_some(Stop::Output)),
        cpu: used.cpu.max(run.meter.most.cpu),
        wall,
        peak_kib: used.resident_kib.max(run.meter.most.resident_kib),
        stderr: run.stderr.into_text(),
    })
}

struct Watcher<'a> {
    child: &'a Child,
    budget: &'a Budget,
    stderr: Tail,
    meter: Meter,
    sample_interval: Duration,
}

impl Watcher<'_> {
    fn wait(
        &mut self,
        scratch: &Path,
        judge: &UnixStream,
        platform: &dyn Platform,
    ) -> io::Result<Option<Stop>> {
        let child = self.child;
        rustix::io::ioctl_fionbio(&child.stderr, true)?;
        let exit_notice = platform.exit_notice(child.pid);
        let mut stderr_is_open = true;
        let mut next_sample = self.sample_interval;
        loop {
            let mut patience = next_sample.saturating_sub(child.started.elapsed());
            if exit_notice.is_none() {
                patience = patience.min(EXIT_POLL);
            }
            let sources = [
                Some(judge.as_fd()),
                stderr_is_open.then(|| child.stderr.as_fd()),
                exit_notice.as_ref().map(AsFd::as_fd),
            ];
            let mut events: Vec<PollFd> = sources
                .into_iter()
                .flatten()
                .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
                .collect();
            match poll(&mut events, Timespec::try_from(patience).ok().as_ref()) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            // The judge says nothing during a run, so this is the socket closing.
            if !events[0].revents().is_empty() {
                return Err(io::ErrorKind::ConnectionAborted.into());
            }
            if stderr_is_open && !events[1].revents().is_empty() {
                stderr_is_open = !matches!(self.stderr.read_from(&child.stderr), Ok(0));
            }
            let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            if waitid(WaitId::Pid(child.pid), peek)?.is_some() {
                return Ok(None);
            }
            if child.started.elapsed() >= next_sample {
                if let Some(stop) = self.sample(scratch, platform) {
                    return Ok(Some(stop));
                }
                next_sample = child.started.elapsed() + self.sample_interval;
            }
        }
    }

    fn sample(&mut self, scratch: &Path, platform: &dyn Platform) -> Option<Stop> {
        let sample = Sample {
            usage: platform.usage(self.child.pid),
            elapsed: self.child.started.elapsed(),
            has_too_much_output: self.flooded(),
            has_too_much_scratch: folder::exceeds(scratch, self.budget.scratch),
        };
        self.meter.record(sample, self.budget)
    }

    fn flooded(&self) -> bool {
        self.child.stdout.metadata().is_ok_and(|stdout| stdout.len() > self.budget.output)
    }
}

fn killed_by(signal: i32) -> Exit {
    let name = signal_hook::low_level::signal_name(signal);
    let meaning = match signal {
        libc::SIGSEGV | libc::SIGBUS => " (invalid memory access)",
        libc::SIGFPE => " (division by zero)",
        libc::SIGABRT => " (aborted)",
        libc::SIGILL | libc::SIGTRAP => " (illegal instruction, often a missing return)",
        _ => "",
    };
    Exit::Killed(name.map_or(format!("signal {signal}"), str::to_owned) + meaning)
}

/// Collects one child, or any. `None` means that children remain but none has ended.
fn reap(pid: Option<Pid>, options: i32) -> io::Result<Option<(Exit, Usage)>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        let wanted = pid.map_or(-1, |pid| pid.as_raw_nonzero().get());
        // SAFETY: both pointers are to live local variables.
        match unsafe { libc::wait4(wanted, &raw mut status, options, &raw mut usage) } {
            0 => return Ok(None),
            1.. => break,
            _ if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            _ => return Err(io::Error::last_os_error()),
        }
    }
    let exit = match libc::WIFSIGNALED(status) {
        true => killed_by(libc::WTERMSIG(status)),
        false => Exit::Code(libc::WEXITSTATUS(status)),
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let units_per_kib = if cfg!(target_os = "macos") { 1024 } else { 1 };
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Ok(Some((
        exit,
        Usage { cpu, resident_kib: usage.ru_maxrss as u64 / units_per_kib, processes: 1 },
    )))
}
