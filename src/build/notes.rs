//! What a row says about how its solution was built and called.

use super::Program;
use crate::lang::{LEFT_OUT_FILE, SiteRules};
use crate::model::Mode;
use std::fs;

/// In a build's folder, a line for each second try that it needed.
pub const TRIES_FILE: &str = "thumbwar.tries";
const MOST_LINES_NAMED: usize = 8;

pub fn add(program: &Program, site: Option<&SiteRules>) {
    program.recipe.notes.iter().for_each(|note| program.note(*note));
    let read = |name| fs::read_to_string(program.dir.join(name)).ok();
    read(TRIES_FILE).iter().flat_map(|it| it.lines()).for_each(|note| program.note(note));
    let Some(entry) = &program.recipe.called else { return };
    let only = format!("only {} was called", entry.title());
    // A script's top level is run, less what is left out of it. Any other main program is not.
    let left_out = read(LEFT_OUT_FILE);
    match (left_out.as_deref(), site) {
        (Some(lines), _) if !lines.is_empty() => {
            program.note(format!("{only}, and {} left out", named(lines)));
        }
        (None, _) if has_own_main(program) => {
            program.note(format!("{only}, and not its main program"));
        }
        (_, Some(site)) if site.takes == Mode::Program => {
            program.note(format!("{only}, though {} takes a program", site.title));
        }
        _ => {}
    }
    if program.has_unsized_result() {
        program.note(
            "the length of its result was not checked: a pointer has none, so only as many items as expected were read",
        );
    }
}

/// A header may hold the `main` of a program, but not of a function that builds.
fn has_own_main(program: &Program) -> bool {
    let lines =
        program.recipe.plain.lines().filter(|line| !line.trim_start().starts_with("#include"));
    program.language.has_main(&lines.collect::<Vec<_>>().join("\n"))
}

/// `pairs` has a line for each statement, with the numbers of its first and last lines.
fn named(pairs: &str) -> String {
    let mut spans: Vec<(usize, usize)> = Vec::new();
    let pair = |line: &str| {
        let (first, last) = line.split_once(' ')?;
        Some((first.parse().ok()?, last.parse().ok()?))
    };
    for (first, last) in pairs.lines().filter_map(pair) {
        match spans.last_mut() {
            Some(span) if first <= span.1 + 1 => span.1 = last,
            _ => spans.push((first, last)),
        }
    }
    let spell = |&(first, last): &(usize, usize)| match first == last {
        true => first.to_string(),
        false => format!("{first}-{last}"),
    };
    let listed: Vec<String> = spans.iter().take(MOST_LINES_NAMED).map(spell).collect();
    let more = if spans.len() > listed.len() { " and more" } else { "" };
    match spans[..] {
        [(first, last)] if first == last => format!("line {first} was"),
        _ => format!("lines {}{more} were", listed.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighbouring_lines_are_named_together() {
        assert_eq!(super::named("3 3\n3 3\n"), "line 3 was");
        assert_eq!(super::named("3 3\n4 6\n9 9\n"), "lines 3-6, 9 were");
    }
}
