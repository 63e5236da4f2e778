//! The commands, with names and files as Windows has them.

use crate::common::Stream::{Stderr, Stdout};
use crate::common::{Output, Workspace, assert_verdict, has};
use crate::{LIMITS, problem};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::windows::fs::OpenOptionsExt;
use std::process::Stdio;
use std::time::Duration;

const DOUBLE: &str = "def solution(n):\n    return n * 2\n";

fn page(title: &str, id: u32) -> String {
    format!(
        "# [level 1] {title} - {id}\r\n\r\n\
         [문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/{id})\r\n\r\n\
         <h5>입출력 예</h5>\r\n<table><tr><td>n</td><td>result</td></tr>\r\n\
         <tr><td>2</td><td>4</td></tr><tr><td>5</td><td>10</td></tr></table>\r\n"
    )
}

#[test]
fn names_in_a_report_have_forward_slashes() {
    if has("python") {
        let workspace = Workspace::with(&[
            ("스터디 1/cases/두 배/problem.toml", LIMITS),
            ("스터디 1/cases/두 배/large/1.in", "21\r\n"),
            ("스터디 1/cases/두 배/large/1.out", "42\r\n"),
            ("스터디 1/solutions/두 배/민수/풀이 1.py", DOUBLE),
            ("스터디 1/solutions/두 배/지은/풀이 1.py", DOUBLE),
        ]);
        let report = workspace.judge(&[r".\스터디 1\cases\두 배\", "--only", r"민수\풀이 1.py"]);
        assert_verdict(&report, "민수/풀이 1.py", "AC");
        assert_eq!(report["problems"][0]["solutions"][0]["runs"][0]["case"], "large/1");
        assert!(!report.to_string().contains(r"\\"), "{report:#}");
    }
}

#[test]
fn stress_finds_shrinks_and_saves_a_counterexample() {
    if !(has("python") && has("gcc")) {
        return;
    }
    let counting =
        "calls = []\ndef solution(n):\n    calls.append(n)\n    return n * 2 * len(calls)\n";
    let wrong = "int solution(int n) { return n < 7 ? n * 2 : 0; }";
    let workspace = problem(
        "2\n",
        "4\n",
        &[("right.py", DOUBLE), ("counting.py", counting), ("wrong.c", wrong)],
    );
    let input = "[[input]]\nname = \"n\"\ntype = \"int\"\nrange = [0, 30]\n";
    workspace.write("cases/p/problem.toml", format!("{LIMITS}reference = \"right.py\"\n{input}"));
    let arguments = ["stress", "p", "--time", "10m", "--save", "--format", "json"];
    let report = workspace.run(&arguments).exits(1).json();
    let findings = report["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 1, "{report:#}");
    assert_eq!([&findings[0]["solution"], &findings[0]["input"]], ["wrong.c", "7\n"]);
    assert_verdict(&workspace.judge(&[]), "wrong.c", "WA");
}

#[test]
fn an_imported_problem_never_takes_a_name_that_windows_reserves() {
    if has("python") {
        let workspace = Workspace::with(&[("받은 것/README.md", &page("Con", 12))]);
        workspace.run(&["import", r"받은 것\README.md"]).exits(0);
        workspace.write("solutions/problem-con/a.py", DOUBLE);
        assert_verdict(&workspace.judge(&["--time-limit", "20s"]), "a.py", "AC");
        workspace.run(&["new", "aux"]).exits(2).says(Stderr, "aux");
    }
}

#[test]
fn the_board_judges_a_repository_as_it_is() {
    if has("python") {
        let workspace = Workspace::with(&[
            ("민수/1주 차/12. 두 배/README.md", &page("두 배", 12)),
            ("민수/1주 차/12. 두 배/두 배.py", &DOUBLE.replace('\n', "\r\n")),
            ("지은/1주 차/12. 두 배/두 배.py", "def solution(n):\r\n    return n + 2\r\n"),
        ]);
        let board = workspace.run(&["board", "--time-limit", "20s", "--format", "json"]).json();
        let cells = board["problems"][0]["solutions"].as_array().unwrap().iter();
        let cells: Vec<_> = cells.map(|it| ["name", "verdict"].map(|key| &it[key])).collect();
        let expected =
            [["민수/1주 차/12. 두 배/두 배.py", "AC"], ["지은/1주 차/12. 두 배/두 배.py", "WA"]];
        assert_eq!(cells, expected, "{board:#}");
        assert_eq!(board["members"], serde_json::json!(["민수", "지은"]));
    }
}

#[test]
fn an_interactor_talks_through_pipes() {
    if has("python") {
        let guess = "print('?', flush=True)\nprint(int(input()) * 2, flush=True)\n";
        let workspace =
            problem("21\n", "42\n", &[("right.py", guess), ("wrong.py", &guess.replace('2', "3"))]);
        let interactor = "import sys\nn = int(open(sys.argv[1]).read())\ninput()\nprint(n, flush=True)\n\
                          sys.exit(0 if int(input()) == n * 2 else 1)\n";
        workspace.write("cases/p/talk.py", interactor);
        workspace.write("cases/p/problem.toml", format!("{LIMITS}interactor = \"talk.py\"\n"));
        let report = workspace.judge(&[]);
        assert_verdict(&report, "right.py", "AC");
        assert_verdict(&report, "wrong.py", "WA");
    }
}

#[test]
fn files_that_another_program_holds_for_a_moment_are_waited_for() {
    if !has("python") {
        return;
    }
    let workspace = problem("2\n", "4\n", &[("a.py", DOUBLE)]);
    workspace.run(&["judge", "--output", "report.json"]).exits(0);
    for name in
        ["solutions/p/a.py", "cases/p/1.in", "cases/p/1.out", "cases/p/problem.toml", "report.json"]
    {
        let held = File::options().read(true).share_mode(0).open(workspace.path(name)).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(1500));
                drop(held);
            });
            workspace.run(&["judge", "--output", "report.json"]).exits(0);
        });
    }
}

