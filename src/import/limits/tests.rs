//! Pages of our own, in the forms that the sites use.

use super::{PageLimits, Takes};
use crate::import::{Draft, blocks, leetcode, page};

/// The keys of each input on one line, and then the unread sentences.
fn brief(limits: Option<PageLimits>) -> String {
    let Some(limits) = limits else { return "nothing".to_owned() };
    let line = |table: &super::TableKeys| {
        let keys = table.iter().map(|(key, value)| match key.as_str() {
            "name" | "type" => value.clone(),
            _ => format!("{key}={value}"),
        });
        let line = keys.collect::<Vec<_>>().join(" ").replace('"', "");
        line.split_whitespace().collect::<Vec<_>>().join(" ").replace(" = ", "=")
    };
    let unread = limits.unread.iter().map(|line| format!("? {line}"));
    limits.inputs.iter().map(line).chain(unread).collect::<Vec<_>>().join("\n")
}

fn programmers_page(header: &str, row: &str, limits: &[&str]) -> String {
    let cells = |tag: &str, cells: &str| -> String {
        cells.split(" | ").map(|cell| format!("<{tag}>{cell}</{tag}>")).collect()
    };
    let items: String = limits.iter().map(|line| format!("<li>{line}</li>\n")).collect();
    format!(
        "# [level 1] 연습 - 1\n<h5>제한사항</h5>\n<ul>\n{items}</ul>\n<h5>입출력 예</h5>\n\
         <table><tr>{}<th>result</th></tr><tr>{}<td>0</td></tr></table>",
        cells("th", header),
        cells("td", row)
    )
}

fn programmers(header: &str, row: &str, limits: &[&str]) -> String {
    brief(
        page::read(&programmers_page(header, row, limits), Vec::new())
            .unwrap()
            .with_limits()
            .limits,
    )
}

fn leetcode_page(statement: &str, input: &str, limits: &[&str]) -> String {
    let items: String = limits.iter().map(|line| format!("<li>{line}</li>\n")).collect();
    format!(
        "<h2><a href=\"https://leetcode.com/problems/drill/\">1. Drill</a></h2><p>{statement}</p>\n\
         <p><strong>Example 1:</strong></p>\n<pre><strong>Input:</strong> {input}\n<strong>Output:</strong> 0\n</pre>\n\
         <p><strong>Constraints:</strong></p>\n<ul>\n{items}</ul>"
    )
}

fn leetcode(statement: &str, input: &str, limits: &[&str]) -> String {
    let page = leetcode_page(statement, input, limits);
    brief(leetcode::read_page(None, &page).unwrap().unwrap().with_limits().limits)
}

fn baekjoon_page(input: &str) -> String {
    format!(
        "# [Silver I] 연습 - 1\n### 문제 설명\n<p>답을 구하자.</p>\n### 입력\n<p>{input}</p>\n### 출력\n<p>답</p>"
    )
}

fn baekjoon(input: &str) -> String {
    brief(PageLimits::read(&blocks::parse(&baekjoon_page(input)), Takes::Stdin, &[]))
}

#[test]
fn korean_formulas_and_sentences_give_the_same_bounds() {
    for limits in [
        ["2 ≤ <code>eggs</code>의 길이 ≤ 30,000", "1 ≤ eggs의 원소 &lt; 10<sup>2</sup>"],
        ["eggs의 길이는 2 이상 30,000 이하입니다.", "eggs의 각 원소는 100 미만인 자연수입니다."],
        [
            "배열 eggs의 크기 : 2 이상 3만 이하",
            "eggs[i]는 1보다 크거나 같고, 99보다 작거나 같은 정수입니다.",
        ],
    ] {
        assert_eq!(
            programmers("eggs", "[3, 4]", &limits),
            "eggs int[] len=[2, 30_000] range=[1, 99]"
        );
    }
}

#[test]
fn a_chain_leaves_room_for_its_later_values() {
    let limits = [
        "word는 영소문자와 \"-\"로만 이루어져 있습니다.",
        "word의 길이 ≤ 50",
        "0 ≤ s ≤ e &lt; word의 길이",
    ];
    assert_eq!(
        programmers("word | s | e", "\"a-b\" | 0 | 2", &limits),
        "word string len=[1, 50] chars=a-z-\ns int range=[0, len(word)-1]\ne int range=[s, len(word)-1]"
    );
}

