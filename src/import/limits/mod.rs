//! A page's limits, as `[[input]]` tables.
//!
//! The page's prose gives an outline of the inputs. Each sentence is then read as facts about them,
//! with the phrases of phrases.txt. A fact that an example breaks is dropped, and a sentence that was
//! not wholly used is reported as unread.

mod bounds;
mod clause;
mod formula;
mod function;
mod layout;
mod meaning;
mod outline;
mod phrases;
mod premise;
mod prose;
mod quantity;
mod sieve;
mod write;

use super::block::Block;
use crate::generate;
use crate::value::Declaration;
use crate::workspace::declaration_in;
use clause::{Context, Reader, Reading};
use outline::Outline;
use prose::{Prose, Sentence};
use quantity::{Amount, Fact, Relation};
pub use write::Table;

/// A page with more than these gets the first of them, and the rest are unread.
const MOST_FACTS: usize = 150;

/// Written above a layout of stdin.
const GUESSED_LAYOUT: &str = "\n# The layout of stdin was read from prose. If a case does not fit it, the case wins.\n\
                              guessed_layout = true\n";

#[derive(Clone, Default)]
pub struct Limits {
    pub inputs: Vec<Table>,
    /// Sentences that may restrict the input, and that `inputs` does not say.
    pub unread: Vec<String>,
    /// The inputs are those of stdin, and only the page's prose says what they are.
    is_layout: bool,
}

/// What a solution is given.
pub enum Takes<'a> {
    /// With the names and types that the examples have.
    Arguments(&'a Declaration),
    Calls,
    Stdin,
}

/// Whether the page says how stdin is laid out, in words that are understood.
pub fn gives_layout(page: &[Block]) -> bool {
    layout::of_stdin(&Prose::of(page)).is_some()
}

impl Limits {
    /// `examples` are the inputs of the page's cases. Nothing comes of a page that tells nothing.
    pub fn read(page: &[Block], takes: Takes, examples: &[String]) -> Option<Self> {
        let prose = Prose::of(page);
        let (outline, pieces) = match takes {
            Takes::Calls => (function::of_calls(examples, &prose)?, Vec::new()),
            Takes::Arguments(all) => (function::of_arguments(all, examples, &prose)?, Vec::new()),
            Takes::Stdin => layout::of_stdin(&prose)?,
        };
        if pieces.is_empty() && prose.limits.is_empty() {
            return None;
        }
        let (outline, mut readings) = read_prose(outline, &pieces, &prose);
        let inputs = declare(&outline, &mut readings, examples)?;
        let mut unread: Vec<String> = Vec::new();
        for reading in readings {
            if reading.is_unread && !unread.contains(&reading.shown) {
                unread.push(reading.shown);
            }
        }
        Some(Self { inputs, unread, is_layout: !pieces.is_empty() })
    }

    /// The end of a problem.toml.
    pub fn config(&self) -> String {
        let lines: String =
            self.unread.iter().map(|it| format!("  {},\n", write::quoted(it))).collect();
        let unread = match lines.is_empty() {
            true => String::new(),
            false => format!(
                "\n# Not understood. Declare what matters below, and remove the line.\nunread = [\n{lines}]\n"
            ),
        };
        let layout = if self.is_layout { GUESSED_LAYOUT } else { "" };
        format!("{layout}{unread}\n{}", write::text(&self.inputs))
    }
}

