//! What `stress`, `run` and `add` show, with the measurements blanked.

mod common;

use common::Stream::Stderr;
use common::Workspace;
use regex_lite::Regex;

const MANIFEST: &str = "returns = 'int'
input = [{ name = 'a', type = 'int[]', len = [1, 30], range = [0, 9] }]";

fn assert_snapshots(name: &str, commands: &[&str]) {
    let workspace = Workspace::with(&[
        ("cases/p/problem.toml", MANIFEST),
        ("solutions/p/sum.rs", "fn solution(a: Vec<i64>) -> i64 { a.iter().sum() }"),
        ("solutions/p/same.rs", "fn solution(a: Vec<i64>) -> i64 { a.iter().rev().sum() }"),
        ("solutions/p/first.rs", "fn solution(a: Vec<i64>) -> i64 { a[0] }"),
        (
            "solutions/p/quits.rs",
            "fn solution(a: Vec<i64>) -> i64 { println!(\"bye\"); if a.len() > 2 { std::process::exit(3) } a.iter().sum() }",
        ),
    ]);
    let measured = Regex::new(r" +[\d.]+ (ns|µs|ms|s|KiB|MiB)\b").unwrap();
    let mut shown = String::new();
    for command in commands {
        let output = workspace.run(&command.split(' ').collect::<Vec<_>>());
        let stdout = measured.replace_all(&output.stdout, " _");
        shown += &format!("$ {command}\n{stdout}[exit {}]\n\n", output.status);
    }
    insta::with_settings!({omit_expression => true}, { insta::assert_snapshot!(name, shown) });
}

#[test]
fn stress() {
    assert_snapshots(
        "stress",
        &[
            "stress p --runs 300 --reference sum --save",
            "stress p --runs 300 --only first --only s*",
            "stress p --runs 300 --reference sum --only same --format md",
        ],
    );
}

#[test]
fn stress_lists_a_broken_problem_as_untried() {
    let workspace = Workspace::with(&[
        ("cases/p/problem.toml", MANIFEST),
        ("cases/q/problem.toml", "time_limt = 1"),
        ("solutions/p/sum.rs", "fn solution(a: Vec<i64>) -> i64 { a.iter().sum() }"),
    ]);
    for problems in [&[][..], &["cases"], &["p", "q"]] {
        let output = workspace.run(&[&["stress", "--runs=3", "--format=json"], problems].concat());
        let summary = output.exits(2).says(Stderr, "Did you mean `time_limit`?").json();
        assert_eq!(summary["problems"][0]["name"], "p");
        assert_eq!(summary["untried"][0]["name"], "q");
    }
}

#[test]
fn run() {
    assert_snapshots("run", &["run p -i [1,2,3] --reference sum", "run p -i [1,2] --format md"]);
}

#[test]
fn add() {
    assert_snapshots(
        "add",
        &["add p -i [1,2] --reference sum", "add p -i [1,2] -e 3", "add p -i [1,2]"],
    );
}
