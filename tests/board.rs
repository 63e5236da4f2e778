//! `board` on repositories that have no workspace, and the workflows that run it.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Output, Workspace, has, solution};
use serde_json::{Value, json};
use std::process::Command;

const RIGHT: &str = "fn solution(nums: Vec<i32>) -> i32 { *nums.iter().max().unwrap() }";
const ALSO_RIGHT: &str =
    "fn solution(nums: Vec<i32>) -> i32 { nums.into_iter().reduce(i32::max).unwrap() }";
/// It passes the examples, which have no list of negative numbers.
const FROM_ZERO: &str = "fn solution(nums: Vec<i32>) -> i32 { nums.into_iter().fold(0, i32::max) }";
const LAST: &str = "fn solution(nums: Vec<i32>) -> i32 { nums[nums.len() - 1] }";

/// A page as BaekjoonHub saves it, with `limit` as one more line of its limits.
fn page(limit: &str) -> String {
    format!(
        "# [level 1] 가장 큰 값 - 54321\n\n\
         [문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/54321)\n\n\
         ### 문제 설명\n\n<h5>제한사항</h5>\n\
         <ul><li>1 ≤ <code>nums</code>의 길이 ≤ 20</li><li>-50 ≤ <code>nums</code>의 원소 ≤ 50</li>{limit}</ul>\n\
         <h5>입출력 예</h5>\n<table><tr><th>nums</th><th>result</th></tr>\
         <tr><td>[1, 2, 3]</td><td>3</td></tr><tr><td>[9, 4]</td><td>9</td></tr></table>\n"
    )
}

fn study(members: &[(&str, &str)]) -> Workspace {
    let study = Workspace::with(&[("week1/가장 큰 값/README.md", &page(""))]);
    for (member, source) in members {
        study.write(&file(member), source);
    }
    study
}

fn file(member: &str) -> String {
    format!("week1/가장 큰 값/{member}.rs")
}

/// With a cache of the workspace's own, so that nothing is remembered from another test.
fn run(study: &Workspace, args: &[&str]) -> Output {
    let mut command = study.command(&[&["board"], args].concat());
    Output::of(command.env("THUMBWAR_CACHE_DIR", study.path(".cache")))
}

fn board(study: &Workspace, args: &[&str]) -> Value {
    run(study, &[&["--format", "json"], args].concat()).exits(0).json()
}

fn commit(study: &Workspace, author: &str, date: &str, paths: &[&str]) {
    let (name, email) = (format!("user.name={author}"), format!("user.email={author}@example.com"));
    for args in
        [&["init", "-q"][..], &[&["add", "--"], paths].concat(), &["commit", "-qm", "Solve"]]
    {
        let mut git = Command::new("git");
        git.args(["-c", &name, "-c", &email, "-c", "commit.gpgsign=false"]).args(args);
        git.envs(
            ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"]
                .map(|name| (name, format!("{date}T12:00:00"))),
        );
        Output::of(git.current_dir(study.path(""))).exits(0);
    }
}

#[test]
fn a_page_beside_the_solutions_is_enough_and_nothing_is_written() {
    let study = study(&[("mina", RIGHT), ("joon", ALSO_RIGHT), ("sora", LAST)]);
    study.write("week2/[60001] 다른 문제/mina.rs", RIGHT);
    let files = || {
        let entries = walkdir::WalkDir::new(study.path("")).sort_by_file_name().into_iter();
        entries
            .filter_entry(|it| it.file_name() != ".cache")
            .map(|it| it.unwrap().into_path())
            .collect::<Vec<_>>()
    };
    let (before, found) = (files(), board(&study, &[]));
    assert_eq!(files(), before);
    assert_eq!(found["members"], json!(["joon", "mina", "sora"]));
    let row = &found["problems"][0];
    assert_eq!(
        json!([row["title"], row["cases"], row["week"]]),
        json!(["가장 큰 값", 2, "Week 1"])
    );
    let wrong = solution(&found, &file("sora"));
    assert_eq!(
        json!([wrong["member"], wrong["verdict"], wrong["failure"]["case"]]),
        json!(["sora", "WA", "example-2"])
    );
    let fastest = ["mina", "joon", "sora"].map(|it| solution(&found, &file(it))["fastest"] == true);
    assert!(fastest[0] != fastest[1] && !fastest[2]);
    assert_eq!(solution(&found, "week2/[60001] 다른 문제/mina.rs")["verdict"], "SKIPPED");

    let table = run(&study, &[]);
    table.exits(0).says(Stdout, "fails 1 of 2 cases (WA)").says(Stdout, "1 problem has no cases");
    assert!(table.stdout.ends_with("  thumbwar import . --download\n"), "{}", table.stdout);
    run(&study, &["--format", "markdown"])
        .says(Stdout, "| Problem | Cases | `joon` | `mina` | `sora` |");
}

