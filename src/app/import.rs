//! `import`: problems and cases from files, from a paste, from their site or from the browser.

mod download;

use super::{Context, brief};
use crate::import::download::Wanted;
use crate::import::{Contents, Draft, Importer, Listener, Target};
use crate::model::import::ImportReport;
use crate::model::{Diagnostic, Event};
use crate::text::{self, count};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// More problems than this are counted, and get no line each.
const MOST_LISTED: usize = 10;

pub enum Source {
    /// A file, a folder or a problem's address.
    Path(PathBuf),
    /// What was read from stdin.
    Pasted(Vec<u8>),
}

pub struct Request {
    pub sources: Vec<Source>,
    /// The folder of problems, or one problem's folder.
    pub into: PathBuf,
    /// The one problem to create or add to.
    pub name: Option<String>,
    /// Each top folder of test data is a problem.
    pub split: bool,
    /// Problems that are there already get the limits that they lack.
    pub update: bool,
    /// Each folder is a repository, whose problems are downloaded if they lack cases.
    pub download: bool,
    /// List what is otherwise only counted.
    pub verbose: bool,
}

pub fn import(request: &Request, context: &Context) -> Result<ImportReport> {
    let importer =
        Importer { target: &request.into, split: request.split, cancel: &context.cancel };
    let mut report = ImportReport { into: request.into.clone(), ..ImportReport::default() };
    // The drafts point into a zip's unpacked files, which last as long as its contents do.
    let mut all: Vec<Contents> = Vec::new();
    let (mut drafts, mut skipped, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    let mut downloads = Vec::new();
    for source in &request.sources {
        let (path, mut contents) = match source {
            Source::Path(path) if Wanted::is_address(&path.to_string_lossy()) => {
                downloads.push(download::Download::at(&path.to_string_lossy())?);
                continue;
            }
            Source::Path(path) if request.download => {
                downloads.extend(download::lacking(path, request, &mut report, context)?);
                report.surveyed = Some(path.clone());
                continue;
            }
            Source::Path(path) => (path.as_path(), importer.read(path)?),
            Source::Pasted(bytes) => (Path::new("-"), Importer::read_document(None, &bytes[..])?),
        };
        warnings.extend(contents.warnings.iter().map(|it| Diagnostic::at(path, it, "")));
        for problem in contents.problems.drain(..) {
            problem.map_or_else(|why| skipped.push(why), |draft| drafts.push(draft));
        }
        report.repository = report.repository.or(contents.has_solutions.then(|| path.to_owned()));
        all.push(contents);
    }
    context.warn_of_all(std::mem::take(&mut warnings), request.verbose);
    let has_nothing_to_do = request.download && downloads.is_empty() && drafts.is_empty();
    report.has_downloads = !downloads.is_empty();
    if report.has_downloads {
        skipped.extend(download::fetch(&downloads, request, &mut report, context)?);
    }
    if let ([], [], [only]) = (&drafts[..], &report.installed[..], &skipped[..]) {
        bail!(only.clone().or_step("Correct it, or choose another source."));
    }

    let mut target = Target::open(&request.into, request.name.as_deref(), &drafts)?;
    target.updates = request.update;
    let is_listed = request.verbose || drafts.len() <= MOST_LISTED;
    for draft in drafts {
        warnings.extend(install(&mut target, draft, is_listed, &mut report, context)?);
    }
    context.warn_of_all(warnings, request.verbose);
    report.skipped = skipped.len();
    warn_of_skipped(skipped, report.skipped_noun(), request.verbose, context);
    if report.installed.is_empty() && !report.has_failures && !has_nothing_to_do {
        bail!("nothing was imported");
    }
    if let Some(only) = report.only_folder() {
        let home = only.parent().and_then(Path::parent).unwrap_or(Path::new(""));
        let solutions = home.join("solutions").join(only.file_name().unwrap_or_default());
        report.missing_solutions = Some(solutions).filter(|folder| !folder.is_dir());
    }
    Ok(report)
}

/// Receives problems from Competitive Companion until Ctrl-C or, with `once`, for one contest.
pub fn listen(
    into: &Path,
    port: Option<u16>,
    once: bool,
    context: &Context,
) -> Result<ImportReport> {
    Target::open(into, None, &[])?;
    let mut listener = Listener::bind(port)?;
    context.note(format!(
        "Listening on {}\nOpen a problem and click Competitive Companion's button. Ctrl-C stops.",
        listener.address
    ));
    let mut has_imported = false;
    loop {
        let (delivery, mut report) = (listener.next(&context.cancel)?, ImportReport::default());
        match delivery.draft {
            // Opened afresh, since the user works in the folder between problems.
            Ok(draft) => {
                let mut target = Target::open(into, None, &[])?;
                context.warn_of_all(install(&mut target, draft, true, &mut report, context)?, true);
            }
            Err(why) => context.warn(Diagnostic { place: format!("skipped {}", why.place), ..why }),
        }
        has_imported |= !report.installed.is_empty();
        if once && delivery.ends_batch {
            return Ok(ImportReport { has_failures: !has_imported, ..ImportReport::default() });
        }
    }
}

/// Writes one problem, and returns its warnings. A failure is reported, so that the rest can go on.
fn install(
    target: &mut Target,
    draft: Draft,
    is_listed: bool,
    report: &mut ImportReport,
    context: &Context,
) -> Result<Vec<Diagnostic>> {
    let origin = draft.origin.clone();
    match target.install(draft, &context.cancel) {
        Ok(installed) => {
            // Each member of a group has a copy of the same page.
            let is_news = || {
                installed.is_changed
                    || report.installed.iter().all(|it| it.folder != installed.folder)
            };
            if is_listed && is_news() {
                context.emit(Event::Imported(&installed));
            }
            let warnings =
                installed.warnings.iter().map(|it| Diagnostic::at(&origin, it, "")).collect();
            report.installed.push(installed);
            Ok(warnings)
        }
        Err(error) => {
            context.cancel.check()?;
            context.error(error.into());
            report.has_failures = true;
            Ok(Vec::new())
        }
    }
}

/// Each cause once, the commonest first, since hundreds of pages can have the same one.
fn warn_of_skipped(mut skipped: Vec<Diagnostic>, noun: &str, verbose: bool, context: &Context) {
    skipped.sort_by(|a, b| a.cause.cmp(&b.cause));
    let mut groups: Vec<_> = skipped.chunk_by(|a, b| a.cause == b.cause).collect();
    groups.sort_by_key(|alike| std::cmp::Reverse(alike.len()));
    let warning = |alike: &[Diagnostic]| {
        let places: Vec<String> = alike.iter().map(|why| text::escape(&why.place)).collect();
        let cause = format!("skipped {}: {}", count(alike.len(), noun), alike[0].cause);
        Diagnostic::new(cause, &alike[0].step).with_evidence(brief::names(&places, verbose))
    };
    context.warn_of_all(groups.into_iter().map(warning).collect(), verbose);
}
