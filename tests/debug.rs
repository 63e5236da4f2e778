//! The line of a crash, `debug`, and its debuggers.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Workspace, has, solution};

/// Twice the item at an index. The last case is the smallest, and the only one with an index of 2.
fn with(name: &str, source: &str) -> Workspace {
    let manifest = "returns = \"int\"\n[[input]]\nname = \"items\"\ntype = \"int[]\"\n\
                    [[input]]\nname = \"at\"\ntype = \"int\"\n";
    Workspace::with(&[
        ("cases/pick/problem.toml", manifest),
        ("cases/pick/long.in", "[100, 200, 300, 400]\n0\n"),
        ("cases/pick/long.out", "200\n"),
        ("cases/pick/short.in", "[5, 6, 21]\n2\n"),
        ("cases/pick/short.out", "42\n"),
        (&format!("solutions/pick/{name}"), source),
    ])
}

fn why(workspace: &Workspace, name: &str) -> String {
    let report = workspace.judge(&[]);
    let runs = &solution(&report, name)["runs"];
    runs[1]["detail"]["message"].as_str().unwrap_or_default().to_owned()
}

/// Each step waits for the debugger to show some text, and then types a line.
fn in_debugger(workspace: &Workspace, name: &str, steps: &[(&str, &str)]) {
    use std::io::{Read, Write};
    let file = format!("solutions/pick/{name}");
    let mut command = workspace.command(&["debug", &file, "--debugger"]);
    let piped = std::process::Stdio::piped;
    let mut child = command.stdin(piped()).stdout(piped()).spawn().unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, chunks) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = screen.read(&mut chunk) {
            let _ = sender.send(String::from_utf8_lossy(&chunk[..length]).into_owned());
        }
    });
    for (awaited, typed) in steps {
        let mut shown = String::new();
        while !shown.contains(awaited) {
            let chunk = chunks.recv_timeout(std::time::Duration::from_secs(120));
            shown += &chunk.unwrap_or_else(|_| panic!("no {awaited:?} in:\n{shown}"));
        }
        let _ = writeln!(keyboard, "{typed}");
    }
    drop(keyboard);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_crash_in_c_or_cpp_is_shown_with_its_line_and_cause() {
    if !has("g++") || !cfg!(target_os = "linux") {
        return;
    }
    let null = "int solution(int items[], size_t items_len, int at) {\n    int *volatile p = at ? 0 : items;\n    return 2 * *p;\n}\n";
    let said = why(&with("내 풀이.c", &format!("#include <stddef.h>\n{null}")), "내 풀이.c");
    assert!(said.contains("내 풀이.c:4: ") && said.contains("null pointer"), "{said}");
    assert!(said.contains("return 2 * *p;"), "{said}");

    let thrown = "#include <vector>\nint solution(std::vector<int> items, int at) {\n    return 2 * items.at(2 * at);\n}\n";
    let said = why(&with("a.cpp", thrown), "a.cpp");
    assert!(said.contains("a.cpp:3: it throws std::out_of_range"), "{said}");
}

#[test]
fn a_missing_return_is_pointed_out() {
    if has("gcc") {
        let source = "#include <stddef.h>\nint solution(int items[], size_t items_len, int at) {\n    if (at < 2) return 2 * items[at];\n}\n";
        let said = why(&with("a.c", source), "a.c");
        assert!(said.contains("a.c:4: solution() can reach its end without `return`"), "{said}");
    }
    if has("python3") {
        let said = why(&with("a.py", "def solution(items, at):\n    2 * items[at]\n"), "a.py");
        assert!(said.contains("without `return`"), "{said}");
    }
}

