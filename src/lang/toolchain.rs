//! Finding a language's real executables, past version managers' shims.

use super::language::{Language, Tool};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Variables and files by which version managers choose a toolchain.
const CHOOSING_VARIABLES: [&str; 5] =
    ["PATH", "PYENV_VERSION", "RUSTUP_TOOLCHAIN", "JAVA_HOME", "VIRTUAL_ENV"];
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Toolchain {
    /// The executable for each program that the language's commands name.
    pub tools: BTreeMap<String, PathBuf>,
    pub version: String,
    /// What the sandbox must open for the tools to work.
    pub readable: Vec<PathBuf>,
}

impl Toolchain {
    /// Runs the tools to ask them, so the result is worth keeping. An error says what to install.
    pub fn probe(language: &Language) -> Result<Self, String> {
        let missing = |what: String| match language.install.as_str() {
            "" => format!(
                "{what}; install it, or correct [languages.{}] in thumbwar.toml",
                language.name
            ),
            install => format!("{what}; {install}"),
        };
        let mut toolchain =
            Self { tools: BTreeMap::new(), version: String::new(), readable: Vec::new() };
        for (name, tool) in tools_of(language) {
            let path = candidates(&name, &tool).find_map(|found| locate(found, &tool));
            let path = path.ok_or_else(|| missing(format!("{name} was not found")))?;
            toolchain.readable.extend(installation(&path));
            toolchain.tools.insert(name, path);
        }
        if let Some((program, arguments)) =
            toolchain.resolve(language.version.clone()).split_first()
        {
            let said = ask(Path::new(program), arguments)
                .ok_or_else(|| missing(format!("{program} does not run")))?;
            toolchain.version = said.lines().next().unwrap_or_default().to_owned();
        }
        Ok(toolchain)
    }

    /// Everything that decides what `probe` would find, gathered without starting a process.
    pub fn circumstances(language: &Language) -> String {
        let here = std::env::current_dir().unwrap_or_default();
        let folders = here.ancestors().map(Path::to_owned).chain(std::env::home_dir());
        let choosers = folders.flat_map(|folder| CHOOSING_FILES.map(|file| folder.join(file)));
        let found = tools_of(language)
            .into_iter()
            .flat_map(|(name, tool)| candidates(&name, &tool).collect::<Vec<_>>());
        let stamps: std::collections::BTreeSet<String> =
            choosers.chain(found).filter_map(|path| stamp(&path)).collect();
        format!("{language:?}{:?}{stamps:?}", CHOOSING_VARIABLES.map(std::env::var_os))
    }

    /// Changes whenever one of the executables does.
    pub fn fingerprint(&self) -> String {
        format!(
            "{}{:?}",
            self.version,
            self.tools.values().map(|path| stamp(path)).collect::<Vec<_>>()
        )
    }

    /// Replaces a command's first word by the executable that it names.
    pub fn resolve(&self, mut argv: Vec<String>) -> Vec<String> {
        if let Some(path) = argv.first().and_then(|name| self.tools.get(name)) {
            argv[0] = path.to_string_lossy().into_owned();
        }
        argv
    }

    /// A PATH on which the tools find each other.
    pub fn search_path(&self) -> String {
        let own = self.tools.values().filter_map(|path| path.parent()?.to_str());
        own.chain(["/usr/local/bin", "/usr/bin", "/bin"]).collect::<Vec<_>>().join(":")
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

fn candidates(name: &str, tool: &Tool) -> impl Iterator<Item = PathBuf> + use<> {
    let names = if tool.names.is_empty() { vec![name.to_owned()] } else { tool.names.clone() };
    let folders: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    names.into_iter().filter_map(move |name| {
        let is_executable = |path: &PathBuf| {
            path.metadata().is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0)
        };
        std::path::absolute(folders.iter().map(|folder| folder.join(&name)).find(is_executable)?)
            .ok()
    })
}

fn locate(found: PathBuf, tool: &Tool) -> Option<PathBuf> {
    if tool.locate.is_empty() {
        return Some(found);
    }
    let mut path = PathBuf::from(ask(&found, &tool.locate)?.lines().next()?.trim());
    path.extend(&tool.join);
    path.is_file().then_some(path)
}

fn ask(program: &Path, arguments: &[String]) -> Option<String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

/// The parts of the prefix that an executable was installed under, and of its link target's.
fn installation(executable: &Path) -> Vec<PathBuf> {
    let places = [Some(executable.to_owned()), executable.canonicalize().ok()];
    let prefixes = places.iter().flatten().filter_map(|path| path.parent()?.parent());
    let parts = prefixes.flat_map(|prefix| {
        ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"].map(|part| prefix.join(part))
    });
    parts
        .chain(places.iter().flatten().cloned())
        .filter(|path| path.exists() && !path.starts_with("/usr"))
        .collect()
}

fn stamp(path: &Path) -> Option<String> {
    let file = path.metadata().ok()?;
    Some(format!(
        "{} {} {} {}.{}",
        path.display(),
        file.ino(),
        file.len(),
        file.mtime(),
        file.mtime_nsec()
    ))
}
