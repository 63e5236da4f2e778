//! A problem's fault is never a solution's.

use crate::common::Stream::Stdout;
use crate::common::{Output, Workspace, assert_verdict, has, solution};
use crate::{assert_row, problem};

const ONE: (&str, &str) = ("1\n", "1\n");
const PRINTS_ONE: &str = "fn main() { println!(\"1\") }";

/// A workspace with one problem, imported from a table.
fn imported(table: &str, solutions: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(&[("table.tsv", table)]);
    let mut import = workspace.command(&["import", "-", "--name", "p"]);
    Output::of(import.stdin(std::fs::File::open(workspace.path("table.tsv")).unwrap())).exits(0);
    for (name, source) in solutions {
        workspace.write(&format!("solutions/p/{name}"), source);
    }
    workspace
}

#[test]
fn a_guessed_type_gives_way_to_the_signature_and_a_declared_one_does_not() {
    let workspace = imported(
        "n\tresult\n1\t1\n11\t11\n",
        &[
            ("text.rs", "fn solution(n: i32) -> String { n.to_string() }"),
            ("padded.rs", "fn solution(n: i32) -> String { format!(\"0{n}\") }"),
            ("takes.rs", "fn solution(n: String) -> i32 { n.parse().unwrap() }"),
        ],
    );
    let report = workspace.judge(&[]);
    assert_row(&report, "text.rs", "AC", "it returns text where the examples suggested int");
    assert_row(&report, "padded.rs", "WA", "");
    assert_row(&report, "takes.rs", "AC", "it was given n as text");
    let manifest = workspace.read("cases/p/problem.toml").replace("guessed_types = true", "");
    let report = workspace.write("cases/p/problem.toml", manifest).judge(&[]);
    assert_row(&report, "text.rs", "WA", "");
    assert_row(&report, "takes.rs", "RE", "");
}

#[test]
fn where_a_table_quotes_its_strings_only_a_signature_makes_text_of_a_number() {
    if !has("python3") {
        return;
    }
    let solutions = [
        ("typed.rs", "fn solution(s: String) -> String { s.len().to_string() }"),
        ("untyped.py", "def solution(s): return str(len(s))"),
    ];
    for (cell, verdict, note) in [("\"abc\"", "WA", ""), ("abc", "AC", "it returns text")] {
        let report = imported(&format!("s\tresult\n{cell}\t3\n"), &solutions).judge(&[]);
        assert_row(&report, "typed.rs", "AC", "it returns text");
        assert_row(&report, "untyped.py", verdict, note);
    }
}

#[test]
fn columns_go_to_parameters_by_name_or_type() {
    let workspace = imported(
        "works\tn\tm\tresult\n[4, 3]\t9\t2\t11\n",
        &[
            (
                "named.rs",
                "fn solution(m: i32, n: i32, works: Vec<i32>) -> i32 { works[0] + n - m }",
            ),
            ("typed.rs", "fn solution(a: i32, b: i32, c: Vec<i32>) -> i32 { c[0] + a - b }"),
            (
                "renamed.rs",
                "fn solution(works: Vec<i32>, m: i32, n: i32) -> i32 { works[0] + m - n }",
            ),
        ],
    );
    let has_python = has("python3");
    if has_python {
        workspace.write("solutions/p/a.py", "def solution(n, m, works): return works[0] + n - m");
    }
    let report = workspace.judge(&[]);
    assert_row(&report, "named.rs", "AC", "(m, n, works)");
    assert_row(&report, "typed.rs", "AC", "(n, m, works)");
    assert_row(&report, "renamed.rs", "AC", "");
    if has_python {
        assert_row(&report, "a.py", "AC", "(n, m, works)");
    }
}

#[test]
fn a_case_that_cannot_be_read_or_held_is_not_the_solutions_fault() {
    let solutions = [
        ("plain.rs", "fn solution(a: Vec<i32>) -> usize { a.len() }"),
        ("option.rs", "fn solution(a: Vec<Option<i32>>) -> usize { a.len() }"),
    ];
    let report = problem("", ("[3, null, 5]\n", "3\n"), &solutions).judge(&[]);
    assert_row(&report, "plain.rs", "SKIPPED", "null");
    assert_row(&report, "option.rs", "AC", "");
    let workspace = problem("", ("[3, 4\n", "3\n"), &solutions);
    workspace.run(&["judge"]).exits(2).says(Stdout, "1.in:");
    assert_verdict(&workspace.judge(&[]), "plain.rs", "JE");
}

#[test]
fn a_case_that_every_solution_fails_alike_points_at_the_problem() {
    let solutions = [("a.rs", PRINTS_ONE), ("b.rs", "fn solution(n: i32) -> i32 { n }")];
    let workspace = problem("", ("1\n", "2\n"), &solutions);
    for format in ["table", "markdown", "junit", "json", "html"] {
        workspace
            .run(&["judge", "--format", format])
            .exits(1)
            .says(Stdout, "all 2 solutions that ran fail");
    }
    workspace.write("solutions/p/b.rs", "fn solution(n: i32) -> i32 { -n }");
    assert!(workspace.judge(&[])["problems"][0]["notes"].is_null());
}

#[test]
fn a_checker_that_crashes_is_a_judging_error_in_every_language() {
    let java = |body| format!("class A {{ public static void main(String[] a) {{ {body} }} }}");
    let all = [
        ("rustc", "a.rs", "fn main() { panic!() }".into()),
        ("gcc", "a.c", "int main() { return *(volatile int *)0; }".into()),
        ("g++", "a.cpp", "int main() { throw 1; }".into()),
        ("go", "a.go", "package main\nfunc main() { var a []int; a[1] = 1 }".into()),
        ("python3", "a.py", "print([][1])".into()),
        (
            "python3",
            "thread.py",
            "import threading\nthreading.Thread(target=lambda: 1 / 0).start()".into(),
        ),
        ("node", "a.js", "null.x".into()),
        ("node", "text.js", "throw 'no'".into()),
        ("node", "promise.js", "Promise.reject(new Error())".into()),
        ("javac", "A.java", java("a[9].length();")),
        ("kotlinc", "a.kt", "fun main() { error(1) }".into()),
        ("dotnet", "a.cs", "class A { static void Main(string[] a) { a[9].Trim(); } }".to_owned()),
    ];
    for (_, name, source) in all.iter().filter(|it| has(it.0)) {
        let manifest = format!("checker = '{name}'\n[expect]\n'a.rs' = 'WA'");
        let workspace = problem(&manifest, ONE, &[("a.rs", PRINTS_ONE)]);
        workspace.write(&format!("cases/p/{name}"), source);
        let report = workspace.run(&["judge", "--format", "json"]).exits(2).json();
        assert_eq!(solution(&report, "a.rs")["verdict"], "JE", "{name}");
    }
}

#[test]
fn an_error_equal_to_the_tolerance_is_within_it() {
    let report = problem(
        "tolerance = 0.01",
        ("1\n", "0.30\n"),
        &[
            ("at.rs", "fn main() { println!(\"0.31\") }"),
            ("returns.rs", "fn solution(_: i32) -> f64 { 0.29 }"),
            ("past.rs", "fn main() { println!(\"0.3100000001\") }"),
        ],
    )
    .judge(&[]);
    for (name, verdict) in [("at.rs", "AC"), ("returns.rs", "AC"), ("past.rs", "WA")] {
        assert_verdict(&report, name, verdict);
    }
}
