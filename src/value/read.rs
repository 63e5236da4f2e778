//! Reading the text of a case as values, in the literal or the plain spelling.

mod layout;

use super::declaration::{Env, Form};
use super::literal::{self, Cursor, is_quote, is_space};
use super::packed::{ListBuilder, over_limit};
use super::{Declaration, Input, TextError, Type, Value};
use crate::text::cut;

impl Declaration {
    /// Reads and validates one value for each input.
    pub fn read(&self, text: &str) -> Result<Vec<Value>, TextError> {
        Ok(self.read_packed(text)?.into_iter().map(Value::unpacked).collect())
    }

    /// The same, but a very long list stays packed, unless a constraint needs it all at once.
    pub fn read_packed(&self, text: &str) -> Result<Vec<Value>, TextError> {
        let mut case = Cursor { text, at: 0 };
        let values = case.frame(&self.inputs, None)?;
        case.finish(self.inputs.len())?;
        Ok(values)
    }
}

/// Reads each line as an argument, for a function whose parameters are not known.
pub(super) fn read_untyped(text: &str) -> Result<Vec<Value>, TextError> {
    let mut case = Cursor { text, at: 0 };
    let (input, mut values) = (Input::new("the argument", Type::Any.or_null()), Vec::new());
    while case.skip_blank_lines() {
        values.push(case.value(&input, None, false)?.unpacked());
        case.end_line(&input.name)?;
    }
    Ok(values)
}

/// Reads an answer file, or a program's output, as one value of type `ty`.
pub fn read_answer(text: &str, ty: &Type) -> Result<Value, TextError> {
    let mut case = Cursor { text, at: 0 };
    let mut input = Input::new("the answer", ty.clone());
    if !case.skip_blank_lines() {
        return match ty {
            Type::Str | Type::CStr => Ok(Value::Str(String::new())),
            _ if ty.depth() > 0 => Ok(Value::List(Vec::new())),
            _ => Err(case.error_at(0, "the answer is empty")),
        };
    }
    let start = case.at;
    input.per_line = case.rest().trim_end().contains('\n');
    let value = match ty.item() {
        // Numbers mean the same in a row, a column or anything between.
        Some(item)
            if item.depth() == 0
                && !item.is_text()
                && !case.rest().trim_start().starts_with('[')
                && text.trim_matches(is_space) != "null" =>
        {
            case.at = text.len();
            case.within_limit(start, words(&text[start..], item))?
        }
        _ => case.value(&input, None, false)?,
    };
    case.end_line(&input.name)?;
    case.finish(1)?;
    ty.fit(&value).map_err(|why| case.error_at(start, why.cause))
}

