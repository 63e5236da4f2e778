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
use clause::{Passage, Reading};
use outline::InputOutline;
use prose::{Prose, Sentence};
use quantity::{Amount, Fact, Quantity, Relation};
pub use write::TableKeys;

/// A page with more than these gets the first of them, and the rest are unread.
const MOST_FACTS: usize = 150;

/// Written above a layout of stdin.
const GUESSED_LAYOUT: &str = "\n# The layout of stdin was read from prose. If a case does not fit it, the case wins.\n\
                              guessed_layout = true\n";

#[derive(Clone, Default)]
pub struct PageLimits {
    pub inputs: Vec<TableKeys>,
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

impl PageLimits {
    /// `examples` are the inputs of the page's cases. Nothing comes of a page that tells nothing.
    pub fn read(page: &[Block], takes: Takes, examples: &[String]) -> Option<Self> {
        let mut prose = Prose::of(page);
        let is_program = matches!(takes, Takes::Stdin);
        if !is_program && prose.limits.is_empty() {
            // A function has no layout, so what describes its input is its limits.
            prose.limits.append(&mut prose.input);
        } else if is_program && prose.input.is_empty() && !examples.is_empty() {
            // Programmers says in the statement what a program reads.
            let giving = prose.statement.iter().find(|it| phrases::says("giving", &it.text));
            prose.input.extend(giving.cloned());
        }
        let (mut outline, layout) = match takes {
            Takes::Calls => (function::of_calls(examples, &prose)?, Vec::new()),
            Takes::Arguments(all) => (function::of_arguments(all, examples, &prose)?, Vec::new()),
            Takes::Stdin => layout::of_stdin(&prose)?,
        };
        let is_layout = !layout.is_empty();
        if !is_layout && prose.limits.is_empty() {
            return None;
        }
        let mut readings = read_prose(&mut outline, layout, &prose);
        let inputs = declare(&outline, &mut readings, examples)?;
        let mut unread: Vec<String> = Vec::new();
        for reading in readings {
            if reading.is_unread && !unread.contains(&reading.shown) {
                unread.push(reading.shown);
            }
        }
        Some(Self { inputs, unread, is_layout })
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

/// A reading for each sentence that may speak of the inputs. `passages` describe stdin, if any do.
fn read_prose(
    outline: &mut InputOutline,
    mut passages: Vec<Passage>,
    prose: &Prose,
) -> Vec<Reading> {
    let promises = |it: &Sentence| phrases::says("promise", &it.text);
    passages.extend(prose.limits.iter().map(|it| Passage::general(it, outline)));
    let first_of_story = passages.len();
    // The statement is mostly story. Only what plainly bounds or promises something counts.
    let story =
        prose.statement.iter().filter(|it| promises(it) || phrases::says("bound", &it.text));
    passages.extend(story.map(|it| Passage::general(it, outline)));

    let (mut bounded, mut readings) = (learn_names(outline, &passages), Vec::new());
    for (at, passage) in passages.iter().enumerate() {
        let mut reading = passage.read(outline, &mut bounded);
        reading.is_unread |= passage.is_guess;
        reading.facts.retain(Fact::is_known);
        if at >= first_of_story && reading.is_unread {
            reading.facts.clear();
            reading.is_unread = promises(&passage.sentence);
        }
        readings.push(reading);
    }
    prose.statement.iter().for_each(|it| premise::read(outline, it, &mut readings));
    let unread =
        |it: &Sentence| Reading { shown: it.shown.clone(), facts: vec![], is_unread: true };
    readings.extend(prose.output.iter().filter(|it| promises(it)).map(unread));
    readings
}

/// A first reading, since a page may use a name such as `n` before it defines it. Returns what the
/// page bounds by name.
fn learn_names(outline: &mut InputOutline, passages: &[Passage]) -> Vec<Quantity> {
    let mut bounded = Vec::new();
    for passage in passages {
        let mut guessed = Vec::new();
        let Reading { facts, is_unread, .. } = passage.read(outline, &mut guessed);
        if !is_unread || facts.len() > 2 {
            bounded.extend(clause::capped(&facts).into_iter().filter(|it| !guessed.contains(it)));
        }
        for fact in facts {
            let Fact::Relate(left, Relation::Equal, right) = fact else { continue };
            if let (Amount::Unknown(name), amount) | (amount, Amount::Unknown(name)) = (left, right)
                && amount.is_known()
                && outline.aliases.iter().all(|(known, _)| *known != name)
            {
                outline.aliases.push((name, amount));
            }
        }
    }
    bounded
}

/// The tables for all the facts that the examples satisfy. The sentences of the others become unread.
fn declare(
    outline: &InputOutline,
    readings: &mut [Reading],
    examples: &[String],
) -> Option<Vec<TableKeys>> {
    let accepted = |facts: &[Fact]| {
        let tables = write::tables(outline, facts).filter(|_| facts.len() <= MOST_FACTS)?;
        let declaration = declaration_in(&write::text(&tables)).ok()??;
        let holds = examples.iter().all(|example| declaration.read(example).is_ok());
        // With no example to show that it can be met, try to meet it.
        let is_met =
            || !examples.is_empty() || generate::conflict_by_chance(&declaration).is_none();
        (holds && is_met()).then_some(tables)
    };
    let all: Vec<Fact> = readings.iter().flat_map(|reading| reading.facts.clone()).collect();
    if let Some(tables) = accepted(&all) {
        return Some(tables);
    }
    let (mut kept, mut tables) = (Vec::new(), accepted(&[])?);
    let mut keep = |facts: &[Fact]| {
        let more: Vec<Fact> = [&kept[..], facts].concat();
        accepted(&more).map(|better| (kept, tables) = (more, better)).is_some()
    };
    // A sentence is tried whole first, since half of a range is no range.
    for reading in readings {
        if !reading.facts.is_empty() && !keep(&reading.facts) {
            reading.is_unread = true;
            reading.facts.chunks(1).take(MOST_FACTS / 5).for_each(|fact| _ = keep(fact));
        }
    }
    Some(tables)
}

#[cfg(test)]
mod tests;
