//! Finding a language's real executables, past version managers' shims.

use super::Placeholders;
use super::installation::{self, candidates};
use super::language::{Language, Tool};
use crate::model::{Diagnostic, Key};
use crate::sandbox::path_for_tools;
use crate::system::Stamp;
use crate::text::decode_lossy;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Variables and files by which version managers choose a toolchain.
const CHOOSING_VARIABLES: [&str; 6] =
    ["PATH", "PYENV_VERSION", "RUSTUP_TOOLCHAIN", "JAVA_HOME", "VIRTUAL_ENV", "GOROOT"];
const CHOOSING_FILES: [&str; 8] = [
    ".python-version",
    ".pyenv/version",
    "rust-toolchain",
    "rust-toolchain.toml",
    ".rustup/settings.toml",
    ".tool-versions",
    ".nvmrc",
    ".java-version",
];

const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Toolchain {
    /// The executable for each program that the language's commands name.
    pub tools: BTreeMap<String, PathBuf>,
    /// The placeholders that stand for its files and for the flags that it turned out to accept.
    pub words: Placeholders,
    pub version: String,
    /// What the sandbox must open for the tools to work.
    pub readable: Vec<PathBuf>,
    /// The flag to use for each of the `standards` that the compiler refuses.
    pub older_standards: BTreeMap<String, String>,
}

impl Toolchain {
    /// Runs the tools to ask them, so the result is worth keeping. An error says what to install.
    pub fn probe(language: &Language) -> Result<Self, Diagnostic> {
        let missing = |what: String| match language.install.as_str() {
            "" => format!(
                "{what}; install it, or correct [languages.{}] in thumbwar.toml",
                language.name
            ),
            install => format!("{what}; {install}"),
        };
        let mut toolchain = Self::default();
        let mut pending: Vec<(String, Tool)> = tools_of(language).into_iter().collect();
        while !pending.is_empty() {
            let is_ready = |(_, tool): &(String, Tool)| {
                tool.beside.as_ref().is_none_or(|other| toolchain.tools.contains_key(other))
            };
            let (name, tool) = pending.remove(pending.iter().position(is_ready).unwrap_or(0));
            if toolchain.add(&name, &tool, &pending).is_none() && !tool.optional {
                let sought = tool.names.first().and_then(|path| path.rsplit('/').next());
                return Err(missing(format!("{} was not found", sought.unwrap_or(&name))).into());
            }
        }
        toolchain.words.set("flags", &language.flags);
        toolchain.words.set("path_separator", [PATH_SEPARATOR]);
        if let Some(program) = language.version.first() {
            let said = toolchain
                .ask(toolchain.words.expand(&language.version), Path::new("."))
                .ok_or_else(|| match language.version_names_tool {
                    true => missing(format!("no tool for {} was found", language.title)),
                    false => missing(format!("{program} does not run")),
                })?;
            let is_chatter =
                |line: &&str| line.starts_with("WARNING") || line.starts_with("Picked");
            toolchain.version = said.lines().find(|line| !is_chatter(line)).unwrap_or("").into();
        }
        toolchain.choose_standards(language);
        let accepts = |flags: &&Vec<String>| toolchain.accepts(language, "tuning", flags);
        let tuning = language.tuning.choices.iter().find(accepts);
        toolchain.words.set("tuning", tuning.into_iter().flatten());
        Ok(toolchain)
    }

    /// Of several installations it prefers one that has the `later` tools too: a JDK to a JRE.
    fn add(&mut self, name: &str, tool: &Tool, later: &[(String, Tool)]) -> Option<()> {
        let is_complete = |path: &PathBuf| {
            let mut parts = later.iter().filter(|(_, it)| it.beside.as_deref() == Some(name));
            parts.all(|(_, part)| !installation::beside(path, &part.names).is_empty())
        };
        let located =
            || candidates(name, &tool.names).into_iter().filter_map(|found| locate(found, tool));
        let paths = match &tool.beside {
            Some(other) => installation::beside(self.tools.get(other)?, &tool.names),
            None => vec![located().find(is_complete).or_else(|| located().next())?],
        };
        let path = paths.first()?;
        self.readable.extend(installation::readable(path, &tool.reads));
        self.readable.sort();
        self.readable.dedup();
        self.tools.insert(name.to_owned(), path.clone());
        self.words.set(name, paths.iter().map(|path| path.display()));
        Some(())
    }

    fn choose_standards(&mut self, language: &Language) {
        let accepts = |flag| self.accepts(language, "flags", std::slice::from_ref(flag));
        if let Some(newest) = language.standards.iter().position(accepts) {
            let (refused, accepted) = (&language.standards[..newest], &language.standards[newest]);
            self.older_standards =
                refused.iter().map(|it| (it.clone(), accepted.clone())).collect();
        }
    }