impl<'a> Cursor<'a> {
    fn line(&self) -> &'a str {
        let rest = self.rest();
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
    }

    fn take_line(&mut self) -> &'a str {
        let line = self.line();
        self.at += line.len();
        line
    }

    fn is_line_blank(&self) -> bool {
        self.line().trim_matches(is_space).is_empty()
    }

    /// Moves to the start of the next line with something on it, if there is one.
    fn skip_blank_lines(&mut self) -> bool {
        let rest = self.rest();
        let blank = &rest[..rest.len() - rest.trim_start_matches(is_space).len()];
        let found = blank.len() < rest.len();
        self.at +=
            if found { blank.rfind('\n').map_or(0, |newline| newline + 1) } else { blank.len() };
        found
    }

    /// Moves to where `input` starts. A blank line is a value only where an empty one is declared.
    fn seek(&mut self, input: &Input, place: Option<usize>) -> Result<usize, TextError> {
        let may_be_empty =
            input.len_at(0, Env::at(place)).is_some_and(|(min, _)| min <= 0 && min != i128::MIN);
        let before = self.at;
        let found = match input.same_line {
            true => !self.is_line_blank(),
            false => may_be_empty || self.skip_blank_lines(),
        };
        if found || may_be_empty {
            return Ok(self.at);
        }
        let place = if input.same_line { "on the same line" } else { "on a line of its own" };
        let message = format!("{} ({}) is missing; add it {place}", input.name, input.ty);
        Err(self.error_at(before, message))
    }

    fn end_line(&mut self, name: &str) -> Result<(), TextError> {
        let extra = self.take_line().trim_matches(is_space);
        if !extra.is_empty() {
            let extra = cut(extra, 30);
            return Err(self.error(format!(
                "unexpected `{extra}` after {name}; each value takes a line of its own"
            )));
        }
        self.at = (self.at + 1).min(self.text.len());
        Ok(())
    }

    fn finish(&mut self, count: usize) -> Result<(), TextError> {
        if self.skip_blank_lines() {
            let (extra, count) = (cut(self.line(), 30), crate::text::count(count, "value"));
            return Err(
                self.error(format!("unexpected `{extra}` after the {count} expected; remove it"))
            );
        }
        Ok(())
    }

    fn value(
        &mut self,
        input: &Input,
        place: Option<usize>,
        shares_line: bool,
    ) -> Result<Value, TextError> {
        // Where there is no room for a null, the word is text.
        if let Type::Nullable(inner) = &input.ty {
            if self.line().trim_matches(is_space) != "null" {
                let required = Input { ty: (**inner).clone(), ..input.clone() };
                return self.value(&required, place, shares_line);
            }
            self.take_line();
            return Ok(Value::Null);
        }
        if let Some(value) = self.literal_for(input, shares_line)? {
            return Ok(value);
        }
        let (exact, start) = (input.exact_len(place), self.at);
        let value = match input.ty.item() {
            Some(item) if input.per_line || item.depth() > 0 => self.rows(input, item, exact),
            Some(item) if shares_line => (0..exact.unwrap_or(0))
                .map_while(|_| self.word())
                .map(|word| leaf(word, item))
                .collect(),
            None if shares_line => leaf(self.word().unwrap_or_default(), &input.ty),
            _ => plain_line(self.take_line(), &input.ty, input),
        };
        let meant = input.chars.as_ref().is_some_and(|set| set.contains('\u{a0}'));
        match &value {
            Value::Str(text) if text.contains('\u{a0}') && !meant => {
                Err(self.error_at(start, literal::NO_BREAK_SPACE))
            }
            _ => self.within_limit(start, value),
        }
    }

    fn within_limit(&self, start: usize, value: Value) -> Result<Value, TextError> {
        match value.is_over_limit() {
            true => Err(self.error_at(start, format!("this is {}", over_limit()))),
            false => Ok(value),
        }
    }

    /// The literal at the cursor, or `None` where the text is plain.
    fn literal_for(
        &mut self,
        input: &Input,
        shares_line: bool,
    ) -> Result<Option<Value>, TextError> {
        let Some(first) = self.line().trim_start_matches(is_space).chars().next() else {
            return Ok(None);
        };
        let is_list = input.ty.depth() > 0;
        let opens = match first {
            '[' => is_list || !input.ty.is_text(),
            _ => is_quote(first) && !(is_list && matches!(input.ty.leaf(), Type::Str | Type::CStr)),
        };
        if !opens {
            return Ok(None);
        }
        // Text may itself be made of brackets or quotes, where the declaration says so.
        let may_be_plain = input.chars.as_ref().is_some_and(|set| set.contains(first))
            || input.record.as_ref().is_some_and(|record| matches!(record.form, Form::Pattern(_)));
        let mut after = *self;
        match after.literal(0) {
            Ok(_) if may_be_plain && !shares_line && !after.is_line_blank() => Ok(None),
            Ok(value) => {
                *self = after;
                Ok(Some(value))
            }
            Err(_) if may_be_plain => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn word(&mut self) -> Option<&'a str> {
        let line = self.line();
        let trimmed = line.trim_start_matches(is_space);
        let word = trimmed.split(is_space).next().filter(|word| !word.is_empty())?;
        self.at += line.len() - trimmed.len() + word.len();
        Some(word)
    }

    /// One item to a line: `count` of them, or else up to a blank line or the end.
    fn rows(&mut self, input: &Input, item: &Type, count: Option<usize>) -> Value {
        let (mut rows, mut taken) = (ListBuilder::default(), 0);
        let mut next = *self;
        while count != Some(taken) && !rows.is_over_limit() && !next.rest().is_empty() {
            let line = next.take_line();
            if count.is_none() && line.trim_matches(is_space).is_empty() {
                break;
            }
            rows.push(plain_line(line, item, input));
            taken += 1;
            self.at = next.at;
            next.at = (next.at + 1).min(self.text.len());
        }
        rows.finish()
    }
}