#[test]
fn a_download_is_proposed_only_where_it_would_be_tried() {
    let study = Workspace::with(&[("[1000] A+B/mina.rs", "fn main() {}")]);
    assert_eq!(board(&study, &[])["next"], "thumbwar import - --name a+b");
    study.write("카펫/mina.rs", RIGHT);
    assert_eq!(board(&study, &[])["next"], "thumbwar import . --download");
}

#[test]
fn a_crashed_functions_process_time_is_not_shown_among_calls() {
    let found = board(&study(&[("mina", RIGHT), ("joon", &LAST.replace("- 1", "- 3"))]), &[]);
    let [right, crashed] = ["mina", "joon"].map(|it| solution(&found, &file(it)));
    assert_eq!(right["time_ms"], right["call_ms"]);
    assert_eq!(json!([crashed["verdict"], crashed["time_ms"]]), json!(["WA", null]));
}

#[test]
fn only_what_changed_is_judged_again() {
    let study = study(&[("mina", RIGHT), ("joon", LAST)]);
    let effort = |args| {
        let found = board(&study, args);
        json!([found["judged"], found["remembered"], solution(&found, &file("joon"))["verdict"]])
    };
    assert_eq!(effort(&[]), json!([2, 0, "WA"]));
    study.write(&file("mina"), RIGHT);
    assert_eq!(effort(&[]), json!([0, 2, "WA"]));
    study.write(&file("joon"), FROM_ZERO);
    assert_eq!(effort(&[]), json!([1, 1, "AC"]));
    assert_eq!(effort(&["--fresh"]), json!([2, 0, "AC"]));
    study.write("week1/가장 큰 값/1.in", "[-2]").write("week1/가장 큰 값/1.out", "-2");
    assert_eq!(effort(&[]), json!([2, 0, "WA"]));
}

#[test]
fn a_change_in_an_imported_file_is_noticed() {
    if !has("python3") {
        return;
    }
    let study = Workspace::with(&[
        ("boj/1000/input.txt", "1 2"),
        ("boj/1000/output.txt", "3"),
        ("boj/1000/main.py", "from _sums import add\nprint(add(*map(int, input().split())))"),
    ]);
    for (sign, verdict) in [("+", "AC"), ("-", "WA")] {
        study.write("boj/1000/_sums.py", format!("def add(a, b): return a {sign} b"));
        assert_eq!(solution(&board(&study, &[]), "boj/1000/main.py")["verdict"], verdict);
    }
    // So is a file that was not there when the solution passed.
    study.write(
        "boj/1000/main.py",
        "try:\n    from _own import n\nexcept ImportError:\n    n = 3\nprint(n)",
    );
    assert_eq!(solution(&board(&study, &[]), "boj/1000/main.py")["verdict"], "AC");
    study.write("boj/1000/_own.py", "n = 4");
    assert_eq!(solution(&board(&study, &[]), "boj/1000/main.py")["verdict"], "WA");
}

#[test]
fn a_solution_stops_at_its_second_timeout() {
    let study = Workspace::with(&[("boj/1000/main.rs", "fn main() { loop {} }")]);
    for case in 1..=5 {
        study
            .write(&format!("boj/1000/{case}.in"), case.to_string())
            .write(&format!("boj/1000/{case}.out"), "0");
    }
    let found = board(&study, &["--time-limit", "50ms"]);
    let row = solution(&found, "boj/1000/main.rs");
    assert_eq!(json!([row["verdict"], row["failed"]]), json!(["TLE", ["file-1", "file-2"]]));
}

