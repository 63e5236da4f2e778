//! A debugger in the sandbox's place, so that a solution gets its case just as it does in a judging.
//!
//! A debugger needs the terminal, and to trace a process or open a socket, so there is no sandbox.

use crate::build::Program;
use crate::lang::{Debugger, Placeholders};
use crate::model::Diagnostic;
use crate::sandbox::{
    Cancel, Execution, Exit, Finished, Job, REPLY_VARIABLE, REQUEST_VARIABLE, Streams,
};
use crate::system::anonymous_file;
use crate::workspace::Solution;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const INPUT: &str = "input.txt";

/// Refuses a language that has no debugger, whether or not its toolchain is installed.
pub fn require_one(solution: &Solution) -> Result<(), Diagnostic> {
    let Some(source) =
        solution.source.as_ref().ok().filter(|it| it.language.debuggers().is_empty())
    else {
        return Ok(());
    };
    let cause = format!("thumbwar has no debugger for {}", source.language.title);
    let step = "Leave --debugger out to run it with all of its output.";
    Err(Diagnostic::at(&solution.path, cause, step))
}

/// The first of the language's debuggers that is installed.
pub fn choose(program: &Program) -> Result<Debugger> {
    let all = program.language.debuggers();
    let names = all.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(" or ");
    let is_installed = |it: &Debugger| {
        it.command
            .first()
            .is_some_and(|word| word.starts_with('{') || locate(word, program).is_some())
    };
    match all.into_iter().find(is_installed) {
        Some(found) => Ok(found),
        None => bail!(Diagnostic::new(
            format!("{names} was not found"),
            "Install it, or leave --debugger out."
        )),
    }
}

/// The toolchain's own comes first, since a debugger must be as new as what it debugs.
fn locate(name: &str, program: &Program) -> Option<PathBuf> {
    let runtime = PathBuf::from(program.command(0).argv.first()?);
    let beside = runtime.parent().and_then(|dir| which::which_in(name, Some(dir), dir).ok());
    beside.or_else(|| which::which(name).ok())
}

/// A solution that is built under its file's own name, for the debugger to show. A name that could
/// end a quotation in the debugger's commands is not used.
pub fn under_own_name(solution: &Solution) -> Solution {
    let mut solution = solution.clone();
    if let Ok(source) = &mut solution.source {
        let name = source.file_name();
        if source.companions.is_empty()
            && !name.contains(|c: char| c.is_control() || "\"'`\\".contains(c))
        {
            source.companions.push((name, source.path.clone()));
        }
    }
    solution
}

pub struct DebugSession {
    debugger: Debugger,
    words: Placeholders,
    /// The debugger's executable, unless it is the language's runtime.
    executable: Option<PathBuf>,
    text: String,
    has_started: AtomicBool,
}

