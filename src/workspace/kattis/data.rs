//! `data/`: the cases, and what their groups say about running and checking them.

use super::metadata::OTHER_JUDGE;
use super::yaml::Node;
use super::{Package, entries, files_under, flags};
use crate::workspace::case::{Case, Setup};
use crate::workspace::cases;
use crate::workspace::pairing::Pair;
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

impl Package<'_> {
    /// The cases, and the setup of `data/secret`.
    pub(super) fn data(&mut self) -> Result<(Vec<Case>, Setup)> {
        let (dir, mut top) = (self.dir.join("data"), Setup::default());
        self.set_flags(&mut top, Vec::new(), &self.metadata.validator_flags.clone())?;
        let top = self.of_group(&top, &dir)?;
        let (mut cases, mut secret) = (Vec::new(), None);
        let strays = entries(self.dir)?.into_iter().filter(|(name, _)| name.ends_with(".in"));
        for (name, path) in strays.chain(entries(&dir)?) {
            if GROUPS.contains(&name.as_str()) {
                let setup = self.group(&name, &path, &top, &mut cases)?;
                secret = Some(setup).filter(|_| name == "secret").or(secret);
            } else if path.is_dir() || name.ends_with(".in") {
                let step = "Only the cases in data/sample and data/secret are.";
                self.remarks.warn(&path, "this is not judged", step);
            }
        }
        Ok((cases, secret.unwrap_or(top)))
    }

    /// Adds a group's cases, and gives its setup.
    fn group(
        &mut self,
        group: &str,
        dir: &Path,
        outer: &Setup,
        cases: &mut Vec<Case>,
    ) -> Result<Setup> {
        let setup = self.of_group(outer, dir)?;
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
                    let step = "If it is meant to be, rename it to end in .ans.";
                    self.remarks.warn(&output, "in a package, this is never the answer", step);
                }
                cases.push(Case { setup: Some(Arc::new(own)), ..cases::case(pair)? });
            }
            if let Some(subgroup) = subgroup {
                self.group(&name, &subgroup, &setup, cases)?;
            }
        }
        Ok(setup)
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
        let metadata = &self.metadata;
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
