//! One solution's part of a judging: its build, its runs, and the report made of them.

use super::Trial;
use super::queue::Place;
use crate::build::{Program, Unbuilt};
use crate::check;
use crate::model::Verdict;
use crate::model::report::{Run, SOURCE_BYTES, SolutionReport};
use crate::sandbox::Cancelled;
use crate::system::lock;
use crate::text::units;
use crate::workspace::{Case, Solution};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

const AFTER_FAILURE: &str = "not run: --fail-fast stopped at an earlier failure";

pub struct MatrixRow<'a> {
    pub problem: usize,
    pub solution: &'a Solution,
    pub cases: Vec<&'a Case>,
    /// Never set if it has no case to run.
    built: OnceLock<Result<Program, Unbuilt>>,
    /// Its source as it was before a build that failed. The file may be saved again at any time.
    text: OnceLock<String>,
    /// By index in `cases`.
    runs: Mutex<BTreeMap<usize, (Place, Run)>>,
    /// The build and each case are a step.
    steps_left: AtomicUsize,
}

impl<'a> MatrixRow<'a> {
    pub fn new(problem: usize, solution: &'a Solution, cases: Vec<&'a Case>) -> Self {
        let steps_left = AtomicUsize::new(1 + cases.len());
        let (built, text, runs) = Default::default();
        Self { problem, solution, cases, built, text, runs, steps_left }
    }

    /// Returns how many cases there are to run.
    pub fn build(&self, trial: &Trial) -> Result<usize, Cancelled> {
        if !self.cases.is_empty() {
            let text = self.solution.text();
            let built = trial.judge.build_solution(trial.problem, self.solution)?;
            if built.is_err() {
                let _ = self.text.set(text);
            }
            let _ = self.built.set(built);
        }
        Ok(self.program().map_or(0, |_| self.cases.len()))
    }

    pub fn program(&self) -> Option<&Program> {
        self.built.get()?.as_ref().ok()
    }

    fn unbuilt(&self) -> Option<&Unbuilt> {
        self.built.get()?.as_ref().err()
    }

    /// Whether its build failed, and was not expected to.
    pub fn fails_to_build(&self) -> bool {
        self.unbuilt().is_some_and(|why| !self.solution.expected.permits_on_new_input(why.verdict))
    }

    pub fn record(&self, slot: usize, place: Place, run: Run) {
        lock(&self.runs).insert(slot, (place, run));
    }

    /// Says whether these were its last steps.
    pub fn count_done(&self, steps: usize) -> bool {
        self.steps_left.fetch_sub(steps, Ordering::SeqCst) == steps
    }

    /// Runs that come after `last` in the queue's order are left out.
    pub fn report(&self, trial: &Trial, last: Option<Place>) -> SolutionReport {
        let (solution, program, unbuilt) = (self.solution, self.program(), self.unbuilt());
        let mut done = std::mem::take(&mut *lock(&self.runs));
        let run = |(slot, case): (usize, &&Case)| match (done.remove(&slot), unbuilt) {
            (Some((place, run)), _) if last.is_none_or(|last| place <= last) => run,
            (_, Some(why)) => Run::not_run(case.name.clone(), why.verdict, None),
            _ => Run::not_run(case.name.clone(), Verdict::Skipped, Some(AFTER_FAILURE)),
        };
        let mut runs: Vec<Run> = self.cases.iter().enumerate().map(run).collect();
        let text = program
            .map_or_else(|| self.text.get_or_init(|| solution.text()).as_str(), |it| &*it.text);
        self.add_mode_hint(&mut runs);
        if let Some(program) = program
            && let Some(note) = &program.language.timeout_note
            && runs.iter().any(|run| {
                run.verdict == Verdict::Tle && !solution.expected.permits(&run.case, run.verdict)
            })
        {
            program.note(note);
        }
        let language =
            program.map(|it| &it.language).or(solution.source.as_ref().ok().map(|it| &it.language));
        let limits = language.map_or(trial.limits, |language| trial.limits_in(language));
        SolutionReport {
            name: solution.name.clone(),
            label: solution.label.clone(),
            language: language.map_or(solution.language(), |language| &language.name).to_owned(),
            mode: program.map(Program::mode),
            expected: solution.expected.clone(),
            time_limit_ms: units::to_ms(limits.time),
            memory_limit_kib: limits.memory >> 10,
            message: unbuilt.map(|why| why.message.clone()),
            notes: program.map(Program::notes).unwrap_or_default(),
            source: check::excerpt_of(text, SOURCE_BYTES),
            runs,
            ..SolutionReport::default()
        }
    }

    /// A failing file that has both the function and a main program may have been run the wrong way.
    fn add_mode_hint(&self, runs: &mut [Run]) {
        if !self.program().is_some_and(|program| program.was_probed) {
            return;
        }
        let faults = runs.iter_mut().filter(|run| matches!(run.verdict, Verdict::Wa | Verdict::Re));
        let name = &self.solution.name;
        let hint = format!(
            "it reads its input, so it ran as a program; if that is wrong, put {name:?} = \"function\" under [mode] in problem.toml"
        );
        for detail in faults.filter_map(|run| run.detail.as_mut()) {
            detail.add_lines([hint.clone()]);
        }
    }
}
