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
        (Outcome::Doctor(_), Json) => serde_json::to_string_pretty(outcome)? + "\n",
        (_, Json) => serde_json::to_string(outcome)? + "\n",
        // People are shown a run for every case, which a shard does not have.
        (Outcome::Judge(report), _) if report.shard.is_some() => {
            render(&Outcome::Judge(merge::filled_in(report)), format, view)?
        }
        (_, Table) => table::render(outcome, view),
        (Outcome::Judge(report), Markdown) => markdown::judge(report),
        (Outcome::Judge(report), Html) => html::judge(report)?,
        (Outcome::Judge(report), Junit) => junit::judge(report),
        (Outcome::Board(board), Markdown) => markdown::board(board),
        (Outcome::Board(board), Html) => html::board(board)?,
        (Outcome::Bench(report), Markdown) => markdown::bench(report),
        (Outcome::Bench(report), Html) => html::bench(report)?,
        (Outcome::Bench(report), Junit) => junit::bench(report),
        (Outcome::Stress(report), Markdown | Html) => document(outline::stress(report))?,
        (Outcome::StressSeveral(all), Markdown | Html) => document(outline::stress_several(all))?,
        (Outcome::Run(report), Markdown | Html) => document(outline::run(report))?,
        _ => {
            let cause = format!("this command has no {format:?} report");
            bail!(Diagnostic::new(cause, "Choose another format."))
        }
    })
}
