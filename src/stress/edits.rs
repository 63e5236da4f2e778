//! Simpler versions of a text whose structure is unknown. Most are not valid inputs: a validator
//! has to vouch for each.

use crate::generate::pieces;
use std::ops::Range;

/// How many lines are edited word by word, and how many words of each are edited alone.
const REACH: usize = 32;

type Lines = Vec<Vec<String>>;

enum Edit {
    /// Each removal may also lower the word of the first line that seems to count what it removes.
    Lines(Range<usize>, Option<usize>),
    /// From one line, or from every line but the first.
    Words(Option<usize>, Range<usize>, Option<usize>),
    Chars((usize, usize), Range<usize>, Option<usize>),
    Number((usize, usize), i128),
}

/// The candidates from number `from` on, each with its number. Each is shorter than `text`, or as
/// long and earlier in the alphabet.
pub fn simpler(text: &str, from: usize) -> impl Iterator<Item = (usize, String)> + use<> {
    let lines: Lines =
        text.lines().map(|line| line.split_whitespace().map(str::to_owned).collect()).collect();
    let text = text.to_owned();
    edits(&lines).into_iter().enumerate().skip(from).filter_map(move |(number, edit)| {
        let edited = edit.apply(&lines)?;
        ((edited.len(), &*edited) < (text.len(), &*text)).then_some((number, edited))
    })
}

fn edits(lines: &Lines) -> Vec<Edit> {
    let header = lines.first().map_or(&[][..], |words| &words[..words.len().min(4)]);
    // Every piece of something `length` long, with each number that is about that length.
    let removals = |length: usize| {
        let counts = |at: &usize| header[*at].parse().is_ok_and(|n: usize| n.abs_diff(length) <= 2);
        let counters: Vec<_> = (0..header.len()).filter(counts).map(Some).chain([None]).collect();
        pieces(length).into_iter().flat_map(move |piece| {
            counters.clone().into_iter().map(move |counter| (piece.clone(), counter))
        })
    };
    let mut edits: Vec<_> =
        removals(lines.len()).map(|(piece, count)| Edit::Lines(piece, count)).collect();
    let rows = lines.iter().enumerate().take(REACH);
    let columns = lines.last().filter(|_| lines.len() > 2).map(|words| (None, words.len()));
    for (row, length) in
        columns.into_iter().chain(rows.clone().map(|(row, words)| (Some(row), words.len())))
    {
        edits.extend(removals(length).map(|(piece, count)| Edit::Words(row, piece, count)));
    }
    for (row, words) in rows {
        for (column, word) in words.iter().enumerate().take(REACH) {
            let chars = removals(word.chars().count());
            edits.extend(chars.map(|(piece, count)| Edit::Chars((row, column), piece, count)));
            let Ok(number) = word.parse::<i64>().map(i128::from) else { continue };
            let steps = std::iter::successors(Some(number / 2), |step| Some(step / 2));
            let lower = steps.take_while(|&step| step != 0).map(|step| number - step);
            edits.extend((0..4).chain(lower).map(|to| Edit::Number((row, column), to)));
        }
    }
    edits
}

impl Edit {
    fn apply(self, lines: &Lines) -> Option<String> {
        let mut lines = lines.clone();
        let (removed, counter) = match self {
            Self::Lines(piece, counter) => (lines.drain(piece).count(), counter),
            Self::Words(row, piece, counter) => {
                let rows = row.map_or(1..lines.len(), |row| row..row + 1);
                for words in &mut lines[rows] {
                    if piece.end <= words.len() {
                        words.drain(piece.clone());
                    }
                }
                (piece.len(), counter)
            }
            Self::Chars((row, column), piece, counter) => {
                let kept =
                    lines[row][column].chars().enumerate().filter(|(at, _)| !piece.contains(at));
                let word: String = kept.map(|(_, c)| c).collect();
                lines[row][column] = Some(word).filter(|word| !word.is_empty())?;
                (piece.len(), counter)
            }
            Self::Number((row, column), to) => {
                lines[row][column] = to.to_string();
                (0, None)
            }
        };
        if let Some(counter) = counter {
            let old = lines.first_mut()?.get_mut(counter)?;
            *old = old.parse::<usize>().ok()?.checked_sub(removed)?.to_string();
        }
        Some(lines.iter().map(|words| words.join(" ") + "\n").collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_shrinks_along_with_the_numbers_that_count_it() {
        let fails = |text: &String| {
            let numbers =
                |line: &str| line.split(' ').map(str::parse).collect::<Result<Vec<usize>, _>>();
            let rows = text.lines().map(numbers).collect::<Result<Vec<_>, _>>().unwrap_or_default();
            let [header, grid @ ..] = &rows[..] else { return false };
            grid.iter().all(|row| header[..] == [grid.len(), row.len()])
                && grid.iter().flatten().any(|&cell| cell >= 50)
        };
        let step = |text: &String| simpler(text, 0).map(|(_, next)| next).find(fails);
        let start = "3 4\n1 2 3 4\n5 6 87 8\n9 10 11 12\n".to_owned();
        assert_eq!(std::iter::successors(Some(start), step).last().unwrap(), "1 1\n50\n");
    }
}