#[test]
fn stress_outvotes_a_solution_that_passes_the_examples() {
    let study = study(&[("mina", RIGHT), ("joon", ALSO_RIGHT), ("sora", FROM_ZERO)]);
    assert_eq!(solution(&board(&study, &[]), &file("sora"))["verdict"], "AC");
    for args in [&["--stress", "--time", "3s"][..], &[]] {
        let found = board(&study, args);
        let wrong = solution(&found, &file("sora"));
        let stress = &wrong["stress"];
        assert_eq!(
            json!([wrong["verdict"], stress["result"], stress["doubtful"]]),
            json!(["WA", "suspect", false])
        );
        assert_eq!(stress["counterexample"]["input"]["text"].as_str().unwrap().trim(), "[-1]");
        assert_eq!(solution(&found, &file("mina"))["stress"]["result"], "survived");
    }
    run(&study, &[]).says(Stdout, "AC+").says(Stdout, "but is outvoted (WA) on this input:");

    let unread = "<code>nums</code>의 합은 어떤 소수의 제곱입니다.";
    study.write("week1/가장 큰 값/README.md", page(&format!("<li>{unread}</li>")));
    let table = run(&study, &["--stress", "--time", "3s"]);
    table.exits(0).says(Stdout, "AC?").says(Stdout, "어떤 소수의 제곱");
}

#[test]
fn a_page_with_limits_and_no_examples_can_be_stressed() {
    let page = "# [Bronze V] 두 배 - 30001\n\n[문제 링크](https://www.acmicpc.net/problem/30001)\n\n\
                ### 입력\n\n<p>첫째 줄에 N이 주어진다. (1 ≤ N ≤ 30)</p>\n\n### 출력\n\n<p>N의 두 배.</p>\n";
    let study = Workspace::with(&[("백준/30001. 두 배/README.md", page)]);
    for (member, answer) in [("mina", "2 * n"), ("joon", "n + n"), ("sora", "2 * n.min(20)")] {
        let read = "let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().trim().parse().unwrap();";
        study.write(
            &format!("백준/30001. 두 배/{member}.rs"),
            format!("fn main() {{ {read} println!(\"{{}}\", {answer}); }}"),
        );
    }
    let found = board(&study, &["--stress", "--time", "10s"]);
    let wrong = solution(&found, "백준/30001. 두 배/sora.rs");
    assert_eq!(wrong["stress"]["counterexample"]["input"]["text"].as_str().unwrap().trim(), "21");
    assert_eq!(solution(&found, "백준/30001. 두 배/mina.rs")["verdict"], "SKIPPED");
}

#[test]
fn since_tells_new_from_fixed_and_broken_with_no_earlier_board() {
    if !has("git") {
        return;
    }
    let study = study(&[("mina", LAST), ("joon", RIGHT), ("dain", RIGHT)]);
    study.write("week0/[60001] 지난 문제/mina.rs", RIGHT);
    commit(&study, "lead", "2026-03-02", &["week0", "week1"]);
    study.write(&file("mina"), RIGHT).write(&file("joon"), LAST);
    commit(&study, "lead", "2026-03-10", &["week1"]);
    study.write(&file("sora"), RIGHT);
    for since in ["HEAD~1", "2026-03-05"] {
        let found = board(&study, &["--since", since]);
        let changes =
            ["mina", "joon", "sora", "dain"].map(|it| &solution(&found, &file(it))["change"]);
        assert_eq!(json!(changes), json!(["fixed", "broken", "new", null]));
        assert_eq!(found["problems"].as_array().unwrap().len(), 1);
    }
    study.write(&file("yuri"), LAST);
    run(&study, &["--since", "HEAD~1"])
        .says(Stdout, "2 new (1 failing), 1 fixed, 1 broken since HEAD~1.");
    run(&study, &["--since", "nowhere"]).exits(2).says(Stderr, "neither a commit nor a date");
}

