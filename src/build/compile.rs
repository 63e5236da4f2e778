//! Running a compiler in the sandbox, and asking a built function for its signature.

use super::notes::TRIES_FILE;
use super::server::{Compiled, Server, Servers};
use super::{Program, Unbuilt};
use crate::lang::{Kit, Placeholders};
use crate::model::{Diagnostic, KIB, Key, MIB, Mode, Verdict};
use crate::sandbox::{Budget, Cancel, Command, Finished, Job, Role, Runner, Streams};
use crate::system::{anonymous_file, contents, tells_of_full_disk};
use crate::{text, value};
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const BUDGET: Budget = Budget {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(600),
    memory: 4 * KIB * MIB,
    stack: 64 * MIB,
    output: KIB * MIB,
    scratch: 2 * KIB * MIB,
    stderr: MESSAGE_BYTES,
};
pub const SIGNATURE_FILE: &str = "thumbwar.signature";
const MESSAGE_BYTES: u64 = 16 * KIB;

pub struct Compiler {
    pub runner: Arc<dyn Runner>,
    pub cancel: Cancel,
    servers: Servers,
}

impl Compiler {
    pub fn new(runner: Arc<dyn Runner>, cancel: Cancel) -> Self {
        Self { runner, cancel, servers: Servers::default() }
    }

    /// Builds the program in its folder, or gives the errors that the compiler found.
    pub fn compile(&self, program: &mut Program) -> Result<Option<String>, Unbuilt> {
        program.recipe.files.iter().try_for_each(|(name, text)| put(&program.dir, name, text))?;
        if let Some(errors) = self.run_with_second_tries(program)? {
            let Some(mended) = program.recipe.mended(&errors) else {
                return self.own_errors(program, errors).map(Some);
            };
            program.note("it built only on a second try, with what only GCC accepts rewritten");
            program.recipe = Arc::new(mended);
            return self.compile(program);
        }
        if !program.notes().is_empty() {
            fs::write(program.dir.join(TRIES_FILE), program.notes().join("\n"))?;
        }
        if program.mode() == Mode::Function {
            fs::write(program.dir.join(SIGNATURE_FILE), self.ask_signature(program)?)?;
        }
        Ok(None)
    }

    /// The compiler's complaints with the usual flags, if no others help.
    fn run_with_second_tries(&self, program: &mut Program) -> Result<Option<String>, Unbuilt> {
        let Some(errors) = self.run_with_retries(program)? else { return Ok(None) };
        for flags in program.language.second_tries(&errors) {
            let mut second = program.clone();
            second.words.append("flags", flags);
            if self.run_with_retries(&mut second)?.is_none() {
                program.note(format!("it built only on a second try, with {}", flags.join(" ")));
                return Ok(None);
            }
        }
        Ok(Some(errors))
    }

    /// The compiler's last complaints, if it failed. A retry that succeeds adds its note.
    fn run_with_retries(&self, program: &mut Program) -> Result<Option<String>, Unbuilt> {
        let language = program.language.clone();
        let (steps, retry) = language.compile_steps(program.mode());
        program.words.clear("retry");
        let mut failure = self.run_steps(program, steps)?;
        let is_pointless =
            retry.unless.as_ref().is_some_and(|it| program.recipe.plain.contains(it));
        for words in retry.with.iter().filter(|_| !is_pointless) {
            let may_help = |errors: &String| retry.when.iter().any(|sign| errors.contains(sign));
            if failure.as_ref().is_some_and(may_help) {
                program.words.set("retry", words);
                failure = self.run_steps(program, steps)?;
                if failure.is_none() && !retry.note.is_empty() {
                    program.note(&retry.note);
                }
            }
        }
        Ok(failure)
    }

    /// Builds `kit` in the program's folder. A failure is no fault of the user's.
    pub fn make(&self, program: &Program, kit: &Kit) -> Result<(), Unbuilt> {
        kit.files.iter().try_for_each(|(name, text)| put(&program.dir, name, text.as_bytes()))?;
        let step = program.language.kits.get(kit.name).map_or(&[][..], |step| step);
        match self.run_step(program, step) {
            Ok(Some(errors)) | Err(Unbuilt { verdict: Verdict::Ce, message: errors }) => {
                let cause = format!("thumbwar's {} does not compile", kit.name);
                Err(Diagnostic::from(cause).with_evidence(errors).into())
            }
            other => other.map(drop),
        }
    }

    /// The errors of the user's file alone, where a failed build had a driver in it.
    fn own_errors(&self, program: &Program, errors: String) -> Result<String, Unbuilt> {
        let function = program.language.function_in(program.mode());
        let Some(function) = function.filter(|function| !function.check.is_empty()) else {
            return Ok(errors);
        };
        put(&program.dir, &program.recipe.source, program.recipe.plain.as_bytes())?;
        let is_from_linker =
            ["ld returned", "linker command", "linking with"].iter().any(|it| errors.contains(it));
        Ok(match self.run_step(program, &function.check)? {
            Some(own) => own,
            None if is_from_linker => errors,
            None => "the file compiles, but its function cannot be called with a case.\n\
                     Make it a top-level function of integers, floats, booleans, characters, strings and lists of them."
                .to_owned(),
        })
    }

