//! The generated code through which the C and C++ drivers make and read a source's nodes.

use crate::lang::code::Code;
use crate::value::Shape;

const LINKS: [&str; 6] = ["left", "right", "next", "random", "neighbors", "children"];

/// The code for each type of node that a LeetCode source defines.
pub fn descriptions(code: &Code, is_cpp: bool) -> String {
    let shape = |at: usize| match code.word(at + 1) {
        "ListNode" => Some(Shape::List),
        "TreeNode" => Some(Shape::Tree),
        _ => {
            let members = || code.level(at + 3..code.after(at + 2));
            let has = |name: &&str| members().any(|at| code.word(at) == *name);
            let fields: Vec<&str> = LINKS.into_iter().filter(has).collect();
            let shape = Shape::with_fields(&fields.join(" "));
            shape.filter(|it| it.class() == "Node" && has(&"val"))
        }
    };
    let heads =
        code.find("struct|class ListNode|TreeNode|Node {").filter(|&at| code.is_top_level(at));
    let described = |at| Some(description(code.word(at + 1), shape(at)?, is_cpp));
    heads.filter(|_| super::lengths::are_sized(code)).filter_map(described).collect()
}

/// Defines `tw_NAME`, the `struct tw_node` of the type `name`.
fn description(name: &str, shape: Shape, is_cpp: bool) -> String {
    let fields = shape.fields();
    let node = format!("((struct {name} *)tw_it)");
    let in_list = format!("&{node}->{fields}[tw_index]");
    let (allot, links, link) = match shape {
        Shape::Graph | Shape::Nary if is_cpp => (
            format!("{node}->{fields}.resize(tw_links);"),
            format!("{node}->{fields}.size()"),
            in_list,
        ),
        Shape::Graph | Shape::Nary => {
            let count = if shape == Shape::Graph { "numNeighbors" } else { "numChildren" };
            let room = "__builtin_calloc(tw_links + 1, sizeof(void *))";
            let allot = format!("{node}->{count} = tw_links; {node}->{fields} = {room};");
            (allot, format!("{node}->{count}"), in_list)
        }
        _ => {
            let choice = |(index, field)| format!("tw_index == {index} ? &{node}->{field} : ");
            let choices: String = fields.split(' ').enumerate().map(choice).collect();
            (String::new(), fields.split(' ').count().to_string(), choices + "0")
        }
    };
    let (new, overload) = match is_cpp {
        true => (
            format!("tw_new<struct {name}>(0)"),
            format!("static const tw_node *tw_node_of(struct {name} *) {{ return &tw_{name}; }}\n"),
        ),
        false => (format!("__builtin_calloc(1, sizeof(struct {name}))"), String::new()),
    };
    format!(
        "static void *tw_make_{name}(long long tw_value, unsigned long tw_links) {{\n\
         void *tw_it = {new}; {node}->val = tw_value; {allot} return tw_it; }}\n\
         static long long tw_value_{name}(void *tw_it) {{ return {node}->val; }}\n\
         static unsigned long tw_links_{name}(void *tw_it) {{ return {links}; }}\n\
         static void *tw_link_{name}(void *tw_it, unsigned long tw_index) {{ return {link}; }}\n\
         static const struct tw_node tw_{name} = \
         {{\"{fields}\", tw_make_{name}, tw_value_{name}, tw_links_{name}, tw_link_{name}}};\n{overload}"
    )
}
