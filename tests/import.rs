//! `import` from pages, tables, test data and cph files.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Output, Workspace, assert_verdict};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::PathBuf;
use zip::write::SimpleFileOptions;

const TABLE: &str = "n\tword\tresult\n2\t\"ab\"\t\"abab\"\n0\t\"c\"\t\"\"\n";
const REPEAT: &str = "fn solution(n: i32, word: String) -> String { word.repeat(n as usize) }";

fn page(title: &str, id: u32, header: &str, row: &str) -> String {
    let cells = |row: &str| format!("<tr><td>{}</td></tr>", row.replace('|', "</td>\n<td>"));
    format!(
        "# [level 1] {title} - {id} \n\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/{id}) \n\n\
         <p>The statement.</p>\n<h5>입출력 예</h5>\n<table>{}{}</table>",
        cells(header),
        cells(row)
    )
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn patched(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(from.len()).position(|window| window == from) {
        bytes[at..at + from.len()].copy_from_slice(to);
    }
    bytes
}

/// Every file and folder in the workspace, hidden ones too.
fn snapshot(workspace: &Workspace) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = walkdir::WalkDir::new(workspace.path(""))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

/// Imports twice, and checks that the second time changes nothing.
#[track_caller]
fn import(workspace: &Workspace, args: &[&str]) -> Output {
    let args = [&["import"], args].concat();
    let first = workspace.run(&args);
    first.exits(0);
    let before = snapshot(workspace);
    workspace.run(&args).exits(0).says(Stdout, "unchanged");
    assert_eq!(snapshot(workspace), before);
    first
}

#[track_caller]
fn refused(workspace: &Workspace, args: &[&str], why: &str) {
    let before = snapshot(workspace);
    workspace.run(&[&["import"], args].concat()).exits(2).says(Stderr, why);
    assert_eq!(snapshot(workspace), before);
}

#[test]
fn a_baekjoonhub_repository_is_imported_and_then_judged_unedited() {
    let repeat = "repo/프로그래머스/1/900001.\u{2005}［1차］\u{2005}되풀이";
    let twin = "repo/프로그래머스/lv2/900002.\u{2005}［1차］\u{2005}되풀이";
    let workspace = Workspace::with(&[
        ("repo/README.md", "# Our study\n"),
        (
            &format!("{repeat}/README.md"),
            &page("[1차] 되풀이", 900_001, "n|word|result", "2|\"ab\"|\"abab\""),
        ),
        (&format!("{repeat}/［1차］\u{2005}되풀이.rs"), REPEAT),
        (
            &format!("{twin}/README.md"),
            &page("[1차] 되풀이", 900_002, "n|word|return", "2|\"ab\"|\"aabb\""),
        ),
        (&format!("{twin}/되풀이.rs"), REPEAT),
        (
            "repo/백준/Bronze/1000.\u{2005}A＋B/README.md",
            "# [Bronze V] A+B - 1000\n\n[문제 링크](https://www.acmicpc.net/problem/1000)\n",
        ),
    ]);
    import(&workspace, &["repo"])
        .says(Stderr, "백준/Bronze/1000. A＋B/README.md")
        .says(Stderr, "no examples for Baekjoon")
        .says(Stdout, "thumbwar judge cases --solutions repo");
    assert_eq!(workspace.read("cases/1차-되풀이/example-1.in"), "2\n\"ab\"\n");
    let config: toml::Table = workspace.read("cases/1차-되풀이/problem.toml").parse().unwrap();
    let wanted = r#"title = "[1차] 되풀이"
        url = "https://school.programmers.co.kr/learn/courses/30/lessons/900001"
        returns = "string"
        guessed_types = true
        input = [{ name = "n", type = "int" }, { name = "word", type = "string" }]"#;
    assert_eq!(config, wanted.parse().unwrap());

    let report = workspace.judge(&["cases", "--solutions", "repo"]);
    for (index, (name, verdict)) in
        [("1차-되풀이", "AC"), ("1차-되풀이-900002", "WA")].into_iter().enumerate()
    {
        let problem = &report["problems"][index];
        assert_eq!(problem["name"], name);
        assert_eq!(problem["solutions"].as_array().unwrap().len(), 1);
        assert_eq!(problem["solutions"][0]["verdict"], verdict);
    }
}

#[test]
fn a_table_comes_from_stdin_or_a_file_however_it_was_saved() {
    let workspace = Workspace::with(&[("solutions/repeat/a.rs", REPEAT)]);
    let utf16 = format!("\u{feff}{}", TABLE.replace('\n', "\r\n"));
    workspace
        .write("Repeat.txt", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    import(&workspace, &["Repeat.txt"]);
    assert_verdict(&workspace.judge(&[]), "a.rs", "AC");

    workspace.write("more", "n\tword\tresult\n2\t\"ab\"\t\"abab\"\n1\t\"z\"\t\"z\"\n");
    let mut command = workspace.command(&["import", "-", "--into", "cases/repeat"]);
    Output::of(command.stdin(File::open(workspace.path("more")).unwrap()))
        .exits(0)
        .says(Stdout, "1 case added, 1 already");
    assert_eq!(workspace.read("cases/repeat/example-3.out"), "\"z\"\n");
}

#[test]
fn nameless_tables_of_different_problems_stay_apart() {
    let workspace = Workspace::with(&[
        ("a/table.txt", "n\tresult\n2\t4\n"),
        ("b/table.txt", "n\tresult\n2\t8\n"),
    ]);
    import(&workspace, &["a/table.txt", "b/table.txt"]);
    assert_eq!(
        [workspace.read("cases/n/example-1.out"), workspace.read("cases/n-2/example-1.out")],
        ["4\n", "8\n"]
    );
    refused(&workspace, &["a/table.txt", "a/missing.txt"], "a/missing.txt: cannot read it");
}

#[test]
fn a_bad_row_is_named_by_line_and_nothing_is_written() {
    let workspace = Workspace::with(&[
        ("t.txt", "xs\tresult\n[1]\t1\n[1, 2\t3\n"),
        ("u.txt", "n\tresult\n1\t1\n2 2\n"),
    ]);
    refused(&workspace, &["t.txt"], "t.txt:3: example 2: xs: `[1, 2`");
    refused(&workspace, &["u.txt"], "u.txt:3: example 2: the row has 1 cell");
    refused(&workspace, &["t.txt", "--name", "../x"], "plain folder name");
    refused(&workspace, &["t.txt", "--name", "x.bak"], "plain folder name");
}

#[test]
fn a_known_problem_keeps_its_files_and_its_spelling() {
    let config = "url = \"https://programmers.co.kr/learn/courses/30/lessons/900001\"\nreturns = \"string\"\n\
                  [[input]]\ntype = \"int[]\"\nrange = [0, 9]\n";
    let workspace = Workspace::with(&[
        ("cases/mine/problem.toml", config),
        ("cases/mine/example-1.in", "1 2\n"),
        ("cases/mine/example-1.out", "LR\n"),
    ]);
    let with_row = |row| workspace.write("README.md", page("제목", 900_001, "xs|result", row));
    import(with_row("[1, 2]|\"LR\""), &["README.md"]).says(Stdout, "unchanged cases/mine");
    import(with_row("[1, 2]|\"RR\""), &["README.md"])
        .says(Stderr, "another answer; kept cases/mine/example-1.out");
    refused(with_row("[10]|\"R\""), &["README.md"], "does not fit cases/mine");
    import(with_row("[3, 4]|\"RL\""), &["README.md"]);
    let files = ["problem.toml", "example-1.out", "example-2.in", "example-2.out"];
    assert_eq!(
        files.map(|file| workspace.read(&format!("cases/mine/{file}"))),
        [config, "LR\n", "3 4\n", "RL\n"]
    );
}

#[test]
fn test_data_comes_from_a_zip_with_cp949_names_or_from_a_folder() {
    let archive = zip(&[
        ("data\\input\\QQQQ.txt", "1 2\r\n"),
        ("data/output/QQQQ.txt", "3"),
        ("data/lone.in", "5\n"),
        ("data/orphan.out", "5\n"),
        ("__MACOSX/data/._lone.in", "x"),
    ]);
    let workspace = Workspace::with(&[
        ("oj/toads/test/sample-1.in", "1\n"),
        ("oj/toads/test/sample-1.out", "2\n"),
    ]);
    workspace.write("frogs.zip", patched(archive, b"QQQQ", &encoding_rs::EUC_KR.encode("예제").0));
    import(&workspace, &["frogs.zip"])
        .says(Stdout, "2 cases")
        .says(Stderr, "orphan.out")
        .says(Stderr, "--fill");
    assert_eq!(
        [workspace.read("cases/frogs/예제.in"), workspace.read("cases/frogs/예제.out")],
        ["1 2\n", "3\n"]
    );
    import(&workspace, &["oj/toads/test"]);
    assert_eq!(workspace.read("cases/toads/sample-1.out"), "2\n");
}

#[test]
fn a_contests_data_splits_into_problems() {
    let workspace = Workspace::new();
    workspace.write(
        "round.zip",
        zip(&[
            ("r/frog/frog.in.1", "1"),
            ("r/frog/frog.out.1", "2"),
            ("r/toad/I.1", "3"),
            ("r/toad/O.1", "4"),
        ]),
    );
    import(&workspace, &["round.zip", "--into", "whole"]).says(Stderr, "--split");
    import(&workspace, &["round.zip", "--split"]);
    assert_eq!(
        [workspace.read("cases/frog/frog.1.out"), workspace.read("cases/toad/1.out")],
        ["2\n", "4\n"]
    );
}

#[test]
fn a_bad_zip_leaves_nothing_behind() {
    let workspace = Workspace::new();
    let good = [("1.in", "fine"), ("1.out", "fine")];
    let with = |name: &str, content: &str| zip(&[&good[..], &[(name, content)]].concat());
    let stating = |size: u32| {
        let mut bytes = zip(&good);
        let headers: Vec<usize> =
            (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"PK\x01\x02")).collect();
        headers
            .into_iter()
            .for_each(|at| bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes()));
        bytes
    };
    let names: Vec<String> = (0..=100_000).map(|number| number.to_string()).collect();
    for (archive, why) in [
        (with("../2.in", ""), "points outside"),
        (with("a\\..\\..\\2.in", ""), "points outside"),
        (with(workspace.path("2.in").to_str().unwrap(), ""), "points outside"),
        (with("1.ans", "other"), "belong to one case, but differ"),
        (with(&format!("{}.in", "x".repeat(300)), ""), "cannot write it"),
        (patched(with("2.in", "whole"), b"whole", b"wrong"), "cannot unpack it: 2.in"),
        (zip(&good)[..60].to_vec(), "cannot unpack it"),
        (stating(3 << 30), "over 4 GiB"),
        (stating(1), "cannot unpack it"),
        (
            zip(&names.iter().map(|name| (name.as_str(), "")).collect::<Vec<_>>()),
            "over 100,000 entries",
        ),
    ] {
        refused(workspace.write("bad.zip", archive), &["bad.zip"], why);
    }
}

