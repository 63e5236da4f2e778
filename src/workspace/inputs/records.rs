//! The keys that give an input columns: `columns`, `block`, `pattern` and `calls`.

use super::bounds::Head;
use super::{InputReader, InputTable, Read, frame, items, strings};
use crate::value::Type;
use crate::value::declaration::{Form, Input, Method, Record, Template};
use crate::workspace::document::Loose;

impl InputReader<'_> {
    fn column_tables(&self) -> &[InputTable] {
        if self.keys.block.is_empty() { &self.keys.columns } else { &self.keys.block }
    }

    /// Whether its columns are the items of a list.
    pub(super) fn has_rows(&self) -> bool {
        let keys = self.keys;
        !keys.columns.is_empty() && keys.pattern.is_none() && self.head().type_name != "calls"
    }

    /// A column with no type that is taken `from` another has the type of that.
    pub(super) fn column_heads(&self) -> Read<Vec<Head>> {
        let head = |(table, head): (&InputTable, &Head)| {
            let from = table.get_ref().from.as_ref().and_then(|from| strings(from.get_ref()));
            let source = from.and_then(|from| self.scope.source(from[0]).ok());
            let ty = source.map_or(&head.ty, |(_, source)| source.ty.leaf());
            Head::of(table, head.name.clone(), ty.clone(), self.document)
        };
        self.column_tables().iter().zip(&self.head().columns).map(head).collect()
    }

    pub(super) fn read_record(&self, input: &mut Input) -> Read {
        let (keys, kind) = (self.keys, self.head().type_name.as_str());
        self.require("block", keys.block.is_empty() || kind == "block[]")?;
        self.require("columns", keys.columns.is_empty() || kind != "block[]")?;
        for (key, value) in [
            ("calls", &keys.calls),
            ("adds", &keys.adds),
            ("removes", &keys.removes),
            ("needs_item", &keys.needs_item),
        ] {
            self.given(key, value, kind == "calls")?;
        }
        let mut columns =
            frame(self.column_tables(), &self.column_heads()?, Some(self), self.document)?;
        let (form, depth) = if let Some(pattern) =
            self.given("pattern", &keys.pattern, input.ty.leaf().is_text())?
        {
            let parse = |text| Template::parse(text, &mut columns);
            let templates: Read<_> = self.words(pattern)?.into_iter().map(parse).collect();
            (Form::Pattern(self.placed_at(pattern, templates)?), input.ty.depth())
        } else if let Some(calls) = &keys.calls {
            (Form::Calls(self.methods(calls, &columns)?), 1)
        } else if !keys.block.is_empty() {
            (Form::Block, 1)
        } else if self.has_rows() {
            self.require("columns", input.ty.depth() > 0)?;
            let leaf = input.ty.leaf();
            if let Some(odd) = columns.iter().find(|it| *leaf != Type::Any && it.ty != *leaf) {
                let cause = format!("{} is {}, but {kind} holds only {leaf}", odd.name, odd.ty);
                return self.refuse(cause, "For mixed columns, use type = \"row[]\".");
            }
            for (at, column) in columns.iter_mut().enumerate() {
                (column.same_line, column.per_line) = (at > 0, false);
            }
            (Form::Row, input.ty.depth() - 1)
        } else if *input.ty.leaf() == Type::Any {
            let key = if kind.starts_with("row") { "columns" } else { kind.trim_end_matches("[]") };
            return self.refuse(format!("{kind} needs `{key}`"), "Add that key.");
        } else {
            return match keys.distinct_by.as_ref().or(keys.sorted_by.as_ref()) {
                Some(key) => self.refuse_at(key, "there are no columns to go by", "Add `columns`."),
                None => Ok(()),
            };
        };
        let mut record =
            Record { form, depth, columns, distinct_by: Vec::new(), sorted_by: Vec::new() };
        if let Some(written) = self.given("sorted_by", &keys.sorted_by, depth == 1)? {
            record.sorted_by = self.positions(written, written.get_ref(), &record.columns)?;
        }
        if let Some(written) = self.given("distinct_by", &keys.distinct_by, depth > 0)? {
            for key in items(written.get_ref()) {
                record.distinct_by.push(self.positions(written, key, &record.columns)?);
            }
        }
        input.record = Some(Box::new(record));
        Ok(())
    }

    /// The columns that `names`, a part of `written`, stands for.
    fn positions(
        &self,
        written: &Loose,
        names: &toml::Value,
        columns: &[Input],
    ) -> Read<Vec<usize>> {
        let Some(names) = strings(names) else {
            return self.refuse_at(written, "this must name columns", "Write it like [\"a\"].");
        };
        names.into_iter().map(|name| self.position(written, name, columns)).collect()
    }

    fn position(&self, written: &Loose, name: &str, columns: &[Input]) -> Read<usize> {
        let position = columns.iter().position(|column| column.name == name);
        let cause = format!("`{name}` names no column");
        position.map_or_else(|| self.refuse_at(written, cause, "Add it to `columns`."), Ok)
    }

    fn methods(&self, calls: &Loose, columns: &[Input]) -> Read<Vec<Method>> {
        let mut methods = Vec::new();
        for call in self.words(calls)? {
            let parts = call.trim().strip_suffix(')').and_then(|call| call.split_once('('));
            let (name, inside) = parts.unwrap_or((call, ""));
            let names = inside.split(',').map(str::trim).filter(|name| !name.is_empty());
            let parameters: Vec<_> =
                names.map(|name| self.position(calls, name, columns)).collect::<Read<_>>()?;
            let is_repeated = |at: usize| parameters[..at].contains(&parameters[at]);
            if name.trim().is_empty()
                || name.contains(['(', ')'])
                || (0..parameters.len()).any(is_repeated)
            {
                let step = "Write it like \"put(key, value)\".";
                return self.refuse_at(calls, format!("`{call}` is not a call"), step);
            }
            methods.push(Method {
                name: name.trim().to_owned(),
                parameters,
                adds: 0,
                needs_item: false,
            });
        }
        let keys = self.keys;
        for (written, adds) in [(&keys.adds, 1), (&keys.removes, -1), (&keys.needs_item, 0)] {
            let Some(written) = written else { continue };
            for name in self.words_if_any(written)? {
                let Some(method) = methods.iter_mut().find(|method| method.name == name) else {
                    return self.refuse_at(
                        written,
                        format!("`{name}` is not among `calls`"),
                        "Add it there.",
                    );
                };
                method.adds += adds;
                method.needs_item |= adds <= 0;
            }
        }
        Ok(methods)
    }
}
