//! Fitting a case to a function, and deciding whose fault it is when it does not fit.

use super::{Test, Trial};
use crate::build::Program;
use crate::check::Ruling;
use crate::model::{Mode, Verdict};
use crate::text::Text;
use crate::value::{Declaration, Input, Interface, Session, Type, Value, literal};
use anyhow::Result;

/// With more inputs than this there are too many orders to try.
const MOST_REARRANGED: usize = 6;

/// One case on its way to one function.
struct Fitting<'a> {
    program: &'a Program,
    interface: &'a Interface,
    input: &'a Text,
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
        let expected = test.expected.as_ref().filter(|_| interface.needs_expected());
        let expected =
            expected.and_then(|it| it.value(spec.returns.as_ref(), interface.answer_type()).ok());
        let fitting = Fitting { program, interface, input, expected: expected.as_deref() };
        let (text, declaration) = (input.read()?, spec.declaration.as_ref());
        // A site's table need not list the inputs in the order of the parameters.
        let is_from_table = spec.has_guessed_types
            || (spec.entry.is_usual()
                && self.problem.site().is_some_and(|it| it.takes == Mode::Function));
        let table = declaration.filter(|_| is_from_table);
        if let Some(session) = table.and_then(|table| fitting.by_name(table, &text)) {
            return Ok(Ok(session));
        }
        let misfit = match interface.session((input, &text), declaration, fitting.expected) {
            Ok(session) => return Ok(Ok(session)),
            Err(misfit) => misfit,
        };
        if let Some(session) =
            table.and_then(|it| fitting.by_type(it, &text, spec.has_guessed_types))
        {
            return Ok(Ok(session));
        }
        Ok(Err(match Interface::fault_in(&text, declaration) {
            Some(fault) => Ruling::saying(
                Verdict::Je,
                fault.in_file(input).or_step("Correct the case.").to_string(),
            ),
            None if misfit.cause.contains("null does not fit") => {
                program.note(
                    "a case was not run: it holds a null, which this function's types cannot",
                );
                Ruling::saying(Verdict::Skipped, misfit.to_string())
            }
            None => Ruling::saying(Verdict::Re, misfit.to_string()),
        }))
    }

    /// `result`, with its strings as numbers or booleans where a table of examples had left the
    /// quotes off. Only the very spelling of the table counts. Where the table quoted its other
    /// strings, only a signature can say that this is one.
    pub(super) fn as_guessed(&self, program: &Program, result: Value) -> Value {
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

impl Fitting<'_> {
    /// Parameters that have the inputs' names in another order take them in that order. Among
    /// inputs of one type that says nothing, since people swap names such as `n` and `m`.
    fn by_name(&self, table: &Declaration, text: &str) -> Option<Session> {
        let inputs = &table.inputs;
        let place = |input: &Input| {
            let is_named = |words: &Vec<String>| words.contains(&input.name);
            self.program.parameters.iter().position(is_named)
        };
        let places: Vec<usize> = inputs.iter().map(place).collect::<Option<_>>()?;
        let mut order: Vec<usize> = (0..inputs.len()).collect();
        order.sort_by_key(|&index| places[index]);
        let moves_a_type = order.iter().zip(inputs).any(|(&index, old)| inputs[index].ty != old.ty);
        let values = moves_a_type.then(|| table.read_packed(text).ok())??;
        self.rearranged(table, &values, &order, 0)
    }

    /// The first order in which the inputs fit, and failing that the first in which they do as text.
    fn by_type(&self, table: &Declaration, text: &str, may_be_text: bool) -> Option<Session> {
        let (count, values) = (table.inputs.len(), table.read_packed(text).ok()?);
        let orders =
            if count > MOST_REARRANGED { vec![(0..count).collect()] } else { orders(count) };
        // Inputs of one type keep their order. Otherwise a value that is too large for its own
        // parameter could go to another.
        let is_stable = |order: &&Vec<usize>| {
            let ty = |at: usize| &table.inputs[order[at]].ty;
            (0..count).all(|b| (0..b).all(|a| ty(a) != ty(b) || order[a] < order[b]))
        };
        let choices = if may_be_text { 1 << count.min(MOST_REARRANGED) } else { 1 };
        (0..choices).find_map(|as_text| {
            orders
                .iter()
                .filter(is_stable)
                .find_map(|order| self.rearranged(table, &values, order, as_text))
        })
    }

    /// The inputs in `order`. Each bit of `as_text` gives the numbers of one input as strings.
    fn rearranged(
        &self,
        table: &Declaration,
        values: &[Value],
        order: &[usize],
        as_text: usize,
    ) -> Option<Session> {
        let quoted = |leaf: &Value| match leaf {
            Value::Str(_) => leaf.clone(),
            _ => Value::Str(leaf.to_string()),
        };
        let is_text = |index: usize| index < MOST_REARRANGED && as_text >> index & 1 == 1;
        let line = |&index: &usize| match is_text(index) {
            true => format!("{}\n", values[index].map_leaves(&quoted)),
            false => format!("{}\n", values[index]),
        };
        let text: String = order.iter().map(line).collect();
        let untyped =
            Declaration { inputs: vec![Input::new("the argument", Type::Any); order.len()] };
        let session =
            self.interface.session((self.input, &text), Some(&untyped), self.expected).ok()?;
        let name = |&index: &usize| table.inputs[index].name.as_str();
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
    value.items().map_or(matches!(value, Value::Str(_)), |mut items| items.any(|it| has_text(&it)))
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
