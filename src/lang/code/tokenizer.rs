//! The one tokenizer. It never fails: a literal or a bracket that is not closed runs to the end.

use super::{Code, Token, TokenKind};

/// How a language writes comments and literals. Every one has `"strings"`.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// `#` starts a comment, and `//` and `/*` do not.
    pub hash_comments: bool,
    /// A line that starts with `#` is the preprocessor's.
    pub directives: bool,
    /// `'` quotes whole strings, and not only one character.
    pub single_quoted_strings: bool,
    /// A `"string"` may span lines.
    pub multiline_strings: bool,
    /// The start and the end of each kind of string in which a backslash is not special.
    pub raw_strings: &'static [(&'static str, &'static str)],
    /// JavaScript's `/patterns/` and `` `${templates}` ``.
    pub patterns_and_templates: bool,
    /// Anything between backquotes is a name, which keeps them.
    pub backquoted_names: bool,
}

impl Dialect {
    pub const PLAIN: Self = Self {
        hash_comments: false,
        directives: false,
        single_quoted_strings: false,
        multiline_strings: false,
        raw_strings: &[],
        patterns_and_templates: false,
        backquoted_names: false,
    };
}

const OPERATORS: [&str; 13] =
    ["...", "===", "!==", "=>", "->", "::", "++", "--", "==", "!=", "<=", "<<", "${"];

impl<'a> Code<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        let mut code = Self { text, tokens: Vec::new(), directives: Vec::new() };
        let (mut at, mut starts_line, mut open) = (0, true, Vec::<usize>::new());
        let mut is_in_template = false;
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let (kind, length) = if std::mem::take(&mut is_in_template) && !rest.starts_with("${") {
                (Some(TokenKind::Literal), template(rest, 0))
            } else if dialect.directives && starts_line && first == '#' {
                let length = directive(rest);
                code.directives.push((at, rest[1..length].trim()));
                (None, length)
            } else {
                next(rest, dialect, code.tokens.last())
            };
            let piece = &rest[..length];
            starts_line |= kind.is_none() && piece.contains('\n');
            if let Some(kind) = kind {
                let index = code.tokens.len();
                let is_bracket =
                    |brackets: &[&str]| kind == TokenKind::Punctuation && brackets.contains(&piece);
                if is_bracket(&[")", "]", "}"])
                    && let Some(opener) = open.pop()
                {
                    code.tokens[opener].end = index;
                    is_in_template = code.tokens[opener].text == "${";
                }
                let parent = open.last().copied();
                code.tokens.push(Token {
                    kind,
                    text: piece,
                    start: at,
                    starts_line,
                    parent,
                    end: index,
                });
                open.extend(is_bracket(&["(", "[", "{", "${"]).then_some(index));
                starts_line = false;
            }
            at += length;
        }
        let last = code.tokens.len().saturating_sub(1);
        open.into_iter().for_each(|opener| code.tokens[opener].end = last);
        code
    }
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$' || !(c.is_ascii() || c.is_whitespace())
}

/// The kind and the length of what `rest` starts with. Space and comments have no kind.
fn next(rest: &str, dialect: Dialect, previous: Option<&Token>) -> (Option<TokenKind>, usize) {
    let span = |keeps: &dyn Fn(char) -> bool| rest.len() - rest.trim_start_matches(keeps).len();
    let until = |skip: usize, end: &str| {
        rest[skip..].find(end).map_or(rest.len(), |at| skip + at + end.len())
    };
    let line_comment = if dialect.hash_comments { "#" } else { "//" };
    if rest.starts_with(char::is_whitespace) {
        return (None, span(&char::is_whitespace));
    } else if rest.starts_with(line_comment) || (previous.is_none() && rest.starts_with("#!")) {
        return (None, span(&|c| c != '\n'));
    } else if rest.starts_with("/*") && !dialect.hash_comments {
        return (None, until(2, "*/"));
    } else if let Some((start, end)) = dialect.raw_strings.iter().find(|it| rest.starts_with(it.0))
    {
        return (Some(TokenKind::Literal), until(start.len(), end));
    } else if dialect.backquoted_names && rest.starts_with('`') {
        return (Some(TokenKind::Name), until(1, "`"));
    }
    let literal = match rest.as_bytes()[0] {
        b'"' => Some(quoted(rest, b'"', dialect.multiline_strings)),
        b'\'' if dialect.single_quoted_strings => Some(quoted(rest, b'\'', false)),
        // Otherwise it is a lifetime, or separates digits.
        b'\'' if rest[1..].starts_with('\\') || rest.chars().nth(2) == Some('\'') => {
            Some(quoted(rest, b'\'', false))
        }
        b'`' if dialect.patterns_and_templates => Some(template(rest, 1)),
        b'/' if dialect.patterns_and_templates && previous.is_none_or(precedes_value) => {
            pattern(rest)
        }
        _ => None,
    };
    if let Some(length) = literal {
        (Some(TokenKind::Literal), length)
    } else if let Some(operator) = OPERATORS.iter().find(|it| rest.starts_with(**it)) {
        (Some(TokenKind::Punctuation), operator.len())
    } else if rest.starts_with(|c: char| c.is_ascii_digit()) {
        (Some(TokenKind::Number), span(&|c| is_name_part(c) || c == '\'' && dialect.directives))
    } else if rest.starts_with(is_name_part) {
        (Some(TokenKind::Name), span(&is_name_part))
    } else {
        (Some(TokenKind::Punctuation), 1)
    }
}

