//! The text of valid inputs, from the problem's `generator` or else from its declaration.

use super::Validator;
use super::plan::{Kind, Recipe};
use crate::build::Program;
use crate::generate;
use crate::judge::Trial;
use crate::value::{Declaration, Spelling, Value};
use crate::workspace::Text;
use anyhow::{Result, bail};

/// The largest size asked of a generator when no declaration says how large inputs get.
const GENERATOR_SIZE: usize = 1000;
/// How many seeds [`Inputs::random`] tries before it gives up on pleasing the validator.
const SEEDS: u64 = 50;
/// Cases larger than this are not read just to guess bounds from.
const EXAMPLE_BYTES: u64 = 64 << 10;

pub struct Inputs<'a> {
    trial: &'a Trial<'a>,
    pub(super) validator: Validator<'a>,
    origin: Origin,
    pub(super) spelling: Spelling,
    /// The bounds that had to be guessed, one line for each input.
    pub assumed: Vec<String>,
}

enum Origin {
    /// With its path.
    Generator(String, Box<Program>),
    /// With its missing bounds filled in.
    Declaration(Declaration),
}

impl<'a> Inputs<'a> {
    /// Builds the generator and the validator. Fails if the problem has no way to make inputs.
    pub fn new(trial: &'a Trial<'a>) -> Result<Self> {
        let problem = trial.problem;
        let (origin, assumed) = match (&problem.generator, &problem.declaration) {
            (Some(source), _) => {
                let program = Box::new(trial.judge.build_helper(source)?);
                (Origin::Generator(source.path.display().to_string(), program), Vec::new())
            }
            (None, Some(declared)) => {
                let small = problem.cases.iter().filter(|case| case.bytes <= EXAMPLE_BYTES);
                let examples: Vec<_> =
                    small.filter_map(|case| declared.read(&case.input.read().ok()?).ok()).collect();
                let (filled, assumed) = generate::assume(declared, &examples);
                (Origin::Declaration(filled), assumed)
            }
            (None, None) if problem.package.is_some() => bail!(
                "{}: a Kattis package does not say how to make inputs\n\
                 Give inputs of your own to `thumbwar run` or `thumbwar add`.",
                problem.dir.display()
            ),
            (None, None) => bail!(
                "{}: nothing says what an input looks like\n\
                 Declare each value, as below, or name a program with generator = \"gen.py\".\n\
                 [[input]]\nname = \"numbers\"\ntype = \"int[]\"\nlen = [1, 100]\nrange = [0, 9]",
                problem.dir.join("problem.toml").display()
            ),
        };
        let validator = Validator::new(trial)?;
        Ok(Self { trial, validator, origin, spelling: problem.spelling(), assumed })
    }

    /// The declaration that inputs are made from, unless a generator makes them.
    pub(super) fn declaration(&self) -> Option<&Declaration> {
        match &self.origin {
            Origin::Declaration(declaration) => Some(declaration),
            Origin::Generator(..) => None,
        }
    }

    /// The size of the largest inputs.
    pub fn max_size(&self) -> usize {
        let declaration = self.declaration().or(self.trial.problem.declaration.as_ref());
        declaration.map_or(GENERATOR_SIZE, generate::max_size)
    }

    /// `size`, or less if the declaration allows no inputs that large.
    pub fn allowed_size(&self, size: usize) -> usize {
        let is_bounded = self.declaration().is_some() && self.assumed.is_empty();
        size.min(if is_bounded { self.max_size() } else { isize::MAX as usize })
    }

    /// A valid random input of `size`, or as near as is allowed. The same seed gives the same text.
    pub fn random(&self, seed: u64, size: usize) -> Result<String> {
        let mut objection = String::new();
        for seed in (0..SEEDS).map(|step| seed.wrapping_add(step)) {
            match self.make(&Recipe { seed, size, kind: Kind::Uniform, is_large: false })? {
                Ok(text) => return Ok(text),
                Err(why) => objection = why,
            }
        }
        Err(self.none_valid(&format!(" of size {size}"), &objection))
    }

    pub(super) fn none_valid(&self, which: &str, objection: &str) -> anyhow::Error {
        let manifest = self.trial.problem.dir.join("problem.toml").display().to_string();
        let (place, step) = match &self.origin {
            Origin::Generator(path, _) => {
                (path, "Make the generator keep to the problem's limits.")
            }
            Origin::Declaration(_) => {
                (&manifest, "Check that the bounds in [[input]] agree, or name a `generator`.")
            }
        };
        anyhow::anyhow!("{place}: no valid input{which} could be made ({objection})\n{step}")
    }

    /// The text for a recipe, or why what came of it is not valid.
    pub(super) fn make(&self, recipe: &Recipe) -> Result<Result<String, String>> {
        let Recipe { seed, size, .. } = *recipe;
        let declaration = match &self.origin {
            Origin::Declaration(declaration) => declaration,
            Origin::Generator(path, program) => {
                return self.run_generator(path, program, seed, size);
            }
        };
        let values = match &recipe.kind {
            Kind::Given(values) => Some(values.clone()),
            &Kind::Edge(kind) => generate::edge(declaration, seed, size, kind),
            Kind::Varied => generate::varied(declaration, seed, size),
            Kind::Uniform => generate::random(declaration, seed, size),
        };
        match values {
            Some(values) => self.spell(declaration, &values),
            None => Ok(Err("no values satisfy every bound".into())),
        }
    }

    /// The text of values that satisfy the declaration, unless the validator objects to it.
    fn spell(&self, declaration: &Declaration, values: &[Value]) -> Result<Result<String, String>> {
        let text = declaration.spell(values, self.spelling);
        Ok(self
            .validator
            .program_objection(&Text::Inline(text.as_str().into()))?
            .map_or(Ok(text), Err))
    }

    fn run_generator(
        &self,
        path: &str,
        generator: &Program,
        seed: u64,
        size: usize,
    ) -> Result<Result<String, String>> {
        let arguments = [seed.to_string(), size.to_string()];
        let (execution, mut text) =
            self.trial.helper(generator, &arguments, &Text::Inline("".into()))?;
        if !execution.succeeded() || text.is_empty() {
            let ending =
                if execution.succeeded() { "printed nothing".into() } else { execution.ending() };
            bail!(
                "{path}: the generator {ending}, given seed {seed} and size {size}\n\
                 It must take both as arguments, and print one input.\n{}",
                execution.stderr.trim_end()
            );
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(self.validator.objection(&Text::Inline(text.as_str().into()))?.map_or(Ok(text), Err))
    }
}
