//! A broken problem stops only itself, and stray files stop nothing.
#![cfg(unix)]

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Workspace, assert_verdict};

const SEVEN: &str = "fn main() { println!(\"7\") }";

/// Each problem has one case, and one solution that passes it.
fn problems(names: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    for name in names {
        workspace
            .write(&format!("cases/{name}/1.in"), "1000\n")
            .write(&format!("cases/{name}/1.out"), "7\n")
            .write(&format!("solutions/{name}/{name}.rs"), SEVEN);
    }
    workspace
}

#[test]
fn a_broken_problem_is_reported_and_the_others_are_judged() {
    for (file, content, why) in [
        ("problem.toml", "time_limt = \"1s\"", "Did you mean `time_limit`?"),
        ("problem.toml", "[[input]]\ntype = \"int\"\nrange = [1, 9]", "cases/b/1.in:1"),
        ("problem.toml", "checker = \"check.rs\"", "check.rs"),
        ("1.ans", "8\n", "different answers"),
    ] {
        let workspace = problems(&["a", "b", "c"]);
        workspace.write("cases/b/check.rs", "not rust").write(&format!("cases/b/{file}"), content);
        let report = workspace.run(&["judge", "--format=json"]).exits(2).says(Stderr, why).json();
        assert_verdict(&report, "a.rs", "AC");
        assert_verdict(&report, "c.rs", "AC");
        assert_eq!(report["problems"].as_array().unwrap().len(), 2);
        assert_eq!((&report["ok"], &report["broken"][0]["name"]), (&false.into(), &"b".into()));
        workspace.run(&["judge", "a"]).exits(0);
        workspace.run(&["judge", "b"]).exits(2).says(Stderr, why);
    }
}

#[test]
fn every_format_and_a_merge_of_shards_tell_of_a_broken_problem() {
    let workspace = problems(&["a", "b", "c"]);
    workspace.write("cases/a/problem.toml", "[[input]]\ntype = \"int\"\nrange = [1, 9]");
    workspace.run(&["judge"]).exits(2).says(Stdout, "1 problem could not be judged");
    workspace.run(&["judge", "--format=junit"]).says(Stdout, "errors=\"1\"");
    workspace.run(&["judge", "--format=markdown"]).says(Stdout, "cases/a/1.in:1");
    workspace.run(&["judge", "--shard=1/2", "-o", "1.json"]).exits(2);
    workspace.run(&["judge", "--shard=2/2", "-o", "2.json"]).exits(2);
    let merged = workspace.run(&["merge", "1.json", "2.json", "--format=json"]).exits(2).json();
    assert_verdict(&merged, "b.rs", "AC");
    assert_verdict(&merged, "c.rs", "AC");
    assert_eq!(merged["broken"].as_array().unwrap().len(), 1);
}

#[test]
fn a_broken_link_stops_only_its_problem() {
    let workspace = problems(&["a", "b"]);
    std::os::unix::fs::symlink("gone", workspace.path("cases/b/2.in")).unwrap();
    let output = workspace.run(&["judge", "--format=json"]);
    assert_verdict(&output.exits(2).says(Stderr, "broken link").json(), "a.rs", "AC");
}

#[test]
fn a_broken_problem_keeps_its_solutions_from_a_namesake() {
    let workspace = problems(&["a", "b"]);
    workspace.write("cases/a/problem.toml", "title = \"Frogs\"");
    workspace.write("cases/b/problem.toml", "title = \"Frogs and toads\"\ntime_limt = 1");
    workspace.write("repo/frogs/x.rs", SEVEN).write("repo/frogs and toads/y.rs", SEVEN);
    let report = workspace.judge(&["--solutions", "repo"]);
    assert_eq!(report["problems"][0]["solutions"].as_array().unwrap().len(), 1);
}

#[test]
fn many_broken_problems_are_counted_and_listed_on_request() {
    let workspace = problems(&["a"]);
    for number in 0..40 {
        workspace.write(&format!("cases/p{number}/problem.toml"), "titel = \"x\"");
    }
    let short = workspace.run(&["judge"]);
    assert!(short.exits(2).says(Stderr, "40 problems").stderr.lines().count() < 8, "{short:?}");
    assert_eq!(workspace.run(&["judge", "-v"]).stderr.matches("unknown key").count(), 40);
}

#[test]
fn a_stray_file_is_only_a_warning() {
    for stray in ["cases/a/a.out", "cases/a/output.txt", "cases/a.out", "cases/input.txt"] {
        problems(&["a", "b"])
            .write(stray, "x")
            .run(&["judge"])
            .exits(0)
            .says(Stderr, &format!("warning: {stray}"))
            .says(Stdout, "2 solutions, every verdict as expected");
    }
}

