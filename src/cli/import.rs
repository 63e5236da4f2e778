use super::Console;
use super::input;
use super::output::Output;
use super::paths;
use crate::app::import::{self, Request, Source};
use crate::model::{Diagnostic, Outcome, Status};
use crate::text;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Bring in problems and cases from their site, a repository, a paste, test data or the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar import https://leetcode.com/problems/two-sum/
  thumbwar import ../our-repo --download   every problem in it that has no cases yet
  thumbwar import ../our-repo              every BaekjoonHub page and cph file in it
  thumbwar import - --name carpet          paste a whole page or its table, then Ctrl-D
  thumbwar import data.zip --name frogs    test data, such as 1.in and 1.out
  thumbwar import --listen                 then click Competitive Companion's button")]
pub struct Args {
    /// A Programmers or LeetCode address, a page, table, .prob file, zip, folder or repository; `-` reads stdin
    #[arg(value_name = "SOURCE", required_unless_present = "listen", conflicts_with = "listen")]
    sources: Vec<PathBuf>,
    /// The folder of problems to import into, or one problem's folder
    #[arg(long, value_name = "DIR", default_value = "cases", value_parser = paths::one())]
    into: PathBuf,
    /// The problem to create or add to [default: from the title or the file's name]
    #[arg(long, value_name = "NAME", value_parser = problem_name, conflicts_with_all = ["listen", "split"])]
    name: Option<String>,
    /// Make each folder of the test data a problem of its own
    #[arg(long, conflicts_with = "listen")]
    split: bool,
    /// Add the page's limits to problems imported earlier, and keep what you wrote
    #[arg(long, conflicts_with = "listen")]
    update: bool,
    /// Download from Programmers and LeetCode each problem of the repository that has no cases
    #[arg(long, conflicts_with_all = ["listen", "split", "name"])]
    download: bool,
    /// List every problem, and every file that was skipped
    #[arg(short, long)]
    verbose: bool,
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

fn problem_name(name: &str) -> Result<String, Diagnostic> {
    match crate::workspace::pairing::can_name_problem(name) {
        true => Ok(text::nfc(name)),
        false => {
            Err(format!("use a plain folder name, such as `{}`", crate::import::folder_name(name))
                .into())
        }
    }
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let mut sources = Vec::new();
    for path in paths::all(args.sources) {
        if path != Path::new("-") {
            sources.push(Source::Path(path));
        } else if !sources.iter().any(|source| matches!(source, Source::Pasted(_))) {
            sources.push(Source::Pasted(input::stdin(
                "Paste the whole page, or its example table, then press Enter and Ctrl-D.",
                console,
            )?));
        }
    }
    let request = Request {
        sources,
        into: args.into,
        name: args.name,
        split: args.split,
        update: args.update,
        download: args.download,
        verbose: args.verbose,
    };
    let report = console.with_progress(None, |context| match args.listen {
        true => import::listen(&request.into, args.port, args.once, context),
        false => import::import(&request, context),
    })?;
    Output::default().emit(&Outcome::Import(report), console)
}
