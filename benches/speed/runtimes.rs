//! The rows about interpreters and virtual machines.

use crate::harness::Target::{AtLeast, AtMost};
use crate::harness::{Lab, find, median, race, run, show};
use std::path::PathBuf;
use std::process::Stdio;

const CASES: usize = 100;

pub fn judge() {
    let java = "import java.io.*;\npublic class Main { public static void main(String[] args) throws IOException {\n\
        String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(\" \");\n\
        System.out.println(Long.parseLong(words[0]) + Long.parseLong(words[1])); } }\n";
    let programs = [
        ("python3", "a.py", "print(sum(map(int, input().split())))\n"),
        (
            "node",
            "a.js",
            "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ');\nconsole.log(+a + +b);\n",
        ),
        ("java", "Main.java", java),
    ];
    for (runtime, file, source) in programs {
        let Some(mut executable) = find(runtime) else { continue };
        let lab = Lab::new();
        lab.sums("cases", CASES);
        lab.write(&format!("solutions/{file}"), source);
        let (source, classes) = (lab.path("solutions").join(file), lab.path("classes"));
        let mut args = vec![source.to_str().unwrap()];
        if runtime == "java" {
            run(&mut lab.command("javac", &["-d", "classes", args[0]]));
            args = vec!["-cp", classes.to_str().unwrap(), "Main"];
        } else if runtime == "python3" {
            // A version manager's shim would flatter the judge.
            let asked = lab
                .command(&executable, &["-c", "import sys; print(sys.executable, end='')"])
                .stdout(Stdio::piped())
                .output();
            executable = PathBuf::from(String::from_utf8(asked.unwrap().stdout).unwrap());
        }
        let [bare, judge] = race(
            5,
            [&|| lab.spawn_loop(&executable, &args, CASES), &|| run(&mut lab.thumbwar(&["judge"]))],
        );
        show(
            &format!("{runtime}: {CASES} cases, {judge:.2} s, over bare starts, {bare:.2} s"),
            judge / bare,
            AtMost(1.15),
        );
    }
}

pub fn stress() {
    let functions = [
        ("rustc", "a.rs", "pub fn solution(v: Vec<i32>) -> i32 { v.iter().sum() }", 2.0),
        (
            "g++",
            "a.cpp",
            "#include <vector>\nint solution(std::vector<int> v) { int s = 0; for (int x : v) s += x; return s; }",
            2.0,
        ),
        ("python3", "a.py", "def solution(v):\n    return sum(v)\n", 10.0),
        ("node", "a.js", "function solution(v) { return v.reduce((a, b) => a + b, 0); }", 10.0),
        (
            "javac",
            "A.java",
            "class Solution { public int solution(int[] v) { int s = 0; for (int x : v) s += x; return s; } }",
            10.0,
        ),
        (
            "go",
            "a.go",
            "func solution(v []int) (s int) { for _, x := range v { s += x }; return }",
            2.0,
        ),
        (
            "dotnet",
            "a.cs",
            "class Solution { public int solution(int[] v) { int s = 0; foreach (int x in v) s += x; return s; } }",
            10.0,
        ),
        (
            "esbuild",
            "a.ts",
            "function solution(v: number[]): number { return v.reduce((a, b) => a + b, 0); }",
            10.0,
        ),
    ];
    for (tool, file, source, target) in functions {
        if find(tool).is_none() {
            continue;
        }
        let lab = Lab::new();
        let declaration = "returns = \"int\"\n[[input]]\nname = \"v\"\ntype = \"int[]\"\nlen = [1, 20]\nrange = [0, 1000]\n";
        lab.write("cases/sum/problem.toml", format!("reference = \"reference\"\n{declaration}"));
        lab.write(&format!("solutions/sum/{file}"), source);
        lab.write(&format!("solutions/sum/reference.{}", file.rsplit('.').next().unwrap()), source);
        let rate = |extra: &[&str]| {
            let args = [
                &[
                    "stress", "sum", "--seed", "1", "--time", "3s", "--runs", "10000000",
                    "--format", "json",
                ],
                extra,
            ]
            .concat();
            let report: serde_json::Value = serde_json::from_slice(
                &lab.thumbwar(&args).stdout(Stdio::piped()).output().unwrap().stdout,
            )
            .unwrap();
            assert_eq!(report["findings"], serde_json::json!([]));
            report["runs"].as_f64().unwrap() / report["seconds"].as_f64().unwrap()
        };
        let (warm, cold): (Vec<f64>, Vec<f64>) =
            (0..3).map(|_| (rate(&[]), rate(&["--cold"]))).unzip();
        let (warm, cold) = (median(warm), median(cold));
        show(
            &format!("{file}: {warm:.0} inputs a second warm, over {cold:.0} cold"),
            warm / cold,
            AtLeast(target),
        );
    }
}
