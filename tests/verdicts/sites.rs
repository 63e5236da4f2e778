//! Each site's limits and runtimes.

use crate::common::{Workspace, assert_verdict, has, solution};
use crate::{BAEKJOON, PROGRAMMERS, assert_row, problem};

const ONE: (&str, &str) = ("1\n", "1\n");

#[test]
fn baekjoon_gives_python_twice_the_memory() {
    if has("python3") {
        let solutions = [("a.py", "a = list(range(5_000_000))\nprint(1)")];
        let workspace = problem(&format!("{BAEKJOON}\nmemory_limit = '128MiB'"), ONE, &solutions);
        let report = workspace.judge(&[]);
        assert_verdict(&report, "a.py", "AC");
        assert_eq!(solution(&report, "a.py")["memory_limit_kib"], 288 << 10);
        assert_verdict(&workspace.judge(&["--memory-limit", "128MiB"]), "a.py", "MLE");
        assert_verdict(
            &problem("memory_limit = '128MiB'", ONE, &solutions).judge(&[]),
            "a.py",
            "MLE",
        );
    }
}

#[test]
fn programmers_has_ten_seconds_unless_a_limit_is_stated() {
    let workspace = problem(PROGRAMMERS, ONE, &[("a.rs", "fn solution(n: i32) -> i32 { n }")]);
    let limit = || workspace.judge(&[])["problems"][0]["time_limit_ms"].clone();
    assert_eq!(limit(), 10_000.0);
    workspace.write("thumbwar.toml", "time_limit = '2s'");
    assert_eq!(limit(), 2000.0);
    workspace.write("cases/p/problem.toml", format!("{PROGRAMMERS}\ntime_limit = '3s'"));
    assert_eq!(limit(), 3000.0);
}

#[test]
fn a_package_prefers_pypy_and_a_timeout_on_cpython_mentions_it() {
    if !has("python3") || !has("pypy3") {
        return;
    }
    let workspace = Workspace::with(&[
        ("p/problem.yaml", "name: p\n"),
        ("p/.timelimit", "5"),
        ("p/data/secret/1.in", "1\n"),
        ("p/data/secret/1.ans", "pypy\n"),
        ("p/submissions/accepted/a.py", "import sys\nprint(sys.implementation.name)"),
    ]);
    workspace.run(&["judge", "p", "--strict"]).exits(0);
    let report =
        problem("", ONE, &[("a.py", "while True: pass")]).judge(&["--time-limit", "100ms"]);
    assert_row(&report, "a.py", "TLE", "PyPy");
}

#[test]
fn a_library_that_only_the_site_has_is_not_the_solutions_fault() {
    if has("python3") {
        // The error is raised outright, since this machine may have the library.
        let lacking =
            |name| format!("def solution(n): raise ImportError(\"No module named '{name}'\")");
        let (known, unknown) = (lacking("numpy"), lacking("nunpy"));
        let report = problem(PROGRAMMERS, ONE, &[("a.py", &known), ("b.py", &unknown)]).judge(&[]);
        assert_row(&report, "a.py", "SKIPPED", "pip install numpy");
        assert_verdict(&report, "b.py", "RE");
    }
}