#[test]
fn an_addition_that_fails_midway_is_undone() {
    let workspace = Workspace::with(&[
        ("cases/frogs/old.in", "0"),
        ("cases/frogs/z", "a file where a folder is needed"),
        ("frogs/a/1.in", "1"),
        ("frogs/z/1.in", "2"),
    ]);
    refused(&workspace, &["frogs"], "cannot write it");
    refused(&workspace, &["cases"], "the folder to import into");
}

#[test]
fn cph_files_bring_their_limits_and_tests() {
    let task = r#"{"name": "Local: frog", "url": "C:\\ps\\frog.cpp", "srcPath": "C:\\ps\\frog.cpp", "memoryLimit": 256,
        "timeLimit": 2500, "tests": [{"id": 1, "input": "1\r\n2", "output": "3"}, {"id": 2, "input": "4", "output": ""}]}"#;
    let workspace =
        Workspace::with(&[("ps/.cph/.frog.cpp_0f.prob", task), ("ps/.cph/.bad.cpp_0f.prob", "{")]);
    import(&workspace, &["ps"])
        .says(Stderr, ".bad.cpp_0f.prob")
        .says(Stderr, "no answer for 1 case");
    assert_eq!(workspace.read("cases/frog/example-1.in"), "1\n2\n");
    assert_eq!(
        workspace.read("cases/frog/problem.toml"),
        "title = \"frog\"\ntime_limit = \"2500ms\"\nmemory_limit = \"256MiB\"\n"
    );
}

