//! The commands on Windows, with Windows toolchains. These also run under Wine, but for those that
//! name what Wine lacks.
#![cfg(windows)]

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod languages;
mod runner;
mod toolchains;

use common::{Workspace, is_wine};
use std::io::Write;

/// Generous, since no test here is about speed.
const LIMITS: &str = "time_limit = \"20s\"\n";

/// One problem, `p`, with one case and these solutions.
fn problem(input: &str, answer: &str, solutions: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(&[
        ("cases/p/problem.toml", LIMITS),
        ("cases/p/1.in", input),
        ("cases/p/1.out", answer),
    ]);
    for (name, source) in solutions {
        workspace.write(&format!("solutions/p/{name}"), source);
    }
    workspace
}

/// Whether this is Wine, which has the given fault. If so, the calling test should return.
fn is_wine_which(fault: &str) -> bool {
    if is_wine() {
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        // Written directly, since the test harness hides what `eprintln!` prints.
        std::io::stderr().write_all(format!("skipped {test}: Wine {fault}\n").as_bytes()).unwrap();
    }
    is_wine()
}
