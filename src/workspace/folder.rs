//! The loader of an ordinary problem: a folder of cases, with or without a problem.toml.

use super::manifest::Manifest;
use super::problem::ProblemParts;
use super::settings::Settings;
use super::solutions::Candidates;
use super::spec::{Jury, Spec};
use super::{Case, Identity, Problem, cases};
use crate::model::Diagnostic;
use anyhow::Result;
use std::path::Path;

pub fn load(
    identity: Identity,
    settings: &Settings,
    candidates: &mut Candidates,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ProblemParts> {
    let cases = cases::find(&identity.dir, warnings);
    let mut spec = Spec { limits: settings.limits, ..Spec::default() };
    let mut jury = Jury::default();
    if let Some(manifest) = Manifest::find(&identity.dir)? {
        spec = manifest.spec(settings, cases.as_deref().unwrap_or_default())?;
        warnings.extend(drop_misread_layout(&mut spec, cases.as_deref().unwrap_or_default()));
        jury = manifest.jury(&identity.dir, settings)?;
        // Another tree need not have every solution that problem.toml names.
        let unused = manifest.apply(&mut candidates.judged)?;
        match &mut candidates.at_home {
            Some(at_home) => drop(manifest.apply(at_home)?),
            None => warnings.extend(unused),
        }
        // A member's file of the same name must not take the place of the workspace's reference.
        let trees = [candidates.at_home.as_deref().unwrap_or_default(), &candidates.judged];
        match manifest.reference(trees) {
            Ok(reference) => jury.reference = reference,
            Err(missing) => warnings.push(missing),
        }
    }
    let (cases, solutions, reference) = (cases?, candidates.judged.clone(), jury.reference.clone());
    Ok(ProblemParts { identity, spec, jury, reference, cases, solutions, ..Default::default() })
}

/// A guess must not keep real cases from being judged. The warning says which one it does not fit.
fn drop_misread_layout(spec: &mut Spec, cases: &[Case]) -> Option<Diagnostic> {
    let layout = spec.declaration.as_ref().filter(|_| spec.has_guessed_layout)?;
    let (_, why) = cases::first_misfit(cases, Some(layout), None)?;
    spec.declaration = None;
    let cause = format!("the layout that was read from the page is set aside, since {}", why.cause);
    let step = "Every case is still judged. For `stress`, correct [[input]] in problem.toml.";
    Some(Diagnostic::at(why.place, cause, step))
}

impl Problem {
    /// One problem's settings and cases, read without the workspace around it.
    pub fn in_folder(dir: &Path) -> Result<Self> {
        Self::in_folder_under(dir, &Self::settings_above(dir)?)
    }

    /// The settings that apply to the problem in `dir`, and to those beside it.
    pub fn settings_above(dir: &Path) -> Result<Settings> {
        Settings::load(&dir.join("../.."))
    }

    pub fn in_folder_under(dir: &Path, settings: &Settings) -> Result<Self> {
        let (identity, mut none) = (Identity::of_folder(dir), Candidates::default());
        Ok(load(identity, settings, &mut none, &mut Vec::new())?.into())
    }

    /// Whether case files lie directly in `dir`.
    pub fn has_loose_cases(dir: &Path) -> bool {
        cases::pairs(dir, 1).is_ok_and(|pairs| pairs.iter().any(|pair| !pair.inputs.is_empty()))
    }
}
