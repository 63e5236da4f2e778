use super::{Console, Status};
use crate::import::{Draft, Installed, Listener, Reader, Skipped, Target};
use crate::sandbox::Cancel;
use crate::text::{self, count};
use anyhow::{Result, bail};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

/// Bring in problems and cases from BaekjoonHub, a pasted table, test data or the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar import ../our-repo              every BaekjoonHub page and cph file in it
  thumbwar import - --name carpet          paste an example table, then press Ctrl-D
  thumbwar import data.zip --name frogs    test data, such as 1.in and 1.out
  thumbwar import --listen                 then click Competitive Companion's button")]
pub struct Args {
    /// A README.md, table, .prob file, zip, folder or repository; `-` reads stdin
    #[arg(value_name = "SOURCE", required_unless_present = "listen", conflicts_with = "listen")]
    sources: Vec<PathBuf>,
    /// The folder of problems to import into, or one problem's folder
    #[arg(long, value_name = "DIR", default_value = "cases")]
    into: PathBuf,
    /// The problem to create or add to [default: from the title or the file's name]
    #[arg(long, value_name = "NAME", value_parser = problem_name, conflicts_with_all = ["listen", "split"])]
    name: Option<String>,
    /// Make each folder of the test data a problem of its own
    #[arg(long, conflicts_with = "listen")]
    split: bool,
    /// Receive problems from the Competitive Companion extension, until Ctrl-C
    #[arg(long)]
    listen: bool,
    /// The port to listen on; 0 picks any [default: a free one that the extension sends to]
    #[arg(long, conflicts_with = "sources")]
    port: Option<u16>,
    /// Stop listening after one problem or contest
    #[arg(long, conflicts_with = "sources")]
    once: bool,
}

