//! `bench`, end to end. The fitting and ranking are tested on made-up times, in their modules.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Workspace, has, solution};
use serde_json::Value;

const DECLARED: &str =
    "returns = \"int\"\n[[input]]\nname = \"v\"\ntype = \"int[]\"\nlen = [3, 40]\nrange = [1, 9]\n";

fn counting(manifest: &str) -> Workspace {
    Workspace::with(&[
        ("cases/p/problem.toml", manifest),
        ("solutions/p/right.rs", "pub fn solution(v: &[i32]) -> usize { v.len() }"),
        ("solutions/p/wrong.rs", "pub fn solution(v: &[i32]) -> usize { v.len().min(8) }"),
        (
            "solutions/p/slow.rs",
            "pub fn solution(v: &[i32]) -> usize { while v.len() > 10 {} v.len() }",
        ),
    ])
}

fn row<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["solutions"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

fn sizes(row: &Value) -> Vec<u64> {
    row["points"].as_array().unwrap().iter().map(|point| point["size"].as_u64().unwrap()).collect()
}

#[test]
fn a_wrong_solution_is_marked_and_a_slow_one_drops_out() {
    let workspace = counting(&format!("reference = \"right.rs\"\n{DECLARED}"));
    let output = workspace.run(&["bench", "p", "--time-limit", "200ms", "-o", "bench.json"]);
    output
        .exits(1)
        .says(Stdout, "wrong answer at size 10")
        .says(Stdout, "timed out at size 12")
        .says(Stdout, "log-log");
    assert!(output.stdout.lines().all(|line| line.chars().count() <= 80));

    let report: Value = serde_json::from_str(&workspace.read("bench.json")).unwrap();
    let [right, wrong, slow] = ["right.rs", "wrong.rs", "slow.rs"].map(|name| row(&report, name));
    assert_eq!([&right["verdict"], &wrong["verdict"], &slow["verdict"]], ["AC", "WA", "TLE"]);
    assert_eq!((&right["fastest"], &wrong["fastest"]), (&true.into(), &false.into()));
    assert_eq!((sizes(slow), sizes(right).pop()), (vec![3, 4, 6, 8, 10], Some(40)));
    assert!(right["points"][0]["ms"].is_number() && right["points"][0]["peak_kib"].is_number());
}

#[test]
fn without_a_reference_nothing_is_called_right_or_fastest() {
    let output = counting(DECLARED).run(&["bench", "p", "--only", "wrong", "--format", "json"]);
    let report = output.exits(0).says(Stdout, "no reference").json();
    assert!(report["undecided"].as_str().unwrap().contains("--reference NAME"), "{report}");
    let wrong = row(&report, "wrong.rs");
    assert_eq!((&wrong["verdict"], &wrong["fastest"]), (&"UNCHECKED".into(), &false.into()));
}

#[test]
fn freeing_an_argument_is_no_part_of_a_cpp_call() {
    if !has("g++") {
        return;
    }
    // Freeing ends the process, so there is a reply only if the clock had stopped before that.
    let source = "#include <cstdio>\n#include <cstdlib>\n#include <vector>\nbool is_called;\n\
        void leave() { if (is_called) { fflush(nullptr); _Exit(0); } }\n\
        void operator delete(void *) noexcept { leave(); }\n\
        void operator delete(void *, size_t) noexcept { leave(); }\n\
        int solution(std::vector<int> v) { is_called = true; return v.size(); }";
    let workspace = Workspace::with(&[
        ("cases/1.in", "[5, 6]"),
        ("cases/1.out", "2"),
        ("solutions/a.cpp", source),
    ]);
    assert_eq!(solution(&workspace.judge(&[]), "a.cpp")["verdict"], "AC");
}

#[test]
fn a_problem_with_no_way_to_make_inputs_is_refused() {
    counting("").run(&["bench", "p"]).exits(2).says(Stderr, "[[input]]");
}

#[test]
fn a_benchmark_with_no_time_says_so_and_what_to_do() {
    counting(&format!("reference = \"right.rs\"\n{DECLARED}"))
        .run(&["bench", "p", "--time", "1ms"])
        .says(Stdout, "No solution could be named the fastest: ")
        .says(Stdout, "10s");
}
