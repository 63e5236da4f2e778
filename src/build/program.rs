use crate::lang::{Language, Placeholders, Recipe, Toolchain};
use crate::model::{KIB, MIB, Mode};
use crate::sandbox::{Access, Command};
use crate::system::lock;
use crate::value::{Interface, Type};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

/// Runtimes refuse to start with a smaller heap. The sandbox still enforces the real limit.
const LEAST_HEAP: u64 = 16 * MIB;
/// The most that the JVM accepts.
const MOST_STACK: u64 = KIB * MIB;

/// A built command: a solution, a checker and a generator alike.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub language: Arc<Language>,
    pub recipe: Arc<Recipe>,
    /// Present for a function, absent for a program.
    pub interface: Option<Interface>,
    /// The other files of its folder, each with its name there.
    pub data_files: BTreeMap<String, PathBuf>,
    /// Its main file as it was when it was built.
    pub text: Arc<str>,
    /// It could have been a function too, and is a program because a run of it read the input.
    pub was_probed: bool,
    /// Shared by its clones.
    pub(super) notes: Arc<Mutex<Vec<String>>>,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) words: Placeholders,
    pub(super) dir: PathBuf,
    /// The folders of its kits and, while it compiles, that of the compiler's own cache.
    pub(super) access: Access,
    /// What `command` first gave, and for how much memory. Its cases all ask for the same.
    pub(super) first_command: OnceLock<(u64, Command)>,
}

impl Program {
    pub(super) fn new(language: Arc<Language>, toolchain: Arc<Toolchain>, recipe: Recipe) -> Self {
        let mut words = toolchain.words.clone();
        recipe.set_words(&mut words);
        words.append("flags", &language.site_flags);
        let later = language.kits.keys().map(String::as_str).chain(["retry", "shared"]);
        later.for_each(|name| words.clear(name));
        Self { language, recipe: Arc::new(recipe), toolchain, words, ..Self::default() }
    }

    pub fn mode(&self) -> Mode {
        self.recipe.mode()
    }

    /// Adds a sentence to its row in the report, once however often it is given.
    pub fn note(&self, note: impl Into<String>) {
        let (mut notes, note) = (lock(&self.notes), note.into());
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// What its build and its runs so far have noted.
    pub fn notes(&self) -> Vec<String> {
        lock(&self.notes).clone()
    }

    /// Whether its driver can make many calls in one process.
    pub fn runs_warm(&self) -> bool {
        self.language.function_in(self.mode()).is_some_and(|function| function.warm)
            && !self.recipe.runs_cold
    }

    /// Whether it can only be called beside the expected answer, which gives its list a length.
    pub fn has_unsized_result(&self) -> bool {
        self.interface.as_ref().is_some_and(Interface::has_unsized_result)
    }

    pub fn has_untyped_numbers(&self) -> bool {
        self.language.function_in(self.mode()).is_some_and(|function| function.untyped_numbers)
    }

    /// The type of its answers, as far as it has a signature that tells.
    pub fn answer_type(&self) -> &Type {
        self.interface.as_ref().map_or(&Type::Any, Interface::answer_type)
    }

    /// The command that runs it under a limit of `memory` bytes, the runtime's allowance included.
    pub fn command(&self, memory: u64) -> Command {
        let make = || self.step(self.run_step(), memory);
        let (first_memory, first) = self.first_command.get_or_init(|| (memory, make()));
        if *first_memory == memory { first.clone() } else { make() }
    }

    pub(super) fn run_step(&self) -> &[String] {
        let mode = if self.recipe.starts_in_driver { Mode::Function } else { self.mode() };
        self.language.run_step(mode)
    }

    /// Its stderr in the user's terms.
    pub fn clean(&self, stderr: &str) -> String {
        self.recipe.cleaner.clean(stderr, &self.dir, true)
    }

    /// The same with nothing folded.
    pub fn clean_whole(&self, stderr: &str) -> String {
        self.recipe.cleaner.clean(stderr, &self.dir, false)
    }

    /// Whether its toolchain turned out to have sanitizers.
    pub fn has_sanitizers(&self) -> bool {
        self.words.expand(&["{tuning}".into()]).iter().any(|flag| flag.starts_with("-fsanitize="))
    }

    /// What the placeholders in its commands stand for.
    pub fn words(&self) -> Placeholders {
        let mut words = self.words.clone();
        words.set("dir", [self.dir.display()]);
        words
    }

    pub(super) fn step(&self, step: &[String], memory: u64) -> Command {
        let extra = u64::from(self.language.allowance.extra_mib) * MIB;
        let heap = memory.saturating_sub(extra).max(LEAST_HEAP);
        let mut words = self.words();
        words.set("memory_mib", [heap / MIB]);
        words.set("memory_kib", [heap / KIB]);
        words.set("memory_hex", [format!("{heap:x}")]);
        words.set("stack_kib", [heap.min(MOST_STACK) / KIB]);
        words.set("run_flags", words.expand(&self.language.run_flags));
        let common = [
            ("PATH", self.toolchain.search_path()),
            ("LANG", "C.UTF-8".into()),
            ("ONLINE_JUDGE", "1".into()),
        ];
        let own = self.language.env.iter().filter_map(|(name, value)| {
            Some((name.clone(), words.expand(std::slice::from_ref(value)).pop()?))
        });
        let read = self.toolchain.readable.iter().chain(&self.access.read).chain([&self.dir]);
        Command {
            argv: self.toolchain.resolve(words.expand(step)),
            env: common.into_iter().map(|(name, value)| (name.into(), value)).chain(own).collect(),
            dir: None,
            access: Access { read: read.cloned().collect(), write: Vec::new() },
        }
    }
}
