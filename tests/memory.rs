//! A run's peak memory is its own, not that of the judge or the helper that started it.
#![cfg(target_os = "linux")]

mod common;

#[test]
fn a_trivial_program_takes_a_mebibyte_or_two_while_the_judge_holds_hundreds() {
    if !common::has("gcc") {
        return;
    }
    // To see that ten million numbers are sorted, the judge holds over 300 MB before the first run.
    let workspace = common::Workspace::with(&[
        ("cases/problem.toml", "[[input]]\ntype = \"int[]\"\nsorted = true\n"),
        ("cases/1.in", &"1 ".repeat(10_000_000)),
        ("cases/1.out", "1\n"),
        ("solutions/a.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }"),
    ]);
    let report = workspace.judge(&[]);
    common::assert_verdict(&report, "a.c", "AC");
    let peak = common::solution(&report, "a.c")["runs"][0]["peak_kib"].as_u64().unwrap();
    assert!((100..2560).contains(&peak), "{peak} KiB");
}
