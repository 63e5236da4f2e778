//! Types, as problem.toml declares them and as drivers report them.

use super::{MAX_DEPTH, Value};
use crate::model::Diagnostic;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub enum Type {
    /// A parameter of a dynamic language: the literal decides.
    #[default]
    Any,
    Int {
        bits: u32,
        signed: bool,
    },
    Float {
        bits: u32,
    },
    Bool,
    /// One character whose code is at most `max`.
    Char {
        max: u32,
    },
    /// Go's `byte` and `rune`: an integer that may be written as a character.
    Code {
        bits: u32,
    },
    Str,
    /// A string that ends at its first NUL.
    CStr,
    /// A single value that may also be null, such as Java's `Integer`.
    Nullable(Box<Type>),
    List(Box<Type>),
    /// A list of exactly this many items.
    Array(Box<Type>, usize),
    /// A list of lists that are all as long as each other.
    Grid(Box<Type>),
}

impl Type {
    pub const INT: Self = Self::Int { bits: 64, signed: true };
    pub const FLOAT: Self = Self::Float { bits: 64 };

    /// Reads `int`, `float`, `bool` or `string`, with `[]` for each level of list.
    pub fn declared(text: &str) -> Option<Self> {
        let parsed = Self::parse(&text.replace(' ', ""))?;
        let mut level = &parsed;
        while let Self::List(item) = level {
            level = item;
        }
        [Self::INT, Self::FLOAT, Self::Bool, Self::Str].contains(level).then_some(parsed)
    }

    /// Reads the notation that [`fmt::Display`] writes.
    pub fn parse(text: &str) -> Option<Self> {
        if text.matches('[').count() > MAX_DEPTH {
            return None;
        }
        if let Some((item, shape)) = text.strip_suffix(']').and_then(|text| text.rsplit_once('[')) {
            let item = Box::new(Self::parse(item)?);
            return Some(match shape {
                "" => Self::List(item),
                "," => Self::Grid(Box::new(Self::List(item))),
                length => Self::Array(item, length.parse().ok()?),
            });
        }
        if let Some(inner) = text.strip_suffix('?').filter(|inner| !inner.ends_with('?')) {
            return Self::parse(inner).map(Self::or_null);
        }
        let sized = |prefix: &str| {
            text.strip_prefix(prefix)?.parse().ok().filter(|bits| (8..=128).contains(bits))
        };
        Some(match text {
            "any" => Self::Any,
            "int" => Self::INT,
            "float" | "float64" => Self::FLOAT,
            "float32" => Self::Float { bits: 32 },
            "bool" => Self::Bool,
            "char8" => Self::Char { max: 0x7f },
            "char16" => Self::Char { max: 0xffff },
            "char32" => Self::Char { max: char::MAX.into() },
            "byte" => Self::Code { bits: 8 },
            "rune" => Self::Code { bits: 32 },
            "string" => Self::Str,
            "cstring" => Self::CStr,
            _ if text.starts_with('u') => Self::Int { bits: sized("uint")?, signed: false },
            _ => Self::Int { bits: sized("int")?, signed: true },
        })
    }

