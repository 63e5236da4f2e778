//! Running the problem's own programs: checkers, interactors, generators, validators and explainers.

use super::{JuryProgram, Test, Trial};
use crate::check::{Answer, Protocol, Rules, Ruling};
use crate::model::{KIB, MIB, Verdict};
use crate::sandbox::{Argument, Budget, Execution, Finished, Job, Role, Streams};
use crate::system::{anonymous_file, contents, file_holding};
use crate::text::{self, Ending, Text};
use crate::value::Spelling;
use anyhow::Result;
use std::io::Seek;
use std::time::Duration;

pub(super) const OUTPUT: &str = "case.out";
const INPUT: &str = "case.in";
const ANSWER: &str = "case.ans";
const FEEDBACK: &str = "feedback/";
const MESSAGES: [&str; 2] = ["feedback/judgemessage.txt", "feedback/teammessage.txt"];
const MESSAGE_BYTES: usize = 1000;
const EXPLANATION_BYTES: usize = 4096;

impl Trial<'_> {
    /// Runs a generator, a validator or an explainer, and returns its stdout too.
    pub fn run_jury_program(
        &self,
        jury: &JuryProgram,
        arguments: &[String],
        stdin: &Text,
    ) -> Result<(Execution, String)> {
        let mut job = self.jury_job(jury, Streams::Stdin(stdin.clean(Ending::Add)?));
        job.command.argv.extend_from_slice(arguments);
        let mut finished = self.judge.sharing_cpu(|| self.judge.run(job))?;
        finished.execution.stderr = jury.program.clean(&finished.execution.stderr);
        Ok((finished.execution, text::decode_lossy(&contents(&finished.stdout, u64::MAX)?)))
    }

    /// What the explainer prints for an input; or that it failed, which changes no verdict.
    pub fn explain(&self, explainer: &JuryProgram, input: &Text) -> Result<String> {
        let (execution, mut account) = self.run_jury_program(explainer, &[], input)?;
        if !execution.succeeded() {
            account = format!("the explainer {}\n{}", execution.ending(), execution.stderr);
        }
        Ok(text::head(account.trim_end(), EXPLANATION_BYTES).to_owned())
    }

    pub(super) fn ask_checkers(&self, test: &Test, answer: &Answer) -> Result<Ruling> {
        for checker in &self.checkers {
            let mut output = match answer {
                Answer::Printed(file) => file.try_clone()?,
                Answer::Returned(_) => {
                    file_holding(self.spell_like_expected(test, answer)?.as_bytes())?
                }
            };
            output.rewind()?;
            let mut job = self.checking_job(checker, test, Streams::Stdin(output.try_clone()?))?;
            job.files.push((OUTPUT.to_owned(), output));
            let finished = self.judge.sharing_cpu(|| self.judge.run(job))?;
            let ruling = self.jury_ruling(checker, &finished)?;
            if ruling.verdict != Verdict::Ac {
                return Ok(ruling);
            }
        }
        Ok(Ruling::of(Verdict::Ac))
    }

    /// A checker gets a function's result in the spelling of the expected answer.
    fn spell_like_expected(&self, test: &Test, answer: &Answer) -> Result<String> {
        let expected = test.expected.as_ref().map(|it| it.text.read()).transpose()?;
        let rules = Rules { has_literal_answers: false, ..self.rules(&test.case) };
        rules.spell(answer, Spelling::of(&expected.unwrap_or_default()))
    }

    /// The run of a checker or an interactor, with private copies of the test's files.
    pub(super) fn checking_job<'j>(
        &self,
        jury: &JuryProgram,
        test: &Test,
        streams: Streams<'j>,
    ) -> Result<Job<'j>> {
        let (problem, mut job) = (self.problem, self.jury_job(jury, streams));
        let answer = match &test.expected {
            Some(expected) => expected.text.clean(problem.spec.answer_ending)?,
            None => anonymous_file()?,
        };
        job.files =
            vec![(INPUT.into(), test.case.input.clean(Ending::Add)?), (ANSWER.into(), answer)];
        let names = match problem.jury.protocol {
            Protocol::Testlib => [INPUT, OUTPUT, ANSWER],
            Protocol::Kattis => [INPUT, ANSWER, FEEDBACK],
        };
        job.folders.extend(names.contains(&FEEDBACK).then(|| FEEDBACK.to_owned()));
        let flags = problem.setup(&test.case).checker_args.iter().cloned().map(Argument::Word);
        job.arguments = names.map(Argument::InScratch).into_iter().chain(flags).collect();
        job.wanted = &[OUTPUT, MESSAGES[0], MESSAGES[1]];
        Ok(job)
    }

    /// The ruling of a checker or an interactor that has ended, with whatever it had to say.
    pub(super) fn jury_ruling(&self, jury: &JuryProgram, finished: &Finished) -> Result<Ruling> {
        let start = |file| anyhow::Ok(text::lossy(&contents(file, MESSAGE_BYTES as u64)?));
        let messages = MESSAGES.iter().filter_map(|name| finished.files.get(*name));
        let mut parts: Vec<String> = messages.map(start).collect::<Result<_>>()?;
        parts.extend([jury.program.clean(&finished.execution.stderr), start(&finished.stdout)?]);
        let said: Vec<&str> =
            parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect();
        let name = text::file_name(&jury.path);
        // A checker may be a wrapper around a program in another language.
        let crash_marks = crate::lang::crash_marks();
        Ok(self.problem.jury.protocol.ruling(
            &name,
            &finished.execution,
            text::head(&said.join("\n"), MESSAGE_BYTES),
            &crash_marks,
        ))
    }

    pub(super) fn jury_time(&self) -> Duration {
        self.problem.jury.time.unwrap_or((self.limits.time * 5).max(Duration::from_secs(5)))
    }

    /// The problem's own programs get generous limits.
    fn jury_job<'j>(&self, jury: &JuryProgram, streams: Streams<'j>) -> Job<'j> {
        let (cpu, memory) = (self.jury_time(), self.limits.memory.max(2 * KIB * MIB));
        let wall = (cpu + Duration::from_secs(1)) * self.judge.runs_per_core;
        let budget = Budget {
            cpu,
            wall,
            memory,
            stack: 512 * MIB,
            output: KIB * MIB,
            scratch: 4 * KIB * MIB,
            stderr: 16 << 10,
        };
        Job::new(Role::Solution, jury.program.command(memory), budget, streams)
    }
}
