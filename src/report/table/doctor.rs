//! The result of `doctor` in the terminal.

use super::paint::{BOLD, GOOD, OPEN, paint};
use super::screen::Screen;
use crate::model::doctor::DoctorReport;
use crate::text::{self, units};

pub fn render(out: &mut Screen, report: &DoctorReport) {
    let longest = text::widest(report.languages.iter().flat_map(|language| &language.version));
    let languages = report.languages.iter().map(|language| {
        let detail = match (&language.advice, &language.fallback) {
            (Some(advice), Some(other)) => format!("{advice} (until then, {other} is used)"),
            (Some(advice), None) => advice.clone(),
            (None, _) => {
                let version = text::pad(language.version.as_deref().unwrap_or(""), longest);
                format!("{version}  {}", language.path.as_deref().unwrap_or(""))
            }
        };
        (language.found, language.title.as_str(), detail)
    });
    let protections = report.protections.iter().map(|each| match each.by {
        Some(by) => (true, each.name, format!("{} ({by})", each.promise)),
        None => (false, each.name, format!("this system cannot ensure that {}", each.promise)),
    });
    let sections: [(&str, Vec<_>); 2] =
        [("Languages", languages.collect()), ("Protections", protections.collect())];
    let names = text::widest(sections.iter().flat_map(|(_, rows)| rows).map(|(_, name, _)| name));
    let room = out.width.saturating_sub(names + 6).max(20);
    for (heading, rows) in &sections {
        out.line(paint(BOLD, heading));
        for (is_there, name, detail) in rows {
            let mark = if *is_there { paint(GOOD, '✓') } else { paint(OPEN, '✗') };
            // A path is left whole, so that it can be copied.
            let room = if *is_there && detail.contains('/') { usize::MAX } else { room };
            let lines = text::wrap(&text::escape(detail), room);
            let detail = lines.join(&format!("\n{}", " ".repeat(names + 6)));
            out.line(format!("  {mark} {}  {detail}", text::in_column(name, names)));
        }
        out.line("");
    }
    let path = text::escape(&report.cache.path.to_string_lossy());
    let size = units::bytes(report.cache.bytes);
    out.line(paint(BOLD, "Cache"));
    out.line(format!("  {size} in {path} (`thumbwar clean` empties it)"));
}
