//! C#, on .NET or Mono. The driver is compiled with the user's file, and calls by reflection.

use super::Recipe;
use super::code::{Code, Dialect};
use super::definition::{Definition, Target};
use super::scanner::Scanner;

const RUNTIME: &str = r#"{"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}"#;
const HOOKED: &str = r#""configProperties": {"STARTUP_HOOKS": "main"}, "rollForward""#;
const USINGS: &str = "global using System; global using System.Collections.Generic; \
                      global using System.IO; global using System.Linq; global using System.Threading;";

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    leetcode: include_str!("leetcode.toml"),
    extension: "cs",
    dialect: Dialect {
        directives: true,
        raw_strings: &[("\"\"\"", "\"\"\""), ("@\"", "\""), ("@$\"", "\"")],
        ..Dialect::PLAIN
    },
    definitions,
    has_main: |code| code.has("Main (") || has_top_level_statements(code),
    pauses: &["Console . Read|ReadLine|ReadKey ( ) ;"],
    prepare,
    foreign_frames: &[
        "Thumbwar.Driver",
        "System.Reflection.",
        "System.RuntimeMethodHandle.",
        "System.Runtime.ExceptionServices.",
        "InvokeStub_",
    ],
    chatter: &["--- End of stack trace from previous location"],
    crash_marks: &["Unhandled Exception", "Unhandled exception"],
    ..Scanner::PLAIN
};

fn definitions(code: &Code) -> Vec<Definition> {
    let mut all = Definition::all_in_c_form(code, "class|struct|record");
    all.retain(|it| !it.owners.is_empty());
    all.sort_by_key(|it| (!it.is_in("Solution"), it.parameters.len()));
    all
}

/// They come straight after the `using` lines, before any type.
fn has_top_level_statements(code: &Code) -> bool {
    let mut at = 0;
    while code.matches(at, "global|using _")
        && let Some(end) = (at..code.tokens.len()).find(|&end| code.matches(end, ";|("))
        && code.word(end) == ";"
    {
        at = end + 1;
    }
    let mut names = (at..).take_while(|&at| code.matches(at, "_"));
    !["", "["].contains(&code.word(at))
        && !names.any(|at| code.matches(at, "namespace|class|struct|interface|enum|record"))
}

fn prepare(_: &Code, target: Option<&Target>, recipe: &mut Recipe) {
    recipe.add("main.runtimeconfig.json", RUNTIME);
    recipe.add("tw_usings", USINGS);
    recipe.add("tw_host", include_str!("tw_host.cs"));
    recipe.add("tw_host.json", RUNTIME.replace("\"rollForward\"", HOOKED));
    if let Some(target) = target {
        recipe.class = target.first().owners.last().cloned().unwrap_or_default();
        recipe.add_sources(embedded!["tw_driver.cs", "tw_driver_nodes.cs"]);
    }
}
