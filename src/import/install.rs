//! Choosing each draft's folder, and writing what that folder lacks.

use super::draft::{Draft, folder_name};
use super::existing::{Changes, Existing};
use super::{stage, update};
use crate::model::Diagnostic;
use crate::model::import::Installed;
use crate::sandbox::Cancel;
use crate::text::count;
use crate::workspace::naming::Link;
use crate::workspace::pairing::is_side_folder;
use crate::workspace::{Identity, Problem, Settings};
use anyhow::{Result, bail};
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Target {
    /// The folder of problems.
    cases: PathBuf,
    /// The one folder that the user chose for everything.
    chosen: Option<PathBuf>,
    /// Each with its link, which every draft is compared with.
    problems: Vec<(Identity, Option<Link>)>,
    /// Loaded when a folder is first found to be there already.
    settings: OnceCell<Settings>,
    /// Problems that are there already get the limits that they lack.
    pub updates: bool,
}

impl Target {
    /// `into` is a folder of problems, or the folder of one. It need not exist yet.
    pub fn open(into: &Path, name: Option<&str>, drafts: &[Draft]) -> Result<Self> {
        if into.exists() && !into.is_dir() {
            bail!(Diagnostic::at(
                into,
                "it is not a folder",
                "Give --into the folder that holds the problems."
            ));
        }
        let problems = Identity::all_in(into);
        let is_problem = Problem::is_configured(into)
            || Problem::has_loose_cases(into)
            || problems.iter().any(|problem| is_side_folder(&problem.name))
            || (into.parent().is_some_and(|parent| parent.ends_with("cases"))
                && !into.ends_with("cases"));
        let (problems, settings) = (problems.into_iter().map(with_link).collect(), OnceCell::new());
        let mut target =
            Self { cases: into.to_owned(), chosen: None, problems, settings, updates: false };
        target.chosen = match name {
            Some(_) if is_problem => bail!(Diagnostic::at(
                into,
                "this is one problem's folder, so it cannot hold another",
                "Leave --name out, or give --into a folder of problems."
            )),
            Some(name) => Some(target.folder(name)),
            None => is_problem.then(|| into.to_owned()),
        };
        let distinct: BTreeSet<_> = drafts
            .iter()
            .map(|draft| (&draft.name, link(&draft.url).map(|link| link.id), fragment(&draft.url)))
            .collect();
        if let Some(folder) = target.chosen.as_ref().filter(|_| distinct.len() > 1) {
            bail!(Diagnostic::at(
                folder,
                format!(
                    "this folder takes one problem, but the source has {}",
                    count(distinct.len(), "problem")
                ),
                "Import one at a time, or into a folder of problems with no --name."
            ));
        }
        Ok(target)
    }

    pub fn install(&mut self, mut draft: Draft, cancel: &Cancel) -> Result<Installed> {
        let folder = self.folder_for(&draft)?;
        let (is_new, is_configured) = (!folder.exists(), Problem::is_configured(&folder));
        if self.updates || !is_configured {
            draft = draft.with_limits();
        }
        let mut gained_limits = false;
        let plan = if is_new {
            Changes::for_new(&draft)
        } else {
            let existing = self.existing(&folder)?;
            if let Some(limits) = draft.limits.as_ref().filter(|_| self.updates && is_configured) {
                match update::add_limits(&existing.problem, limits) {
                    Ok(is_changed) => gained_limits = is_changed,
                    Err(why) => draft.warnings.push(why.to_string()),
                }
            }
            existing.plan(&draft)?
        };
        stage::create(&folder, &plan.files, cancel)?;
        if !plan.files.is_empty() {
            self.problems.retain(|(problem, _)| is_new || problem.dir != folder);
            self.problems.push(with_link(Identity::of_folder(&folder)));
        }

        let is_changed = !plan.files.is_empty() || gained_limits;
        let mut warnings = [draft.warnings, plan.report.warnings].concat();
        let unanswered = draft.cases.iter().filter(|case| case.answer.is_none()).count();
        if unanswered > 0 && plan.report.added > 0 {
            warnings.push(format!(
                "no answer for {}; `thumbwar add {} --fill` writes the reference's",
                count(unanswered, "case"),
                folder.display()
            ));
        }
        Ok(Installed { folder, is_new, is_changed, gained_limits, warnings, ..plan.report })
    }

