//! The Job Object runner, with a native program that does what its input says.

use crate::common::Stream::Stderr;
use crate::common::{Output, Workspace, has, solution};
use crate::{LIMITS, is_wine_which, problem};
use serde_json::Value;
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

const PROBE: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static char untouched[1 << 30];

static int deep(int left) {
    volatile char frame[1000];
    frame[0] = 1;
    return left ? deep(left - 1) + frame[0] : 0;
}

static void start_child(char *argument) {
    char self[MAX_PATH], line[2000];
    STARTUPINFOA startup = {sizeof startup};
    PROCESS_INFORMATION process;
    GetModuleFileNameA(NULL, self, MAX_PATH);
    sprintf(line, "probe \"%s\"", argument);
    CreateProcessA(self, line, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup, &process);
}

int main(int count, char **arguments) {
    char word[20] = "", rest[1000] = "";
    if (count > 1) {
        /* Nobody can remove this file for as long as this process lives. */
        CreateFileA(arguments[1], GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
        Sleep(300000);
        return 0;
    }
    scanf("%19s %999[^\n]", word, rest);
    volatile int number = atoi(rest);
    untouched[number & 1] = 1;
    if (!strcmp(word, "null")) *(volatile int *)(size_t)number = 1;
    if (!strcmp(word, "divide")) printf("%d", count * 7 / number);
    if (!strcmp(word, "exit")) return fputs("first\nsecond\n", stderr), number;
    if (!strcmp(word, "recurse") && deep(number) != number) return 1;
    if (!strcmp(word, "hold")) Sleep(memset(untouched, 1, (size_t)number << 20) ? 2000 : 0);
    if (!strcmp(word, "touch")) memset(untouched, 1, (size_t)number << 20);
    if (!strcmp(word, "reserve")) VirtualAlloc(NULL, (size_t)number << 20, MEM_COMMIT, PAGE_READWRITE);
    if (!strcmp(word, "sleep")) Sleep(300000);
    if (!strcmp(word, "spin")) for (;;) number++;
    if (!strcmp(word, "flood")) for (;;) fwrite(untouched, 1, 1 << 16, stdout);
    if (!strcmp(word, "swarm")) for (int made = 0; made < 100; made++) start_child("NUL");
    if (!strcmp(word, "orphan") || !strcmp(word, "linger")) {
        start_child(rest);
        while (GetFileAttributesA(rest) == INVALID_FILE_ATTRIBUTES) Sleep(10);
        if (word[0] == 'l') Sleep(300000);
    }
    puts(untouched[5] == 9 ? "" : "ok");
    return 0;
}
"#;

fn probe(input: &str) -> Workspace {
    problem(&format!("{input}\n"), "ok\n", &[("probe.c", PROBE)])
}

/// The probe's one run on `input`, which is to get `verdict`.
#[track_caller]
fn run(input: &str, limits: &str, verdict: &str) -> Value {
    let report = probe(input).write("cases/p/problem.toml", limits).judge(&[]);
    let row = solution(&report, "probe.c");
    assert_eq!(row["verdict"], verdict, "{input}: {row:#}");
    row["runs"][0].clone()
}

fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(200);
    while Instant::now() < deadline {
        if holds() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    false
}

#[test]
fn a_crash_is_named_and_opens_no_dialog() {
    if has("gcc") {
        for (input, said) in [
            ("null 0", "access violation"),
            ("divide 0", "division by zero"),
            ("exit 7", "status 7"),
            ("exit 7", r"first\nsecond"),
        ] {
            let run = run(input, LIMITS, "RE").to_string();
            assert!(run.contains(said), "{run}");
        }
    }
}

#[test]
fn the_stack_is_large_and_memory_counts_only_when_touched() {
    if has("gcc") {
        run("recurse 100000", LIMITS, "AC");
        let limits = format!("{LIMITS}memory_limit = \"64MiB\"\n");
        run("hold 1", &limits, "AC");
        run("hold 300", &limits, "MLE");
    }
}

#[test]
fn a_sleeper_and_a_flood_are_stopped() {
    if has("gcc") {
        run("sleep", "time_limit = \"200ms\"\n", "TLE");
        run("flood", &format!("{LIMITS}output_limit = \"1MiB\"\n"), "OLE");
    }
}

#[test]
fn a_detached_child_ends_with_the_run() {
    if has("gcc") {
        let workspace = probe("");
        let held = workspace.path("held");
        workspace.write("cases/p/1.in", format!("orphan {}\n", held.display()));
        workspace.run(&["judge"]).exits(0);
        assert!(eventually(|| std::fs::remove_file(&held).is_ok()));
    }
}

#[test]
fn the_whole_tree_ends_with_a_judge_that_is_killed() {
    if has("gcc") {
        let workspace = probe("");
        let held = workspace.path("held");
        workspace.write("cases/p/1.in", format!("linger {}\n", held.display()));
        let mut judge = workspace.command(&["judge"]).spawn().unwrap();
        assert!(eventually(|| held.exists()));
        assert!(std::fs::remove_file(&held).is_err());
        judge.kill().unwrap();
        judge.wait().unwrap();
        assert!(eventually(|| std::fs::remove_file(&held).is_ok()));
    }
}

/// Starts a command, presses Ctrl-C once a file exists, and ends as the command does.
const PRESSES_CTRL_C: &str = r#"
import ctypes, os, signal, subprocess, sys, time
console = ctypes.windll.kernel32
console.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
child = subprocess.Popen(sys.argv[2:], stdin=subprocess.DEVNULL, stdout=sys.stdout, stderr=sys.stderr)
while child.poll() is None and not os.path.exists(sys.argv[1]):
    time.sleep(0.05)
assert console.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
sys.exit(child.wait())
"#;

#[test]
fn ctrl_c_ends_the_judge_with_130_and_the_whole_tree_with_it() {
    if has("gcc") && has("python") {
        let workspace = probe("");
        let held = workspace.path("held");
        workspace.write("cases/p/1.in", format!("linger {}\n", held.display()));
        workspace.write("press.py", PRESSES_CTRL_C);
        let judge = workspace.command(&["judge"]);
        let mut keyboard = Command::new("python");
        keyboard.arg("press.py").arg(&held).arg(judge.get_program()).args(judge.get_args());
        keyboard.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
        // In a console of its own, so that the tests do not get the key too.
        keyboard.current_dir(workspace.path("")).creation_flags(CREATE_NO_WINDOW);
        Output::of(&mut keyboard).exits(130).says(Stderr, "interrupted");
        assert!(eventually(|| std::fs::remove_file(&held).is_ok()));
    }
}

#[test]
fn cpu_time_is_measured_and_limited() {
    if has("gcc") && !is_wine_which("reports no CPU time") {
        let run = run("spin", "time_limit = \"300ms\"\n", "TLE");
        assert!(run["cpu_ms"].as_f64().unwrap() > 300.0, "{run}");
    }
}

#[test]
fn a_peak_between_two_samples_counts() {
    if has("gcc") && !is_wine_which("forgets an ended process's memory") {
        let run = run("touch 20", LIMITS, "AC");
        assert!(run["peak_kib"].as_u64().unwrap() >= 20 << 10, "{run}");
    }
}

#[test]
fn the_job_itself_refuses_too_much_memory_and_too_many_processes() {
    if has("gcc") && !is_wine_which("enforces no limits of a job") {
        run("reserve 3000", &format!("{LIMITS}memory_limit = \"64MiB\"\n"), "MLE");
        assert!(run("swarm", LIMITS, "RE").to_string().contains("more than 64 processes"));
    }
}

#[test]
fn a_stack_overflow_is_named() {
    if has("gcc") && !is_wine_which("hides stack overflows") {
        let run = run("recurse 1000000", &format!("{LIMITS}memory_limit = \"1GiB\"\n"), "RE");
        assert!(run.to_string().contains("stack overflow"), "{run}");
    }
}
