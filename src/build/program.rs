use crate::lang::{Language, Recipe, Toolchain};
use crate::model::Mode;
use crate::sandbox::{Access, Command};
use crate::value::Signature;
use std::path::PathBuf;
use std::sync::Arc;

/// A built command: a solution, a checker and a generator alike.
#[derive(Debug)]
pub struct Program {
    pub language: Arc<Language>,
    /// Present for a function, absent for a program.
    pub signature: Option<Signature>,
    pub(super) mode: Mode,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) recipe: Recipe,
    pub(super) dir: PathBuf,
}

impl Program {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether its driver can make many calls in one process.
    pub fn runs_warm(&self) -> bool {
        self.mode == Mode::Function
            && self.language.function.as_ref().is_some_and(|function| function.warm)
    }

    /// The command that runs it under a limit of `memory` bytes, the runtime's allowance included.
    pub fn command(&self, memory: u64) -> Command {
        self.step(self.language.steps(self.mode).1, memory)
    }

    /// Its stderr in the user's terms.
    pub fn tidy(&self, stderr: &str) -> String {
        self.recipe.tidier.tidy(stderr, &self.dir)
    }

    pub(super) fn step(&self, words: &[String], memory: u64) -> Command {
        let own_memory = memory.saturating_sub(u64::from(self.language.allowance.extra_mib) << 20);
        let expand = |words: &[String]| self.recipe.expand(words, &self.dir, own_memory);
        let common = [
            ("PATH", self.toolchain.search_path()),
            ("LANG", "C.UTF-8".into()),
            ("ONLINE_JUDGE", "1".into()),
        ];
        let own = self
            .language
            .env
            .iter()
            .map(|(name, value)| (name.clone(), expand(std::slice::from_ref(value)).concat()));
        Command {
            argv: self.toolchain.resolve(expand(words)),
            env: common
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value))
                .chain(own)
                .collect(),
            dir: None,
            access: Access {
                read: [&self.toolchain.readable[..], std::slice::from_ref(&self.dir)].concat(),
                write: Vec::new(),
            },
        }
    }
}
