//! The outline of a LeetCode problem's entry point, from its problem.toml and its cases.

use super::Manifest;
use crate::model::{Diagnostic, Site};
use crate::value::{Entry, Outline};
use crate::workspace::Case;

/// The smallest cases say as much as the rest would.
const CASES_READ: usize = 5;

impl Manifest {
    pub(super) fn is_from_leetcode(&self) -> bool {
        self.keys.url.as_deref().and_then(Site::of_link) == Some(Site::LeetCode)
    }

    /// `stated` as it is, except on LeetCode, where each solution's source tells the rest.
    pub(super) fn outlined(&self, stated: Entry, cases: &[Case]) -> Result<Entry, Diagnostic> {
        let keys = &self.keys;
        if !self.is_from_leetcode() {
            let spans = [
                keys.parameters.as_ref().map(|it| it.span()),
                keys.prefix.as_ref().map(|it| it.span()),
                keys.unsupported.as_ref().map(|it| it.span()),
            ];
            let fault = Diagnostic::new(
                "only a LeetCode problem has this key",
                "Set `url` to the problem's link there, or remove this line.",
            );
            let span = spans.into_iter().flatten().next();
            return span.map_or(Ok(stated), |span| Err(self.document.error(span, fault)));
        }
        let path = keys.url.as_deref().unwrap_or_default().split(['/', '?', '#']);
        let outline = Outline {
            stated,
            slug: path.skip_while(|part| *part != "problems").nth(1).unwrap_or_default().into(),
            parameters: keys.parameters.iter().flat_map(|it| it.get_ref().clone()).collect(),
            is_prefix: keys.prefix.as_ref().is_some_and(|it| *it.get_ref()),
            unsupported: keys.unsupported.as_ref().map(|it| it.get_ref().clone()),
            ..Outline::default()
        };
        Ok(Entry::Sought(outline.with_examples(&examples(cases)).into()))
    }
}

/// A case that cannot be read says nothing here. Judging it reports that.
fn examples(cases: &[Case]) -> Vec<(String, String)> {
    let mut cases: Vec<&Case> = cases.iter().collect();
    cases.sort_by_key(|case| case.bytes);
    let example = |case: &&Case| {
        let answer = case.answer.as_ref().and_then(|answer| answer.read().ok());
        Some((case.input.read().ok()?.to_string(), answer.unwrap_or_default().to_string()))
    };
    cases.iter().take(CASES_READ).filter_map(example).collect()
}
