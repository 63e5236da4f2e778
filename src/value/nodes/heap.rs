//! Making nodes from the lists of a case, and the tables in which they travel.

use super::Shape;
use crate::model::Diagnostic;
use crate::value::Value;
use crate::value::declaration::BinaryTree;

/// The index of a node.
pub type Link = Option<usize>;

#[derive(Clone, Debug)]
pub struct LinkedNode {
    /// Its index in the heap, if the judge made it.
    pub origin: Link,
    pub value: Value,
    pub links: Vec<Link>,
}

impl LinkedNode {
    /// The links that its shape has beyond `links` are null.
    pub fn new(shape: Shape, value: Value, mut links: Vec<Link>) -> Self {
        links.resize(links.len().max(shape.width()), None);
        Self { origin: None, value, links }
    }
}

/// A node and all that it leads to. It is the first of them.
#[derive(Clone, Debug)]
pub struct Table {
    pub shape: Shape,
    pub(super) nodes: Vec<LinkedNode>,
}

/// Every node that the judge gives to a solution in one case.
#[derive(Default)]
pub struct Heap {
    pub nodes: Vec<LinkedNode>,
}

impl Heap {
    /// Adds the nodes that `value` spells, and returns the first.
    pub fn build(&mut self, shape: Shape, value: &Value) -> Result<Link, Diagnostic> {
        let has_integers = |it: &Table| it.nodes.iter().all(|node| node.value.as_int().is_some());
        let wanted = match shape {
            Shape::List => "a linked list of integers",
            Shape::Tree | Shape::Next | Shape::Nary => "a tree of integers in level order",
            Shape::Graph => "a list of each node's neighbours, numbered from 1",
            Shape::Random => "a list of pairs of a value and an index or null",
        };
        let table = Table::read(shape, value).filter(has_integers);
        let table = table.ok_or_else(|| format!("{} is not {wanted}", value.brief()))?;
        let first = self.nodes.len();
        for mut node in table.nodes {
            node.links.iter_mut().flatten().for_each(|link| *link += first);
            self.add(node);
        }
        Ok((first < self.nodes.len()).then_some(first))
    }

    pub fn add(&mut self, node: LinkedNode) -> usize {
        self.nodes.push(LinkedNode { origin: Some(self.nodes.len()), ..node });
        self.nodes.len() - 1
    }

    pub fn table(&self, shape: Shape, root: usize) -> Table {
        let mut rows = std::collections::HashMap::from([(root, 0)]);
        let (mut nodes, mut done) = (vec![self.nodes[root].clone()], 0);
        while done < nodes.len() {
            let mut links = std::mem::take(&mut nodes[done].links);
            for link in links.iter_mut().flatten() {
                let index = *link;
                *link = *rows.entry(index).or_insert_with(|| {
                    nodes.push(self.nodes[index].clone());
                    nodes.len() - 1
                });
            }
            nodes[done].links = links;
            done += 1;
        }
        Table { shape, nodes }
    }
}

/// `value` as an index, if it is one from 0 and below `end`.
pub fn below(value: &Value, end: usize) -> Option<usize> {
    let Value::Int(number) = *value else { return None };
    usize::try_from(number).ok().filter(|&index| index < end)
}

/// In level order, with a null after each group of children.
fn nary_tree(items: &[Value]) -> Option<Vec<LinkedNode>> {
    let mut groups = items.split(|item| *item == Value::Null);
    let [root] = groups.next()? else { return None };
    let mut nodes = vec![LinkedNode::new(Shape::Nary, root.clone(), Vec::new())];
    for (parent, group) in groups.enumerate() {
        for item in group {
            let child = nodes.len();
            nodes.get_mut(parent)?.links.push(Some(child));
            nodes.push(LinkedNode::new(Shape::Nary, item.clone(), Vec::new()));
        }
    }
    Some(nodes)
}

impl Table {
    /// The nodes that a case or an answer spells, in the order of their values. There may be none.
    pub fn read(shape: Shape, value: &Value) -> Option<Self> {
        let (items, count) = (value.as_list(), value.as_list().len());
        let node = |(at, item): (usize, &Value)| {
            let next = (at + 1 < count).then_some(at + 1);
            let (value, links) = match (shape, item.as_list()) {
                (Shape::List, _) => (item.clone(), vec![next]),
                (Shape::Random, [value, Value::Null]) => (value.clone(), vec![next]),
                (Shape::Random, [value, to]) => {
                    (value.clone(), vec![next, Some(below(to, count)?)])
                }
                (Shape::Graph, neighbours) if item.is_list() => {
                    let link = |number| below(number, count + 1)?.checked_sub(1).map(Some);
                    (
                        Value::Int(at as i128 + 1),
                        neighbours.iter().map(link).collect::<Option<_>>()?,
                    )
                }
                _ => return None,
            };
            Some(LinkedNode::new(shape, value, links))
        };
        let nodes = match shape {
            _ if !matches!(value, Value::List(_) | Value::Null) => return None,
            _ if matches!(items, [] | [Value::Null]) => Vec::new(),
            Shape::Tree | Shape::Next => {
                let BinaryTree { values, children } = BinaryTree::read(items)?;
                let node =
                    |(value, links): (_, [Link; 2])| LinkedNode::new(shape, value, links.into());
                values.into_iter().zip(children).map(node).collect()
            }
            Shape::Nary => nary_tree(items)?,
            _ => items.iter().enumerate().map(node).collect::<Option<_>>()?,
        };
        Some(Self { shape, nodes })
    }

    /// Its rows, as the wire has them.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Value> {
        let number = |link: &Link| Value::Int(link.map_or(0, |index| index as i128 + 1));
        self.nodes.iter().map(move |node| {
            let start = [number(&node.origin), node.value.clone()];
            Value::List(start.into_iter().chain(node.links.iter().map(number)).collect())
        })
    }

    /// `None` if the fields are those of no shape, or the rows do not fit them.
    pub fn from_wire(fields: &str, rows: Value) -> Option<Self> {
        let (shape, Value::List(rows)) = (Shape::with_fields(fields)?, rows) else { return None };
        let node = |row: &Value| {
            let Value::List(row) = row else { return None };
            let [origin, value, links @ ..] = &row[..] else { return None };
            let link = |number| Some(below(number, rows.len() + 1)?.checked_sub(1));
            (links.len() >= shape.width()).then_some(LinkedNode {
                origin: below(origin, usize::MAX)?.checked_sub(1),
                value: value.clone(),
                links: links.iter().map(link).collect::<Option<_>>()?,
            })
        };
        let nodes: Vec<LinkedNode> = rows.iter().map(node).collect::<Option<_>>()?;
        (!nodes.is_empty()).then_some(Self { shape, nodes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::literal;

    #[test]
    fn an_n_ary_tree_has_one_root_and_loses_no_value() {
        let size = |text| Some(Table::read(Shape::Nary, &literal::parse(text).ok()?)?.nodes.len());
        assert_eq!(["[1]", "[1,null,2,3]", "[1,2,null,3]"].map(size), [Some(1), Some(3), None]);
    }
}
