//! `--watch`: judging again whenever a save changes something that a result depends on.

use super::keys::Keys;
use super::recall::Recall;
use super::{Args, Console, Status, judge, load};
use crate::sandbox::{Cancel, Cancelled};
use crate::text::{self, units};
use crate::workspace::{Query, Selection, Workspace};
use anyhow::Result;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// An editor saves in several steps, so the files must first be left alone for this long.
const QUIET: Duration = Duration::from_millis(80);
/// Network folders and Windows drives under WSL report no events, so the files are also polled.
const POLL: Duration = Duration::from_secs(2);
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let interrupt = Cancel::on_interrupt()?;
    let mut lookout = Lookout::new(args)?;
    let mut recall = Recall::default();
    loop {
        let stale = interrupt.child();
        thread::scope(|scope| {
            scope.spawn(|| {
                match round(args, &mut recall, &stale, console) {
                    Err(error) if error.is::<Cancelled>() => return,
                    Err(error) => console.error(&error),
                    Ok(()) => {}
                }
                console.note("Watching for changes. Ctrl-C stops.");
            });
            let outcome = lookout.wait_for_change(&interrupt);
            stale.cancel();
            outcome
        })?;
    }
}

fn round(args: &Args, recall: &mut Recall, stale: &Cancel, console: &Console) -> Result<()> {
    if io::stdout().is_terminal() {
        console.print_raw(CLEAR_SCREEN)?;
    }
    let workspace = load(args, console)?;
    let keys = Keys::of(&workspace.problems);
    let due = recall.due(&keys);
    let fresh = judge(args, &workspace, &|p, s, c| due[p][s][c], stale.clone(), console)?;
    // A file that was saved meanwhile may have been read half written.
    stale.check()?;
    args.output.judged(&recall.complete(fresh, keys), args.verbose, console)?;
    let runs = || due.iter().flatten().flatten();
    let (done, all) = (runs().filter(|&&due| due).count(), runs().count());
    if done < all {
        let (done, all) = (units::grouped(done as u64), text::count(all, "run"));
        console.note(&format!("Repeated {done} of {all}; the others were not affected."));
    }
    Ok(())
}

/// Events say only when to look. What changed is told by reading the workspace again, which is the
/// same whether a file was written, renamed into place or new, and ignores reports and swap files.
struct Lookout<'a> {
    args: &'a Args,
    watcher: Option<RecommendedWatcher>,
    events: Receiver<()>,
    folders: Vec<(PathBuf, RecursiveMode)>,
    /// Or why the workspace could not be read.
    seen: Result<Keys, String>,
}

impl<'a> Lookout<'a> {
    fn new(args: &'a Args) -> Result<Self> {
        let (sender, events) = mpsc::sync_channel(1);
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.try_send(());
            }
        });
        let seen = Err(String::new());
        let mut lookout = Self { args, watcher: watcher.ok(), events, folders: Vec::new(), seen };
        lookout.seen = Ok(lookout.look()?);
        Ok(lookout)
    }

    fn wait_for_change(&mut self, interrupt: &Cancel) -> Result<(), Cancelled> {
        let mut pause = POLL;
        loop {
            let (since, mut stirred) = (Instant::now(), false);
            while since.elapsed() < pause {
                thread::sleep(QUIET);
                interrupt.check()?;
                match self.events.try_recv() {
                    Ok(()) => stirred = true,
                    Err(_) if stirred => break,
                    Err(_) => {}
                }
            }
            let started = Instant::now();
            let now = self.look().map_err(|error| format!("{error:#}"));
            if now != self.seen {
                self.seen = now;
                return Ok(());
            }
            // A huge workspace is polled less often, so that polling stays a light load.
            pause = POLL.max(started.elapsed() * 30);
        }
    }

    fn look(&mut self) -> Result<Keys> {
        let Args { paths, flags, cases, .. } = self.args;
        let mut workspace =
            Workspace::load(&Query { paths: paths.clone(), solutions: flags.solutions.clone() })?;
        self.follow(&workspace);
        Selection { solutions: flags.only.clone(), cases: cases.clone() }
            .apply(&mut workspace.problems)?;
        Ok(Keys::of(&workspace.problems))
    }

    fn follow(&mut self, workspace: &Workspace) {
        let mut folders = vec![
            (workspace.root.clone(), RecursiveMode::NonRecursive),
            (workspace.cases_dir.clone(), RecursiveMode::Recursive),
            (workspace.solutions_dir.clone(), RecursiveMode::Recursive),
        ];
        let elsewhere = |dir: &&PathBuf| !dir.starts_with(&workspace.cases_dir);
        let packages = workspace.problems.iter().map(|problem| &problem.dir).filter(elsewhere);
        folders.extend(packages.map(|dir| (dir.clone(), RecursiveMode::Recursive)));
        folders.retain(|(folder, _)| folder.is_dir());
        if let Some(watcher) = self.watcher.as_mut().filter(|_| folders != self.folders) {
            // Polling covers any folder that the system cannot watch.
            folders.iter().for_each(|(folder, mode)| drop(watcher.watch(folder, *mode)));
        }
        self.folders = folders;
    }
}
