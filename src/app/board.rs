//! `board`: members by problems, for a repository as it is.

mod edits;
mod judging;
mod memory;
mod since;
mod stressing;
mod weeks;

use super::gather::Gathering;
use super::{Context, Options};
use crate::check::excerpt_of;
use crate::import::folder_name;
use crate::model::board::{Board, Cell, Failure, Judged, Row};
use crate::model::report::{FORMAT, SOURCE_BYTES, common_failure};
use crate::model::{Diagnostic, Event, Key, Verdict};
use crate::system;
use crate::text::{self, natural_cmp};
use crate::workspace::survey::Discovered;
use crate::workspace::{Problem, Solution};
use anyhow::{Result, bail};
use memory::Memory;
use rayon::prelude::*;
use since::Since;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub struct Request {
    pub dir: PathBuf,
    /// A commit or a date.
    pub since: Option<String>,
    pub stress: bool,
    /// For all stress tests together.
    pub time: Option<Duration>,
    /// Nothing that is remembered is used.
    pub fresh: bool,
    pub verbose: bool,
    pub options: Options,
}

/// One problem on its way to becoming a row.
struct BoardProblem {
    row: Row,
    /// Its solutions are in the order of the row's cells.
    problem: Option<Problem>,
    /// Cache keys: the problem's, and each solution's.
    key: Key,
    keys: Vec<Key>,
    warnings: Vec<Diagnostic>,
}

pub fn board(request: &Request, context: &Context) -> Result<Board> {
    // 1. Find the problems and the members.
    let gathering = Gathering::of(&request.dir)?;
    let (root, survey) = (&gathering.root, &gathering.survey);
    context.warn_of_all(survey.warnings.clone(), request.verbose);
    if survey.problems.is_empty() {
        bail!(nothing_found(&gathering));
    }
    let since = request.since.as_deref().map(|since| Since::new(root, since)).transpose()?;
    let mut hidden = vec![root.clone(), request.dir.clone()];
    hidden.extend(gathering.known.iter().map(|problem| problem.dir.clone()));
    let judge = request.options.make_judge_hiding(
        hidden,
        &gathering.settings,
        &without_stage_events(context),
    )?;
    let memory = Memory::new(&judge, &gathering.settings, request);

    // 2. Give each problem its cases.
    judge.emit(Event::Activity("reading the problems".into()));
    let mut found: Vec<(Option<String>, &Discovered)> = weeks::arrange(&survey.problems);
    found.retain(|(_, it)| since.as_ref().is_none_or(|since| since.touches(it, &gathering)));
    let entry = |(week, found): &(Option<String>, &Discovered)| {
        context.cancel.check()?;
        Ok(BoardProblem::new(found, week.clone(), &gathering, &memory))
    };
    let mut entries =
        judge.pool.install(|| found.par_iter().map(entry).collect::<Result<Vec<_>>>())?;
    make_names_unique(&mut entries);
    let warnings = entries.iter_mut().flat_map(|entry| std::mem::take(&mut entry.warnings));
    context.warn_of_all(warnings.collect(), request.verbose);

    // 3. Judge and stress what is not remembered.
    let (judged, remembered) = judging::judge_cells(&mut entries, &memory, context)?;
    if let Some(since) = &since {
        since.mark(&mut entries, &memory, context)?;
        entries.retain(|entry| entry.row.solutions.iter().any(|cell| cell.change.is_some()));
    }
    stressing::stress_cells(&mut entries, &memory, request, context);

    let problems: Vec<Row> =
        entries.into_iter().map(|entry| with_times_and_notes(entry.row)).collect();
    let cells = problems.iter().flat_map(|row| &row.solutions);
    let members: HashSet<&String> = cells.filter_map(|cell| cell.member.as_ref()).collect();
    let mut members: Vec<String> = members.into_iter().cloned().collect();
    members.sort_by(|a, b| natural_cmp(a, b));
    Ok(Board {
        format: FORMAT,
        name: text::file_name(system::resolved(root)),
        members,
        next: next_command(&problems, root),
        problems,
        unplaced: survey
            .strays
            .iter()
            .map(|file| file.name.clone())
            .filter(|name| since.as_ref().is_none_or(|it| it.has(name)))
            .collect(),
        since: request.since.clone(),
        judged,
        remembered,
        is_interrupted: context.cancel.is_cancelled(),
        is_stressed: request.stress,
    })
}

impl BoardProblem {
    /// A problem whose own files are at fault is a row that says so.
    fn new(
        found: &Discovered,
        week: Option<String>,
        gathering: &Gathering,
        memory: &Memory,
    ) -> Self {
        let mut row = Row {
            name: folder_name(&found.name),
            title: found.title.clone(),
            url: found.url(),
            site: found.site,
            id: found.id.clone(),
            week,
            ..Row::default()
        };
        let (mut problem, mut warnings) = (None, Vec::new());
        match gathering.load(found, &memory.judge.builder.cache, &memory.judge.cancel) {
            Ok(gathered) => {
                warnings = gathered.warnings;
                row.message = gathered.refusal.map(|why| why.cause);
                if let Some((loaded, source)) = gathered.problem {
                    let identity = loaded.identity.clone();
                    (row.name, row.cases) = (identity.name, loaded.cases.len());
                    (row.title, row.url) = (identity.title.or(row.title), identity.url.or(row.url));
                    (row.cases_from, problem) =
                        (Some(source).filter(|_| row.cases > 0), Some(loaded));
                }
            }
            Err(error) => {
                row.name = found.known.map_or(row.name, |_| found.name.clone());
                row.error = Some(Diagnostic::from(error).to_string());
            }
        }
        row.can_be_downloaded = row.cases == 0 && gathering.wanted(found).is_some();
        let key = problem.as_ref().map_or(Key::of(()), |problem| memory.problem_key(problem));
        let solutions = problem
            .as_ref()
            .map_or_else(|| found.solutions(&gathering.settings), |it| it.solutions.clone());
        let mut entry = Self { row, problem, key, keys: Vec::new(), warnings };
        for solution in &solutions {
            let filed = found.files.iter().find(|file| file.name == solution.name);
            entry.add_cell(solution, filed.and_then(|file| file.member.clone()), memory);
        }
        entry
    }

