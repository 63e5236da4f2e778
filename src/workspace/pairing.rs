//! Which files are inputs and which are answers, in every naming that judges use.

use crate::text::natural_cmp;
use std::collections::{BTreeMap, BTreeSet};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
const ANSWER_WORDS: [&str; 8] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected", "exp"];

/// The files of one case. A whole case has one input and at most one distinct answer.
#[derive(Debug, PartialEq)]
pub struct Pair<T> {
    pub name: String,
    pub inputs: Vec<T>,
    pub answers: Vec<T>,
}

/// Groups files, given by their slash-separated relative names, into cases in natural order.
/// Files that belong to no known naming are left out.
pub fn pair<T>(files: impl IntoIterator<Item = (String, T)>) -> Vec<Pair<T>> {
    let mut spellings: BTreeMap<String, BTreeMap<String, Pair<T>>> = BTreeMap::new();
    let files: Vec<(String, T)> = files.into_iter().collect();
    // Polygon's `01` and `01.a` are a case only together: either alone could be anything.
    let paths: BTreeSet<&str> = files.iter().map(|(path, _)| path.as_str()).collect();
    let is_numbered =
        |path: &&str| path.rsplit('/').next().is_some_and(|name| name.parse::<u32>().is_ok());
    let polygon: BTreeSet<String> = (paths.iter().filter_map(|path| path.strip_suffix(".a")))
        .filter(|input| is_numbered(input) && paths.contains(input))
        .map(str::to_owned)
        .collect();
    for (path, file) in files {
        let path = match path.strip_suffix(".a") {
            Some(input) if polygon.contains(input) => format!("{input}.out"),
            _ if polygon.contains(&path) => format!("{path}.in"),
            _ => path,
        };
        let Some((name, is_input)) = classify(&path) else { continue };
        let empty = || Pair { name: name.clone(), inputs: Vec::new(), answers: Vec::new() };
        let pair = spellings
            .entry(name.to_lowercase())
            .or_default()
            .entry(name.clone())
            .or_insert_with(empty);
        if is_input { pair.inputs.push(file) } else { pair.answers.push(file) }
    }
    let mut pairs = Vec::new();
    for alike in spellings.into_values() {
        let (mut cases, orphans): (Vec<_>, Vec<_>) =
            alike.into_values().partition(|pair| !pair.inputs.is_empty());
        // `A.in` takes `a.out`, unless there is also an `a.in`.
        match &mut cases[..] {
            [only] => only.answers.extend(orphans.into_iter().flat_map(|orphan| orphan.answers)),
            _ => cases.extend(orphans),
        }
        pairs.extend(cases);
    }
    pairs.sort_by(|a, b| natural_cmp(&a.name, &b.name));
    pairs
}

/// The input and the answer of each case that has both.
pub fn whole_cases<T>(files: impl IntoIterator<Item = (String, T)>) -> Vec<(T, T)> {
    let whole = |pair: Pair<T>| pair.inputs.into_iter().zip(pair.answers).next();
    pair(files).into_iter().filter_map(whole).collect()
}

/// Whether a file or folder name is one that systems and editors leave lying about.
pub fn is_litter(name: &str) -> bool {
    let lower = name.to_lowercase();
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || [".bak", ".swp", ".swo", ".orig", ".tmp", "~", ":zone.identifier"]
            .iter()
            .any(|end| lower.ends_with(end))
        || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&lower.as_str())
}

/// Whether a folder of this name holds one side of the cases, and so is not a problem.
pub fn is_side_folder(name: &str) -> bool {
    side(name).is_some()
}

/// Whether a folder of this name would be found as a problem, and can be typed as one.
pub fn can_name_problem(name: &str) -> bool {
    let is_odd =
        name.contains(['/', '\\']) || name.contains(char::is_control) || name.trim() != name;
    !(name.is_empty()
        || is_odd
        || crate::system::storable_name(name) != name
        || name.starts_with(['_', '-'])
        || is_litter(name)
        || is_side_folder(name))
}

/// True for a word that means input, false for one that means answer.
fn side(word: &str) -> Option<bool> {
    let among = |words: &[&str]| words.iter().any(|each| each.eq_ignore_ascii_case(word));
    (among(&INPUT_WORDS) || among(&ANSWER_WORDS)).then(|| among(&INPUT_WORDS))
}

/// The case that a file belongs to, and whether it is the input.
fn classify(path: &str) -> Option<(String, bool)> {
    let mut folders: Vec<&str> = path.split('/').collect();
    if folders.iter().any(|name| is_litter(name)) {
        return None;
    }
    let mut parts: Vec<&str> = folders.pop()?.split('.').collect();
    let is_txt = parts.len() > 1 && parts.pop_if(|last| last.eq_ignore_ascii_case("txt")).is_some();
    let by_folder = folders
        .iter()
        .rposition(|folder| is_side_folder(folder))
        .and_then(|at| side(folders.remove(at)));

    // `1.in`, and COCI's `frog.in.2b`.
    let is_index = |part: &&str| part.starts_with(|c: char| c.is_ascii_digit());
    let by_extension = (1..parts.len())
        .rfind(|&at| side(parts[at]).is_some() && parts[at + 1..].iter().all(is_index));
    let by_name = match (by_extension, &mut parts[..]) {
        (Some(at), _) => side(parts.remove(at)),
        (None, ["I" | "i" | "O" | "o", index]) if is_index(index) => {
            Some(parts.remove(0).eq_ignore_ascii_case("i"))
        }
        // `input00.txt`, `input.txt` and `big_input.txt`.
        (None, [stem]) if is_txt || by_folder.is_some() => {
            let is_letter = |c: char| c.is_ascii_alphabetic();
            let (after, before) =
                (stem.trim_start_matches(is_letter), stem.trim_end_matches(is_letter));
            let worded =
                [(&stem[..stem.len() - after.len()], after), (&stem[before.len()..], before)];
            worded.into_iter().find_map(|(word, rest)| {
                side(word).inspect(|_| *stem = rest.trim_matches(['_', '-', ' ']))
            })
        }
        _ => None,
    };
    let is_input = by_name.or(by_folder)?;
    let file = parts.join(".");
    folders.extend(Some(file.as_str()).filter(|file| !file.is_empty()));
    Some((if folders.is_empty() { "input".to_owned() } else { folders.join("/") }, is_input))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_known_naming_pairs_up() {
        for (input, answer, name) in [
            ("test/sample-1.in", "test/sample-1.out", "test/sample-1"),
            ("Big.IN", "big.Ans", "Big"),
            ("1.in.txt", "1.expected.TXT", "1"),
            ("in/x.txt", "OUT/x.txt", "x"),
            ("input/input00.txt", "output/output00.txt", "00"),
            ("I.1", "O.1", "1"),
            ("tests/01", "tests/01.a", "tests/01"),
            ("frog.dummy.in.2b", "frog.dummy.out.2b", "frog.dummy.2b"),
            ("in/random_00.in", "out/random_00.out", "random_00"),
            ("a/input.txt", "a/output.txt", "a"),
            ("big_input.txt", "big_output.txt", "big"),
        ] {
            let litter = [
                "README.md",
                "input.py",
                "check.in.cpp",
                "1.in~",
                "__MACOSX/1.in",
                "._1.in",
                "1.in.bak",
            ];
            let files =
                [input, answer].into_iter().chain(litter).map(|path| (path.to_owned(), path));
            assert_eq!(
                pair(files),
                [Pair { name: name.into(), inputs: vec![input], answers: vec![answer] }]
            );
        }
    }
}
