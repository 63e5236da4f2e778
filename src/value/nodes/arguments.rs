//! From the values of a case to a call's nodes, and from the nodes that come back to its answer.

use super::heap::{Heap, Link, LinkedNode, below};
use super::{Shape, Table};
use crate::model::Diagnostic;
use crate::value::Value;

/// What a call is given for one parameter.
pub enum CallArgument {
    Plain(Value),
    Nodes(Table),
    Many(Vec<CallArgument>),
}

/// A parameter that takes a node, or a list of nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeParameter {
    pub shape: Shape,
    pub is_many: bool,
}

/// How the nodes that come back make the answer.
#[derive(Clone, Debug)]
pub enum AnswerForm {
    /// The site has no nodes, so none is an answer.
    Refused,
    /// The whole list or tree.
    Whole,
    /// The same, if it shares no node with this argument and left that as it was.
    Copy(Value),
    /// The node's value, as the case gave its nodes.
    ByValue,
    /// The node's index in the list that was given, or -1.
    ByIndex,
    /// The node's value, if it is this one, where two lists meet.
    Meeting(Link),
    /// The list, after these values that came before the node that was given.
    After(Vec<Value>),
}

/// Makes the nodes of one case.
pub struct NodeBuilder {
    heap: Heap,
    pub form: AnswerForm,
}

impl NodeBuilder {
    pub fn new(site_has_nodes: bool) -> Self {
        let form = if site_has_nodes { AnswerForm::Whole } else { AnswerForm::Refused };
        Self { heap: Heap::default(), form }
    }

    /// The arguments for `values`, which are one for each parameter.
    pub fn arguments(
        &mut self,
        parameters: &[Option<NodeParameter>],
        values: Vec<Value>,
    ) -> Result<Vec<CallArgument>, Diagnostic> {
        let argument = |(index, value): (usize, Value)| {
            let Some(&Some(NodeParameter { shape, is_many })) = parameters.get(index) else {
                return Ok(CallArgument::Plain(value));
            };
            match value {
                Value::List(items) if is_many => {
                    let each = items.iter().map(|item| self.node(shape, item));
                    each.collect::<Result<_, _>>().map(CallArgument::Many)
                }
                // It stands for none of the earlier arguments' nodes.
                Value::Null if !self.heap.nodes.is_empty() => {
                    self.form = AnswerForm::ByValue;
                    Ok(CallArgument::Plain(Value::Null))
                }
                _ => self.node(shape, &value),
            }
        };
        values.into_iter().enumerate().map(argument).collect()
    }

    /// A number stands for the node of an earlier argument that holds it.
    fn node(&mut self, shape: Shape, value: &Value) -> Result<CallArgument, Diagnostic> {
        let root = if value.as_int().is_some() && !self.heap.nodes.is_empty() {
            self.form = AnswerForm::ByValue;
            let found = self.heap.nodes.iter().position(|node| node.value == *value);
            found.or_else(|| Some(self.heap.add(LinkedNode::new(shape, value.clone(), Vec::new()))))
        } else {
            self.heap.build(shape, value)?
        };
        if matches!(shape, Shape::Graph | Shape::Random) {
            self.form = AnswerForm::Copy(value.clone());
        }
        Ok(self.argument(shape, root))
    }

    fn argument(&self, shape: Shape, root: Link) -> CallArgument {
        root.map_or(CallArgument::Plain(Value::Null), |it| {
            CallArgument::Nodes(self.heap.table(shape, it))
        })
    }

    /// The arguments of a function of linked lists whose case has further values, which say how the
    /// lists are joined. `None` if the case is not of that kind.
    pub fn joined_lists(
        &mut self,
        parameters: &[Option<NodeParameter>],
        values: &[Value],
        returns_nothing: bool,
    ) -> Result<Option<Vec<CallArgument>>, Diagnostic> {
        let list = Some(NodeParameter { shape: Shape::List, is_many: false });
        let roots = match (parameters.len(), values) {
            _ if parameters.iter().any(|it| *it != list) => return Ok(None),
            (1, [list, value @ Value::Int(_)]) if returns_nothing => {
                vec![self.node_inside(list, value)?]
            }
            (1, [list, position @ Value::Int(_)]) => vec![self.with_cycle(list, position)?],
            (2, [Value::Int(shared), first, second, skip_first, skip_second]) => {
                self.meeting(*shared != 0, [first, second], [skip_first, skip_second])?.into()
            }
            _ => return Ok(None),
        };
        Ok(Some(roots.into_iter().map(|root| self.argument(Shape::List, root)).collect()))
    }

