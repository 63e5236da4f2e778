//! Rendering every command's outcome, and reading and joining saved reports.

mod html;
mod junit;
mod markdown;
pub mod merge;
mod outline;
pub mod saved;
pub mod table;
mod wording;

use crate::model::{Diagnostic, Outcome};
use anyhow::{Result, bail};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Text for the terminal, with its styles.
    Table,
    Json,
    Markdown,
    Html,
    Junit,
}

/// How a table is laid out.
#[derive(Clone, Copy)]
pub struct View {
    pub width: usize,
    pub verbose: bool,
}

pub fn render(outcome: &Outcome, format: Format, view: View) -> Result<String> {
    use Format::{Html, Json, Junit, Markdown, Table};
    let document = |outline| match format {
        Html => html::outline(&outline),
        _ => Ok(markdown::outline(&outline)),
    };
    Ok(match (outcome, format) {
        (_, Json) => json(outcome)? + "\n",
        (Outcome::Judge(saved), _) => {
            // People are shown a run for every case, which a shard does not have.
            let report =
                saved.shard.map_or(Cow::Borrowed(saved), |_| Cow::Owned(merge::filled_in(saved)));
            match format {
                Markdown => markdown::judge(&report),
                Html => html::judge(&report)?,
                Junit => junit::judge(&report),
                _ => table::judging(&report, view),
            }
        }
        (Outcome::Board(board), Table) => table::board::render(board, view),
        (Outcome::Board(board), Markdown) => markdown::board(board),
        (Outcome::Board(board), Html) => html::board(board)?,
        (Outcome::Bench(report), Table) => table::curves::render(report, view.width),
        (Outcome::Bench(report), Markdown) => markdown::bench(report),
        (Outcome::Bench(report), Html) => html::bench(report)?,
        (Outcome::Bench(report), Junit) => junit::bench(report),
        (Outcome::Stress(report), Table) => table::stress::render(report, view.width),
        (Outcome::Stress(report), Markdown | Html) => document(outline::stress(report))?,
        (Outcome::StressSeveral(all), Table) => table::stress::several(all, view.width),
        (Outcome::StressSeveral(all), Markdown | Html) => document(outline::stress_several(all))?,
        (Outcome::Run(report), Table) => table::poll::run(report, view.width),
        (Outcome::Run(report), Markdown | Html) => document(outline::run(report))?,
        (Outcome::Debug(report), Table) => table::debug::render(report),
        (Outcome::Add(additions), Table) => table::poll::add(additions, view.width),
        (Outcome::Import(report), Table) => table::import::render(report),
        (Outcome::Doctor(report), Table) => table::doctor::render(report, view.width),
        (Outcome::Done(lines), _) => {
            lines.iter().map(|line| crate::text::escape(line) + "\n").collect()
        }
        _ => bail!(Diagnostic::new(
            format!("this command has no {format:?} report"),
            "Choose another format."
        )),
    })
}

fn json(outcome: &Outcome) -> Result<String> {
    Ok(match outcome {
        Outcome::Judge(report) => serde_json::to_string(report),
        Outcome::Board(board) => serde_json::to_string(board),
        Outcome::Bench(report) => serde_json::to_string(report),
        Outcome::Stress(report) => serde_json::to_string(report),
        Outcome::StressSeveral(summary) => serde_json::to_string(summary),
        Outcome::Debug(report) => serde_json::to_string(report),
        Outcome::Run(report) => serde_json::to_string(report),
        Outcome::Doctor(report) => serde_json::to_string_pretty(report),
        Outcome::Add(_) | Outcome::Import(_) | Outcome::Done(_) => {
            bail!("this command has no JSON report")
        }
    }?)
}
