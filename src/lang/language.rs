//! One language's entry, as its `language.toml` gives it.

use super::code::Code;
use super::scanner::Scanner;
use super::syntax::Syntax;
use crate::model::{Limits, MIB, Mode};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::time::Duration;

pub type Argv = Vec<String>;

#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub title: String,
    pub extensions: Vec<String>,
    /// What a Kattis package calls it.
    pub kattis_codes: Vec<String>,
    /// How sources are read. Without it every file is a program.
    pub syntax: Option<Syntax>,
    /// How to get the toolchain, as the end of a sentence.
    pub install: String,
    /// The language to use when this one's toolchain is missing.
    pub fallback: Option<String>,
    /// A word on a `#!` line that moves a file of the same syntax to this language.
    pub shebang: Option<String>,
    /// How to find the programs that commands name, where looking on PATH is not enough.
    pub tools: BTreeMap<String, Tool>,
    pub version: Argv,
    /// What `version` prints says which of several tools does the work, so all of it is shown.
    pub version_names_tool: bool,
    pub env: BTreeMap<String, String>,
    pub flags: Argv,
    /// The user set `flags` in thumbwar.toml.
    #[serde(skip)]
    pub has_own_flags: bool,
    /// What the problem's site adds to `flags`.
    #[serde(skip)]
    pub site_flags: Argv,
    pub run_flags: Argv,
    /// Flags that name the language's versions, newest first. Those that an old compiler refuses
    /// give way to the newest that it accepts.
    pub standards: Argv,
    pub tuning: Tuning,
    /// The command that makes each of the parts that many builds share.
    pub kits: BTreeMap<String, Argv>,
    #[serde(deserialize_with = "one_or_more")]
    pub compile: Vec<Argv>,
    /// Starts a compile server. Its last word is the one in `compile` after which the compiler's
    /// arguments begin.
    pub server: Argv,
    pub retry: Retry,
    pub second_tries: Vec<SecondTry>,
    pub run: Argv,
    pub function: Option<FunctionSteps>,
    pub allowance: Allowance,
    pub debug: Debugging,
    /// Text on stderr that shows a crash to be a failed allocation.
    pub out_of_memory: Vec<String>,
    /// What to note on the row of a solution that times out.
    pub timeout_note: Option<String>,
}

#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tool {
    /// Executables to try in turn, on PATH or under a `$VARIABLE/`; the tool's own name if empty.
    pub names: Vec<String>,
    /// Arguments that make it print where it really is, past any version manager's shim.
    pub locate: Argv,
    /// What comes before the path in what `locate` prints.
    pub after: String,
    /// The path of the executable under what `locate` prints.
    pub join: Option<String>,
    /// Another tool, from whose folder `names` are paths. A `*` folder is the newest version.
    pub beside: Option<String>,
    /// What else it needs to read, as paths from its folder.
    pub reads: Vec<String>,
    /// The language can do without it.
    pub optional: bool,
}

/// `{tuning}` is the first of `choices` with which the program `probe` builds and runs.
#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    pub probe: String,
    pub choices: Vec<Argv>,
}

/// After errors that hold any of `when`, `{retry}` is each of `with` in turn.
#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Retry {
    pub when: Vec<String>,
    pub with: Vec<Argv>,
    /// Text in the source that makes it pointless.
    pub unless: Option<String>,
    /// What to note on the row of a solution that it helped.
    pub note: String,
}

/// Flags to add to `{flags}` after a failure, for code that an older or a newer compiler accepts.
#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SecondTry {
    pub flags: Argv,
    /// Text in the errors that makes it worth trying. Without any, it always is.
    pub when: Vec<String>,
}

/// The commands for a function solution and its driver, where they differ from a program's.
#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FunctionSteps {
    #[serde(deserialize_with = "one_or_more")]
    pub compile: Vec<Argv>,
    /// Compiles the user's file alone, for errors in which the driver has no part.
    pub check: Argv,
    pub retry: Retry,
    pub run: Argv,
    /// The driver can make many calls in one process, each from a fresh state.
    pub warm: bool,
    /// Has no effect. Earlier versions read it, so a thumbwar.toml may still set it.
    pub shaped: bool,
    /// The language has one type of number, so a whole result may be meant as a float.
    pub untyped_numbers: bool,
}

