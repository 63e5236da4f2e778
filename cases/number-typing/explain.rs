//! Reads a case and shows an optimal choice of thumbs beside the greedy's.
//!
//! Of all optimal choices, it shows the one that agrees with the greedy for
//! longest. Where they part is then the greedy's first real mistake: no later
//! choice can make up for it.

use std::io::{self, Write};
use std::process::ExitCode;

/// The most digits shown, so that the account fits under a failing case.
const WINDOW: usize = 9;
/// How many of those come before the mistake.
const LEAD_IN: usize = 3;
const MAX_DIGITS: usize = 100_000;

/// The keys under the left and the right thumb.
type Thumbs = [usize; 2];
const START: Thumbs = [4, 6];

#[derive(Clone, Copy)]
struct Press {
    /// An index into `Thumbs`.
    thumb: usize,
    from: usize,
    key: usize,
    /// The cost of this press and all before it.
    total: i32,
}

fn main() -> ExitCode {
    let input = io::read_to_string(io::stdin()).unwrap_or_default();
    let Some(keys) = parse(&input) else {
        eprintln!("expected one line of 1 to 100,000 digits, such as 0147");
        return ExitCode::from(2);
    };
    // A reader that stops early is not an error.
    let _ = writeln!(io::stdout(), "{}", account(&keys).join("\n"));
    ExitCode::SUCCESS
}

/// Accepts `0147` and `"0147"`.
fn parse(input: &str) -> Option<Vec<usize>> {
    let text = input.trim();
    let quoted = text.strip_prefix('"').and_then(|s| s.strip_suffix('"'));
    let digits = quoted.unwrap_or(text).bytes();
    let keys: Vec<usize> = digits
        .map(|digit| digit.is_ascii_digit().then(|| usize::from(digit - b'0')))
        .collect::<Option<_>>()?;
    (1..=MAX_DIGITS).contains(&keys.len()).then_some(keys)
}

fn account(keys: &[usize]) -> Vec<String> {
    let count = keys.len();
    let greedy = play(keys, |index, thumbs| cheaper_thumb(thumbs, keys[index]));
    let optimal = optimal(keys);
    let parting = (0..count).find(|&index| optimal[index].thumb != greedy[index].thumb);

    let start = parting.unwrap_or(0).saturating_sub(LEAD_IN);
    let start = start.min(count.saturating_sub(WINDOW));
    let end = count.min(start + WINDOW);

    let mut lines = vec!["    at  key  optimal   total   greedy    total".to_owned()];
    if start > 0 {
        lines.push(format!("   ...  {start} earlier, the same for both"));
    }
    for index in start..end {
        let (at, key) = (index + 1, keys[index]);
        let (best, quick) = (cell(optimal[index]), cell(greedy[index]));
        let mut line = format!("{at:>6}  {key:>3}  {best}   {quick}");
        if parting == Some(index) {
            line.push_str("  <- they part here");
        }
        lines.push(line);
    }
    if end < count {
        lines.push(format!("   ...  {} more", count - end));
    }

    let (best, quick) = (optimal[count - 1].total, greedy[count - 1].total);
    lines.push(match quick - best {
        0 => format!("The least cost is {best}, and the greedy finds it."),
        over => format!("The least cost is {best}. The greedy pays {quick}, {over} more."),
    });
    lines
}

/// For example, `L 4>0 +5      5`.
fn cell(press: Press) -> String {
    let (from, key, total) = (press.from, press.key, press.total);
    let thumb = ["L", "R"][press.thumb];
    format!("{thumb} {from}>{key} +{} {total:>6}", move_cost(from, key))
}

/// Types `keys`, asking `choose` for the thumb at each index.
fn play(keys: &[usize], choose: impl Fn(usize, Thumbs) -> usize) -> Vec<Press> {
    let mut thumbs = START;
    let mut total = 0;
    let mut presses = Vec::with_capacity(keys.len());
    for (index, &key) in keys.iter().enumerate() {
        let thumb = choose(index, thumbs);
        let from = std::mem::replace(&mut thumbs[thumb], key);
        total += move_cost(from, key);
        presses.push(Press { thumb, from, key, total });
    }
    presses
}

/// The greedy's rule. A tie goes to the left.
fn cheaper_thumb([left, right]: Thumbs, key: usize) -> usize {
    usize::from(move_cost(right, key) < move_cost(left, key))
}

/// The optimal presses that leave the greedy's rule only when they must.
fn optimal(keys: &[usize]) -> Vec<Press> {
    // `after[index][idle]` is the least cost of the digits after `index`, with
    // one thumb on `keys[index]` and the other on `idle`.
    let mut after = vec![[0; 10]; keys.len()];
    for index in (1..keys.len()).rev() {
        let (last, key, rest) = (keys[index - 1], keys[index], after[index]);
        after[index - 1] = std::array::from_fn(|idle| {
            cost_to_finish(last, idle, key, &rest).min(cost_to_finish(idle, last, key, &rest))
        });
    }

    play(keys, |index, thumbs| {
        let (key, rest) = (keys[index], &after[index]);
        let cost = |thumb: usize| cost_to_finish(thumbs[thumb], thumbs[1 - thumb], key, rest);
        let cheaper = cheaper_thumb(thumbs, key);
        if cost(cheaper) <= cost(1 - cheaper) {
            cheaper
        } else {
            1 - cheaper
        }
    })
}

/// The least cost of `key` and all after it, if the thumb on `from` presses it.
fn cost_to_finish(from: usize, idle: usize, key: usize, rest: &[i32; 10]) -> i32 {
    // The thumbs may not share a key. `rest` has entries for states where they
    // already do; those are never played, and only need to stay finite.
    if idle == key && from != key {
        return i32::MAX;
    }
    move_cost(from, key) + rest[idle]
}

/// The row and column of each digit on the keypad.
#[rustfmt::skip]
const POSITION: [(i32, i32); 10] = [
            (3, 1),
    (0, 0), (0, 1), (0, 2),
    (1, 0), (1, 1), (1, 2),
    (2, 0), (2, 1), (2, 2),
];

/// The cost of pressing `to` with a thumb that rests on `from`.
fn move_cost(from: usize, to: usize) -> i32 {
    if from == to {
        return 1;
    }
    let (from_row, from_column) = POSITION[from];
    let (to_row, to_column) = POSITION[to];
    let rows = (from_row - to_row).abs();
    let columns = (from_column - to_column).abs();
    // One diagonal step (3) beats two straight ones (4), so take all that fit.
    let diagonal = rows.min(columns);
    let straight = rows.max(columns) - diagonal;
    3 * diagonal + 2 * straight
}
