//! One suite for every driver: each language solves the problems in conformance/problems.txt.
//!
//! In a language's file, `=== problem/file` starts a solution that must be AC. A verdict after the
//! name replaces that, followed by what the report must say, with `|` between the parts. A `-`
//! marks a file that is only there to be imported.
//!
//! conformance/leetcode has a second suite of the same form, with every shape that LeetCode has.

mod common;

use common::{RUST_UNDER_WINE, Workspace, has, is_wine};
use serde_json::Value;

const PROBLEMS: &str = include_str!("conformance/problems.txt");
/// Every language has these, whatever else it adds.
const REQUIRED: [&str; 13] = [
    "named/",
    "swap/",
    "tally/",
    "integers/",
    "strings/",
    "scalars/",
    "negate/a.",
    "sum/",
    "add/",
    "misfit/",
    "/crash.",
    "/broken.",
    "/idle.",
];
const LEETCODE_PROBLEMS: &str = include_str!("conformance/leetcode/problems.txt");
const LEETCODE_REQUIRED: [&str; 10] = [
    "rows/",
    "flip/",
    "keep/",
    "reverse/",
    "last/",
    "mirror/",
    "child/",
    "peek/",
    "codec/",
    "elsewhere/",
];
/// LeetCode has these in every language but Rust, whose nodes cannot be joined so.
const SHARED_NODES: [&str; 7] =
    ["graph/", "random/", "nary/", "levels/", "loop/", "meet/", "drop/"];
/// The Node.js that the tests have on Windows is new enough to do that itself.
const TYPE_STRIPPER: &str = if cfg!(windows) { "node" } else { "esbuild" };
/// Nothing that a user is shown may hold these.
const INTERNALS: [&str; 5] = ["tw_", "Thumbwar", "thumbwar_", "thumbwar-", "reflect"];

struct File<'a> {
    path: &'a str,
    verdict: &'a str,
    says: Vec<&'a str>,
    content: String,
}

fn files(listing: &str) -> Vec<File<'_>> {
    let sections = listing.trim_start_matches("=== ").split("\n=== ");
    let sections = sections.filter_map(|section| section.split_once('\n'));
    // The GCC that runs under Wine is older than that header.
    let sections = sections.filter(|(_, content)| !(is_wine() && content.contains("<optional>")));
    sections.map(|(heading, content)| file(heading, content)).collect()
}

fn file<'a>(heading: &'a str, content: &str) -> File<'a> {
    let end = heading.find('.').and_then(|dot| Some(dot + heading[dot..].find(' ')?));
    let (path, rest) = heading.split_at(end.unwrap_or(heading.len()));
    let (verdict, says) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
    let verdict = if verdict.is_empty() { "AC" } else { verdict };
    let as_named_here = |part| match part {
        "SIGSEGV" if cfg!(windows) => "access violation",
        other => other,
    };
    File {
        path,
        verdict,
        says: says.split(" | ").map(as_named_here).collect(),
        content: format!("{content}\n"),
    }
}

fn workspace(problems: &str, listing: &str, settings: &str) -> Workspace {
    let for_rust = if is_wine() { RUST_UNDER_WINE } else { "" };
    let workspace = Workspace::with(&[("thumbwar.toml", &format!("{for_rust}{settings}"))]);
    let solutions = files(listing);
    for File { path, content, .. } in files(problems) {
        let problem = path.split_inclusive('/').next().unwrap();
        if solutions.iter().any(|solution| solution.path.starts_with(problem)) {
            workspace.write(&format!("cases/{path}"), content);
        }
    }
    if listing.contains("=== dirty/") {
        workspace.write("solutions/dirty/right.rs", "fn solution(n: i32) -> i32 { n }");
    }
    for File { path, content, .. } in solutions {
        workspace.write(&format!("solutions/{path}"), content);
    }
    workspace
}

fn row<'a>(report: &'a Value, path: &str) -> &'a Value {
    let (problem, name) = path.split_once('/').unwrap();
    let named = |list: &'a Value, name: &str| {
        let found = list.as_array().unwrap().iter().find(|each| each["name"] == name);
        found.unwrap_or_else(|| panic!("{path} was not judged"))
    };
    named(&named(&report["problems"], problem)["solutions"], name)
}

/// The messages and prints under a solution's row.
fn account(row: &Value) -> String {
    let details = row["runs"].as_array().unwrap().iter().map(|run| &run["detail"]);
    let parts = details.flat_map(|detail| {
        [&detail["message"], &detail["printed"], &detail["diff"]["actual"]["text"]]
    });
    parts.chain([&row["message"]]).filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
}

