//! Fitting a case to a function, and deciding whose fault it is when it does not fit.

use super::{Test, Trial};
use crate::build::Program;
use crate::check::Ruling;
use crate::model::{Mode, Verdict};
use crate::value::{Declaration, Input, Interface, Misfit, Session, Value, literal};
use anyhow::Result;

/// With more inputs than this there are too many orders to try.
const MOST_REARRANGED: usize = 6;

/// A case from a site's table of examples, which need not list the inputs in the order of the
/// function's parameters, nor quote its strings.
struct TableRow<'a> {
    program: &'a Program,
    interface: &'a Interface,
    table: &'a Declaration,
    text: &'a str,
    expected: Option<&'a Value>,
}

impl Trial<'_> {
    /// A test as calls of a function, or the ruling on why it cannot be.
    pub(super) fn session(
        &self,
        program: &Program,
        interface: &Interface,
        test: &Test,
    ) -> Result<Result<Session, Ruling>> {
        let (spec, input) = (&self.problem.spec, &test.case.input);
        let expected = test.expected.as_ref().filter(|_| interface.has_unsized_result());
        let expected =
            expected.and_then(|it| it.value(spec.returns.as_ref(), interface.answer_type()).ok());
        let (text, expected) = (&input.read()?, expected.as_deref());
        let is_from_table = spec.has_guessed_types
            || (spec.entry.is_usual()
                && self.problem.site().is_some_and(|it| it.takes == Mode::Function));
        let table = spec.declaration.as_ref().filter(|_| is_from_table);
        let table = table.map(|table| TableRow { program, interface, table, text, expected });
        let session = match table.as_ref().and_then(TableRow::by_name) {
            Some(session) => Ok(session),
            None => interface.session(text, spec.declaration.as_ref(), expected),
        };
        let by_type =
            |misfit| table.and_then(|it| it.by_type(spec.has_guessed_types)).ok_or(misfit);
        Ok(session.or_else(by_type).map_err(|misfit| match misfit {
            Misfit::Case(fault) => {
                let why = fault.in_file(input).or_step("Correct the case.");
                Ruling::saying(Verdict::Je, why.to_string())
            }
            Misfit::Null(why) => {
                program.note(
                    "a case was not run: it holds a null, which this function's types cannot",
                );
                Ruling::saying(Verdict::Skipped, why)
            }
            Misfit::Other(why) => Ruling::saying(Verdict::Re, why),
        }))
    }

    /// `result`, with its strings as numbers or booleans where a table of examples had left the
    /// quotes off. A string is changed only if the value prints back as the same text. Where the
    /// table quoted its other strings, the signature must also declare a string.
    pub(super) fn unquoted_if_guessed(&self, program: &Program, result: Value) -> Value {
        let spec = &self.problem.spec;
        let guessed =
            spec.returns.as_ref().filter(|it| spec.has_guessed_types && !it.leaf().is_text());
        let is_declared =
            program.interface.as_ref().is_some_and(|it| it.answer_type().leaf().is_text());
        let gives_way = has_text(&result) && (is_declared || !spec.has_quoted_strings);
        let Some(guessed) = guessed.filter(|_| gives_way) else { return result };
        let unquoted = result.map_leaves(&|leaf| match leaf {
            Value::Str(text) => literal::parse(text)
                .ok()
                .filter(|it| it.to_string() == *text)
                .unwrap_or(leaf.clone()),
            _ => leaf.clone(),
        });
        if guessed.fit(&unquoted).is_err() {
            return result;
        }
        program.note(format!(
            "it returns text where the examples suggested {guessed}, so the type was not checked; if the site wants {guessed}, remove guessed_types from problem.toml"
        ));
        unquoted
    }
}

impl TableRow<'_> {
    /// Parameters that have the inputs' names in another order take them in that order. Among
    /// inputs of one type that says nothing, since people swap names such as `n` and `m`.
    fn by_name(&self) -> Option<Session> {
        let inputs = &self.table.inputs;
        let place = |input: &Input| {
            let is_named = |words: &Vec<String>| words.contains(&input.name);
            self.program.recipe.parameters.iter().position(is_named)
        };
        let places: Vec<usize> = inputs.iter().map(place).collect::<Option<_>>()?;
        let mut order: Vec<usize> = (0..inputs.len()).collect();
        order.sort_by_key(|&index| places[index]);
        let moves_a_type = order.iter().zip(inputs).any(|(&index, old)| inputs[index].ty != old.ty);
        let values = moves_a_type.then(|| self.table.read_packed(self.text).ok())??;
        self.rearranged(&values, &order, 0)
    }

    /// The first order in which the inputs fit, and failing that the first in which they do as text.
    fn by_type(&self, may_be_text: bool) -> Option<Session> {
        let (count, values) = (self.table.inputs.len(), self.table.read_packed(self.text).ok()?);
        let orders =
            if count > MOST_REARRANGED { vec![(0..count).collect()] } else { orders(count) };
        // Inputs of one type keep their order. Otherwise a value that is too large for its own
        // parameter could go to another.
        let is_stable = |order: &&Vec<usize>| {
            let ty = |at: usize| &self.table.inputs[order[at]].ty;
            (0..count).all(|b| (0..b).all(|a| ty(a) != ty(b) || order[a] < order[b]))
        };
        let choices = if may_be_text { 1 << count.min(MOST_REARRANGED) } else { 1 };
        (0..choices).find_map(|as_text| {
            orders.iter().filter(is_stable).find_map(|it| self.rearranged(&values, it, as_text))
        })
    }

    /// The inputs in `order`. Each bit of `as_text` gives the numbers of one input as strings.
    fn rearranged(&self, values: &[Value], order: &[usize], as_text: usize) -> Option<Session> {
        let quoted = |leaf: &Value| match leaf {
            Value::Str(_) => leaf.clone(),
            _ => Value::Str(leaf.to_string()),
        };
        let is_text = |index: usize| index < MOST_REARRANGED && as_text >> index & 1 == 1;
        let value = |&index: &usize| match is_text(index) {
            true => values[index].map_leaves(&quoted),
            false => values[index].clone(),
        };
        let values = order.iter().map(value).collect();
        let session = self.interface.session_of(values, self.expected).ok()?;
        let name = |&index: &usize| self.table.inputs[index].name.as_str();
        if !order.is_sorted() {
            let names: Vec<&str> = order.iter().map(name).collect();
            self.program.note(format!(
                "it was given ({}), the order of its parameters, and not that of the examples",
                names.join(", ")
            ));
        }
        for index in order.iter().filter(|&&index| is_text(index)) {
            self.program
                .note(format!("it was given {} as text, as its signature asks", name(index)));
        }
        Some(session)
    }
}

fn has_text(value: &Value) -> bool {
    matches!(value, Value::Str(_)) || value.iter().any(|it| has_text(&it))
}

/// Every order of `count` things, the usual one first.
fn orders(count: usize) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new()];
    for next in 0..count {
        let with_next = |order: &Vec<usize>| -> Vec<Vec<usize>> {
            (0..=next).rev().map(|at| [&order[..at], &[next], &order[at..]].concat()).collect()
        };
        all = all.iter().flat_map(with_next).collect();
    }
    all
}
