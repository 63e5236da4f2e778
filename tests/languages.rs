//! Building: what is rebuilt, what a compiler may read, toolchains, and `doctor`.
#![cfg(unix)]

mod common;

use common::Stream::Stdout;
use common::{Output, Workspace, assert_verdict, has, solution};
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;

/// One case, whose input is `3` and whose answer is `7`.
fn seven(solutions: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(&[("cases/1.in", "3\n"), ("cases/1.out", "7\n")]);
    for (name, source) in solutions {
        workspace.write(&format!("solutions/{name}"), source);
    }
    workspace
}

fn script(workspace: &Workspace, name: &str, body: &str) {
    // Written by another process: a descriptor open for writing here could be inherited by a
    // neighbouring test's fork, and the file would then refuse to run.
    workspace.write("draft", format!("#!/bin/sh\n{body}\n"));
    let (draft, path) = (workspace.path("draft"), workspace.path(name));
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    assert!(std::process::Command::new("cp").arg(draft).arg(&path).status().unwrap().success());
    std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755)).unwrap();
}

/// Runs thumbwar with the workspace's `home` as the home folder, and only `home/bin` on PATH.
fn at_home(workspace: &Workspace, args: &[&str]) -> Output {
    let mut command = workspace.command(args);
    Output::of(command.env("HOME", workspace.path("home")).env("PATH", workspace.path("home/bin")))
}

fn message<'a>(report: &'a Value, name: &str) -> &'a str {
    solution(report, name)["message"].as_str().unwrap_or_default()
}

fn printed_by(program: &str, args: &[&str]) -> String {
    Output::of(std::process::Command::new(program).args(args)).exits(0).stdout.trim().to_owned()
}

#[test]
fn a_change_to_a_header_or_a_flag_alone_rebuilds() {
    if !has("gcc") {
        return;
    }
    let workspace = seven(&[
        ("a.c", "#include \"outer.h\"\nint solution(int n) { return n + STEP + MORE; }"),
        ("outer.h", "#include <lib/inner.h>\n#ifndef MORE\n#define MORE 0\n#endif"),
        ("lib/inner.h", "#define STEP 4"),
    ]);
    assert_verdict(&workspace.judge(&[]), "a.c", "AC");
    workspace.write("solutions/lib/inner.h", "#define STEP 3");
    assert_verdict(&workspace.judge(&[]), "a.c", "WA");
    workspace.write("thumbwar.toml", "[languages.c]\nflags = ['-DMORE=1']");
    assert_verdict(&workspace.judge(&[]), "a.c", "AC");
}

#[test]
fn a_change_to_the_compiler_alone_rebuilds() {
    let workspace = seven(&[("a.toy", "")]);
    let language = "[languages.toy]\nextensions = ['toy']\ncompile = ['toyc', '{source}']\n\
                    run = ['/bin/cat', '{dir}/answer']";
    workspace.write("thumbwar.toml", language);
    for (compiler, verdict) in [("echo 7 > answer", "AC"), ("echo 80 > answer", "WA")] {
        script(&workspace, "home/bin/toyc", compiler);
        assert_verdict(&at_home(&workspace, &["judge", "--format=json"]).json(), "a.toy", verdict);
    }
}

#[test]
fn no_include_can_read_an_answer() {
    if !has("gcc") {
        return;
    }
    let workspace = seven(&[]);
    let answer = workspace.path("cases/1.out");
    let mut ways = vec![("relative.c", "../cases/1.out"), ("linked.c", "linked.h")];
    let protections = &workspace.run(&["doctor", "--format=json"]).json()["protections"];
    if protections[0]["by"].is_string() {
        ways.push(("absolute.c", answer.to_str().unwrap()));
    }
    for (name, path) in &ways {
        let source = format!("int solution(int n) {{ return\n#include \"{path}\"\n; }}");
        workspace.write(&format!("solutions/{name}"), source);
    }
    std::os::unix::fs::symlink(&answer, workspace.path("solutions/linked.h")).unwrap();
    let report = workspace.judge(&[]);
    ways.iter().for_each(|(name, _)| assert_verdict(&report, name, "CE"));
}

#[test]
fn the_precompiled_header_changes_nothing_about_what_compiles() {
    if !has("g++") {
        return;
    }
    let body = "#include <bits/stdc++.h>\nint solution(int n) { return std::max(n, 7); }";
    let workspace = seven(&[
        ("first.cpp", body),
        ("macro.cpp", &format!("#define vector +\n{body}")),
        ("without.cpp", "int main() { std::cout << 7; }"),
        // With any more headers, the name would be taken.
        (
            "set.cpp",
            "#include <string>\n#include <vector>\nusing namespace std;\nint sort = 4;\nint solution(int n) { return n + sort; }",
        ),
        (
            "older.cpp",
            "#include <iostream>\nusing namespace std;\nint data = 4;\nint solution(int n) { return n + data; }",
        ),
    ]);
    let report = workspace.judge(&[]);
    let passing = ["first.cpp", "set.cpp", "older.cpp"].map(|name| (name, "AC"));
    for (name, verdict) in passing.into_iter().chain([("macro.cpp", "CE"), ("without.cpp", "CE")]) {
        assert_verdict(&report, name, verdict);
    }
}

#[test]
fn a_source_saved_on_windows_in_cp949_means_the_same() {
    let workspace = seven(&[]);
    let source =
        "// 풀이\r\nfn solution(n: usize) -> usize {\r\n    \"키패드!\".chars().count() + n\r\n}";
    workspace.write("solutions/a.rs", encoding_rs::EUC_KR.encode(source).0);
    assert_verdict(&workspace.judge(&[]), "a.rs", "AC");
}