#[test]
fn a_bound_that_an_example_breaks_is_dropped_and_reported() {
    assert_eq!(
        programmers("n | k", "20 | 1", &["1 ≤ n ≤ 10", "1 ≤ k ≤ 5"]),
        "n int\nk int range=[1, 5]\n? 1 ≤ n ≤ 10"
    );
}

#[test]
fn only_what_may_restrict_is_unread() {
    let limits = [
        "1 ≤ coins의 길이, coins의 원소 ≤ 9",
        "coins[i]는 i번째 동전의 값을 의미합니다.",
        "만들 수 없으면 -1을 return 합니다.",
        "coins의 원소를 모두 곱한 값은 1,000 이하입니다.",
        "금화는 적어도 하나 있습니다.",
    ];
    assert_eq!(
        programmers("coins", "[1]", &limits),
        format!("coins int[] len=[1, 9] range=[1, 9]\n? {}\n? {}", limits[3], limits[4])
    );
}

#[test]
fn a_subject_named_by_meaning_is_guessed_and_stays_unread() {
    let limits =
        ["줄을 선 손님은 1명 이상 40명 이하입니다.", "각 손님의 키는 90cm 이상 210cm 이하입니다."];
    assert_eq!(
        programmers("guests", "[100]", &limits),
        format!("guests int[] len=[1, 40] range=[90, 210]\n? {}\n? {}", limits[0], limits[1])
    );
}

/// The same as `programmers`, with one piece of the page replaced.
fn altered(old: &str, new: &str, header: &str, row: &str, limits: &[&str]) -> String {
    let page = programmers_page(header, row, limits).replace(old, new);
    brief(page::read(&page, Vec::new()).unwrap().with_limits().limits)
}

#[test]
fn the_statement_confirms_which_input_a_noun_means() {
    let read = |statement: &str, limits: &[&str]| {
        let new = format!("<p>{statement} 매개변수로 주어집니다.</p><h5>제한");
        altered("<h5>제한", &new, "rooms | guests", "3 | [100]", limits)
    };
    let limits = [
        "줄을 선 손님은 1명 이상 40명 이하입니다.",
        "각 손님의 키는 90 이상 210 이하인 자연수입니다.",
    ];
    assert_eq!(
        read("방의 개수 rooms와 손님들의 키를 담은 배열 guests가", &limits),
        "rooms int\nguests int[] len=[1, 40] range=[90, 210]"
    );
    let unsure = read("방의 개수 rooms와 방마다 손님의 수를 담은 배열 guests가", &limits[..1]);
    assert!(unsure.ends_with(&format!("? {}", limits[0])), "{unsure}");
}

#[test]
fn a_grid_is_a_rectangle_and_a_tree_is_a_promise() {
    let read = |statement: &str| {
        let new = format!("<p>{statement}</p><h5>제한");
        altered("<h5>제한", &new, "farm", "[\"ab\", \"cd\"]", &["1 ≤ farm[i]의 길이 ≤ 9"])
    };
    assert_eq!(read("밭은 격자입니다."), "farm string[] item_len=[1, 9] same_len=true");
    assert_eq!(
        read("밭은 트리 모양을 띱니다."),
        "farm string[] item_len=[1, 9]\n? 밭은 트리 모양을 띱니다."
    );
}

#[test]
fn limits_may_have_another_heading() {
    for heading in ["입력 형식", "매개변수 설명", "달걀 제한사항"] {
        assert_eq!(altered("제한사항", heading, "t", "3", &["0 ＜ t ≦ 9"]), "t int range=[1, 9]");
    }
}

#[test]
fn korean_rows_and_columns_make_a_rectangle() {
    for limits in [
        &["1 ≤ farm의 행의 길이 (= 밭의 깊이) ≤ 5", "2 ≤ farm의 열의 길이 = 밭의 폭 ≤ 7"][..],
        &[
            "farm의 세로(행) 길이는 1 이상 5 이하입니다.",
            "farm의 가로(열) 길이는 2 이상 7 이하입니다.",
        ],
        &["farm은 n x m 크기의 2차원 배열입니다.", "1 ≤ n ≤ 5", "2 ≤ m ≤ 7"],
    ] {
        assert_eq!(
            programmers("farm", "[[1, 2]]", limits),
            "farm int[][] len=[1, 5] item_len=[2, 7] same_len=true"
        );
    }
}

