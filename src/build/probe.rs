//! Running a program to see whether it reads its input. No reading of its source could tell, since
//! there is no end to the ways of getting at stdin.

use super::compile::Compiler;
use super::{Program, Unbuilt};
use crate::lang::USUAL_INPUT;
use crate::model::{KIB, MIB};
use crate::sandbox::{Budget, Job, Role, Streams};
use crate::system::{contents, file_holding};
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::time::Duration;

/// A program may fill large tables before it reads.
const BUDGET: Budget = Budget {
    cpu: Duration::from_secs(5),
    wall: Duration::from_secs(15),
    memory: KIB * MIB,
    stack: 256 * MIB,
    output: 16 * MIB,
    scratch: 128 * MIB,
    stderr: KIB,
};
/// It fits in any pipe, so writing it never waits.
const SAMPLE: &[u8] = b"2\n1 2\n2 1\n1 1\n2 2\n1\n1\n";

/// What a program does with its input.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum InputUse {
    Reads,
    /// It ran to its end without it.
    Ignores,
    /// It does not build, or fails whatever it is given.
    Unknown,
}

impl Compiler {
    pub(super) fn input_use(&self, program: &Program) -> Result<InputUse, Unbuilt> {
        let (is_read, has_succeeded) = self.run_on_pipe(program)?;
        let opens_files = !program.recipe.named_files.inputs.is_empty();
        if is_read {
            return Ok(InputUse::Reads);
        } else if has_succeeded && !opens_files {
            return Ok(InputUse::Ignores);
        }
        // A pipe misses the reading of a named file, and cannot be mapped into memory. Both show
        // in what the input does to the run, unless the same input changes that too.
        let (empty, sample) = (self.run_on(program, b"")?, self.run_on(program, SAMPLE)?);
        let recipe = &program.recipe;
        let names_input =
            recipe.names_dev_stdin || recipe.named_files.inputs.iter().any(|it| it != USUAL_INPUT);
        Ok(match (&empty, &sample) {
            (None, None) if names_input => InputUse::Reads,
            (None, None) => InputUse::Unknown,
            _ if empty == sample => InputUse::Ignores,
            _ if empty == self.run_on(program, b"")? => InputUse::Reads,
            _ => InputUse::Unknown,
        })
    }

    /// Whether it took anything from the pipe, and whether it ended well.
    fn run_on_pipe(&self, program: &Program) -> Result<(bool, bool), Unbuilt> {
        let ((mut stdin, mut feed), (mut printed, stdout)) = (io::pipe()?, io::pipe()?);
        feed.write_all(SAMPLE)?;
        drop(feed);
        // It ends when the run and this function have both closed the pipe.
        std::thread::spawn(move || io::copy(&mut printed, &mut io::sink()));
        let streams = Streams::Pipes { stdin: &stdin, stdout: &stdout };
        let finished = self.runner.run(job(program, streams, SAMPLE)?, &self.cancel)?;
        let mut left = Vec::new();
        stdin.read_to_end(&mut left)?;
        Ok((left.len() < SAMPLE.len(), finished.execution.succeeded()))
    }

    /// What it prints, if it ends well.
    fn run_on(&self, program: &Program, input: &[u8]) -> Result<Option<Vec<u8>>, Unbuilt> {
        let job = job(program, Streams::Stdin(file_holding(input)?), input)?;
        let finished = self.runner.run(job, &self.cancel)?;
        let printed = contents(&finished.stdout, BUDGET.output)?;
        Ok(finished.execution.succeeded().then_some(printed))
    }
}

fn job<'a>(program: &Program, streams: Streams<'a>, input: &[u8]) -> io::Result<Job<'a>> {
    let mut job = Job::new(Role::Solution, program.command(BUDGET.memory), BUDGET, streams);
    for name in program.recipe.named_files.inputs.iter().filter(|name| *name != USUAL_INPUT) {
        job.files.push((name.clone(), file_holding(input)?));
    }
    Ok(job)
}
