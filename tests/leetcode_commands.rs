//! `stress`, `bench`, `debug` and `board` on a LeetCode repository as it is: a page and some members'
//! solutions in each folder, and no `cases/`.

mod common;

use common::Stream::Stdout;
use common::{Workspace, assert_verdict, has};

const TREE_LIMITS: [&str; 2] =
    ["The number of nodes in the tree is in the range [1, 40].", "0 <= Node.val <= 99"];

fn page(statement: &str, example: &str, limits: &[&str]) -> String {
    let items: String =
        limits.iter().map(|it| format!("<li>{}</li>\n", it.replace('<', "&lt;"))).collect();
    format!(
        "<h2><a href=\"https://leetcode.com/problems/odd-socks\">901. Odd Socks</a></h2>\n\
         <p>{statement}</p>\n<p><strong>Example 1:</strong></p>\n<pre>\n{example}\n</pre>\n\
         <p><strong>Constraints:</strong></p>\n<ul>\n{items}</ul>"
    )
}

/// Two members have `right`, and Mina has it with one part replaced.
fn repository(page: &str, right: &str, (part, mistake): (&str, &str)) -> Workspace {
    assert!(right.contains(part));
    Workspace::with(&[
        ("odd-socks/README.md", page),
        ("odd-socks/joon.py", right),
        ("odd-socks/sora.py", &format!("{right}# The same.\n")),
        ("odd-socks/mina.py", &right.replace(part, mistake)),
    ])
}

/// Mina's solution, which has no types, passes the example and leaves some nodes as they are.
fn mirrors() -> Workspace {
    let statement = "Given the root of a binary tree, swap the two children of every node in it.";
    let page = page(statement, "Input: root = [2,1,3]\nOutput: [2,3,1]", &TREE_LIMITS);
    let right = "class Solution:
    def mirror(self, root):
        if root: root.left, root.right = self.mirror(root.right), self.mirror(root.left)
        return root
";
    repository(&page, right, ("if root:", "if root and root.right:"))
}

fn drawers(mistake: (&str, &str)) -> Workspace {
    let example = "Input\n[\"Drawer\", \"put\", \"size\"]\n[[], [3], []]\nOutput\n[null, null, 3]";
    let statement = "Implement the Drawer class:</p><ul><li>Drawer() Makes an empty drawer.</li>\
        <li>void put(int socks) Adds that many socks.</li><li>int size() Counts them all.</li></ul><p>";
    let limits = ["1 <= socks <= 9", "At most 50 calls will be made to put and size."];
    let right = "class Drawer:
    def __init__(self): self.total = 0
    def put(self, socks): self.total += socks
    def size(self): return self.total
";
    repository(&page(statement, example, &limits), right, mistake)
}

/// The input of the first finding or disagreement of `stress` on Mina's file.
fn counterexample(workspace: &Workspace) -> String {
    let arguments = ["stress", "odd-socks/mina.py", "--runs", "300", "--format", "json"];
    let report = workspace.run(&arguments).exits(1).json();
    let inputs = ["findings", "disagreements"].map(|key| report[key][0]["input"].as_str());
    inputs.into_iter().flatten().next().unwrap().to_owned()
}

#[test]
fn a_list_shrinks_to_the_two_nodes_that_matter() {
    if !has("python3") {
        return;
    }
    let statement =
        "Given the head of a linked list, return the list from its last node backwards.";
    let limits = ["The number of nodes in the list is in the range [0, 50].", "0 <= Node.val <= 9"];
    let right = "class Solution:
    def turn(self, head):
        done = None
        while head:
            if True: done = ListNode(head.val, done)
            head = head.next
        return done
";
    let page = page(statement, "Input: head = [1,2]\nOutput: [2,1]", &limits);
    let workspace = repository(&page, right, ("True", "not done or done.val != head.val"));
    assert_eq!(counterexample(&workspace), "[0, 0]\n");
}

