use super::*;
use crate::text::Text;

/// A page of our own in the older markup.
fn page(statement: &str, examples: &[(&str, &str)]) -> String {
    let example = |(input, output): &(&str, &str)| {
        format!(
            "<p><strong>Example:</strong></p>\n<pre><strong>Input:</strong> {input}\n\
             <strong>Output:</strong> {output}\n</pre>"
        )
    };
    format!(
        "<h2><a href=\"https://leetcode.com/problems/odd-socks/\">9001. Odd Socks</a></h2>\
         <h3>Easy</h3><hr><p>There is a drawer that holds a great many socks.</p><p>{statement}</p>{}\
         <p><strong>Constraints:</strong></p><ul><li><code>1 &lt;= n &lt;= 10<sup>4</sup></code></li></ul>\
         <strong>Follow up:</strong> Can two threads return any of them?",
        examples.iter().map(example).collect::<String>()
    )
}

fn read(page: &str) -> Draft {
    read_page(None, page).expect("it is LeetCode's").unwrap()
}

fn cases(draft: &Draft) -> Vec<String> {
    let text = |content: Option<&Text>| match content {
        Some(Text::Inline(text)) => text.replace('\n', " / "),
        _ => "?".into(),
    };
    let case = |it: &NewCase| format!("{} -> {}", text(Some(&it.input)), text(it.answer.as_ref()));
    draft.cases.iter().map(case).collect()
}

