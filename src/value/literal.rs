//! JSON-like literals, as they arrive when pasted from a page or printed by Python.

use super::packed::{ListBuilder, over_limit};
use super::{MAX_DEPTH, TextError, Value};

/// Parses text that is exactly one literal.
pub fn parse(text: &str) -> Result<Value, TextError> {
    parse_packed(text).map(Value::unpacked)
}

/// The same, but a very long list stays packed.
pub fn parse_packed(text: &str) -> Result<Value, TextError> {
    let mut cursor = Cursor { text, at: 0 };
    let value = cursor.literal(0)?;
    cursor.skip_space();
    match cursor.peek() {
        None => Ok(value),
        Some(c) => Err(cursor.error(format!("unexpected `{c}` after the value; remove it"))),
    }
}

/// Parses the literal that starts at byte `start`, and says where it ends. It may be packed.
pub fn parse_at(text: &str, start: usize) -> Result<(Value, usize), TextError> {
    let mut cursor = Cursor { text, at: start };
    Ok((cursor.literal(0)?, cursor.at))
}

/// White space, with the invisible characters that web pages add.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// A number or a boolean. Leading zeros are allowed only if `padded`, since `0147` is more often
/// a string.
pub fn scalar(word: &str, padded: bool) -> Option<Value> {
    match word {
        "true" | "True" | "TRUE" => return Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => return Some(Value::Bool(false)),
        _ => {}
    }
    if let Some(rest) = word.strip_prefix('−').filter(|rest| !rest.starts_with('−')) {
        return scalar(&format!("-{rest}"), padded);
    }
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word).as_bytes();
    if !padded && matches!(digits, [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    if digits.iter().all(u8::is_ascii_digit) {
        return word.parse().ok().map(Value::Int);
    }
    word.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float)
}

/// A place in a text. Here it reads literals, and in [`super::read`] the rest of a case.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.skip_space();
        self.peek() == Some(wanted) && self.next().is_some()
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start_matches(is_space).len();
    }

    pub fn error(&self, message: impl Into<String>) -> TextError {
        self.error_at(self.at, message)
    }

    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> TextError {
        TextError { line: 1 + self.text[..offset].matches('\n').count(), message: message.into() }
    }

    /// `depth` is the number of lists around it.
    pub fn literal(&mut self, depth: usize) -> Result<Value, TextError> {
        self.skip_space();
        match self.peek() {
            Some('[') if depth == MAX_DEPTH => Err(self.error(format!(
                "lists are nested over {MAX_DEPTH} deep, which is the limit; flatten them"
            ))),
            Some('[') => self.list(depth),
            Some(quote) if is_quote(quote) => self.string(quote),
            Some(_) => self.scalar_or_null(),
            None => Err(self.error("a value is missing; add it")),
        }
    }

    fn list(&mut self, depth: usize) -> Result<Value, TextError> {
        let start = self.at;
        self.at += 1;
        let mut items = ListBuilder::default();
        let mut separated = true;
        while !self.eat(']') {
            match self.peek() {
                None => return Err(self.error_at(start, "this `[` is never closed; add the `]`")),
                Some(c) if !separated => {
                    return Err(self
                        .error(format!("expected `,` or `]` before `{c}`; add the missing one")));
                }
                Some(_) => items.push(self.literal(depth + 1)?),
            }
            if items.is_over_limit() {
                return Err(self.error_at(start, format!("this is {}", over_limit())));
            }
            separated = self.eat(',');
        }
        Ok(items.finish())
    }

    fn scalar_or_null(&mut self) -> Result<Value, TextError> {
        let rest = self.rest();
        let word =
            rest.split(|c| is_space(c) || matches!(c, ',' | '[' | ']')).next().unwrap_or(rest);
        let null = matches!(word, "null" | "None").then_some(Value::Null);
        let value = null.or_else(|| scalar(word, false)).ok_or_else(|| match word {
            "" => self.error("a value is missing before the punctuation; add it"),
            _ => self.error(format!(
                "`{}` is not a number of up to 38 digits, true, false or null; if it is a string, put it in quotes",
                crate::text::cut(word, 40)
            )),
        })?;
        self.at += word.len();
        Ok(value)
    }

    fn string(&mut self, opening: char) -> Result<Value, TextError> {
        let closing: &[char] = match opening {
            '"' => &['"'],
            '\'' => &['\''],
            '“' | '”' => &['”', '“', '"'],
            _ => &['’', '‘', '\''],
        };
        let start = self.at;
        self.next();
        let mut text = String::new();
        loop {
            match self.next() {
                Some(c) if closing.contains(&c) => return Ok(Value::Str(text)),
                Some('\\') => text.push(self.escape()?),
                Some('\u{a0}') => return Err(self.error(NO_BREAK_SPACE)),
                None | Some('\n') => {
                    let message = match text.contains(['“', '”', '‘', '’']) {
                        true => {
                            "this string is not closed, but holds a curly quote; retype its quotes as \""
                        }
                        false => "this string is never closed; add the closing quote",
                    };
                    return Err(self.error_at(start, message));
                }
                Some(c) => text.push(c),
            }
        }
    }

    fn escape(&mut self) -> Result<char, TextError> {
        let escaped = match self.next() {
            Some('n') => Some('\n'),
            Some('t') => Some('\t'),
            Some('r') => Some('\r'),
            Some('b') => Some('\u{8}'),
            Some('f') => Some('\u{c}'),
            Some('u') => self.unicode(),
            other => other.filter(|&c| matches!(c, '\\' | '/') || is_quote(c)),
        };
        escaped.ok_or_else(|| {
            self.error("this `\\` starts no known escape; write `\\\\` for a backslash")
        })
    }

    fn unicode(&mut self) -> Option<char> {
        let high = self.code_unit()?;
        char::from_u32(high.into()).or_else(|| {
            self.rest().starts_with("\\u").then(|| self.at += 2)?;
            char::decode_utf16([high, self.code_unit()?]).next()?.ok()
        })
    }

    fn code_unit(&mut self) -> Option<u16> {
        let hex = self.text.get(self.at..self.at + 4).filter(|hex| !hex.starts_with('+'))?;
        u16::from_str_radix(hex, 16).ok().inspect(|_| self.at += 4)
    }
}

