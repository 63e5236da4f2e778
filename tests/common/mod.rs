//! A throwaway workspace, and the real binary run in it.
#![allow(dead_code)]

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Microsoft's linker is missing there, and the GCC is older than Rust's library needs.
pub const RUST_UNDER_WINE: &str = "languages.rust.flags = ['...', '--target=x86_64-pc-windows-gnu', \
                                   '-Clink-arg=-BZ:/usr/x86_64-w64-mingw32/lib/']\n";

pub const CLANG_AS_ON_MACOS: &str = "[languages.c]\ntools.gcc.names = ['clang']\ntuning.choices = []\n\
    [languages.cpp]\ntools.'g++'.names = ['clang++']\nflags = ['...', '-stdlib=libc++']\ntuning.choices = []\n";
/// What macOS and Windows change, as a thumbwar.toml.
pub const SMALL_STACK: &str = include_str!("../../src/lang/systems/small_stack.toml");

pub struct Workspace(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let workspace = Self::new();
        for (name, content) in files {
            workspace.write(name, content);
        }
        workspace
    }

    /// The two bundled problems.
    pub fn bundled() -> Self {
        let workspace = Self::new();
        workspace.run(&["init"]).exits(0);
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// All tests share one build cache, so that a source is compiled once.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_thumbwar"));
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        command.env("THUMBWAR_CACHE_DIR", std::path::absolute(cache).unwrap());
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        Output::of(&mut self.command(args))
    }

    /// The JSON report of `judge` with these further arguments.
    pub fn judge(&self, args: &[&str]) -> Value {
        self.run(&[&["judge", "--format", "json"], args].concat()).json()
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(&self, stream: Stream, wanted: &str) -> &Self {
        let said = match stream {
            Stream::Stdout => &self.stdout,
            Stream::Stderr => &self.stderr,
        };
        assert!(
            said.contains(wanted),
            "no {wanted:?} on {stream:?}:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON:\n{}\n{}", self.stdout, self.stderr))
    }
}

/// The first solution of this name in a JSON report.
#[track_caller]
pub fn solution<'a>(report: &'a Value, name: &str) -> &'a Value {
    let mut rows = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|problem| problem["solutions"].as_array().unwrap());
    rows.find(|row| row["name"] == name).unwrap_or_else(|| panic!("no {name} in {report:#}"))
}

#[track_caller]
pub fn assert_verdict(report: &Value, name: &str, verdict: &str) {
    let row = solution(report, name);
    assert_eq!(row["verdict"], verdict, "{row:#}");
}

pub fn is_wine() -> bool {
    std::env::var_os("WINECONFIGDIR").is_some()
}

/// Whether a program is on PATH. If not, the calling test should return; CI allows no such skip.
pub fn has(program: &str) -> bool {
    let names = match program {
        _ if !cfg!(windows) => vec![program.to_owned()],
        "python3" => vec!["python.exe".to_owned()],
        _ => vec![format!("{program}.exe"), format!("{program}.bat")],
    };
    let found = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .any(|folder| names.iter().any(|name| folder.join(name).is_file()));
    if !found {
        assert!(
            std::env::var_os("THUMBWAR_TEST_ALL").is_none(),
            "{program} is missing, and no test may be skipped"
        );
        // Written directly, since the test harness hides what `eprintln!` prints.
        let line = format!(
            "skipped {}: {program} is not installed\n",
            std::thread::current().name().unwrap_or("a test")
        );
        std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
    }
    found
}
