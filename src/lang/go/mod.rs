//! Go. The driver joins the user's package, and calls by reflection.

use super::Recipe;
use super::code::{Code, Dialect, TokenKind};
use super::definition::{Definition, Target};
use super::scanner::Scanner;
use super::trace::{RENAMED, RENAMED_MAIN};

const PREDECLARED: &str = "any|bool|byte|error|float32|float64|int|int8|int16|int32|int64|rune|string|\
    uint|uint8|uint16|uint32|uint64|uintptr|true|false|iota|nil|append|cap|clear|close|copy|delete|len|\
    make|max|min|new|panic|print|println|recover";

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    leetcode: include_str!("leetcode.toml"),
    extension: "go",
    dialect: Dialect { raw_strings: &[("`", "`")], ..Dialect::PLAIN },
    definitions,
    has_main: |code| code.has("func main"),
    prepare,
    foreign_frames: &["tw_driver", "/src/reflect/", "/src/runtime/"],
    // The function is named on the line above its place.
    frame_at: |lines, at| {
        let is_place = lines[at].starts_with('\t') && lines[at].contains(".go:");
        if is_place { at.saturating_sub(1)..at + 1 } else { at..at }
    },
    without_addresses: |line| {
        let cut = if line.starts_with("main.") { "(" } else { " fp=0x" };
        line.rsplit_once(cut).map_or(line, |(start, _)| start)
    },
    chatter: &["# command-line-arguments"],
    crash_marks: &["\ngoroutine "],
    ..Scanner::PLAIN
};

fn definitions(code: &Code) -> Vec<Definition> {
    let define = |keyword: usize| {
        let has_receiver = code.word(keyword + 1) == "(";
        let at = if has_receiver { code.after(keyword + 1) } else { keyword + 1 };
        (code.is_top_level(keyword) && code.matches(at, "_ (")).then(|| Definition {
            owners: Vec::from_iter(has_receiver.then(|| code.word(at - 2).to_owned())),
            returns_value: code.word(code.after(at + 1)) != "{",
            ..Definition::new(code, at, at + 1, "")
        })
    };
    let mut all: Vec<_> = code.find("func").filter_map(define).collect();
    all.sort_by_key(|it| it.owners.len());
    all
}

/// Whether the name at `at` is being declared for the whole package, after one of `keywords`.
fn is_declared(code: &Code, at: usize, keywords: &str) -> bool {
    let mut first = at;
    while first >= 2 && code.matches(first - 2, "_ ,") {
        first -= 2;
    }
    let Some(open) = code.tokens[at].parent else {
        return code.matches(first.wrapping_sub(1), keywords);
    };
    // A line that ends in an operator goes on.
    let ends_statement =
        || !code.is(first - 1, TokenKind::Punctuation) || code.matches(first - 1, ")|]|}");
    code.is_top_level(open)
        && code.before(open) != "func"
        && code.matches(open.wrapping_sub(1), &format!("{keywords} ("))
        && (code.tokens[first].starts_line && ends_statement() || code.matches(first - 1, "(|;"))
}

/// Edits that rename whatever the file declares under a name of Go's own, such as `func len`. The
/// driver is in the same package, and would get the file's meaning of it.
fn shadowing(code: &Code) -> Vec<(std::ops::Range<usize>, String)> {
    let declared =
        code.find(PREDECLARED).filter(|&at| is_declared(code, at, "func|var|const|type"));
    let taken: Vec<&str> = declared.map(|at| code.word(at)).collect();
    let uses = code.find(PREDECLARED).filter(|&at| taken.contains(&code.word(at)));
    uses.map(|at| (at..at + 1, format!("{RENAMED}{}", code.word(at)))).collect()
}

/// The address of each of the package's variables.
fn variables(code: &Code) -> Vec<String> {
    let declared =
        code.find("_").filter(|&at| code.word(at) != "_" && is_declared(code, at, "var"));
    let prefix = |at| if code.matches(at, PREDECLARED) { RENAMED } else { "" };
    declared.map(|at| format!("&{}{}", prefix(at), code.word(at))).collect()
}

fn prepare(code: &Code, target: Option<&Target>, recipe: &mut Recipe) {
    let Some(target) = target else { return };
    let package = code.matches(0, "package _").then(|| (1..2, "main".to_owned()));
    let clause = if package.is_some() { "" } else { "package main; " };
    let mains = code.find("func main").map(|at| (at + 1..at + 2, RENAMED_MAIN.to_owned()));
    recipe.replace_main(
        clause.to_owned() + &code.edited(mains.chain(package).chain(shadowing(code))),
    );

    let value = |function: &Definition| match function.owners.first() {
        Some(class) => format!("(*{class}).{}", function.name),
        None => function.name.clone(),
    };
    let constructor = target.class.iter().map(|_| "Constructor".to_owned());
    let entries: Vec<String> = constructor.chain(target.functions.iter().map(value)).collect();
    let list = |name, items: Vec<String>| {
        format!("\nvar {name} = []interface{{}}{{{}}}\n", items.join(", "))
    };
    let glue = list("twEntries", entries) + &list("twVariables", variables(code));
    // The variables of its other files are not known.
    recipe.runs_cold = recipe.sources.len() > 1;
    recipe.add_sources(embedded!["tw_driver.go", "tw_driver_nodes.go", "tw_driver_state.go"]);
    recipe.files.entry("tw_driver.go".into()).or_default().extend(glue.bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variable_of_the_package_is_found_and_nothing_else() {
        let text = "var a, b int = x, y\nvar _ = z\nconst c = 1\nvar len func(p, q int)\n\
                    var (\n d = x +\n y\n e, f []int; g map[k]v\n h = T{\n i: 1,\n }\n j int\n)\n\
                    func (r T) f() { var local int }";
        let found = variables(&Code::new(text, SCANNER.dialect)).join(" ");
        assert_eq!(found, format!("&a &b &{RENAMED}len &d &e &f &g &h &j"));
    }
}