    fn node_inside(&mut self, list: &Value, value: &Value) -> Result<Link, Diagnostic> {
        self.heap.build(Shape::List, list)?;
        let values = self.heap.nodes.iter().map(|node| node.value.clone());
        let before: Vec<Value> = values.take_while(|each| each != value).collect();
        let index = before.len();
        if index == self.heap.nodes.len() {
            return Err(format!("{} has no node {value}", list.brief()).into());
        }
        self.form = AnswerForm::After(before);
        Ok(Some(index))
    }

    /// The last node links to the one at `position`, unless that is -1.
    fn with_cycle(&mut self, list: &Value, position: &Value) -> Result<Link, Diagnostic> {
        let head = self.heap.build(Shape::List, list)?;
        let target = below(position, self.heap.nodes.len());
        if target.is_none() && *position != Value::Int(-1) {
            return Err(format!("{position} is neither -1 nor an index of {}", list.brief()).into());
        }
        self.heap.nodes.last_mut().into_iter().for_each(|last| last.links[0] = target);
        self.form = AnswerForm::ByIndex;
        Ok(head)
    }

    /// After its own first nodes, the second list goes on in the first.
    fn meeting(
        &mut self,
        do_meet: bool,
        lists: [&Value; 2],
        skips: [&Value; 2],
    ) -> Result<[Link; 2], Diagnostic> {
        let first = self.heap.build(Shape::List, lists[0])?;
        let middle = self.heap.nodes.len();
        let mut second = self.heap.build(Shape::List, lists[1])?;
        let mut shared = None;
        if do_meet {
            let ends = below(skips[0], middle).zip(below(skips[1], self.heap.nodes.len() - middle));
            let (index, own) = ends.ok_or("the two lists are shorter than their skipped parts")?;
            shared = Some(index);
            match own {
                0 => second = shared,
                _ => self.heap.nodes[middle + own - 1].links[0] = shared,
            }
        }
        self.form = AnswerForm::Meeting(shared);
        Ok([first, second])
    }
}

impl AnswerForm {
    /// What nodes that came back stand for.
    pub fn value(&self, table: &Table) -> Value {
        let first = &table.nodes[0];
        match (self, table.spelled()) {
            (Self::Refused, _) => Value::Other("a node".into()),
            (Self::ByValue, _) => first.value.clone(),
            (Self::Meeting(shared), _) if shared.is_some() && first.origin == *shared => {
                first.value.clone()
            }
            (Self::Meeting(_), _) => {
                Value::Other(format!("a node {} where the lists do not meet", first.value.brief()))
            }
            (Self::ByIndex, _) => first.origin.map_or_else(
                || Value::Other("a node that is not in the list".into()),
                |index| Value::Int(index as i128),
            ),
            (Self::Copy(_), _) if table.nodes.iter().any(|node| node.origin.is_some()) => {
                Value::Other("nodes of the input, not a copy".into())
            }
            (Self::Copy(given), copy) if table.shape == Shape::Graph => in_order_of(given, copy),
            (Self::After(before), Value::List(rest)) => Value::List([&before[..], &rest].concat()),
            (_, whole) => whole,
        }
    }

    /// What a result of null stands for.
    pub fn null(&self) -> Value {
        match self {
            Self::ByIndex => Value::Int(-1),
            Self::ByValue | Self::Meeting(_) => Value::Null,
            _ => Value::List(Vec::new()),
        }
    }
}

/// The order of a node's neighbours means nothing, so a right row takes the order that it was given.
fn in_order_of(given: &Value, copy: Value) -> Value {
    let (Value::List(given), Value::List(rows)) = (given, &copy) else { return copy };
    let row = |(index, row): (usize, &Value)| {
        given.get(index).filter(|it| it.sorted(0..1) == row.sorted(0..1)).unwrap_or(row).clone()
    };
    Value::List(rows.iter().enumerate().map(row).collect())
}
