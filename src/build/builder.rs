//! Building one source: finding its toolchain, and its program in the cache or by compiling it.

use super::compile::{Compiler, SIGNATURE_FILE};
use super::memo::Memo;
use super::probe::InputUse;
use super::{Cache, Program, Unbuilt, notes};
use crate::lang::{
    Declared, Kit, Language, Languages, Placeholders, Reading, Recipe, SiteRules, Source,
    Toolchain, USUAL_INPUT,
};
use crate::model::{Diagnostic, Key, Mode, Verdict};
use crate::sandbox::{Cancel, Runner};
use crate::system::{self, Stamp};
use crate::value::{Entry, Interface};
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

const MOST_HEADERS: usize = 5000;

type FoundToolchain = Result<Arc<Toolchain>, Diagnostic>;

pub struct Builder {
    /// It comes first so that its servers end before the cache tidies their folders away.
    pub compiler: Compiler,
    pub cache: Cache,
    languages: Languages,
    toolchains: Memo<FoundToolchain>,
    pub(super) kits: Memo<Result<PathBuf, Unbuilt>>,
    /// The state of the folders that a language's flags name.
    searched: Memo<Key>,
}

impl Builder {
    pub fn new(
        cache: Cache,
        languages: Languages,
        runner: Arc<dyn Runner>,
        cancel: Cancel,
    ) -> Self {
        let compiler = Compiler::new(runner, cancel);
        let (toolchains, kits, searched) = (Memo::new(), Memo::new(), Memo::new());
        Self { cache, languages, compiler, toolchains, kits, searched }
    }

    /// A probe's result is kept on disk for as long as nothing that it depends on changes.
    pub fn toolchain(&self, language: &Language) -> FoundToolchain {
        self.toolchains.get(Key::of((&language.name, &language.flags, &language.tuning)), || {
            let key = Toolchain::probe_key(language);
            let kept = self.cache.load::<(Toolchain, String)>(key);
            if let Some((toolchain, _)) = kept.filter(|(toolchain, fingerprint)| {
                toolchain.fingerprint().to_string() == *fingerprint
            }) {
                return Ok(Arc::new(toolchain));
            }
            let toolchain = Toolchain::probe(language)?;
            // Ctrl-C may have ended one of the probes, and made it look like a refusal.
            if self.compiler.cancel.check().is_ok() {
                self.cache.store(key, &(&toolchain, toolchain.fingerprint().to_string()));
            }
            Ok(Arc::new(toolchain))
        })
    }

    /// The first language with a toolchain: the one that `text` asks for, the one that the site
    /// prefers, `usual`, or its fallback. It has the site's flags.
    fn choose(
        &self,
        usual: &Arc<Language>,
        text: &str,
        site: Option<&SiteRules>,
    ) -> Result<(Arc<Language>, Arc<Toolchain>), Unbuilt> {
        let found = |language: &Arc<Language>| Ok((language.clone(), self.toolchain(language)?));
        let other = |language: Option<_>| found(language?).ok();
        let named = |name: Option<&str>| other(self.languages.named(name?));
        let (mut language, toolchain) = other(self.languages.asked_for(usual, text))
            .or_else(|| named(site?.prefers(usual, text)))
            .map_or_else(|| found(usual), Ok)
            .or_else(|why: Diagnostic| {
                named(usual.fallback.as_deref()).ok_or(Unbuilt::new(Verdict::Skipped, why))
            })?;
        if let Some(flags) = site.map(|it| it.flags_for(&language)).filter(|it| !it.is_empty()) {
            Arc::make_mut(&mut language).site_flags = flags;
        }
        Ok((language, toolchain))
    }

