//! `--stress`: each problem's solutions check each other, and every cell gets what was found about
//! it. A board without the flag still shows what an earlier one found.

use super::memory::{Memory, imports_key};
use super::{Entry, Request};
use crate::app::Context;
use crate::app::stress::{Plan, obstacle, stress_each};
use crate::check::excerpt_of;
use crate::judge::Judge;
use crate::model::board::{Cell, Failure, StressResult, Stressed};
use crate::model::report::{Detail, Diff};
use crate::model::stress::{CheckedBy, Disagreement, StressReport};
use crate::model::{Key, Verdict};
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
#[derive(Default, Serialize, Deserialize)]
struct Round {
    /// The `--time` that it was done with.
    time: Option<Duration>,
    /// For each entrant.
    results: Vec<Option<Stressed>>,
    /// The entrants that did not build, each with its verdict and the reason.
    unbuilt: Vec<(usize, Verdict, String)>,
}

/// The solutions of one problem that take part: those that no case has caught.
struct Lineup {
    entry: usize,
    cells: Vec<usize>,
    /// For each of them, and for all together.
    keys: Vec<Key>,
    key: Key,
    round: Option<Round>,
}

pub fn fill(
    entries: &mut [Entry],
    judge: &Judge,
    memory: &Memory,
    request: &Request,
    context: &Context,
) {
    let mut lineups: Vec<Lineup> = Vec::new();
    for (index, entry) in entries.iter_mut().enumerate().filter(|(_, it)| it.row.error.is_none()) {
        match entry.problem.as_ref().map(obstacle) {
            Some(None) => lineups.extend(Lineup::of(index, entry, memory)),
            Some(Some(why)) if request.stress => {
                entry.row.notes.push(format!("not stressed: {why}"))
            }
            _ => {}
        }
    }
    if request.stress {
        let is_due = |lineup: &&mut Lineup| {
            lineup.round.as_ref().is_none_or(|it| request.time.is_some() && it.time != request.time)
        };
        let due: Vec<(&mut Lineup, Problem)> = (lineups.iter_mut().filter(is_due))
            .filter_map(|lineup| lineup.problem(entries).map(|problem| (lineup, problem)))
            .collect();
        let share = |problem: &Problem| {
            if problem.solutions.len() > 1 || problem.reference.is_some() {
                SHARE
            } else {
                LONE_SHARE
            }
        };
        let whole: Duration = due.iter().map(|(_, problem)| share(problem)).sum();
        let scale = request.time.map_or(1.0, |time| time.as_secs_f64() / whole.as_secs_f64());
        let (together, alone): (Vec<_>, Vec<_>) =
            due.into_iter().partition(|it| share(&it.1) == SHARE);
        let mut tried = Vec::new();
        for group in [together, alone].into_iter().filter(|group| !group.is_empty()) {
            let (group, problems): (Vec<&mut Lineup>, Vec<Problem>) = group.into_iter().unzip();
            let time = problems.iter().map(share).sum::<Duration>().mul_f64(scale);
            let summary = stress_each(&problems, judge, &Plan::shared(time), context);
            for (lineup, problem) in group.into_iter().zip(&problems) {
                let (name, row) = (&problem.identity.name, &mut entries[lineup.entry].row);
                let untried = summary.untried.iter().filter(|it| it.name == *name);
                row.notes.extend(untried.map(|it| format!("not stressed: {}", it.reason)));
                if let Some(report) = summary.problems.iter().find(|it| it.name == *name) {
                    tried.push(report.distinct);
                    let is_unchecked =
                        report.survivors.checked_by == CheckedBy::Nothing && report.count() == 0;
                    row.notes.extend(is_unchecked.then(|| UNCHECKED.to_owned()));
                    lineup.keep(
                        Round::of(report, &problem.solutions, request.time),
                        report,
                        memory,
                    );
                }
            }
        }
        if !tried.is_empty() {
            let (inputs, problems) =
                (count(tried.iter().sum(), "input"), count(tried.len(), "problem"));
            context.note(format!("Stress tried {inputs} on {problems}."));
        }
    }
    for lineup in lineups {
        lineup.show(&mut entries[lineup.entry].row.solutions, memory);
    }
}

impl Lineup {
    fn of(index: usize, entry: &Entry, memory: &Memory) -> Option<Self> {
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
        (!cells.is_empty()).then(|| Self {
            entry: index,
            cells,
            keys,
            key,
            round: memory.note(key),
        })
    }

    fn problem(&self, entries: &[Entry]) -> Option<Problem> {
        let entry = &entries[self.entry];
        let all = &entry.problem.as_ref()?.solutions;
        entry.with_solutions(self.cells.iter().map(|&at| all[at].clone()).collect())
    }

    /// What was found against one solution holds until it changes, whoever else comes or goes.
    fn keep(&mut self, round: Round, report: &StressReport, memory: &Memory) {
        let is_whole = !report.is_interrupted
            && !report.has_error()
            && round.unbuilt.iter().all(|(_, verdict, _)| *verdict != Verdict::Skipped);
        if is_whole {
            memory.keep_note(self.key, &round);
            for (&key, result) in self.keys.iter().zip(&round.results) {
                memory.keep_note(
                    key,
                    &result.as_ref().filter(|it| it.result != StressResult::Disputed),
                );
            }
        }
        self.round = Some(round);
    }

    fn show(&self, cells: &mut [Cell], memory: &Memory) {
        for (index, &at) in self.cells.iter().enumerate() {
            let cell = &mut cells[at];
            cell.stress = match &self.round {
                Some(round) => round.results.get(index).cloned().flatten(),
                None => memory.note(self.keys[index]).flatten(),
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
                (cell.result.verdict, cell.result.message) = (*verdict, Some(message.clone()));
            }
        }
    }
}

impl Round {
    fn of(report: &StressReport, entrants: &[Solution], time: Option<Duration>) -> Self {
        let inputs = report.distinct.saturating_sub(report.invalid);
        let stressed = |result, counterexample: Option<Failure>| {
            let is_doubtful = counterexample.is_some() && report.is_doubtful();
            let (unread, assumed) = (report.unread.clone(), report.assumed.clone());
            Stressed {
                result,
                inputs,
                is_doubtful,
                unread,
                assumed,
                counterexample: counterexample.map(Box::new),
            }
        };
        let against = |entrant: &Solution| {
            against(report, &entrant.name).map(|(result, it)| stressed(result, Some(it)))
        };
        let mut round =
            Self { time, results: entrants.iter().map(against).collect(), ..Self::default() };
        for (index, entrant) in entrants.iter().enumerate() {
            let left_out = report.left_out.iter().find(|it| it.solution == entrant.name);
            round.unbuilt.extend(left_out.map(|it| (index, it.verdict, it.message.clone())));
        }
        let is_clean = |&index: &usize| {
            round.results[index].is_none()
                && round.unbuilt.iter().all(|it| it.0 != index)
                && !report.unsteady.contains(&entrants[index].label)
        };
        let clean: Vec<usize> = (0..entrants.len()).filter(is_clean).collect();
        let is_checked = match report.survivors.checked_by {
            CheckedBy::Reference(_) | CheckedBy::Interactor => true,
            CheckedBy::Peers | CheckedBy::Others(_) => clean.len() > 1,
            CheckedBy::Nothing | CheckedBy::FailedReference => false,
        };
        if is_checked
            && (inputs > 1 || report.exhaustive)
            && !report.is_interrupted
            && !report.has_error()
        {
            clean.into_iter().for_each(|index| {
                round.results[index] = Some(stressed(StressResult::Survived, None))
            });
        }
        round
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