pub(super) const NO_BREAK_SPACE: &str = "this string holds a no-break space, as pasted text often does; retype it as a space, or as \\u00a0 in quotes";

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn random_value(rng: &mut fastrand::Rng, depth: usize) -> Value {
        let chars = ['a', '"', '\\', '\n', ' ', '\u{a0}', '한', '😀', '\0', '[', '“', '\''];
        match rng.u8(0..if depth == 0 { 5 } else { 7 }) {
            4 => Value::Null,
            0 => Value::Int(rng.i128(..) >> rng.u32(0..128)),
            1 => Value::Float((rng.f64() - 0.5) * 10f64.powi(rng.i32(-30..30))),
            2 => Value::Bool(rng.bool()),
            3 => Value::Str((0..rng.u8(0..6)).map(|_| rng.choice(chars).unwrap()).collect()),
            _ => Value::List((0..rng.u8(0..4)).map(|_| random_value(rng, depth - 1)).collect()),
        }
    }

    #[test]
    fn every_value_survives_its_own_spelling() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let value = random_value(&mut rng, 4);
            assert_eq!(parse(&value.to_string()), Ok(value));
        }
    }

    #[test]
    fn damaged_literals_are_refused_or_read_consistently() {
        let mut rng = fastrand::Rng::with_seed(2);
        let noise: Vec<char> = "[]\",\\u'“”−-.eE09 \nd8".chars().collect();
        for _ in 0..20_000 {
            let mut chars: Vec<char> = random_value(&mut rng, 3).to_string().chars().collect();
            let at = rng.usize(..chars.len());
            chars.splice(
                at..at + rng.usize(0..2),
                (0..rng.u8(0..3)).map(|_| *rng.choice(&noise).unwrap()),
            );
            let text: String = chars.into_iter().collect();
            match parse(&text) {
                Ok(value) => assert_eq!(parse(&value.to_string()), Ok(value)),
                Err(error) => assert!((1..=text.matches('\n').count() + 1).contains(&error.line)),
            }
        }
    }

    #[test]
    fn pasted_punctuation_reads_as_typed() {
        assert_eq!(parse("[“a”,\u{a0}‘b’ , −1, True,]"), parse(r#"["a", "b", -1, true]"#));
        assert_eq!(parse(r#""\ud83d\ude00""#), Ok(Value::Str("😀".into())));
        assert!(parse("\"a\u{a0}b\"").unwrap_err().message.contains("no-break space"));
        assert!(parse("\"ab”").unwrap_err().message.contains("curly quote"));
    }

    #[test]
    fn nesting_stops_at_the_limit() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(parse(&nested(64)).is_ok());
        assert!(parse(&nested(65)).unwrap_err().message.contains("64"));
        assert!(parse(&"[".repeat(1_000_000)).is_err());
    }
}
