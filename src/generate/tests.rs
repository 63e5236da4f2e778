use super::*;
use crate::value::{Bound, CharSet, Declaration, Input, Span, Spelling, Type, Value, literal};
use fastrand::Rng;

fn between(min: i128, max: i128) -> Option<Span> {
    Some(Span { min: Bound::Int(min), max: Bound::Int(max) })
}

fn named(index: usize, offset: i128) -> Option<Span> {
    Some(Span { min: Bound::Input { index, offset }, max: Bound::Input { index, offset } })
}

fn input(ty: &str, lens: [Option<Span>; 2], range: Option<Span>) -> Input {
    let plain = Input::new("x", Type::declared(ty).unwrap());
    Input { lens: [lens[0], lens[1], None], range, ..plain }
}

fn int(min: i128, max: i128) -> Input {
    input("int", [None; 2], between(min, max))
}

fn digits() -> Declaration {
    let text = input("string", [between(1, 100_000), None], None);
    Declaration { inputs: vec![Input { chars: CharSet::parse("0-9").ok(), ..text }] }
}

fn grid(side: i128) -> Declaration {
    let cells = input("int[][]", [named(0, 0), named(1, 0)], between(0, 99));
    Declaration { inputs: vec![int(1, side), Input { same_line: true, ..int(1, side) }, cells] }
}

fn permutation() -> Declaration {
    let range = Some(Span { min: Bound::Int(1), max: Bound::Input { index: 0, offset: 0 } });
    let items = Input { distinct: true, ..input("int[]", [named(0, 0), None], range) };
    Declaration { inputs: vec![int(1, 1000), items] }
}

/// Any mixture of the keys. Some can hardly be satisfied, or not at all.
fn any_declaration(rng: &mut Rng) -> Declaration {
    let mut inputs: Vec<Input> = Vec::new();
    for _ in 0..rng.usize(1..=4) {
        let leaf = ["int", "int", "int", "string", "float", "bool"][rng.usize(..6)];
        let depth = rng.usize(..5).saturating_sub(2);
        let ty = Type::declared(&format!("{leaf}{}", "[]".repeat(depth))).unwrap();
        let mut next = Input::new("x", ty);
        let is_small = |each: &Input| match each.range.map(|span| span.max) {
            _ if tree::levels(each) > 0 => true,
            Some(Bound::Int(max)) => each.ty == Type::INT && max < 50,
            _ => false,
        };
        let sources: Vec<usize> = (0..inputs.len()).filter(|&at| is_small(&inputs[at])).collect();
        let span = |rng: &mut Rng, min: i128, width: i128| match (rng.u8(..6), rng.choice(&sources))
        {
            (0, _) => None,
            (1, Some(&index)) => named(index, rng.i128(-1..=1)),
            (2, Some(&index)) => {
                Some(Span { min: Bound::Int(min), max: Bound::Input { index, offset: 0 } })
            }
            _ => between(min, min + rng.i128(0..=width)),
        };
        if leaf == "string" && rng.u8(..4) == 0 {
            next.one_of = vec![Value::Str("up".into()), Value::Str("a b".into())];
        } else if leaf == "string" {
            next.chars = CharSet::parse(["0-9", "ab", "가-힣", "[]\" ", ""][rng.usize(..5)]).ok();
        } else if leaf == "int" && rng.u8(..8) == 0 {
            next.one_of = [7, -2, 3].map(Value::Int).into();
        } else if leaf != "bool" {
            let (min, width) =
                [(0, 9), (1, 30), (-5, 20), (i64::MIN.into(), u64::MAX.into())][rng.usize(..4)];
            next.range = span(rng, min, width);
        }
        let levels = tree::levels(&next);
        for level in 0..levels {
            let min = rng.i128(0..=2);
            next.lens[level] = span(rng, min, 8);
        }
        next.distinct = levels > 0 && rng.u8(..5) == 0;
        next.sorted = levels > 0 && rng.u8(..5) == 0;
        next.same_len = levels > 1 && rng.u8(..3) == 0;
        next.per_line = next.ty.depth() == 1 && rng.u8(..3) == 0;
        next.same_line =
            levels == 0 && inputs.last().is_some_and(|last| last.ty.depth() == 0) && rng.bool();
        inputs.push(next);
    }
    Declaration { inputs }
}

