//! Whether a text is a valid input, by the declaration and by the problem's `validator`.

use crate::build::Program;
use crate::check::Protocol;
use crate::judge::Trial;
use crate::sandbox::Exit;
use crate::text;
use crate::workspace::Text;
use anyhow::{Result, bail};

/// How a Kattis validator accepts.
const KATTIS_VALID: Exit = Exit::Code(42);

pub struct Validator<'a> {
    trial: &'a Trial<'a>,
    /// With its path.
    program: Option<(String, Program)>,
}

impl<'a> Validator<'a> {
    pub fn new(trial: &'a Trial<'a>) -> Result<Self> {
        let build = |source: &crate::lang::Source| {
            anyhow::Ok((source.path.display().to_string(), trial.judge.build_helper(source)?))
        };
        Ok(Self { trial, program: trial.problem.validator.as_ref().map(build).transpose()? })
    }

    /// Fails unless `input` is valid.
    pub fn require(&self, input: &Text) -> Result<()> {
        let Some(objection) = self.objection(input)? else { return Ok(()) };
        let manifest = self.trial.problem.dir.join("problem.toml");
        bail!("{objection}\nCorrect the input, or what {} allows.", manifest.display())
    }

    /// What is wrong with `input`, if anything.
    pub fn objection(&self, input: &Text) -> Result<Option<String>> {
        if let Some(declaration) = &self.trial.problem.declaration
            && let Err(error) = declaration.read(&input.read()?)
        {
            return Ok(Some(error.in_file(input)));
        }
        self.program_objection(input)
    }

    /// For an input that is known to satisfy the declaration.
    pub(super) fn program_objection(&self, input: &Text) -> Result<Option<String>> {
        let Some((path, program)) = &self.program else { return Ok(None) };
        let (execution, stdout) = self.trial.helper(program, &[], input)?;
        if execution.stopped.is_some() {
            bail!(
                "{path}: the validator {}\nIt must read an input and exit, with 0 if that is valid.",
                execution.ending()
            );
        }
        let is_kattis = self.trial.problem.protocol == Protocol::Kattis;
        if execution.succeeded() || (is_kattis && execution.exit == KATTIS_VALID) {
            return Ok(None);
        }
        let said =
            [&execution.stderr, &stdout].into_iter().find_map(|said| said.trim().lines().last());
        let why =
            said.map_or_else(|| format!("it {}", execution.ending()), |line| text::cut(line, 200));
        Ok(Some(format!("{input}: {path} rejects it: {why}")))
    }
}
