//! Expected against actual, with the first difference pointed at.

use super::paint::{BAD, DIM, GOOD, paint};
use super::screen::Screen;
use crate::model::report::{Diff, Excerpt};
use crate::text::{self, units};
use anstyle::Style;
use similar::{Algorithm, DiffTag, capture_diff_slices};

struct Side<'a> {
    lines: Vec<&'a str>,
    /// The marked line, split before and after the mark.
    marked: Option<(usize, [&'a str; 3])>,
}

impl<'a> Side<'a> {
    fn new(excerpt: &'a Excerpt) -> Self {
        let marked = excerpt.mark.and_then(|(start, end)| {
            let (before, rest) = excerpt.text.split_at_checked(start)?;
            let rest = rest.split('\n').next()?;
            let (mark, after) = rest.split_at_checked(end.checked_sub(start)?.min(rest.len()))?;
            Some((before.matches('\n').count(), [before.rsplit('\n').next()?, mark, after]))
        });
        Self { lines: excerpt.text.lines().collect(), marked }
    }

    /// The line in at most `room` columns, and the carets for under it if it is the marked one.
    fn show(&self, index: usize, room: usize, style: Style) -> (String, Option<String>) {
        let Some((_, parts)) = self.marked.filter(|&(line, _)| line == index) else {
            return (text::cut(&text::escape(self.lines.get(index).unwrap_or(&"")), room), None);
        };
        let [before, mark, after] = parts.map(text::escape);
        let (before, mark) = (text::cut_start(&before, room / 2), text::cut(&mark, room / 2 - 1));
        let after = text::cut(&after, room - text::width(&before) - text::width(&mark));
        let carets =
            " ".repeat(text::width(&before)) + &paint(style, "^".repeat(text::width(&mark).max(1)));
        (format!("{before}{}{after}", paint(style.bold(), &mark)), Some(carets))
    }
}

pub fn render(out: &mut Screen, diff: &Diff) {
    let sides = [Side::new(&diff.expected), Side::new(&diff.actual)];
    let is_one_line = sides.iter().all(|side| side.lines.len() <= 1)
        && diff.expected.lines_before + diff.actual.lines_before == 0;
    match is_one_line {
        true => pair(out, &sides),
        false => out.labelled("diff", unified(diff, &sides, out.room())),
    }
    let omitted = [diff.expected.omitted_bytes, diff.actual.omitted_bytes];
    if omitted != [0, 0] {
        let [expected, actual] = omitted.map(units::bytes);
        let line = format!("left out: {expected} of the answer, {actual} of the output");
        out.labelled("", [paint(DIM, line)]);
    }
}

fn pair(out: &mut Screen, [expected, actual]: &[Side; 2]) {
    let show = |side: &Side, style| match side.lines.is_empty() {
        true => (paint(DIM, "(nothing)"), None),
        false => side.show(0, out.room(), style),
    };
    let ((wanted, _), (got, carets)) = (show(expected, GOOD), show(actual, BAD));
    // Pointing at the whole of a line adds nothing.
    let is_part = actual.marked.is_some_and(|(_, [before, _, after])| [before, after] != ["", ""]);
    out.labelled("expected", [wanted]);
    out.labelled("got", [got].into_iter().chain(carets.filter(|_| is_part)));
}

fn unified(diff: &Diff, sides: &[Side; 2], room: usize) -> Vec<String> {
    let first = [diff.expected.lines_before, diff.actual.lines_before];
    let digits = first[0].max(first[1]).saturating_add(9).to_string().len();
    let room = room.saturating_sub(digits + 3).max(20);
    let mut lines = vec![format!("{}, {}", paint(GOOD, "- expected"), paint(BAD, "+ got"))];
    let mut push = |side: usize, index: usize, sign: &str| {
        let style = [GOOD, BAD][side];
        let (line, carets) = sides[side].show(index, room, style);
        let number =
            paint(DIM, format!("{:>digits$}", first[side].saturating_add(index as u64 + 1)));
        lines.push(format!("{number} {} {line}", paint(style, sign)));
        lines.extend(
            carets.filter(|_| sign != " ").map(|carets| format!("{:digits$}   {carets}", "")),
        );
    };
    for change in capture_diff_slices(Algorithm::Myers, &sides[0].lines, &sides[1].lines) {
        if change.tag() == DiffTag::Equal {
            change.old_range().for_each(|index| push(0, index, " "));
        } else {
            change.old_range().for_each(|index| push(0, index, "-"));
            change.new_range().for_each(|index| push(1, index, "+"));
        }
    }
    lines
}
