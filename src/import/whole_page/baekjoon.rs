//! A Baekjoon page.

use super::copied::{joined, mebibytes_in, milliseconds_in, paragraph, stream, with_powers};
use crate::import::block::Block;
use crate::import::draft::{Draft, SET_INTERACTOR};
use crate::import::html::Element;
use crate::import::page::Page;
use crate::model::{Diagnostic, Site};
use crate::text::one_line;
use crate::workspace::naming::{Link, Website};

/// The labels that follow a title, the longer before any that it ends in.
const BADGES: [&str; 14] = [
    "부분 성공",
    "성공",
    "실패",
    "다국어",
    "한국어",
    "영어",
    "스페셜 저지",
    "서브태스크",
    "출처",
    "분류",
    "언어 제한",
    "인터랙티브",
    "함수 구현",
    "전체 채점",
];
const DESCRIPTIONS: [&str; 4] = ["문제", "입력", "출력", "제한"];
/// The headings that may follow the last example.
const ENDINGS: [&str; 15] = [
    "힌트",
    "노트",
    "출처",
    "알고리즘 분류",
    "비슷한 문제",
    "메모",
    "링크",
    "첨부",
    "시간 제한",
    "메모리 제한",
    "채점 및 기타 정보",
    "제출할 수 있는 언어",
    "Baekjoon Online Judge",
    "소개",
    "보기",
];

#[derive(Default)]
pub struct Parts {
    id: Option<String>,
    title: String,
    badges: String,
    /// The row under `시간 제한`.
    limits: String,
    blocks: Vec<Block>,
    warnings: Vec<String>,
}

/// The examples come from their own elements, where nothing can be taken for a heading.
pub fn from_html(page: Element, source: &str) -> Option<Parts> {
    let title = page.find("id", "problem_title")?.raw_text();
    let text = page.copied_text();
    let mut parts = without_examples(&Vec::from_iter(text.lines())).unwrap_or_default();
    // What looked like a badge may be the end of the title.
    parts.badges =
        (parts.title + &parts.badges).strip_prefix(title.trim()).unwrap_or_default().into();
    parts.title = title;
    let in_head = page.tag("title").and_then(|it| number_in(it.raw_text().split(':').next()?));
    let linked = || {
        let mut links = Link::all_in(source).into_iter();
        links
            .find(|it| it.site == Some(Site::Baekjoon) && it.id.parse::<u64>().is_ok())
            .map(|it| it.id)
    };
    parts.id = in_head.or(parts.id).or_else(linked);
    for number in 1.. {
        let side = |side: &str| page.find("id", &format!("sample-{side}-{number}"));
        let Some(output) = side("output") else { break };
        for (label, element) in [("입력", side("input")), ("출력", Some(output))] {
            let content = element.map(Element::raw_text).unwrap_or_default();
            let content = content.strip_prefix('\n').unwrap_or(&content);
            parts
                .blocks
                .extend(stream(&format!("{label} #{number}"), content.replace('\u{a0}', " ")));
        }
    }
    Some(parts)
}

pub fn from_copy(lines: &[&str]) -> Option<Parts> {
    let first = lines.iter().position(|line| example_label(line).is_some())?;
    let mut parts = without_examples(lines)?;
    for section in lines[first..].chunk_by(|_, next| example_label(next).is_none()) {
        let (Some(label), content) = (example_label(section[0]), &section[1..]) else { continue };
        let end = content.iter().position(|line| ENDINGS.contains(&line.trim()));
        let mut content = &content[..end.unwrap_or(content.len())];
        // An explanation follows its output with no heading between them.
        let explanation = content.iter().position(|line| is_sentence(line));
        if let Some(at) = explanation.filter(|&at| at > 0 && label.starts_with("출력")) {
            content = &content[..at];
            parts.warnings.push(format!(
                "took the sentences after {label} for its explanation; check that answer"
            ));
        }
        parts.blocks.extend(stream(&label, joined(content)));
    }
    Some(parts)
}

fn without_examples(lines: &[&str]) -> Option<Parts> {
    let is_header =
        |line: &&str| line.trim().starts_with("시간 제한") && line.contains("메모리 제한");
    let header = lines.iter().position(is_header)?;
    let mut above = lines[..header].iter().rev().map(|line| line.trim());
    let headline = above.find(|line| !without_badges(line).is_empty() && !is_tier(line));
    let headline = headline.unwrap_or("problem");
    let (title, badges) = headline.split_at(without_badges(headline).len());

    let mut below = lines[header + 1..].iter().filter(|line| !line.trim().is_empty());
    let limits = below.next()?.to_string();
    let block = |line: &&str| match DESCRIPTIONS.contains(&line.trim()) {
        true => Some(Block::Heading(line.trim().into())),
        false => paragraph(&with_powers(line)),
    };
    let described = below.take_while(|line| example_label(line).is_none()).filter_map(block);
    Some(Parts {
        id: lines[..header].iter().rev().find_map(|line| number_in(line)),
        title: title.into(),
        badges: badges.into(),
        limits,
        blocks: described.chain([Block::Heading("예제".into())]).collect(),
        warnings: Vec::new(),
    })
}

impl Parts {
    pub fn read(self) -> Result<Draft, Diagnostic> {
        let Self { id, title, badges, limits, blocks, mut warnings } = self;
        if badges.contains("인터랙티브") || badges.contains("함수 구현") {
            let cause = "this problem needs the site's own interactor or grader";
            return Err(Diagnostic::new(cause, SET_INTERACTOR));
        }
        if badges.contains("스페셜 저지") {
            warnings.push(
                "the site accepts several answers; set `compare` or `checker` in problem.toml"
                    .into(),
            );
        }
        let url = Some(Website::BAEKJOON.url(id.as_deref()));
        let draft = Page { title: one_line(&title), url, blocks, ..Page::default() }.read()?;
        let (time_limit_ms, memory_limit_mib) = (milliseconds_in(&limits), mebibytes_in(&limits));
        Ok(Draft { time_limit_ms, memory_limit_mib, warnings, ..draft })
    }
}

/// The `1000` of `1000번`, or of `1000번 - A+B`.
fn number_in(line: &str) -> Option<String> {
    let (number, _) = line.trim().split_once('번')?;
    number.parse::<u32>().ok().filter(|&number| number >= 1000).map(|it| it.to_string())
}

fn without_badges(mut line: &str) -> &str {
    while let Some(rest) = BADGES.iter().find_map(|badge| line.strip_suffix(badge)) {
        line = rest.trim_end();
    }
    line
}

/// Such as `5 브론즈 V`.
fn is_tier(line: &str) -> bool {
    let tiers = ["브론즈", "실버", "골드", "플래티넘", "다이아몬드", "루비"];
    let is_rank = |word: &str| word.chars().all(|c| "12345IV".contains(c));
    let mut words = line.split_whitespace();
    words.clone().any(|word| tiers.contains(&word))
        && words.all(|word| tiers.contains(&word) || is_rank(word))
}

/// `입력 #1` for `예제 입력 1 복사`.
fn example_label(line: &str) -> Option<String> {
    let rest = line.trim().trim_end_matches("복사").strip_prefix("예제 ")?;
    let (side, number) = rest.trim_end().split_once(' ')?;
    let number: u32 = number.parse().ok()?;
    ["입력", "출력"].contains(&side).then(|| format!("{side} #{number}"))
}

fn is_sentence(line: &str) -> bool {
    line.contains("다.") || line.trim_end().ends_with(['다', '요'])
}
