//! The result of judging. Its JSON form is the saved report, from which every format can be
//! rendered again, so new fields need a default.

use super::drawing::Drawing;
use super::{Diagnostic, Expectation, Mode, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub const FORMAT: u32 = 1;
/// How many of a problem's smallest failing cases are explained, besides each solution's smallest.
const SMALLEST_EXPLAINED: usize = 20;
/// How much of a solution's source a report holds.
pub const SOURCE_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub ok: bool,
    /// Whether UNCHECKED and SKIPPED count against `ok`.
    #[serde(default)]
    pub strict: bool,
    /// Present if this holds only one shard's runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub problems: Vec<ProblemReport>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broken: Vec<BrokenProblem>,
}

/// A problem that could not be judged, through a fault of its own files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BrokenProblem {
    pub name: String,
    pub error: Diagnostic,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shard {
    /// From 1 to `count`.
    pub index: usize,
    pub count: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProblemReport {
    pub name: String,
    pub title: Option<String>,
    pub url: Option<String>,
    #[serde(default)]
    pub time_limit_ms: f64,
    #[serde(default)]
    pub memory_limit_kib: u64,
    /// Only some of the problem's cases were selected, so an expected failure may be absent.
    #[serde(default)]
    pub partial: bool,
    pub cases: Vec<Arc<str>>,
    /// One entry for each of `cases`.
    #[serde(default)]
    pub case_details: Vec<CaseDetail>,
    pub solutions: Vec<SolutionReport>,
    /// Signs that the problem, and not its solutions, is at fault.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CaseDetail {
    /// The size of the input file, which decides the "smallest" case.
    pub bytes: u64,
    pub input: Excerpt,
    /// The start of the answer file, for a run that has no diff to show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Excerpt>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolutionReport {
    pub name: String,
    /// A short name that is still distinct within the problem.
    #[serde(default)]
    pub label: String,
    pub language: String,
    pub mode: Option<Mode>,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub expected: Expectation,
    pub ok: bool,
    /// The limits after the language's allowance.
    #[serde(default)]
    pub time_limit_ms: f64,
    #[serde(default)]
    pub memory_limit_kib: u64,
    /// Why no case could run: the compiler's errors, or a missing toolchain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// What a reader must know to trust the verdict, on a pass too: what was not called, what was
    /// not checked, and which second try built it. Each is a clause with no full stop.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default)]
    pub source: Excerpt,
    /// In case order.
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub case: Arc<str>,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub cost: Cost,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
}

/// All zero for a case that was not run.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Cost {
    pub cpu_ms: f64,
    pub wall_ms: f64,
    /// The time inside `solution()`; absent for a program.
    pub call_ms: Option<f64>,
    pub peak_kib: u64,
}

/// Why a run did not pass. All of it is users' text, which a renderer must escape.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Detail {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<Diff>,
    /// The answer that was given, where there is no diff to show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<Excerpt>,
    /// Debug prints and stack traces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed: Option<String>,
    /// An interactive exchange: `>` lines went to the solution, `<` lines came from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
    /// The trees among its input and the two answers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drawings: Vec<Drawing>,
}

/// Both answers around their first mismatch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Diff {
    pub expected: Excerpt,
    pub actual: Excerpt,
}

/// A bounded piece of a possibly huge text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub text: String,
    /// The byte range of `text` to point at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<(usize, usize)>,
    /// How many whole lines precede `text`.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub lines_before: u64,
    /// How many bytes of the whole are not in `text`.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub omitted_bytes: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Detail {
    pub fn saying(message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..Self::default() }
    }

    /// Puts these lines at the end of its message.
    pub fn add_lines(&mut self, lines: impl IntoIterator<Item = String>) {
        let lines: Vec<String> = self.message.take().into_iter().chain(lines).collect();
        self.message = (!lines.is_empty()).then(|| lines.join("\n"));
    }

    /// The answer that was given, whether or not there is a diff.
    pub fn given(&self) -> Option<&Excerpt> {
        self.diff.as_ref().map(|diff| &diff.actual).or(self.output.as_ref())
    }
}

impl Run {
    pub fn not_run(case: Arc<str>, verdict: Verdict, reason: Option<&str>) -> Self {
        let detail = reason.map(|reason| Box::new(Detail::saying(reason)));
        Self { case, verdict, cost: Cost::default(), detail }
    }

    pub fn was_run(&self) -> bool {
        self.cost.wall_ms > 0.0
    }
}

impl Report {
    /// A report whose verdicts and `ok` flags follow from its runs.
    pub fn new(problems: Vec<ProblemReport>, strict: bool) -> Self {
        Self::of_shard(problems, strict, None)
    }