#[test]
fn columns_may_have_korean_names() {
    let limits = [
        "buses의 원소는 [출발 시각, 요금] 형식입니다.",
        "1 ≤ 출발 시각 ≤ 24",
        "요금은 100의 배수입니다.",
        "buses는 출발 시각을 기준으로 오름차순 정렬되어 있습니다.",
    ];
    assert_eq!(
        programmers("buses", "[[1, 200]]", &limits),
        "buses int[][] sorted_by=buses_0 columns=[ { name=buses_0, range=[1, 24] }, { name=buses_1, multiple_of=100 }, ]"
    );
}

#[test]
fn what_is_said_of_every_item_holds_for_each_column() {
    let limits = ["spot은 [x, y] 형태입니다.", "spot의 원소는 0이 아닙니다."];
    assert_eq!(
        programmers("spot", "[1, 2]", &limits),
        "spot int[] columns=[ { name=x, where=[x != 0] }, { name=y, where=[y != 0] }, ]"
    );
}

#[test]
fn only_text_can_start_with_a_zero() {
    assert_eq!(
        programmers("pin | n", "\"12\" | 3", &["pin과 n은 0으로 시작하지 않습니다."]),
        "pin string where=['pin[0] != 0']\nn int"
    );
}

#[test]
fn a_programmers_statement_gives_the_layout_of_stdin() {
    let page = "<p>두 정수 a, b가 주어집니다.</p><h5>제한사항</h5><p>1 ≤ a, b ≤ 9</p>";
    assert_eq!(
        brief(PageLimits::read(&blocks::parse(page), Takes::Stdin, &["4 5\n".into()])),
        "a int range=[1, 9]\nb int range=[1, 9] same_line=true"
    );
}

#[test]
fn english_names_grids_and_choices() {
    let limits = [
        "1 &lt;= m, n &lt;= 2 * 10<sup>2</sup>",
        "m == field.length",
        "n == field[i].length",
        "field[i][j] is either 0 or 1.",
        "1 &lt;= k &lt;= m * n",
    ];
    assert_eq!(
        leetcode("Count the sheep.", "field = [[0,1]], k = 1", &limits),
        "field int[][] len=[1, 200] item_len=[1, 200] same_len=true one_of=[0, 1]\nk int range=[1, cells(field)]"
    );
}

#[test]
fn columns_take_their_names_from_the_statement() {
    let limits = [
        "2 &lt;= n &lt;= 50",
        "0 &lt;= roads.length &lt;= n * (n - 1) / 2",
        "0 &lt;= u<sub>i</sub>, v<sub>i</sub> &lt; n",
        "u<sub>i</sub> != v<sub>i</sub>",
    ];
    assert_eq!(
        leetcode(
            "Here roads[i] = [u<sub>i</sub>, v<sub>i</sub>] joins two farms.",
            "n = 3, roads = [[0,2]]",
            &limits
        ),
        "n int range=[2, 50]\nroads int[][] len=[0, n*(n-1)/2] where=[u != v] \
         columns=[ { name=u, range=[0, n-1] }, { name=v, range=[0, n-1] }, ]"
    );
}

#[test]
fn a_tree_counts_its_nodes() {
    let limits =
        ["The number of nodes in the tree is in the range [0, 90].", "-5 &lt;= Node.val &lt;= 5"];
    assert_eq!(
        leetcode("Weigh the binary tree.", "root = [1,null,2]", &limits),
        "root int[] len=[0, 90] range=[-5, 5] binary_tree=any"
    );
}

#[test]
fn stdin_is_laid_out_line_by_line() {
    assert_eq!(
        baekjoon(
            "첫째 줄에 상자의 개수 N과 K가 주어진다. (1 ≤ K ≤ N ≤ 100 000) 둘째 줄에 N개의 정수가 주어진다. 이 수는 절댓값이 50보다 작거나 같다."
        ),
        "N int range=[1, 100_000]\nK int range=[1, N] same_line=true\na int[] len=N range=[-50, 50]"
    );
    assert_eq!(
        baekjoon(
            "첫 번째 줄에 $N$이 주어진다. $(1 \\le N \\le 10^{3})$ 다음 $N$개의 줄에 $a_i$, $b_i$가 주어진다. $(0 \\le a_i &lt; b_i \\le 9)$"
        ),
        "N int range=[1, 1000]\nrows int[][] len=N columns=[ { name=a, range=[0, 8] }, { name=b, range=[a+1, 9] }, ]"
    );
}

