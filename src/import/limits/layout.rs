//! The outline of stdin, from a description such as "the first line has N, and the next N lines have
//! A and B". One part that is not understood gives up the whole, since no later line could be placed.

mod line;

use super::clause::Passage;
use super::formula::Scope;
use super::outline::{InputOutline, Leaf, Slot};
use super::phrases::{self, Marks};
use super::prose::{Prose, Sentence};
use super::quantity::{Amount, Fact, Quantity};
use super::write::{list, quoted};
use line::Line;

const MOST_SLOTS: usize = 24;
const NUMERALS: [&str; 9] = ["두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열"];

#[derive(Default)]
struct LayoutBuilder {
    outline: InputOutline,
    /// The block of test cases, once it has begun.
    block: Option<usize>,
    has_cases: bool,
    /// The latest number that is said to count something, while nothing has that length.
    count: Option<String>,
    is_guess: bool,
}

/// The outline, and the description in passages, each with the slots that it is about.
pub fn of_stdin(prose: &Prose) -> Option<(InputOutline, Vec<Passage>)> {
    let (mut builder, mut passages, mut focus) = (LayoutBuilder::default(), Vec::new(), Vec::new());
    for sentence in &prose.input {
        let mut marks = sentence.marks.clone();
        let marked = marks.apply("layout", &sentence.text, true);
        let parts = parts(&marked, &marks);
        for part in &parts {
            let before = builder.outline.slots.len();
            let gives_layout = builder.part(part, &marks, parts.len() > 1)?;
            if builder.outline.slots.len() > before {
                focus = (before..builder.outline.slots.len()).collect();
            }
            let is_layout = |c| marks.get(c).is_some_and(|(kind, _)| kind != "quote");
            let text = part.replace(is_layout, " ");
            let sentence = Sentence { text, ..sentence.clone() };
            let is_guess = std::mem::take(&mut builder.is_guess);
            passages.push(Passage { sentence, focus: focus.clone(), gives_layout, is_guess });
        }
    }
    builder.finish(prose).map(|outline| (outline, passages))
}

/// A sentence, cut before each mark of a new line but the first.
fn parts<'a>(text: &'a str, marks: &Marks) -> Vec<&'a str> {
    let is_start = |&(_, c): &(usize, char)| matches!(marks.get(c), Some(("line" | "lines", _)));
    let mut starts: Vec<usize> =
        text.char_indices().filter(is_start).map(|(at, _)| at).skip(1).collect();
    starts.insert(0, 0);
    starts.push(text.len());
    starts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

impl LayoutBuilder {
    /// Adds the slots that a part gives, and says whether it was about the layout.
    fn part(&mut self, text: &str, marks: &Marks, has_others: bool) -> Option<bool> {
        let mark = |kind: &str| marks.argument_of(kind, text);
        if let Some(end) = mark("until") {
            let list = self.block.or(self.outline.children(None).pop())?;
            let slot = &mut self.outline.slots[list];
            slot.keys.push(("until", quoted(end)));
            return (slot.depth > 0 && slot.lengths.iter().all(|it| it.0 > 0)).then_some(true);
        }
        self.has_cases |= mark("several").is_some();
        if mark("each").is_some() && self.block.is_none() {
            let mut block = Slot::new("tests", Leaf::Block, 1, None);
            match self.count.take() {
                Some(count) => block.lengths.push((0, self.amount(&count)?)),
                None if self.has_cases && self.outline.slots.is_empty() => {}
                None => return None,
            }
            self.block = Some(self.outline.add(block));
        }
        let is_first = self.outline.children(self.block).is_empty() && !text.contains("표준 입력");
        let is_placed = mark("line").or(mark("lines")).or(mark("apart")).is_some();
        if !(phrases::says("giving", text.trim()) || (is_placed && has_others))
            || mark("several").is_some()
        {
            return (!is_placed).then_some(mark("several").or(mark("each")).is_some());
        }
        if !is_placed && !is_first {
            return Some(false);
        }
        if self.has_cases
            && self.block.is_none()
            && !text.contains("테스트")
            && !text.contains("데이터")
        {
            return None;
        }

        let line = self.line(text, marks)?;
        let rows = match mark("lines") {
            Some(written) => Some(self.amount(written)?),
            None => None,
        };
        self.add(line, rows, mark("apart").or(mark("through")).is_some())?;
        (self.outline.slots.len() <= MOST_SLOTS).then_some(true)
    }

