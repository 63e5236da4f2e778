//! `--stress`: each problem's solutions check each other, and every cell gets what was found about
//! it. A board without the flag still shows what an earlier one found.

use super::memory::{Memory, imports_key};
use super::{BoardProblem, Request};
use crate::app::Context;
use crate::app::stress::{stress_each, why_unstressable};
use crate::check::excerpt_of;
use crate::model::board::{Failure, StressResult, Stressed};
use crate::model::report::{Detail, Diff};
use crate::model::stress::{CheckedBy, Disagreement, StressReport};
use crate::model::{Key, Verdict};
use crate::stress::Plan;
use crate::text::count;
use crate::workspace::{Problem, Solution};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// With no `--time`, each problem's share. A solution with no peer can only show a timeout or a
/// crash, and those come early.
const SHARE: Duration = Duration::from_secs(2);
const LONE_SHARE: Duration = Duration::from_millis(500);
const UNCHECKED: &str =
    "stress found no crash or timeout, but no other solution could check the answers";
const SHOWN_BYTES: usize = 4000;

/// The result of one problem's stress test.
#[derive(Serialize, Deserialize)]
struct StressRound {
    /// The `--time` that it was done with.
    time: Option<Duration>,
    /// For each entrant.
    results: Vec<Option<Stressed>>,
    /// The entrants that did not build, each with its verdict and the reason.
    unbuilt: Vec<(usize, Verdict, Option<String>)>,
}

/// The solutions of one problem that take part: those that no case has caught.
struct Lineup<'a> {
    entry: &'a mut BoardProblem,
    cells: Vec<usize>,
    /// Cache keys: each solution's, and the whole lineup's.
    keys: Vec<Key>,
    key: Key,
    round: Option<StressRound>,
}

pub fn stress_cells(
    entries: &mut [BoardProblem],
    memory: &Memory,
    request: &Request,
    context: &Context,
) {
    let mut lineups: Vec<Lineup> = Vec::new();
    for entry in entries.iter_mut().filter(|it| it.row.error.is_none()) {
        match entry.problem.as_ref().map(why_unstressable) {
            Some(None) => lineups.extend(Lineup::of(entry, memory)),
            Some(Some(why)) if request.stress => {
                entry.row.notes.push(format!("not stressed: {why}"))
            }
            _ => {}
        }
    }
    if request.stress {
        stress(&mut lineups, request.time, memory, context);
    }
    lineups.into_iter().for_each(|lineup| lineup.show(memory));
}

/// Stresses the lineups that have no round yet, or only one with another `time`.
fn stress(lineups: &mut [Lineup], time: Option<Duration>, memory: &Memory, context: &Context) {
    let is_done = |round: &StressRound| time.is_none() || round.time == time;
    let due = lineups.iter_mut().filter(|it| !it.round.as_ref().is_some_and(is_done));
    let (together, alone): (Vec<_>, Vec<_>) = due
        .filter_map(|lineup| Some((lineup.entry.narrowed(&lineup.cells)?, lineup)))
        .partition(|(problem, _)| problem.solutions.len() > 1 || problem.reference.is_some());
    let shares = [SHARE * together.len() as u32, LONE_SHARE * alone.len() as u32];
    let scale = time.map_or(1.0, |time| time.div_duration_f64(shares[0] + shares[1]));
    let mut tried = Vec::new();
    for (group, share) in [together, alone].into_iter().zip(shares).filter(|it| !it.0.is_empty()) {
        let (problems, group): (Vec<Problem>, Vec<&mut Lineup>) = group.into_iter().unzip();
        let plan = Plan { seed: 1, time: Some(share.mul_f64(scale)), ..Plan::default() };
        let summary = stress_each(&problems, memory.judge, plan, None, context);
        for (lineup, problem) in group.into_iter().zip(&problems) {
            let (name, notes) = (&problem.identity.name, &mut lineup.entry.row.notes);
            let untried = summary.untried.iter().filter(|it| it.name == *name);
            notes.extend(untried.map(|it| format!("not stressed: {}", it.reason)));
            if let Some(report) = summary.problems.iter().find(|it| it.name == *name) {
                tried.push(report.distinct);
                let is_unchecked = report.checked_by == CheckedBy::Nothing && report.count() == 0;
                notes.extend(is_unchecked.then(|| UNCHECKED.to_owned()));
                lineup.keep(StressRound::of(report, &problem.solutions, time), report, memory);
            }
        }
    }
    if !tried.is_empty() {
        let (inputs, problems) =
            (count(tried.iter().sum(), "input"), count(tried.len(), "problem"));
        context.note(format!("Stress tried {inputs} on {problems}."));
    }
}

impl<'a> Lineup<'a> {
    fn of(entry: &'a mut BoardProblem, memory: &Memory) -> Option<Self> {
        let problem = entry.problem.as_ref()?;
        let is_entrant = |&at: &usize| {
            let verdict = entry.row.solutions[at].result.verdict;
            problem.solutions[at].source.is_ok()
                && (problem.cases.is_empty() || matches!(verdict, Verdict::Ac | Verdict::Unchecked))
        };
        let cells: Vec<usize> = (0..problem.solutions.len()).filter(is_entrant).collect();
        let reference =
            problem.reference.as_ref().and_then(|it| it.source.as_ref().ok()).map(imports_key);
        let key = |&at: &usize| {
            Key::of(("stress", entry.keys[at], &entry.row.solutions[at].result.imports, reference))
        };
        let keys: Vec<Key> = cells.iter().map(key).collect();
        let key = Key::of((entry.key, &keys));
        (!cells.is_empty()).then(|| Self { entry, cells, keys, key, round: memory.load(key) })
    }

