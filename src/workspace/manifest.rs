//! problem.toml.

mod outline;

use super::case::Setup;
use super::document::{Document, Loose, unquoted};
use super::inputs::{self, InputToml};
use super::problem::MANIFEST;
use super::select::{NamePattern, find_reference, nearest_name};
use super::settings::Settings;
use super::spec::{Jury, Spec};
use super::{Case, Solution};
use crate::check::{Comparison, Doubt, Method, Protocol, Tolerance};
use crate::lang::{NamedFiles, Source};
use crate::model::{Diagnostic, Expectation, Limits, Mode, Site};
use crate::value::{Declaration, Entry};
use anyhow::Result;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;
use toml::Spanned;

/// LeetCode shows five decimals.
const LEETCODE_TOLERANCE: Tolerance = Tolerance::of(1e-5);
const MISSING_FILE: &str = "Add that file, or remove this line.";

type Name = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ProblemToml {
    /// The names are read by `Identity`.
    title: Option<String>,
    url: Option<String>,
    aliases: Vec<String>,
    time_limit: Option<Loose>,
    memory_limit: Option<Loose>,
    output_limit: Option<Loose>,
    reference: Option<Name>,
    entry: Option<Name>,
    class: Option<Name>,
    changes: Option<NonZeroUsize>,
    parameters: Option<Spanned<Vec<String>>>,
    prefix: Option<Spanned<bool>>,
    unsupported: Option<Spanned<String>>,
    unchecked: Option<String>,
    unsure_order: bool,
    returns: Option<Name>,
    guessed_types: bool,
    guessed_layout: bool,
    quoted_strings: bool,
    input_file: Option<Name>,
    output_file: Option<Name>,
    input: Vec<Spanned<InputToml>>,
    unread: Vec<String>,
    compare: Method,
    tolerance: Option<Loose>,
    ignore_case: bool,
    checker: Option<Name>,
    interactor: Option<Name>,
    protocol: Protocol,
    generator: Option<Name>,
    validator: Option<Name>,
    explain: Option<Name>,
    expect: BTreeMap<Name, Loose>,
    mode: BTreeMap<Name, Mode>,
}

pub struct Manifest {
    document: Document,
    keys: ProblemToml,
}

/// The `[[input]]` tables of a problem.toml that is not written yet.
pub fn declaration_in(text: &str) -> Result<Option<Declaration>> {
    let (document, keys): (_, ProblemToml) =
        Document::of_text(Path::new(MANIFEST), text.to_owned())?;
    Ok(inputs::declaration(&keys.input, &document)?)
}

impl Manifest {
    pub fn find(dir: &Path) -> Result<Option<Self>> {
        let parsed =
            Document::find(dir, MANIFEST).map(|path| Document::parse(&path)).transpose()?;
        Ok(parsed.map(|(document, keys)| Self { document, keys }))
    }

    pub fn spec(&self, settings: &Settings, cases: &[Case]) -> Result<Spec> {
        let (document, keys) = (&self.document, &self.keys);
        let comparison = Comparison {
            method: keys.compare,
            tolerance: self.tolerance()?,
            ignore_case: keys.ignore_case,
        };
        let doubt = Doubt { reason: keys.unchecked.clone(), is_order_unsure: keys.unsure_order };
        let site = keys.url.as_deref().and_then(Site::of_link).and_then(Site::rules);
        let site_time = site.and_then(|site| site.time_limit_ms).map(Duration::from_millis);
        let time =
            site_time.filter(|_| !settings.states_time_limit).unwrap_or(settings.limits.time);
        let limits = document.limits(
            Limits { time, ..settings.limits },
            [&keys.time_limit, &keys.memory_limit, &keys.output_limit],
        )?;
        let returns = keys.returns.as_ref().map(|name| inputs::declared_type(name, document));
        Ok(Spec {
            limits,
            is_time_exact: site_time == Some(limits.time),
            has_guessed_types: keys.guessed_types,
            has_guessed_layout: keys.guessed_layout,
            has_quoted_strings: keys.quoted_strings,
            input_file: self.file_name(&keys.input_file)?,
            output_file: self.file_name(&keys.output_file)?,
            entry: self.outlined(self.entry(cases)?, cases)?,
            declaration: inputs::declaration(&keys.input, document)?,
            unread: keys.unread.clone(),
            returns: returns.transpose()?,
            setup: Setup { comparison, doubt, ..Setup::default() },
            ..Spec::default()
        })
    }

    fn fault<T>(&self, value: &Spanned<T>, cause: impl Display, step: impl Display) -> Diagnostic {
        self.document.error(value.span(), Diagnostic::new(cause, step))
    }

