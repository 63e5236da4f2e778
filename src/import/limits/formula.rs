//! Formulas such as `1 <= a.length, b.length <= 2 * 10^4, a != b`.

use super::outline::{InputOutline, Leaf};
use super::phrases::pattern;
use super::quantity::{Amount, Fact, Quantity, SlotLevel};
use regex_lite::Regex;
use std::sync::LazyLock;

const MOST_TOKENS: usize = 120;
const MOST_AMOUNTS: usize = 16;
const SIGNS: [&str; 7] = ["<=", ">=", "==", "!=", "<", ">", "="];

/// What the names in a sentence mean.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub outline: &'a InputOutline,
    pub focus: &'a [usize],
}

/// A name with its indices, resolved.
#[derive(Clone, Copy)]
pub struct Reference {
    pub place: SlotLevel,
    pub is_length: bool,
}

impl Scope<'_> {
    /// `grid[i].length` and the like. Empty if the name is unknown or the indices do not fit.
    pub fn references(&self, written: &str) -> Vec<Reference> {
        let (name, suffix) = written.split_at(written.find(['[', '.']).unwrap_or(written.len()));
        let indices: Vec<&str> =
            suffix.split('[').skip(1).filter_map(|it| it.split(']').next()).collect();
        let resolve = |mut place: SlotLevel| {
            for (at, index) in indices.iter().enumerate() {
                let (slot, columns) =
                    (&self.outline.slots[place.slot], self.outline.columns(place.slot));
                place = match index.parse::<usize>() {
                    Ok(column) if !columns.is_empty() && place.level + 1 == slot.depth => {
                        SlotLevel { slot: *columns.get(column)?, level: 0 }
                    }
                    // One item says nothing of the others, except that a grid's rows are alike.
                    Ok(_) if !(suffix.ends_with("].length") && at + 1 == indices.len()) => {
                        return None;
                    }
                    _ => SlotLevel { level: place.level + 1, ..place },
                };
            }
            let levels = self.outline.slots[place.slot].levels();
            let is_length =
                suffix.ends_with(".length") || (suffix.ends_with(".size") && place.level < levels);
            (place.level + usize::from(is_length) <= levels)
                .then_some(Reference { place, is_length })
        };
        let found = self.outline.named(name, self.focus).into_iter().map(resolve);
        found.collect::<Option<_>>().unwrap_or_default()
    }

    /// The length at a place. That of a row with columns is their number.
    pub fn length(&self, place: SlotLevel) -> Vec<Amount> {
        let (slot, columns) = (&self.outline.slots[place.slot], self.outline.columns(place.slot));
        match place.level {
            level if level >= slot.levels() => Vec::new(),
            level if !columns.is_empty() && slot.leaf != Leaf::Row && level + 1 == slot.depth => {
                vec![Amount::Number(columns.len() as i128)]
            }
            level if !columns.is_empty() && level == slot.depth && slot.leaf == Leaf::Text => {
                columns.iter().flat_map(|&slot| self.length(SlotLevel { slot, level: 0 })).collect()
            }
            _ => vec![Amount::Of(Quantity::Length(place))],
        }
    }

    /// What a reference measures. Text is measured by its length.
    pub fn amounts(&self, Reference { place, is_length }: Reference) -> Vec<Amount> {
        let slot = &self.outline.slots[place.slot];
        if is_length || slot.leaf == Leaf::Text {
            return self.length(place);
        }
        let leaves = self.outline.leaves(place.slot).into_iter();
        let numeric = leaves.filter(|&leaf| self.outline.slots[leaf].is_numeric());
        numeric.map(|leaf| Amount::Of(Quantity::Value(leaf))).collect()
    }

    pub fn alias(&self, name: &str) -> Option<Amount> {
        let found = self.outline.aliases.iter().find(|(alias, _)| alias == name);
        found.map(|(_, amount)| amount.clone())
    }

    /// One operand, with all its names known.
    pub fn operand(&self, written: &str) -> Option<Amount> {
        let mut parser = Parser::new(written, *self)?;
        let [amount] = <[Amount; 1]>::try_from(parser.sum()?).ok()?;
        (parser.tokens.is_empty() && amount.is_known()).then_some(amount)
    }

    /// The facts of a formula, if all of it is one.
    pub fn formula(&self, written: &str) -> Option<Vec<Fact>> {
        let mut parser = Parser::new(written, *self)?;
        let (mut facts, mut left) = (Vec::new(), parser.list()?);
        while let Some(sign) = parser.tokens.pop() {
            let mut right = parser.list()?;
            // In `1 <= a <= n, 1 <= b`, a comma starts the next formula.
            let has_number = right.iter().any(|it| matches!(it[..], [Amount::Number(_)]));
            let is_break = match parser.tokens.last() {
                Some(next) => has_number || next == "!=",
                // In `1 <= a <= 9, a is odd`, it starts the next clause.
                None => has_number && !facts.is_empty(),
            };
            let next = (is_break && right.len() > 1).then(|| right.split_off(1));
            for a in left.iter().flatten() {
                for b in right.iter().flatten() {
                    facts.push(Fact::compare(a.clone(), &sign, b.clone())?);
                }
            }
            left = next.unwrap_or(right);
        }
        (1..=MOST_TOKENS).contains(&facts.len()).then_some(facts)
    }

    /// In `s1, s2[i].length` the suffix of the last name is also that of the bare lists before it.
    pub fn share_suffix(&self, names: &mut [String]) {
        let Some((last, earlier)) = names.split_last_mut() else { return };
        let Some(suffix) = last.find(['[', '.']).map(|at| &last[at..]) else { return };
        for name in earlier.iter_mut().filter(|name| !name.contains(['[', '.'])) {
            if !self.references(&format!("{name}{suffix}")).is_empty() {
                *name += suffix;
            }
        }
    }
}