    /// Whether the probe builds and runs with `flags` for that placeholder.
    fn accepts(&self, language: &Language, placeholder: &str, flags: &[String]) -> bool {
        let attempt = || {
            let temporary = tempfile::tempdir().ok()?;
            let dir = path_for_tools(temporary.path());
            let source = format!("probe.{}", language.extensions.first()?);
            std::fs::write(dir.join(&source), &language.tuning.probe).ok()?;
            let mut words = self.words.clone();
            words.clear("tuning");
            words.set(placeholder, flags);
            words.clear("run_flags");
            words.set("dir", [dir.display()]);
            ["source", "sources"].iter().for_each(|name| words.set(name, [&source]));
            language.kits.keys().for_each(|name| words.clear(name));
            let mut steps = language.compile.iter().chain([&language.run]);
            steps.try_for_each(|step| self.ask(words.expand(step), &dir).map(drop))
        };
        attempt().is_some()
    }

    /// A digest of everything that decides what `probe` would find, gathered without starting a process.
    pub fn probe_key(language: &Language) -> Key {
        let here = std::env::current_dir().unwrap_or_default();
        let folders = here.ancestors().map(Path::to_owned).chain(std::env::home_dir());
        let choosers = folders.flat_map(|folder| CHOOSING_FILES.map(|file| folder.join(file)));
        let found = tools_of(language)
            .into_iter()
            .filter(|(_, tool)| tool.beside.is_none())
            .flat_map(|(name, tool)| candidates(&name, &tool.names));
        let stamped = |path: PathBuf| Stamp::of(&path).map(|stamp| (path, stamp));
        let stamps: BTreeMap<_, _> = choosers.chain(found).filter_map(stamped).collect();
        Key::of((language, CHOOSING_VARIABLES.map(std::env::var_os), stamps))
    }

    /// Changes whenever one of the executables does.
    pub fn fingerprint(&self) -> Key {
        let stamps: Vec<_> = self.tools.values().map(|path| (path, Stamp::of(path))).collect();
        Key::of((&self.version, &self.words, stamps))
    }

    /// The `12.2.0` of `gcc (Debian 12.2.0-14) 12.2.0`.
    pub fn version_number(&self) -> Option<String> {
        let words = self.version.split(|c: char| !c.is_ascii_digit() && c != '.');
        words.map(|word| word.trim_matches('.')).find(|word| word.contains('.')).map(Into::into)
    }

    /// The tool that the version is that of.
    pub fn main_tool(&self, language: &Language) -> Option<&PathBuf> {
        let words = language.version.iter().rev().chain(language.compile.iter().flatten());
        words.chain(&language.run).find_map(|word| self.tools.get(word.trim_matches(['{', '}'])))
    }

    /// Replaces a command's first word by the executable that it names, and a standard that is too
    /// new by the newest that it has.
    pub fn resolve(&self, mut argv: Vec<String>) -> Vec<String> {
        if let Some(path) = argv.first().and_then(|name| self.tools.get(name)) {
            argv[0] = path.to_string_lossy().into_owned();
        }
        argv.into_iter()
            .map(|word| self.older_standards.get(&word).cloned().unwrap_or(word))
            .collect()
    }

    /// A PATH on which the tools find each other. Windows has no usual folders, and its shims
    /// look for their programs on the user's.
    pub fn search_path(&self) -> String {
        match cfg!(windows) {
            true => self.path_before(&std::env::var("PATH").unwrap_or_default()),
            false => self.path_before("/usr/local/bin:/usr/bin:/bin"),
        }
    }

    fn path_before(&self, others: &str) -> String {
        let own = self.tools.values().filter_map(|path| path.parent()?.to_str());
        own.chain([others]).collect::<Vec<_>>().join(PATH_SEPARATOR)
    }

    /// A tool that is not on the user's PATH may still look there for its parts.
    fn ask(&self, argv: Vec<String>, dir: &Path) -> Option<String> {
        let argv = self.resolve(argv);
        let path = self.path_before(&std::env::var("PATH").unwrap_or_default());
        let mut command = Command::new(argv.first()?);
        command.args(&argv[1..]).current_dir(dir).env("PATH", path);
        ask(command.envs(["TMP", "TEMP"].map(|name| (name, path_for_tools(&std::env::temp_dir())))))
    }
}

fn tools_of(language: &Language) -> BTreeMap<String, Tool> {
    let named = language.compile.iter().chain([&language.run]).filter_map(|argv| argv.first());
    let outside_build = named.filter(|word| !word.starts_with(['{', '.']));
    outside_build
        .map(|name| (name.clone(), Tool::default()))
        .chain(language.tools.clone())
        .collect()
}

fn locate(found: PathBuf, tool: &Tool) -> Option<PathBuf> {
    if tool.locate.is_empty() {
        return Some(found);
    }
    let said = ask(Command::new(found).args(&tool.locate).env("PYTHONIOENCODING", "utf-8"))?;
    let mut path = PathBuf::from(said.split_once(&tool.after)?.1.lines().next()?.trim());
    path.extend(tool.join.iter().flat_map(|rest| rest.split('/')));
    Some(installation::executable(path)).filter(|path| path.is_file())
}

/// What it printed, which on Windows may be in the console's code page.
fn ask(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok().filter(|it| it.status.success())?;
    Some(decode_lossy(&[output.stdout, output.stderr].concat()))
}