#[test]
fn since_tells_fixed_from_broken_in_any_language_and_through_imports() {
    if !has("git") {
        return;
    }
    // A tool, a solution, and the files that it brings in. The last of them holds the SIGN.
    let all: [(&str, &[(&str, &str)]); 7] = [
        ("python3", &[("a.py", "def solution(n): return n SIGN 1")]),
        ("node", &[("b.js", "const solution = (n) => n SIGN 1")]),
        ("javac", &[("C.java", "class Solution { int solution(int n) { return n SIGN 1; } }")]),
        (
            "rustc",
            &[
                ("d.rs", "mod _d; fn solution(n: i32) -> i32 { _d::f(n) }"),
                ("_d.rs", "pub fn f(n: i32) -> i32 { n SIGN 1 }"),
            ],
        ),
        (
            "python3",
            &[
                ("e.py", "from _e import f\ndef solution(n): return f(n)"),
                ("_e.py", "from _f import f"),
                ("_f.py", "f = lambda n: n SIGN 1"),
            ],
        ),
        (
            "node",
            &[
                ("f.js", "const f = require('../_f')\nconst solution = (n) => f(n)"),
                ("../_f.js", "module.exports = (n) => n SIGN 1"),
            ],
        ),
        (
            "gcc",
            &[
                (
                    "g.c",
                    "#include \"../../../g.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", F(n)); }",
                ),
                ("../../../g.h", "#define F(n) n SIGN 1"),
            ],
        ),
    ];
    let all: Vec<_> = all.into_iter().filter(|(tool, _)| has(tool)).map(|it| it.1).collect();
    // The folder's name is decomposed, as a Mac writes it.
    let (folder, shown) = ("study/boj/1000 \u{1112}\u{1161}\u{11b8}", "boj/1000 합");
    let study = Workspace::new();
    study.write(&format!("{folder}/1.in"), "1").write(&format!("{folder}/1.out"), "2");
    let save = |sign| {
        for (name, text) in all.iter().copied().flatten() {
            study.write(&format!("{folder}/{name}"), text.replace("SIGN", sign));
        }
    };
    let are_all = |change: &str| {
        let found = board(&study, &["study", "--since", "HEAD"]);
        for (name, _) in all.iter().map(|files| files[0]) {
            assert_eq!(solution(&found, &format!("{shown}/{name}"))["change"], change, "{name}");
        }
    };
    save("+");
    commit(&study, "lead", "2026-03-02", &["."]);
    save("+ 0 +");
    are_all("changed");
    save("-");
    are_all("broken");
    commit(&study, "lead", "2026-03-03", &[".", ":!.cache"]);
    save("+");
    are_all("fixed");

    // The old version has the files that it had then, and not today's.
    commit(&study, "lead", "2026-03-04", &[".", ":!.cache"]);
    std::fs::rename(study.path(&format!("{folder}/_d.rs")), study.path("_moved.rs")).unwrap();
    let found = board(&study, &["study", "--since", "HEAD"]);
    assert_eq!(solution(&found, &format!("{shown}/d.rs"))["change"], "broken");
}

#[test]
fn git_gives_the_members_and_weeks_that_paths_do_not() {
    if !has("git") {
        return;
    }
    let study = Workspace::with(&[("boj/1000.rs", "1"), ("boj/1001.rs", "2")]);
    commit(&study, "Mina", "2026-03-04", &["boj/1000.rs"]);
    commit(&study, "Joon", "2026-03-10", &["boj/1001.rs"]);
    std::fs::rename(study.path("boj"), study.path("baekjoon")).unwrap();
    commit(&study, "Lead", "2026-04-01", &["boj", "baekjoon"]);
    let found = board(&study, &[]);
    let rows = found["problems"].as_array().unwrap().iter();
    let rows: Vec<Value> =
        rows.map(|row| json!([row["id"], row["week"], row["solutions"][0]["member"]])).collect();
    assert_eq!(
        json!(rows),
        json!([["1000", "Week of 2026-03-02", "Mina"], ["1001", "Week of 2026-03-09", "Joon"]])
    );
}

#[test]
fn cases_come_first_and_a_broken_problem_stops_only_itself() {
    let study = study(&[("mina", RIGHT), ("joon", FROM_ZERO)]);
    study.write("cases/largest/problem.toml", "title = \"가장 큰 값\"");
    study.write("cases/largest/1.in", "[-2]").write("cases/largest/1.out", "-2");
    study
        .write("cases/other/problem.toml", "time_limit = \"soon\"")
        .write("week2/other/mina.rs", RIGHT);
    let found = board(&study, &[]);
    assert_eq!(
        json!([found["problems"][0]["name"], found["problems"][0]["cases_from"]]),
        json!(["largest", "cases"])
    );
    assert_eq!(solution(&found, &file("joon"))["verdict"], "WA");
    assert!(found["problems"][1]["error"].as_str().unwrap().contains("problem.toml:1"));
}

