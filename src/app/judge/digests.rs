//! Digests of everything that a result depends on. Reading an unchanged workspace again must give
//! the same ones, so they hold no temporary path and nothing in a hash map's order.

use crate::judge::LimitOverrides;
use crate::judge::digest::Digester;
use crate::model::Key;
use crate::workspace::{Problem, Solution};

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
        let digester = Digester::by_saves(problem);
        let own = Key::of((digester.problem(limits), &problem.identity, problem.is_partial));
        let cases: Vec<Key> =
            problem.cases.iter().map(|case| Key::of((own, digester.case(case)))).collect();
        let solution = |it: &Solution| {
            // A solution that is expected to time out skips larger cases, so its key covers them all.
            let all_cases = it.expected.wants_timeout().then_some(&cases);
            let source = it.source.as_ref().map(|source| digester.source(source));
            Key::of((own, &it.name, &it.expected, it.mode, source, all_cases))
        };
        Self { solutions: problem.solutions.iter().map(solution).collect(), cases }
    }
}
