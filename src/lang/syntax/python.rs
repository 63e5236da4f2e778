//! Only enough to tell a function from a program. tw_prepare.py does the rest, with a real parser.

use super::mask::{Masked, NAME, captured, pattern};
use super::{Function, Import, Recipe, Traits};

const NOISE: &str = r#"(?s)#[^\n]*|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
/// Boilerplate that names stdin without reading it.
const BOILERPLATE: &str = r"(?m)^(?:from\s+sys\s+import[\w, ]+|(?:sys\.)?stdin\s*=[^=\n][^;\n]*)$";
/// The group is another name for a way to read.
const ALIAS: &str = r"(?m)^(\w+)\s*=\s*(?:input|(?:sys\.)?stdin(?:\.\w+)*|lambda\s*:[^;\n]*\b(?:stdin|input)\b[^;\n]*)[ \t]*$";

pub fn inspect(text: &str) -> Traits {
    let code = Masked::new(Masked::new(text, NOISE).text(), BOILERPLATE);
    let aliases: String =
        captured(ALIAS, code.text()).iter().map(|name| format!(r"|\b{name}\s*[(.]")).collect();
    let code = Masked::new(code.text(), &ALIAS.replacen(r"(\w+)", r"\w+", 1));
    let builtin = if code.has(r"\bdef\s+input\b") { "" } else { r"|\binput\s*\(" };
    let defined = code.find_all(r"(?m)^def\s+solution\s*\(").pop().map(|opening| {
        let (parameters, end) = code.list(opening.end);
        let is_required = |at: &&std::ops::Range<usize>| !code.text()[(*at).clone()].contains('=');
        let mut lines = code.after(end).lines().enumerate();
        let body = lines.by_ref().take_while(|(at, line)| *at == 0 || !starts_statement(line));
        let returning = pattern(r"\breturn\b *[^\s;]");
        let returns_value = body.into_iter().any(|(_, line)| returning.is_match(line));
        Function { parameters: parameters.iter().filter(is_required).count(), returns_value }
    });
    let lambda = captured(r"(?m)^solution\s*=\s*lambda\b([^:]*)", code.text()).pop();
    let lambda = lambda.map(|list| Function {
        parameters: list.split(',').filter(|name| !name.trim().is_empty()).count(),
        returns_value: true,
    });
    let declaration = pattern(&format!(
        r"^(?:(?:def|class|import|from|async)\b[^;]*|[@)\]}}].*|r?0+\s*|(?:sys\.)?setrecursionlimit[^;]*|{NAME}[\w, ]*(?::[^=]+)?=[^=][^;]*)$"
    ));
    let acts = |line: &str| {
        !declaration.is_match(line)
            || ["print(", "write(", "exit("].iter().any(|call| line.contains(call))
    };
    Traits {
        solution: defined.or(lambda),
        has_main: code.text().lines().any(|line| starts_statement(line) && acts(line)),
        reads_stdin: code.has(&format!(
            r"\bstdin\b|\bopen\s*\(|\bread\s*\(\s*0\b|\bfileinput\b{builtin}{aliases}"
        )),
    }
}

fn starts_statement(line: &str) -> bool {
    line.starts_with(|c: char| !c.is_whitespace())
}

pub fn prepare(recipe: &mut Recipe) {
    recipe.add("tw_prepare.py", include_str!("../drivers/tw_prepare.py"));
    recipe.add("tw_driver.py", include_str!("../drivers/tw_driver.py"));
}

pub fn imports(text: &str) -> Vec<Import> {
    let statement = pattern(r"(?m)(?:^|;)[ \t]*(?:from\s+(\S+)\s+)?import\b\s*(\([^)]*|[^\n;#]*)");
    let mut modules = Vec::new();
    for groups in statement.captures_iter(text) {
        let package = groups.get(1).map_or("", |package| package.as_str());
        let names = groups[2].trim_start_matches('(').split(',');
        let names = names.filter_map(|item| item.split_whitespace().next());
        modules.extend(names.map(|name| format!("{package}.{name}")));
    }
    let import = |module: String| {
        let parts: Vec<&str> = module.split('.').filter(|part| !part.is_empty()).collect();
        let paths = (1..=parts.len()).map(|length| parts[..length].join("/"));
        let files = paths.flat_map(|path| [format!("{path}.py"), format!("{path}/__init__.py")]);
        Import { spelled: String::new(), candidates: files.collect() }
    };
    modules.into_iter().map(import).collect()
}
