//! Workspaces to measure in, and fair timing.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

pub const JOBS: usize = 2;

pub struct Lab(tempfile::TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Cases that ask for the sum of two numbers.
    pub fn sums(&self, folder: &str, count: usize) {
        for case in 0..count {
            self.write(&format!("{folder}/{case}.in"), format!("{case} 7\n"));
            self.write(&format!("{folder}/{case}.out"), format!("{}\n", case + 7));
        }
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null()).stdout(Stdio::null());
        command
    }

    pub fn thumbwar(&self, args: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_thumbwar"), args);
        command.args(["--jobs", &JOBS.to_string()]).env("THUMBWAR_CACHE_DIR", self.path("cache"));
        command
    }

    /// The floor: starts a program on each case with `posix_spawn`, in an empty environment, and
    /// looks at nothing that it prints.
    pub fn spawn_loop(&self, program: &std::path::Path, args: &[&str], cases: usize) {
        in_parallel(cases, |case| {
            let input = File::open(self.path(&format!("cases/{case}.in"))).unwrap();
            run(Command::new(program).args(args).env_clear().stdin(input).stdout(Stdio::null()));
        });
    }
}

/// Does `work` on each number below `count`, `JOBS` at a time.
pub fn in_parallel(count: usize, work: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < count);
    let worker = || std::iter::from_fn(take).for_each(&work);
    std::thread::scope(|scope| (0..JOBS).for_each(|_| drop(scope.spawn(worker))));
}

pub fn run(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?} failed");
}

/// Runs the command, and returns the most memory that its own process held, in MiB.
pub fn peak_mib(command: &mut Command) -> f64 {
    let mut child = command.spawn().unwrap();
    let mut peak = f64::NAN;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
        });
        peak = kib.map_or(peak, |kib| kib / 1024.0);
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    peak
}

/// The median seconds of each contender, taking turns, after one round that fills the caches.
pub fn race<const N: usize>(rounds: usize, contenders: [&dyn Fn(); N]) -> [f64; N] {
    contenders.iter().for_each(|contender| contender());
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (contender, times) in contenders.iter().zip(&mut times) {
            times.push(seconds(contender));
        }
    }
    times.map(median)
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub fn show(what: &str, figure: f64, target: Target) {
    let (words, bound, met) = match target {
        Target::AtMost(bound) => ("at most", bound, figure <= bound),
        Target::AtLeast(bound) => ("at least", bound, figure >= bound),
    };
    println!("  {what:58} {figure:7.2}  {words} {bound}: {}", if met { "met" } else { "MISSED" });
}

/// A program on PATH. If there is none, says that its row is left out.
pub fn find(program: &str) -> Option<PathBuf> {
    let found = std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(program))
        .find(|path| path.is_file());
    if found.is_none() {
        println!("  not measured: {program} is not installed");
    }
    found
}