#[track_caller]
fn assert_valid(declaration: &Declaration, values: &[Value]) {
    // Reading checks every bound.
    for spelling in [Spelling::Plain, Spelling::Literal] {
        let text = declaration.spell(values, spelling);
        assert_eq!(declaration.read(&text).as_deref(), Ok(values), "{text:?}\n{declaration:#?}");
    }
}

fn shrunk(
    declaration: &Declaration,
    start: Vec<Value>,
    fails: impl Fn(&[Value]) -> bool,
) -> String {
    assert!(fails(&start));
    let step = |values: &Vec<Value>| {
        simpler(declaration, values, 0).map(|(_, next)| next).find(|next| fails(next))
    };
    Value::List(std::iter::successors(Some(start), step).last().unwrap()).to_string()
}

fn numbers(value: &Value) -> Vec<i128> {
    match value {
        Value::List(items) => items.iter().flat_map(numbers).collect(),
        Value::Int(number) => vec![*number],
        _ => Vec::new(),
    }
}

#[test]
fn generated_inputs_satisfy_their_declaration() {
    let (mut rng, mut made) = (Rng::with_seed(1), 0);
    for seed in 0..400 {
        let declaration = any_declaration(&mut rng);
        let size = rng.usize(..12);
        let smallest: Vec<_> = Smallest::new(&declaration).take(4).collect();
        let others = [
            random(&declaration, seed, size),
            varied(&declaration, seed, size),
            edge(&declaration, seed, size, seed as usize),
        ];
        assert_eq!(others[1], varied(&declaration, seed, size));
        made += others.iter().flatten().count();
        for values in others.into_iter().flatten().chain(smallest) {
            assert_valid(&declaration, &values);
            let (filled, _) = assume(&declaration, std::slice::from_ref(&values));
            random(&filled, seed, 3).inspect(|values| assert_valid(&declaration, values));
        }
    }
    assert!(made > 900, "only {made} of 1,200 were made");
}

#[test]
fn shrunk_inputs_satisfy_their_declaration_and_shrinking_ends() {
    let (mut rng, mut steps) = (Rng::with_seed(2), 0);
    for seed in 0..300 {
        let declaration = any_declaration(&mut rng);
        let mut current = varied(&declaration, seed, 5);
        while let Some(values) = current {
            let candidates: Vec<_> = simpler(&declaration, &values, 0).take(6).collect();
            candidates.iter().for_each(|(_, candidate)| assert_valid(&declaration, candidate));
            simpler(&declaration, &values, rng.usize(..200))
                .take(3)
                .for_each(|(_, candidate)| assert_valid(&declaration, &candidate));
            current = rng.choice(candidates).map(|(_, candidate)| candidate);
            steps += 1;
        }
    }
    assert!(steps > 1000, "only {steps} steps were taken");
}

#[test]
fn shorter_inputs_come_first() {
    let declaration = digits();
    let texts: Vec<_> =
        Smallest::new(&declaration).map(|values| values[0].to_string()).take(111).collect();
    assert_eq!(
        [0, 9, 10, 11, 109, 110].map(|at| texts[at].trim_matches('"')),
        ["0", "9", "00", "01", "99", "000"]
    );
}

#[test]
fn a_small_space_is_covered_exactly_once() {
    let mut declaration = permutation();
    declaration.inputs[0] = int(1, 4);
    let mut all = Smallest::new(&declaration);
    assert_eq!(all.by_ref().count(), 1 + 2 + 6 + 24);
    assert!(all.is_complete());

    let signed = Declaration { inputs: vec![int(-2, 20)] };
    let order: Vec<_> = Smallest::new(&signed).flat_map(|values| numbers(&values[0])).collect();
    assert_eq!((&order[..7], order.len()), (&[0, 1, -1, 2, -2, 3, 4][..], 23));
}

