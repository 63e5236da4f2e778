use super::mask::{Masked, NAME, blank, captured, pattern};
use super::{Function, Import, Recipe, Traits};
use crate::model::Mode;
use std::ops::Range;

/// The group is what shows a slash to start a regular expression.
const NOISE: &str = r#"(?s)^#![^\n]*|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|((?:[(,=:\[!&|?]|=>|\breturn)\s*)/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/*\\\n\[])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])*/"#;
const DEFINITION: &str = r"\bfunction\s+solution\s*\(|\bsolution\s*=\s*(?:function\b[^(]*)?\(";

/// The parameters of `solution`, and the code from there to the end of its statement.
fn solution(code: &Masked) -> Option<(Vec<&str>, &str)> {
    let is_top_level = |found: &Range<usize>| code.enclosing(found.start).is_empty();
    let found = code.find_all(&format!(r"{DEFINITION}|\bsolution\s*=\s*{NAME}\s*=>"));
    let opening = found.into_iter().rfind(is_top_level)?;
    let end = statements(code).into_iter().map(|each| each.end).find(|&end| end >= opening.end)?;
    if !code.text()[opening.clone()].ends_with('(') {
        return Some((vec!["only"], &code.text()[opening.end - "=>".len()..end]));
    }
    let (parameters, after) = code.list(opening.end);
    let body = code.text().get(after..end)?.trim_start();
    let parameters = parameters.into_iter().map(|range| code.text()[range].trim()).collect();
    body.starts_with(['{', '=']).then_some((parameters, body))
}

fn is_optional(parameter: &str) -> bool {
    parameter.rsplit([']', '}']).next().is_some_and(|end| end.contains('='))
        || pattern(&format!(r"^(?:\.\.\.|{NAME}\s*=)")).is_match(parameter)
}

pub fn inspect(text: &str) -> Traits {
    let code = Masked::new(text, NOISE);
    let solution = solution(&code).map(|(parameters, body)| Function {
        parameters: parameters.iter().filter(|parameter| !is_optional(parameter)).count(),
        returns_value: pattern(r"^=>\s*[^{\s]|\breturn\b *[^\s;}]").is_match(body),
    });
    let declaration = pattern(
        r"^(?:(?:async|function|class|const|let|var|import|export|module\.exports)\b|0*[\s;]*$)",
    );
    let acts = |range: Range<usize>| !declaration.is_match(code.text()[range].trim());
    let reads_stdin = code.has(r"\bstdin\b|(?:\.read|\bread(?:File|Sync|FileSync))\s*\(");
    // `const rl = createInterface(...).on(...)` is a whole program in one declaration.
    let has_main = statements(&code).into_iter().any(acts) || (reads_stdin && code.has(r"\.on\("));
    Traits { solution, has_main, reads_stdin }
}

pub fn is_module(text: &str) -> bool {
    Masked::new(text, NOISE)
        .has(r"(?m)^(?:import\b\s*[^(\s]|export\b|(?:for |const [^=\n]+= *)?await\b)")
}

