//! Commands that are given one member's file.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Output, Workspace};
use serde_json::Value;

const RIGHT: &str = "fn solution(acorns: i32) -> i32 { 2 * acorns }";
/// It passes the examples.
const SLY: &str = "fn solution(acorns: i32) -> i32 { if acorns == 7 { 0 } else { 2 * acorns } }";
const PAGE: &str = "# [level 0] 도토리 - 900001\n\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/900001)\n\n\
    <h5>제한사항</h5>\n<ul><li>1 ≤ acorns ≤ 9</li></ul>\n<h5>입출력 예</h5>\n\
    <table><tr><th>acorns</th><th>result</th></tr><tr><td>3</td><td>6</td></tr></table>\n";

fn workspace() -> Workspace {
    let manifest = |name: &str| {
        format!("returns = \"int\"\n[[input]]\nname = \"{name}\"\ntype = \"int\"\nrange = [1, 9]\n")
    };
    Workspace::with(&[
        ("cases/double/problem.toml", &manifest("acorns")),
        ("cases/double/1.in", "3"),
        ("cases/double/1.out", "6"),
        ("cases/square/problem.toml", &manifest("side")),
        ("cases/square/1.in", "3"),
        ("cases/square/1.out", "9"),
        ("solutions/double/mina.rs", RIGHT),
        ("solutions/double/sora.rs", RIGHT),
        ("solutions/double/joon.rs", SLY),
        ("solutions/square/joon.rs", SLY),
    ])
}

/// Each row as `problem/name verdict`.
fn rows(report: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mut rows = Vec::new();
    for problem in report["problems"].as_array().unwrap() {
        let row = |row: &Value| {
            format!("{}/{} {}", text(&problem["name"]), text(&row["name"]), text(&row["verdict"]))
        };
        rows.extend(problem["solutions"].as_array().unwrap().iter().map(row));
    }
    rows
}

#[test]
fn a_file_is_judged_alone_from_any_folder() {
    let workspace = workspace();
    let mut inside = workspace.command(&["judge", "joon.rs", "--format", "json"]);
    let inside = Output::of(inside.current_dir(workspace.path("solutions/square")));
    assert_eq!(rows(&inside.exits(1).json()), ["square/joon.rs WA"]);

    let files = ["double/joon.rs", "square/joon.rs", "double/mina.rs"]
        .map(|it| workspace.path("solutions").join(it));
    let report = Workspace::new().judge(&files.each_ref().map(|it| it.to_str().unwrap()));
    assert_eq!(rows(&report), ["double/joon.rs AC", "double/mina.rs AC", "square/joon.rs WA"]);
}

#[test]
fn a_file_elsewhere_goes_by_its_name_or_else_the_likely_problems_are_listed() {
    let workspace = workspace();
    workspace.write("scratch/double.rs", RIGHT).write("my.rs", RIGHT);
    assert_eq!(rows(&workspace.judge(&["scratch/double.rs"])), ["double/scratch/double.rs AC"]);
    workspace
        .run(&["judge", "my.rs"])
        .exits(2)
        .says(Stderr, "square")
        .says(Stderr, "--problem double");
    assert_eq!(rows(&workspace.judge(&["my.rs", "--problem", "double"])), ["double/my.rs AC"]);
    assert_eq!(rows(&workspace.judge(&["square", "my.rs"])), ["square/my.rs WA"]);
}

#[test]
fn the_page_beside_a_file_is_enough_and_saving_makes_a_workspace() {
    let workspace = Workspace::with(&[("README.md", PAGE), ("mina.rs", RIGHT), ("joon.rs", SLY)]);
    assert_eq!(rows(&workspace.judge(&["joon.rs"])), ["도토리/joon.rs AC"]);
    workspace
        .run(&["run", "joon.rs", "--input", "[]"])
        .exits(2)
        .says(Stderr, "only a copy in the cache");
    assert!(!workspace.path("cases").exists());

    workspace
        .run(&["stress", "joon.rs", "--reference", "mina", "--save", "--runs", "200"])
        .exits(1);
    assert_eq!(workspace.read("cases/도토리/stress-1.in"), "7\n");
    assert_eq!(rows(&workspace.judge(&["joon.rs"])), ["도토리/joon.rs WA"]);
}

#[test]
fn a_file_whose_problem_has_no_cases_is_told_how_to_get_them() {
    let url = "https://school.programmers.co.kr/learn/courses/30/lessons/900009";
    let workspace = Workspace::with(&[("my.rs", &format!("// {url}\n{RIGHT}"))]);
    workspace.run(&["judge", "my.rs"]).exits(2).says(Stderr, &format!("thumbwar import {url}"));
}

#[test]
fn stress_holds_a_file_to_its_peers_and_reports_on_it_alone() {
    let workspace = workspace();
    let stress = |name: &str| {
        workspace.run(&[
            "stress",
            &format!("solutions/double/{name}"),
            "--runs",
            "200",
            "--format",
            "json",
        ])
    };
    assert_eq!(stress("joon.rs").exits(1).json()["disagreements"][0]["suspects"][0], "joon.rs");
    assert_eq!(stress("mina.rs").exits(0).json()["disagreements"], serde_json::json!([]));
}

#[test]
fn a_watched_file_is_judged_again_when_it_is_saved() {
    use std::io::BufRead;
    let workspace = Workspace::with(&[
        ("README.md", PAGE),
        ("my.rs", "fn solution(acorns: i32) -> i32 { acorns }"),
    ]);
    let mut command = workspace.command(&["judge", "my.rs", "--watch", "--format", "json"]);
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut reports = std::io::BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next = || rows(&serde_json::from_str(&reports.next().unwrap().unwrap()).unwrap());
    let before = next();
    workspace.write("my.rs", RIGHT);
    let after = next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!([before, after], [["도토리/my.rs WA"], ["도토리/my.rs AC"]]);
}

#[test]
fn run_and_bench_take_a_file() {
    let workspace = workspace();
    for command in [&["run", "--input", "4"][..], &["bench", "--time", "200ms"]] {
        let output = workspace.run(&[command, &["solutions/double/joon.rs"]].concat());
        assert!(!output.exits(0).says(Stdout, "joon").stdout.contains("mina"));
    }
}
