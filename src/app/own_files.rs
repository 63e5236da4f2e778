//! Solutions that are given as files: finding each one's problem, wherever that is kept.

use super::gather::Gathering;
use super::{Context, keep};
use crate::build::Cache;
use crate::model::board::CaseSource;
use crate::model::{Diagnostic, Site};
use crate::text::{self, slug};
use crate::workspace::own_file::{from_here, is_solution, solutions_in, workspace_above};
use crate::workspace::survey::{Discovered, Survey};
use crate::workspace::{Identity, Problem, Query, Settings, Workspace, git, nearest};
use anyhow::{Result, bail};
use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};

const MOST_LISTED: usize = 5;

/// What was found in each repository, with each `cases/`, so that many files share one survey.
type Surveyed = HashMap<(PathBuf, PathBuf), Gathering>;

/// Like [`Workspace::load`], but a path may also be a solution or a folder of them. `named` is the
/// problem that the user says the files solve.
pub fn load(query: &Query, named: Option<&PathBuf>, context: &Context) -> Result<Workspace> {
    // With `--solutions`, a folder can only mean cases.
    let inside = |path: &PathBuf| solutions_in(path).filter(|_| query.solutions.is_none());
    let paths: Vec<PathBuf> =
        query.paths.iter().flat_map(|path| inside(path).unwrap_or(vec![path.clone()])).collect();
    let (files, others): (Vec<&PathBuf>, Vec<_>) = paths.iter().partition(|it| is_solution(it));
    let Some(first) = files.first() else {
        if named.is_some() {
            bail!(Diagnostic::at(
                "--problem",
                "it goes with a source file, and none was given",
                "Leave it out."
            ));
        }
        return Workspace::load(query, &context.cancel);
    };
    if named.is_some() || !others.is_empty() {
        let beside = |name: &PathBuf| {
            Some(workspace_above(first)?.join("cases").join(name)).filter(|it| it.is_dir())
        };
        let paths = named
            .map(|name| beside(name).unwrap_or(name.clone()))
            .into_iter()
            .chain(others.into_iter().cloned());
        return with_files(paths.collect(), &files, query, context);
    }
    let mut surveyed = Surveyed::new();
    let mut workspace = of_file(first, query, &mut surveyed, context)?;
    for file in &files[1..] {
        let other = of_file(file, query, &mut surveyed, context)?;
        workspace.warnings.extend(other.warnings);
        workspace.broken.extend(other.broken);
        for problem in other.problems {
            match workspace.problems.iter_mut().find(|it| it.dir() == problem.dir()) {
                Some(same) => {
                    let chosen: Vec<PathBuf> =
                        same.solutions.iter().map(|it| it.path.clone()).collect();
                    let chosen: Vec<&PathBuf> = chosen.iter().chain([*file]).collect();
                    *same = same.clone().with_files(&chosen, &workspace.settings);
                }
                None => workspace.problems.push(problem),
            }
        }
    }
    Ok(workspace)
}

/// The one problem at `paths`, with `files` as its solutions.
fn with_files(
    paths: Vec<PathBuf>,
    files: &[&PathBuf],
    query: &Query,
    context: &Context,
) -> Result<Workspace> {
    let mut workspace = Workspace::load(&Query { paths, ..query.clone() }, &context.cancel)?;
    if let [first, _, ..] = &workspace.problems[..] {
        bail!(Diagnostic::at(
            files[0],
            "a source file goes with one problem, and several were given",
            format!("Name one, such as {}.", first.dir().display())
        ));
    }
    let problem = workspace.problems.pop().map(|it| it.with_files(files, &workspace.settings));
    Ok(Workspace { problems: Vec::from_iter(problem), unmatched: Vec::new(), ..workspace })
}

