//! Building one source: finding its toolchain, compiling it in the sandbox, asking its signature.

use super::{Cache, Program};
use crate::lang::{Declared, Language, Languages, Recipe, Source, Toolchain};
use crate::model::{KIB, MIB, Mode, Verdict};
use crate::sandbox::{
    Budget, Cancel, Cancelled, Command, Execution, Role, Sandbox, Streams, anonymous_file,
};
use crate::text;
use crate::value::{Signature, wire};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

const BUDGET: Budget = Budget {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(600),
    memory: 4 * KIB * MIB,
    stack: 64 * MIB,
    output: KIB * MIB,
    scratch: 2 * KIB * MIB,
};
const SIGNATURE_FILE: &str = "thumbwar.signature";
const MESSAGE_BYTES: u64 = 16 * KIB;

/// Why there is no program: CE, SKIPPED for a missing toolchain, or JE.
#[derive(Clone, Debug)]
pub struct Unbuilt {
    pub verdict: Verdict,
    pub message: String,
}

impl Unbuilt {
    fn rejected(message: String) -> Self {
        Self { verdict: Verdict::Ce, message }
    }
}

impl<E: Into<anyhow::Error>> From<E> for Unbuilt {
    fn from(error: E) -> Self {
        Self {
            verdict: Verdict::Je,
            message: format!("the build could not be done: {:#}", error.into()),
        }
    }
}

type Found = Result<Arc<Toolchain>, String>;

pub struct Builder {
    pub cache: Cache,
    languages: Languages,
    sandbox: Arc<Sandbox>,
    cancel: Cancel,
    toolchains: Mutex<HashMap<String, Arc<OnceLock<Found>>>>,
}

impl Builder {
    pub fn new(cache: Cache, languages: Languages, sandbox: Arc<Sandbox>, cancel: Cancel) -> Self {
        Self { cache, languages, sandbox, cancel, toolchains: Mutex::default() }
    }

    /// A probe's result is kept on disk for as long as nothing that it depends on changes.
    pub fn toolchain(&self, language: &Language) -> Found {
        let mut known = self.toolchains.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = known.entry(language.name.clone()).or_default().clone();
        drop(known);
        let find = || {
            let key = Cache::key([Toolchain::circumstances(language).as_bytes()]);
            let kept = self.cache.note::<(Toolchain, String)>(&key);
            if let Some((toolchain, _)) =
                kept.filter(|(toolchain, fingerprint)| toolchain.fingerprint() == *fingerprint)
            {
                return Ok(Arc::new(toolchain));
            }
            let toolchain = Toolchain::probe(language)?;
            self.cache.keep_note(&key, &(&toolchain, toolchain.fingerprint()));
            Ok(Arc::new(toolchain))
        };
        slot.get_or_init(find).clone()
    }

    pub fn build(
        &self,
        source: &Source,
        declared: Declared,
    ) -> Result<Result<Program, Unbuilt>, Cancelled> {
        let built = self.try_build(source, declared);
        self.cancel.check().map(|()| built)
    }

    fn try_build(&self, source: &Source, declared: Declared) -> Result<Program, Unbuilt> {
        let toolchain = match self.toolchain(&source.language) {
            Ok(toolchain) => toolchain,
            Err(message) => {
                let fallback =
                    source.language.fallback.as_ref().and_then(|name| self.languages.named(name));
                return match fallback.filter(|language| self.toolchain(language).is_ok()) {
                    Some(language) => self.try_build(
                        &Source { language: language.clone(), ..source.clone() },
                        declared,
                    ),
                    None => Err(Unbuilt { verdict: Verdict::Skipped, message }),
                };
            }
        };
        let text = source.text().map_err(Unbuilt::rejected)?;
        let mode = source.mode(&text, declared).map_err(Unbuilt::rejected)?;
        let recipe = Recipe::new(source, &text, mode).map_err(Unbuilt::rejected)?;
        let settings = format!(
            "{:?}{mode:?}{}{}",
            source.language,
            toolchain.fingerprint(),
            self.sandbox.is_confined()
        );
        let files = recipe.files.iter().flat_map(|(name, content)| [name.as_bytes(), content]);
        let key = Cache::key(files.chain([settings.as_bytes()]));

        let language = source.language.clone();
        let mut program =
            Program { language, signature: None, mode, toolchain, recipe, dir: Default::default() };
        program.dir = match self.cache.entry(&key) {
            Some(dir) => dir,
            None => {
                let staging = self.cache.stage()?;
                program.dir = staging.path().to_owned();
                self.compile(&program, &text)?;
                self.cache.publish(staging, &key)?
            }
        };
        program.recipe.files.clear();
        if mode == Mode::Function {
            let signature = fs::read_to_string(program.dir.join(SIGNATURE_FILE))?;
            program.signature = Some(Signature::try_from(signature).map_err(Unbuilt::rejected)?);
        }
        Ok(program)
    }

