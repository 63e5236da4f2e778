//! Graphs and trees, in the forms that problems give them in.

use super::{Env, Input, Span};
use crate::model::Diagnostic;
use crate::value::Value;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Graph {
    pub form: GraphForm,
    /// The first and the last label.
    pub nodes: Span,
    /// No loop, and no edge twice.
    pub is_simple: bool,
    /// Whatever the direction of its edges.
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    /// If it is directed, its edges lead away from the first node.
    pub is_tree: bool,
    /// What a matrix holds from a node to itself.
    pub diagonal: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GraphForm {
    /// Rows that start with the two ends.
    Edges,
    /// Zero where there is no edge.
    Matrix,
    /// The neighbours of each node.
    Lists,
    /// The parent of each node. The first is the root, and holds the label before the first.
    Parents,
}

/// Its ends, counted from 0.
pub type Edge = (i128, i128);

impl Graph {
    /// The first label and the number of nodes, as far as `env` tells.
    pub fn labels(&self, env: Env) -> Option<(i128, i128)> {
        let fit = |label: i128| label.clamp(i64::MIN.into(), i64::MAX.into());
        let (first, last) = (fit(self.nodes.min.whole(env)?), fit(self.nodes.max.whole(env)?));
        Some((first, (last - first + 1).max(0)))
    }

    /// The fewest and the most edges that it can have on this many nodes.
    pub fn edge_counts(&self, nodes: i128) -> (i128, i128) {
        let (spanning, pairs) = ((nodes - 1).max(0), nodes.saturating_mul(nodes - 1));
        let most = match (self.is_directed, self.is_acyclic) {
            _ if self.is_tree => spanning,
            (false, true) => spanning,
            _ if !self.is_simple && nodes > i128::from(self.is_acyclic) => i128::MAX,
            (true, false) => pairs,
            _ => pairs / 2,
        };
        (if self.is_connected { spanning } else { 0 }, most)
    }

    /// The same for all edges that are one in this graph.
    pub fn key(&self, (a, b): Edge) -> Edge {
        if self.is_directed { (a, b) } else { (a.min(b), a.max(b)) }
    }

    /// `input` holds this graph, and is bound.
    pub(super) fn check(&self, input: &Input, value: &Value) -> Result<(), Diagnostic> {
        let Some((first, nodes)) = self.labels(Env::default()) else { return Ok(()) };
        let rows = value.as_list();
        if self.form != GraphForm::Edges && rows.len() as i128 != nodes {
            return Err(format!("has length {}, but {nodes} nodes", rows.len()).into());
        }
        let node = |label: &Value| {
            let node = label.as_int().and_then(|label| label.checked_sub(first));
            node.filter(|node| (0..nodes).contains(node)).ok_or_else(|| {
                Diagnostic::from(format!("holds {label}, which is not one of its nodes"))
            })
        };
        let mut edges: Vec<Edge> = Vec::new();
        for (at, row) in (0..).zip(rows) {
            match (self.form, row.as_list()) {
                (GraphForm::Edges, [a, b, ..]) => edges.push((node(a)?, node(b)?)),
                (GraphForm::Lists, neighbours) => {
                    neighbours.iter().try_for_each(|to| node(to).map(|to| edges.push((at, to))))?;
                }
                (GraphForm::Parents, _) if at > 0 => edges.push((node(row)?, at)),
                (GraphForm::Parents, _) if row.as_int() != Some(first - 1) => {
                    return Err(format!("must start with {}, for the root", first - 1).into());
                }
                (GraphForm::Matrix, _) => {
                    self.read_matrix_row(input, rows, at as usize, &mut edges)?
                }
                _ => {}
            }
        }
        if self.form == GraphForm::Lists && !self.is_directed {
            let all: HashSet<Edge> = edges.iter().copied().collect();
            if let Some((a, b)) = edges.iter().find(|&&(a, b)| !all.contains(&(b, a))) {
                return Err(format!("joins {} to {}, but not back", a + first, b + first).into());
            }
            edges.retain(|(a, b)| a <= b);
        }
        self.check_edges(&edges, first, nodes)
    }

    fn read_matrix_row(
        &self,
        input: &Input,
        rows: &[Value],
        at: usize,
        edges: &mut Vec<Edge>,
    ) -> Result<(), Diagnostic> {
        if rows[at].length() != Some(rows.len()) {
            return Err("is not square".into());
        }
        for (to, cell) in rows[at].as_list().iter().enumerate() {
            if to == at && cell.as_int() != Some(self.diagonal) {
                return Err(format!("holds {cell} on its diagonal, not {}", self.diagonal).into());
            } else if to == at {
                continue;
            }
            input.check_leaf(cell, Some(at))?;
            if !self.is_directed && rows[to].as_list().get(at) != Some(cell) {
                return Err("is not symmetric, but its graph is not \"directed\"".into());
            }
            // A matrix cannot help being simple, so only these two need its edges.
            let is_needed = self.is_connected || self.is_acyclic;
            if is_needed && cell.as_int() != Some(0) && (self.is_directed || at < to) {
                edges.push((at as i128, to as i128));
            }
        }
        Ok(())
    }

    fn check_edges(&self, edges: &[Edge], first: i128, nodes: i128) -> Result<(), Diagnostic> {
        let mut seen = HashSet::new();
        for &(a, b) in edges.iter().filter(|_| self.is_simple) {
            if a == b || !seen.insert(self.key((a, b))) {
                let (a, b, how) = (a + first, b + first, if a == b { "" } else { " twice" });
                return Err(format!("joins {a} to {b}{how}, but its graph is simple").into());
            }
        }
        if !self.is_connected && !self.is_acyclic {
            return Ok(());
        }
        // There may be far more nodes than edges, so only those that appear are numbered.
        let mut numbers = HashMap::from([(0, 0)]);
        let mut number = |node: i128| {
            let next = numbers.len();
            *numbers.entry(node).or_insert(next)
        };
        let edges: Vec<(usize, usize)> =
            edges.iter().map(|&(a, b)| (number(a), number(b))).collect();
        let joins = joining_edges(&edges, numbers.len());
        if self.is_connected && (joins as i128) < nodes - 1 {
            return Err("is not connected".into());
        }
        let has_cycle = match self.is_directed && !self.is_tree {
            true => has_directed_cycle(&edges, numbers.len()),
            false => joins < edges.len(),
        };
        if self.is_acyclic && has_cycle {
            return Err("has a cycle".into());
        }
        let mut children = HashSet::from([0]);
        match self.is_tree && self.is_directed && !edges.iter().all(|edge| children.insert(edge.1))
        {
            true => Err(format!("has an edge that does not lead away from {first}").into()),
            false => Ok(()),
        }
    }
}

/// How many edges join two parts that were apart until then.
fn joining_edges(edges: &[(usize, usize)], nodes: usize) -> usize {
    let mut leaders: Vec<usize> = (0..nodes).collect();
    let mut joins = 0;
    for &(a, b) in edges {
        let [a, b] = [a, b].map(|mut node| {
            while leaders[node] != node {
                leaders[node] = leaders[leaders[node]];
                node = leaders[node];
            }
            node
        });
        leaders[a] = b;
        joins += usize::from(a != b);
    }
    joins
}

/// Takes away nodes that nothing leads to, until none is left or only cycles are.
pub fn has_directed_cycle(edges: &[(usize, usize)], nodes: usize) -> bool {
    let (mut next, mut waiting) = (vec![Vec::new(); nodes], vec![0; nodes]);
    for &(a, b) in edges {
        next[a].push(b);
        waiting[b] += 1;
    }
    let mut ready: Vec<usize> = (0..nodes).filter(|&node| waiting[node] == 0).collect();
    while let Some(node) = ready.pop() {
        for &to in &next[node] {
            waiting[to] -= 1;
            ready.extend((waiting[to] == 0).then_some(to));
        }
    }
    waiting.iter().any(|&count| count > 0)
}
