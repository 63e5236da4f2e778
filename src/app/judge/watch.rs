//! `--watch`: judging again whenever a save changes something that a result depends on.

use super::digests::Digests;
use super::recall::Recall;
use super::{Request, load, with_broken};
use crate::app::Context;
use crate::model::report::{BrokenProblem, Report};
use crate::model::{Diagnostic, Status};
use crate::sandbox::{Cancel, Cancelled};
use crate::text::{self, units};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// An editor saves in several steps, so the files must first be left alone for this long.
const QUIET: Duration = Duration::from_millis(80);
/// Network folders and Windows drives under WSL report no events, so the files are also polled.
const POLL: Duration = Duration::from_secs(2);

pub enum Round {
    Started,
    /// The whole report, with the results that still held from earlier rounds.
    Done(Report),
}

/// All in a workspace that a result depends on.
type Snapshot = (Vec<Digests>, Vec<BrokenProblem>);

type OnRound<'a> = &'a (dyn Fn(Round) -> Result<()> + Sync);

/// It ends only with an error, such as the one for Ctrl-C.
pub fn watch(request: &Request, context: &Context, on_round: OnRound) -> Result<Status> {
    request.refuse_archives()?;
    let (mut watcher, mut recall) = (WorkspaceWatcher::new(request)?, Recall::default());
    loop {
        // A save cancels the round in progress.
        let this_round = Context { cancel: context.cancel.child(), ..context.clone() };
        thread::scope(|scope| {
            scope.spawn(|| {
                match round(request, &mut recall, &this_round, on_round) {
                    Err(error) if error.is::<Cancelled>() => return,
                    Err(error) => context.error(error.into()),
                    Ok(()) => {}
                }
                context.note("Watching for changes. Ctrl-C stops.");
            });
            let outcome = watcher.wait_for_change(&context.cancel);
            this_round.cancel.cancel();
            outcome
        })?;
    }
}

fn round(
    request: &Request,
    recall: &mut Recall,
    context: &Context,
    on_round: OnRound,
) -> Result<()> {
    on_round(Round::Started)?;
    let workspace = load(request, context)?;
    let digests = Digests::of_all(&workspace.problems, request.options.limits);
    let due = recall.due(&digests);
    let judge = request.options.make_judge(&workspace, context)?;
    let fresh = judge.run_matrix(&workspace.problems, &request.scope(&|p, s, c| due[p][s][c]))?;
    // A file that was saved meanwhile may have been read half written.
    context.cancel.check()?;
    let was_judged =
        |problem: &Problem| fresh.broken.iter().all(|it| it.name != problem.identity.name);
    let judged = workspace.problems.iter().zip(digests).filter(|(problem, _)| was_judged(problem));
    let digests = judged.map(|(_, digests)| digests).collect();
    let whole = recall.complete(fresh, digests);
    on_round(Round::Done(with_broken(whole, &workspace, request, context)?))?;
    let runs = || due.iter().flatten().flatten();
    let (done, all) = (runs().filter(|&&due| due).count(), runs().count());
    if done < all {
        let (done, all) = (units::grouped(done), text::count(all, "run"));
        context.note(format!("Repeated {done} of {all}; the others were not affected."));
    }
    Ok(())
}

/// Events say only when to look. What changed is told by reading the workspace again, which is the
/// same whether a file was written, renamed into place or new, and ignores reports and swap files.
struct WorkspaceWatcher<'a> {
    request: &'a Request,
    watcher: Option<RecommendedWatcher>,
    events: Receiver<()>,
    folders: Vec<(PathBuf, RecursiveMode)>,
    /// The last snapshot, or why the workspace could not be read.
    seen: Result<Snapshot, Diagnostic>,
}

impl<'a> WorkspaceWatcher<'a> {
    fn new(request: &'a Request) -> Result<Self> {
        let (sender, events) = mpsc::sync_channel(1);
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.try_send(());
            }
        });
        let seen = Ok(Snapshot::default());
        let mut new = Self { request, watcher: watcher.ok(), events, folders: Vec::new(), seen };
        new.seen = Ok(new.look()?);
        Ok(new)
    }

    fn wait_for_change(&mut self, interrupt: &Cancel) -> Result<(), Cancelled> {
        let mut pause = POLL;
        loop {
            let (since, mut saw_event) = (Instant::now(), false);
            while since.elapsed() < pause {
                thread::sleep(QUIET);
                interrupt.check()?;
                match self.events.try_recv() {
                    Ok(()) => saw_event = true,
                    Err(_) if saw_event => break,
                    Err(_) => {}
                }
            }
            let started = Instant::now();
            let now = self.look().map_err(Diagnostic::from);
            if now != self.seen {
                self.seen = now;
                return Ok(());
            }
            // A huge workspace is polled less often, so that polling stays a light load.
            pause = POLL.max(started.elapsed() * 30);
        }
    }

    /// The digests of the workspace as it is now. Its warnings are left to the next round.
    fn look(&mut self) -> Result<Snapshot> {
        let quiet = Context { cancel: Cancel::default(), events: Arc::new(|_| ()) };
        let workspace =
            self.request.options.load(self.request.query(), &self.request.cases, true, &quiet)?;
        self.follow(&workspace);
        Ok((Digests::of_all(&workspace.problems, self.request.options.limits), workspace.broken))
    }

    fn follow(&mut self, workspace: &Workspace) {
        let mut folders = vec![
            (workspace.root.clone(), RecursiveMode::NonRecursive),
            (workspace.cases_dir.clone(), RecursiveMode::Recursive),
            (workspace.solutions_dir.clone(), RecursiveMode::Recursive),
        ];
        let elsewhere = |dir: &&PathBuf| !dir.starts_with(&workspace.cases_dir);
        let packages =
            workspace.problems.iter().map(|problem| &problem.identity.dir).filter(elsewhere);
        folders.extend(packages.map(|dir| (dir.clone(), RecursiveMode::Recursive)));
        folders.retain(|(folder, _)| folder.is_dir());
        if let Some(watcher) = self.watcher.as_mut().filter(|_| folders != self.folders) {
            // Polling covers any folder that the system cannot watch.
            folders.iter().for_each(|(folder, mode)| drop(watcher.watch(folder, *mode)));
        }
        self.folders = folders;
    }
}
