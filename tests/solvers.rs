//! Holds the bundled solvers to each other. They are compiled in here as modules,
//! so a failure points at a solver and never at the judge.

#[path = "../solutions/keypad-press/bfs.rs"]
mod bfs;
#[path = "../solutions/number-typing/brute_force.rs"]
mod brute_force;
#[path = "../solutions/number-typing/dijkstra.rs"]
mod dijkstra;
#[path = "../solutions/number-typing/greedy.rs"]
mod greedy;
#[path = "../solutions/number-typing/last_key.rs"]
mod last_key;
#[path = "../solutions/keypad-press/manhattan.rs"]
mod manhattan;
#[path = "../solutions/number-typing/memoized.rs"]
mod memoized;
#[path = "../solutions/number-typing/rolling_array.rs"]
mod rolling_array;

use std::path::Path;
use std::{env, fs, panic, thread};

use fastrand::Rng;

type TypingSolver = fn(&str) -> i32;

/// The number-typing solvers that are both right and fast.
const TYPING_SOLVERS: [(&str, TypingSolver); 4] = [
    ("dijkstra", dijkstra::solution),
    ("last_key", last_key::solution),
    ("memoized", memoized::solution),
    ("rolling_array", rolling_array::solution),
];

/// The longest input that the brute force is asked to solve.
const BRUTE_FORCE_DIGITS: usize = 14;

#[track_caller]
fn assert_least_cost(numbers: &str, expected: i32) {
    for (name, solve) in TYPING_SOLVERS {
        let len = numbers.len();
        let cost = solve(numbers);
        assert_eq!(cost, expected, "{name} on {numbers:.200} ({len} digits)");
    }
}

#[track_caller]
fn assert_thumbs(numbers: &[i32], hand: &str, expected: &str) {
    let by_search = bfs::solution(numbers, hand);
    assert_eq!(by_search, expected, "bfs on {numbers:?}, {hand}");
    let by_formula = manhattan::solution(numbers, hand);
    assert_eq!(by_formula, expected, "manhattan on {numbers:?}, {hand}");
}

/// Every string of 1 to `max_len` digits, shortest first and then in order.
fn all_inputs(max_len: u32) -> impl Iterator<Item = String> {
    (1..=max_len).flat_map(|len| {
        let width = len as usize;
        (0..10_u32.pow(len)).map(move |number| format!("{number:0width$}"))
    })
}

/// Draws from a random few of the keys, since uniform digits seldom repeat or
/// land under a thumb.
fn random_keys(rng: &mut Rng, len: usize) -> Vec<u8> {
    let mut keys: Vec<u8> = (0..10).collect();
    rng.shuffle(&mut keys);
    let in_use = rng.usize(2..=10);
    (0..len).map(|_| keys[rng.usize(..in_use)]).collect()
}

fn random_digits(rng: &mut Rng, len: usize) -> String {
    let keys = random_keys(rng, len);
    keys.iter().map(|key| char::from(b'0' + key)).collect()
}

/// Gives `test` the stack that the judge would, which `memoized` needs.
fn with_large_stack(test: impl FnOnce() + Send + 'static) {
    let thread = thread::Builder::new().stack_size(512 << 20).spawn(test);
    if let Err(failure) = thread.expect("a thread should start").join() {
        panic::resume_unwind(failure);
    }
}

#[test]
fn typing_solvers_answer_the_examples() {
    for (numbers, expected) in [("1756", 10), ("5123", 8)] {
        assert_least_cost(numbers, expected);
        assert_eq!(brute_force::solution(numbers), expected);
    }
}

#[test]
fn typing_solvers_match_the_brute_force_on_every_input_up_to_three_digits() {
    for numbers in all_inputs(3) {
        assert_least_cost(&numbers, brute_force::solution(&numbers));
    }
}

#[test]
fn typing_solvers_match_the_brute_force_on_short_random_inputs() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let len = rng.usize(4..=BRUTE_FORCE_DIGITS);
        let numbers = random_digits(&mut rng, len);
        assert_least_cost(&numbers, brute_force::solution(&numbers));
    }
}

#[test]
fn typing_solvers_agree_on_long_random_inputs() {
    with_large_stack(|| {
        let mut rng = Rng::with_seed(2);
        for _ in 0..20 {
            let len = rng.usize(100..=1000);
            let numbers = random_digits(&mut rng, len);
            assert_least_cost(&numbers, last_key::solution(&numbers));
        }
    });
}

