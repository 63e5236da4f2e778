//! Source text as tokens, with brackets matched. Every language's scanner reads through this.

mod tokenizer;

pub use tokenizer::Dialect;

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// An identifier or a keyword, in any script.
    Name,
    Number,
    /// A string, a character or a regular expression, with its quotes.
    Literal,
    Punctuation,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// Its offset in the source.
    pub start: usize,
    /// No token precedes it on its line.
    pub starts_line: bool,
    /// The index of the bracket that it is inside.
    pub parent: Option<usize>,
    /// For an opening bracket, the index of the closing one; for any other token, its own.
    pub end: usize,
}

/// Tokens are referred to by index. Comments are left out.
pub struct Code<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// The preprocessor's lines, each with its offset and without its `#`.
    pub directives: Vec<(usize, &'a str)>,
}

impl<'a> Code<'a> {
    /// The text of a token; empty past either end.
    pub fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.word(at.wrapping_sub(1))
    }

    pub fn is(&self, at: usize, kind: TokenKind) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == kind)
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.is(at, TokenKind::Name)
    }

    /// The token that follows this one, or follows its brackets if it opens some.
    pub fn after(&self, at: usize) -> usize {
        self.tokens.get(at).map_or(at, |token| token.end) + 1
    }

    /// Whether the tokens from `at` on fit `pattern`: words with spaces between them, where `a|b`
    /// is either and `_` is any name.
    pub fn matches(&self, at: usize, pattern: &str) -> bool {
        pattern.split(' ').zip(at.min(self.tokens.len())..).all(|(choices, at)| {
            let fits = |choice: &str| {
                !choice.is_empty() && choice == self.word(at) || choice == "_" && self.is_name(at)
            };
            choices.split('|').any(fits)
        })
    }

    /// Each place at which `pattern` starts.
    pub fn find(&self, pattern: &str) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(move |&at| self.matches(at, pattern))
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.find(pattern).next().is_some()
    }

    pub fn is_top_level(&self, at: usize) -> bool {
        self.tokens[at].parent.is_none()
    }

    /// The tokens of `range` that are inside none of its brackets.
    pub fn level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(range.start), |&at| Some(self.after(at)));
        all.take_while(move |&at| at < range.end.min(self.tokens.len()))
    }

    /// The first place from `start` on at which `pattern` starts, passing over what is in brackets.
    pub fn seek(&self, start: usize, pattern: &str) -> Option<usize> {
        self.level(start..self.tokens.len()).find(|&at| self.matches(at, pattern))
    }

    /// The comma-separated items between the bracket at `open` and its partner. A comma between
    /// angle brackets, as in `pair<int, int>`, separates nothing.
    pub fn items(&self, open: usize) -> Vec<Range<usize>> {
        let close = self.after(open) - 1;
        let (mut items, mut start, mut angles) = (Vec::new(), open + 1, 0usize);
        for at in self.level(start..close) {
            match self.word(at) {
                "<" if self.level(at..close).any(|later| self.word(later) == ">") => angles += 1,
                ">" => angles = angles.saturating_sub(1),
                "," if angles == 0 => items.push(std::mem::replace(&mut start, at + 1)..at),
                _ => {}
            }
        }
        items.push(start..close);
        items.retain(|item| !["", "void"].contains(&self.source(item.clone())));
        items
    }

    /// The tokens before `at` that belong to its statement.
    pub fn head(&self, at: usize) -> Range<usize> {
        let parent = self.tokens[at].parent;
        let ends = |&before: &usize| {
            let token = &self.tokens[before];
            Some(before) == parent || token.parent == parent && matches!(token.text, ";" | "}")
        };
        (0..at).rfind(ends).map_or(0, |before| before + 1)..at
    }

    /// The token after the statement that starts at `start` and ends with its line or a semicolon.
    pub fn line_end(&self, start: usize) -> usize {
        let ends = |&at: &usize| self.tokens[at].starts_line || self.before(at) == ";";
        (start + 1..self.tokens.len()).find(ends).unwrap_or(self.tokens.len())
    }

    /// The brackets around `at`, innermost first.
    pub fn parents(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.tokens[at].parent, |&open| self.tokens[open].parent)
    }

    /// The names of the classes or modules around `at`, outermost first. `keywords` introduce one.
    pub fn owners(&self, at: usize, keywords: &str) -> Vec<&'a str> {
        let pattern = format!("{keywords} _");
        let name = |open| self.head(open).rfind(|&at| self.matches(at, &pattern));
        let mut names: Vec<_> =
            self.parents(at).filter_map(name).map(|at| self.word(at + 1)).collect();
        names.reverse();
        names
    }

    /// Where some tokens are in the source.
    pub fn bytes(&self, range: Range<usize>) -> Range<usize> {
        match self.tokens.get(range.start..range.end.min(self.tokens.len())) {
            Some(tokens @ [.., last]) => tokens[0].start..last.start + last.text.len(),
            _ => 0..0,
        }
    }

    pub fn source(&self, range: Range<usize>) -> &'a str {
        &self.text[self.bytes(range)]
    }

    /// The number of the line on which a token starts.
    pub fn line(&self, at: usize) -> usize {
        self.lines(at..at + 1).0
    }

    /// How many bytes precede a token on its line.
    pub fn column(&self, at: usize) -> usize {
        self.text[..self.tokens[at].start].bytes().rev().take_while(|&byte| byte != b'\n').count()
    }

    /// The numbers of the first and the last line that some tokens are on.
    pub fn lines(&self, range: Range<usize>) -> (usize, usize) {
        let line = |offset: usize| 1 + self.text[..offset].matches('\n').count();
        let bytes = self.bytes(range);
        (line(bytes.start), line(bytes.end))
    }

    /// The content of a string.
    pub fn literal(&self, at: usize) -> Option<&'a str> {
        self.is(at, TokenKind::Literal).then(|| self.word(at).trim_matches(['"', '\'', '`']))
    }

    /// The source with each range of tokens replaced. Everything else stays on its line.
    pub fn edited(&self, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
        let mut edits: Vec<_> = edits.into_iter().map(|(at, new)| (self.bytes(at), new)).collect();
        edits.sort_by_key(|(bytes, _)| bytes.start);
        let (mut out, mut done) = (String::new(), 0);
        for (bytes, new) in edits {
            if bytes.start >= done {
                let old = &self.text[bytes.clone()];
                let lost = old.matches('\n').count().saturating_sub(new.matches('\n').count());
                let width = if lost == 0 { old.chars().count() } else { 0 };
                out += &format!(
                    "{}{new:width$}{}",
                    &self.text[done..bytes.start],
                    "\n".repeat(lost),
                    width = width.min(1000)
                );
                done = bytes.end;
            }
        }
        out + &self.text[done..]
    }
}
