//! The result of `import` in the terminal.

use super::screen::Screen;
use crate::model::import::{ImportReport, Installed};
use crate::text::{self, count, quoted};

/// The line for one problem, shown as soon as it is written.
pub fn installed(installed: &Installed) -> String {
    let Installed { added, present, .. } = *installed;
    let (verb, detail) = match (installed.is_new, installed.is_changed) {
        (true, _) if added == 0 => ("created", "the input's layout, and no cases".to_owned()),
        (true, _) => ("created", count(added, "case")),
        (false, _) if installed.gained_limits && added == 0 => {
            ("updated", "limits added".to_owned())
        }
        (false, false) => ("unchanged", format!("{} already there", count(present, "case"))),
        (false, true) => {
            ("updated", format!("{} added, {present} already there", count(added, "case")))
        }
    };
    format!("{verb:<9} {} · {detail}\n", text::escape(&text::slashed(&installed.folder)))
}

/// The totals, and the next command to run.
pub fn render(out: &mut Screen, report: &ImportReport) {
    let problems = report.folders().len();
    if problems == 0 {
        return;
    }
    out.line("");
    if problems + report.skipped > 1 {
        let added = count(report.installed.iter().map(|it| it.added).sum(), "new case");
        let skipped = match report.skipped {
            0 => String::new(),
            skipped => format!("; {} skipped", count(skipped, report.skipped_noun())),
        };
        out.line(format!("{}, {added}{skipped}.", count(problems, "problem")));
    }
    let judge = format!("thumbwar judge {}", quoted(report.only_folder().unwrap_or(&report.into)));
    let next = match (&report.surveyed, &report.repository, &report.missing_solutions) {
        (Some(repository), ..) => format!("thumbwar board {}", quoted(repository)),
        (_, Some(repository), _) => format!("{judge} --solutions {}", quoted(repository)),
        (.., Some(dir)) => format!("put solutions in {}/, then run {judge}", text::slashed(dir)),
        _ => judge,
    };
    out.line(format!("Next: {}", text::escape(&next)));
}