#[test]
fn a_tree_shrinks_and_each_answer_is_drawn() {
    if !has("python3") {
        return;
    }
    let workspace = mirrors();
    assert_eq!(counterexample(&workspace), "[0, 0]\n");
    let drawn = [
        "  root      ┌─0",
        "            0",
        "  others    0──┐",
        "              [0]",
        "  got        ┌──0",
        "            [0]",
    ];
    workspace
        .run(&["stress", "odd-socks", "--runs", "300"])
        .exits(1)
        .says(Stdout, &drawn.join("\n"));
    let page = workspace.run(&["stress", "odd-socks", "--runs", "300", "--format", "html"]);
    page.says(Stdout, r#""title":"others""#);
}

#[test]
fn a_search_tree_stays_one_while_it_shrinks() {
    if !has("python3") {
        return;
    }
    let statement =
        "Given the root of a binary search tree, return the largest value that it holds.";
    let limits = [TREE_LIMITS[0], TREE_LIMITS[1], "root is a binary search tree."];
    let right = "class Solution:
    def largest(self, root):
        while root.right: root = root.right
        return root.val
";
    let page = page(statement, "Input: root = [2,1,3]\nOutput: 3", &limits);
    let workspace = repository(&page, right, ("while", "if"));
    assert_eq!(counterexample(&workspace), "[0, null, 1, null, 2]\n");
}

#[test]
fn a_class_shrinks_by_dropping_calls_and_the_wrong_one_is_named() {
    if !has("python3") {
        return;
    }
    let workspace = drawers(("+=", "="));
    let calls = "[\"Drawer\", \"put\", \"put\", \"size\"]\n[[], [1], [1], []]\n";
    assert_eq!(counterexample(&workspace), calls);
    workspace
        .run(&["stress", "odd-socks/mina.py", "--runs", "300"])
        .says(Stdout, "call 4 of 4 is the first that differs: size() returned 1 instead of");
}

#[test]
fn every_command_names_the_call_that_crashes() {
    if !has("python3") {
        return;
    }
    let workspace = drawers(("return self.total", "return self.total // (self.total - 3)"));
    for command in ["judge", "debug"] {
        workspace
            .run(&[command, "odd-socks/mina.py"])
            .exits(1)
            .says(Stdout, "call 3 of 3 is the one that crashes: size()")
            .says(Stdout, "after Drawer(); put(3)");
    }
    let workspace = drawers(("return self.total", "return self.total + 0 // self.total"));
    workspace
        .run(&["stress", "odd-socks/mina.py", "--runs", "300"])
        .says(Stdout, "call 2 of 2 is the one that crashes: size()");
}

#[test]
fn a_timeout_names_the_call_that_never_ends() {
    if has("python3") {
        drawers(("return self.total", "return sum(iter(int, 1))"))
            .run(&["judge", "odd-socks/mina.py", "--time-limit", "700ms"])
            .exits(1)
            .says(Stdout, "call 3 of 3 is the first that is slow or never ends: size()")
            .says(Stdout, "after Drawer(); put(3)");
    }
}

#[test]
fn null_stands_for_no_node_in_a_case_and_in_its_answer() {
    if !has("python3") {
        return;
    }
    let right = "def left_of(root: TreeNode, p: TreeNode): return p and p.left";
    let workspace = Workspace::with(&[
        ("cases/problem.toml", "url = 'https://leetcode.com/problems/left-of/'"),
        ("cases/1.in", "[1,2,3]\n3\n"),
        ("cases/1.out", "null\n"),
        ("cases/2.in", "[1,2,3]\nnull\n"),
        ("cases/2.out", "null\n"),
        ("solutions/right.py", right),
        ("solutions/wrong.py", &right.replace("p and p.left", "p")),
    ]);
    assert_verdict(&workspace.judge(&[]), "right.py", "AC");
    workspace
        .run(&["judge", "cases"])
        .says(Stdout, "wrong.py fails 1 case")
        .says(Stdout, "expected nothing (None or null), but got a number")
        .exits(1);
}

#[test]
fn a_file_that_agrees_with_the_others_is_told_so() {
    if has("python3") {
        drawers(("+= socks", "= self.total + socks"))
            .run(&["stress", "odd-socks/mina.py", "--runs", "50"])
            .exits(0)
            .says(Stdout, "mina.py agreed with 2 other solutions every time");
    }
}

#[test]
fn debug_takes_an_input_as_the_page_writes_it_and_draws_its_trees() {
    if !has("python3") {
        return;
    }
    let arguments =
        ["debug", "odd-socks/mina.py", "--reference", "joon", "--input", "root = [5,4]"];
    let report = mirrors().run(&[&arguments[..], &["--format", "json"]].concat()).exits(1).json();
    assert_eq!((&report["input"], &report["verdict"]), (&"[5, 4]\n".into(), &"WA".into()));
    let titles: Vec<_> =
        report["drawings"].as_array().unwrap().iter().map(|it| &it["title"]).collect();
    assert_eq!(titles, ["root", "expected", "got"]);
}

#[test]
fn a_problems_folder_stands_for_its_solutions() {
    if !has("python3") {
        return;
    }
    let workspace = mirrors();
    let report = workspace.judge(&["odd-socks"]);
    for member in ["joon", "mina", "sora"] {
        assert_verdict(&report, &format!("{member}.py"), "AC");
    }
    workspace
        .run(&["bench", "odd-socks", "--reference", "joon", "--time", "3s", "--max-size", "20"])
        .exits(1)
        .says(Stdout, "mina.py: wrong answer at size");
    workspace.run(&["board"]).exits(0).says(Stdout, "3 members, 1 problem, 3 solutions: 3 passed");
    assert!(!workspace.path("cases").exists());
}

#[test]
fn what_only_the_sites_compiler_takes_is_skipped() {
    if !has("g++") {
        return;
    }
    let source = "class Solution { public: int pairs(int n) {
        int grid[n][n];
        auto fill = [&] { return grid[0][0] = n / 2; };
        return fill();
    } };";
    let page = page("Count the pairs.", "Input: n = 4\nOutput: 2", &["1 <= n <= 9"]);
    let workspace = Workspace::with(&[("odd-socks/README.md", &page), ("odd-socks/a.cpp", source)]);
    let report = workspace.judge(&["odd-socks/a.cpp"]);
    let row = &report["problems"][0]["solutions"][0];
    // On macOS, g++ is Clang.
    if row["verdict"] != "AC" {
        assert_eq!(row["verdict"], "SKIPPED", "{row:#}");
        assert!(row["message"].as_str().unwrap().contains("install Clang"), "{row:#}");
    }
}

