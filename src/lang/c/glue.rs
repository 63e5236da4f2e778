//! The generated code that calls a C function. C cannot deduce types, so they are read from the
//! definition.

use super::declarator::Declarator;
use super::lengths::{self, Purpose};
use super::nodes;
use crate::lang::code::Code;
use crate::lang::definition::{Definition, Target, is_same_name};
use crate::lang::{Kit, Recipe, c};

const POINTERS: Kit =
    Kit::new("pointers", embedded!["tw_wire.h", "tw_pointers.h", "tw_pointers.c"]);

impl Declarator {
    /// Its `struct tw_type`, when so many `lengths` go with it.
    fn description(&self, lengths: usize, is_sized: bool) -> String {
        let (base, depth, width) = (&self.base, self.depth, self.width.as_deref().unwrap_or("0"));
        let kind = format!("TW_KIND({base}), sizeof({base}), {depth}");
        let fields = match self.node() {
            _ if self.is_void() => format!("'v', 0, 0, 0, 0, {}", u8::from(is_sized)),
            _ if !is_sized => format!("{kind}, {width}, {lengths}"),
            Some(name) if depth > 0 => {
                format!("'g', sizeof(void *), {}, 0, 0, 1, {lengths}, &tw_{name}", depth - 1)
            }
            _ => format!("{kind}, 0, 0, 1, {lengths}"),
        };
        format!("{{{fields}}}, ")
    }

    fn is_void(&self) -> bool {
        self.base == "void" && self.depth == 0
    }

    /// The object of this type that `pointer` leads to.
    fn at(&self, pointer: &str) -> String {
        match self.depth {
            0 => format!("*({} *){pointer}", self.base),
            _ => format!("TW_ANY(*(void **){pointer})"),
        }
    }
}

/// Whether a function in a C++ file takes or returns a list as C does.
pub fn is_in_c_style(code: &Code, function: &Definition) -> bool {
    let parameters = function.parameters.iter().map(|it| Declarator::parse(code, it.clone()));
    let mut all = parameters.chain([Declarator::result(code, function)]);
    !lengths::are_sized(code) && all.any(|each| each.depth > usize::from(each.base == "char"))
}

#[derive(Clone, Copy, PartialEq)]
enum EntryRole {
    Function,
    /// It returns the object, as `stackCreate` does.
    Constructor,
    /// It takes the object first, as `stackPush` does.
    Method,
}

/// The user's macros stay defined, since the types may be spelled with them.
pub fn add_driver(code: &Code, target: &Target, recipe: &mut Recipe) {
    let is_constructor = |it: &Definition| {
        target.class.as_ref().is_some_and(|class| is_same_name(&it.name, &format!("{class}Create")))
    };
    let constructor = c::definitions(code).into_iter().find(is_constructor);
    let role = if target.class.is_some() { EntryRole::Method } else { EntryRole::Function };
    let functions = target.functions.iter().map(|function| (function, role));
    let (mut glue, mut table) = ("\n\n#include \"tw_pointers.h\"\n".to_owned(), String::new());
    let is_sized = lengths::are_sized(code);
    glue += &nodes::descriptions(code, false);
    let entries = constructor.iter().map(|it| (it, EntryRole::Constructor)).chain(functions);
    for (index, (function, role)) in entries.enumerate() {
        let (types, statement) = call(code, function, role, is_sized);
        glue += &format!(
            "static const struct tw_type tw_types_{index}[] = {{{types}{{0, 0, 0, 0, 0}}}};\n\
             static void tw_invoke_{index}(struct tw_slot *tw_slots) {{ {statement}; }}\n"
        );
        table += &format!("{{tw_types_{index}, tw_invoke_{index}}}, ");
    }
    glue += &format!("const struct tw_entry tw_entries[] = {{{table}{{0, 0}}}};\n");
    recipe.replace_main(c::without_main(code) + &glue);
    recipe.add_all(embedded!["tw_wire.h", "tw_pointers.h"]);
    recipe.kits.extend([c::DRIVER, POINTERS]);
    recipe.conventions.is_unmeasured = !is_sized;
}

/// The types of a function's result and inputs, and the statement that calls it on `tw_slots`.
fn call(code: &Code, function: &Definition, role: EntryRole, is_sized: bool) -> (String, String) {
    let mut arguments =
        Vec::from_iter((role == EntryRole::Method).then(|| "TW_ANY(tw_object)".into()));
    let parameters = function.parameters.iter().skip(arguments.len());
    let parameters: Vec<_> = parameters.map(|it| Declarator::parse(code, it.clone())).collect();
    let purposes = if is_sized { lengths::as_on_leetcode } else { lengths::as_on_programmers };
    let (mut types, mut slot, mut result_levels) = (String::new(), 0, 0);
    for (parameter, purpose) in parameters.iter().zip(purposes(&parameters)) {
        result_levels +=
            usize::from(matches!(purpose, Purpose::ResultLength | Purpose::ResultRowLengths));
        arguments.push(match purpose {
            Purpose::Input { levels } => {
                slot += 1;
                types += &parameter.description(levels, is_sized);
                parameter.at(&format!("tw_slots[{slot}].tw_value"))
            }
            Purpose::Length { level } => format!("tw_slots[{slot}].tw_lengths[{level}]"),
            Purpose::RowLengths => format!("(void *)tw_slots[{slot}].tw_rows"),
            Purpose::ResultLength => "(void *)&tw_slots[0].tw_length".into(),
            Purpose::ResultRowLengths => "(void *)&tw_slots[0].tw_rows".into(),
        });
    }
    let result = match role {
        EntryRole::Constructor => Declarator { base: "void".into(), ..Declarator::default() },
        _ => Declarator::result(code, function),
    };
    let store = match result.depth {
        _ if role == EntryRole::Constructor => "tw_object = ".into(),
        _ if result.is_void() => String::new(),
        0 => result.at("tw_slots[0].tw_value") + " = ",
        _ => "*(const void **)tw_slots[0].tw_value = ".into(),
    };
    let statement = format!("{store}{}({})", function.name, arguments.join(", "));
    (result.description(result_levels, is_sized) + &types, statement)
}
