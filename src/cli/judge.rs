use super::output::Output;
use super::session::{self, Flags};
use super::{Console, Status};
use crate::judge::Plan;
use crate::model::Verdict;
use crate::model::report::Report;
use crate::report::table;
use crate::sandbox::Cancel;
use crate::text;
use crate::workspace::Workspace;
use anyhow::{Result, bail};
use std::path::PathBuf;

/// Run every solution on every case, and show which pass
#[derive(clap::Args)]
#[command(after_help = "Examples:
  thumbwar judge cases/
  thumbwar judge number-typing --only greedy --verbose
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
    /// Show every case with its timings, and the files that match no problem
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let mut workspace = args.flags.load(&args.paths, &args.cases, console)?;
    keep_judgeable(&mut workspace, args, console)?;
    let judge = args.flags.judge(&workspace, Cancel::on_interrupt()?, console)?;
    let progress = session::progress(console);
    let plan = Plan {
        fail_fast: args.fail_fast,
        strict: args.strict,
        wanted: &|_, _, _| true,
        on_event: &progress,
    };
    let report = judge.judge(&workspace.problems, &plan)?;
    drop(progress);
    args.output.emit(&report, &table::render(&report, console.width(), args.verbose), console)?;
    Ok(status(&report))
}

pub fn status(report: &Report) -> Status {
    let nothing_ran =
        report.solutions().all(|solution| solution.count(Verdict::Skipped) == solution.runs.len());
    match report.ok {
        _ if report.count(Verdict::Je) > 0
            || (nothing_ran && report.count(Verdict::Skipped) > 0) =>
        {
            Status::Error
        }
        true => Status::Ok,
        false => Status::Failed,
    }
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
        unsolved = vec![format!(
            "{} have no solutions in {solutions}\n--verbose lists them.",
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
