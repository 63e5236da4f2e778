//! What `run`, `add`, `stress` and `bench` do before they have a panel of solutions.

use crate::cli::Console;
use crate::cli::session::{self, Flags};
use crate::judge::{Judge, Trial};
use crate::model::Verdict;
use crate::stress::{Inputs, Panel};
use crate::text;
use crate::workspace::{Problem, Query, Selection, Text, Workspace};
use anyhow::{Result, anyhow, bail};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Subject {
    /// The problem's folder, or its name
    problem: PathBuf,
    /// Take the right answers from this solution [default: `reference` in problem.toml]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,
    #[command(flatten)]
    pub flags: Flags,
}

impl Subject {
    /// An archive is unpacked into a folder that does not outlast the command.
    pub fn require_folder(&self, problem: &Problem) -> Result<()> {
        if problem.package.is_some() && self.problem.is_file() {
            bail!(
                "{}: cases cannot be added to a file\nGive the package's folder, unpacking it if need be.",
                self.problem.display()
            );
        }
        Ok(())
    }

    pub fn open(&self, console: &Console) -> Result<(Problem, Judge)> {
        let (mut problem, judge) = self.flags.open_one(&self.problem, console)?;
        if let Some(name) = &self.reference {
            // It need not be among those that --only selects.
            let query = Query {
                paths: vec![self.problem.clone()],
                solutions: self.flags.solutions.clone(),
            };
            let mut problems = Workspace::load(&query)?.problems;
            let selection = Selection { solutions: vec![name.clone()], cases: Vec::new() };
            selection
                .apply(&mut problems)
                .map_err(|error| anyhow!(error.to_string().replace("--only", "--reference")))?;
            match &problems[0].solutions[..] {
                [first, _, ..] => bail!(
                    "--reference {name} matches several solutions\nGive one whole name, like {}.",
                    first.name
                ),
                only => problem.reference = only.first().cloned(),
            }
        }
        Ok((problem, judge))
    }
}

pub fn require_solutions(problem: &Problem) -> Result<()> {
    if problem.solutions.is_empty() {
        let folder = match problem.dir.parent().filter(|_| !problem.dir.ends_with("cases")) {
            Some(cases) => cases.with_file_name("solutions").join(&problem.name),
            None => problem.dir.with_file_name("solutions"),
        };
        bail!(
            "{}: it has no solutions\nAdd a source file to {}/, or pass --solutions DIR.",
            problem.dir.display(),
            folder.display()
        );
    }
    Ok(())
}

/// Builds the solutions, and warns of those that cannot take part.
pub fn panel<'a>(trial: &'a Trial<'a>, console: &Console) -> Result<Panel<'a>> {
    let panel = Panel::build(trial, &session::progress(console))?;
    for (solution, unbuilt) in &panel.unbuilt {
        let what =
            if unbuilt.verdict == Verdict::Skipped { "cannot run here" } else { "does not build" };
        let why: Vec<&str> = unbuilt.message.lines().take(12).collect();
        console.warn(&format!("{} {what}, and is left out\n{}", solution.name, why.join("\n")));
    }
    Ok(panel)
}

/// The problem's source of inputs, with a word about any bounds that it had to guess.
pub fn inputs<'a>(trial: &'a Trial<'a>, console: &Console) -> Result<Inputs<'a>> {
    let inputs = Inputs::new(trial)?;
    if !inputs.assumed.is_empty() {
        console.warn(&format!(
            "{}: some bounds are missing, so inputs may break the problem's rules\nAdd the real ones to [[input]]. Until then, these are assumed:\n{}",
            trial.problem.dir.join("problem.toml").display(),
            inputs.assumed.join("\n")
        ));
    }
    Ok(inputs)
}

/// The problem's own account of an input, if it has an explainer. A broken one is only a warning.
pub fn explanation(trial: &Trial, input: &str, console: &Console) -> Result<Option<String>> {
    let Some(source) = &trial.problem.explain else { return Ok(None) };
    let explained = trial
        .judge
        .build_helper(source)
        .and_then(|it| trial.explain(&it, &Text::Inline(input.into())));
    trial.judge.cancel.check()?;
    Ok(explained.map_err(|error| console.warn(text::head(&format!("{error:#}"), 1000))).ok())
}
