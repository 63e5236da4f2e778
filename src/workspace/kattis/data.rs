//! `data/`: the cases, and what their groups say about running and checking them.

use super::metadata::{Metadata, OTHER_JUDGE};
use super::yaml::Node;
use super::{Remarks, entries, files_under, flags};
use crate::model::Diagnostic;
use crate::workspace::pairing::Pair;
use crate::workspace::spec::Setup;
use crate::workspace::{Case, cases};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const GROUPS: [&str; 2] = ["sample", "secret"];
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const KEYS: &str = "output_validator_flags output_validator_args input_validator_flags \
    input_validator_args args on_reject grading grader_flags accept_score reject_score range \
    max_score score_aggregation require_pass static_validation_score static_validator_args \
    input_visualizer_args output_visualizer_args full_feedback hint description";
/// With these, a group's verdict is not that of its failing cases.
const LENIENT_GRADING: [&str; 4] =
    ["custom", "always_accept", "accept_if_any_accepted", "ignore_sample"];

#[derive(Default)]
pub struct Data {
    pub cases: Vec<Case>,
    /// That of `data/secret`.
    pub general: Setup,
}

struct GroupWalk<'a> {
    metadata: &'a Metadata,
    remarks: &'a mut Remarks,
    data: Data,
}

pub fn read(package: &Path, metadata: &Metadata, remarks: &mut Remarks) -> Result<Data> {
    let dir = package.join("data");
    let mut walk = GroupWalk { metadata, remarks, data: Data::default() };
    let mut top = Setup::default();
    walk.set_flags(&mut top, Vec::new(), &metadata.validator_flags)?;
    let top = walk.of_group(&top, &dir)?;
    walk.data.general = top.clone();
    let strays = entries(package)?.into_iter().filter(|(name, _)| name.ends_with(".in"));
    for (name, path) in strays.chain(entries(&dir)?) {
        if GROUPS.contains(&name.as_str()) {
            walk.group(&name, &path, &top)?;
        } else if path.is_dir() || name.ends_with(".in") {
            walk.remarks.warnings.push(Diagnostic::at(
                path.display(),
                "this is not judged",
                "Only the cases in data/sample and data/secret are.",
            ));
        }
    }
    Ok(walk.data)
}

impl GroupWalk<'_> {
    fn group(&mut self, group: &str, dir: &Path, inherited: &Setup) -> Result<()> {
        let setup = self.of_group(inherited, dir)?;
        if group == "secret" {
            self.data.general = setup.clone();
        }
        // Cases and subgroups take their turns together, by name.
        let mut members: BTreeMap<String, (Pair<PathBuf>, Option<PathBuf>)> = BTreeMap::new();
        for (file, path) in entries(dir)? {
            let (stem, extension) = file.rsplit_once('.').unwrap_or((&file, ""));
            let (is_dir, extension) = (path.is_dir(), extension.to_ascii_lowercase());
            let key = match extension.as_str() {
                "files" if is_dir => continue,
                _ if is_dir => &file,
                "in" | "ans" => stem,
                _ => continue,
            };
            let pair =
                Pair { name: format!("{group}/{key}"), inputs: Vec::new(), answers: Vec::new() };
            let (pair, subgroup) = members.entry(key.to_owned()).or_insert((pair, None));
            match extension.as_str() {
                _ if is_dir => *subgroup = Some(path),
                "in" => pair.inputs.push(path),
                _ => pair.answers.push(path),
            }
        }
        for (pair, subgroup) in members.into_values() {
            let name = pair.name.clone();
            if let Some(file) = pair.inputs.iter().chain(&pair.answers).next() {
                let mut own = setup.clone();
                if !self.metadata.is_legacy {
                    self.refine(&mut own, &file.with_extension("yaml"))?;
                    own.files = files_under(&file.with_extension("files"))?;
                }
                let output = file.with_extension("out");
                if pair.answers.is_empty() && output.exists() {
                    self.remarks.warnings.push(Diagnostic::at(
                        output.display(),
                        "in a package, this is never the answer",
                        "If it is meant to be, rename it to end in .ans.",
                    ));
                }
                self.data.cases.push(Case { setup: Some(Arc::new(own)), ..cases::case(pair)? });
            }
            if let Some(subgroup) = subgroup {
                self.group(&name, &subgroup, &setup)?;
            }
        }
        Ok(())
    }

    fn of_group(&mut self, inherited: &Setup, dir: &Path) -> Result<Setup> {
        let mut setup = inherited.clone();
        GROUP_FILES.iter().try_for_each(|file| self.refine(&mut setup, &dir.join(file)))?;
        Ok(setup)
    }

    /// Each key that the file has replaces the inherited one.
    fn refine(&mut self, setup: &mut Setup, file: &Path) -> Result<()> {
        let keys = Node::load(file, &self.metadata.constants)?;
        self.remarks.warnings.extend(keys.unknown_keys(KEYS)?);
        for node in [keys.get("output_validator_flags"), keys.get("output_validator_args")] {
            if let Some(flags) = node.words()? {
                self.set_flags(setup, flags, &node)?;
            }
        }
        if let Some(args) = keys.get("args").words()? {
            setup.args = args;
        }
        for node in [keys.get("grading"), keys.get("grader_flags")] {
            let words = node.words()?.unwrap_or_default();
            if let Some(word) = words.iter().find(|word| LENIENT_GRADING.contains(&word.as_str())) {
                self.remarks
                    .refuse(node.error(format!("`{word}` grading is not supported"), OTHER_JUDGE));
            }
        }
        Ok(())
    }

    fn set_flags(&mut self, setup: &mut Setup, flags: Vec<String>, place: &Node) -> Result<()> {
        let metadata = self.metadata;
        setup.checker_args =
            [metadata.validator_flags.words()?.unwrap_or_default(), flags].concat();
        if metadata.validators.is_empty() {
            match flags::comparison(&setup.checker_args, metadata.is_legacy) {
                Ok(comparison) => setup.comparison = comparison,
                Err(why) => self.remarks.refuse(place.error(why.cause, why.step)),
            }
        }
        Ok(())
    }
}