    fn existing(&self, folder: &Path) -> Result<Existing> {
        let settings = match self.settings.get() {
            Some(settings) => settings,
            None => Problem::settings_above(folder).map(|it| self.settings.get_or_init(|| it))?,
        };
        Existing::read(folder, settings)
    }

    fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.problems.iter().map(|(problem, _)| problem)
    }

    /// The folder of this name, however the file system composes it.
    fn folder(&self, name: &str) -> PathBuf {
        let found = self.identities().find(|problem| problem.name == name);
        found.map_or_else(|| self.cases.join(name), |problem| problem.dir.clone())
    }

    /// The folder of the same link, or else of the same title, or else the first name that is free.
    fn folder_for(&self, draft: &Draft) -> Result<PathBuf> {
        let own = link(&draft.url);
        let is_another = |problem: &Identity| {
            links_elsewhere(problem, draft) || is_titled_otherwise(problem, draft)
        };
        if let Some(folder) = &self.chosen {
            if links_elsewhere(&Identity::of_folder(folder), draft) {
                bail!(Diagnostic::at(
                    folder,
                    format!("its problem.toml links to another problem than {} does", draft.origin),
                    "Import under another --name, or into a folder of problems."
                ));
            }
            return Ok(folder.clone());
        }
        let linked = self.problems.iter().filter(|(_, link)| own.is_some() && *link == own);
        let by_link = linked.map(|(problem, _)| problem).find(|problem| !is_another(problem));
        let by_title = || {
            let mut alike = self.identities().filter(|problem| problem.title == draft.title);
            alike.find(|problem| {
                draft.title.is_some() && !draft.name_is_vague && !is_another(problem)
            })
        };
        if let Some(problem) = by_link.or_else(by_title) {
            return Ok(problem.dir.clone());
        }

        let with_id = own.iter().map(|link| folder_name(&link.id)).filter(|id| id.len() <= 20);
        let suffixes = with_id.chain((2..).map(|number: u32| number.to_string()));
        let names = suffixes.map(|suffix| format!("{}-{suffix}", draft.name));
        let fits = |folder: &PathBuf| match folder.symlink_metadata() {
            Err(_) => true,
            Ok(_) if !folder.is_dir() || is_another(&Identity::of_folder(folder)) => false,
            Ok(_) => {
                !draft.name_is_vague
                    || self.existing(folder).is_ok_and(|existing| existing.overlaps(draft))
            }
        };
        let mut folders =
            std::iter::once(draft.name.clone()).chain(names).map(|name| self.folder(&name));
        Ok(folders.find(fits).unwrap_or_default())
    }
}

/// Where one of them has no link, the ids among their aliases are compared.
fn links_elsewhere(problem: &Identity, draft: &Draft) -> bool {
    let differ = |a: Option<&str>, b: Option<&str>| a.zip(b).is_some_and(|(a, b)| a != b);
    let id = |aliases: &[String]| aliases.iter().find(|it| it.parse::<u64>().is_ok()).cloned();
    match link(&problem.url).zip(link(&draft.url)) {
        Some((theirs, own)) => {
            theirs != own || differ(fragment(&problem.url), fragment(&draft.url))
        }
        None => differ(id(&problem.aliases).as_deref(), id(&draft.aliases).as_deref()),
    }
}

/// Only titles tell apart the problems of a page that has several.
fn is_titled_otherwise(problem: &Identity, draft: &Draft) -> bool {
    let (Some(theirs), Some(own)) = (&problem.title, &draft.title) else { return false };
    let mut names = [theirs].into_iter().chain(&problem.aliases);
    draft.link_is_vague
        && problem.url.is_some()
        && !names.any(|it| folder_name(it) == folder_name(own))
}

fn with_link(problem: Identity) -> (Identity, Option<Link>) {
    let link = link(&problem.url);
    (problem, link)
}

/// What follows the `#`, which tells the problems of one page apart.
fn fragment(url: &Option<String>) -> Option<&str> {
    Some(url.as_deref()?.split_once('#')?.1).filter(|fragment| !fragment.is_empty())
}

fn link(url: &Option<String>) -> Option<Link> {
    url.as_deref().and_then(Link::parse)
}
