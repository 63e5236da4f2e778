//! Making a failing input as small as it will go, with the same kind of failure.

use super::panel::answered;
use super::plan::{Kind, Recipe, growing};
use super::sweep::Sample;
use super::{Failure, Inputs, Panel, edits};
use crate::generate;
use crate::judge::Attempt;
use crate::model::Verdict;
use crate::workspace::{Case, Text};
use anyhow::Result;
use rayon::prelude::*;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

const MAX_TIME: Duration = Duration::from_secs(30);
/// How many other seeds, at sizes up to that of the finding, are asked of a generator.
const GENERATED: usize = 100;
/// How many candidates are tried at once on warm drivers, and how many bytes they may come to.
const WARM_CHUNK: usize = 48;
const CHUNK_BYTES: usize = 256 << 10;
/// Below this many bytes, a timeout is a hang rather than a matter of size.
const TINY_BYTES: usize = 16;

enum Candidate {
    Text(String),
    Generated(Recipe),
}

/// Each with its number, so that the next round can go on from the one that worked.
type Candidates<'a> = Box<dyn Iterator<Item = (usize, Candidate)> + 'a>;

pub struct Shrinker<'a> {
    panel: &'a Panel<'a>,
    inputs: &'a Inputs<'a>,
    found: &'a Failure,
    deadline: Instant,
    input: String,
    /// The run that failed on `input`, once that is no longer the one found.
    attempt: Option<Attempt>,
    on_progress: &'a dyn Fn(usize),
}

impl<'a> Shrinker<'a> {
    /// `on_progress` is given the length in bytes of each smaller input.
    pub fn new(
        panel: &'a Panel<'a>,
        inputs: &'a Inputs<'a>,
        found: &'a Failure,
        on_progress: &'a dyn Fn(usize),
    ) -> Self {
        let entrant = &panel.entrants[found.entrant];
        let limit = panel.trial.limits(&entrant.program).time;
        // Each step that keeps a timeout costs a whole time limit.
        let time = match found.verdict {
            Verdict::Tle if entrant.solution.expected.wants_timeout() => limit / 2,
            Verdict::Tle => (limit * 3).max(MAX_TIME / 5).min(MAX_TIME),
            _ => MAX_TIME,
        };
        let (deadline, input) = (Instant::now() + time, found.input.clone());
        Self { panel, inputs, found, deadline, input, attempt: None, on_progress }
    }

    /// The failure on the smallest input that shows it again in a fresh process. `size` is that
    /// at which it was found.
    pub fn run(mut self, seed: u64, size: usize) -> Result<Failure> {
        let (inputs, problem) = (self.inputs, self.panel.trial.problem);
        if inputs.declaration().is_none() {
            let mut rng = fastrand::Rng::with_seed(!seed);
            let recipe = |size| Recipe {
                seed: rng.u64(1..1 << 31),
                size,
                kind: Kind::Varied,
                is_large: false,
            };
            let recipes: Vec<Recipe> = growing(1, size, GENERATED).map(recipe).collect();
            // A slow generator must leave time for the edits.
            let deadline = self.deadline;
            self.deadline -= deadline.saturating_duration_since(Instant::now()) / 2;
            self.pass(&|_, from| {
                Box::new(
                    recipes.clone().into_iter().map(Candidate::Generated).enumerate().skip(from),
                )
            })?;
            self.deadline = deadline;
        }
        // A generator may keep to rules that the declaration does not know of.
        let may_edit = inputs.declaration().is_some() || problem.validator.is_some();
        let declaration = inputs.declaration().cloned().or_else(|| {
            let declared = problem.declaration.as_ref()?;
            Some(generate::assume(declared, &[declared.read(&self.input).ok()?]).0)
        });
        let edits = |input: &str, from| -> Candidates {
            let Some(declaration) = &declaration else {
                return Box::new(
                    edits::simpler(input, from)
                        .map(|(number, text)| (number, Candidate::Text(text))),
                );
            };
            let values = declaration.read(input).unwrap_or_default();
            Box::new(generate::simpler(declaration, &values, from).map(move |(number, values)| {
                (number, Candidate::Text(declaration.spell(&values, inputs.spelling)))
            }))
        };
        while may_edit && self.pass(&edits)? {}

        let (found, case) = (self.found, Case::inline("stress", &self.input, None));
        let confirmed = match self.attempt {
            None => None,
            attempt => self.panel.confirm(found.entrant, found.against, &case, attempt)?,
        };
        Ok(confirmed.filter(|it| it.verdict == found.verdict).unwrap_or_else(|| found.clone()))
    }

