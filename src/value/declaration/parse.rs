//! Reading an expression.

use super::{Expr, Name, Op};
use crate::model::Diagnostic;
use crate::text;
use crate::value::Value;
use std::sync::Arc;

const MAX_LENGTH: usize = 300;
/// How far brackets, signs and powers may nest.
const MAX_DEPTH: usize = 20;
const FUNCTIONS: [(&str, Op); 6] = [
    ("len", Op::Len),
    ("cells", Op::Cells),
    ("sum", Op::Sum),
    ("min", Op::Min),
    ("max", Op::Max),
    ("abs", Op::Abs),
];
/// Each with whether its operands change places. Longer spellings come first.
const COMPARISONS: [(&str, Op, bool); 10] = [
    ("==", Op::Equal, false),
    ("!=", Op::Unequal, false),
    ("<=", Op::AtMost, false),
    (">=", Op::AtMost, true),
    ("≠", Op::Unequal, false),
    ("≤", Op::AtMost, false),
    ("≥", Op::AtMost, true),
    ("=", Op::Equal, false),
    ("<", Op::Less, false),
    (">", Op::Less, true),
];

type Parsed = Result<Expr, Diagnostic>;

impl Expr {
    /// A number. Of two `names` that are spelled alike, the first counts.
    pub fn parse_bound(written: &str, names: &[(&str, Name)]) -> Parsed {
        let bound = ExprParser::read(written, names)?;
        if bound.is_condition() {
            let step = "Put conditions under `where`.";
            return Err(Diagnostic::new(format!("`{written}` is not a number"), step));
        }
        Ok(bound.measured())
    }

    pub fn parse_condition(written: &str, names: &[(&str, Name)]) -> Parsed {
        ExprParser::read(written, names)?.into_condition()
    }

    fn is_condition(&self) -> bool {
        use Op::*;
        matches!(self, Self::Apply(Equal | Unequal | Less | AtMost | And | Or, _))
    }

    fn into_condition(self) -> Parsed {
        match self.is_condition() {
            true => Ok(self),
            false => Err(Diagnostic::new("this compares nothing", "Write it like \"a != b\".")),
        }
    }

    /// As a number. Taking a length here lets binding work it out once, and not for every row.
    fn measured(self) -> Self {
        match &self {
            Self::Name(_) | Self::Item | Self::Apply(Op::At, _) => Self::Apply(Op::Len, vec![self]),
            Self::Const(value) if value.length().is_some() => Self::Apply(Op::Len, vec![self]),
            _ => self,
        }
    }

    /// `op` on two numbers.
    pub fn of(op: Op, a: Self, b: Self) -> Self {
        let are_const = a.is_const() && b.is_const();
        let mut applied = Self::Apply(op, vec![a.measured(), b.measured()]);
        if are_const && !applied.is_condition() {
            applied.bind(0, &[]);
        }
        applied
    }
}

struct ExprParser<'a> {
    rest: &'a str,
    names: &'a [(&'a str, Name)],
    depth: usize,
}

