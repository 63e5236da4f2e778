//! From the paths that a user gave to the problems that they mean.

use super::layout::{Layout, problem_path};
use super::problem::{Origin, ProblemParts};
use super::select::find_reference;
use super::settings::Settings;
use super::solutions::{Assigned, Candidates};
use super::{Case, Identity, Problem, Solution, folder, kattis, solutions};
use crate::model::Diagnostic;
use crate::model::report::BrokenProblem;
use crate::sandbox::Cancel;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Each is `cases/`, a problem, a problem's name, or some of its cases.
    pub paths: Vec<PathBuf>,
    /// In place of the workspace's own solutions.
    pub solutions: Option<PathBuf>,
    /// In place of the reference that problem.toml names.
    pub reference: Option<String>,
    /// Cases may be added, so the problem needs a folder of the user's.
    pub will_save: bool,
}

pub struct Workspace {
    /// The folder that holds `cases/`.
    pub root: PathBuf,
    pub cases_dir: PathBuf,
    pub solutions_dir: PathBuf,
    pub settings: Settings,
    pub problems: Vec<Problem>,
    /// The problems that could not be loaded. Each stops only itself.
    pub broken: Vec<BrokenProblem>,
    /// Source files that belong to no problem. None are listed if only some problems were asked for.
    pub unmatched: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

impl Workspace {
    /// The settings that apply in the current folder, for commands that judge nothing.
    pub fn nearby_settings() -> Result<Settings> {
        let cases = problem_path(Path::new("cases"));
        Settings::load(cases.parent().filter(|root| root.is_dir()).unwrap_or(Path::new(".")))
    }

    pub fn load(query: &Query, cancel: &Cancel) -> Result<Self> {
        let mut unpacked = Vec::new();
        let mut around = |path: &Path| {
            if !kattis::is_archive(path) {
                return Layout::around(&problem_path(path));
            }
            let (temporary, inside) = kattis::unpack(path, cancel)?;
            unpacked.push(Arc::new(temporary));
            let (layout, target) = Layout::around(&inside)?;
            Ok((Layout { root: path.with_file_name("."), ..layout }, target))
        };
        let first = query.paths.first().map_or(Path::new("cases"), PathBuf::as_path);
        let (mut layout, first_target) = around(first)?;
        let mut targets = vec![first_target];
        for path in query.paths.iter().skip(1) {
            let (other, target) = around(path)?;
            if layout.is_packages && other.is_packages {
                let is_new = |problem: &_| !layout.problems.contains(problem);
                let further: Vec<_> = other.problems.into_iter().filter(is_new).collect();
                layout.problems.extend(further);
            } else if other.cases != layout.cases {
                let (first, path) = (first.display(), path.display());
                let cause = format!("{first} and {path} are in different workspaces");
                bail!(Diagnostic::new(cause, "Judge them one at a time."));
            }
            targets.push(target);
        }
        let settings = Settings::load(&layout.root)?;
        let chosen = query
            .solutions
            .clone()
            .or_else(|| settings.solutions.clone().filter(|_| !layout.is_packages));
        if let Some(folder) = chosen.as_ref().filter(|folder| !folder.is_dir()) {
            bail!(Diagnostic::at(
                folder,
                "there is no such folder",
                "Give the folder that holds the solutions."
            ));
        }
        let mut workspace = Self {
            root: layout.root.clone(),
            cases_dir: layout.cases.clone(),
            solutions_dir: chosen.unwrap_or_else(|| layout.default_solutions()),
            settings,
            problems: Vec::new(),
            broken: Vec::new(),
            unmatched: Vec::new(),
            warnings: Vec::new(),
        };
        workspace.read_problems(&layout, &targets, query.reference.as_deref(), &unpacked)?;
        if targets.contains(&layout.cases) {
            workspace.warnings.extend(layout.strays.iter().map(|stray| {
                let step = "Move it into a problem's folder, or remove it.";
                Diagnostic::at(stray, "this file belongs to no problem", step)
            }));
        } else {
            workspace.unmatched.clear();
        }
        Ok(workspace)
    }

    /// Every problem competes for the solution files, so that each file goes to its best match.
    /// A problem with a folder of solutions that cannot be read gets that fault instead.
    fn find_candidates(
        &mut self,
        layout: &Layout,
        identities: &[Identity],
    ) -> Result<Vec<Result<Candidates, Diagnostic>>> {
        let home = layout.default_solutions();
        let (languages, is_sole) = (&self.settings.languages, layout.is_one_problem());
        let assign = |root: &Path| match root.is_dir() && !(layout.is_packages && root == home) {
            true => solutions::assign(identities, root, languages, is_sole),
            false => Ok(Assigned::none(identities)),
        };
        let Assigned { solutions: judged, unmatched, closed } = assign(&self.solutions_dir)?;
        // The reference stays where it is when other people's solutions are judged.
        let at_home = (self.solutions_dir != home).then(|| assign(&home)).transpose()?;
        let mut at_home = at_home.into_iter().flat_map(|it| it.solutions);
        self.unmatched = unmatched;
        let candidates = |judged| Ok(Candidates { judged, at_home: at_home.next() });
        let mut all: Vec<_> = judged.into_iter().map(candidates).collect();
        for (problem, fault) in closed {
            match problem {
                Some(index) => all[index] = Err(fault),
                None => self.warnings.push(fault),
            }
        }
        Ok(all)
    }

