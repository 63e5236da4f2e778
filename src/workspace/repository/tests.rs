use super::*;
use std::fs;
use unicode_normalization::UnicodeNormalization;

fn problem(name: &str, title: &str, url: &str) -> Identity {
    Identity {
        name: name.into(),
        title: Some(title.into()),
        url: Some(url.into()),
        ..Identity::default()
    }
}

static PROBLEMS: std::sync::LazyLock<[Identity; 9]> = std::sync::LazyLock::new(|| {
    [
        problem(
            "keypad-press",
            "키패드 누르기",
            "https://school.programmers.co.kr/learn/courses/30/lessons/67256",
        ),
        problem(
            "map",
            "[1차] 비밀지도",
            "https://programmers.co.kr/learn/courses/30/lessons/17681?language=c",
        ),
        problem(
            "primes-1",
            "소수 찾기",
            "https://programmers.co.kr/learn/courses/30/lessons/12921",
        ),
        problem(
            "primes-2",
            "소수 찾기",
            "https://programmers.co.kr/learn/courses/30/lessons/42839",
        ),
        problem("ladders", "사다리", "https://www.acmicpc.net/problem/2022"),
        problem("plus", "A+B", "https://www.acmicpc.net/problem/1000"),
        problem("minus", "A-B", "https://www.acmicpc.net/problem/1001"),
        problem("frogs", "B. Frogs", "https://codeforces.com/contest/1700/problem/B"),
        problem("target", "사다리 타기", "https://example.org/contest/7/problem/A"),
    ]
});

const LAYOUTS: [(&str, &str); 7] = [
    ("Programmers/[67256] 키패드 누르기/mina/67256.py", "mina.py"),
    ("programmers/level01.키패드_누르기/joon.py", "joon.py"),
    ("mina/programmers/67256/P67256키패드누르기.java", "mina.java"),
    ("joon/week6/Prgms_67256.java", "joon.java"),
    ("2022/12주차/민아/키패드누르기.cpp", "민아.cpp"),
    ("7월/2022-07-25/programmers_키패드누르기_민아.js", "민아.js"),
    (
        "프로그래머스/1/67256.\u{2005}［카카오\u{2005}인턴］\u{2005}키패드\u{2005}누르기/키패드\u{2005}누르기.c",
        "키패드 누르기.c",
    ),
];

fn matched(path: &str, source: &str) -> Option<&'static str> {
    let index =
        matcher::find(&Catalog::new(&*PROBLEMS), "repo", path, &|| source.to_owned(), &Vec::new);
    index.map(|index| PROBLEMS[index].name.as_str())
}

