//! A document as a flat list of headings, lines, tables and code, whether it is written in HTML,
//! in Markdown, in a mix of the two, or was copied from a browser.

use super::block::{Block, Row};
use super::cell::value_of;
use super::html::Html;

pub fn parse(text: &str) -> Vec<Block> {
    let lines: Vec<&str> = text.lines().collect();
    let (mut blocks, mut at) = (Vec::new(), 0);
    while let Some(&line) = lines.get(at) {
        let (rest, trimmed) = (&lines[at..], line.trim());
        let until = |from: usize, ends: &dyn Fn(&str) -> bool| {
            from + rest[from..].iter().take_while(|line| !ends(line)).count()
        };
        at += if trimmed.starts_with("```") {
            let end = until(1, &|line| line.trim().starts_with("```"));
            blocks.push(Block::Code(rest[1..end].join("\n")));
            end + 1
        } else if let Some(rows) = markdown_table(rest, at) {
            let end = rows.last().map_or(1, |row| row.line - at);
            blocks
                .push(Block::Table(rows.into_iter().filter(|row| !row.cells.is_empty()).collect()));
            end
        } else if trimmed.starts_with('<') || opens_block(line) > 0 {
            let (mut open, mut in_paragraph) = (0, false);
            let is_inside = |line: &&&str| {
                open += opens_block(line);
                in_paragraph = match (line.rfind("<p>"), line.rfind("</p>")) {
                    (None, None) => in_paragraph && !line.trim().is_empty(),
                    (start, end) => start > end,
                };
                open > 0 || in_paragraph
            };
            let end = (rest.iter().take_while(is_inside).count() + 1).min(rest.len());
            blocks.extend(Html::parse(&rest[..end].join("\n")).root().blocks(at + 1));
            end
        } else if trimmed.contains('\t') {
            let rows = tabbed_table(rest, at);
            let end = rows.last().map_or(1, |row| row.line - at);
            blocks.push(Block::Table(rows));
            end
        } else {
            match trimmed.trim_start_matches('#').strip_prefix(' ') {
                Some(heading) => blocks.push(Block::Heading(heading.to_owned())),
                None if trimmed.is_empty() => {}
                None => blocks.push(Block::Line(trimmed.to_owned())),
            }
            1
        };
    }
    blocks
}

/// The lines that are not blank, each with its number and whether a blank line comes before it.
/// `skipped` lines of the document precede `lines`.
fn filled<'a>(
    lines: &'a [&'a str],
    skipped: usize,
) -> impl Iterator<Item = (usize, &'a str, bool)> {
    let is_blank = |index: usize| lines[index].trim().is_empty();
    let indices = (0..lines.len()).filter(move |&index| !is_blank(index));
    indices.map(move |index| (skipped + index + 1, lines[index], index > 0 && is_blank(index - 1)))
}

/// The Markdown table that `lines` start with, if they do. The rule's row has no cells.
fn markdown_table(lines: &[&str], skipped: usize) -> Option<Vec<Row>> {
    if !lines[0].contains('|') {
        return None;
    }
    let mut filled = filled(lines, skipped).skip(1).peekable();
    let (rule, ..) = filled.next().filter(|(_, text, _)| is_rule(text))?;
    let header = Row { line: skipped + 1, cells: markdown_cells(lines[0]) };
    let mut rows = vec![header, Row { line: rule, cells: Vec::new() }];
    while let Some((line, text, follows_gap)) = filled.next_if(|(_, text, _)| text.contains('|')) {
        let cells = markdown_cells(text);
        let is_header = filled.peek().is_some_and(|(_, next, _)| is_rule(next));
        let is_prose = !text.trim_start().starts_with('|') && cells.len() != rows[0].cells.len();
        if follows_gap && (is_header || is_prose) {
            break;
        }
        rows.push(Row { line, cells });
    }
    Some(rows)
}

/// The table that `lines` start with, as a browser copies it. After a blank line it goes on,
/// unless a new header comes.
fn tabbed_table(lines: &[&str], skipped: usize) -> Vec<Row> {
    let has_value = |cells: &[String]| cells.iter().any(|cell| value_of(cell.trim()).is_some());
    let mut rows: Vec<Row> = Vec::new();
    for (line, text, follows_gap) in filled(lines, skipped) {
        let cells: Vec<String> = text.trim_end().split('\t').map(str::to_owned).collect();
        let belongs = match (rows.first(), rows.last()) {
            (Some(header), Some(last)) if follows_gap => {
                let is_alike = cells.len() == last.cells.len() && !has_value(&last.cells);
                cells.len() > 1 && cells != header.cells && (has_value(&cells) || is_alike)
            }
            // A row that lost its tabs stays in the table, to be reported.
            _ => text.contains('\t') || starts_like_a_value(text),
        };
        if !belongs {
            break;
        }
        rows.push(Row { line, cells });
    }
    rows
}

pub fn starts_like_a_value(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit() || "[\"-".contains(c))
}

/// How many more tables and code blocks a line opens than it closes.
fn opens_block(line: &str) -> isize {
    let count =
        |tags: [&str; 2]| tags.iter().map(|tag| line.matches(tag).count() as isize).sum::<isize>();
    count(["<table", "<pre"]) - count(["</table", "</pre"])
}

fn is_rule(line: &str) -> bool {
    line.contains('|')
        && line.contains('-')
        && line.chars().all(|c| c.is_whitespace() || "|-:".contains(c))
}

fn markdown_cells(line: &str) -> Vec<String> {
    let line = line.trim();
    let line = line.strip_prefix('|').unwrap_or(line).replace("\\|", "\0");
    let cell = |cell: &str| {
        let cell = cell.trim().replace('\0', "|");
        let inside = |mark: &str| cell.strip_prefix(mark)?.strip_suffix(mark);
        if let Some(code) = inside("`").filter(|code| !code.contains('`')) {
            return code.to_owned();
        }
        let mut text = inside("**")
            .filter(|text| !text.is_empty() && !text.contains('*'))
            .unwrap_or(&cell)
            .to_owned();
        // Only the markup that writers of tables use: a `<` or `&` in a value is itself.
        for (markup, meaning) in [
            ("<br>", " "),
            ("<br/>", " "),
            ("<br />", " "),
            ("<code>", ""),
            ("</code>", ""),
            ("\\[", "["),
            ("\\]", "]"),
            ("\\_", "_"),
            ("\\*", "*"),
            ("&nbsp;", " "),
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&quot;", "\""),
            ("&amp;", "&"),
        ] {
            text = text.replace(markup, meaning);
        }
        text
    };
    line.strip_suffix('|').unwrap_or(&line).split('|').map(cell).collect()
}
