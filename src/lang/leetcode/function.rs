//! What the text of a function says of it, in any of the languages.

use super::supplies::Supplies;
use crate::lang::c::declarator::Declarator;
use crate::lang::c::lengths::{Purpose, as_on_leetcode};
use crate::lang::code::Code;
use crate::lang::definition::Definition;
use crate::text::identifiers;
use std::ops::Range;

const NO_RESULT: [&str; 4] = ["void", "None", "Unit", "()"];
const LISTS: [&str; 7] = ["List", "list", "IList", "vector", "Vec", "Array", "ArrayList"];

pub struct Function<'a> {
    pub code: &'a Code<'a>,
    pub supplies: &'a Supplies,
    pub definition: Definition,
    /// Those that a case gives: not `self`, and not the lengths that C passes with a list.
    pub parameters: Vec<Parameter<'a>>,
    /// The type of its result, from its heading or its documentation; empty if neither has it.
    pub result: String,
    pub body: Range<usize>,
}

pub struct Parameter<'a> {
    pub name: &'a str,
    /// From the heading or the documentation; empty if neither has it.
    pub ty: String,
    pub is_optional: bool,
}

/// Whether a type, as any of the languages writes it, is a list of something.
pub fn is_list(ty: &str) -> bool {
    ty.replace(' ', "").contains("[]") || identifiers(ty).any(|word| LISTS.contains(&word))
}

impl<'a> Function<'a> {
    pub fn new(code: &'a Code<'a>, definition: Definition, supplies: &'a Supplies) -> Self {
        let at = definition.at;
        let opens = |&at: &usize| code.word(at) == "(" || code.word(at + 1) == "=>";
        let open = (at..code.tokens.len()).find(opens).unwrap_or(at);
        let mut items = match code.word(open) {
            "(" => code.items(open),
            _ => Vec::from_iter(std::iter::once(open..open + 1)),
        };
        items.retain(|it| !it.clone().take(3).any(|at| code.matches(at, "self|cls")));
        let (tail, body) = tail_and_body(code, at, code.after(open), supplies.is_indented);
        let documentation = match supplies.is_indented {
            true => code.literal(body.start).unwrap_or_default(),
            false => comment_before(code, at),
        };
        let mut parameters: Vec<_> =
            items.iter().map(|it| Parameter::new(code, it.clone(), supplies)).collect();
        if supplies.passes_lengths {
            let input = |(parameter, purpose): (Parameter<'a>, _)| match purpose {
                Purpose::Input { levels: 0 } => Some(parameter),
                Purpose::Input { .. } => Some(Parameter { ty: parameter.ty + "[]", ..parameter }),
                _ => None,
            };
            let all: Vec<_> = items.into_iter().map(|it| Declarator::parse(code, it)).collect();
            parameters =
                parameters.into_iter().zip(as_on_leetcode(&all)).filter_map(input).collect();
        }
        // In Go, `a, b *Node` gives both the type.
        for index in (1..parameters.len()).rev().filter(|_| !supplies.is_dynamic) {
            if parameters[index - 1].ty.is_empty() {
                parameters[index - 1].ty = parameters[index].ty.clone();
            }
        }
        for Parameter { name, ty, .. } in parameters.iter_mut().filter(|it| it.is_untyped()) {
            *ty = documented(documentation, &format!(":type {name}:"), "@param", name).into();
        }
        let result = match supplies.name_comes_first {
            true => code.source(tail).trim_start_matches(['-', '>', ':', ' ']),
            false => code.source(line_start(code, at)..at),
        };
        let result = match result {
            "" if supplies.is_dynamic => documented(documentation, ":rtype:", "@return", ""),
            written => written,
        };
        Self { code, supplies, definition, parameters, result: result.into(), body }
    }

    pub fn name(&self) -> &str {
        &self.definition.name
    }

    pub fn calls(&self, other: &Self) -> bool {
        let is_use = |at: usize| {
            self.code.word(at) == other.name()
                && (self.code.matches(at + 1, "(") || self.code.matches(at - 1, ".|::"))
        };
        self.name() != other.name() && self.body.clone().any(is_use)
    }

    /// Whether its heading has one of `keywords`, which have `|` between them.
    pub fn is_marked(&self, keywords: &str) -> bool {
        let at = self.definition.at;
        (line_start(self.code, at)..at).any(|at| self.code.matches(at, keywords))
    }

