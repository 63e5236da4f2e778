//! Binary trees: random, balanced, and leaning to one side or zigzagging all the way down.

use super::{InputTask, Made, Maker};
use crate::value::Value;
use crate::value::declaration::{BinaryTree, Env, TreeKind};

impl Maker<'_> {
    pub fn binary_tree(&mut self, task: &mut InputTask, kind: TreeKind, length: i128) -> Made {
        let is_possible = |nodes: i128| match kind {
            TreeKind::Perfect => (nodes + 1).count_ones() == 1,
            TreeKind::Full => nodes == 0 || nodes % 2 == 1,
            _ => true,
        };
        self.take_room(task, length)?;
        let fewest = task.input.len_at(0, Env::default()).map_or(1, |(min, _)| min.max(0));
        let mut near = (fewest..=length).rev().chain(length..);
        let nodes = near.find(|&nodes| is_possible(nodes)).unwrap_or(length);
        let mut codes = self.codes(task, 0, nodes)?;
        if kind == TreeKind::Search {
            codes.sort_unstable();
        }
        let children = self.branches(kind, codes.len());
        let mut tree = BinaryTree { values: vec![Value::Null; codes.len()], children };
        // Sorted values then make a search tree, and mirrored ones on a balanced tree a symmetric one.
        for (node, code) in tree.in_order().into_iter().zip(codes) {
            tree.values[node] = task.domain.value(code);
        }
        Ok(Value::List(tree.level_order((!tree.values.is_empty()).then_some(0))))
    }

    fn branches(&mut self, kind: TreeKind, nodes: usize) -> Vec<[Option<usize>; 2]> {
        if let TreeKind::Complete | TreeKind::Perfect = kind {
            let child = |node| (node < nodes).then_some(node);
            return (0..nodes).map(|node| [child(2 * node + 1), child(2 * node + 2)]).collect();
        }
        let style = self.chooser.style(8);
        // The number of nodes under each node that has been made, with itself.
        let (mut sizes, mut children) = (Vec::from_iter((nodes > 0).then_some(nodes)), Vec::new());
        while let Some(&size) = sizes.get(children.len()) {
            let below = size - 1;
            let mut left = match style {
                1 => below,
                2 => 0,
                3 => below * self.pick(2),
                4 | 5 => (below + self.pick(2)) / 2,
                _ => self.pick(size),
            };
            if kind == TreeKind::Full && below > 0 {
                left = (left | 1).min(below - 1);
            }
            children.push([left, below - left].map(|size| {
                sizes.extend((size > 0).then_some(size));
                (size > 0).then(|| sizes.len() - 1)
            }));
        }
        children
    }
}
