//! Trying the plan's inputs until each solution has failed, or the runs or the time are spent.
//!
//! Inputs go in waves, whose lengths follow the clock; but a solution's finding is its first
//! failing input in the plan, wherever the waves happen to break.

use super::plan::{Kind, Plan};
use super::sweep::Sample;
use super::teams::Teams;
use super::waves::Waves;
use super::{Failure, Inputs, Panel};
use crate::model::Verdict;
use crate::workspace::Case;
use anyhow::Result;
use rayon::prelude::*;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// After this many invalid inputs in a row, there is little hope of another valid one.
const MAX_REJECTED: usize = 500;

pub struct Options {
    pub seed: u64,
    pub runs: Option<usize>,
    pub time: Option<Duration>,
    pub max_size: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ending {
    /// The runs or the time were spent, or no solution was left.
    #[default]
    Spent,
    /// Every valid input was tried.
    Exhausted,
    ReferenceFailed,
}

#[derive(Default)]
pub struct Search {
    pub runs: usize,
    /// The largest size that was tried.
    pub reached: usize,
    /// Each with the size at which it was found. At most one for each entrant, but for peers that
    /// disagree again after they have left a team together.
    pub failures: Vec<(Failure, usize)>,
    /// For each entrant, how many failures did not come back in a fresh process.
    pub unconfirmed: Vec<usize>,
    /// How many inputs were not valid, and why the first was not.
    pub rejected: Option<(usize, String)>,
    rejected_in_a_row: usize,
    /// The size at which the reference last ran out of time or memory, and the most tried since.
    pub too_large: Option<(usize, usize)>,
    pub ending: Ending,
}

pub fn search(
    panel: &Panel,
    inputs: &Inputs,
    options: &Options,
    on_progress: &dyn Fn(&Search),
) -> Result<Search> {
    let (judge, wanted) = (panel.trial.judge, options.runs.unwrap_or(usize::MAX));
    let mut plan = Plan::new(inputs.declaration(), options.seed, options.max_size, wanted);
    let deadline = options.time.and_then(|time| Instant::now().checked_add(time));
    let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
    let (mut teams, mut search) = (Teams::new(panel, deadline), Search::default());
    let is_warm = (0..panel.entrants.len()).all(|who| panel.runs_warm(who));
    let (mut waves, mut queue) =
        (Waves::new(judge.pool.current_num_threads(), is_warm), VecDeque::new());
    while teams.any_left() && search.ending == Ending::Spent && search.runs < wanted {
        judge.cancel.check()?;
        if (is_late() && (search.runs > 0 || search.rejected.is_some()))
            || search.rejected_in_a_row >= MAX_REJECTED
        {
            break;
        }
        let (started, count) = (Instant::now(), waves.length().min(wanted - search.runs));
        queue.extend(plan.by_ref().take(count.saturating_sub(queue.len())));
        if queue.is_empty() {
            search.ending = Ending::Exhausted;
            break;
        }
        if let Some((_, cap)) = search.too_large {
            queue.retain(|recipe| recipe.size <= cap || !matches!(recipe.kind, Kind::Given(_)));
            queue.iter_mut().for_each(|recipe| recipe.size = recipe.size.min(cap));
        }
        let wave: Vec<_> = queue.drain(..waves.together(queue.iter().take(count))).collect();
        let planned = wave.len();
        let make = |(at, recipe)| (at == 0 || !is_late()).then(|| inputs.make(recipe));
        let made: Vec<_> = judge.pool.install(|| wave.par_iter().enumerate().map(make).collect());
        let (mut recipes, mut samples) = (Vec::new(), Vec::new());
        for (recipe, made) in wave.into_iter().zip(made.into_iter().map_while(|made| made)) {
            if let Some(text) = search.admit(made?) {
                samples.push(Sample {
                    case: Case::inline("stress", &text, None),
                    is_large: recipe.is_large,
                });
                recipes.push(recipe);
            }
        }

        let (tried, failures) = teams.advance(&samples)?;
        search.runs += tried;
        search.reached = recipes[..tried].iter().map(|it| it.size).fold(search.reached, usize::max);
        for (failure, at) in failures {
            if search.record(panel, failure, recipes[at].size) {
                recipes[at + 1..].iter().rev().for_each(|recipe| queue.push_front(recipe.clone()));
            }
        }
        on_progress(&search);
        waves.adapt(planned, started.elapsed(), deadline);
    }
    if search.runs == 0 && search.failures.is_empty() {
        let why = search.rejected.as_ref().map_or("no values satisfy every bound", |(_, why)| why);
        return Err(inputs.none_valid("", why));
    }
    search.failures.sort_by_key(|(failure, _)| failure.entrant);
    search.unconfirmed = teams.unconfirmed();
    Ok(search)
}

impl Search {
    fn admit(&mut self, made: Result<String, String>) -> Option<String> {
        self.rejected_in_a_row = if made.is_ok() { 0 } else { self.rejected_in_a_row + 1 };
        made.map_err(|why| self.rejected.get_or_insert((0, why)).0 += 1).ok()
    }

    /// Says whether the reference stopped here, and can go on with smaller inputs.
    fn record(&mut self, panel: &Panel, failure: Failure, size: usize) -> bool {
        let is_reference = panel.has_reference && failure.entrant == 0;
        let is_too_large = matches!(failure.verdict, Verdict::Tle | Verdict::Mle) && size > 1;
        if is_reference && is_too_large && panel.entrants.len() > 1 {
            let is_expected = panel.entrants[0].solution.expected.permits("", failure.verdict);
            let cap = (size / 2).min(self.reached).max(1);
            if self.too_large.replace((size, cap)).is_none() && !is_expected {
                self.failures.push((failure, size));
            }
            return true;
        }
        if is_reference {
            self.ending = Ending::ReferenceFailed;
        }
        self.failures.push((failure, size));
        false
    }
}
