//! Making a failing input as small as it will go, with the same kind of failure.

use super::schedule::{InputSpec, growing};
use super::sweep::Sample;
use super::{Contest, Failure, edits};
use crate::check::Expected;
use crate::generate::{self, InputKind};
use crate::judge::{Attempt, Test};
use crate::model::Verdict;
use crate::text::{Text, units};
use crate::workspace::Case;
use anyhow::Result;
use rayon::prelude::*;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

/// How long one finding may be shrunk: for a problem by itself, and for one of many.
const TIME: Duration = Duration::from_secs(30);
const BRIEF_TIME: Duration = Duration::from_secs(5);
/// How many other seeds, at sizes up to that of the finding, are asked of a generator.
const GENERATED: usize = 100;
/// How many candidates are tried at once on warm drivers, and how many bytes they may come to.
const WARM_CHUNK: usize = 48;
const CHUNK_BYTES: usize = 256 << 10;
/// Below this many bytes, a timeout is a hang rather than a matter of size.
const TINY_BYTES: usize = 16;

enum Candidate {
    Text(String),
    Generated(InputSpec),
}

/// Each with its number, so that the next round can go on from the one that worked.
type Candidates<'a> = Box<dyn Iterator<Item = (usize, Candidate)> + 'a>;

pub struct Shrinker<'a> {
    contest: &'a Contest<'a>,
    found: &'a Failure,
    deadline: Instant,
    input: String,
    /// The run that failed on `input`, once that is no longer the one found.
    attempt: Option<Attempt>,
}

impl<'a> Shrinker<'a> {
    pub fn new(contest: &'a Contest<'a>, found: &'a Failure) -> Self {
        let most = if contest.plan.is_one_of_many { BRIEF_TIME } else { TIME };
        let entrant = &contest.entrants[found.entrant];
        let limit = contest.trial.limits(&entrant.program).time;
        // Each step that keeps a timeout costs a whole time limit.
        let time = match found.verdict {
            Verdict::Tle if entrant.solution.expected.wants_timeout() => limit / 2,
            Verdict::Tle if limit > most => Duration::ZERO,
            Verdict::Tle => (limit * 3).max(most / 5).min(most),
            _ => most,
        };
        let (deadline, input) = (Instant::now() + time, found.input.clone());
        Self { contest, found, deadline, input, attempt: None }
    }

