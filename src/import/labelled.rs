//! Examples written as `입력: […]` and `출력: …`, as on older Kakao pages.

use super::block::{Block, Row};
use super::cell::value_of;
use crate::text;
use crate::value::{Value, literal};
use regex_lite::Regex;
use std::sync::LazyLock;

static LABEL: LazyLock<Regex> =
    LazyLock::new(|| text::regex(r"^[-*•\s]*(입력|출력)[\s\d#*]*[:：]\**(.*)"));

/// A row of a table with no header for each example: its arguments, then its result.
pub fn rows(blocks: &[Block]) -> Vec<Row> {
    let lines = blocks.iter().flat_map(|block| match block {
        Block::Line(text) | Block::Code(text) => text.lines(),
        _ => "".lines(),
    });
    // Each label, and its value, which goes on over the next lines until it is whole.
    let mut parts: Vec<(bool, String)> = Vec::new();
    for line in lines {
        if let Some(found) = LABEL.captures(line) {
            parts.push((&found[1] == "입력", bare(&found[2]).to_owned()));
        } else if let Some((_, value)) = parts.last_mut().filter(|(_, value)| is_open(value)) {
            *value += bare(line);
        }
    }
    let row = |pair: &[(bool, String)]| {
        let [(true, input), (false, output)] = pair else { return None };
        Some(Row { line: 1, cells: [arguments(input)?, vec![output.clone()]].concat() })
    };
    parts.windows(2).filter_map(row).collect()
}

fn bare(text: &str) -> &str {
    text.trim().trim_matches('`')
}

fn is_open(value: &str) -> bool {
    value.is_empty()
        || (value_of(value).is_none() && value.matches('[').count() > value.matches(']').count())
}

/// Prose under the same label describes the input, and is no example.
fn arguments(input: &str) -> Option<Vec<String>> {
    match literal::parse(&format!("[{input}]")) {
        _ if value_of(input).is_some() => Some(vec![input.to_owned()]),
        Ok(Value::List(values)) if !values.is_empty() => {
            Some(values.iter().map(Value::to_string).collect())
        }
        // A damaged list stays, to be reported.
        _ => input.starts_with('[').then(|| vec![input.to_owned()]),
    }
}
