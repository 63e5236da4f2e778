//! problem.yaml.

use super::yaml::{Constants, Node};
use super::{Remarks, entries};
use crate::model::{Diagnostic, Limits, MIB};
use crate::workspace::document::Document;
use crate::workspace::spec::Timing;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const FILE: &str = "problem.yaml";
pub const OTHER_JUDGE: &str = "Judge this package with problemtools or BAPCtools.";

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url \
    license rights_owner embargo_until limits validation validator_flags scoring grading keywords \
    languages libraries allow_file_writing constants";
const LIMIT_KEYS: &str = "time_limit time_resolution time_multipliers time_multiplier \
    time_safety_margin memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes";

pub struct Metadata {
    pub is_legacy: bool,
    pub is_interactive: bool,
    /// Each is a file or a folder. With none, the default validator applies.
    pub validators: Vec<PathBuf>,
    /// They come before any group's.
    pub validator_flags: Node,
    /// Its time is a stand-in, for `timing` to settle.
    pub limits: Limits,
    pub time_limit: Option<f64>,
    /// As yet with no runs.
    pub timing: Timing,
    pub validation_time: Duration,
    pub constants: Constants,
}

fn load(dir: &Path) -> Result<Node> {
    Node::load(&Document::find(dir, FILE).unwrap_or(dir.join(FILE)), &Constants::default())
}

/// In English, or else in the first language given.
pub fn title(dir: &Path) -> Option<String> {
    let name = load(dir).ok()?.get("name");
    let first = name.entries().ok().and_then(|names| Some(names.into_iter().next()?.1));
    let mut candidates = [name.get("en"), name].into_iter().chain(first);
    candidates.find_map(|name| name.text().ok()?)
}

impl Metadata {
    pub(super) fn read(dir: &Path, remarks: &mut Remarks) -> Result<Self> {
        let root = load(dir)?;
        let (version, limits) = (root.get("problem_format_version"), root.get("limits"));
        remarks.warnings.extend(root.unknown_keys(KEYS)?);
        remarks.warnings.extend(limits.unknown_keys(LIMIT_KEYS)?);
        let is_legacy = match version.text()?.as_deref() {
            None | Some("legacy" | "legacy-icpc") => true,
            Some("2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft") => false,
            Some(other) => {
                let step = "The versions that can be judged are legacy and 2025-09.";
                remarks.refuse(version.error(format!("version {other} is not supported"), step));
                false
            }
        };

        let (mut is_custom, mut is_interactive) = (false, false);
        for node in [root.get("type"), root.get("validation")] {
            for word in node.words()?.unwrap_or_default() {
                match word.as_str() {
                    "pass-fail" | "default" => {}
                    "custom" => is_custom = true,
                    "interactive" => is_interactive = true,
                    other => {
                        let kind = if other == "score" { "scoring" } else { other };
                        let cause = format!("{kind} problems are not supported");
                        remarks.refuse(node.error(&cause, OTHER_JUDGE));
                    }
                }
            }
        }
        let mut validators = validators(dir)?;
        match &validators[..] {
            [] if (is_custom || is_interactive) && remarks.refusal.is_none() => {
                let folder =
                    dir.join(if is_legacy { "output_validators" } else { "output_validator" });
                bail!(Diagnostic::at(
                    &folder,
                    format!("there is no validator here, though {FILE} calls for one"),
                    "Put its source there."
                ));
            }
            [first, ..] if is_legacy && !is_custom && !is_interactive => {
                let step = format!("To use it, add `validation: custom` to {FILE}.");
                remarks.warn(first, "this validator is not used", step);
                validators.clear();
            }
            [_, second, ..] if is_interactive => remarks.refuse(Diagnostic::at(
                second,
                "a second interactive validator is not supported",
                "Keep only one.",
            )),
            _ => {}
        }

        let number = |key, default| limits.get(key).positive().map(|it| it.unwrap_or(default));
        let mebibytes = |key, default| number(key, default).map(|size| (size * MIB as f64) as u64);
        let multiplier = limits.get("time_multipliers").get("ac_to_time_limit").positive()?;
        Ok(Self {
            is_legacy,
            is_interactive,
            validators,
            validator_flags: root.get("validator_flags"),
            limits: Limits {
                time: Duration::from_secs(10),
                memory: mebibytes("memory", 2048.0)?,
                output: mebibytes("output", 8.0)?,
            },
            time_limit: limits.get("time_limit").positive()?,
            timing: Timing {
                multiplier: multiplier
                    .unwrap_or(number("time_multiplier", if is_legacy { 5.0 } else { 2.0 })?),
                resolution: number("time_resolution", 1.0)?,
                runs: Vec::new(),
            },
            validation_time: Duration::from_secs_f64(number("validation_time", 60.0)?),
            constants: constants(&root.get("constants"))?,
        })
    }
}

/// Packages mix the two versions' folder names, so both are looked for.
fn validators(dir: &Path) -> Result<Vec<PathBuf>> {
    let single = dir.join("output_validator");
    Ok(match &entries(&single)?[..] {
        [] => entries(&dir.join("output_validators"))?
            .into_iter()
            .filter(|(name, _)| !super::programs::is_document(name))
            .map(|(_, path)| path)
            .collect(),
        [(_, only)] if only.is_dir() => vec![only.clone()],
        _ => vec![single],
    })
}

/// A constant is one value, or a map of spellings of which `value` is the plain one.
fn constants(map: &Node) -> Result<Constants> {
    let mut constants = Vec::new();
    for (name, node) in map.entries()? {
        let spellings = if node.is_map() { node.entries()? } else { vec![("value".into(), node)] };
        for (spelling, value) in spellings {
            let value = value.text()?.unwrap_or_default();
            if spelling == "value" {
                constants.push((format!("{{{{{name}}}}}"), value.clone()));
            }
            constants.push((format!("{{{{{name}.{spelling}}}}}"), value));
        }
    }
    Ok(Constants(constants))
}