    /// The failure on the smallest input that shows it again in a fresh process. `size` is that
    /// at which it was found.
    pub fn run(mut self, size: usize) -> Result<Failure> {
        let (inputs, problem) = (&self.contest.inputs, self.contest.trial.problem);
        self.show(&self.input);
        if inputs.declaration().is_none() {
            let mut rng = fastrand::Rng::with_seed(!self.contest.plan.seed);
            let spec = |size| InputSpec::drawn(&mut rng, size, InputKind::Varied, false);
            let specs: Vec<InputSpec> = growing(1, size, GENERATED).map(spec).collect();
            // A slow generator must leave time for the edits.
            let deadline = self.deadline;
            self.deadline -= deadline.saturating_duration_since(Instant::now()) / 2;
            self.pass(&|_, from| {
                Box::new(specs.clone().into_iter().map(Candidate::Generated).enumerate().skip(from))
            })?;
            self.deadline = deadline;
        }
        // A generator may keep to rules that the declaration does not know of.
        let may_edit = inputs.declaration().is_some() || problem.jury.validator.is_some();
        let declaration = inputs.declaration().cloned().or_else(|| {
            let declared = problem.spec.declaration.as_ref()?;
            Some(generate::assume(declared, &[declared.read(&self.input).ok()?]).0)
        });
        let deadline = self.deadline;
        let edits = |input: &str, from| -> Candidates {
            let Some(declaration) = &declaration else {
                let edited = edits::simpler(input, from);
                return Box::new(edited.map(|(number, text)| (number, Candidate::Text(text))));
            };
            let values = declaration.read(input).unwrap_or_default();
            // On a large input, even the edits that come to nothing take time.
            let edited = generate::simpler(declaration, &values, from)
                .take_while(move |_| Instant::now() < deadline);
            Box::new(edited.filter_map(move |(number, values)| {
                Some((number, Candidate::Text(inputs.text(declaration, &values?)?)))
            }))
        };
        while may_edit && self.pass(&edits)? {}

        let (found, case) = (self.found, Case::inline("stress", &self.input));
        let confirmed = match self.attempt {
            None => None,
            attempt => self.contest.confirm(found.entrant, found.leader(), &case, attempt)?,
        };
        let mut shrunk = confirmed.filter(|it| it.verdict == found.verdict);
        if let Some(failure) = shrunk.as_ref().filter(|it| it.verdict == Verdict::Wa)
            && self.contest.is_invalid(&case, failure)?
        {
            shrunk = None;
        }
        Ok(shrunk
            .map_or_else(|| found.clone(), |it| Failure { found_bytes: found.found_bytes, ..it }))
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
                self.show(&input);
                rest = candidates(&input, number);
                (self.input, self.attempt, progressed) = (input, Some(attempt), true);
            }
        }
        Ok(progressed)
    }

    fn show(&self, input: &str) {
        let label = &self.contest.entrants[self.found.entrant].solution.label;
        let line = format!("shrinking for {label}: {}", units::bytes(input.len() as u64));
        self.contest.show_progress(line);
    }

    fn chunk_length(&self) -> usize {
        let threads = self.contest.trial.judge.pool.current_num_threads();
        let mut both = self.found.leader().into_iter().chain([self.found.entrant]);
        let is_warm = both.all(|who| self.contest.runs_warm(who));
        let has_jury_programs = self.contest.trial.problem.jury.validator.is_some()
            || self.contest.inputs.declaration().is_none();
        match self.found.verdict {
            Verdict::Tle => 1,
            _ if is_warm && !has_jury_programs => {
                WARM_CHUNK.min(CHUNK_BYTES / self.input.len().max(1)).max(threads)
            }
            _ => threads,
        }
    }

    fn first_failing(
        &self,
        chunk: Vec<(usize, Candidate)>,
    ) -> Result<Option<(usize, String, Attempt)>> {
        let (contest, found, length) = (self.contest, self.found, self.input.len());
        let inputs = &contest.inputs;
        contest.trial.judge.cancel.check()?;
        // Small steps would end right at the limit, with a case that fails only now and then.
        let is_over_limit =
            matches!(found.verdict, Verdict::Tle | Verdict::Mle) && length > TINY_BYTES;
        let longest = if is_over_limit { length * 2 / 3 } else { usize::MAX };
        let validate = |(number, candidate)| {
            let text = match candidate {
                Candidate::Generated(spec) => {
                    inputs.make(&spec)?.ok().filter(|it| it.len() <= longest && it.len() < length)
                }
                Candidate::Text(text) if text.len() > longest => None,
                Candidate::Text(text) => {
                    let objection =
                        inputs.validator.objection(&Text::Inline(text.as_str().into()))?;
                    objection.is_none().then_some(text)
                }
            };
            Ok(text.map(|text| (number, text)))
        };
        let pool = &contest.trial.judge.pool;
        let valid: Vec<_> =
            pool.install(|| chunk.into_par_iter().map(validate).collect::<Result<_>>())?;
        let mut texts: Vec<(usize, String)> = valid.into_iter().flatten().collect();
        let mut samples: Vec<Sample> = texts.iter().map(|(_, it)| Sample::new(it, false)).collect();

        let deadline = Some(self.deadline);
        if let Some(leader) = found.leader() {
            let answer = |who: usize, test: &Test, attempt| {
                Ok(Continue::<(), _>(contest.entrants[who].adopt(&test.case, &attempt)?.ok()))
            };
            let row = contest.sweep(&[leader], &samples, deadline, answer)?.remove(0);
            let with_answer = |((text, sample), answer): ((_, Sample), Option<Expected>)| {
                Some((text, Sample { test: Test::answered(&sample.test.case, answer?), ..sample }))
            };
            (texts, samples) =
                texts.into_iter().zip(samples).zip(row.passed).filter_map(with_answer).unzip();
        }
        let row = contest
            .sweep(&[found.entrant], &samples, deadline, |who, test, attempt| {
                let verdict = contest.entrants[who].rule(test, &attempt)?.verdict;
                // A crash must not be shrunk to an input on which everyone crashes.
                let is_kept = verdict == found.verdict
                    && (verdict == Verdict::Wa || !contest.is_invalid(&test.case, found)?);
                Ok(if is_kept { Break(attempt) } else { Continue(()) })
            })?
            .remove(0);
        let failing = texts.into_iter().nth(row.passed.len());
        Ok(failing.zip(row.stop).map(|((number, text), attempt)| (number, text, attempt)))
    }
}