    /// What was found against one solution holds until it changes, whoever else comes or goes.
    fn keep(&mut self, round: StressRound, report: &StressReport, memory: &Memory) {
        let is_whole = !report.is_interrupted
            && !report.has_error()
            && round.unbuilt.iter().all(|(_, verdict, _)| *verdict != Verdict::Skipped);
        if is_whole {
            memory.store(self.key, &round);
            for (&key, result) in self.keys.iter().zip(&round.results) {
                let own = result.as_ref().filter(|it| it.result != StressResult::Disputed);
                memory.store(key, &own);
            }
        }
        self.round = Some(round);
    }

    fn show(self, memory: &Memory) {
        for (index, &at) in self.cells.iter().enumerate() {
            let cell = &mut self.entry.row.solutions[at];
            cell.stress = match &self.round {
                Some(round) => round.results.get(index).cloned().flatten(),
                None => memory.load(self.keys[index]).flatten(),
            };
            let sure = cell
                .stress
                .as_ref()
                .filter(|it| !it.is_doubtful && it.result != StressResult::Disputed);
            if let Some(failure) = sure.and_then(|it| it.counterexample.as_ref()) {
                cell.result.verdict = failure.verdict;
            }
            let mut unbuilt = self.round.iter().flat_map(|round| &round.unbuilt);
            if let Some((_, verdict, message)) = unbuilt.find(|it| it.0 == index) {
                (cell.result.verdict, cell.result.message) = (*verdict, message.clone());
            }
        }
    }
}

impl StressRound {
    fn of(report: &StressReport, entrants: &[Solution], time: Option<Duration>) -> Self {
        let inputs = report.distinct.saturating_sub(report.invalid);
        let stressed = |result, counterexample: Option<Failure>| Stressed {
            result,
            inputs,
            is_doubtful: counterexample.is_some() && report.is_doubtful(),
            unread: report.unread.clone(),
            assumed: report.assumed.clone(),
            counterexample: counterexample.map(Box::new),
        };
        let (mut results, mut unbuilt, mut clean) = (Vec::new(), Vec::new(), Vec::new());
        for (index, Solution { name, label, .. }) in entrants.iter().enumerate() {
            results.push(against(report, name).map(|(result, it)| stressed(result, Some(it))));
            if let Some(left_out) = report.left_out.iter().find(|it| it.solution == *name) {
                unbuilt.push((index, left_out.verdict, left_out.detail.message.clone()));
            } else if results[index].is_none() && !report.flaky.contains(label) {
                clean.push(index);
            }
        }
        let is_checked = match report.checked_by {
            CheckedBy::Reference(_) | CheckedBy::Interactor => true,
            CheckedBy::Peers | CheckedBy::Others(_) => clean.len() > 1,
            CheckedBy::Nothing | CheckedBy::FailedReference => false,
        };
        let is_whole = !report.is_interrupted && !report.has_error();
        if is_checked && is_whole && (inputs > 1 || report.exhaustive) {
            for index in clean {
                results[index] = Some(stressed(StressResult::Survived, None));
            }
        }
        Self { time, results, unbuilt }
    }
}

/// The most serious thing that was found against a solution, on the smallest input.
fn against(report: &StressReport, name: &str) -> Option<(StressResult, Failure)> {
    let failure = |input: &str, verdict, detail| Failure {
        case: None,
        verdict,
        input: excerpt_of(input, SHOWN_BYTES),
        detail,
    };
    let own = report.findings.iter().filter(|it| it.solution == name && it.verdict != Verdict::Je);
    if let Some(finding) = own.min_by_key(|it| it.example.input.len()) {
        return Some((
            StressResult::Failed,
            failure(&finding.example.input, finding.verdict, finding.detail.clone()),
        ));
    }
    let is_suspect = |it: &&Disagreement| it.suspects.iter().any(|suspect| suspect == name);
    let group_of = |it: &Disagreement| {
        it.poll.groups.iter().position(|group| group.solutions.iter().any(|it| it == name))
    };
    let is_party =
        |it: &&Disagreement| is_suspect(it) || (it.suspects.is_empty() && group_of(it).is_some());
    let rank = |it: &&Disagreement| (!is_suspect(it), it.example.input.len());
    let found = report.disagreements.iter().filter(is_party).min_by_key(rank)?;

    let (groups, own) = (&found.poll.groups, group_of(found));
    let others = (0..groups.len()).filter(|&at| Some(at) != own).map(|at| &groups[at]);
    let rival = others.max_by_key(|group| group.solutions.len())?;
    let response = found.poll.solutions.iter().find(|it| it.solution == name);
    let mut detail = response.map_or_else(Detail::default, |it| it.detail.clone());
    let mut verdict =
        response.map(|it| it.verdict).filter(|it| it.is_fault()).unwrap_or(Verdict::Wa);
    let (agree, rivals) =
        (count(rival.solutions.len(), "other solution"), rival.solutions.join(", "));
    let result = if is_suspect(&found) { StressResult::Suspect } else { StressResult::Disputed };
    if let Some(own) = own {
        let [expected, actual] =
            [rival, &groups[own]].map(|group| excerpt_of(&group.answer, SHOWN_BYTES));
        (verdict, detail.output, detail.diff) =
            (Verdict::Wa, None, Some(Diff { expected, actual }));
        detail.message = Some(format!("the expected answer is that of {agree}: {rivals}"));
    }
    Some((result, failure(&found.example.input, verdict, detail)))
}
