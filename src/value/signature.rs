//! A function's own types, as its driver reports them, and fitting a case to them.

use super::{Declaration, Input, TextError, Type, Value, read};
use crate::model::Diagnostic;
use crate::text::count;

const HINTS: &str = "hints";

/// Why a case cannot be given to a function.
#[derive(Debug)]
pub enum Misfit {
    /// The case itself is at fault.
    Case(TextError),
    /// It holds a null, for which the function's types have no room.
    Null(String),
    Other(String),
}

impl From<TextError> for Misfit {
    fn from(fault: TextError) -> Self {
        Self::Case(fault)
    }
}

impl From<Diagnostic> for Misfit {
    fn from(why: Diagnostic) -> Self {
        Self::Other(why.to_string())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    name: String,
    /// Absent if it returns nothing.
    pub returns: Option<Type>,
    pub parameters: Vec<Type>,
    required: usize,
    variadic: bool,
    /// The language ignores its types, so they only say what plain text means.
    has_hints: bool,
}

impl Signature {
    /// A driver gives the return type on one line, then one line for each parameter. `?` starts a
    /// type that it cannot convert, `=` ends an optional parameter, and `...` allows any more.
    /// A line `hints` says that the types do not bind.
    pub fn parse(function: &str, text: &str) -> Result<Self, Diagnostic> {
        let parse = |name: &str, place: String| {
            Type::parse(name).ok_or_else(|| {
                format!(
                    "{place} of {function}() is {}, which a case cannot hold.\n\
                     Use integers, floats, booleans, characters, strings and lists of them.",
                    name.trim_start_matches('?')
                )
            })
        };
        let mut lines = text.lines();
        let returns = match lines.next().unwrap_or("void") {
            "void" => None,
            name => Some(parse(name, "the result".into())?),
        };
        let (mut parameters, mut required, mut variadic) = (Vec::new(), 0, false);
        let has_hints = text.lines().any(|line| line == HINTS);
        for line in lines.filter(|line| *line != HINTS) {
            if line == "..." {
                variadic = true;
                continue;
            }
            parameters.push(parse(
                line.trim_end_matches('='),
                format!("parameter {}", parameters.len() + 1),
            )?);
            required += usize::from(!line.ends_with('='));
        }
        Ok(Self { name: function.to_owned(), returns, parameters, required, variadic, has_hints })
    }

    /// The values of a declared input, converted to the parameters' types.
    pub fn fit(&self, values: &[Value]) -> Result<Vec<Value>, Misfit> {
        if values.len() < self.required || (values.len() > self.parameters.len() && !self.variadic)
        {
            let (takes, has) = (count(self.required, "parameter"), count(values.len(), "value"));
            let why =
                format!("{}() takes {takes}, but the case has {has}, one to a line", self.name);
            return Err(Misfit::Other(why));
        }
        let fit = |(index, value): (usize, &Value)| {
            let ty = self.parameters.get(index).filter(|_| !self.has_hints).unwrap_or(&Type::Any);
            let why = |why| format!("parameter {} of {}() is {ty}: {why}", index + 1, self.name);
            ty.fit(value).map_err(|cause| self.misfit(values, why(cause)))
        };
        values.iter().enumerate().map(fit).collect()
    }

    fn misfit(&self, values: &[Value], why: String) -> Misfit {
        match self.parameters.iter().zip(values).any(|(ty, value)| ty.refuses_null_in(value)) {
            true => Misfit::Null(why),
            false => Misfit::Other(why),
        }
    }

    /// The arguments in the text of a case, when only the signature says what they are.
    pub fn read(&self, text: &str) -> Result<Vec<Value>, Misfit> {
        if !self.has_hints {
            return self.read_typed(text);
        }
        let without = |is_dropped: &dyn Fn(usize) -> bool| {
            let mut loose = self.clone();
            let parameters = loose.parameters.iter_mut().enumerate();
            parameters.filter(|(index, _)| is_dropped(*index)).for_each(|(_, ty)| *ty = Type::Any);
            loose.read_typed(text)
        };
        // A literal says what it is. Brackets with nothing but brackets in them may well be text.
        let lines = text.lines().map(str::trim).filter(|it| !it.is_empty());
        let lines: Vec<&str> = lines.take(self.parameters.len() + 1).collect();
        let is_literal = |index: usize| {
            lines.len() <= self.parameters.len()
                && lines.get(index).is_some_and(|line| {
                    line.starts_with(['[', '"']) && line.contains(|c| !"[]".contains(c))
                })
        };
        let each =
            || (0..self.parameters.len()).find_map(|one| without(&|index| index == one).ok());
        let hinted = without(&is_literal).or_else(|_| self.read_typed(text));
        hinted.ok().or_else(each).map_or_else(|| without(&|_| true), Ok)
    }

    fn read_typed(&self, text: &str) -> Result<Vec<Value>, Misfit> {
        let typed = |taken: usize| {
            let input = |(index, ty): (usize, &Type)| {
                Input::new(format!("parameter {} of {}()", index + 1, self.name), ty.clone())
            };
            Declaration { inputs: self.parameters[..taken].iter().enumerate().map(input).collect() }
                .read_packed(text)
        };
        let longer =
            || (self.required + 1..=self.parameters.len()).find_map(|taken| typed(taken).ok());
        typed(self.required).or_else(|error| match (longer(), read::read_untyped(text)) {
            (Some(values), _) => Ok(values),
            (None, Ok(values)) if self.variadic => self.fit(&values),
            (None, values) => {
                Err(self.misfit(&values?, format!("line {}: {}", error.line, error.message)))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(signature: &str, text: &str) -> String {
        let values = Signature::parse("solution", signature).unwrap().read(text);
        match values {
            Err(Misfit::Other(why)) => why,
            values => Value::List(values.unwrap()).to_string(),
        }
    }

    #[test]
    fn the_signature_decides_what_plain_text_means() {
        assert_eq!(read("int\nstring\nint32[]", "1756\n7\n"), r#"["1756", [7]]"#);
        assert_eq!(read("any\nany\nany=", "1756\n"), "[1756]");
        assert_eq!(read("any\nany\nany=", "1\n2\n"), "[1, 2]");
        assert_eq!(read("any\n...", "1\n2\n"), "[1, 2]");
    }

    #[test]
    fn a_hint_only_says_what_plain_text_means() {
        assert_eq!(read("any\nstring\nint\nhints", "12\n1 2\n"), r#"["12", [1, 2]]"#);
        assert_eq!(read("any\nstring\nstring[]\nhints", "[1]\n\"a\"\n"), r#"[[1], "a"]"#);
        assert_eq!(read("any\nstring\nstring\nhints", "[]\n[(]\n"), r#"["[]", "[(]"]"#);
    }

    #[test]
    fn a_misfit_names_the_value_and_the_type() {
        assert_eq!(
            read("int\nint32", "3000000000"),
            "line 1: parameter 1 of solution(): 3000000000 does not fit int32"
        );
    }
}
