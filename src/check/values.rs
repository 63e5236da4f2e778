//! Comparing a returned value with the expected one.

use super::{Comparison, Method, Ruling, Tolerance, excerpt};
use crate::model::Verdict;
use crate::model::report::{Detail, Diff};
use crate::value::{Type, Value, read_answer};
use std::borrow::Cow;
use std::io::Cursor;

const DEFAULT_TOLERANCE: Tolerance = Tolerance::of(1e-6);

pub fn compare_values(expected: &Value, actual: &Value, comparison: Comparison) -> Ruling {
    let (expected, actual) = (arranged(expected, comparison), arranged(actual, comparison));
    let Some(mut path) = mismatch(&expected, &actual, comparison) else {
        return Ruling::of(Verdict::Ac);
    };
    path.reverse();
    let place: String = path.iter().map(|index| format!("[{index}]")).collect();
    let ((wanted, expected_start), (given, actual_start)) =
        (part_at(&expected, &path), part_at(&actual, &path));
    let (wanted, given) = (wanted.as_ref(), given.as_ref());
    let spelled = |part: Option<&Value>| part.map_or("]".into(), Value::to_string);
    let (wanted_text, given_text) = (spelled(wanted), spelled(given));
    // In strings, the first character that differs says more than the whole.
    let same = matches!((wanted, given), (Some(Value::Str(_)), Some(Value::Str(_))))
        .then(|| wanted_text.bytes().zip(given_text.bytes()).take_while(|(a, b)| a == b).count());
    let marked = |whole: &Value, start: usize, part: &str| {
        let (start, length) = same.map_or((start, part.len()), |same| (start + same, 1));
        excerpt::around(&mut Cursor::new(whole.to_string()), start as u64..(start + length) as u64)
            .unwrap_or_default()
    };
    let diff = Diff {
        expected: marked(&expected, expected_start, &wanted_text),
        actual: marked(&actual, actual_start, &given_text),
    };
    let message = match (wanted, given) {
        _ if !comparison.method.free_levels().is_empty() && actual.is_list() => {
            Some("both are shown sorted, since order does not matter".into())
        }
        (Some(wanted), Some(Value::Str(text))) if is_spelled(wanted, text) => Some(format!(
            "expected {}, but got a string; if a string is meant, quote the answer or set `returns` in problem.toml",
            kind(wanted)
        )),
        (Some(wanted), Some(given)) if kind(wanted) != kind(given) => {
            Some(format!("expected {}, but got {}", kind(wanted), kind(given)))
        }
        (None, _) => Some(format!("the list is too long: {place} should not be there")),
        (_, None) => Some(format!("the list is too short: {place} is missing")),
        _ => (!path.is_empty()).then(|| format!("they first differ at {place}")),
    };
    Ruling {
        verdict: Verdict::Wa,
        detail: Detail { message, diff: Some(diff), ..Detail::default() },
    }
}

fn arranged(value: &Value, comparison: Comparison) -> Cow<'_, Value> {
    let folded = |leaf: &Value| match leaf {
        Value::Str(text) => Value::Str(text.to_ascii_lowercase()),
        _ => leaf.clone(),
    };
    match comparison.method.free_levels() {
        levels if levels.is_empty() => Cow::Borrowed(value),
        levels if comparison.ignore_case => Cow::Owned(value.map_leaves(&folded).sorted(levels)),
        levels => Cow::Owned(value.sorted(levels)),
    }
}

/// The indices that lead to the first difference, innermost first.
fn mismatch(expected: &Value, actual: &Value, comparison: Comparison) -> Option<Vec<usize>> {
    let default =
        if comparison.method == Method::Exact { Tolerance::of(0.0) } else { DEFAULT_TOLERANCE };
    let tolerance = comparison.tolerance.unwrap_or(default);
    let same = match (expected, actual) {
        _ if expected.is_list() && actual.is_list() => {
            let (wanted, given) = (expected.length()?, actual.length()?);
            let mut pairs = expected.iter().zip(actual.iter()).enumerate();
            let differing = pairs.find_map(|(index, (wanted, given))| {
                Some([mismatch(&wanted, &given, comparison)?, vec![index]].concat())
            });
            return differing.or_else(|| (wanted != given).then(|| vec![wanted.min(given)]));
        }
        (&Value::Float(wanted), &Value::Float(given)) => tolerance.accepts(wanted, given),
        (&Value::Float(wanted), &Value::Int(given)) => tolerance.accepts(wanted, given as f64),
        (&Value::Int(wanted), &Value::Float(given)) => {
            given.fract() == 0.0 && given as i128 == wanted
        }
        (Value::Str(wanted), Value::Str(given)) if comparison.ignore_case => {
            wanted.eq_ignore_ascii_case(given)
        }
        // An integer too long for a literal reads as text, and arrives as its digits.
        (Value::Str(wanted), Value::Other(given)) => {
            wanted == given
                && given.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
        }
        (Value::Other(_), _) => false,
        _ => expected == actual,
    };
    (!same).then(Vec::new)
}