    /// A cell that has no result yet.
    fn add_cell(&mut self, solution: &Solution, member: Option<String>, memory: &Memory) {
        let (name, text) = (solution.name.clone(), solution.text());
        let result = Judged { language: solution.language().to_owned(), ..Judged::default() };
        let source = excerpt_of(&text, SOURCE_BYTES);
        self.row.solutions.push(Cell { name, member, result, source, ..Cell::default() });
        self.keys.push(memory.solution_key(self.key, solution, &text));
    }

    /// Its solutions, or none if there is no case to judge them on.
    fn to_judge(&self) -> &[Solution] {
        self.problem.as_ref().filter(|it| !it.cases.is_empty()).map_or(&[], |it| &it.solutions)
    }

    /// Its problem with only the solutions of these cells.
    fn narrowed(&self, cells: &[usize]) -> Option<Problem> {
        let all = &self.problem.as_ref()?.solutions;
        self.with_solutions(cells.iter().map(|&at| all[at].clone()).collect())
    }

    /// Its problem under the row's name, with these solutions if there are any.
    fn with_solutions(&self, solutions: Vec<Solution>) -> Option<Problem> {
        let mut parts = (**self.problem.as_ref().filter(|_| !solutions.is_empty())?).clone();
        parts.identity.name = self.row.name.clone();
        parts.solutions = solutions;
        Some(parts.into())
    }
}

/// The board judges in batches, and shows them as one stage of its own.
fn without_stage_events(context: &Context) -> Context {
    let events = context.events.clone();
    let events = move |event: Event| {
        if !matches!(event, Event::Stage(..)) {
            events(event);
        }
    };
    Context { events: Arc::new(events), ..context.clone() }
}

/// Problems of one title get their ids, or numbers.
fn make_names_unique(entries: &mut [BoardProblem]) {
    let mut taken = HashSet::new();
    for BoardProblem { row, .. } in entries {
        let suffixes =
            row.id.clone().into_iter().chain((2..).map(|number: u32| number.to_string()));
        let mut names =
            [row.name.clone()].into_iter().chain(suffixes.map(|it| format!("{}-{it}", row.name)));
        row.name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
    }
}

/// Sets the times, marks the fastest of several right solutions, and notes a failure that all share.
fn with_times_and_notes(mut row: Row) -> Row {
    let mut right = row.solutions.iter().filter(|cell| cell.is_right());
    let by_call = right.all(|cell| cell.result.call_ms.is_some());
    let has_calls = by_call && row.solutions.iter().any(|cell| cell.result.call_ms.is_some());
    for Cell { result, time_ms, .. } in &mut row.solutions {
        *time_ms = match result.call_ms.filter(|_| by_call) {
            // A crashed process's time would be taken for a call's.
            None if has_calls && result.verdict != Verdict::Tle => None,
            call_ms => call_ms.or(result.cpu_ms),
        };
    }
    let right: Vec<&mut Cell> = row.solutions.iter_mut().filter(|cell| cell.is_right()).collect();
    let has_rivals = right.len() > 1;
    let time = |cell: &Cell| cell.time_ms.unwrap_or(f64::MAX);
    if let Some(fastest) = right.into_iter().min_by(|a, b| time(a).total_cmp(&time(b))) {
        fastest.is_fastest = has_rivals;
    }
    let ran = row.solutions.iter().map(|it| &it.result).filter(|it| it.cpu_ms.is_some());
    let smallest: Option<Vec<&Failure>> = ran.map(|it| it.failure.as_deref()).collect();
    if let Some(all @ [Failure { case: Some(case), .. }, _, ..]) = smallest.as_deref()
        && all.iter().all(|it| it.case.as_ref() == Some(case))
    {
        row.notes.extend(common_failure(case, all.iter().map(|it| (it.verdict, Some(&it.detail)))));
    }
    row
}

/// Downloading serves two sites. Any other problem's page can be pasted.
fn next_command(rows: &[Row], root: &Path) -> Option<String> {
    let lacking: Vec<&Row> = rows.iter().filter(|row| row.lacks_cases()).collect();
    let shown = text::quoted(root);
    match lacking.iter().any(|row| row.can_be_downloaded) {
        true => Some(format!("thumbwar import {shown} --download")),
        false => lacking
            .last()
            .map(|row| format!("thumbwar import - --name {}", text::quoted(&row.name))),
    }
}

fn nothing_found(gathering: &Gathering) -> Diagnostic {
    let place = &gathering.root;
    match &gathering.survey.strays[..] {
        [] => Diagnostic::at(
            place,
            "there are no solutions here",
            "Give the folder of the group's repository.",
        ),
        [first, ..] => Diagnostic::at(
            place,
            format!("no source names its problem; the first is {}", first.name),
            "Put each problem's id or title in its folder's or file's name, or list it under [board.problems] in thumbwar.toml.",
        ),
    }
}
