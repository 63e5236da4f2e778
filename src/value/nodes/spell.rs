//! Nodes that came back from a solution, as the list that an answer file holds. Nodes that no such
//! list can spell become a description, which matches nothing.

use super::heap::{Link, below};
use super::{Shape, Table};
use crate::model::Diagnostic;
use crate::value::Value;
use crate::value::declaration::has_directed_cycle;
use std::collections::VecDeque;

/// A tree whose nodes share subtrees can stand for far more nodes than it has.
const MOST_ITEMS: usize = 4_000_000;

/// The error describes nodes that no list can spell.
type Spelled<T = Vec<Value>> = Result<T, Diagnostic>;

impl Table {
    pub(super) fn spelled(&self) -> Value {
        let spelled = match self.shape {
            Shape::List => self.chain(0, 0).map(|chain| self.values(&chain)),
            Shape::Tree | Shape::Nary => self.level_order(),
            Shape::Graph => self.neighbours(),
            Shape::Random => self.pairs(),
            Shape::Next => self.levels(),
        };
        spelled.map_or_else(|instead| Value::Other(instead.cause), Value::List)
    }

    fn values(&self, indices: &[usize]) -> Vec<Value> {
        indices.iter().map(|&index| self.nodes[index].value.clone()).collect()
    }

    /// The nodes from `start` on, along each one's link at `field`.
    fn chain(&self, start: usize, field: usize) -> Spelled<Vec<usize>> {
        let (mut chain, mut next) = (Vec::new(), Some(start));
        let mut seen = std::collections::HashSet::new();
        while let Some(index) = next {
            if !seen.insert(index) {
                let values = Value::List(self.values(&chain)).brief();
                return Err(format!("a list with a cycle, after {values}").into());
            }
            chain.push(index);
            next = self.nodes[index].links[field];
        }
        Ok(chain)
    }

    pub(super) fn children(&self, index: usize) -> &[Link] {
        let links = &self.nodes[index].links;
        if self.shape == Shape::Nary { links } else { &links[..2] }
    }

    fn refuse_cycles(&self) -> Spelled<()> {
        let from = |parent| self.children(parent).iter().flatten().map(move |&to| (parent, to));
        let edges: Vec<_> = (0..self.nodes.len()).flat_map(from).collect();
        match has_directed_cycle(&edges, self.nodes.len()) {
            true => Err("a tree with a cycle".into()),
            false => Ok(()),
        }
    }

    fn level_order(&self) -> Spelled {
        self.refuse_cycles()?;
        let (mut items, mut queue) = (self.values(&[0]), VecDeque::from([0]));
        while let Some(parent) = queue.pop_front() {
            items.extend((self.shape == Shape::Nary).then_some(Value::Null));
            for &child in self.children(parent) {
                if child.is_none() && self.shape == Shape::Nary {
                    return Err("a tree with null among a node's children".into());
                }
                items.push(child.map_or(Value::Null, |child| self.nodes[child].value.clone()));
                queue.extend(child);
            }
            if items.len() > MOST_ITEMS {
                return Err("a tree of millions of nodes".into());
            }
        }
        while items.pop_if(|last| *last == Value::Null).is_some() {}
        Ok(items)
    }

    fn levels(&self) -> Spelled {
        self.refuse_cycles()?;
        let (mut items, mut level) = (Vec::new(), vec![0]);
        while let Some(&first) = level.first() {
            items.extend(self.values(&self.chain(first, 2)?));
            items.push(Value::Str("#".into()));
            level = level.iter().flat_map(|&it| self.children(it)).flatten().copied().collect();
            if items.len() + level.len() > MOST_ITEMS {
                return Err("a tree of millions of nodes".into());
            }
        }
        Ok(items)
    }

    fn neighbours(&self) -> Spelled {
        let mut rows = vec![None; self.nodes.len() + 1];
        for node in &self.nodes {
            let links: Option<Vec<usize>> = node.links.iter().copied().collect();
            let links = links.ok_or("a graph with null among a node's neighbours")?;
            let (count, label) = (self.nodes.len(), &node.value);
            let stray =
                || format!("a graph that has a node {}, but only {count} in all", label.brief());
            let number = below(&node.value, rows.len()).filter(|&it| it > 0).ok_or_else(stray)?;
            if rows[number].replace(Value::List(self.values(&links))).is_some() {
                return Err(format!("a graph with two nodes numbered {number}").into());
            }
        }
        Ok(rows.into_iter().flatten().collect())
    }

    fn pairs(&self) -> Spelled {
        let chain = self.chain(0, 0)?;
        let mut positions = vec![None; self.nodes.len()];
        (0..).zip(&chain).for_each(|(position, &index)| positions[index] = Some(position));
        let pair = |&index: &usize| {
            let node = &self.nodes[index];
            let target = match node.links[1].map(|target| positions[target]) {
                None => Value::Null,
                Some(Some(position)) => Value::Int(position),
                Some(None) => return Err("a list whose random pointer leads out of it".into()),
            };
            Ok(Value::List(vec![node.value.clone(), target]))
        };
        chain.iter().map(pair).collect()
    }
}
