//! Comparing a program's output with the expected text, in bounded memory.

use super::tokens::{Marks, Tokens};
use super::{Comparison, Method, Ruling, excerpt, unordered};
use crate::model::Verdict;
use crate::model::report::{Detail, Diff};
use std::io::{self, BufRead, Seek, SeekFrom};
use std::ops::Range;

pub fn compare_streams(
    expected: &mut (impl BufRead + Seek),
    actual: &mut (impl BufRead + Seek),
    comparison: Comparison,
) -> io::Result<Ruling> {
    let marks = match comparison.method {
        Method::Unordered => unordered::mismatch(expected, actual, comparison.ignore_case)?,
        _ => mismatch(expected, actual, comparison)?,
    };
    let Some((in_expected, in_actual)) = marks else { return Ok(Ruling::of(Verdict::Ac)) };
    let by_tokens = Comparison { method: Method::Tokens, ..comparison };
    let message = match comparison.method {
        _ if actual.seek(SeekFrom::End(0))? == 0 => Some("it printed nothing"),
        Method::Unordered => Some("in any order, the marked line appears more often on its side"),
        Method::Lines | Method::Exact if mismatch(expected, actual, by_tokens)?.is_none() => {
            Some("only whitespace differs")
        }
        _ => None,
    };
    let diff = Diff {
        expected: excerpt::around(expected, in_expected)?,
        actual: excerpt::around(actual, in_actual)?,
    };
    let detail =
        Detail { message: message.map(str::to_owned), diff: Some(diff), ..Detail::default() };
    Ok(Ruling { verdict: Verdict::Wa, detail })
}

pub fn identical(a: &mut (impl BufRead + Seek), b: &mut (impl BufRead + Seek)) -> io::Result<bool> {
    Ok(first_differing_line(a, b)?.is_none())
}

/// The offset of the first line that is not the same byte for byte.
fn first_differing_line(
    a: &mut (impl BufRead + Seek),
    b: &mut (impl BufRead + Seek),
) -> io::Result<Option<u64>> {
    a.rewind()?;
    b.rewind()?;
    let (mut offset, mut line_start) = (0, 0);
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let common = left.len().min(right.len());
        let same = match left[..common] == right[..common] {
            true => common,
            false => left.iter().zip(right).take_while(|(a, b)| a == b).count(),
        };
        if let Some(newline) = memchr::memrchr(b'\n', &left[..same]) {
            line_start = offset + newline as u64 + 1;
        }
        if same < common || common == 0 {
            return Ok((!left.is_empty() || !right.is_empty()).then_some(line_start));
        }
        offset += same as u64;
        a.consume(same);
        b.consume(same);
    }
}

fn mismatch(
    expected: &mut (impl BufRead + Seek),
    actual: &mut (impl BufRead + Seek),
    comparison: Comparison,
) -> io::Result<Option<Marks>> {
    let Some(offset) = first_differing_line(expected, actual)? else { return Ok(None) };
    expected.seek(SeekFrom::Start(offset))?;
    actual.seek(SeekFrom::Start(offset))?;
    let mut expected = Tokens::new(expected, comparison.method, offset);
    let mut actual = Tokens::new(actual, comparison.method, offset);
    loop {
        expected.advance()?;
        actual.advance()?;
        let whole = !expected.is_piece && !actual.is_piece;
        if !same_token(&expected.token, &actual.token, whole, comparison) {
            let marks = (expected.span, actual.span);
            return Ok(Some(narrowed(&expected.token, &actual.token, marks)));
        }
        if expected.gap != actual.gap {
            return Ok(Some((
                expected.gap_start..expected.span.start,
                actual.gap_start..actual.span.start,
            )));
        }
        if expected.token.is_empty() {
            return Ok(None);
        }
    }
}

/// Within tokens too long to read at a glance, points at the first differing byte instead.
fn narrowed(expected: &[u8], actual: &[u8], marks: Marks) -> Marks {
    if expected.len().max(actual.len()) <= 24 {
        return marks;
    }
    let same = expected.iter().zip(actual).take_while(|(a, b)| a == b).count() as u64;
    let narrow = |span: Range<u64>| span.start + same..span.end.min(span.start + same + 1);
    (narrow(marks.0), narrow(marks.1))
}

