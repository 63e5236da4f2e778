//! `import URL` and `import DIR --download`. Each problem is written as soon as it arrives, so that
//! a second run goes on where the first was stopped.

use super::{Request, install};
use crate::app::gather::Gathering;
use crate::app::{Context, brief, keep};
use crate::build::Cache;
use crate::import::download::{Downloader, Failure, PASTE, Wanted};
use crate::import::{Draft, Target, folder_name};
use crate::model::board::CaseSource;
use crate::model::import::ImportReport;
use crate::model::{Diagnostic, Event, Stage};
use crate::sandbox::Cancelled;
use crate::text::{self, count};
use anyhow::Result;
use std::path::Path;

pub struct Download {
    /// The address that the user gave, or the problem's name in its repository.
    origin: String,
    wanted: Wanted,
    /// The title that a repository knows it by, if it is one of a repository's.
    filed_as: Option<String>,
}

impl Download {
    pub fn at(url: &str) -> Result<Self, Diagnostic> {
        Ok(Self { origin: url.to_owned(), wanted: Wanted::at(url)?, filed_as: None })
    }
}

/// The problems in `root` that have no cases yet. Those with a page beside them are imported from it.
pub fn lacking(
    root: &Path,
    request: &Request,
    report: &mut ImportReport,
    context: &Context,
) -> Result<Vec<Download>> {
    let (gathering, cache) = (Gathering::with_cases(root, &request.into)?, Cache::open_default()?);
    let (mut downloads, mut elsewhere, mut present) = (Vec::new(), Vec::new(), 0);
    for found in &gathering.survey.problems {
        context.cancel.check()?;
        let gathered = gathering.load(found, &cache, &context.cancel);
        let has_cases =
            gathered.map(|it| it.problem.filter(|(problem, _)| !problem.cases.is_empty()));
        match has_cases {
            Ok(Some((problem, CaseSource::Beside))) => {
                report.installed.push(keep::copy_into_cases(&problem, &request.into)?)
            }
            Ok(Some((_, CaseSource::Cases))) => present += 1,
            Err(error) => {
                context.cancel.check()?;
                context.warn(error.into());
            }
            Ok(_) => match gathering.wanted(found) {
                Some(wanted) => downloads.push(Download {
                    origin: found.name.clone(),
                    wanted,
                    filed_as: Some(found.title.clone().unwrap_or_default()),
                }),
                None => elsewhere.push(found.name.clone()),
            },
        }
    }
    if gathering.survey.problems.is_empty() {
        anyhow::bail!(Diagnostic::at(
            root,
            "found no solutions whose problem can be told",
            "Give a problem's address instead: thumbwar import URL"
        ));
    }
    if !elsewhere.is_empty() {
        let cause = format!(
            "{} cannot be downloaded, being from neither Programmers nor LeetCode as far as can be told",
            count(elsewhere.len(), "problem")
        );
        let names = brief::names(&elsewhere, request.verbose);
        context.warn(
            Diagnostic::new(cause, "Paste each one's whole page into `thumbwar import -`.")
                .with_evidence(names),
        );
    }
    let have = count(present + report.installed.len(), "problem");
    context.note(match downloads.len() {
        0 => format!("Nothing to download; there are cases for {have}."),
        _ => format!(
            "Downloading {}, one request a second. After Ctrl-C, the same command goes on.",
            count(downloads.len(), "problem")
        ),
    });
    Ok(downloads)
}

/// Returns why each problem that was not imported was not.
pub fn fetch(
    downloads: &[Download],
    request: &Request,
    report: &mut ImportReport,
    context: &Context,
) -> Result<Vec<Diagnostic>> {
    if let (Some(name), [_, _, ..]) = (&request.name, downloads) {
        let cause =
            format!("--name {name} takes one problem, and {} were asked for", downloads.len());
        anyhow::bail!(Diagnostic::new(cause, "Import one at a time, or leave --name out."));
    }
    let mut downloader = Downloader::new(&context.cancel, &context.events)?;
    let mut target = Target::open(&request.into, request.name.as_deref(), &[])?;
    target.updates = request.update;
    let (mut skipped, mut warnings, mut untried) = (Vec::new(), Vec::new(), 0);
    context.emit(Event::Stage(Stage::Downloading, downloads.len()));
    for Download { origin, wanted, filed_as } in downloads {
        if downloader.has_given_up(wanted) {
            untried += 1;
            continue;
        }
        match downloader.download(origin, wanted) {
            Ok(mut draft) => {
                // The repository's own title must lead to it again, however the site spells it.
                let is_new = |it: &String| !it.is_empty() && folder_name(it) != draft.name;
                let is_by_title = matches!(wanted, Wanted::ProgrammersTitle(_));
                draft.aliases.extend(filed_as.clone().filter(|it| is_by_title && is_new(it)));
                keep_copy(&draft, context);
                warnings.extend(install(&mut target, draft, true, report, context)?);
            }
            Err(Failure::Cancelled) => return Err(Cancelled.into()),
            Err(Failure::Unusable(why)) => skipped.push(Diagnostic::at(origin, why, "")),
            Err(Failure::Unavailable(why) | Failure::Unexpected(why))
                if !downloader.has_given_up(wanted) =>
            {
                skipped.push(Diagnostic::at(origin, why, PASTE));
            }
            Err(
                Failure::SiteDown(why)
                | Failure::NoAnswer(why)
                | Failure::Unavailable(why)
                | Failure::Unexpected(why),
            ) => {
                let step = format!(
                    "Run the same command again later; nothing is lost. Or paste it instead:\n{PASTE}"
                );
                context.error(Diagnostic::at(origin, text::head(&why, 500), step));
                report.has_failures = true;
            }
        }
        context.emit(Event::Steps(1));
    }
    context.warn_of_all(warnings, request.verbose);
    if untried > 0 {
        context.note(format!("Left for the next run: {}.", count(untried, "more problem")));
    }
    Ok(skipped)
}

/// Keeps a copy where `board` finds it from any folder. It is only a copy, so a failure is no loss.
fn keep_copy(draft: &Draft, context: &Context) {
    let folder = keep::downloads_folder();
    let install = || Target::open(&folder, None, &[])?.install(draft.clone(), &context.cancel);
    // An import keeps what a folder has, but here the newer download is the better one.
    if let Ok(earlier) = install()
        && !earlier.is_new
        && std::fs::remove_dir_all(earlier.folder).is_ok()
    {
        let _ = install();
    }
}