    fn read_problems(
        &mut self,
        layout: &Layout,
        targets: &[PathBuf],
        reference: Option<&str>,
        unpacked: &[Arc<TempDir>],
    ) -> Result<()> {
        let identify = |(name, dir): &(String, PathBuf)| Identity {
            name: name.clone(),
            ..Identity::of_folder(dir)
        };
        let identities: Vec<Identity> = layout.problems.iter().map(identify).collect();
        let candidates = self.find_candidates(layout, &identities)?;
        for (identity, candidates) in identities.into_iter().zip(candidates) {
            let is_whole = targets.iter().any(|target| identity.dir.starts_with(target));
            let inside: Vec<&PathBuf> =
                targets.iter().filter(|target| target.starts_with(&identity.dir)).collect();
            if !is_whole && inside.is_empty() {
                continue;
            }
            let name = identity.name.clone();
            match self.read_problem(identity, candidates, reference) {
                Ok(mut parts) => {
                    parts.temporary.extend_from_slice(unpacked);
                    self.problems
                        .push(narrowed_to(parts.into(), if is_whole { &[] } else { &inside })?);
                }
                Err(error) => self.broken.push(BrokenProblem { name, error: error.into() }),
            }
        }
        if self.problems.is_empty() && self.broken.is_empty() {
            bail!(Diagnostic::at(
                &targets[0],
                "this is neither a problem nor a case",
                format!("Give {} or a folder in it.", layout.cases.display())
            ));
        }
        let refusals: Vec<_> = self.problems.iter().filter_map(|it| it.refusal.clone()).collect();
        if refusals.len() == self.problems.len() && self.broken.is_empty() {
            bail!(Diagnostic::joined(refusals));
        }
        self.warnings.extend(refusals);
        Ok(())
    }

    fn read_problem(
        &mut self,
        identity: Identity,
        candidates: Result<Candidates, Diagnostic>,
        reference: Option<&str>,
    ) -> Result<ProblemParts> {
        let mut candidates = candidates?;
        let mut parts = load_parts(identity, &self.settings, &mut candidates, &mut self.warnings)?;
        if let Some(name) = reference {
            let trees = [&parts.solutions, candidates.at_home.as_deref().unwrap_or_default()];
            let step = "Leave --reference out to use the problem's own.";
            let found = find_reference(name, trees);
            parts.reference = Some(found.map_err(|why| why.placed("--reference").or_step(step))?);
        }
        tell_reference_apart(&mut parts);
        Ok(parts)
    }
}

/// Loads one problem with the loader of its kind.
pub(super) fn load_parts(
    identity: Identity,
    settings: &Settings,
    candidates: &mut Candidates,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ProblemParts> {
    match kattis::is_package(&identity.dir) {
        true => kattis::load(identity, &settings.languages, candidates, warnings),
        false => folder::load(identity, settings, candidates, warnings),
    }
}

/// A reference from another tree goes by its path, if one of the judged solutions has its name.
fn tell_reference_apart(parts: &mut ProblemParts) {
    if let Some(reference) = &mut parts.reference
        && parts.solutions.iter().any(|it| {
            (it.name == reference.name || it.label == reference.label)
                && !it.is_same_file(reference)
        })
    {
        reference.name = crate::text::slashed(&reference.path);
        reference.label = reference.name.clone();
    }
}

/// Narrows a problem to any paths inside it: some of its cases, or some of a package's submissions.
fn narrowed_to(problem: Problem, paths: &[&PathBuf]) -> Result<Problem> {
    let folder = problem.dir().join(kattis::SUBMISSIONS);
    let (submissions, cases): (Vec<&PathBuf>, Vec<_>) = paths
        .iter()
        .partition(|path| problem.origin == Origin::Package && path.starts_with(&folder));
    let is_under = |case: &Case, path: &Path| case.files().any(|file| file.starts_with(path));
    if let Some(empty) =
        cases.iter().find(|path| !problem.cases.iter().any(|case| is_under(case, path)))
    {
        bail!(Diagnostic::at(
            empty,
            "there is no case here",
            format!("Give an input file, or the folder {}.", problem.dir().display())
        ));
    }
    let is_named = |solution: &Solution| {
        let own = folder.join(&solution.name);
        submissions.is_empty()
            || submissions.iter().any(|path| own.starts_with(path) || path.starts_with(&own))
    };
    Ok(problem.narrowed(is_named, |case| {
        cases.is_empty() || cases.iter().any(|path| is_under(case, path))
    }))
}