fn same_token(expected: &[u8], actual: &[u8], whole: bool, comparison: Comparison) -> bool {
    if expected == actual || (comparison.ignore_case && expected.eq_ignore_ascii_case(actual)) {
        return true;
    }
    let Some(tolerance) = comparison.tolerance.filter(|_| whole) else { return false };
    let number = |token: &[u8]| {
        std::str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
    };
    let (Some(wanted), Some(given)) = (number(expected), number(actual)) else { return false };
    if tolerance.covers_integers || expected.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E')) {
        return tolerance.accepts(wanted, given);
    }
    // An integer is matched exactly, digit for digit, though `3.000` may stand for `3`.
    let zeros = actual.strip_prefix(expected).and_then(|rest| rest.strip_prefix(b"."));
    zeros.is_some_and(|zeros| zeros.iter().all(|&digit| digit == b'0'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Tolerance;
    use std::io::{BufReader, Cursor};

    fn ruling(expected: &str, actual: &str, comparison: Comparison, capacity: usize) -> Ruling {
        let reader =
            |text: &str| BufReader::with_capacity(capacity, Cursor::new(text.as_bytes().to_vec()));
        compare_streams(&mut reader(expected), &mut reader(actual), comparison).unwrap()
    }

    fn canonical(text: &str, method: Method) -> Vec<&str> {
        let mut lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
        match method {
            Method::Lines | Method::UnorderedInner | Method::UnorderedAll => {}
            Method::Unordered => lines.sort_unstable(),
            Method::Tokens => return text.split_whitespace().collect(),
            Method::Exact => return vec![text],
        }
        lines
    }

    #[test]
    fn every_method_agrees_with_its_naive_definition() {
        let mut rng = fastrand::Rng::with_seed(4);
        let (long_word, long_gap) = ("x".repeat(4096), " ".repeat(4100));
        let pieces = ["a", "가", "1", " ", " ", "\n", "\n", "\t", "\r\n", &long_word, &long_gap];
        for round in 0..4000 {
            let choices = &pieces[..if round % 8 == 0 { 11 } else { 9 }];
            let mut parts: Vec<&str> =
                (0..rng.u8(0..7)).map(|_| *rng.choice(choices).unwrap()).collect();
            let expected = parts.concat();
            match rng.u8(0..3) {
                0 => rng.shuffle(&mut parts),
                _ => parts.insert(rng.usize(..=parts.len()), rng.choice(choices).unwrap()),
            }
            let actual = parts.concat();
            for method in [Method::Lines, Method::Tokens, Method::Exact, Method::Unordered] {
                let verdict = ruling(
                    &expected,
                    &actual,
                    Comparison { method, ..Comparison::default() },
                    rng.usize(1..64),
                )
                .verdict;
                let same = canonical(&expected, method) == canonical(&actual, method);
                assert_eq!(verdict == Verdict::Ac, same, "{method:?} {expected:?} {actual:?}");
            }
        }
    }

    #[test]
    fn a_tolerance_covers_only_finite_fractions() {
        let comparison =
            Comparison { tolerance: Some(Tolerance::of(1e-6)), ..Comparison::default() };
        let passes =
            |expected, actual| ruling(expected, actual, comparison, 8).verdict == Verdict::Ac;
        assert!(passes("2.5", "2.5000001") && passes("1e9", "1000000001") && passes("3", "3.00"));
        assert!(!passes("2.5", "nan") && !passes("2.5", "inf") && !passes("2.5", "2.51"));
        assert!(!passes("1000000007", "1000000008") && !passes("3", "3.0000001"));
    }

    #[test]
    fn a_long_output_is_cut_around_the_first_mismatch() {
        let expected: String = (1..=1000).map(|line| format!("row {line}\n")).collect();
        let diff =
            ruling(&expected, &expected.replace("row 500\n", "row 0\n"), Comparison::default(), 64)
                .detail
                .diff
                .unwrap();
        assert_eq!(diff.actual.text, "row 498\nrow 499\nrow 0\nrow 501\nrow 502\nrow 503\n");
        assert_eq!((diff.actual.mark, diff.actual.lines_before), (Some((20, 21)), 497));
    }
}
