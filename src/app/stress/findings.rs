//! Turning the failures of a search into findings and disagreements, and saving them as cases.

use super::Saving;
use crate::app::{Context, subject};
use crate::check::Ruling;
use crate::judge::{Entrant, Panel};
use crate::model::Verdict;
use crate::model::poll::{Group, Poll};
use crate::model::stress::{CheckedBy, Counterexample, Disagreement, Finding, StressReport};
use crate::sandbox::Cancelled;
use crate::stress::{Failure, Search, save};
use crate::text;
use anyhow::Result;

struct Recorder<'a> {
    panel: &'a Panel<'a>,
    search: &'a Search,
    saving: Option<Saving>,
    report: &'a mut StressReport,
    context: &'a Context,
    /// The name, the input and the path of each case that it has written.
    saved: Vec<[String; 3]>,
}

/// With the name of one solution as `own`, only what may be its fault is kept.
pub fn record(
    panel: &Panel,
    search: &Search,
    own: Option<&str>,
    saving: Option<Saving>,
    report: &mut StressReport,
    context: &Context,
) -> Result<()> {
    // Bounds that are merely assumed do not hold a case back; lines that were not read do.
    let saving = saving.filter(|saving| report.unread.is_empty() || saving.keeps_doubtful);
    let mut recorder = Recorder { panel, search, saving, report, context, saved: Vec::new() };
    let (mut disagreements, mut findings): (Vec<_>, Vec<_>) =
        search.failures.iter().partition(|failure| failure.is_disagreement());
    findings.retain(|it| own.is_none_or(|own| panel.entrants[it.entrant].solution.name == own));
    findings.into_iter().try_for_each(|failure| recorder.add_finding(failure))?;
    disagreements.sort_by_key(|failure| failure.input.len());
    disagreements.into_iter().try_for_each(|failure| recorder.add_disagreement(failure, own))?;
    if let Some(own) = panel.entrants.iter().find(|it| Some(&*it.solution.name) == own) {
        let label = &own.solution.label;
        report.flaky.retain(|it| it == label);
        let is_clear = report.count() == 0 && report.flaky.is_empty();
        let others = report.survivors.iter().filter(|it| *it != label).count();
        if is_clear && others > 0 && report.checked_by == CheckedBy::Peers {
            report.checked_by = CheckedBy::Others(others);
        }
        report.survivors = Vec::from_iter(is_clear.then(|| label.clone()));
    }
    Ok(())
}

