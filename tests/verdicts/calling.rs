//! Whether a file is run or called, and what is left out of it.

use crate::common::Stream::Stdout;
use crate::common::{has, solution};
use crate::{BAEKJOON, PROGRAMMERS, assert_row, problem};

const TEN: (&str, &str) = ("10\n", "20\n");
const DOUBLE: &str = "def solution(n):\n    return 2 * n\n";

#[test]
fn a_file_that_reads_its_input_by_any_route_is_a_program() {
    if !["python3", "node", "gcc"].into_iter().all(has) {
        return;
    }
    let python = |reading: &str| format!("{DOUBLE}{reading}\nprint(solution(n - 1))");
    let c = "int solution(int n) { return 2 * n; }\nint main() { printf(\"%d\", solution(next() - 1)); }";
    let sources = [
        ("alias.py", python("from sys import stdin as s\nn = int(s.readline())")),
        ("module.py", python("from _reader import n")),
        ("hidden.py", python("n = int(getattr(__import__('os'), 're' + 'ad')(1 - 1, 9))")),
        ("file.py", python("n = int(open('sample_input.txt').read().split()[0])")),
        ("header.c", format!("#include \"_io.h\"\n{c}")),
        ("mapped.c", format!("#include \"_size.h\"\n{c}")),
        (
            "module.js",
            "const solution = (n) => 2 * n\nconsole.log(solution(require('./_n') - 1))".into(),
        ),
    ];
    let workspace = problem(
        "",
        TEN,
        &[
            ("_reader.py", "n = int(input())"),
            ("_n.js", "module.exports = +require('fs').readFileSync(0)"),
            ("_io.h", "#include <stdio.h>\nint next(void) { int n; scanf(\"%d\", &n); return n; }"),
            (
                "_size.h",
                "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/stat.h>\n#include <unistd.h>\n\
            int next(void) { struct stat s; char text[99] = {0}; fstat(0, &s);\n\
            if (!s.st_size) abort(); read(0, text, s.st_size); return atoi(text); }",
            ),
        ],
    );
    for (name, source) in &sources {
        workspace.write(&format!("solutions/p/{name}"), source);
    }
    // The second judging has the findings of the first.
    for report in [workspace.judge(&[]), workspace.judge(&[])] {
        for (name, _) in &sources {
            assert_row(&report, name, "WA", "");
            assert_eq!(solution(&report, name)["mode"], "program");
        }
    }
}

#[test]
fn the_site_says_which_kind_a_file_with_both_is() {
    let source = |reading| {
        format!(
            "fn solution(n: i32) -> i32 {{ 2 * n }}\nfn main() {{ {reading} println!(\"{{}}\", solution(1)) }}"
        )
    };
    let (deaf, reads) = (source(""), source("std::io::stdin().lines().count();"));
    let both = [
        ("deaf.rs", &*deaf),
        ("reads.rs", &*reads),
        ("bare.rs", "fn solution(n: i32) -> i32 { 2 * n }"),
    ];
    let only = "only solution() was called, and not its main program";
    for (manifest, deaf, reads, bare) in [
        ("", ("AC", only), ("WA", ""), ""),
        (BAEKJOON, ("WA", ""), ("WA", ""), "Baekjoon takes a program"),
        (PROGRAMMERS, ("AC", only), ("AC", only), ""),
        ("returns = 'int'", ("AC", only), ("AC", only), ""),
    ] {
        let report = problem(manifest, TEN, &both).judge(&[]);
        assert_row(&report, "deaf.rs", deaf.0, deaf.1);
        assert_row(&report, "reads.rs", reads.0, reads.1);
        assert_row(&report, "bare.rs", "AC", bare);
    }
}

#[test]
fn a_reference_that_turns_out_to_be_a_program_keeps_answers_as_text() {
    let reference = "fn solution(n: usize) -> usize { n }\n\
        fn main() { println!(\"[{},2]\", solution(std::io::stdin().lines().count())) }";
    let solutions = [("ref.rs", reference), ("spaced.rs", "fn main() { println!(\"[1, 2]\") }")];
    let report = problem("reference = 'ref.rs'", ("1\n", "[1,2]\n"), &solutions).judge(&[]);
    assert_row(&report, "ref.rs", "AC", "");
    assert_row(&report, "spaced.rs", "WA", "");
}

#[test]
fn a_note_on_a_pass_is_in_every_format() {
    let source = "fn solution(n: i32) -> i32 { 2 * n }\nfn main() { solution(1); }";
    let workspace = problem("", TEN, &[("a.rs", source)]);
    for format in ["table", "json", "markdown", "junit", "html"] {
        let output = workspace.run(&["judge", "--format", format]);
        output.exits(0).says(Stdout, "only solution() was called");
    }
}

