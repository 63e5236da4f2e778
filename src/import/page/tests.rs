use super::*;
use crate::model::Diagnostic;
use crate::text::Text;

fn table(rows: &[&[&str]]) -> String {
    let row = |cells: &&[&str]| {
        let cells: String = cells.iter().map(|cell| format!("<td>{cell}</td>\n")).collect();
        format!("<tr>\n{cells}</tr>\n")
    };
    format!(
        "<table class=\"table\">\n\t<tbody>{}</tbody>\n      </table>",
        rows.iter().map(row).collect::<String>()
    )
}

fn page(body: &str) -> Result<Draft, Diagnostic> {
    let link = "[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/900001)";
    read(
        &format!("# [level 2] [1차] 개구리 - 뛰기 - 900001 \n\n{link} \n\n### 문제 설명\n\n{body}"),
        Vec::new(),
    )
}

/// The declaration and the cases, on one line.
fn summary(draft: &Draft) -> String {
    let text = |content: &Text| match content {
        Text::Inline(text) => text.trim_end().replace('\n', " / "),
        Text::File(_) => unreachable!("pages have no files"),
    };
    let inputs = draft.declaration.iter().flat_map(|declaration| &declaration.inputs);
    let inputs = inputs.map(|input| format!("{}: {}", input.name, input.ty));
    let cases = draft
        .cases
        .iter()
        .map(|case| format!("{} -> {}", text(&case.input), text(case.answer.as_ref().unwrap())));
    inputs.chain(cases).collect::<Vec<_>>().join("; ")
}

#[test]
fn the_examples_are_the_table_under_any_form_of_their_heading() {
    let other = table(&[&["x", "result"], &["7", "7"]]);
    let examples = table(&[&["n", "jumps"], &["1", "2"]]);
    for heading in [
        "<h5>입출력 예</h5>",
        "<h3>입출력 예제</h3>",
        "<h4><strong>[입출력 예]</strong></h4>",
        "<p><strong>입출력 예시</strong></p>",
        "### 예제 입출력",
        "**입출력 예**",
    ] {
        for explanation in ["<h5>입출력 예 설명</h5>", "<p>입출력 예에 대한 설명</p>"]
        {
            let draft = page(&format!(
                "{other}\n{heading}\n{examples}{explanation}\n<p>입출력 예 #1</p>\n{other}"
            ))
            .unwrap();
            assert_eq!(summary(&draft), "n: int; 1 -> 2", "{heading}");
            assert_eq!(
                (draft.title.unwrap(), draft.name),
                ("[1차] 개구리 - 뛰기".into(), "1차-개구리-뛰기".into())
            );
        }
    }
}

