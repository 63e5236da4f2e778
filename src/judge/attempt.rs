//! Running one solution on one input, as far as its answer.

use super::{Test, Trial};
use crate::build::Program;
use crate::check::{self, Answer, Ruling};
use crate::lang::{Lack, USUAL_INPUT};
use crate::model::report::Cost;
use crate::model::{MIB, Verdict};
use crate::sandbox::{Execution, Finished, Job, Role, Streams};
use crate::system::{self, contents};
use crate::text::{self, Ending, units};
use crate::value::{self, Shape, Spelling};
use crate::workspace::{Case, Origin};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::File;

/// How much is kept of each end of what a solution printed.
const PRINTED_BYTES: usize = 1500;

type RunJob<'a> = &'a dyn Fn(Job) -> Result<Finished>;

pub struct Attempt {
    pub cost: Cost,
    /// An error is the run's own fault, such as a timeout.
    pub answer: Result<Answer, Ruling>,
    /// The shape of a function's answer, if that is a node.
    pub(super) shape: Option<Shape>,
    pub(super) transcript: Option<String>,
    /// A function's debug prints.
    stdout: String,
    pub(super) stderr: String,
}

impl Attempt {
    pub(super) fn new(execution: Execution, answer: Result<Answer, Ruling>) -> Self {
        let (cpu_ms, wall_ms) = (units::to_ms(execution.cpu), units::to_ms(execution.wall));
        let cost = Cost { cpu_ms, wall_ms, call_ms: None, peak_kib: execution.peak_kib };
        Self { cost, stderr: execution.stderr, ..Self::bare(answer) }
    }

    /// An attempt of which only the outcome is known.
    pub fn bare(answer: Result<Answer, Ruling>) -> Self {
        let (cost, shape, transcript, stdout, stderr) = Default::default();
        Self { cost, answer, shape, transcript, stdout, stderr }
    }

    pub fn timed_out(&self) -> bool {
        self.answer.as_ref().is_err_and(|fault| fault.verdict == Verdict::Tle)
    }

    /// The ruling on it, with what the run printed and exchanged.
    pub fn detailed(&self, program: &Program, mut ruling: Ruling) -> Ruling {
        let parts = [shortened(self.stdout.trim_end()), shortened(&program.clean(&self.stderr))];
        let printed = parts.join("\n").trim_matches('\n').to_owned();
        ruling.detail.printed = Some(printed).filter(|it| !it.is_empty());
        ruling.detail.transcript = self.transcript.clone();
        ruling
    }
}

