//! What a command comes to, and the one policy that turns that into an exit status.

use super::Verdict;
use super::bench::BenchReport;
use super::board::Board;
use super::debug::DebugReport;
use super::doctor::DoctorReport;
use super::import::ImportReport;
use super::poll::{Addition, Poll, RunReport};
use super::report::Report;
use super::stress::{StressReport, StressSummary};

/// Its JSON is that of the result inside.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Judge(Report),
    Board(Board),
    Run(RunReport),
    Debug(Box<DebugReport>),
    #[serde(skip)]
    Add(Vec<Addition>),
    Stress(StressReport),
    StressSeveral(StressSummary),
    Bench(BenchReport),
    #[serde(skip)]
    Import(ImportReport),
    Doctor(DoctorReport),
    /// A chore was done, such as emptying the cache. These lines say so.
    #[serde(skip)]
    Done(Vec<String>),
}

/// How a command ended. Scripts rely on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Every solution got its expected verdict, or the command did its job.
    Ok = 0,
    /// A solution did not.
    Failed = 1,
    /// The judging could not be done.
    Error = 2,
    Interrupted = 130,
}

impl Outcome {
    pub fn status(&self) -> Status {
        let (is_error, is_failure) = match self {
            Self::Judge(report) => {
                let is_incomplete = report.nothing_ran() || !report.broken.is_empty();
                (is_incomplete || report.count(Verdict::Je) > 0, !report.ok)
            }
            Self::Run(report) => (
                report.poll.has_judging_error(),
                report.poll.has_surprise() || report.left_out.iter().any(|it| !it.is_expected),
            ),
            Self::Debug(report) => (
                report.verdict == Verdict::Je,
                report.usual_verdict.iter().chain([&report.verdict]).any(|it| it.is_failure())
                    || !report.clues.is_empty(),
            ),
            Self::Add(additions) => (
                additions.iter().filter_map(Addition::poll).any(Poll::has_judging_error),
                additions.iter().any(|it| matches!(it, Addition::Refused { .. })),
            ),
            Self::Stress(report) if report.is_interrupted => return Status::Interrupted,
            Self::Stress(report) => (report.has_error(), report.has_failure()),
            Self::StressSeveral(all) if all.is_interrupted => return Status::Interrupted,
            Self::StressSeveral(all) => (
                all.has_errors
                    || all.problems.is_empty()
                    || all.problems.iter().any(StressReport::has_error),
                all.problems.iter().any(StressReport::has_failure),
            ),
            Self::Bench(report) => (report.nothing_ran, report.has_surprise),
            Self::Import(report) => (report.has_failures, false),
            Self::Board(board) if board.is_interrupted => return Status::Interrupted,
            Self::Board(_) | Self::Doctor(_) | Self::Done(_) => (false, false),
        };
        match (is_error, is_failure) {
            (true, _) => Status::Error,
            (false, true) => Status::Failed,
            (false, false) => Status::Ok,
        }
    }
}
