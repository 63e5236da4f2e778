//! A benchmark in the terminal: a ranking, and log-log plots of time and memory.

use super::paint::{BOLD, DIM, name, paint, style_of};
use super::screen::Screen;
use crate::model::bench::{BenchReport, BenchSolution, Point};
use crate::report::wording::bench as wording;
use crate::text::{self, units};
use anstyle::{AnsiColor, Style};

const COLOURS: [AnsiColor; 6] = [
    AnsiColor::Cyan,
    AnsiColor::Magenta,
    AnsiColor::Yellow,
    AnsiColor::Blue,
    AnsiColor::Green,
    AnsiColor::Red,
];
/// The columns left of a plot's axis.
const MARGIN: usize = 10;
const CROSSING: char = '*';

pub fn render(out: &mut Screen, report: &BenchReport) {
    let title = report.title.as_ref().map_or(String::new(), |it| text::escape(&format!(" · {it}")));
    out.line(format!("{}{title} · measured for {:.0} s\n", name(&report.problem), report.seconds));
    let rows = &report.solutions;
    ranking(out, rows, report.size);
    plot(out, rows, "time", 16, |point| point.ms.max(1e-3), units::millis);
    let memory = |kib: f64| units::kib(kib.round() as u64);
    plot(out, rows, "peak memory", 7, |point| point.peak_kib.max(1) as f64, memory);
    out.line("");
    out.paragraph(BOLD, wording::summary(report));
}

/// The letter and the colour that stand for a solution.
fn key(index: usize) -> (char, Style) {
    let letter = ('a'..='z').chain('A'..='Z').nth(index).unwrap_or('#');
    (letter, COLOURS[index % COLOURS.len()].on_default())
}

/// Each row has its figures at `size`, or at the nearest below it.
fn ranking(out: &mut Screen, rows: &[BenchSolution], size: Option<u64>) {
    let verdict_width = text::widest(rows.iter().map(|row| row.verdict.code())).max(3);
    let widest = text::widest(rows.iter().map(BenchSolution::shown_name));
    let name_width = widest.clamp(8, out.width.saturating_sub(60 + verdict_width).max(8));
    let line = |name: &str, verdict: String, cells: [&str; 6]| {
        let [time, spread, relative, growth, memory, memory_growth] = cells.map(text::escape);
        let figures =
            format!("{time:>7} {spread:>4} {relative:>8}  {growth:14} {memory:>7} {memory_growth}");
        format!("{} {verdict} {}", text::in_column(name, name_width), figures.trim_end())
    };
    let headings = ["time", "±", "vs best", "grows", "memory", "grows"];
    out.line(paint(DIM, format!("    {}", line("solution", " ".repeat(verdict_width), headings))));
    let largest =
        rows.iter().filter_map(|row| Some(row.point_up_to(size)?.size)).max().unwrap_or(0);
    let mut notes = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let last = row.point_up_to(size);
        let cell = |show: fn(&Point) -> String| last.map_or("-".into(), show);
        let spread = cell(|point| match point.runs {
            0..3 => "?".into(),
            _ => format!("{:.0}%", (50.0 * (point.high_ms - point.low_ms) / point.ms).min(999.0)),
        });
        let relative = match row.relative {
            _ if row.fastest => "fastest".into(),
            Some(ratio) if ratio >= 1e5 => format!("{ratio:.0e}×"),
            Some(ratio) => wording::ratio(ratio) + "×",
            None => "-".into(),
        };
        let growth = match (&row.growth, row.exponent) {
            (Some(name), Some(exponent)) => format!("{name} {exponent:.2}"),
            (None, Some(exponent)) => format!("n^{exponent:.2}"),
            (name, None) => name.clone().unwrap_or("unclear".into()),
        };
        let (time, memory) = (cell(|it| units::millis(it.ms)), cell(|it| units::kib(it.peak_kib)));
        let memory_growth = row.memory_growth.as_deref().unwrap_or("");
        let verdict = paint(style_of(row.verdict), format!("{:verdict_width$}", row.verdict));
        let figures = [&*time, &spread, &relative, &growth, &memory, memory_growth];
        let ((letter, style), line) = (key(index), line(row.shown_name(), verdict, figures));
        out.line(format!("  {} {line}", paint(style.bold(), letter)));

        let mut remarks = wording::notes(row);
        if let Some(point) = last.filter(|point| point.size < largest) {
            remarks.push(format!("its figures are for size {}", units::grouped(point.size)));
        }
        let startup = row.startup_ms.map(units::millis);
        remarks.extend(startup.map(|it| format!("a program; its start-up of {it} is left out")));
        notes.push((row.shown_name().to_owned(), remarks));
    }
    let size = units::grouped(largest);
    let method = format!("Medians at size {size}, ± half the spread between the quartiles.");
    out.line("");
    [method].into_iter().chain(gathered(&notes)).for_each(|it| out.paragraph(Style::new(), it));
}