/// A process that is ended when this is dropped.
struct ChildGuard(Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl DebugSession {
    pub fn new(debugger: Debugger, program: &Program) -> Self {
        let text = &*program.text;
        let stops =
            program.language.breakpoints(text, program.interface.as_ref().map(|it| &it.entry));
        let mut words = program.words();
        words.set("function", stops.iter().map(|it| &it.function));
        words.set("line", stops.iter().map(|it| it.line));
        words.set("position", stops.iter().map(|it| format!("{}:{}", it.line, it.column)));
        let executable = debugger.command.first().and_then(|name| locate(name, program));
        Self {
            debugger,
            words,
            executable,
            text: text.to_owned(),
            has_started: AtomicBool::new(false),
        }
    }

    pub fn has_started(&self) -> bool {
        self.has_started.load(Ordering::Relaxed)
    }

    /// Writes the job's files, the debugger's, and the source for it to list.
    fn write_files(&self, folder: &Path, job: &Job) -> Result<()> {
        let put = |name: &str, content: &mut dyn io::Read| {
            let path = folder.join(name);
            path.parent().map(fs::create_dir_all).transpose()?;
            io::copy(content, &mut File::create(path)?)
        };
        for (name, file) in &job.files {
            put(name, &mut &*file)?;
        }
        if let Streams::Stdin(file) = &job.streams {
            put(INPUT, &mut &*file)?;
        }
        put(REQUEST_VARIABLE, &mut job.request.unwrap_or_default())?;
        put(REPLY_VARIABLE, &mut io::empty())?;
        for (name, lines) in &self.debugger.files {
            put(name, &mut (self.words.expand(lines).join("\n") + "\n").as_bytes())?;
        }
        for (name, text) in Debugger::HELPERS {
            put(name, &mut text.as_bytes())?;
        }
        // jdb looks for a source in the folder of its package.
        let word = |word: &str| self.words.expand(&[word.to_owned()]).concat();
        let package = word("{class}").rsplit_once('.').map(|(it, _)| it.replace('.', "/") + "/");
        for folder in [String::new()].into_iter().chain(package) {
            put(&(folder + &word("{source}")), &mut self.text.as_bytes())?;
        }
        Ok(())
    }

    /// Starts the solution, stopped, and returns the port at which it waits for the debugger.
    fn serve(&self, mut command: Command, folder: &Path) -> Result<(ChildGuard, u16)> {
        let (reader, writer) = io::pipe()?;
        command.stdin(File::open(folder.join(INPUT))?).stdout(writer.try_clone()?).stderr(writer);
        let running = ChildGuard(command.spawn().context("cannot start the solution")?);
        // `command` holds the pipe's writing end, which would keep the read below from ending.
        drop(command);
        let (mut reader, mut said) = (BufReader::new(reader), String::new());
        while reader.read_line(&mut said)? > 0 {
            let after = said.split_once(&self.debugger.listening).map(|(_, after)| after);
            let digits = after.and_then(|it| it.split(|c: char| !c.is_ascii_digit()).next());
            if let Some(port) = digits.and_then(|digits| digits.parse().ok()) {
                std::thread::spawn(move || io::copy(&mut reader, &mut io::stdout()));
                return Ok((running, port));
            }
        }
        bail!(
            Diagnostic::from("the solution ended before the debugger could attach")
                .with_evidence(said)
        )
    }

    pub fn run(&self, job: Job, cancel: &Cancel) -> Result<Finished> {
        let scratch = tempfile::Builder::new().prefix("thumbwar-debug-").tempdir()?;
        let folder = scratch.path();
        self.write_files(folder, &job)?;
        let command = |argv: &[String]| {
            let mut command = Command::new(&argv[0]);
            let own = job.command.env.iter().filter(|(name, _)| name != "PATH").cloned();
            command.args(&argv[1..]).current_dir(folder).envs(own).envs(&self.debugger.env);
            command.envs([REQUEST_VARIABLE, REPLY_VARIABLE].map(|name| (name, folder.join(name))));
            command
        };
        let (runtime, arguments) = job.command.argv.split_at(1);
        let mut words = self.words.clone();
        words.set("program", &job.command.argv);
        words.set("runtime", runtime);
        let mut _server = None;
        if !self.debugger.server.is_empty() {
            let argv = [runtime, &self.debugger.server, arguments].concat();
            let (running, port) = self.serve(command(&argv), folder)?;
            words.set("port", [port]);
            _server = Some(running);
        }
        let mut argv = words.expand(&self.debugger.command);
        if let Some(path) = &self.executable {
            argv[0] = path.to_string_lossy().into_owned();
        }
        let started = command(&argv).spawn();
        let mut debugger =
            ChildGuard(started.with_context(|| format!("cannot start {}", argv[0]))?);
        self.has_started.store(true, Ordering::Relaxed);
        let is_at_keyboard = io::stdin().is_terminal();
        while debugger.0.try_wait()?.is_none() {
            std::thread::sleep(Duration::from_millis(20));
            // Ctrl-C at the keyboard is meant for the debugger.
            if is_at_keyboard {
                cancel.forget();
            }
            cancel.check()?;
        }
        // Time in a debugger is the user's, so it counts against no limit.
        Ok(Finished {
            execution: Execution::unmeasured(Exit::Code(0)),
            stdout: anonymous_file()?,
            reply: fs::read(folder.join(REPLY_VARIABLE))?,
            files: Default::default(),
        })
    }
}
