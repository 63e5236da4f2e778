//! Drawing a tree.

use super::heap::Link;
use super::{Shape, Table};
use crate::model::drawing::{Drawing, Node, Title};
use crate::value::Value;
use std::ops::Range;

/// More than this many nodes cannot be taken in at a glance.
const MAX_NODES: usize = 63;

impl Table {
    /// `None` if `value` is not a tree with at least one node.
    pub fn tree(value: &Value, shape: Shape) -> Option<Self> {
        let is_tree = matches!(shape, Shape::Tree | Shape::Next | Shape::Nary);
        let has_root = value.as_list().first().is_some_and(|root| *root != Value::Null);
        (is_tree && has_root).then(|| Self::read(shape, value))?
    }

    /// Its first levels, with the nodes marked in which it differs from `other`.
    pub fn draw(&self, title: Title, other: Option<&Self>) -> Drawing {
        let mut nodes = Vec::new();
        self.place(0, 0, other.map(|other| (other, Some(0))), &mut nodes);
        Drawing { title, omitted: self.nodes.len() - nodes.len(), nodes }
    }

    /// Appends a subtree from left to right, and returns where its root is. `twin` is the other
    /// tree, with its node in the same place.
    fn place(
        &self,
        index: usize,
        depth: usize,
        twin: Option<(&Self, Link)>,
        nodes: &mut Vec<Node>,
    ) -> usize {
        let (value, children) = (&self.nodes[index].value, self.children(index));
        let place_children = |places: Range<usize>, nodes: &mut Vec<Node>| -> Vec<usize> {
            let child = |at: usize| {
                let child = children[at].filter(|&child| child < MAX_NODES)?;
                let twin = twin
                    .map(|(tree, node)| (tree, node.and_then(|it| *tree.children(it).get(at)?)));
                Some(self.place(child, depth + 1, twin, nodes))
            };
            places.filter_map(child).collect()
        };
        let left = place_children(0..children.len() / 2, nodes);
        let own = nodes.len();
        let differs =
            twin.is_some_and(|(tree, node)| node.is_none_or(|it| tree.nodes[it].value != *value));
        let label = crate::text::cut(&value.brief(), 12);
        nodes.push(Node { label, depth, parent: None, differs });
        let right = place_children(children.len() / 2..children.len(), nodes);
        left.into_iter().chain(right).for_each(|child| nodes[child].parent = Some(own));
        own
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::literal::parse;

    /// Each node from left to right, as `label<parent`, with a star if it differs.
    fn drawn(tree: &str, shape: Shape, other: &str) -> Option<String> {
        let (tree, other) = (parse(tree).unwrap(), parse(other).unwrap());
        let nodes =
            Table::tree(&tree, shape)?.draw(Title::Got, Table::tree(&other, shape).as_ref()).nodes;
        let spell = |node: &Node| {
            let parent = node.parent.map_or("", |parent| &nodes[parent].label);
            format!("{}{}<{parent}", node.label, if node.differs { "*" } else { "" })
        };
        Some(nodes.iter().map(spell).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn nodes_stand_in_order_under_their_parents() {
        assert_eq!(drawn("[1,null,2,3]", Shape::Tree, "[]").unwrap(), "1< 3<2 2<1");
        assert_eq!(drawn("[1,2,3,4]", Shape::Tree, "[1,2,5,null,4]").unwrap(), "4*<2 2<1 1< 3*<1");
        assert_eq!(
            drawn("[1,null,2,3,4,null,null,5]", Shape::Nary, "[]").unwrap(),
            "2<1 1< 3<1 5<3 4<1"
        );
        for no_tree in ["[]", "[null,1]", "[1,null,null,2]", "3"] {
            assert_eq!(drawn(no_tree, Shape::Tree, "[]"), None);
        }
    }

    #[test]
    fn a_large_tree_is_drawn_in_part() {
        let chain = (0..100_000).flat_map(|number| [Value::Int(number), Value::Null]);
        let drawing =
            Table::tree(&Value::List(chain.collect()), Shape::Tree).unwrap().draw(Title::Got, None);
        assert_eq!((drawing.nodes.len(), drawing.omitted), (MAX_NODES, 100_000 - MAX_NODES));
    }
}
