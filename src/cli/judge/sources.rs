//! What the programs of a problem are made from.

use crate::lang::{Recipe, Source};
use crate::model::Mode;
use crate::workspace::Problem;

/// The problem's own programs that take part in judging.
pub fn programs(problem: &Problem) -> impl Iterator<Item = &Source> {
    problem.checkers.iter().chain(&problem.interactor).chain(&problem.explain)
}

/// The content of each file that a build of `source` would read; none if it cannot be read.
pub fn ingredients(source: &Source) -> Vec<Vec<u8>> {
    let recipe = source.text().and_then(|text| Recipe::new(source, &text, Mode::Program));
    recipe.map(|recipe| recipe.files.into_values().collect()).unwrap_or_default()
}
