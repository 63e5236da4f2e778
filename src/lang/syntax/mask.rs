//! Source text with its comments and literals blanked, so that plain searches see only code.

use super::{Function, RENAMED_MAIN};
use regex_lite::Regex;
use std::ops::Range;

/// A pattern for an identifier, in any script.
pub const NAME: &str = r"[\w$\x{80}-\x{10FFFF}]+";

/// As long as the source in bytes. A comment is spaces, and a string is one run of zeros.
pub struct Masked(String);

/// A function as C, Java and C# define one: a type, the name, parameters and a body.
pub struct Definition {
    /// From the end of the previous statement to the name.
    pub head: Range<usize>,
    pub parameters: Vec<Range<usize>>,
    pub function: Function,
}

impl Masked {
    /// `noise` matches each comment and literal. Its first group, if any, is context that stays.
    pub fn new(text: &str, noise: &str) -> Self {
        let mut masked = text.to_owned();
        for groups in pattern(noise).captures_iter(text) {
            let whole = groups.get(0).map_or(0..0, |whole| whole.range());
            let start = groups.get(1).map_or(whole.start, |context| context.end());
            if text[start..].starts_with(['"', '\'', '`']) || start > whole.start {
                masked.replace_range(start..whole.end, &"0".repeat(whole.end - start));
            } else {
                blank(&mut masked, start..whole.end);
            }
        }
        Self(masked)
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn has(&self, wanted: &str) -> bool {
        pattern(wanted).is_match(&self.0)
    }

    pub fn find_all(&self, wanted: &str) -> Vec<Range<usize>> {
        pattern(wanted).find_iter(&self.0).map(|found| found.range()).collect()
    }

    pub fn after(&self, offset: usize) -> &str {
        &self.0[offset..]
    }

    /// The comma-separated items of the list that opens just before `start`, and where it ends.
    pub fn list(&self, start: usize) -> (Vec<Range<usize>>, usize) {
        let (mut items, mut item_start, mut depth) = (Vec::new(), start, 0);
        let mut end = self.0.len();
        for (at, byte) in self.0.bytes().enumerate().skip(start) {
            let is_operator =
                || self.0[at..].starts_with("<<") || self.0[..at].ends_with(['<', ' ']);
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b'<' if !is_operator() || self.0[..at].trim_end().ends_with("vector") => depth += 1,
                b'>' if self.0[..at].ends_with(['=', '-']) => {}
                b')' | b']' | b'}' | b'>' if depth > 0 => depth -= 1,
                b',' | b')' if depth == 0 => {
                    items.push(item_start..at);
                    item_start = at + 1;
                    if byte == b')' {
                        end = at + 1;
                        break;
                    }
                }
                _ => {}
            }
        }
        items.retain(|item| !["", "void"].contains(&self.0[item.clone()].trim()));
        (items, end)
    }

    /// What comes before each brace that is open at `offset`, outermost first.
    pub fn enclosing(&self, offset: usize) -> Vec<&str> {
        let (mut open, mut start) = (Vec::new(), 0);
        for (at, mark) in self.0[..offset].match_indices(['{', '}', ';']) {
            match mark {
                "{" => open.push(&self.0[start..at]),
                "}" => drop(open.pop()),
                _ => {}
            }
            start = at + 1;
        }
        open
    }

    /// The names of the classes around `offset`. `keywords` matches what introduces one.
    pub fn scopes(&self, offset: usize, keywords: &str) -> Vec<&str> {
        let named = pattern(&format!(r"\b(?:{keywords})\s+({NAME})"));
        let name = |head| Some(named.captures_iter(head).last()?.get(1)?.as_str());
        self.enclosing(offset).into_iter().filter_map(name).collect()
    }

    /// The definitions of `solution`, with its calls and prototypes left out.
    pub fn definitions(&self) -> Vec<Definition> {
        let body = pattern(r"^\s*(?:(?:const|noexcept|throws\s|->)[^;{}()]*)?(?:\{|=>)");
        let typed = pattern(r"(?:[\w\]>*&?)]|[^\x00-\x7f])\s*$");
        let definition = |opening: Range<usize>| {
            let start = self.0[..opening.start].rfind([';', '{', '}']).map_or(0, |at| at + 1);
            let head = &self.0[start..opening.start];
            let (parameters, end) = self.list(opening.end);
            let returns_value = !head.trim_end().ends_with("void");
            let function = Function { parameters: parameters.len(), returns_value };
            let is_one = typed.is_match(head) && body.is_match(self.after(end));
            is_one.then_some(Definition { head: start..opening.start, parameters, function })
        };
        self.find_all(r"\bsolution\s*\(").into_iter().filter_map(definition).collect()
    }

    /// `text` with another name for each `main` that `wanted` matches.
    pub fn without_main(&self, text: &str, wanted: &str) -> String {
        let mut renamed = text.to_owned();
        for found in self.find_all(wanted).into_iter().rev() {
            let at = found.start + self.0[found].rfind("main").unwrap_or(0);
            renamed.replace_range(at..at + "main".len(), RENAMED_MAIN);
        }
        renamed
    }
}

/// Turns a part of `text` into spaces, so that all else keeps its line and column.
pub fn blank(text: &mut String, part: Range<usize>) {
    let space = |byte| if byte == b'\n' { '\n' } else { ' ' };
    let spaces: String = text[part.clone()].bytes().map(space).collect();
    text.replace_range(part, &spaces);
}

/// The first group of each match.
pub fn captured<'a>(wanted: &str, text: &'a str) -> Vec<&'a str> {
    let wanted = pattern(wanted);
    wanted.captures_iter(text).filter_map(|groups| Some(groups.get(1)?.as_str())).collect()
}

/// Every pattern is a constant of this program, and each is exercised by a test.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid built-in pattern")
}
