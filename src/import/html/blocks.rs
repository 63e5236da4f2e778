//! An element as blocks, with the text that a browser shows and its spaces kept.

use super::{Element, Markup};
use crate::import::block::{Block, Row};

impl Element<'_> {
    /// `line` is where it starts in its document.
    pub fn blocks(self, line: usize) -> Vec<Block> {
        let mut builder = BlockBuilder { kind: Some(Block::Line), line, ..BlockBuilder::default() };
        for node in self.shown() {
            match node {
                Markup::Open(name, _) => builder.tag(name, true),
                Markup::Close(name) => builder.tag(name, false),
                Markup::Text(text) => builder.text += &text.replace('\u{a0}', " "),
            }
        }
        builder.tag("table", false);
        builder.blocks
    }
}

#[derive(Default)]
struct BlockBuilder {
    blocks: Vec<Block>,
    text: String,
    /// What `text` will become. In a table it is a cell, or nothing if this is absent.
    kind: Option<fn(String) -> Block>,
    table: Option<Vec<Row>>,
    line: usize,
}

impl BlockBuilder {
    /// End tags may be left out, so any tag of a block ends the text before it.
    fn tag(&mut self, name: &str, opens: bool) {
        let name = if matches!(name.as_bytes(), [b'h', b'1'..=b'6']) { "heading" } else { name };
        match (name, self.table.is_some()) {
            ("br", _) => self.text.push('\n'),
            ("q", _) => self.text.push('"'),
            ("sup", _) if opens => self.text.push('^'),
            ("sub", _) if opens => self.text.push('_'),
            ("table", _) => {
                self.next((!opens).then_some(Block::Line));
                let ended = std::mem::replace(&mut self.table, opens.then(Vec::new));
                self.blocks.extend(ended.filter(|rows| !rows.is_empty()).map(Block::Table));
            }
            ("li", false) if opens && !self.text.trim().is_empty() => self.text.push('\n'),
            ("td" | "th", true) => self.next(opens.then_some(Block::Line)),
            ("tr", true) => {
                self.next(None);
                if let Some(rows) = self.table.as_mut().filter(|_| opens) {
                    rows.push(Row { line: self.line, cells: Vec::new() });
                }
            }
            ("pre", false) if opens => self.next(Some(Block::Code)),
            ("heading", false) if opens => self.next(Some(Block::Heading)),
            ("p" | "pre" | "ul" | "ol" | "heading", false) => self.next(Some(Block::Line)),
            _ => {}
        }
    }

    fn next(&mut self, kind: Option<fn(String) -> Block>) {
        let text = std::mem::take(&mut self.text);
        let Some(ended) = std::mem::replace(&mut self.kind, kind) else { return };
        match (&mut self.table, ended(text)) {
            (Some(rows), Block::Line(cell)) => {
                if let Some(row) = rows.last_mut() {
                    row.cells.push(cell.replace('\n', " "));
                }
            }
            (_, Block::Line(text)) if text.trim().is_empty() => {}
            // A browser drops the newline that follows `<pre>`.
            (_, Block::Code(code)) => {
                self.blocks.push(Block::Code(code.strip_prefix('\n').unwrap_or(&code).to_owned()))
            }
            (_, block) => self.blocks.push(block),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Html;
    use super::*;

    #[test]
    fn a_table_reads_the_same_without_its_end_tags() {
        for html in [
            "<table>\n<tr> <th>a</th> <th></th> </tr>\n<tr><td><q>x&nbsp;&lt;</q></td><td><code>2</code></td></tr></table>",
            "<table><tr><th>a<th><tr><td><q>x&nbsp;&lt;</q><td><code>2</code>",
        ] {
            let [Block::Table(rows)] = &Html::parse(html).root().blocks(1)[..] else {
                panic!("not one table: {html}")
            };
            assert_eq!([&rows[0].cells[..], &rows[1].cells[..]], [["a", ""], ["\"x <\"", "2"]]);
        }
    }
}
