//! What a text must contain before a regular expression can match it. Most phrases occur in few
//! sentences, and looking for a word is far cheaper than compiling or running an expression.

use std::iter::Peekable;
use std::str::Chars;

/// Words, of which a matching text has at least one.
type Need = Vec<String>;
type PatternChars<'a> = Peekable<Chars<'a>>;

pub struct Sieve {
    needs: Vec<Need>,
    ignores_case: bool,
}

/// A part of an expression that a repetition can follow.
enum Atom {
    Letter(char),
    Other(Vec<Need>),
}

impl Sieve {
    /// `expression` is valid, and uses no flag but `(?i)`, which nothing repeats.
    pub fn of(expression: &str) -> Self {
        let ignores_case = expression.contains("(?i");
        let mut needs = alternatives(&mut expression.chars().peekable());
        if ignores_case {
            needs.iter_mut().flatten().for_each(|word| word.make_ascii_lowercase());
        }
        needs.sort_by_key(Vec::len);
        Self { needs, ignores_case }
    }

    /// False only if the expression cannot match.
    pub fn passes(&self, text: &str) -> bool {
        let lowered = self.ignores_case.then(|| text.to_ascii_lowercase());
        let text = lowered.as_deref().unwrap_or(text);
        self.needs.iter().all(|need| need.iter().any(|word| text.contains(word.as_str())))
    }
}

/// Of several branches, each gives the need whose shortest word is longest.
fn alternatives(source: &mut PatternChars) -> Vec<Need> {
    let mut branches = vec![sequence(source)];
    while source.next_if_eq(&'|').is_some() {
        branches.push(sequence(source));
    }
    if branches.len() == 1 {
        return branches.concat();
    }
    let rarest = |needs: Vec<Need>| {
        needs.into_iter().max_by_key(|need| need.iter().map(|word| word.trim().len()).min())
    };
    let each: Option<Vec<Need>> = branches.into_iter().map(rarest).collect();
    Vec::from_iter(each.map(|needs| needs.concat()))
}

fn sequence(source: &mut PatternChars) -> Vec<Need> {
    let (mut needs, mut words) = (Vec::new(), vec![String::new()]);
    while let Some(first) = source.next_if(|c| !"|)".contains(*c)) {
        let (atom, repetition) = (atom(first, source), repetition(source));
        let ends_word = !repetition.is_empty() || matches!(atom, Atom::Other(_));
        let is_optional = ["?", "*", "{0"].iter().any(|it| repetition.contains(it));
        match atom {
            _ if is_optional => {}
            Atom::Letter(letter) => words.last_mut().into_iter().for_each(|it| it.push(letter)),
            Atom::Other(inner) => needs.extend(inner),
        }
        words.extend(ends_word.then(String::new));
    }
    needs.extend(words.into_iter().filter(|word| !word.is_empty()).map(|word| vec![word]));
    needs
}

fn atom(first: char, source: &mut PatternChars) -> Atom {
    match first {
        '(' => {
            if source.next_if_eq(&'?').is_some() {
                source.next_if_eq(&'i');
                source.next_if_eq(&':');
            }
            let inner = alternatives(source);
            source.next();
            Atom::Other(inner)
        }
        '[' => Atom::Other(Vec::from_iter(class(source))),
        '\\' => match source.next() {
            Some('d') => Atom::Other(vec![('0'..='9').map(String::from).collect()]),
            Some(sign) if !sign.is_ascii_alphanumeric() => Atom::Letter(sign),
            _ => Atom::Other(Vec::new()),
        },
        '.' | '^' | '$' => Atom::Other(Vec::new()),
        letter => Atom::Letter(letter),
    }
}

/// The characters of a class, if it merely lists some.
fn class(source: &mut PatternChars) -> Option<Need> {
    let (mut members, mut is_list) = (Vec::new(), true);
    while let Some(member) = source.next().filter(|&c| c != ']') {
        is_list &= !"\\^-".contains(member);
        members.push(member.to_string());
        if member == '\\' {
            source.next();
        }
    }
    is_list.then_some(members)
}

/// Such as `+?` or `{2,5}`, or nothing.
fn repetition(source: &mut PatternChars) -> String {
    let mut written = String::new();
    let is_open = |written: &str| written.rfind('{') > written.rfind('}');
    while let Some(next) = source.next_if(|c| "?*+{".contains(*c) || is_open(&written)) {
        written.push(next);
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;
    use regex_lite::Regex;

    #[test]
    fn text_without_the_words_is_held_back() {
        let sieve = Sieve::of(r"(?i)(\w+) (?:At most|up to) \d+[kK]?g");
        assert!(sieve.passes("x AT MOST 5g"));
        assert!(!sieve.passes("x at least 5g") && !sieve.passes("x up to five g"));
    }

    #[test]
    fn what_matches_always_passes() {
        let parts =
            r"a b A 가 a b ? * + +? {0,2} {2} | | ( (?: ) ) [ab] [^a] [a-c] [\]] \d \. \b . ^ $";
        let (parts, letters) =
            (Vec::from_iter(parts.split(' ')), ["a", "b", "A", "가", "1", ".", "]"]);
        let (mut rng, mut held) = (fastrand::Rng::with_seed(1), 0);
        let mut some = |from: &[&str]| -> String {
            (0..rng.usize(1..7)).map(|_| from[rng.usize(..from.len())]).collect()
        };
        for flag in ["", "", "(?i)"].into_iter().cycle().take(3000) {
            let expression = flag.to_owned() + &some(&parts);
            let Ok(regex) = Regex::new(&expression) else { continue };
            let sieve = Sieve::of(&expression);
            for text in (0..10).map(|_| some(&letters)).filter(|text| !sieve.passes(text)) {
                assert!(!regex.is_match(&text), "{expression} matches {text}");
                held += 1;
            }
        }
        assert!(held > 3000, "only {held} were held back");
    }
}