#[test]
fn declaring_returns_makes_a_function_of_a_file_that_also_reads_stdin() {
    let source =
        "fn solution(n: i32) -> i32 { n + 4 }\nfn main() { std::io::stdin().lines().count(); }";
    let workspace = seven(&[("a.rs", source)]);
    assert_eq!(solution(&workspace.judge(&[]), "a.rs")["mode"], "program");
    workspace.write("cases/problem.toml", "returns = 'int'");
    assert_verdict(&workspace.judge(&[]), "a.rs", "AC");
}

#[test]
fn a_missing_toolchain_skips_its_solutions_and_the_rest_are_judged() {
    let workspace = seven(&[("a.go", "func solution(n int) int { return 7 }"), ("b.sh", "echo 7")]);
    let language = "[languages.sh]\nextensions = ['sh']\nrun = ['/bin/sh', '{dir}/{source}']";
    workspace.write("thumbwar.toml", language);
    let report = at_home(&workspace, &["judge", "--format=json"]).json();
    assert_verdict(&report, "b.sh", "AC");
    assert_verdict(&report, "a.go", "SKIPPED");
    assert!(message(&report, "a.go").contains("https://go.dev"));

    at_home(&workspace, &["doctor"])
        .exits(0)
        .says(Stdout, "✗ Go")
        .says(Stdout, "✓ sh")
        .says(Stdout, "Protections");
    let findings = at_home(&workspace, &["doctor", "--format=json"]).json();
    let mut languages = findings["languages"].as_array().unwrap().iter();
    assert_eq!(languages.find(|each| each["name"] == "go").unwrap()["found"], false);
}

#[test]
fn a_shim_is_asked_once_and_the_home_around_it_stays_closed() {
    if !has("python3") {
        return;
    }
    let workspace = seven(&[("a.py", "print(7)")]);
    let python = printed_by("python3", &["-c", "import sys; print(sys.executable)"]);
    let log = workspace.path("home/asked");
    script(&workspace, "home/bin/python3", &format!("echo >> {log:?}\nexec {python:?} \"$@\""));
    workspace.write("solutions/pry.py", format!("open({log:?})\nprint(7)"));
    for _ in 0..2 {
        let report = at_home(&workspace, &["judge", "--format=json"]).json();
        assert_verdict(&report, "a.py", "AC");
        if at_home(&workspace, &["doctor"]).stdout.contains("✓ files") {
            assert_verdict(&report, "pry.py", "RE");
        }
    }
    assert_eq!(workspace.read("home/asked"), "\n");
}

#[test]
fn a_package_in_a_virtual_environment_can_be_imported() {
    if !has("python3") {
        return;
    }
    let workspace = seven(&[("a.py", "import seven\nprint(seven.VALUE)")]);
    let (home, python) = (workspace.path("home/env"), workspace.path("home/env/bin/python3"));
    printed_by("python3", &["-m", "venv", "--without-pip", home.to_str().unwrap()]);
    let ask = "import sysconfig; print(sysconfig.get_path('purelib'))";
    let packages = printed_by(python.to_str().unwrap(), &["-c", ask]);
    workspace.write(&format!("{packages}/seven.py"), "VALUE = 7");
    script(&workspace, "home/bin/python3", &format!("exec {python:?} \"$@\""));
    assert_verdict(&at_home(&workspace, &["judge", "--format=json"]).json(), "a.py", "AC");
}

#[test]
fn a_damaged_driver_is_built_again() {
    if !has("gcc") {
        return;
    }
    let workspace = seven(&[]);
    for step in ["4", "2 + 2"] {
        workspace.write("solutions/a.c", format!("int solution(int n) {{ return n + {step}; }}"));
        let mut command = workspace.command(&["judge"]);
        Output::of(command.env("THUMBWAR_CACHE_DIR", workspace.path("cache"))).exits(0);
        let files = walkdir::WalkDir::new(workspace.path("cache")).into_iter().flatten();
        let objects: Vec<_> = files.filter(|file| file.file_name() == "tw_wire.o").collect();
        assert_eq!(objects.len(), 1);
        std::fs::write(objects[0].path(), "damaged").unwrap();
    }
}

#[test]
fn pypy_is_chosen_by_a_shebang_or_when_it_is_all_there_is() {
    if !has("python3") || !has("pypy3") {
        return;
    }
    let workspace = seven(&[("asks.py", "#!/usr/bin/env pypy3\nprint(7)"), ("a.py", "print(7)")]);
    let report = workspace.judge(&[]);
    assert_eq!(solution(&report, "asks.py")["language"], "pypy");
    assert_eq!(solution(&report, "a.py")["language"], "python");

    let pypy = printed_by("pypy3", &["-c", "import sys; print(sys.executable)"]);
    script(&workspace, "home/bin/pypy3", &format!("exec {pypy:?} \"$@\""));
    let report = at_home(&workspace, &["judge", "--format=json"]).json();
    assert_eq!(solution(&report, "a.py")["language"], "pypy");
    assert_verdict(&report, "a.py", "AC");
}

#[test]
fn csharp_takes_top_level_statements_without_their_usings() {
    if has("dotnet") {
        let workspace = seven(&[("a.cs", "Console.WriteLine(int.Parse(Console.ReadLine()) + 4);")]);
        assert_verdict(&workspace.judge(&[]), "a.cs", "AC");
    }
}

#[test]
fn a_c_list_with_no_answer_to_measure_it_by_is_never_made_up() {
    if has("gcc") {
        let source = "int* solution(int n) { static int out[1] = {7}; return out; }";
        seven(&[("a.c", source)])
            .write("cases/1.out", "oops")
            .run(&["judge"])
            .says(Stdout, "unknown length");
    }
}