#[test]
fn wildcards_are_expanded_in_any_letter_case() {
    if has("python") {
        let workspace = problem("2\n", "4\n", &[("a.py", DOUBLE), ("b.py", DOUBLE)]);
        for (shard, file) in [("1/2", r"out\Shard-1.json"), ("2/2", r"out\shard-2.json")] {
            workspace.write("out/other.json", "");
            workspace.run(&["judge", r".\cases\*", "--shard", shard, "--output", file]).exits(0);
        }
        let merged = workspace.run(&["merge", r"out\shard-*.json", "--format", "json"]).json();
        assert_verdict(&merged, "a.py", "AC");
        assert_verdict(&merged, "b.py", "AC");
        workspace.run(&["judge", "cases\\p\""]).exits(0);
    }
}

#[test]
fn clean_empties_the_cache() {
    if has("python") {
        let workspace = problem("2\n", "4\n", &[("a.py", DOUBLE)]);
        let run = |command| {
            Output::of(workspace.command(&[command]).env("THUMBWAR_CACHE_DIR", workspace.path("c")))
        };
        run("judge").exits(0).says(Stderr, "lacks some protections: files, network");
        run("clean").exits(0).says(Stdout, "Removed");
        assert!(!workspace.path("c/thumbwar-builds").exists());
    }
}

#[test]
fn a_new_problem_gets_cases_from_add_and_answers_from_run() {
    if !has("python") {
        return;
    }
    let workspace = Workspace::with(&[("thumbwar.toml", LIMITS)]);
    workspace.run(&["new", "두 배"]).exits(0);
    workspace.write("solutions/두 배/맞음.py", DOUBLE);
    workspace.write("solutions/두 배/틀림.py", DOUBLE.replace('*', "+"));
    let add = ["add", "두 배", "--input", "5", "--expected", "10", "다섯"];
    workspace.run(&add).exits(0).says(Stdout, "틀림.py (WA)");
    assert_eq!(workspace.read("cases/두 배/다섯.out"), "10\n");
    let report =
        workspace.run(&["run", "두 배", "--input", "7", "--format", "json"]).exits(1).json();
    assert_eq!([&report["groups"][0]["answer"], &report["groups"][1]["answer"]], ["14", "9"]);
}

#[test]
fn one_file_is_judged_and_debugged_on_the_page_beside_it() {
    if !has("python") {
        return;
    }
    let source = "def solution(n):\r\n    print('받은 값', n)\r\n    return [4][n - 2]\r\n";
    let workspace = Workspace::with(&[
        ("1주 차/12. 두 배/README.md", &page("두 배", 12)),
        ("1주 차/12. 두 배/민수.py", source),
    ]);
    let file = r"1주 차\12. 두 배\민수.py";
    assert_verdict(&workspace.judge(&[file, "--time-limit", "20s"]), "민수.py", "RE");
    let debugged = workspace.run(&["debug", file, "--time-limit", "20s"]);
    debugged.exits(1).says(Stdout, "받은 값 5").says(Stdout, "IndexError");
}

#[test]
fn bench_measures_a_function_at_growing_sizes() {
    if !has("gcc") {
        return;
    }
    let sum = "#include <stddef.h>\nlong long solution(int items[], size_t items_len) {
        long long sum = 0; while (items_len--) sum += items[items_len]; return sum; }";
    let workspace = problem("[1, 2]\n", "3\n", &[("sum.c", sum)]);
    let input = "[[input]]\nname = \"items\"\ntype = \"int[]\"\nlen = [1, 8]\nrange = [0, 9]\n";
    workspace.write("cases/p/problem.toml", format!("{LIMITS}reference = \"sum.c\"\n{input}"));
    let report =
        workspace.run(&["bench", "p", "--time", "10s", "--format", "json"]).exits(0).json();
    assert_eq!(report["solutions"][0]["verdict"], "AC");
    assert!(report["solutions"][0]["points"][0]["ms"].is_number(), "{report:#}");
}

#[test]
fn watch_judges_a_file_again_when_it_is_saved() {
    if !has("python") {
        return;
    }
    let workspace = problem("3\n", "6\n", &[("a.py", &DOUBLE.replace('*', "+"))]);
    let mut command = workspace.command(&["judge", "--watch", "--format", "json"]);
    let mut watching = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (sender, received) = std::sync::mpsc::channel();
    let reports = BufReader::new(watching.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || reports.for_each(|report| drop(sender.send(report))));
    let next_fails =
        || Some(received.recv_timeout(Duration::from_secs(180)).ok()?.contains(r#""ok":false"#));
    let first = next_fails();
    workspace.write("solutions/p/a.py", format!("{DOUBLE}# Mended.\n"));
    // A save can be seen half done, which adds a report.
    let is_mended = std::iter::from_fn(next_fails).any(|fails| !fails);
    watching.kill().and_then(|()| watching.wait()).unwrap();
    assert_eq!((first, is_mended), (Some(true), true));
}
