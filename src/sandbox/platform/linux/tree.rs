//! The helper's descendants, as `/proc` shows them. As a subreaper it loses none.

use super::Usage;
use crate::sandbox::MAX_PROCESSES;
use rustix::process::Pid;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// Fields of `/proc/PID/stat`, counted from the one after the name.
const PARENT: usize = 1;
const TIMES: std::ops::RangeInclusive<usize> = 11..=14;
const RESIDENT_PAGES: usize = 21;

/// What these processes and all their descendants are using.
pub fn usage(mut pending: Vec<Pid>) -> Usage {
    let mut usage = Usage::default();
    while let Some(pid) = pending.pop().filter(|_| usage.processes <= MAX_PROCESSES) {
        let Some(fields) = stat(pid) else { continue };
        let ticks: u64 = fields[TIMES].iter().sum();
        usage.cpu += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        usage.resident_kib += fields[RESIDENT_PAGES] * rustix::param::page_size() as u64 / 1024;
        usage.processes += 1;
        pending.extend(children(pid));
    }
    usage
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let id = parent.as_raw_nonzero().get();
    let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
    if !Path::new("/proc/thread-self/children").exists() {
        let all = fs::read_dir("/proc").into_iter().flatten().flatten();
        let is_child = |&pid: &Pid| stat(pid).is_some_and(|fields| fields[PARENT] == id as u64);
        return all.filter_map(|entry| pid(entry.file_name().to_str()?)).filter(is_child).collect();
    }
    let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(pid).collect()
}

pub fn threads_on_machine() -> Option<u64> {
    fs::read_to_string("/proc/loadavg").ok()?.split_once('/')?.1.split(' ').next()?.parse().ok()
}

fn stat(pid: Pid) -> Option<Vec<u64>> {
    let line = fs::read(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
    // The name may hold anything, even brackets and spaces.
    let after_name = std::str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
    let fields: Vec<u64> =
        after_name.split_whitespace().map(|field| field.parse().unwrap_or(0)).collect();
    (fields.len() > RESIDENT_PAGES).then_some(fields)
}
