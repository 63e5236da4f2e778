//! `--solutions DIR` on a study group's repository.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Workspace, assert_verdict};

const RIGHT: &str = "fn solution(n: i32) -> i32 { n * 2 }\n";

#[test]
fn each_members_file_is_judged_under_the_members_name() {
    let linked = format!("// https://programmers.co.kr/learn/courses/30/lessons/90001\n{RIGHT}");
    let workspace = Workspace::with(&[
        (
            "cases/double/problem.toml",
            "title = \"두 배\"\nurl = \"https://school.programmers.co.kr/learn/courses/30/lessons/90001\"",
        ),
        ("cases/double/1.in", "2"),
        ("cases/double/1.out", "4"),
        ("repo/mina/week6/Prgms_90001.rs", RIGHT),
        ("repo/2022/12주차/민아/두배.rs", "fn solution(n: i32) -> i32 { n }"),
        ("repo/joon/a.rs", &linked),
        ("repo/joon/9000.rs", RIGHT),
        ("repo/joon/Cargo.toml", "[package]"),
        ("repo/joon/target/90001.rs", RIGHT),
    ]);
    let report = workspace.judge(&["--solutions", "repo"]);
    assert_eq!(report["problems"][0]["solutions"].as_array().unwrap().len(), 3);
    assert_verdict(&report, "mina/week6/Prgms_90001.rs", "AC");
    assert_verdict(&report, "2022/12주차/민아/두배.rs", "WA");
    assert_verdict(&report, "joon/a.rs", "AC");
    let table = workspace.run(&["judge", "--solutions", "repo", "--verbose"]);
    table.exits(1).says(Stdout, " mina.rs ").says(Stdout, " 민아.rs ").says(Stderr, "joon/9000.rs");
}

/// Only Linux lets a file's name be any bytes.
#[cfg(target_os = "linux")]
#[test]
fn names_from_a_korean_windows_archive_are_read_as_korean() {
    use std::os::unix::ffi::OsStrExt;
    let workspace = Workspace::new();
    for (name, text) in [
        ("cases/두배/가.in", "1"),
        ("cases/두배/가.out", "2"),
        ("cases/두배/나.in", "2"),
        ("cases/두배/나.out", "4"),
        ("solutions/두배/민아.rs", RIGHT),
    ] {
        let (bytes, ..) = encoding_rs::EUC_KR.encode(name);
        let path = workspace.path("").join(std::ffi::OsStr::from_bytes(&bytes));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let report = workspace.judge(&["두배"]);
    assert_eq!(report["problems"][0]["name"], "두배");
    assert_verdict(&report, "민아.rs", "AC");
}
