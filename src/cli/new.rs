use super::{Console, Status};
use crate::text;
use crate::workspace::{Query, Workspace, pairing, problem_path, store};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

const TEMPLATE: &str = include_str!("new/template.toml");

/// Make an empty problem
#[derive(clap::Args)]
#[command(after_help = "Example:
  thumbwar new two-sum
  thumbwar add two-sum --input '1 2' --expected 3")]
pub struct Args {
    /// The name of its folder
    name: String,
    /// The folder that holds the problems [default: the nearest cases/]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let name = text::nfc(args.name.trim_end_matches('/'));
    let name = name.strip_prefix("cases/").unwrap_or(&name);
    if !pairing::can_name_problem(name) {
        bail!("`{}` cannot name a problem\nUse a plain folder name, like two-sum.", args.name);
    }
    let cases = args.into.clone().unwrap_or_else(|| problem_path(Path::new("cases")));
    refuse_if_one_problem(&cases)?;
    let (dir, solutions) = (cases.join(name), cases.with_file_name("solutions").join(name));
    let manifest = format!("title = {}\n{TEMPLATE}", toml::Value::from(name));
    store::create(&[(dir.join("problem.toml"), manifest)])?;
    std::fs::create_dir_all(&solutions)
        .with_context(|| format!("{}: cannot make the folder", solutions.display()))?;

    let target = text::quoted(&if args.into.is_some() {
        dir.display().to_string()
    } else {
        name.to_owned()
    });
    let lines = [
        format!("Made {}. Next:", dir.join("problem.toml").display()),
        format!("  1. Put solutions in {}/", solutions.display()),
        format!("  2. Add a case:  thumbwar add {target} --input '1 2' --expected 3"),
        format!("  3. Judge them:  thumbwar judge {target}"),
    ];
    console.print(&lines.map(|line| text::escape(&line) + "\n").concat())?;
    Ok(Status::Ok)
}

/// A problem's folder beside loose cases would leave those belonging to no problem.
fn refuse_if_one_problem(cases: &Path) -> Result<()> {
    let Ok(workspace) = Workspace::load(&Query { paths: vec![cases.to_owned()], solutions: None })
    else {
        return Ok(());
    };
    if let [only] = &workspace.problems[..]
        && only.dir == workspace.cases_dir
        && (!only.cases.is_empty() || only.dir.join("problem.toml").exists())
    {
        bail!(
            "{}: this folder is one problem, so it cannot hold another\nMove its files into a folder of their own first, and its solutions likewise.",
            cases.display()
        );
    }
    Ok(())
}
