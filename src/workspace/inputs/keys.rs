//! The keys of one `[[input]]` table, or of one column, as they are written.

use super::InputTable;
use crate::value::declaration::TreeKind;
use crate::workspace::document::Loose;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroU64;
use toml::Spanned;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct InputToml {
    pub(super) name: Option<String>,
    pub(super) r#type: Option<Spanned<String>>,
    pub(super) chars: Option<Spanned<String>>,
    pub(super) len: Option<Loose>,
    pub(super) item_len: Option<Loose>,
    pub(super) leaf_len: Option<Loose>,
    pub(super) range: Option<Loose>,
    pub(super) multiple_of: Option<Spanned<NonZeroU64>>,
    pub(super) one_of: Option<Spanned<Vec<toml::Value>>>,
    pub(super) from: Option<Loose>,
    pub(super) r#where: Option<Loose>,

    pub(super) same_len: bool,
    pub(super) distinct: bool,
    pub(super) sorted: bool,
    pub(super) descending: bool,
    pub(super) item_distinct: bool,
    pub(super) item_sorted: bool,
    pub(super) leaf_distinct: bool,
    pub(super) permutation: bool,

    pub(super) cells: Option<Loose>,
    pub(super) sum: Option<Loose>,
    pub(super) count: BTreeMap<String, Loose>,

    pub(super) columns: Vec<InputTable>,
    pub(super) block: Vec<InputTable>,
    pub(super) pattern: Option<Loose>,
    pub(super) distinct_by: Option<Loose>,
    pub(super) sorted_by: Option<Loose>,
    pub(super) calls: Option<Loose>,
    pub(super) adds: Option<Loose>,
    pub(super) removes: Option<Loose>,
    pub(super) needs_item: Option<Loose>,

    pub(super) graph: Option<Loose>,
    pub(super) nodes: Option<Loose>,
    pub(super) diagonal: Option<Spanned<i64>>,
    pub(super) binary_tree: Option<Spanned<TreeKind>>,

    pub(super) same_line: bool,
    pub(super) per_line: Option<bool>,
    pub(super) until: Option<Loose>,
}
