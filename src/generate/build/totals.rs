//! Mending a value so that it has its `sum` and its `count`s, which chance would rarely give it.

use super::{InputTask, Maker};
use crate::generate::domain::Domain;
use crate::value::Value;
use crate::value::declaration::{Env, Span};

impl Maker<'_> {
    pub fn meet_totals(&mut self, task: &InputTask, listed: &mut Value) {
        let (input, domain) = (task.input, &task.domain);
        if input.record.is_some()
            || input.graph.is_some()
            || (input.sum.is_none() && input.counts.is_empty())
        {
            return;
        }
        let mut codes = Vec::new();
        for leaf in listed.leaves() {
            match leaf {
                Value::Str(text) if domain.chars().is_some() => {
                    codes.extend(text.chars().filter_map(|c| domain.char_code(c)));
                }
                _ => codes.extend(domain.code(leaf)),
            }
        }
        let mut places: Vec<usize> = (0..codes.len()).collect();
        self.shuffle(&mut places);
        if let (Some(span), Some(step)) = (&input.sum, domain.step()) {
            let (min, max) = span.ints(Env::default());
            let wanted = (
                min.div_euclid(step).saturating_add(i128::from(min % step != 0)),
                max.div_euclid(step),
            );
            meet_sum(&mut codes, &places, wanted, domain);
        }
        let counted = |(value, span): &(Value, Span)| {
            Some((domain.code(value).filter(|&it| domain.holds(it))?, span.ints(Env::default())))
        };
        let counted: Vec<_> = input.counts.iter().filter_map(counted).collect();
        self.meet_counts(&mut codes, &places, &counted, domain);
        refill(listed, &mut &codes[..], domain);
    }

    fn meet_counts(
        &mut self,
        codes: &mut [i128],
        places: &[usize],
        counted: &[(i128, (i128, i128))],
        domain: &Domain,
    ) {
        let limits = |code| counted.iter().find(|it| it.0 == code).map(|it| it.1);
        let is_plentiful =
            |&code: &i128| limits(code).is_none_or(|(_, max)| max >= places.len() as i128);
        // What takes the place of a surplus is drawn from what is there, which keeps its mixture.
        let mut fillers: Vec<i128> = codes.iter().copied().filter(is_plentiful).collect();
        if fillers.is_empty() {
            fillers.extend((domain.min..=domain.max).filter(is_plentiful).take(3));
        }
        let mut is_needed = vec![false; codes.len()];
        for &(code, (min, max)) in counted {
            let holders: Vec<usize> =
                places.iter().copied().filter(|&at| codes[at] == code).collect();
            for (rank, at) in (0..).zip(holders) {
                is_needed[at] = rank < min;
                if rank >= max && !fillers.is_empty() {
                    codes[at] = fillers[self.pick(fillers.len())];
                }
            }
        }
        for &(code, (min, _)) in counted {
            let mut held = codes.iter().filter(|&&it| it == code).count() as i128;
            for &at in places {
                if held < min && codes[at] != code && !is_needed[at] {
                    (codes[at], is_needed[at]) = (code, true);
                    held += 1;
                }
            }
        }
    }
}

/// The first round spreads the difference evenly, and the second settles what is left.
fn meet_sum(codes: &mut [i128], places: &[usize], (min, max): (i128, i128), domain: &Domain) {
    let sum: i128 = codes.iter().sum();
    let mut missing = sum.min(max).max(min).saturating_sub(sum);
    let end = if missing < 0 { domain.min } else { domain.max };
    let slack: i128 = codes.iter().map(|code| end - code).sum();
    let share = (missing as f64 / slack as f64).min(1.0);
    for share in [share, 1.0] {
        for &at in places {
            let offered = ((end - codes[at]) as f64 * share) as i128;
            let change =
                domain.clamp(codes[at] + offered.clamp(missing.min(0), missing.max(0))) - codes[at];
            codes[at] += change;
            missing -= change;
        }
    }
}

/// Puts `codes` in place of the numbers or characters of `value`, and moves past those it took.
fn refill(value: &mut Value, codes: &mut &[i128], domain: &Domain) {
    match value {
        Value::List(items) => items.iter_mut().for_each(|item| refill(item, codes, domain)),
        Value::Str(text) if domain.chars().is_some() => {
            if let Some(taken) = codes.split_off(..text.chars().count()) {
                *value = domain.series(taken);
            }
        }
        _ => {
            if let Some(&code) = codes.split_off_first() {
                *value = domain.value(code);
            }
        }
    }
}
