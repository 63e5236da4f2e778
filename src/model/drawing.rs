//! A tree, laid out so that any renderer can draw it.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drawing {
    pub title: Title,
    /// From left to right, each in a column of its own, so that no two branches cross.
    pub nodes: Vec<Node>,
    /// How many of the tree's last nodes are not here.
    pub omitted: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Title {
    Expected,
    Got,
    /// The commonest answer, where none is known to be right.
    Others,
    /// The name of an input.
    #[serde(untagged)]
    Input(String),
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub label: String,
    /// The root's is 0.
    pub depth: usize,
    /// An index into the drawing's nodes.
    pub parent: Option<usize>,
    /// The other answer has another value in this place, or no node.
    pub differs: bool,
}
