//! What a limit speaks of: a number in the input, a length, or arithmetic on them.

/// A slot, indexed `level` times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlotLevel {
    pub slot: usize,
    pub level: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Length(SlotLevel),
    /// Each number of a slot.
    Value(usize),
    /// How many numbers or characters a slot has in all.
    Cells(usize),
    Sum(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Number(i128),
    Of(Quantity),
    /// `+ - * / % ^`, or `<` for the smaller and `>` for the larger.
    Joined(char, Box<Amount>, Box<Amount>),
    /// A name that the page has not defined yet.
    Unknown(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Below,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Relate(Amount, Relation, Amount),
    /// A key of a slot, with its value as TOML.
    Key(usize, String, String),
}

impl Quantity {
    /// Its turn among those of one slot, as an input is made.
    pub fn order(self) -> usize {
        match self {
            Self::Length(place) => place.level,
            Self::Cells(_) => usize::MAX - 2,
            Self::Value(_) => usize::MAX - 1,
            Self::Sum(_) => usize::MAX,
        }
    }

    pub fn slot(self) -> usize {
        match self {
            Self::Length(SlotLevel { slot, .. }) | Self::Value(slot) => slot,
            Self::Cells(slot) | Self::Sum(slot) => slot,
        }
    }
}

impl Fact {
    /// Whether the page has defined all of its names.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Relate(left, _, right) => left.is_known() && right.is_known(),
            Self::Key(..) => true,
        }
    }

    /// `left sign right`, for any sign of comparison.
    pub fn compare(left: Amount, sign: &str, right: Amount) -> Option<Self> {
        Some(match sign {
            "<" => Self::Relate(left, Relation::Below, right),
            "<=" => Self::Relate(left, Relation::AtMost, right),
            ">" => Self::Relate(right, Relation::Below, left),
            ">=" => Self::Relate(right, Relation::AtMost, left),
            "=" | "==" => Self::Relate(left, Relation::Equal, right),
            "!=" => Self::Relate(left, Relation::Unequal, right),
            _ => return None,
        })
    }
}

impl Amount {
    /// Numbers are worked out at once. Nothing comes of one that needs more than 128 bits.
    pub fn join(sign: char, left: Self, right: Self) -> Option<Self> {
        use Quantity::{Cells, Length};
        let (a, b) = match (&left, &right) {
            (&Self::Number(a), &Self::Number(b)) => (a, b),
            (Self::Of(Length(a)), Self::Of(Length(b)))
                if sign == '*' && a.slot == b.slot && a.level + b.level == 1 =>
            {
                return Some(Self::Of(Cells(a.slot)));
            }
            _ => return Some(Self::Joined(sign, Box::new(left), Box::new(right))),
        };
        let number = match sign {
            '+' => a.checked_add(b),
            '-' => a.checked_sub(b),
            '*' => a.checked_mul(b),
            '/' => a.checked_div_euclid(b),
            '%' => a.checked_rem_euclid(b),
            '^' => a.checked_pow(b.try_into().ok()?),
            '<' => Some(a.min(b)),
            _ => Some(a.max(b)),
        };
        number.filter(|number| number.unsigned_abs() < 1 << 120).map(Self::Number)
    }

    /// This amount as one without a number added to it, if there is any, and that number.
    pub fn split(&self) -> (Option<&Self>, i128) {
        match self {
            Self::Number(number) => (None, *number),
            Self::Joined(sign @ ('+' | '-'), left, right) => match (left.split(), &**right) {
                ((base, offset), Self::Number(number)) => {
                    (base, offset.saturating_add(if *sign == '+' { *number } else { -number }))
                }
                _ => (Some(self), 0),
            },
            _ => (Some(self), 0),
        }
    }

    pub fn plus(&self, number: i128) -> Self {
        let (base, offset) = self.split();
        match (base, offset.saturating_add(number)) {
            (None, sum) => Self::Number(sum),
            (Some(base), 0) => base.clone(),
            (Some(base), sum) => Self::Joined(
                if sum < 0 { '-' } else { '+' },
                Box::new(base.clone()),
                Box::new(Self::Number(sum.saturating_abs())),
            ),
        }
    }

    pub fn quantities(&self) -> Vec<Quantity> {
        match self {
            Self::Of(quantity) => vec![*quantity],
            Self::Joined(_, left, right) => [left.quantities(), right.quantities()].concat(),
            _ => Vec::new(),
        }
    }

    pub fn is_known(&self) -> bool {
        match self {
            Self::Unknown(_) => false,
            Self::Joined(_, left, right) => left.is_known() && right.is_known(),
            _ => true,
        }
    }

    pub fn replace(&self, quantity: Quantity, with: &Self) -> Self {
        match self {
            Self::Of(own) if *own == quantity => with.clone(),
            Self::Joined(sign, left, right) => {
                let [left, right] = [left, right].map(|side| side.replace(quantity, with));
                Self::join(*sign, left, right).unwrap_or_else(|| self.clone())
            }
            _ => self.clone(),
        }
    }
}
