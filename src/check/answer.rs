//! Holding a solution's answer to the expected one. Every command rules through this file.

use super::streams::{compare_streams, identical};
use super::values::compare_values;
use super::{Comparison, Doubt, Expected, Method, Ruling, excerpt_of, start_of};
use crate::model::report::Excerpt;
use crate::model::{MAX_VALUE_BYTES, Verdict};
use crate::system::contents;
use crate::text::{self, Ending, Text};
use crate::value::{Spelling, Type, Value, literal, read_answer, spell_answer};
use anyhow::Result;
use std::fs::File;
use std::io::BufReader;

/// How much of an answer is shown where there is no diff.
const SHOWN_BYTES: usize = 400;

pub enum Answer {
    /// A program's stdout, or what an interactor left for the checker.
    Printed(File),
    Returned(Value),
}

impl Answer {
    pub fn excerpt(&self) -> Result<Excerpt> {
        Ok(match self {
            Self::Returned(value) => excerpt_of(&value.to_string(), SHOWN_BYTES),
            Self::Printed(output) => start_of(&mut &*output, SHOWN_BYTES as u64)?,
        })
    }
}

/// What a problem says about its answers, for one case.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub comparison: Comparison,
    pub doubt: &'a Doubt,
    pub returns: Option<&'a Type>,
    /// The problem's reference is a function, so an answer in brackets or quotes is a value, which
    /// a program may print in either spelling.
    pub has_literal_answers: bool,
    pub ending: Ending,
}

impl Rules<'_> {
    /// `own` is the type that the solution's signature gives its answer.
    pub fn rule(&self, expected: &Expected, answer: &Answer, own: &Type) -> Result<Ruling> {
        let ruling = self.compare(expected, answer, own)?;
        // A short Korean answer in CP949 can also be valid UTF-8, and passes in either reading.
        let reread = (ruling.verdict == Verdict::Wa).then(|| expected.text.as_cp949()).flatten();
        let second = reread.and_then(|it| self.compare(&Expected::written(it), answer, own).ok());
        let ruling = second.filter(|second| second.verdict == Verdict::Ac).unwrap_or(ruling);
        Ok(self.doubt.applied(ruling, || {
            let comparison = Comparison { method: Method::UnorderedAll, ..self.comparison };
            let loosely = Self { comparison, ..*self }.compare(expected, answer, own);
            loosely.is_ok_and(|it| it.verdict == Verdict::Ac)
        }))
    }

    /// The text of an answer file that says the same as `answer`.
    pub fn spell(&self, answer: &Answer, spelling: Spelling) -> Result<String> {
        Ok(match answer {
            Answer::Printed(output) => text::lossy(&contents(output, u64::MAX)?),
            Answer::Returned(value) => {
                let is_literal = self.returns.is_none()
                    && self.has_literal_answers
                    && !matches!(value, Value::Str(_));
                let spelling = if is_literal { Spelling::Literal } else { spelling };
                spell_answer(&self.as_declared(value), self.returns.unwrap_or(&Type::Any), spelling)
            }
        })
    }

    /// `answer` as the one that others are to be held to.
    pub fn adopt(&self, answer: &Answer, spelling: Spelling) -> Result<Expected> {
        let value = match answer {
            Answer::Returned(value) if is_spellable(value) => {
                let value = self.as_declared(value);
                self.returns.map_or(Some(value.clone()), |declared| declared.fit(&value).ok())
            }
            _ => None,
        };
        let text = Text::Inline(self.spell(answer, spelling)?.into());
        Ok(Expected { value: value.map(Into::into), ..Expected::written(text) })
    }

    /// A whole float passes for an integer, so it is written as one where integers are declared.
    fn as_declared(&self, value: &Value) -> Value {
        let wants_integers = self.returns.is_some_and(|declared| *declared.leaf() == Type::INT);
        value.map_leaves(&|leaf| match *leaf {
            Value::Float(number) if wants_integers && number.fract() == 0.0 => {
                Value::Int(number as i128)
            }
            _ => leaf.clone(),
        })
    }

    fn compare(&self, expected: &Expected, answer: &Answer, own: &Type) -> Result<Ruling> {
        match answer {
            Answer::Printed(output) => self.compare_output(expected, output),
            Answer::Returned(value) => {
                let wanted = expected.value(self.returns, own)?;
                let compare = |value: &Value| compare_values(&wanted, value, self.comparison);
                let rounded = expected.rounded(value).as_ref().map(compare);
                Ok(rounded.filter(|it| it.verdict == Verdict::Ac).unwrap_or_else(|| compare(value)))
            }
        }
    }

    fn compare_output(&self, expected: &Expected, output: &File) -> Result<Ruling> {
        let is_exact = self.comparison.method == Method::Exact;
        let mut actual = BufReader::with_capacity(64 << 10, output);
        // Most right answers are the file byte for byte, which needs no decoding.
        if (!is_exact || self.ending == Ending::Keep)
            && identical(&mut expected.text.raw()?, &mut actual)?
        {
            return Ok(Ruling::of(Verdict::Ac));
        }
        let mut unreadable = None;
        if let Some(ty) = self.output_type(expected)? {
            let printed = match output.metadata()?.len() > MAX_VALUE_BYTES {
                true => Err(format!(
                    "it is over {}, the limit for a value",
                    text::units::bytes(MAX_VALUE_BYTES)
                )),
                false => read_answer(&text::lossy(&contents(output, u64::MAX)?), &ty)
                    .map_err(|error| error.message),
            };
            match printed {
                Ok(printed) => {
                    let wanted = expected.value(self.returns, &Type::Any)?.into_owned();
                    let [wanted, printed] = [wanted, printed]
                        .map(|it| if is_exact { it } else { without_line_end_spaces(it) });
                    return Ok(compare_values(&wanted, &printed, self.comparison));
                }
                Err(why) => unreadable = Some(format!("the output is not one {ty}: {why}")),
            }
        }
        let mut wanted = BufReader::with_capacity(64 << 10, expected.text.clean(self.ending)?);
        let mut ruling = compare_streams(&mut wanted, &mut actual, self.comparison)?;
        if ruling.verdict != Verdict::Ac {
            ruling.detail.message = ruling.detail.message.or(unreadable);
        }
        Ok(ruling)
    }

    /// The type to read a program's output as. Without one it is compared as text.
    fn output_type(&self, expected: &Expected) -> Result<Option<Type>> {
        let is_from_function = expected.is_from_peer && expected.value.is_some();
        if self.returns.is_some() || !(self.has_literal_answers || is_from_function) {
            return Ok(self.returns.cloned());
        }
        let value = literal::parse_packed(&expected.text.read()?).ok();
        Ok(value.filter(|value| value.length().is_some()).as_ref().map(Type::of))
    }
}