/// A line for each solution's own remarks, and one for each remark that several share.
fn gathered(notes: &[(String, Vec<String>)]) -> Vec<String> {
    let holders = |remark: &String| -> Vec<&str> {
        notes.iter().filter(|(_, own)| own.contains(remark)).map(|(name, _)| &**name).collect()
    };
    let mut lines = Vec::new();
    for (name, remarks) in notes {
        let (shared, own): (Vec<_>, _) =
            remarks.iter().cloned().partition(|it| holders(it).len() > 2);
        lines.extend((!own.is_empty()).then(|| (name.clone(), own.join("; "))));
        let is_first = |remark: &String| holders(remark)[0] == name;
        lines.extend(shared.into_iter().filter(is_first).map(|it| (holders(&it).join(", "), it)));
    }
    lines.iter().map(|(names, remark)| format!("{names}: {remark}.")).collect()
}

fn plot(
    out: &mut Screen,
    rows: &[BenchSolution],
    name: &str,
    height: usize,
    value: fn(&Point) -> f64,
    label: fn(f64) -> String,
) {
    let logs = |point: &Point| ((point.size.max(1) as f64).log10(), value(point).log10());
    let all = rows.iter().flat_map(|row| &row.points).map(logs);
    let extent = |of: fn((f64, f64)) -> f64| {
        all.clone()
            .map(of)
            .fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)))
    };
    let ((left, right), (bottom, top)) = (extent(|it| it.0), extent(|it| it.1));
    if left >= right {
        return;
    }
    // At least a factor of ten, so that noise in a flat line does not fill the plot.
    let top = top.max(bottom + 1.0);
    let columns = out.width.min(100) - MARGIN - 4;
    let column = |x: f64| ((x - left) / (right - left) * (columns - 1) as f64).round() as usize;
    let mut grid = vec![vec![(' ', Style::new()); columns]; height];
    for (index, row) in rows.iter().enumerate() {
        for (x, y) in row.points.iter().map(logs) {
            let cell = &mut grid
                [((top - y) / (top - bottom) * (height - 1) as f64).round() as usize][column(x)];
            *cell = if cell.0 == ' ' || *cell == key(index) { key(index) } else { (CROSSING, DIM) };
        }
    }

    out.line("");
    out.line(paint(DIM, format!("{name} against size, log-log ({CROSSING} where solutions meet)")));
    for (line, cells) in grid.iter().enumerate() {
        let level = 10f64.powf(top - (top - bottom) * line as f64 / (height - 1) as f64);
        let axis = if line % 3 == 0 {
            format!("{:>1$} ┤", label(level), MARGIN - 1)
        } else {
            format!("{:MARGIN$}│", "")
        };
        let used = cells.iter().rposition(|cell| cell.0 != ' ').map_or(0, |last| last + 1);
        let drawn: String = cells[..used].iter().map(|&(mark, style)| paint(style, mark)).collect();
        out.line(paint(DIM, axis) + &drawn);
    }
    let (mut rule, mut ticks) = (vec!['─'; columns], String::new());
    for power in left.ceil() as u32..=right.floor() as u32 {
        let (at, size) = (MARGIN + 1 + column(power.into()), 10u64.saturating_pow(power));
        let tick = if power > 6 { format!("1e{power}") } else { units::grouped(size) };
        let start = at.saturating_sub(tick.len() / 2);
        if start > ticks.len() {
            rule[at - MARGIN - 1] = '┬';
            ticks = text::pad(&ticks, start) + &tick;
        }
    }
    out.line(paint(DIM, format!("{:MARGIN$}└{}\n{ticks}", "", String::from_iter(rule))));
}
