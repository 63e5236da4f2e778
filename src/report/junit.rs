//! JUnit XML: a suite for each problem, a class for each solution, a test for each case.
//! It holds a failure or an error exactly when the report is not ok.

use super::wording;
use crate::model::Verdict;
use crate::model::bench::BenchReport;
use crate::model::report::{ProblemReport, Report, SolutionReport};
use crate::text::{self, units};

/// Later failures of one solution get only their message, since CI services refuse huge files.
const MOST_DETAILED: usize = 20;
const MOST_MESSAGE_COLUMNS: usize = 200;

struct TestCase {
    class: String,
    name: String,
    ms: f64,
    outcome: TestResult,
    verdict: Verdict,
    message: String,
    body: String,
}

#[derive(Clone, Copy, PartialEq)]
enum TestResult {
    Passed,
    Failure,
    Error,
    Skipped,
}

impl TestResult {
    fn of(verdict: Verdict, unexpected: bool) -> Self {
        match verdict {
            Verdict::Je => Self::Error,
            _ if verdict.is_undecided() => Self::Skipped,
            _ if unexpected => Self::Failure,
            _ => Self::Passed,
        }
    }
}

pub fn judge(report: &Report) -> String {
    let suites = report.problems.iter().map(|problem| {
        let tests = problem.solutions.iter().flat_map(|solution| tests(problem, solution));
        (problem.name.as_str(), tests.collect())
    });
    let broken = report.broken.iter().map(|problem| {
        let test = TestCase {
            class: problem.name.clone(),
            name: "(the problem itself)".to_owned(),
            ms: 0.0,
            outcome: TestResult::Error,
            verdict: Verdict::Je,
            message: headline(Verdict::Je, Some(&problem.error.cause)),
            body: problem.error.to_string(),
        };
        (problem.name.as_str(), vec![test])
    });
    document(&suites.chain(broken).collect::<Vec<_>>())
}

/// One test for each solution, which passes if its answers were right.
pub fn bench(report: &BenchReport) -> String {
    let tests = report.solutions.iter().map(|solution| {
        let growth = solution.growth.iter().map(|growth| format!("time grows: {growth}"));
        let points = solution.points.iter().map(|point| {
            let (time, memory) = (units::millis(point.ms), units::kib(point.peak_kib));
            format!("size {}: {time}, {memory}", point.size)
        });
        let lines: Vec<String> =
            solution.note.iter().cloned().chain(growth).chain(points).collect();
        TestCase {
            class: report.problem.clone(),
            name: solution.name.clone(),
            ms: solution.points.iter().map(|point| point.ms * point.runs as f64).sum(),
            outcome: TestResult::of(solution.verdict, solution.verdict.is_failure()),
            verdict: solution.verdict,
            message: headline(solution.verdict, solution.note.as_deref()),
            body: lines.join("\n"),
        }
    });
    document(&[(&report.problem, tests.collect())])
}

fn tests(problem: &ProblemReport, solution: &SolutionReport) -> Vec<TestCase> {
    let class = format!("{}.{}", problem.name, solution.name);
    // A build error is the same for every case, so it is given once.
    let mut detailed = if solution.message.is_some() { 1 } else { MOST_DETAILED };
    let mut tests = Vec::new();
    for (index, run) in solution.runs.iter().enumerate() {
        let outcome = TestResult::of(run.verdict, wording::is_unexpected(solution, run));
        let message = wording::message(solution, run);
        let mut body = Vec::new();
        if outcome == TestResult::Passed && run.verdict.is_failure() {
            body.push(format!("{}, as expected", run.verdict));
        } else if run.verdict.is_failure() && detailed > 0 {
            detailed -= 1;
            let input = problem.case_details.get(index).filter(|_| run.was_run());
            let evidence = wording::evidence(input.map(|case| &case.input), run.detail.as_deref());
            body.extend(message.map(|message| message.trim_end().to_owned()));
            for (title, text) in evidence {
                body.push(format!("{title}:\n{}", text.trim_end_matches('\n')));
            }
        }
        if index == 0 || run.verdict.is_failure() {
            let notes = solution.notes.iter().chain(&problem.notes);
            body.extend(notes.map(|note| format!("Note: {note}")));
        }
        tests.push(TestCase {
            class: class.clone(),
            name: run.case.to_string(),
            ms: run.cost.cpu_ms,
            outcome,
            verdict: run.verdict,
            message: headline(run.verdict, message),
            body: body.join("\n"),
        });
    }
    if !solution.ok && !solution.runs.iter().any(|run| wording::is_unexpected(solution, run)) {
        let cause = match solution.has_required_failures() {
            true => "not every case was checked, and --strict was given".to_owned(),
            false => format!("expected {}, but no case got it", solution.expected.goal),
        };
        tests.push(TestCase {
            class,
            name: "(overall verdict)".to_owned(),
            ms: 0.0,
            outcome: TestResult::Failure,
            verdict: solution.verdict,
            message: cause.clone(),
            body: cause,
        });
    }
    tests
}

fn headline(verdict: Verdict, message: Option<&str>) -> String {
    let first = message.and_then(|message| message.lines().next()).unwrap_or(verdict.meaning());
    format!("{verdict}: {}", text::cut(first, MOST_MESSAGE_COLUMNS))
}

fn document(suites: &[(&str, Vec<TestCase>)]) -> String {
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"thumbwar\" {}>\n",
        totals(suites.iter().flat_map(|(_, tests)| tests))
    );
    for (name, tests) in suites {
        xml += &format!("  <testsuite name=\"{}\" {}>\n", attribute(name), totals(tests.iter()));
        xml.extend(tests.iter().map(element));
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn totals<'a>(tests: impl Iterator<Item = &'a TestCase> + Clone) -> String {
    let count = |outcome| tests.clone().filter(|test| test.outcome == outcome).count();
    format!(
        "tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" time=\"{}\"",
        tests.clone().count(),
        count(TestResult::Failure),
        count(TestResult::Error),
        count(TestResult::Skipped),
        seconds(tests.clone().map(|test| test.ms).sum()),
    )
}

fn element(test: &TestCase) -> String {
    let (class, name, time) = (attribute(&test.class), attribute(&test.name), seconds(test.ms));
    let start = format!("    <testcase classname=\"{class}\" name=\"{name}\" time=\"{time}\"");
    let (message, body) = (attribute(&test.message), entities(&wording::escape_block(&test.body)));
    let fault =
        |tag| format!("<{tag} type=\"{}\" message=\"{message}\">{body}</{tag}>", test.verdict);
    let inside = match test.outcome {
        TestResult::Passed if body.is_empty() => return start + "/>\n",
        TestResult::Passed => format!("<system-out>{body}</system-out>"),
        TestResult::Skipped => format!("<skipped message=\"{message}\"/>"),
        TestResult::Failure => fault("failure"),
        TestResult::Error => fault("error"),
    };
    format!("{start}>\n      {inside}\n    </testcase>\n")
}

fn seconds(ms: f64) -> String {
    // An empty sum is negative zero.
    format!("{:.6}", ms.abs() / 1000.0)
}

fn attribute(text: &str) -> String {
    entities(&text::escape(text)).replace('"', "&quot;")
}

/// XML forbids control characters even as entities, so they must be spelled out first.
fn entities(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