    fn amount(&mut self, written: &str) -> Option<Amount> {
        self.count.take_if(|count| written.contains(count.as_str()));
        match NUMERALS.iter().position(|numeral| *numeral == written) {
            Some(at) => Some(Amount::Number(at as i128 + 2)),
            None => Scope { outline: &self.outline, focus: &[] }.operand(written),
        }
    }

    fn push(&mut self, slot: Slot, parent: Option<usize>) -> usize {
        self.outline.add(Slot { name: self.outline.fresh(&slot.name), parent, ..slot })
    }

    /// `is_apart` means that a list's items each have a line.
    fn add(&mut self, line: Line, rows: Option<Amount>, is_apart: bool) -> Option<()> {
        let listed = |slot: Slot, lengths: Vec<Amount>, per_line: bool| Slot {
            depth: lengths.len(),
            lengths: lengths.into_iter().enumerate().collect(),
            keys: per_line.then(|| ("per_line", "true".to_owned())).into_iter().collect(),
            ..slot
        };
        let slot = match (line, rows) {
            (Line::Values(slots), None) if !is_apart || slots.len() > 1 => {
                for (at, mut slot) in slots.into_iter().enumerate() {
                    slot.keys
                        .extend((at > 0 && !is_apart).then(|| ("same_line", "true".to_owned())));
                    self.push(slot, self.block);
                }
                return Some(());
            }
            (Line::Values(_), None) => return None,
            (Line::Values(mut slots), Some(rows)) if slots.len() == 1 => {
                listed(slots.pop()?, vec![rows], true)
            }
            (Line::Values(columns), Some(rows)) => {
                let is_mixed = columns.iter().any(|column| column.leaf != Leaf::Int);
                let (leaf, depth) = if is_mixed { (Leaf::Row, 1) } else { (Leaf::Int, 2) };
                let rows =
                    Slot { lengths: vec![(0, rows)], ..Slot::new("rows", leaf, depth, None) };
                let row = self.push(rows, self.block);
                columns.into_iter().for_each(|column| _ = self.push(column, Some(row)));
                return Some(());
            }
            (Line::List(slot, count), None) => listed(slot, vec![count], is_apart),
            (Line::List(slot, count), Some(rows)) if is_apart && count == rows => {
                listed(slot, vec![rows], true)
            }
            (Line::List(slot, count), Some(rows)) => listed(slot, vec![rows, count], false),
        };
        self.push(slot, self.block);
        Some(())
    }

    fn finish(mut self, prose: &Prose) -> Option<InputOutline> {
        let is_open = self.block.is_some_and(|block| self.outline.children(Some(block)).is_empty());
        let awaits_cases = self.has_cases && self.block.is_none();
        let is_tree = prose.input.iter().any(|it| it.text.contains("트리"));
        for at in (0..self.outline.slots.len()).filter(|_| is_tree) {
            let (columns, slot) = (self.outline.columns(at), &mut self.outline.slots[at]);
            let edges = slot.lengths.first().map(|it| &it.1).filter(|edges| edges.split().1 == -1);
            if let (Some(nodes), [from, to, ..]) = (edges.map(|edges| edges.plus(1)), &columns[..])
            {
                slot.keys.push(("graph", list([quoted("tree")])));
                for end in [from, to].map(|&end| Amount::Of(Quantity::Value(end))) {
                    self.outline.given.extend(Fact::compare(Amount::Number(1), "<=", end.clone()));
                    self.outline.given.extend(Fact::compare(end, "<=", nodes.clone()));
                }
            }
        }
        (!is_open && !awaits_cases && !self.outline.slots.is_empty()).then_some(self.outline)
    }
}
