//! Any Unix: a process group, polled with `ps`, and no confinement.

use super::{Platform, Usage};
use crate::sandbox::unix::image::Image;
use rustix::process::{Pid, WaitOptions, waitpid};
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub fn spawn(image: &[u8], streams: &[OwnedFd]) -> io::Result<(Pid, Instant)> {
    let mut words = Box::new_uninit_slice(image.len());
    let image = Image::unpack(image, &mut words);
    let streams: Vec<_> = streams.iter().map(AsRawFd::as_raw_fd).collect();
    // It closes at `exec`, or else carries the reason why that failed.
    let (mut failure, mut failure_writer) = io::pipe()?;
    let started = Instant::now();
    // SAFETY: the supervisor has one thread, so the child may run any code.
    let id = unsafe { libc::fork() };
    if id == 0 {
        // SAFETY: this is the new process.
        let code = unsafe { image.exec(&streams, || Ok(())) };
        let _ = failure_writer.write_all(&code.to_ne_bytes());
        // SAFETY: it only ends the process.
        unsafe { libc::_exit(127) };
    }
    let pid = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;
    drop(failure_writer);
    let mut code = [0; size_of::<i32>()];
    if failure.read_exact(&mut code).is_err() {
        return Ok((pid, started));
    }
    rustix::io::retry_on_intr(|| waitpid(Some(pid), WaitOptions::empty()))?;
    Err(io::Error::from_raw_os_error(i32::from_ne_bytes(code)))
}

pub struct Portable;

impl Platform for Portable {
    fn sample_interval(&self) -> Duration {
        Duration::from_millis(100)
    }

    /// Without `ps` only the wall clock stops a run, but the final figures still decide.
    fn usage(&self, pid: Pid) -> Usage {
        let columns = ["-A", "-o", "pgid=", "-o", "rss=", "-o", "time="];
        let listing = Command::new("ps")
            .args(columns)
            .env("PATH", "/bin:/usr/bin")
            .stdin(Stdio::null())
            .output();
        listing.map_or_else(
            |_| Usage::default(),
            |ps| group_usage(&String::from_utf8_lossy(&ps.stdout), pid),
        )
    }
}

fn group_usage(listing: &str, group: Pid) -> Usage {
    let group = group.as_raw_nonzero().to_string();
    let mut usage = Usage::default();
    for line in listing.lines() {
        if let [id, resident, time] = line.split_whitespace().collect::<Vec<_>>()[..]
            && id == group
        {
            let seconds =
                time.split(':').fold(0.0, |sum, part| sum * 60.0 + part.parse().unwrap_or(0.0));
            usage.cpu += Duration::try_from_secs_f64(seconds).unwrap_or_default();
            usage.resident_kib += resident.parse().unwrap_or(0);
            usage.processes += 1;
        }
    }
    usage
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_is_summed_from_either_style_of_ps() {
        let listing = "  7  1000 0:01.50\n 70  9 00:00:09\n  7  24 00:01:00\n";
        let expected =
            Usage { cpu: Duration::from_millis(61_500), resident_kib: 1024, processes: 2 };
        assert_eq!(group_usage(listing, Pid::from_raw(7).unwrap()), expected);
    }
}
