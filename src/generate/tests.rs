use super::InputKind::{Edge, Uniform, Varied};
use super::*;
use crate::value::{Declaration, Spelling, Value, literal};
use crate::workspace::declaration_in;
use fastrand::Rng;

/// From the inside of `input = [...]`.
#[track_caller]
fn declared(tables: &str) -> Declaration {
    declaration_in(&format!("input = [{tables}]")).unwrap().unwrap()
}

fn digits() -> Declaration {
    declared(r#"{ type = "string", len = [1, 100_000], chars = "0-9" }"#)
}

fn grid(side: i128, width: &str) -> Declaration {
    declared(&format!(
        r#"{{ name = "n", type = "int", range = [1, {side}] }},
        {{ name = "m", type = "int", range = [1, {side}], same_line = true }},
        {{ type = "int[][]", len = "n", item_len = "{width}", range = [0, 99] }}"#
    ))
}

fn permutation(most: i128) -> Declaration {
    declared(&format!(
        r#"{{ name = "n", type = "int", range = [1, {most}] }},
        {{ type = "int[]", len = "n", range = [1, "n"], distinct = true }}"#
    ))
}

/// One problem of each kind, with a valid input, and invalid ones with what is said of them.
#[derive(serde::Deserialize)]
struct Sample {
    input: String,
    valid: String,
    invalid: Vec<[String; 2]>,
}

fn samples() -> std::collections::BTreeMap<String, Sample> {
    toml::from_str(include_str!("samples.toml")).unwrap()
}

/// Any mixture of the keys that the loader accepts. Some can hardly be satisfied, or not at all.
fn any_declaration(rng: &mut Rng) -> Declaration {
    let types = "int int int int float bool string string int[] int[] int[] float[] string[] int[][] \
        int[][] string[][] row[] row block[]";
    let bounds = r#"3;[0, 4];[1, 9];[2, 30];"a";"a-1";[0, "b"];[1, "a*2"];["index", 9]"#;
    let keys = r#"len = #|len = #|len = #|item_len = #|range = #|range = #|range = [-5, 15]|cells = #|sum = #
        |range = ["-2^63", "2^70"]|chars = "0-9"|chars = "가-힣"|chars = '[]" '|one_of = [7, -2, 3]
        |one_of = ["up", "a b"]|distinct = true|sorted = true|sorted = true, descending = true|same_len = true
        |item_distinct = true|item_sorted = true|leaf_distinct = true|per_line = true|same_line = true
        |permutation = true|from = "a"|multiple_of = 3|count = { 1 = # }|until = "1"|where = "a != b"
        |where = "item > 1"|binary_tree = "any"|binary_tree = "search"|binary_tree = "full"
        |graph = "tree", nodes = [1, "a"]|graph = ["simple", "directed"], nodes = #|graph = "matrix"
        |graph = ["lists", "connected"]|graph = "parents"|pattern = ["{1..12}:{00..59}", "x"]
        |columns = [{ name = "x", range = # }, { range = ["x", 40] }]|distinct_by = "x"|sorted_by = "x"
        |columns = [{ name = "x", range = # }, { type = "int[]", len = "x" }]
        |block = [{ name = "x", range = # }, { type = "string[]", len = "x" }]"#;
    let [types, bounds, keys] = [(types, ' '), (bounds, ';'), (keys, '|')]
        .map(|(all, between)| Vec::from_iter(all.split(between).map(str::trim)));
    let mut tables: Vec<String> = Vec::new();
    let mut declaration = declared(r#"{ type = "bool" }"#);
    for name in &["a", "b", "c"][..rng.usize(1..=3)] {
        tables.push(format!("name = '{name}', type = '{}'", types[rng.usize(..types.len())]));
        for attempt in 0..rng.usize(1..24) {
            let key = keys[rng.usize(..keys.len())].replace('#', bounds[rng.usize(..bounds.len())]);
            let mut tried = tables.clone();
            tried.last_mut().unwrap().extend((attempt > 0).then(|| format!(", {key}")));
            let text = format!("input = [{{ {} }}]", tried.join(" }, { "));
            if let Ok(Some(accepted)) = declaration_in(&text) {
                (tables, declaration) = (tried, accepted);
            }
        }
    }
    declaration
}

#[track_caller]
fn assert_valid(declaration: &Declaration, values: &[Value]) {
    // Reading checks every bound.
    for spelling in [Spelling::Plain, Spelling::Literal] {
        let text = declaration.spell(values, spelling);
        assert_eq!(declaration.read(&text).as_deref(), Ok(values), "{text:?}\n{declaration:?}");
    }
}

fn candidates(
    declaration: &Declaration,
    values: &[Value],
    from: usize,
) -> impl Iterator<Item = Vec<Value>> {
    simpler(declaration, values, from).filter_map(|(_, candidate)| candidate)
}

/// The plain spelling of what a random input that `fails` shrinks to.
fn shrunk(declaration: &Declaration, size: usize, fails: impl Fn(&[Value]) -> bool) -> String {
    let start =
        (1..50).map(|seed| make(declaration, seed, size, &Uniform).unwrap()).find(|it| fails(it));
    let step = |values: &Vec<Value>| candidates(declaration, values, 0).find(|next| fails(next));
    declaration.spell(&std::iter::successors(start, step).last().unwrap(), Spelling::Plain)
}

fn sample(name: &str) -> Declaration {
    declared(&samples()[name].input)
}

fn numbers(value: &Value) -> Vec<i128> {
    value.leaves().into_iter().filter_map(Value::as_int).collect()
}

/// Follows random candidates to the end, and gives the number of steps.
fn shrink_at_random(declaration: &Declaration, start: Option<Vec<Value>>, rng: &mut Rng) -> usize {
    let step = |values: &Vec<Value>| {
        let later = candidates(declaration, values, rng.usize(..100)).take(3);
        let all: Vec<_> = candidates(declaration, values, 0).take(4).chain(later).collect();
        all.iter().for_each(|candidate| assert_valid(declaration, candidate));
        rng.choice(all)
    };
    std::iter::successors(start, step).count()
}

#[test]
fn each_key_accepts_what_it_should_and_names_what_it_does_not() {
    for (name, Sample { input, valid, invalid }) in samples() {
        let declaration = declared(&input);
        let values = declaration.read(&valid).unwrap_or_else(|why| panic!("{name}: {why:?}"));
        assert_eq!(declaration.spell(&values, Spelling::of(&valid)), valid, "{name}");
        for [text, said] in invalid {
            let message = declaration.read(&text).expect_err(&text).message;
            assert!(message.contains(&said), "{name}: {message}");
        }
    }
}

#[test]
fn each_key_is_generated_at_every_size_and_shrunk() {
    let mut rng = Rng::with_seed(3);
    for (name, Sample { input, valid, .. }) in samples() {
        let (declaration, mut texts) = (declared(&input), std::collections::HashSet::new());
        assert_eq!(
            (conflict(&declaration), assume(&declaration, &[]).1),
            (None, Vec::new()),
            "{name}"
        );
        for seed in 0..40 {
            let size = 1 + seed as usize % 10;
            for made in [
                make(&declaration, seed, size, &Varied),
                make(&declaration, seed, size, &Edge(seed as usize)),
            ] {
                let values = made.unwrap_or_else(|why| panic!("{name}: {why}"));
                assert_valid(&declaration, &values);
                let text = declaration.spell(&values, Spelling::of(&valid));
                assert_eq!(Spelling::of(&text), Spelling::of(&valid), "{name}: {text}");
                texts.insert(text);
            }
        }
        assert!(texts.len() > 30, "{name} has only {} inputs", texts.len());
        Smallest::new(&declaration).take(20).for_each(|values| assert_valid(&declaration, &values));
        let large = make(&declaration, 1, 100, &Uniform).unwrap();
        assert!(large.iter().map(Value::cell_count).sum::<usize>() >= 50, "{name}: {large:?}");
        let steps =
            shrink_at_random(&declaration, make(&declaration, 1, 7, &Uniform).ok(), &mut rng);
        assert!(steps > 1, "{name} does not shrink");
    }
}

#[test]
fn generated_inputs_satisfy_their_declaration() {
    let (mut rng, mut made) = (Rng::with_seed(1), 0);
    for seed in 0..150 {
        let (declaration, size) = (any_declaration(&mut rng), rng.usize(1..12));
        let Ok(first) = make(&declaration, seed, size, &Varied) else { continue };
        assert_eq!(Ok(&first), make(&declaration, seed, size, &Varied).as_ref());
        let others = [
            Ok(first),
            make(&declaration, seed, size, &Uniform),
            make(&declaration, seed, size, &Edge(seed as usize)),
        ];
        made += others.iter().flatten().count();
        for values in others.into_iter().flatten().chain(Smallest::new(&declaration).take(3)) {
            assert_valid(&declaration, &values);
            let (filled, _) = assume(&declaration, std::slice::from_ref(&values));
            make(&filled, seed, 3, &Uniform)
                .iter()
                .for_each(|values| assert_valid(&declaration, values));
        }
    }
    assert!(made > 250, "only {made} of 450 were made");
}

#[test]
fn shrunk_inputs_satisfy_their_declaration_and_shrinking_ends() {
    let (mut rng, mut steps) = (Rng::with_seed(2), 0);
    for seed in 0..200 {
        let declaration = any_declaration(&mut rng);
        steps +=
            shrink_at_random(&declaration, make(&declaration, seed, 4, &Varied).ok(), &mut rng);
    }
    assert!(steps > 400, "only {steps} steps were taken");
}

#[test]
fn what_nothing_satisfies_has_its_conflict_named() {
    for (keys, said) in [
        (
            r#"type = "int[]", len = 5, range = [1, 2], distinct = true"#,
            "x needs 5 different items, but only 2 values are allowed",
        ),
        (
            r#"type = "int[]", len = 1_000_000_000"#,
            "x is too large: a generated input may hold at most 16,000,000",
        ),
        (
            r#"type = "int[]", len = 3, range = [1, 2], sum = 7"#,
            "x has a sum of 6, but must have 7",
        ),
        (r#"type = "int", range = [1, 9], multiple_of = 10"#, "x can have no value from 1 to 9"),
        (r#"type = "int", range = [1, 9], where = "x > 9""#, "x breaks `x > 9`"),
        (
            r#"type = "int[][]", len = 4, graph = "simple", nodes = [1, 3]"#,
            "its graph has at most 3 edges",
        ),
        (
            r#"type = "string", len = 2, chars = "SE.", count = { S = 2, E = 1 }"#,
            r#"x has 0 of "E", but must have 1"#,
        ),
    ] {
        let conflict = conflict(&declared(&format!("{{ name = 'x', {keys} }}"))).unwrap();
        assert!(conflict.cause.contains(said), "{conflict}");
    }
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
    let trees = declared(r#"{ type = "int[]", binary_tree = "any", len = [0, 4], range = 0 }"#);
    for (declaration, count) in [(permutation(4), 1 + 2 + 6 + 24), (trees, 1 + 1 + 2 + 5 + 14)] {
        let mut all = Smallest::new(&declaration);
        assert_eq!(all.by_ref().count(), count);
        assert!(all.is_complete());
    }
    let signed = declared(r#"{ type = "int", range = [-2, 20] }"#);
    let order: Vec<_> = Smallest::new(&signed).flat_map(|values| numbers(&values[0])).collect();
    assert_eq!((&order[..7], order.len()), (&[0, 1, -1, 2, -2, 3, 4][..], 23));
}

#[test]
fn the_size_is_the_length_or_else_the_number() {
    let length =
        |declaration, size, at: usize| make(&declaration, 1, size, &Uniform).unwrap()[at].length();
    assert_eq!(length(digits(), 777, 0), Some(777));
    assert_eq!(length(digits(), 1 << 40, 0), Some(100_000));
    assert_eq!(length(permutation(1000), 1000, 1), Some(1000));
    assert_eq!(length(grid(50, "m"), 20, 2), Some(20));
    assert_eq!(length(sample("tree"), 500, 1), Some(499));
    let lone =
        declared(r#"{ type = "int", range = [1, 9] }, { type = "int", range = [1, "2^60"] }"#);
    assert_eq!(make(&lone, 1, 12345, &Uniform).unwrap()[1], Value::Int(12345));
    assert_eq!([digits(), grid(50, "m"), lone].map(|each| max_size(&each)), [100_000, 50, 1 << 60]);
}

#[test]
fn limits_that_multiply_beyond_memory_are_not_all_reached_at_once() {
    assert_eq!(sizes::plans(&grid(100_000, "m"), 100_000)[1].aims, [40]);
    assert_eq!(max_size(&grid(100_000, "n")), 2000);
}

#[test]
fn edges_reach_both_ends_of_a_range() {
    let declaration = declared(r#"{ type = "int[]", range = [-7, "2^40"] }"#);
    let at = |kind| numbers(&make(&declaration, 1, 2, &Edge(kind)).unwrap()[0]);
    assert_eq!([at(0), at(1), at(3)], [[-7, -7], [1 << 40, 1 << 40], [1 << 40, -7]]);
}

#[test]
fn a_number_that_only_caps_a_short_list_gets_large() {
    let declaration = declared(
        r#"{ name = "h", type = "int", range = [2, "10^9"] },
        { type = "int[]", len = [1, "min(h-1, 1000)"], range = [1, "h-1"], distinct = true }"#,
    );
    let sides =
        (0..40).filter_map(|seed| make(&declaration, seed, 5, &Varied).unwrap()[0].as_int());
    let (least, most) = sides.fold((i128::MAX, 0), |(least, most), h| (h.min(least), h.max(most)));
    assert!(least < 10 && most > 100_000_000, "{least} to {most}");
}

#[test]
fn every_example_in_the_manual_loads_and_can_be_met() {
    let manual = include_str!("../../docs/inputs.md").replace("\r\n", "\n");
    let tables = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    let tables: Vec<&str> = tables.collect();
    for text in &tables {
        let declaration = declaration_in(text).unwrap_or_else(|why| panic!("{text}{why}")).unwrap();
        assert_valid(&declaration, &make(&declaration, 1, 5, &Uniform).unwrap());
    }
    assert!(tables.len() >= 7);

    // The keys in the first column of its tables, each on an input of some type.
    let cells = manual.lines().filter_map(|line| line.strip_prefix("| `")?.split(" |").next());
    let keys: Vec<&str> = cells.flat_map(|cell| cell.split('`').step_by(2)).collect();
    let is_key =
        |it: &&&str| it.contains(" = ") && !it.starts_with("type") && !it.starts_with("name");
    let others = r#"{ name = "ids", type = "int[]", len = 3 }, { name = "s", type = "int" }, { name = "e", type = "int" }"#;
    for key in keys.iter().filter(is_key) {
        let sorted = if key.starts_with("descending") { "sorted = true," } else { "" };
        let loads = |ty: &str| {
            declaration_in(&format!("input = [{others}, {{ type = '{ty}', {sorted} {key} }}]"))
                .is_ok()
        };
        assert!(["int[]", "string[][]"].into_iter().any(loads), "{key}");
    }
    assert!(keys.iter().filter(is_key).count() > 20);
}

/// The most edges at one node.
fn widest(edges: &Value) -> usize {
    let ends = numbers(edges);
    ends.iter().map(|node| ends.iter().filter(|end| *end == node).count()).max().unwrap_or(0)
}

#[test]
fn trees_include_paths_and_stars() {
    let declaration = sample("tree");
    let all = (0..60).map(|seed| make(&declaration, seed, 20, &Varied).unwrap().remove(1));
    let widths: Vec<usize> =
        all.filter(|it| it.length() == Some(19)).map(|it| widest(&it)).collect();
    assert!(widths.contains(&2) && widths.contains(&19), "{widths:?}");
}

#[test]
fn a_grid_shrinks_with_its_dimensions() {
    let fails = |values: &[Value]| numbers(&values[2]).iter().any(|&cell| cell >= 73);
    assert_eq!(shrunk(&grid(30, "m"), 30, fails), "1 1\n73\n");
}

#[test]
fn a_permutation_shrinks_to_a_permutation() {
    let fails =
        |values: &[Value]| numbers(&values[1]).windows(3).any(|w| w[0] > w[1] && w[1] > w[2]);
    assert_eq!(shrunk(&permutation(1000), 200, fails), "3\n3 2 1\n");
}

#[test]
fn lists_of_one_length_lose_the_same_items() {
    let declaration = declared(
        r#"{ name = "a", type = "int[]", range = [0, 9] }, { type = "int[]", len = "a", range = [0, 9] }"#,
    );
    let fails = |values: &[Value]| {
        numbers(&values[0]).into_iter().zip(numbers(&values[1])).any(|pair| pair == (4, 7))
    };
    assert_eq!(shrunk(&declaration, 900, fails), "4\n7\n");
}

#[test]
fn structures_shrink_to_the_least_that_fails() {
    let star = shrunk(&sample("tree"), 60, |values| widest(&values[1]) >= 3);
    assert!(star.starts_with("4\n"), "{star}");
    let has = |name, at: usize, part: &str| {
        shrunk(&sample(name), 30, |values| values[at].to_string().contains(part))
    };
    assert_eq!(has("calls", 0, "top"), "[\"Stack\", \"push\", \"top\"]\n[[1], [0], []]\n");
    assert_eq!(has("pattern", 0, "OUT"), "00:00 a OUT\n");
    assert_eq!(has("from", 1, " ").len(), "a b\na b\n".len());
    assert_eq!(has("search_tree", 0, "null").matches(',').count(), 2);
    let blocks = shrunk(&sample("blocks"), 30, |values| numbers(&values[1]).contains(&77));
    assert_eq!(blocks, "1\n1 0\n77\n");
}

#[test]
fn missing_bounds_follow_the_cases() {
    let declaration = declared(
        r#"{ name = "x", type = "string" }, { name = "y", type = "int[][]" }, { name = "z", type = "string[]" }"#,
    );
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
            "y: len = [1, 1000], item_len = 2, range = [0, 9]",
            r##"z: len = [1, 1000], item_len = [1, 10], same_len = true, chars = "#.""##,
        ]
    );
    assert_eq!(assume(&digits(), &[]).1, [""; 0]);
}

#[test]
fn formats_and_equal_lengths_follow_the_cases() {
    let declaration =
        declared(r#"{ name = "at", type = "string[]" }, { name = "ok", type = "bool[]" }"#);
    let examples = [r#"[["9:30"], [true]]"#, r#"[["8:00", "9:30"], [true, false]]"#]
        .map(|text| literal::parse(text).unwrap().as_list().to_vec());
    let (filled, notes) = assume(&declaration, &examples);
    assert_eq!(
        notes,
        ["at: one_of the strings in the cases, len = [1, 1000]", r#"ok: len = "len(at)""#]
    );
    assert!(conflict(&filled).is_none());
    assert!(filled.read("[\"8:00\"]\n[false]\n").is_ok());
    assert!(filled.read("[\"0:8\"]\n[false]\n").is_err());
    assert!(filled.read("[\"8:00\"]\n[false, true]\n").is_err());
}
