//! A problem's own account of a case.

use super::Trial;
use crate::build::Program;
use crate::model::report::ProblemReport;
use crate::text;
use crate::workspace::Text;
use anyhow::Result;
use std::collections::BTreeSet;

/// How many of a problem's smallest failing cases are explained, besides each solution's smallest.
const SMALLEST_EXPLAINED: usize = 20;
const EXPLANATION_BYTES: usize = 4096;

/// The indices of the cases that a report explains.
pub fn explained_cases(problem: &ProblemReport) -> BTreeSet<usize> {
    let index_of: std::collections::HashMap<&str, usize> =
        problem.cases.iter().enumerate().map(|(index, name)| (&**name, index)).collect();
    let rank = |index: usize| (problem.case_details.get(index).map_or(0, |case| case.bytes), index);
    let (mut failing, mut explained) = (BTreeSet::new(), BTreeSet::new());
    for solution in &problem.solutions {
        let failures = solution.runs.iter().filter(|run| run.verdict.is_fault() && run.was_run());
        let ranked = failures.filter_map(|run| {
            Some((
                solution.expected.permits(&run.case, run.verdict),
                rank(*index_of.get(&*run.case)?),
            ))
        });
        explained.extend(ranked.clone().min().map(|(_, (_, index))| index));
        failing.extend(ranked.map(|(_, rank)| rank));
    }
    explained.extend(failing.into_iter().take(SMALLEST_EXPLAINED).map(|(_, index)| index));
    explained
}

impl Trial<'_> {
    /// What the explainer prints for an input; or that it failed, which changes no verdict.
    pub fn explain(&self, explainer: &Program, input: &Text) -> Result<String> {
        let (execution, account) = self.helper(explainer, &[], input)?;
        let account = if execution.succeeded() {
            account
        } else {
            format!("the explainer {}\n{}", execution.ending(), execution.stderr)
        };
        Ok(text::head(account.trim_end(), EXPLANATION_BYTES).to_owned())
    }
}
