//! A page's examples as arguments and answers.

use super::literals::{self, Argument};
use super::phrases::{self, Sentence};
use super::sections::Example;
use crate::model::Diagnostic;
use crate::text;
use crate::value::{Value, literal};

#[derive(Default)]
pub struct Samples {
    /// All have the same number of arguments, and no two have the same ones.
    pub list: Vec<ExampleValues>,
    /// The parameters, if the page names them all.
    pub names: Option<Vec<String>>,
    /// The class that a design problem's examples construct.
    pub class: Option<String>,
    /// The answers are the items that the result counts, at the start of the first argument.
    pub is_prefix: bool,
    /// Each example that was left out, and why.
    pub faults: Vec<Diagnostic>,
}

pub struct ExampleValues {
    pub arguments: Vec<Value>,
    pub answer: Option<Value>,
}

/// Whether it is written as only LeetCode writes examples: with names, or as calls of a class.
pub fn has_site_form(example: &Example) -> bool {
    let is_named = |all: &[Argument]| all.iter().all(|argument| argument.name.is_some());
    literals::arguments(example.input).is_some_and(|all| is_named(&all) || class_of(&all).is_some())
}

impl Samples {
    pub fn read(examples: &[Example]) -> Self {
        let prefixes: Vec<_> = examples.iter().map(prefix).collect();
        let mut samples =
            Self { is_prefix: prefixes.iter().any(Option::is_some), ..Self::default() };
        for (index, (example, prefix)) in examples.iter().zip(prefixes).enumerate() {
            let fault = samples.add(example, prefix).err();
            samples.faults.extend(fault.map(|it| it.placed(format!("example {}", index + 1))));
        }
        samples
    }

    pub fn answers(&self) -> impl Iterator<Item = &Value> {
        self.list.iter().filter_map(|sample| sample.answer.as_ref())
    }

    fn add(&mut self, example: &Example, prefix: Option<Value>) -> Result<(), Diagnostic> {
        let lacks_items = self.is_prefix && prefix.is_none();
        let answer = if prefix.is_some() { prefix } else { answer(example)? };
        let mut arguments =
            literals::arguments(example.input).ok_or_else(|| unreadable(example.input))?;
        if self.list.is_empty() {
            self.class = class_of(&arguments);
            let names = arguments.iter().map(|argument| argument.name.clone());
            self.names = names.collect::<Option<_>>().filter(|_| self.class.is_none());
        } else if arguments.len() != self.list[0].arguments.len() {
            let (own, first) =
                (text::count(arguments.len(), "value"), self.list[0].arguments.len());
            return Err(format!("it has {own}, and the first has {first}").into());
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
        if lacks_items && answer.is_some() {
            return Err("it gives the length but not the items".into());
        }
        self.list.push(ExampleValues { arguments, answer });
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

fn answer(example: &Example) -> Result<Option<Value>, Diagnostic> {
    let Some(output) = example.output.filter(|output| !output.is_empty()) else { return Ok(None) };
    let is_alone = |&(_, end): &(Value, usize)| {
        let rest = output[end..].lines().next().unwrap_or_default().trim_matches([' ', '.', ',']);
        rest.is_empty() || rest.starts_with(['(', '/']) || rest.starts_with(char::is_alphabetic)
    };
    let value =
        literals::leading(&output.replace('\n', " ")).filter(is_alone).map(|(value, _)| value);
    value.or_else(|| spoken(output.lines().next()?)).map(Some).ok_or_else(|| unreadable(output))
}

/// `2, nums = [1,2,_]`, or a count with a sentence that gives that many items.
fn prefix(example: &Example) -> Option<Value> {
    let output = example.output?.replace('\n', " ");
    let counted = output.strip_prefix("Return ").unwrap_or(&output);
    let (Value::Int(count), end) = literals::leading(counted)? else { return None };
    let (count, rest) = (usize::try_from(count).ok()?, &counted[end..]);
    if rest.starts_with(',')
        && let Some([Argument { value: Value::List(items), .. }]) =
            literals::arguments(rest).as_deref()
    {
        return Some(Value::List(items.get(..count)?.to_vec()));
    }
    let mut sentences = Sentence::split(rest).chain(Sentence::split(example.explanation));
    let sentence = sentences.find(|sentence| phrases::get().prefix.is_in(sentence))?;
    let is_counted = |value: &Value| matches!(value, Value::List(items) if items.len() == count);
    literals::all_in(sentence.text).into_iter().find(is_counted)
}

/// An answer in words, such as `no cycle`.
fn spoken(output: &str) -> Option<Value> {
    let sentence = Sentence::new(output);
    let form = phrases::get().spoken.iter().find(|form| form.phrases.is_in(&sentence))?;
    let number = || output.split(|c: char| !c.is_ascii_digit()).rfind(|it| !it.is_empty());
    literal::parse(form.answer.as_deref().or_else(number)?).ok()
}

fn unreadable(written: &str) -> Diagnostic {
    let line = text::head(written.lines().next().unwrap_or_default(), 200);
    format!("`{}` is not made of numbers, strings and lists", text::cut(line, 40)).into()
}
