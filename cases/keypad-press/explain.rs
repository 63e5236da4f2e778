//! Reads a case and shows, for each digit, where the thumbs are, how many steps
//! each is from the key, and which one presses.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::process::ExitCode;

/// The most digits shown, so that the account fits under a failing case.
const WINDOW: usize = 11;
const MAX_DIGITS: usize = 1000;
/// The keys in reading order, three to a row.
const KEYPAD: &str = "123456789*0#";

#[derive(Clone, Copy)]
enum Thumb {
    Left,
    Right,
}

fn main() -> ExitCode {
    let input = io::read_to_string(io::stdin()).unwrap_or_default();
    let Some((keys, hand)) = parse(&input) else {
        eprintln!("expected a line of 1 to 1,000 digits, such as 1 3 4,");
        eprintln!("then a line with left or right");
        return ExitCode::from(2);
    };
    // A reader that stops early is not an error.
    let _ = writeln!(io::stdout(), "{}", account(&keys, hand).join("\n"));
    ExitCode::SUCCESS
}

/// Accepts `1 3` or `[1, 3]`, then `right` or `"right"`.
fn parse(input: &str) -> Option<(Vec<char>, Thumb)> {
    let (numbers, hand) = input.trim().rsplit_once('\n')?;
    let hand = match hand.trim() {
        "left" | "\"left\"" => Thumb::Left,
        "right" | "\"right\"" => Thumb::Right,
        _ => return None,
    };
    let numbers = numbers.trim();
    let bracketed = numbers.strip_prefix('[').and_then(|s| s.strip_suffix(']'));
    let keys: Vec<char> = bracketed
        .unwrap_or(numbers)
        .replace(',', " ")
        .split_whitespace()
        .map(|word| char::from_digit(word.parse().ok()?, 10))
        .collect::<Option<_>>()?;
    (1..=MAX_DIGITS).contains(&keys.len()).then_some((keys, hand))
}

fn account(keys: &[char], hand: Thumb) -> Vec<String> {
    let mut lines = vec!["  at  key  left (steps)  right (steps)  thumb".to_owned()];
    let (mut left, mut right) = ('*', '#');
    let mut by_left = 0;

    for (index, &key) in keys.iter().enumerate() {
        let (left_steps, right_steps) = (steps(left, key), steps(right, key));
        let (thumb, reason) = match (key, left_steps.cmp(&right_steps)) {
            ('1' | '4' | '7', _) => (Thumb::Left, "left column"),
            ('3' | '6' | '9', _) => (Thumb::Right, "right column"),
            (_, Ordering::Less) => (Thumb::Left, "nearer"),
            (_, Ordering::Greater) => (Thumb::Right, "nearer"),
            (_, Ordering::Equal) => (hand, "a tie, so hand decides"),
        };
        let before = format!("on {left} ({left_steps})      on {right} ({right_steps})     ");
        let letter = match thumb {
            Thumb::Left => {
                left = key;
                by_left += 1;
                'L'
            }
            Thumb::Right => {
                right = key;
                'R'
            }
        };
        if index < WINDOW {
            let at = index + 1;
            lines.push(format!("{at:>4}  {key:>3}  {before}  {letter}: {reason}"));
        }
    }

    if keys.len() > WINDOW {
        lines.push(format!(" ...  {} more", keys.len() - WINDOW));
    }
    let by_right = keys.len() - by_left;
    lines.push(format!("Presses in all: {by_left} left, {by_right} right."));
    lines
}

fn steps(from: char, to: char) -> usize {
    let [from, to] = [from, to].map(|key| KEYPAD.find(key).unwrap_or_default());
    (from / 3).abs_diff(to / 3) + (from % 3).abs_diff(to % 3)
}
