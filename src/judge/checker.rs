//! Asking a problem's checkers. Each gets private copies of the files in its scratch folder.

use super::{Answer, Trial};
use crate::check::{Protocol, Ruling};
use crate::model::Verdict;
use crate::sandbox::{Execution, Role, Streams, anonymous_file, contents};
use crate::text::{self, Ending};
use crate::value::Spelling;
use crate::workspace::{Case, Text};
use anyhow::Result;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

pub(super) const OUTPUT: &str = "case.out";
const INPUT: &str = "case.in";
const ANSWER: &str = "case.ans";
const FEEDBACK: &str = "feedback/";
const MESSAGE_BYTES: usize = 1000;

impl Trial<'_> {
    pub(super) fn ask_checkers(&self, case: &Case, answer: &Answer) -> Result<Ruling> {
        for (name, checker) in &self.checkers {
            let mut lease = self.judge.sandbox.lease(Role::Solution)?;
            let scratch = lease.scratch();
            let arguments = self.lay_out(case, &scratch)?;
            let mut output = File::create(scratch.join(OUTPUT))?;
            match answer {
                Answer::Printed(file) | Answer::Interacted(file) => {
                    (&*file).rewind()?;
                    io::copy(&mut &*file, &mut output)?;
                }
                Answer::Returned(_) => {
                    let like =
                        case.answer.as_ref().map(Text::read).transpose()?.unwrap_or_default();
                    output.write_all(answer.text(self.problem, Spelling::of(&like))?.as_bytes())?;
                }
            }
            let (stdin, stdout) = (File::open(scratch.join(OUTPUT))?, anonymous_file()?);
            let streams = Streams { stdin: stdin.as_fd(), stdout: stdout.as_fd(), driver: None };
            let (execution, _) = self.judge.alongside(|| {
                self.run_helper(&mut lease, checker, &arguments, &streams, Duration::ZERO)
            });
            let printed = text::lossy(&contents(&stdout, MESSAGE_BYTES as u64)?);
            let ruling = self.hear(name, &execution?, &scratch, &printed);
            if ruling.verdict != Verdict::Ac {
                return Ok(ruling);
            }
        }
        Ok(Ruling::of(Verdict::Ac))
    }

    /// Writes a case for a checker or an interactor, and returns the arguments that name its files.
    pub(super) fn lay_out(&self, case: &Case, scratch: &Path) -> Result<Vec<String>> {
        let nothing = Text::Inline("".into());
        let answer = case.answer.as_ref().unwrap_or(&nothing);
        for (name, text, ending) in
            [(INPUT, &case.input, Ending::Add), (ANSWER, answer, self.problem.answer_ending())]
        {
            text::clean_into(text.raw()?, &mut File::create(scratch.join(name))?, ending)?;
        }
        let names = match self.problem.protocol {
            Protocol::Testlib => [INPUT, OUTPUT, ANSWER],
            Protocol::Kattis => {
                fs::create_dir(scratch.join(FEEDBACK))?;
                [INPUT, ANSWER, FEEDBACK]
            }
        };
        let files = names.map(|name| format!("{}/{name}", scratch.display()));
        let flags = self.problem.setup(case).map_or(&[][..], |setup| &setup.validator_args);
        Ok([&files, flags].concat())
    }

    /// The ruling of a checker or an interactor that has ended, with whatever it had to say.
    pub(super) fn hear(
        &self,
        name: &str,
        execution: &Execution,
        scratch: &Path,
        stdout: &str,
    ) -> Ruling {
        let feedback = |file: &str| {
            let mut bytes = Vec::new();
            let _ = open_left(&scratch.join(FEEDBACK).join(file))
                .map(|file| file.take(MESSAGE_BYTES as u64).read_to_end(&mut bytes));
            text::lossy(&bytes)
        };
        let parts = [
            &feedback("judgemessage.txt"),
            &feedback("teammessage.txt"),
            &execution.stderr,
            stdout,
        ];
        let said: Vec<&str> =
            parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect();
        self.problem.protocol.ruling(name, execution, text::head(&said.join("\n"), MESSAGE_BYTES))
    }
}

/// A file that a confined program left. A link there must not lead the judge outside.
pub(super) fn open_left(path: &Path) -> Option<File> {
    let is_plain = path.canonicalize().is_ok_and(|real| real == path && real.is_file());
    File::open(Some(path).filter(|_| is_plain)?).ok()
}
