mod changed;
mod keys;
mod recall;
mod sources;
mod watch;

use super::output::Output;
use super::session::{self, Flags};
use super::{Console, Status};
use crate::judge::Plan;
use crate::model::report::{Report, Shard};
use crate::sandbox::Cancel;
use crate::text;
use crate::workspace::{Problem, Workspace, is_archive};
use anyhow::{Result, bail};
use std::path::PathBuf;

/// Run every solution on every case, and show which pass
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar judge cases/
  thumbwar judge number-typing --only greedy --watch
  thumbwar judge --changed origin/main --shard 2/4 --output shard-2.json
  thumbwar judge cases/ --solutions ../our-study --output report.html")]
pub struct Args {
    /// The cases folder, a problem, a case, or a Kattis package [default: cases/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    /// Only these cases: a name or a glob (repeatable)
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    cases: Vec<String>,
    /// Stop at the first failure that was not expected
    #[arg(long)]
    fail_fast: bool,
    /// Count UNCHECKED and SKIPPED as failures
    #[arg(long)]
    strict: bool,
    /// Keep running, and judge again whatever a saved file affects
    #[arg(short, long, conflicts_with = "shard")]
    watch: bool,
    /// Only the solutions and problems touched since this branch, tag or commit
    #[arg(long, value_name = "GIT_REF")]
    changed: Option<String>,
    /// Do only this share of the runs, like 2/4; `thumbwar merge` joins the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Show every case with its timings, and the files that match no problem
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    args.output.check()?;
    let archive = args.paths.iter().find(|path| is_archive(path));
    if let Some(archive) = archive.filter(|_| args.watch || args.changed.is_some()) {
        bail!(
            "{}: --watch and --changed cannot see into an archive\nUnpack it, and give the folder.",
            archive.display()
        );
    }
    if args.watch {
        return watch::run(args, console);
    }
    let workspace = load(args, console)?;
    let share = args.shard.map(|shard| shard.select(&workspace.problems));
    let wanted = |p: usize, s: usize, c: usize| share.as_ref().is_none_or(|share| share[p][s][c]);
    let report = judge(args, &workspace, &wanted, Cancel::on_interrupt()?, console)?;
    let report = Report::of_shard(report.problems, args.strict, args.shard);
    let status = args.output.judged(&report, args.verbose, console)?;
    if let Some(Shard { index, count }) = args.shard {
        console.note(&format!(
            "This is shard {index}/{count}. `thumbwar merge` joins the shards' JSON reports."
        ));
    }
    Ok(status)
}

fn load(args: &Args, console: &Console) -> Result<Workspace> {
    let mut workspace = args.flags.load(&args.paths, &args.cases, console)?;
    keep_judgeable(&mut workspace, args, console)?;
    if let Some(reference) = &args.changed {
        changed::keep(&mut workspace, reference)?;
        if workspace.problems.is_empty() {
            console.note(&format!("No solution or problem has changed since {reference}."));
        }
    }
    Ok(workspace)
}

fn judge(
    args: &Args,
    workspace: &Workspace,
    wanted: &(dyn Fn(usize, usize, usize) -> bool + Sync),
    cancel: Cancel,
    console: &Console,
) -> Result<Report> {
    let judge = args.flags.judge(workspace, cancel, console)?;
    let on_event = &session::progress(console);
    let plan = Plan { fail_fast: args.fail_fast, strict: args.strict, wanted, on_event };
    judge.judge(&workspace.problems, &plan)
}

/// Says what cannot be judged and leaves it out. If that is everything, it is an error.
fn keep_judgeable(workspace: &mut Workspace, args: &Args, console: &Console) -> Result<()> {
    let solutions = workspace.solutions_dir.display();
    if let [first, ..] = &workspace.unmatched[..] {
        let files = text::count(workspace.unmatched.len(), "source file");
        let listed: Vec<String> =
            workspace.unmatched.iter().map(|path| path.display().to_string()).collect();
        let detail = if args.verbose {
            listed.join("\n")
        } else {
            format!("The first is {}; --verbose lists them.", first.display())
        };
        console.warn(&format!("{files} in {solutions} matched no problem\n{detail}"));
    }
    let (mut gaps, mut unsolved) = (Vec::new(), Vec::new());
    for problem in &workspace.problems {
        let dir = problem.dir.display();
        if problem.cases.is_empty() {
            gaps.push(format!(
                "{dir}: there are no cases\nAdd a pair of files there, like 1.in and 1.out."
            ));
        } else if problem.solutions.is_empty() {
            let own = if problem.dir == workspace.cases_dir {
                String::new()
            } else {
                format!("/{}", problem.name)
            };
            unsolved.push(format!("{dir}: there are no solutions in {solutions}\nAdd a source file to {solutions}{own}/."));
        }
    }
    if unsolved.len() > 1 && !args.verbose {
        // Folders such as `small/` and `large/` pass for problems.
        let is_bare = |problem: &Problem| {
            problem.solutions.is_empty() && !Problem::is_configured(&problem.dir)
        };
        let groups = match workspace.problems.iter().all(is_bare) {
            true => " If they are all one problem, add an empty problem.toml beside them.",
            false => "",
        };
        unsolved = vec![format!(
            "{} have no solutions in {solutions}\nEach needs a folder of its name there; --verbose lists them.{groups}",
            text::count(unsolved.len(), "problem")
        )];
    }
    let has_untested_solutions = workspace
        .problems
        .iter()
        .any(|problem| problem.cases.is_empty() && !problem.solutions.is_empty());
    gaps.extend(unsolved);
    workspace.problems.retain(|problem| !problem.cases.is_empty() && !problem.solutions.is_empty());
    if workspace.problems.is_empty() || (args.strict && has_untested_solutions) {
        bail!("{}", gaps.join("\n"));
    }
    gaps.iter().for_each(|gap| console.warn(gap));
    Ok(())
}
