use super::Verdict;
use serde::{Deserialize, Serialize};

/// The verdicts that a solution is meant to get. Every rule must hold.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Expectation {
    #[serde(rename = "expected")]
    pub goal: Goal,
    #[serde(rename = "expected_rules", default)]
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Rule {
    /// The cases that the rule covers; all of them if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cases: Option<Vec<String>>,
    /// Every case that was judged gets one of these.
    pub permitted: Vec<Verdict>,
    /// Unless this is empty, some case gets one of these.
    pub required: Vec<Verdict>,
}

/// An expectation in one word, for reports.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Goal {
    Verdict(Verdict),
    /// Any of several verdicts: `FAIL`, `ANY` or the likes of `WA/TLE`.
    Mixed(String),
}

impl std::fmt::Display for Goal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Verdict(verdict) => verdict.fmt(f),
            Self::Mixed(word) => word.fmt(f),
        }
    }
}

impl Rule {
    fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|cases| cases.iter().any(|name| name == case))
    }
}

impl Default for Expectation {
    fn default() -> Self {
        Self::failing(Goal::Verdict(Verdict::Ac), &[])
    }
}

impl Expectation {
    /// Some case gets one of `faults`, and the others get one of them or AC.
    pub fn failing(goal: Goal, faults: &[Verdict]) -> Self {
        let permitted = [&[Verdict::Ac], faults].concat();
        let rule = Rule { cases: None, permitted, required: faults.to_vec() };
        Self { goal, rules: vec![rule] }
    }

    /// Reads a value of the `[expect]` table.
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim().to_ascii_uppercase().as_str() {
            "AC" => Some(Self::default()),
            "FAIL" => Some(Self::failing(Goal::Mixed("FAIL".into()), &Verdict::FAULTS)),
            code => {
                let fault = Verdict::FAULTS.into_iter().find(|fault| fault.code() == code)?;
                Some(Self::failing(Goal::Verdict(fault), &[fault]))
            }
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.goal == Goal::Verdict(Verdict::Ac)
    }

    /// Whether one timeout settles the matter, so that later cases need not run.
    pub fn wants_timeout(&self) -> bool {
        let is_settled = |rule: &Rule| {
            rule.cases.is_none()
                && (rule.required.is_empty() || rule.required.contains(&Verdict::Tle))
        };
        self.goal == Goal::Verdict(Verdict::Tle) && self.rules.iter().all(is_settled)
    }

    /// Whether `verdict` on `case` is compatible with the expectation.
    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        let allows = |rule: &Rule| !rule.covers(case) || rule.permitted.contains(&verdict);
        verdict.is_undecided() || self.rules.iter().all(allows)
    }

    /// The same for an input that is no case, or for a build. Only the rules for all cases apply.
    pub fn permits_on_new_input(&self, verdict: Verdict) -> bool {
        self.permits("", verdict)
    }

    /// Whether every failure that is called for appears among `runs`.
    pub fn has_required_failures<'a>(
        &self,
        runs: impl Iterator<Item = (&'a str, Verdict)> + Clone,
    ) -> bool {
        self.rules.iter().all(|rule| {
            let witness = |(case, verdict)| rule.required.contains(&verdict) && rule.covers(case);
            rule.required.is_empty() || runs.clone().any(witness)
        })
    }
}
