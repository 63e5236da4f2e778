//! What someone waits for who has just cloned the project.

use crate::harness::Target::AtMost;
use crate::harness::{JOBS, Lab, find, run, seconds, show};
use std::process::Stdio;

/// The first release.
const BASELINE: &str = "6d65537";

/// It measures the last commit, and needs the project's history. The crates are fetched beforehand.
pub fn first_run() {
    let Some(git) = find("git") else { return };
    let [old, new] = [BASELINE, "HEAD"].map(|commit| {
        let lab = Lab::new();
        run(&mut lab.command(&git, &["clone", "-q", "-n", env!("CARGO_MANIFEST_DIR"), "."]));
        run(&mut lab.command(&git, &["checkout", "-q", "--detach", commit]));
        let cargo = |args: &[&str]| {
            let mut command = lab.command(env!("CARGO"), args);
            command.env("CARGO_BUILD_JOBS", JOBS.to_string()).env_remove("CARGO_TARGET_DIR");
            run(command.env("THUMBWAR_CACHE_DIR", lab.path("cache")).stderr(Stdio::null()));
        };
        cargo(&["fetch", "--locked"]);
        seconds(|| cargo(&["run", "--", "judge", "cases/", "--jobs", &JOBS.to_string()]))
    });
    show(
        &format!("the first run, {new:.0} s, over that of {BASELINE}, {old:.0} s"),
        new / old,
        AtMost(1.0),
    );
}
