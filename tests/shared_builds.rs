//! What builds share must never let one solution change another's verdict.

mod common;

use common::{Output, Workspace, assert_verdict, has, solution};
use serde_json::Value;

/// One job, so that every solution goes through one compile server, in the order of their names.
/// The cache is new, so that all of them are built.
fn judge_in_turn(workspace: &Workspace) -> Value {
    let mut command = workspace.command(&["judge", "--jobs", "1", "--format", "json"]);
    Output::of(command.env("THUMBWAR_CACHE_DIR", workspace.path(".cache"))).json()
}

fn seven(solutions: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(&[("cases/1.in", "3\n"), ("cases/1.out", "7\n")]);
    for (name, source) in solutions {
        workspace.write(&format!("solutions/{name}"), source);
    }
    workspace
}

/// `uses_helper` calls a class that `helper` defines, with `STEP` for what it adds.
fn check_kept_apart(extension: &str, uses_helper: &str, helper: &str, halts: &str) {
    let with_step = |step| format!("{uses_helper}\n{}", helper.replace("STEP", step));
    let sources = [
        ("a", with_step("4"), "AC"),
        ("b", uses_helper.to_owned(), "CE"),
        ("c", with_step("5"), "WA"),
        ("d", with_step("4 +"), "CE"),
        ("e", halts.to_owned(), "RE"),
        ("f", with_step("2 + 2"), "AC"),
    ];
    let workspace = seven(&[]);
    for (name, source, _) in &sources {
        workspace.write(&format!("solutions/{name}.{extension}"), source);
    }
    let report = judge_in_turn(&workspace);
    for (name, _, verdict) in &sources {
        assert_verdict(&report, &format!("{name}.{extension}"), verdict);
    }
    let errors = |name| solution(&report, &format!("{name}.{extension}"))["message"].to_string();
    assert!(errors("b").contains(&format!("b.{extension}:1")), "{}", errors("b"));
    assert!(errors("d").contains(&format!("d.{extension}:2")), "{}", errors("d"));
    assert!(!errors("d").contains(":1:"), "{}", errors("d"));
}

#[test]
fn java_solutions_keep_their_classes_and_errors_apart() {
    if has("javac") {
        check_kept_apart(
            "java",
            "class Solution { int solution(int n) { return n + Helper.SIZE; } }",
            "class Helper { static final int SIZE = STEP; }",
            "class Solution { static { Runtime.getRuntime().halt(3); } int solution(int n) { return 7; } }",
        );
    }
}

#[test]
fn kotlin_solutions_keep_their_classes_and_errors_apart() {
    if has("kotlinc") {
        check_kept_apart(
            "kt",
            "class Solution { fun solution(n: Int) = n + Helper.size }",
            "object Helper { const val size = STEP }",
            "class Solution { init { Runtime.getRuntime().halt(3) }\nfun solution(n: Int) = 7 }",
        );
    }
}

#[test]
fn a_source_that_crashes_the_compiler_harms_no_other() {
    if !has("javac") {
        return;
    }
    let function =
        |body: &str| format!("class Solution {{ int solution(int n) {{ return {body}; }} }}");
    let nested = format!("{}n{}", "(".repeat(100_000), ")".repeat(100_000));
    let workspace = seven(&[
        ("a.java", &function("n + 4")),
        ("b.java", &function(&nested)),
        ("c.java", &function("4 + n")),
        ("d.java", &function("new ThumbwarCompiler[7].length")),
    ]);
    let report = judge_in_turn(&workspace);
    for (name, verdict) in [("a.java", "AC"), ("b.java", "CE"), ("c.java", "AC"), ("d.java", "CE")]
    {
        assert_verdict(&report, name, verdict);
    }
}

#[test]
fn one_server_builds_every_solution_and_a_broken_one_is_done_without() {
    if !has("javac") {
        return;
    }
    let workspace = seven(&[]);
    for name in ["a", "b"] {
        let source =
            format!("class Solution {{ int solution(int {name}) {{ return {name} + 4; }} }}");
        workspace.write(&format!("solutions/{name}.java"), source);
    }
    // A server leaves out the options of `-J`, and javac's own launcher refuses this one.
    workspace.write("thumbwar.toml", "languages.java.flags = ['...', '-J-no-such-option']");
    assert_eq!(judge_in_turn(&workspace)["ok"], true);
    let broken = "languages.java.server = ['java', '-cp', '{server}', 'NoSuchClass', 'javac']";
    workspace.write("thumbwar.toml", broken);
    assert_eq!(judge_in_turn(&workspace)["ok"], true);
}

#[test]
fn every_case_has_a_process_and_limits_of_its_own() {
    if !has("javac") {
        return;
    }
    // A property outlives any class loader, and the memory of two calls would pass the limit.
    let source = "class Solution { int solution(int n) {
        if (System.getProperties().put(\"kept\", new byte[n << 20]) != null) return -1;
        return 7;
    } }";
    let workspace = seven(&[("a.java", source)]);
    for (case, mebibytes) in [(2, 40), (3, 40), (4, 70)] {
        workspace.write(&format!("cases/{case}.in"), mebibytes.to_string());
        workspace.write(&format!("cases/{case}.out"), "7");
    }
    let report = workspace.judge(&["--memory-limit", "64MiB"]);
    let runs = solution(&report, "a.java")["runs"].as_array().unwrap();
    assert_eq!(Vec::from_iter(runs.iter().map(|run| &run["verdict"])), ["AC", "AC", "AC", "MLE"]);
}

/// The compiler is a Rust program, whose errors differ at every run.
#[test]
fn errors_in_a_source_are_remembered_and_other_failures_are_not() {
    let compiler = r#"fn main() {
        let source = std::env::args().nth(1).unwrap();
        let text = std::fs::read_to_string(&source).unwrap();
        eprintln!("{source}:1: {text} {:?}", std::time::SystemTime::now());
        std::process::exit(1);
    }"#;
    let workspace = seven(&[
        ("typo.x", "expected a semicolon"),
        ("twin.x", "expected a semicolon"),
        ("library.x", "boost.h: No such file or directory"),
    ]);
    workspace.write("tools/compiler.rs", compiler);
    let mut rustc = std::process::Command::new("rustc");
    Output::of(rustc.arg("compiler.rs").current_dir(workspace.path("tools"))).exits(0);
    let tool = workspace.path(&format!("tools/compiler{}", std::env::consts::EXE_SUFFIX));
    workspace.write(
        "thumbwar.toml",
        format!("[languages.x]\nextensions = ['x']\ncompile = [{tool:?}, '{{source}}']\nrun = ['./main']"),
    );
    let errors = |report: &Value, name| solution(report, name)["message"].to_string();
    let (first, second) = (judge_in_turn(&workspace), judge_in_turn(&workspace));
    for name in ["typo.x", "twin.x"] {
        assert!(errors(&second, name).contains(&format!("{name}:1: expected")), "{second:#}");
        assert_eq!(errors(&first, name), errors(&second, name));
    }
    assert_ne!(errors(&first, "library.x"), errors(&second, "library.x"));
}
