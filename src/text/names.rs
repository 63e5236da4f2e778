//! Comparing and spelling the names of files, cases and keys.

use super::decode::decode_lossy;
use crate::system::name_bytes;
use std::cmp::Ordering;
use std::path::{MAIN_SEPARATOR, Path, is_separator};
use unicode_normalization::UnicodeNormalization;

/// Composed form: macOS stores Korean file names decomposed.
pub fn nfc(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// A path as a name, which is the same on every system. Archives made on Korean Windows unpack to
/// CP949 names, so each part of a path may have an encoding of its own.
pub fn slashed(path: &Path) -> String {
    if let Some(text) = path.to_str() {
        return nfc(&text.replace(MAIN_SEPARATOR, "/"));
    }
    let bytes = name_bytes(path.as_os_str());
    let parts = bytes.split(|&byte| is_separator(byte.into()));
    nfc(&parts.map(decode_lossy).collect::<Vec<_>>().join("/"))
}

/// The last part of a path, as a name.
pub fn file_name(path: impl AsRef<Path>) -> String {
    slashed(path.as_ref().file_name().unwrap_or_default().as_ref())
}

/// The same, without its extension.
pub fn file_stem(path: impl AsRef<Path>) -> String {
    slashed(path.as_ref().file_stem().unwrap_or_default().as_ref())
}

/// Orders runs of digits by value, so that 2 comes before 10. Distinct names never tie.
pub fn natural_cmp(a: &str, b: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| {
            if !run[0].is_ascii_digit() {
                return (run[0].to_ascii_lowercase(), 0, &run[..0]);
            }
            let value = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (b'0', value.len(), value)
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = candidates
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&word, &name.to_lowercase()), name));
    scored
        .filter(|&(score, _)| score > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["a10", "10", "a2", "2", "02", "B", "a", "99999999999999999999999"];
        names.sort_by(|a, b| natural_cmp(a, b));
        assert_eq!(names, ["02", "2", "10", "99999999999999999999999", "a", "a2", "a10", "B"]);
    }
}
