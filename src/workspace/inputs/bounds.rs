//! Bounds, and the names that they may use.

use super::{InputReader, InputTable, Read, declared_type};
use crate::model::Diagnostic;
use crate::value::declaration::{ChoiceSource, Env, Expr, Name, Span};
use crate::value::{Type, Value};
use crate::workspace::document::{Document, Loose};
use std::sync::Arc;

/// What others may know of an input before it is read.
pub struct Head {
    pub name: String,
    pub ty: Type,
    /// As the user would write it.
    pub type_name: String,
    pub columns: Vec<Head>,
}

impl Head {
    /// `name` and `ty` are for a table that gives none.
    pub fn of(table: &InputTable, name: String, ty: Type, document: &Document) -> Read<Self> {
        let keys = table.get_ref();
        let list = |item| Type::List(Box::new(item));
        let written =
            keys.r#type.as_ref().map(|it| (it, it.get_ref().replace(' ', "").to_lowercase()));
        let (ty, type_name) = match written {
            Some((_, name)) if name == "row" => (list(Type::Any), name),
            Some((_, name)) if ["row[]", "block[]", "calls"].contains(&name.as_str()) => {
                (list(list(Type::Any)), name)
            }
            Some((written, name)) => (declared_type(written, document)?, name),
            None => {
                let first_choice = keys.one_of.as_ref().and_then(|it| it.get_ref().first());
                let is_text = keys.chars.is_some()
                    || keys.pattern.is_some()
                    || keys.len.is_some()
                    || first_choice.is_some_and(toml::Value::is_str);
                let ty = if is_text { Type::Str } else { ty };
                let name = ty.to_string();
                (ty, name)
            }
        };
        let is_uniform = *ty.leaf() != Type::Any && keys.pattern.is_none();
        let leaf = if is_uniform { ty.leaf().clone() } else { Type::INT };
        let column =
            |(at, table)| Self::of(table, format!("column {}", at + 1), leaf.clone(), document);
        let columns =
            keys.columns.iter().chain(&keys.block).enumerate().map(column).collect::<Read<_>>()?;
        Ok(Self { name: keys.name.clone().unwrap_or(name), ty, type_name, columns })
    }

    /// How many of its levels have a length.
    pub fn levels(&self) -> usize {
        self.ty.depth() + usize::from(self.ty.leaf().is_text())
    }
}

/// The inputs that can be named: those of one frame, and of the frames around it.
pub struct InputScope<'a> {
    pub heads: &'a [Head],
    pub outer: Option<&'a InputScope<'a>>,
}

impl InputScope<'_> {
    /// The innermost first.
    fn all(&self) -> impl Iterator<Item = (&Head, Name)> {
        let frames = std::iter::successors(Some(self), |scope| scope.outer).enumerate();
        frames.flat_map(|(up, scope)| {
            scope.heads.iter().enumerate().map(move |(index, head)| (head, Name { up, index }))
        })
    }

    pub fn names(&self, is_usable: impl Fn(&Type) -> bool) -> Vec<(&str, Name)> {
        let usable =
            self.all().filter(|(head, _)| head.type_name != "calls" && is_usable(&head.ty));
        usable.map(|(head, name)| (head.name.as_str(), name)).collect()
    }

    /// What `from` means by `users` or by `users.id`.
    pub fn source(&self, written: &str) -> Read<(ChoiceSource, &Head)> {
        let found = self.all().find_map(|(head, name)| {
            let column = match written.strip_prefix(&head.name)? {
                "" => return Some((ChoiceSource { name, column: None }, head)),
                rest => rest.strip_prefix('.')?,
            };
            let column = head.columns.iter().position(|it| it.name == column)?;
            Some((ChoiceSource { name, column: Some(column) }, &head.columns[column]))
        });
        found.ok_or_else(|| {
            let step = "Name another input, or its column, like \"users.id\".";
            Diagnostic::new(format!("`{written}` names no input"), step)
        })
    }
}

impl InputReader<'_> {
    pub(super) fn span(&self, written: &Loose, floats: bool) -> Read<Span> {
        self.placed_at(written, self.scope.span(written.get_ref(), floats))
    }
}

impl InputScope<'_> {
    pub fn span(&self, written: &toml::Value, floats: bool) -> Read<Span> {
        let (min, max) = match written.as_array().map(Vec::as_slice) {
            Some([min, max]) => (min, max),
            Some(_) => {
                return Err(Diagnostic::new("this needs two bounds", "Write it like [1, 100]."));
            }
            None => (written, written),
        };
        let span = Span { min: self.bound(min, floats)?, max: self.bound(max, floats)? };
        match span.floats(Env::default()) {
            (min, max) if min > max => {
                Err(Diagnostic::new("the first bound is above the second", "Swap them."))
            }
            _ => Ok(span),
        }
    }

    fn bound(&self, written: &toml::Value, floats: bool) -> Read<Expr> {
        let bound = match *written {
            toml::Value::Integer(number) => Some(Expr::int(number.into())),
            toml::Value::Float(number) => Some(Expr::Const(Arc::new(Value::Float(number)))),
            toml::Value::String(ref text) => match text.replace(' ', "").parse() {
                Ok(number @ (toml::Value::Integer(_) | toml::Value::Float(_))) => {
                    return self.bound(&number, floats);
                }
                _ => {
                    let is_usable = |ty: &Type| *ty != Type::Bool && (floats || *ty != Type::FLOAT);
                    Some(Expr::parse_bound(text, &self.names(is_usable))?)
                }
            },
            _ => None,
        };
        let checked = bound.and_then(|bound| match &bound {
            Expr::Const(value) => match **value {
                Value::Int(_) => Some(bound),
                Value::Float(number) if floats && number.is_finite() => Some(bound),
                Value::Float(number) if number.fract() == 0.0 => Some(Expr::int(number as i128)),
                _ => None,
            },
            _ => (!bound.any(&mut |part| *part == Expr::Item)).then_some(bound),
        });
        checked.ok_or_else(|| {
            let step = "Use a whole number, or an expression like \"n-1\".";
            Diagnostic::new(format!("{written} cannot be a bound here"), step)
        })
    }
}
