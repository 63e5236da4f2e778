//! LeetCode work as its users' tools save it: imported, matched, judged and explained.

mod common;

use common::Stream::{Stderr, Stdout};
use common::{Workspace, assert_verdict};

const LINK: &str = "https://leetcode.com/problems/odd-socks";
const STATEMENT: &str = "A drawer holds socks of many sizes. Return the odd sizes in any order.";
const EXAMPLE: &str = "Input: sizes = [1,2,3]\nOutput: [1,3]\n";
/// Its answer is in another order than the page's.
const RIGHT: &str = "impl Solution {
    pub fn odd_sizes(sizes: Vec<i32>) -> Vec<i32> {
        sizes.into_iter().rev().filter(|size| size % 2 == 1).collect()
    }
}
";

fn html(statement: &str, example: &str) -> String {
    let example = example.replace("Input:", "<strong>Input:</strong>");
    format!("<p>{statement}</p>\n<pre>\n{example}</pre>\n<p><strong>Constraints:</strong></p>")
}

fn headed(heading: &str, body: &str) -> String {
    format!("<h2><a href=\"{LINK}\">{heading}</a></h2><h3>Easy</h3><hr>{body}")
}

fn imported(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    for (name, content) in files {
        workspace.write(&format!("repo/{name}"), content);
    }
    workspace.run(&["import", "repo"]).exits(0);
    workspace
}

#[test]
fn every_layout_gives_one_problem_and_finds_its_solution() {
    let body = html(STATEMENT, EXAMPLE);
    let comment: String = format!(
        "@lc app=leetcode id=901 lang=rust\n\n[901] Odd Socks\n\n{LINK}/description/\n\n{STATEMENT}\n\n{EXAMPLE}"
    )
    .lines()
    .map(|line| format!(" * {line}\n"))
    .collect();
    let vscode = format!("/*\n{comment} */\n// @lc code=start\n{RIGHT}// @lc code=end\n");
    let leetgo = format!("// @lc code=begin\n{RIGHT}// @lc code=end\nfn main() {{ unknown() }}\n");
    let question = format!("# [901. Odd Socks][link] (Easy)\n\n[link]: {LINK}/\n\n{STATEMENT}\n");
    let doocs = format!("---\ndifficulty: Easy\n---\n# [901. Odd Socks]({LINK})\n\n{body}");
    let (leethub, leetsync) = (headed("901. Odd Socks", &body), headed("Odd Socks", &body));
    let layouts: [&[(&str, &str)]; 7] = [
        &[("0937-odd-socks/0937-odd-socks.rs", RIGHT), ("0937-odd-socks/README.md", &leethub)],
        &[
            ("LeetCode/Easy/odd-socks/odd-socks.rs", RIGHT),
            ("LeetCode/Easy/odd-socks/README.md", &leethub),
        ],
        &[("901-odd-socks/odd-socks.rs", RIGHT), ("901-odd-socks/README.md", &leetsync)],
        &[("0901-odd-socks/solution.rs", RIGHT), ("0901-odd-socks/README.md", &body)],
        &[("901.odd-socks.rs", &vscode)],
        &[
            ("rust/0901.odd-socks/solution.rs", &leetgo),
            ("rust/0901.odd-socks/question.md", &question),
            ("rust/0901.odd-socks/testcases.txt", "input:\n[1,2,3]\noutput:\n[1,3]\n"),
        ],
        &[
            ("0900-0999/0901.Odd Socks/Solution.rs", RIGHT),
            ("0900-0999/0901.Odd Socks/README_EN.md", &doocs),
            ("0900-0999/0901.Odd Socks/README.md", "# 901\n输入：sizes = [9]\n输出：[9]\n"),
        ],
    ];
    for files in layouts {
        let workspace = imported(files);
        let config = workspace.read("cases/odd-socks/problem.toml");
        assert!(config.contains(LINK) && config.contains("aliases = [\"901\"]"), "{config}");
        assert!(!config.contains("drawer"), "{config}");
        let report = workspace.judge(&["cases", "--solutions", "repo"]);
        assert_eq!(report["problems"].as_array().unwrap().len(), 1);
        assert_eq!(report["problems"][0]["cases"], serde_json::json!(["example-1"]));
        assert_verdict(&report, files[0].0, "AC");

        // The same with nothing imported.
        let workspace = Workspace::with(files);
        let board = workspace.run(&["board", "--format", "json"]).exits(0).json();
        for report in [board, workspace.judge(&[files[0].0])] {
            assert_eq!(report["problems"][0]["solutions"][0]["verdict"], "AC", "{report:#}");
        }
    }
}

#[test]
fn cases_without_answers_are_kept_and_never_pass() {
    let fork = format!(
        "// @lc app=leetcode.cn id=901 lang=rust\n// [901] 袜子\n// @lc code=start\n{RIGHT}\
         // @lc code=end\n// @lcpr case=start\n// [1,2]\\n\n// @lcpr case=end\n"
    );
    let workspace = imported(&[("901.袜子.rs", &fork)]);
    assert_eq!(workspace.read("cases/袜子/example-1.in"), "[1, 2]\n");
    assert_verdict(&workspace.judge(&["cases", "--solutions", "repo"]), "901.袜子.rs", "UNCHECKED");

    let text = "# @lc app=leetcode id=9 lang=python3\n# @lcpr case=start\n# \"a\\nb\"\\n2\\n\n# @lcpr case=end\n";
    let workspace = imported(&[("9.lines.py", text)]);
    assert_eq!(workspace.read("cases/lines/example-1.in"), "\"a\\nb\"\n2\n");
}

