//! Paths as cmd and PowerShell pass them on, with their wildcards still in them. These tests use no
//! shell, so they see the same.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Output, Workspace};

fn two_problems() -> Workspace {
    let workspace = Workspace::new();
    for name in ["[1] 하나", "[2] 둘"] {
        workspace
            .write(&format!("cases/{name}/problem.toml"), "[[input]]\ntype = 'int'\nrange = [1, 3]")
            .write(&format!("cases/{name}/1.in"), "1\n")
            .write(&format!("cases/{name}/1.out"), "1\n")
            .write(&format!("solutions/{name}/a.rs"), "fn solution(n: i32) -> i32 { n }");
    }
    workspace
}

#[test]
fn a_command_that_takes_many_paths_takes_all_that_match() {
    let workspace = two_problems();
    let count = |args: &[&str]| {
        let report = workspace.run(&[args, &["--format", "json"]].concat()).exits(0).json();
        report["problems"].as_array().unwrap().len()
    };
    for (shard, file) in [("1/2", "shard-1.json"), ("2/2", "shard-2.json")] {
        workspace.run(&["judge", "--shard", shard, "--output", file]).exits(0);
    }
    workspace.write(".shard-3.json", "hidden");
    assert_eq!(count(&["merge", "*shard-*.json"]), 2);
    assert_eq!(count(&["judge", "cases/*"]), 2);
    assert_eq!(count(&["judge", "cases/[2] ?"]), 1);
    assert_eq!(count(&["judge", "solutions/*/*.rs"]), 2);
    assert_eq!(count(&["stress", "cases/*", "--runs", "3"]), 2);
    workspace.run(&["merge", "none-*.json"]).exits(2).says(Stderr, "none-*.json");

    workspace.write("a.tsv", "a\tresult\n1\t2\n").write("b.tsv", "b\tresult\n3\t4\n");
    workspace.run(&["import", "*.tsv"]).exits(0).says(Stdout, "2 problems");
}

#[test]
fn a_command_that_takes_one_path_needs_one_match() {
    let workspace = two_problems();
    workspace.run(&["run", "cases/*둘", "--case", "1", "--solutions", "sol*"]).exits(0);
    workspace.run(&["debug", "solutions/*/a.rs"]).exits(2).says(Stderr, "it matches 2 paths");
}

#[test]
fn a_tilde_is_the_home_folder() {
    let (home, elsewhere) = (Workspace::with(&[("t.tsv", "n\tresult\n1\t2\n")]), Workspace::new());
    let mut import = elsewhere.command(&["import", "~/t.tsv", "--into", "~/cases", "--name", "p"]);
    Output::of(import.envs(["HOME", "USERPROFILE"].map(|name| (name, home.path(""))))).exits(0);
    assert_eq!(home.read("cases/p/example-1.out"), "2\n");
}
