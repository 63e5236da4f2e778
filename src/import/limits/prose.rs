//! A page as sentences, in the parts that matter: the statement, the input and the limits.

use super::phrases::{self, Marks, pattern};
use crate::import::block::Block;
use crate::import::html::Html;
use crate::text::{self, sentences};
use regex_lite::{Captures, Regex};
use std::iter::repeat;
use std::sync::LazyLock;

/// No page has more, or longer, and the work on a section grows faster than its length.
const MOST_SENTENCES: usize = 80;
const LONGEST_SENTENCE: usize = 1200;

#[derive(Default)]
pub struct Prose {
    pub statement: Vec<Sentence>,
    /// Baekjoon's description of stdin.
    pub input: Vec<Sentence>,
    /// Baekjoon's description of stdout, which may promise that there is an answer.
    pub output: Vec<Sentence>,
    pub limits: Vec<Sentence>,
}

#[derive(Clone)]
pub struct Sentence {
    /// As a reader of the page sees it.
    pub shown: String,
    /// With one spelling for each sign and number, and a mark for each quoted text.
    pub text: String,
    pub marks: Marks,
}

#[derive(Clone, Copy)]
enum Section {
    Statement,
    Input,
    Output,
    Limits,
    Other,
}

impl Prose {
    pub fn of(blocks: &[Block]) -> Self {
        let (mut prose, mut section) = (Self::default(), Section::Statement);
        for (text, block) in blocks.iter().flat_map(|it| lines(it).into_iter().zip(repeat(it))) {
            let is_heading = matches!(block, Block::Heading(_));
            let is_further = is_heading && matches!(section, Section::Limits);
            if phrases::says("limits heading", &text) && (is_further || prose.limits.is_empty()) {
                section = Section::Limits;
            } else if is_heading && phrases::says("input heading", &text) && prose.input.is_empty()
            {
                section = Section::Input;
            } else if is_heading && phrases::says("statement heading", &text) {
                // What came before is the submission's time and score.
                prose.statement.clear();
                section = Section::Statement;
            } else if is_heading && phrases::says("output heading", &text) {
                section = Section::Output;
            } else if phrases::says("closing heading", &text)
                || (is_heading && !matches!(section, Section::Statement))
            {
                section = Section::Other;
            } else if !is_heading {
                let list = match section {
                    Section::Statement => &mut prose.statement,
                    Section::Input => &mut prose.input,
                    Section::Output => &mut prose.output,
                    Section::Limits => &mut prose.limits,
                    Section::Other => continue,
                };
                let room = MOST_SENTENCES.saturating_sub(list.len());
                list.extend(sentences::split(&text).take(room).map(Sentence::new));
                if list.len() == MOST_SENTENCES {
                    list.push(Sentence::new("The rest is too long to read, and may not be valid."));
                }
            }
        }
        prose
    }
}

/// The lines of text in a block.
fn lines(block: &Block) -> Vec<String> {
    let Some(text) = block.prose() else { return Vec::new() };
    // A line of Markdown may still have tags in it.
    let untagged = text.contains("</").then(|| Html::parse(text).root().blocks(1));
    let texts =
        untagged.as_ref().map_or(vec![text], |it| it.iter().filter_map(Block::prose).collect());
    let line = |line: &str| {
        let line = line.trim();
        let line = ["- ", "* "].iter().find_map(|it| line.strip_prefix(it)).unwrap_or(line);
        let is_seen = |c: &char| !phrases::is_mark(*c) && !"`«»\u{200b}\u{feff}".contains(*c);
        let line: String = line.replace("**", "").chars().filter(is_seen).collect();
        match line.contains(['$', '\\']) {
            true => phrases::rewrite("tex", &line),
            false => line,
        }
    };
    texts.into_iter().flat_map(str::lines).map(line).filter(|it| !it.trim().is_empty()).collect()
}

impl Sentence {
    fn new(shown: &str) -> Self {
        static QUOTE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r#"(^|[^\w\]]|either)(?:'([^']{1,20})'|"([^"]{0,30})")"#));
        static THOUSANDS: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(^|[^\w\[.])(\d{1,3}(?:[,' ]\d{3})+)\b"));
        let shown = text::head(shown, LONGEST_SENTENCE).split_whitespace();
        let (shown, mut marks) = (Vec::from_iter(shown).join(" "), Marks::default());
        let mut text = shown.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
        if text.contains(['\'', '"']) {
            let mark = |found: &Captures| {
                let quoted = found.get(2).or(found.get(3)).map_or("", |it| it.as_str());
                // Pages quote the names of inputs too.
                match quoted.len() > 3 && quoted.contains('_') {
                    true => format!("{}{quoted}", &found[1]),
                    false => format!("{}{}", &found[1], marks.add(&format!("quote {quoted}"))),
                }
            };
            text = QUOTE.replace_all(&text, mark).into_owned();
        }
        if text.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_digit)) {
            let joined = |found: &Captures| {
                format!("{}{}", &found[1], found[2].replace([',', '\'', ' '], ""))
            };
            text = THOUSANDS.replace_all(&text, joined).into_owned();
        }
        Self { shown, text: phrases::rewrite("spelling", &text).trim().to_owned(), marks }
    }
}
