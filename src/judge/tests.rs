//! The verdict rules, with a runner that starts no process. A "source" here says how its run ends.

use super::{Judge, LimitOverrides, Scope};
use crate::build::{Builder, Cache};
use crate::model::report::Report;
use crate::model::{Event, Verdict};
use crate::sandbox::{Cancel, Execution, Exit, Finished, Job, Runner, Stop, Streams};
use crate::system::{contents, file_holding};
use crate::workspace::{Query, Workspace};
use std::fs;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Reads words like `print=3 exit=1 cpu=2500 mib=600 stop=wall stderr=oops`. `echo` prints stdin,
/// and `lost` makes the runner itself fail.
struct Scripted;

impl Runner for Scripted {
    fn run(&self, job: Job, _: &Cancel) -> anyhow::Result<Finished> {
        let script = fs::read_to_string(&job.command.argv[0])?;
        let word = |key: &str| script.split_whitespace().find_map(|it| it.strip_prefix(key));
        let number = |key| word(key).map_or(1, |it| it.parse().unwrap());
        anyhow::ensure!(word("lost").is_none(), "the runner was lost");
        let stdout = match &job.streams {
            Streams::Stdin(stdin) if word("echo").is_some() => contents(stdin, 99)?,
            _ => word("print=").unwrap_or("").into(),
        };
        let cpu = Duration::from_millis(number("cpu="));
        let execution = Execution {
            exit: Exit::Code(word("exit=").map_or(0, |it| it.parse().unwrap())),
            stopped: word("stop=").map(|it| if it == "wall" { Stop::Wall } else { Stop::Output }),
            cpu,
            wall: cpu,
            peak_kib: number("mib=") << 10,
            stderr: word("stderr=").unwrap_or("").replace('_', " "),
        };
        Ok(Finished {
            execution,
            stdout: file_holding(&stdout)?,
            reply: Vec::new(),
            files: [].into(),
        })
    }

    fn is_confined(&self) -> bool {
        false
    }
}

/// The report, and a line for each result that came as an event.
fn judged(files: &[(&str, &str)], fail_fast: bool) -> (Report, Vec<String>) {
    let root = tempfile::tempdir().unwrap();
    let language =
        ("thumbwar.toml", "[languages.script]\nextensions = ['s']\nrun = ['{dir}/{source}']");
    for (name, content) in files.iter().chain([&language]) {
        fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
        fs::write(root.path().join(name), content).unwrap();
    }
    let query = Query { paths: vec![root.path().join("cases")], ..Query::default() };
    let workspace = Workspace::load(&query, &Cancel::default()).unwrap();
    let cache = Cache::open(&root.path().join("cache"), u64::MAX).unwrap();
    let builder =
        Builder::new(cache, workspace.settings.languages, Arc::new(Scripted), Cancel::default());
    let seen = Arc::new(Mutex::new(Vec::new()));
    let lines = seen.clone();
    let events = Arc::new(move |event: Event| {
        lines.lock().unwrap().extend(match event {
            Event::RunDone(run) => Some(format!("{} {}", run.case, run.verdict)),
            Event::SolutionDone(row) => Some(format!("{} {}", row.name, row.verdict)),
            Event::ProblemDone(problem) => Some(problem.name.clone()),
            _ => None,
        })
    });
    let judge = Judge::new(builder, Some(1), LimitOverrides::default(), events).unwrap();
    let report = judge.run_matrix(&workspace.problems, &Scope { fail_fast, ..Scope::ALL }).unwrap();
    (report, seen.lock().unwrap().clone())
}

/// The verdict of one solution on a case whose answer is 3.
fn verdict(solution: &str, more: &[(&str, &str)]) -> Verdict {
    let files = [("cases/1.in", "1 2"), ("cases/1.out", "3"), ("solutions/a.s", solution)];
    judged(&[&files, more].concat(), false).0.problems[0].solutions[0].verdict
}

#[test]
fn a_right_answer_passes_only_from_a_clean_run() {
    for (solution, expected) in [
        ("print=3 cpu=2000 mib=512", Verdict::Ac),
        ("print=4", Verdict::Wa),
        ("", Verdict::Wa),
        ("print=3 exit=1", Verdict::Re),
        ("print=3 cpu=2001", Verdict::Tle),
        ("print=3 stop=wall", Verdict::Tle),
        ("print=3 mib=513 cpu=2001 exit=9", Verdict::Mle),
        ("print=3 stop=output", Verdict::Ole),
        ("print=3 lost", Verdict::Je),
    ] {
        assert_eq!(verdict(solution, &[]), expected, "{solution}");
    }
}

#[test]
fn a_checker_decides_unless_it_breaks_or_the_run_failed() {
    for (solution, checker, expected) in [
        ("print=4", "exit=0", Verdict::Ac),
        ("print=3", "exit=1", Verdict::Wa),
        ("print=3", "exit=3", Verdict::Je),
        ("print=3", "exit=0 stop=wall", Verdict::Je),
        ("print=3", "exit=1 stderr=Traceback_(most_recent_call_last)", Verdict::Je),
        ("print=3 exit=1", "exit=0", Verdict::Re),
    ] {
        let files = [("cases/problem.toml", "checker = 'check.s'"), ("cases/check.s", checker)];
        assert_eq!(verdict(solution, &files), expected, "{solution} with {checker}");
    }
}

#[test]
fn a_case_with_no_answer_is_never_passed() {
    assert_eq!(verdict("print=3", &[("cases/2.in", "")]), Verdict::Unchecked);
}

#[test]
fn an_expected_timeout_spares_the_larger_cases() {
    let files = [
        ("cases/problem.toml", "expect.a = 'TLE'"),
        ("cases/large.in", "1 2 3"),
        ("cases/small.in", "1"),
        ("solutions/a.s", "cpu=9000"),
    ];
    let (report, events) = judged(&files, false);
    assert_eq!(events[..2], ["small TLE", "large SKIPPED"]);
    assert!(report.ok);
}

const TWO_PROBLEMS: [(&str, &str); 7] = [
    ("cases/p/1.in", "1"),
    ("cases/p/1.out", "1"),
    ("cases/q/2.in", "2"),
    ("cases/q/2.out", "2"),
    ("solutions/p/a.s", "print=7"),
    ("solutions/p/b.s", "echo"),
    ("solutions/q/c.s", "echo"),
];

#[test]
fn each_result_is_an_event_before_the_next_problem_starts() {
    let expected = ["1 WA", "a.s WA", "1 AC", "b.s AC", "p", "2 AC", "c.s AC", "q"];
    assert_eq!(judged(&TWO_PROBLEMS, false).1, expected);
}

#[test]
fn fail_fast_runs_nothing_after_the_first_surprise() {
    let expected = ["1 WA", "a.s WA", "b.s SKIPPED", "p", "c.s SKIPPED", "q"];
    assert_eq!(judged(&TWO_PROBLEMS, true).1, expected);
}
