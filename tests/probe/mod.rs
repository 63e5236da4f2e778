//! Workspaces whose solution is `program.rs`, which each case's input tells what to do.
#![allow(dead_code)]

use crate::common::Workspace;
use serde_json::Value;
use std::time::{Duration, Instant};

pub const PROGRAM: &str = include_str!("program.rs");

/// One problem with these settings, and with cases given as name, input and answer. Its time
/// limit is generous unless the settings state one.
pub fn problem(settings: &str, cases: &[(&str, &str, &str)]) -> Workspace {
    let workspace = Workspace::with(&[
        ("thumbwar.toml", "time_limit = \"20s\""),
        ("cases/p/problem.toml", settings),
        ("cases/p/judge.rs", PROGRAM),
        ("solutions/p/probe.rs", PROGRAM),
    ]);
    for (name, input, answer) in cases {
        workspace
            .write(&format!("cases/p/{name}.in"), input)
            .write(&format!("cases/p/{name}.out"), answer);
    }
    workspace
}

pub fn runs(report: &Value) -> &[Value] {
    report["problems"][0]["solutions"][0]["runs"].as_array().unwrap()
}

/// The first solution's run on a case.
#[track_caller]
pub fn run<'a>(report: &'a Value, case: &str) -> &'a Value {
    runs(report)
        .iter()
        .find(|run| run["case"] == case)
        .unwrap_or_else(|| panic!("no {case} in {report:#}"))
}

#[track_caller]
pub fn assert_message(report: &Value, case: &str, wanted: &str) {
    let run = run(report, case);
    assert!(run["detail"]["message"].as_str().is_some_and(|said| said.contains(wanted)), "{run:#}");
}

/// Each case is named after the verdict that it must get, like `WA-too-short`.
#[track_caller]
pub fn assert_as_named(report: &Value) {
    assert!(!runs(report).is_empty(), "{report:#}");
    for run in runs(report) {
        let name = run["case"].as_str().unwrap().rsplit('/').next().unwrap();
        assert_eq!(run["verdict"], name.split('-').next().unwrap(), "{run:#}");
    }
}

/// Judges cases that are named after their verdicts.
#[track_caller]
pub fn judged_as_named(settings: &str, cases: &[(&str, &str, &str)]) -> Value {
    let report = problem(settings, cases).judge(&[]);
    assert_as_named(&report);
    assert_eq!(runs(&report).len(), cases.len());
    report
}

/// A command that does nothing, but marks the probe's children as this workspace's.
pub fn mark(workspace: &Workspace) -> String {
    format!("# {}", workspace.path("mark").display())
}

/// How many living processes have `mark` among their arguments.
#[cfg(target_os = "linux")]
pub fn marked(mark: &str) -> usize {
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    let commands =
        processes.filter_map(|process| std::fs::read(process.path().join("cmdline")).ok());
    commands.filter(|command| String::from_utf8_lossy(command).contains(mark)).count()
}

/// The deadline is only there to end a test that has failed.
#[track_caller]
pub fn wait_until(what: &str, seconds: u64, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Whether the kernel can confine files. If not, the calling test should return.
pub fn has_landlock() -> bool {
    #[cfg(target_os = "linux")]
    {
        use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
        let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if ruleset.handle_access(AccessFs::ReadFile).is_ok() {
            return true;
        }
    }
    skip("this system has no Landlock")
}

/// Says why the calling test does nothing here, past the harness, which hides `eprintln!`.
pub fn skip(why: &str) -> bool {
    let line = format!("skipped {}: {why}\n", std::thread::current().name().unwrap_or("a test"));
    std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
    false
}