#[test]
fn test_cases_are_blocks() {
    assert_eq!(
        baekjoon(
            "첫째 줄에 테스트 케이스의 개수 T가 주어진다. (T ≤ 20) 각 테스트 케이스는 한 줄로 이루어져 있으며, 정수 P가 주어진다. (3 ≤ P ≤ 7)"
        ),
        "T int range=[1, 20]\ntests block[] len=T block=[ { name=P, range=[3, 7] }, ]"
    );
}

#[test]
fn one_line_that_is_not_understood_gives_up_the_layout() {
    assert_eq!(
        baekjoon("첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 가게의 정보가 주어진다."),
        "nothing"
    );
    assert_eq!(baekjoon("첫째 줄에 A와 B가 쉼표로 구분되어 주어진다. (1 ≤ A, B ≤ 9)"), "nothing");
}

#[test]
fn a_line_that_loses_a_value_gives_up_the_layout() {
    let first = "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. ";
    for rest in [
        "다음 N개의 줄에 상자의 색과 무게 w가 공백을 두고 주어진다.",
        "다음 N개의 줄에 P, Q, R에 넣을 정수가 주어진다.",
    ] {
        assert_eq!(baekjoon(&format!("{first}{rest}")), "nothing");
    }
    assert_eq!(
        baekjoon(&format!("{first}다음 줄에 N개의 상자의 무게 W(1 ≤ W ≤ 5, W는 정수)가 주어진다.")),
        "N int range=[1, 9]\nW int[] len=N range=[1, 5]"
    );
}

#[test]
fn names_may_stand_side_by_side() {
    let read = baekjoon(
        "첫째 줄에 M(1 ≤ M ≤ 9)이 주어진다. 다음 M개 줄에 u v가 주어진다. (1 ≤ u &lt; v ≤ 5)",
    );
    assert!(
        read.ends_with("columns=[ { name=u, range=[1, 4] }, { name=v, range=[u+1, 5] }, ]"),
        "{read}"
    );
}

#[test]
fn a_grid_whose_first_row_is_measured_is_a_rectangle() {
    let limits = ["1 &lt;= field.length, field[0].length &lt;= 9", "0 &lt;= field[i][j] &lt;= 1"];
    assert_eq!(
        leetcode("Count the sheep.", "field = [[0,1]]", &limits),
        "field int[][] len=[1, 9] item_len=[1, 9] range=[0, 1] same_len=true"
    );
}

#[test]
fn two_columns_that_differ_do_so_in_each_row() {
    let input = "첫째 줄에 N(2 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 A와 B가 주어진다. A와 B는 N 이하의 서로 다른 자연수이다.";
    assert!(baekjoon(input).contains("len=N where=[A != B] columns"), "{}", baekjoon(input));
}

#[test]
fn a_premise_of_the_statement_is_declared_or_unread() {
    let limits = ["1 &lt;= a.length &lt;= 9", "0 &lt;= a[i] &lt;= 9"];
    let read = |statement, input| {
        leetcode(statement, input, &limits).replace("a int[] len=[1, 9] range=[0, 9]", "")
    };
    assert_eq!(
        read("Given a sorted array of weights, return the gap.", "a = [1,2]"),
        " sorted=true"
    );
    assert_eq!(
        read("You are given an array a of distinct integers.", "a = [2,1]"),
        " distinct=true"
    );
    assert_eq!(read("Given an array a, return a sorted array of unique values.", "a = [1,2]"), "");
    for (statement, input) in [
        ("Given a sorted array of weights, return the gap.", "a = [2,1]"),
        ("Given an array a in which each weight appears exactly twice, find one.", "a = [1,1]"),
    ] {
        assert_eq!(read(statement, input), format!("\n? {statement}"));
    }
}

#[test]
fn a_search_tree_is_one_only_where_it_is_given() {
    let limits =
        ["The number of nodes in the tree is in the range [1, 9].", "0 &lt;= Node.val &lt;= 99"];
    let read = |statement| leetcode(statement, "root = [2,1,3]", &limits);
    assert!(read("Given the root of a binary search tree, return its span.").ends_with("=search"));
    assert!(
        read("Given the root of a binary tree, check if it is a binary search tree.")
            .ends_with("=any")
    );
}