#[test]
fn a_files_unit_tests_are_left_out_and_its_row_says_so() {
    if !has("kotlinc") {
        return;
    }
    let source = "import io.kotest.matchers.shouldBe
import org.junit.jupiter.api.Test
class `odd-socks` {
    fun odd(n: Int): Int { return n % 2 }
    @Test
    fun `three is odd`() { odd(3) shouldBe 1 }
}";
    let page = page("Count the odd socks.", "Input: n = 3\nOutput: 1", &["1 <= n <= 9"]);
    let study = Workspace::with(&[("odd-socks/README.md", &page), ("odd-socks/mina.kt", source)]);
    let row = &study.judge(&["odd-socks/mina.kt"])["problems"][0]["solutions"][0];
    assert_eq!(row["verdict"], "AC", "{row:#}");
    assert_eq!(row["notes"][0], "its unit tests were left out");
}

#[test]
fn the_board_says_why_an_answer_is_unchecked_and_does_not_count_it_as_passed() {
    if !has("python3") {
        return;
    }
    let statement =
        "Return the index of a largest sock. If there are multiple answers, return any of them.";
    let limits = ["1 <= socks.length <= 9", "0 <= socks[i] <= 9"];
    let page = page(statement, "Input: socks = [4,4]\nOutput: 0", &limits);
    let right = "class Solution:\n    def pick(self, socks): return socks.index(max(socks))\n";
    let workspace = repository(&page, right, ("socks.index(max(socks))", "len(socks) - 1"));
    workspace.run(&["board"]).exits(0).says(Stdout, "it differs from the expected");
    let page = workspace.run(&["board", "--stress", "--time", "1s", "--format", "html"]);
    page.exits(0).says(Stdout, "passes 0 of 1 case");
}
