//! Running one solution on one input, as far as its answer.

use super::Trial;
use crate::build::Program;
use crate::check::{self, Ruling};
use crate::model::Verdict;
use crate::model::report::Cost;
use crate::sandbox::{Execution, Streams, anonymous_file, contents};
use crate::text::{self, Ending, units};
use crate::value::{self, Signature, Value, wire};
use crate::workspace::{Case, Problem};
use anyhow::Result;
use std::fs::File;
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::time::Duration;

/// How much is kept of each end of what a solution printed.
const PRINTED_BYTES: usize = 1500;

pub struct Attempt {
    pub cost: Cost,
    /// An error is the run's own fault, such as a timeout.
    pub answer: Result<Answer, Ruling>,
    pub transcript: Option<String>,
    /// A function's stdout, and stderr.
    pub(super) debug: [String; 2],
}

pub enum Answer {
    /// A program's stdout.
    Printed(File),
    Returned(Value),
    /// The interactor accepted it, and left this for the checker.
    Interacted(File),
}

/// What a run left in its files.
struct Outputs {
    stdout: File,
    reply: Vec<u8>,
}

impl Attempt {
    pub fn new(execution: Execution, answer: Result<Answer, Ruling>) -> Self {
        let (cpu_ms, wall_ms) = (units::to_ms(execution.cpu), units::to_ms(execution.wall));
        let cost = Cost { cpu_ms, wall_ms, call_ms: None, peak_kib: execution.peak_kib };
        Self { cost, answer, transcript: None, debug: [String::new(), execution.stderr] }
    }

    /// An attempt of which only the outcome is known.
    pub fn bare(answer: Result<Answer, Ruling>) -> Self {
        Self { cost: Cost::default(), answer, transcript: None, debug: Default::default() }
    }

    /// Its debug prints and stack trace, in the user's terms and cut short.
    pub fn printed(&self, program: &Program) -> Option<String> {
        let parts = [shortened(self.debug[0].trim_end()), shortened(&program.tidy(&self.debug[1]))];
        Some(parts.join("\n").trim_matches('\n').to_owned()).filter(|printed| !printed.is_empty())
    }
}

impl Answer {
    /// The text of an answer file that says the same.
    pub fn text(&self, problem: &Problem, spelling: value::Spelling) -> Result<String> {
        Ok(match self {
            Self::Printed(file) | Self::Interacted(file) => text::lossy(&contents(file, u64::MAX)?),
            Self::Returned(value) => value::spell_answer(value, problem.returns.as_ref(), spelling),
        })
    }
}

impl Trial<'_> {
    /// An error is the judge's own failure, or a cancellation.
    pub fn attempt(&self, program: &Program, case: &Case) -> Result<Attempt> {
        if let Some(interactor) = &self.interactor {
            return self.interact(program, interactor, case);
        }
        let request = match &program.signature {
            None => None,
            Some(signature) => match self.call(program, signature, case)? {
                Ok(call) => Some(wire::request(&[call])),
                Err(misfit) => return Ok(Attempt::bare(Err(Ruling::saying(Verdict::Re, misfit)))),
            },
        };
        let limits = self.limits(program);
        let (execution, outputs) =
            self.judge.fairly(limits, || self.execute(program, case, request.as_deref()))?;
        let fault = check::fault(&execution, limits, &program.language.out_of_memory);
        if request.is_none() {
            return Ok(Attempt::new(
                execution,
                fault.map_or(Ok(Answer::Printed(outputs.stdout)), Err),
            ));
        }
        let (call_time, value) = wire::replies(&outputs.reply).next().unzip();
        let unreturned = || {
            Ruling::saying(
                Verdict::Re,
                "it exited before solution() returned; return the answer instead",
            )
        };
        let mut attempt = Attempt::new(
            execution,
            fault.map_or(value.map(Answer::Returned).ok_or_else(unreturned), Err),
        );
        attempt.cost.call_ms = call_time.map(|time| time.as_nanos() as f64 / 1e6);
        attempt.debug[0] = text::lossy(&contents(&outputs.stdout, 64 << 10)?);
        Ok(attempt)
    }

    /// A case as one call of a function, or why it does not fit the function's parameters.
    pub fn call(
        &self,
        program: &Program,
        signature: &Signature,
        case: &Case,
    ) -> Result<Result<Vec<u8>, String>> {
        let text = case.input.read()?;
        let arguments = match &self.problem.declaration {
            Some(declaration) => declaration
                .read(&text)
                .map_err(|error| error.in_file(&case.input))
                .and_then(|values| signature.fit(&values)),
            None => signature.read(&text),
        };
        let shape = case
            .answer
            .as_ref()
            .filter(|_| program.needs_shape())
            .and_then(|answer| self.expected_value(program, answer).ok());
        Ok(arguments.map(|arguments| wire::call(&arguments, shape.as_ref())))
    }

    /// Makes many calls in one process of a driver that runs warm, all under the limits of one
    /// case. The results are those of the first calls, as far as the process got within them.
    pub fn batch(
        &self,
        program: &Program,
        calls: &[impl AsRef<[u8]>],
    ) -> Result<Vec<(Duration, Value)>> {
        let request = wire::request(calls);
        let (execution, outputs) = self
            .judge
            .alongside(|| self.execute(program, &Case::inline("", "", None), Some(&request)))
            .0?;
        let limits = self.limits(program);
        // Which call took the memory is not known, so none of them can be vouched for.
        let usable = if execution.peak_kib * 1024 > limits.memory { 0 } else { calls.len() };
        Ok(wire::replies(&outputs.reply)
            .take(usable)
            .take_while(|(time, _)| *time <= limits.time)
            .collect())
    }

    fn execute(
        &self,
        program: &Program,
        case: &Case,
        request: Option<&[u8]>,
    ) -> Result<(Execution, Outputs)> {
        let (stdin, stdout) = (case.input.clean(Ending::Add)?, anonymous_file()?);
        let channels = request.map(|request| -> std::io::Result<_> {
            let [reply, requests] = [anonymous_file()?, anonymous_file()?];
            requests.write_all_at(request, 0).map(|()| [reply, requests])
        });
        let channels = channels.transpose()?;
        let driver = channels.as_ref().map(|files| files.each_ref().map(AsFd::as_fd));
        let streams = Streams { stdin: stdin.as_fd(), stdout: stdout.as_fd(), driver };
        let (mut lease, command, budget) = self.prepare(program, case)?;
        let mut execution = lease.run(&command, budget, &streams, &self.judge.cancel)?;
        let reply =
            channels.map(|[reply, _]| contents(&reply, u64::MAX)).transpose()?.unwrap_or_default();
        if reply.len() as u64 > budget.output {
            execution.stopped = Some(crate::sandbox::Stop::Output);
        }
        Ok((execution, Outputs { stdout, reply }))
    }
}

fn shortened(printed: &str) -> String {
    if printed.len() <= 2 * PRINTED_BYTES {
        return printed.to_owned();
    }
    let start = text::head(printed, PRINTED_BYTES);
    let end = &printed[text::head(printed, printed.len() - PRINTED_BYTES).len()..];
    let whole_lines = (
        start.rsplit_once('\n').map_or(start, |parts| parts.0),
        end.split_once('\n').map_or(end, |parts| parts.1),
    );
    format!("{}\n…\n{}", whole_lines.0, whole_lines.1)
}