#[test]
fn one_problem_under_several_folder_names_is_imported_once() {
    let page = headed("901. Odd Socks", &html(STATEMENT, EXAMPLE));
    let workspace = imported(&[
        ("0901-odd-socks/README.md", &page),
        ("901-odd-socks/README.md", &page),
        ("0901-lost-socks/README.md", &page),
        ("0901-lost-socks/a.rs", RIGHT),
        ("week1/leetcode_901_mina.rs", RIGHT),
        ("odd-socks-ii/joon.rs", RIGHT),
    ]);
    let report = workspace.judge(&["cases", "--solutions", "repo"]);
    assert_eq!(report["problems"].as_array().unwrap().len(), 1);
    let rows = report["problems"][0]["solutions"].as_array().unwrap();
    let names: Vec<_> = rows.iter().map(|row| row["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["0901-lost-socks/a.rs", "week1/leetcode_901_mina.rs"]);
}

#[test]
fn pasted_examples_make_a_problem_whose_order_is_not_assumed() {
    let workspace = Workspace::with(&[
        ("paste.txt", EXAMPLE),
        ("solutions/socks/right.rs", RIGHT),
        ("solutions/socks/wrong.rs", &RIGHT.replace("== 1", "== 0")),
    ]);
    workspace.run(&["import", "paste.txt", "--name", "socks"]).exits(0);
    let report = workspace.judge(&[]);
    assert_verdict(&report, "right.rs", "UNCHECKED");
    assert_verdict(&report, "wrong.rs", "WA");
    let table = workspace.run(&["judge"]);
    table.says(Stdout, "it differs only in order");
    assert!(!table.stdout.contains("no answer file"), "{}", table.stdout);
}

#[test]
fn a_page_that_cannot_be_judged_says_why() {
    let hidden = headed("901. Odd Socks", &html("You are given an API to ask.", EXAMPLE));
    let workspace = imported(&[("odd-socks/README.md", &hidden), ("odd-socks/a.rs", RIGHT)]);
    assert_verdict(&workspace.judge(&["cases", "--solutions", "repo"]), "a.rs", "UNCHECKED");
    workspace.run(&["judge", "cases", "--solutions", "repo"]).says(Stdout, "it calls an API");

    workspace.write("sql.md", headed("9. Socks", &html("", "Input:\n+----+\n| id |\n+----+\n")));
    workspace.run(&["import", "sql.md"]).exits(2).says(Stderr, "SQL");
}

#[test]
fn a_failing_tree_is_drawn() {
    let example = "Input: root = [4,2,7,1,null,6]\nOutput: [4,2,8,1,null,6]\n";
    let same = "use std::cell::RefCell;\nuse std::rc::Rc;\nimpl Solution {
        pub fn grow(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> { root }
    }";
    let page = headed("901. Odd Socks", &html("", example));
    let workspace = imported(&[("odd-socks/README.md", &page), ("odd-socks/a.rs", same)]);
    let drawn = [
        "  root        ┌─4───┐",
        "            ┌─2   ┌─7",
        "            1     6",
        "  expected    ┌─4────┐",
        "            ┌─2   ┌─[8]",
        "            1     6",
        "  got         ┌─4────┐",
        "            ┌─2   ┌─[7]",
        "            1     6",
    ];
    workspace
        .run(&["judge", "cases", "--solutions", "repo"])
        .exits(1)
        .says(Stdout, &drawn.join("\n"));
}

#[test]
fn a_failing_class_shows_the_first_call_that_differs() {
    let example = "Input\n[\"Drawer\", \"put\", \"size\", \"put\", \"size\", \"size\"]\n\
                   [[], [3], [], [4], [], []]\nOutput\n[null, null, 3, null, 7, 7]\n";
    let forgetful = "struct Drawer { total: i32 }\nimpl Drawer {
        fn new() -> Self { Self { total: 0 } }
        fn put(&mut self, socks: i32) { self.total = socks; }
        fn size(&self) -> i32 { self.total }
    }";
    let page = headed("901. Odd Socks", &html("", example));
    let workspace = imported(&[("odd-socks/README.md", &page), ("odd-socks/a.rs", forgetful)]);
    let report = workspace.judge(&["cases", "--solutions", "repo"]);
    assert_eq!(
        report["problems"][0]["solutions"][0]["runs"][0]["detail"]["message"],
        "call 5 of 6 is the first that differs: size() returned 4 instead of 7\n\
         after Drawer(); put(3); size() = 3; put(4)"
    );
}

#[test]
fn wording_that_allows_one_answer_loosens_nothing() {
    for statement in [
        "A drawer holds socks of many sizes. Return the odd ones. Only one valid answer exists.",
        "A drawer holds socks. Return an array answer, so that answer[i] counts all other socks.",
    ] {
        let page = headed("901. Odd Socks", &html(statement, EXAMPLE));
        let workspace = imported(&[("odd-socks/README.md", &page), ("odd-socks/a.rs", RIGHT)]);
        assert_verdict(&workspace.judge(&["cases", "--solutions", "repo"]), "a.rs", "WA");
    }
}
