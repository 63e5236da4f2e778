//! A Programmers page.

use super::dom::Element;
use super::readme::{Readme, joined, with_powers};
use crate::import::table::key;
use crate::workspace::repository::{Link, Website};

/// The buttons around the title, as keys.
const CONTROLS: &str = "도움말 컴파일옵션 제출내역 질문하기 dark light darklight sublime vim emacs \
    sublimevimemacs c java javascript python2 python3 kotlin swift go ruby scala 코딩테스트연습";

pub fn from_html(page: Element, known_id: Option<&str>) -> Option<Readme> {
    let statement = page.find("class", "guide-section-description")?.find("class", "markdown")?;
    let shown = page.find("class", "challenge-title").map(Element::raw_text);
    let in_head =
        || Some(page.tag("title")?.raw_text().split_once(" - ")?.1.split(" | ").next()?.into());
    let id = known_id.or_else(|| page.value_of("data-lesson-id"));
    let id = id.filter(|id| id.parse::<u64>().is_ok());
    Some(Readme {
        title: shown.filter(|title| !title.trim().is_empty()).or_else(in_head)?,
        id: id.map(Into::into),
        url: Website::PROGRAMMERS.url(id),
        body: statement.html(),
    })
}

pub fn from_copy(lines: &[&str]) -> Option<Readme> {
    let start = lines.iter().position(|line| line.trim() == "문제 설명")?;
    let is_editor = |line: &&str| {
        let line = line.trim().to_lowercase();
        line == "실행 결과" || (line.starts_with("solution.") && !line.contains(' '))
    };
    let statement = &lines[start + 1..];
    let statement = &statement[..statement.iter().position(is_editor).unwrap_or(statement.len())];
    let mut links = Link::all_in(&lines[..start].join("\n")).into_iter();
    let id = links.find(|link| link.site == "programmers" && link.id.parse::<u64>().is_ok());
    let mut readme = Readme {
        title: title(&lines[..start])?.to_owned(),
        url: Website::PROGRAMMERS.url(id.as_ref().map(|link| link.id.as_str())),
        id: id.map(|link| link.id),
        body: String::new(),
    };
    for section in statement.chunk_by(|_, next| !is_heading(next) && !is_stream_label(next)) {
        let (first, rest) = (section[0].trim(), &section[1..]);
        if is_stream_label(first) {
            let blank = rest.iter().take_while(|line| line.trim().is_empty()).count();
            readme.stream(first, &joined(&rest[blank..]));
        } else if !is_heading(first) {
            add_lines(&mut readme, section);
        } else if key(first).starts_with("제한") {
            readme.heading(first);
            let limits: Vec<String> = rest.iter().map(|line| with_powers(line)).collect();
            readme.list(&limits.iter().map(String::as_str).collect::<Vec<_>>());
        } else {
            readme.heading(first);
            add_lines(&mut readme, rest);
        }
    }
    Some(readme)
}

/// The title stands in the path above the page and again over the statement, among buttons.
fn title<'a>(above: &[&'a str]) -> Option<&'a str> {
    let is_title = |line: &&str| {
        !key(line).is_empty()
            && !line.contains("://")
            && !CONTROLS.split_whitespace().any(|control| control == key(line))
    };
    let lines: Vec<&str> = above.iter().map(|line| line.trim()).filter(is_title).collect();
    let is_repeated = |line: &&&str| lines.iter().filter(|other| other == line).count() > 1;
    lines.iter().rev().take(10).find(is_repeated).or(lines.last()).copied()
}

fn is_heading(line: &str) -> bool {
    let key = key(line);
    let is_about_examples = key.starts_with("입출력") || key.starts_with("예제입출력");
    ["제한사항", "제한조건", "제한", "입력형식", "출력형식", "테스트케이스구성안내", "제한시간안내"]
        .contains(&key.as_str())
        || (is_about_examples && key.chars().count() <= 8 && !line.contains('\t'))
}

/// `입력 #1` or `출력 #1`.
fn is_stream_label(line: &str) -> bool {
    let number = ["입력 #", "출력 #"].iter().find_map(|side| line.trim().strip_prefix(side));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Rows of a table stay as they were copied. So does one that lost its tabs, to be reported.
fn add_lines(readme: &mut Readme, lines: &[&str]) {
    let mut in_table = false;
    for line in lines {
        let is_like_a_value = line.starts_with(|c: char| c.is_ascii_digit() || "[\"-".contains(c));
        let was_in_table = in_table;
        in_table = line.trim().contains('\t') || (in_table && is_like_a_value && line.is_ascii());
        if in_table {
            readme.body += &format!("{line}\n");
        } else {
            readme.body += if was_in_table { "\n" } else { "" };
            readme.paragraph(line);
        }
    }
}
