//! The result of `bench`. Its JSON form is the saved report, so new fields need a default.

use super::report::Excerpt;
use super::{Mode, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BenchReport {
    pub format: u32,
    pub problem: String,
    pub title: Option<String>,
    /// The time spent measuring.
    pub seconds: f64,
    /// The size at which the solutions are compared.
    pub size: Option<u64>,
    /// Why none is named the fastest, and what to do about it.
    pub undecided: Option<String>,
    pub solutions: Vec<BenchSolution>,
    /// These two decide the exit status of the `bench` that made the report, and are not saved.
    #[serde(skip)]
    pub nothing_ran: bool,
    #[serde(skip)]
    pub has_surprise: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BenchSolution {
    pub name: String,
    /// A short name that is still distinct within the problem.
    #[serde(default)]
    pub label: String,
    pub language: String,
    pub mode: Option<Mode>,
    /// AC only if every answer was checked and right.
    pub verdict: Verdict,
    /// Such as "timed out at size 64".
    pub note: Option<String>,
    /// The fitted `k` in `time ~ size^k`.
    pub exponent: Option<f64>,
    /// Such as "linear"; absent where the data support no name.
    pub growth: Option<String>,
    /// Why the time has neither an exponent nor a name, and what would give one.
    pub growth_doubt: Option<String>,
    pub memory_growth: Option<String>,
    /// Its time over the baseline's, at `relative_size`. The baseline is the same for every row.
    pub relative: Option<f64>,
    pub relative_size: Option<u64>,
    /// True for several solutions when they tie inside the noise.
    #[serde(default)]
    pub fastest: bool,
    /// A program's start-up time.
    pub startup_ms: Option<f64>,
    #[serde(default)]
    pub source: Excerpt,
    /// By growing size.
    pub points: Vec<Point>,
}

impl BenchSolution {
    /// Its label, or its name in a saved report that has none.
    pub fn shown_name(&self) -> &str {
        if self.label.is_empty() { &self.name } else { &self.label }
    }

    /// Its largest point that is not past `size`.
    pub fn point_up_to(&self, size: Option<u64>) -> Option<&Point> {
        self.points.iter().rfind(|point| size.is_none_or(|size| point.size <= size))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Point {
    pub size: u64,
    /// The median.
    pub ms: f64,
    /// The lower and upper quartiles.
    pub low_ms: f64,
    pub high_ms: f64,
    pub runs: usize,
    pub peak_kib: u64,
}
