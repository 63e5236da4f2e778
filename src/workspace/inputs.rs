//! The `[[input]]` tables of problem.toml.

mod bounds;
mod constraints;
mod keys;
mod records;
mod shapes;

pub use keys::InputToml;

use super::document::{Document, Loose, unquoted};
use crate::model::Diagnostic;
use crate::value::declaration::{self, Input, NamedIn};
use crate::value::{Declaration, Type};
use bounds::{Head, InputScope};
use std::fmt::Display;
use std::ops::Range;
use toml::Spanned;

type InputTable = Spanned<InputToml>;
type Read<T = ()> = Result<T, Diagnostic>;

pub fn declared_type(name: &Spanned<String>, document: &Document) -> Read<Type> {
    let step = "Use int, float, bool or string, with [] for a list, like int[].";
    Type::declared(&name.get_ref().to_ascii_lowercase()).ok_or_else(|| {
        document.error(name.span(), Diagnostic::new(format!("`{name}` is not a type"), step))
    })
}

pub fn declaration(tables: &[InputTable], document: &Document) -> Read<Option<Declaration>> {
    let head = |(at, table): (usize, &InputTable)| {
        if table.get_ref().r#type.is_none() {
            let fault = Diagnostic::new("missing field `type`", "Add one, like type = \"int[]\".");
            return Err(document.error(table.span(), fault));
        }
        Head::of(table, format!("input {}", at + 1), Type::INT, document)
    };
    let heads: Vec<Head> = tables.iter().enumerate().map(head).collect::<Read<_>>()?;
    let inputs = frame(tables, &heads, None, document)?;
    Ok((!inputs.is_empty()).then_some(Declaration { inputs }))
}

/// The top level, or the columns of the input that `owner` reads.
fn frame(
    tables: &[InputTable],
    heads: &[Head],
    owner: Option<&InputReader>,
    document: &Document,
) -> Read<Vec<Input>> {
    let mut inputs: Vec<Input> = Vec::new();
    for (at, table) in tables.iter().enumerate() {
        // Columns are made in their order. At the top level, any order will do.
        let visible = if owner.is_some() { &heads[..=at] } else { heads };
        let scope = InputScope { heads: visible, outer: owner.map(|owner| &owner.scope) };
        let reader =
            InputReader { keys: table.get_ref(), place: table.span(), at, scope, document };
        let input = reader.input(owner)?;
        reader.check_place(&input, &inputs)?;
        inputs.push(input);
    }
    let order = declaration::order(&inputs).map_err(|at| {
        let cause = format!("the bounds of {} depend, through others, on itself", inputs[at].name);
        document
            .error(tables[at].span(), Diagnostic::new(cause, "Turn one of them into a `where`."))
    })?;
    // A condition is tried as soon as all that it names is known, so it moves to the last of those.
    for (rank, &at) in order.iter().enumerate() {
        for condition in std::mem::take(&mut inputs[at].conditions) {
            let mut last = rank;
            condition.expr.visit(0, &mut |named| {
                last = last.max(order.iter().position(|&it| it == named).unwrap_or(last));
            });
            inputs[order[last]].conditions.push(condition);
        }
    }
    Ok(inputs)
}

/// Reads one table.
struct InputReader<'a> {
    keys: &'a InputToml,
    place: Range<usize>,
    /// Its position in its frame.
    at: usize,
    scope: InputScope<'a>,
    document: &'a Document,
}

