//! Digests of everything that a result depends on. Reading an unchanged workspace again must give
//! the same ones, so they hold no temporary path and nothing in a hash map's order.

use crate::app::keys::Digester;
use crate::judge::LimitOverrides;
use crate::lang::Source;
use crate::model::Key;
use crate::system::Stamp;
use crate::workspace::{Origin, Problem, Solution};
use std::path::Path;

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
        let source = |source: &Source| {
            // A package's sources may be copies, made afresh at every reading.
            let saved = (problem.origin != Origin::Package).then(|| Stamp::of(&source.path));
            Key::of((&source.language, saved, source.ingredients()))
        };
        let file = |path: &Path| Stamp::of(path).map(Key::of);
        let digester = Digester { problem, file: &file, source: &source };
        let own = Key::of((digester.problem(limits), &problem.identity, problem.is_partial));
        let cases: Vec<Key> =
            problem.cases.iter().map(|case| Key::of((own, digester.case(case)))).collect();
        let solution = |it: &Solution| {
            // Where it stops depends on every case.
            let all_cases = it.expected.wants_timeout().then_some(&cases);
            Key::of((
                own,
                &it.name,
                &it.expected,
                it.mode,
                it.source.as_ref().map(source),
                all_cases,
            ))
        };
        Self { solutions: problem.solutions.iter().map(solution).collect(), cases }
    }
}
