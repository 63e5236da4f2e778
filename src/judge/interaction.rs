//! An interactive run. The judge relays both directions, which gives it the transcript and lets it
//! pass on an end of input only after the writer has ended, so that the order of endings is sure.

use super::checker::{OUTPUT, open_left};
use super::{Answer, Attempt, Trial};
use crate::build::Program;
use crate::check::{self, Protocol, Ruling};
use crate::model::Verdict;
use crate::sandbox::{Execution, Exit, Role, Stop, Streams, anonymous_file};
use crate::text;
use crate::workspace::Case;
use anyhow::{Result, anyhow};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// The transcript keeps this many lines of each end.
const KEPT_LINES: usize = 8;
const LINE_BYTES: usize = 200;

struct Exchange {
    ruling: Ruling,
    interactor_ended_first: bool,
    interactor_cpu: Duration,
    result: File,
    transcript: String,
}

impl Trial<'_> {
    pub(super) fn interact(
        &self,
        program: &Program,
        interactor: &(String, Program),
        case: &Case,
    ) -> Result<Attempt> {
        let limits = self.limits(program);
        let exchange = |waiting| self.exchange(program, interactor, case, waiting);
        let (execution, exchange) = self.judge.fairly(limits, || {
            let (execution, first) = exchange(Duration::ZERO)?;
            // The solution may only have been waiting for a slow interactor.
            let was_kept_waiting = execution.stopped == Some(Stop::Wall)
                && first.interactor_cpu > self.judge.budget(limits).wall / 4 / self.judge.crowding;
            if was_kept_waiting { exchange(self.helper_time() * 2) } else { Ok((execution, first)) }
        })?;
        let fault = check::fault(&execution, limits, &program.language.out_of_memory);
        let ruling = Protocol::interaction(exchange.ruling, exchange.interactor_ended_first, fault);
        let answer = if ruling.verdict == Verdict::Ac {
            Ok(Answer::Interacted(exchange.result))
        } else {
            Err(ruling)
        };
        Ok(Attempt { transcript: Some(exchange.transcript), ..Attempt::new(execution, answer) })
    }

    /// `waiting` is further time by the clock for the solution.
    fn exchange(
        &self,
        program: &Program,
        (name, interactor): &(String, Program),
        case: &Case,
        waiting: Duration,
    ) -> Result<(Execution, Exchange)> {
        let judge = self.judge;
        let (mut solution_lease, command, mut budget) = self.prepare(program, case)?;
        budget.wall += waiting * judge.crowding;
        let mut interactor_lease = judge.sandbox.lease(Role::Solution)?;
        let scratch = interactor_lease.scratch();
        let arguments = self.lay_out(case, &scratch)?;
        let [(solution_in, to_solution), (from_solution, solution_out)] =
            [io::pipe()?, io::pipe()?];
        let [(interactor_in, to_interactor), (from_interactor, interactor_out)] =
            [io::pipe()?, io::pipe()?];
        let (transcript, one_has_ended) =
            (Mutex::new(Transcript::default()), AtomicBool::new(false));
        let (flood, started) = (judge.cancel.child(), Instant::now());

        let (solution, interaction) = thread::scope(|scope| {
            scope.spawn(|| relay(&from_interactor, &{ to_solution }, '>', u64::MAX, &transcript));
            scope.spawn(|| {
                let to_interactor = to_interactor;
                if relay(&from_solution, &to_interactor, '<', budget.output, &transcript) {
                    // Before the interactor sees the end of its input, and rejects for that.
                    one_has_ended.store(true, Ordering::SeqCst);
                    flood.cancel();
                }
            });
            let interaction = scope.spawn(|| {
                let (stdin, stdout) = (interactor_in, interactor_out);
                let streams =
                    Streams { stdin: stdin.as_fd(), stdout: stdout.as_fd(), driver: None };
                let execution = self.run_helper(
                    &mut interactor_lease,
                    interactor,
                    &arguments,
                    &streams,
                    budget.wall,
                );
                (execution, !one_has_ended.swap(true, Ordering::SeqCst))
            });
            let streams =
                Streams { stdin: solution_in.as_fd(), stdout: solution_out.as_fd(), driver: None };
            let solution = solution_lease.run(&command, budget, &streams, &flood);
            one_has_ended.store(true, Ordering::SeqCst);
            drop((solution_in, solution_out));
            (solution, interaction.join())
        });
        let (interaction, interactor_ended_first) =
            interaction.map_err(|_| anyhow!("the interactor's thread failed"))?;
        judge.cancel.check()?;
        let interaction = interaction?;
        let execution = match solution {
            ended if !flood.is_cancelled() => ended?,
            Ok(ended) => Execution { stopped: Some(Stop::Output), ..ended },
            Err(_) => Execution {
                exit: Exit::Signal(libc::SIGKILL),
                stopped: Some(Stop::Output),
                cpu: Duration::ZERO,
                wall: started.elapsed(),
                peak_kib: 0,
                stderr: String::new(),
            },
        };
        let exchange = Exchange {
            ruling: self.hear(name, &interaction, &scratch, ""),
            interactor_ended_first,
            interactor_cpu: interaction.cpu,
            result: open_left(&scratch.join(OUTPUT)).map_or_else(anonymous_file, Ok)?,
            transcript: transcript.into_inner().unwrap_or_else(PoisonError::into_inner).into_text(),
        };
        Ok((execution, exchange))
    }
}

/// Copies until the writer ends, and goes on reading if the reader has gone, so that neither side
/// dies of a broken pipe. True if more than `limit` bytes came.
fn relay(
    mut from: &PipeReader,
    mut to: &PipeWriter,
    direction: char,
    limit: u64,
    transcript: &Mutex<Transcript>,
) -> bool {
    let (mut chunk, mut total) = (vec![0; 64 << 10], 0);
    loop {
        let length = match from.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return false,
            Ok(length) => length,
        };
        total += length as u64;
        if total > limit {
            return true;
        }
        transcript
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .record(direction, &chunk[..length]);
        let _ = to.write_all(&chunk[..length]);
    }
}

#[derive(Default)]
struct Transcript {
    lines: VecDeque<(char, Vec<u8>)>,
    left_out: usize,
    line_is_open: bool,
}

impl Transcript {
    fn record(&mut self, direction: char, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.line_is_open || self.lines.back().is_some_and(|(last, _)| *last != direction) {
                self.lines.push_back((direction, Vec::new()));
                if self.lines.len() > 2 * KEPT_LINES {
                    self.lines.remove(KEPT_LINES);
                    self.left_out += 1;
                }
            }
            if let Some((_, line)) = self.lines.back_mut() {
                line.extend(
                    piece.strip_suffix(b"\n").unwrap_or(piece).iter().take(LINE_BYTES - line.len()),
                );
            }
            self.line_is_open = !piece.ends_with(b"\n");
        }
    }

    fn into_text(self) -> String {
        let mut lines: Vec<String> = self
            .lines
            .iter()
            .map(|(direction, line)| format!("{direction} {}", text::lossy(line)))
            .collect();
        if self.left_out > 0 {
            lines.insert(KEPT_LINES, format!("… {} left out", text::count(self.left_out, "line")));
        }
        lines.join("\n")
    }
}
