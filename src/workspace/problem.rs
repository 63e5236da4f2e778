//! A problem, as the judge sees it. Each kind of source has one loader that makes it whole.

use super::case::Setup;
use super::document::Document;
use super::spec::{Jury, Spec, Timing};
use super::{Case, Identity, Solution};
use crate::lang::{Declared, SiteRules};
use crate::model::{Diagnostic, Mode, Site};
use crate::value::{Spelling, Type};
use anyhow::Result;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

pub const MANIFEST: &str = "problem.toml";

/// It never changes. Narrowing it gives another.
#[derive(Clone, Debug)]
pub struct Problem(Arc<ProblemParts>);

#[derive(Clone, Debug, Default)]
pub struct ProblemParts {
    pub identity: Identity,
    pub origin: Origin,
    /// Why none of its verdicts could be trusted, if it is of a kind that cannot be judged.
    pub refusal: Option<Diagnostic>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    /// Case files, with or without a problem.toml.
    #[default]
    Folder,
    /// A Kattis package.
    Package,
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
    pub fn site(&self) -> Option<&'static SiteRules> {
        match self.origin {
            Origin::Package => Site::Kattis.rules(),
            Origin::Folder => Site::of_link(self.identity.url.as_deref()?)?.rules(),
        }
    }

    /// How `solution` is to be called.
    pub fn declared(&self, solution: &Solution) -> Declared {
        let forced = self.jury.interactor.as_ref().map(|_| Mode::Program);
        Declared {
            mode: forced.or(solution.mode),
            site: self.site(),
            entry: self.spec.entry.clone(),
            returns: self.spec.returns.is_some(),
            inputs: self.spec.declaration.as_ref().map(|declaration| declaration.inputs.len()),
        }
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