/// A language's `debug` table: how a build with checks differs from the usual one.
#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Debugging {
    /// Words that are left out of its flags and commands.
    pub without: Argv,
    /// These are added to the usual ones.
    pub flags: Argv,
    pub run_flags: Argv,
    pub env: BTreeMap<String, String>,
    /// These take the place of the usual ones.
    pub tuning: Option<Tuning>,
    pub allowance: Option<Allowance>,
    /// It is C or C++, where a crash names no line unless the build has sanitizers.
    pub sanitizers: bool,
    /// How the result is shown of a function that ends without `return`, if it can have one.
    pub no_result: Option<String>,
    /// Entries of debuggers.toml. The first that is installed is used.
    pub debuggers: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Allowance {
    pub time_factor: f32,
    pub extra_ms: u32,
    /// Room for the runtime itself.
    pub extra_mib: u32,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { time_factor: 1.0, extra_ms: 0, extra_mib: 0 }
    }
}

impl std::hash::Hash for Allowance {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.time_factor.to_bits(), self.extra_ms, self.extra_mib).hash(state);
    }
}

impl Allowance {
    pub fn extend(self, limits: Limits, exact_time: bool) -> Limits {
        let longer = limits.time.mul_f64(self.time_factor.into())
            + Duration::from_millis(self.extra_ms.into());
        let memory = limits.memory + u64::from(self.extra_mib) * MIB;
        Limits { time: if exact_time { limits.time } else { longer }, memory, ..limits }
    }
}

fn one_or_more<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Argv>, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected a command as a list of words, like [\"cc\", \"{source}\"], or a list of commands"
    )]
    enum Commands {
        More(Vec<Argv>),
        One(Argv),
    }
    Ok(match Commands::deserialize(deserializer)? {
        Commands::More(commands) => commands,
        Commands::One(command) => vec![command],
    })
}

impl Language {
    pub fn scanner(&self) -> &'static Scanner {
        self.syntax.map_or(&Scanner::PLAIN, Syntax::scanner)
    }

    pub(super) fn code<'a>(&self, text: &'a str) -> Code<'a> {
        Code::new(text, self.scanner().dialect)
    }

    /// The commands of a function, if that is the mode.
    pub fn function_in(&self, mode: Mode) -> Option<&FunctionSteps> {
        self.function.as_ref().filter(|_| mode == Mode::Function)
    }

    pub fn compile_steps(&self, mode: Mode) -> (&[Argv], &Retry) {
        let own = self.function_in(mode).filter(|function| !function.compile.is_empty());
        own.map_or((&self.compile, &self.retry), |function| (&function.compile, &function.retry))
    }

    pub fn run_step(&self, mode: Mode) -> &Argv {
        let own = self.function_in(mode).map(|function| &function.run);
        own.filter(|run| !run.is_empty()).unwrap_or(&self.run)
    }

    /// The flags of each second try that may help with `errors`.
    pub fn second_tries(&self, errors: &str) -> Vec<&Argv> {
        let is_worth_it = |it: &&SecondTry| {
            let flags = || self.flags.iter().chain(&self.site_flags);
            let is_new =
                |flag: &String| flags().rfind(|it| it.starts_with(option_of(flag))) != Some(flag);
            (it.when.is_empty() || it.when.iter().any(|sign| errors.contains(sign)))
                && it.flags.first().is_some_and(|flag| is_new(flag) && !self.has_chosen(flag))
        };
        self.second_tries.iter().filter(is_worth_it).map(|it| &it.flags).collect()
    }

    /// Whether the user's own flags give a value to the option that `flag` sets, as for `-std=`.
    pub fn has_chosen(&self, flag: &str) -> bool {
        self.has_own_flags && self.flags.iter().any(|own| own.starts_with(option_of(flag)))
    }
}

/// The `-std=` of `-std=c11`.
fn option_of(flag: &str) -> &str {
    flag.split_inclusive('=').next().unwrap_or(flag)
}