#[test]
fn the_size_is_the_length_or_else_the_number() {
    let length = |declaration, size, at: usize| random(&declaration, 1, size).unwrap()[at].length();
    assert_eq!(length(digits(), 777, 0), Some(777));
    assert_eq!(length(digits(), 1 << 40, 0), Some(100_000));
    assert_eq!(length(permutation(), 1000, 1), Some(1000));
    assert_eq!(length(grid(50), 20, 2), Some(20));
    let lone = Declaration { inputs: vec![int(1, 9), int(1, 1 << 60)] };
    assert_eq!(random(&lone, 1, 12345).unwrap()[1], Value::Int(12345));
    assert_eq!([digits(), grid(50), lone].map(|each| max_size(&each)), [100_000, 50, 1 << 60]);
}

#[test]
fn limits_that_multiply_beyond_memory_are_not_all_reached_at_once() {
    assert_eq!(sizes::count_for(&grid(100_000), 1, 100_000), 40);
    let mut square = grid(100_000);
    square.inputs[2].lens[1] = named(0, 0);
    assert_eq!(max_size(&square), 2000);
    let huge = input("int[]", [between(1 << 40, 1 << 40), None], None);
    assert_eq!(random(&Declaration { inputs: vec![huge] }, 1, 5), None);
}

#[test]
fn edges_reach_both_ends_of_a_range() {
    let declaration = Declaration { inputs: vec![input("int[]", [None; 2], between(-7, 1 << 40))] };
    let at = |kind| numbers(&edge(&declaration, 1, 2, kind).unwrap()[0]);
    assert_eq!([at(0), at(1), at(3)], [[-7, -7], [1 << 40, 1 << 40], [1 << 40, -7]]);
}

#[test]
fn a_grid_shrinks_with_its_dimensions() {
    let start = random(&grid(30), 1, 30).unwrap();
    let fails = |values: &[Value]| numbers(&values[2]).iter().any(|&cell| cell >= 73);
    assert_eq!(shrunk(&grid(30), start, fails), "[1, 1, [[73]]]");
}

#[test]
fn a_permutation_shrinks_to_a_permutation() {
    let start = random(&permutation(), 1, 200).unwrap();
    let fails =
        |values: &[Value]| numbers(&values[1]).windows(3).any(|w| w[0] > w[1] && w[1] > w[2]);
    assert_eq!(shrunk(&permutation(), start, fails), "[3, [3, 2, 1]]");
}

#[test]
fn lists_of_one_length_lose_the_same_items() {
    let first = input("int[]", [None; 2], between(0, 9));
    let declaration =
        Declaration { inputs: vec![first, input("int[]", [named(0, 0), None], between(0, 9))] };
    let fails = |values: &[Value]| {
        numbers(&values[0]).into_iter().zip(numbers(&values[1])).any(|pair| pair == (4, 7))
    };
    assert_eq!(shrunk(&declaration, random(&declaration, 1, 900).unwrap(), fails), "[[4], [7]]");
}

#[test]
fn missing_bounds_follow_the_cases() {
    let types = ["string", "int[][]", "string[]"];
    let declaration = Declaration { inputs: types.map(|ty| input(ty, [None; 2], None)).into() };
    let examples = [
        r##"["1756", [[0, 4], [2, 3]], ["..#.", "#..."]]"##,
        r##"["5123", [[1, 9]], ["..", ".#"]]"##,
    ]
    .map(|text| match literal::parse(text).unwrap() {
        Value::List(values) => values,
        other => vec![other],
    });
    assert_eq!(
        assume(&declaration, &examples).1,
        [
            r#"x: len = [1, 1000], chars = "0-9""#,
            "x: len = [1, 1000], item_len = 2, range = [0, 9]",
            r##"x: len = [1, 1000], item_len = [1, 10], same_len = true, chars = "#.""##,
        ]
    );
    assert_eq!(assume(&digits(), &[]).1, [""; 0]);
}
