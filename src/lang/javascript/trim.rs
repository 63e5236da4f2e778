//! Choosing the top-level statements to leave out of a script whose function is called.
//!
//! A statement goes only if it tests the function or feeds such a test, and gives no value to
//! anything that the function uses.

use super::scopes::{declared, global_names};
use super::statements::statements;
use crate::lang::code::Code;
use std::collections::BTreeSet;
use std::ops::Range;

type NameSet<'a> = BTreeSet<&'a str>;

/// Writing to these gives a function nothing.
const STREAMS: [&str; 4] = ["console", "process", "module", "exports"];

struct Statement<'a> {
    tokens: Range<usize>,
    /// The function or class that it defines, if it does no more than that.
    defines: Option<&'a str>,
    declares: NameSet<'a>,
    reads: NameSet<'a>,
    /// The variables that it assigns to, or whose content it changes.
    changes: NameSet<'a>,
}

impl<'a> Statement<'a> {
    fn new(code: &Code<'a>, tokens: Range<usize>) -> Self {
        let words = |places: &[usize]| places.iter().map(|&at| code.word(at)).collect::<NameSet>();
        let is_declaration = code.matches(tokens.start, "const|let|var");
        let declared =
            if is_declaration { declared(code, tokens.start, tokens.end) } else { vec![] };
        let mut names = global_names(code, &tokens);
        names.retain(|at| !declared.contains(at) && !code.matches(*at, "const|let|var|function"));
        let changed: Vec<usize> =
            names.iter().copied().filter(|&at| is_changed(code, at)).collect();
        Self {
            defines: defined_function(code, tokens.start).filter(|_| declared.len() <= 1),
            declares: words(&declared),
            reads: words(&names),
            changes: &words(&changed) - &NameSet::from(STREAMS),
            tokens,
        }
    }
}

/// The statements to leave out, in order.
pub fn tests(code: &Code, called: &str) -> Vec<Range<usize>> {
    let all: Vec<_> = statements(code).into_iter().map(|it| Statement::new(code, it)).collect();
    let is_needed = needed(&all, called);
    let mut tainted = NameSet::from([called]);
    while let Some(caller) = all.iter().find_map(|it| {
        it.defines.filter(|name| !tainted.contains(name) && !it.reads.is_disjoint(&tainted))
    }) {
        tainted.insert(caller);
    }
    let mut is_gone = vec![false; all.len()];
    for (index, statement) in all.iter().enumerate() {
        let is_export = code.matches(statement.tokens.start, "module|exports .");
        if statement.defines.is_none() && !is_export && !statement.reads.is_disjoint(&tainted) {
            tainted.extend(&statement.declares);
            is_gone[index] = !is_needed[index];
        }
    }
    // A declaration such as `const n = read()` goes with the tests that alone use it.
    let kept = || all.iter().zip(&is_needed).filter(|(_, is_needed)| **is_needed);
    let kept: NameSet =
        kept().flat_map(|(it, _)| it.declares.iter().chain(&it.defines)).copied().collect();
    for (index, statement) in all.iter().enumerate().rev() {
        let uses = |&other: &usize| !all[other].reads.is_disjoint(&statement.declares);
        let users: Vec<usize> = (0..all.len()).filter(|&it| it != index).filter(uses).collect();
        is_gone[index] |= !is_needed[index]
            && statement.defines.is_none()
            && statement.reads.is_disjoint(&kept)
            && !users.is_empty()
            && users.iter().all(|&user| is_gone[user]);
    }
    all.into_iter().zip(is_gone).filter(|(_, is_gone)| *is_gone).map(|(it, _)| it.tokens).collect()
}

/// For each statement, whether it gives a value to something that `called` uses.
fn needed(all: &[Statement], called: &str) -> Vec<bool> {
    let effects: Vec<NameSet> = all.iter().map(|it| effects(it, all, called)).collect();
    let (mut names, mut is_needed) = (NameSet::from([called]), vec![false; all.len()]);
    while let Some(index) =
        (0..all.len()).find(|&index| !is_needed[index] && !effects[index].is_disjoint(&names))
    {
        is_needed[index] = true;
        names.extend(&all[index].reads);
    }
    is_needed
}