/// Each rule gives several amounts, since one name may stand for several inputs.
struct Parser<'a> {
    /// The next is last.
    tokens: Vec<String>,
    scope: Scope<'a>,
}

impl<'a> Parser<'a> {
    fn new(written: &str, scope: Scope<'a>) -> Option<Self> {
        static TOKEN: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\d+(?:\.\d+)?(?:e\d+)?|{R}|[<>=!]=|\S"));
        let mut tokens: Vec<String> =
            TOKEN.find_iter(written).map(|it| it.as_str().into()).collect();
        for list in tokens.split_mut(|token| SIGNS.contains(&token.as_str())) {
            if list.iter().skip(1).step_by(2).all(|token| token == ",") {
                scope.share_suffix(list);
            }
        }
        tokens.reverse();
        (tokens.len() <= MOST_TOKENS).then_some(Self { tokens, scope })
    }

    fn take(&mut self, signs: &str) -> Option<char> {
        let is_wanted = |token: &mut String| token.len() == 1 && signs.contains(token.as_str());
        self.tokens.pop_if(is_wanted)?.chars().next()
    }

    fn list(&mut self) -> Option<Vec<Vec<Amount>>> {
        let mut list = vec![self.sum()?];
        while self.take(",").is_some() {
            list.push(self.sum()?);
        }
        Some(list)
    }

    fn sum(&mut self) -> Option<Vec<Amount>> {
        let mut left = self.product()?;
        while let Some(sign) = self.take("+-") {
            left = join(sign, &left, &self.product()?)?;
        }
        Some(left)
    }

    fn product(&mut self) -> Option<Vec<Amount>> {
        let mut left = self.power()?;
        loop {
            // `2N` and `N(N-1)` are products.
            let is_adjacent = self.tokens.last().is_some_and(|next| {
                next == "("
                    || (next.len() == 1
                        && matches!(left[..], [Amount::Number(_)])
                        && (self.scope.alias(next).is_some()
                            || !self.scope.references(next).is_empty()))
            });
            let Some(sign) = self.take("*/%").or(is_adjacent.then_some('*')) else {
                return Some(left);
            };
            left = join(sign, &left, &self.power()?)?;
        }
    }

    fn power(&mut self) -> Option<Vec<Amount>> {
        if self.take("-").is_some() {
            return join('-', &[Amount::Number(0)], &self.power()?);
        }
        let base = self.atom()?;
        match self.take("^") {
            Some(sign) => join(sign, &base, &self.power()?),
            None => Some(base),
        }
    }

    fn atom(&mut self) -> Option<Vec<Amount>> {
        let token = self.tokens.pop()?;
        let amounts = match token.as_str() {
            "(" => self.sum().filter(|_| self.take(")").is_some())?,
            "|" => {
                let name = self.tokens.pop().filter(|_| self.take("|").is_some())?;
                let places = self.scope.references(&name).into_iter();
                places.flat_map(|it| self.scope.length(it.place)).collect()
            }
            "min" | "max" if self.take("(").is_some() => {
                let mut list = self.list().filter(|_| self.take(")").is_some())?.into_iter();
                let (sign, first) = (if token == "min" { '<' } else { '>' }, list.next()?);
                list.try_fold(first, |left, right| join(sign, &left, &right))?
            }
            "sum" | "cells" if self.take("(").is_some() => {
                let name = self.tokens.pop().filter(|_| self.take(")").is_some())?;
                let total = if token == "sum" { Quantity::Sum } else { Quantity::Cells };
                self.scope
                    .references(&name)
                    .iter()
                    .map(|it| Amount::Of(total(it.place.slot)))
                    .collect()
            }
            _ if token.starts_with(|c: char| c.is_ascii_digit()) => vec![number(&token)?],
            _ if token.starts_with(|c: char| c.is_ascii_alphabetic()) => self.name(token),
            _ => return None,
        };
        (!amounts.is_empty()).then_some(amounts)
    }

    fn name(&self, written: String) -> Vec<Amount> {
        if let Some(amount) = self.scope.alias(&written) {
            return vec![amount];
        }
        let references = self.scope.references(&written);
        if references.is_empty() && !written.contains(['[', '.']) {
            return vec![Amount::Unknown(written)];
        }
        references.into_iter().flat_map(|it| self.scope.amounts(it)).collect()
    }
}

/// A whole number, however it is written.
fn number(written: &str) -> Option<Amount> {
    let (digits, power) = written.split_once('e').unwrap_or((written, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let scale = Amount::join('^', Amount::Number(10), Amount::Number(power.parse().ok()?))?;
    let whole = whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))?;
    Amount::join('*', Amount::Number(whole), scale)
}

fn join(sign: char, left: &[Amount], right: &[Amount]) -> Option<Vec<Amount>> {
    let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a.clone(), b.clone())));
    let joined: Vec<Amount> =
        pairs.map(|(a, b)| Amount::join(sign, a, b)).collect::<Option<_>>()?;
    (joined.len() <= MOST_AMOUNTS).then_some(joined)
}
