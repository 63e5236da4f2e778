//! A problem, as the judge sees it. Each kind of source has one loader that makes it whole.

use super::document::Document;
use crate::check::{Comparison, Doubt, Protocol};
use crate::lang::{Declared, Site, Source};
use crate::model::{Expectation, Limits, Mode};
use crate::text::{Ending, Text};
use crate::value::{Declaration, Entry, Spelling, Type, read_answer};
use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

pub const MANIFEST: &str = "problem.toml";

/// It never changes. Narrowing it gives another.
#[derive(Clone, Debug)]
pub struct Problem(Arc<ProblemParts>);

#[derive(Clone, Debug)]
pub struct ProblemParts {
    pub identity: Identity,
    pub origin: Origin,
    pub spec: Spec,
    pub jury: Jury,
    /// Present if the time limit is to be derived from runs, in place of the one in `spec`.
    pub timing: Option<Timing>,
    /// Kept even when a selection leaves it out of `solutions`.
    pub reference: Option<Solution>,
    pub cases: Vec<Case>,
    /// A selection left some cases out.
    pub is_partial: bool,
    pub solutions: Vec<Solution>,
    /// The solutions that a selection left out.
    pub unselected: Vec<Solution>,
    /// Unpacked or rewritten files, which must last as long as the problem.
    pub temporary: Vec<Arc<TempDir>>,
}

/// What a problem is known by. This is read for every problem, before any is loaded.
#[derive(Clone, Debug, Default, Hash)]
pub struct Identity {
    pub name: String,
    /// The folder that holds its cases.
    pub dir: PathBuf,
    pub title: Option<String>,
    pub url: Option<String>,
    pub aliases: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// Case files, with or without a problem.toml.
    Folder,
    /// A Kattis package.
    Package,
}

/// What a solution is given, and what it must answer.
#[derive(Clone, Debug, Default, Hash)]
pub struct Spec {
    pub limits: Limits,
    /// No language gets more time than `limits` says.
    pub is_time_exact: bool,
    pub entry: Entry,
    pub declaration: Option<Declaration>,
    /// The page's limits that the declaration does not express.
    pub unread: Vec<String>,
    pub returns: Option<Type>,
    /// The types and the order of the inputs were guessed from examples, so a signature knows better.
    pub has_guessed_types: bool,
    /// The layout of stdin was read from a page's prose, so a case knows better.
    pub has_guessed_layout: bool,
    /// Those examples had their strings in quotes, so a result with none was hardly one.
    pub has_quoted_strings: bool,
    /// The files that a program reads and writes on the site, in place of stdin and stdout.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// Whether an answer file's missing final newline is added, or is part of the answer.
    pub answer_ending: Ending,
    /// For each case that has none of its own.
    pub setup: Setup,
}

/// The problem's own programs.
#[derive(Clone, Debug, Default)]
pub struct Jury {
    pub protocol: Protocol,
    /// Every one must accept.
    pub checkers: Vec<Source>,
    pub interactor: Option<Source>,
    pub generator: Option<Source>,
    pub validator: Option<Source>,
    pub explainer: Option<Source>,
    /// The reference that problem.toml names, even where the user chooses another. The answer
    /// files are taken to be its answers.
    pub reference: Option<Solution>,
    /// How long each may take, where the problem says.
    pub time: Option<Duration>,
}

/// How one case is run and checked.
#[derive(Clone, Debug, Default, Hash)]
pub struct Setup {
    pub comparison: Comparison,
    pub doubt: Doubt,
    /// Further arguments for the checker and for the solution.
    pub checker_args: Vec<String>,
    pub args: Vec<String>,
    /// Copied into the solution's working folder.
    pub files: BTreeMap<String, PathBuf>,
}

/// How to derive a time limit that is not stated. No selection narrows it.
#[derive(Clone, Debug)]
pub struct Timing {
    pub multiplier: f64,
    /// In seconds.
    pub resolution: f64,
    /// The solutions that may not time out, each with the cases on which it may not.
    pub runs: Vec<(Solution, Vec<Case>)>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub label: String,
    pub path: PathBuf,
    pub source: Result<Source, Unsupported>,
    pub expected: Expectation,
    /// From the `[mode]` table.
    pub mode: Option<Mode>,
}

/// Why a solution cannot be judged.
#[derive(Clone, Debug, Hash)]
pub struct Unsupported {
    /// The name of its language, where that is not the trouble.
    pub language: Option<String>,
    pub reason: String,
}

#[derive(Clone, Debug, Hash)]
pub struct Case {
    pub name: Arc<str>,
    pub input: Text,
    pub answer: Option<Text>,
    /// The size of the input.
    pub bytes: u64,
    pub setup: Option<Arc<Setup>>,
}

impl From<ProblemParts> for Problem {
    fn from(parts: ProblemParts) -> Self {
        Self(Arc::new(parts))
    }
}

impl Deref for Problem {
    type Target = ProblemParts;

    fn deref(&self) -> &ProblemParts {
        &self.0
    }
}

impl Problem {
    /// Whether `dir` has a problem.toml.
    pub fn is_configured(dir: &Path) -> bool {
        Document::find(dir, MANIFEST).is_some()
    }

