//! What `stress` found: saving it, and showing it to people and to scripts.

use crate::cli::Console;
use crate::cli::run::view;
use crate::cli::subject;
use crate::model::Verdict;
use crate::model::report::FORMAT;
use crate::report::table::paint::{BOLD, paint};
use crate::report::table::{detail, field};
use crate::stress::{Ending, Failure, Panel, Poll, Search, save};
use crate::text::{self, units};
use crate::workspace::{Case, Problem, Solution};
use anyhow::Result;
use serde::Serialize;

pub struct Findings<'a>(pub Vec<Finding<'a>>);

pub struct Finding<'a> {
    failure: Failure,
    solution: &'a Solution,
    is_reference: bool,
    /// The length of the input before it was shrunk.
    found_bytes: usize,
    /// For a disagreement, what everyone answers.
    pub poll: Option<Poll<'a>>,
    explanation: Option<String>,
    /// The input file of its case, and whether that was written just now.
    pub saved: Option<(String, bool)>,
}

impl<'a> Findings<'a> {
    pub fn new(
        panel: &Panel<'a>,
        search: &Search,
        shrunk: Vec<Failure>,
        console: &Console,
    ) -> Result<Self> {
        let mut findings: Vec<Finding> = Vec::new();
        let hangs = |who| {
            search.failures.iter().any(|(it, _)| it.entrant == who && it.verdict == Verdict::Tle)
        };
        for (failure, (found, _)) in shrunk.into_iter().zip(&search.failures) {
            let alike = || findings.iter().filter(|other| other.failure.input == failure.input);
            let is_disagreement = panel.is_disagreement(&failure);
            if is_disagreement && alike().any(|other| other.poll.is_some()) {
                continue;
            }
            let takes_part =
                |who| !hangs(who) || who == failure.entrant || Some(who) == failure.against;
            let poll = is_disagreement
                .then(|| panel.poll(&Case::inline("stress", &failure.input, None), takes_part));
            // The account of an input matters where the answer does.
            let explanation = match failure.verdict == Verdict::Tle {
                true => None,
                false => subject::explanation(panel.trial, &failure.input, console)?,
            };
            findings.push(Finding {
                solution: panel.entrants[failure.entrant].solution,
                is_reference: panel.has_reference && failure.entrant == 0,
                found_bytes: found.input.len(),
                poll: poll.transpose()?,
                explanation,
                saved: None,
                failure: Failure {
                    expected: failure.expected.filter(|_| panel.has_reference),
                    ..failure
                },
            });
        }
        Ok(Self(findings))
    }

    /// Writes each input that is not a case yet. Only the reference's answer goes with it.
    pub fn save(&mut self, problem: &Problem) -> Result<()> {
        let mut names = Vec::new();
        for index in 0..self.0.len() {
            let (earlier, failure) = (&self.0[..index], &self.0[index].failure);
            let twin = earlier.iter().find(|other| other.failure.input == failure.input);
            self.0[index].saved = match (twin, save::existing(problem, &failure.input)) {
                _ if failure.verdict == Verdict::Je => None,
                (Some(twin), _) => twin.saved.clone(),
                (None, Some(case)) => Some((case.input.to_string(), false)),
                (None, None) => {
                    let name = save::free_name(problem, "stress", &names);
                    let path =
                        save::create(problem, &name, &failure.input, failure.expected.as_deref())?;
                    names.push(name);
                    Some((path.display().to_string(), true))
                }
            };
        }
        Ok(())
    }

