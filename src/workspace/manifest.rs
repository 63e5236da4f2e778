//! problem.toml.

use super::document::{Document, Loose};
use super::inputs::{self, InputKeys};
use super::select::NamePattern;
use super::settings::Settings;
use super::{Problem, Solution};
use crate::check::{Comparison, Method, Protocol, Tolerance};
use crate::lang::Source;
use crate::model::{Expectation, Mode};
use crate::text;
use anyhow::Result;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use toml::Spanned;

pub const FILE: &str = "problem.toml";

type Name = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    title: Option<String>,
    url: Option<String>,
    #[serde(default)]
    aliases: Vec<String>,
    time_limit: Option<Loose>,
    memory_limit: Option<Loose>,
    output_limit: Option<Loose>,
    reference: Option<Name>,
    returns: Option<Name>,
    #[serde(default)]
    input: Vec<Spanned<InputKeys>>,
    #[serde(default)]
    compare: Method,
    tolerance: Option<Loose>,
    #[serde(default)]
    ignore_case: bool,
    checker: Option<Name>,
    interactor: Option<Name>,
    #[serde(default)]
    protocol: Protocol,
    generator: Option<Name>,
    validator: Option<Name>,
    explain: Option<Name>,
    #[serde(default)]
    expect: BTreeMap<Name, Loose>,
    #[serde(default)]
    mode: BTreeMap<Name, Mode>,
}

pub struct Manifest {
    document: Document,
    keys: Keys,
}

impl Manifest {
    pub fn find(dir: &Path) -> Result<Option<Self>> {
        let parsed = Document::find(dir, FILE).map(|path| Document::parse(&path)).transpose()?;
        Ok(parsed.map(|(document, keys)| Self { document, keys }))
    }

    /// Sets what the problem is known by.
    pub fn identify(&self, problem: &mut Problem) {
        problem.title = self.keys.title.as_deref().map(text::nfc);
        problem.url = self.keys.url.clone();
        problem.aliases = self.keys.aliases.clone();
    }

    /// Sets how the problem is judged.
    pub fn configure(&self, problem: &mut Problem, settings: &Settings) -> Result<()> {
        let (document, keys) = (&self.document, &self.keys);
        problem.limits = document
            .limits(problem.limits, [&keys.time_limit, &keys.memory_limit, &keys.output_limit])?;
        problem.declaration = inputs::declaration(&keys.input, document)?;
        problem.returns =
            keys.returns.as_ref().map(|name| inputs::declared_type(name, document)).transpose()?;
        let tolerance = keys.tolerance.as_ref().map(|bound| match number(bound.get_ref()) {
            _ if keys.compare == Method::Unordered && keys.returns.is_none() => Err(document
                .error(
                    bound.span(),
                    "unordered lines cannot have a tolerance\nDeclare `returns`, or use a checker.",
                )),
            Some(value) if (0.0..f64::INFINITY).contains(&value) => Ok(Tolerance::of(value)),
            _ => Err(document.error(
                bound.span(),
                "the tolerance is not a number from 0 up\nWrite it like 1e-6.",
            )),
        });
        problem.comparison = Comparison {
            method: keys.compare,
            tolerance: tolerance.transpose()?,
            ignore_case: keys.ignore_case,
        };
        problem.protocol = keys.protocol;

        let dir = problem.dir.clone();
        let helper = |name: &Option<Name>| {
            name.as_ref().map(|name| self.helper(name, &dir, settings)).transpose()
        };
        problem.checkers = helper(&keys.checker)?.into_iter().collect();
        problem.interactor = helper(&keys.interactor)?;
        problem.generator = helper(&keys.generator)?;
        problem.validator = helper(&keys.validator)?;
        problem.explain = helper(&keys.explain)?;
        Ok(())
    }

    fn helper(&self, name: &Name, dir: &Path, settings: &Settings) -> Result<Source> {
        let path = dir.join(name.get_ref());
        let fault = |message: String| self.document.error(name.span(), &message);
        if !path.is_file() {
            return Err(fault(format!(
                "{} does not exist\nPut the program there, or remove this line.",
                path.display()
            )));
        }
        let language = settings.languages.of(&path);
        let unknown = || {
            fault(format!(
                "{name} is in no known language\nSee `thumbwar doctor` for those that are."
            ))
        };
        Ok(Source::new(path.clone(), language.ok_or_else(unknown)?))
    }

    /// Applies `[expect]` and `[mode]`, and returns a warning for each key that names no solution.
    pub fn apply(&self, solutions: &mut [Solution]) -> Result<Vec<String>> {
        let mut unused = Vec::new();
        let mut each_named = |name: &Name, change: &dyn Fn(&mut Solution)| {
            let pattern = NamePattern::new(name.get_ref());
            if solutions
                .iter_mut()
                .filter(|solution| pattern.names(&solution.name))
                .map(change)
                .count()
                == 0
            {
                let hint = hint(name.get_ref(), solutions);
                unused.push(
                    self.document
                        .error(name.span(), &format!("no solution is named {name}\n{hint}"))
                        .to_string(),
                );
            }
        };
        for (name, value) in in_file_order(&self.keys.expect) {
            let expected = value.get_ref().as_str().and_then(Expectation::parse).ok_or_else(|| {
                let step = "Write a line like \"greedy.rs\" = \"WA\", with AC, WA, TLE, MLE, OLE, RE, CE or FAIL.";
                self.document.error(name.span(), &format!("this is not a quoted name and a verdict\n{step}"))
            })?;
            each_named(name, &|solution| solution.expected = expected.clone());
        }
        for (name, &mode) in in_file_order(&self.keys.mode) {
            each_named(name, &|solution| solution.mode = Some(mode));
        }
        Ok(unused)
    }

    /// The solution that `reference` names; an error, if it names none or several.
    pub fn reference(&self, solutions: &[Solution]) -> Result<Option<Solution>> {
        let Some(name) = &self.keys.reference else { return Ok(None) };
        let pattern = NamePattern::new(name.get_ref());
        let exact = solutions.iter().find(|solution| solution.name == *name.get_ref());
        let named: Vec<_> =
            solutions.iter().filter(|solution| pattern.names(&solution.name)).collect();
        let fault = match (exact, &named[..]) {
            (Some(only), _) | (None, &[only]) => return Ok(Some(only.clone())),
            (None, []) => format!(
                "the reference {name} is not among the solutions\n{}",
                hint(name.get_ref(), solutions)
            ),
            (None, _) => format!(
                "several solutions are named {name}\nGive the whole name, like {}.",
                named[0].name
            ),
        };
        Err(self.document.error(name.span(), &fault))
    }
}

/// With or without quotes.
fn number(written: &toml::Value) -> Option<f64> {
    written.as_str().map_or_else(|| written.to_string(), str::to_owned).trim().parse().ok()
}

/// So that a later line refines an earlier glob.
fn in_file_order<T>(table: &BTreeMap<Name, T>) -> Vec<(&Name, &T)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}

fn hint(name: &str, solutions: &[Solution]) -> String {
    let nearest = text::nearest(name, solutions.iter().map(|solution| solution.name.as_str()));
    nearest.map_or("Add that file, or remove this line.".into(), |nearest| {
        format!("Did you mean {nearest}?")
    })
}
