//! What real contests' packages do that the format's text does not prepare for.
#![cfg(unix)]

mod common;
mod probe;

use common::Stream::Stderr;
use common::{Workspace, assert_verdict, has};
use probe::PROGRAM;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

const NEWER: &str = "problem_format_version: 2025-09\n";
const SAYS_ONE: &str = "fn main() { println!(\"1\"); }";

fn package(yaml: &str, files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(&[("pkg/problem.yaml", yaml)]);
    for (name, content) in
        [("data/secret/4.in", ""), ("data/secret/4.ans", "1\n")].iter().chain(files)
    {
        workspace.write(&format!("pkg/{name}"), content);
    }
    workspace
}

#[test]
fn a_rejected_submission_that_spins_does_not_set_the_time_limit() {
    let workspace = package(
        &format!("{NEWER}type: interactive"),
        &[
            ("data/secret/4.in", "judge\nhear 43 1\nexit 42"),
            ("output_validator/talk.rs", PROGRAM),
            ("submissions/accepted/one.rs", SAYS_ONE),
            ("submissions/wrong_answer/spin.rs", "fn main() { println!(\"2\"); loop {} }"),
        ],
    );
    let report = workspace.run(&["judge", "pkg", "--format", "json"]).exits(0).json();
    assert_verdict(&report, "wrong_answer/spin.rs", "WA");
    assert_eq!(report["problems"][0]["time_limit_ms"], 1000.0);
}

#[test]
fn spaces_inside_a_globs_braces_are_trimmed() {
    let listed = "accepted/{ one , two }.rs:\n  secret/*{ 4 }:\n    required: [WA]\n";
    let workspace = package(
        &format!("{NEWER}limits: {{time_limit: 20}}"),
        &[("submissions/accepted/one.rs", SAYS_ONE), ("submissions/submissions.yaml", listed)],
    );
    // It passes the case that the glob says it must fail.
    assert_eq!(workspace.run(&["judge", "pkg"]).exits(1).stderr, "");
}

#[test]
fn python_is_known_by_its_other_extension_and_codes() {
    if !has("python3") {
        return;
    }
    let workspace = package(
        &format!("{NEWER}limits: {{time_limit: 20}}"),
        &[
            ("submissions/accepted/a.py3", "print(1)"),
            ("submissions/accepted/b.py", "print(1)"),
            ("submissions/submissions.yaml", "accepted/b.py:\n  language: python3numpy\n"),
        ],
    );
    let report = workspace.judge(&["pkg"]);
    assert_verdict(&report, "accepted/a.py3", "AC");
    assert_verdict(&report, "accepted/b.py", "AC");
}

/// A package with `cases` cases, written as a stream: its sizes follow its data.
fn streamed_zip(cases: usize) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new_stream(Cursor::new(Vec::new()));
    let inputs = (0..cases).map(|case| format!("data/secret/{case}.in"));
    for name in
        ["problem.yaml".to_owned(), "submissions/accepted/a.rs".into()].into_iter().chain(inputs)
    {
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(b"\n").unwrap();
    }
    zip.finish().unwrap().into_inner().into_inner()
}

fn with_own_temporary_folder(workspace: &Workspace) -> std::process::Command {
    std::fs::create_dir(workspace.path("tmp")).unwrap();
    let mut command = workspace.command(&["judge", "pkg.zip"]);
    command.envs(["TMPDIR", "TMP"].map(|name| (name, workspace.path("tmp"))));
    command
}

fn temporary_files(workspace: &Workspace) -> usize {
    workspace.path("tmp").read_dir().unwrap().count()
}

#[test]
fn a_zip_with_data_descriptors_that_declares_10_gib_is_refused() {
    let (workspace, mut bytes) = (Workspace::new(), streamed_zip(3));
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(b"PK\x01\x02") {
            assert_ne!(bytes[at + 8] & 8, 0, "the entry has no data descriptor");
            bytes[at + 24..at + 28].copy_from_slice(&(2u32 << 30).to_le_bytes());
        }
    }
    let mut command = with_own_temporary_folder(workspace.write("pkg.zip", bytes));
    common::Output::of(&mut command).exits(2).says(Stderr, "over 8 GiB");
    assert_eq!(temporary_files(&workspace), 0);
}

#[test]
fn ctrl_c_while_unpacking_leaves_nothing() {
    let workspace = Workspace::new();
    workspace.write("pkg.zip", streamed_zip(30_000));
    let mut command = with_own_temporary_folder(&workspace);
    let mut judge = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    probe::wait_until("unpacking has begun", 60, || temporary_files(&workspace) > 0);
    let pid = rustix::process::Pid::from_child(&judge);
    rustix::process::kill_process(pid, rustix::process::Signal::INT).unwrap();
    assert_eq!((judge.wait().unwrap().code(), temporary_files(&workspace)), (Some(130), 0));
}

#[test]
fn the_board_judges_again_when_the_rule_for_the_time_limit_changes() {
    let study = Workspace::with(&[
        ("cases/p/data/secret/1.in", ""),
        ("cases/p/data/secret/1.ans", "1\n"),
        ("cases/p/submissions/accepted/one.rs", SAYS_ONE),
        ("solutions/p/mina.rs", SAYS_ONE),
    ]);
    let judged = |resolution: u32| {
        let yaml = format!("{NEWER}limits: {{time_resolution: {resolution}}}");
        study.write("cases/p/problem.yaml", yaml);
        let mut board = study.command(&["board", "--format=json"]);
        board.env("THUMBWAR_CACHE_DIR", study.path(".cache"));
        common::Output::of(&mut board).json()["judged"].clone()
    };
    assert_eq!([1, 1, 2].map(judged), [1, 0, 1]);
}
