//! C++. The templates of `tw_driver.hpp` deduce a function's types.

mod clang;
mod precompiled;

use super::code::Code;
use super::definition::{Definition, Target};
use super::scanner::Scanner;
use super::{Recipe, c};

const EVERYTHING: &str = "bits/stdc++.h";

pub const SCANNER: Scanner = Scanner {
    entries: include_str!("language.toml"),
    leetcode: include_str!("leetcode.toml"),
    extension: "cpp",
    prepare,
    ..c::SCANNER
};

fn prepare(code: &Code, target: Option<&Target>, recipe: &mut Recipe) {
    // The header goes before every source, and only this one is known to start with it.
    if recipe.sources.len() == 1 {
        recipe.kits.extend(precompiled::kit_for(code));
    }
    match target {
        Some(target) if c::glue::is_in_c_style(code, target.first()) => {
            c::glue::add_driver(code, target, recipe)
        }
        Some(target) => add_driver(code, target, recipe),
        None => {}
    }
    recipe.add("tw_include/containers.h", include_str!("containers.h"));
    recipe.add(format!("tw_include/{EVERYTHING}"), include_str!("stdc++.h"));
}

fn add_driver(code: &Code, target: &Target, recipe: &mut Recipe) {
    let mut glue = c::without_main(code) + "\n\n";
    let mut entries: Vec<String> =
        target.functions.iter().map(|it| format!("&::{}", it.path())).collect();
    let mut receiver = "new Class()";
    if let Some(chosen) = chosen_overload(code, target.first()).filter(|_| target.class.is_none()) {
        glue += &chosen;
        entries = vec!["tw_entry".into()];
    }
    if target.class.is_some() {
        glue += &constructor(code, &target.first().owners);
        entries.insert(0, "&::tw_construct".into());
        receiver = "static_cast<Class *>(tw_object)";
    }
    // The likes of `#define int long long` must not reach the driver.
    for content in recipe.files.values() {
        let text = String::from_utf8_lossy(content);
        for definition in c::directives(&Code::new(&text, c::DIALECT), "define") {
            let name = definition.split(|c: char| !c.is_alphanumeric() && c != '_').next();
            glue.extend(
                name.filter(|name| !name.is_empty()).map(|name| format!("#undef {name}\n")),
            );
        }
    }
    glue += "#include \"tw_wire.h\"\n";
    glue += &c::nodes::descriptions(code, true);
    let entries: String = entries.iter().map(|address| format!(" EACH({address})")).collect();
    glue += &format!(
        "#define TW_ENTRIES(EACH){entries}\n#define TW_RECEIVER {receiver}\n#include \"tw_driver.hpp\"\n"
    );
    recipe.replace_main(glue);
    recipe.add_all(c::WIRE_HEADER);
    recipe.add_all(embedded!["tw_driver.hpp"]);
    recipe.kits.push(c::DRIVER);
}

/// Defines `tw_entry` as the address of one of several methods of the same name: a public one, and
/// of those the one with the fewest parameters.
fn chosen_overload(code: &Code, method: &Definition) -> Option<String> {
    let mut all = c::definitions(code);
    all.retain(|it| it.path() == method.path() && !it.owners.is_empty());
    let is_hidden = |at: usize| {
        let label = (0..at).rfind(|&at| code.matches(at, "public|private|protected :"));
        label.is_none_or(|label| code.word(label) != "public")
    };
    let best = all
        .iter()
        .min_by_key(|it| (is_hidden(it.at), it.parameters.len()))
        .filter(|_| all.len() > 1)?;
    let parameters = code.source(best.at + 1..code.after(best.at + 1));
    Some(format!(
        "template <class R, class C> constexpr auto tw_choose(R (C::*method){parameters}) {{ return method; }}\n\
         static constexpr auto tw_entry = tw_choose(&::{});\n",
        best.path()
    ))
}

/// A constructor has no address to deduce types from, so a function with its parameters calls it.
fn constructor(code: &Code, owners: &[String]) -> String {
    let name = owners.last().map_or("", String::as_str);
    let is_own = |&at: &usize| {
        code.before(at) != "~"
            && code.matches(code.after(at + 1), "{|:")
            && code.owners(at, "class|struct|namespace") == owners
    };
    let found = code
        .find(&format!("{name} ("))
        .filter(is_own)
        .map(|at| code.items(at + 1))
        .max_by_key(Vec::len);
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    for parameter in found.unwrap_or_default() {
        let end = parameter.clone().find(|&at| code.word(at) == "=").unwrap_or(parameter.end);
        parameters.push(code.source(parameter.start..end));
        arguments.push(code.before(end));
    }
    let (class, parameters, arguments) =
        (owners.join("::"), parameters.join(", "), arguments.join(", "));
    format!(
        "static void *tw_object;\nstatic void tw_construct({parameters}) {{ tw_object = new {class}({arguments}); }}\n"
    )
}
