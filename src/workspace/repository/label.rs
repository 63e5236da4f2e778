//! Short names for the rows of a report: what is left of a path without the problem, site and date.

use super::Identity;
use super::catalog::Known;
use crate::text;
use crate::workspace::naming::vocabulary::WordList;
use crate::workspace::naming::{Words, is_number, site_of, split_extension};
use std::ops::Range;

/// The widest name that counts as short already.
const SHORT: usize = 24;

/// Words that say where or when a solution was filed, and not whose it is.
pub static FILING: WordList = WordList::of(
    "week weeks day level lv lev unrated bronze silver gold platinum diamond \
    src main solution solutions sol problem problems algorithm algorithms algo study code \
    java python py cpp js javascript kotlin rust kakao blind st nd rd th \
    주차 주 회차 차 년 월 일 일차 번 레벨 단계 문제 풀이 알고리즘 스터디 카카오 인턴 인턴십",
);

/// One label for each name, all different.
pub fn labels(names: &[&str], problem: &Identity) -> Vec<String> {
    let known = Known::new(problem);
    let keys: Vec<&str> = known.ids.iter().chain(&known.names).map(String::as_str).collect();
    let kept: Vec<Vec<String>> = names.iter().map(|name| essentials(name, &keys)).collect();
    let shortened = |(name, own): (&&str, &Vec<String>)| {
        let (stem, extension) = split_extension(name);
        let has_problem =
            keys.iter().any(|key| key.len() > 2 && Words::new(stem).find(key).next().is_some());
        if text::width(name) <= SHORT && !(has_problem && name.contains('/')) {
            return (*name).to_owned();
        }
        let mut parts: Vec<&str> = own.iter().map(String::as_str).collect();
        let is_shared =
            |part: &&str| kept.iter().all(|other| other.iter().any(|each| each == part));
        if text::width(&parts.join("/")) > SHORT / 2 && !parts.iter().all(is_shared) {
            parts.retain(|part| !is_shared(part));
        }
        match parts[..] {
            [] => name.rsplit('/').next().unwrap_or(name).replace('\u{2005}', " "),
            _ => parts.join("/") + extension,
        }
    };
    let short: Vec<String> = names.iter().zip(&kept).map(shortened).collect();

    // Equal labels get the first part of the path that tells them apart, or else the whole path.
    let told_apart = |(index, name): (usize, &&str)| {
        let rivals: Vec<&str> = (0..names.len())
            .filter(|&other| other != index && short[other] == short[index])
            .map(|other| names[other])
            .collect();
        let is_own =
            |part: &&str| rivals.iter().all(|rival| rival.split('/').all(|each| each != *part));
        match name.split('/').find(is_own) {
            _ if rivals.is_empty() || short[index] == *name => short[index].clone(),
            Some(part) if part != short[index] => {
                format!("{} ({})", short[index], part.replace('\u{2005}', " "))
            }
            _ => (*name).to_owned(),
        }
    };
    let mut labels: Vec<String> = names.iter().enumerate().map(told_apart).collect();
    loop {
        let clashes = |index: usize| {
            labels[index] != names[index]
                && labels.iter().filter(|&other| *other == labels[index]).count() > 1
        };
        let clashing: Vec<usize> = (0..labels.len()).filter(|&index| clashes(index)).collect();
        if clashing.is_empty() {
            return labels;
        }
        clashing.into_iter().for_each(|index| labels[index] = names[index].to_owned());
    }
}

/// The pieces of a path that may name its author or approach.
fn essentials(name: &str, keys: &[&str]) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for piece in split_extension(name).0.split('/').map(|part| essential(part, keys)) {
        if !piece.is_empty() && !pieces.contains(&piece) {
            pieces.push(piece);
        }
    }
    pieces
}

fn essential(part: &str, keys: &[&str]) -> String {
    let words = Words::new(part);
    let problem: Vec<Range<usize>> = keys.iter().flat_map(|key| words.find(key)).collect();
    let others: Vec<usize> =
        (0..words.count()).filter(|index| !problem.iter().any(|run| run.contains(index))).collect();

    let says_nothing = |&index: &usize| {
        let word = words.text(index);
        is_number(word)
            || (word.len() == 1 && words.count() > 1)
            || site_of(word).is_some()
            || FILING.has(word)
    };
    // Words with nothing between them stay or go together: `week6` goes, and `mina2` stays.
    let runs = others.chunk_by(|&a, &b| a + 1 == b && words.gap_before(b).is_empty());
    let kept: Vec<usize> =
        runs.filter(|run| !run.iter().all(says_nothing)).flatten().copied().collect();
    let stretches = kept.chunk_by(|a, b| a + 1 == *b);
    let written = stretches.map(|run| &part[words.span(run[0]..run[run.len() - 1] + 1)]);
    written.collect::<Vec<_>>().join("_").replace('\u{2005}', " ")
}
