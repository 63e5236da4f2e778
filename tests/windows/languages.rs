//! Each language as a function and as a program, with the results that Linux gives.

use crate::common::{Output, RUST_UNDER_WINE, Workspace, assert_verdict, has, is_wine, solution};
use crate::problem;

/// Judges with the cache and the temporary folder under a Korean user's name.
#[track_caller]
fn assert_all_accepted(workspace: &Workspace, solutions: &[(&str, &str)]) {
    let home = workspace.path("홍 길동");
    std::fs::create_dir(&home).unwrap();
    let mut judge = workspace.command(&["judge", "--format", "json"]);
    let report = Output::of(judge.env("THUMBWAR_CACHE_DIR", &home).env("TMP", &home)).json();
    solutions.iter().for_each(|(name, _)| assert_verdict(&report, name, "AC"));
}

/// The argument holds what a channel in text mode would change: a newline and Ctrl-Z.
#[track_caller]
fn assert_functions_greet(solutions: &[(&str, &str)]) {
    let workspace =
        problem("\"가\\n\\u001a\"\n5000000000\n", "\"가\\n\\u001a5000000000\"\n", solutions);
    assert_all_accepted(&workspace, solutions);
}

#[track_caller]
fn assert_programs_swap_lines(solutions: &[(&str, &str)]) {
    let workspace = problem("하나\r\n둘\r\n", "둘\r\n하나\r\n", solutions);
    workspace.write("cases/p/problem.toml", format!("{}compare = \"exact\"\n", crate::LIMITS));
    assert_all_accepted(&workspace, solutions);
}

#[test]
fn python() {
    if !has("python") {
        return;
    }
    assert_functions_greet(&[("f.py", "def solution(s, n):\r\n    return s + str(n)\r\n")]);
    assert_programs_swap_lines(&[
        ("input.py", "a = input()\nprint(input())\nprint(a)\n"),
        ("device.py", "print(*open('/dev/stdin').read().split()[::-1], sep='\\n')\n"),
        ("file.py", "print(*open('input.txt').read().split()[::-1], sep='\\n')\n"),
        (
            "deep.py",
            "def f(n):\n    return f(n - 1) if n else input()\na = f(500000)\nprint(input())\nprint(a)\n",
        ),
    ]);
}

#[test]
fn javascript() {
    if !has("node") {
        return;
    }
    assert_functions_greet(&[("f.js", "function solution(s, n) { return s + n; }")]);
    let swap = |path: &str| {
        format!(
            "const [a, b] = require('fs').readFileSync({path}, 'utf8').split(require('os').EOL);
             const deep = (n) => (n ? deep(n - 1) + 0 : 0);
             console.log(b); console.log(deep(1e6) || a);"
        )
    };
    assert_programs_swap_lines(&[
        ("device.js", &swap("'/dev/stdin'")),
        ("chosen.js", &swap("process.platform === 'linux' ? 0 : 'mine.txt'")),
        ("beside.js", &swap("__dirname + '/input.txt'")),
        (
            "lines.mjs",
            "import { createInterface } from 'readline'; const lines = [];
             createInterface({ input: process.stdin }).on('line', (line) => lines.unshift(line))
               .on('close', () => { console.log(lines.join('\\n')); process.exit(0); });",
        ),
    ]);
}

#[test]
fn java() {
    if !has("javac") {
        return;
    }
    let function = "class Solution { public String solution(String s, long n) { return s + n; } }";
    assert_functions_greet(&[("Solution.java", function)]);
    let program = "public class Main { public static void main(String[] x) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        String a = in.next(); System.out.println(in.next()); System.out.println(a); } }";
    let korean = format!("package 백준;\n{}", program.replace("class Main", "class 두줄"));
    assert_programs_swap_lines(&[("Main.java", program), ("두줄.java", &korean)]);
}

#[test]
fn c_and_cpp() {
    if !has("g++") {
        return;
    }
    let c = "#include <stdio.h>\nchar *solution(const char *s, long long n) {
        static char both[99]; sprintf(both, \"%s%lld\", s, n); return both; }";
    let cpp = "#include <bits/stdc++.h>\nusing namespace std;
        string solution(string s, long long n) { return s + to_string(n); }";
    assert_functions_greet(&[("f.c", c), ("f.cpp", cpp)]);
    let program = "#include <iostream>\n#include <string>
        int main() { std::string a, b; std::cin >> a >> b; std::cout << b << std::endl << a << '\\n'; }";
    assert_programs_swap_lines(&[("p.cpp", program)]);
}

#[test]
fn the_bundled_problems_pass_with_rust() {
    if has("rustc") {
        let workspace = Workspace::bundled();
        if is_wine() {
            workspace.write("thumbwar.toml", RUST_UNDER_WINE);
        }
        workspace.run(&["judge", "cases/", "--strict"]).exits(0);
    }
}

#[test]
fn rust_with_no_linker_is_skipped_and_not_blamed() {
    if has("rustc") {
        let workspace = problem("1\n", "1\n", &[("a.rs", "fn solution(n: i32) -> i32 { n }")]);
        workspace.write("thumbwar.toml", "languages.rust.flags = ['...', '-Clinker=absent']");
        let report = workspace.judge(&[]);
        assert_verdict(&report, "a.rs", "SKIPPED");
        assert!(solution(&report, "a.rs")["message"].as_str().unwrap().contains("Build Tools"));
    }
}

#[test]
fn a_trace_names_the_users_file_and_no_folder_of_the_judge() {
    if has("python") && has("node") {
        let sources =
            [("틀림.py", "print(int(input()) // 0)\n"), ("틀림.js", "process.stdin.no.such;\n")];
        let report = problem("1\n", "1\n", &sources).judge(&[]);
        for (name, _) in sources {
            assert_verdict(&report, name, "RE");
            let said = solution(&report, name)["runs"][0]["detail"]["printed"].as_str().unwrap();
            assert!(said.contains(name) && !said.contains("tw_") && !said.contains('\\'), "{said}");
        }
    }
}
