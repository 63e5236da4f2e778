use super::mask::{Masked, pattern};
use super::{Recipe, Traits};
use crate::model::Mode;

const NOISE: &str = r#"(?s)//[^\n]*|/\*.*?\*/|#[^\n]*|""".*?"""|@\$?"(?:""|[^"])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#;
const READING: &str = r"\b(?:ReadLine|OpenStandardInput)\b|\bConsole\s*\.\s*(?:In|Read)\b";
const RUNTIME: &str = r#"{"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}"#;
const USINGS: &str = "global using System; global using System.Collections.Generic; \
                      global using System.IO; global using System.Linq; global using System.Threading;";

pub fn inspect(text: &str) -> Traits {
    let code = Masked::new(text, NOISE);
    let in_class = |at: usize| !code.enclosing(at).is_empty();
    let methods = code.definitions().into_iter().filter(|each| in_class(each.head.end));
    Traits {
        solution: methods.map(|each| each.function).min_by_key(|function| function.parameters),
        has_main: code.has(r"\bMain\s*\(") || has_top_level_statements(&code),
        reads_stdin: code.has(READING),
    }
}

/// They come straight after the `using` lines, before any type.
fn has_top_level_statements(code: &Masked) -> bool {
    let rest = pattern(r"^(?:\s*(?:global\s+)?using\s[^;(]*;)*\s*").replace(code.text(), "");
    let declaration = r"^(?:\[|$|(?:\w+\s+)*?(?:namespace|class|struct|interface|enum|record)\b)";
    !pattern(declaration).is_match(&rest)
}

pub fn prepare(mode: Mode, recipe: &mut Recipe) {
    recipe.add("main.runtimeconfig.json", RUNTIME);
    recipe.add("tw_usings", USINGS);
    if mode == Mode::Function {
        recipe.add_source("tw_driver.cs", include_str!("../drivers/tw_driver.cs"));
    }
}
