//! What `run`, `add`, `stress` and `bench` share: they work on one problem, with new inputs.

use super::{Context, Options};
use crate::import::leetcode;
use crate::judge::{Judge, Panel, Trial};
use crate::model::Diagnostic;
use crate::stress::Inputs;
use crate::text::{self, Text};
use crate::value::Entry;
use crate::workspace::{Problem, Query};
use anyhow::{Result, bail};
use std::path::PathBuf;

pub struct Subject {
    /// The problem's folder or name, or a solution's file.
    pub problem: PathBuf,
    /// In place of the reference that problem.toml names.
    pub reference: Option<String>,
    pub options: Options,
}

impl Subject {
    /// The problem may have no cases or solutions yet.
    pub(super) fn open(&self, context: &Context) -> Result<(Problem, Judge)> {
        self.open_for(false, context)
    }

    /// `will_save` is as in [`Query`].
    pub(super) fn open_for(&self, will_save: bool, context: &Context) -> Result<(Problem, Judge)> {
        let query = Query {
            will_save,
            paths: vec![self.problem.clone()],
            reference: self.reference.clone(),
            ..Query::default()
        };
        let mut workspace = self.options.load(query, &[], true, context)?;
        let count = workspace.problems.len() + workspace.broken.len();
        if let Some(first) = workspace.problems.first().filter(|_| count > 1) {
            let count = text::count(count, "problem");
            bail!(Diagnostic::at(
                &self.problem,
                format!("this holds {count}"),
                format!("Name one, such as {}.", first.dir().display())
            ));
        }
        let judge = self.options.make_judge(&workspace, context)?;
        Ok((workspace.problems.remove(0), judge))
    }
}

pub fn require_solutions(problem: &Problem) -> Result<()> {
    let dir = problem.dir();
    if problem.solutions.is_empty() {
        let folder = match dir.parent().filter(|_| !dir.ends_with("cases")) {
            Some(cases) => cases.with_file_name("solutions").join(&problem.identity.name),
            None => dir.with_file_name("solutions"),
        };
        bail!(Diagnostic::at(
            dir,
            "it has no solutions",
            format!("Add a source file to {}/, or pass --solutions DIR.", text::slashed(&folder))
        ));
    }
    Ok(())
}

/// Fails unless one of the chosen solutions was built. The reference alone is not enough.
pub fn require_entrants(panel: &Panel) -> Result<()> {
    let chosen = &panel.trial.problem.solutions;
    if !panel
        .entrants
        .iter()
        .any(|entrant| chosen.iter().any(|it| it.is_same_file(entrant.solution)))
    {
        bail!(Diagnostic::new(
            "no solution could be run",
            "Correct one, or see `thumbwar doctor` for the toolchains."
        ));
    }
    Ok(())
}

/// The problem's source of inputs, with a warning about any bounds that it had to guess.
pub fn inputs<'a>(trial: &'a Trial<'a>, context: &Context) -> Result<Inputs<'a>> {
    let inputs = Inputs::new(trial)?;
    if !inputs.assumed.is_empty() {
        let cause =
            "some bounds are missing, so inputs may break the problem's rules. These are assumed:";
        let warning =
            Diagnostic::at(trial.problem.manifest(), cause, "Add the real ones to [[input]].");
        context.warn(warning.with_evidence(inputs.assumed.join("\n")));
    }
    Ok(inputs)
}

/// The problem's own account of an input, if it has an explainer. A broken one is only a warning.
pub fn explanation(trial: &Trial, input: &str, context: &Context) -> Option<String> {
    let explainer = trial.judge.build_jury_program(trial.problem.jury.explainer.as_ref()?);
    let explained = explainer.and_then(|it| trial.explain(&it, &Text::Inline(input.into())));
    if let (Err(error), false) = (&explained, context.cancel.is_cancelled()) {
        context.warn(text::head(&format!("{error:#}"), 1000).into());
    }
    explained.ok()
}

/// What the user typed, as the text of a case. On LeetCode's problems it may be as on the page.
pub fn case_text(typed: &str, problem: &Problem, context: &Context) -> String {
    let as_on_page = match &problem.spec.entry {
        Entry::Sought(outline) => leetcode::case_lines(typed, &outline.parameters),
        _ => None,
    };
    as_on_page.unwrap_or_else(|| with_line_breaks(typed, problem, context))
}

/// Shells pass `\n` on as two characters. It is a line break only where the declaration shows that
/// it must be, since a backslash may also be data.
fn with_line_breaks(input: &str, problem: &Problem, context: &Context) -> String {
    if input.contains("\\n") && input.lines().count() == 1 {
        let broken = input.replace("\\n", "\n");
        match &problem.spec.declaration {
            Some(declared) if declared.read(input).is_err() && declared.read(&broken).is_ok() => {
                return broken;
            }
            Some(_) => {}
            None => context.warn(Diagnostic::new(
                "the input keeps \\n as a backslash and an n",
                "For several lines, pass --input once for each.",
            )),
        }
    }
    input.to_owned()
}
