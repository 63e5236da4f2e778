//! What a Mac has that Linux can be given too: clang with libc++, a stack of at most 64 MiB, and
//! Homebrew's layout. On a Mac these run against the real thing.
#![cfg(unix)]

mod common;

use common::{CLANG_AS_ON_MACOS, Output, SMALL_STACK, Workspace, assert_verdict, has, solution};
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

fn with_libcxx(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(files);
    if cfg!(target_os = "linux") {
        workspace.write("thumbwar.toml", CLANG_AS_ON_MACOS);
    }
    workspace
}

#[test]
fn what_only_gcc_accepts_compiles_with_clang() {
    if !has("clang++") {
        return;
    }
    let program = "#include <cstdio>\n#include <algorithm>\n#define LOG(x) std::__lg(x)\n\
        int main() {\n  long long n; scanf(\"%lld\", &n);\n\
          int a[n] = {0,}, b[n] = {7, 8};\n  bool seen[n][n] = {{true,},};\n\
          std::pair<int, int> p[n] = {{1, 2}};\n  p[1] = {3, 4}; int narrow[1] = {n};\n\
          printf(\"%d %d %d %d %d %d %d %d %d\\n\", a[n - 1], b[1], b[2], seen[0][0], seen[1][0],\n\
            p[0].second + p[1].first, narrow[0], std::__gcd(12, 18), LOG(40));\n}\n";
    let function = "#include <algorithm>\nusing namespace std;\n\
        int solution(int n) {\n  int v[n] = {0};\n  return v[n - 1] + __gcd(n, 6);\n}\n";
    let report = with_libcxx(&[
        ("cases/program/1.in", "3\n"),
        ("cases/program/1.out", "0 8 0 1 0 5 3 6 5\n"),
        ("solutions/program/gnu.cpp", program),
        (
            "solutions/program/broken.cpp",
            "int main(int n, char **) {\n  int v[n] = {0};\n  return w;\n}\n",
        ),
        ("cases/function/1.in", "9\n"),
        ("cases/function/1.out", "3\n"),
        ("solutions/function/called.cpp", function),
    ])
    .judge(&[]);
    assert_verdict(&report, "gnu.cpp", "AC");
    assert_verdict(&report, "called.cpp", "AC");
    assert_verdict(&report, "broken.cpp", "CE");
    let said = solution(&report, "broken.cpp").to_string();
    assert!(said.contains("broken.cpp:3:") && !said.contains("variable-sized"), "{said}");
}

/// Judges one file that is to print 400000, under macOS's limit on the stack.
fn judge_on_small_stack(name: &str, source: &str, settings: &str) -> Value {
    let workspace = Workspace::with(&[
        ("cases/p/1.in", "400000\n"),
        ("cases/p/1.out", "400000\n"),
        ("cases/p/problem.toml", "time_limit = \"10s\"\nmemory_limit = \"1GiB\"\n"),
        (&format!("solutions/p/{name}"), source),
        ("thumbwar.toml", if cfg!(target_os = "linux") { settings } else { "" }),
    ]);
    let judge = workspace.command(&[]);
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -s 65520 && exec \"$0\" judge --format json"]);
    limited.arg(judge.get_program()).current_dir(workspace.path(""));
    limited.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Output::of(&mut limited).json()
}

#[track_caller]
fn assert_recursion_needs_a_thread(name: &str, source: &str) {
    assert_verdict(&judge_on_small_stack(name, source, SMALL_STACK), name, "AC");
    if cfg!(target_os = "linux") {
        assert_verdict(&judge_on_small_stack(name, source, ""), name, "RE");
    }
}

#[test]
fn python_recurses_past_the_first_threads_stack() {
    // Calls through `sum` use the C stack, as every call does in Apple's Python 3.9. From 3.12
    // their depth has a limit of its own.
    let is_old = "import sys; sys.exit(sys.version_info >= (3, 12))";
    let source = "def f(n):\n    return sum(f(k) + 1 for k in [n - 1]) if n else 0\nprint(f(int(input())))\n";
    if !has("python3") {
        return;
    }
    if Command::new("python3").args(["-c", is_old]).status().unwrap().success() {
        assert_recursion_needs_a_thread("deep.py", source);
    } else {
        let source = "def f(n):\n    return f(n - 1) + 1 if n else 0\nprint(f(int(input())))\n";
        assert_verdict(&judge_on_small_stack("deep.py", source, SMALL_STACK), "deep.py", "AC");
    }
}

#[test]
fn node_recurses_past_the_first_threads_stack() {
    if has("node") {
        let source = "const f = (n) => (n ? f(n - 1) + 1 : 0);\n\
                      console.log(f(require('fs').readFileSync('/dev/stdin') * 5) / 5);\n";
        assert_recursion_needs_a_thread("deep.js", source);
    }
}

#[test]
fn csharp_recurses_past_the_first_threads_stack() {
    if has("dotnet") {
        let source = "class P {\n  static int F(int n) => n == 0 ? 0 : F(n - 1) % 99999989 + 1;\n  \
            static void Main() { System.Console.WriteLine(F(int.Parse(System.Console.ReadLine()) * 20) / 20); }\n}\n";
        assert_recursion_needs_a_thread("deep.cs", source);
    }
}

#[test]
fn dotnet_is_found_as_homebrew_lays_it_out() {
    let workspace = Workspace::with(&[
        ("brew/bin/dotnet", "#!/bin/sh\necho 9.0.100\n"),
        ("brew/libexec/sdk/9.0.100/Roslyn/bincore/csc.dll", ""),
        ("brew/libexec/packs/Microsoft.NETCore.App.Ref/9.0.0/ref/net9.0/System.dll", ""),
    ]);
    let script = workspace.path("brew/bin/dotnet");
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    let mut doctor = workspace.command(&["doctor", "--format", "json"]);
    let report = Output::of(doctor.env("PATH", workspace.path("brew/bin"))).json();
    let mut languages = report["languages"].as_array().unwrap().iter();
    let csharp = languages.find(|it| it["name"] == "csharp").unwrap();
    assert_eq!(csharp["version"], "9.0.100", "{csharp}");
}

#[cfg(target_os = "macos")]
#[test]
fn the_profile_passes_its_self_test_and_keeps_the_answer_from_a_solution() {
    let workspace = Workspace::with(&[("cases/p/1.in", "1\n"), ("cases/p/1.out", "secret\n")]);
    let answer = workspace.path("cases/p/1.out");
    let peek =
        format!("fn main() {{ print!(\"{{}}\", std::fs::read_to_string({answer:?}).unwrap()) }}");
    workspace.write("solutions/p/peek.rs", peek);
    assert_verdict(&workspace.judge(&[]), "peek.rs", "RE");
    assert_verdict(&workspace.judge(&["--no-sandbox"]), "peek.rs", "AC");
}
