//! Python. This only finds the entry and the imports; `tw_prepare.py` does the rest, with Python's
//! own parser.

use super::code::{Code, Dialect};
use super::definition::Definition;
use super::recipe::Embedded;
use super::scanner::{Import, Scanner};
use std::ops::Range;

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    leetcode: include_str!("leetcode.toml"),
    extension: "py",
    dialect: Dialect {
        hash_comments: true,
        single_quoted_strings: true,
        raw_strings: &[("\"\"\"", "\"\"\""), ("'''", "'''")],
        ..Dialect::PLAIN
    },
    definitions,
    has_main: |code| {
        lines(code).into_iter().any(|line| code.column(line.start) == 0 && acts(code, line))
    },
    prepare: |_, _, recipe| {
        recipe.add_all(embedded!["tw_prepare.py", "tw_trim.py", "tw_driver.py"])
    },
    imports,
    importable: &["py"],
    foreign_frames: &["tw_driver", "<builtin>/"],
    // The source is quoted below a frame.
    frame_at: |lines, at| {
        let quoted = lines[at + 1..].iter().take_while(|line| line.starts_with("    ")).count();
        if lines[at].starts_with("  File \"") { at..at + 1 + quoted } else { at..at }
    },
    crash_marks: &["Traceback (most recent call last)"],
    provides_dev_stdin: true,
    ..Scanner::PLAIN
};

/// The logical lines, each with its continuations.
fn lines(code: &Code) -> Vec<Range<usize>> {
    let starts_one = |&at: &usize| code.tokens[at].starts_line && code.before(at) != "\\";
    let starts: Vec<usize> =
        code.level(0..code.tokens.len()).filter(starts_one).chain([code.tokens.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Functions come before methods, and a later definition replaces an earlier one.
fn definitions(code: &Code) -> Vec<Definition> {
    let (lines, mut all) = (lines(code), Vec::new());
    // The class of the lines being read, and the indent of its methods once that is known.
    let mut class: Option<(&str, Option<usize>)> = None;
    for (index, line) in lines.iter().enumerate() {
        let (at, depth) = (line.start, code.column(line.start));
        if depth == 0 {
            class = code.matches(at, "class _").then(|| (code.word(at + 1), None));
        }
        let owner = class
            .as_mut()
            .filter(|_| depth > 0)
            .and_then(|(name, members)| (*members.get_or_insert(depth) == depth).then_some(*name));
        if code.matches(at, "def _ (") && (depth == 0 || owner.is_some()) {
            let body = lines[index + 1..].iter().take_while(|line| code.column(line.start) > depth);
            let end = body.last().unwrap_or(line).end;
            let gives_value = |at: usize| {
                code.word(at) == "return" && at + 1 < end && !code.tokens[at + 1].starts_line
            };
            let mut found = Definition::new(code, at + 1, at + 2, "");
            found.parameters.retain(|it| {
                code.word(it.start) != "self" && !it.clone().any(|at| code.word(at) == "=")
            });
            found.owners.extend(owner.map(Into::into));
            all.push(Definition { returns_value: (at..end).any(gives_value), ..found });
        } else if depth == 0 && line.len() == 3 && code.matches(at, "solution = _") {
            let is_meant = |it: &&Definition| it.owners.is_empty() && it.name == code.word(at + 2);
            let named = all.iter().rfind(is_meant).cloned();
            all.extend(named.map(|it| Definition { name: code.word(at).into(), at, ..it }));
        } else if depth == 0 && code.matches(at, "_ = lambda") {
            let names = (at + 3..line.end).take_while(|&at| code.word(at) != ":");
            let parameters = names
                .filter(|&at| code.matches(at - 1, "lambda|, _"))
                .map(|at| at..at + 1)
                .collect();
            all.push(Definition {
                name: code.word(at).into(),
                at,
                owners: Vec::new(),
                parameters,
                returns_value: true,
            });
        }
    }
    all.reverse();
    all.sort_by_key(|it| it.owners.len());
    all
}

/// Whether a top-level line does more than define, import or assign a constant.
fn acts(code: &Code, line: Range<usize>) -> bool {
    let level: Vec<usize> = code.level(line.clone()).collect();
    let is_assignment = code.is_name(line.start)
        && !code.matches(line.start, "if|for|while|with|try")
        && level.iter().any(|&at| code.word(at) == "=")
        && code.matches(line.start + 1, "=|,|:");
    let calls = !code.matches(line.start, "_ = lambda")
        && line.clone().any(|at| code.matches(at, "_|)|] ("));
    let declares = (is_assignment && !calls)
        || code.matches(line.start, "def|class|import|from|async|@|setrecursionlimit")
        || code.matches(line.start, "sys . setrecursionlimit")
        || (line.len() <= 2 && code.literal(line.end - 1).is_some());
    !declares || level.iter().any(|&at| code.word(at) == ";")
}

/// What a build needs in order to run LeetCode's Python 2.
pub const PYTHON_2: Embedded = embedded!["tw_python2.py", "tw_driver_python2.py"];

fn imports(code: &Code, _: &str) -> Vec<Import> {
    let mut found = Vec::new();
    for line in lines(code) {
        for keyword in line.clone().filter(|&at| code.word(at) == "import") {
            let statement = code.head(keyword).start.max(line.start)..keyword;
            let package = statement
                .rev()
                .find(|&at| code.word(at) == "from")
                .map_or("", |from| code.source(from + 1..keyword));
            let end = (keyword..line.end).find(|&at| code.word(at) == ";").unwrap_or(line.end);
            for item in code.source(keyword + 1..end).trim_matches(['(', ')']).split(',') {
                let module = format!("{package}.{}", item.split_whitespace().next().unwrap_or(""));
                let parts: Vec<&str> = module.split('.').filter(|part| !part.is_empty()).collect();
                let paths = (1..=parts.len()).map(|length| parts[..length].join("/"));
                let files =
                    paths.flat_map(|path| [format!("{path}.py"), format!("{path}/__init__.py")]);
                found.push(Import { spelled: String::new(), candidates: files.collect() });
            }
        }
    }
    found
}
