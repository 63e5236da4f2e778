//! `new`: an empty problem.

use crate::model::Diagnostic;
use crate::sandbox::Cancel;
use crate::text;
use crate::workspace::{Query, Workspace, pairing, problem_path, store};
use anyhow::{Context, Result, bail};
use std::path::Path;

const TEMPLATE: &str = include_str!("template.toml");

/// `into` is the folder of problems; by default, the nearest `cases/`.
pub fn new(typed: &str, into: Option<&Path>) -> Result<Vec<String>> {
    let name = text::slashed(typed.trim_end_matches(std::path::is_separator).as_ref());
    let name = name.strip_prefix("cases/").unwrap_or(&name);
    if !pairing::can_name_problem(name) {
        bail!(Diagnostic::new(
            format!("`{typed}` cannot name a problem"),
            "Use a plain folder name, like two-sum."
        ));
    }
    let cases = into.map_or_else(|| problem_path(Path::new("cases")), Path::to_owned);
    refuse_if_one_problem(&cases)?;
    let (dir, solutions) = (cases.join(name), cases.with_file_name("solutions").join(name));
    let manifest = format!("title = {}\n{TEMPLATE}", toml::Value::from(name));
    store::create(&[(dir.join("problem.toml"), manifest)])?;
    std::fs::create_dir_all(&solutions)
        .with_context(|| format!("{}: cannot make the folder", solutions.display()))?;

    let target = if into.is_some() { text::quoted(&dir) } else { text::quoted(name) };
    Ok(vec![
        format!("Made {}. Next:", text::slashed(&dir.join("problem.toml"))),
        format!("  1. Put solutions in {}/", text::slashed(&solutions)),
        format!("  2. Add a case:  thumbwar add {target} --input '1 2' --expected 3"),
        format!("  3. Judge them:  thumbwar judge {target}"),
    ])
}

/// A problem's folder beside loose cases would leave those belonging to no problem.
fn refuse_if_one_problem(cases: &Path) -> Result<()> {
    let Ok(workspace) = Workspace::load(
        &Query { paths: vec![cases.to_owned()], ..Query::default() },
        &Cancel::default(),
    ) else {
        return Ok(());
    };
    if let [only] = &workspace.problems[..]
        && only.dir() == workspace.cases_dir
        && (!only.cases.is_empty() || only.manifest().exists())
    {
        bail!(Diagnostic::at(
            cases,
            "this folder is one problem, so it cannot hold another",
            "Move its files into a folder of their own first, and its solutions likewise."
        ));
    }
    Ok(())
}
