//! Showing a command's events while it works.

use super::Console;
use crate::app::Context;
use crate::model::{Event, Stage, Verdict};
use crate::report::{View, table};
use crate::sandbox::Cancel;
use crate::text;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::Arc;
use std::time::Duration;

impl Console {
    /// Does `work` with Ctrl-C taken over, and with its events shown. With a view, each problem's
    /// table is printed as soon as the problem is done.
    pub fn with_progress<T>(
        &self,
        tables: Option<View>,
        work: impl FnOnce(&Context) -> Result<T>,
    ) -> Result<T> {
        let console = self.clone();
        let events = Arc::new(move |event: Event| console.show(event, tables));
        let result = work(&Context { cancel: Cancel::on_interrupt()?, events });
        self.bar.finish_and_clear();
        result
    }

    fn show(&self, event: Event, tables: Option<View>) {
        let bar = &self.bar;
        match event {
            Event::Stage(stage, steps) => {
                restart(bar, "{prefix} [{bar:30}] {pos}/{len} {wide_msg}");
                bar.set_length(steps as u64);
                bar.set_prefix(match stage {
                    Stage::Timing => "timing",
                    Stage::Downloading => "downloading",
                    Stage::Building => "building",
                    Stage::Judging => "judging",
                    Stage::Measuring => "measuring",
                });
            }
            Event::Steps(steps) => bar.inc(steps as u64),
            Event::Activity(line) => {
                if bar.length().is_some() {
                    restart(bar, "{spinner} {elapsed:>3} {wide_msg}");
                    bar.unset_length();
                }
                bar.set_message(text::escape(&line));
            }
            Event::RunDone(_) if bar.is_hidden() => {}
            Event::RunDone(run) => {
                bar.inc(1);
                if run.verdict == Verdict::Tle {
                    bar.set_message(format!("{} timed out", text::escape(&run.case)));
                }
            }
            Event::SolutionDone(solution) => {
                bar.set_message(format!("{}: {}", text::escape(&solution.label), solution.verdict));
            }
            // A failure to print shows when the command prints its last lines.
            Event::ProblemDone(problem) => {
                if let Some(View { verbose, .. }) = tables {
                    let _ = self.print_screen(|out| table::problem(out, problem, verbose));
                }
            }
            Event::Imported(installed) => drop(self.print(&table::import::installed(installed))),
            Event::Note(note) => self.note(&note),
            Event::Warning(warning) => self.warn(&warning),
            Event::Error(error) => self.error(&error),
        }
    }
}

fn restart(bar: &ProgressBar, template: &str) {
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    bar.set_style(style.progress_chars("=> "));
    bar.reset();
    bar.set_message("");
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
}
