//! What C and C++ share, and C++'s driver.

use super::mask::{Definition, Masked};
use super::{Import, RENAMED_MAIN, Recipe, Traits, c_call};
use crate::lang::Kit;
use crate::model::Mode;

const NOISE: &str =
    r#"(?s)//[^\n]*|/\*.*?\*/|\bR"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#;
const DIRECTIVE: &str = r"(?m)^[ \t]*#(?:\\\n|[^\n])*";
const READING: &str = r"\bw?cin\s*(?:[^.\s]|\.\s*[^t\s])|\b(?:scanf|scanf_s|getchar\w*|gets|stdin|STDIN_FILENO)\b|\bread\s*\(\s*0";
/// A statement that only waits for a key before the window closes.
const PAUSE: &str = r"([;{}]\s*)(?:std::)?(?:cin\.get|getchar)\(\)";
const MAIN: &str = r"\bmain\s*\(";
const EVERYTHING: &str = "bits/stdc++.h";

pub const WIRE_HEADER: (&str, &str) = ("tw_wire.h", include_str!("../drivers/tw_wire.h"));
const WIRE: (&str, &str) = ("tw_wire.c", include_str!("../drivers/tw_wire.c"));
pub const DRIVER: Kit = Kit { name: "driver", files: &[WIRE_HEADER, WIRE], is_optional: false };
/// GCC looks for `bits/stdc++.h.gch` on the include path, and passes over one that does not suit.
const PRECOMPILED: Kit = Kit {
    name: "precompiled",
    files: &[("tw_all.h", include_str!("../drivers/precompiled.h")), ("bits/.keep", "")],
    is_optional: true,
};

/// With the preprocessor's lines blanked too.
pub fn code(text: &str) -> Masked {
    Masked::new(Masked::new(text, NOISE).text(), DIRECTIVE)
}

pub fn solution(code: &Masked) -> Option<Definition> {
    code.definitions().into_iter().min_by_key(|found| code.enclosing(found.head.end).len())
}

pub fn without_main(code: &Masked, text: &str) -> String {
    // Only under its own name may it leave out its type.
    let untyped = format!("\n{RENAMED_MAIN}");
    let typed = format!("\nint {RENAMED_MAIN}");
    let renamed = code.without_main(text, MAIN);
    if code.has(r"[;}]\s*\nmain\b") { renamed.replace(&untyped, &typed) } else { renamed }
}

pub fn inspect(text: &str) -> Traits {
    let with_macros = Masked::new(text, NOISE);
    Traits {
        solution: solution(&code(text)).map(|definition| definition.function),
        // An included file may hold the `main`.
        has_main: with_macros.has(MAIN)
            || directives(text, "include").any(|rest| rest.starts_with('"')),
        reads_stdin: Masked::new(with_macros.text(), PAUSE).has(READING),
    }
}

pub fn prepare_cpp(text: &str, mode: Mode, recipe: &mut Recipe) {
    recipe.add("tw_include/containers.h", include_str!("../drivers/containers.h"));
    recipe.add(format!("tw_include/{EVERYTHING}"), include_str!("../drivers/stdc++.h"));
    if starts_with_everything(text) {
        recipe.kits.push(PRECOMPILED);
    }
    if mode == Mode::Program {
        return;
    }
    let code = code(text);
    if c_call::is_in_c_style(&code) {
        return c_call::add_driver(text, recipe);
    }
    let scopes = solution(&code).map(|found| code.scopes(found.head.end, "class|struct|namespace"));
    let scope: String = scopes.iter().flatten().map(|name| format!("{name}::")).collect();
    let mut glue = without_main(&code, text) + "\n\n";
    // The likes of `#define int long long` must not reach the driver.
    let own_files = recipe.files.iter().filter(|(name, _)| !name.starts_with("tw_include/"));
    for (_, content) in own_files {
        for definition in directives(&String::from_utf8_lossy(content), "define") {
            let name = definition.split(|c: char| !c.is_alphanumeric() && c != '_').next();
            glue.extend(
                name.filter(|name| !name.is_empty()).map(|name| format!("#undef {name}\n")),
            );
        }
    }
    glue += &format!("#define TW_SOLUTION &::{scope}solution\n#include \"tw_driver.hpp\"\n");
    recipe.replace_main(glue);
    recipe.add(WIRE_HEADER.0, WIRE_HEADER.1);
    recipe.add("tw_driver.hpp", include_str!("../drivers/tw_driver.hpp"));
    recipe.kits.push(DRIVER);
}

/// Only then is the header sure to mean what it meant when it was compiled alone.
fn starts_with_everything(text: &str) -> bool {
    let code = Masked::new(text, NOISE);
    let first = text.lines().zip(code.text().lines()).find(|(_, code)| !code.trim().is_empty());
    first.is_some_and(|(line, _)| includes(line).eq([EVERYTHING]))
}

pub fn imports(text: &str) -> Vec<Import> {
    let import = |path: &str| Import { spelled: path.into(), candidates: vec![path.into()] };
    includes(text).map(import).collect()
}

fn includes(text: &str) -> impl Iterator<Item = &str> {
    directives(text, "include").filter_map(|rest| rest.split(['"', '<', '>']).nth(1))
}

/// What follows each `#name`.
fn directives<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| {
        Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(name)?.trim_start())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_precompiled_header_is_only_for_a_first_line() {
        assert!(starts_with_everything("// 풀이\n\n# include<bits/stdc++.h>\nint x;"));
        assert!(!starts_with_everything("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>"));
        assert!(!starts_with_everything("#pragma GCC optimize(3)\n#include <bits/stdc++.h>"));
        assert!(!starts_with_everything("/*\n#include <bits/stdc++.h>\n*/ int x;"));
    }
}