fn of_file(
    file: &PathBuf,
    query: &Query,
    surveyed: &mut Surveyed,
    context: &Context,
) -> Result<Workspace> {
    let home = workspace_above(file);
    if let Some(dir) = filed_problem(file, home.as_deref(), query, context) {
        return with_files(vec![dir], &[file], query, context);
    }
    // The file's repository may lie inside a workspace, or hold one.
    let top = || git::top(&file.with_file_name(".")).ok().flatten();
    let root = match home.as_ref().filter(|it| top().is_none_or(|top| is_inside(it, &top))) {
        Some(home) => home.clone(),
        None => from_here(&Survey::around(file)),
    };
    let cases = home
        .map_or_else(|| crate::workspace::problem_path(Path::new("cases")), |it| it.join("cases"));
    let gathering = match surveyed.entry((root.clone(), cases.clone())) {
        // Saving makes a folder in `cases/`, which an earlier survey has not seen.
        Entry::Occupied(known) if !query.will_save => known.into_mut(),
        entry => entry.insert_entry(Gathering::with_cases(&root, &cases)?).into_mut(),
    };
    let cache = Cache::open_default()?;
    let load = |found: &Discovered| gathering.load(found, &cache, &context.cancel);
    let mut found = gathering.survey.problem_of(file);
    let mut gathered = found.map(load).transpose()?.unwrap_or_default();
    let mut beside = Discovered::beside(file, &gathering.settings);
    beside.copied_example = found.and_then(|it| it.copied_example.clone());
    if beside.copied_example.is_some() {
        beside.examples.clear();
    }
    if gathered.problem.is_none()
        && let Some((paged, _)) = load(&beside)?.problem
        && (found.is_none_or(|it| it.id.is_none() && it.slug.is_none())
            || names_folder_of(&paged.identity, file))
    {
        // The page's problem may have a folder by now, with cases that were saved since.
        let own = &paged.identity;
        let is_same =
            |it: &Identity| (&it.name, &it.title, &it.url) == (&own.name, &own.title, &own.url);
        beside.known = gathering.known.iter().position(is_same);
        (found, gathered) = (Some(&beside), load(&beside)?);
    }
    let (mut problem, source) = match (gathered.problem, &gathering.known[..]) {
        (Some(loaded), _) if !loaded.0.cases.is_empty() || loaded.1 == CaseSource::Cases => loaded,
        // The file is taken to solve the only problem there is, unless it names another.
        (_, [only])
            if found
                .is_none_or(|it| it.id.is_none() && it.site.is_none() && it.pages.is_empty()) =>
        {
            let mut workspace = with_files(vec![only.dir.clone()], &[file], query, context)?;
            let cause = format!("taken for a solution to {}, the only problem here", only.name);
            let step = "If it solves another, import that one and add --problem NAME.";
            workspace.warnings.push(Diagnostic::at(file, cause, step));
            return Ok(workspace);
        }
        _ => bail!(no_cases(file, found, gathered.refusal, &gathering.known, &root)),
    };
    if query.will_save
        && source != CaseSource::Cases
        && let Some(found) = found
    {
        let kept = keep::copy_into_cases(&problem, &root.join("cases"))?.folder;
        context.note(format!("Made {}, to save cases in.", kept.display()));
        problem = found.load(Identity::of_folder(&kept), &gathering.settings, &mut Vec::new())?;
    }
    if let Some(name) = &query.reference {
        problem = problem.with_reference(name)?;
    }
    let settings = gathering.settings.clone();
    Ok(Workspace {
        cases_dir: problem.dir().to_owned(),
        problems: vec![problem.with_files(&[file], &settings)],
        solutions_dir: root.clone(),
        root,
        settings,
        broken: Vec::new(),
        unmatched: Vec::new(),
        warnings: gathered.warnings,
    })
}

/// Whether the file's folder has the problem's title. The file's own name is then a member's.
fn names_folder_of(problem: &Identity, file: &Path) -> bool {
    let whole = std::path::absolute(file).unwrap_or_default();
    let name = whole.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let own = slug::numbered(&name).map_or_else(|| slug::of_title(&name), |(_, slug)| slug);
    problem.title.as_ref().is_some_and(|title| slug::of_title(title) == own)
}

fn is_inside(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| folder.canonicalize().is_ok_and(|it| path.starts_with(it)))
}