#[test]
fn python_keeps_whatever_its_function_needs() {
    if !has("python3") {
        return;
    }
    let start = "from functools import lru_cache\ndef solution(n):\n    return n if n < 2 else dp(n - 1) + dp(n - 2)\n";
    let settings = [
        "dp = lru_cache(None)(solution)",
        "wrapped = lru_cache(None)(solution); dp = wrapped",
        "table = {}; dp = lambda n: table['f'](n); table['f'] = solution",
        "table = []; dp = lambda n: table[0](n); table.append(solution)",
        "def use(f):\n    global dp\n    dp = f\nuse(solution)",
        "seen = []; dp = lambda n: seen[n]\nfor i in range(10): seen.append(solution(i))",
    ];
    let workspace = problem("", ("10\n", "55\n"), &[]);
    for (index, setting) in settings.iter().enumerate() {
        workspace.write(
            &format!("solutions/p/{index}.py"),
            format!("{start}{setting}\nassert solution(3) == 0\n"),
        );
    }
    let report = workspace.judge(&[]);
    for (index, setting) in settings.iter().enumerate() {
        let line = 4 + setting.lines().count();
        assert_row(&report, &format!("{index}.py"), "AC", &format!("line {line} was left out"));
    }
}

#[test]
fn a_failure_says_what_was_left_out_and_a_whole_file_says_nothing() {
    if !has("python3") {
        return;
    }
    let report = problem(
        "returns = 'int'",
        ("[10]\n", "20\n"),
        &[
            ("whole.py", "K = int('2')\ndef solution(a): return K * a[0]"),
            (
                "reads.py",
                "def solution(a): return 2 * a[0]\nn = int(input())\nprint(solution([n]))",
            ),
            ("sly.py", "def solution(a): return globals()['f'] and 20\nf = solution"),
            ("main.py", "def solution(a): return K * a[0]\nif __name__ == '__main__':\n    K = 2"),
        ],
    )
    .judge(&[]);
    assert_row(&report, "whole.py", "AC", "");
    assert_row(
        &report,
        "reads.py",
        "AC",
        "only solution() was called, and lines 2-3 were left out",
    );
    assert_row(&report, "sly.py", "RE", "line 2 was left out");
    assert_row(&report, "main.py", "RE", "lines 2-3 were left out");
}

#[test]
fn javascript_keeps_what_its_function_needs_and_may_be_all_declarations() {
    if !has("node") {
        return;
    }
    let report = problem("", TEN, &[
        ("memo.js", "const memoize = (f) => (n) => f(n)\nfunction solution(n) { return n && 2 + dp(n - 1) }\n\
                     const dp = memoize(solution)\nconsole.log(solution(3))"),
        ("declares.js", "const read = () => [require('fs').readFileSync(0)]\nconst r = read().map(x => console.log(2 * x))"),
    ])
    .judge(&[]);
    assert_row(&report, "memo.js", "AC", "line 4 was left out");
    assert_row(&report, "declares.js", "AC", "");
}

#[test]
fn a_script_that_asks_for_classes_is_told_the_same_in_stress() {
    if has("node") {
        let manifest = "reference = 'ref.rs'\n[[input]]\nname = 'a'\ntype = 'int[]'\nlen = [1, 5]\nrange = [0, 9]";
        // It is wrong on some inputs, but only where it is told the truth.
        let source = "function solution(a) { return structuredClone(a) instanceof Array && a[0] + a[1] + a[2] == 26 ? 0 : 1 }";
        let solutions = [("ref.rs", "fn solution(_: Vec<i32>) -> i32 { 1 }"), ("a.js", source)];
        let workspace = problem(manifest, ("[1]\n", "1\n"), &solutions);
        let arguments = ["stress", "p", "--seed", "1", "--runs", "2000", "--format", "json"];
        assert_eq!(workspace.run(&arguments).exits(1).json()["findings"][0]["actual"], "0");
    }
}

#[test]
fn python_hints_do_not_bind() {
    if has("python3") {
        let solutions = [
            ("int.py", "def solution(a: int, k: float) -> str: return sum(a[:k])"),
            ("str.py", "def solution(a: str, k: bool): return sum(a[:k])"),
        ];
        let declared = "[[input]]\nname = 'a'\ntype = 'int[]'\n[[input]]\nname = 'k'\ntype = 'int'";
        // With no declaration, `str` says that the text of the case is a string.
        for (manifest, solutions) in [("", &solutions[..1]), (declared, &solutions[..])] {
            problem(manifest, ("[1, 2, 4]\n2\n", "3\n"), solutions)
                .run(&["judge", "--strict"])
                .exits(0);
        }
    }
}

#[test]
fn a_c_result_of_unknown_length_says_so() {
    if has("gcc") {
        let source = "#include <stddef.h>\nint* solution(int a[], size_t a_len) { return a; }";
        for answer in ["[1]\n", "[]\n"] {
            let report = problem("", ("[1, 2, 3]\n", answer), &[("a.c", source)]).judge(&[]);
            assert_row(&report, "a.c", "AC", "length of its result was not checked");
        }
    }
}