/// The keys that say how to check, without their reasons.
fn checking(draft: &Draft) -> String {
    let key = |(key, value): &(&str, toml::Value)| match *key {
        "compare" => value.as_str().map(str::to_owned),
        "tolerance" => Some(format!("{:e}", value.as_float()?)),
        "parameters" | "class" => None,
        _ => Some((*key).to_owned()),
    };
    draft.keys.iter().filter_map(key).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_markup_gives_the_same_problem() {
    let link = "https://leetcode.com/problems/odd-socks";
    let statement = "Return the colours of the socks that have no partner in any order.";
    let newer = format!(
        "<h2><a href='{link}'>9001. Odd Socks</a></h2><p>{statement}</p><div class=\"example-block\">\
         <p><strong>Input:</strong> <span class=\"example-io\">socks = [&quot;a, b = c&quot;],&nbsp;k = 2\u{200b}</span></p>\
         <p><strong>Output:</strong> <span class=\"example-io\">[1,null]</span></p>\
         <table><tr><td>3</td></tr></table></div>"
    );
    let markdown = format!(
        "# [9001. Odd Socks][link] (Easy)\n\n[link]: {link}/\n\n{statement}\n\n**Example 1:**\n\n\
         **Input:** socks = \\[\"a, b = c\"\\], k = 2\n\n**Output:** \\[1,null\\]\n"
    );
    let copied = format!(
        "Problem List\r\n9001. Odd Socks\r\nEasy\r\n{statement}\r\nExample 1:\r\n\r\n\
         Input: socks = [\"a, b = c\"],\r\n k = 2\r\nOutput: [1,null]\r\nExplanation: none.\r\n"
    );
    let flat = format!(
        "9001. Odd Socks\n{statement}\nExample 1: Input: socks = [\"a, b = c\"], k = 2 Output: [1,null]"
    );
    let older = page(statement, &[("socks = [\"a, b = c\"], k = 2", "[1,null]")]);
    for page in [newer, markdown, copied, flat, older] {
        let draft = read(&page);
        assert_eq!(cases(&draft), [r#"["a, b = c"] / 2 -> [1, null]"#], "{page}");
        assert_eq!(
            Draft { limits: None, ..draft }.config(),
            format!(
                "title = \"Odd Socks\"\nurl = \"{link}/\"\naliases = [\"9001\"]\n\
                 parameters = [\"socks\", \"k\"]\ncompare = \"unordered\"\n"
            )
        );
    }
}

#[test]
fn the_declaration_keeps_the_names_of_the_parameters() {
    let draft = read(&page("", &[("root = [1,null,2], n = 1", "1")]));
    let inputs = draft.declaration.unwrap().inputs;
    let named: Vec<_> = inputs.iter().map(|it| format!("{} {}", it.name, it.ty)).collect();
    assert_eq!(named, ["root any", "n int"]);
}

#[test]
fn values_are_read_as_pages_spell_them() {
    for (input, output, wanted) in [
        ("a = [1], pos = 0", "tail connects to node index 0", "[1] / 0 -> 0"),
        ("a = [1], pos = -1", "no cycle", "[1] / -1 -> -1"),
        ("a = [7]", "Intersected at '7'", "[7] -> 7"),
        ("a = [7]", "No intersection", "[7] -> null"),
        ("a = [1,2]", "[1,#,2,#]", r##"[1, 2] -> [1, "#", 2, "#"]"##),
        ("a = [4,4,5]", "2, a = [4,5,_]", "[4, 4, 5] -> [4, 5]"),
        ("a = [4]", "1\nExplanation: The first element of a should be [9].", "[4] -> [9]"),
        ("n = 00000000000000000000000000000101", "5 (101)", "5 -> 5"),
        ("x = 2.50000", "6.00000", "2.5 -> 6.0"),
        (r#"s = "\d", t = 'x'"#, "true\nSo it is.", r#""\\d" / "x" -> true"#),
        ("g = [\n [1],\n [2]\n]", "\n[\n[3]\n]", "[[1], [2]] -> [[3]]"),
    ] {
        assert_eq!(cases(&read(&page("", &[(input, output)]))), [wanted]);
    }
}

#[test]
fn a_design_example_names_its_class() {
    let text =
        "Input\n[\"Drawer\", \"put\", \"size\"]\n[[2], [\"red\"], []]\nOutput\n[null, null, 1]\n";
    let draft = read(text);
    assert_eq!(
        cases(&draft),
        [r#"["Drawer", "put", "size"] / [[2], ["red"], []] -> [null, null, 1]"#]
    );
    assert_eq!(draft.config(), "url = \"https://leetcode.com/\"\nclass = \"Drawer\"\n");
    let function = read("Input: names = [\"Al\"], lists = [[1]]\nOutput: 1");
    assert!(!function.config().contains("class"));

    let listing = read("Input\n[\"Drawer\", \"all\"]\n[[], [null]]\nOutput\n[null, [2, 1]]");
    assert_eq!(cases(&listing), [r#"["Drawer", "all"] / [[], []] -> [null, [2, 1]]"#]);
    assert_eq!(checking(&listing), "unsure_order");
}

#[test]
fn an_example_that_cannot_be_read_is_left_out_with_a_warning() {
    let examples = [
        ("a = 1, b = 2", "3"),
        ("a = [1,2,...], b = 1", "3"),
        ("a = 1", "3"),
        ("b = 5, a = 4", "9"),
    ];
    let draft = read(&page("", &examples));
    assert_eq!(cases(&draft), ["1 / 2 -> 3", "4 / 5 -> 9"]);
    assert_eq!(draft.warnings.len(), 2);
    assert!(draft.warnings[1].contains("example 3: it has 1 value"), "{:?}", draft.warnings);
}

#[test]
fn the_wording_decides_how_answers_are_checked() {
    let nested = "[[1,2],[3]]";
    for (statement, output, wanted) in [
        ("Return the sizes.", "[1,2]", ""),
        ("Return the sizes in <b>any order</b>.", "[1,2]", "unordered"),
        ("You may fold them in any order. Return the sizes.", "[1,2]", ""),
        ("Return the cost of folding them in any order.", "2", ""),
        ("Return all the odd socks.", "[1,2]", "unsure_order"),
        ("Return the positions of socks that lie on top.", nested, "unsure_order"),
        ("Return all the odd socks in increasing order.", "[1,2]", ""),
        ("Generate all combinations of socks.", "[\"a\"]", "unordered"),
        ("Return all subsets of the socks in any order.", nested, "unordered-all"),
        ("Return all subsets of the socks in any order.", "[[1,2],[2,1]]", "unordered"),
        ("Return all paths to the drawer in any order.", nested, "unordered"),
        ("Return the heaps in any order.", nested, "unordered unsure_order"),
        ("The integers in the lists may be returned in any order.", nested, "unordered-inner"),
        ("Return them in any order that satisfies the rule.", "[1,2]", "unchecked"),
        ("Return a list of grid coordinates, where result[i] = [r, c].", nested, "unordered"),
        ("Return the sizes.", "[1,2]\nExplanation: [3], [4], etc. are also accepted.", "unchecked"),
        ("Return the letters in any order.", "\"ab\"", "unchecked"),
        ("If there are several answers, return any of them.", "1", "unchecked"),
        ("If there are several answers, return the smallest.", "1", ""),
        ("Return the word.", "\"ab\"\nExplanation: \"ba\" is also a valid answer.", "unchecked"),
        ("Return its length.", "2\nExplanation: \"ba\" is also a valid answer.", ""),
        ("Return them in any order.", "[1,2]\nExplanation: [2,1] is also accepted.", "unordered"),
        (
            "Return them in any order.",
            "[1,2]\nExplanation: [3] is also accepted.",
            "unordered unchecked",
        ),
        ("Any answer within 10<sup>-3</sup> will be accepted.", "0.50000", "1e-3"),
        ("Answers within 10<sup>-6</sup> will be accepted.", "0.33333", "6e-6"),
        ("Keep the red ones, returned in any order.", "1, n = [2,_]", "prefix unordered"),
        ("You are given an API <code>isOdd(sock)</code>.", "1", "unsupported"),
    ] {
        let draft = read(&page(statement, &[("n = [3]", output)]));
        assert_eq!(checking(&draft), wanted, "{statement} {output}");
    }
    let design = [("[\"Drawer\", \"take\"]\n[[], []]", "[null, 1]")];
    assert_eq!(checking(&read(&page("It takes a sock randomly.", &design))), "unchecked");
    assert_eq!(checking(&read(&page("Design its API with a doubly linked list.", &design))), "");
}

#[test]
fn without_a_statement_nothing_is_assumed_about_order() {
    assert_eq!(checking(&read("Input: n = 2\nOutput: [1,2]")), "unsure_order");
    assert_eq!(checking(&read("Input: n = 2\nOutput: 3")), "");
}

#[test]
fn other_documents_are_left_to_other_readers() {
    for text in [
        "Input:\n3\n1 2 3\nOutput:\n6\n",
        "a\tresult\n1\t2\n",
        "See https://leetcode.com/problems/odd-socks/ for more.",
        "Input: N = 1\nOutput: 2\nYour Task: complete the function.",
    ] {
        assert!(read_page(None, text).is_none(), "{text}");
    }
}

#[test]
fn a_damaged_page_never_panics_or_gives_an_unreadable_case() {
    let mut rng = fastrand::Rng::with_seed(14);
    let examples =
        [("s = \"é\", g = [[1],[#]]", "2, s = [1,2,_]"), ("s = 'a', g = []", "no cycle")];
    let whole: Vec<char> = page("Return any within 10<sup>-5</sup>.", &examples).chars().collect();
    let noise: Vec<char> = "[]\",=:\\\n<>한⁴ 1".chars().collect();
    for _ in 0..500 {
        let mut chars = whole.clone();
        for _ in 0..rng.u8(1..12) {
            let at = rng.usize(..chars.len());
            chars.splice(at..at + rng.usize(0..2), rng.choice(noise.iter().copied()));
        }
        let Some(Ok(draft)) = read_page(None, &String::from_iter(chars)) else { continue };
        assert!(draft.config().parse::<toml::Table>().is_ok());
        for case in &draft.cases {
            let Text::Inline(input) = &case.input else { continue };
            assert!(
                input.lines().all(|line| crate::value::literal::parse(line).is_ok()),
                "{input}"
            );
        }
    }
}

#[test]
fn an_input_may_be_typed_as_on_the_page() {
    let lines = |typed| super::case_lines(typed, &["socks".into(), "k".into()]);
    assert_eq!(lines("Input: k = 2, socks = [1,2]").unwrap(), "[1, 2]\n2\n");
    assert_eq!(lines("socks = [1,").unwrap(), "[1,\n");
    assert_eq!(lines("\"k = 2\"\n3"), None);
}
