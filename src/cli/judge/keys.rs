//! Digests of everything that a result depends on. Reading an unchanged workspace again must give
//! the same keys, so they hold no temporary path and nothing in a hash map's order.

use super::sources::{ingredients, programs};
use crate::lang::Source;
use crate::workspace::{Case, Problem, Solution};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

#[derive(PartialEq)]
pub struct Keys(pub Vec<ProblemKeys>);

/// Each key also covers the problem's own settings and programs.
#[derive(PartialEq)]
pub struct ProblemKeys {
    pub solutions: Vec<u64>,
    pub cases: Vec<u64>,
}

impl Keys {
    pub fn of(problems: &[Problem]) -> Self {
        Self(problems.iter().map(ProblemKeys::of).collect())
    }
}

impl ProblemKeys {
    fn of(problem: &Problem) -> Self {
        let own = problem_key(problem);
        let cases: Vec<u64> =
            problem.cases.iter().map(|case| digest((own, case_key(problem, case)))).collect();
        let solution = |solution: &Solution| {
            // Where it stops depends on every case.
            let all_cases = solution.expected.wants_timeout().then_some(&cases);
            let Solution { name, expected, mode, unsupported, source, .. } = solution;
            let settings = format!("{:?}", (name, expected, mode, unsupported));
            digest((own, settings, source_key(problem, source), all_cases))
        };
        Self { solutions: problem.solutions.iter().map(solution).collect(), cases }
    }
}

fn problem_key(problem: &Problem) -> u64 {
    let mut settings = Problem {
        cases: Vec::new(),
        solutions: Vec::new(),
        reference: None,
        checkers: Vec::new(),
        interactor: None,
        package: None,
        ..problem.clone()
    };
    let mut parts: Vec<u64> = programs(problem).map(|source| source_key(problem, source)).collect();
    // A derived time limit depends on the runs that it is derived from.
    for (solution, cases) in settings.timing.iter_mut().flat_map(|timing| timing.runs.drain(..)) {
        parts.push(source_key(problem, &solution.source));
        parts.extend(cases.iter().map(|case| case_key(problem, case)));
    }
    let validation_time = problem.package.as_ref().map(|package| package.validation_time);
    digest((format!("{settings:?}"), problem.interactor.is_some(), validation_time, parts))
}

fn case_key(problem: &Problem, case: &Case) -> u64 {
    let setup = problem.setup(case);
    let files = case.files().chain(setup.iter().flat_map(|setup| setup.files.values()));
    digest((format!("{case:?}{setup:?}"), files.map(|path| stamp(path)).collect::<Vec<_>>()))
}

fn source_key(problem: &Problem, source: &Source) -> u64 {
    // A package's sources may be copies, made afresh at every reading.
    let saved = problem.package.is_none().then(|| stamp(&source.path));
    digest((format!("{:?}", source.language), saved, ingredients(source)))
}

/// Differs after any save, even one that keeps the size and the modification time.
fn stamp(path: &Path) -> Option<(u64, u64, i64, i64)> {
    let file = path.metadata().ok()?;
    Some((file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