/// The folder of the problem that the file lies in, or that its workspace would judge it on.
fn filed_problem(
    file: &Path,
    home: Option<&Path>,
    query: &Query,
    context: &Context,
) -> Option<PathBuf> {
    let folder = file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if Problem::is_configured(folder) {
        return Some(folder.to_owned());
    }
    let home = home?;
    let (cases, own) = (home.join("cases"), home.join("solutions"));
    let solutions = query.solutions.clone().or(Settings::load(home).ok()?.solutions).unwrap_or(own);
    let (whole, solutions) = (folder.canonicalize().ok()?, solutions.canonicalize().ok()?);
    let first = whole.strip_prefix(solutions).ok()?.iter().next();
    if let Some(dir) = first.map(|name| cases.join(name)).filter(|dir| dir.is_dir()) {
        return Some(dir);
    }
    let all = Query { paths: vec![cases], reference: None, ..query.clone() };
    let problems = Workspace::load(&all, &context.cancel).ok()?.problems;
    let owner = problems.iter().find(|problem| problem.solutions.iter().any(|it| it.is_at(file)));
    owner.map(|problem| problem.dir().to_owned())
}

fn no_cases(
    file: &Path,
    found: Option<&Discovered>,
    refusal: Option<Diagnostic>,
    known: &[Identity],
    root: &Path,
) -> Diagnostic {
    if let Some(why) = found.and_then(|it| it.copied_example.clone()) {
        return why;
    }
    if let Some(found) = found.filter(|it| it.site.is_some() || refusal.is_some()) {
        let step = match (found.site, found.url()) {
            (Some(Site::Programmers | Site::LeetCode), Some(url)) => format!("Get them with: thumbwar import {url}"),
            (Some(Site::Programmers | Site::LeetCode), None) => format!("Get them with: thumbwar import {} --download", text::quoted(root)),
            _ => "Paste its whole page into `thumbwar import -`, or put input.txt and output.txt beside the file.".into(),
        };
        let cause = format!("it solves {}, which has no cases yet", found.name);
        return Diagnostic::at(file, cause, step)
            .with_evidence(refusal.map(|it| it.cause).unwrap_or_default());
    }
    let likely = likely_problems(file, known);
    let Some(best) = likely.first() else {
        return Diagnostic::at(
            file,
            "cannot tell which problem it solves: there is no cases/ above it and no page beside it",
            "Get the problem with `thumbwar import URL`, or paste its whole page into `thumbwar import -`.",
        );
    };
    let line = |it: &&Identity| match it.title.as_ref().filter(|title| **title != it.name) {
        Some(title) => format!("  {} ({title})", it.name),
        None => format!("  {}", it.name),
    };
    let step = format!(
        "Add --problem {}, or put the problem's name or link in its path or in a comment.",
        text::quoted(&best.name)
    );
    Diagnostic::at(file, "cannot tell which problem it solves. The likely ones are:", step)
        .with_evidence(likely.iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// Those whose inputs it names come first, then those named like it, then the most recently changed.
fn likely_problems<'a>(file: &Path, known: &'a [Identity]) -> Vec<&'a Identity> {
    let source = crate::lang::Source::read(file).unwrap_or_default();
    let words: Vec<&str> = text::identifiers(&source).collect();
    let whole = std::path::absolute(file).unwrap_or_default();
    let names = [whole.file_stem(), whole.parent().and_then(Path::file_name)];
    let alike: Vec<&Identity> =
        names.iter().flatten().flat_map(|name| nearest(&name.to_string_lossy(), known)).collect();
    let rank = |identity: &&Identity| {
        let declared =
            Problem::in_folder(&identity.dir).ok().and_then(|it| it.spec.declaration.clone());
        let inputs = declared.map(|it| it.inputs).unwrap_or_default();
        let names_all = inputs.iter().all(|input| words.contains(&input.name.as_str()));
        // Long names say more than an `n`.
        let letters = if names_all { inputs.iter().map(|input| input.name.len()).sum() } else { 0 };
        let likeness =
            alike.iter().rev().position(|it| it.dir == identity.dir).map_or(0, |at| 8 + at);
        std::cmp::Reverse((
            letters + likeness,
            identity.dir.metadata().and_then(|it| it.modified()).ok(),
        ))
    };
    let mut all: Vec<&Identity> = known.iter().collect();
    all.sort_by_cached_key(rank);
    all.truncate(MOST_LISTED);
    all
}
