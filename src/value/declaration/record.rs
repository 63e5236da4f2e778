//! Values that are made of named columns: rows, blocks of lines, strings from a pattern, and calls.

use super::check::no_repeat;
use super::{Input, Template};
use crate::model::Diagnostic;
use crate::value::Value;
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Record {
    pub form: Form,
    /// How many levels of list stand above one record.
    pub depth: usize,
    /// Each may name those before it.
    pub columns: Vec<Input>,
    /// Groups of columns in which no two rows may agree.
    pub distinct_by: Vec<Vec<usize>>,
    pub sorted_by: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Form {
    /// A list with one value for each column. In the plain spelling it is one line.
    Row,
    /// The same, but its columns are laid out as inputs are.
    Block,
    /// A string that fits one of these.
    Pattern(Vec<Template>),
    /// The constructor, and then the methods.
    Calls(Vec<Method>),
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Method {
    pub name: String,
    /// The column of each argument.
    pub parameters: Vec<usize>,
    /// How it changes the number of items that the object holds.
    pub adds: isize,
    /// It is never called on an empty object.
    pub needs_item: bool,
}

/// One record, taken apart.
#[derive(Clone, Debug)]
pub struct Row {
    /// Which template or method it follows.
    pub variant: usize,
    /// Null for a column that the variant lacks.
    pub cells: Vec<Value>,
}

impl Record {
    pub fn variants(&self) -> usize {
        match &self.form {
            Form::Row | Form::Block => 1,
            Form::Pattern(templates) => templates.len(),
            Form::Calls(methods) => methods.len(),
        }
    }

    pub fn has(&self, variant: usize, column: usize) -> bool {
        match &self.form {
            Form::Row | Form::Block => true,
            Form::Pattern(templates) => templates[variant].has(column),
            Form::Calls(methods) => methods[variant].parameters.contains(&column),
        }
    }

    pub fn methods(&self) -> &[Method] {
        match &self.form {
            Form::Calls(methods) => methods,
            _ => &[],
        }
    }

    /// One call is a list of its name and its arguments.
    pub fn unpack(&self, value: &Value) -> Option<Row> {
        match (&self.form, value) {
            (Form::Row | Form::Block, Value::List(cells)) if cells.len() == self.columns.len() => {
                Some(Row { variant: 0, cells: cells.clone() })
            }
            (Form::Pattern(templates), Value::Str(text)) => {
                templates.iter().enumerate().find_map(|(variant, template)| {
                    Some(Row { variant, cells: template.read(text, &self.columns)? })
                })
            }
            (Form::Calls(methods), Value::List(call)) => {
                let [Value::Str(name), Value::List(arguments)] = &call[..] else { return None };
                let fits = |it: &Method| it.name == *name && it.parameters.len() == arguments.len();
                let variant = methods.iter().position(fits)?;
                let mut cells = vec![Value::Null; self.columns.len()];
                for (&column, argument) in methods[variant].parameters.iter().zip(arguments) {
                    cells[column] = argument.clone();
                }
                Some(Row { variant, cells })
            }
            _ => None,
        }
    }

    pub fn pack(&self, Row { variant, cells }: &Row) -> Value {
        match &self.form {
            Form::Row | Form::Block => Value::List(cells.clone()),
            Form::Pattern(templates) => Value::Str(templates[*variant].fill(cells)),
            Form::Calls(methods) => {
                let Method { name, parameters, .. } = &methods[*variant];
                let arguments = parameters.iter().map(|&column| cells[column].clone()).collect();
                Value::List(vec![Value::Str(name.clone()), Value::List(arguments)])
            }
        }
    }

    /// The values of these columns, if the row has them all.
    pub fn key(&self, row: &Row, columns: &[usize]) -> Option<Value> {
        let cell =
            |&column: &usize| self.has(row.variant, column).then(|| row.cells[column].clone());
        columns.iter().map(cell).collect::<Option<_>>().map(Value::List)
    }

    /// Each record in a listed value, with the place of the outermost item that holds it.
    fn find_in<'a>(&self, listed: &'a Value) -> Vec<(Option<usize>, &'a Value)> {
        let mut found = vec![(None, listed)];
        for _ in 0..self.depth {
            let inner = |(place, value): (Option<usize>, &'a Value)| {
                value.as_list().iter().enumerate().map(move |(at, item)| (place.or(Some(at)), item))
            };
            found = found.into_iter().flat_map(inner).collect();
        }
        found
    }

    /// `input` holds this record, and is bound.
    pub(super) fn check(&self, input: &Input, listed: &Value) -> Result<(), Diagnostic> {
        let mut rows: Vec<Row> = Vec::new();
        for (place, value) in self.find_in(listed) {
            let mut row = self.unpack(value).ok_or_else(|| self.misfit(value))?;
            // A method's bounds may name what the constructor was given.
            if let Some(first) = rows.first().filter(|_| input.is_calls()) {
                for column in (0..self.columns.len()).filter(|&at| !self.has(row.variant, at)) {
                    row.cells[column] = first.cells[column].clone();
                }
            }
            for at in (0..self.columns.len()).filter(|&at| self.has(row.variant, at)) {
                let column = &self.columns[at];
                let fitted = column.ty.fit(&row.cells[at]);
                let fitted = fitted.map_err(|why| format!("{}: {why}", column.name).into());
                let checked = fitted.and_then(|cell| {
                    row.cells[at] = cell;
                    Input::check_in(&self.columns, at, &row.cells, place)
                });
                checked.map_err(|why| format!("holds {}, in which {why}", value.brief()))?;
            }
            input.check_item(value, &row.cells, place)?;
            rows.push(row);
        }
        let keys = |columns: &[usize]| {
            Vec::from_iter(rows.iter().filter_map(|row| self.key(row, columns)))
        };
        for columns in &self.distinct_by {
            no_repeat(keys(columns).iter().collect(), "distinct_by")?;
        }
        if !self.sorted_by.is_empty()
            && !keys(&self.sorted_by).is_sorted_by(|a, b| input.compare(a, b).is_le())
        {
            return Err("is out of order, but `sorted_by` is set".into());
        }
        self.check_sequence(&rows)
    }

    fn check_sequence(&self, rows: &[Row]) -> Result<(), Diagnostic> {
        let (methods, mut held) = (self.methods(), 0);
        let Some(constructor) = methods.first() else { return Ok(()) };
        if rows.is_empty()
            || rows.iter().enumerate().any(|(at, row)| (at == 0) != (row.variant == 0))
        {
            return Err(format!("must call {} first, and only then", constructor.name).into());
        }
        for method in rows.iter().map(|row| &methods[row.variant]) {
            if method.needs_item && held <= 0 {
                return Err(format!("calls {} while nothing is held", method.name).into());
            }
            held += method.adds;
        }
        Ok(())
    }

    fn misfit(&self, value: &Value) -> String {
        let wanted = match &self.form {
            Form::Row | Form::Block => {
                let names: Vec<&str> = self.columns.iter().map(|it| it.name.as_str()).collect();
                format!("[{}]", names.join(", "))
            }
            Form::Pattern(templates) => {
                templates.iter().map(|it| format!("`{it}`")).collect::<Vec<_>>().join(" or ")
            }
            Form::Calls(_) => "any of its `calls`".to_owned(),
        };
        format!("holds {}, which does not fit {wanted}", value.brief())
    }
}

impl Input {
    /// A case holds calls as a list of names and a list of argument lists. This gives them as one
    /// list of calls, and any other value as it is.
    pub fn listed<'a>(&self, value: &'a Value) -> Result<Cow<'a, Value>, Diagnostic> {
        match value.as_list() {
            _ if !self.is_calls() => Ok(Cow::Borrowed(value)),
            [Value::List(names), Value::List(lists)] if names.len() == lists.len() => {
                let call =
                    |(name, list): (&Value, &Value)| Value::List(vec![name.clone(), list.clone()]);
                Ok(Cow::Owned(Value::List(names.iter().zip(lists).map(call).collect())))
            }
            _ => Err("must be a list of names, and then a list of as many argument lists".into()),
        }
    }

    /// Undoes [`Self::listed`].
    pub fn unlisted(&self, listed: Value) -> Value {
        if !self.is_calls() {
            return listed;
        }
        let part = |at: usize| {
            let calls = listed.as_list().iter();
            Value::List(calls.filter_map(|call| call.as_list().get(at).cloned()).collect())
        };
        Value::List(vec![part(0), part(1)])
    }

    /// The records in its value that can be taken apart.
    pub fn rows(&self, value: &Value) -> Vec<Row> {
        let (Some(record), Ok(listed)) = (&self.record, self.listed(value)) else {
            return Vec::new();
        };
        record.find_in(&listed).into_iter().filter_map(|(_, value)| record.unpack(value)).collect()
    }

    /// Puts a listed value in the order that it must have.
    pub fn sort(&self, listed: &mut Value) {
        let sort_parts = |value: &mut Value| match value {
            Value::List(items) => items.sort_by(|a, b| self.compare(a, b)),
            Value::Str(text) => {
                let mut chars: Vec<char> = text.chars().collect();
                chars.sort_by(|a, b| if self.descending { b.cmp(a) } else { a.cmp(b) });
                *text = chars.into_iter().collect();
            }
            _ => {}
        };
        if let (true, Value::List(items)) = (self.sorted[1], &mut *listed) {
            items.iter_mut().for_each(sort_parts);
        }
        if self.sorted[0] {
            sort_parts(listed);
        }
        let record = self.record.as_deref().filter(|it| it.depth == 1 && !it.sorted_by.is_empty());
        let (Some(record), Value::List(items)) = (record, listed) else { return };
        let keyed = |(at, item): (usize, &Value)| {
            let row = record.unpack(item)?;
            Some((record.key(&row, &record.sorted_by)?, at, row))
        };
        let rows: Vec<(Value, usize, Row)> = items.iter().enumerate().filter_map(keyed).collect();
        let mut sorted: Vec<_> = rows.iter().collect();
        sorted.sort_by(|a, b| self.compare(&a.0, &b.0));
        for ((_, at, row), (_, _, giver)) in rows.iter().zip(sorted) {
            // Calls depend on those before them, so they stay and only the sorted columns move.
            let mut row = if self.is_calls() { row.clone() } else { giver.clone() };
            record.sorted_by.iter().for_each(|&at| row.cells[at] = giver.cells[at].clone());
            items[*at] = record.pack(&row);
        }
    }
}