impl InputReader<'_> {
    fn head(&self) -> &Head {
        &self.scope.heads[self.at]
    }

    /// Fails at the start of the table.
    fn refuse<T>(&self, cause: impl Display, step: &str) -> Read<T> {
        Err(self.document.error(self.place.clone(), Diagnostic::new(cause, step)))
    }

    /// Fails at one of its values.
    fn refuse_at<T, V>(&self, value: &Spanned<V>, cause: impl Display, step: &str) -> Read<T> {
        self.placed_at(value, Err(Diagnostic::new(cause, step)))
    }

    /// Gives a fault the line of the value that it is about.
    fn placed_at<T, V>(&self, value: &Spanned<V>, read: Read<T>) -> Read<T> {
        read.map_err(|why| self.document.error(value.span(), why))
    }

    /// The value of `key`, if it has one. Fails unless the key applies to an input of this type.
    fn given<'v, V>(
        &self,
        key: &str,
        value: &'v Option<Spanned<V>>,
        applies: bool,
    ) -> Read<Option<&'v Spanned<V>>> {
        value.as_ref().map(|it| self.require_at(it.span(), key, applies).map(|()| it)).transpose()
    }

    /// The same check, for a key that has no place of its own.
    fn require(&self, key: &str, applies: bool) -> Read {
        self.require_at(self.place.clone(), key, applies)
    }

    fn require_at(&self, place: Range<usize>, key: &str, applies: bool) -> Read {
        let cause = format!("`{key}` does not apply to {}", self.head().type_name);
        let fault = Diagnostic::new(cause, "Remove it, or correct the type.");
        if applies { Ok(()) } else { Err(self.document.error(place, fault)) }
    }

    fn input(&self, owner: Option<&InputReader>) -> Read<Input> {
        let (keys, head) = (self.keys, self.head());
        let mut input = Input::new(&head.name, head.ty.clone());
        self.read_lengths(&mut input)?;
        self.read_record(&mut input)?;
        self.read_leaves(&mut input, owner)?;
        self.read_order(&mut input)?;
        self.read_totals(&mut input)?;
        self.read_conditions(&mut input)?;
        self.read_shape(&mut input)?;
        let is_circular = match input.levels() {
            0 => [NamedIn::Length, NamedIn::Bound].iter().any(|&how| input.names(self.at, how)),
            _ => input.lens[0].as_ref().is_some_and(|len| len.names(self.at)),
        };
        if is_circular || input.names(self.at, NamedIn::Source) {
            let cause = format!("{} is bounded by itself", input.name);
            return self.refuse(cause, "Name another input, or a number.");
        }

        if let Some(until) =
            self.given("until", &keys.until, input.ty.depth() > 0 && !input.is_calls())?
        {
            let line = unquoted(until);
            if line.trim().is_empty() || line.contains('\n') {
                let step =
                    "Give the line that ends it, like \"0 0\". To read to the end, leave it out.";
                let cause = "`until` must be one line with something on it";
                return self.refuse_at(until, cause, step);
            }
            input.until = Some(line);
        }
        // `n`, and then n strings, is how stdin problems give a grid or a list of words.
        let is_counted = input.lens[0].as_ref().is_some_and(|len| !len.min.is_const());
        let are_words = is_counted && input.ty.depth() == 1 && input.ty.leaf().is_text();
        input.per_line = keys.per_line.unwrap_or(are_words) || input.until.is_some();
        input.same_line = keys.same_line;
        Ok(input)
    }

    /// Holds an input to those before it in its frame.
    fn check_place(&self, input: &Input, earlier: &[Input]) -> Read {
        if earlier.iter().any(|other| other.name == input.name) {
            return self.refuse(format!("two inputs are named {}", input.name), "Rename one.");
        }
        let follows_one_line = earlier.last().is_some_and(|last| {
            let is_counted = last.lens[0].as_ref().is_some_and(declaration::Span::is_exact);
            last.ty.depth() == 0 || (last.ty.depth() == 1 && !last.per_line && is_counted)
        });
        if input.same_line && !follows_one_line {
            let cause =
                "`same_line` must follow a single value, or a one-line list of known length";
            return self.refuse(cause, "Remove it.");
        }
        Ok(())
    }

    /// Like [`Self::words`], but the list may be empty.
    fn words_if_any<'v>(&self, written: &'v Loose) -> Read<Vec<&'v str>> {
        if items(written.get_ref()).is_empty() { Ok(Vec::new()) } else { self.words(written) }
    }

    /// A string, or a list of them.
    fn words<'v>(&self, written: &'v Loose) -> Read<Vec<&'v str>> {
        let cause = "this must be a string or a list of strings";
        strings(written.get_ref())
            .map_or_else(|| self.refuse_at(written, cause, "Put it in quotes."), Ok)
    }
}

/// A value that is no list stands for a list of one.
fn items(written: &toml::Value) -> &[toml::Value] {
    written.as_array().map_or(std::slice::from_ref(written), Vec::as_slice)
}

fn strings(written: &toml::Value) -> Option<Vec<&str>> {
    let all: Vec<&str> = items(written).iter().map(toml::Value::as_str).collect::<Option<_>>()?;
    (!all.is_empty()).then_some(all)
}
