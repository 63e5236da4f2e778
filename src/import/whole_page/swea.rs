//! A page of SW Expert Academy. Its one example stands at the end, each side over a link to its file.

use super::copied::{joined, mebibytes_in, milliseconds_in, paragraph};
use crate::import::block::Block;
use crate::import::draft::{Draft, NewCase};
use crate::import::page::Page;
use crate::model::Diagnostic;
use crate::text::one_line;

const SITE: &str = "https://swexpertacademy.com/";

/// `source` is the page as it was given, which may hold its address.
pub fn read(lines: &[&str], source: &str) -> Option<Result<Draft, Diagnostic>> {
    let is_limit = |line: &&str, name: &str| {
        line.trim().strip_prefix(name).is_some_and(|rest| rest.trim_start().starts_with(':'))
    };
    let time = lines.iter().position(|line| is_limit(line, "시간") && line.contains("테스트"));
    let notice = || lines.iter().position(|line| line.contains("SW Expert 아카데미"));
    let start = time.or_else(notice)?;
    let (id, title) = lines[..start].iter().rev().find_map(|line| numbered_title(line))?;

    let Some((at, input, output)) = example(lines) else {
        let step = "Copy the whole page, as far as the link to its output file.";
        return Some(Err(Diagnostic::new("the page has no example", step)));
    };
    let is_cut = |line: &str| ["...", "…", "⋯"].iter().any(|dots| line.contains(dots));
    let is_grid =
        input.lines().filter(|line| is_cut(line)).count() > 1 && !output.lines().any(is_cut);
    if !is_grid && input.lines().chain(output.lines()).any(is_cut) {
        return Some(Err(Diagnostic::new(
            "the page shows only the start of its example",
            format!(
                "Save its input.txt and output.txt in a folder, and run `thumbwar import FOLDER --name {id}`."
            ),
        )));
    }
    let block =
        |line: &&str| match line.trim().strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            Some(heading) if !heading.is_ascii() => Some(Block::Heading(heading.into())),
            _ => paragraph(line),
        };
    let page = Page {
        title: one_line(title),
        id: Some(id.into()),
        url: Some(url(source)),
        blocks: lines.get(start..at).unwrap_or_default().iter().filter_map(block).collect(),
        spare_cases: vec![NewCase::example(0, input, Some(output))],
    };
    // The first time is that of C, and the other languages get their allowances.
    let time_limit_ms = time.and_then(|at| milliseconds_in(lines[at]));
    let memory_limit_mib =
        lines.iter().find(|line| is_limit(line, "메모리")).and_then(|it| mebibytes_in(it));
    Some(page.read().map(|draft| Draft { time_limit_ms, memory_limit_mib, ..draft }))
}

/// The number and title in `1954. 제목 D2`.
fn numbered_title(line: &str) -> Option<(&str, &str)> {
    let (id, title) = line.trim().split_once('.')?;
    let level = |(title, level): (_, &str)| level.parse::<u8>().is_ok().then_some(title);
    let title = title.rsplit_once('D').and_then(level).unwrap_or(title).trim();
    (id.len() >= 4 && id.parse::<u32>().is_ok() && !title.is_empty()).then_some((id, title))
}

fn url(source: &str) -> String {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let mut ids =
        source.split("contestProbId=").skip(1).filter_map(|it| it.split(|c| !is_part(c)).next());
    ids.find(|id| !id.is_empty()).map_or(SITE.into(), |id| {
        format!("{SITE}main/code/problem/problemDetail.do?contestProbId={id}")
    })
}

/// The line at which the example starts, and its two sides.
fn example(lines: &[&str]) -> Option<(usize, String, String)> {
    let output = lines.iter().rposition(|line| line.trim() == "출력")?;
    let input = lines[..output].iter().rposition(|line| line.trim() == "입력")?;
    let answer = side(&lines[output + 1..]);
    (!answer.is_empty()).then(|| (input, side(&lines[input + 1..output]), answer))
}

/// A side is the first cell of a table. The second cell holds comments.
fn side(lines: &[&str]) -> String {
    let mut kept = Vec::new();
    for line in lines.iter().skip_while(|line| line.trim().is_empty()) {
        let text = line.trim();
        if text.contains(".txt")
            || ["다운로드", "댓글", "목록"].iter().any(|it| text.starts_with(it))
        {
            break;
        }
        let comment = line
            .find("//")
            .filter(|&at| !line[at..].is_ascii() || line[..at].ends_with([' ', '\t']));
        let data = &line[..comment.unwrap_or(line.len())];
        if comment.is_none() || !data.trim().is_empty() {
            kept.push(data.trim_end());
        }
    }
    joined(&kept)
}