#[test]
fn typing_solvers_agree_at_the_maximum_length() {
    with_large_stack(|| {
        // The corners make for a large total, and reach few enough states to
        // stay quick in a debug build.
        let mut rng = Rng::with_seed(3);
        let corner = |_| ['1', '3', '7', '9'][rng.usize(..4)];
        let numbers: String = (0..100_000).map(corner).collect();
        assert_least_cost(&numbers, last_key::solution(&numbers));
    });
}

#[test]
fn greedy_is_never_below_the_optimum() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let len = rng.usize(1..=100);
        let numbers = random_digits(&mut rng, len);
        let optimum = last_key::solution(&numbers);
        assert!(greedy::solution(&numbers) >= optimum, "on {numbers}");
    }
}

#[test]
fn greedy_first_goes_wrong_on_01() {
    let wrong = |numbers: &String| greedy::solution(numbers) != brute_force::solution(numbers);
    assert_eq!(all_inputs(2).find(wrong).as_deref(), Some("01"));
    assert_eq!(greedy::solution("01"), 10);
    assert_eq!(brute_force::solution("01"), 7);
}

#[test]
fn keypad_solvers_answer_the_examples() {
    assert_thumbs(&[1, 3, 4, 5, 8, 2, 1, 4, 5, 9, 5], "right", "LRLLLRLLRRL");
    assert_thumbs(&[7, 0, 8, 2, 8, 3, 1, 5, 7, 6, 2], "left", "LRLLRRLLLRR");
    assert_thumbs(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 0], "right", "LLRLLRLLRL");
}

#[test]
fn keypad_solvers_give_a_tie_to_the_hand() {
    for digit in [2, 5, 8, 0] {
        assert_thumbs(&[digit], "left", "L");
        assert_thumbs(&[digit], "right", "R");
    }
}

#[test]
fn keypad_solvers_agree_on_random_inputs() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..100 {
        let len = rng.usize(1..=1000);
        let keys = random_keys(&mut rng, len);
        let numbers: Vec<i32> = keys.into_iter().map(i32::from).collect();
        for hand in ["left", "right"] {
            assert_thumbs(&numbers, hand, &manhattan::solution(&numbers, hand));
        }
    }
}

/// The rows of a tab-separated file, which must start with `header`.
fn read_table(path: &Path, header: [&str; 3]) -> Vec<[String; 3]> {
    let name = path.display();
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{name}: {error}"));
    let mut rows = text.lines().map(|line| {
        let fields: Vec<String> = line.split('\t').map(str::to_owned).collect();
        <[String; 3]>::try_from(fields).unwrap_or_else(|_| panic!("{name}: bad row {line:?}"))
    });
    assert_eq!(rows.next(), Some(header.map(str::to_owned)), "in {name}");
    let rows: Vec<_> = rows.collect();
    assert!(!rows.is_empty(), "{name} has no answers");
    rows
}

#[test]
#[ignore = "needs THUMBWAR_ANSWERS"]
fn solvers_match_the_independent_answers() {
    let folder = env::var_os("THUMBWAR_ANSWERS")
        .expect("THUMBWAR_ANSWERS should name a folder with one TSV file per problem");
    let number = |text: &str| text.parse::<i32>().expect("a field should be a number");

    with_large_stack(move || {
        let path = Path::new(&folder).join("number-typing.tsv");
        for [numbers, minimum, by_greedy] in read_table(&path, ["numbers", "minimum", "greedy"]) {
            let (minimum, by_greedy) = (number(&minimum), number(&by_greedy));
            assert_least_cost(&numbers, minimum);
            assert_eq!(greedy::solution(&numbers), by_greedy, "greedy on {numbers}");
            if numbers.len() <= BRUTE_FORCE_DIGITS {
                let cost = brute_force::solution(&numbers);
                assert_eq!(cost, minimum, "brute_force on {numbers}");
            }
        }

        let path = Path::new(&folder).join("keypad-press.tsv");
        for [numbers, hand, thumbs] in read_table(&path, ["numbers", "hand", "thumbs"]) {
            let numbers: Vec<i32> = numbers.split(' ').map(number).collect();
            assert_thumbs(&numbers, &hand, &thumbs);
        }
    });
}