#[test]
fn with_no_board_to_make_it_says_why() {
    let study = Workspace::new();
    run(&study, &[]).exits(2).says(Stderr, "there are no solutions here");
    run(&study, &["absent"]).exits(2).says(Stderr, "there is no such folder");
    study.write("thumbwar.toml", "[board]\nmember = 1");
    run(&study, &[]).exits(2).says(Stderr, "Did you mean `members`?");
}

#[test]
fn init_github_adds_only_workflows_and_the_one_that_runs_solutions_cannot_comment() {
    let study = study(&[("mina", RIGHT)]);
    let files =
        ["thumbwar.yml", "thumbwar-comment.yml"].map(|it| format!(".github/workflows/{it}"));
    study
        .run(&["init", "--github", "--source", "https://a.example/\"x"])
        .exits(2)
        .says(Stderr, "--source");
    study
        .run(&["init", "--github", "--source", "https://git.example/thumbwar"])
        .exits(0)
        .says(Stdout, "Wrote 2 files.");
    let [judging, commenting] = files.each_ref().map(|file| study.read(file));
    assert!(judging.contains("THUMBWAR_GIT: \"https://git.example/thumbwar\""));
    assert!(!judging.contains("pull-requests:") && !judging.contains("pull_request_target"));
    for action in ["checkout@v5", "cache@v5", "upload-artifact@v6", "download-artifact@v7"] {
        let any_version = action.split_inclusive('@').next().unwrap();
        assert_eq!(judging.matches(any_version).count(), judging.matches(action).count());
    }
    assert!(!commenting.contains("actions/checkout"));
    if has("actionlint") {
        Output::of(Command::new("actionlint").args(files.each_ref().map(|it| study.path(it))))
            .exits(0);
    }
    study.write(&files[0], "edited").run(&["init", "--github"]).exits(0).says(Stdout, "kept 2");
    assert_eq!(study.read(&files[0]), "edited");
}

#[test]
fn a_stray_example_file_does_not_break_a_functions_page() {
    let study = study(&[("mina", RIGHT)]);
    study
        .write("week1/가장 큰 값/input.txt", "2\n3 6\n4 x\n")
        .write("week1/가장 큰 값/output.txt", "9\n");
    let problem = &board(&study, &[])["problems"][0];
    assert_eq!(json!([problem["cases"], problem["solutions"][0]["verdict"]]), json!([2, "AC"]));
}

#[test]
fn a_copied_example_is_explained_and_counts_only_where_it_is_numbered() {
    let study = Workspace::new();
    for (folder, printed) in [("boj/덧셈", 3), ("boj/뺄셈", -1)] {
        study
            .write(&format!("{folder}/main.rs"), format!("fn main() {{ println!(\"{printed}\") }}"))
            .write(&format!("{folder}/input.txt"), "1 2")
            .write(&format!("{folder}/output.txt"), "3");
    }
    run(&study, &[]).says(Stderr, "뺄셈 has the same input").says(Stderr, "input1.txt");
    study.write("cases/.keep", "");
    study.run(&["judge", "boj/뺄셈/main.rs"]).exits(2).says(Stderr, "덧셈 has the same input");

    for side in ["input", "output"] {
        let path = |number| study.path(&format!("boj/덧셈/{side}{number}.txt"));
        std::fs::rename(path(""), path("1")).unwrap();
    }
    let board = board(&study, &[]);
    assert_eq!(solution(&board, "boj/덧셈/main.rs")["verdict"], "AC");
    assert_eq!(solution(&board, "boj/뺄셈/main.rs")["verdict"], "SKIPPED");
}

#[test]
fn only_the_first_doubtful_findings_are_shown() {
    let study = study(&[("mina", RIGHT)]);
    study.write("week1/가장 큰 값/README.md", page("<li>음수는 항상 둘입니다.</li>"));
    (0..5).for_each(|member| _ = study.write(&file(&format!("member{member}")), FROM_ZERO));
    study.write(&file("joon"), RIGHT).write(&file("sora"), RIGHT);
    (0..2).for_each(|member| _ = study.write(&file(&format!("other{member}")), RIGHT));
    run(&study, &["--stress"]).says(Stdout, "2 more in doubt");
}
