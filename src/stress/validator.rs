//! Whether a text is a valid input, by the declaration and by the problem's `validator`.

use crate::check::Protocol;
use crate::judge::{JuryProgram, Trial};
use crate::model::Diagnostic;
use crate::sandbox::Exit;
use crate::text::{self, Text};
use anyhow::{Result, bail};

/// How a Kattis validator accepts.
const KATTIS_VALID: Exit = Exit::Code(42);

pub struct Validator<'a> {
    trial: &'a Trial<'a>,
    program: Option<JuryProgram>,
}

impl<'a> Validator<'a> {
    pub fn new(trial: &'a Trial<'a>) -> Result<Self> {
        let build = |source| trial.judge.build_jury_program(source);
        Ok(Self { trial, program: trial.problem.jury.validator.as_ref().map(build).transpose()? })
    }

    /// Fails unless `input` is valid.
    pub fn require(&self, input: &Text) -> Result<()> {
        let Some(objection) = self.objection(input)? else { return Ok(()) };
        let manifest = self.trial.problem.manifest();
        bail!(
            objection.or_step(format!("Correct the input, or what {} allows.", manifest.display()))
        )
    }

    /// What is wrong with `input`, if anything.
    pub fn objection(&self, input: &Text) -> Result<Option<Diagnostic>> {
        if let Some(declaration) = &self.trial.problem.spec.declaration
            && let Err(error) = declaration.read(&input.read()?)
        {
            return Ok(Some(error.in_file(input)));
        }
        self.program_objection(input)
    }

    /// For an input that is known to satisfy the declaration.
    pub(super) fn program_objection(&self, input: &Text) -> Result<Option<Diagnostic>> {
        let Some(program) = &self.program else { return Ok(None) };
        let (execution, stdout) = self.trial.run_jury_program(program, &[], input)?;
        if execution.stopped.is_some() {
            bail!(Diagnostic::at(
                &program.path,
                format!("the validator {}", execution.ending()),
                "It must read an input and exit, with 0 if that is valid."
            ));
        }
        let is_kattis = self.trial.problem.jury.protocol == Protocol::Kattis;
        if execution.succeeded() || (is_kattis && execution.exit == KATTIS_VALID) {
            return Ok(None);
        }
        let said =
            [&execution.stderr, &stdout].into_iter().find_map(|said| said.trim().lines().last());
        let why =
            said.map_or_else(|| format!("it {}", execution.ending()), |line| text::cut(line, 200));
        Ok(Some(Diagnostic::at(input, format!("{} rejects it: {why}", program.path.display()), "")))
    }
}