impl<'a> ExprParser<'a> {
    fn read(written: &'a str, names: &'a [(&'a str, Name)]) -> Parsed {
        if written.chars().count() > MAX_LENGTH {
            let cause = format!("an expression may have at most {MAX_LENGTH} characters");
            return Err(Diagnostic::new(cause, "Shorten it, or name a `validator`."));
        }
        let mut parser = Self { rest: written, names, depth: 0 };
        let expr = parser.joined("or", Op::Or)?;
        if parser.rest.trim().is_empty() { Ok(expr) } else { Err(parser.expected("an operator")) }
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let place = match self.rest.trim() {
            "" => "at the end".to_owned(),
            rest => format!("before `{}`", text::cut(rest, 20)),
        };
        Diagnostic::new(format!("{what} is missing {place}"), "Write it like \"n*(n-1)/2\".")
    }

    /// What follows `token`, if that comes next and does not end in the middle of a word.
    fn after(&self, token: &str) -> Option<&'a str> {
        // A name may hold spaces, and may be written with or without them.
        let rest =
            token.split(' ').try_fold(self.rest, |rest, it| rest.trim_start().strip_prefix(it))?;
        (!(token.ends_with(is_word) && rest.starts_with(is_word))).then_some(rest)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.after(token).inspect(|rest| self.rest = rest).is_some()
    }

    fn close(&mut self, bracket: &str) -> Result<(), Diagnostic> {
        if self.eat(bracket) { Ok(()) } else { Err(self.expected(&format!("`{bracket}`"))) }
    }

    fn joined(&mut self, word: &str, op: Op) -> Parsed {
        let part = |parser: &mut Self| match op {
            Op::Or => parser.joined("and", Op::And),
            _ => parser.chain(),
        };
        let mut all = part(self)?;
        while self.eat(word) {
            all = Expr::Apply(op, vec![all.into_condition()?, part(self)?.into_condition()?]);
        }
        Ok(all)
    }

    /// `a <= b < c` means `a <= b and b < c`.
    fn chain(&mut self) -> Parsed {
        let (mut left, mut all) = (self.sum()?, None);
        while let Some((_, op, is_turned)) = COMPARISONS.into_iter().find(|it| self.eat(it.0)) {
            let right = self.sum()?;
            if left.is_condition() || right.is_condition() {
                return Err(Diagnostic::new("conditions cannot be compared", "Use `and` or `or`."));
            }
            let (a, b) = if is_turned { (right.clone(), left) } else { (left, right.clone()) };
            let link = match op {
                Op::Equal | Op::Unequal => Expr::Apply(op, vec![a, b]),
                _ => Expr::of(op, a, b),
            };
            all = Some(all.map_or(link.clone(), |all| Expr::Apply(Op::And, vec![all, link])));
            left = right;
        }
        Ok(all.unwrap_or(left))
    }

    fn sum(&mut self) -> Parsed {
        self.series(&[("+", Op::Add), ("-", Op::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        let ops =
            [("*", Op::Multiply), ("×", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)];
        self.series(&ops, Self::power)
    }

    fn series(&mut self, ops: &[(&str, Op)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut all = operand(self)?;
        while let Some(&(_, op)) = ops.iter().find(|it| self.eat(it.0)) {
            all = Expr::of(op, number(all)?, number(operand(self)?)?);
        }
        Ok(all)
    }

    fn power(&mut self) -> Parsed {
        if self.depth == MAX_DEPTH {
            return Err(Diagnostic::new("this nests too deeply", "Simplify it."));
        }
        self.depth += 1;
        let power = self.signed_power();
        self.depth -= 1;
        power
    }

    /// `-2^31` is the negative of a power.
    fn signed_power(&mut self) -> Parsed {
        if let Some(&(_, op)) =
            [("-", Op::Subtract), ("+", Op::Add)].iter().find(|it| self.eat(it.0))
        {
            return Ok(Expr::of(op, Expr::int(0), number(self.power()?)?));
        }
        let mut base = self.atom()?;
        while self.eat("[") {
            base = Expr::Apply(Op::At, vec![number(base)?, number(self.sum()?)?]);
            self.close("]")?;
        }
        match self.eat("^") || self.eat("**") {
            true => Ok(Expr::of(Op::Power, number(base)?, number(self.power()?)?)),
            false => Ok(base),
        }
    }

    fn atom(&mut self) -> Parsed {
        self.rest = self.rest.trim_start();
        let word = &self.rest[..self.rest.find(|c| !is_word(c)).unwrap_or(self.rest.len())];
        if let Some(value) = self.constant() {
            return Ok(Expr::Const(Arc::new(value)));
        }
        if let Some(&(name, op)) = FUNCTIONS.iter().find(|it| it.0 == word)
            && self.eat(&format!("{name} ("))
        {
            let first = number(self.sum()?)?;
            let call = match matches!(op, Op::Min | Op::Max) && self.eat(",") {
                true => Expr::of(op, first, number(self.sum()?)?),
                false => Expr::Apply(op, vec![first]),
            };
            return self.close(")").map(|()| call);
        }
        let spelled = self.names.iter().filter(|(name, _)| !name.trim().is_empty());
        let named = spelled.filter_map(|&(spelling, name)| Some((self.after(spelling)?, name)));
        if let Some((rest, name)) = named.min_by_key(|(rest, _)| rest.len()) {
            self.rest = rest;
            return Ok(Expr::Name(name));
        }
        if self.eat("(") {
            let inner = self.joined("or", Op::Or)?;
            return self.close(")").map(|()| inner);
        }
        match word {
            "index" | "item" => {
                self.eat(word);
                Ok(if word == "index" { Expr::Place } else { Expr::Item })
            }
            "" => Err(self.expected("a number or a name")),
            _ => {
                let nearest = text::nearest(word, self.names.iter().map(|(name, _)| *name));
                let step = nearest.map_or(
                    "Use a number, or a name like \"n\" or \"n-1\".".to_owned(),
                    |nearest| format!("Did you mean `{nearest}`?"),
                );
                Err(Diagnostic::new(format!("`{word}` names no int, string or list here"), step))
            }
        }
    }

    /// A number, `true`, `false`, or a string in quotes.
    fn constant(&mut self) -> Option<Value> {
        if let Some(quote) = self.rest.chars().next().filter(|c| "\"'".contains(*c)) {
            let (text, rest) = self.rest[1..].split_once(quote)?;
            self.rest = rest;
            return Some(Value::Str(text.to_owned()));
        }
        let mut previous = ' ';
        let end = self.rest.find(|c: char| {
            let is_sign = "+-".contains(c) && "eE".contains(previous);
            previous = c;
            !(is_word(c) || c == '.' || is_sign)
        });
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let digits = word.replace('_', "");
        let value = match (digits.parse::<i128>(), digits.parse::<f64>()) {
            _ if word == "true" || word == "false" => Value::Bool(word == "true"),
            _ if !word.starts_with(|c: char| c.is_ascii_digit()) => return None,
            (Ok(number), _) => Value::Int(number),
            (_, Ok(number)) if number.fract() == 0.0 && number < 1e38 => Value::Int(number as i128),
            (_, Ok(number)) if number.is_finite() => Value::Float(number),
            _ => return None,
        };
        self.rest = rest;
        Some(value)
    }
}

fn number(operand: Expr) -> Parsed {
    match operand.is_condition() {
        true => Err(Diagnostic::new("a condition is not a number", "Join it with `and` or `or`.")),
        false => Ok(operand),
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

#[cfg(test)]
mod tests;
