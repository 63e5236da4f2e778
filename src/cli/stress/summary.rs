//! Under the findings: how much was tried, and what that does and does not show.

use super::findings::Findings;
use crate::cli::Console;
use crate::cli::run::view::label;
use crate::report::table::paint::{BAD, DIM, GOOD, OPEN, paint};
use crate::stress::{Ending, Options, Panel, Search};
use crate::text::{self, units};

pub fn render(
    panel: &Panel,
    search: &Search,
    options: &Options,
    findings: &Findings,
    seconds: f64,
    width: usize,
) -> String {
    let size = |size: usize| units::grouped(size as u64);
    let extent = match search.ending {
        Ending::Exhausted if search.too_large.is_none() => "every one there is".into(),
        _ if search.reached < options.max_size => {
            format!("up to size {} of {}", size(search.reached), size(options.max_size))
        }
        _ => format!("up to size {}", size(search.reached)),
    };
    let (runs, time) = (text::count(search.runs, "input"), units::millis(seconds * 1000.0));
    let mut lines =
        vec![(DIM, format!("Tried {runs}, {extent}, in {time} with seed {}.", options.seed))];

    let is_named = |who| {
        search.failures.iter().any(|(it, _)| {
            it.entrant == who || (panel.is_disagreement(it) && it.against == Some(who))
        })
    };
    let first = usize::from(panel.has_reference && panel.entrants.len() > 1);
    let (unsteady, clean): (Vec<_>, Vec<_>) = (first..panel.entrants.len())
        .filter(|&who| !is_named(who))
        .partition(|&who| search.unconfirmed[who] > 0);
    let names = |who: &[usize]| {
        who.iter().map(|&who| label(panel.entrants[who].solution)).collect::<Vec<_>>().join(", ")
    };
    let is_compared = panel.entrants.len() > 1 || panel.trial.problem.interactor.is_some();
    let has_disagreements = findings.0.iter().any(|finding| finding.poll.is_some());
    lines.extend(match search.ending {
        _ if clean.is_empty() => None,
        Ending::ReferenceFailed => Some((
            OPEN,
            format!(
                "? The search ended when the reference failed, with nothing against {}.",
                names(&clean)
            ),
        )),
        _ if !is_compared => Some((
            OPEN,
            format!(
                "? {} ran within the limits, but there is no other solution to check its answers.",
                names(&clean)
            ),
        )),
        _ if panel.trial.problem.interactor.is_some() => {
            Some((GOOD, format!("✓ Accepted every time: {}", names(&clean))))
        }
        _ if panel.has_reference => {
            Some((GOOD, format!("✓ Agreed with {} every time: {}", names(&[0]), names(&clean))))
        }
        _ if has_disagreements => None,
        _ if clean.len() == 1 => Some((
            OPEN,
            format!(
                "? {} ran within the limits, but no solution was left to check its answers.",
                names(&clean)
            ),
        )),
        _ => Some((
            OPEN,
            format!(
                "? Agreed every time, with no reference to say that they are right: {}",
                names(&clean)
            ),
        )),
    });
    if !unsteady.is_empty() {
        lines.push((
            OPEN,
            format!("? Failed, but not again in a fresh process: {}", names(&unsteady)),
        ));
    }
    if !panel.unbuilt.is_empty() {
        let unbuilt = panel
            .unbuilt
            .iter()
            .map(|(solution, why)| format!("{} ({})", label(solution), why.verdict));
        lines.push((OPEN, format!("? Not tried: {}", unbuilt.collect::<Vec<_>>().join(", "))));
    }
    if has_disagreements {
        lines.push((OPEN, "? With no reference, any of these answers may be the right one. Name a solution that you trust with --reference.".into()));
    }
    if !findings.0.is_empty() {
        let is_saved = findings.0.iter().any(|finding| finding.saved.is_some());
        let step = match findings.0.len() {
            _ if is_saved => "",
            1 => "; --save keeps it as a case",
            _ => "; --save keeps them as cases",
        };
        lines.push((BAD, format!("✗ {}{step}", text::count(findings.0.len(), "finding"))));
    }
    let wrapped = lines.iter().flat_map(|(style, line)| {
        text::wrap(line, width).into_iter().map(|part| paint(*style, &part))
    });
    wrapped.map(|line| line + "\n").collect()
}

/// What made the search weaker than it looks.
pub fn warn(panel: &Panel, search: &Search, console: &Console) {
    if let Some((size, cap)) = search.too_large {
        console.warn(&format!(
            "the reference goes over a limit at size {}, so later inputs were kept to size {}\nTo test larger ones, name a faster solution with --reference.",
            units::grouped(size as u64),
            units::grouped(cap as u64)
        ));
    }
    if let Some((count, why)) =
        search.rejected.as_ref().filter(|(count, _)| *count > search.runs / 20)
    {
        console.warn(&format!(
            "{} turned out invalid and went untried\nThe first: {why}",
            text::count(*count, "input")
        ));
    }
    for (entrant, &count) in
        panel.entrants.iter().zip(&search.unconfirmed).filter(|(_, count)| **count > 0)
    {
        console.warn(&format!(
            "{} failed on {} that it then passed in a fresh process\nLook for randomness or uninitialised memory, in it or in the reference.",
            entrant.solution.name,
            text::count(count, "input")
        ));
    }
}
