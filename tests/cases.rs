//! `add`, `run` and `new`.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Output, Workspace};
use serde_json::json;

const MANIFEST: &str = r#"
reference = "sum.rs"
returns = "int"
expect = { "first.rs" = "WA" }
input = [
    { name = "numbers", type = "int[]", len = [1, 500], range = [-9, 99] },
    { name = "extra", type = "int", range = [0, 9] },
]
"#;

/// `first.rs` is known to be wrong; `odd.rs` is wrong only for an extra of 7, and crashes on 8.
fn sums() -> Workspace {
    let function = |body| format!("pub fn solution(v: Vec<i64>, extra: i64) -> i64 {{ {body} }}");
    let odd =
        r#"println!("extra is {extra}"); assert!(extra != 8); v.iter().sum::<i64>() + extra % 7"#;
    Workspace::with(&[
        ("cases/p/problem.toml", MANIFEST),
        ("solutions/p/sum.rs", &function("v.iter().sum::<i64>() + extra")),
        ("solutions/p/first.rs", &function("v[0] + extra")),
        ("solutions/p/odd.rs", &function(odd)),
    ])
}

fn files(workspace: &Workspace) -> usize {
    workspace.path("cases/p").read_dir().unwrap().count()
}

#[test]
fn a_case_takes_the_references_answer_and_says_whom_it_catches() {
    let workspace = sums();
    workspace
        .run(&["add", "p", "-i", "-1 5", "-i", "2"])
        .exits(0)
        .says(Stdout, "catches   first.rs (WA)");
    assert_eq!(
        [workspace.read("cases/p/added-1.in"), workspace.read("cases/p/added-1.out")],
        ["-1 5\n2\n", "6\n"]
    );
    workspace
        .run(&["add", "p", "big/one", "--input", r"4\n1"])
        .exits(0)
        .says(Stdout, "none of 3 solutions");
    assert_eq!(workspace.read("cases/p/big/one.in"), "4\n1\n");
}

#[test]
fn an_input_on_stdin_is_cleaned_however_it_was_saved() {
    let workspace = sums();
    workspace.write(
        "typed",
        "\u{feff}1 2\r\n3".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let typed = std::fs::File::open(workspace.path("typed")).unwrap();
    Output::of(workspace.command(&["add", "p"]).stdin(typed)).exits(0);
    assert_eq!(workspace.read("cases/p/added-1.in"), "1 2\n3\n");
}

#[test]
fn a_doubtful_answer_is_refused_unless_it_is_given() {
    let workspace = sums();
    let add = |more: &[&str]| workspace.run(&[&["add", "p", "--input", "1\n7"], more].concat());
    add(&[]).exits(1).says(Stderr, "the reference disagrees with odd.rs");
    assert_eq!(files(&workspace), 1);
    workspace
        .run(&["add", "p", "-i", "1\n8", "--reference", "odd"])
        .exits(1)
        .says(Stderr, "the reference fails");
    add(&["--expected", "8"]).exits(0).says(Stdout, "odd.rs (WA)");
    workspace
        .run(&["add", "p", "-i", "1\n1", "-e", "3"])
        .exits(0)
        .says(Stderr, "the reference does not give");
}

#[test]
fn nothing_is_written_twice_overwritten_or_put_outside() {
    let workspace = sums();
    workspace.write("cases/p/one.in", "1 2\n3\n").write("cases/p/one.out", "6\n");
    let add = |args: &[&str]| workspace.run(&[&["add", "p"], args].concat());
    add(&["-i", "[1, 2]\n3"]).exits(0).says(Stdout, "one.in has this input already");
    add(&["-i", "1 2\n3", "-e", "5"]).exits(2).says(Stderr, "with another answer");
    add(&["ONE", "-i", "1\n1"]).exits(2).says(Stderr, "already exists");
    for name in ["../out", "/tmp/out", ".hidden", "a//b", ""] {
        add(&[name, "-i", "1\n1"]).exits(2).says(Stderr, "cannot name a case");
    }
    add(&["-i", "1 100\n1"]).exits(2).says(Stderr, "input:1: numbers holds 100");
    add(&["-i", "1\n1", "-e", "two"]).exits(2).says(Stderr, "--expected");
    add(&[]).exits(2).says(Stderr, "no input was given");
    assert_eq!(files(&workspace), 3);
}

#[test]
fn without_a_reference_the_answer_must_be_given() {
    let workspace = sums();
    workspace.write("cases/p/problem.toml", MANIFEST.replace("reference = \"sum.rs\"", ""));
    workspace.run(&["add", "p", "-i", "1\n1"]).exits(2).says(Stderr, "--expected");
    assert_eq!(files(&workspace), 1);
}

#[test]
fn a_random_case_has_the_size_asked_for_and_follows_the_seed() {
    let workspace = sums();
    let add =
        || workspace.run(&["add", "p", "--random", "--size", "77", "--seed", "4", "--only", "sum"]);
    add().exits(0);
    assert_eq!(
        workspace.read("cases/p/random-1.in").lines().next().unwrap().split(' ').count(),
        77
    );
    add().exits(0).says(Stdout, "already");
}

#[test]
fn fill_writes_only_the_answers_that_are_missing_and_undisputed() {
    let workspace = sums();
    workspace.write("cases/p/kept.in", "1\n1\n").write("cases/p/kept.ans", "  2  \n");
    workspace.write("cases/p/open.in", "1 1\n1\n").write("cases/p/disputed.in", "1\n7\n");
    workspace
        .run(&["add", "p", "--fill"])
        .exits(1)
        .says(Stderr, "disputed.in: no answer was written");
    assert_eq!(
        [workspace.read("cases/p/kept.ans"), workspace.read("cases/p/open.ans")],
        ["  2  \n", "3\n"]
    );
    assert_eq!(files(&workspace), 6);
}

#[test]
fn run_groups_solutions_by_answer_with_their_prints() {
    let workspace = sums();
    let report = workspace.run(&["run", "p", "-i", "1 2\n3", "--format", "json"]).exits(0).json();
    let groups = json!([
        {"answer": "6", "solutions": ["sum.rs", "odd.rs"]},
        {"answer": "4", "solutions": ["first.rs"]},
    ]);
    assert_eq!(report["groups"], groups);
    assert_eq!(report["solutions"][1]["printed"], "extra is 3");
    workspace
        .run(&["run", "p", "-i", "1\n8"])
        .exits(1)
        .says(Stdout, "RE")
        .says(Stdout, "extra != 8");
    workspace.run(&["run", "p", "-i", "1"]).exits(2).says(Stderr, "extra (int) is missing");
    assert_eq!(files(&workspace), 1);
}

#[test]
fn run_passes_nobody_when_the_answer_is_unknown() {
    let workspace = sums();
    workspace.write("cases/p/problem.toml", MANIFEST.replace("reference = \"sum.rs\"", ""));
    let report = workspace.run(&["run", "p", "-i", "1\n7", "--format", "json"]).exits(1).json();
    let verdicts: Vec<_> =
        report["solutions"].as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["UNCHECKED"; 3]);
}

