//! Showing untrusted text in a fixed number of columns.

use std::fmt::Write;
use std::path::Path;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub fn width(text: &str) -> usize {
    text.width()
}

/// Spells out control, direction-changing and invisible characters, so that the text can only
/// ever be text. Newlines are spelled out too: split lines first.
pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        let _ = match c {
            '\t' | '\n' | '\r' => write!(out, "{}", c.escape_default()),
            _ if c.is_ascii_control() => write!(out, "\\x{:02x}", u32::from(c)),
            '\u{80}'..='\u{a0}'
            | '\u{ad}'
            | '\u{61c}'
            | '\u{200b}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{2028}'..='\u{202f}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => {
                write!(out, "{}", c.escape_unicode())
            }
            _ => out.write_char(c),
        };
    }
    out
}

/// Decodes UTF-8, spelling each invalid byte as `\xNN`.
pub fn lossy(bytes: &[u8]) -> String {
    let mut out = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        out.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(out, "\\x{byte:02x}");
        }
    }
    out
}

/// An answer as reports give it: without the newline that ends its file.
pub fn without_newline(mut text: String) -> String {
    text.truncate(text.strip_suffix('\n').unwrap_or(&text).len());
    text
}

/// The longest prefix of at most `bytes` bytes.
pub fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// At most `columns` wide, ending in `…` if it was longer.
pub fn cut(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    fitting(text.chars(), columns.saturating_sub(1)).chain(['…']).collect()
}

/// At most `columns` wide, starting with `…` if it was longer.
pub fn cut_start(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let kept: Vec<char> = fitting(text.chars().rev(), columns.saturating_sub(1)).collect();
    ['…'].into_iter().chain(kept.into_iter().rev()).collect()
}

fn fitting(chars: impl Iterator<Item = char>, columns: usize) -> impl Iterator<Item = char> {
    let mut used = 0;
    chars.take_while(move |c| {
        used += c.width().unwrap_or(1);
        used <= columns
    })
}

/// Left-aligned in `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// The width of the widest of some names, once they are escaped.
pub fn widest(names: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    names.into_iter().map(|name| width(&escape(name.as_ref()))).max().unwrap_or(0)
}

/// A name, escaped and just `columns` wide. A long one keeps its end.
pub fn in_column(name: &str, columns: usize) -> String {
    pad(&cut_start(&escape(name), columns), columns)
}

/// `a, b and 3 more`.
pub fn first_few(names: &[&str], most: usize) -> String {
    match names.split_at(most.min(names.len())) {
        (all, []) => all.join(", "),
        (first, rest) => format!("{} and {} more", first.join(", "), rest.len()),
    }
}

/// Breaks one line at spaces. A word wider than `columns` keeps a line to itself.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= columns => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A name or a path as it can be pasted into a shell, and not be taken for a flag.
pub fn quoted(path: impl AsRef<Path>) -> String {
    let path = path.as_ref().to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    // Forward slashes and double quotes suit cmd, PowerShell and Git Bash alike.
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    match path.chars().all(|c| c.is_alphanumeric() || "/._-+".contains(c)) {
        true => path,
        false if cfg!(windows) && !path.contains(['"', '$', '`', '%']) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}

/// `1 case`, `1,000 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", super::units::grouped(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_broken_bytes_become_plain_text() {
        assert_eq!(escape(&lossy(b"\x1b[2J\xC3")), "\\x1b[2J\\xc3");
        assert_eq!(escape("a\u{202e}b\u{9b}"), "a\\u{202e}b\\u{9b}");
    }

    #[test]
    fn korean_takes_two_columns() {
        assert_eq!(pad("민아", 6), "민아  ");
        assert_eq!(cut("키패드누르기", 8), "키패드…");
        assert_eq!(cut_start("키패드누르기", 8), "…누르기");
    }
}
