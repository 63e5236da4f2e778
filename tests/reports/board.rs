//! What the board reports, and its page in Chromium.

use crate::browser::Browser;
use crate::common::{Workspace, has};
use serde_json::json;

const MARKUP: &str = "</script><img src=x onerror=alert(1)>";

/// The page is drawn again after the address has changed.
fn settle(browser: &mut Browser) {
    browser.eval("new Promise(done => setTimeout(() => requestAnimationFrame(done), 50))");
}

#[test]
fn a_cell_opens_its_failure_and_sources_at_an_address_of_its_own() {
    if !has("chromium") {
        return;
    }
    let study =
        Workspace::with(&[("week1/1000/input.txt", MARKUP), ("week1/1000/output.txt", "3")]);
    for (member, answer) in [("joon", 3), ("mina", 4), ("sora", 3)] {
        let source = format!("// {member} {MARKUP}\nfn main() {{ println!(\"{answer}\"); }}");
        study.write(&format!("week1/1000/{member}.rs"), source);
    }
    study.run(&["board", "--output", "board.html"]).exits(0);
    let mut browser = Browser::open(&study.path("board.html"));
    assert_eq!(browser.texts("thead th a"), ["joon", "mina", "sora"]);
    assert_eq!(browser.texts("td .chip b"), ["AC", "WA", "AC"]);

    browser.click("td .chip.wrong");
    settle(&mut browser);
    let panes = browser.texts("#result pre");
    assert_eq!(panes[..3].iter().map(|it| it.trim()).collect::<Vec<_>>(), [MARKUP, "3", "4"]);
    browser.eval("second.selectedIndex = 2; second.dispatchEvent(new Event('change'))");
    settle(&mut browser);
    browser.assert_quiet();
    browser.reload();
    let sources = browser.texts(".source pre");
    assert!(
        sources[0].starts_with("// mina </script>") && sources[1].starts_with("// sora"),
        "{sources:?}"
    );

    browser.click("#close");
    settle(&mut browser);
    assert_eq!(
        browser.eval("[location.hash, document.querySelector('dialog').open]"),
        json!(["", false])
    );
    browser.eval("history.back()");
    settle(&mut browser);
    assert_eq!(browser.texts(".source pre"), sources);
}

#[test]
fn a_large_board_draws_rows_as_they_are_needed_and_filters_all_of_them() {
    if !has("chromium") {
        return;
    }
    let study = Workspace::new();
    for problem in 1000..1200 {
        for member in ["mina", "joon"].into_iter().take(1 + problem % 2) {
            study.write(&format!("boj/{problem}/{member}.py"), "");
        }
    }
    study.run(&["board", "--output", "board.html"]).exits(0);
    let mut browser = Browser::open(&study.path("board.html"));
    let drawn = browser.texts("tbody tr").len();
    assert!(drawn < 200);
    browser.click("#more");
    assert!(browser.texts("tbody tr").len() > drawn);
    browser.eval("location.hash = 'member=joon&q=119'");
    settle(&mut browser);
    assert_eq!(browser.texts("thead th a"), ["joon"]);
    assert_eq!(browser.texts("tbody th a").last().unwrap(), "baekjoon 1199");
    assert_eq!(browser.texts("#shown"), ["6 problems"]);
    browser.assert_quiet();
}

#[test]
fn a_verdict_that_rested_on_the_reference_is_not_remembered_without_it() {
    let study = Workspace::with(&[
        ("cases/p/1.in", "1"),
        ("cases/p/1.out", "[1, 2]"),
        ("solutions/p/function.rs", "fn solution(n: i32) -> Vec<i32> { vec![n, 2] }"),
        ("solutions/p/program.rs", "fn main() { println!(\"1 2\") }"),
    ]);
    for (manifest, verdict) in [("reference = 'function.rs'", "AC"), ("", "WA")] {
        study.write("cases/p/problem.toml", manifest);
        let board = study.run(&["board", "--format=json"]).exits(0).json();
        assert_eq!(board["problems"][0]["solutions"][1]["verdict"], verdict);
    }
}

#[test]
fn a_cell_draws_the_tree_that_its_solution_got_wrong() {
    if !has("chromium") || !has("python3") {
        return;
    }
    let page = "<h2><a href=\"https://leetcode.com/problems/twin-tree\">902. Twin Tree</a></h2>
<p>Given the root of a binary tree, swap the two children of every node in it.</p><p><strong>Example 1:</strong></p>
<pre>\nInput: root = [2,1,3]\nOutput: [2,3,1]\n</pre>";
    let source = "class Solution:\n    def swap(self, root: TreeNode) -> TreeNode: return root\n";
    let study = Workspace::with(&[("twin-tree/README.md", page), ("twin-tree/mina.py", source)]);
    study.run(&["board", "--output", "board.html"]).exits(0);
    let mut browser = Browser::open(&study.path("board.html"));
    browser.click("td .chip.wrong");
    settle(&mut browser);
    assert_eq!(browser.texts(".tree.AC .differs"), ["3", "1"]);
    browser.assert_quiet();
}
