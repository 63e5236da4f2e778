//! The text of valid inputs, from the problem's `generator` or else from its declaration.

use super::Validator;
use super::schedule::InputSpec;
use crate::generate::{self, InputKind};
use crate::judge::{JuryProgram, Trial};
use crate::model::Diagnostic;
use crate::text::Text;
use crate::value::{Declaration, Spelling, Value};
use crate::workspace;
use anyhow::{Result, bail};
use std::path::Path;

/// The largest size asked of a generator when no declaration says how large inputs get.
const GENERATOR_SIZE: usize = 1000;
/// How many seeds [`Inputs::random`] tries before it gives up on pleasing the validator.
const SEEDS: u64 = 50;
/// Cases larger than this are not read just to guess bounds from.
const EXAMPLE_BYTES: u64 = 64 << 10;

const UNSATISFIED: &str = "no values satisfy every bound";

pub struct Inputs<'a> {
    trial: &'a Trial<'a>,
    pub(super) validator: Validator<'a>,
    maker: Maker,
    spelling: Spelling,
    /// Programs read the inputs, and would make nothing of a literal among plain cases.
    is_plain_only: bool,
    /// The bounds that had to be guessed, one line for each input.
    pub assumed: Vec<String>,
}

enum Maker {
    Generator(Box<JuryProgram>),
    /// With its missing bounds filled in.
    Declaration(Declaration),
}

impl<'a> Inputs<'a> {
    /// Builds the generator and the validator. Fails if the problem has no way to make inputs.
    pub fn new(trial: &'a Trial<'a>) -> Result<Self> {
        let problem = trial.problem;
        let (maker, assumed) = match (&problem.jury.generator, &problem.spec.declaration) {
            (Some(source), _) => {
                (Maker::Generator(Box::new(trial.judge.build_jury_program(source)?)), Vec::new())
            }
            (None, Some(declared)) => {
                let small = problem.cases.iter().filter(|case| case.bytes <= EXAMPLE_BYTES);
                let examples: Vec<_> =
                    small.filter_map(|case| declared.read(&case.input.read().ok()?).ok()).collect();
                let (filled, assumed) = generate::assume(declared, &examples);
                (Maker::Declaration(filled), assumed)
            }
            (None, None) if problem.origin == workspace::Origin::Package => bail!(Diagnostic::at(
                problem.dir(),
                "a Kattis package does not say how to make inputs",
                "Give inputs of your own to `thumbwar run` or `thumbwar add`."
            )),
            (None, None) => bail!(Diagnostic::at(
                problem.manifest(),
                "nothing says what an input looks like",
                "Declare each value, as below, or name a program with generator = \"gen.py\".\n[[input]]\nname = \"numbers\"\ntype = \"int[]\"\nlen = [1, 100]\nrange = [0, 9]"
            )),
        };
        let validator = Validator::new(trial)?;
        let spelling = problem.spelling();
        let is_plain_only = spelling == Spelling::Plain && trial.has_programs();
        let inputs = Self { trial, validator, maker, spelling, is_plain_only, assumed };
        match inputs.declaration().and_then(generate::conflict) {
            Some(conflict) => Err(inputs.none_valid("", Some(conflict))),
            None => Ok(inputs),
        }
    }

    /// The declaration that inputs are made from, unless a generator makes them.
    pub(super) fn declaration(&self) -> Option<&Declaration> {
        match &self.maker {
            Maker::Declaration(declaration) => Some(declaration),
            Maker::Generator(..) => None,
        }
    }

    pub fn generator(&self) -> Option<&Path> {
        let Maker::Generator(generator) = &self.maker else { return None };
        Some(&generator.path)
    }

    /// The size of the largest inputs: the one `asked` for, as far as the declaration allows.
    pub fn largest(&self, asked: Option<usize>) -> usize {
        let declaration = self.declaration().or(self.trial.problem.spec.declaration.as_ref());
        let most = declaration.map_or(GENERATOR_SIZE, generate::max_size);
        let is_bounded = self.declaration().is_some() && self.assumed.is_empty();
        asked.map_or(most, |size| size.min(if is_bounded { most } else { isize::MAX as usize }))
    }

    /// A valid random input of `size`, or as near as is allowed. The same seed gives the same text.
    pub fn random(&self, seed: u64, size: usize) -> Result<String> {
        let mut objection = None;
        for seed in (0..SEEDS).map(|step| seed.wrapping_add(step)) {
            match self.make(&InputSpec { seed, size, kind: InputKind::Uniform, is_large: false })? {
                Ok(text) => return Ok(text),
                Err(why) => objection = Some(why),
            }
        }
        Err(self.none_valid(&format!(" of size {size}"), objection))
    }

    pub(super) fn none_valid(&self, which: &str, objection: Option<Diagnostic>) -> anyhow::Error {
        let manifest = self.trial.problem.manifest();
        let (place, step) = match self.generator() {
            Some(path) => (path, "Make the generator keep to the problem's limits."),
            None => (
                manifest.as_path(),
                "Check that the bounds in [[input]] agree, or name a `generator`.",
            ),
        };
        let objection = objection.unwrap_or(UNSATISFIED.into());
        Diagnostic::at(place, format!("no valid input{which} could be made ({objection})"), step)
            .into()
    }

    /// The text for a spec, or why what came of it is not valid.
    pub(super) fn make(&self, spec: &InputSpec) -> Result<Result<String, Diagnostic>> {
        let InputSpec { seed, size, .. } = *spec;
        let declaration = match &self.maker {
            Maker::Declaration(declaration) => declaration,
            Maker::Generator(generator) => return self.run_generator(generator, seed, size),
        };
        let text = generate::make(declaration, seed, size, &spec.kind).and_then(|values| {
            let text = self.text(declaration, &values);
            text.ok_or_else(|| "it has no plain spelling, which programs need".into())
        });
        let Ok(made) = &text else { return Ok(text) };
        Ok(self.validator.program_objection(&Text::Inline(made.as_str().into()))?.map_or(text, Err))
    }

    /// `values` as the solutions can read them, if there is such a text.
    pub(super) fn text(&self, declaration: &Declaration, values: &[Value]) -> Option<String> {
        match self.is_plain_only {
            true => declaration.spell_plain(values),
            false => Some(declaration.spell(values, self.spelling)),
        }
    }

    fn run_generator(
        &self,
        generator: &JuryProgram,
        seed: u64,
        size: usize,
    ) -> Result<Result<String, Diagnostic>> {
        let arguments = [seed.to_string(), size.to_string()];
        let (execution, mut text) =
            self.trial.run_jury_program(generator, &arguments, &Text::Inline("".into()))?;
        if !execution.succeeded() || text.is_empty() {
            let ending =
                if execution.succeeded() { "printed nothing".into() } else { execution.ending() };
            let cause = format!("the generator {ending}, given seed {seed} and size {size}");
            let step = "It must take both as arguments, and print one input.";
            bail!(Diagnostic::at(&generator.path, cause, step).with_evidence(execution.stderr));
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(self.validator.objection(&Text::Inline(text.as_str().into()))?.map_or(Ok(text), Err))
    }
}