fn conforms(language: &str, (problems, required): (&str, &[&str]), listing: &str, settings: &str) {
    let solutions = files(listing);
    for required in required {
        assert!(solutions.iter().any(|file| file.path.contains(required)), "no {required}");
    }
    let workspace = workspace(problems, listing, settings);
    if is_wine() && ["java", "kotlin"].contains(&language) && listing.contains("=== sum/") {
        // Under Wine a million compiled frames take the JVM over a minute. A tenth of them still
        // overflows its usual stack.
        workspace.write("cases/sum/deep.in", "100000").write("cases/sum/deep.out", "5000050000");
    }
    let report = workspace.judge(&[]);
    let fault = |file: &File| {
        let row = row(&report, file.path);
        let account = account(row);
        let is_right = row["verdict"] == file.verdict
            && (row["language"] == language
                || ["CE", "SKIPPED", "UNCHECKED"].contains(&file.verdict))
            && file.says.iter().all(|part| account.contains(part))
            && !INTERNALS.iter().any(|part| account.contains(part));
        (!is_right)
            .then(|| format!("{} {}: {}\n{account}", row["language"], file.path, row["verdict"]))
    };
    let faults: Vec<String> =
        solutions.iter().filter(|file| file.verdict != "-").filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

/// Each `dirty` solution is wrong on a few inputs, and only in its first call. State carried over
/// from one call to the next would hide that.
fn starts_each_warm_call_afresh(listing: &str, settings: &str) {
    let Some(file) = files(listing).into_iter().find(|file| file.path.starts_with("dirty/")) else {
        return;
    };
    let workspace = workspace(PROBLEMS, listing, settings);
    let arguments = ["stress", "dirty", "--seed", "1", "--runs", "3000", "--format", "json"];
    let report = workspace.run(&arguments).exits(1).json();
    let finding = &report["findings"][0];
    assert_eq!(finding["solution"], file.path.trim_start_matches("dirty/"), "{report:#}");
    assert!(finding["input"].as_str().unwrap().ends_with("37\n"), "{report:#}");
    assert_eq!(finding["actual"], "0");
}

/// Each line is a test's name, the language, its listing, the tools that it needs, and thumbwar.toml.
macro_rules! suites {
    ($($name:ident: $language:literal, $listing:literal, $tools:expr, $settings:expr;)*) => {$(
        #[test]
        fn $name() {
            if $tools.into_iter().all(has) {
                let listing = include_str!(concat!("conformance/", $listing, ".txt"));
                conforms($language, (PROBLEMS, &REQUIRED), listing, $settings);
                starts_each_warm_call_afresh(listing, $settings);
            }
        }
    )*

        mod leetcode {
            use super::*;
            $(
                #[test]
                fn $name() {
                    if $tools.into_iter().all(has) {
                        let listing = include_str!(concat!("conformance/leetcode/", $listing, ".txt"));
                        let shared = SHARED_NODES.into_iter().filter(|_| $listing != "rust");
                        let required: Vec<_> = LEETCODE_REQUIRED.into_iter().chain(shared).collect();
                        conforms($language, (LEETCODE_PROBLEMS, &required), listing, $settings);
                    }
                }
            )*
        }
    };
}

suites! {
    rust: "rust", "rust", ["rustc"], "";
    c: "c", "c", ["gcc"], "";
    cpp: "cpp", "cpp", ["g++"], "";
    java: "java", "java", ["javac"], "";
    kotlin: "kotlin", "kotlin", ["kotlinc", "javac"], "";
    python: "python", "python", ["python3"], "";
    pypy: "pypy", "python", ["pypy3"], "languages.pypy.extensions = ['py']";
    javascript: "javascript", "javascript", ["node"], "";
    typescript: "typescript", "typescript", ["node", TYPE_STRIPPER], "";
    go: "go", "go", ["go"], "";
    csharp: "csharp", "csharp", ["dotnet"], "";
    mono: "mono", "csharp", ["mcs"], "languages.mono.extensions = ['cs']";
}

/// The languages that are built or started in another way on a Mac.
#[cfg(target_os = "linux")]
mod as_on_macos {
    use super::*;
    use common::{CLANG_AS_ON_MACOS, SMALL_STACK};

    suites! {
        c: "c", "c", ["clang"], CLANG_AS_ON_MACOS;
        cpp: "cpp", "cpp", ["clang++"], CLANG_AS_ON_MACOS;
        python: "python", "python", ["python3"], SMALL_STACK;
        javascript: "javascript", "javascript", ["node"], SMALL_STACK;
        csharp: "csharp", "csharp", ["dotnet"], SMALL_STACK;
    }
}
