//! A problem, as the judge sees it.

use super::kattis::{Package, Setup, Timing};
use crate::check::{Comparison, Protocol};
use crate::lang::{Declared, Source};
use crate::model::{Expectation, Limits, MAX_CASE_BYTES, Mode};
use crate::sandbox::anonymous_file;
use crate::text::{self, Ending};
use crate::value::{Declaration, Spelling, Type, read_answer};
use anyhow::{Context, Result, anyhow};
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    /// The folder that holds its cases.
    pub dir: PathBuf,
    pub title: Option<String>,
    pub url: Option<String>,
    pub aliases: Vec<String>,
    pub limits: Limits,
    /// No language gets more time than `limits` says.
    pub exact_time: bool,
    pub declaration: Option<Declaration>,
    pub returns: Option<Type>,
    pub comparison: Comparison,
    pub protocol: Protocol,
    /// Every one must accept.
    pub checkers: Vec<Source>,
    pub interactor: Option<Source>,
    pub generator: Option<Source>,
    pub validator: Option<Source>,
    pub explain: Option<Source>,
    /// Kept even when a selection leaves it out of `solutions`.
    pub reference: Option<Solution>,
    pub cases: Vec<Case>,
    /// A selection left some cases out.
    pub partial: bool,
    pub solutions: Vec<Solution>,
    /// Present for a Kattis package.
    pub package: Option<Package>,
    /// Present while the time limit is still to be derived.
    pub timing: Option<Timing>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub label: String,
    pub source: Source,
    pub expected: Expectation,
    /// From the `[mode]` table.
    pub mode: Option<Mode>,
    /// Why it cannot be judged.
    pub unsupported: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: Arc<str>,
    pub input: Text,
    pub answer: Option<Text>,
    /// The size of the input.
    pub bytes: u64,
}

/// An input or an answer.
#[derive(Clone, Debug)]
pub enum Text {
    File(PathBuf),
    Inline(Arc<str>),
}

pub trait Reader: BufRead + Seek {}
impl<T: BufRead + Seek> Reader for T {}

impl Problem {
    /// How `solution` is to be called.
    pub fn declared(&self, solution: &Solution) -> Declared {
        let inputs = self.declaration.as_ref().map(|declaration| declaration.inputs.len());
        let mode = if self.interactor.is_some() { Some(Mode::Program) } else { solution.mode };
        Declared { mode, returns: self.returns.is_some(), inputs }
    }

    /// What a package says about running and checking `case`.
    pub fn setup(&self, case: &Case) -> Option<&Setup> {
        let package = self.package.as_ref()?;
        Some(package.setups.get(&case.name).unwrap_or(&package.general))
    }

    pub fn comparison_on(&self, case: &Case) -> Comparison {
        self.setup(case).map_or(self.comparison, |setup| setup.comparison)
    }

    /// In a package, a missing final newline is part of the answer.
    pub fn answer_ending(&self) -> Ending {
        if self.package.is_some() { Ending::Keep } else { Ending::Add }
    }

    /// The spelling of its first case, for new ones to follow.
    pub fn spelling(&self) -> Spelling {
        let first =
            self.cases.iter().min_by_key(|case| case.bytes).and_then(|case| case.input.read().ok());
        first.map_or(Spelling::Plain, |text| Spelling::of(&text))
    }

    /// Holds a case to the declared inputs and result.
    pub fn validate(&self, case: &Case) -> Result<()> {
        let manifest = self.dir.join("problem.toml");
        let fault = |place: String, key: &str| {
            anyhow!("{place}\nCorrect the case, or {key} in {}.", manifest.display())
        };
        if let Some(declaration) = &self.declaration {
            declaration
                .read(&case.input.read()?)
                .map_err(|error| fault(error.in_file(&case.input), "[[input]]"))?;
        }
        if let (Some(returns), Some(answer), []) = (&self.returns, &case.answer, &self.checkers[..])
        {
            read_answer(&answer.read()?, returns)
                .map_err(|error| fault(error.in_file(answer), "`returns`"))?;
        }
        Ok(())
    }
}

impl Case {
    /// The answer's file and the input's, where it has them.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.answer.iter().chain([&self.input]).filter_map(|text| match text {
            Text::File(path) => Some(path),
            Text::Inline(_) => None,
        })
    }

    /// A case that has no files.
    pub fn inline(name: &str, input: &str, answer: Option<&str>) -> Self {
        let answer = answer.map(|answer| Text::Inline(answer.into()));
        Self {
            name: name.into(),
            input: Text::Inline(input.into()),
            answer,
            bytes: input.len() as u64,
        }
    }
}

impl Text {
    /// The bytes as they were saved.
    pub fn raw(&self) -> Result<Box<dyn Reader + '_>> {
        Ok(match self {
            Self::Inline(text) => Box::new(Cursor::new(text.as_bytes())),
            Self::File(path) => {
                let file =
                    File::open(path).with_context(|| format!("{self}: cannot read the file"))?;
                Box::new(BufReader::with_capacity(64 << 10, file))
            }
        })
    }

    /// A private copy in clean UTF-8, positioned at its start.
    pub fn clean(&self, ending: Ending) -> Result<File> {
        let mut copy = anonymous_file()?;
        text::clean_into(self.raw()?, &mut copy, ending)
            .with_context(|| format!("{self}: cannot copy the file"))?;
        copy.rewind()?;
        Ok(copy)
    }

    /// The other reading of a short file that is valid both as UTF-8 and as Korean in CP949.
    pub fn as_cp949(&self) -> Option<Self> {
        let Self::File(path) = self else { return None };
        let is_short = path.metadata().is_ok_and(|file| file.len() <= 1 << 20);
        let bytes = is_short.then(|| std::fs::read(path).ok())??;
        text::korean_reading(&bytes).map(|text| Self::Inline(text.into()))
    }

    pub fn read(&self) -> Result<String> {
        match self {
            Self::File(path) => text::read(path, MAX_CASE_BYTES),
            Self::Inline(text) => Ok(text::decode_lossy(text.as_bytes())),
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Inline(_) => f.write_str("input"),
        }
    }
}
