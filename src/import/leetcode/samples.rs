//! A page's examples as arguments and answers.

use super::literals::{self, Argument};
use super::phrases::{self, Sentence};
use super::sections::Example;
use crate::text;
use crate::value::{Value, literal};

#[derive(Default)]
pub struct Samples {
    /// All have the same number of arguments, and no two have the same ones.
    pub list: Vec<Sample>,
    /// The parameters, if the page names them all.
    pub names: Option<Vec<String>>,
    /// The class that a design problem's examples construct.
    pub class: Option<String>,
    /// The answers are the items that the result counts, at the start of the first argument.
    pub is_prefix: bool,
    /// Each example that was left out, and why.
    pub faults: Vec<String>,
}

pub struct Sample {
    pub arguments: Vec<Value>,
    pub answer: Option<Value>,
}

enum Answer {
    Whole(Value),
    Prefix(Vec<Value>),
}

/// Whether it is written as only LeetCode writes examples: with names, or as calls of a class.
pub fn has_site_form(example: &Example) -> bool {
    let is_named = |all: &[Argument]| all.iter().all(|argument| argument.name.is_some());
    literals::arguments(example.input).is_some_and(|all| is_named(&all) || class_of(&all).is_some())
}

impl Samples {
    pub fn read(examples: &[Example]) -> Self {
        let answers: Vec<_> = examples.iter().map(answer).collect();
        let is_prefix = answers.iter().any(|it| matches!(it, Ok(Some(Answer::Prefix(_)))));
        let mut samples = Self { is_prefix, ..Self::default() };
        for (index, (example, answer)) in examples.iter().zip(answers).enumerate() {
            if let Err(fault) = answer.and_then(|answer| samples.add(example.input, answer)) {
                samples.faults.push(format!("example {}: {fault}", index + 1));
            }
        }
        samples
    }

    pub fn answers(&self) -> impl Iterator<Item = &Value> {
        self.list.iter().filter_map(|sample| sample.answer.as_ref())
    }

    fn add(&mut self, input: &str, answer: Option<Answer>) -> Result<(), String> {
        let mut arguments = literals::arguments(input).ok_or_else(|| unreadable(input))?;
        if self.list.is_empty() {
            self.class = class_of(&arguments);
            let names = arguments.iter().map(|argument| argument.name.clone());
            self.names = names.collect::<Option<_>>().filter(|_| self.class.is_none());
        } else if arguments.len() != self.list[0].arguments.len() {
            let [own, first] = [arguments.len(), self.list[0].arguments.len()];
            return Err(format!("it has {}, and the first has {first}", text::count(own, "value")));
        }
        literals::sort_by_name(&mut arguments, self.names.as_deref().unwrap_or_default());
        let mut arguments: Vec<Value> = arguments.into_iter().map(|it| it.value).collect();
        if self.class.is_some()
            && let Some(Value::List(lists)) = arguments.last_mut()
        {
            // Some pages write `[null]` for a method that takes nothing.
            let nothing = Value::List(vec![Value::Null]);
            for list in lists.iter_mut().skip(1).filter(|list| **list == nothing) {
                *list = Value::List(Vec::new());
            }
        }
        if self.list.iter().any(|sample| sample.arguments == arguments) {
            return Ok(());
        }
        let answer = match answer {
            Some(Answer::Prefix(items)) => Some(Value::List(items)),
            Some(Answer::Whole(_)) if self.is_prefix => {
                return Err("it gives the length but not the items".into());
            }
            Some(Answer::Whole(value)) => Some(value),
            None => None,
        };
        self.list.push(Sample { arguments, answer });
        Ok(())
    }
}

/// The class, if these are the names of calls and a list of arguments for each.
fn class_of(arguments: &[Argument]) -> Option<String> {
    let [Argument { name, value: Value::List(calls) }, Argument { value: Value::List(lists), .. }] =
        arguments
    else {
        return None;
    };
    let Value::Str(class) = calls.first()? else { return None };
    let is_call = |pair| matches!(pair, (&Value::Str(_), &Value::List(_)));
    // With names, it is more likely a function of words and of rows that go with them.
    let is_class = name.as_ref().is_none_or(|name| phrases::get().call_names.contains(name));
    (is_class && calls.len() == lists.len() && calls.iter().zip(lists).all(is_call))
        .then(|| class.clone())
}

fn answer(example: &Example) -> Result<Option<Answer>, String> {
    let Some(output) = example.output.filter(|output| !output.is_empty()) else { return Ok(None) };
    let flat = output.replace('\n', " ");
    if let Some(items) = prefix(&flat, example.explanation) {
        return Ok(Some(Answer::Prefix(items)));
    }
    let is_alone = |&(_, end): &(Value, usize)| {
        let rest = output[end..].lines().next().unwrap_or_default().trim_matches([' ', '.', ',']);
        rest.is_empty() || rest.starts_with(['(', '/']) || rest.starts_with(char::is_alphabetic)
    };
    let value = literals::leading(&flat).filter(is_alone).map(|(value, _)| value);
    let value = value.or_else(|| spoken(output.lines().next()?));
    value.map(|value| Some(Answer::Whole(value))).ok_or_else(|| unreadable(output))
}

/// `2, nums = [1,2,_]`, or a count with a sentence that gives that many items.
fn prefix(output: &str, explanation: &str) -> Option<Vec<Value>> {
    let counted = output.strip_prefix("Return ").unwrap_or(output);
    let (Value::Int(count), end) = literals::leading(counted)? else { return None };
    let (count, rest) = (usize::try_from(count).ok()?, &counted[end..]);
    if rest.starts_with(',')
        && let Some([Argument { value: Value::List(items), .. }]) =
            literals::arguments(rest).as_deref()
    {
        return items.get(..count).map(<[Value]>::to_vec);
    }
    let mut sentences = Sentence::split(rest).chain(Sentence::split(explanation));
    let sentence = sentences.find(|sentence| phrases::get().prefix.is_in(sentence))?;
    literals::all_in(sentence.text).into_iter().find_map(|value| match value {
        Value::List(items) if items.len() == count => Some(items),
        _ => None,
    })
}

/// An answer in words, such as `no cycle`.
fn spoken(output: &str) -> Option<Value> {
    let sentence = Sentence::new(output);
    let form = phrases::get().spoken.iter().find(|form| form.phrases.is_in(&sentence))?;
    let number = || output.split(|c: char| !c.is_ascii_digit()).rfind(|it| !it.is_empty());
    literal::parse(form.answer.as_deref().or_else(number)?).ok()
}

fn unreadable(written: &str) -> String {
    let line = written.lines().next().unwrap_or_default();
    format!("`{}` is not made of numbers, strings and lists", text::cut(text::head(line, 200), 40))
}
