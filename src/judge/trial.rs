//! One problem, ready to judge: its checkers and interactor are built.

use super::Judge;
use crate::build::Program;
use crate::model::report::{Detail, Run};
use crate::model::{KIB, Limits, MIB, Verdict};
use crate::sandbox::{
    Budget, Cancelled, Command, Execution, Lease, Role, Streams, anonymous_file, contents,
};
use crate::text::{self, Ending};
use crate::workspace::{Case, Problem, Text};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

pub struct Trial<'a> {
    pub judge: &'a Judge,
    pub problem: &'a Problem,
    /// Each with its file name.
    pub(super) checkers: Vec<(String, Program)>,
    pub(super) interactor: Option<(String, Program)>,
}

impl<'a> Trial<'a> {
    pub fn new(judge: &'a Judge, problem: &'a Problem) -> Result<Self> {
        let build =
            |source: &crate::lang::Source| Ok((source.file_name(), judge.build_helper(source)?));
        let checkers = problem.checkers.iter().map(build).collect::<Result<_>>()?;
        Ok(Self {
            judge,
            problem,
            checkers,
            interactor: problem.interactor.as_ref().map(build).transpose()?,
        })
    }

    /// The problem's limits with the language's allowance.
    pub fn limits(&self, program: &Program) -> Limits {
        program.language.allowance.extend(self.problem.limits, self.problem.exact_time)
    }

    /// Runs and rules on one case. A failure of the judge's own becomes JE.
    pub fn run(&self, program: &Program, case: &Case) -> Result<Run, Cancelled> {
        let judged = self
            .attempt(program, case)
            .and_then(|attempt| Ok((self.rule(program, case, &attempt)?, attempt)));
        self.judge.cancel.check()?;
        let (ruling, attempt) = match judged {
            Ok(judged) => judged,
            Err(error) => {
                return Ok(Run::not_run(
                    case.name.clone(),
                    Verdict::Je,
                    Some(&format!("{error:#}")),
                ));
            }
        };
        let detail = (ruling.verdict != Verdict::Ac).then(|| {
            Box::new(Detail {
                printed: attempt.printed(program),
                transcript: attempt.transcript.clone(),
                ..ruling.detail
            })
        });
        Ok(Run { case: case.name.clone(), verdict: ruling.verdict, cost: attempt.cost, detail })
    }

    /// All that a solution's run needs but its streams. A package may add arguments and files.
    pub(super) fn prepare(
        &self,
        program: &Program,
        case: &Case,
    ) -> Result<(Lease<'a>, Command, Budget)> {
        let limits = self.limits(program);
        let lease = self.judge.sandbox.lease(Role::Solution)?;
        let (mut command, mut budget) = (program.command(limits.memory), self.judge.budget(limits));
        if let (Some(package), Some(setup)) = (&self.problem.package, self.problem.setup(case)) {
            command.argv.extend_from_slice(&setup.args);
            let included = package.included.get(&program.language.name).into_iter().flatten();
            let own = program.data_files.iter();
            for (name, original) in own.chain(included).chain(&setup.files) {
                let size = copy(original, &lease.scratch().join(name))
                    .with_context(|| format!("{}: cannot copy the file", original.display()))?;
                budget.scratch += size.max(MIB);
            }
        }
        Ok((lease, command, budget))
    }

    /// Runs a generator, a validator or an explainer, and returns its stdout too.
    pub fn helper(
        &self,
        program: &Program,
        arguments: &[String],
        stdin: &Text,
    ) -> Result<(Execution, String)> {
        let (stdin, stdout) = (stdin.clean(Ending::Add)?, anonymous_file()?);
        let streams = Streams { stdin: stdin.as_fd(), stdout: stdout.as_fd(), driver: None };
        let mut lease = self.judge.sandbox.lease(Role::Solution)?;
        let (execution, _) = self.judge.alongside(|| {
            self.run_helper(&mut lease, program, arguments, &streams, Duration::ZERO)
        });
        Ok((execution?, text::decode_lossy(&contents(&stdout, u64::MAX)?)))
    }

    pub(super) fn helper_time(&self) -> Duration {
        let usual = (self.problem.limits.time * 5).max(Duration::from_secs(5));
        self.problem.package.as_ref().map_or(usual, |package| package.validation_time)
    }

    /// The problem's own programs get generous limits. `waiting` is further time by the clock.
    pub(super) fn run_helper(
        &self,
        lease: &mut Lease,
        program: &Program,
        arguments: &[String],
        streams: &Streams,
        waiting: Duration,
    ) -> Result<Execution> {
        let time = self.helper_time();
        let memory = self.problem.limits.memory.max(2 * KIB * MIB);
        let wall = (time + Duration::from_secs(1)) * self.judge.crowding + waiting;
        let budget = Budget {
            cpu: time,
            wall,
            memory,
            stack: 512 * MIB,
            output: KIB * MIB,
            scratch: 4 * KIB * MIB,
        };
        let mut command = program.command(memory);
        command.argv.extend_from_slice(arguments);
        let execution = lease.run(&command, budget, streams, &self.judge.cancel)?;
        Ok(Execution { stderr: program.tidy(&execution.stderr), ..execution })
    }
}

/// Replaces whatever is at `target`, which may be the link to stdin, by a writable copy.
fn copy(original: &Path, target: &Path) -> std::io::Result<u64> {
    target.parent().map(fs::create_dir_all).transpose()?;
    let _ = fs::remove_file(target);
    std::io::copy(&mut File::open(original)?, &mut File::create_new(target)?)
}