    /// The same problem with only some of its solutions and cases.
    pub fn narrowed(
        self,
        mut keeps_solution: impl FnMut(&Solution) -> bool,
        keeps_case: impl FnMut(&Case) -> bool,
    ) -> Self {
        let mut parts = Arc::unwrap_or_clone(self.0);
        let all_cases = parts.cases.len();
        parts.unselected.extend(parts.solutions.extract_if(.., |it| !keeps_solution(it)));
        parts.cases.retain(keeps_case);
        parts.is_partial |= parts.cases.len() < all_cases;
        parts.into()
    }

    /// The folder that holds its cases.
    pub fn dir(&self) -> &Path {
        &self.identity.dir
    }

    /// Where its problem.toml is, or would be.
    pub fn manifest(&self) -> PathBuf {
        self.dir().join(MANIFEST)
    }

    /// The site whose rules apply to it.
    pub fn site(&self) -> Option<&'static Site> {
        match self.origin {
            Origin::Package => Site::named("kattis"),
            Origin::Folder => self.identity.url.as_deref().and_then(Site::of_link),
        }
    }

    /// How `solution` is to be called.
    pub fn declared(&self, solution: &Solution) -> Declared {
        let forced = self.jury.interactor.as_ref().map(|_| Mode::Program);
        Declared { site: self.site(), ..self.spec.declared(forced.or(solution.mode)) }
    }

    pub fn setup<'a>(&'a self, case: &'a Case) -> &'a Setup {
        case.setup.as_deref().unwrap_or(&self.spec.setup)
    }

    /// The type that every answer file must hold. A checker may keep anything in them.
    pub fn answer_file_type(&self) -> Option<&Type> {
        self.spec.returns.as_ref().filter(|_| self.jury.checkers.is_empty())
    }

    /// The spelling of its smallest case, for new ones to follow.
    pub fn spelling(&self) -> Spelling {
        let smallest = self.cases.iter().min_by_key(|case| case.bytes);
        let text = smallest.and_then(|case| case.input.read().ok());
        text.map_or(Spelling::Plain, |text| Spelling::of(&text))
    }

    /// Holds a case to the declared inputs and result.
    pub fn validate(&self, case: &Case) -> Result<()> {
        case.validate(self.spec.declaration.as_ref(), self.answer_file_type(), &self.manifest())
    }
}

impl Spec {
    pub(super) fn declared(&self, mode: Option<Mode>) -> Declared {
        let inputs = self.declaration.as_ref().map(|declaration| declaration.inputs.len());
        let (entry, returns) = (self.entry.clone(), self.returns.is_some());
        Declared { mode, site: None, entry, returns, inputs }
    }
}

impl Jury {
    /// The programs that take part in judging a case.
    pub fn judges(&self) -> impl Iterator<Item = &Source> {
        self.checkers.iter().chain(&self.interactor).chain(&self.explainer)
    }
}

impl Timing {
    pub fn limit(&self, slowest: Duration) -> Duration {
        // The margin keeps an exact multiple from being rounded up by an error in its last digit.
        let steps = (slowest.as_secs_f64() * self.multiplier / self.resolution - 1e-9).ceil();
        Duration::from_millis((steps.max(1.0) * self.resolution * 1000.0).round() as u64)
    }
}

impl Solution {
    /// What reports call its language.
    pub fn language(&self) -> &str {
        match &self.source {
            Ok(source) => &source.language.name,
            Err(why) => why.language.as_deref().unwrap_or("unsupported"),
        }
    }

    /// Its source, for a report to show; empty if that cannot be read.
    pub fn text(&self) -> String {
        Source::read(&self.path).unwrap_or_default()
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        self.path == other.path
            || (self.path.file_name() == other.path.file_name()
                && real(&self.path).is_some_and(|it| Some(it) == real(&other.path)))
    }
}

impl Case {
    /// An input that has no file and no answer.
    pub fn inline(name: &str, input: &str) -> Self {
        let bytes = input.len() as u64;
        Self {
            name: name.into(),
            input: Text::Inline(input.into()),
            answer: None,
            bytes,
            setup: None,
        }
    }

    /// The answer's file and the input's, where it has them.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.answer.iter().chain([&self.input]).filter_map(Text::path)
    }

    /// `manifest` is the file that makes the two declarations.
    pub fn validate(
        &self,
        inputs: Option<&Declaration>,
        returns: Option<&Type>,
        manifest: &Path,
    ) -> Result<()> {
        let step = |key: &str| format!("Correct the case, or {key} in {}.", manifest.display());
        if let Some(inputs) = inputs {
            let values = inputs.read_packed(&self.input.read()?);
            values.map_err(|error| error.in_file(&self.input).or_step(step("[[input]]")))?;
        }
        if let (Some(returns), Some(answer)) = (returns, &self.answer) {
            let value = read_answer(&answer.read()?, returns);
            value.map_err(|error| error.in_file(answer).or_step(step("`returns`")))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_derived_limit_is_rounded_up_to_the_resolution() {
        let limit = |multiplier, resolution, slowest_ms| {
            let timing = Timing { multiplier, resolution, runs: Vec::new() };
            timing.limit(Duration::from_millis(slowest_ms)).as_millis()
        };
        assert_eq!(
            [limit(5.0, 1.0, 500), limit(2.0, 1.0, 500), limit(2.0, 1.0, 501)],
            [3000, 1000, 2000]
        );
        assert_eq!([limit(2.0, 1.0, 0), limit(3.0, 0.1, 100)], [1000, 300]);
    }
}
