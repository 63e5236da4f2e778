//! An element as text. The three forms differ in what becomes of the source's white space.

use super::{Element, Markup};

const BLOCKS: [&str; 20] = [
    "p", "div", "li", "ul", "ol", "tr", "table", "pre", "section", "h1", "h2", "h3", "h4", "h5",
    "h6", "dt", "dd", "header", "footer", "hr",
];

impl<'a> Element<'a> {
    /// With every space and line break of the source, and nothing added.
    pub fn raw_text(self) -> String {
        let text = |node: &'a Markup| match node {
            Markup::Text(text) => text.as_str(),
            Markup::Open(name, _) if name == "br" => "\n",
            _ => "",
        };
        self.0.iter().map(text).collect()
    }

    /// The same with blank lines between blocks, `- ` before list items and `^` before powers.
    pub fn spaced_text(self) -> String {
        let text = |node: &'a Markup| match node {
            Markup::Text(text) => text.as_str(),
            Markup::Open(name, _) if name == "br" => "\n",
            Markup::Open(name, _) if name == "sup" => "^",
            Markup::Open(name, _) if name == "li" => "\n\n- ",
            Markup::Open(name, _) | Markup::Close(name) if BLOCKS.contains(&name.as_str()) => {
                "\n\n"
            }
            _ => "",
        };
        self.shown().map(text).collect()
    }

    /// As a browser copies it, but with a `^` before each power.
    pub fn copied_text(self) -> String {
        let (mut out, mut is_preformatted) = (String::new(), false);
        for node in self.tag("body").unwrap_or(self).shown() {
            match node {
                Markup::Open(name, _) if name == "br" => out.push('\n'),
                Markup::Open(name, _) if name == "sup" => out.push('^'),
                Markup::Close(name) if name == "td" || name == "th" => out.push('\t'),
                Markup::Open(name, _) | Markup::Close(name) if BLOCKS.contains(&name.as_str()) => {
                    if name == "pre" {
                        is_preformatted = matches!(node, Markup::Open(..));
                    }
                    if !out.ends_with('\n') {
                        out.push('\n');
                    }
                }
                Markup::Text(text) if is_preformatted => out += text,
                Markup::Text(text) => {
                    for c in text.chars() {
                        if !c.is_ascii_whitespace() {
                            out.push(c);
                        } else if !out.ends_with([' ', '\n', '\t']) {
                            out.push(' ');
                        }
                    }
                }
                _ => {}
            }
        }
        out.replace('\u{a0}', " ")
    }
}
