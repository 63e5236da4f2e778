//! `--since`: which solutions are new, and which an edit fixed or broke. The old versions come from
//! Git and are judged like any other, so the answer does not depend on an earlier board.

use super::edits::Edits;
use super::memory::Memory;
use super::{BoardProblem, judging};
use crate::app::Context;
use crate::app::gather::Gathering;
use crate::model::board::{Change, Row};
use crate::model::{Diagnostic, Key, Verdict};
use crate::text::{self, Text};
use crate::workspace::git;
use crate::workspace::survey::Discovered;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub struct Since {
    root: PathBuf,
    /// `None` if the date is before the first commit, so that everything is new.
    edits: Option<Edits>,
}

impl Since {
    pub fn new(root: &Path, since: &str) -> Result<Self> {
        let top = git::top(root)?.filter(|top| git::commit_named(top, "HEAD").is_some());
        let Some(top) = top else {
            let cause = "--since needs a Git repository with a commit";
            bail!(Diagnostic::at(root, cause, "Leave it out to see everything."));
        };
        let commit = match (git::commit_named(&top, since), moment(since)) {
            (Some(commit), _) => Some(git::fork_point(&top, &commit).unwrap_or(commit)),
            (None, Some(moment)) => {
                let before = format!("--before={moment}");
                git::line(&top, &["rev-list", "-1", "--first-parent", &before, "HEAD"])
            }
            (None, None) => bail!(Diagnostic::at(
                format!("--since {since}"),
                "it is neither a commit nor a date",
                "Give a branch, tag or commit such as origin/main, a date such as 2026-03-02, or an age such as 7d. In CI, check out with fetch-depth: 0."
            )),
        };
        let edits = commit.map(|commit| Edits::since(&commit, top, root)).transpose()?;
        Ok(Self { root: root.to_owned(), edits })
    }

    pub fn has(&self, name: &str) -> bool {
        self.edits.as_ref().is_none_or(|edits| edits.has(name))
    }

    /// Whether a solution changed, a file that one brings in, or a file among its cases.
    pub fn touches(&self, problem: &Discovered, gathering: &Gathering) -> bool {
        let Some(edits) = &self.edits else { return true };
        let folder = problem.known.and_then(|at| self.name(&gathering.known[at].dir));
        folder.is_some_and(|folder| edits.has_any_in(&folder))
            || problem.solutions(&gathering.settings).iter().any(|it| edits.touch(it))
    }

    fn name(&self, path: &Path) -> Option<String> {
        path.strip_prefix(&self.root).ok().map(text::slashed)
    }

    /// Gives each changed solution its kind of change.
    pub fn mark(
        &self,
        entries: &mut [BoardProblem],
        memory: &Memory,
        context: &Context,
    ) -> Result<()> {
        let Some(edits) = &self.edits else {
            let cells = entries.iter_mut().flat_map(|entry| &mut entry.row.solutions);
            cells.for_each(|cell| cell.change = Some(Change::New));
            return Ok(());
        };
        let scratch = memory.judge.builder.cache.stage()?;
        let as_it_was =
            |(at, entry)| old_entry(entry, edits, &scratch.path().join(format!("{at}")), memory);
        let mut old: Vec<BoardProblem> = entries.iter().enumerate().map(as_it_was).collect();
        judging::judge_cells(&mut old, memory, context)?;

        for (entry, old) in entries.iter_mut().zip(old) {
            let is_new_case = |name: &String| {
                let mut cases = entry.problem.iter().flat_map(|it| &it.cases);
                let input = cases.find(|case| *case.name == **name).map(|case| &case.input);
                matches!(input, Some(Text::File(path)) if self.name(path).is_some_and(|it| self.has(&it)))
            };
            for cell in &mut entry.row.solutions {
                let before = old.row.solutions.iter().find(|it| it.name == cell.name);
                let (now, failed) = (cell.result.verdict, &cell.result.failed);
                let fails_only_new_cases = !failed.is_empty() && failed.iter().all(is_new_case);
                cell.change = match before.map(|it| it.result.verdict) {
                    _ if edits.is_new(&cell.name) => Some(Change::New),
                    Some(old) if old.is_fault() && now == Verdict::Ac => Some(Change::Fixed),
                    Some(Verdict::Ac) if now.is_fault() => Some(Change::Broken),
                    _ if fails_only_new_cases => Some(Change::Broken),
                    _ => (edits.has(&cell.name) || before.is_some()).then_some(Change::Changed),
                };
            }
        }
        Ok(())
    }
}

/// The entry with only its edited solutions, as they were. Their files are written into `folder`.
fn old_entry(entry: &BoardProblem, edits: &Edits, folder: &Path, memory: &Memory) -> BoardProblem {
    let edited = entry.to_judge().iter().filter(|it| edits.touch(it)).enumerate();
    let restored =
        edited.filter_map(|(at, it)| edits.old_version(it, &folder.join(at.to_string())));
    let solutions = Vec::from_iter(restored);
    let row = Row { name: entry.row.name.clone(), ..Row::default() };
    let problem = entry.with_solutions(solutions.clone());
    let mut old =
        BoardProblem { row, problem, key: entry.key, keys: Vec::new(), warnings: Vec::new() };
    solutions.iter().for_each(|solution| old.add_cell(solution, None, memory));
    // Where only an import changed, its result must not take the place of today's.
    for key in old.keys.iter_mut().filter(|key| entry.keys.contains(key)) {
        *key = Key::of((*key, "old"));
    }
    old
}

/// A date or an age, as Git reads it. Git would take an unknown word for the current time.
fn moment(since: &str) -> Option<String> {
    let since = since.trim().to_lowercase();
    let (day, clock) = since
        .split_once(['t', ' '])
        .filter(|it| it.1.contains(':'))
        .unwrap_or((&since, "00:00:00"));
    let fields: Option<Vec<u32>> =
        day.split(['-', '.', '/']).map(|field| field.parse().ok()).collect();
    if let Some(&[year @ 1970..2100, month @ 1..=12, day @ 1..=31]) = fields.as_deref() {
        return Some(format!("{year}-{month:02}-{day:02} {clock}"));
    }
    let age = since.replace("last", "1").replace("yesterday", "1d").replace("today", "0d");
    let unit = age.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: u16 = age[..age.len() - unit.len()].parse().ok()?;
    let unit = unit.trim_end_matches("ago").trim_matches([' ', '.']).trim_end_matches('s');
    let whole = ["hour", "day", "week", "month", "year"]
        .into_iter()
        .find(|it| *it == unit || it[..1] == *unit)?;
    Some(if number == 0 { "midnight".to_owned() } else { format!("{number} {whole}s ago") })
}

#[cfg(test)]
mod tests {
    use super::moment;

    #[test]
    fn only_dates_and_ages_are_moments() {
        assert_eq!(moment("2026.3.2").unwrap(), "2026-03-02 00:00:00");
        assert_eq!(moment("2026-03-02T09:30").unwrap(), "2026-03-02 09:30");
        assert_eq!(moment("7d").unwrap(), "7 days ago");
        assert_eq!(moment("2 weeks ago").unwrap(), "2 weeks ago");
        assert_eq!(moment("last week").unwrap(), "1 weeks ago");
        assert_eq!(
            ["orign/main", "2026-13-01", "7", "", "7 moons"].map(moment),
            [const { None }; 5]
        );
    }
}
