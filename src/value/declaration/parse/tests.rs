use super::*;
use crate::value::declaration::Env;
use crate::value::literal;

const SPELLINGS: [&str; 5] = ["n", "grid", "낱말", "input 4", "max"];

fn with_names<T>(run: impl FnOnce(&[(&str, Name)], Env) -> T) -> T {
    let values = literal::parse(r#"[5, [[1, 2, 3], [4, 5, -6]], "0abc", 7, 9]"#).unwrap();
    let name = |(index, spelling)| (spelling, Name { up: 0, index });
    let names: Vec<_> = SPELLINGS.into_iter().enumerate().map(name).collect();
    run(&names, Env::of(values.as_list(), Some(2)))
}

#[test]
fn bounds_come_to_what_they_say() {
    for (written, expected) in [
        ("n*(n-1)/2", Some(10)),
        ("-2^31", Some(-(1 << 31))),
        ("2^3^2 - 1_000 + 1e3", Some(512)),
        ("10^99", Some(i128::MAX)),
        ("-7/2 + -7%2", Some(-3)),
        ("grid + len(grid[0]) + 낱말", Some(9)),
        ("sum(grid) * cells(grid) + min(grid) + abs(grid[-1][-1])", Some(54)),
        ("max(max, input4) + input 4 + index", Some(18)),
        ("n/0", None),
        ("grid[2]", None),
    ] {
        let value = with_names(|names, env| Expr::parse_bound(written, names).unwrap().whole(env));
        assert_eq!(value, expected, "{written}");
    }
}

#[test]
fn conditions_chain_and_join() {
    for (written, expected) in [
        ("1 <= n < 6", true),
        ("1 ≤ n < 5", false),
        ("n > 9 or n % 2 == 1 and grid = 2", true),
        (r#"len(낱말) == 1 or 낱말[0] != "0""#, false),
        ("grid[0] != grid[1]", true),
        ("grid[9] > 0", true),
    ] {
        let holds =
            with_names(|names, env| Expr::parse_condition(written, names).unwrap().holds(env));
        assert_eq!(holds, expected, "{written}");
    }
}

#[test]
fn a_fault_is_named() {
    let cause =
        |written| with_names(|names, _| Expr::parse_bound(written, names).unwrap_err().cause);
    assert_eq!(cause("n*(n-1"), "`)` is missing at the end");
    assert_eq!(cause("n n"), "an operator is missing before `n`");
    assert_eq!(cause("nn+1"), "`nn` names no int, string or list here");
    assert_eq!(cause("n < 3"), "`n < 3` is not a number");
}

#[test]
fn no_text_makes_it_panic_and_binding_changes_no_value() {
    let tokens = "( ) ( ) [ ] + - * / % ^ , < <= == != and or len( sum( min( abs( n n grid 낱말 0 1 \
        2 1e38 0.5 1e-9 170141183460469231731687303715884105727 \" 'a' index item true ≤ . é";
    let (tokens, mut rng) = (Vec::from_iter(tokens.split(' ')), fastrand::Rng::with_seed(1));
    let mut parsed = 0;
    for _ in 0..20_000 {
        let parts: Vec<_> =
            (0..rng.usize(..9)).map(|_| tokens[rng.usize(..tokens.len())]).collect();
        let written = parts.join(["", " "][rng.usize(..2)]);
        with_names(|names, env| {
            let either = Expr::parse_bound(&written, names);
            let Ok(expr) = either.or_else(|_| Expr::parse_condition(&written, names)) else {
                return;
            };
            let mut bound = expr.clone();
            bound.bind(0, env.values);
            let bare = Env::at(env.place);
            assert_eq!(
                (bound.whole(bare), bound.holds(bare)),
                (expr.whole(env), expr.holds(env)),
                "{written}"
            );
            parsed += 1;
        });
    }
    assert!(parsed > 500, "only {parsed} were expressions");
    for written in ["(".repeat(300), "-".repeat(300), "(".repeat(100_000)] {
        assert!(Expr::parse_bound(&written, &[]).is_err());
    }
}