    /// Like `new`, but an expected failure may lie in another shard.
    pub fn of_shard(mut problems: Vec<ProblemReport>, strict: bool, shard: Option<Shard>) -> Self {
        for problem in &mut problems {
            for solution in &mut problem.solutions {
                solution.conclude(problem.partial || shard.is_some(), strict);
            }
            problem.notes = problem.common_failure().into_iter().collect();
        }
        let ok = problems.iter().flat_map(|problem| &problem.solutions).all(|row| row.ok);
        Self { format: FORMAT, ok, strict, shard, problems, broken: Vec::new() }
    }

    /// The same report with these problems too, each once. A report that has any is not ok.
    pub fn with_broken(mut self, broken: impl IntoIterator<Item = BrokenProblem>) -> Self {
        self.broken.extend(broken);
        self.broken.sort_by(|a, b| a.name.cmp(&b.name));
        self.broken.dedup();
        self.ok &= self.broken.is_empty();
        self
    }

    pub fn solutions(&self) -> impl Iterator<Item = &SolutionReport> {
        self.problems.iter().flat_map(|problem| &problem.solutions)
    }

    /// Whether every run was skipped. Of a shard that is not known, since another may have run some.
    pub fn nothing_ran(&self) -> bool {
        let mut runs = self.solutions().flat_map(|solution| &solution.runs).peekable();
        self.shard.is_none()
            && runs.peek().is_some()
            && runs.all(|run| run.verdict == Verdict::Skipped)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.solutions().map(|solution| solution.count(verdict)).sum()
    }
}

/// Says so if these runs on `case` all fail alike: with one verdict and, if that is WA, one answer.
pub fn common_failure<'a>(
    case: &str,
    runs: impl ExactSizeIterator<Item = (Verdict, Option<&'a Detail>)>,
) -> Option<String> {
    let count = runs.len();
    let mut failures = runs.map(|(verdict, detail)| {
        let given = detail.and_then(Detail::given).filter(|_| verdict == Verdict::Wa);
        (verdict, given.map(|it| it.text.split_whitespace().collect::<String>()))
    });
    let first = failures.next().filter(|it| it.0.is_fault())?;
    let suspect = match first.0 {
        _ if !failures.all(|it| it == first) => return None,
        Verdict::Wa => "its answer file, and whether it has other right answers",
        Verdict::Re => "its input, and the types in problem.toml",
        _ => "its input, and the problem's limits",
    };
    Some(format!(
        "all {count} solutions that ran fail {case} in the same way, so the problem may be at fault: check {suspect}"
    ))
}

impl ProblemReport {
    /// Says so if there are several solutions and all fail one case in the same way.
    pub fn common_failure(&self) -> Option<String> {
        let has_run = |row: &&SolutionReport| row.message.is_none();
        let rows: Vec<_> = self.solutions.iter().filter(has_run).collect();
        let is_whole = |row: &&SolutionReport| row.runs.len() == self.cases.len();
        let meant_to_pass = rows.iter().filter(|row| row.expected.is_accepted()).count();
        if meant_to_pass < 2 || !rows.iter().all(is_whole) {
            return None;
        }
        self.cases.iter().enumerate().find_map(|(index, case)| {
            let runs = rows.iter().map(|row| &row.runs[index]);
            common_failure(case, runs.map(|run| (run.verdict, run.detail.as_deref())))
        })
    }

    /// The indices of the cases that a report explains.
    pub fn explained_cases(&self) -> BTreeSet<usize> {
        let index_of: HashMap<&str, usize> =
            self.cases.iter().enumerate().map(|(index, name)| (&**name, index)).collect();
        let rank =
            |index: usize| (self.case_details.get(index).map_or(0, |case| case.bytes), index);
        let (mut failing, mut explained) = (BTreeSet::new(), BTreeSet::new());
        for solution in &self.solutions {
            let failures =
                solution.runs.iter().filter(|run| run.verdict.is_fault() && run.was_run());
            let ranked = failures.filter_map(|run| {
                Some((
                    solution.expected.permits(&run.case, run.verdict),
                    rank(*index_of.get(&*run.case)?),
                ))
            });
            explained.extend(ranked.clone().min().map(|(_, (_, index))| index));
            failing.extend(ranked.map(|(_, rank)| rank));
        }
        explained.extend(failing.into_iter().take(SMALLEST_EXPLAINED).map(|(_, index)| index));
        explained
    }

    /// For a report that was joined from parts, each of which explained its own smallest failures.
    pub fn prune_explanations(&mut self) {
        let wanted = self.explained_cases();
        for (index, case) in self.case_details.iter_mut().enumerate() {
            if !wanted.contains(&index) {
                case.explanation = None;
            }
        }
    }