const SUM_PAGE: &str = "# [Bronze V] 합 - 900\n\n[문제 링크](https://www.acmicpc.net/problem/900)\n\n\
    <table><tr><td>식</td><td>결과</td></tr><tr><td>1</td><td>2</td></tr></table>\n";

#[test]
fn a_baekjoon_page_takes_its_examples_from_the_files_beside_it_and_never_from_a_table() {
    let workspace = Workspace::with(&[("repo/900/README.md", SUM_PAGE)]);
    workspace.write("repo/900/input.txt", "scratch");
    refused(&workspace, &["repo"], "no examples for Baekjoon");
    for (name, text) in [("input1", "1 2"), ("output1", "3"), ("input2", "4 5"), ("output2", "9")] {
        workspace.write(&format!("repo/900/{name}.txt"), text);
    }
    for (source, into) in [("repo", "a"), ("repo/900", "b"), ("repo/900/README.md", "c")] {
        let output = import(&workspace, &[source, "--into", into]);
        assert_eq!(output.says(Stdout, "2 cases").stderr, "");
        assert_eq!(workspace.read(&format!("{into}/합/example-2.in")), "4 5\n");
        assert_eq!(workspace.read(&format!("{into}/합/example-2.out")), "9\n");
    }
}

#[test]
fn tasks_that_share_a_link_stay_apart() {
    let workspace = Workspace::new();
    let tasks = [("Frog", "#a"), ("Frog", "#b"), ("Toad", ""), ("Newt", "")];
    for (index, (title, part)) in tasks.into_iter().enumerate() {
        let task = serde_json::json!({
            "name": title,
            "url": format!("https://example.org/round{part}"),
            "tests": [{"input": index.to_string(), "output": "1"}],
        });
        workspace.write(&format!("ps/{index}.prob"), task.to_string());
    }
    import(&workspace, &["ps"]).says(Stdout, "4 problems, 4 new cases");
    assert_eq!(workspace.read("cases/newt/example-1.in"), "3\n");
}

