//! Which parameters take nodes, and of what shape: from a type where one is written, and otherwise
//! from what the code does.

use super::function::{Function, Parameter, is_list};
use super::supplies::{CLASSES, Supplies};
use crate::lang::Unbuilt;
use crate::lang::code::Code;
use crate::text::identifiers;
use crate::value::{NodeParameter, Outline, Shape};

/// The languages' own types that hold a case's plain values.
const STANDARD: &str = "Any Boolean Collection Deque Dict Integer Iterable List Literal Map \
    MutableSequence None Number Object Optional Readonly Sequence Set String Tuple Union";
/// What the site and its users call parameters that take nodes, less any digit or letter after them.
const LIST_NAMES: [&str; 4] = ["head", "l", "list", "lists"];
const TREE_NAMES: [&str; 8] = ["root", "node", "subRoot", "t", "tree", "trees", "p", "q"];

/// Whether the code reads or sets a member of this name.
fn uses(code: &Code, field: &str) -> bool {
    code.find(".|-> _")
        .any(|at| code.word(at + 1).eq_ignore_ascii_case(field) && code.word(at + 2) != "(")
}

/// What `Node` means in this file. Its code tells, or else the site's comment that defines it.
fn shape_of_node(code: &Code) -> Option<Shape> {
    let lower = code.text.to_lowercase();
    let is_written = |field: &str| identifiers(&lower).any(|word| word == field);
    let shape = |has: &dyn Fn(&str) -> bool| match () {
        () if has("neighbors") => Some(Shape::Graph),
        () if has("random") => Some(Shape::Random),
        () if has("children") => Some(Shape::Nary),
        () => (has("next") && (has("left") || has("right"))).then_some(Shape::Next),
    };
    let has_other_links = ["child", "parent", "isLeaf"].iter().any(|field| uses(code, field));
    shape(&|field| uses(code, field)).or_else(|| shape(&is_written).filter(|_| !has_other_links))
}

fn unknown_node() -> Unbuilt {
    Unbuilt::unsupported("its `Node` is of a kind that thumbwar cannot build or read")
}

/// The shape of the nodes that a type names, if it names any.
fn shape_in(ty: &str, code: &Code) -> Result<Option<Shape>, Unbuilt> {
    let shape = identifiers(ty).find_map(|word| match word {
        "ListNode" => Some(Ok(Shape::List)),
        "TreeNode" => Some(Ok(Shape::Tree)),
        "Node" | "_Node" => Some(shape_of_node(code).ok_or_else(unknown_node)),
        _ => {
            let alias = code.find("type|using _ =").find(|&at| code.word(at + 1) == word)?;
            let line = code.text[code.tokens[alias].start..].lines().next()?;
            [Shape::List, Shape::Tree].into_iter().find(|it| line.contains(it.class())).map(Ok)
        }
    });
    shape.transpose()
}

/// The shapes of the nodes that the code names and leaves to the site.
pub fn mentioned(code: &Code, supplies: &Supplies) -> Result<Vec<Shape>, Unbuilt> {
    let names = CLASSES.into_iter();
    // A field of the user's own may be called `Node`.
    let is_field = |name: &str| name == "Node" && code.has(". Node");
    let left = names.filter(|name| supplies.is_left_to_site(code, name) && !is_field(name));
    left.filter_map(|name| shape_in(name, code).transpose()).collect()
}

pub fn result(function: &Function) -> Result<Option<Shape>, Unbuilt> {
    Ok(shape_in(&function.result, function.code)?.filter(|_| !function.returns_list()))
}