    fn compile(&self, program: &Program, text: &str) -> Result<(), Unbuilt> {
        for (name, content) in &program.recipe.files {
            let path = program.dir.join(name);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, content)?;
        }
        for step in program.language.steps(program.mode).0 {
            if let Some(errors) = self.run_step(program, step)? {
                return Err(Unbuilt::rejected(self.own_errors(program, text, errors)?));
            }
        }
        if program.mode == Mode::Function {
            fs::write(program.dir.join(SIGNATURE_FILE), self.ask_signature(program)?)?;
        }
        Ok(())
    }

    /// The errors of the user's file alone, where a failed build had a driver in it.
    fn own_errors(&self, program: &Program, text: &str, errors: String) -> Result<String, Unbuilt> {
        let function =
            program.language.function.as_ref().filter(|_| program.mode == Mode::Function);
        let Some(function) = function.filter(|function| !function.check.is_empty()) else {
            return Ok(errors);
        };
        fs::write(program.dir.join(&program.recipe.source), text)?;
        Ok(self.run_step(program, &function.check)?.unwrap_or_else(|| {
            "the file compiles, but solution() cannot be called with a case.\n\
             Make it a top-level function of integers, floats, booleans, characters, strings and lists of them."
                .to_owned()
        }))
    }

    /// The compiler's complaints, if it failed.
    fn run_step(&self, program: &Program, words: &[String]) -> Result<Option<String>, Unbuilt> {
        let mut command = program.step(words, BUDGET.memory);
        command.access.write = command.access.read.pop().into_iter().collect();
        command.dir = Some(program.dir.clone());
        let (execution, stdout) = self.execute(&command, Role::Compiler, BUDGET, None)?;
        if execution.succeeded() {
            return Ok(None);
        }
        let said = program.tidy(&(stdout + &execution.stderr));
        if ["No space left on device", "Disk quota exceeded"]
            .iter()
            .any(|fault| said.contains(fault))
        {
            return Err(anyhow::anyhow!(
                "the disk is full; free some space, or run `thumbwar clean`"
            )
            .into());
        }
        let ending = format!("{} {}", words[0], execution.ending());
        Ok(Some(if said.is_empty() || execution.stopped.is_some() {
            format!("{ending}\n{said}")
        } else {
            said
        }))
    }

    fn ask_signature(&self, program: &Program) -> Result<String, Unbuilt> {
        let (reply, request) = (anonymous_file()?, anonymous_file()?);
        request.write_all_at(&wire::request(&[] as &[&[u8]]), 0)?;
        let budget =
            Budget { cpu: Duration::from_secs(20), wall: Duration::from_secs(60), ..BUDGET };
        let (execution, _) = self.execute(
            &program.command(KIB * MIB),
            Role::Solution,
            budget,
            Some([&reply, &request]),
        )?;
        let signature = start_of(reply)?;
        if signature.is_empty() {
            let (ending, said) = (execution.ending(), program.tidy(&execution.stderr));
            return Err(Unbuilt {
                verdict: Verdict::Re,
                message: format!("it {ending} before solution() was called\n{said}"),
            });
        }
        Ok(signature)
    }

    fn execute(
        &self,
        command: &Command,
        role: Role,
        budget: Budget,
        driver: Option<[&File; 2]>,
    ) -> Result<(Execution, String), Unbuilt> {
        let (stdin, stdout) = (anonymous_file()?, anonymous_file()?);
        let streams = Streams {
            stdin: stdin.as_fd(),
            stdout: stdout.as_fd(),
            driver: driver.map(|files| files.map(AsFd::as_fd)),
        };
        let execution = self.sandbox.lease(role)?.run(command, budget, &streams, &self.cancel)?;
        Ok((execution, start_of(stdout)?))
    }
}

fn start_of(mut file: File) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MESSAGE_BYTES).read_to_end(&mut bytes)?;
    Ok(text::lossy(&bytes))
}
