//! A tree in the terminal, one level to a line. A node that differs stands in brackets.

use super::paint::{BAD, DIM, GOOD, paint};
use super::screen::{INDENT, Screen};
use crate::model::drawing::{Drawing, Node, Title};
use crate::text;
use std::ops::Range;

const MAX_LEVELS: usize = 12;

pub fn render(out: &mut Screen, drawing: &Drawing) {
    let nodes = &drawing.nodes;
    let fits =
        |&levels: &usize| columns(nodes, levels).last().is_none_or(|it| it.end <= out.room());
    let deepest = nodes.iter().map(|node| node.depth.saturating_add(1)).max().unwrap_or(0);
    let levels = (1..=deepest.min(MAX_LEVELS)).rfind(fits).unwrap_or(1);
    let columns = columns(nodes, levels);
    let mut lines: Vec<String> = (0..levels).map(|depth| level(drawing, &columns, depth)).collect();
    let hidden = nodes.iter().filter(|node| node.depth >= levels).count();
    let omitted = drawing.omitted.saturating_add(hidden);
    if omitted > 0 {
        lines.push(paint(DIM, format!("… and {}", text::count(omitted, "more node"))));
    }
    out.labelled(&text::cut(&text::escape(&drawing.title.to_string()), INDENT - 3), lines);
}

fn label(node: &Node) -> String {
    let label = text::escape(&node.label);
    if node.differs { format!("[{label}]") } else { label }
}

/// The columns that each node takes. One below the first `levels` takes none.
fn columns(nodes: &[Node], levels: usize) -> Vec<Range<usize>> {
    let mut end = 0;
    let take = |node: &Node| {
        if node.depth >= levels {
            return end..end;
        }
        let start = end + usize::from(end > 0);
        end = start + text::width(&label(node));
        start..end
    };
    nodes.iter().map(take).collect()
}

/// The nodes at `depth`, each with lines that end above its children.
fn level(drawing: &Drawing, columns: &[Range<usize>], depth: usize) -> String {
    let style = if drawing.title == Title::Expected { GOOD } else { BAD };
    let (mut line, mut at) = (String::new(), 0);
    for (index, node) in drawing.nodes.iter().enumerate().filter(|(_, node)| node.depth == depth) {
        let own = &columns[index];
        let children: Vec<usize> = (drawing.nodes.iter().zip(columns))
            .filter(|(child, column)| child.parent == Some(index) && !column.is_empty())
            .map(|(_, column)| (column.start + column.end - 1) / 2)
            .collect();
        let first = children.first().map_or(own.start, |&first| first.min(own.start));
        let end = children.last().map_or(own.end, |&last| own.end.max(last + 1));
        let stroke = |column: usize| match children.contains(&column) {
            true if column == first => '┌',
            true if column + 1 == end => '┐',
            true => '┬',
            false => '─',
        };
        line += &" ".repeat(first.saturating_sub(at));
        line += &paint(DIM, (first..own.start).map(stroke).collect::<String>());
        line += &if node.differs { paint(style.bold(), label(node)) } else { label(node) };
        line += &paint(DIM, (own.end..end).map(stroke).collect::<String>());
        at = end;
    }
    line
}
