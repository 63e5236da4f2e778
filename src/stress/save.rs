//! Keeping an input as an ordinary case, named like the problem's others.

use crate::model::Diagnostic;
use crate::text::{self, Text};
use crate::workspace::{Case, Origin, Problem, pairing, store};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// The case that already has this input, however it is spelled.
pub fn existing<'a>(problem: &'a Problem, input: &str) -> Option<&'a Case> {
    let values =
        problem.spec.declaration.as_ref().and_then(|declaration| declaration.read(input).ok());
    let is_same = |text: String| match (&problem.spec.declaration, &values) {
        (Some(declaration), Some(values)) => {
            declaration.read(&text).is_ok_and(|read| read == *values)
        }
        _ => text.strip_suffix('\n').unwrap_or(&text) == input.strip_suffix('\n').unwrap_or(input),
    };
    // No spelling or encoding takes many times the bytes of another.
    let may_be_same = |case: &&Case| case.bytes <= 8 * input.len() as u64 + 64;
    problem.cases.iter().filter(may_be_same).find(|case| case.input.read().is_ok_and(is_same))
}

fn named<'a>(problem: &'a Problem, name: &str) -> Option<&'a Case> {
    let name =
        if problem.origin == Origin::Package { format!("secret/{name}") } else { name.to_owned() };
    problem.cases.iter().find(|case| case.name.to_lowercase() == name.to_lowercase())
}

/// The first of `stem-1`, `stem-2` and so on that is neither a case nor among `taken`.
pub fn free_name(problem: &Problem, stem: &str, taken: &[String]) -> String {
    let names = (1..).map(|number| format!("{stem}-{number}"));
    let mut free = names.filter(|name| named(problem, name).is_none() && !taken.contains(name));
    free.next().unwrap_or_default()
}

/// The name that a user gave for a new case, if the judge would find the case by it.
pub fn chosen_name(problem: &Problem, written: &str) -> Result<String> {
    let name = text::slashed(written.strip_suffix(".in").unwrap_or(written).as_ref());
    let is_storable = |part: &str| !part.is_empty() && crate::system::storable_name(part) == part;
    let is_sound = name.split('/').all(is_storable) && !name.contains(char::is_control);
    if !is_sound || !are_case(&name, &format!("{name}.in"), &format!("{name}.out")) {
        bail!(Diagnostic::new(
            format!("`{written}` cannot name a case"),
            "Use a name like edge-empty or big/1, with no part that starts with a dot."
        ));
    }
    if let Some(case) = named(problem, &name) {
        bail!(Diagnostic::at(
            &case.input,
            "it already exists",
            "Choose another name, or move it away."
        ));
    }
    Ok(name)
}

fn are_case(name: &str, input: &str, answer: &str) -> bool {
    let pairs = pairing::pair([input, answer].map(|path| (path.to_owned(), ())));
    matches!(&pairs[..], [pair] if pair.name == name && pair.inputs.len() == 1)
}

/// Writes a new case, and gives the path of its input.
pub fn create(problem: &Problem, name: &str, input: &str, answer: Option<&str>) -> Result<PathBuf> {
    let folder = if problem.origin == Origin::Package { "data/secret/" } else { "" };
    let path = |extension| problem.dir().join(format!("{folder}{name}.{extension}"));
    let mut files = vec![(path("in"), input)];
    files.extend(answer.map(|answer| (path(answer_extension(problem)), answer)));
    store::create(&files)?;
    Ok(path("in"))
}

/// Writes the answer file of a case that has none, and gives its path.
pub fn write_answer(problem: &Problem, case: &Case, answer: &str) -> Result<PathBuf> {
    let input: &Path = case.input.as_ref();
    let input = input.strip_prefix(problem.dir()).unwrap_or(input);
    let path = problem.dir().join(match problem.origin {
        Origin::Package => input.with_extension("ans"),
        Origin::Folder => {
            answer_name(&case.name, &input.to_string_lossy(), answer_extension(problem)).into()
        }
    });
    store::create(&[(path.clone(), answer)])?;
    Ok(path)
}

fn answer_extension(problem: &Problem) -> &'static str {
    if problem.origin == Origin::Package {
        return "ans";
    }
    let first = problem
        .cases
        .iter()
        .find_map(|case| case.answer.as_ref())
        .map(Text::to_string)
        .unwrap_or_default();
    ["ans", "expected"].into_iter().find(|it| first.ends_with(&format!(".{it}"))).unwrap_or("out")
}

/// The name that mirrors the input's, such as `output/output00.txt`.
fn answer_name(case: &str, input: &str, extension: &str) -> String {
    let words = text::regex("(^|[^a-zA-Z])in(puts?)?($|[^a-zA-Z])");
    let mirror = |name: &str| words.replace_all(name, "${1}out${2}${3}").into_owned();
    // Twice, since neighbouring words share the character between them.
    let in_full = mirror(&mirror(input));
    let stem = input.strip_suffix(".in").filter(|stem| !stem.starts_with("in/"));
    let mirrored = stem.map(|stem| format!("{stem}.{extension}")).into_iter().chain([in_full]);
    let mut sound = mirrored.filter(|answer| are_case(case, &text::nfc(input), &text::nfc(answer)));
    sound.next().unwrap_or_else(|| format!("{case}.{extension}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_named_after_its_input() {
        for (case, input, answer) in [
            ("all-in", "all-in.in", "all-in.ans"),
            ("00", "input/input00.txt", "output/output00.txt"),
            ("a", "in/a.in", "out/a.out"),
            ("frog.2b", "frog.in.2b", "frog.out.2b"),
            ("1", "I.1", "1.ans"),
        ] {
            assert_eq!(answer_name(case, input, "ans"), answer);
        }
    }
}
