//! Keeping output short: a count comes first, and the whole list is for `--verbose`.

use super::Context;
use crate::model::Diagnostic;
use crate::model::report::BrokenProblem;
use crate::text::count;
use std::collections::HashSet;

/// A list of up to this many is shown whole.
const MOST_LISTED: usize = 5;
/// How many stand for a longer list.
const SAMPLES: usize = 3;

/// All of a short list. A long one becomes `total`, which counts it, and a few of different causes.
pub fn shortened(all: Vec<Diagnostic>, total: String, verbose: bool) -> Vec<Diagnostic> {
    if verbose || all.len() <= MOST_LISTED {
        return all;
    }
    let mut causes = HashSet::new();
    let samples = all.into_iter().filter(|it| causes.insert(it.cause.clone())).take(SAMPLES);
    let total = Diagnostic::from(format!("{total}; --verbose lists them. For example:"));
    [total].into_iter().chain(samples).collect()
}

/// A line for each name. Without `verbose`, the first stands for several.
pub fn names(all: &[String], verbose: bool) -> String {
    match all {
        [first, _, ..] if !verbose => format!("The first is {first}; --verbose lists them."),
        _ => all.join("\n"),
    }
}

/// Why each of these problems could not be judged.
fn faults(broken: &[BrokenProblem], verbose: bool) -> Vec<Diagnostic> {
    let total = format!("{} could not be judged", count(broken.len(), "problem"));
    shortened(broken.iter().map(|it| it.error.clone()).collect(), total, verbose)
}

/// The error that ends a command whose problems are all broken.
pub fn nothing_left(broken: &[BrokenProblem], verbose: bool) -> Diagnostic {
    match &faults(broken, verbose)[..] {
        [only] => only.clone(),
        several => Diagnostic::joined(several.to_vec()),
    }
}

impl Context {
    pub(super) fn warn_of_all(&self, warnings: Vec<Diagnostic>, verbose: bool) {
        let total = count(warnings.len(), "warning");
        shortened(warnings, total, verbose).into_iter().for_each(|warning| self.warn(warning));
    }

    pub(super) fn report_broken(&self, broken: &[BrokenProblem], verbose: bool) {
        faults(broken, verbose).into_iter().for_each(|fault| self.error(fault));
    }
}
