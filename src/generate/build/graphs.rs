//! Graphs and trees: paths, stars, bushy and random ones, sparse and dense.

use super::lists::Urn;
use super::{ITEM_RETRIES, InputTask, Made, Maker, RETRIES_PER_ITEM};
use crate::value::Value;
use crate::value::declaration::{Edge, Env, Graph, GraphForm};
use std::collections::HashSet;

/// With more nodes than this, most are never touched, and labels are not shuffled.
const SHUFFLED_NODES: i128 = 2_000_000;
/// The most edges that a matrix or neighbour lists get where any number would do.
const MANY_EDGES: i128 = 50_000;

impl Maker<'_> {
    /// `length` is the number of edges or, in the other forms, of nodes.
    pub fn graph(&mut self, task: &mut InputTask, graph: &Graph, length: i128) -> Made {
        let (first, nodes) =
            graph.labels(Env::default()).ok_or_else(|| task.fault("has no nodes"))?;
        self.take_room(task, length)?;
        let label = |node: i128| Value::Int(first + node);
        if let (GraphForm::Edges, Some(record)) = (graph.form, &task.input.record) {
            let mut rows = Vec::new();
            self.edges(task, graph, nodes, length, |maker, task, (a, b)| {
                task.place = Some(rows.len());
                rows.push(maker.record(task, record, &[label(a), label(b)])?);
                Ok(())
            })?;
            if self.chooser.style(4) < 3 && !task.follows_place {
                self.shuffle(&mut rows);
            }
            return Ok(Value::List(rows));
        }
        if nodes != length {
            return Err(task.fault(format!("has length {length}, but {nodes} nodes")));
        }
        let is_matrix = graph.form == GraphForm::Matrix;
        self.take_room(task, if is_matrix { nodes * nodes } else { 0 })?;
        let zero = task.domain.code(&Value::Int(0)).filter(|&code| task.domain.holds(code));
        let (fewest, most) = graph.edge_counts(nodes);
        let reach = [MANY_EDGES, 2 * nodes, nodes][self.chooser.style(3)];
        let count =
            fewest + self.chooser.pick((most - fewest).min(reach).min(nodes * nodes).max(0) + 1);
        let mut edges = Vec::new();
        if is_matrix && zero.is_none() {
            let pairs = (0..nodes).flat_map(|a| (0..nodes).map(move |b| (a, b)));
            edges.extend(pairs.filter(|(a, b)| a < b || (a > b && graph.is_directed)));
        } else {
            self.edges(task, graph, nodes, count, |_, _, edge| {
                edges.push(edge);
                Ok(())
            })?;
        }
        let size = nodes as usize;
        let mut rows = vec![if is_matrix { vec![Value::Int(0); size] } else { Vec::new() }; size];
        let mut parents = vec![label(-1); size];
        for (a, b) in edges {
            let weight = if is_matrix { self.weight(task, zero)? } else { Value::Null };
            let both = [(a, b), (b, a)];
            for &(from, to) in &both[..if graph.is_directed || a == b { 1 } else { 2 }] {
                match graph.form {
                    GraphForm::Matrix => rows[from as usize][to as usize] = weight.clone(),
                    GraphForm::Parents => parents[to as usize] = label(from),
                    _ => rows[from as usize].push(label(to)),
                }
            }
        }
        for (at, row) in rows.iter_mut().enumerate().filter(|_| is_matrix) {
            row[at] = Value::Int(graph.diagonal);
        }
        Ok(Value::List(match graph.form {
            GraphForm::Parents => parents,
            _ => rows.into_iter().map(Value::List).collect(),
        }))
    }

    /// Any value but zero, which means no edge.
    fn weight(&mut self, task: &mut InputTask, zero: Option<i128>) -> Made {
        let mut code = self.code(task)?;
        if Some(code) == zero {
            code = task.domain.clamp(if code < task.domain.max { code + 1 } else { code - 1 });
        }
        Ok(task.domain.value(code))
    }

    /// Offers edges to `keep` until it has taken `count` of them.
    fn edges(
        &mut self,
        task: &mut InputTask,
        graph: &Graph,
        nodes: i128,
        count: i128,
        mut keep: impl FnMut(&mut Self, &mut InputTask, Edge) -> Made<()>,
    ) -> Made<()> {
        let (fewest, most) = graph.edge_counts(nodes);
        if !(fewest..=most).contains(&count) {
            return Err(task.fault(format!("cannot have {count} edges on {nodes} nodes")));
        }
        // Nodes are ranked. A parent ranks before its child, and so does the start of an edge where
        // there may be no cycle. The labels hide that.
        let mut labels: Vec<i128> = (0..nodes.min(SHUFFLED_NODES).min(4 * count + 64)).collect();
        if self.chooser.style(3) < 2 && self.strain == 0 {
            let keeps_root =
                graph.is_directed && graph.is_connected && (graph.is_tree || !graph.is_acyclic);
            let from = usize::from(keeps_root).min(labels.len());
            self.shuffle(&mut labels[from..]);
        }
        let label = |rank: i128| labels.get(rank as usize).copied().unwrap_or(rank);
        let mut seen = HashSet::new();
        let mut offer = |maker: &mut Self, task: &mut InputTask, (a, b): Edge| {
            let key = graph.key((a, b));
            if graph.is_simple && (a == b || seen.contains(&key)) {
                return Err(task.fault("runs out of different edges"));
            }
            let (a, b) = if graph.is_directed || maker.pick(2) == 0 { (a, b) } else { (b, a) };
            keep(maker, task, (label(a), label(b))).or_else(|why| match graph.is_directed {
                true => Err(why),
                false => keep(maker, task, (label(b), label(a))),
            })?;
            seen.insert(key);
            maker.retries += RETRIES_PER_ITEM;
            Ok(())
        };

        let is_forest = graph.is_acyclic && !graph.is_directed;
        let spans =
            graph.is_connected || is_forest || (count >= nodes - 1 && self.chooser.style(3) == 2);
        let spanning = if spans { count.min(nodes - 1).max(0) } else { 0 };
        let (style, mut children) = (self.chooser.style(7), Urn::of(1, nodes - 1));
        for next in 1..=spanning {
            let child = if spanning < nodes - 1 {
                children.draw(self.chooser).unwrap_or(next)
            } else {
                next
            };
            self.retry(ITEM_RETRIES, |maker| {
                let parent = match style {
                    _ if maker.strain > 0 => maker.chooser.pick(child),
                    1 => child - 1,
                    2 => 0,
                    3 => (child - 1) / 2,
                    4 => child - 1 - maker.chooser.pick(child.min(3)),
                    _ => maker.chooser.pick(child),
                };
                offer(maker, task, (parent, child))
            })?;
        }

        // Chance would take too long to find the last free pairs of a dense graph.
        let mut pairs = (graph.is_simple && 3 * count > most).then(|| Urn::of(0, nodes * nodes));
        let is_ranked = graph.is_acyclic || !graph.is_directed;
        for _ in spanning..count {
            if let Some(pairs) = &mut pairs {
                let mut last = Err(task.fault("runs out of different edges"));
                while last.is_err()
                    && let Some(pair) = pairs.draw(self.chooser)
                {
                    let (a, b) = (pair / nodes, pair % nodes);
                    if a < b || !is_ranked {
                        last = offer(self, task, (a, b));
                    }
                }
                last?;
                continue;
            }
            self.retry(ITEM_RETRIES, |maker| {
                let (a, b) = (maker.chooser.pick(nodes), maker.chooser.pick(nodes));
                if graph.is_acyclic && a == b {
                    return Err(task.fault("runs out of different edges"));
                }
                offer(maker, task, if is_ranked { (a.min(b), a.max(b)) } else { (a, b) })
            })?;
        }
        Ok(())
    }
}