impl Trial<'_> {
    /// Runs `program` in a process of its own. An error is the judge's failure, or a cancellation.
    pub fn attempt(&self, program: &Program, test: &Test) -> Result<Attempt> {
        self.attempt_through(&|job| self.judge.run(job), program, test)
    }

    /// The same, but `runner` is given the job. An interactive run does without it.
    pub fn attempt_through(
        &self,
        runner: RunJob,
        program: &Program,
        test: &Test,
    ) -> Result<Attempt> {
        if let Some(interactor) = &self.interactor {
            return self.interact(program, interactor, test);
        }
        let limits = self.limits(program);
        let run = |request: Option<&[u8]>| {
            let finished = self.judge.repeating_alone_if_close(
                limits,
                |it: &Finished| &it.execution,
                || self.execute(runner, program, &test.case, request),
            )?;
            let fault = check::fault(&finished.execution, limits, &program.language.out_of_memory);
            anyhow::Ok((fault, finished))
        };
        let Some(interface) = &program.interface else {
            let (fault, Finished { execution, stdout, files, .. }) = run(None)?;
            let output = self.output(program, stdout, files)?;
            return Ok(Attempt::new(execution, fault.map_or(Ok(Answer::Printed(output)), Err)));
        };
        let sessions = match self.session(program, interface, test)? {
            Ok(session) => [session],
            Err(misfit) => return Ok(Attempt::bare(Err(misfit))),
        };
        let (fault, finished) = run(Some(&value::request(&sessions)))?;
        let (call_time, value) = interface.answers(&sessions, &finished.reply).pop().unzip();
        let answer = match (fault, value) {
            (Some(fault), _) => Err(Lack::behind(program.recipe.lacks, &finished.execution.stderr)
                .filter(|_| fault.verdict == Verdict::Re)
                .inspect(|lack| program.note(*lack))
                .map_or(fault, |lack| Ruling::saying(Verdict::Skipped, lack))),
            (None, Some(value)) => Ok(Answer::Returned(self.unquoted_if_guessed(program, value))),
            (None, None) => {
                let entry = interface.entry.title();
                let why = format!("it exited before {entry} returned; return the answer instead");
                Err(Ruling::saying(Verdict::Re, why))
            }
        };
        let mut attempt = Attempt::new(finished.execution, answer);
        attempt.cost.call_ms = call_time.map(|time| time.as_nanos() as f64 / 1e6);
        attempt.shape = interface.answer_shape(&finished.reply);
        attempt.stdout = text::lossy(&contents(&finished.stdout, 64 << 10)?);
        Ok(attempt)
    }

    /// The answer of an attempt that gave one, as an answer file would say it but without the final
    /// newline.
    pub fn answer_text(
        &self,
        case: &Case,
        attempt: &Attempt,
        spelling: Spelling,
    ) -> Result<Option<String>> {
        let Ok(answer) = &attempt.answer else { return Ok(None) };
        Ok(Some(text::without_newline(self.rules(case).spell(answer, spelling)?)))
    }

    /// Runs a function on several tests in one process, all under the limits of one case. The
    /// attempts are those of the first tests, as far as the process got within the limits.
    pub fn attempt_warm(&self, program: &Program, tests: &[&Test]) -> Result<Vec<Attempt>> {
        let Some(interface) = program.interface.as_ref().filter(|_| tests.len() > 1) else {
            return Ok(Vec::new());
        };
        let mut sessions = Vec::new();
        for test in tests {
            let Ok(session) = self.session(program, interface, test)? else { break };
            sessions.push(session);
        }
        if sessions.len() < 2 {
            return Ok(Vec::new());
        }
        let (request, limits) = (value::request(&sessions), self.limits(program));
        let finished = self.judge.sharing_cpu(|| {
            self.execute(&|job| self.judge.run(job), program, &Case::inline("", ""), Some(&request))
        })?;
        // Which call took the memory is not known, so none of them can be vouched for.
        if finished.execution.peak_kib * 1024 > limits.memory {
            return Ok(Vec::new());
        }
        let answers = interface.answers(&sessions, &finished.reply).into_iter();
        let in_time = answers.take_while(|(time, _)| *time <= limits.time);
        Ok(in_time
            .map(|(_, value)| {
                Attempt::bare(Ok(Answer::Returned(self.unquoted_if_guessed(program, value))))
            })
            .collect())
    }

    fn execute(
        &self,
        runner: RunJob,
        program: &Program,
        case: &Case,
        request: Option<&[u8]>,
    ) -> Result<Finished> {
        let mut job = self.job(program, case, Streams::Stdin(case.input.clean(Ending::Add)?))?;
        // A package's submissions are held to stdin and stdout, as by its own judge.
        let allows_files = self.problem.origin == Origin::Folder;
        let (spec, named) = (&self.problem.spec, &program.recipe.named_files);
        let inputs = named.inputs.iter().filter(|_| allows_files);
        for name in inputs.chain(&spec.input_file).filter(|name| *name != USUAL_INPUT) {
            if job.files.iter().all(|(other, _)| other != name) {
                job.files.push((name.clone(), case.input.clean(Ending::Add)?));
                job.budget.scratch += case.bytes.max(MIB);
            }
        }
        let outputs = named.outputs.iter().filter(|_| allows_files);
        // A file that was there from the start is not the solution's answer.
        let is_own =
            |name: &&str| *name != USUAL_INPUT && job.files.iter().all(|(other, _)| other != name);
        let wanted: Vec<&str> =
            outputs.chain(&spec.output_file).map(String::as_str).filter(is_own).collect();
        runner(Job { request, wanted: &wanted, ..job })
    }

    /// A program's answer is in the problem's output file if it wrote that. Otherwise it is what
    /// it printed, or, if that is nothing, a file that its source names.
    fn output(
        &self,
        program: &Program,
        stdout: File,
        mut files: BTreeMap<String, File>,
    ) -> Result<File> {
        files.retain(|_, file| file.metadata().is_ok_and(|it| it.len() > 0));
        if let Some(file) = self.problem.spec.output_file.as_ref().and_then(|it| files.remove(it)) {
            return Ok(file);
        }
        match files.into_iter().min_by_key(|(name, _)| !name.to_lowercase().contains("out")) {
            Some((name, file)) if stdout.metadata()?.len() == 0 => {
                program.note(format!("it printed nothing, so its answer was read from {name}"));
                Ok(file)
            }
            _ => Ok(stdout),
        }
    }

    /// A solution's run on a case. The case may add arguments and files.
    pub(super) fn job<'j>(
        &self,
        program: &Program,
        case: &Case,
        streams: Streams<'j>,
    ) -> Result<Job<'j>> {
        let (limits, setup) = (self.limits(program), self.problem.setup(case));
        let (command, budget) = (program.command(limits.memory), self.judge.budget(limits));
        let mut job = Job::new(Role::Solution, command, budget, streams);
        job.command.argv.extend_from_slice(&setup.args);
        for (name, path) in program.data_files.iter().chain(&setup.files) {
            let file = system::open(path)
                .with_context(|| format!("{}: cannot read the file", path.display()))?;
            job.budget.scratch += file.metadata()?.len().max(MIB);
            job.files.push((name.clone(), file));
        }
        Ok(job)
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
