//! How a case becomes calls of a solution, and how their results become its answer.

use super::nodes::{AnswerForm, CallArgument, NodeBuilder, NodeParameter};
use super::signature::{Misfit, Signature};
use super::wire::{self, Call, Session};
use super::{Conversion, Declaration, Entry, Shape, Type, Value, read};
use crate::model::Diagnostic;
use crate::text::count;
use std::time::Duration;

/// What a solution's source says of its entry points beyond their signatures.
#[derive(Clone, Debug, Default)]
pub struct Conventions {
    /// For each entry point, which parameters take nodes. `None` if the site has no nodes.
    pub parameters: Option<Vec<Vec<Option<NodeParameter>>>>,
    pub result: Option<Shape>,
    /// A null in the function's result stands for an empty list or tree.
    pub is_null_empty: bool,
    /// For each entry point, what the site does to its result.
    pub conversions: Vec<Vec<Conversion>>,
    /// The result counts the items of the first argument that are the answer.
    pub is_prefix: bool,
    /// The methods whose results are passed over.
    pub silent: Vec<String>,
    /// Its lists are bare pointers, so the driver takes a result's length from the expected value.
    pub is_unmeasured: bool,
}

impl Conventions {
    /// Which parameters of an entry point take nodes, if any does.
    fn nodes_of(&self, entry: usize) -> Option<&[Option<NodeParameter>]> {
        let parameters = self.parameters.as_ref()?.get(entry)?;
        parameters.iter().any(Option::is_some).then_some(parameters)
    }
}

/// An entry, with the signatures that one solution's driver reports for it.
#[derive(Clone, Debug)]
pub struct Interface {
    pub entry: Entry,
    signatures: Vec<Signature>,
    conventions: Conventions,
}

impl Interface {
    /// `described` is the driver's reply to a request with no session.
    pub fn new(
        entry: &Entry,
        conventions: Conventions,
        described: &str,
    ) -> Result<Self, Diagnostic> {
        let names = entry.names();
        // A node's value is checked when the node is made.
        let described = match conventions.parameters {
            Some(_) => &format!("\n{described}").replace("\nnode", "\nany")[1..],
            None => described,
        };
        let parts: Vec<&str> = described.trim_end().split("\n\n").collect();
        if parts.len() != names.len() {
            return Err(format!("the driver could not describe {}", entry.title()).into());
        }
        let parse = |(name, text): (&&String, &str)| Signature::parse(name, text);
        let mut signatures: Vec<_> =
            names.iter().zip(parts).map(parse).collect::<Result<_, _>>()?;
        if conventions.is_null_empty && signatures[0].returns == Some(Type::Any) {
            // A node that is given by its value may be missing.
            signatures[0].returns = Some(Type::Any.or_null());
        }
        let (title, first) = (entry.title(), &signatures[0]);
        match *entry {
            Entry::Function { changes: None, .. } if first.returns.is_none() => {
                let step = "Return the answer instead of printing it.";
                Err(Diagnostic::new(format!("{title} returns nothing."), step))
            }
            Entry::Function { changes: Some(index), .. } if index >= first.parameters.len() => {
                let has = count(first.parameters.len(), "parameter");
                let cause =
                    format!("{title} has {has}, so it cannot change argument {}.", index + 1);
                Err(Diagnostic::new(cause, "Correct it, or `changes` in problem.toml."))
            }
            _ => Ok(Self { entry: entry.clone(), signatures, conventions }),
        }
    }

    /// The type of its answers, as far as its signature tells.
    pub fn answer_type(&self) -> &Type {
        let first = &self.signatures[0];
        match self.entry {
            Entry::Function { changes: Some(index), .. } => &first.parameters[index],
            Entry::Function { .. } => first.returns.as_ref().unwrap_or(&Type::Any),
            _ => &Type::Any,
        }
    }

    /// For each parameter of its function or constructor, the shape if it takes one node.
    pub fn argument_shapes(&self) -> Vec<Option<Shape>> {
        let parameters = self.conventions.nodes_of(0).unwrap_or_default().iter();
        parameters.map(|it| it.filter(|it| !it.is_many).map(|it| it.shape)).collect()
    }

    /// The shape of its answer, as far as its source or its `reply` to one case tells that to be
    /// one node.
    pub fn answer_shape(&self, reply: &[u8]) -> Option<Shape> {
        match self.entry {
            Entry::Function { changes: Some(index), .. } => *self.argument_shapes().get(index)?,
            _ => self.conventions.result.or_else(|| wire::result_shape(reply)),
        }
    }

    /// Whether it returns a list whose length only the expected value tells.
    pub fn has_unsized_result(&self) -> bool {
        let mut results = self.signatures.iter().filter_map(|it| it.returns.as_ref());
        self.conventions.is_unmeasured
            && self.changed().is_none()
            && results.any(|result| result.depth() > 0)
    }

    /// The argument that holds the answer after the call.
    fn changed(&self) -> Option<usize> {
        let Entry::Function { changes, .. } = self.entry else { return None };
        changes
    }

    /// The calls that the text of a case stands for.
    pub fn session(
        &self,
        text: &str,
        declaration: Option<&Declaration>,
        expected: Option<&Value>,
    ) -> Result<Session, Misfit> {
        let is_function = self.entry.class().is_none();
        let values = match declaration {
            Some(declared) if is_function => declared.read_packed(text)?,
            None if is_function && self.conventions.nodes_of(0).is_none() => {
                let arguments = self.signatures[0].read(text)?.into_iter().map(CallArgument::Plain);
                let form = NodeBuilder::new(self.conventions.parameters.is_some()).form;
                let call = self.call(0, arguments.collect(), &form, expected);
                return Ok(Session::of(&[call], form));
            }
            _ => read::read_untyped(text)?,
        };
        self.session_of(values, expected)
    }

