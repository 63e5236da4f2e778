//! `--since`: which solutions are new, and which an edit fixed or broke. The old versions come from
//! Git and are judged like any other, so the answer does not depend on an earlier board.

use super::Entry;
use super::edits::Edits;
use super::judging::{self, Job};
use super::memory::Memory;
use crate::app::Context;
use crate::app::gather::Gathering;
use crate::judge::Judge;
use crate::model::board::Change;
use crate::model::{Diagnostic, Key, Verdict};
use crate::text::{self, Text};
use crate::workspace::survey::Discovered;
use crate::workspace::{Solution, git};
use anyhow::{Result, bail};
use std::collections::HashMap;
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
            bail!(Diagnostic::at(root.display(), cause, "Leave it out to see everything."));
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
        entries: &mut [Entry],
        judge: &Judge,
        memory: &Memory,
        context: &Context,
    ) -> Result<()> {
        let Some(edits) = &self.edits else {
            let cells = entries.iter_mut().flat_map(|entry| &mut entry.row.solutions);
            cells.for_each(|cell| cell.change = Some(Change::New));
            return Ok(());
        };
        let scratch = judge.builder.cache.stage()?;
        let old_versions = |(index, entry): (usize, &Entry)| -> Vec<(usize, Solution)> {
            let solutions = entry.to_judge().iter();
            let old = |(at, solution)| {
                let folder = scratch.path().join(format!("{index}-{at}"));
                Some((at, edits.old_version(solution, &folder)?))
            };
            solutions.enumerate().filter(|(_, it)| edits.touch(it)).filter_map(old).collect()
        };
        let old: Vec<Vec<(usize, Solution)>> =
            entries.iter().enumerate().map(old_versions).collect();
        let jobs = entries.iter().zip(&old).map(|(entry, old)| {
            let keyed = old.iter().map(|(at, it)| {
                let key = memory.solution_key(entry.key, it, &it.text());
                // Where only an import changed, its result must not take the place of today's.
                (it, if key == entry.keys[*at] { Key::of((key, "old")) } else { key })
            });
            Job { entry, solutions: keyed.collect() }
        });
        let done = judging::results(&jobs.collect::<Vec<_>>(), judge, memory, context)?;

        for ((entry, old), done) in entries.iter_mut().zip(&old).zip(done) {
            let verdicts =
                old.iter().zip(done.results).filter_map(|((at, _), it)| Some((*at, it?.verdict)));
            let before: HashMap<usize, Verdict> = verdicts.collect();
            let is_new_case = |name: &String| {
                let mut cases = entry.problem.iter().flat_map(|it| &it.cases);
                let input = cases.find(|case| *case.name == **name).map(|case| &case.input);
                matches!(input, Some(Text::File(path)) if self.name(path).is_some_and(|it| self.has(&it)))
            };
            for (at, cell) in entry.row.solutions.iter_mut().enumerate() {
                let (now, failed) = (cell.result.verdict, &cell.result.failed);
                let fails_only_new_cases = !failed.is_empty() && failed.iter().all(is_new_case);
                cell.change = match before.get(&at) {
                    _ if edits.is_new(&cell.name) => Some(Change::New),
                    Some(old) if old.is_fault() && now == Verdict::Ac => Some(Change::Fixed),
                    Some(Verdict::Ac) if now.is_fault() => Some(Change::Broken),
                    _ if fails_only_new_cases => Some(Change::Broken),
                    _ => (edits.has(&cell.name) || old.iter().any(|it| it.0 == at))
                        .then_some(Change::Changed),
                };
            }
        }
        Ok(())
    }
}

/// A date or an age, as Git reads it. Git itself would take any word for now.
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