    fn run_steps(
        &self,
        program: &Program,
        steps: &[Vec<String>],
    ) -> Result<Option<String>, Unbuilt> {
        let run = |step: &Vec<String>| match self.ask_server(program, step) {
            Some(Compiled::Built) => Ok(None),
            Some(Compiled::Errors(said)) => {
                let said = text::lossy(&said);
                Ok(Some(program.clean(text::head(&said, MESSAGE_BYTES as usize))))
            }
            None => self.run_step(program, step),
        };
        steps.iter().find_map(|step| run(step).transpose()).transpose()
    }

    /// Nothing, if the language has no compile server or that failed.
    fn ask_server(&self, program: &Program, step: &[String]) -> Option<Compiled> {
        let server = &program.language.server;
        let last = server.last()?;
        let words = program.words();
        let kits = program.language.kits.keys().filter(|kit| Placeholders::is_in(kit, server));
        if kits.into_iter().any(|kit| words.expand(&[format!("{{{kit}}}")]).is_empty()) {
            return None;
        }
        let arguments = words.expand(&step[step.iter().position(|word| word == last)? + 1..]);
        let usual = command_in_build(program, server);
        let key = Key::of((&usual.argv, &usual.env, program.language.searched_paths()));
        let start = || {
            let dir = tempfile::tempdir_in(program.dir.parent()?).ok()?;
            let host = Program { dir: dir.path().to_owned(), ..program.clone() };
            let command = command_in_build(&host, server);
            Server::start(key, dir, command, BUDGET, self.runner.clone(), &self.cancel).ok()
        };
        let reply = self.servers.compile(key, start, &program.dir, &arguments)?;
        // A process of its own gives the clearer account of a full disk.
        let is_disk_full =
            matches!(&reply, Compiled::Errors(said) if tells_of_full_disk(&text::lossy(said)));
        (!is_disk_full).then_some(reply)
    }

    /// The compiler's complaints, if it failed. One that had to be stopped gets no further try.
    fn run_step(&self, program: &Program, words: &[String]) -> Result<Option<String>, Unbuilt> {
        let command = command_in_build(program, words);
        let job = Job::new(Role::Compiler, command, BUDGET, Streams::Stdin(anonymous_file()?));
        let Finished { execution, stdout, .. } = self.runner.run(job, &self.cancel)?;
        if execution.succeeded() {
            return Ok(None);
        }
        let said =
            program.clean(&(text::lossy(&contents(&stdout, MESSAGE_BYTES)?) + &execution.stderr));
        if tells_of_full_disk(&said) {
            let why = "the disk is full; free some space, or run `thumbwar clean`";
            return Err(Diagnostic::from(why).into());
        }
        let mut missing = program.language.scanner().missing_parts.iter();
        if let Some((_, advice)) = missing.find(|(sign, _)| said.starts_with(sign)) {
            return Err(Unbuilt::new(Verdict::Skipped, advice));
        }
        let ending = format!("{} {}", words.first().map_or("", |name| name), execution.ending());
        if execution.stopped.is_some() {
            return Err(Unbuilt::rejected(format!("{ending}\n{said}")));
        }
        Ok(Some(if said.is_empty() { ending } else { said }))
    }

    fn ask_signature(&self, program: &Program) -> Result<Vec<u8>, Unbuilt> {
        let budget =
            Budget { cpu: Duration::from_secs(20), wall: Duration::from_secs(60), ..BUDGET };
        let (stdin, request) = (Streams::Stdin(anonymous_file()?), value::request(&[]));
        let job = Job::new(Role::Solution, program.command(KIB * MIB), budget, stdin);
        let Finished { execution, reply, .. } =
            self.runner.run(Job { request: Some(&request), ..job }, &self.cancel)?;
        if reply.is_empty() {
            let (ending, said) = (execution.ending(), program.clean(&execution.stderr));
            let message = format!("it {ending} before its function was called\n{said}");
            return Err(Unbuilt { verdict: Verdict::Re, message });
        }
        Ok(reply)
    }
}

fn command_in_build(program: &Program, words: &[String]) -> Command {
    let mut command = program.step(words, BUDGET.memory);
    command.access.write = program.access.write.iter().chain([&program.dir]).cloned().collect();
    command.access.read.extend(program.language.searched_paths());
    command.dir = Some(program.dir.clone());
    command
}

fn put(dir: &Path, name: &str, content: &[u8]) -> std::io::Result<()> {
    let path = dir.join(name);
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, content)
}
