//! Watching a job until its first process ends or it passes a limit, and leaving nothing behind.

use super::launch::Started;
use super::{ending, job_object};
use crate::sandbox::meter::{Meter, Sample};
use crate::sandbox::tail::Tail;
use crate::sandbox::{Budget, Cancel, Execution, Stop, folder};
use anyhow::Result;
use std::fs::File;
use std::io::PipeReader;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::Threading::WaitForSingleObject;

const SAMPLE_MS: u32 = 10;
/// How long ended processes may take to go, and to let go of their files.
const PATIENCE: Duration = Duration::from_secs(10);

/// `outputs` are the files to which the output limit applies.
pub fn watch(
    mut run: Started,
    budget: &Budget,
    scratch: &Path,
    outputs: &[&File],
    cancel: &Cancel,
) -> Result<Execution> {
    let stderr = read_in_background(run.stderr, Tail::keeping(budget.stderr))?;
    // Every byte may be a newline, which takes two here. The exact limit is applied afterwards.
    let is_flooded =
        |file: &&File| file.metadata().is_ok_and(|file| file.len() / 2 > budget.output);
    let mut meter = Meter::default();
    let mut stopped: Option<Stop> = None;
    // SAFETY: the handle is open for as long as `run` holds the process.
    let is_running =
        || unsafe { WaitForSingleObject(run.leader.as_raw_handle(), SAMPLE_MS) } == WAIT_TIMEOUT;
    while stopped.is_none() && !cancel.is_cancelled() && is_running() {
        let sample = Sample {
            usage: run.job.usage(),
            elapsed: run.started.elapsed(),
            has_too_much_output: outputs.iter().any(is_flooded),
            has_too_much_scratch: folder::exceeds(scratch, budget.scratch),
        };
        stopped = meter.record(sample, budget).or_else(|| run.job.limit_reached());
    }
    let wall = run.started.elapsed();

    run.job.terminate();
    let status = run.leader.wait()?.code().unwrap_or(1);
    let deadline = Instant::now() + PATIENCE;
    while run.job.usage().processes > 0 && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(1));
    }
    cancel.check()?;
    Ok(Execution {
        exit: ending::exit_of(status.cast_unsigned()),
        stopped: stopped.or_else(|| run.job.limit_reached()),
        cpu: run.job.usage().cpu.max(meter.most.cpu),
        wall,
        peak_kib: job_object::peak_kib(&run.leader).max(meter.most.resident_kib),
        stderr: stderr.recv_timeout(PATIENCE).unwrap_or_default(),
    })
}

/// A pipe cannot be waited on together with a process, so it gets a thread.
fn read_in_background(pipe: PipeReader, mut tail: Tail) -> std::io::Result<Receiver<String>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        while matches!(tail.read_from(&pipe), Ok(1..)) {}
        let _ = sender.send(tail.into_text().replace("\r\n", "\n"));
    })?;
    Ok(receiver)
}
