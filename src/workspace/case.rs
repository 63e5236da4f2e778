//! One input, and its answer if it has one.

use crate::check::{Comparison, Doubt};
use crate::text::Text;
use crate::value::{Declaration, Type, read_answer};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Hash)]
pub struct Case {
    pub name: Arc<str>,
    pub input: Text,
    pub answer: Option<Text>,
    /// The size of the input.
    pub bytes: u64,
    pub setup: Option<Arc<Setup>>,
}

/// How one case is run and checked.
#[derive(Clone, Debug, Default, Hash)]
pub struct Setup {
    pub comparison: Comparison,
    pub doubt: Doubt,
    /// Further arguments for the checker and for the solution.
    pub checker_args: Vec<String>,
    pub args: Vec<String>,
    /// Copied into the solution's working folder.
    pub files: BTreeMap<String, PathBuf>,
}

impl Case {
    /// An input that has no file and no answer.
    pub fn inline(name: &str, input: &str) -> Self {
        let (bytes, input) = (input.len() as u64, Text::Inline(input.into()));
        Self { name: name.into(), input, answer: None, bytes, setup: None }
    }

    /// The answer's file and the input's, where it has them.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.answer.iter().chain([&self.input]).filter_map(Text::path)
    }

    /// `manifest` is the file that makes the two declarations.
    pub fn validate(
        &self,
        inputs: Option<&Declaration>,
        returns: Option<&Type>,
        manifest: &Path,
    ) -> Result<()> {
        let step = |key: &str| format!("Correct the case, or {key} in {}.", manifest.display());
        if let Some(inputs) = inputs {
            let values = inputs.read_packed(&self.input.read()?);
            values.map_err(|error| error.in_file(&self.input).or_step(step("[[input]]")))?;
        }
        if let (Some(returns), Some(answer)) = (returns, &self.answer) {
            let value = read_answer(&answer.read()?, returns);
            value.map_err(|error| error.in_file(answer).or_step(step("`returns`")))?;
        }
        Ok(())
    }
}
