//! The order of a judging's work. Earlier problems go first, so that each is done as soon as it can
//! be, and a worker with nothing to run builds a later solution.

use crate::system::lock;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};

/// Where a run stands in the order. `--fail-fast` keeps the runs up to the first failure in this
/// order, whichever thread got where first, so that the report does not depend on timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub problem: usize,
    /// Each case is a task of its own. If not, the row stops after timeouts, and goes first so that
    /// the wait overlaps other runs.
    pub has_separate_runs: bool,
    pub row: usize,
    /// The index among the row's cases.
    pub slot: usize,
}

pub enum Task {
    Build(usize),
    /// One case, or all the cases of a row that stops after timeouts.
    Run(Place, Range<usize>),
}

pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
    /// The problem of each row.
    problems: Vec<usize>,
    /// Nothing runs until every build is done.
    builds_first: bool,
}

#[derive(Default)]
struct State {
    next_build: usize,
    finished_builds: usize,
    /// The next run of each built row, and the row's number of cases.
    ready: BTreeMap<Place, usize>,
    is_closed: bool,
}

impl Queue {
    pub fn new(problems: Vec<usize>, builds_first: bool) -> Self {
        Self { state: Mutex::default(), changed: Condvar::new(), problems, builds_first }
    }

    /// The next task. It waits while a build in progress may yet give one.
    pub fn next(&self) -> Option<Task> {
        let mut state = lock(&self.state);
        while !state.is_closed {
            let is_built = state.finished_builds == self.problems.len();
            let run = state.ready.keys().next().copied().filter(|_| is_built || !self.builds_first);
            let build = self.problems.get(state.next_build);
            if build.is_some_and(|&problem| run.is_none_or(|run| problem <= run.problem)) {
                state.next_build += 1;
                return Some(Task::Build(state.next_build - 1));
            } else if let Some(place) = run {
                let count = state.ready.remove(&place)?;
                let end = if place.has_separate_runs { place.slot + 1 } else { count };
                state.ready.extend((end < count).then_some((Place { slot: end, ..place }, count)));
                return Some(Task::Run(place, place.slot..end));
            } else if is_built {
                break;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// Takes note that a row's build has ended, and that it has `runs` cases to run.
    pub fn built(&self, row: usize, has_separate_runs: bool, runs: usize) {
        let (mut state, problem) = (lock(&self.state), self.problems[row]);
        state.finished_builds += 1;
        state.ready.extend(
            (runs > 0).then_some((Place { problem, has_separate_runs, row, slot: 0 }, runs)),
        );
        self.changed.notify_all();
    }

    /// Hands out no more tasks.
    pub fn close(&self) {
        lock(&self.state).is_closed = true;
        self.changed.notify_all();
    }
}
