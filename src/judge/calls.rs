//! Which of a design case's calls went wrong.

use super::checked::is_crash;
use super::{Test, Trial};
use crate::build::Program;
use crate::check::{Answer, Comparison, compare_values};
use crate::model::Verdict;
use crate::sandbox::Job;
use crate::text::units;
use crate::value::{Entry, Value};
use crate::workspace::Case;
use std::time::Duration;

/// How many calls before the wrong one are shown.
const EARLIER_CALLS: usize = 8;
/// Any runtime starts in well under half of this.
const LEAST_PATIENCE: Duration = Duration::from_millis(600);

/// Each with its name and its arguments.
pub(super) struct Calls(Vec<(String, Vec<Value>)>);

impl Calls {
    pub fn read(input: &str) -> Option<Self> {
        Entry::calls_in(input).ok().map(Self)
    }

    /// The first call whose result is not the expected one, with those before it.
    pub fn first_wrong(
        &self,
        expected: &Value,
        given: &Value,
        comparison: Comparison,
    ) -> Option<String> {
        let (Value::List(expected), Value::List(given)) = (expected, given) else { return None };
        let differs =
            |(wanted, got)| compare_values(wanted, got, comparison).verdict != Verdict::Ac;
        let wrong = expected.iter().zip(given).position(differs)?;
        (expected.len() == self.0.len()).then(|| {
            format!(
                "{} is the first that differs: {} returned {} instead of {}{}",
                self.place(wrong),
                self.spelled(wrong),
                given[wrong].brief(),
                expected[wrong].brief(),
                self.history(given, wrong)
            )
        })
    }

    fn place(&self, index: usize) -> String {
        format!("call {} of {}", index + 1, self.0.len())
    }

    fn spelled(&self, index: usize) -> String {
        let (name, arguments) = &self.0[index];
        format!("{name}({})", arguments.iter().map(Value::brief).collect::<Vec<_>>().join(", "))
    }

    /// A line with the last calls before `end`, and their results.
    fn history(&self, results: &[Value], end: usize) -> String {
        let call = |index: usize| match results.get(index) {
            None | Some(Value::Null) => self.spelled(index),
            Some(result) => format!("{} = {}", self.spelled(index), result.brief()),
        };
        let first = end.saturating_sub(EARLIER_CALLS);
        let gap = (first > 0).then(|| "…".to_owned());
        let before: Vec<String> = gap.into_iter().chain((first..end).map(call)).collect();
        if before.is_empty() { String::new() } else { format!("\nafter {}", before.join("; ")) }
    }

    /// The case that makes only the first `count`.
    fn first(&self, count: usize) -> Case {
        let call = |(name, arguments): &(String, Vec<Value>)| {
            (Value::Str(name.clone()), Value::List(arguments.clone()))
        };
        let (names, arguments) = self.0[..count].iter().map(call).unzip();
        Case::inline("calls", &format!("{}\n{}\n", Value::List(names), Value::List(arguments)))
    }
}

impl Trial<'_> {
    /// The call in which a class crashed or hung on `test`. A driver replies only after the last
    /// call, so this runs ever shorter starts of the case, and halves the range each time.
    pub fn failing_call(&self, program: &Program, test: &Test, verdict: Verdict) -> Option<String> {
        let is_timeout = verdict == Verdict::Tle;
        program.interface.as_ref()?.entry.class().filter(|_| is_timeout || is_crash(verdict))?;
        let calls = Calls::read(&test.case.input.read().ok()?)?;
        // Waiting out the whole limit at each step would take many times as long as the judging.
        let limit = self.limits(program).time;
        let patience = (limit / 8).max(LEAST_PATIENCE).min(limit);
        let runner = |mut job: Job| {
            job.budget.cpu = if is_timeout { patience } else { job.budget.cpu };
            self.judge.run(job)
        };
        let (mut passing, mut failing, mut results) = (0, calls.0.len() + 1, Vec::new());
        while failing - passing > 1 {
            let middle = (passing + failing) / 2;
            let start = Test { case: calls.first(middle), expected: test.expected.clone() };
            let attempt = self.attempt_through(&runner, program, &start).ok()?;
            // Slow calls that do end, or a run that only waited, point at no one call.
            let is_slow = attempt.cost.cpu_ms > units::to_ms(patience / 2);
            if is_timeout && is_slow != attempt.timed_out() {
                return None;
            }
            match attempt.answer {
                Ok(Answer::Returned(value)) => {
                    let Value::List(values) = value.unpacked() else { return None };
                    (passing, results) = (middle, values);
                }
                // Calls that never ran, since they do not fit, have a reason of their own.
                _ if attempt.cost.wall_ms == 0.0 => return None,
                _ => failing = middle,
            }
        }
        let what = if is_timeout { "first that is slow or never ends" } else { "one that crashes" };
        (passing < calls.0.len()).then(|| {
            let (place, call) = (calls.place(passing), calls.spelled(passing));
            format!("{place} is the {what}: {call}{}", calls.history(&results, passing))
        })
    }
}