/// Whether it reads back from its own literal. A null does so only inside a list.
fn is_spellable(value: &Value) -> bool {
    match value {
        Value::Float(number) => number.is_finite(),
        Value::Null | Value::Other(_) => false,
        _ => value.iter().all(|item| *item == Value::Null || is_spellable(&item)),
    }
}

/// A program's spaces at line ends are ignored, so a string that ends in some cannot demand them.
fn without_line_end_spaces(value: Value) -> Value {
    match value {
        Value::Str(text) => Value::Str(text.trim_end_matches(' ').to_owned()),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::file_holding;
    use crate::value::literal::tests::random_value;

    fn rules(returns: Option<&Type>, has_literal_answers: bool) -> Rules<'_> {
        Rules {
            comparison: Comparison::default(),
            doubt: &Doubt { reason: None, is_order_unsure: false },
            returns,
            has_literal_answers,
            ending: Ending::Add,
        }
    }

    fn printed(text: &str) -> Answer {
        Answer::Printed(file_holding(text.as_bytes()).unwrap())
    }

    fn returned(text: &str) -> Answer {
        Answer::Returned(literal::parse(text).unwrap())
    }

    fn passes(rules: Rules, file: &str, answer: Answer) -> bool {
        let expected = Expected::written(Text::Inline(file.into()));
        rules.rule(&expected, &answer, &Type::Any).unwrap().verdict == Verdict::Ac
    }

    #[test]
    fn brackets_and_quotes_are_text_unless_the_answers_are_known_to_be_values() {
        for (file, output) in [("[2,1]\n", "[2, 1]\n"), ("[2, 1]\n", "2 1\n"), ("\"12\"\n", "12\n")]
        {
            assert!(!passes(rules(None, false), file, printed(output)));
            assert!(passes(rules(None, true), file, printed(output)));
        }
        assert!(!passes(rules(None, true), "\"12\"\n", printed("012\n")));
        assert!(!passes(rules(None, true), "12\n", printed("012\n")));
    }

    #[test]
    fn an_integer_in_an_answer_file_has_no_tolerance() {
        assert!(!passes(rules(None, true), "2\n", returned("1.9999999999999998")));
        assert!(passes(rules(None, true), "2.0\n", returned("1.9999999999999998")));
    }

    #[test]
    fn an_untyped_whole_number_forgives_only_rounding() {
        let rules = rules(None, false);
        let passes = |right: &str, given: &str| {
            let adopted = rules.adopt(&returned(right), Spelling::Literal).unwrap();
            let expected = Expected { has_untyped_numbers: true, ..adopted };
            rules.rule(&expected, &returned(given), &Type::Any).unwrap().verdict == Verdict::Ac
        };
        assert!(passes("[2, 1]", "[1.9999999999999998, 1]"));
        assert!(!passes("10000000", "10000001") && !passes("10000000", "10000000.25"));
    }

    #[test]
    fn an_adopted_answer_rules_as_its_saved_text_does() {
        let mut rng = fastrand::Rng::with_seed(5);
        let own_types = ["any", "string", "int", "float", "int[]", "string[]", "char8[]"];
        for _ in 0..3000 {
            let (rules, right) = (rules(None, rng.bool()), random_value(&mut rng, 2));
            let spelling = if rng.bool() { Spelling::Plain } else { Spelling::Literal };
            let adopted = rules.adopt(&Answer::Returned(right.clone()), spelling).unwrap();
            let own = Type::parse(rng.choice(own_types).unwrap()).unwrap();
            for given in [Value::Str(right.to_string()), random_value(&mut rng, 1), right] {
                let verdict = |expected: &Expected| {
                    let ruling = rules.rule(expected, &Answer::Returned(given.clone()), &own);
                    ruling.ok().map(|ruling| ruling.verdict)
                };
                let saved = Expected::written(adopted.text.clone());
                assert_eq!(verdict(&adopted), verdict(&saved), "{adopted:?} and {given} as {own}");
            }
        }
    }
}
