//! Reading the inputs of a frame in turn: those of the whole case, of one block, or of one row.

use super::{Cursor, plain_line};
use crate::value::declaration::{Form, Record};
use crate::value::{Input, TextError, Type, Value, literal};

impl Cursor<'_> {
    /// Reads and validates one value for each input, up to the end of the last one's line. `place`
    /// is that of the row or block.
    pub(super) fn frame(
        &mut self,
        frame: &[Input],
        place: Option<usize>,
    ) -> Result<Vec<Value>, TextError> {
        let mut values = vec![Value::Null; frame.len()];
        // For each input so far: where it starts, and the last input that its bounds name.
        let mut read: Vec<(usize, usize)> = Vec::new();
        for (at, input) in frame.iter().enumerate() {
            let shares_line = frame.get(at + 1).is_some_and(|next| next.same_line);
            let bound = input.bind(frame, &values);
            let is_laid_out = self.is_laid_out(&bound, place, shares_line);
            let start = if is_laid_out { self.at } else { self.seek(&bound, place)? };
            let value = match is_laid_out {
                true => self.laid_out(&bound, place)?,
                false => self.value(&bound, place, shares_line)?,
            };
            let value = input
                .ty
                .fit(&value)
                .map_err(|why| self.error_at(start, format!("{}: {why}", input.name)))?;
            let stays_packed = !matches!(value, Value::Packed(_))
                || (place.is_none() && frame.iter().all(Input::is_itemwise));
            values[at] = if stays_packed { value } else { value.unpacked() };

            let mut last_named = at;
            input.visit_names(0, &mut |named, _| last_named = last_named.max(named));
            read.push((start, last_named));
            for (ready, &(start, _)) in read.iter().enumerate().filter(|(_, it)| it.1 == at) {
                Input::check_in(frame, ready, &values, place)
                    .map_err(|why| self.error_at(start, why.cause))?;
            }
            if !shares_line && !is_laid_out {
                self.end_line(&input.name)?;
            }
        }
        Ok(values)
    }

    /// Whether `input` takes whole lines that only its declaration can make sense of, or none at all.
    fn is_laid_out(&self, input: &Input, place: Option<usize>, shares_line: bool) -> bool {
        let first = input.columns().first().unwrap_or(input);
        let line = self.rest().trim_start().lines().next().unwrap_or_default();
        // Text may itself be made of brackets, where the declaration says so.
        let may_be_plain = first.chars.as_ref().is_some_and(|set| set.contains('['));
        let is_literal = line.starts_with('[') && (!may_be_plain || literal::parse(line).is_ok());
        let is_empty = input.ty.depth() > 0 && input.exact_len(place) == Some(0);
        let has_lines = input.until.is_some() || frames_of(input).is_some();
        input.is_calls()
            || (!is_literal && !input.same_line && !shares_line && (is_empty || has_lines))
    }

    fn laid_out(&mut self, input: &Input, place: Option<usize>) -> Result<Value, TextError> {
        if input.is_calls() {
            let list = |name| Input::new(name, Type::List(Box::new(Type::Any)));
            let lists =
                self.frame(&[list("the names of the calls"), list("their arguments")], None)?;
            return Ok(Value::List(lists.into_iter().map(Value::unpacked).collect()));
        }
        let frames = frames_of(input);
        if let Some(record) = frames.filter(|record| record.depth == 0) {
            return self.frame(&record.columns, place).map(Value::List);
        }
        let count = input.exact_len(place).filter(|_| input.until.is_none());
        // A list of nothing may have an empty line, or no line.
        if count == Some(0) && self.line().trim().is_empty() {
            self.end_line(&input.name)?;
        }
        let mut items = Vec::new();
        while count.is_none_or(|count| items.len() < count) && self.skip_blank_lines() {
            if input.ends_at(self.line()) {
                self.take_line();
                self.end_line(&input.name)?;
                return Ok(Value::List(items));
            }
            let start = self.at;
            items.push(match frames {
                Some(record) => Value::List(self.frame(&record.columns, Some(items.len()))?),
                None => {
                    let item =
                        plain_line(self.take_line(), input.ty.item().unwrap_or(&input.ty), input);
                    self.end_line(&input.name)?;
                    item.unpacked()
                }
            });
            // A block of nothing but empty lists would never reach the end.
            if self.at == start {
                break;
            }
        }
        match &input.until {
            Some(until) => {
                Err(self.error(format!("{} must end with the line `{until}`; add it", input.name)))
            }
            None => Ok(Value::List(items)),
        }
    }
}

/// The record of `input`, if it must be read a column at a time: a block, or a row of mixed types.
fn frames_of(input: &Input) -> Option<&Record> {
    let is_mixed = |record: &&Record| {
        matches!(record.form, Form::Row | Form::Block) && *input.ty.leaf() == Type::Any
    };
    input.record.as_deref().filter(is_mixed)
}
