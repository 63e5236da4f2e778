//! Finding the functions that can reach their closing brace. In C the caller then gets garbage. In
//! C++ an optimised program may crash, hang or go on in another function.

use super::{DIALECT, definitions, directives};
use crate::lang::code::Code;
use crate::lang::definition::Definition;
use crate::model::debug::Clue;
use std::ops::Range;

/// Statements that are nested more deeply are taken to return.
const MAX_DEPTH: usize = 200;

/// Where in doubt, as with `goto`, a function is taken to return.
pub fn missing_returns(text: &str) -> Vec<Clue> {
    let code = &Code::new(text, DIALECT);
    if directives(code, "define").any(|body| body.contains("return") || body.contains("void")) {
        return Vec::new();
    }
    let clue = |function: Definition| {
        let open = code.seek(function.at, "{")?;
        let end = code.after(open);
        let has = |pattern: &str| (open..end).any(|at| code.matches(at, pattern));
        let returns_something =
            (open..end).any(|at| code.word(at) == "return" && code.word(at + 1) != ";");
        let head: Vec<&str> = code.head(function.at).map(|at| code.word(at)).collect();
        let is_void = (head.contains(&"void") && !head.contains(&"*"))
            || (head.contains(&"auto") && !returns_something)
            || function.owners.last() == Some(&function.name);
        let is_inside_another = code.parents(function.at).count() > function.owners.len();
        if is_void || is_inside_another || function.name == "main" || has("goto") {
            return None;
        }
        let line = code.line(end - 1);
        let cause = format!("{}() can reach its end without `return`", function.name);
        statement(code, open, 0).goes_on.then_some(Clue { line, cause })
    };
    definitions(code).into_iter().filter_map(clue).collect()
}

struct Flow {
    /// The token that follows it.
    end: usize,
    /// Whether the statement after it can be reached.
    goes_on: bool,
}

fn statement(code: &Code, at: usize, depth: usize) -> Flow {
    if depth > MAX_DEPTH || at >= code.tokens.len() {
        return Flow { end: code.tokens.len().max(at + 1), goes_on: false };
    }
    let inner = |at| statement(code, at, depth + 1);
    let has = |range: Range<usize>, word: &str| range.into_iter().any(|at| code.word(at) == word);
    let open = at + 1 + usize::from(code.word(at + 1) == "constexpr");
    let body = code.after(open);
    let (end, goes_on) = match code.word(at) {
        "{" => {
            let (mut next, mut goes_on) = (at + 1, true);
            while next < code.after(at) - 1 {
                let each = inner(next);
                (next, goes_on) = (each.end, goes_on && each.goes_on);
            }
            (code.after(at), goes_on)
        }
        "if" => match inner(body) {
            then if code.word(then.end) == "else" => {
                let otherwise = inner(then.end + 1);
                (otherwise.end, then.goes_on || otherwise.goes_on)
            }
            then => (then.end, true),
        },
        "while" | "for" => {
            let end = inner(body).end;
            (end, !is_endless(code, open) || can_break(code, body..end, depth))
        }
        "do" => {
            let body = inner(at + 1);
            let is_left = body.goes_on && !is_endless(code, body.end + 1);
            (code.after(body.end + 1) + 1, is_left || can_break(code, at + 1..body.end, depth))
        }
        "switch" => {
            let end = code.after(body);
            (end, !has(body..end, "default") || can_break(code, body..end, depth))
        }
        "try" => (code.after(at + 1), false),
        // A macro such as `REP(i, n)`, before the statement that it repeats.
        word if word != "return"
            && code.matches(at, "_ (")
            && (code.word(body) == "{" || code.is_name(body)) =>
        {
            (inner(body).end, true)
        }
        _ => {
            let last = code.seek(at, ";|}");
            let at = if code.matches(at, "std ::") { at + 2 } else { at };
            let leaves = code.matches(at, "return|throw|exit|_Exit|abort|__builtin_unreachable")
                || code.matches(at, "assert ( 0|false )");
            (last.map_or(code.tokens.len(), |last| last + 1), !leaves)
        }
    };
    Flow { end: end.max(at + 1), goes_on }
}

/// Whether the head of a loop, in the brackets at `open`, has no condition that can be false.
fn is_endless(code: &Code, open: usize) -> bool {
    let mut head = code.level(open + 1..code.after(open) - 1);
    code.matches(open, "( 1|true )")
        || head.any(|at| code.matches(at, "; ;") || code.matches(at, "; 1|true ;"))
}

/// Whether a loop's body holds a `break` that is not some inner loop's.
fn can_break(code: &Code, body: Range<usize>, depth: usize) -> bool {
    let mut at = body.start;
    while at < body.end {
        at = match code.word(at) {
            "break" => return true,
            "for" | "while" | "do" | "switch" => statement(code, at, depth + MAX_DEPTH / 8).end,
            _ => at + 1,
        };
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_function_that_can_reach_its_brace_is_named() {
        let is_named =
            |body: &str| !missing_returns(&format!("int f(int n) {{ {body} }}")).is_empty();
        for body in [
            "n++;",
            "if (n) return 1;",
            "if (n) return 1; else if (!n) { return 2; }",
            "for (int i = 0; i < n; i++) if (i) return i;",
            "while (true) { if (n) break; return 1; }",
            "switch (n) { case 1: return 1; }",
            "REP(i, n) { return i; }",
        ] {
            assert!(is_named(body), "{body}");
        }
        for body in [
            "int a[] = {1}; return (n) * a[0];",
            "if (n) return 1; else { throw 2; }",
            "for (;;) { for (int x : v) break; if (n) return 1; }",
            "do { return 1; } while (n);",
            "switch (n) { case 1: return 1; default: return 2; }",
            "REP(i, n) if (i) { n++; } return 0;",
            "auto g = [&](int x) { n++; }; exit(0);",
        ] {
            assert!(!is_named(body), "{body}");
        }
        let others =
            "struct A { explicit A(int) {} }; void g() {} auto h() {} int main() {}\nbool k() {\n}";
        let found = missing_returns(others);
        assert_eq!(
            found,
            [Clue { line: 3, cause: "k() can reach its end without `return`".into() }]
        );
    }
}
