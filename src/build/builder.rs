//! Building one source: finding its toolchain, and its program in the cache or by compiling it.

use super::compile::{Compiler, SIGNATURE_FILE};
use super::memo::Memo;
use super::{Cache, Program};
use crate::lang::{Declared, Kit, Language, Languages, Recipe, Source, Toolchain, Words};
use crate::model::{Mode, Verdict};
use crate::sandbox::{Cancel, Cancelled, Sandbox};
use crate::value::Signature;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

/// Why there is no program: CE, SKIPPED for a missing toolchain, or JE.
#[derive(Clone, Debug)]
pub struct Unbuilt {
    pub verdict: Verdict,
    pub message: String,
}

impl Unbuilt {
    pub(super) fn rejected(message: String) -> Self {
        Self { verdict: Verdict::Ce, message }
    }
}

impl<E: Into<anyhow::Error>> From<E> for Unbuilt {
    fn from(error: E) -> Self {
        let cause = format!("{:#}", error.into());
        let step = if cause.contains("No space") {
            "\nFree some space, or run `thumbwar clean`."
        } else {
            ""
        };
        Self {
            verdict: Verdict::Je,
            message: format!("the build could not be done: {cause}{step}"),
        }
    }
}

type Found = Result<Arc<Toolchain>, String>;

pub struct Builder {
    pub cache: Cache,
    languages: Languages,
    compiler: Compiler,
    toolchains: Memo<Found>,
    kits: Memo<Result<PathBuf, Unbuilt>>,
}

impl Builder {
    pub fn new(cache: Cache, languages: Languages, sandbox: Arc<Sandbox>, cancel: Cancel) -> Self {
        let compiler = Compiler { sandbox, cancel };
        Self { cache, languages, compiler, toolchains: Memo::new(), kits: Memo::new() }
    }

    /// A probe's result is kept on disk for as long as nothing that it depends on changes.
    pub fn toolchain(&self, language: &Language) -> Found {
        self.toolchains.get(&language.name, || {
            let key = Cache::key([Toolchain::circumstances(language).as_bytes()]);
            let kept = self.cache.note::<(Toolchain, String)>(&key);
            if let Some((toolchain, _)) =
                kept.filter(|(toolchain, fingerprint)| toolchain.fingerprint() == *fingerprint)
            {
                return Ok(Arc::new(toolchain));
            }
            let toolchain = Toolchain::probe(language)?;
            // Ctrl-C may have ended one of the probes, and made it look like a refusal.
            if self.compiler.cancel.check().is_ok() {
                self.cache.keep_note(&key, &(&toolchain, toolchain.fingerprint()));
            }
            Ok(Arc::new(toolchain))
        })
    }

    pub fn build(
        &self,
        source: &Source,
        declared: Declared,
    ) -> Result<Result<Program, Unbuilt>, Cancelled> {
        let built = self.try_build(source, declared);
        self.compiler.cancel.check().map(|()| built)
    }

    /// The first language with a toolchain: the one that `text` asks for, `usual`, or its fallback.
    fn choose(
        &self,
        usual: &Arc<Language>,
        text: &str,
    ) -> Result<(Arc<Language>, Arc<Toolchain>), Unbuilt> {
        let found = |language: &Arc<Language>| Ok((language.clone(), self.toolchain(language)?));
        let other = |language: Option<_>| found(language?).ok();
        let fallback = usual.fallback.as_ref().and_then(|name| self.languages.named(name));
        other(self.languages.asked_for(usual, text)).map_or_else(|| found(usual), Ok).or_else(
            |message: String| other(fallback).ok_or(Unbuilt { verdict: Verdict::Skipped, message }),
        )
    }