    pub fn table(&self, width: usize) -> String {
        let mut out = String::new();
        for (index, finding) in self.0.iter().enumerate() {
            let failure = &finding.failure;
            out += &format!("{}\n{}", finding.headline(), view::input(&failure.input, width));
            out += &match &finding.poll {
                Some(poll) => view::groups(poll, width) + "\n",
                None if failure.detail.diff.is_some() => detail(&failure.detail, width),
                None => {
                    let expected = failure
                        .expected
                        .iter()
                        .map(|it| field("expected", text::head(it, 200), width));
                    expected.chain([detail(&failure.detail, width)]).collect()
                }
            };
            if !self.0[..index].iter().any(|other| other.failure.input == failure.input) {
                out.extend(finding.explanation.as_ref().map(|it| field("explain", it, width)));
            }
            out.extend(finding.saved.as_ref().map(|(path, is_new)| {
                match (is_new, &failure.expected) {
                    (false, _) => field("saved", &format!("already, as {path}"), width),
                    (true, None) => field(
                        "saved",
                        &format!(
                            "{path}\nwith no answer file, since the right answer is not known"
                        ),
                        width,
                    ),
                    (true, Some(_)) => field("saved", path, width),
                }
            }));
            out = out.trim_end().to_owned() + "\n\n";
        }
        out
    }

    pub fn json(
        &'a self,
        panel: &'a Panel,
        search: &Search,
        seed: u64,
        seconds: f64,
    ) -> impl Serialize + 'a {
        let (disagreements, faults): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|it| it.poll.is_some());
        Json {
            format: FORMAT,
            seed,
            runs: search.runs,
            seconds: (seconds * 1000.0).round() / 1000.0,
            size: search.reached,
            exhaustive: search.ending == Ending::Exhausted && search.too_large.is_none(),
            reference: panel
                .entrants
                .first()
                .filter(|_| panel.has_reference)
                .map(|it| it.solution.name.as_str()),
            findings: faults.into_iter().map(Finding::fault).collect(),
            disagreements: disagreements.into_iter().map(Finding::disagreement).collect(),
            left_out: view::left_out(panel),
        }
    }
}

impl Finding<'_> {
    fn headline(&self) -> String {
        let (name, verdict) = (paint(BOLD, &view::label(self.solution)), self.failure.verdict);
        let bytes = self.failure.input.len();
        let shrunk = match bytes * 2 <= self.found_bytes {
            true => format!(
                ", shrunk from {} to {}",
                units::bytes(self.found_bytes as u64),
                units::bytes(bytes as u64)
            ),
            false => String::new(),
        };
        let role = if self.is_reference { ", the reference," } else { "" };
        let expected =
            if self.solution.expected.permits("", verdict) { ", as expected" } else { "" };
        match verdict {
            _ if self.poll.is_some() => {
                format!("{}{shrunk}:", paint(BOLD, "The solutions disagree"))
            }
            Verdict::Je => format!("{name}{role} could not be judged (JE):"),
            _ => format!("{name}{role} fails ({verdict}{expected}){shrunk}:"),
        }
    }

    fn path(&self) -> Option<&str> {
        self.saved.as_ref().map(|(path, _)| path.as_str())
    }

    fn fault(&self) -> Fault<'_> {
        let failure = &self.failure;
        Fault {
            solution: &self.solution.name,
            verdict: failure.verdict,
            input: &failure.input,
            expected: failure.expected.as_deref().map(view::bare),
            actual: failure.actual.as_deref().map(view::bare),
            saved: self.path(),
            message: failure.detail.message.as_deref(),
            explanation: self.explanation.as_deref(),
        }
    }

    fn disagreement(&self) -> Disagreement<'_> {
        let groups = self.poll.iter().flat_map(view::json_groups).collect();
        Disagreement { input: &self.failure.input, groups, saved: self.path() }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    seed: u64,
    runs: usize,
    seconds: f64,
    size: usize,
    exhaustive: bool,
    reference: Option<&'a str>,
    findings: Vec<Fault<'a>>,
    disagreements: Vec<Disagreement<'a>>,
    left_out: Vec<view::LeftOut<'a>>,
}

#[derive(Serialize)]
struct Fault<'a> {
    solution: &'a str,
    verdict: Verdict,
    input: &'a str,
    expected: Option<&'a str>,
    actual: Option<&'a str>,
    saved: Option<&'a str>,
    message: Option<&'a str>,
    explanation: Option<&'a str>,
}

#[derive(Serialize)]
struct Disagreement<'a> {
    input: &'a str,
    groups: Vec<view::Group<'a>>,
    saved: Option<&'a str>,
}