#[test]
fn drivers_survive_what_a_solution_does_to_names_and_streams() {
    let all = [
        (
            "go",
            "a.go",
            "package main\nimport \"os\"\nvar (\n\tstring, append = 1, 1\n)\ntype byte struct{}\n\
            func len(n int) int { return 2 * n }\nfunc solution(n int) int { os.Stdout.Close(); return len(n) * string * append }",
        ),
        (
            "python3",
            "a.py",
            "import builtins, sys, time\ndef solution(n):\n    sys.stdout.close()\n    \
            builtins.isinstance = builtins.len = sys.stdout = time.perf_counter_ns = None\n    return 2 * n",
        ),
        (
            "node",
            "a.js",
            "function solution(n) { process = []; Number = Buffer = Array = BigInt = fs = 0; return 2 * n }",
        ),
        (
            "rustc",
            "a.rs",
            "macro_rules! write { () => {} }\nmacro_rules! writeln { () => {} }\nmacro_rules! format { () => {} }\n\
            macro_rules! vec { () => {} }\nstruct Vec; struct Some;\nfn solution(n: i32) -> i32 { 2 * n }",
        ),
        (
            "gcc",
            "a.c",
            "int fork, wait, open, read, write, link, y1;\nint solution(int n) { close(1); return 2 * n; }",
        ),
        (
            "javac",
            "A.java",
            "class String {}\nclass List {}\nclass Solution { int solution(int n) { System.out.close(); System.setOut(null); return 2 * n; } }",
        ),
        (
            "dotnet",
            "a.cs",
            "class Console {}\nclass Type {}\nclass Array {}\nclass Solution { int solution(int n) { System.Console.Out.Close(); return 2 * n; } }",
        ),
    ];
    let solutions: Vec<_> = all.into_iter().filter(|it| has(it.0)).map(|it| (it.1, it.2)).collect();
    problem("", TEN, &solutions).run(&["judge", "--strict"]).exits(0);
}

#[test]
fn the_report_shows_the_source_that_was_judged() {
    let workspace = problem("", TEN, &[]);
    // Without the sandbox, the solution itself can save its file again in the middle of its run.
    let path = workspace.path("solutions/p/a.rs");
    let source = format!("fn main() {{ std::fs::write({path:?}, \"saved\").unwrap() }}");
    workspace.write("solutions/p/a.rs", &source);
    let report = workspace.judge(&["--no-sandbox"]);
    assert_eq!(workspace.read("solutions/p/a.rs"), "saved");
    assert_eq!(solution(&report, "a.rs")["source"]["text"], source);
}

#[test]
fn solution_may_be_another_name_for_a_python_function() {
    if has("python3") {
        let source = "def double(n):\n    return 2 * n\nsolution = double\n";
        problem(PROGRAMMERS, TEN, &[("a.py", source)]).run(&["judge", "--strict"]).exits(0);
    }
}

#[test]
fn a_main_with_the_example_typed_in_does_not_pass_for_a_function() {
    if has("python3") {
        let manifest = format!("{PROGRAMMERS}\nreturns = 'int'\ninput = [{{ type = 'int' }}]");
        let sources = [
            ("typed.py", "n = 10\nprint(2 * n)"),
            ("read.py", "print(2 * int(input()))"),
            ("file.py", "print(2 * int(open('input.txt').read()))"),
            ("early.py", "print(2 * undefined * int(input()))"),
        ];
        let report = problem(&manifest, TEN, &sources).judge(&[]);
        let verdicts =
            ["read.py", "file.py", "early.py"].map(|it| &solution(&report, it)["verdict"]);
        assert_eq!(verdicts, ["AC", "AC", "RE"]);
        let typed = solution(&report, "typed.py");
        assert_eq!(typed["verdict"], "CE");
        assert!(typed["message"].as_str().unwrap().contains("reads no input"));
    }
}

#[test]
fn a_line_that_says_null_is_one_where_the_type_has_room() {
    let solutions = [
        ("option.rs", "fn solution(n: Option<i32>) -> Option<f64> { n.map(f64::from) }"),
        ("zero.rs", "fn solution(_: Option<i32>) -> Option<i32> { Some(0) }"),
        ("text.rs", "fn solution(s: String) -> String { s }"),
        ("plain.rs", "fn solution(n: i32) -> i32 { n }"),
    ];
    let report = problem("", ("null\n", "null\n"), &solutions).judge(&[]);
    assert_row(&report, "option.rs", "AC", "");
    assert_row(&report, "zero.rs", "WA", "");
    assert_row(&report, "text.rs", "AC", "");
    assert_row(&report, "plain.rs", "SKIPPED", "null");
}
