//! The result of `import` in the terminal.

use crate::model::import::{ImportReport, Installed};
use crate::text::{self, count};
use std::path::Path;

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
pub fn render(report: &ImportReport) -> String {
    let problems = report.folders().len();
    if problems == 0 {
        return String::new();
    }
    let mut out = String::from("\n");
    if problems + report.skipped > 1 {
        let added = count(report.installed.iter().map(|it| it.added).sum(), "new case");
        let skipped = (report.skipped > 0)
            .then(|| format!("; {} skipped", count(report.skipped, report.skipped_noun())));
        out +=
            &format!("{}, {added}{}.\n", count(problems, "problem"), skipped.unwrap_or_default());
    }
    let quoted = |path: &Path| text::quoted(&path.to_string_lossy());
    let command =
        format!("thumbwar judge {}", quoted(report.only_folder().unwrap_or(&report.into)));
    let next = match (&report.repository, &report.missing_solutions) {
        (Some(repository), _) => format!("{command} --solutions {}", quoted(repository)),
        (None, Some(folder)) => {
            format!("put solutions in {}/, then run {command}", text::slashed(folder))
        }
        (None, None) => command,
    };
    let next =
        report.surveyed.as_deref().map_or(next, |it| format!("thumbwar board {}", quoted(it)));
    format!("{out}Next: {}\n", text::escape(&next))
}
