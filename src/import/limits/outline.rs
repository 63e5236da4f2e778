//! The inputs of a problem, before their limits are known, and the names that a page has for them.

use super::quantity::{Amount, Fact, SlotLevel};
use crate::value::Type;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Leaf {
    #[default]
    Int,
    Float,
    Bool,
    Text,
    /// Columns of several types.
    Row,
    /// A test case of stdin, with inputs of its own.
    Block,
    /// The calls made on an object.
    Calls,
}

/// An input, a column of one, or an input inside a block.
#[derive(Clone, Default)]
pub struct Slot {
    pub name: String,
    pub leaf: Leaf,
    /// How many levels of list there are.
    pub depth: usize,
    pub parent: Option<usize>,
    /// Keys that the layout fixes, with their values as TOML.
    pub keys: Vec<(&'static str, String)>,
    /// Lengths that the layout fixes, by level.
    pub lengths: Vec<(usize, Amount)>,
    /// The word by which the page calls it, such as `연도`.
    pub noun: Option<String>,
    /// The words with which the statement leads up to its name.
    pub introduction: String,
    /// It is a linked list or a tree.
    pub has_nodes: bool,
}

#[derive(Clone, Default)]
pub struct InputOutline {
    pub slots: Vec<Slot>,
    /// Names that the page defines, as in `n == nums.length`.
    pub aliases: Vec<(String, Amount)>,
    /// Comparisons that follow from the layout.
    pub given: Vec<Fact>,
    /// A class's methods, without its constructor.
    pub methods: Vec<String>,
}

impl Slot {
    pub fn new(name: &str, leaf: Leaf, depth: usize, parent: Option<usize>) -> Self {
        Self { name: name.into(), leaf, depth, parent, ..Self::default() }
    }

    /// How many levels have a length.
    pub fn levels(&self) -> usize {
        self.depth + usize::from(matches!(self.leaf, Leaf::Text | Leaf::Calls))
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.leaf, Leaf::Int | Leaf::Float)
    }

    /// As problem.toml spells it.
    pub fn type_name(&self) -> String {
        let leaf = match self.leaf {
            Leaf::Int => "int",
            Leaf::Float => "float",
            Leaf::Bool => "bool",
            Leaf::Text => "string",
            Leaf::Row => "row",
            Leaf::Block => "block",
            Leaf::Calls => "calls",
        };
        leaf.to_owned() + &"[]".repeat(self.depth)
    }
}

impl Leaf {
    pub fn of(ty: &Type) -> Self {
        match ty.leaf() {
            Type::Int { .. } => Self::Int,
            Type::Float { .. } => Self::Float,
            Type::Bool => Self::Bool,
            _ => Self::Text,
        }
    }
}

/// `a_i` without its subscript.
pub fn stem(name: &str) -> &str {
    let stem = ["_i", "_j", "_ij", "_k"].iter().find_map(|end| name.strip_suffix(end));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
}

impl InputOutline {
    pub fn add(&mut self, slot: Slot) -> usize {
        self.slots.push(slot);
        self.slots.len() - 1
    }

    pub fn children(&self, parent: Option<usize>) -> Vec<usize> {
        (0..self.slots.len()).filter(|&at| self.slots[at].parent == parent).collect()
    }

    /// The columns of a slot. A block's inputs are not columns.
    pub fn columns(&self, slot: usize) -> Vec<usize> {
        match self.slots[slot].leaf {
            Leaf::Block => Vec::new(),
            _ => self.children(Some(slot)),
        }
    }

    /// The slot that this one is a column of.
    pub fn row_of(&self, slot: usize) -> Option<usize> {
        self.slots[slot].parent.filter(|&parent| self.slots[parent].leaf != Leaf::Block)
    }

    pub fn has(&self, name: &str) -> bool {
        self.slots.iter().any(|slot| slot.name == name)
    }

    /// `wish`, or else `wish` with a number that makes it new.
    pub fn fresh(&self, wish: &str) -> String {
        let numbered = (2..).map(|number: usize| format!("{wish}{number}"));
        let mut names = std::iter::once(wish.to_owned()).chain(numbered);
        names.find(|name| !self.has(name)).unwrap_or_default()
    }

    /// What a name stands for. Those in capitals come from phrases.txt, for subjects such as "all
    /// strings". `focus` is the slots that the page last spoke of.
    pub fn named(&self, name: &str, focus: &[usize]) -> Vec<SlotLevel> {
        let all: Vec<usize> = (0..self.slots.len()).collect();
        let pick =
            |among: &[usize], fits: &dyn Fn(&Slot) -> bool, to_leaf: bool| -> Vec<SlotLevel> {
                let place = |&slot: &usize| SlotLevel {
                    slot,
                    level: if to_leaf { self.slots[slot].depth } else { 0 },
                };
                among.iter().filter(|&&at| fits(&self.slots[at])).map(place).collect()
            };
        let near = |fits: &dyn Fn(&Slot) -> bool, to_leaf: bool| {
            let near = pick(focus, fits, to_leaf);
            if near.is_empty() { pick(&all, fits, to_leaf) } else { near }
        };
        match name {
            "NODES" => return pick(&all, &|slot| slot.has_nodes, false),
            "TEXTS" => return near(&|slot| slot.leaf == Leaf::Text, true),
            "NUMBERS" => return near(&Slot::is_numeric, true),
            "EVERYNUMBER" => return pick(&all, &Slot::is_numeric, true),
            "ONLYLIST" => {
                let lists = pick(&all, &|slot| slot.depth > 0, false);
                return if lists.len() == 1 { lists } else { Vec::new() };
            }
            "ITEMS" => return near(&|slot| slot.depth > 0, false),
            _ => {}
        }
        // `A_i` and `Ai` are an item of the list A, or the column A.
        let short = name.strip_suffix("ij").or(name.strip_suffix(['i', 'j'])).unwrap_or(name);
        let spellings = [(name, false), (stem(name), true), (short, true)];
        let exact = spellings.iter().map(|&(it, leaf)| pick(&all, &|slot| slot.name == it, leaf));
        let loose = (spellings.iter())
            .map(|&(it, leaf)| pick(&all, &|slot| slot.name.eq_ignore_ascii_case(it), leaf));
        let mut found = exact.chain(loose).find(|found| !found.is_empty()).unwrap_or_default();
        found.truncate(1);
        found
    }

    /// The slots that hold the numbers or strings of `slot`: its columns, or itself.
    pub fn leaves(&self, slot: usize) -> Vec<usize> {
        let columns = self.columns(slot);
        if columns.is_empty() { vec![slot] } else { columns }
    }
}