    /// With `is_checked`, it is built for a debugger and with every check that the language has.
    pub fn build(
        &self,
        source: &Source,
        declared: &Declared,
        is_checked: bool,
    ) -> Result<Program, Unbuilt> {
        let text = source.text().map_err(Unbuilt::rejected)?;
        let (mut language, mut toolchain) = self.choose(&source.language, &text, declared.site)?;
        if is_checked {
            language = Arc::new(language.with_checks());
            toolchain = self.toolchain(&language)?;
        }
        let source = Source { language, ..source.clone() };
        let (recipe, was_probed) = self.recipe(&source, &text, declared, &toolchain)?;
        let lacks = recipe.lacks;
        let program = self
            .build_recipe(&source, toolchain.clone(), recipe)
            .map_err(|it| it.skipped_if_lacking(lacks))?;
        // A `main` with an example typed into it would pass that example.
        if program.mode() == Mode::Program
            && declared.wants_function()
            && program.recipe.named_files.inputs.is_empty()
            && self.probe(&source, &text, &toolchain)? == InputUse::Ignores
        {
            let name = source.file_name();
            return Err(Unbuilt::rejected(Diagnostic::new(
                format!("{name} has no function named solution, and reads no input."),
                "Put the code in solution(), with the page's parameters, and return the answer.",
            )));
        }
        notes::add(&program, declared.site);
        Ok(Program { text: text.into(), was_probed, ..program })
    }

    /// What to build, and whether it is a program only because a run of it read the input.
    fn recipe(
        &self,
        source: &Source,
        text: &str,
        declared: &Declared,
        toolchain: &Arc<Toolchain>,
    ) -> Result<(Recipe, bool), Unbuilt> {
        if let Entry::Sought(outline) = &declared.entry
            && declared.mode != Some(Mode::Program)
            && let Some(recipe) = source.submission(text, outline)?
        {
            return Ok((recipe, false));
        }
        let reading = source.reading(text, declared).map_err(Unbuilt::rejected)?;
        let was_probed =
            reading == Reading::Either && self.probe(source, text, toolchain)? == InputUse::Reads;
        let is_program = was_probed || reading == Reading::Sure(Mode::Program);
        let entry = (!is_program).then_some(&declared.entry);
        let recipe = source.recipe(text, entry).map_err(Unbuilt::rejected)?;
        Ok((Recipe { lacks: declared.site.map_or(&[], |site| &site.lacks), ..recipe }, was_probed))
    }

    /// How `source` would be called, if it can be. Only a source that could be either is built.
    pub fn mode(&self, source: &Source, declared: &Declared) -> Option<Mode> {
        match source.reading(&source.text().ok()?, declared).ok()? {
            Reading::Sure(mode) => Some(mode),
            Reading::Either => self.build(source, declared, false).ok().map(|it| it.mode()),
        }
    }

    /// Runs the source as a program. The finding is kept with the builds.
    fn probe(
        &self,
        source: &Source,
        text: &str,
        toolchain: &Arc<Toolchain>,
    ) -> Result<InputUse, Unbuilt> {
        let text = source.language.without_pauses(text);
        let recipe = source.recipe(&text, None).map_err(Unbuilt::rejected)?;
        let key = Key::of(("probe", &source.language, toolchain.fingerprint(), &recipe.files));
        if let Some(found) = self.cache.load(key) {
            return Ok(found);
        }
        let found = match self.build_recipe(source, toolchain.clone(), recipe) {
            // As a function it may build, and otherwise that build reports the errors.
            Err(Unbuilt { verdict: Verdict::Ce, .. }) => InputUse::Unknown,
            built => self.compiler.input_use(&built?)?,
        };
        self.cache.store(key, &found);
        Ok(found)
    }