    fn tolerance(&self) -> Result<Option<Tolerance>, Diagnostic> {
        let (keys, is_leetcode) = (&self.keys, self.is_from_leetcode());
        let Some(bound) = &keys.tolerance else {
            return Ok((is_leetcode && keys.compare != Method::Exact).then_some(LEETCODE_TOLERANCE));
        };
        if keys.compare == Method::Unordered && keys.returns.is_none() && !is_leetcode {
            let step = "Declare `returns`, or use a checker.";
            return Err(self.fault(bound, "unordered lines cannot have a tolerance", step));
        }
        match unquoted(bound).trim().parse() {
            Ok(value) if (0.0..f64::INFINITY).contains(&value) => Ok(Some(Tolerance::of(value))),
            _ => Err(self.fault(
                bound,
                "the tolerance is not a number from 0 up",
                "Write it like 1e-6.",
            )),
        }
    }

    fn file_name(&self, name: &Option<Name>) -> Result<Option<String>, Diagnostic> {
        let Some(name) = name else { return Ok(None) };
        if !NamedFiles::is_inside(name.get_ref()) {
            let step = "Give a name in the solution's working folder, like \"cow.in\".";
            return Err(self.fault(name, "this is not a plain file name", step));
        }
        Ok(Some(name.get_ref().clone()))
    }

    /// A class's methods are those that its cases call.
    fn entry(&self, cases: &[Case]) -> Result<Entry> {
        let ProblemToml { entry, class, changes, .. } = &self.keys;
        let Some(class) = class else {
            let name = entry.as_ref().map(|name| name.get_ref().as_str());
            return Ok(Entry::function(name, changes.map(|position| position.get() - 1)));
        };
        if entry.is_some() || changes.is_some() {
            let step = "Remove them, or this line.";
            return Err(self.fault(class, "a class takes no `entry` or `changes`", step).into());
        }
        let mut methods = BTreeSet::new();
        for case in cases {
            let calls =
                Entry::calls_in(&case.input.read()?).map_err(|why| why.placed(&case.input))?;
            methods.extend(calls.into_iter().skip(1).map(|(name, _)| name));
        }
        Ok(Entry::Object { class: class.get_ref().clone(), methods: methods.into_iter().collect() })
    }

    pub fn jury(&self, dir: &Path, settings: &Settings) -> Result<Jury, Diagnostic> {
        let keys = &self.keys;
        let program = |name: &Option<Name>| {
            name.as_ref().map(|name| self.program(name, dir, settings)).transpose()
        };
        Ok(Jury {
            protocol: keys.protocol,
            checkers: program(&keys.checker)?.into_iter().collect(),
            interactor: program(&keys.interactor)?,
            generator: program(&keys.generator)?,
            validator: program(&keys.validator)?,
            explainer: program(&keys.explain)?,
            ..Jury::default()
        })
    }

    fn program(&self, name: &Name, dir: &Path, settings: &Settings) -> Result<Source, Diagnostic> {
        let path = dir.join(name.get_ref());
        if !path.is_file() {
            let step = "Put the program there, or remove this line.";
            return Err(self.fault(name, format!("{} does not exist", path.display()), step));
        }
        let Some(language) = settings.languages.of(&path) else {
            let step = "See `thumbwar doctor` for those that are.";
            return Err(self.fault(name, format!("{name} is in no known language"), step));
        };
        Ok(Source::new(path, language))
    }

    /// Applies `[expect]` and `[mode]`, and returns a warning for each key that names no solution.
    pub fn apply(&self, solutions: &mut [Solution]) -> Result<Vec<Diagnostic>> {
        let mut unused = Vec::new();
        let mut each_named = |name: &Name, change: &dyn Fn(&mut Solution)| {
            let pattern = NamePattern::new(name.get_ref());
            let named = solutions.iter_mut().filter(|solution| pattern.names(&solution.name));
            if named.map(change).count() == 0 {
                let step = nearest_name(name.get_ref(), &*solutions).unwrap_or(MISSING_FILE.into());
                unused.push(self.fault(name, format!("no solution is named {name}"), step));
            }
        };
        for (name, value) in in_file_order(&self.keys.expect) {
            let expected = value.get_ref().as_str().and_then(Expectation::parse).ok_or_else(|| {
                let step = "Write a line like \"greedy.rs\" = \"WA\", with AC, WA, TLE, MLE, OLE, RE, CE or FAIL.";
                self.fault(name, "this is not a quoted name and a verdict", step)
            })?;
            each_named(name, &|solution| solution.expected = expected.clone());
        }
        for (name, &mode) in in_file_order(&self.keys.mode) {
            each_named(name, &|solution| solution.mode = Some(mode));
        }
        Ok(unused)
    }

    /// The solution that `reference` names, from the first of `trees` that has one.
    pub fn reference(&self, trees: [&[Solution]; 2]) -> Result<Option<Solution>, Diagnostic> {
        let find = |name: &Name| {
            let found = find_reference(name.get_ref(), trees);
            found.map_err(|why| self.document.error(name.span(), why.or_step(MISSING_FILE)))
        };
        self.keys.reference.as_ref().map(find).transpose()
    }
}

/// So that a later line refines an earlier glob.
fn in_file_order<T>(table: &BTreeMap<Name, T>) -> Vec<(&Name, &T)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}
