//! Lists, trees and graphs of nodes. A case spells them as plain lists, and a driver knows them only
//! as a table of values and links. Everything between the two is here.

mod arguments;
mod drawing;
mod heap;
mod spell;

pub use arguments::{AnswerForm, CallArgument, NodeBuilder, NodeParameter};
pub use heap::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Its values in order.
    List,
    /// Level order, with null for a missing child.
    Tree,
    /// Level order, with null after each group of children.
    Nary,
    /// The neighbours of each node, numbered from 1.
    Graph,
    /// A list of pairs: a value, and the index that the node's other pointer leads to.
    Random,
    /// A tree that is given as `Tree` is, and read level by level along its `next` pointers.
    Next,
}

impl Shape {
    const ALL: [Self; 6] =
        [Self::List, Self::Tree, Self::Nary, Self::Graph, Self::Random, Self::Next];

    /// What solutions call the type of its nodes.
    pub fn class(self) -> &'static str {
        match self {
            Self::List => "ListNode",
            Self::Tree => "TreeNode",
            _ => "Node",
        }
    }

    /// The fields that hold a node's links. `children` and `neighbors` hold any number.
    pub fn fields(self) -> &'static str {
        match self {
            Self::List => "next",
            Self::Tree => "left right",
            Self::Nary => "children",
            Self::Graph => "neighbors",
            Self::Random => "next random",
            Self::Next => "left right next",
        }
    }

    pub fn with_fields(fields: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.fields() == fields)
    }

    /// How many links every node has, where that is fixed.
    fn width(self) -> usize {
        match self {
            Self::Nary | Self::Graph => 0,
            Self::List => 1,
            Self::Tree | Self::Random => 2,
            Self::Next => 3,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::heap::Heap;
    use super::*;
    use crate::value::literal::parse;

    #[test]
    fn each_shape_reads_back_as_it_was_spelled() {
        for (shape, text) in [
            (Shape::List, "[1, 2, 2]"),
            (Shape::Tree, "[1, null, 2, 3]"),
            (Shape::Tree, "[5, 4, 8, 11, null, 13, 4, 7, 2, null, null, null, 1]"),
            (Shape::Nary, "[1, null, 3, 2, 4, null, null, 5, 6]"),
            (Shape::Graph, "[[2, 3], [1], [1]]"),
            (Shape::Graph, "[[]]"),
            (Shape::Random, "[[7, null], [13, 0], [11, 2]]"),
        ] {
            let mut heap = Heap::default();
            let root = heap.build(shape, &parse(text).unwrap()).unwrap().unwrap();
            assert_eq!(heap.table(shape, root).spelled().to_string(), text);
        }
    }

    #[test]
    fn a_value_that_is_not_of_the_shape_is_refused() {
        for (shape, text) in [
            (Shape::List, "[1, null]"),
            (Shape::Tree, "[1, null, null, 2]"),
            (Shape::Tree, "[\"a\"]"),
            (Shape::Graph, "[[2]]"),
            (Shape::Random, "[[1, 1]]"),
            (Shape::Nary, "[1, null, null, 2]"),
        ] {
            assert!(Heap::default().build(shape, &parse(text).unwrap()).is_err(), "{text}");
        }
    }

    #[test]
    fn a_cycle_is_described_and_a_shared_subtree_is_not_one() {
        let spelled = |fields, rows| {
            Table::from_wire(fields, parse(rows).unwrap()).unwrap().spelled().to_string()
        };
        assert_eq!(spelled("next", "[[0, 1, 2], [0, 2, 1]]"), "a list with a cycle, after [1, 2]");
        assert_eq!(spelled("left right", "[[0, 1, 2, 0], [0, 2, 0, 1]]"), "a tree with a cycle");
        assert_eq!(spelled("left right", "[[0, 1, 2, 2], [0, 2, 0, 0]]"), "[1, 2, 2]");
    }
}