fn tree(files: &[&str]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for file in files.iter().map(|file| root.path().join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    root
}

fn scanned(root: &Path) -> Vec<(Option<usize>, String)> {
    let found = scan(root, &*PROBLEMS, &|path| path.extension().is_some_and(|end| end != "md"));
    found.unwrap().into_iter().map(|found| (found.problem, found.name)).collect()
}

#[test]
fn every_layout_is_found_composed_or_not_and_labelled_by_member() {
    for (path, _) in LAYOUTS {
        for spelling in [path.to_owned(), path.nfd().collect()] {
            assert_eq!(scanned(tree(&[&spelling]).path()), [(Some(0), path.to_owned())]);
        }
    }
    assert_eq!(
        labels(&LAYOUTS.map(|(path, _)| path), &PROBLEMS[0]),
        LAYOUTS.map(|(_, label)| label)
    );
}

#[test]
fn the_best_evidence_wins_and_doubt_matches_nothing() {
    let link =
        |id: u32| format!("// https://programmers.co.kr/learn/courses/30/lessons/{id}?language=go");
    for (path, source, wanted) in [
        ("mina/6725.py", "", None),
        ("mina/672560.py", "", None),
        ("mina/KeypadPress.kt", "", Some("keypad-press")),
        ("키패드누르기민아.py", "", Some("keypad-press")),
        ("mina/비밀지도.py", "", Some("map")),
        ("mina/bitmap.py", "", None),
        ("mina/hash_map.py", "", None),
        ("mina/a.py", &link(67256), Some("keypad-press")),
        ("mina/a.py", "# lessons/67256.", Some("keypad-press")),
        ("mina/a.py", &link(672_561), None),
        ("mina/a.py", "// boj.kr/1000", Some("plus")),
        ("mina/소수 찾기.py", "", None),
        ("mina/소수 찾기.py", &link(42839), Some("primes-2")),
        ("mina/12921 소수 찾기.py", "", Some("primes-1")),
        ("mina/키패드 누르기 2.py", &link(99999), None),
        ("프로그래머스/2/99999.\u{2005}키패드\u{2005}누르기\u{2005}2/a.py", "", None),
        ("백준/키패드누르기.py", "def solution(numbers, hand):", Some("keypad-press")),
        ("백준/67256.py", "print(input())", Some("keypad-press")),
        ("백준/17681.py", "print(input())", None),
        ("백준/Gold/17681.\u{2005}다른\u{2005}문제/a.py", "def solution():", None),
        ("2022/mina/other.py", "", None),
        ("2022-07-25/other.py", "", None),
        ("boj/2022.py", "", Some("ladders")),
        ("mina/사다리_타기.py", "", Some("target")),
        ("BOJ/16928.뱀과 사다리 게임/mina.py", "", None),
        ("BOJ/[16928] 뱀과 사다리 게임/뱀과 사다리 게임.py", "", None),
        ("BOJ/2202.사다리/mina.py", "", Some("ladders")),
        ("BOJ/[1203] 스터디/사다리_mina.py", "", Some("ladders")),
        ("mina/A＋B.py", "", Some("plus")),
        ("mina/A-B.py", "", Some("minus")),
        ("cf/1700/B.cpp", "", Some("frogs")),
        ("x.cpp", "// https://codeforces.com/problemset/problem/1700/B", Some("frogs")),
        ("x.cpp", "// https://example.org/contest/8/problem/A", None),
    ] {
        assert_eq!(matched(path, source), wanted, "{path} with {source:?}");
    }
}

#[test]
fn a_title_is_not_enough_beside_another_problems_number_or_site() {
    let program = "def solution():\n    n = int(input())";
    for (path, source, wanted) in [
        ("BOJ/3061.사다리/mina.py", "", None),
        ("mina/boj/3061/사다리.py", "", None),
        ("week1/3061번 사다리_민아.py", "", None),
        ("week1/사다리_3061.py", "", None),
        ("백준/키패드 누르기.py", program, None),
        ("BOJ/3061.사다리/mina.py", "# https://www.acmicpc.net/problem/2022", Some("ladders")),
        // A day, a year, a range of ids and members' names are no problem's number.
        ("1203_사다리.py", "", Some("ladders")),
        ("2021/키패드 누르기.py", "", Some("keypad-press")),
        ("211203_키패드 누르기.py", "", Some("keypad-press")),
        ("boj/3000/사다리.py", "", Some("ladders")),
        ("boj/ms3061/사다리.py", "", Some("ladders")),
        ("boj/사다리/3061who.py", "", Some("ladders")),
        ("boj/사다리_zero-3061.py", "", Some("ladders")),
        ("3061/사다리.py", "", Some("ladders")),
    ] {
        assert_eq!(matched(path, source), wanted, "{path} with {source:?}");
    }
    let root = tree(&["programmers/사다리.py", "study/사다리.py"]);
    let found = ["programmers", "study"].map(|name| scanned(&root.path().join(name))[0].0);
    assert_eq!(found, [None, Some(4)]);
}

#[test]
fn the_page_beside_a_file_tells_problems_of_one_title_apart() {
    let lesson = "https://programmers.co.kr/learn/courses/30/lessons/42839";
    for (page, wanted) in [
        (format!("# 소수 찾기\n{lesson}"), Some(3)),
        ("# 소수 찾기\nhttps://www.acmicpc.net/problem/1978".into(), None),
    ] {
        let root = tree(&["소수 찾기/joon/a.py", "소수 찾기/mina.py"]);
        fs::write(root.path().join("소수 찾기/README.md"), page).unwrap();
        assert_eq!(Vec::from_iter(scanned(root.path()).iter().map(|it| it.0)), [wanted; 2]);
    }
    for (title, wanted) in [("사다리", None), ("이번 주에 읽을 것", Some(4))] {
        let root = tree(&["week1/사다리.py"]);
        fs::write(root.path().join("week1/README.md"), format!("# {title}\n{lesson}")).unwrap();
        assert_eq!(scanned(root.path())[0].0, wanted, "{title}");
    }
}

#[test]
fn a_problems_own_folder_decides_and_clutter_is_skipped() {
    let root = tree(&[
        "target/67256.py",
        "target/README.md",
        "target/_draft.py",
        "mina/#1 stray.py",
        "mina/target/67256.rs",
        "mina/target/.rustc_info.json",
        "node_modules/67256.js",
        ".git/67256.py",
        "cases/keypad-press/problem.toml",
        "cases/keypad-press/explain.rs",
    ]);
    assert_eq!(
        scanned(root.path()),
        [(Some(8), "67256.py".into()), (None, "mina/#1 stray.py".into())]
    );
}

#[test]
fn the_root_may_be_one_problems_folder_or_one_file() {
    let root = tree(&["[67256] 키패드/mina.py"]);
    for start in ["[67256] 키패드", "[67256] 키패드/mina.py"] {
        assert_eq!(scanned(&root.path().join(start)), [(Some(0), "mina.py".into())]);
    }
}

#[test]
fn a_word_in_the_roots_name_claims_nothing() {
    let root = tree(&["target-2026/mina.py"]);
    assert_eq!(scanned(&root.path().join("target-2026")), [(None, "mina.py".into())]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_never_upwards() {
    use std::os::unix::fs::symlink;
    let root = tree(&["repo/map/a.py", "shared/b.py", "outside.py"]);
    for (to, link) in [("../../shared", "more"), ("../..", "up"), (".", "here"), ("gone", "c.py")] {
        symlink(to, root.path().join("repo/map").join(link)).unwrap();
    }
    let wanted = ["a.py", "c.py", "more/b.py"].map(|name| (Some(1), name.to_owned()));
    assert_eq!(scanned(&root.path().join("repo")), wanted);
}

#[test]
fn plain_names_stay_and_equal_labels_say_how_they_differ() {
    let plain =
        ["greedy.rs", "accepted/a.cpp", "mina/Solution.java", "keypad_press.py", "week1/1.py"];
    assert_eq!(labels(&plain, &PROBLEMS[0]), plain);
    assert_eq!(
        labels(&["mina/week6/67256.py", "mina/week7/67256.py"], &PROBLEMS[0]),
        ["mina.py (week6)", "mina.py (week7)"]
    );
}

#[test]
fn labels_of_different_paths_always_differ() {
    let parts =
        ["mina", "민아", "week6", "67256", "키패드 누르기", "mina_67256", "mina.py", "İ½", "()"];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut path = || {
            (0..rng.u8(1..4)).map(|_| rng.choice(parts).unwrap()).collect::<Vec<_>>().join("/")
                + ".py"
        };
        let paths: std::collections::BTreeSet<String> = (0..12).map(|_| path()).collect();
        let mut labels =
            labels(&paths.iter().map(String::as_str).collect::<Vec<_>>(), &PROBLEMS[0]);
        labels.sort();
        labels.dedup();
        assert_eq!(labels.len(), paths.len(), "{paths:?}");
    }
}
