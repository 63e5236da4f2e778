//! The one place where a file's bytes become clean UTF-8: no byte-order mark, `\n` line ends.

use crate::model::Diagnostic;
use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::{DecoderResult, EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, Write};
use std::path::Path;

const CHUNK: usize = 64 << 10;

/// What to do when the last line has no newline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ending {
    #[default]
    Add,
    Keep,
}

/// Copies `source` to `out` as clean UTF-8, in bounded memory. Bytes in no known encoding pass
/// through, with only their line ends changed.
pub fn clean_into(
    mut source: impl BufRead + Seek,
    out: &mut impl Write,
    ending: Ending,
) -> io::Result<()> {
    let encoding = detect(&mut source)?;
    let mut lines = LineEnds { out, after_cr: false, at_line_start: true };
    match encoding {
        Some(encoding) if encoding != UTF_8 => {
            transcode(&mut source, encoding, |text| lines.write(text))?;
        }
        _ => {
            if source.fill_buf()?.starts_with(b"\xEF\xBB\xBF") {
                source.consume(3);
            }
            while let chunk @ [_, ..] = source.fill_buf()? {
                lines.write(chunk)?;
                let length = chunk.len();
                source.consume(length);
            }
        }
    }
    if ending == Ending::Add && !lines.at_line_start {
        lines.out.write_all(b"\n")?;
    }
    Ok(())
}

/// Clean text, or `None` if the bytes are not UTF-8, UTF-16 or CP949.
pub fn decode(bytes: &[u8]) -> Option<String> {
    String::from_utf8(cleaned(bytes)).ok()
}

/// Whether a file would give it back as it is. Reading one changes line ends and guesses encodings.
pub fn is_clean(text: &str) -> bool {
    !text.contains(['\r', '\0', '\u{feff}'])
}

/// Clean text, with anything undecodable replaced.
pub fn decode_lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&cleaned(bytes)).into_owned()
}

/// Clean text from the start of a file, which may end in the middle of a character.
pub fn sniffed(start: &[u8]) -> String {
    let whole = (0..4).find_map(|cut| {
        let part = &start[..start.len().checked_sub(cut)?];
        // Cut-off UTF-8 can pass for CP949, so it gets the first try at every length.
        std::str::from_utf8(part).ok().and_then(|_| decode(part))
    });
    let legacy = || (0..4).find_map(|cut| decode(&start[..start.len().checked_sub(cut)?]));
    let truncated_utf8 =
        std::str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none());
    whole.filter(|_| truncated_utf8).or_else(legacy).unwrap_or_else(|| decode_lossy(start))
}

/// A few syllables in CP949, such as 짝 and 홀, are by chance valid UTF-8 too, and `decode` takes
/// them for that. This is the Korean reading of such bytes.
pub(super) fn korean_reading(bytes: &[u8]) -> Option<String> {
    let is_ambiguous = !bytes.is_ascii() && std::str::from_utf8(bytes).is_ok();
    let text = EUC_KR
        .decode_without_bom_handling_and_without_replacement(bytes)
        .filter(|_| is_ambiguous)?;
    text.chars().all(|c| c.is_ascii() || is_hangul(c)).then(|| text.into_owned())
}

/// Whether it is a whole Korean syllable.
pub fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// Reads a whole text file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<String> {
    let unreadable = || format!("{}: cannot read the file", path.display());
    let file = crate::system::open(path).with_context(unreadable)?;
    let size = file.metadata().with_context(unreadable)?.len();
    if size > limit {
        let (size, limit) = (super::units::bytes(size), super::units::bytes(limit));
        bail!(Diagnostic::at(
            path,
            format!("the file is {size}, over the limit of {limit}"),
            "Use a smaller file."
        ));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    BufReader::new(file).take(limit).read_to_end(&mut bytes).with_context(unreadable)?;
    decode(&bytes).ok_or_else(|| {
        anyhow!(Diagnostic::at(
            path,
            "the text is not UTF-8, UTF-16 or CP949",
            "Save the file as UTF-8."
        ))
    })
}

/// A settings file without the Markdown fence that was copied along with it. Line numbers stay.
pub fn unfenced(text: String) -> String {
    let inside = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("\n```"));
    match inside.and_then(|inside| inside.split_once('\n')) {
        Some((_, body)) => format!("\n{body}\n"),
        None => text,
    }
}

