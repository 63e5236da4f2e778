//! The keys that give a list a shape: `permutation`, `graph` and `binary_tree`. Each also fills in
//! the bounds that follow from it.

use super::bounds::InputScope;
use super::{InputReader, Read};
use crate::value::Type;
use crate::value::declaration::{
    Expr, Form, Graph, GraphForm, Input, Name, Op, Record, Span, TreeKind,
};
use crate::workspace::document::Loose;

const GRAPH_WORDS: [&str; 9] =
    ["tree", "simple", "connected", "directed", "acyclic", "edges", "matrix", "lists", "parents"];

impl InputReader<'_> {
    pub(super) fn read_shape(&self, input: &mut Input) -> Read {
        let keys = self.keys;
        let shapes = [keys.permutation, keys.graph.is_some(), keys.binary_tree.is_some()];
        if shapes.into_iter().filter(|&is_set| is_set).count() > 1 {
            let cause = "`permutation`, `graph` and `binary_tree` exclude each other";
            return self.refuse(cause, "Keep one.");
        }
        if keys.graph.is_none() && (keys.nodes.is_some() || keys.diagonal.is_some()) {
            let cause = "`nodes` and `diagonal` describe a graph";
            return self.refuse(cause, "Add one, like graph = [\"simple\"].");
        }
        if let Some(kind) = self.given(
            "binary_tree",
            &keys.binary_tree,
            input.ty.depth() == 1 && input.record.is_none(),
        )? {
            input.binary_tree = Some(*kind.get_ref());
            input.distinct[0] |= input.binary_tree == Some(TreeKind::Search);
            input.ty = Type::List(Box::new(Type::Nullable(Box::new(input.ty.leaf().clone()))));
        }
        if keys.permutation {
            self.read_permutation(input)?;
        }
        keys.graph.iter().try_for_each(|words| self.read_graph(words, input))
    }

    fn own_length(&self) -> Expr {
        Expr::measure_of(Name { up: 0, index: self.at })
    }

    /// The labels of as many things as it has items.
    fn own_labels(&self, first: Expr) -> Span {
        let before = Expr::of(Op::Subtract, first.clone(), Expr::int(1));
        Span { min: first, max: Expr::of(Op::Add, before, self.own_length()) }
    }

    fn read_permutation(&self, input: &mut Input) -> Read {
        let is_drawn = !input.from.is_empty();
        let is_flat = input.ty.depth() == 1 && input.record.is_none();
        self.require("permutation", is_flat && (is_drawn || *input.ty.leaf() == Type::INT))?;
        if is_drawn {
            input.uses_up_choices = true;
            let lengths = input.from.iter().map(|source| Expr::measure_of(source.name));
            let all = lengths.reduce(|a, b| Expr::of(Op::Add, a, b));
            input.lens[0] = input.lens[0].take().or(all.map(Span::exactly));
            return Ok(());
        }
        input.distinct[0] = true;
        let range = input.range.get_or_insert_with(|| self.own_labels(Expr::int(1)));
        if range.names(self.at) {
            return Ok(());
        }
        let count = Expr::of(Op::Add, width(range), Expr::int(1));
        match input.lens[0].take() {
            // The range is then only the widest that a permutation can have.
            Some(len) if !len.is_exact() && count.is_const() => {
                *range = self.own_labels(range.min.clone());
                let max = Expr::of(Op::Min, len.max, count);
                input.lens[0] = Some(Span { min: len.min, max });
            }
            Some(len) if len.is_exact() => input.lens[0] = Some(len),
            _ => input.lens[0] = Some(Span::exactly(count)),
        }
        Ok(())
    }

    fn read_graph(&self, written: &Loose, input: &mut Input) -> Read {
        let keys = self.keys;
        let words = self.words_if_any(written)?;
        if let Some(odd) = words.iter().find(|word| !GRAPH_WORDS.contains(word)) {
            let step = format!("Use any of: {}.", GRAPH_WORDS.join(", "));
            return self.refuse_at(written, format!("`{odd}` says nothing of a graph"), &step);
        }
        let has = |word| words.contains(&word);
        let forms = [
            ("matrix", GraphForm::Matrix),
            ("lists", GraphForm::Lists),
            ("parents", GraphForm::Parents),
        ];
        let form = forms.into_iter().find(|it| has(it.0)).map_or(GraphForm::Edges, |it| it.1);
        let depth = if form == GraphForm::Parents { 1 } else { 2 };
        let fits = match &input.record {
            Some(record) => {
                let ends = record.columns.iter().take(2).filter(|end| end.ty == Type::INT);
                form == GraphForm::Edges && self.has_rows() && ends.count() == 2
            }
            None => *input.ty.leaf() == Type::INT,
        };
        self.require_at(written.span(), "graph", fits && input.ty.depth() == depth)?;

        let labels =
            keys.nodes.as_ref().or(keys.range.as_ref().filter(|_| form == GraphForm::Edges));
        let nodes = match labels {
            Some(labels) => self.span(labels, false)?,
            None if form != GraphForm::Edges => self.own_labels(Expr::int(0)),
            None => {
                return self.refuse_at(
                    written,
                    "edges need `nodes`",
                    "Add them, like nodes = [1, \"n\"].",
                );
            }
        };
        let is_tree = has("tree") || form == GraphForm::Parents;
        if input.lens[0].is_none() && !nodes.names(self.at) {
            input.lens[0] = match form {
                GraphForm::Edges => is_tree.then(|| width(&nodes)),
                _ => Some(Expr::of(Op::Add, width(&nodes), Expr::int(1))),
            }
            .map(Span::exactly);
        }
        match (form, labels) {
            (GraphForm::Edges, Some(labels)) if input.record.is_none() => {
                let row = InputScope { heads: &[], outer: Some(&self.scope) };
                let range = Some(row.span(labels.get_ref(), false)?);
                let end = |name| Input { range: range.clone(), ..Input::new(name, Type::INT) };
                let columns = vec![end("its start"), Input { same_line: true, ..end("its end") }];
                let (distinct_by, sorted_by) = (Vec::new(), Vec::new());
                input.record = Some(Box::new(Record {
                    form: Form::Row,
                    depth: 1,
                    columns,
                    distinct_by,
                    sorted_by,
                }));
            }
            (GraphForm::Matrix, _) => {
                input.lens[1].get_or_insert_with(|| Span::exactly(self.own_length()));
                if input.range.is_none() && !input.has_choices() {
                    input.range = Some(Span::between(0, 1));
                }
            }
            _ => {}
        }
        input.graph = Some(Box::new(Graph {
            form,
            nodes,
            is_simple: is_tree || has("simple") || form == GraphForm::Matrix,
            is_connected: is_tree || has("connected"),
            is_directed: has("directed") || form == GraphForm::Parents,
            is_acyclic: is_tree || has("acyclic"),
            is_tree,
            diagonal: keys.diagonal.as_ref().map_or(0, |it| (*it.get_ref()).into()),
        }));
        Ok(())
    }
}

fn width(span: &Span) -> Expr {
    Expr::of(Op::Subtract, span.max.clone(), span.min.clone())
}