#[test]
fn debug_runs_the_smallest_failing_case_and_cuts_nothing() {
    let source = "fn solution(items: Vec<i32>, at: i32) -> i32 {\n\
        for line in 0..9000 { println!(\"out {line}\"); eprintln!(\"err {line}\"); }\n\
        if at == 2 { 0 } else { 2 * items[at as usize] }\n}\n";
    let workspace = with("a.rs", source);
    let output = workspace.run(&["debug", "solutions/pick/a.rs"]);
    output.exits(1).says(Stdout, "a.rs on short").says(Stdout, "WA: wrong answer");
    for stream in ["out", "err"] {
        assert_eq!(output.stdout.matches(&format!(" {stream} ")).count(), 9000);
    }
    let chosen =
        workspace.run(&["debug", "solutions/pick/a.rs", "--case", "long", "--format", "json"]);
    assert_eq!(chosen.exits(0).json()["answer"], "200");

    // The usual build wraps round.
    let typed = ["debug", "solutions/pick/a.rs", "--input", "[2000000000]", "--input", "0"];
    workspace.run(&typed).exits(1).says(Stdout, "multiply with overflow").says(Stdout, "a.rs:3");
    workspace.run(&["debug", "solutions/pick/a.rs", "--input", "x"]).exits(2);
}

#[test]
fn debug_finds_a_bad_index_in_a_run_that_passes() {
    if !has("gcc") || !cfg!(target_os = "linux") {
        return;
    }
    let source = "#include <stddef.h>\nint solution(int items[], size_t items_len, int at) {\n    int sum = 2 * items[at];\n    return sum + items[items_len];\n}\n";
    let output = with("a.c", source).run(&["debug", "solutions/pick/a.c"]);
    output.exits(1).says(Stderr, "No case fails").says(Stdout, "a.c:4: it goes outside");
}

#[test]
fn a_language_with_no_debugger_says_so_before_it_builds_anything() {
    for (name, title) in [("a.go", "Go"), ("a.cs", "C#")] {
        let path = format!("solutions/pick/{name}");
        with(name, "unfinished")
            .run(&["debug", &path, "--debugger"])
            .exits(2)
            .says(Stderr, &format!("{name}: thumbwar has no debugger for {title}"))
            .says(Stderr, "Leave --debugger out");
    }
}

#[test]
fn gdb_stops_in_the_function() {
    if has("gdb") && has("gcc") {
        let source = "#include <stddef.h>\nint solution(int items[], size_t items_len, int at) {\n    return items[at];\n}\n";
        let steps = [
            ("my file.c:3", "p items[at] * 1000"),
            ("21000", "c"),
            ("exited", "q"),
            ("It returned 21", ""),
        ];
        in_debugger(&with("my file.c", source), "my file.c", &steps);
    }
}

#[test]
fn lldb_stops_in_the_function() {
    if has("lldb") && has("g++") {
        let source = "#include <vector>\nint solution(std::vector<int> items, int at) {\n    return items[at];\n}\n";
        let workspace = with("my file.cpp", source);
        workspace.write("thumbwar.toml", "[languages.cpp.debug]\ndebuggers = [\"lldb\"]\n");
        let steps = [
            ("my file.cpp:3", "p at * 1000"),
            ("2000", "c"),
            ("exited", "q"),
            ("It returned 21", ""),
        ];
        in_debugger(&workspace, "my file.cpp", &steps);
    }
}

#[test]
fn pdb_stops_in_the_function_or_at_the_top_of_a_program() {
    if has("python3") {
        let source = "def solution(items, at):\n    return items[at]\n";
        let steps = [("(Pdb)", "p items[at] * 1000"), ("21000", "c"), ("It returned 21", "")];
        in_debugger(&with("code.py", source), "code.py", &steps);

        let program = "lines = open(0).read().split()\nprint(lines[0])\n";
        let steps = [("(Pdb)", "n"), ("print(lines[0])", "p lines[-1] * 5"), ("22222", "q")];
        in_debugger(&with("b.py", program), "b.py", &steps);
    }
}

#[test]
fn jdb_stops_in_the_method() {
    if has("jdb") {
        let source = "package study;\nclass Solution {\n    int solution(int[] items, int at) {\n        return items[at];\n    }\n}\n";
        let steps = [("at = 2", "print items[at] * 1000"), ("21000", "exit")];
        in_debugger(&with("Mine.java", source), "Mine.java", &steps);
    }
}

#[test]
fn nodes_inspector_stops_in_the_function() {
    if has("node") {
        let source =
            "const unused = 1;\nconst solution = (items, at) => {\n  return items[at];\n};\n";
        let steps = [("> 3   return items[at]", "exec items[at] * 1000"), ("21000", ".exit")];
        in_debugger(&with("a.js", source), "a.js", &steps);
    }
}
