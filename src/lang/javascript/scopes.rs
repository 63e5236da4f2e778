//! Which names in a statement belong to the top level of its script.

use crate::lang::code::Code;
use std::ops::Range;

/// The tokens of `statement` that name a variable which none of its own functions and blocks
/// declares. Where that is in doubt, a name counts as the top level's.
pub fn global_names(code: &Code, statement: &Range<usize>) -> Vec<usize> {
    let locals: Vec<_> = statement.clone().flat_map(|at| locals_at(code, at, statement)).collect();
    let is_global = |&at: &usize| {
        let is_key = code.word(at + 1) == ":" && matches!(code.before(at), "{" | ",");
        let is_local =
            || locals.iter().any(|(name, scope)| *name == code.word(at) && scope.contains(&at));
        code.is_name(at) && code.before(at) != "." && !is_key && !is_local()
    };
    statement.clone().filter(is_global).collect()
}

/// The tokens of the names that the `const`, `let` or `var` at `keyword` declares before `end`.
pub fn declared(code: &Code, keyword: usize, end: usize) -> Vec<usize> {
    let goes_on = |&at: &usize| {
        let is_new_statement = code.tokens[at].starts_line
            && code.is_name(at)
            && at > keyword + 1
            && !matches!(code.before(at), "," | "=");
        code.word(at) != ";" && !is_new_statement
    };
    let level = code.level(keyword + 1..end).take_while(goes_on);
    let patterns = level.filter(|&at| at == keyword + 1 || code.before(at) == ",");
    patterns.flat_map(|at| bound_by(code, at)).collect()
}

/// The names in a name, in a list of parameters or in a pattern, without their default values.
fn bound_by(code: &Code, pattern: usize) -> Vec<usize> {
    if code.is_name(pattern) {
        return vec![pattern];
    }
    let is_target = |&at: &usize| {
        (at == pattern + 1 || matches!(code.before(at), "," | ":" | "..."))
            && code.word(at + 1) != ":"
    };
    let inside = code.level(pattern + 1..code.after(pattern) - 1);
    inside.filter(is_target).flat_map(|at| bound_by(code, at)).collect()
}

/// The local names that the token at `at` brings in, each with the tokens that can see it.
fn locals_at<'a>(
    code: &Code<'a>,
    at: usize,
    statement: &Range<usize>,
) -> Vec<(&'a str, Range<usize>)> {
    let (parent, next) = (code.tokens[at].parent, code.after(at));
    let end = parent.map_or(statement.end, |open| code.after(open) - 1);
    let (names, scope) = match (code.word(at), parent) {
        ("const" | "let" | "var", Some(open)) if code.word(open) == "(" => {
            let is_block = code.word(end + 1) == "{";
            let mut rest = code.level(end + 1..statement.end);
            let last = if is_block { Some(end + 1) } else { rest.find(|&at| code.word(at) == ";") };
            (declared(code, at, end), open..last.map_or(statement.end, |last| code.after(last)))
        }
        ("const" | "let" | "var", Some(open)) => (declared(code, at, end), open..end),
        ("function" | "class", Some(open)) if code.is_name(at + 1) => (vec![at + 1], open..end),
        _ if code.word(next) == "=>" => {
            let ends = |&later: &usize| {
                code.matches(later, ",|;") || (later > next + 1 && code.tokens[later].starts_line)
            };
            (bound_by(code, at), at..code.level(next + 1..end).find(ends).unwrap_or(end))
        }
        ("(", _) if code.word(next) == "{" && !is_control(code.before(at)) => {
            (bound_by(code, at), at..code.after(next))
        }
        _ => return Vec::new(),
    };
    names.into_iter().map(|name| (code.word(name), scope.clone())).collect()
}

fn is_control(word: &str) -> bool {
    matches!(word, "if" | "for" | "while" | "switch" | "with" | "await")
}