    /// The type under which other text is read as something comparable with `value`.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Str(_) => Self::Str,
            Value::List(_) | Value::Packed(_) => {
                let item = value.iter().map(|item| Self::of(&item)).max_by_key(Self::depth);
                Self::List(Box::new(item.unwrap_or(Self::Any)))
            }
            _ => Self::Any,
        }
    }

    pub fn or_null(self) -> Self {
        Self::Nullable(Box::new(self))
    }

    /// The type of a list's items.
    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::List(item) | Self::Array(item, _) | Self::Grid(item) => Some(item),
            Self::Nullable(inner) => inner.item(),
            _ => None,
        }
    }

    /// The type at the bottom of all lists.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::Nullable(inner) => inner.leaf(),
            _ => self.item().map_or(self, Self::leaf),
        }
    }

    /// How many levels of list there are.
    pub fn depth(&self) -> usize {
        self.item().map_or(0, |item| item.depth() + 1)
    }

    pub fn is_text(&self) -> bool {
        self.depth() == 0 && matches!(self.leaf(), Self::Str | Self::CStr | Self::Char { .. })
    }

    /// `value` as this type, with nothing lost; or a message that names both.
    pub fn fit(&self, value: &Value) -> Result<Value, Diagnostic> {
        let fitted = match (self, value) {
            (Self::Any, _) | (Self::Bool, Value::Bool(_)) | (Self::Str, Value::Str(_)) => {
                Some(value.clone())
            }
            (Self::Nullable(_), Value::Null) => Some(Value::Null),
            (Self::Nullable(inner), _) => return inner.fit(value),
            (Self::CStr, Value::Str(text)) => (!text.contains('\0')).then(|| value.clone()),
            (&Self::Int { bits, signed }, &Value::Int(number)) => {
                holds(bits, signed, number).then(|| value.clone())
            }
            (&Self::Code { bits }, &Value::Int(number)) => {
                holds(bits, bits > 8, number).then(|| value.clone())
            }
            (&Self::Code { bits }, Value::Str(text)) => only_char(text)
                .filter(|c| bits > 8 || c.is_ascii())
                .map(|c| Value::Int(u32::from(c).into())),
            (&Self::Char { max }, Value::Str(text)) => {
                only_char(text).filter(|&c| u32::from(c) <= max).map(|_| value.clone())
            }
            (&Self::Float { bits }, &Value::Int(number)) => {
                let float = if bits == 32 { f64::from(number as f32) } else { number as f64 };
                (float as i128 == number).then_some(Value::Float(float))
            }
            (&Self::Float { bits }, &Value::Float(number)) => {
                (bits > 32 || (number as f32).is_finite()).then(|| value.clone())
            }
            (Self::List(item), Value::Str(text))
                if matches!(**item, Self::Char { .. } | Self::Code { .. }) =>
            {
                return self
                    .fit(&Value::List(text.chars().map(|c| Value::Str(c.into())).collect()));
            }
            (Self::Array(_, length), _) if value.length() != Some(*length) => None,
            (Self::Grid(_), _)
                if value
                    .iter()
                    .zip(value.iter().skip(1))
                    .any(|(a, b)| a.length() != b.length()) =>
            {
                let why = format!("has rows of different lengths, so it does not fit {self}");
                return Err(format!("{} {why}", value.brief()).into());
            }
            (Self::List(item) | Self::Array(item, _) | Self::Grid(item), Value::List(items)) => {
                Some(Value::List(
                    items.iter().map(|each| item.fit(each)).collect::<Result<_, _>>()?,
                ))
            }
            (Self::List(item) | Self::Array(item, _) | Self::Grid(item), Value::Packed(_)) => {
                // Most lists fit as they are, and then need no copy.
                let same = value
                    .iter()
                    .try_fold(true, |same, each| item.fit(&each).map(|it| same && it == *each))?;
                Some(match same {
                    true => value.clone(),
                    false => value.iter().filter_map(|each| item.fit(&each).ok()).collect(),
                })
            }
            _ => None,
        };
        fitted.ok_or_else(|| format!("{} does not fit {self}", value.brief()).into())
    }

    /// Whether `value` holds a null where this type has no room for one.
    pub(super) fn refuses_null_in(&self, value: &Value) -> bool {
        match self.item() {
            _ if *value == Value::Null => self.fit(value).is_err(),
            Some(item) => value.iter().any(|each| item.refuses_null_in(&each)),
            None => false,
        }
    }
}

fn holds(bits: u32, signed: bool, number: i128) -> bool {
    match signed {
        true => matches!(number >> (bits - 1), 0 | -1),
        false => number >= 0 && number.checked_shr(bits).is_none_or(|high| high == 0),
    }
}

fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::Int { bits: 64, signed: true } => f.write_str("int"),
            Self::Int { bits, signed } => write!(f, "{}int{bits}", if *signed { "" } else { "u" }),
            Self::Float { bits: 64 } => f.write_str("float"),
            Self::Float { bits } => write!(f, "float{bits}"),
            Self::Bool => f.write_str("bool"),
            Self::Char { max } => write!(f, "char{}", (max.ilog2() + 1).next_power_of_two()),
            Self::Code { bits } => f.write_str(if *bits == 8 { "byte" } else { "rune" }),
            Self::Str => f.write_str("string"),
            Self::CStr => f.write_str("cstring"),
            Self::Nullable(inner) => write!(f, "{inner}?"),
            Self::List(item) => write!(f, "{item}[]"),
            Self::Array(item, length) => write!(f, "{item}[{length}]"),
            Self::Grid(row) => write!(f, "{}[,]", row.item().unwrap_or(row)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::literal;

    fn fit(ty: &str, literal: &str) -> Result<String, Diagnostic> {
        let parsed = Type::parse(ty).unwrap();
        assert_eq!(parsed.to_string(), ty);
        parsed.fit(&literal::parse(literal).unwrap()).map(|value| value.to_string())
    }

    #[test]
    fn nothing_is_truncated() {
        assert_eq!(
            fit("int32[]", "[1, 2147483648]").unwrap_err().cause,
            "2147483648 does not fit int32"
        );
        for (ty, literal) in [
            ("uint64", "-1"),
            ("int", "9223372036854775808"),
            ("int", "1.5"),
            ("float", "9007199254740993"),
            ("float32", "1e300"),
            ("char8", "\"한\""),
            ("char16", "\"😀\""),
            ("cstring", "\"a\\u0000\""),
            ("int32[,]", "[[1], [2, 3]]"),
            ("int32[2]", "[1]"),
        ] {
            assert!(fit(ty, literal).is_err(), "{literal} as {ty}");
        }
    }

    #[test]
    fn lossless_conversions_are_made() {
        assert_eq!(fit("int32", "-2147483648").unwrap(), "-2147483648");
        assert_eq!(fit("float[]", "[1]").unwrap(), "[1.0]");
        assert_eq!(fit("char16[]", "\"a한\"").unwrap(), r#"["a", "한"]"#);
        assert_eq!(fit("byte", "\"a\"").unwrap(), "97");
    }
}
