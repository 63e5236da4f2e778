//! From the paths that a user gave to the problems that they mean.

use super::layout::{Layout, problem_path};
use super::manifest::Manifest;
use super::settings::Settings;
use super::{Case, Problem, cases, kattis, solutions};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Each is `cases/`, a problem, a problem's name, or some of its cases.
    pub paths: Vec<PathBuf>,
    /// In place of the workspace's own solutions.
    pub solutions: Option<PathBuf>,
}

pub struct Workspace {
    /// The folder that holds `cases/`.
    pub root: PathBuf,
    pub cases_dir: PathBuf,
    pub solutions_dir: PathBuf,
    pub settings: Settings,
    pub problems: Vec<Problem>,
    /// Source files that belong to no problem.
    pub unmatched: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

impl Workspace {
    /// The settings that apply in the current folder, for commands that judge nothing.
    pub fn nearby_settings() -> Result<Settings> {
        let cases = problem_path(Path::new("cases"));
        Settings::load(cases.parent().filter(|root| root.is_dir()).unwrap_or(Path::new(".")))
    }

    pub fn load(query: &Query) -> Result<Self> {
        let mut unpacked = Vec::new();
        let mut around = |path: &Path| {
            if !kattis::is_archive(path) {
                return Layout::around(&problem_path(path));
            }
            let (temporary, inside) = kattis::unpack(path)?;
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
                bail!(
                    "{} and {} are in different workspaces\nJudge them one at a time.",
                    first.display(),
                    path.display()
                );
            }
            targets.push(target);
        }
        let settings = Settings::load(&layout.root)?;
        let chosen = query
            .solutions
            .clone()
            .or_else(|| settings.solutions.clone().filter(|_| !layout.is_packages));
        if let Some(folder) = chosen.as_ref().filter(|folder| !folder.is_dir()) {
            bail!(
                "{}: there is no such folder\nGive the folder that holds the solutions.",
                folder.display()
            );
        }
        let mut workspace = Self {
            root: layout.root.clone(),
            cases_dir: layout.cases.clone(),
            solutions_dir: chosen.unwrap_or_else(|| layout.default_solutions()),
            settings,
            problems: Vec::new(),
            unmatched: Vec::new(),
            warnings: Vec::new(),
        };
        workspace.read_problems(&layout, &targets)?;
        for package in workspace.problems.iter_mut().filter_map(|problem| problem.package.as_mut())
        {
            package.temporary.extend_from_slice(&unpacked);
        }
        Ok(workspace)
    }

    fn read_problems(&mut self, layout: &Layout, targets: &[PathBuf]) -> Result<()> {
        // Every problem competes for the solution files, so that each file goes to its best match.
        let (mut problems, mut manifests) = (Vec::new(), Vec::new());
        for (name, dir) in &layout.problems {
            let mut problem = Problem {
                name: name.clone(),
                dir: dir.clone(),
                limits: self.settings.limits,
                ..Problem::default()
            };
            let manifest = Manifest::find(dir);
            manifest.iter().flatten().for_each(|manifest| manifest.identify(&mut problem));
            if kattis::is_package(dir) {
                kattis::identify(&mut problem);
            }
            problems.push(problem);
            manifests.push(manifest);
        }
        let (mut at_home, home) = (problems.clone(), layout.default_solutions());
        let is_home = self.solutions_dir == home;
        let assign = |problems: &mut [Problem], root: &Path| match root.is_dir()
            && !(layout.is_packages && root == home)
        {
            true => {
                solutions::assign(problems, root, &self.settings.languages, layout.is_one_problem())
            }
            false => Ok(Vec::new()),
        };
        self.unmatched = assign(&mut problems, &self.solutions_dir)?;
        if !is_home {
            // The reference stays where it is when other people's solutions are judged.
            assign(&mut at_home, &home)?;
        }

        let mut refusals = Vec::new();
        for ((mut problem, manifest), at_home) in problems.into_iter().zip(manifests).zip(at_home) {
            let is_whole = targets.iter().any(|target| problem.dir.starts_with(target));
            let parts: Vec<&PathBuf> =
                targets.iter().filter(|target| target.starts_with(&problem.dir)).collect();
            if !is_whole && parts.is_empty() {
                continue;
            }
            if let Some(manifest) = manifest? {
                manifest.configure(&mut problem, &self.settings)?;
                let mut warnings = manifest.apply(&mut problem.solutions)?;
                match manifest.reference(&problem.solutions).or_else(|_| {
                    manifest.reference(if is_home {
                        &problem.solutions
                    } else {
                        &at_home.solutions
                    })
                }) {
                    Ok(reference) => problem.reference = reference,
                    Err(error) => warnings.push(error.to_string()),
                }
                self.warnings.extend(warnings.into_iter().filter(|_| is_home));
            }
            if kattis::is_package(&problem.dir) {
                let remarks = kattis::read(&mut problem, &self.settings.languages, is_home)?;
                self.warnings.extend(remarks.warnings);
                refusals.extend(remarks.unsupported);
            } else {
                problem.cases = cases::find(&problem.dir)?;
            }
            if !is_whole {
                keep_parts(&mut problem, &parts)?;
            }
            self.problems.push(problem);
        }
        if self.problems.is_empty() {
            bail!(
                "{}: this is neither a problem nor a case\nGive {} or a folder in it.",
                targets[0].display(),
                layout.cases.display()
            );
        }
        if refusals.len() == self.problems.len() {
            bail!("{}", refusals.join("\n"));
        }
        self.warnings.extend(refusals);
        Ok(())
    }
}

/// Narrows a problem to paths inside it: some of its cases, or some of a package's submissions.
fn keep_parts(problem: &mut Problem, parts: &[&PathBuf]) -> Result<()> {
    let folder = problem.dir.join(kattis::SUBMISSIONS);
    let (submissions, cases): (Vec<&PathBuf>, Vec<_>) =
        parts.iter().partition(|part| problem.package.is_some() && part.starts_with(&folder));
    problem.solutions.retain(|solution| {
        let own = folder.join(&solution.name);
        submissions.is_empty()
            || submissions.iter().any(|part| own.starts_with(part) || part.starts_with(&own))
    });
    if cases.is_empty() { Ok(()) } else { keep_cases(problem, &cases) }
}

/// Keeps the cases that have a file at or under one of `parts`.
fn keep_cases(problem: &mut Problem, parts: &[&PathBuf]) -> Result<()> {
    let is_under = |case: &Case, part: &Path| case.files().any(|path| path.starts_with(part));
    if let Some(empty) =
        parts.iter().find(|part| !problem.cases.iter().any(|case| is_under(case, part)))
    {
        bail!(
            "{}: there is no case here\nGive an input file, or the folder {}.",
            empty.display(),
            problem.dir.display()
        );
    }
    let all = problem.cases.len();
    problem.cases.retain(|case| parts.iter().any(|part| is_under(case, part)));
    problem.partial = problem.cases.len() < all;
    Ok(())
}