/// What running it sets or changes, itself or through any function but the one called.
fn effects<'a>(statement: &Statement<'a>, all: &[Statement<'a>], called: &str) -> NameSet<'a> {
    if let Some(name) = statement.defines {
        return NameSet::from([name]);
    }
    let (mut changed, mut seen) = (statement.declares.clone(), NameSet::new());
    let mut pending = vec![statement];
    while let Some(next) = pending.pop() {
        changed.extend(&next.changes);
        let mut is_new = |name| name != called && next.reads.contains(name) && seen.insert(name);
        pending.extend(all.iter().filter(|it| it.defines.is_some_and(&mut is_new)));
    }
    changed
}

/// Whether the variable at `at` is assigned to or has its content changed, as by `a[i] = x`,
/// `a.n++`, `[a, b] = x` or `a.push(x)`.
fn is_changed(code: &Code, at: usize) -> bool {
    let mut end = at + 1;
    while code.matches(end, ". _") || code.word(end) == "[" {
        end = if code.word(end) == "." { end + 2 } else { code.after(end) };
    }
    let is_operator = |&at: &usize| code.matches(at, "+|-|*|/|%|&|^|?|<<") || code.word(at) == "|";
    let after_operators = (end..).find(|at| !is_operator(at)).unwrap_or(end);
    let starts_statement =
        code.tokens[at].starts_line || code.matches(at.wrapping_sub(1), ";|{|}|)|=>");
    let is_method_call = end > at + 1 && code.word(end) == "(" && starts_statement;
    let is_in_pattern = code.tokens[at].parent.is_some_and(|open| {
        code.matches(open, "[|{")
            && code.word(code.after(open)) == "="
            && (code.tokens[open].starts_line || code.matches(open.wrapping_sub(1), ";|{|("))
    });
    code.word(after_operators) == "="
        || code.matches(end, "++|--")
        || matches!(code.before(at), "++" | "--")
        || (is_method_call && !code.matches(end - 1, "forEach|map"))
        || is_in_pattern
}

/// The name of the function or class that the statement at `start` defines.
pub fn defined_function<'a>(code: &Code<'a>, start: usize) -> Option<&'a str> {
    let at =
        (start..start + 4).find(|&at| !code.matches(at, "async|function|*|class|const|let|var"))?;
    let is_one = matches!(code.before(at), "function" | "*" | "class")
        || super::assigned_function(code, at).is_some();
    (at > start && is_one && code.is_name(at)).then(|| code.word(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left_out(text: &str) -> Vec<&str> {
        let code = Code::new(text, super::super::DIALECT);
        tests(&code, "solution").into_iter().map(|tokens| code.source(tokens)).collect()
    }

    #[test]
    fn test_calls_go_and_everything_else_stays() {
        let kept = [
            "const name = 'a'",
            "const solution = (a) => a.split(/[(']/).length +\n  helper(a)",
            "function helper(answer) { return answer }",
            "function test() { solution('') }",
            "solution.memo = {}\nfunction sum(a) { let solution = 0; return solution }\nconst zero = sum([])",
            "for (let i = 0; i < 3; i++) table.push({ solution: i })",
        ];
        let dropped = [
            "console.log(solution('x'))",
            "const answer = solution(\n'y');",
            "if (answer)\n  console.log(1)\nelse {\n}",
            "test()",
            "console.log(`${solution('z')}`)",
            "for (const each of cases)\n  console.log(solution(each));",
        ];
        let text: String = kept.iter().zip(dropped).map(|(a, b)| format!("{a}\n{b}\n")).collect();
        assert_eq!(left_out(&text), dropped);
    }

    #[test]
    fn whatever_gives_the_function_a_value_stays() {
        for setting in [
            "const dp = memoize(solution)",
            "let dp\ndp = memoize(solution)",
            "const inner = memoize(solution), dp = inner",
            "const a = memoize(solution)\nconst { dp } = { dp: a }",
            "const dp = []\nfor (let i = 0; i < 9; i++) dp[i] = solution(i)",
            "const dp = new Map()\ndp.set(1, solution)",
            "let dp\nfunction init() { dp = solution }\ninit()",
            "let dp\nconst use = (f) => { dp = f }\nuse(solution)",
        ] {
            let text = format!("function solution(n) {{ return dp }}\n{setting}\nsolution(3)");
            assert_eq!(left_out(&text), ["solution(3)"], "{setting}");
        }
    }

    #[test]
    fn what_only_feeds_a_test_goes_with_it() {
        let text = "const M = 7\nconst n = read()\nconst solution = (n) => n % M\nsolution(n + M)";
        assert_eq!(left_out(text), ["const n = read()", "solution(n + M)"]);
    }
}