#[test]
fn a_class_is_kept_from_being_empty() {
    let page = "<h2><a href=\"https://leetcode.com/problems/drill/\">1. Drill</a></h2>\
        <p>Write Tray(), void push(int x), int pop() and int top().</p>\n<p><strong>Example 1:</strong></p>\n\
        <pre><strong>Input</strong>\n[\"Tray\",\"push\",\"top\",\"pop\"]\n[[],[1],[],[]]\n\
        <strong>Output</strong>\n[null,null,1,1]\n</pre>\n<p><strong>Constraints:</strong></p>\n\
        <ul>\n<li>All the calls to pop and top are valid.</li>\n</ul>";
    let read = brief(leetcode::read_page(None, page).unwrap().unwrap().with_limits().limits);
    assert!(
        read.contains("adds=[push] removes=[pop] needs_item=[top]") && !read.contains('?'),
        "{read}"
    );
}

#[test]
fn a_saved_page_is_cut_at_its_headings_alone() {
    let limits = [
        "결과를 출력하기 전에 상자는 적어도 하나 남습니다.",
        "0 ≤ s ≤ e ≤ 9",
        "1 ≤ spans의 길이 ≤ 5",
    ];
    let above = "\n### 채점결과\n정확성: 100.0\n### 문제 설명\n<p>무게 제한이 있습니다.</p>\n\
                 <p>spans의 원소는 [s, e] 꼴입니다.</p>\n<h5>제한";
    let page = programmers_page("spans", "[[1, 2]]", &limits).replace("\n<h5>제한", above);
    assert_eq!(
        brief(page::read(&page, Vec::new()).unwrap().with_limits().limits),
        format!(
            "spans int[][] len=[1, 5] columns=[ {{ name=s, range=[0, 9] }}, {{ name=e, range=[s, 9] }}, ]\n? {}",
            limits[0]
        )
    );
}

#[test]
fn a_promise_counts_wherever_it_stands() {
    let promise = "답이 있는 경우만 입력으로 주어진다.";
    let page = baekjoon_page("첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다.").replace("<p>답</p>", promise);
    let limits = PageLimits::read(&blocks::parse(&page), Takes::Stdin, &[]);
    assert_eq!(brief(limits), format!("N int range=[1, 9]\n? {promise}"));
}

#[test]
fn no_page_makes_the_reader_panic() {
    let pieces: Vec<&str> = "a|a[i]|a[0]|a[i][1]|n|s|N|A_i|.length|의 길이|의 원소|는 |와 |, | ≤ | < | == | != |(|)|[|]|\\||^|*|-|/|0|1|10^99|9999999999999999999999999999999999999999|1,000| 이상| 이하|min(|sum(|'|\"|'x'|$|\\le|다. |고, |첫째 줄에 |다음 N개의 줄에 |N개의 정수|가 주어진다|각 테스트 케이스는 |서로 다르다| 중 하나| is | or | unique|Given a sorted array |. |\n|[x, y]|«|\u{e000}|…|;"
        .split('|')
        .collect();
    let (mut rng, mut read) = (fastrand::Rng::with_seed(13), 0);
    for _ in 0..150 {
        let mut line =
            || (0..rng.usize(1..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
        let lines = [line(), line(), line()];
        let lines = lines.each_ref().map(String::as_str);
        let pages = [
            page::read(&programmers_page("a | n | s", "[[1, 2]] | 1 | \"x\"", &lines), Vec::new()),
            page::read(
                &baekjoon_page(&format!("첫째 줄에 N이 주어진다. {}", lines.concat())),
                Vec::new(),
            ),
            leetcode::read_page(None, &leetcode_page(lines[0], "a = [1,2], n = 1", &lines))
                .unwrap(),
        ];
        // Whatever is read must load, and must allow the examples.
        for draft in pages.into_iter().flatten().map(Draft::with_limits) {
            let declaration = crate::workspace::declaration_in(&draft.config()).unwrap();
            read += usize::from(draft.limits.is_some());
            for case in &draft.cases {
                let example = case.input.read().unwrap();
                assert!(declaration.iter().all(|it| it.read(&example).is_ok()), "{lines:?}");
            }
        }
    }
    assert!(read > 250, "only {read} of 450 pages gave limits");
}