pub fn prepare(text: &str, mode: Mode, recipe: &mut Recipe) {
    // Without one, Node would obey any package.json above the cache.
    let kind = if mode == Mode::Program && is_module(text) { "module" } else { "commonjs" };
    let package = format!(r#"{{"type": "{kind}"}}"#);
    recipe.files.entry("package.json".into()).or_insert(package.into());
    if mode == Mode::Program {
        return;
    }
    let code = Masked::new(text, NOISE);
    let parameters = solution(&code).map(|(parameters, _)| parameters).unwrap_or_default();
    let types = parameters.iter().map(|each| if is_optional(each) { "any=\n" } else { "any\n" });
    // A function may leave out the parameters that it has no use for.
    recipe.add("tw_signature", format!("any\n{}...", types.collect::<String>()));
    recipe.add("tw_driver.js", include_str!("../drivers/tw_driver.js"));
    recipe.plain = as_script(text);
    recipe.replace_main(without_test_calls(&recipe.plain));
}

/// Rewrites the usual forms of `import` and `export`, with every line in its place.
fn as_script(text: &str) -> String {
    let mut script = text.to_owned();
    let exports = r"(?m)^export\s*\{[^}]*\}|^export\s+(?:default\s)?";
    for export in Masked::new(text, NOISE).find_all(exports) {
        blank(&mut script, export);
    }
    let import = pattern(r#"(?m)^import\s+(?:\* as )?([^;'"]+?) from (['"][^'"]+['"])"#);
    let required = |groups: &regex_lite::Captures| {
        format!("const {} = require({})", groups[1].replace(" as ", ": "), &groups[2])
    };
    let script = import.replace_all(&script, required);
    script.strip_prefix("#!").map_or(script.to_string(), |rest| format!("//{rest}"))
}

/// Blanks the top-level statements that use `solution`, or anything that came from it.
fn without_test_calls(text: &str) -> String {
    let code = Masked::new(text, NOISE);
    let function = format!(
        r"^\s*(?:(?:async\s+)?function\b[\s*]*|class\s+|(?:const|let|var)\s+)({NAME})\s*(?:[({{]|extends\b|=\s*(?:async\s*)?(?:function\b|\([^()]*\)\s*=>|{NAME}\s*=>))"
    );
    let (function, word) = (pattern(&function), pattern(&format!(r"(\.\s*)?({NAME})(\s*:)?")));
    let keeps = pattern(&format!(r"{DEFINITION}|\bsolution(?:\.\w+)?\s*=[^=]"));
    let mut tainted = vec!["solution"];
    let uses = |range: &Range<usize>, tainted: &[&str]| {
        let templated = captured(r"\$\{([^}]*)\}", &text[range.clone()]).join(" ");
        let locals = captured(
            &format!(r"(?:[{{;\n]\s*|\(\s*)(?:const|let|var)\s+({NAME})"),
            code.text()[range.clone()].trim_start(),
        );
        let is_use = |groups: regex_lite::Captures| {
            groups.get(1).or(groups.get(3)).is_none()
                && tainted.contains(&&groups[2])
                && !locals.contains(&&groups[2])
        };
        let spread = code.text()[range.clone()].replace("...", " ");
        word.captures_iter(&format!("{spread} {templated}")).any(is_use)
    };
    let name = |range: &Range<usize>| {
        Some(function.captures(&code.text()[range.clone()])?.get(1)?.as_str())
    };
    let (functions, others): (Vec<_>, Vec<_>) =
        statements(&code).into_iter().partition(|range| name(range).is_some());
    while let Some(caller) = functions.iter().find_map(|range| {
        name(range).filter(|name| !tainted.contains(name) && uses(range, &tainted))
    }) {
        tainted.push(caller);
    }
    let mut kept = text.to_owned();
    for range in others {
        let statement = &code.text()[range.clone()];
        if uses(&range, &tainted) && !keeps.is_match(statement) {
            let declared = captured(r"^\s*(?:const|let|var)\b([^=]*)", statement);
            tainted.extend(declared.iter().flat_map(|names| captured(&format!("({NAME})"), names)));
            let start = range.end - statement.trim_start().len();
            blank(&mut kept, start..start + statement.trim().len());
            // What came before may have no semicolon of its own.
            kept.replace_range(start..=start, ";");
        }
    }
    kept
}

/// The top-level statements. A line break ends one unless either side of it is unfinished.
fn statements(code: &Masked) -> Vec<Range<usize>> {
    let continues = pattern(r"^(?:[.,?:+*/%&|=<>{-]|(?:else|catch|finally)\b)");
    let unfinished = pattern(r"(?:[.,?:*/%&|=<>]|[^+]\+|[^-]-|\b(?:else|do))$");
    let header = pattern(r"^(?:if|for|while)\s*\([^{}]*\)$");
    let block = pattern(r"^(?:async\s+)?(?:function|class)\b");
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, byte) in code.text().bytes().enumerate() {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > 0 || !matches!(byte, b';' | b'\n' | b'}') {
            continue;
        }
        let (so_far, next) = (code.text()[start..=at].trim(), code.after(at + 1).trim_start());
        let is_bare_header = || header.is_match(so_far) && closes_last(so_far);
        let ends = match byte {
            b'}' => block.is_match(so_far),
            b';' => !next.starts_with("else"),
            _ => !(continues.is_match(next) || unfinished.is_match(so_far) || is_bare_header()),
        };
        if ends && !so_far.is_empty() {
            found.push(start..at + 1);
            start = at + 1;
        }
    }
    found.push(start..code.text().len());
    found
}

/// Whether the first parenthesis is closed only at the very end.
fn closes_last(text: &str) -> bool {
    let mut depth = 0;
    let closing = text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        byte == b')' && depth == 0
    });
    closing == Some(text.len() - 1)
}

pub fn imports(text: &str) -> Vec<Import> {
    let paths = captured(r#"\b(?:require\s*\(|import\s*\(?|from)\s*['"](\.[^'"\n]*)['"]"#, text);
    let import = |path: &str| Import {
        spelled: path.into(),
        candidates: ["", ".js", "/index.js"].map(|end| format!("{path}{end}")).into(),
    };
    paths.into_iter().map(import).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn test_calls_go_and_everything_else_stays() {
        let kept = [
            "const name = 'a'",
            "const solution = (a) => a.split(/[(']/).length +\n  helper(a)",
            "function helper(a) { return 1 }",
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
        let left = without_test_calls(&text);
        let squeezed = |text: &str| text.replace([' ', '\n', ';'], "");
        assert_eq!(squeezed(&left), squeezed(&kept.concat()));
        assert_eq!(left.lines().count(), text.lines().count());
    }
}
