//! What the programs of a problem are made from.

use crate::lang::{Files, Recipe, Source};
use crate::model::Mode;
use crate::workspace::Problem;

/// The problem's own programs that take part in judging.
pub fn programs(problem: &Problem) -> impl Iterator<Item = &Source> {
    problem.checkers.iter().chain(&problem.interactor).chain(&problem.explain)
}

/// The files that a build of `source` would read; none if it cannot be read.
pub fn ingredients(source: &Source) -> Files {
    let recipe = source.text().and_then(|text| Recipe::new(source, &text, Mode::Program));
    recipe.map(|recipe| recipe.files).unwrap_or_default()
}
