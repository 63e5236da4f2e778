//! Problems from a repository as it is: what the survey finds, with cases from wherever they are.
//! Nothing is written in the repository. What is read from its pages is kept in the cache.

use super::keep::downloads_folder;
use crate::build::{BUILDS, Cache};
use crate::import::download::Wanted;
use crate::import::install_found;
use crate::judge::digest::{THIS_BUILD, content_key};
use crate::lang::Declared;
use crate::model::board::CaseSource;
use crate::model::{Diagnostic, Key, Mode};
use crate::sandbox::Cancel;
use crate::workspace::repository::Catalog;
use crate::workspace::survey::{Discovered, Survey};
use crate::workspace::{Identity, Problem, Settings};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// The problem's folder within its cache entry.
const FOLDER: &str = "problem";

pub struct Gathering {
    /// The folder that was surveyed: the one given, unless its thumbwar.toml names another.
    pub root: PathBuf,
    pub settings: Settings,
    pub survey: Survey,
    /// The problems in `cases/`.
    pub known: Vec<Identity>,
    downloads: Vec<Identity>,
    download_catalog: Catalog,
}

#[derive(Default)]
pub struct Gathered {
    /// It has cases, or failing that, limits. Its solutions are all that the repository has.
    pub problem: Option<(Problem, CaseSource)>,
    /// Why the files beside the solutions gave no cases.
    pub refusal: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Gathering {
    /// Problems come from `cases/` in `root`, and from `cases/` in the current folder.
    pub fn of(root: &Path) -> Result<Self> {
        Self::with_cases(root, Path::new("cases"))
    }

    /// The same, with `cases` in place of the current folder's.
    pub fn with_cases(root: &Path, cases: &Path) -> Result<Self> {
        if !root.is_dir() {
            let cause =
                if root.exists() { "it is not a folder" } else { "there is no such folder" };
            bail!(Diagnostic::at(root, cause, "Give the folder that holds the solutions."));
        }
        let here = cases.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let has_own = |name: &str| root.join(name).exists();
        let settings =
            Settings::load(if has_own("thumbwar.toml") || has_own("cases") { root } else { here })?;
        let mut known = problems_in(&root.join("cases"));
        if root.join("cases").canonicalize().ok() != cases.canonicalize().ok() {
            let further = problems_in(cases);
            let is_new = |it: &Identity| known.iter().all(|own| own.name != it.name);
            known.extend(further.into_iter().filter(is_new).collect::<Vec<_>>());
        }
        let root = settings
            .solutions
            .clone()
            .filter(|_| has_own("thumbwar.toml"))
            .unwrap_or_else(|| root.to_owned());
        let survey = Survey::of(&root, &settings, &known)?;
        let downloads = problems_in(&downloads_folder());
        Ok(Self {
            root,
            settings,
            survey,
            known,
            download_catalog: Catalog::new(&downloads),
            downloads,
        })
    }

    /// What to ask a site for, if the problem can be downloaded.
    pub fn wanted(&self, found: &Discovered) -> Option<Wanted> {
        let solutions = found.solutions(&self.settings);
        let sources = || solutions.iter().filter_map(|solution| solution.source.as_ref().ok());
        // Nothing could be judged on its cases; SQL is the usual reason.
        sources().next()?;
        // Only a problem of no known site goes by the form of its sources.
        let telling = sources().filter(|_| found.site.is_none());
        let mut modes =
            telling.filter_map(|it| it.mode(&it.text().ok()?, &Declared::default()).ok());
        Wanted::of(found, modes.find(|&mode| mode == Mode::Function))
    }

    /// Loads one of the survey's problems from the first place that has cases for it: `cases/`, the
    /// files beside its solutions, or an earlier download.
    pub fn load(&self, found: &Discovered, cache: &Cache, cancel: &Cancel) -> Result<Gathered> {
        let mut gathered = Gathered::default();
        for source in [CaseSource::Cases, CaseSource::Beside, CaseSource::Download] {
            let identity = match source {
                CaseSource::Cases => found.known.map(|index| self.known[index].clone()),
                CaseSource::Download => {
                    found.find_in(&self.download_catalog).map(|it| self.downloads[it].clone())
                }
                CaseSource::Beside => {
                    let (folder, refusal) = read_beside(found, cache, cancel)?;
                    gathered.refusal = refusal;
                    folder.map(|folder| {
                        let identity = Identity::of_folder(&folder);
                        let name = crate::import::folder_name(
                            identity.title.as_ref().unwrap_or(&found.name),
                        );
                        Identity { name, ..identity }
                    })
                }
            };
            let Some(identity) = identity else { continue };
            let problem = found.load(identity, &self.settings, &mut gathered.warnings)?;
            if !problem.cases.is_empty() {
                return Ok(Gathered {
                    problem: Some((problem, source)),
                    refusal: None,
                    ..gathered
                });
            }
            let lacks_inputs = |(first, _): &(Problem, _)| {
                first.spec.declaration.is_none() && first.jury.generator.is_none()
            };
            if gathered.problem.as_ref().is_none_or(lacks_inputs) {
                gathered.problem = Some((problem, source));
            }
        }
        gathered.warnings.extend(found.copied_example.clone());
        gathered.refusal = found.copied_example.clone().or(gathered.refusal);
        Ok(gathered)
    }
}

/// What to add to a message that points into the cache's copy of a page or a download, where an
/// edit would not last.
pub fn advice_on_copy(message: &str) -> Option<&'static str> {
    let mut parts = message.split(['/', '\\', ':', ' ', '\n']).skip_while(|part| *part != BUILDS);
    let is_copy =
        parts.nth(2) == Some(FOLDER) || message.contains(&*downloads_folder().to_string_lossy());
    is_copy.then_some("That folder is only a copy in the cache. Run `thumbwar import DIR --download` on your solutions' folder, and edit what it writes in cases/.")
}

fn problems_in(cases: &Path) -> Vec<Identity> {
    let mut all = Identity::all_in(cases);
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

/// The problem folder that its pages and example files make, or why they make none.
fn read_beside(
    found: &Discovered,
    cache: &Cache,
    cancel: &Cancel,
) -> Result<(Option<PathBuf>, Option<Diagnostic>)> {
    let examples = found.examples.iter().flat_map(|(input, answer)| [input, answer]);
    let files: Vec<Option<Key>> =
        found.pages.iter().chain(examples).map(|it| content_key(it, cache)).collect();
    if files.is_empty() {
        return Ok((None, None));
    }
    let key = Key::of(("beside", *THIS_BUILD, files, (&found.id, &found.title, found.url())));
    if let Some(refusal) = cache.load(key) {
        return Ok((None, refusal));
    }
    if let Some(entry) = cache.entry(key) {
        return Ok((Some(entry.join(FOLDER)), None));
    }
    let staged = cache.stage()?;
    let refusal = install_found(found, &staged.path().join(FOLDER), cancel)?;
    if !staged.path().join(FOLDER).exists() {
        cache.store(key, &refusal);
        return Ok((None, refusal));
    }
    Ok((Some(cache.publish(staged, key)?.join(FOLDER)), None))
}