/// One line in the plain spelling. What cannot be `ty` stays a string, for `fit` to refuse.
fn plain_line(line: &str, ty: &Type, input: &Input) -> Value {
    let trimmed = line.trim_matches(is_space);
    let value = match (ty, ty.item()) {
        (_, Some(Type::Char { .. })) if !trimmed.contains(' ') => Value::Str(trimmed.to_owned()),
        (_, Some(item)) => words(trimmed, item),
        (Type::Str, _) if input.chars.as_ref().is_some_and(|set| set.contains(' ')) => {
            let line = line.strip_prefix(' ').filter(|_| input.same_line).unwrap_or(line);
            return Value::Str(line.to_owned());
        }
        (Type::Any, _) if trimmed.contains(is_space) => match words(trimmed, ty) {
            list if !list.iter().any(|it| matches!(*it, Value::Str(_))) => list,
            _ => Value::Str(trimmed.to_owned()),
        },
        _ => leaf(trimmed, ty),
    };
    // Spaces before text can be seen and are part of it, unless the declaration rules them out.
    let keeps_indent = matches!(ty, Type::Str | Type::CStr | Type::Any)
        && input.chars.is_none()
        && !input.has_choices()
        && !input.same_line;
    match value {
        Value::Str(text) if keeps_indent && !text.is_empty() => {
            Value::Str(" ".repeat(line.len() - line.trim_start_matches(' ').len()) + &text)
        }
        other => other,
    }
}

fn words(text: &str, item: &Type) -> Value {
    text.split(is_space).filter(|word| !word.is_empty()).map(|word| leaf(word, item)).collect()
}

fn leaf(word: &str, ty: &Type) -> Value {
    let scalar = if ty.is_text() { None } else { literal::scalar(word, *ty != Type::Any) };
    scalar.unwrap_or_else(|| Value::Str(word.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::declaration::{Expr, Name, Span};

    fn declared(types: &[&str]) -> Declaration {
        Declaration {
            inputs: types.iter().map(|ty| Input::new("x", Type::parse(ty).unwrap())).collect(),
        }
    }

    fn read(declaration: &Declaration, text: &str) -> String {
        declaration.read(text).map_or_else(
            |error| error.in_file("f").to_string(),
            |values| Value::List(values).to_string(),
        )
    }

    #[test]
    fn both_spellings_give_the_same_values() {
        let declaration = declared(&["string", "int[]", "string[]"]);
        for text in [
            "0147\n1 3\na b\n",
            "\"0147\"\n[1,\n 3]\n[\"a\", \"b\"]",
            "\n0147 \n\n1\u{a0}3\t\na b\n\n",
        ] {
            assert_eq!(read(&declaration, text), r#"["0147", [1, 3], ["a", "b"]]"#);
        }
    }

    #[test]
    fn a_grid_follows_its_dimensions() {
        let mut declaration = declared(&["int", "int", "int[][]"]);
        let named = |index| Some(Span::exactly(Expr::measure_of(Name { up: 0, index })));
        declaration.inputs[1].same_line = true;
        declaration.inputs[2].lens = [named(0), named(1), None];
        assert_eq!(read(&declaration, "2 1\n5\n6\n"), "[2, 1, [[5], [6]]]");
        assert_eq!(read(&declaration, "2 1\n5\n"), "f:2: x has length 1, but must have 2");
        assert!(read(&declaration, "2 1\n5\n6\n7\n").starts_with("f:4: unexpected `7`"));
    }

    #[test]
    fn untyped_lines_take_their_type_from_the_literal() {
        let values = read_untyped("12\n0147\n1 2.5\nhello world\n\"12\"\n").unwrap();
        assert_eq!(
            Value::List(values).to_string(),
            r#"[12, "0147", [1, 2.5], "hello world", "12"]"#
        );
    }

    #[test]
    fn the_word_null_is_text_unless_the_type_has_room_for_a_null() {
        let declaration = declared(&["int?", "int[]?", "string?", "string", "any", "string?[]"]);
        assert_eq!(
            read(&declaration, &"null\n".repeat(6)),
            r#"[null, null, null, "null", "null", ["null"]]"#
        );
        assert_eq!(read_answer("null\n", &Type::parse("int[]?").unwrap()), Ok(Value::Null));
    }

    #[test]
    fn an_answer_is_one_whole_value() {
        let answer = |text, ty| {
            read_answer(text, &Type::parse(ty).unwrap()).map(|value| value.to_string()).ok()
        };
        assert_eq!(answer("1\n2\n", "int[]").unwrap(), "[1, 2]");
        assert_eq!(answer("a b\nc\n", "string[]").unwrap(), r#"["a b", "c"]"#);
        assert_eq!(answer("1 2\n3\n", "int[][]").unwrap(), "[[1, 2], [3]]");
        assert_eq!(answer("", "string").unwrap(), "\"\"");
        assert_eq!(
            [answer("7\n8\n", "int"), answer("7 8", "int"), answer("", "int")],
            [None, None, None]
        );
    }
}
