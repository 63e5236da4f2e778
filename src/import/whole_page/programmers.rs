//! A Programmers page.

use super::copied::{joined, paragraph, stream, with_powers};
use crate::import::block::Block;
use crate::import::blocks;
use crate::import::html::Element;
use crate::import::page::Page;
use crate::model::Site;
use crate::text::{letters, one_line};
use crate::workspace::naming::{Link, Website};

/// The buttons around the title, without their spaces.
const CONTROLS: &str = "도움말 컴파일옵션 제출내역 질문하기 dark light darklight sublime vim emacs \
    sublimevimemacs c java javascript python2 python3 kotlin swift go ruby scala 코딩테스트연습";

pub fn from_html(page: Element, known_id: Option<&str>) -> Option<Page> {
    let statement = page.find("class", "guide-section-description")?.find("class", "markdown")?;
    let shown = page.find("class", "challenge-title").map(Element::raw_text);
    let in_head =
        || Some(page.tag("title")?.raw_text().split_once(" - ")?.1.split(" | ").next()?.into());
    let id = known_id.or_else(|| page.value_of("data-lesson-id"));
    let id = id.filter(|id| id.parse::<u64>().is_ok());
    let title = shown.filter(|title| !title.trim().is_empty()).or_else(in_head)?;
    Some(lesson(&title, id, statement.blocks(1)))
}

fn lesson(title: &str, id: Option<&str>, blocks: Vec<Block>) -> Page {
    Page {
        title: one_line(title),
        url: Some(Website::PROGRAMMERS.url(id)),
        blocks,
        ..Page::default()
    }
}

pub fn from_copy(lines: &[&str]) -> Option<Page> {
    let start = lines.iter().position(|line| line.trim() == "문제 설명")?;
    let is_editor = |line: &&str| {
        let line = line.trim().to_lowercase();
        line == "실행 결과" || (line.starts_with("solution.") && !line.contains(' '))
    };
    let statement = &lines[start + 1..];
    let statement = &statement[..statement.iter().position(is_editor).unwrap_or(statement.len())];
    let mut links = Link::all_in(&lines[..start].join("\n")).into_iter();
    let id =
        links.find(|link| link.site == Some(Site::Programmers) && link.id.parse::<u64>().is_ok());
    let mut blocks = Vec::new();
    for section in statement.chunk_by(|_, next| !is_heading(next) && !is_stream_label(next)) {
        let (first, rest) = (section[0].trim(), &section[1..]);
        if is_stream_label(first) {
            let blank = rest.iter().take_while(|line| line.trim().is_empty()).count();
            blocks.extend(stream(first, joined(&rest[blank..])));
        } else if !is_heading(first) {
            add_lines(&mut blocks, section);
        } else if letters(first).starts_with("제한") {
            blocks.push(Block::Heading(first.into()));
            blocks.extend(rest.iter().filter_map(|line| paragraph(&with_powers(line))));
        } else {
            blocks.push(Block::Heading(first.into()));
            add_lines(&mut blocks, rest);
        }
    }
    Some(lesson(title(&lines[..start])?, id.map(|link| link.id).as_deref(), blocks))
}

/// The title stands in the path above the page and again over the statement, among buttons.
fn title<'a>(above: &[&'a str]) -> Option<&'a str> {
    let is_title = |line: &&str| {
        !letters(line).is_empty()
            && !line.contains("://")
            && !CONTROLS.split_whitespace().any(|control| control == letters(line))
    };
    let lines: Vec<&str> = above.iter().map(|line| line.trim()).filter(is_title).collect();
    let is_repeated = |line: &&&str| lines.iter().filter(|other| other == line).count() > 1;
    lines.iter().rev().take(10).find(is_repeated).or(lines.last()).copied()
}

fn is_heading(line: &str) -> bool {
    let key = letters(line);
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

/// A row that lost its tabs stays in its table, to be reported.
fn add_lines(blocks: &mut Vec<Block>, lines: &[&str]) {
    let is_row = |line: &str| line.trim().contains('\t');
    let goes_on = |line: &str| {
        line.trim().is_empty() || (blocks::starts_like_a_value(line) && line.is_ascii())
    };
    for run in lines.chunk_by(|_, next| is_row(next) || goes_on(next)) {
        let (prose, table) =
            run.split_at(run.iter().position(|it| is_row(it)).unwrap_or(run.len()));
        blocks.extend(prose.iter().filter_map(|line| paragraph(line)));
        blocks.extend(blocks::parse(&table.join("\n")));
    }
}