    pub fn is_private(&self) -> bool {
        let (code, at) = (self.code, self.definition.at);
        let is_label = |&label: &usize| {
            code.matches(label, "public|private|protected :")
                && code.tokens[label].parent == code.tokens[at].parent
        };
        self.name().starts_with('_')
            || self.is_marked("private")
            || (0..at).rfind(is_label).is_some_and(|label| code.word(label) != "public")
    }

    pub fn returns_list(&self) -> bool {
        is_list(&self.result)
    }

    pub fn returns_nothing(&self) -> bool {
        let first = self.result.split_whitespace().next();
        match first {
            Some(word) if NO_RESULT.contains(&word) && !self.result.contains(['|', '*']) => true,
            None if self.supplies.is_dynamic => !self.has_own_return(),
            _ => !self.supplies.is_dynamic && !self.definition.returns_value,
        }
    }

    /// Whether it has a `return` with a value, other than in a function inside it.
    fn has_own_return(&self) -> bool {
        let (code, mut at) = (self.code, self.body.start);
        if !self.supplies.is_indented && code.word(at) != "{" {
            return true;
        }
        while at < self.body.end {
            if code.word(at) == "return"
                && at + 1 < self.body.end
                && !code.tokens[at + 1].starts_line
                && !code.matches(at + 1, ";|}")
            {
                return true;
            }
            at = match code.word(at) {
                "=>" => code.after(at + 1),
                "def" | "function" => {
                    let open = (at..self.body.end).find(|&at| code.word(at) == "(").unwrap_or(at);
                    let inner =
                        tail_and_body(code, at, code.after(open), self.supplies.is_indented);
                    inner.1.end.max(at + 1)
                }
                _ => at + 1,
            };
        }
        false
    }
}

impl<'a> Parameter<'a> {
    fn new(code: &Code<'a>, tokens: Range<usize>, supplies: &Supplies) -> Self {
        let default = code.level(tokens.clone()).find(|&at| code.word(at) == "=");
        let tokens = tokens.start..default.unwrap_or(tokens.end);
        let mut names = code
            .level(tokens.clone())
            .filter(|&at| code.is_name(at) && !code.matches(at, "mut|val|var|private"));
        let at = if supplies.name_comes_first { names.next() } else { names.last() };
        let at = at.unwrap_or(tokens.start);
        let ty = match supplies.name_comes_first {
            true => code.source(at + 1..tokens.end).trim_start_matches(['?', ':', ' ']).to_owned(),
            false => code.source(tokens.start..at).to_owned() + code.source(at + 1..tokens.end),
        };
        let is_optional = supplies.is_dynamic && (default.is_some() || code.word(at + 1) == "?");
        Self { name: code.word(at), ty, is_optional }
    }

    pub fn is_untyped(&self) -> bool {
        ["", "any", "Any", "object"].contains(&self.ty.as_str())
    }
}

fn line_start(code: &Code, at: usize) -> usize {
    let is_first = |&at: &usize| code.tokens[at].starts_line || code.matches(at - 1, "{|}|;");
    (1..=at).rfind(is_first).unwrap_or(0)
}

/// What lies between the parameters, which end before `start`, and the body; and the body.
fn tail_and_body(
    code: &Code,
    at: usize,
    start: usize,
    is_indented: bool,
) -> (Range<usize>, Range<usize>) {
    let count = code.tokens.len();
    let opener = if is_indented { ":" } else { "{|=>|=" };
    let open = code.seek(start, opener).unwrap_or(count);
    let first = open + usize::from(code.word(open) != "{");
    if !is_indented && code.word(first) == "{" {
        return (start..open, first..code.after(first));
    }
    let own_column = code.column(line_start(code, at));
    let ends = |&at: &usize| code.tokens[at].starts_line && code.column(at) <= own_column;
    (start..open, first.min(count)..code.level(first..count).find(ends).unwrap_or(count))
}

fn comment_before<'a>(code: &Code<'a>, at: usize) -> &'a str {
    let first = line_start(code, at);
    let start = first.checked_sub(1).map_or(0, |before| code.bytes(before..first).end);
    &code.text[start..code.tokens[first].start]
}

/// The type after `label` in a docstring, or in the braces of a JSDoc `tag` that go with `name`.
fn documented<'a>(documentation: &'a str, label: &str, tag: &str, name: &str) -> &'a str {
    let found = documentation.lines().find_map(|line| {
        let in_braces = || {
            let (ty, rest) = line.split_once(tag)?.1.split_once('{')?.1.split_once('}')?;
            (name.is_empty() || identifiers(rest).next() == Some(name)).then_some(ty)
        };
        line.split_once(label).map(|(_, ty)| ty).or_else(in_braces)
    });
    found.unwrap_or_default().trim()
}
