//! The generated code that calls a C function. C cannot deduce types, so they are read from the
//! definition.

use super::declarator::Declarator;
use super::nodes;
use super::sized::{self, Purpose};
use crate::lang::code::Code;
use crate::lang::definition::{Definition, Target, is_same_name};
use crate::lang::{Kit, Recipe, c};

const POINTERS_HEADER: (&str, &str) = ("tw_pointers.h", include_str!("tw_pointers.h"));
const POINTERS: Kit = Kit {
    name: "pointers",
    files: &[c::WIRE_HEADER, POINTERS_HEADER, ("tw_pointers.c", include_str!("tw_pointers.c"))],
    is_optional: false,
};
const VOID: &str = "{'v', 0, 0, 0, 0}, ";

impl Declarator {
    /// Its `struct tw_type` where lists have their own lengths, at so many `levels`.
    fn sized_description(&self, levels: usize) -> String {
        let (base, depth) = (&self.base, self.depth);
        match self.node() {
            _ if self.is_void() => "{'v', 0, 0, 0, 0, 1}, ".into(),
            Some(name) if depth > 0 => {
                format!("{{'g', sizeof(void *), {}, 0, 0, 1, {levels}, &tw_{name}}}, ", depth - 1)
            }
            _ => format!("{{TW_KIND({base}), sizeof({base}), {depth}, 0, 0, 1, {levels}}}, "),
        }
    }

    fn is_void(&self) -> bool {
        self.base == "void" && self.depth == 0
    }

    /// Its `struct tw_type`, when `lengths` lengths follow it.
    fn description(&self, lengths: usize) -> String {
        let (base, depth, width) = (&self.base, self.depth, self.width.as_deref().unwrap_or("0"));
        format!("{{TW_KIND({base}), sizeof({base}), {depth}, {width}, {lengths}}}, ")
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
    !sized::is_in_use(code) && all.any(|each| each.depth > usize::from(each.base == "char"))
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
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
    let role = if target.class.is_some() { Role::Method } else { Role::Function };
    let functions = target.functions.iter().map(|function| (function, role));
    let (mut glue, mut table) = ("\n\n#include \"tw_pointers.h\"\n".to_owned(), String::new());
    let is_sized = sized::is_in_use(code);
    for (name, shape) in nodes::defined_in(code).into_iter().filter(|_| is_sized) {
        glue += &nodes::description(name, shape, false);
    }
    let entries = constructor.iter().map(|it| (it, Role::Constructor)).chain(functions);
    for (index, (function, role)) in entries.enumerate() {
        let (types, statement) = if is_sized { sized_call } else { call }(code, function, role);
        glue += &format!(
            "static const struct tw_type tw_types_{index}[] = {{{types}{{0, 0, 0, 0, 0}}}};\n\
             static void tw_invoke_{index}(struct tw_slot *tw_slots) {{ {statement}; }}\n"
        );
        table += &format!("{{tw_types_{index}, tw_invoke_{index}}}, ");
    }
    glue += &format!("const struct tw_entry tw_entries[] = {{{table}{{0, 0}}}};\n");
    recipe.replace_main(c::without_main(code) + &glue);
    recipe.add(POINTERS_HEADER.0, POINTERS_HEADER.1);
    recipe.add(c::WIRE_HEADER.0, c::WIRE_HEADER.1);
    recipe.kits.extend([c::DRIVER, POINTERS]);
    recipe.uses_pointers = !is_sized;
}

/// The types of a function's result and inputs, and the statement that calls it on `tw_slots`.
fn call(code: &Code, function: &Definition, role: Role) -> (String, String) {
    let result = Declarator::result(code, function);
    let has_result = role != Role::Constructor && !result.is_void();
    let mut types = if has_result { result.description(0) } else { VOID.to_owned() };
    let mut arguments =
        Vec::from_iter((role == Role::Method).then(|| "TW_ANY(tw_object)".to_owned()));
    let parameters = function.parameters.iter().skip(arguments.len());
    let mut parameters = parameters.map(|it| Declarator::parse(code, it.clone())).peekable();
    for slot in (1..).map(|index| format!("tw_slots[{index}]")) {
        let Some(parameter) = parameters.next() else { break };
        let mut lengths = 0;
        arguments.push(parameter.at(&format!("{slot}.tw_value")));
        while parameters.next_if(|next| next.is_length_of(&parameter, lengths)).is_some() {
            arguments.push(format!("{slot}.tw_lengths[{lengths}]"));
            lengths += 1;
        }
        types += &parameter.description(lengths);
    }
    (types, format!("{}{}({})", store(&result, role), function.name, arguments.join(", ")))
}

/// As `call`, for a function whose lists have their own lengths.
fn sized_call(code: &Code, function: &Definition, role: Role) -> (String, String) {
    let result = Declarator::result(code, function);
    let mut arguments = Vec::from_iter((role == Role::Method).then(|| "tw_object".to_owned()));
    let parameters = function.parameters.get(arguments.len()..).unwrap_or_default();
    let (mut types, mut slot, mut result_levels) = (String::new(), 0, 0);
    for (tokens, purpose) in parameters.iter().zip(sized::purposes(code, parameters)) {
        let parameter = Declarator::parse(code, tokens.clone());
        result_levels +=
            usize::from(matches!(purpose, Purpose::ResultLength | Purpose::ResultRowLengths));
        arguments.push(match purpose {
            Purpose::Input { levels } => {
                slot += 1;
                types += &parameter.sized_description(levels);
                parameter.at(&format!("tw_slots[{slot}].tw_value"))
            }
            Purpose::Length => format!("tw_slots[{slot}].tw_lengths[0]"),
            Purpose::RowLengths => format!("(void *)tw_slots[{slot}].tw_rows"),
            Purpose::ResultLength => "(void *)&tw_slots[0].tw_length".into(),
            Purpose::ResultRowLengths => "(void *)&tw_slots[0].tw_rows".into(),
        });
    }
    let statement = format!("{}{}({})", store(&result, role), function.name, arguments.join(", "));
    let nothing = Declarator { base: "void".into(), name: String::new(), depth: 0, width: None };
    let result = if role == Role::Constructor { nothing } else { result };
    (result.sized_description(result_levels) + &types, statement)
}

/// The start of an assignment that keeps a call's result.
fn store(result: &Declarator, role: Role) -> String {
    match result.depth {
        _ if role == Role::Constructor => "tw_object = ".into(),
        _ if result.is_void() => String::new(),
        0 => result.at("tw_slots[0].tw_value") + " = ",
        _ => "*(const void **)tw_slots[0].tw_value = ".into(),
    }
}