/// Whether `text` is what an answer file would hold for `value`, which is not a string.
fn is_spelled(value: &Value, text: &str) -> bool {
    !matches!(value, Value::Str(_)) && read_answer(text, &Type::Any).as_ref() == Ok(value)
}

fn kind(value: &Value) -> String {
    match value {
        Value::Int(_) | Value::Float(_) => "a number".into(),
        Value::Bool(_) => "a boolean".into(),
        Value::Str(_) => "a string".into(),
        Value::List(_) | Value::Packed(_) => "a list".into(),
        Value::Null => "nothing (None or null)".into(),
        Value::Other(_) => value.brief(),
    }
}

/// The part of `value` at `path`, if it has one, and where that place is in the literal.
fn part_at(value: &Value, path: &[usize]) -> (Option<Value>, usize) {
    let Some((&index, rest)) = path.split_first() else { return (Some(value.clone()), 0) };
    let mut items = value.iter();
    let before: usize =
        items.by_ref().take(index).map(|it| it.to_string().len() + ", ".len()).sum();
    match items.next().map(|item| part_at(&item, rest)) {
        Some((part, start)) => (part, 1 + before + start),
        None => (None, 1 + before.saturating_sub(", ".len())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::literal::parse;

    fn ruling(expected: &str, actual: &str, method: Method) -> Ruling {
        compare_values(
            &parse(expected).unwrap(),
            &parse(actual).unwrap(),
            Comparison { method, ..Comparison::default() },
        )
    }

    fn marks(expected: &str, actual: &str) -> [String; 2] {
        let diff = ruling(expected, actual, Method::Lines).detail.diff.unwrap();
        [diff.expected, diff.actual]
            .map(|side| side.mark.map(|(start, end)| side.text[start..end].to_owned()).unwrap())
    }

    #[test]
    fn values_are_compared_as_values() {
        let passes =
            |expected, actual| ruling(expected, actual, Method::Lines).verdict == Verdict::Ac;
        assert!(passes("[0.5, 10]", "[0.5000001, 10.0]"));
        assert!(!passes("10", "\"10\"") && !passes("1", "true") && !passes("10", "10.0000001"));
        assert!(!passes("9007199254740993", "9007199254740992.0") && !passes("[1]", "[1, 1]"));
        assert_eq!(ruling("[1, 2, 2]", "[2, 1, 2]", Method::Unordered).verdict, Verdict::Ac);
        assert_eq!(ruling("[1, 2, 2]", "[2, 1, 1]", Method::Unordered).verdict, Verdict::Wa);
    }

    #[test]
    fn only_the_levels_that_are_free_may_be_in_any_order() {
        let methods = [Method::Unordered, Method::UnorderedInner, Method::UnorderedAll];
        let passes = |actual| {
            methods.map(|method| ruling("[[1, 2], [3]]", actual, method).verdict == Verdict::Ac)
        };
        assert_eq!(passes("[[3], [1, 2]]"), [true, false, true]);
        assert_eq!(passes("[[2, 1], [3]]"), [false, true, true]);
        assert_eq!(passes("[[3], [2, 1]]"), [false, false, true]);
        assert_eq!(passes("[[1], [2, 3]]"), [false, false, false]);
    }

    #[test]
    fn the_differing_part_is_marked() {
        assert_eq!(marks("[[1], [2, 30]]", "[[1], [2, 4]]"), ["30", "4"]);
        assert_eq!(marks("[1, 2]", "[1]"), ["2", "]"]);
        assert_eq!(marks("\"LRLL\"", "\"LRRL\""), ["L", "R"]);
    }
}