#[test]
fn every_shape_of_table_gives_its_cases() {
    let transposed = |n, out| table(&[&["매개변수", "값"], &["n", n], &["출력", out]]);
    for (tables, wanted) in [
        (
            table(&[&["s", "return"], &["<code>\"a&lt;&nbsp;&nbsp;b\"</code>", "true"], &["<q>c</q>", "false"]]),
            r#"s: string; "a<  b" -> true; "c" -> false"#,
        ),
        (table(&[&["price", "answer"], &["42,000", "[4 ,5,<br>6]"]]), "price: int; 42000 -> [4, 5, 6]"),
        (
            table(&[&["예제", "darts", "answer", "설명"], &["1", "1S2D", "37", "1 + 36"], &["2", "10", "9", ""]]),
            r#"darts: string; "1S2D" -> 37; "10" -> 9"#,
        ),
        (table(&[&["크기(size)", "도시 이름", "실행시간"], &["3", "[\"a\"]", "5"]]), r#"size: int; 도시_이름: string[]; 3 / ["a"] -> 5"#),
        (table(&[&["no", "note", "result"], &["5", "1", "2"]]), "no: int; note: int; 5 / 1 -> 2"),
        (transposed("1", "[\"# #\"]") + &transposed("2", "[]"), r##"n: int; 1 -> ["# #"]; 2 -> []"##),
        (table(&[&["mixed", "result"], &["[1, \"a\"]", "0"]]), r#"[1, "a"] -> 0"#),
        (
            "<p>입력 #1</p>\n<div><pre><code>2 &lt;\n# x\n</code></pre></div>\n<p>출력 #1</p>\n<pre>\n *</pre>".into(),
            "2 < / # x ->  *",
        ),
    ] {
        assert_eq!(summary(&page(&format!("<h5>입출력 예</h5>\n{tables}")).unwrap()), wanted);
    }
}

#[test]
fn a_row_that_cannot_be_read_is_left_out_aloud() {
    let draft = page(&table(&[&["xs", "result"], &["[1, ..., 9]", "45"], &["[1]", "1"]])).unwrap();
    assert_eq!(
        (summary(&draft).as_str(), draft.cases[0].name.as_str()),
        ("xs: int[]; [1] -> 1", "example-2")
    );
    assert_eq!(
        draft.warnings,
        ["left out example 1: xs: `[1, ..., 9]` leaves part of the value out"]
    );
}

#[test]
fn other_tables_are_never_taken_for_examples() {
    let other = table(&[&["NAME", "AGE"], &["Lucy", "3"]]);
    let reason = |body: &str| page(body).err().unwrap().cause;
    assert!(reason(&format!("<p>SQL문을 쓰세요.</p>\n<h5>예시</h5>\n{other}")).contains("SQL"));
    assert!(
        reason(&format!("<h5>입출력 예</h5>\n<p>없음</p>\n<h5>입출력 예 설명</h5>\n{other}"))
            .contains("no example")
    );
}

#[test]
fn pasted_tables_read_alike_in_every_form() {
    for pasted in [
        "s\tn\tresult\n\"a|b\"\t[1]\t2\n",
        "입출력 예\ns\tn\tresult\n“a|b”\t[1]\t2\t\n입출력 예 설명\nx\ty\n1\t2\n",
        "| s | n | result |\n|---|:-:|--:|\n| `\"a\\|b\"` | \\[1\\] | 2 |\n\nprose",
        "s | n | result\n--- | --- | ---\n\"a\\|b\" | [1] | 2",
        &table(&[&["s", "n", "result"], &["\"a|b\"", "[1]", "2"]]),
    ] {
        assert_eq!(
            summary(&read_pasted("t", pasted).unwrap()),
            r#"s: string; n: int[]; "a|b" / [1] -> 2"#,
            "{pasted}"
        );
    }
    assert_eq!(summary(&read_pasted("t", "1\t2\n3\t4").unwrap()), "arg1: int; 1 -> 2; 3 -> 4");
}

#[test]
fn whatever_is_read_from_a_damaged_table_fits_its_own_declaration() {
    let pieces = [
        "\t",
        "\t",
        "\n",
        "|",
        "-|-\n",
        "[",
        "]",
        ",",
        "\"",
        "1",
        "000",
        "2.5",
        "a",
        "가",
        " ",
        "<table><tr>",
        "<td>",
        "```",
        "\\",
    ];
    let (mut rng, mut declared) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..4000 {
        let noise: String = (0..rng.u8(0..12)).map(|_| rng.choice(pieces).unwrap()).collect();
        let text = rng.choice(["", "x\tresult\n", "x\tresult\n1\t"]).unwrap().to_owned() + &noise;
        let Ok(draft) = read_pasted("t", &text) else { continue };
        draft.config().parse::<toml::Table>().unwrap();
        for (declaration, case) in draft
            .declaration
            .iter()
            .flat_map(|each| draft.cases.iter().map(move |case| (each, case)))
        {
            let Text::Inline(input) = &case.input else { continue };
            assert!(declaration.read(input).is_ok(), "{text:?}");
            declared += 1;
        }
    }
    assert!(declared > 100, "{declared}");
}

#[test]
fn examples_under_labels_are_read_over_any_number_of_lines() {
    for body in [
        "<ul>\n<li><p>입력: [<br>\n\"a &amp; b\",<br>\n\"c\"<br>\n]</p></li>\n<li><p>출력: 1</p></li>\n\
         <li><p>설명: 2</p></li>\n</ul>\n<h4>예제2</h4>\n<p>입력: [\"d\"]<br>\n출력: 2</p>\n<p>끝</p>",
        "- 입력: [\"a & b\", \"c\"]\n- 출력: 1\n\n**입력:** `[\"d\"]`\n\n**출력:** `2`",
        "<ul><li>입력: [\"a &amp; b\", \"c\"]</li><li>출력: 1</li><li>입력: [\"d\"]</li><li>출력: 2</li></ul>",
    ] {
        let prose = "<p>입력: 문자열의 배열</p>\n<p>출력: 개수</p>";
        let draft = page(&format!("{prose}\n<h3>입출력 예제</h3>\n\n{body}")).unwrap();
        assert_eq!(summary(&draft), r#"arg1: string[]; ["a & b", "c"] -> 1; ["d"] -> 2"#, "{body}");
    }
    let pasted = read_pasted("t", "입력: 3, [1, 2]\n출력: \"x\"").unwrap();
    assert_eq!(summary(&pasted), r#"arg1: int; arg2: int[]; 3 / [1, 2] -> "x""#);
}

#[test]
fn blank_lines_and_a_spreadsheets_quotes_change_no_row() {
    for pasted in [
        "s\tn\tresult\n\"a\"\t1\t2\n\n\"b\"\t3\t4\n",
        "s\tn\tresult\n\n\"a\"\t1\t2\n\t\t\n \n\"b\"\t3\t4\n\nprose\n",
        "s\tn\tresult\n\"a\"\t1\t2\n\ns\tn\tresult\n\"b\"\t3\t4\n",
        "| s | n | result |\n\n|-|-|-|\n\n| \"a\" | 1 | 2 |\n\n| \"b\" | 3 | 4 |\n\nthis | that",
        "\"s\"\t\"n\"\t\"result\"\n\"\"\"a\"\"\"\t\"1\"\t\"2\"\n\"\"\"b\"\"\"\t\"3\"\t\"4\"\n",
        "\"s\"\t\"n\"\t\"count\"\n\"a\"\t\"1\"\t\"2\"\n\"b\"\t\"3\"\t\"4\"\n",
        "\"s\"\t\"n\"\t\"result\"\n\"a\"\t1\t2\n\"b\"\t3\t4\n",
        "s\tn\tresult\n\"\"\"a\"\"\"\t1\t2\n\"\"\"b\"\"\"\t3\t4\n",
    ] {
        let wanted = r#"s: string; n: int; "a" / 1 -> 2; "b" / 3 -> 4"#;
        assert_eq!(summary(&read_pasted("t", pasted).unwrap()), wanted, "{pasted}");
    }
    let headless = read_pasted("t", "\"ab\"\t\"ba\"\n\"c\"\t\"c\"").unwrap();
    assert_eq!(summary(&headless), r#"arg1: string; "ab" -> "ba"; "c" -> "c""#);
}

#[test]
fn the_result_is_the_column_of_that_name_and_a_doubtful_reading_is_told() {
    for (pasted, warnings) in [
        ("result\tn\n2\t1\n", ""),
        ("n\t\tresult\n1\t\t2\n", ""),
        ("```text\nn\tresult\n1\t2\n```\n", ""),
        ("n\tresult\tseen\n1\t2\tyes\n", "left out the column `seen`, which follows the result"),
    ] {
        let draft = read_pasted("t", pasted).unwrap();
        assert_eq!([summary(&draft), draft.warnings.concat()], ["n: int; 1 -> 2", warnings]);
    }
    let mixed = read_pasted("t", "n\tresult\n1\t2\nn/a\t3\n").unwrap();
    assert_eq!(mixed.warnings, ["read every n as a string, since `n/a` is not a number"]);
}

#[test]
fn a_dot_that_may_set_thousands_apart_is_pointed_out() {
    let warnings =
        |a, b| read_pasted("t", &format!("n\tresult\n{a}\t1\n{b}\t2\n")).unwrap().warnings;
    let told = ["read `1.200` in n as a fraction; if it is 1200 or text, correct the table"];
    for (a, b) in [("1.200", "7"), ("1.200", "3.456"), ("[5, 1.200]", "[]")] {
        assert_eq!(warnings(a, b), told);
    }
    for (a, b) in [("1.200", "0.5"), ("3.141", "2.718"), ("\"1.200\"", "\"7\"")] {
        assert!(warnings(a, b).is_empty(), "{a} {b}");
    }
}

#[test]
fn a_page_that_hands_the_solution_a_function_gives_no_cases() {
    let examples = table(&[&["n", "result"], &["3", "7"]]);
    let refusal = page(&format!("<p>정수 n과 <code>ask</code> 함수가 주어집니다.</p>{examples}"));
    assert!(refusal.err().unwrap().cause.contains("only the site has"));
}
