//! The call to a C `solution`. C cannot deduce types, so they are read from the definition.

use super::mask::{Masked, NAME, captured, pattern};
use super::{Recipe, c};
use crate::lang::Kit;

const POINTERS_HEADER: (&str, &str) = ("tw_pointers.h", include_str!("../drivers/tw_pointers.h"));
const POINTERS: (&str, &str) = ("tw_pointers.c", include_str!("../drivers/tw_pointers.c"));
const KIT: Kit = Kit {
    name: "pointers",
    files: &[c::WIRE_HEADER, POINTERS_HEADER, POINTERS],
    is_optional: false,
};
const QUALIFIERS: [&str; 7] =
    ["const", "static", "inline", "extern", "register", "volatile", "restrict"];

/// A parameter, or the function itself.
struct Declaration {
    /// The type under all pointers and brackets, as written.
    base: String,
    name: String,
    depth: usize,
    /// The `2` of `int pairs[][2]`.
    width: Option<String>,
}

impl Declaration {
    fn parse(text: &str) -> Self {
        let brackets = captured(r"\[([^\]]*)\]", text);
        let mut words = captured(&format!("({NAME})"), text.split('[').next().unwrap_or(text));
        words.retain(|word| !QUALIFIERS.contains(word));
        let name = words.pop().unwrap_or_default().to_owned();
        Self {
            base: words.join(" "),
            name,
            depth: text.matches('*').count() + brackets.len(),
            width: brackets.get(1).map(|&width| width.to_owned()),
        }
    }

    /// Whether this gives the length of `list` at `level`, and so is no input of its own.
    fn measures(&self, list: &Self, level: usize) -> bool {
        let is_string = list.base == "char" && level + 1 == list.depth;
        let is_named_so = pattern("(?i)(?:len|length|size|rows|cols)$").is_match(&self.name)
            && (self.name.starts_with(&list.name) || !is_string);
        level < list.depth && self.depth == 0 && (self.base == "size_t" || is_named_so)
    }

    /// Its entry in `tw_types`.
    fn entry(&self, lengths: usize) -> String {
        let (base, depth, width) = (&self.base, self.depth, self.width.as_deref().unwrap_or("0"));
        match (base.as_str(), depth) {
            ("void", 0) => "{'v', 0, 0, 0, 0},".into(),
            _ => format!("{{TW_KIND({base}), sizeof({base}), {depth}, {width}, {lengths}}},"),
        }
    }

    /// The object of this type that `pointer` leads to.
    fn at(&self, pointer: &str) -> String {
        match self.depth {
            0 => format!("*({} *){pointer}", self.base),
            _ => format!("TW_ANY(*(void **){pointer})"),
        }
    }
}

/// Whether a C++ file's `solution` takes or returns a list as C does.
pub fn is_in_c_style(code: &Masked) -> bool {
    c::solution(code).is_some_and(|definition| {
        let head = format!("{} solution", &code.text()[definition.head]);
        let parameters = definition.parameters.into_iter().map(|range| &code.text()[range]);
        let mut all = parameters.chain([head.as_str()]).map(Declaration::parse);
        all.any(|each| each.depth > usize::from(each.base == "char"))
    })
}

pub fn add_driver(text: &str, recipe: &mut Recipe) {
    let code = c::code(text);
    recipe.replace_main(c::without_main(&code, text) + &glue(&code).unwrap_or_default());
    recipe.add(POINTERS_HEADER.0, POINTERS_HEADER.1);
    recipe.kits.extend([c::DRIVER, KIT]);
    recipe.uses_pointers = true;
}

/// The user's macros stay defined, since the types may be spelled with them.
fn glue(code: &Masked) -> Option<String> {
    let definition = c::solution(code)?;
    let result = Declaration::parse(&format!("{} solution", &code.text()[definition.head]));
    let parse = |range: std::ops::Range<usize>| Declaration::parse(&code.text()[range]);
    let mut parameters = definition.parameters.into_iter().map(parse).peekable();
    let (mut types, mut arguments) = (vec![result.entry(0)], Vec::new());
    while let Some(parameter) = parameters.next() {
        let (slot, mut lengths) = (format!("tw_slots[{}]", types.len()), 0);
        arguments.push(parameter.at(&format!("{slot}.tw_value")));
        while parameters.next_if(|next| next.measures(&parameter, lengths)).is_some() {
            arguments.push(format!("{slot}.tw_lengths[{lengths}]"));
            lengths += 1;
        }
        types.push(parameter.entry(lengths));
    }
    let store = match (result.base.as_str(), result.depth) {
        ("void", 0) => String::new(),
        (_, 0) => result.at("tw_slots[0].tw_value") + " = ",
        _ => "*(const void **)tw_slots[0].tw_value = ".into(),
    };
    Some(format!(
        "\n\n#include \"tw_pointers.h\"\n\
         const struct tw_type tw_types[] = {{{} {{0, 0, 0, 0, 0}}}};\n\
         void tw_invoke(struct tw_slot *tw_slots) {{ {store}solution({}); }}\n",
        types.join(" "),
        arguments.join(", ")
    ))
}