impl Recorder<'_> {
    fn add_finding(&mut self, failure: &Failure) -> Result<()> {
        let known = failure.right_answer();
        let mut right = known.map(|it| it.text.read()).transpose()?;
        // Only a poll shows what most solutions answer, or that whole numbers are meant as floats.
        let needs_poll = self.saving.is_some_and(|saving| {
            known.map_or(saving.trusts_majority, |it| it.has_untyped_numbers)
        });
        let mut answer = right.clone();
        if needs_poll && let Some(poll) = self.poll(failure)? {
            right = poll.right_answer().map(str::to_owned);
            answer = right.clone().or_else(|| majority_answer(&poll));
        }
        let entrant = &self.panel.entrants[failure.entrant];
        let (solution, program, verdict) = (entrant.solution, &entrant.program, failure.verdict);
        let mut standing = entrant.standing(Ruling { verdict, detail: failure.detail.clone() });
        let example = self.example(failure, answer.as_deref());
        if !standing.is_expected {
            // After Ctrl-C the finding is shown without its line.
            let clues = self.panel.trial.locate_fault(solution, program, &failure.test(), verdict);
            standing.detail.add_lines(clues.unwrap_or_default());
        }
        self.report.findings.push(Finding {
            standing,
            example,
            expected: right.map(text::without_newline),
            actual: failure.actual.clone(),
            is_doubtful: self.report.is_doubtful(),
        });
        Ok(())
    }

    /// One that only names the same suspects again is left out.
    fn add_disagreement(&mut self, failure: &Failure, own: Option<&str>) -> Result<()> {
        if self.report.disagreements.iter().any(|it| it.example.input == failure.input) {
            return Ok(());
        }
        let poll = self.poll(failure)?.map_or_else(|| self.poll_of_two(failure), Ok)?;
        let suspects: Vec<String> = poll.outvoted().map(|it| it.solution.clone()).collect();
        if own.is_some_and(|own| !suspects.is_empty() && suspects.iter().all(|it| it != own)) {
            return Ok(());
        }
        if !suspects.is_empty()
            && self.report.disagreements.iter().any(|it| it.suspects == suspects)
        {
            return Ok(());
        }
        let trusts_majority = self.saving.is_some_and(|saving| saving.trusts_majority);
        let answer = majority_answer(&poll).filter(|_| trusts_majority);
        let example = self.example(failure, answer.as_deref());
        let is_doubtful = self.report.is_doubtful();
        self.report.disagreements.push(Disagreement { example, poll, suspects, is_doubtful });
        Ok(())
    }

    /// Who answers what. `None` after Ctrl-C.
    fn poll(&self, failure: &Failure) -> Result<Option<Poll>> {
        let hangs = |entrant: &Entrant| {
            let is_its = |it: &&Failure| {
                std::ptr::eq(&self.panel.entrants[it.entrant], entrant)
                    && ![Some(failure.entrant), failure.leader()].contains(&Some(it.entrant))
            };
            self.search.failures.iter().filter(is_its).any(|it| it.verdict == Verdict::Tle)
        };
        match self.panel.poll(&failure.test(), |entrant| !hangs(entrant)) {
            Err(error) if error.is::<Cancelled>() => Ok(None),
            polled => polled.map(Some),
        }
    }

    /// After Ctrl-C nothing more is run, so a disagreement shows only the two that were compared.
    fn poll_of_two(&self, failure: &Failure) -> Result<Poll> {
        let group = |who: usize, answer| Group {
            answer,
            solutions: vec![self.panel.entrants[who].solution.name.clone()],
            ..Group::default()
        };
        let mut groups = vec![group(failure.entrant, failure.actual.clone().unwrap_or_default())];
        if let Some((leader, answer)) = &failure.against {
            groups.insert(0, group(*leader, text::without_newline(answer.text.read()?)));
        }
        Ok(Poll { groups, ..Poll::default() })
    }

    /// The input of `failure`, saved with `answer` if that is asked for.
    fn example(&mut self, failure: &Failure, answer: Option<&str>) -> Counterexample {
        let (input, found_bytes) = (failure.input.clone(), failure.found_bytes);
        let mut example = Counterexample { input, found_bytes, ..Counterexample::default() };
        example.has_answer = answer.is_some();
        // An account of the input helps only where the answer is what went wrong.
        if failure.verdict != Verdict::Tle {
            example.explanation =
                subject::explanation(self.panel.trial, &example.input, self.context);
        }
        // What was found is shown even if it cannot be saved.
        if self.saving.is_some()
            && failure.verdict != Verdict::Je
            && !self.report.is_unsaved
            && let Err(error) = self.save(&mut example, answer)
        {
            self.context.error(error.into());
            self.report.is_unsaved = true;
        }
        example
    }

    /// Writes each input once, unless it is a case already.
    fn save(&mut self, example: &mut Counterexample, answer: Option<&str>) -> Result<()> {
        let problem = self.panel.trial.problem;
        if let Some([.., path]) = self.saved.iter().find(|[_, input, _]| *input == example.input) {
            example.saved = Some(path.clone());
        } else if let Some(case) = save::existing(problem, &example.input) {
            (example.saved, example.was_present) = (Some(case.input.name()), true);
        } else {
            let taken: Vec<String> = self.saved.iter().map(|[name, ..]| name.clone()).collect();
            let name = save::free_name(problem, "stress", &taken);
            let path = text::slashed(&save::create(problem, &name, &example.input, answer)?);
            example.saved = Some(path.clone());
            self.saved.push([name, example.input.clone(), path]);
        }
        Ok(())
    }
}

/// As an answer file would hold it.
fn majority_answer(poll: &Poll) -> Option<String> {
    poll.majority().map(|group| poll.groups[group].answer_file.clone())
}
