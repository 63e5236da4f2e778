//! The parts that a page is read as.

#[derive(Clone)]
pub enum Block {
    Heading(String),
    Line(String),
    Code(String),
    /// Never empty.
    Table(Vec<Row>),
}

#[derive(Clone)]
pub struct Row {
    /// Counted from 1. The rows of an HTML table all have the line on which the table starts.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Block {
    /// The text of a heading or a line.
    pub fn prose(&self) -> Option<&str> {
        match self {
            Self::Heading(text) | Self::Line(text) => Some(text),
            Self::Code(_) | Self::Table(_) => None,
        }
    }

    /// Whether it holds one of `words`, which are in lower case.
    pub fn mentions(&self, words: &[&str]) -> bool {
        let mentions = |text: &String| {
            let text = text.to_lowercase();
            words.iter().any(|word| text.contains(word))
        };
        match self {
            Self::Heading(text) | Self::Line(text) | Self::Code(text) => mentions(text),
            Self::Table(rows) => rows.iter().flat_map(|row| &row.cells).any(mentions),
        }
    }
}
