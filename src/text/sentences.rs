//! Cutting a page's text into sentences, in English or Korean.

const ABBREVIATIONS: [&str; 4] = ["etc", "e.g", "i.e", "."];
/// How far ahead the bracket that closes a remark is looked for, in characters.
const LONGEST_REMARK: usize = 600;

/// A sentence ends at a full stop outside brackets, or at a blank line. A remark in brackets that
/// follows a sentence is one of its own.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let (mut rest, mut is_first) = (text.trim(), true);
    std::iter::from_fn(move || {
        let remark = remark_length(rest).filter(|_| !is_first);
        let (sentence, later) = rest.split_at(remark.unwrap_or_else(|| sentence_length(rest)));
        rest = later.trim_start_matches(|c: char| c.is_whitespace() || ".,".contains(c));
        is_first = false;
        Some(sentence).filter(|sentence| !sentence.is_empty())
    })
}

fn sentence_length(text: &str) -> usize {
    let (mut remark_end, mut has_words) = (0, false);
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        has_words |= c.is_alphabetic();
        match c {
            _ if at < remark_end => {}
            '(' if !before.ends_with(['\'', '"']) => {
                remark_end = at + remark_length(&text[at..]).unwrap_or(0);
            }
            '\n' if after.starts_with('\n') => return at,
            '.' if has_words && is_full_stop(before, after) => return at + 1,
            _ => {}
        }
    }
    text.len()
}

fn is_full_stop(before: &str, after: &str) -> bool {
    let is_abbreviation = ABBREVIATIONS.iter().any(|it| before.ends_with(it));
    before.ends_with(['다', '요', '자'])
        || (after.starts_with(char::is_whitespace) && !is_abbreviation)
}

/// The length of the round brackets that `text` starts with, if they close on the same line.
pub fn remark_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |&(_, c): &(usize, char)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    };
    let line = text.char_indices().take(LONGEST_REMARK).take_while(|&(_, c)| c != '\n');
    let mut line = text.starts_with('(').then_some(line)?;
    line.find(closes).map(|(at, _)| at + 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sentence_ends_at_a_full_stop_outside_brackets() {
        for expected in [
            "Add 1.5, i.e. a half more.| Stop at 10.| Go on",
            "N이 주어진다.|(1 ≤ N. 정수이다.)| A1, ..., AN이 온다.|끝",
            "1. Open with '('.| Close with ')'.",
            "One\nline|\n\nAnother (never closed.| Last",
        ] {
            let text = expected.replace('|', "");
            let parts: Vec<&str> = expected.split('|').map(str::trim).collect();
            assert_eq!(Vec::from_iter(super::split(&text)), parts);
        }
    }
}