#[test]
fn a_large_import_is_counted_and_listed_on_request() {
    let workspace = Workspace::new();
    for id in 0..30 {
        let page = page(&format!("p{id}"), 900_000 + id, "n|result", "1|2");
        workspace.write(&format!("repo/p{id}/README.md"), page);
        workspace.write(&format!("repo/b{id}/README.md"), SUM_PAGE);
    }
    let short = workspace.run(&["import", "repo"]);
    short.says(Stdout, "30 problems, 30 new cases").says(Stderr, "skipped 30 files");
    assert!(short.stdout.lines().chain(short.stderr.lines()).count() < 8, "{short:?}");
    let long = workspace.run(&["import", "repo", "--verbose"]);
    long.says(Stdout, "unchanged cases/p29").says(Stderr, "repo/b29/README.md");
}

#[test]
fn a_zip_of_leetcode_pages_is_read_like_its_folder() {
    let page = "<h2><a href=\"https://leetcode.com/problems/odd-socks\">901. Odd Socks</a></h2>\n\
        <pre>\nInput: sizes = [1,2]\nOutput: 1\n</pre>";
    let too_long = format!("repo/{}.md", "x".repeat(300));
    let workspace = Workspace::new();
    let archive = zip(&[("repo/0901-odd-socks/README.md", page), (&too_long, "")]);
    fs::write(workspace.path("repo.zip"), archive).unwrap();
    workspace.run(&["import", "repo.zip"]).exits(0);
    assert_eq!(workspace.read("cases/odd-socks/example-1.in"), "[1, 2]\n");
}
