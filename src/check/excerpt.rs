//! Cutting a text of any size down to what a person will read.

use crate::model::report::Excerpt;
use crate::text;
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::ops::Range;

const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 3;
/// How far to look on each side of the mark, and the most of the mark that is kept.
const REACH: u64 = 240;

/// The lines around `mark`. A line that is cut short ends or starts with `…`.
pub fn around(source: &mut (impl BufRead + Seek), mark: Range<u64>) -> io::Result<Excerpt> {
    let length = source.seek(SeekFrom::End(0))?;
    let mark = mark.start..mark.end.min(mark.start + REACH);
    let from = mark.start.saturating_sub(REACH);
    source.rewind()?;
    let newlines = count_newlines(source.take(from))?;
    let mut window = Vec::new();
    source.take(mark.end + REACH - from).read_to_end(&mut window)?;

    let is_boundary = |at: usize| window.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let at = |offset: u64| ((offset - from) as usize).min(window.len());
    let start =
        (0..=at(mark.start)).rev().take(4).find(|&at| is_boundary(at)).unwrap_or(at(mark.start));
    let end = (at(mark.end)..).take(4).find(|&at| is_boundary(at)).unwrap_or(at(mark.end));
    let line_starts = memchr::memrchr_iter(b'\n', &window[..start]).map(|newline| newline + 1);
    let first = line_starts.chain((from == 0).then_some(0)).take(LINES_BEFORE + 1).last();
    let reaches_end = from + window.len() as u64 == length;
    let line_ends = memchr::memchr_iter(b'\n', &window[end..]).map(|newline| end + newline + 1);
    let last = line_ends.chain(reaches_end.then_some(window.len())).take(LINES_AFTER + 1).last();

    let kept_from =
        first.unwrap_or_else(|| (0..start).find(|&at| is_boundary(at)).unwrap_or(start));
    let kept_to =
        last.unwrap_or_else(|| (end..window.len()).rfind(|&at| is_boundary(at)).unwrap_or(end));
    let cut_mark = |line_end: Option<usize>| if line_end.is_none() { "…" } else { "" };
    let before = cut_mark(first).to_owned() + &text::lossy(&window[kept_from..start]);
    let marked = text::lossy(&window[start..end]);
    let after = text::lossy(&window[end..kept_to]) + cut_mark(last);
    Ok(Excerpt {
        mark: Some((before.len(), before.len() + marked.len())),
        text: before + &marked + &after,
        lines_before: newlines + count_newlines(&window[..kept_from])?,
        omitted_bytes: length - (kept_to - kept_from) as u64,
    })
}

/// The first `limit` bytes or so of a file that may be in any encoding.
pub fn start_of(source: &mut (impl Read + Seek), limit: u64) -> io::Result<Excerpt> {
    let length = source.seek(SeekFrom::End(0))?;
    source.rewind()?;
    let mut start = Vec::new();
    source.take(limit).read_to_end(&mut start)?;
    let omitted_bytes = length.saturating_sub(limit);
    let text = match omitted_bytes {
        0 => text::decode(&start).unwrap_or_else(|| text::lossy(&start)),
        _ => text::sniffed(&start),
    };
    Ok(Excerpt { text, omitted_bytes, ..Excerpt::default() })
}

/// The first `limit` bytes or so of a text.
pub fn excerpt_of(whole: &str, limit: usize) -> Excerpt {
    let start = text::head(whole, limit);
    Excerpt {
        text: start.to_owned(),
        omitted_bytes: (whole.len() - start.len()) as u64,
        ..Excerpt::default()
    }
}

fn count_newlines(mut source: impl BufRead) -> io::Result<u64> {
    let mut count = 0;
    while let chunk @ [_, ..] = source.fill_buf()? {
        let length = chunk.len();
        count += memchr::memchr_iter(b'\n', chunk).count() as u64;
        source.consume(length);
    }
    Ok(count)
}
