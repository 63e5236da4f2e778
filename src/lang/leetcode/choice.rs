//! Which of a file's functions the cases are for. A page has no signature, and helpers may be
//! public and may come first.

use super::function::{Function, is_list};
use super::supplies::Supplies;
use super::{CODECS, nodes};
use crate::lang::Unbuilt;
use crate::lang::code::Code;
use crate::lang::definition::{Definition, is_same_name};
use crate::model::{Diagnostic, Verdict};
use crate::text::{count, identifiers};
use crate::value::{Outline, Shape, Type};

/// The methods of the last `Solution`, or if there is none, every function.
pub fn candidates<'a>(
    code: &'a Code,
    definitions: &[Definition],
    supplies: &'a Supplies,
) -> Vec<Function<'a>> {
    let mut all: Vec<&Definition> = definitions.iter().collect();
    all.retain(|it| {
        let is_special = ["main", "Main", "constructor"].contains(&it.name.as_str());
        !is_special && !it.name.starts_with("__") && it.owners.last() != Some(&it.name)
    });
    if all.iter().any(|it| it.is_in("Solution")) {
        let last = code.find("class Solution").last().filter(|_| supplies.is_dynamic);
        all.retain(|it| it.is_in("Solution") && it.at > last.unwrap_or(0));
        let depth = |it: &Definition| code.parents(it.at).count();
        let outermost = all.iter().map(|it| depth(it)).min();
        all.retain(|it| Some(depth(it)) == outermost);
    }
    let mut functions: Vec<Function> = Vec::new();
    for definition in all {
        // The scanner gives the definition that replaces the others first.
        let is_replaced = |it: &Function| {
            it.name() == definition.name && it.definition.owners == definition.owners
        };
        if !(supplies.is_dynamic && functions.iter().any(is_replaced)) {
            functions.push(Function::new(code, definition.clone(), supplies));
        }
    }
    // Go's tests have a parameter, and would make a helper of the function that they call.
    functions.retain(|it| !it.parameters.iter().any(|parameter| parameter.ty.contains("testing.")));
    functions.sort_by_key(|it| it.definition.at);
    functions
}

/// A function with no parameters that calls it is a test, and does not count.
fn is_helper(function: &Function, all: &[Function]) -> bool {
    all.iter().any(|other| !other.parameters.is_empty() && other.calls(function))
}

/// The two halves of a codec, and whether the site calls them on different objects.
pub fn codec<'f, 'a>(
    all: &'f [Function<'a>],
    outline: &Outline,
) -> Option<(&'f Function<'a>, &'f Function<'a>, bool)> {
    let half = |name: &str| {
        all.iter().find(|it| is_same_name(it.name(), name) && it.parameters.len() == 1)
    };
    let pair = |names: &[&str; 2]| Some((half(names[0])?, half(names[1])?, *names == CODECS[0]));
    let is_own = |half: &Function| {
        let is_third = |it: &&Function| !CODECS.as_flattened().contains(&it.name());
        !all.iter().filter(is_third).any(|it| it.definition.is_in("Solution") && it.calls(half))
    };
    let found = CODECS.iter().find_map(pair);
    found
        .filter(|(encode, decode, _)| outline.inputs.len() <= 1 && is_own(encode) && is_own(decode))
}

pub fn entry_point<'f, 'a>(
    all: &'f [Function<'a>],
    named: Option<&String>,
    outline: &Outline,
) -> Result<&'f Function<'a>, Unbuilt> {
    let mut left: Vec<&Function> = all.iter().collect();
    left.retain(|it| named.is_none_or(|name| is_same_name(it.name(), name)));
    if left.is_empty() {
        let name = named.map_or(String::new(), |name| format!(" named {name}"));
        return Err(Unbuilt::rejected(Diagnostic::new(
            format!("it has no entry point: it defines no function{name}."),
            "Add one; or, if the file is not a solution, start its name with _.",
        )));
    }
    left.retain(|it| takes_the_case(it, outline));
    // On a problem with a hidden interface, a helper may well have the right number of parameters.
    let only_helpers = named.is_none()
        && left.iter().all(|it| is_helper(it, all))
        && all.iter().any(|it| {
            !it.parameters.is_empty()
                && !is_helper(it, all)
                && left.iter().any(|helper| it.calls(helper))
        });
    if left.is_empty() || only_helpers {
        return Err(Unbuilt::unsupported(format!(
            "a case has {}, and no function of the file takes those.\n\
             If the site passes some of them another way, thumbwar cannot call it. \
             Otherwise correct the parameters, or name the function with `entry` in problem.toml.",
            count(outline.inputs.len(), "value")
        )));
    }
    let names: Vec<&str> = left.iter().map(|it| it.name()).collect();
    let signs: [&dyn Fn(&Function) -> usize; 9] = [
        &|it| usize::from(!it.is_private()),
        &|it| usize::from(!is_helper(it, all)),
        &|it| usize::from(it.definition.owners.is_empty()),
        &|it| usize::from(has_the_types(it, outline)),
        &|it| usize::from(it.is_marked("public|pub|export")),
        &|it| usize::from(has_the_names(it, outline)),
        // Further attempts are named after the first: `twoSum2`, `twoSumByHash`.
        &|it| names.iter().filter(|other| other.starts_with(it.name())).count(),
        &|it| usize::from(is_same_name(it.name(), &outline.slug.replace('-', ""))),
        &|it| {
            let name = it.name().to_lowercase();
            outline.slug.split('-').filter(|word| word.len() > 3 && name.contains(word)).count()
        },
    ];
    for sign in signs {
        let best = left.iter().map(|it| sign(it)).max();
        left.retain(|it| Some(sign(it)) == best);
    }
    match left[..] {
        [first, second, ..] if first.name() != second.name() => {
            let cause = format!("both {}() and {}() fit the cases.", first.name(), second.name());
            let step = "Name the one to call in problem.toml, as entry = \"NAME\".";
            Err(Unbuilt::new(Verdict::Skipped, Diagnostic::new(cause, step)))
        }
        _ => Ok(left[0]),
    }
}

fn takes_the_case(function: &Function, outline: &Outline) -> bool {
    let (all, values) = (function.parameters.len(), outline.inputs.len());
    let required = function.parameters.iter().filter(|it| !it.is_optional).count();
    // Further values may say how linked lists are joined.
    let is_joined = matches!((all, values), (1, 2) | (2, 5))
        && nodes::parameters(function, Some(outline)).is_ok_and(|parameters| {
            parameters.iter().all(|it| it.is_some_and(|it| it.shape == Shape::List && !it.is_many))
        });
    values == 0 || (required..=all).contains(&values) || is_joined
}

/// Whether its types, as far as they are written, have lists and text where the examples do.
fn has_the_types(function: &Function, outline: &Outline) -> bool {
    function.parameters.iter().zip(&outline.inputs).all(|(parameter, input)| {
        let ty = parameter.ty.to_lowercase();
        let is_text = identifiers(&ty).any(|it| ["str", "string", "char", "byte"].contains(&it));
        parameter.is_untyped()
            || ty.contains("node")
            || is_list(&parameter.ty) == (input.depth() > 0)
                && is_text == (*input.leaf() == Type::Str)
    })
}

fn has_the_names(function: &Function, outline: &Outline) -> bool {
    let mut pairs = function.parameters.iter().zip(&outline.parameters);
    pairs.all(|(own, name)| is_same_name(own.name, name))
}
