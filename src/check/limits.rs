//! From limits to the point of stopping, and from an execution to a verdict.

use super::Ruling;
use crate::model::{Limits, MIB, Verdict};
use crate::sandbox::{Budget, Execution, Exit, Stop};
use crate::text::units;
use std::time::Duration;

const LEAST_SCRATCH: u64 = 128 * MIB;
const KEPT_STDERR: u64 = 16 << 10;

/// A run may go a little past its time limit, to show whether it was close. `runs_per_core` is how many
/// runs share a core, each of which makes the others take longer by the clock.
pub fn budget(limits: Limits, runs_per_core: u32) -> Budget {
    Budget {
        cpu: limits.time + (limits.time / 5).max(Duration::from_millis(50)),
        wall: (limits.time * 2 + Duration::from_secs(1)) * runs_per_core,
        memory: limits.memory,
        stack: limits.memory,
        output: limits.output,
        scratch: limits.output.max(LEAST_SCRATCH),
        stderr: KEPT_STDERR,
    }
}

/// What went wrong with the run itself, whatever it printed. The reason for which it was stopped
/// and the measurements come first, since a process at a limit can end in any way.
pub fn fault(execution: &Execution, limits: Limits, out_of_memory: &[String]) -> Option<Ruling> {
    let too_big = || {
        let memory = units::bytes(limits.memory);
        Ruling::saying(Verdict::Mle, format!("it needed more than the memory limit of {memory}"))
    };
    let too_slow = || {
        let time = units::duration(limits.time);
        Ruling::saying(Verdict::Tle, format!("it needed more than the time limit of {time}"))
    };
    let as_it_ended = |verdict| Ruling::saying(verdict, format!("it {}", execution.ending()));
    let over_time = execution.cpu > limits.time;
    Some(match (execution.stopped, &execution.exit) {
        (Some(Stop::Output), _) => {
            let output = units::bytes(limits.output);
            Ruling::saying(Verdict::Ole, format!("it wrote more than the output limit of {output}"))
        }
        (Some(Stop::Scratch), _) => as_it_ended(Verdict::Ole),
        (Some(Stop::Processes), _) => as_it_ended(Verdict::Re),
        (Some(Stop::Memory), _) => too_big(),
        _ if execution.peak_kib * 1024 > limits.memory => too_big(),
        (Some(Stop::Wall), _) if !over_time => {
            let (wall, cpu) = (units::duration(execution.wall), units::duration(execution.cpu));
            Ruling::saying(
                Verdict::Tle,
                format!("it was still sleeping or waiting after {wall}, having used {cpu} of CPU"),
            )
        }
        (Some(Stop::Cpu | Stop::Wall), _) => too_slow(),
        _ if over_time => too_slow(),
        (None, Exit::Code(0)) => return None,
        _ if out_of_memory.iter().any(|sign| execution.stderr.contains(sign)) => too_big(),
        _ => as_it_ended(Verdict::Re),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measurements_outrank_the_exit_status() {
        let verdict = |exit, cpu_ms, peak_mib: u64, stderr: &str| {
            let cpu = Duration::from_millis(cpu_ms);
            let execution = Execution {
                exit,
                stopped: None,
                cpu,
                wall: cpu,
                peak_kib: peak_mib << 10,
                stderr: stderr.into(),
            };
            fault(&execution, Limits::default(), &["bad_alloc".into()]).map(|ruling| ruling.verdict)
        };
        assert_eq!(verdict(Exit::Code(0), 2000, 512, "bad_alloc"), None);
        assert_eq!(verdict(Exit::Code(0), 2001, 1, ""), Some(Verdict::Tle));
        assert_eq!(verdict(Exit::Killed("SIGSEGV".into()), 1, 513, ""), Some(Verdict::Mle));
        assert_eq!(verdict(Exit::Killed("SIGABRT".into()), 1, 1, "bad_alloc"), Some(Verdict::Mle));
        assert_eq!(verdict(Exit::Code(3), 1, 1, ""), Some(Verdict::Re));
    }
}