/// Whether a value comes next, so that a slash is not a division.
fn precedes_value(token: &Token) -> bool {
    match token.kind {
        TokenKind::Punctuation => ![")", "]", "}", "++", "--"].contains(&token.text),
        _ => ["return", "typeof", "case"].contains(&token.text),
    }
}

/// The offset of the first byte from `start` on that `ends` accepts and no backslash escapes.
fn unescaped(rest: &str, start: usize, mut ends: impl FnMut(usize, u8) -> bool) -> Option<usize> {
    let mut is_escaped = false;
    (start..rest.len()).find(|&at| {
        let (byte, was_escaped) = (rest.as_bytes()[at], is_escaped);
        is_escaped = byte == b'\\' && !was_escaped;
        !was_escaped && ends(at, byte)
    })
}

fn quoted(rest: &str, quote: u8, is_multiline: bool) -> usize {
    let end = unescaped(rest, 1, |_, byte| byte == quote || (byte == b'\n' && !is_multiline));
    end.map_or(rest.len(), |at| at + usize::from(rest.as_bytes()[at] == quote))
}

/// The text of a template, up to its end or to the next `${`.
fn template(rest: &str, start: usize) -> usize {
    let end =
        unescaped(rest, start, |at, byte| byte == b'`' || rest.as_bytes()[at..].starts_with(b"${"));
    end.map_or(rest.len(), |at| at + usize::from(rest.as_bytes()[at] == b'`'))
}

fn pattern(rest: &str) -> Option<usize> {
    let mut is_in_class = false;
    let end = unescaped(rest, 1, |_, byte| {
        is_in_class = byte == b'[' || (is_in_class && byte != b']');
        byte == b'\n' || (byte == b'/' && !is_in_class)
    })?;
    (rest.as_bytes()[end] == b'/').then_some(end + 1)
}

/// A directive ends with its line, or before a comment that goes on past it.
fn directive(rest: &str) -> usize {
    let end = unescaped(rest, 1, |_, byte| byte == b'\n').unwrap_or(rest.len());
    rest[..end].rfind("/*").filter(|&at| !rest[at..end].contains("*/")).unwrap_or(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str, dialect: Dialect) -> String {
        Code::new(text, dialect).tokens.iter().map(|it| it.text).collect::<Vec<_>>().join("·")
    }

    #[test]
    fn comments_and_literals_hide_what_is_in_them() {
        let c = Dialect { directives: true, raw_strings: &[("R\"(", ")\"")], ..Dialect::PLAIN };
        let text = "#define A \\\n main(\nf(1'000, '\"', \"a\\\"b\" /* ) */, R\"(\")\"); // x";
        assert_eq!(words(text, c), "f·(·1'000·,·'\"'·,·\"a\\\"b\"·,·R\"(\")\"·)·;");
        assert_eq!(words("f<'a>(x: &'a 합)", Dialect::PLAIN), "f·<·'·a·>·(·x·:·&·'·a·합·)");
    }

    #[test]
    fn a_template_holds_code_and_a_pattern_does_not() {
        let dialect = Dialect { patterns_and_templates: true, ..Dialect::PLAIN };
        assert_eq!(words("`a${f(`b`)}${c}`", dialect), "`a·${·f·(·`b`·)·}·${·c·}·`");
        assert_eq!(words("a / b.split(/[/(]/) / c", dialect), "a·/·b·.·split·(·/[/(]/·)·/·c");
    }
}