/// `outline` is that of the function's own cases, if it has some.
pub fn parameters(
    function: &Function,
    outline: Option<&Outline>,
) -> Result<Vec<Option<NodeParameter>>, Unbuilt> {
    let code = function.code;
    let node = |(index, parameter): (usize, &Parameter)| {
        if parameter.is_untyped() {
            return Ok(by_use(function, index, outline));
        }
        if let Some(name) = identifiers(&parameter.ty).find(|it| is_record(it, function, outline)) {
            return Err(Unbuilt::unsupported(format!(
                "thumbwar cannot build the `{name}` that it takes"
            )));
        }
        let shape = shape_in(&parameter.ty, code)?;
        Ok(shape.map(|shape| NodeParameter { shape, is_many: is_list(&parameter.ty) }))
    };
    function.parameters.iter().enumerate().map(node).collect()
}

/// Whether a word in a parameter's type names a class that is no node, such as `Interval`.
fn is_record(name: &str, function: &Function, outline: Option<&Outline>) -> bool {
    let Function { code, supplies, .. } = function;
    let is_generic = name.len() == 1 || name.ends_with("Array");
    if !name.starts_with(char::is_uppercase)
        || is_generic
        || CLASSES.contains(&name)
        || STANDARD.split(' ').any(|it| it == name)
    {
        return false;
    }
    if !supplies.is_unknown(code, name) {
        // In C, a method's first parameter is of its class.
        let defines = [format!("class|struct|interface {name}"), format!("type {name} struct")];
        return outline.is_some() && defines.iter().any(|pattern| code.has(pattern));
    }
    let is_described = |keyword| code.text.contains(&format!("{keyword} {name}"));
    supplies.is_dynamic || ["class", "interface", "struct", "type", "enum"].iter().any(is_described)
}

/// For a parameter with no type, in a file that follows links.
fn by_use(function: &Function, index: usize, outline: Option<&Outline>) -> Option<NodeParameter> {
    let (code, own) = (function.code, function.parameters[index].name);
    // Where two lists meet, the case starts with the value that they share.
    let is_meeting =
        outline.is_some_and(|it| (function.parameters.len(), it.inputs.len()) == (2, 5));
    let line = index + usize::from(is_meeting);
    let on_page = outline.and_then(|it| it.parameters.get(line));
    let stems = [Some(own), on_page.map(String::as_str)]
        .into_iter()
        .flatten()
        .map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase()));
    let is_named = |names: &[&str]| stems.clone().any(|stem| names.contains(&stem));
    let depth = outline.and_then(|it| it.inputs.get(line)).map(|ty| ty.depth());
    let follows = |fields: &str| {
        let pattern = format!("{own} . {fields}");
        let with_doubt = format!("{own} ? . {fields}");
        function.body.clone().any(|at| code.matches(at, &pattern) || code.matches(at, &with_doubt))
    };
    let is_tree = uses(code, "left") || uses(code, "right");
    let is_used = follows("val|next|left|right|random|neighbors|children");
    let has_links =
        is_tree || ["next", "val", "neighbors", "children"].iter().any(|field| uses(code, field));
    // A number can stand for a node only after a tree has been given.
    let may_be_one = depth != Some(0) || index > 0 && is_named(&["p", "q"]);
    let is_usual = is_named(&["head", "root"]) && (depth.is_some() || has_links)
        || has_links && depth.is_some() && (is_named(&LIST_NAMES) || is_named(&TREE_NAMES));
    if !(is_used && (depth != Some(0) || index > 0) || is_usual && may_be_one) {
        return None;
    }
    let shape = match shape_of_node(code) {
        Some(shape @ (Shape::Graph | Shape::Random))
            if depth == Some(2) && !is_named(&["lists"]) =>
        {
            shape
        }
        Some(Shape::Nary) if uses(code, "children") && !is_tree => Shape::Nary,
        _ if is_named(&LIST_NAMES) => Shape::List,
        Some(Shape::Next) if function.parameters.len() == 1 && uses(code, "next") => Shape::Next,
        _ if is_tree || is_named(&["root"]) => Shape::Tree,
        _ => Shape::List,
    };
    let has_rows = depth > Some(1) && !matches!(shape, Shape::Graph | Shape::Random);
    Some(NodeParameter { shape, is_many: has_rows || is_named(&["lists", "trees"]) })
}