#[test]
fn a_compiled_program_is_not_the_answer_to_a_case_named_a() {
    let workspace = problems(&["a"]);
    workspace.write("cases/a/a.in", "1").write("cases/a/a.ans", "7");
    workspace.write("cases/a/a.out", b"\x7fELF\x02\x01\x01\0");
    workspace.run(&["judge"]).exits(0).says(Stderr, "compiled program").says(Stdout, "2/2");
}

#[test]
fn inp_is_an_input() {
    let workspace = problems(&["a"]);
    workspace.write("cases/a/2.INP", "1").write("cases/a/2.OUT", "8");
    assert_eq!(workspace.judge(&[])["problems"][0]["solutions"][0]["runs"][1]["verdict"], "WA");
}

#[test]
fn a_folder_named_build_is_judged_unless_a_tool_made_it() {
    let workspace = problems(&["a"]);
    for (file, content) in [
        ("build/x.rs", SEVEN),
        ("mina/out/x.rs", SEVEN),
        ("joon/build/x.rs", SEVEN),
        ("joon/build/CMakeCache.txt", ""),
        ("sora/target/x.rs", SEVEN),
        ("sora/Cargo.toml", ""),
    ] {
        workspace.write(&format!("solutions/a/{file}"), content);
    }
    let report = workspace.judge(&[]);
    let rows = report["problems"][0]["solutions"].as_array().unwrap();
    let names: Vec<_> = rows.iter().map(|row| &row["name"]).collect();
    assert_eq!(names, ["a.rs", "build/x.rs", "mina/out/x.rs"]);
}

#[test]
fn an_sql_file_is_a_skipped_solution() {
    let workspace = problems(&["a", "b"]);
    std::fs::rename(workspace.path("solutions/b/b.rs"), workspace.path("solutions/b/b.sql"))
        .unwrap();
    assert_verdict(&workspace.judge(&["b"]), "b.sql", "SKIPPED");
}

#[test]
fn other_problems_files_are_no_news_when_one_problem_is_named() {
    let workspace = problems(&["a"]);
    workspace.write("repo/a/x.rs", SEVEN).write("repo/elsewhere/y.rs", SEVEN);
    workspace.run(&["judge", "--solutions", "repo"]).says(Stderr, "matched no problem");
    let named = workspace.run(&["judge", "a", "--solutions", "repo"]);
    assert!(!named.exits(0).stderr.contains("matched no problem"), "{named:?}");
}

#[test]
fn a_problem_is_found_by_its_id_and_suggested_for_a_slip() {
    let workspace = problems(&["a", "b"]);
    let url = "https://school.programmers.co.kr/learn/courses/30/lessons/900413?language=kotlin";
    workspace.write("cases/b/problem.toml", format!("title = \"개구리 택시\"\nurl = \"{url}\""));
    assert_eq!(workspace.judge(&["900413"])["problems"][0]["name"], "b");
    for slip in ["900431", "택시", "개구리택시"] {
        workspace.run(&["judge", slip]).exits(2).says(Stderr, "b (개구리 택시)?");
    }
}

#[test]
fn a_folder_of_solutions_that_cannot_be_read_stops_only_its_problem() {
    use std::os::unix::fs::PermissionsExt;
    let workspace = problems(&["a", "b"]);
    workspace.write("solutions/mina/a.rs", SEVEN);
    let set_mode = |mode| {
        for folder in ["solutions/b", "solutions/mina"] {
            std::fs::set_permissions(workspace.path(folder), PermissionsExt::from_mode(mode))
                .unwrap();
        }
    };
    set_mode(0o000);
    let is_root = workspace.path("solutions/b").read_dir().is_ok();
    if is_root && !common::has("setpriv") {
        return;
    }
    let run = |args: &[&str]| {
        let plain = workspace.command(args);
        if !is_root {
            return workspace.run(args);
        }
        let mut bound = std::process::Command::new("setpriv");
        bound.arg("--bounding-set=-dac_override,-dac_read_search").arg(plain.get_program());
        bound.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        common::Output::of(bound.args(args).current_dir(workspace.path("")))
    };
    let [all, other, board] = [&["judge"][..], &["judge", "a"], &["board"]]
        .map(|it| run(&[it, &["--format", "json"]].concat()));
    set_mode(0o755);
    for output in [all.exits(2), board.exits(0)] {
        output.says(Stderr, "solutions/b: cannot look").says(Stderr, "solutions/mina: cannot look");
    }
    assert_eq!(all.json()["broken"][0]["name"], "b");
    assert_verdict(&all.json(), "a.rs", "AC");
    assert_verdict(&other.exits(0).json(), "a.rs", "AC");
    assert_verdict(&board.json(), "solutions/a/a.rs", "AC");
}
