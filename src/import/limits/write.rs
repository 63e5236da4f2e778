//! The `[[input]]` tables that an outline and its facts come to.

use super::bounds::{self, Bounds};
use super::outline::{InputOutline, Leaf};
use super::quantity::{Amount, Fact, Quantity, Relation, SlotLevel};

/// Keys, with their values as TOML.
pub type TableKeys = Vec<(String, String)>;

pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

pub fn text(tables: &[TableKeys]) -> String {
    let table = |table: &TableKeys| {
        let lines = table.iter().map(|(key, value)| format!("{key} = {value}\n"));
        format!("[[input]]\n{}", lines.collect::<String>())
    };
    tables.iter().map(table).collect::<Vec<_>>().join("\n")
}

/// Nothing, if the facts cannot be declared.
pub fn tables(outline: &InputOutline, facts: &[Fact]) -> Option<Vec<TableKeys>> {
    let writer = Writer { outline, facts, bounds: bounds::solve(outline, facts)? };
    outline.children(None).into_iter().map(|slot| writer.table(slot)).collect()
}

struct Writer<'a> {
    outline: &'a InputOutline,
    facts: &'a [Fact],
    bounds: Bounds,
}

impl Writer<'_> {
    fn table(&self, at: usize) -> Option<TableKeys> {
        let slot = &self.outline.slots[at];
        let mut table = vec![("name".to_owned(), quoted(&slot.name))];
        if slot.parent.is_none() || slot.type_name() != "int" {
            table.push(("type".into(), quoted(&slot.type_name())));
        }
        // What a later sentence says of the same key is closer to the truth.
        let mut set = |key: &str, value: String| match table.iter_mut().find(|it| it.0 == key) {
            Some(entry) => entry.1 = value,
            None => table.push((key.to_owned(), value)),
        };
        let mut spans: Vec<_> = self.bounds.spans.iter().filter(|it| it.0.slot() == at).collect();
        spans.sort_by_key(|(quantity, ..)| quantity.order());
        for (quantity, low, high) in spans {
            let key = match quantity {
                Quantity::Length(place) => *["len", "item_len", "leaf_len"].get(place.level)?,
                Quantity::Value(_) => "range",
                Quantity::Cells(_) => "cells",
                Quantity::Sum(_) => "sum",
            };
            let (low, high) = (self.bound(low)?, self.bound(high)?);
            set(key, if low == high { low } else { list([low, high]) });
        }
        if self.bounds.even.contains(&at) && !self.is_exact(SlotLevel { slot: at, level: 1 }) {
            set("same_len", "true".into());
        }
        slot.keys.iter().for_each(|(key, value)| set(key, value.clone()));
        let mut conditions = Vec::new();
        for fact in self.facts {
            match fact {
                Fact::Key(slot, key, value) if *slot == at && key == "where" => {
                    conditions.push(value.clone())
                }
                Fact::Key(slot, key, value) if *slot == at => set(key, value.clone()),
                _ => {}
            }
        }
        for (_, left, relation, right) in self.bounds.conditions.iter().filter(|it| it.0 == at) {
            let sign = match relation {
                Relation::Below => "<",
                Relation::AtMost => "<=",
                Relation::Equal => "==",
                Relation::Unequal => "!=",
            };
            let (left, right) = (self.spell(left, 0, Some(at))?, self.spell(right, 0, Some(at))?);
            conditions.push(quoted(&format!("{left} {sign} {right}")));
        }
        conditions.dedup();
        if !conditions.is_empty() {
            set("where", list(conditions));
        }

        let children = self.outline.children(Some(at)).into_iter().map(|child| self.table(child));
        let mut children: Vec<TableKeys> = children.collect::<Option<_>>()?;
        if table.iter().any(|(key, _)| key == "graph") {
            table.push(("nodes".into(), take_ends(&mut children)?));
        }
        if !children.is_empty() {
            let inline = |child: &TableKeys| {
                let keys: Vec<_> = child.iter().map(|(key, it)| format!("{key} = {it}")).collect();
                format!("  {{ {} }},\n", keys.join(", ").replace("\n ", "").replace(",\n]", " ]"))
            };
            let key = if slot.leaf == Leaf::Block { "block" } else { "columns" };
            table.push((
                key.into(),
                format!("[\n{}]", children.iter().map(inline).collect::<String>()),
            ));
        }
        Some(table)
    }

    fn is_exact(&self, place: SlotLevel) -> bool {
        let is_exact =
            |(quantity, low, high): &(_, _, _)| *quantity == Quantity::Length(place) && low == high;
        self.bounds.spans.iter().any(is_exact)
    }

    fn bound(&self, amount: &Amount) -> Option<String> {
        let spelled = self.spell(amount, 0, None)?;
        let is_plain = matches!(amount, Amount::Number(number) if i64::try_from(*number).is_ok());
        Some(if is_plain { spelled } else { quoted(&spelled) })
    }

    /// `outer` is how tightly the sign around it binds. In a condition on `own`, its numbers are `item`.
    fn spell(&self, amount: &Amount, outer: u8, own: Option<usize>) -> Option<String> {
        let name = |slot: usize| &self.outline.slots[slot].name;
        Some(match amount {
            Amount::Number(number) if *number < 0 && outer > 0 => format!("({})", grouped(*number)),
            Amount::Number(number) => grouped(*number),
            Amount::Of(Quantity::Value(slot)) => match self.outline.slots[*slot].depth {
                0 => name(*slot).clone(),
                1 if own == Some(*slot) => "item".to_owned(),
                _ => return None,
            },
            Amount::Of(Quantity::Length(SlotLevel { slot, level })) => match level {
                0 => format!("len({})", name(*slot)),
                1 if self.bounds.even.contains(slot) => format!("len({}[0])", name(*slot)),
                1 if own == Some(*slot) => "len(item)".to_owned(),
                _ => return None,
            },
            Amount::Of(Quantity::Cells(slot)) => format!("cells({})", name(*slot)),
            Amount::Of(Quantity::Sum(slot)) => format!("sum({})", name(*slot)),
            Amount::Joined(sign @ ('<' | '>'), left, right) => {
                let function = if *sign == '<' { "min" } else { "max" };
                format!("{function}({}, {})", self.spell(left, 0, own)?, self.spell(right, 0, own)?)
            }
            Amount::Joined(sign, left, right) => {
                let binds = match sign {
                    '+' | '-' => 1,
                    '^' => 3,
                    _ => 2,
                };
                let left = self.spell(left, binds + u8::from(*sign == '^'), own)?;
                let joined = format!("{left}{sign}{}", self.spell(right, binds + 1, own)?);
                if binds < outer { format!("({joined})") } else { joined }
            }
            Amount::Unknown(_) => return None,
        })
    }
}

/// The range of an edge's ends is that of the graph's nodes.
fn take_ends(columns: &mut [TableKeys]) -> Option<String> {
    let take = |column: &mut TableKeys| {
        column.iter().position(|(key, _)| key == "range").map(|at| column.remove(at).1)
    };
    let [from, to, ..] = columns else { return None };
    take(from).filter(|range| take(to).as_ref() == Some(range))
}

/// `100_000`.
fn grouped(number: i128) -> String {
    let mut digits = number.unsigned_abs().to_string();
    let length = digits.len();
    if length > 4 {
        (3..length).step_by(3).for_each(|from_end| digits.insert(length - from_end, '_'));
    }
    if number < 0 { format!("-{digits}") } else { digits }
}
