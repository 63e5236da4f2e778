//! An interactive run. The judge relays both directions, and so has the transcript. It closes one
//! side's input only after the other side has ended, so it always knows which ended first.

use super::jury::OUTPUT;
use super::{Attempt, JuryProgram, Test, Trial};
use crate::build::Program;
use crate::check::{self, Answer, Ruling};
use crate::model::Verdict;
use crate::sandbox::{Execution, Exit, Stop, Streams};
use crate::system::{anonymous_file, lock};
use crate::text;
use anyhow::{Result, anyhow};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// The transcript keeps this many lines of each end.
const KEPT_LINES: usize = 8;
const LINE_BYTES: usize = 200;

/// How long a rejected solution has to end by itself, which keeps its stack trace and its cost.
const GRACE: Duration = Duration::from_millis(250);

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
        interactor: &JuryProgram,
        test: &Test,
    ) -> Result<Attempt> {
        let limits = self.limits(program);
        let exchange = |waiting| self.exchange(program, interactor, test, waiting);
        let (execution, exchange) = self.judge.repeating_alone_if_close(
            limits,
            |it: &(Execution, _)| &it.0,
            || {
                let (execution, first) = exchange(Duration::ZERO)?;
                // The solution may only have been waiting for a slow interactor.
                let was_kept_waiting = execution.stopped == Some(Stop::Wall)
                    && first.interactor_cpu
                        > self.judge.budget(limits).wall / 4 / self.judge.runs_per_core;
                if was_kept_waiting {
                    exchange(self.jury_time() * 2)
                } else {
                    Ok((execution, first))
                }
            },
        )?;
        let fault = check::fault(&execution, limits, &program.language.out_of_memory);
        // A solution that the interactor has left behind can fail in any way.
        let ruling = match exchange.ruling.verdict {
            Verdict::Je => exchange.ruling,
            Verdict::Wa if exchange.interactor_ended_first => exchange.ruling,
            _ => fault.unwrap_or(exchange.ruling),
        };
        let answer = if ruling.verdict == Verdict::Ac {
            Ok(Answer::Printed(exchange.result))
        } else {
            Err(ruling)
        };
        let mut attempt = Attempt::new(execution, answer);
        attempt.transcript = Some(exchange.transcript);
        Ok(attempt)
    }

    /// `waiting` is further time by the clock for the solution.
    fn exchange(
        &self,
        program: &Program,
        interactor: &JuryProgram,
        test: &Test,
        waiting: Duration,
    ) -> Result<(Execution, Exchange)> {
        let judge = self.judge;
        let mut budget = judge.budget(self.limits(program));
        budget.wall += waiting * judge.runs_per_core;
        let [(solution_in, to_solution), (from_solution, solution_out)] =
            [io::pipe()?, io::pipe()?];
        let [(interactor_in, to_interactor), (from_interactor, interactor_out)] =
            [io::pipe()?, io::pipe()?];
        let (transcript, one_has_ended) =
            (Mutex::new(Transcript::default()), AtomicBool::new(false));
        let (flood, started) = (judge.cancel.child(), Instant::now());
        let (stop, (solution_is_running, solution_ends)) = (flood.child(), mpsc::channel::<()>());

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
                let streams = Streams::Pipes { stdin: &stdin, stdout: &stdout };
                let finished = self.checking_job(interactor, test, streams).and_then(|mut job| {
                    job.budget.wall += budget.wall;
                    let finished = judge.run(job)?;
                    Ok((self.jury_ruling(interactor, &finished)?, finished))
                });
                let is_first = !one_has_ended.swap(true, Ordering::SeqCst);
                drop((stdin, stdout));
                // After a rejection, nothing that the solution does can change its verdict.
                let accepts =
                    finished.as_ref().is_ok_and(|(ruling, _)| ruling.verdict == Verdict::Ac);
                if is_first && !accepts && { solution_ends }.recv_timeout(GRACE)
                    == Err(RecvTimeoutError::Timeout)
                {
                    stop.cancel();
                }
                (finished, is_first)
            });
            let streams = Streams::Pipes { stdin: &solution_in, stdout: &solution_out };
            let solution = self.job(program, &test.case, streams).and_then(|mut job| {
                job.budget.wall = budget.wall;
                Ok(judge.runner.run(job, &stop)?.execution)
            });
            one_has_ended.store(true, Ordering::SeqCst);
            drop((solution_in, solution_out, solution_is_running));
            (solution, interaction.join())
        });
        let (interaction, interactor_ended_first) =
            interaction.map_err(|_| anyhow!("the interactor's thread failed"))?;
        judge.cancel.check()?;
        let (ruling, mut interaction) = interaction?;
        let stopped = flood.is_cancelled().then_some(Stop::Output);
        let execution = match solution {
            ended if !stop.is_cancelled() => ended?,
            Ok(ended) => Execution { stopped: stopped.or(ended.stopped), ..ended },
            Err(_) => Execution {
                stopped,
                wall: started.elapsed(),
                ..Execution::unmeasured(Exit::Killed("the judge".into()))
            },
        };
        let exchange = Exchange {
            ruling,
            interactor_ended_first,
            interactor_cpu: interaction.execution.cpu,
            result: interaction.files.remove(OUTPUT).map_or_else(anonymous_file, Ok)?,
            transcript: lock(&transcript).text(),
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
        lock(transcript).record(direction, &chunk[..length]);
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

    fn text(&self) -> String {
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
