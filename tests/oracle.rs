//! Every command takes the right answer from one place, and so they all agree.
#![cfg(unix)]

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Workspace, assert_verdict, has, solution};
use serde_json::{Value, json};

const LIST: &str = "[[input]]\nname = 'a'\ntype = 'int[]'\nlen = [1, 30]\nrange = [0, 9]\n";
const SUM: &str = "fn solution(a: Vec<i64>) -> i64 { a.iter().sum() }";
const FIRST: &str = "fn solution(a: Vec<i64>) -> i64 { a[0] }";

fn problem(keys: &str, files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(files);
    workspace.write("cases/p/problem.toml", format!("{keys}\n{LIST}"));
    workspace
}

#[track_caller]
fn json_of(workspace: &Workspace, command: &str, status: i32) -> Value {
    let arguments: Vec<&str> = command.split(' ').chain(["--format", "json"]).collect();
    workspace.run(&arguments).exits(status).json()
}

fn run(workspace: &Workspace, command: &str) -> common::Output {
    workspace.run(&command.split(' ').collect::<Vec<_>>())
}

fn bench_row<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["solutions"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn a_members_file_does_not_take_the_place_of_a_reference_of_the_same_name() {
    let files = [("solutions/p/ref.rs", SUM), ("repo/p/ref.rs", FIRST), ("repo/p/good.rs", SUM)];
    let workspace = problem("reference = 'ref.rs'", &files);
    let report = json_of(&workspace, "stress p --solutions repo --runs 50 --save", 1);
    assert_eq!(report["reference"], "solutions/p/ref.rs");
    assert_eq!(report["findings"].as_array().unwrap().len(), 1);
    assert_eq!(report["findings"][0]["solution"], "ref.rs");
    assert_eq!(
        [workspace.read("cases/p/stress-1.in"), workspace.read("cases/p/stress-1.out")],
        ["0 1\n", "1\n"]
    );
}

#[test]
fn the_reference_may_be_a_label_and_one_that_fits_nothing_is_reported() {
    let files = [
        ("repo/mina/week6/programmers/67256.rs", SUM),
        ("repo/joon/week6/programmers/67256.rs", FIRST),
    ];
    let keys = |name| format!("aliases = ['67256']\nreference = '{name}'");
    let report =
        json_of(&problem(&keys("mina.rs"), &files), "stress p --solutions repo --runs 50", 1);
    assert_eq!(report["reference"], "mina/week6/programmers/67256.rs");
    let output = run(&problem(&keys("nobody.rs"), &files), "stress p --solutions repo --runs 1");
    output.says(Stderr, "problem.toml:2: the reference nobody.rs is not among the solutions");
}

#[test]
fn mode_and_expect_apply_to_a_reference_that_stays_at_home() {
    let either = "fn solution(a: Vec<i64>) -> i64 { while a.len() > 9 {} a.iter().sum() }
        fn main() { std::io::stdin().lines().count(); println!(\"0\") }";
    let keys = "reference = 'ref.rs'\nmode.ref = 'function'\nexpect.ref = 'TLE'";
    let workspace = problem(keys, &[("solutions/p/ref.rs", either), ("repo/p/good.rs", SUM)]);
    let report = json_of(&workspace, "stress p --solutions repo --runs 60 --time-limit 200ms", 0);
    assert_eq!(report["findings"], json!([]));
}

#[test]
fn a_function_and_a_program_agree_on_a_string_whichever_is_the_reference() {
    let files = [
        ("solutions/p/function.rs", "fn solution(_: Vec<i64>) -> &'static str { \"YES\" }"),
        ("solutions/p/program.rs", "fn main() { println!(\"YES\") }"),
    ];
    for (keys, flag) in [
        ("reference = 'function.rs'", ""),
        ("reference = 'program.rs'", ""),
        ("", " --reference function"),
    ] {
        let workspace = problem(keys, &files);
        run(&workspace, &format!("stress p --runs 9{flag}")).exits(0);
        run(&workspace, &format!("bench p --max-size 2{flag}")).exits(0);
        run(&workspace, &format!("add p -i 1{flag}")).exits(0);
        assert_eq!(workspace.read("cases/p/added-1.out"), "YES\n");
        run(&workspace, "judge --strict").exits(0);
    }
}

#[test]
fn a_whole_mean_from_javascript_has_the_tolerance_of_a_float() {
    if !has("node") {
        return;
    }
    let files = [
        ("solutions/p/ref.js", "const solution = (a) => a.reduce((s, x) => s + x) / a.length"),
        ("solutions/p/parts.js", "const solution = (a) => a.reduce((s, x) => s + x / a.length, 0)"),
    ];
    let workspace = problem("reference = 'ref.js'", &files);
    run(&workspace, "stress p --runs 300").exits(0);
    let report =
        workspace.run(&["run", "p", "-i", "2 2 2 2 2 2", "--format", "json"]).exits(0).json();
    assert_eq!(report["solutions"][1]["answer"], "1.9999999999999998");
    workspace.run(&["add", "p", "-i", "2 2 2 2 2 2"]).exits(0);
    assert_eq!(workspace.read("cases/p/added-1.out"), "2.0\n");
    run(&workspace, "judge").exits(0);
}

#[test]
fn bench_never_crowns_a_solution_that_fails_a_saved_case() {
    let rare =
        "fn solution(a: Vec<i64>) -> i64 { if a == [9, 8, 7, 6, 5] { 0 } else { a.iter().sum() } }";
    let files = [
        ("solutions/p/ref.rs", SUM),
        ("solutions/p/rare.rs", rare),
        ("cases/p/trap.in", "9 8 7 6 5"),
        ("cases/p/trap.out", "35"),
    ];
    let report = json_of(&problem("reference = 'ref.rs'", &files), "bench p --max-size 4", 1);
    let row = bench_row(&report, "rare.rs");
    assert_eq!(
        json!([row["verdict"], row["fastest"], row["note"]]),
        json!(["WA", false, "wrong answer on the case trap"])
    );
}

#[test]
fn bench_stops_at_a_reference_that_cannot_give_answers() {
    let files = [
        ("solutions/p/ref.rs", "fn solution(a: i32) -> i32 { missing }"),
        ("solutions/p/good.rs", SUM),
    ];
    let output = run(&problem("reference = 'ref.rs'", &files), "bench p");
    output.exits(2).says(Stderr, "the reference cannot be run").says(Stderr, "`missing`");
    if has("gcc") {
        let files =
            [("solutions/p/ref.c", "int* solution(int a[], unsigned long a_len) { return a; }")];
        let output = run(&problem("reference = 'ref.c'", &files), "bench p");
        output.exits(2).says(Stderr, "does not tell the length of its array");
    }
}

#[test]
fn bench_gives_a_checker_the_spelling_that_stress_does() {
    let checker = "fn main() { let read = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap();
        std::process::exit(i32::from(read(2) != read(3) || read(3).contains('['))) }";
    let same = "fn solution(a: Vec<i64>) -> Vec<i64> { a }";
    let files = [("solutions/p/ref.rs", same), ("cases/p/check.rs", checker)];
    let workspace =
        problem("reference = 'ref.rs'\nreturns = 'int[]'\nchecker = 'check.rs'", &files);
    assert_eq!(
        bench_row(&json_of(&workspace, "bench p --max-size 2", 0), "ref.rs")["verdict"],
        "AC"
    );
}

#[test]
fn stress_and_run_write_the_format_that_the_extension_names() {
    let workspace = problem(
        "reference = 'ref.rs'",
        &[("solutions/p/ref.rs", SUM), ("solutions/p/<b>.rs", FIRST)],
    );
    for command in ["stress p --runs 50", "run p -i [0,1]"] {
        run(&workspace, &format!("{command} -o x.html -o x.md -o x.txt -o x.xml")).exits(1);
        let (html, markdown) = (workspace.read("x.html"), workspace.read("x.md"));
        assert!(
            html.starts_with("<!doctype html>")
                && html.contains("\\u003cb>.rs")
                && !html.contains("<b>.rs")
        );
        assert!(markdown.starts_with("## `p`") && markdown.contains("### `<b>.rs`"), "{markdown}");
        for other in ["x.txt", "x.xml"] {
            assert_eq!(serde_json::from_str::<Value>(&workspace.read(other)).unwrap()["format"], 1);
        }
    }
}

#[test]
fn a_finding_survives_ctrl_c() {
    // This one adds a byte to a file for each input. Long before 2,000, the other has failed.
    let marks = "fn solution(a: Vec<i64>) -> i64 {
        let mut file = std::fs::File::options().create(true).append(true).open(\"MARK\").unwrap();
        std::io::Write::write_all(&mut file, b\".\").unwrap();
        a.iter().sum()
    }";
    let workspace = problem(
        "reference = 'ref.rs'",
        &[("solutions/p/ref.rs", SUM), ("solutions/p/first.rs", FIRST)],
    );
    workspace.write(
        "solutions/p/marks.rs",
        marks.replace("MARK", workspace.path("mark").to_str().unwrap()),
    );
    let mut command = workspace.command(&["stress", "p", "--time", "5m", "--save", "--no-sandbox"]);
    let child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let inputs = || workspace.path("mark").metadata().map_or(0, |mark| mark.len());
    for _ in (0..6000).take_while(|_| inputs() < 2000) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::INT,
    )
    .unwrap();
    let output = child.wait_with_output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(table.contains("first.rs fails (WA)") && table.contains("interrupted"), "{table}");
    assert_eq!(workspace.read("cases/p/stress-1.out"), "1\n");
}

#[test]
fn shrinking_keeps_the_bounds_that_were_assumed() {
    let files = [
        ("cases/p/problem.toml", "reference = 'ref.rs'\ninput = [{ name = 'a', type = 'int[]' }]"),
        ("solutions/p/ref.rs", SUM),
        (
            "solutions/p/second.rs",
            "fn solution(a: Vec<i64>) -> i64 { a[1] * 0 + a.iter().sum::<i64>() }",
        ),
    ];
    let report = json_of(&Workspace::with(&files), "stress p --runs 9", 1);
    let input = report["findings"][0]["input"].as_str().unwrap();
    assert!(input.trim().parse::<i64>().is_ok(), "{input:?} is not a list of one number");
}

#[test]
fn a_generator_that_ignores_its_seed_is_pointed_out() {
    let files = [
        ("solutions/p/ref.rs", SUM),
        ("solutions/p/same.rs", SUM),
        ("cases/p/gen.rs", "fn main() { println!(\"1 2\") }"),
    ];
    let workspace = problem("reference = 'ref.rs'\ngenerator = 'gen.rs'", &files);
    let output = run(&workspace, "stress p --runs 30");
    output
        .exits(0)
        .says(Stdout, "Tried 1 distinct input in 30 runs")
        .says(Stderr, "gen.rs: 30 runs of the generator gave only 1");
    assert!(!output.stdout.contains('✓'));
}

#[test]
fn a_search_that_ends_early_says_that_it_was_shallow() {
    let workspace = problem(
        "reference = 'ref.rs'",
        &[("solutions/p/ref.rs", SUM), ("solutions/p/same.rs", SUM)],
    );
    let hurried = run(&workspace, "stress p --time 1ms --cold");
    hurried.exits(0).says(Stdout, "The search was shallow: it ended at size 1 of 30");
    assert!(!hurried.stdout.contains('✓'));
    run(&workspace, "stress p --runs 99").says(Stdout, "✓ Agreed with ref.rs every time");
}

/// A kind of answer: its type in problem.toml and in Rust, an expression for it from the number `n`
/// in Rust and in Python, and the format in which a program prints it.
type Kind = [&'static str; 5];

const KINDS: [Kind; 6] = [
    ["int", "i64", "n", "n", "{}"],
    ["float", "f64", "n as f64 / 4.0", "n / 4", "{}"],
    ["bool", "bool", "n % 2 == 0", "n % 2 == 0", "{}"],
    ["string", "String", "n.to_string()", "str(n)", "{}"],
    ["string", "String", "format!(\"YES {n}\")", "f'YES {n}'", "{}"],
    ["int[]", "Vec<i64>", "vec![n; n as usize % 3]", "[n] * (n % 3)", "{:?}"],
];

/// How the reference is called, and how the problem's solutions are.
const MIXES: [(&str, &[&str]); 4] = [
    ("function", &["function"]),
    ("program", &["program"]),
    ("function", &["function", "program"]),
    ("program", &["function", "program"]),
];

/// The names and sources of a right and a wrong solution in each of `modes`.
fn sources([_, own, answer, untyped, shown]: Kind, modes: &[&str]) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for (quality, fault) in [("right", "n"), ("wrong", "if n > 2 { n + 1 } else { n }")] {
        let body = format!("let n: i64 = {fault}; {answer}");
        let function = format!("fn solution(n: i64) -> {own} {{ {body} }}");
        let program = format!(
            "fn main() {{ let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
                println!(\"{shown}\", {{ {body} }}) }}"
        );
        all.push((format!("{quality}_function.rs"), function));
        all.push((format!("{quality}_program.rs"), program));
    }
    if has("python3") {
        all.push(("right_function_2.py".into(), format!("def solution(n): return {untyped}")));
    }
    all.retain(|(name, _)| modes.iter().any(|mode| name.contains(mode)));
    all
}

#[test]
fn a_saved_case_is_judged_as_stress_and_add_judged_it() {
    let mut rng = fastrand::Rng::with_seed(10);
    for kind in KINDS {
        for mix in MIXES {
            for returns in [String::new(), format!("returns = '{}'\n", kind[0])] {
                assert_commands_agree(kind, mix, &returns, &mut rng);
            }
        }
    }
}

fn assert_commands_agree(
    kind: Kind,
    (reference_mode, modes): (&str, &[&str]),
    returns: &str,
    rng: &mut fastrand::Rng,
) {
    let (workspace, sources) = (Workspace::new(), sources(kind, modes));
    for (name, source) in &sources {
        workspace.write(&format!("solutions/p/{name}"), source);
    }
    let names = || sources.iter().map(|(name, _)| name.as_str());
    let right = names().filter(|name| name.starts_with(&format!("right_{reference_mode}")));
    let reference = rng.choice(Vec::from_iter(right)).unwrap();
    let (key, flag) = match rng.bool() {
        true => (format!("reference = '{reference}'\n"), String::new()),
        false => (String::new(), format!(" --reference {reference}")),
    };
    // `add` refuses an answer that is disputed by a solution which is expected to be right.
    let others = names().filter(|name| *name != reference);
    let expect: String = others.map(|name| format!("expect.'{name}' = 'WA'\n")).collect();
    let manifest = format!("{returns}{key}{expect}input = [{{ type = 'int', range = [0, 9] }}]");
    workspace.write("cases/p/problem.toml", &manifest);
    let setting = format!("{manifest}{flag}, for {kind:?}");

    let stress = json_of(&workspace, &format!("stress p --runs 10 --save{flag}"), 1);
    // Stress may have saved 0 and 3.
    let input = rng.choice([1, 2, 4, 5, 6, 7, 8, 9]).unwrap();
    let poll = run(&workspace, &format!("run p -i {input} --format json{flag}")).json();
    let added = run(&workspace, &format!("add p new -i {input}{flag}"));
    added.exits(0).says(Stdout, "Added cases/p/new.in");
    let added = Vec::from_iter(added.stdout.split_whitespace()).join(" ");
    let judged = workspace.judge(&[]);

    for name in names() {
        let verdict = |case: &str| {
            let runs = solution(&judged, name)["runs"].as_array().unwrap();
            runs.iter().find(|run| run["case"] == case).unwrap()["verdict"].as_str().unwrap()
        };
        let item = |list: &Value, key: &str| {
            list.as_array().unwrap().iter().find(|it| it[key] == name).cloned()
        };
        // A right program may fail too: with no `returns`, its `0` is not the text `0.0`.
        if let Some(finding) = item(&stress["findings"], "solution") {
            let saved = std::path::Path::new(finding["saved"].as_str().unwrap());
            let case = saved.file_stem().unwrap().to_str().unwrap();
            assert_eq!(verdict(case), finding["verdict"], "{setting}: {finding}");
        } else {
            assert!(name.starts_with("right"), "{setting}: nothing was found against {name}");
            assert_verdict(&judged, name, "AC");
        }
        let by_run = item(&poll["solutions"], "name").unwrap()["verdict"].clone();
        assert_eq!(verdict("new"), by_run, "{setting}: {name}");
        let by_add = if added.contains(&format!("{name} (WA)")) { "WA" } else { "AC" };
        assert_eq!(verdict("new"), by_add, "{setting}: {name} in {added}");
    }
}

#[test]
fn no_command_trusts_a_reference_that_is_wrong_on_a_saved_case() {
    let files = [("solutions/p/ref.rs", FIRST), ("solutions/p/good.rs", SUM)];
    let workspace = problem("reference = 'ref.rs'", &files);
    run(&workspace, "add p one -i 4").exits(0);
    workspace.run(&["add", "p", "pair", "-i", "1 2", "-e", "3"]).exits(0);
    let warning = "the reference is wrong on pair";

    let output = run(&workspace, "stress p --runs 50 --save --format json");
    let report = output.exits(1).says(Stderr, warning).json();
    assert_eq!(json!([report["reference"], report["findings"]]), json!([null, []]));
    assert_eq!(workspace.read("cases/p/stress-1.in"), "0 1\n");
    assert!(!workspace.path("cases/p/stress-1.out").exists());

    run(&workspace, "add p -i 7 --only ref").exits(1).says(Stderr, warning);
    run(&workspace, "add p --fill").exits(1).says(Stderr, warning);
    assert!(!workspace.path("cases/p/added-1.in").exists());
    for command in ["run p -i 7", "debug solutions/p/good.rs -i 7", "bench p --max-size 2"] {
        let output = run(&workspace, &format!("{command} --format json"));
        assert!(!output.says(Stderr, warning).json().to_string().contains("\"AC\""), "{command}");
    }

    workspace.write("solutions/p/ref.rs", SUM);
    run(&workspace, "add p --fill").exits(0);
    assert_eq!(workspace.read("cases/p/stress-1.out"), "1\n");
    workspace.write("cases/p/one.out", "5");
    run(&workspace, "add p -i 7").exits(1).says(Stderr, "the reference is wrong on one");
}

#[test]
fn a_crash_on_a_smaller_case_does_not_hide_that_the_reference_is_wrong() {
    let reference = "pub fn solution(v: Vec<i64>) -> i64 { v[1] }";
    let files = [
        ("solutions/p/ref.rs", reference),
        ("cases/p/one.in", "[4]"),
        ("cases/p/one.out", "4"),
        ("cases/p/pair.in", "[1, 2]"),
        ("cases/p/pair.out", "3"),
    ];
    let workspace = problem("reference = 'ref.rs'", &files);
    run(&workspace, "add p -i [3,4]").exits(1).says(Stderr, "the reference is wrong on pair");
    assert!(!workspace.path("cases/p/added-1.in").exists());
}

#[test]
fn every_member_of_a_majority_passes_the_answer_that_is_saved_for_it() {
    if !has("node") {
        return;
    }
    let workspace = Workspace::with(&[
        ("cases/p/problem.toml", "[[input]]\ntype = 'int[]'\nlen = 6\nrange = [2, 2]"),
        ("solutions/p/a.js", "const solution = (a) => a.reduce((s, x) => s + x) / a.length"),
        ("solutions/p/b.js", "const solution = (a) => a.reduce((s, x) => s + x / a.length, 0)"),
        ("solutions/p/wrong.js", "const solution = (a) => 7"),
    ]);
    run(&workspace, "stress p --save-majority").exits(1);
    assert_eq!(workspace.read("cases/p/stress-1.out"), "2.0\n");
    run(&workspace, "judge --only a --only b").exits(0);
}

#[test]
fn a_broken_checker_is_an_error_in_every_command() {
    let checker = "fn main() { std::process::exit(3) }";
    let files = [("solutions/p/ref.rs", SUM), ("cases/p/check.rs", checker)];
    let workspace = problem("reference = 'ref.rs'\nchecker = 'check.rs'", &files);
    run(&workspace, "add p -i 1").exits(2).says(Stderr, "the judging itself fails on it");
    for command in ["add p -i 1 -e 1", "judge", "run p -i 2", "stress p --runs 9", "bench p"] {
        run(&workspace, command).exits(2);
    }
}

#[test]
fn debug_says_that_the_reference_does_not_build() {
    let files = [("solutions/p/ref.rs", "fn solution() { missing }"), ("solutions/p/good.rs", SUM)];
    let output = run(&problem("reference = 'ref.rs'", &files), "debug solutions/p/good.rs -i 1");
    output.says(Stderr, "the reference cannot be run").says(Stdout, "UNCHECKED");
}

#[test]
fn judge_and_board_blame_a_problem_only_for_one_wrong_answer_from_all() {
    let constant = |answer: i32| format!("fn solution(_: Vec<i64>) -> i64 {{ {answer} }}");
    let workspace = problem("", &[("cases/p/1.in", "1 2"), ("cases/p/1.out", "3")]);
    workspace.write("solutions/p/a.rs", constant(4));
    for (answer, is_blamed) in [(4, true), (5, false)] {
        workspace.write("solutions/p/b.rs", constant(answer));
        for command in ["judge --format json", "board --format json"] {
            let notes = run(&workspace, command).json()["problems"][0]["notes"].to_string();
            assert_eq!(notes.contains("the problem may be at fault"), is_blamed, "{command}");
        }
    }
}
