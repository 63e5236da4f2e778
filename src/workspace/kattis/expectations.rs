//! The verdicts that a submission is meant to get.

use super::yaml::Node;
use crate::model::{Diagnostic, Expectation, Goal, Rule, Verdict};
use Verdict::{Ac, Ce, Mle, Ole, Re, Tle, Wa};
use anyhow::{Result, bail};

/// The format has no verdicts for memory and output: both are run-time errors.
const RTE: &[Verdict] = &[Re, Mle, Ole];
const ANY: &[Verdict] = &[Ac, Wa, Tle, Re, Mle, Ole];
const STANDARD: [&str; 4] = ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];
const TAG: &str = "@EXPECTED_RESULTS@:";

pub fn anything() -> Rule {
    Rule { cases: None, permitted: ANY.to_vec(), required: Vec::new() }
}

/// What a submission promises by being in this folder, if the format defines it.
pub fn of_folder(folder: &str, is_legacy: bool) -> Option<Rule> {
    let (required, also): (&[Verdict], &[Verdict]) = match folder {
        "accepted" => (&[], &[]),
        "wrong_answer" => (&[Wa], &[]),
        "time_limit_exceeded" => (&[Tle], if is_legacy { &[Wa] } else { &[] }),
        "run_time_error" => (RTE, if is_legacy { &[Wa, Tle] } else { &[] }),
        "rejected" => (&ANY[1..], &[]),
        "brute_force" => (&ANY[2..], &[]),
        _ => return None,
    };
    Some(Rule {
        cases: None,
        permitted: [&[Ac], required, also].concat(),
        required: required.to_vec(),
    })
}

/// DOMjudge's comment, which lists the results that are acceptable. An error is an unknown one.
pub fn of_comment(folder: &str, source: &str) -> Result<Option<Rule>, Diagnostic> {
    let Some((_, rest)) = source.split_once(TAG).filter(|_| !STANDARD.contains(&folder)) else {
        return Ok(None);
    };
    let mut listed = Vec::new();
    for result in rest.lines().next().unwrap_or_default().split(',') {
        let name = result.trim_matches(|c: char| !c.is_ascii_alphabetic());
        listed.extend_from_slice(match name.to_ascii_uppercase().replace('_', "-").as_str() {
            "CORRECT" | "ACCEPTED" => &[Ac],
            "WRONG-ANSWER" | "NO-OUTPUT" => &[Wa],
            "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[Tle],
            "RUN-ERROR" | "RUN-TIME-ERROR" => RTE,
            "OUTPUT-LIMIT" => &[Ole],
            "COMPILER-ERROR" => &[Ce],
            _ => {
                return Err(Diagnostic::new(
                    format!("`{name}` after {TAG} is not a result"),
                    "Use CORRECT, WRONG-ANSWER, TIMELIMIT or RUN-ERROR.",
                ));
            }
        });
    }
    let required = if listed.contains(&Ac) { Vec::new() } else { listed.clone() };
    Ok(Some(Rule { cases: None, permitted: [&[Ac], &listed[..]].concat(), required }))
}

/// `base`, with whichever of `permitted` and `required` an entry of submissions.yaml states.
pub fn stated(entry: &Node, mut base: Rule) -> Result<Rule> {
    for (key, verdicts) in [("permitted", &mut base.permitted), ("required", &mut base.required)] {
        let node = entry.get(key);
        let Some(words) = node.words()? else { continue };
        verdicts.clear();
        for word in words {
            verdicts.extend_from_slice(match word.as_str() {
                "AC" => &[Ac],
                "WA" => &[Wa],
                "TLE" => &[Tle],
                "RTE" => RTE,
                _ => {
                    bail!(
                        node.error(format!("`{word}` is not a verdict"), "Use AC, WA, TLE or RTE.")
                    );
                }
            });
        }
    }
    Ok(base)
}

/// Names the rules after the failure that they call for, or failing that, after what they allow.
pub fn labelled(rules: Vec<Rule>) -> Expectation {
    let is_allowed = |verdict: &Verdict| {
        rules.iter().all(|rule| rule.cases.is_some() || rule.permitted.contains(verdict))
    };
    let demands = rules.iter().map(|rule| &rule.required);
    let demanded =
        demands.filter(|it| !it.is_empty() && !it.contains(&Ac)).min_by_key(|it| it.len());
    let shown = [Ac, Wa, Tle, Re, Ole, Ce].into_iter().filter(is_allowed);
    let mut verdicts: Vec<Verdict> =
        shown.filter(|it| demanded.is_none_or(|all| all.contains(it))).collect();
    if verdicts.contains(&Re) {
        verdicts.retain(|&verdict| verdict != Ole);
    }
    let goal = match verdicts[..] {
        [only] => Goal::Verdict(only),
        [Ac, Wa, Tle, Re] => Goal::Mixed("ANY".into()),
        [] | [Wa, Tle, Re] => Goal::Mixed("FAIL".into()),
        _ => Goal::Mixed(verdicts.iter().map(|it| it.code()).collect::<Vec<_>>().join("/")),
    };
    Expectation { goal, rules }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(folder: &str, is_legacy: bool, verdicts: &[Verdict]) -> bool {
        let expected = labelled(vec![of_folder(folder, is_legacy).unwrap()]);
        verdicts.iter().all(|&verdict| expected.permits_on_new_input(verdict))
            && expected.has_required_failures(verdicts.iter().map(|&verdict| ("", verdict)))
    }

    #[test]
    fn each_folder_makes_the_promise_of_its_version() {
        for (folder, verdicts, legacy, newer) in [
            ("accepted", &[Ac, Wa][..], false, false),
            ("wrong_answer", &[Ac, Wa], true, true),
            ("wrong_answer", &[Ac], false, false),
            ("wrong_answer", &[Wa, Tle], false, false),
            ("time_limit_exceeded", &[Wa, Tle], true, false),
            ("time_limit_exceeded", &[Re, Tle], false, false),
            ("run_time_error", &[Ac, Mle], true, true),
            ("run_time_error", &[Wa, Tle, Ole], true, false),
            ("rejected", &[Wa, Re], true, true),
            ("rejected", &[Ce], false, false),
            ("brute_force", &[Ac, Tle, Re], true, true),
            ("brute_force", &[Tle, Wa], false, false),
        ] {
            let held = (holds(folder, true, verdicts), holds(folder, false, verdicts));
            assert_eq!(held, (legacy, newer), "{folder} {verdicts:?}");
        }
    }

    #[test]
    fn a_comment_counts_only_outside_the_standard_folders() {
        let label = |folder, source| {
            of_comment(folder, source).unwrap().map(|rule| labelled(vec![rule]).goal.to_string())
        };
        assert_eq!(
            label("mixed", "/* @EXPECTED_RESULTS@: CORRECT,TIMELIMIT */").unwrap(),
            "AC/TLE"
        );
        assert_eq!(label("mixed", "# @EXPECTED_RESULTS@: run_time_error\nx, y").unwrap(), "RE");
        assert_eq!(label("accepted", "# @EXPECTED_RESULTS@: TIMELIMIT"), None);
    }
}