    /// Goes once through the candidates, taking each that still fails. Says whether any did.
    fn pass<'b>(&mut self, candidates: &dyn Fn(&str, usize) -> Candidates<'b>) -> Result<bool> {
        let (mut rest, mut progressed) = (candidates(&self.input, 0), false);
        while Instant::now() < self.deadline {
            let chunk: Vec<_> = rest.by_ref().take(self.chunk_length()).collect();
            if chunk.is_empty() {
                break;
            }
            if let Some((number, input, attempt)) = self.first_failing(chunk)? {
                (self.on_progress)(input.len());
                rest = candidates(&input, number);
                (self.input, self.attempt, progressed) = (input, Some(attempt), true);
            }
        }
        Ok(progressed)
    }

    fn chunk_length(&self) -> usize {
        let threads = self.panel.trial.judge.pool.current_num_threads();
        let is_warm = self
            .found
            .against
            .iter()
            .chain([&self.found.entrant])
            .all(|&who| self.panel.runs_warm(who));
        let has_helpers =
            self.panel.trial.problem.validator.is_some() || self.inputs.declaration().is_none();
        match self.found.verdict {
            Verdict::Tle => 1,
            _ if is_warm && !has_helpers => {
                WARM_CHUNK.min(CHUNK_BYTES / self.input.len().max(1)).max(threads)
            }
            _ => threads,
        }
    }

    /// The candidate's text, if it is valid and worth trying.
    fn vet(
        inputs: &Inputs,
        candidate: Candidate,
        longest: usize,
        current: usize,
    ) -> Result<Option<String>> {
        Ok(match candidate {
            Candidate::Generated(recipe) => inputs
                .make(&recipe)?
                .ok()
                .filter(|text| text.len() <= longest && text.len() < current),
            Candidate::Text(text) if text.len() > longest => None,
            Candidate::Text(text) => inputs
                .validator
                .objection(&Text::Inline(text.as_str().into()))?
                .is_none()
                .then_some(text),
        })
    }

    fn first_failing(
        &self,
        chunk: Vec<(usize, Candidate)>,
    ) -> Result<Option<(usize, String, Attempt)>> {
        let (panel, inputs, found, length) =
            (self.panel, self.inputs, self.found, self.input.len());
        panel.trial.judge.cancel.check()?;
        // Small steps would end right at the limit, with a case that fails only now and then.
        let is_over_limit =
            matches!(found.verdict, Verdict::Tle | Verdict::Mle) && length > TINY_BYTES;
        let longest = if is_over_limit { length * 2 / 3 } else { usize::MAX };
        let vet = |(number, candidate)| {
            Ok(Self::vet(inputs, candidate, longest, length)?.map(|text| (number, text)))
        };
        let vetted: Vec<_> = panel
            .trial
            .judge
            .pool
            .install(|| chunk.into_par_iter().map(vet).collect::<Result<_>>())?;
        let mut texts: Vec<(usize, String)> = vetted.into_iter().flatten().collect();
        let sample = |(_, text): &(usize, String)| Sample {
            case: Case::inline("stress", text, None),
            is_large: false,
        };
        let mut samples: Vec<Sample> = texts.iter().map(sample).collect();

        let deadline = Some(self.deadline);
        if let Some(leader) = found.against {
            let row = panel
                .sweep(&[leader], &samples, deadline, |who, case, attempt| {
                    Ok(Continue::<(), _>(panel.own_answer(who, case, &attempt)?.ok()))
                })?
                .remove(0);
            let with_answer = |((text, sample), answer): ((_, Sample), Option<String>)| {
                Some((text, Sample { case: answered(&sample.case, &answer?), ..sample }))
            };
            (texts, samples) =
                texts.into_iter().zip(samples).zip(row.passed).filter_map(with_answer).unzip();
        }
        let row = panel
            .sweep(&[found.entrant], &samples, deadline, |who, case, attempt| {
                let verdict = match found.against {
                    Some(_) => Some(panel.rule(who, case, &attempt)?.verdict),
                    None => {
                        panel.own_answer(who, case, &attempt)?.err().map(|ruling| ruling.verdict)
                    }
                };
                Ok(if verdict == Some(found.verdict) { Break(attempt) } else { Continue(()) })
            })?
            .remove(0);
        let failing = texts.into_iter().nth(row.passed.len());
        Ok(failing.zip(row.stop).map(|((number, text), attempt)| (number, text, attempt)))
    }
}
