//! Digests of everything that a result depends on. Reading an unchanged workspace again must give
//! the same ones, so they hold no temporary path and nothing in a hash map's order.

use crate::app::keys::jury_key;
use crate::judge::LimitOverrides;
use crate::lang::Source;
use crate::model::Key;
use crate::system::Stamp;
use crate::workspace::{Case, Origin, Problem, Solution};

/// Each key also covers the problem's own settings and programs.
#[derive(PartialEq)]
pub struct Digests {
    pub solutions: Vec<Key>,
    pub cases: Vec<Key>,
}

impl Digests {
    pub fn of_all(problems: &[Problem], limits: LimitOverrides) -> Vec<Self> {
        problems.iter().map(|problem| Self::of(problem, limits)).collect()
    }

    fn of(problem: &Problem, limits: LimitOverrides) -> Self {
        let own = problem_key(problem, limits);
        let cases: Vec<Key> =
            problem.cases.iter().map(|case| Key::of((own, case_key(problem, case)))).collect();
        let solution = |solution: &Solution| {
            // Where it stops depends on every case.
            let all_cases = solution.expected.wants_timeout().then_some(&cases);
            Key::of((own, solution_key(problem, solution), all_cases))
        };
        Self { solutions: problem.solutions.iter().map(solution).collect(), cases }
    }
}

fn problem_key(problem: &Problem, limits: LimitOverrides) -> Key {
    let mut parts = vec![jury_key(problem, |source| source_key(problem, source))];
    // A derived time limit depends on the runs that it is derived from.
    if let Some(timing) = problem.timing.as_ref().filter(|_| limits.time.is_none()) {
        parts.push(Key::of([timing.multiplier, timing.resolution].map(f64::to_bits)));
        for (solution, cases) in &timing.runs {
            parts.push(solution_key(problem, solution));
            parts.extend(cases.iter().map(|case| case_key(problem, case)));
        }
    }
    Key::of((&problem.identity, &problem.spec, problem.is_partial, parts))
}

fn case_key(problem: &Problem, case: &Case) -> Key {
    let files = case.files().chain(problem.setup(case).files.values());
    Key::of((case, files.map(|path| Stamp::of(path)).collect::<Vec<_>>()))
}

fn solution_key(problem: &Problem, solution: &Solution) -> Key {
    let source = solution.source.as_ref().map(|source| source_key(problem, source));
    Key::of((&solution.name, &solution.expected, solution.mode, source))
}

fn source_key(problem: &Problem, source: &Source) -> Key {
    // A package's sources may be copies, made afresh at every reading.
    let saved = (problem.origin != Origin::Package).then(|| Stamp::of(&source.path));
    Key::of((&source.language, saved, source.ingredients()))
}
