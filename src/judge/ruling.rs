//! Holding an answer to the expected one.

use super::{Answer, Attempt, Trial};
use crate::build::Program;
use crate::check::{self, Method, Ruling};
use crate::model::Verdict;
use crate::sandbox::contents;
use crate::text::{self, Ending};
use crate::value::{Type, Value, read_answer};
use crate::workspace::{Case, Text};
use anyhow::{Result, anyhow};
use std::fs::File;
use std::io::BufReader;

const UNCHECKED_BYTES: u64 = 400;

impl Trial<'_> {
    /// An error is the judge's own failure, or a cancellation.
    pub fn rule(&self, program: &Program, case: &Case, attempt: &Attempt) -> Result<Ruling> {
        let answer = match &attempt.answer {
            Ok(Answer::Interacted(_)) if self.checkers.is_empty() => {
                return Ok(Ruling::of(Verdict::Ac));
            }
            Ok(answer) => answer,
            Err(fault) => return Ok(fault.clone()),
        };
        let mut ruling = match (answer, &case.answer) {
            (_, None) => Ruling::of(Verdict::Unchecked),
            (_, Some(_)) if !self.checkers.is_empty() => self.ask_checkers(case, answer)?,
            (_, Some(expected)) => {
                let ruling = self.compare(program, case, expected, answer)?;
                let reread = (ruling.verdict == Verdict::Wa).then(|| expected.as_cp949()).flatten();
                let second =
                    reread.and_then(|text| self.compare(program, case, &text, answer).ok());
                second.filter(|second| second.verdict == Verdict::Ac).unwrap_or(ruling)
            }
        };
        if ruling.verdict != Verdict::Ac && ruling.detail.diff.is_none() {
            ruling.detail.output = Some(match answer {
                Answer::Returned(value) => {
                    check::excerpt_of(&value.to_string(), UNCHECKED_BYTES as usize)
                }
                Answer::Printed(output) | Answer::Interacted(output) => {
                    check::start_of(&mut &*output, UNCHECKED_BYTES)?
                }
            })
            .filter(|output| !output.text.is_empty());
        }
        Ok(ruling)
    }

    fn compare(
        &self,
        program: &Program,
        case: &Case,
        expected: &Text,
        answer: &Answer,
    ) -> Result<Ruling> {
        match answer {
            Answer::Returned(value) => {
                let expected = self.expected_value(program, expected)?;
                Ok(check::compare_values(&expected, value, self.problem.comparison_on(case)))
            }
            Answer::Printed(output) | Answer::Interacted(output) => {
                self.compare_output(program, case, expected, output)
            }
        }
    }

    /// The answer as the declared type; failing a declaration, as the function's own.
    pub(super) fn expected_value(&self, program: &Program, answer: &Text) -> Result<Value> {
        let text = answer.read()?;
        let value = match (&self.problem.returns, &program.signature) {
            (Some(declared), _) => read_answer(&text, declared),
            (None, signature) => {
                let own = signature
                    .as_ref()
                    .map_or(Type::Any, |signature| as_written(&signature.returns));
                read_answer(&text, &own).or_else(|_| read_answer(&text, &Type::Any))
            }
        };
        value.map_err(|error| {
            anyhow!("{}\nFor a function, the answer file holds one value.", error.in_file(answer))
        })
    }

    fn compare_output(
        &self,
        program: &Program,
        case: &Case,
        expected: &Text,
        output: &File,
    ) -> Result<Ruling> {
        let (comparison, ending) = (self.problem.comparison_on(case), self.problem.answer_ending());
        let mut actual = BufReader::with_capacity(64 << 10, output);
        // Most right answers are the file byte for byte, which needs no decoding.
        if (comparison.method != Method::Exact || ending == Ending::Keep)
            && check::identical(&mut expected.raw()?, &mut actual)?
        {
            return Ok(Ruling::of(Verdict::Ac));
        }
        let mut unreadable = None;
        if let Some(returns) = &self.problem.returns {
            let printed = text::lossy(&contents(output, u64::MAX)?);
            match read_answer(&printed, returns) {
                Ok(value) => {
                    let expected = self.expected_value(program, expected)?;
                    let is_exact = comparison.method == Method::Exact;
                    let [expected, value] = [expected, value]
                        .map(|it| if is_exact { it } else { without_line_end_spaces(it) });
                    return Ok(check::compare_values(&expected, &value, comparison));
                }
                Err(error) => {
                    unreadable = Some(format!("the output is not one {returns}: {}", error.message))
                }
            }
        }
        let mut expected = BufReader::with_capacity(64 << 10, expected.clean(ending)?);
        let mut ruling = check::compare_streams(&mut expected, &mut actual, comparison)?;
        if ruling.verdict != Verdict::Ac {
            ruling.detail.message = ruling.detail.message.or(unreadable);
        }
        Ok(ruling)
    }
}

/// A program's spaces at line ends are ignored, so a string that ends in some cannot demand them.
fn without_line_end_spaces(value: Value) -> Value {
    match value {
        Value::Str(text) => Value::Str(text.trim_end_matches(' ').to_owned()),
        other => other,
    }
}

/// A function that returns a float does not make an integer in the answer file approximate.
fn as_written(ty: &Type) -> Type {
    match (ty, ty.item()) {
        (_, Some(item)) => Type::List(Box::new(as_written(item))),
        (Type::Float { .. }, _) => Type::Any,
        _ => ty.clone(),
    }
}
