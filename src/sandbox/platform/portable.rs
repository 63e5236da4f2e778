//! Any Unix: a process group, polled with `ps`, and no confinement.

use super::{Access, Confinement, Platform, Usage};
use rustix::process::Pid;
use std::io;
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};
use std::time::Duration;

pub struct Portable;

impl Platform for Portable {
    fn confinement(&mut self, _: &Access) -> io::Result<Confinement> {
        Ok(Box::new(|| Ok(())))
    }

    fn exit_notice(&self, _: Pid) -> Option<OwnedFd> {
        None
    }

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

    fn kill_strays(&self) -> bool {
        false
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