#[test]
fn run_explains_a_case() {
    let output = Workspace::bundled().run(&[
        "run",
        "number-typing",
        "--case",
        "trap-01",
        "--only",
        "greedy",
    ]);
    output
        .exits(0)
        .says(Stdout, "answer    7")
        .says(Stdout, "answer    10")
        .says(Stdout, "The least cost is 7");
}

#[test]
fn a_new_problem_works_as_it_stands_and_with_its_comments_removed() {
    let workspace = Workspace::new();
    workspace.run(&["new", "두 \"수\""]).exits(0);
    workspace.run(&["new", "p"]).exits(0).says(Stdout, "solutions/p/");
    workspace.run(&["add", "p", "--input", "1\n5\nab", "--expected", "3"]).exits(0);
    let three = "fn main() { std::io::stdin().lines().count(); println!(\"3\") }";
    workspace.write("solutions/p/three.rs", three);
    common::assert_verdict(&workspace.judge(&[]), "three.rs", "AC");

    let manifest = workspace.read("cases/p/problem.toml");
    workspace.run(&["new", "p"]).exits(2).says(Stderr, "already exists");
    let live = manifest.replace("\n# ", "\n").replace("slow_but_sure.py", "three.rs");
    workspace.write("cases/p/problem.toml", live);
    workspace
        .run(&["stress", "p", "--runs", "5", "--size", "9"])
        .exits(0)
        .says(Stdout, "Tried 5 inputs");
    common::assert_verdict(&workspace.judge(&["p"]), "three.rs", "AC");
}

#[test]
fn new_refuses_names_and_places_that_would_break_the_workspace() {
    let workspace = Workspace::new();
    for name in ["../up", "a/b", ".hidden", "input", ""] {
        workspace.run(&["new", name]).exits(2).says(Stderr, "cannot name a problem");
    }
    workspace.write("cases/1.in", "1\n");
    workspace.run(&["new", "p"]).exits(2).says(Stderr, "is one problem");
    assert!(!workspace.path("cases/p").exists());
}

#[test]
fn a_kattis_package_gets_its_new_case_among_the_secret_ones() {
    let workspace = Workspace::with(&[
        ("three/problem.yaml", "name: Three\n"),
        ("three/data/sample/1.in", "1\n"),
        ("three/data/sample/1.ans", "3\n"),
        ("three/submissions/accepted/three.rs", "fn main() { println!(\"3\") }"),
    ]);
    for input in ["2", "4"] {
        workspace.run(&["add", "three", "--input", input]).exits(0);
    }
    let cases = json!(["sample/1", "secret/added-1", "secret/added-2"]);
    assert_eq!(workspace.judge(&["three"])["problems"][0]["cases"], cases);
    assert_eq!(workspace.read("three/data/secret/added-2.ans"), "3\n");
    workspace
        .run(&["add", "three/data/sample/1.in", "-i", "5"])
        .exits(2)
        .says(Stderr, "package's folder");
}