    /// The index of the smallest case on which `solution` fails, preferring failures that were
    /// not expected. `solution.runs` must hold one run for each case.
    pub fn smallest_failure(&self, solution: &SolutionReport) -> Option<usize> {
        let failures = solution.runs.iter().enumerate().filter(|(_, run)| run.verdict.is_failure());
        let rank = |&(index, run): &(usize, &Run)| {
            let bytes = self.case_details.get(index).map_or(0, |case| case.bytes);
            (solution.expected.permits(&run.case, run.verdict), bytes, index)
        };
        failures.min_by_key(rank).map(|(index, _)| index)
    }
}

impl SolutionReport {
    /// Its label, or its name in a saved report that has none.
    pub fn shown_name(&self) -> &str {
        if self.label.is_empty() { &self.name } else { &self.label }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.runs.iter().filter(|run| run.verdict == verdict).count()
    }

    /// Whether the failures that the expectation calls for did happen.
    pub fn has_required_failures(&self) -> bool {
        self.expected.has_required_failures(self.runs.iter().map(|run| (&*run.case, run.verdict)))
    }

    /// Stopping at an expected timeout is the plan, not a gap in the judging.
    pub fn stopped_as_planned(&self) -> bool {
        self.expected.wants_timeout() && self.count(Verdict::Tle) > 0
    }

    /// The most CPU time that a run took, if any was run.
    pub fn slowest_ms(&self) -> Option<f64> {
        self.costs().map(|cost| cost.cpu_ms).max_by(f64::total_cmp)
    }

    pub fn peak_kib(&self) -> Option<u64> {
        self.costs().map(|cost| cost.peak_kib).max()
    }

    fn costs(&self) -> impl Iterator<Item = Cost> {
        self.runs.iter().filter(|run| run.was_run()).map(|run| run.cost)
    }

    /// Sets the verdict and `ok` from the runs.
    pub fn conclude(&mut self, partial: bool, strict: bool) {
        let first = |wanted: fn(Verdict) -> bool| {
            self.runs.iter().map(|run| run.verdict).find(|&verdict| wanted(verdict))
        };
        let open = first(Verdict::is_undecided);
        let otherwise = if self.runs.is_empty() { Verdict::Skipped } else { Verdict::Ac };
        self.verdict = first(Verdict::is_failure).or(open).unwrap_or(otherwise);

        let permitted = self.runs.iter().all(|run| self.expected.permits(&run.case, run.verdict));
        // The failure that was called for may lie in a case that was not selected, or in none
        // because the solution could not be run here.
        let excused = partial || self.verdict == Verdict::Skipped;
        let gaps =
            self.count(Verdict::Unchecked) > 0 || (open.is_some() && !self.stopped_as_planned());
        self.ok = permitted && (excused || self.has_required_failures()) && !(strict && gaps);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::*;

    fn concluded(
        expected: &str,
        verdicts: &[Verdict],
        partial: bool,
        strict: bool,
    ) -> (Verdict, bool) {
        let runs = verdicts.iter().map(|&it| Run::not_run("c".into(), it, None)).collect();
        let expected = Expectation::parse(expected).unwrap();
        let mut row = SolutionReport { expected, runs, ..SolutionReport::default() };
        row.conclude(partial, strict);
        (row.verdict, row.ok)
    }

    #[test]
    fn an_expectation_needs_its_verdict_and_permits_no_other() {
        assert_eq!(concluded("WA", &[Ac, Wa], false, false), (Wa, true));
        assert_eq!(concluded("WA", &[Ac, Ac], false, false), (Ac, false));
        assert_eq!(concluded("WA", &[Re, Wa], false, false), (Re, false));
        assert_eq!(concluded("FAIL", &[Re, Wa], false, false), (Re, true));
        assert_eq!(concluded("FAIL", &[Je], false, false), (Je, false));
    }

    #[test]
    fn a_selection_of_cases_need_not_hold_the_expected_failure() {
        assert_eq!(concluded("WA", &[Ac], true, false), (Ac, true));
        assert_eq!(concluded("WA", &[Re], true, false), (Re, false));
    }

    #[test]
    fn what_was_not_checked_is_never_accepted() {
        assert_eq!(concluded("AC", &[Ac, Unchecked], false, false), (Unchecked, true));
        assert_eq!(concluded("AC", &[Ac, Unchecked], false, true), (Unchecked, false));
        assert_eq!(concluded("AC", &[Skipped], false, true), (Skipped, false));
        assert_eq!(concluded("TLE", &[Ac, Tle, Skipped], false, true), (Tle, true));
    }
}
