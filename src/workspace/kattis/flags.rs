//! The default validator's flags.

use crate::check::{Comparison, Method, Tolerance};
use crate::model::Diagnostic;

const ABSOLUTE: &str = "float_absolute_tolerance";
const RELATIVE: &str = "float_relative_tolerance";
const BOTH: &str = "float_tolerance";

/// In legacy packages a later tolerance replaces an earlier one; 2025-09 forbids having both.
pub fn comparison(flags: &[String], is_legacy: bool) -> Result<Comparison, Diagnostic> {
    let mut comparison = Comparison { method: Method::Tokens, tolerance: None, ignore_case: true };
    let (mut absolute, mut relative) = (None, None);
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let bounds = match flag.as_str() {
            "case_sensitive" => {
                comparison.ignore_case = false;
                continue;
            }
            "space_change_sensitive" => {
                comparison.method = Method::Exact;
                continue;
            }
            ABSOLUTE => vec![&mut absolute],
            RELATIVE => vec![&mut relative],
            BOTH => vec![&mut absolute, &mut relative],
            _ => {
                return Err(Diagnostic::new(
                    format!("the flag `{flag}` is not supported by the default validator"),
                    format!(
                        "Its flags are case_sensitive, space_change_sensitive, {BOTH}, {ABSOLUTE} and {RELATIVE}."
                    ),
                ));
            }
        };
        let Some(Ok(value @ 0.0..f64::INFINITY)) = flags.next().map(|value| value.parse()) else {
            let cause = format!("{flag} needs a number from 0 up");
            return Err(Diagnostic::new(cause, format!("Write it like {flag} 1e-6.")));
        };
        if bounds.iter().any(|bound| bound.is_some()) && !is_legacy {
            let cause = format!("{flag} sets a tolerance that is already set");
            return Err(Diagnostic::new(cause, "Keep only one."));
        }
        bounds.into_iter().for_each(|bound| *bound = Some(value));
    }
    comparison.tolerance = absolute.or(relative).map(|_| Tolerance {
        absolute: absolute.unwrap_or(0.0),
        relative: relative.unwrap_or(0.0),
        covers_integers: true,
    });
    Ok(comparison)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::compare_streams;
    use crate::model::Verdict;
    use std::io::Cursor;

    fn parsed(flags: &str, is_legacy: bool) -> Result<Comparison, Diagnostic> {
        comparison(&flags.split_whitespace().map(Into::into).collect::<Vec<_>>(), is_legacy)
    }

    #[test]
    fn the_default_validator_follows_the_format() {
        for (flags, answer, output, passes) in [
            ("", "Yes 1\n", " yES\x0b\x0c\r\n1", true),
            ("", "É", "é", false),
            ("", "1 2", "1 2 3", false),
            ("", "7", "7.0", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a b\n", "A b\n", true),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("space_change_sensitive", "a b\n", "a\tb\n", false),
            ("space_change_sensitive float_tolerance 0.1", "1 2\n", "1.05 2\n", true),
            ("float_absolute_tolerance 0.5", "100", "100.5", true),
            ("float_absolute_tolerance 0.5", "100", "101", false),
            ("float_relative_tolerance 0.5", "100", "150", true),
            ("float_relative_tolerance 0.5", "0", "0.1", false),
            ("float_tolerance 1e-6", "1000000007", "1000000008", true),
            ("float_tolerance 1e-6", "0.5 5 16", ".5 +5. 1.6E1", true),
            ("float_tolerance 1e-6", "16", "0x10", false),
            ("float_tolerance 1e-6", "1", "1e", false),
            ("float_tolerance 1e-6", "1", "nan", false),
            ("float_tolerance 1e-6", "inf nan", "INF NaN", true),
            ("float_tolerance 1e-6", "inf", "infinity", false),
        ] {
            let (mut expected, mut actual) = (Cursor::new(answer), Cursor::new(output));
            let ruling = compare_streams(&mut expected, &mut actual, parsed(flags, false).unwrap());
            assert_eq!(
                ruling.unwrap().verdict == Verdict::Ac,
                passes,
                "{flags}: {answer:?} {output:?}"
            );
        }
    }

    #[test]
    fn only_legacy_packages_may_set_a_tolerance_twice() {
        let twice = "float_tolerance 1 float_absolute_tolerance 2";
        let tolerance = parsed(twice, true).unwrap().tolerance.unwrap();
        assert_eq!((tolerance.absolute, tolerance.relative), (2.0, 1.0));
        for bad in [twice, "float_tolerance", "float_tolerance -1", "float_tolerance nan", "exact"]
        {
            assert!(parsed(bad, false).is_err(), "{bad}");
        }
    }
}