fn problem_name(name: &str) -> Result<String, String> {
    match crate::workspace::pairing::can_name_problem(name) {
        true => Ok(text::nfc(name)),
        false => {
            Err(format!("use a plain folder name, such as `{}`", crate::import::folder_name(name)))
        }
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    // Read before Ctrl-C is caught, so that it still ends a wait for the paste.
    let mut pasted = None;
    if args.sources.iter().any(|source| source == Path::new("-")) {
        if io::stdin().is_terminal() {
            console.note("Paste the example table, then press Enter and Ctrl-D.");
        }
        pasted = Some(Reader::read_text("stdin", None, io::stdin().lock())?);
    }
    let cancel = Cancel::on_interrupt()?;
    if args.listen {
        return listen(args, console, &cancel);
    }
    let reader = Reader { target: &args.into, split: args.split, cancel: &cancel };
    let mut hauls = Vec::new();
    for source in &args.sources {
        let haul =
            if source == Path::new("-") { pasted.take() } else { Some(reader.read(source)?) };
        hauls.extend(haul.map(|haul| (source, haul)));
    }
    let (mut drafts, mut skipped) = (Vec::new(), Vec::new());
    for (source, haul) in &mut hauls {
        haul.warnings
            .iter()
            .for_each(|warning| console.warn(&format!("{}: {warning}", source.display())));
        for problem in haul.problems.drain(..) {
            problem.map_or_else(|skip| skipped.push(skip), |draft| drafts.push(draft));
        }
    }
    if let ([], [only]) = (&drafts[..], &skipped[..]) {
        let (cause, step) = only.reason.split_once("; use ").map_or(
            (only.reason.as_str(), "Correct it, or choose another source.".to_owned()),
            |(cause, step)| (cause, format!("Use {step}.")),
        );
        bail!("{}: {cause}\n{step}", only.origin);
    }

    let mut target = Target::open(&args.into, args.name.as_deref(), &drafts)?;
    let (mut installed, mut failed) = (Vec::new(), false);
    for draft in drafts {
        let outcome = install(&mut target, draft, &installed, console, &cancel)?;
        failed |= outcome.is_none();
        installed.extend(outcome);
    }
    list_skipped(&skipped, console);
    if installed.is_empty() {
        if !failed {
            bail!("nothing was imported");
        }
        return Ok(Status::Error);
    }
    let repository =
        hauls.iter().find(|(_, haul)| haul.has_solutions).map(|(source, _)| source.as_path());
    console.print(&summary(&installed, skipped.len(), &args.into, repository))?;
    Ok(if failed { Status::Error } else { Status::Ok })
}

fn listen(args: &Args, console: &Console, cancel: &Cancel) -> Result<Status> {
    Target::open(&args.into, None, &[])?;
    let mut listener = Listener::bind(args.port)?;
    console.note(&format!(
        "Listening on {}\nOpen a problem and click Competitive Companion's button. Ctrl-C stops.",
        listener.address
    ));
    let mut imported = false;
    loop {
        let delivery = listener.next(cancel)?;
        match delivery.draft {
            // Opened afresh, since the user works in the folder between problems.
            Ok(draft) => {
                imported |=
                    install(&mut Target::open(&args.into, None, &[])?, draft, &[], console, cancel)?
                        .is_some()
            }
            Err(Skipped { origin, reason }) => console.warn(&format!("skipped {origin}: {reason}")),
        }
        if args.once && delivery.ends_batch {
            return Ok(if imported { Status::Ok } else { Status::Error });
        }
    }
}

/// Writes one problem and says what happened. A failure is reported, so that the rest can go on.
fn install(
    target: &mut Target,
    draft: Draft,
    earlier: &[Installed],
    console: &Console,
    cancel: &Cancel,
) -> Result<Option<Installed>> {
    let origin = draft.origin.clone();
    let installed = match target.install(draft, cancel) {
        Ok(installed) => installed,
        Err(error) => {
            cancel.check()?;
            console.error(&error);
            return Ok(None);
        }
    };
    let Installed { added, present, .. } = installed;
    let (verb, detail) = match (installed.is_new, added) {
        (true, _) => ("created", count(added, "case")),
        (false, _) if !installed.is_changed => {
            ("unchanged", format!("{} already there", count(present, "case")))
        }
        (false, _) => {
            ("updated", format!("{} added, {present} already there", count(added, "case")))
        }
    };
    let folder = text::escape(&installed.folder.display().to_string());
    // Each member of a group has a copy of the same page.
    if installed.is_changed || earlier.iter().all(|other| other.folder != installed.folder) {
        console.print(&format!("{verb:<9} {folder} · {detail}\n"))?;
    }
    installed.warnings.iter().for_each(|warning| console.warn(&format!("{origin}: {warning}")));
    Ok(Some(installed))
}

/// Each reason once, since a repository can have hundreds of pages with the same one.
fn list_skipped(skipped: &[Skipped], console: &Console) {
    let mut sorted: Vec<&Skipped> = skipped.iter().collect();
    sorted.sort_by_key(|skip| &skip.reason);
    for alike in sorted.chunk_by(|a, b| a.reason == b.reason) {
        let origins: Vec<String> = alike.iter().map(|skip| text::escape(&skip.origin)).collect();
        console.warn(&format!(
            "skipped {}: {}\n{}",
            count(alike.len(), "file"),
            alike[0].reason,
            origins.join("\n")
        ));
    }
}

fn summary(
    installed: &[Installed],
    skipped: usize,
    into: &Path,
    repository: Option<&Path>,
) -> String {
    let mut folders: Vec<&Path> = installed.iter().map(|each| each.folder.as_path()).collect();
    folders.sort();
    folders.dedup();
    let mut summary = String::from("\n");
    if folders.len() + skipped > 1 {
        let added = count(installed.iter().map(|each| each.added).sum(), "new case");
        let skipped = if skipped > 0 {
            format!("; {} skipped", count(skipped, "file"))
        } else {
            String::new()
        };
        summary += &format!("{}, {added}{skipped}.\n", count(folders.len(), "problem"));
    }
    let judged = if let [only] = folders[..] { only } else { into };
    let next = match (repository, &folders[..]) {
        (Some(repository), _) => {
            format!(
                "thumbwar judge {} --solutions {}",
                text::quoted(&judged.to_string_lossy()),
                text::quoted(&repository.to_string_lossy())
            )
        }
        (None, [only]) => {
            let home = only.parent().and_then(Path::parent).unwrap_or(Path::new(""));
            let solutions = home.join("solutions").join(only.file_name().unwrap_or_default());
            let command = format!("thumbwar judge {}", text::quoted(&judged.to_string_lossy()));
            if solutions.is_dir() {
                command
            } else {
                format!("put solutions in {}/, then run {command}", solutions.display())
            }
        }
        (None, _) => format!("thumbwar judge {}", text::quoted(&judged.to_string_lossy())),
    };
    summary + "Next: " + &text::escape(&next) + "\n"
}