    /// The same for the values of a case.
    pub fn session_of(
        &self,
        values: Vec<Value>,
        expected: Option<&Value>,
    ) -> Result<Session, Misfit> {
        let mut nodes = NodeBuilder::new(self.conventions.parameters.is_some());
        let Entry::Object { class, methods } = &self.entry else {
            let arguments = self.arguments(0, values, &mut nodes)?;
            return Ok(Session::of(&[self.call(0, arguments, &nodes.form, expected)], nodes.form));
        };
        let (mut calls, results) = (Vec::new(), expected.cloned().map(Value::unpacked));
        for (index, (name, values)) in Entry::calls_of(&values)?.into_iter().enumerate() {
            let method = methods.iter().position(|method| *method == name);
            let entry = if index == 0 { Some(0) } else { method.map(|method| method + 1) };
            let unknown = || Misfit::Other(format!("no case of {class} calls a method {name}"));
            let entry = entry.ok_or_else(unknown)?;
            let expected = results.as_ref().and_then(|results| results.as_list().get(index));
            let arguments = self.arguments(entry, values, &mut nodes)?;
            calls.push(self.call(entry, arguments, &AnswerForm::Whole, expected));
        }
        Ok(Session::of(&calls, nodes.form))
    }

    fn call<'a>(
        &self,
        entry: usize,
        arguments: Vec<CallArgument>,
        form: &AnswerForm,
        expected: Option<&'a Value>,
    ) -> Call<'a> {
        let sends_back = self.changed().is_some() || matches!(form, AnswerForm::Copy(_));
        let expected = self.conventions.is_unmeasured.then(|| expected.unwrap_or(&Value::Null));
        Call { entry, sends_back, arguments, expected }
    }

    fn arguments(
        &self,
        entry: usize,
        mut values: Vec<Value>,
        nodes: &mut NodeBuilder,
    ) -> Result<Vec<CallArgument>, Misfit> {
        let parameters = self.conventions.nodes_of(entry).unwrap_or_default();
        if !parameters.is_empty() {
            values = values.into_iter().map(Value::unpacked).collect();
        }
        match nodes.joined_lists(parameters, &values, self.changed().is_some())? {
            Some(arguments) => Ok(arguments),
            None => Ok(nodes.arguments(parameters, self.signatures[entry].fit(&values)?)?),
        }
    }

    /// The answer to each session with the time inside its calls, as far as `reply` is complete.
    pub fn answers(&self, sessions: &[Session], mut reply: &[u8]) -> Vec<(Duration, Value)> {
        sessions.iter().map_while(|session| self.take_answer(session, &mut reply)).collect()
    }

    fn converted(&self, entry: usize, result: Value) -> Value {
        let conversions = self.conventions.conversions.get(entry).into_iter().flatten();
        conversions.fold(result, |result, conversion| conversion.apply(result))
    }

    fn take_answer(&self, session: &Session, reply: &mut &[u8]) -> Option<(Duration, Value)> {
        let form = &session.form;
        if let Entry::Object { methods, .. } = &self.entry {
            let results = session.entries.iter().map(|&entry| {
                let (time, result) = wire::take_result(reply, form)?;
                let is_silent = entry > 0 && self.conventions.silent.contains(&methods[entry - 1]);
                Some((time, if is_silent { Value::Null } else { self.converted(entry, result) }))
            });
            let (times, results): (Vec<Duration>, _) = results.collect::<Option<_>>()?;
            return Some((times.into_iter().sum(), Value::List(results)));
        }
        let (time, result) = wire::take_result(reply, form)?;
        // What may stand for nodes is looked at whole.
        let is_plain = self.conventions.nodes_of(0).is_none() && !self.conventions.is_null_empty;
        let result = if is_plain { result } else { result.unpacked() };
        let answer = match (self.changed(), form) {
            (Some(index), _) => {
                let changed = wire::take_arguments(reply, form)?.into_iter().nth(index)?;
                if self.conventions.is_prefix {
                    prefix(changed, &result)
                } else {
                    self.converted(0, changed)
                }
            }
            (None, AnswerForm::Copy(given)) => {
                let left = wire::take_arguments(reply, &AnswerForm::Whole)?.into_iter().next()?;
                let is_kept = left == Value::Null || left.sorted(1..2) == given.sorted(1..2);
                match result {
                    Value::List(_) if !is_kept => {
                        Value::Other(format!("a copy, but the input became {}", left.brief()))
                    }
                    _ => result,
                }
            }
            (None, _) => self.converted(0, result),
        };
        if !self.conventions.is_null_empty {
            return Some((time, answer));
        }
        let filled = |leaf: &Value| match leaf {
            Value::Null => form.null(),
            // What JavaScript's bare `return` gives.
            Value::Other(word) if word == "undefined" => form.null(),
            _ => leaf.clone(),
        };
        // Among a tree's values a null is a missing child, but among lists it is an empty one.
        let is_of_lists =
            |items: &[Value]| items.iter().all(|it| matches!(it, Value::Null | Value::List(_)));
        Some(match answer {
            Value::List(items) if is_of_lists(&items) => {
                (time, Value::List(items.iter().map(filled).collect()))
            }
            _ => (time, filled(&answer)),
        })
    }
}

/// The first `count` items of `list`.
fn prefix(list: Value, count: &Value) -> Value {
    match (list, count) {
        (Value::List(mut items), &Value::Int(count))
            if (0..=items.len() as i128).contains(&count) =>
        {
            items.truncate(count as usize);
            Value::List(items)
        }
        (list, _) => Value::Other(format!("{} as the length of {}", count.brief(), list.brief())),
    }
}