/// A reading for each sentence that may speak of the inputs.
fn read_prose(
    outline: Outline,
    pieces: &[layout::Piece],
    prose: &Prose,
) -> (Outline, Vec<Reading>) {
    let all: Vec<usize> = (0..outline.slots.len()).collect();
    let anywhere = |sentence| Context { sentence, focus: all.clone(), gives_layout: false };
    let promises = |it: &&Sentence| phrases::says("promise", &it.text);
    let mut contexts: Vec<Context> = pieces.iter().map(layout::Piece::context).collect();
    contexts.extend(prose.limits.iter().map(anywhere));
    let stated = contexts.len();
    // The statement is mostly story. Only what plainly bounds or promises something counts.
    let bounds = |it: &&Sentence| promises(it) || phrases::says("bound", &it.text);
    contexts.extend(prose.statement.iter().filter(bounds).map(anywhere));

    let (outline, mut readings) = read_all(outline, &contexts);
    for (reading, piece) in readings.iter_mut().zip(pieces) {
        reading.is_unread |= piece.is_guess;
    }
    for (reading, context) in readings.iter_mut().zip(&contexts).skip(stated) {
        if reading.is_unread {
            reading.facts.clear();
            reading.is_unread = promises(&context.sentence);
        }
    }
    readings.iter_mut().for_each(|reading| reading.facts.retain(Fact::is_known));
    prose.statement.iter().for_each(|it| premise::read(&outline, it, &mut readings));
    let unread =
        |it: &Sentence| Reading { shown: it.shown.clone(), facts: vec![], is_unread: true };
    readings.extend(prose.output.iter().filter(promises).map(unread));
    (outline, readings)
}

/// Reads twice, since a page may use a name such as `n` before it defines it.
fn read_all(mut outline: Outline, contexts: &[Context]) -> (Outline, Vec<Reading>) {
    let mut bounded = Vec::new();
    for context in contexts {
        let facts = Reader { outline: &outline, bounded: &mut Vec::new() }.read(context);
        if !facts.is_unread || facts.facts.len() > 2 {
            bounded.extend(clause::capped(&facts.facts));
        }
        for fact in facts.facts {
            let Fact::Relate(left, Relation::Equal, right) = fact else { continue };
            if let (Amount::Unknown(name), amount) | (amount, Amount::Unknown(name)) = (left, right)
                && amount.is_known()
                && outline.aliases.iter().all(|(known, _)| *known != name)
            {
                outline.aliases.push((name, amount));
            }
        }
    }
    let mut reader = Reader { outline: &outline, bounded: &mut bounded };
    let readings = contexts.iter().map(|context| reader.read(context)).collect();
    (outline, readings)
}

/// The tables for all the facts that the examples satisfy. The sentences of the others become unread.
fn declare(outline: &Outline, readings: &mut [Reading], examples: &[String]) -> Option<Vec<Table>> {
    let accepted = |facts: &[&Fact]| {
        let tables = write::tables(outline, facts).filter(|_| facts.len() <= MOST_FACTS)?;
        let declaration = declaration_in(&write::text(&tables)).ok()??;
        let holds = examples.iter().all(|example| declaration.read(example).is_ok());
        // With no example to show that it can be met, try to meet it.
        let is_met =
            || !examples.is_empty() || generate::conflict_by_chance(&declaration).is_none();
        (holds && is_met()).then_some(tables)
    };
    let all: Vec<&Fact> = readings.iter().flat_map(|reading| &reading.facts).collect();
    if let Some(tables) = accepted(&all) {
        return Some(tables);
    }
    let (mut kept, mut tables) = (Vec::new(), accepted(&[])?);
    let mut failed = Vec::new();
    // A sentence is tried whole first, since half of a range is no range.
    for (at, reading) in readings.iter().enumerate() {
        let whole: Vec<&Fact> = reading.facts.iter().collect();
        let groups = std::iter::once(&whole[..]).chain(whole.chunks(1).take(MOST_FACTS / 5));
        for (attempt, group) in groups.enumerate().filter(|(_, group)| !group.is_empty()) {
            match accepted(&[&kept[..], group].concat()) {
                Some(better) => {
                    (tables, kept) = (better, [&kept[..], group].concat());
                    if attempt == 0 {
                        break;
                    }
                }
                None => failed.push(at),
            }
        }
    }
    failed.into_iter().for_each(|at| readings[at].is_unread = true);
    Some(tables)
}

#[cfg(test)]
mod tests;