fn cleaned(bytes: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(bytes.len());
    // Neither a cursor nor a vector can fail.
    let _ = clean_into(Cursor::new(bytes), &mut out, Ending::Keep);
    out
}

/// The first encoding in which the whole source is valid. Leaves the source at its start.
fn detect(source: &mut (impl BufRead + Seek)) -> io::Result<Option<&'static Encoding>> {
    let start = source.fill_buf()?;
    let candidates = match Encoding::for_bom(start)
        .map(|(encoding, _)| encoding)
        .or_else(|| bare_utf16(start))
    {
        Some(encoding) => vec![encoding],
        None => vec![UTF_8, EUC_KR],
    };
    for encoding in candidates {
        let valid = transcode(source, encoding, |_| Ok(()))?;
        source.rewind()?;
        if valid {
            return Ok(Some(encoding));
        }
    }
    Ok(None)
}

/// UTF-16 with no byte-order mark shows itself by a zero in one half of most code units.
fn bare_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let units = start.chunks_exact(2).take(256);
    let zeros =
        |half: usize| units.clone().filter(|unit| unit[half] == 0 && unit[1 - half] != 0).count();
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find(|&(half, _)| zeros(half) * 4 > units.len() && zeros(half) > zeros(1 - half) * 4)
        .map(|(_, encoding)| encoding)
}

/// Feeds the decoded text to `sink`. Returns false at the first malformed sequence.
fn transcode(
    source: &mut impl BufRead,
    encoding: &'static Encoding,
    mut sink: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<bool> {
    let mut decoder = encoding.new_decoder_with_bom_removal();
    let mut buffer = vec![0; (source.fill_buf()?.len() * 2 + 16).min(CHUNK)];
    loop {
        let chunk = source.fill_buf()?;
        let last = chunk.is_empty();
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(chunk, &mut buffer, last);
        source.consume(read);
        sink(&buffer[..written])?;
        match result {
            DecoderResult::Malformed(..) => return Ok(false),
            DecoderResult::InputEmpty if last => return Ok(true),
            _ => {}
        }
    }
}

/// Turns `\r\n` and a lone `\r` into `\n`, across chunk boundaries.
struct LineEnds<'a, W> {
    out: &'a mut W,
    after_cr: bool,
    at_line_start: bool,
}

impl<W: Write> LineEnds<'_, W> {
    fn write(&mut self, chunk: &[u8]) -> io::Result<()> {
        let Some(&last) = chunk.last() else { return Ok(()) };
        let mut rest =
            if self.after_cr { chunk.strip_prefix(b"\n").unwrap_or(chunk) } else { chunk };
        self.after_cr = last == b'\r';
        self.at_line_start = matches!(last, b'\r' | b'\n');
        let mut clean = Vec::new();
        while let Some(at) = memchr::memchr(b'\r', rest) {
            clean.extend_from_slice(&rest[..at]);
            clean.push(b'\n');
            rest = &rest[at + 1..];
            rest = rest.strip_prefix(b"\n").unwrap_or(rest);
        }
        self.out.write_all(&clean)?;
        self.out.write_all(rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text_at_any_buffer_size() {
        let clean = "12 345\n키패드 ok\n";
        let windows = "12 345\r\n키패드 ok";
        let utf16 = |bom: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{bom}{windows}").encode_utf16().flat_map(order).collect()
        };
        let saved = [
            windows.as_bytes().to_vec(),
            clean.replace('\n', "\r").into_bytes(),
            format!("\u{feff}{windows}").into_bytes(),
            EUC_KR.encode(windows).0.into_owned(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
        ];
        for bytes in saved {
            for capacity in 4..20 {
                let mut out = Vec::new();
                clean_into(
                    BufReader::with_capacity(capacity, Cursor::new(&bytes)),
                    &mut out,
                    Ending::Add,
                )
                .unwrap();
                assert_eq!(
                    String::from_utf8(out).unwrap(),
                    clean,
                    "{bytes:?} in chunks of {capacity}"
                );
            }
        }
    }

    #[test]
    fn unknown_bytes_are_not_text() {
        assert_eq!(decode(b"caf\xE9\n"), None);
    }

    #[test]
    fn a_start_cut_inside_a_character_still_reads() {
        assert_eq!(sniffed(&"가나다".as_bytes()[..8]), "가나");
        assert_eq!(sniffed(&EUC_KR.encode("가나다").0[..5]), "가나");
    }
}