    fn build_recipe(
        &self,
        source: &Source,
        toolchain: Arc<Toolchain>,
        recipe: Recipe,
    ) -> Result<Program, Unbuilt> {
        let mut program = Program::new(source.language.clone(), toolchain, recipe);
        program.data_files = source.companions.iter().cloned().collect();
        let (recipe, mode) = (program.recipe.clone(), program.mode());
        let key = self.key(&program, (mode, &recipe.files, &program.words, &recipe.kits));
        let is_run = |kit: &&Kit| Placeholders::is_in(kit.name, program.run_step());
        let (for_running, for_compiling): (Vec<&Kit>, _) = recipe.kits.iter().partition(is_run);
        self.add_kits(&mut program, &for_running)?;
        program.dir = match self.cache.entry(key) {
            Some(dir) => dir,
            None => self.compile(&program, &for_compiling, key)?,
        };
        if let Some(entry) = &recipe.called {
            let described = fs::read_to_string(program.dir.join(SIGNATURE_FILE))?;
            let interface = Interface::new(entry, recipe.conventions.clone(), &described);
            program.interface = Some(interface.map_err(Unbuilt::rejected)?);
        }
        Ok(program)
    }

    /// Makes the cache's entry for `key`. Errors in the source are kept too.
    fn compile(&self, program: &Program, kits: &[&Kit], key: Key) -> Result<PathBuf, Unbuilt> {
        let Recipe { cleaner, named_files, .. } = &*program.recipe;
        // Errors name the file, which a build does not.
        let errors_key = Key::of((key, cleaner));
        if let Some(errors) = self.cache.load::<String>(errors_key) {
            return Err(Unbuilt::rejected(errors));
        }
        let staging = self.cache.stage()?;
        let mut staged = Program { dir: staging.path().to_owned(), ..program.clone() };
        self.add_kits(&mut staged, kits)?;
        self.share_folder(&mut staged)?;
        if let Some(errors) = self.compiler.compile(&mut staged)? {
            if blames_only_source(&errors, &cleaner.original) {
                self.cache.store(errors_key, &errors);
            }
            return Err(Unbuilt::rejected(errors));
        }
        // For solutions that look for the case beside their own source.
        for name in named_files.inputs.iter().map(String::as_str).chain([USUAL_INPUT]) {
            let _ = system::link_to_stdin(&staged.dir.join(name));
        }
        Ok(self.cache.publish(staging, key)?)
    }

    /// The key of something that the program's toolchain makes from `parts`.
    pub(super) fn key(&self, program: &Program, parts: impl Hash) -> Key {
        let is_confined = self.compiler.runner.is_confined();
        let searched = program.language.searched_paths();
        let headers = self.searched.get(Key::of(&searched), || {
            Key::of(searched.iter().map(|path| header_stamps(path)).collect::<Vec<_>>())
        });
        Key::of((&program.language, program.toolchain.fingerprint(), is_confined, headers, parts))
    }

    /// Gives a compiler that keeps a cache of its own a lasting place for it. The folder lies among
    /// the entries, so that it is counted, trimmed and cleaned with them.
    fn share_folder(&self, program: &mut Program) -> Result<(), Unbuilt> {
        if Placeholders::is_in("shared", program.language.env.values()) {
            let dir = self.cache.folder(self.key(program, "shared"));
            fs::create_dir_all(&dir)?;
            program.words.set("shared", [dir.display()]);
            program.access.write.push(dir);
        }
        Ok(())
    }
}

/// Whether the same build would fail again, whatever the user installs and however busy the machine.
fn blames_only_source(errors: &str, file_name: &str) -> bool {
    const OTHER_CAUSES: [&str; 8] = [
        "no such file",
        "file not found",
        "cannot find package",
        "permission denied",
        "out of memory",
        "killed",
        "internal compiler error",
        "temporarily unavailable",
    ];
    let lower = errors.to_lowercase();
    errors.contains(file_name) && !OTHER_CAUSES.iter().any(|cause| lower.contains(cause))
}

/// Changes whenever one of the first files of a library does. Hidden folders hold no headers.
fn header_stamps(path: &Path) -> Vec<Stamp> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible);
    let files = entries.flatten().filter(|entry| !entry.file_type().is_dir());
    files.take(MOST_HEADERS).filter_map(|entry| Stamp::of(entry.path())).collect()
}
