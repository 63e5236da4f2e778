//! From a page's limits to a counterexample, with nothing typed.

mod common;

use common::Stream::{Stderr, Stdout};
use common::Workspace;

const PAGE: &str = "# [level 1] 가장 무거운 짐 - 900010\n\
    [문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/900010)\n\
    <h5>제한사항</h5>\n<ul>\n<li>1 ≤ <code>loads</code>의 길이 ≤ 20</li>\n\
    <li><code>loads</code>의 원소는 -9 이상 9 이하인 정수입니다.</li>\n\
    <li>1 ≤ <code>k</code> ≤ <code>loads</code>의 길이</li>\n</ul>\n\
    <h5>입출력 예</h5>\n<table><tr><th>loads</th><th>k</th><th>result</th></tr>\n\
    <tr><td>[1, 5, 7]</td><td>2</td><td>5</td></tr></table>";
const FILE: &str = "cases/loads/problem.toml";
const TYPES: &str =
    "[[input]]\nname = \"loads\"\ntype = \"int[]\"\n\n[[input]]\nname = \"k\"\ntype = \"int\"\n";

fn heaviest(start: i32) -> String {
    format!(
        "fn solution(loads: Vec<i32>, k: i32) -> i32 {{ loads[..k as usize].iter().fold({start}, |a, &b| a.max(b)) }}"
    )
}

#[test]
fn an_imported_page_is_enough_to_find_a_counterexample() {
    let workspace = Workspace::with(&[
        ("README.md", PAGE),
        ("solutions/loads/mina.rs", &heaviest(-10)),
        ("solutions/loads/joon.rs", &heaviest(-99)),
        ("solutions/loads/hana.rs", &heaviest(0)),
    ]);
    workspace.run(&["import", "README.md", "--name", "loads"]).exits(0);
    assert!(!workspace.read(FILE).contains("unread"));
    workspace.run(&["stress", "loads"]).exits(1).says(Stdout, "hana.rs").says(Stdout, "[-1]");
}

#[test]
fn update_adds_limits_and_keeps_what_was_written() {
    let own = format!("# Ours.\ntime_limit = \"3s\"\n\n{TYPES}range = [1, 2] # Enough.\n");
    let workspace = Workspace::with(&[("README.md", PAGE), (FILE, &own.replace('\n', "\r\n"))]);
    let update = ["import", "README.md", "--name", "loads", "--update"];
    workspace.run(&update[..4]).exits(0);
    assert_eq!(workspace.read(FILE), own.replace('\n', "\r\n"));

    workspace.run(&update).exits(0).says(Stdout, "limits added");
    let updated = own.replace("int[]\"\n", "int[]\"\nlen = [1, 20]\nrange = [-9, 9]\n");
    assert_eq!(workspace.read(FILE), updated);
    workspace.run(&update).exits(0).says(Stdout, "unchanged");
    assert_eq!(workspace.read(FILE), updated);
}

#[test]
fn update_leaves_a_problem_whose_own_case_is_outside_the_limits() {
    let workspace = Workspace::with(&[
        ("README.md", PAGE),
        (FILE, TYPES),
        ("cases/loads/big.in", "[500]\n1\n"),
        ("cases/loads/big.out", "500\n"),
    ]);
    let output = workspace.run(&["import", "README.md", "--name", "loads", "--update"]);
    output.exits(0).says(Stderr, "big.in is outside them");
    assert_eq!(workspace.read(FILE), TYPES);
}

#[test]
fn a_page_with_no_examples_still_gives_the_layout_of_stdin() {
    let page = "# [Bronze V] 두 배 - 900011\n[문제 링크](https://www.acmicpc.net/problem/900011)\n\
                ### 입력\n<p>첫째 줄에 N(1 ≤ N ≤ 50)이 주어진다.</p>\n### 출력\n<p>두 배</p>";
    let workspace = Workspace::with(&[("README.md", page)]);
    workspace
        .run(&["import", "README.md"])
        .exits(0)
        .says(Stdout, "the input's layout, and no cases");
    assert!(
        workspace
            .read("cases/두-배/problem.toml")
            .ends_with("name = \"N\"\ntype = \"int\"\nrange = [1, 50]\n")
    );
}

/// It says one number, where the real input has two.
const MISLEADING: &str = "# [Bronze V] 합 - 900012\n[문제 링크](https://www.acmicpc.net/problem/900012)\n\
    ### 입력\n<p>첫째 줄에 N(1 ≤ N ≤ 50)이 주어진다.</p>\n### 출력\n<p>합</p>";
const SUM: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
    println!(\"{}\", numbers[0] + numbers[1]);
}";

fn misread() -> Workspace {
    let workspace = Workspace::with(&[
        ("README.md", MISLEADING),
        ("solutions/sum/mina.rs", SUM),
        ("data/1.in", "3 4\n"),
        ("data/1.out", "7\n"),
    ]);
    workspace.run(&["import", "README.md", "--name", "sum"]).exits(0);
    workspace
}

#[test]
fn a_misread_layout_costs_no_verdict() {
    for arrival in [
        &["import", "data", "--name", "sum"][..],
        &["add", "sum", "--input", "3 4", "--expected", "7"],
    ] {
        let workspace = misread();
        workspace.run(arrival).exits(0);
        let judged = workspace.run(&["judge", "cases"]);
        judged.exits(0).says(Stdout, "AC").says(Stderr, "is set aside");

        // One that the user vouches for is held to.
        let file = "cases/sum/problem.toml";
        workspace.write(file, workspace.read(file).replace("guessed_layout = true", ""));
        workspace.run(&["judge", "cases"]).exits(2);
    }
}

#[test]
fn a_crash_on_a_layout_that_nothing_confirms_is_doubtful() {
    let output = misread().run(&["stress", "sum", "--runs", "3"]);
    output.exits(1).says(Stdout, "1 doubtful finding").says(Stdout, "no case confirms");
}

#[test]
fn a_board_says_what_stress_did_for_a_solution_with_no_peer() {
    let folder = "프로그래머스/1/900010. 가장 무거운 짐";
    let workspace = Workspace::with(&[
        (&format!("{folder}/README.md"), PAGE),
        (&format!("{folder}/가장 무거운 짐.rs"), &heaviest(0)),
    ]);
    let output = workspace.run(&["board", "--stress"]);
    output.exits(0).says(Stdout, "no crash or timeout").says(Stderr, "on 1 problem");
}
