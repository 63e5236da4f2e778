//! A warm driver must give each input the state that a fresh process would.

mod common;

use common::Workspace;
use serde_json::json;

const MANIFEST: &str = r#"
reference = "same.rs"
returns = "int"
input = [{ name = "n", type = "int", range = [0, 1000] }]
"#;

fn beside_reference(extension: &str, source: &str) -> Workspace {
    Workspace::with(&[
        ("thumbwar.toml", "languages.mono.extensions = ['mono']"),
        ("cases/p/problem.toml", MANIFEST),
        ("solutions/p/same.rs", "pub fn solution(n: i64) -> i64 { n }"),
        (&format!("solutions/p/dirty.{extension}"), source),
    ])
}

/// `source` adds `n` to a global and returns that, which is `n` only in a fresh process. It
/// crashes where `n` is `CRASH`.
fn check(tool: &str, extension: &str, source: &str) {
    if !common::has(tool) {
        return;
    }
    let workspace = beside_reference(extension, &source.replace("CRASH", "13"));
    let stress =
        |more: &[&str]| workspace.run(&[&["stress", "p", "--format", "json"], more].concat());
    for more in [&["--runs", "150"][..], &["--runs", "4", "--cold"]] {
        let output = stress(&[more, &["--size", "12"]].concat());
        assert_eq!(output.exits(0).json()["findings"], json!([]));
        // A leak would fail warm and pass cold, which is reported as this warning.
        assert!(!output.stderr.contains("fresh process"), "{}", output.stderr);
    }
    let report = stress(&["--runs", "150"]).exits(1).json();
    let finding = &report["findings"][0];
    assert_eq!(
        json!([report["runs"], finding["verdict"], finding["input"]]),
        json!([43, "RE", "13\n"])
    );
}

#[test]
fn rust_globals_are_fresh() {
    let source = "use std::sync::atomic::{AtomicI64, Ordering};
        static TOTAL: AtomicI64 = AtomicI64::new(0);
        pub fn solution(n: i64) -> i64 { assert!(n != CRASH); TOTAL.fetch_add(n, Ordering::SeqCst) + n }";
    check("rustc", "rs", source);
}

#[test]
fn c_globals_are_fresh() {
    let source = "#include <stdlib.h>\nint total;\nint solution(int n) { if (n == CRASH) abort(); return total += n; }";
    check("gcc", "c", source);
}

#[test]
fn cpp_globals_are_fresh() {
    let source =
        "int solution(int n) { static int total; if (n == CRASH) throw 1; return total += n; }";
    check("g++", "cpp", source);
}

#[test]
fn python_globals_defaults_and_modules_are_fresh() {
    let source = "import math
seen: list[int] = []
def solution(n: int, kept: list[int] = []) -> int:
    assert n != CRASH
    seen.append(n)
    kept.append(n)
    math.total = getattr(math, 'total', 0) + n
    return max(sum(seen), sum(kept), math.total)
";
    check("python3", "py", source);
}

#[test]
fn javascript_globals_and_prototypes_are_fresh() {
    let source = "let total = 0;
        function solution(n) {
            if (n === CRASH) throw new Error('no');
            total += n;
            globalThis.sum = (globalThis.sum ?? 0) + n;
            Array.prototype.sum = (Array.prototype.sum ?? 0) + n;
            return Math.max(total, globalThis.sum, [].sum);
        }";
    check("node", "js", source);
}

#[test]
fn java_statics_are_fresh() {
    let source = "class Solution {
            static class Inner { static int total; }
            static int total;
            public int solution(int n) {
                if (n == CRASH) throw new IllegalStateException();
                return Math.max(total += n, Inner.total += n);
            }
        }";
    check("javac", "java", source);
}

#[test]
fn go_globals_and_what_they_lead_to_are_fresh() {
    let source = "type tally struct { sums []int; byName map[string]*int }
        var total int
        var (
            kept = &tally{make([]int, 1, 2), map[string]*int{\"a\": new(int)}}
            alias, seen = kept.sums[:2], map[int]bool{}
            boxed interface{} = new(int)
        )
        func solution(n int) int {
            if n == CRASH { panic(n) }
            total += n; kept.sums[0] += n; alias[1] += n; *kept.byName[\"a\"] += n; *boxed.(*int) += n
            seen[n] = true
            return (total + alias[0] + alias[1] + *kept.byName[\"a\"] + *boxed.(*int)) * len(seen) / 5
        }";
    check("go", "go", source);
}

#[test]
fn go_state_in_a_closure_gets_a_new_process() {
    let source =
        "var add = func() func(int) int { t := 0; return func(n int) int { t += n; return t } }()
        func solution(n int) int {\nif n == CRASH { panic(n) }\nreturn add(n)\n}";
    check("go", "go", source);
}

const CSHARP: &str = "public class Solution {
    static class Inner<T> { public static int total; }
    static int total;
    public int solution(int n) {
        if (n == CRASH) throw new System.Exception();
        return System.Math.Max(total += n, Inner<string>.total += n);
    }
}";

#[test]
fn csharp_statics_are_fresh() {
    check("dotnet", "cs", CSHARP);
}

#[test]
fn mono_statics_are_fresh() {
    check("mcs", "mono", CSHARP);
}

#[test]
fn typescript_globals_are_fresh() {
    let source = "let total: number = 0;
        function solution(n: number): number { if (n === CRASH) throw new Error('no'); return total += n; }";
    check("esbuild", "ts", source);
}

#[test]
fn kotlin_globals_are_fresh() {
    let source = "var total = 0
        class Solution { fun solution(n: Int): Int { check(n != CRASH); total += n; return total } }";
    check("kotlinc", "kt", source);
}

/// Each of these is wrong once its folder holds the file that it leaves there, which only a warm
/// call can see. The judge must then try the input again in a process of its own, and find no fault.
#[test]
fn calls_share_a_process_but_only_a_process_of_its_own_gives_a_verdict() {
    let node = "function solution(n) { const fs = require('fs'), was = fs.existsSync('f');
        fs.writeFileSync('f', ''); return was ? -1 : n; }";
    let go = "import \"os\"\nfunc solution(n int) int { if os.Mkdir(\"f\", 0700) != nil { return -1 }; return n }";
    let csharp = "class Solution { int solution(int n) { bool was = System.IO.File.Exists(\"f\");
        System.IO.File.WriteAllText(\"f\", \"\"); return was ? -1 : n; } }";
    let java = "class Solution { int solution(int n) { return new java.io.File(String.valueOf(7)).mkdir() ? n : -1; } }";
    let python = "import os\ndef solution(n):\n    was = os.path.exists('f')\n    open('f', 'w').close()\n    return -1 if was else n\n";
    for (tool, extension, source) in [
        ("node", "js", node),
        ("esbuild", "ts", node),
        ("go", "go", go),
        ("dotnet", "cs", csharp),
        ("javac", "java", java),
        ("python3", "py", python),
    ] {
        if common::has(tool) {
            let output = beside_reference(extension, source).run(&["stress", "p", "--runs", "6"]);
            output.exits(0).says(common::Stream::Stderr, "fresh process");
        }
    }
}