    fn try_build(&self, source: &Source, declared: Declared) -> Result<Program, Unbuilt> {
        let text = source.text().map_err(Unbuilt::rejected)?;
        let (language, toolchain) = self.choose(&source.language, &text)?;
        let source = Source { language: language.clone(), ..source.clone() };
        let mode = source.mode(&text, declared).map_err(Unbuilt::rejected)?;
        let recipe = Recipe::new(&source, &text, mode).map_err(Unbuilt::rejected)?;
        let mut program = Program::new(language, toolchain, mode, &recipe);
        let is_data = |(name, _): &&(String, PathBuf)| !recipe.sources.contains(name);
        program.data_files = source.companions.iter().filter(is_data).cloned().collect();

        let settings = format!("{mode:?}{:?}{:?}", recipe.words(), recipe.kits);
        let files = recipe.files.iter().flat_map(|(name, content)| [name.as_bytes(), content]);
        let key = self.key(&program, files.chain([settings.as_bytes()]));
        let (for_running, for_compiling): (Vec<&Kit>, _) = recipe
            .kits
            .iter()
            .partition(|kit| Words::is_in(kit.name, program.language.run_step(mode)));
        self.equip(&mut program, &for_running)?;
        program.dir = match self.cache.entry(&key) {
            Some(dir) => dir,
            None => {
                let staging = self.cache.stage()?;
                let mut staged = Program { dir: staging.path().to_owned(), ..program.clone() };
                self.equip(&mut staged, &for_compiling)?;
                self.share_folder(&mut staged)?;
                self.compiler.compile(&mut staged, &recipe)?;
                // For solutions that look for the case beside their own source.
                let _ = std::os::unix::fs::symlink("/dev/stdin", staged.dir.join("input.txt"));
                self.cache.publish(staging, &key)?
            }
        };
        if mode == Mode::Function {
            let signature = fs::read_to_string(program.dir.join(SIGNATURE_FILE))?;
            program.signature = Some(Signature::try_from(signature).map_err(Unbuilt::rejected)?);
        }
        Ok(program)
    }

    fn key<'a>(&self, program: &Program, parts: impl IntoIterator<Item = &'a [u8]>) -> String {
        let (fingerprint, confined) =
            (program.toolchain.fingerprint(), self.compiler.sandbox.is_confined());
        let setting = format!("{:?}{fingerprint}{confined}", program.language);
        Cache::key([setting.as_bytes(), Cache::key(parts).as_bytes()])
    }

    fn equip(&self, program: &mut Program, kits: &[&Kit]) -> Result<(), Unbuilt> {
        let language = program.language.clone();
        let commands = language.compile_steps(program.mode).0.iter().flatten();
        let words = commands.chain(language.run_step(program.mode));
        for kit in kits.iter().filter(|kit| Words::is_in(kit.name, words.clone())) {
            if kit.is_optional && program.toolchain.version.contains("clang") {
                continue;
            }
            let key = self.key(program, [format!("{kit:?}").as_bytes()]);
            match self.kits.get(&key, || self.kit(program, kit, &key)) {
                Ok(dir) => program.add_folder(kit.name, dir),
                Err(_) if kit.is_optional => {}
                Err(unbuilt) => return Err(unbuilt),
            }
        }
        Ok(())
    }

    fn kit(&self, program: &Program, kit: &Kit, key: &str) -> Result<PathBuf, Unbuilt> {
        // Reading all of a precompiled header would cost a third of the rebuild that it is for.
        let verified = self.cache.note::<(PathBuf, String)>(key);
        if let Some((dir, _)) = verified
            .filter(|(dir, seen)| dir.starts_with(self.cache.root()) && stamps(dir) == *seen)
        {
            self.cache.mark_used(&dir);
            return Ok(dir);
        }
        let dir = match self.cache.entry(key) {
            Some(dir) => dir,
            None => {
                let staging = self.cache.stage()?;
                let staged = Program { dir: staging.path().to_owned(), ..program.clone() };
                self.compiler.make(&staged, kit)?;
                self.cache.publish(staging, key)?
            }
        };
        self.cache.keep_note(key, &(&dir, stamps(&dir)));
        Ok(dir)
    }

    /// Gives a compiler that keeps a cache of its own a lasting place for it. The folder lies among
    /// the entries, so that it is counted, trimmed and cleaned with them.
    fn share_folder(&self, program: &mut Program) -> Result<(), Unbuilt> {
        if Words::is_in("shared", program.language.env.values()) {
            let name = self.key(program, [b"shared".as_slice()]);
            let dir = self.cache.root().join(super::cache::BUILDS).join(name);
            fs::create_dir_all(&dir)?;
            program.words.set("shared", [dir.display()]);
            program.shared = Some(dir);
        }
        Ok(())
    }
}

/// Changes whenever anything in the folder but its seal is written, replaced or removed.
fn stamps(dir: &Path) -> String {
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    let entries = entries.filter(|entry| entry.file_name() != super::cache::SEAL);
    let stamp = |file: fs::Metadata| (file.ino(), file.len(), file.ctime(), file.ctime_nsec());
    format!(
        "{:?}",
        entries.flat_map(|entry| entry.path().metadata().map(stamp)).collect::<Vec<_>>()
    )
}
