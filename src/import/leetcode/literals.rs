//! The values in an example, as pages spell them.

use crate::text;
use crate::value::{Value, literal};
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// Pages write an unsigned integer as its bits.
const BITS: usize = 32;

static BARE_ITEM: LazyLock<Regex> = LazyLock::new(|| text::regex(r"[^\[\],\s]+"));
static STRING_END: LazyLock<Regex> = LazyLock::new(|| text::regex(r#""\s*(,\s*\w+\s*=|$)"#));

/// One argument of an example.
pub struct Argument {
    pub name: Option<String>,
    pub value: Value,
}

/// Reads `name = value` pairs or bare values, up to the end or to a line of prose.
pub fn arguments(text: &str) -> Option<Vec<Argument>> {
    let flat = text.replace('\n', " ");
    let (mut arguments, mut at) = (Vec::new(), 0);
    loop {
        let rest = flat[at..].trim_start_matches([' ', '\t', ',', ';', '，']);
        let start = flat.len() - rest.len();
        let (name, value_at) = name_in(rest).map_or((None, 0), |(name, end)| (Some(name), end));
        let Some((value, length)) = leading(&rest[value_at..]) else {
            let gap = &text[at..start];
            let is_prose =
                name.is_none() && gap.contains('\n') && rest.starts_with(char::is_alphabetic);
            return (!arguments.is_empty() && (rest.is_empty() || rest == "." || is_prose))
                .then_some(arguments);
        };
        arguments.push(Argument { name: name.filter(|it| !it.is_empty()).map(Into::into), value });
        at = start + value_at + length;
    }
}

/// Puts the arguments in the order of `names`, if each has one of those.
pub fn sort_by_name(arguments: &mut [Argument], names: &[String]) {
    let place = |it: &Argument| names.iter().position(|name| Some(name) == it.name.as_ref());
    if arguments.iter().all(|it| place(it).is_some()) {
        arguments.sort_by_key(place);
    }
}

/// The name before `=`, and where the value starts.
fn name_in(text: &str) -> Option<(&str, usize)> {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_')?;
    let value = text[end..].trim_start().strip_prefix('=')?;
    Some((&text[..end], text.len() - value.len()))
}

/// The value that `text` starts with, and its length. A line break in it is a space.
pub fn leading(text: &str) -> Option<(Value, usize)> {
    let value = text.trim_start();
    let is_separated =
        |&(_, end): &(Value, usize)| !value[end..].starts_with(char::is_alphanumeric);
    let (found, length) = bits(value)
        .or_else(|| literal::parse_at(value, 0).ok().filter(is_separated))
        .or_else(|| with_bare_items(value))
        .or_else(|| verbatim(value))?;
    Some((found, text.len() - value.len() + length))
}

fn bits(text: &str) -> Option<(Value, usize)> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).next()?;
    let number = u32::from_str_radix(digits, 2).ok().filter(|_| digits.len() == BITS)?;
    Some((Value::Int(number.into()), BITS))
}

/// A list such as `[1,#,2]`, in which symbols stand without quotes.
fn with_bare_items(text: &str) -> Option<(Value, usize)> {
    let mut depth = 0;
    let end = 1 + text.strip_prefix('[')?.find(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth < 0
    })?;
    let list = &text[..=end];
    if list.contains(literal::is_quote) || list.contains("..") || list.contains('…') {
        return None;
    }
    // Only a single character is a symbol; anything longer is a damaged number.
    let quoted = BARE_ITEM.replace_all(list, |item: &Captures| match item[0].as_bytes() {
        [symbol] if !symbol.is_ascii_digit() => Value::Str(item[0].to_owned()).to_string(),
        _ => item[0].to_owned(),
    });
    Some((literal::parse(&quoted).ok()?, list.len()))
}

/// A string that is shown as it is, with its quotes and backslashes unescaped.
fn verbatim(text: &str) -> Option<(Value, usize)> {
    let inside = text.strip_prefix('"')?;
    let end = STRING_END.find(inside)?.start();
    Some((Value::Str(inside[..end].to_owned()), end + 2))
}

/// Every list and string that is written out in a sentence.
pub fn all_in(sentence: &str) -> Vec<Value> {
    let (mut values, mut at) = (Vec::new(), 0);
    while let Some(start) = sentence[at..].find(['[', '"']).map(|offset| at + offset) {
        let found = literal::parse_at(&sentence[start..], 0).ok();
        at = start + found.as_ref().map_or(1, |&(_, length)| length);
        values.extend(found.map(|(value, _)| value));
    }
    values
}
